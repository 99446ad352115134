//! One open page. This thread reads its requests, and a second runs its jobs.

use std::net::{Shutdown, TcpStream};
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Result, anyhow};
use outflank_engine::Stop;
use outflank_protocol::board::{Action, Job, MAX_MESSAGE_BYTES, Session};
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Message, WebSocket};

use super::Server;

/// Closes the connection when either thread ends, so that a page never waits for a failed engine.
struct HangUp<'a>(&'a TcpStream);

impl Drop for HangUp<'_> {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }
}

pub fn serve(stream: TcpStream, server: &Server) -> Result<()> {
    let mut player = server.player()?;
    let mut session = Session::new(&player, server.games.clone());
    let limit = Some(MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let mut reader = WebSocket::from_raw_socket(&stream, Role::Server, Some(config));
    let writer = Mutex::new(WebSocket::from_raw_socket(&stream, Role::Server, None));
    // A failure to write also ends the reading, which is where it is handled.
    let send = |reply: String| drop(writer.lock().map(|mut it| it.send(Message::text(reply))));

    let (jobs, queue) = mpsc::channel::<(Box<Job>, Stop)>();
    thread::scope(|scope| {
        let engine = scope.spawn(|| {
            let _hang_up = HangUp(&stream);
            for (mut job, stop) in queue {
                while !stop.is_stopped() && job.step(&mut player, None, &stop, &mut &send) {}
            }
        });
        let mut stop = Stop::default();
        while let Ok(message) = reader.read() {
            if !message.is_text() && !message.is_binary() {
                continue;
            }
            match session.receive(&message.into_data()) {
                Action::Reply(reply) => send(reply),
                Action::Stop => stop.stop(),
                Action::Start(job) => {
                    std::mem::take(&mut stop).stop();
                    let _ = jobs.send((job, stop.clone()));
                }
            }
        }
        stop.stop();
        drop((jobs, HangUp(&stream)));
        engine.join().map_err(|_| anyhow!("the engine failed"))
    })
}
