//! `outflank repertoire`, and the schedule behind its drills.

#[allow(dead_code, reason = "it serves several test programs")]
mod solve_support;

use std::fs;

use outflank_board::{Color, Position, Symmetry};
use outflank_records::{pgn, sgf, transcript};
use outflank_study::{Repertoire, Schedule, ScheduleError};
use solve_support::{Folder, Run};

const DAY: u64 = 24 * 60 * 60;
const TREE: &str = "1. f5 d6 (1... f6 2. e6) 2. c3 {my favourite} d3 3. c4 *";

/// Runs a command with a data folder of its own, so that no user's book or schedule counts.
fn typed(folder: &Folder, arguments: &str, text: &str) -> Run {
    let mut command = assert_cmd::Command::from_std(folder.command(arguments));
    command.env("XDG_DATA_HOME", folder.path("data")).write_stdin(text).output().unwrap().into()
}

fn succeeds(folder: &Folder, arguments: &str) -> Run {
    let run = typed(folder, &format!("repertoire {arguments}"), "");
    assert_eq!(run.status, 0, "{}", run.stderr);
    run
}

fn with_tree() -> Folder {
    let folder = Folder::new();
    folder.write("my.pgn", [TREE]);
    folder
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

fn position(moves: &str) -> Position {
    transcript::parse(moves).unwrap().position()
}

#[test]
fn a_built_repertoire_is_sound_and_has_the_size_that_was_asked_for() {
    let folder = Folder::new();
    succeeds(&folder, "build --color white --positions 12 --out w.sgf");
    let survey = &succeeds(&folder, "show w.sgf --json").objects()[0];
    assert_eq!((survey["positions"].as_u64(), survey["color"].as_str()), (Some(12), Some("white")));
    assert_eq!(survey["unsound"].as_array().unwrap().len(), 0);
    assert!(survey["gain"].as_f64().unwrap() > 1.5, "{survey}");
    let text = read(&folder, "w.sgf");
    assert!(text.contains("Needed in 100% of games") && text.contains("Punish it with"), "{text}");
    succeeds(&folder, "build --color white --positions 12 --out again.sgf");
    assert_eq!(read(&folder, "again.sgf"), text);
    let other_side = typed(&folder, "repertoire build --color black --out w.sgf", "");
    other_side.assert_fails(1, "this is a repertoire for White");
}

#[test]
fn building_again_keeps_the_players_moves_and_notes() {
    let folder = Folder::new();
    folder.write("my.pgn", ["1. f5 d6 2. c6 {my gambit} *"]);
    succeeds(&folder, "build --color black --positions 8 --out my.pgn");
    let tree = pgn::parse(&read(&folder, "my.pgn")).unwrap();
    let line = Vec::from_iter(transcript::parse("f5d6c6").unwrap().game().moves());
    assert_eq!(tree.node(&line[..2]).unwrap().children().count(), 1);
    assert_eq!(tree.node(&line).unwrap().note().comment.as_deref(), Some("my gambit"));
    let survey = &succeeds(&folder, "show my.pgn --json").objects()[0];
    folder.write("notes", ["I like f5 d6 c3"]);
    typed(&folder, "repertoire build --color black --out notes", "").assert_fails(1, "notes");
    assert_eq!(read(&folder, "notes").trim(), "I like f5 d6 c3");
    assert_eq!(survey["positions"], 8);
    assert_eq!(survey["unsound"][0]["line"], serde_json::json!(["f5", "d6", "c6"]));
}

#[test]
fn one_opponents_habit_is_answered_and_named() {
    let folder = Folder::new();
    let rows = ["Bo,Ann Lee,f5f4e3f6", "Bo,Ann Lee,d3e3f4c3", "Ann Lee,Bo,f5d6c3d3"].repeat(3);
    folder.write("club.csv", ["black,white,moves"].into_iter().chain(rows));
    let build = "build --color black --positions 3 --games club.csv";
    let built = succeeds(&folder, &format!("{build} --against lee --out a.sgf"));
    assert!(built.stdout.starts_with("Black: 3 positions"), "{}", built.stdout);
    assert!(built.stdout.ends_with(" against Ann Lee.\n"), "{}", built.stdout);
    assert!(read(&folder, "a.sgf").contains("GN[Black repertoire against Ann Lee]"));
    assert!(succeeds(&folder, "show a.sgf").stdout.contains(" against people in general."));
    let tree = Repertoire::new(sgf::parse(&read(&folder, "a.sgf")).unwrap(), Color::Black);
    assert_eq!(tree.moves(position("f5f4")), ["e3".parse().unwrap()]);
    let leak =
        &succeeds(&folder, "opponent lee --color white --games club.csv --json").objects()[0];
    assert_eq!((&leak["line"][1], leak["games"].as_u64()), (&"f4".into(), Some(6)));
    let nobody = typed(&folder, &format!("repertoire {build} --against Cy --out b.sgf"), "");
    nobody.assert_fails(1, "no moves by \"Cy\"");
}

#[test]
fn a_build_from_a_line_stays_below_it() {
    let folder = Folder::new();
    succeeds(&folder, "build --color black --positions 6 --from 虎 --out t.sgf");
    let tree = sgf::parse(&read(&folder, "t.sgf")).unwrap();
    let is_below = |line: String| line.starts_with("f5d6c3d3c4") && line.len() > 10;
    assert!(tree.lines().all(|line| is_below(transcript::display(line.game()).to_string())));
}

#[test]
fn a_build_goes_no_further_than_move_30() {
    let folder = Folder::new();
    let line = "f5d6c3d3c4f4c5b3c2e6c6b4b5d2e3a6c1d7e7f6a4e2a5d1f7b6c8d8";
    succeeds(&folder, &format!("build --color black --positions 30 --from {line} --out a.sgf"));
    let tree = Repertoire::new(sgf::parse(&read(&folder, "a.sgf")).unwrap(), Color::Black);
    assert_eq!(tree.positions().map(Position::empties).min(), Some(32));
}

#[test]
fn a_check_says_who_left_in_any_orientation_and_adds_what_was_lacking() {
    let folder = with_tree();
    folder.write("games.txt", ["d3c5e6f5", "f5f4e3f6", "f5d6c3d3c4f4f6", "f5d6"]);
    let rows = succeeds(&folder, "check my.pgn games.txt --json --add").objects();
    let found =
        |row: usize| format!("{} {} {}", rows[row]["left"], rows[row]["number"], rows[row]["move"]);
    assert_eq!(found(0), r#""player" 3 "e6""#);
    assert_eq!(rows[0]["expected"][0], "f6");
    assert_eq!(found(1), r#""opponent" 2 "f4""#);
    assert!(rows[1]["loss"].as_f64().unwrap() > 2.0);
    assert_eq!(found(2), r#""nobody" 6 "f4""#);
    assert_eq!(rows[3]["text"], "The game stays within the repertoire.");
    let survey = &succeeds(&folder, "show my.pgn --json").objects()[0];
    assert_eq!((survey["positions"].as_u64(), survey["due"].as_u64()), (Some(6), Some(1)));
}

#[test]
fn a_changed_move_displaces_the_old_one_and_keeps_its_notes() {
    let folder = with_tree();
    succeeds(&folder, "edit my.pgn d3c5f6");
    assert!(!read(&folder, "my.pgn").contains('!'), "a mirror image is no change");
    assert!(succeeds(&folder, "edit my.pgn f5d6c4 --name Kitten").stdout.contains("It had "));
    let shown = succeeds(&folder, "show my.pgn").stdout;
    assert!(shown.starts_with("f5d6c4  Kitten\nf5f6e6  Diagonal\n"), "{shown}");
    assert!(read(&folder, "my.pgn").contains("my favourite"));
    succeeds(&folder, "edit my.pgn f5d6c3");
    assert!(succeeds(&folder, "show my.pgn").stdout.starts_with("f5d6c3d3c4  Tiger\n"));
}

#[test]
fn a_drill_tells_good_from_own_and_asks_a_missed_move_again() {
    let folder = Folder::new();
    let start = position("f5");
    let mut tree = outflank_records::Record::from(start);
    tree.add(&["d6".parse().unwrap()]).unwrap();
    folder.write("one.sgf", [sgf::display(&tree)]);
    let run = typed(&folder, "repertoire drill one.sgf", "a1\nf6\nf4\nd6\nd6\n").stdout;
    let parts = [
        "a1 flips nothing",
        "f6 is good, but",
        "Your move is d6.",
        "0 learned, 1 due",
        "1 learned",
    ];
    let places = parts.map(|part| run.find(part).expect(&run));
    assert!(places.is_sorted(), "{run}");
    assert!(succeeds(&folder, "drill one.sgf").stdout.starts_with("Nothing is due"));
    let foreign = typed(&folder, "repertoire drill one.sgf --schedule one.sgf", "");
    foreign.assert_fails(1, "no schedule");
}

#[test]
fn a_missed_position_returns_soon_and_a_known_one_ever_later() {
    let (mut schedule, asked, mut now) = (Schedule::default(), position("f5d6"), 1000 * DAY);
    let (mut file, mut wait) = (Schedule::HEADER.to_owned(), 0);
    for symmetry in &Symmetry::ALL[..5] {
        let trial = schedule.record(asked.transformed(*symmetry), now, true).unwrap();
        file += &format!("\n{trial}");
        assert_eq!(schedule.record(asked, now + 60, true), None, "it is not due");
        let due = schedule.due(asked).unwrap();
        assert!(due - now > (2 * wait).max(DAY));
        (wait, now) = (due - now, due);
    }
    for passed in [false, true] {
        assert!(schedule.is_wanted(asked, now));
        file += &format!("\n{}", schedule.record(asked, now, passed).unwrap());
    }
    assert!(schedule.due(asked).unwrap() - now < wait / 10);

    assert_eq!(file.parse(), Ok(schedule.clone()));
    assert_eq!(
        format!("{file}\n1234,--XO").parse(),
        Ok(schedule.clone()),
        "a torn line is skipped"
    );
    assert_eq!("Outflank schedule 2".parse::<Schedule>(), Err(ScheduleError::LaterVersion));

    // The position leaves the repertoire with a change of the first move's answer, and comes back.
    let mut repertoire = Repertoire::new(pgn::parse(TREE).unwrap(), Color::Black);
    schedule.record(position("f5d6c3d3"), now, true);
    for (line, learned) in [("f5d6c4", 1), ("f5d6c3", 2)] {
        repertoire.add(transcript::parse(line).unwrap().game()).unwrap();
        assert_eq!(schedule.progress(repertoire.positions(), now).learned, learned);
    }
}

#[test]
fn a_players_losses_are_shown_month_by_month() {
    let folder = Folder::new();
    let rows = ["black,white,date,moves", "Bo,Al,2025-03-09,f5f4e3", "Bo,Al,2025-01-02,f5d6c3"];
    folder.write("club.csv", rows);
    let text = typed(&folder, "analyze club.csv --player Al -l 2", "").stdout;
    let loss = |month: &str| -> f64 {
        let row = text.lines().find(|line| line.starts_with(month)).expect(&text);
        row.split_whitespace().nth(2).unwrap().parse().unwrap()
    };
    assert!(loss("2025-01") < 1.0 && loss("2025-03") > 2.0, "{text}");
}
