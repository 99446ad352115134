//! One open page. This thread reads its requests, a second runs its jobs, and a third writes.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::{sync::mpsc, thread};

use anyhow::{Result, anyhow};
use outflank_engine::Stop;
use outflank_protocol::board::{Action, Job, MAX_MESSAGE_BYTES, Session};
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use super::Server;

/// One thread's end of the connection. A `WebSocket` writes whole frames, and each write goes to the
/// writing thread in one piece. So no pong can split a reply, and a page that has stopped reading
/// cannot hold up the engine that all pages share.
struct Endpoint<'a> {
    stream: &'a TcpStream,
    frames: mpsc::Sender<Vec<u8>>,
}

impl Read for Endpoint<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer)
    }
}

impl Write for Endpoint<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.frames.send(bytes.to_vec()).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Ends the reading when either thread ends, so that a page never waits for a failed engine.
impl Drop for Endpoint<'_> {
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Read);
    }
}

pub fn serve(stream: TcpStream, server: &Server) -> Result<()> {
    let mut session = Session::new(&server.settings, server.games.clone());
    let limit = Some(MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let (frames, unwritten) = mpsc::channel();
    let [mut socket, mut job_socket] = [frames.clone(), frames].map(|frames| {
        WebSocket::from_raw_socket(Endpoint { stream: &stream, frames }, Role::Server, Some(config))
    });
    let (jobs, unstarted) = mpsc::channel::<(Job, Stop)>();
    thread::scope(|scope| {
        scope.spawn(|| unwritten.into_iter().try_for_each(|frame| (&stream).write_all(&frame)));
        let runner = scope.spawn(move || {
            for (job, cancel) in unstarted {
                server.engine.run(&job, &cancel, &mut |reply| send(&mut job_socket, reply));
            }
        });
        let mut cancel = Stop::default();
        while let Ok(message) = socket.read() {
            if !message.is_text() && !message.is_binary() {
                continue;
            }
            match session.receive(&message.into_data()) {
                Action::Reply(reply) => send(&mut socket, reply),
                Action::Stop => cancel.stop(),
                Action::Start(job) => {
                    std::mem::take(&mut cancel).stop();
                    let _ = jobs.send((job, cancel.clone()));
                }
            }
        }
        cancel.stop();
        drop((jobs, socket));
        runner.join().map_err(|_| anyhow!("the engine failed"))
    })
}

/// A connection that cannot be written cannot be read either, which is where that is handled.
fn send(socket: &mut WebSocket<Endpoint<'_>>, reply: String) {
    let _ = socket.send(Message::text(reply));
}
