//! Ending the runner from outside. Each mock holds a local connection, which closes as it dies.

use std::{
    io::Read,
    net::{TcpListener, TcpStream},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use crate::{Venue, assert_refused, outcome};

const PATIENCE: Duration = Duration::from_secs(120);

fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

fn signal(runner: &Child, name: &str) {
    let kill = format!("kill -s {name} {}", runner.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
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
        assert_eq!(lifeline.read(&mut [0]).expect("a process outlived the runner"), 0);
    }
}

#[test]
fn no_child_or_grandchild_outlives_the_runner() {
    for (name, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let (venue, (listener, port)) = (Venue::new(), listen());
        let mock = format!("port={port} grandchild fault=hang once=hung");
        let mut runner = venue.command(&[&mock, &mock], "").stdout(Stdio::null()).spawn().unwrap();
        let lifelines = accept(&listener, 4);
        wait_until(|| venue.path("hung").exists());
        signal(&runner, name);
        assert_eq!(runner.wait().unwrap().code(), status);
        assert_all_die(lifelines);
    }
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

#[test]
fn a_crash_is_seen_even_if_a_grandchild_keeps_the_pipes_open() {
    let venue = Venue::new();
    let mut command = venue.command(&[""], "--reply-timeout 500");
    assert_refused(command.arg("sh -c 'exec 3<&0; sleep 500 <&3 & exit 7'"), 1, "exit status: 7");
}

#[test]
fn a_killed_match_resumes_with_no_game_lost_or_repeated() {
    for name in ["KILL", "INT"] {
        let (venue, options) = (Venue::new(), "--games 30 --concurrency 2 --out out");
        let whole = venue.play(&["seed=1", "seed=2"], "--games 30 --out whole");
        // One table hangs after a few games, so the kill always leaves a gap in the schedule.
        let mocks = ["seed=1 fault=hang at=100 once=hung", "seed=2"];
        let mut runner = venue.command(&mocks, options).stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| venue.path("hung").exists());
        assert_refused(&mut venue.command(&mocks, options), 1, "already running");
        signal(&runner, name);
        runner.wait().unwrap();

        let saved = venue.read("out/match-0-of-1.jsonl");
        let saved = &saved[..saved.rfind('\n').unwrap()];
        assert!((2..=30).contains(&saved.lines().count()));
        assert_eq!(outcome(&venue.play(&mocks, options)), outcome(&whole));
        assert!(venue.read("out/match-0-of-1.jsonl").starts_with(saved));
        assert_eq!(venue.moves("out"), venue.moves("whole"));
    }
}

#[test]
fn suspending_a_timed_match_costs_no_engine_its_game() {
    let venue = Venue::new();
    // The first engine is waiting for its answer to be read all through the suspension.
    let mocks = ["fault=slow once=thinking", ""];
    let mut command = venue.command(&mocks, "--games 1 --tc 1=5 --json");
    let runner = command.stdout(Stdio::piped()).spawn().unwrap();
    wait_until(|| venue.path("thinking").exists());
    signal(&runner, "STOP");
    thread::sleep(Duration::from_secs(6));
    signal(&runner, "CONT");
    let report = String::from_utf8(runner.wait_with_output().unwrap().stdout).unwrap();
    assert!(report.contains("\"games\":1,") && report.contains("\"forfeits\":0,"), "{report}");
}

#[test]
fn a_match_under_nohup_outlives_its_terminal() {
    let venue = Venue::new();
    let plain = venue.command(&["fault=slow once=thinking", ""], "--games 2");
    let mut command = Command::new("nohup");
    command.arg(plain.get_program()).args(plain.get_args()).current_dir(venue.path(""));
    let mut runner = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| venue.path("thinking").exists());
    signal(&runner, "HUP");
    assert!(runner.wait().unwrap().success());
}
