//! Schedules, scores, statistics and options.

use std::fs;

use outflank_board::Color;
use serde_json::json;

use crate::{Venue, assert_refused, mock, outcome, stderr};

#[test]
fn the_report_agrees_with_the_saved_games() {
    let venue = Venue::new();
    let report = venue.play(&["seed=1", "nboard seed=2"], "--games 41 --concurrency 3 --out out");
    let games = venue.games("out");
    let color = |number: usize| [Color::Black, Color::White][number % 2];
    let scores: Vec<_> =
        (0..41).map(|n| games[n].position().outcome().unwrap().score(color(n))).collect();
    let count = |sign| scores.iter().filter(|score| score.signum() == sign).count();
    for (field, sign) in [("wins", 1), ("draws", 0), ("losses", -1)] {
        assert_eq!(report[field], count(sign));
    }
    let is_near = |field: &str, value: f64| (report[field].as_f64().unwrap() - value).abs() < 1e-9;
    let points = count(1) as f64 + count(0) as f64 / 2.0;
    assert!(is_near("elo", 400.0 * (points / (41.0 - points)).log10()));
    assert!(is_near("discs", f64::from(scores.iter().sum::<i32>()) / 41.0));

    for (name, first) in [("black", 0), ("white", 1)] {
        let wins = scores.iter().skip(first).step_by(2).filter(|&&score| score > 0).count();
        assert_eq!(report["by_color"][name]["wins"], wins);
        let other = if first == 0 { "white" } else { "black" };
        assert_eq!(report["engines"][1]["by_color"][other]["losses"], wins);
    }

    let mut pairs = [0; 5];
    scores.chunks_exact(2).for_each(|s| pairs[(2 + s[0].signum() + s[1].signum()) as usize] += 1);
    assert_eq!(report["pentanomial"], json!(pairs));
    for pair in games.chunks_exact(2) {
        let opening = pair[0].notes().take_while(|note| note.time.is_none()).count();
        assert!(
            opening > 0
                && pair[0].game().history()[..opening] == pair[1].game().history()[..opening]
        );
        assert_eq!(pair[0].black.name, Some(mock::command("seed=1")));
        assert_eq!(pair[0].black.name, pair[1].white.name);
    }
}

#[test]
fn identical_games_are_counted_and_warned_of() {
    let venue = Venue::new();
    venue.write("two", "F5 D6\r\n\r\nf5f6\r\n");
    let options = "--games 10 --openings two";
    assert_eq!(venue.play(&["seed=1", "seed=2"], options)["duplicates"], 6);
    let output = venue.command(&["", ""], options).output().unwrap();
    assert!(stderr(&output).contains("8 of 10 games are duplicates"), "{}", stderr(&output));
}

#[test]
fn a_clean_sweep_has_no_elo() {
    let report = Venue::new().play(&["", "fault=resign"], "--games 4");
    assert_eq!(
        [&report["wins"], &report["elo"], &report["discs"]],
        [&json!(4), &json!(null), &json!(null)]
    );
}

#[test]
fn a_sweep_states_a_bound_on_the_difference() {
    let text = |options| {
        let output = Venue::new().command(&["fault=resign", ""], options).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let short = text("--games 4");
    assert!(short.contains("Elo        < +18.9 (95%): too few") && !short.contains("Ratings"));
    assert!(short.contains("As White   +0 =0 -2 (0.0%)") && !short.contains("LOS        0.0%"));
    let long = text("--games 20 --anchor 2=1500");
    assert!(long.contains("< -316.6 (95%)\n") && long.contains("Ratings    < +1183.4"), "{long}");
}

#[test]
fn duplicates_are_no_evidence() {
    let venue = Venue::new();
    venue.write("one", "f5d6\n");
    let mut is_sweep_seen = false;
    for mocks in [["strong", ""], ["strong", "seed=1"], ["seed=1", "seed=2"]] {
        for (openings, games) in [("--openings one", 2), ("--random-moves 2", 6)] {
            let play = |games: usize| venue.play(&mocks, &format!("{openings} --games {games}"));
            let (once, often) = (play(games), play(4 * games));
            assert_eq!(often["duplicates"], 3 * games);
            for field in ["elo", "elo_error", "elo_at_least", "elo_at_most", "los"] {
                assert_eq!(once[field], often[field], "{field}");
            }
            for field in ["rating", "rating_error", "rating_at_least", "rating_at_most"] {
                assert_eq!(once["engines"][1][field], often["engines"][1][field], "{field}");
            }
            is_sweep_seen |= once["elo"].is_null();
        }
    }
    assert!(is_sweep_seen);
}

#[test]
fn random_moves_begin_each_pair_and_the_match_can_be_extended() {
    let venue = Venue::new();
    let play =
        |options: &str| venue.play(&["seed=1", "seed=2"], &format!("--random-moves 5 {options}"));
    play("--games 4 --out a");
    assert_eq!(play("--games 220 --out a")["duplicates"], 0);
    let games = venue.games("a");
    for pair in games.chunks(2) {
        assert_eq!(pair[0].notes().take_while(|note| note.time.is_none()).count(), 5);
        assert_eq!(pair[0].game().history()[..5], pair[1].game().history()[..5]);
    }
    play("--games 4 --out b --seed 1");
    assert_ne!(venue.moves("a")[..4], venue.moves("b"));
}

#[test]
fn sprt_runs_until_it_decides_or_the_games_only_repeat() {
    let venue = Venue::new();
    let report = venue.play(&["strong", ""], "--sprt 0,15 --out out");
    assert!(report["sprt"]["verdict"] == "H1" && report["games"].as_u64() > Some(100), "{report}");
    assert!(outflank_arena::merge(&venue.path("out")).unwrap().missing.is_empty());

    let stalled = venue.play(&["strong", ""], "--sprt 0,15 --random-moves 2");
    assert_eq!((&stalled["games"], &stalled["sprt"]["stalled"]), (&json!(206), &json!(true)));
    assert!(stalled["sprt"]["verdict"].is_null());
}

#[test]
fn sprt_stops_the_match_for_good() {
    let venue = Venue::new();
    let options = "--games 2000 --sprt -20,60 --concurrency 2";
    let report = venue.play(&["strong", ""], &format!("{options} --out out"));
    assert_eq!(report["sprt"]["verdict"], "H1");
    assert!(report["games"].as_u64().unwrap() < 500);
    assert_eq!(venue.play(&["strong", ""], &format!("{options} --out out")), report);
    assert_eq!(venue.play(&["", "strong"], options)["sprt"]["verdict"], "H0");
    let normalized = &venue.play(&["strong", ""], "--games 2000 --sprt 0,100,normalized")["sprt"];
    assert_eq!([&normalized["model"], &normalized["verdict"]], ["normalized", "H1"]);
}

#[test]
fn three_engines_give_a_crosstable() {
    let (venue, mocks) = (Venue::new(), ["", "fault=resign", "fault=d4"]);
    let output =
        venue.command(&mocks, "--games 2 --name 1=A --name 2=B --name 3=C").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let rows: Vec<_> =
        text.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" ")).collect();
    assert_eq!(rows[1], "1 A +4 =0 -0 100.0% 100.0% 100.0% - > -18.9 - 100.0% 100.0%");
    assert!(
        rows[2].starts_with("2 B +1 =0 -3 25.0%") && rows[2].ends_with(" 0.0% - 50.0%"),
        "{text}"
    );
    assert!(text.contains("6 of 6, 6 forfeited") && text.contains("3 illegal move"), "{text}");

    let gauntlet = venue.play(&mocks, "--games 2 --gauntlet");
    assert_eq!(
        (&gauntlet["games"], &gauntlet["pairings"][1]["engines"]),
        (&json!(4), &json!([0, 2]))
    );
}

#[test]
fn ratings_explain_each_engines_score_and_follow_the_anchor() {
    let (venue, mocks) = (Venue::new(), ["seed=1", "seed=2", "seed=3"]);
    let report = venue.play(&mocks, "--games 12 --anchor 2=1500 --out out");
    let figure = |engine: usize, name: &str| report["engines"][engine][name].as_f64().unwrap();
    assert_eq!((figure(1, "rating"), figure(1, "rating_error")), (1500.0, 0.0));
    let expected =
        |b| 1.0 / (1.0 + 10_f64.powf((figure(b, "rating") - figure(0, "rating")) / 400.0));
    assert!(((expected(1) + expected(2)) / 2.0 - figure(0, "score")).abs() < 1e-6);
    assert!(figure(0, "rating_error") > 50.0);
    assert_eq!(
        outflank_arena::merge(&venue.path("out")).unwrap().report.engines[1].rating,
        Some(1500.0)
    );
}

#[test]
fn a_name_cannot_send_escapes_to_the_terminal() {
    let venue = Venue::new();
    for mocks in [&["fault=resign", ""][..], &["fault=resign", "", ""], &["idle", ""]] {
        let option = if mocks[0] == "idle" { "--reply-timeout 0.1" } else { "--out out" };
        let mut command = venue.command(mocks, &format!("--games 2 {option}"));
        let output = command.args(["--name", "1=\u{1b}[2J\u{9b}x"]).output().unwrap();
        let text = stderr(&output) + &String::from_utf8(output.stdout).unwrap();
        assert!(text.contains(r"\u{1b}[2J") && !text.contains(['\u{1b}', '\u{9b}']), "{text}");
    }
    assert!(!venue.read("out/games.ggf").contains('\u{1b}'));
}

#[test]
fn a_seed_shuffles_the_openings() {
    let venue = Venue::new();
    let play = |dir, options| {
        venue.play(&["", ""], &format!("--games 6 --out {dir} {options}"));
        venue.moves(dir)
    };
    assert_eq!(play("a", ""), play("b", ""));
    assert_eq!(play("c", "--seed 1"), play("d", "--seed 1"));
    assert_ne!(play("e", "--seed 1"), play("f", "--seed 2"));
}

#[test]
fn time_is_put_down_to_the_engine_that_took_it() {
    let report = Venue::new().play(&["think=20", "spin=2000000"], "--games 2 --tc 1=1000");
    let figure = |engine: usize, name: &str| report["engines"][engine][name].as_f64();
    let seconds = figure(0, "seconds_per_game").unwrap();
    assert!(seconds > 0.1 && (figure(0, "clock_share").unwrap() - seconds / 1000.0).abs() < 1e-5);
    assert_eq!(figure(1, "clock_share"), None);
    if cfg!(target_os = "linux") {
        assert!(figure(0, "cpu_seconds_per_game").unwrap() < seconds / 2.0, "sleep is free");
        assert!(figure(1, "cpu_seconds_per_game").unwrap() > 0.0);
    }
}

#[test]
fn a_toml_file_gives_the_same_match_as_flags() {
    let venue = Venue::new();
    fs::create_dir_all(venue.path("setup/home")).unwrap();
    let mocks = ["go_style", "nboard log=log"];
    let [first, second] = mocks.map(mock::command);
    let list = format!(
        "\u{feff}[[engine]]\r\ncommand = '{first}'\nname = 'Go [1]'\npasses = true\n\
         [[engine]]\ncommand = '{second}'\ndir = 'home'\ndepth = 3\ntc = '500+1'\n"
    );
    venue.write("setup/list.toml", &list);
    let from_file = venue.play(&[], "--engines setup/list.toml --games 4 --out out");
    assert!(venue.read("setup/home/log").contains("set depth 3"));
    assert_eq!(venue.games("out")[0].black.name.as_deref(), Some("Go [1]"));

    let flags = "--passes 1 --dir 2=setup/home --depth 3 --tc 2=500+1 --games 4 --out out";
    let mut same = venue.command(&mocks, flags);
    assert!(same.args(["--name", "1=Go [1]"]).output().unwrap().status.success());
    assert_eq!(outcome(&venue.play(&mocks, "--passes 1 --games 4")), outcome(&from_file));

    venue.write("typo.toml", "[[engine]]\ncommand = 'x'\ndeph = 3\n");
    assert_refused(&mut venue.command(&[], "--engines typo.toml"), 1, "line 3");
}

#[test]
fn bad_options_are_refused_with_the_reason() {
    let venue = Venue::new();
    venue.write("empty", "");
    venue.write("illegal", "f5d6\nf5f5\n");
    venue.write("over", "f5d6\nd3c3b3d2e1d6d7e3f4\n");
    assert_refused(&mut venue.command(&[""], ""), 2, "at least two engines");
    for (options, status, message) in [
        ("--games 0", 2, "at least one game"),
        ("--games 99999999999", 2, "at most 100,000,000"),
        ("--concurrency 0", 2, "concurrency is from 1"),
        ("--random-moves 60", 2, "the game is over"),
        ("--tc 0+1", 2, "not a time control"),
        ("--tc 3=10", 2, "there is no engine 3"),
        ("--passes 0", 2, "there is no engine 0"),
        ("--name new", 2, "--name 1=new"),
        ("--depth 4", 2, "for NBoard engines"),
        ("--depth 1=4", 2, "speaks GTP"),
        ("--timeout 0", 2, "above 0"),
        ("--margin 1e18", 2, "at most a year"),
        ("--sprt 5,0", 2, "not an SPRT"),
        ("--sprt 0,500,normalized", 2, "within ±100"),
        ("--anchor 1500", 2, "not an anchor"),
        ("--anchor 3=0", 2, "not the number of an engine"),
        ("--shard 0/2", 2, "--out"),
        ("--shard 2/2 --out out", 2, "write a shard as I/N"),
        ("--shard 0/2 --out out --sprt 0,5", 2, "takes no shards"),
        ("--openings missing", 1, "missing"),
        ("--openings empty", 1, "empty"),
        ("--openings illegal", 1, "f5 is already taken"),
        ("--openings over", 1, "opening 2 is a finished game"),
    ] {
        assert_refused(&mut venue.command(&["", ""], options), status, message);
    }
}
