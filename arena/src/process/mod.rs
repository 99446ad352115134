//! An engine's process, and pipes to it that can neither block nor bloat the runner.

mod cpu;
mod group;
mod stopwatch;

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use crate::forfeit::{Fault, FaultKind};
use group::Group;
pub use stopwatch::Stopwatch;
use stopwatch::TICK;

/// The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 4096;
/// With this many messages unread, the engine has to wait.
const QUEUED_MESSAGES: usize = 16;
/// The time for a dead engine's exit status and last line of stderr to arrive.
const SETTLING: Duration = Duration::from_millis(50);
/// The time to exit after `quit`, in which an engine may be saving its book.
const QUIT_TIME: Duration = Duration::from_secs(2);

/// Something that an engine said.
struct Message {
    text: String,
    /// Taken as it is read, so that the engine is not charged for the referee's waking up.
    arrived: Instant,
}

/// A running engine. Dropping it kills the engine and whatever that has started.
pub struct Process {
    child: Child,
    group: Group,
    input: Option<ChildStdin>,
    messages: Receiver<Message>,
    last_complaint: Arc<Mutex<String>>,
    last_command: String,
    stop: Arc<AtomicBool>,
}

impl Process {
    /// `assemble` is given each line of output, and returns a message when one is complete.
    /// `pick_from_stderr` is for a protocol that allows answers there too. Once `stop` is set,
    /// every wait fails.
    pub fn spawn(
        mut command: Command,
        mut assemble: impl FnMut(&str) -> Option<String> + Send + 'static,
        pick_from_stderr: Option<fn(&str) -> Option<String>>,
        stop: Arc<AtomicBool>,
    ) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, group) = Group::spawn(&mut command)?;
        let (id, (sender, messages)) = (child.id(), mpsc::sync_channel(QUEUED_MESSAGES));
        let last_complaint = Arc::<Mutex<String>>::default();
        let complaint = Arc::clone(&last_complaint);
        let read_stderr = move |line: &str| {
            log::debug!("{id} ! {line}");
            if let (Ok(mut complaint), false) = (complaint.lock(), line.is_empty()) {
                line.clone_into(&mut complaint);
            }
            pick_from_stderr?(line)
        };
        let read_stdout = move |line: &str| {
            log::debug!("{id} > {line}");
            assemble(line)
        };
        let stderr_sender = pick_from_stderr.map(|_| sender.clone());
        listen(child.stderr.take().expect("it is piped"), read_stderr, stderr_sender)?;
        listen(child.stdout.take().expect("it is piped"), read_stdout, Some(sender))?;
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
            io::ErrorKind::WouldBlock => Fault::new(FaultKind::Hang, "it does not read its input"),
            _ => self.crash(),
        })
    }

    /// The next message, which must come before `stopwatch` shows more than `limit`.
    pub fn receive(&mut self, stopwatch: &mut Stopwatch, limit: Duration) -> Result<String, Fault> {
        let message = self.poll(stopwatch, limit)?.filter(|_| stopwatch.elapsed() <= limit);
        message.ok_or_else(|| self.hang(limit))
    }

    /// The next message, or `None` if there is none by the time `stopwatch` shows `until`.
    pub fn poll(
        &mut self,
        stopwatch: &mut Stopwatch,
        until: Duration,
    ) -> Result<Option<String>, Fault> {
        while !self.stop.load(Ordering::Relaxed) {
            let wait = until.saturating_sub(stopwatch.elapsed()).min(TICK);
            match self.messages.recv_timeout(wait) {
                Ok(message) => {
                    stopwatch.read(message.arrived);
                    return Ok(Some(message.text));
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
                // A grandchild can hold the pipe open after the engine has gone. Killing it
                // closes the pipe, behind whatever the engine said last.
                Err(_) if self.has_exited() && self.group.kill() => {}
                Err(_) if self.has_exited() => return Err(self.crash()),
                Err(_) if wait.is_zero() => return Ok(None),
                Err(_) => _ = stopwatch.read(Instant::now()),
            }
        }
        Err(self.hang(until))
    }

    /// The fault of not answering the last command within `limit`.
    pub fn hang(&self, limit: Duration) -> Fault {
        let (command, seconds) = (&self.last_command, limit.as_secs_f64());
        Fault::new(FaultKind::Hang, format!("no answer to `{command}` within {seconds:.3} s"))
    }

    /// The processor time of the engine and its descendants so far, if the system reports it.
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
        // If a scheduler is ending the whole job, the runner's own signal also arrives in this
        // time, and the engine's death is then not recorded as its fault.
        thread::sleep(SETTLING);
        self.wait_for_exit(Instant::now() + SETTLING * 4);
        let mut detail = match self.child.try_wait() {
            Ok(Some(status)) => format!("it ended ({status})"),
            _ => "it closed its input or output".into(),
        };
        if let Some(complaint) = self.last_complaint.lock().ok().filter(|line| !line.is_empty()) {
            detail += &format!(", saying: {complaint}");
        }
        Fault::new(FaultKind::Crash, detail)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.group.kill();
        // These fail only if the engine is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Reads `output` on a thread, and sends each message that `assemble` makes of its lines.
fn listen(
    output: impl Read + Send + 'static,
    mut assemble: impl FnMut(&str) -> Option<String> + Send + 'static,
    sender: Option<SyncSender<Message>>,
) -> io::Result<()> {
    let forward = move |line: &str| match assemble(line).zip(sender.as_ref()) {
        Some((text, sender)) => sender.send(Message { text, arrived: Instant::now() }).is_ok(),
        None => true,
    };
    thread::Builder::new().spawn(move || read_lines(output, forward)).map(drop)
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
