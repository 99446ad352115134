//! Every front end gives the same hint, and the same review.

use assert_cmd::cargo::cargo_bin_cmd;
use outflank_board::Square;
use outflank_book::Book;
use outflank_engine::{Engine, Options, Stop};
use outflank_player::{Player, Settings};
use outflank_protocol::board::{Action, Session};
use serde_json::{Value, json};

const GAME: &str = "f5 d6 c4 g5 d7 e3 f3 c7 d3 c2 f4 d2 c3 e2 g4 f2 g3 h2 h3 b4 h1 h4 g1 e1 e6 c5 \
                    g2 h5 c6 e7 b6 a5 d1 c1 h6 b5 d8 c8 g6 f6 b8 h7 h8 b7 a8 a7 g7 f7 a3 b3";

/// The output of a command with no learned book.
fn outflank(arguments: &str, input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut command = cargo_bin_cmd!("outflank");
    command.envs(["XDG_DATA_HOME", "APPDATA"].map(|name| (name, folder.path())));
    let run = command.args(arguments.split(' ')).write_stdin(input).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn first_moves(count: usize) -> Vec<&'static str> {
    GAME.split(' ').take(count).collect()
}

/// The best move and its value, as the study board gets them.
fn board_hint(moves: &[&str]) -> (String, f64) {
    let mut settings = Settings::default();
    (settings.limits.level, settings.limits.selectivity) = (Some(6), Some(100));
    settings.fixed_book = Some(Book::built_in());
    let request = json!({ "job": "hint", "game": { "moves": moves } }).to_string();
    let Action::Start(job) = Session::new(&settings, []).receive(request.as_bytes()) else {
        panic!("a hint is a job")
    };
    let mut player = Player::new(Engine::new(Options::default()).unwrap(), settings);
    let mut reply = Value::Null;
    job.run(&mut player, &Stop::default(), &mut |text| reply = text.parse().unwrap());
    (reply["result"]["move"].as_str().unwrap().into(), reply["result"]["score"].as_f64().unwrap())
}

#[test]
fn the_terminal_nboard_edaxs_console_and_the_board_give_one_hint() {
    // Edax's level 6 skips no line.
    let limits = "-l 6 --selectivity 100 -t 1";
    for (length, source) in [(2, "says the book"), (21, "about"), (50, "with best play")] {
        let moves = first_moves(length);
        let (best, score) = board_hint(&moves);

        let terminal = outflank(&format!("play {} {limits}", moves.concat()), "hint\n");
        let row = terminal.split_once("where they lead:\n").unwrap().1.lines().next().unwrap();
        assert!(row.starts_with(&format!("  {best} ")) && row.contains(source), "{best}: {row}");

        let input = format!("nboard 2\n{}\nhint 4\n", moves.join("\n"));
        let nboard = outflank(&format!("nboard {limits}"), &input).to_lowercase();
        let is_hint = |line: &&str| line.starts_with("book") || line.starts_with("search");
        let last_iteration = nboard.rsplit("nodestats").nth(1).unwrap_or(&nboard);
        let row = nboard.lines().find(|line| line.starts_with("book"));
        let row = row.or(last_iteration.lines().find(is_hint)).unwrap();
        let words: Vec<_> = row.split(' ').collect();
        assert_eq!((&words[1][..2], words[2]), (&best[..], &format!("{score:.2}")[..]));

        let flags = "edax -q -l 6 -n 1 -book-file book/outflank.book";
        let edax = outflank(flags, &format!("play {}\nhint 4\n", moves.concat()));
        let row = edax.lines().find(|line| line.len() > 50).unwrap().to_lowercase();
        let discs = row[6..12].trim().parse::<f64>().unwrap();
        let first = row.split(' ').find(|word| word.parse::<Square>().is_ok());
        assert_eq!((first, discs), (Some(&best[..]), score.round()), "{row}");
    }
}

#[test]
fn nboards_analysis_is_that_of_analyze() {
    let moves = first_moves(14);
    let review: Value =
        outflank(&format!("analyze {} -l 3 -t 1 --json", moves.concat()), "").parse().unwrap();
    let line = |(ply, verdict): (usize, &Value)| {
        let best = verdict["score"].as_f64().unwrap() + verdict["loss"].as_f64().unwrap();
        format!("analysis {ply} {:.2}", if verdict["side"] == "X" { best } else { 0.0 - best })
    };
    let verdicts = review["moves"].as_array().unwrap();
    let expected: Vec<_> = verdicts.iter().enumerate().rev().map(line).collect();

    let input = format!("nboard 2\nset depth 3\n{}\nhint 2\nanalyze\n", moves.join("\n"));
    let nboard = outflank("nboard", &input);
    let lines: Vec<_> = nboard.lines().filter(|line| line.starts_with("analysis")).collect();
    assert_eq!(lines[1..], expected);
}
