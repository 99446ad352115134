//! An engine's process, and pipes to it that can neither block nor bloat the runner.

mod cpu;
mod group;

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use crate::forfeit::{Fault, Reason};
use group::Group;

/// The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 4096;
/// With this many messages unread, the engine has to wait.
const QUEUED_MESSAGES: usize = 16;
/// How often a wait looks up, to see whether the match was stopped or the engine has exited.
const POLL: Duration = Duration::from_millis(50);
/// The time to exit after `quit`, in which an engine may be saving its book.
const QUIT_TIME: Duration = Duration::from_secs(2);

/// Something that an engine said.
pub struct Message {
    pub text: String,
    /// Taken as it is read, so that the engine is not charged for the referee's waking up.
    pub arrived: Instant,
}

/// A running engine. Dropping it kills the engine and whatever that has started.
pub struct Process<'a> {
    child: Child,
    group: Group,
    input: Option<ChildStdin>,
    messages: Receiver<Message>,
    last_complaint: Arc<Mutex<String>>,
    last_command: String,
    stop: &'a AtomicBool,
}

impl<'a> Process<'a> {
    /// `assemble` is given each line of output, and returns a message when one is complete.
    /// Once `stop` is set, every wait fails.
    pub fn spawn(
        mut command: Command,
        assemble: impl FnMut(&str) -> Option<String> + Send + 'static,
        stop: &'a AtomicBool,
    ) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, group) = Group::spawn(&mut command)?;
        let id = child.id();
        let messages = listen(id, child.stdout.take().expect("it is piped"), assemble)?;
        let last_complaint = keep_last_line(id, child.stderr.take().expect("it is piped"))?;
        let input = child.stdin.take().expect("it is piped");
        // The pipe fills only if the engine has long stopped reading: fail then, rather than wait.
        #[cfg(unix)]
        rustix::io::ioctl_fionbio(&input, true)?;
        let (input, last_command) = (Some(input), String::new());
        Ok(Self { child, group, input, messages, last_complaint, last_command, stop })
    }

    pub fn send(&mut self, command: &str) -> Result<(), Fault> {
        log::debug!("{} < {command}", self.child.id());
        command.clone_into(&mut self.last_command);
        let input = self.input.as_mut().expect("only `quit` closes it");
        input.write_all(format!("{command}\n").as_bytes()).map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => Fault::new(Reason::Hang, "it does not read its input"),
            _ => self.crash(),
        })
    }

    /// The next message, if it comes within `limit` of `since`.
    pub fn receive(&mut self, since: Instant, limit: Duration) -> Result<Message, Fault> {
        let deadline = since + limit;
        while !self.stop.load(Ordering::Relaxed) {
            let wait = deadline.saturating_duration_since(Instant::now()).min(POLL);
            match self.messages.recv_timeout(wait) {
                Ok(message) if message.arrived <= deadline => return Ok(message),
                Ok(_) => break,
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                // A grandchild can hold the pipe open after the engine has gone. Killing it
                // closes the pipe, behind whatever the engine said last.
                Err(_) if self.has_exited() && self.group.kill() => {}
                Err(_) if self.has_exited() => return Err(self.crash()),
                Err(_) if wait.is_zero() => break,
                Err(_) => {}
            }
        }
        let (command, seconds) = (&self.last_command, limit.as_secs_f64());
        Err(Fault::new(Reason::Hang, format!("no answer to `{command}` within {seconds:.3} s")))
    }

    /// The processor time of the engine and its descendants so far, where the system tells.
    pub fn cpu_time(&self) -> Option<Duration> {
        cpu::tree_time(self.child.id())
    }

    /// Lets the engine end in its own way, if it is quick about it.
    pub fn quit(mut self) {
        let deadline = Instant::now() + QUIT_TIME;
        if self.send("quit").is_ok() {
            self.input = None;
            self.wait_for_exit(deadline);
        }
    }

    fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    fn wait_for_exit(&mut self, deadline: Instant) {
        while !self.has_exited() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
    }

    fn crash(&mut self) -> Fault {
        // Its exit status and last words are still on their way. So is the runner's own signal if
        // a whole job is being ended, and that must not be recorded as the engine's fault.
        thread::sleep(POLL);
        self.wait_for_exit(Instant::now() + POLL * 4);
        let mut detail = match self.child.try_wait() {
            Ok(Some(status)) => format!("it ended ({status})"),
            _ => "it closed its input or output".into(),
        };
        if let Some(complaint) = self.last_complaint.lock().ok().filter(|line| !line.is_empty()) {
            detail += &format!(", saying: {complaint}");
        }
        Fault::new(Reason::Crash, detail)
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.group.kill();
        // These fail only if the engine is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn listen(
    id: u32,
    output: impl Read + Send + 'static,
    mut assemble: impl FnMut(&str) -> Option<String> + Send + 'static,
) -> io::Result<Receiver<Message>> {
    let (sender, receiver) = mpsc::sync_channel(QUEUED_MESSAGES);
    thread::Builder::new().spawn(move || {
        read_lines(output, |line| {
            log::debug!("{id} > {line}");
            let Some(text) = assemble(line) else { return true };
            sender.send(Message { text, arrived: Instant::now() }).is_ok()
        })
    })?;
    Ok(receiver)
}

fn keep_last_line(id: u32, output: impl Read + Send + 'static) -> io::Result<Arc<Mutex<String>>> {
    let last_line = Arc::<Mutex<String>>::default();
    let shared = Arc::downgrade(&last_line);
    thread::Builder::new().spawn(move || {
        read_lines(output, |line| {
            log::debug!("{id} ! {line}");
            let Some(last_line) = shared.upgrade() else { return false };
            if let (Ok(mut last_line), false) = (last_line.lock(), line.is_empty()) {
                line.clone_into(&mut last_line);
            }
            true
        })
    })?;
    Ok(last_line)
}

/// Hands over each trimmed line, until the output ends or `go_on` returns false.
fn read_lines(output: impl Read, mut go_on: impl FnMut(&str) -> bool) -> io::Result<()> {
    let (mut output, mut line) = (BufReader::new(output), Vec::new());
    while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        if !line.ends_with(b"\n") {
            output.skip_until(b'\n')?;
        }
        if !go_on(String::from_utf8_lossy(&line).trim()) {
            break;
        }
        line.clear();
    }
    Ok(())
}
