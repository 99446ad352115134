//! No engine outlives its match. Each mock holds a local connection, which closes as it dies.

use std::{
    io::{ErrorKind, Read},
    net::{TcpListener, TcpStream},
    process::{Child, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use crate::Venue;

const PATIENCE: Duration = Duration::from_secs(120);

pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

fn listen() -> (TcpListener, u16) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

fn accept(listener: &TcpListener, count: usize) -> Vec<TcpStream> {
    listener.incoming().take(count).map(Result::unwrap).collect()
}

fn assert_all_die(lifelines: Vec<TcpStream>) {
    for mut lifeline in lifelines {
        lifeline.set_read_timeout(Some(PATIENCE)).unwrap();
        // Windows resets the connections of a process that is killed.
        let end = lifeline.read(&mut [0]).map_err(|error| error.kind());
        assert!(matches!(end, Ok(0) | Err(ErrorKind::ConnectionReset)), "a process lives: {end:?}");
    }
}

/// Ends a runner whose engines have children, and checks that all of them die.
pub fn end_hung_match(end: impl FnOnce(&mut Child)) -> ExitStatus {
    let (venue, (listener, port)) = (Venue::new(), listen());
    let mock = format!("port={port} grandchild fault=hang once=hung");
    let mut runner = venue.command(&[&mock, &mock], "").stdout(Stdio::null()).spawn().unwrap();
    let lifelines = accept(&listener, 4);
    wait_until(|| venue.path("hung").exists());
    end(&mut runner);
    let status = runner.wait().unwrap();
    assert_all_die(lifelines);
    status
}

#[test]
fn no_child_or_grandchild_outlives_a_killed_runner() {
    assert!(!end_hung_match(|runner| runner.kill().unwrap()).success());
}

#[test]
fn a_match_that_ends_by_itself_leaves_no_process() {
    let (venue, (listener, port)) = (Venue::new(), listen());
    let mock = format!("port={port} grandchild think=5");
    let mut runner = venue.command(&[&mock, "fault=hang at=9"], "--games 1 --timeout 3");
    assert!(runner.output().unwrap().status.success());
    listener.set_nonblocking(true).unwrap();
    let lifelines: Vec<_> = listener.incoming().map_while(Result::ok).collect();
    lifelines.iter().for_each(|lifeline| lifeline.set_nonblocking(false).unwrap());
    assert!(!lifelines.is_empty());
    assert_all_die(lifelines);
}
