//! Unix signals to the runner.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::processes::{end_hung_match, wait_until};
use crate::{Venue, assert_refused, outcome};

fn signal(runner: &Child, name: &str) {
    let kill = format!("kill -s {name} {}", runner.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn no_child_or_grandchild_outlives_an_interrupted_runner() {
    for name in ["INT", "TERM"] {
        assert_eq!(end_hung_match(|runner| signal(runner, name)).code(), Some(130));
    }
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
    const CLOCK: Duration = Duration::from_secs(5);
    let venue = Venue::new();
    // The first engine answers during the suspension, and its answer lies unread.
    let mocks = ["fault=wait once=thinking gate=gate", ""];
    let mut command =
        venue.command(&mocks, &format!("--games 1 --tc 1={} --json", CLOCK.as_secs()));
    let runner = command.stdout(Stdio::piped()).spawn().unwrap();
    wait_until(|| venue.path("thinking").exists());
    signal(&runner, "STOP");
    let suspended = Instant::now();
    venue.write("gate", "");
    // The suspension must outlast the clock, or no runner could fail this test.
    wait_until(|| suspended.elapsed() > CLOCK + Duration::from_millis(200));
    signal(&runner, "CONT");
    let report = String::from_utf8(runner.wait_with_output().unwrap().stdout).unwrap();
    assert!(report.contains("\"games\":1,") && report.contains("\"forfeits\":0,"), "{report}");
}

#[test]
fn a_match_under_nohup_outlives_its_terminal() {
    let venue = Venue::new();
    let plain = venue.command(&["fault=wait once=thinking gate=gate", ""], "--games 2");
    let mut command = Command::new("nohup");
    command.arg(plain.get_program()).args(plain.get_args()).current_dir(venue.path(""));
    let mut runner = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| venue.path("thinking").exists());
    signal(&runner, "HUP");
    venue.write("gate", "");
    assert!(runner.wait().unwrap().success());
}
