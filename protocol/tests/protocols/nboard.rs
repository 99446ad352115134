use outflank_book::{Book, BookFile};
use outflank_player::Settings;

use crate::{LAST_MOVE, TO_A_PASS, WIPE_OUT, at_level, converse};

/// The replies to `requests`, without the greeting, the status line and node counts.
fn replies(settings: Settings, requests: &str) -> Vec<String> {
    let output = converse(settings, format!("nboard 2\n{requests}"));
    assert!(output.is_ascii() && output.starts_with("set myname Outflank\n"));
    let is_news = |line: &&str| !line.starts_with("nodestats") && !line.starts_with("status");
    output.lines().skip(1).filter(is_news).map(String::from).collect()
}

/// Moves as version 1 sends them.
fn bare(moves: &str) -> String {
    moves.replace(' ', "\n")
}

fn word(line: &str, index: usize) -> &str {
    line.split([' ', '/']).nth(index).unwrap()
}

#[test]
fn go_chooses_without_playing_from_any_start() {
    let game = format!("set game (;GM[Othello]PB[Zoë]TI[5:00]BO[8 {LAST_MOVE}];)");
    let replies = replies(at_level(2), &format!("{game}\nfrob\ngo\ngo\nmove h8/-1,5/4.0E-4\ngo"));
    assert_eq!(replies.iter().map(|line| word(line, 1)).collect::<Vec<_>>(), ["H8", "H8", "PA"]);
}

#[test]
fn a_forced_pass_is_chosen_and_hinted() {
    let replies = replies(at_level(1), &format!("{}\ngo\nhint 4", bare(TO_A_PASS)));
    assert!(replies[0].starts_with("=== PA//") && replies[1].starts_with("search PA-"));
}

#[test]
fn hints_deepen_up_to_the_lower_of_two_limits() {
    for (own, asked) in [(3, 60), (60, 3)] {
        let replies = replies(at_level(own), &format!("set depth {asked}\nhint 2"));
        let depths: Vec<_> = replies.iter().map(|line| word(line, 4)).collect();
        assert_eq!(depths, ["1", "1", "2", "2", "3", "3"]);
    }
    let solved = replies(at_level(1), &format!("set game (;BO[8 {LAST_MOVE}];)\nhint 64"));
    assert_eq!(solved, ["search H8 0.00 0 100%"]);
}

#[test]
fn a_ping_stops_what_came_before_it_and_nothing_after() {
    for endless in ["go", "hint 4", "analyze"] {
        let requests = format!("F5\nset depth 60\n{endless}\nset depth 2\nping 1\nhint 1");
        let replies = replies(Settings::default(), &requests);
        let pong = replies.iter().position(|line| line == "pong 1").unwrap();
        let depths: Vec<_> = replies[pong + 1..].iter().map(|line| word(line, 4)).collect();
        assert_eq!(depths, ["1", "2"], "after {endless}");
    }
}

#[test]
fn the_clock_in_the_game_ends_an_endless_search() {
    let game = "set game (;GM[Othello]TI[5:00]B[F5//400]W[F6//1];)";
    let output = converse(at_level(60), format!("nboard 2\n{game}\ngo"));
    let nodes = output.lines().find_map(|line| line.strip_prefix("nodestats ")).unwrap();
    assert!(word(nodes, 0).parse::<u64>().unwrap() < 100_000, "{output}");
}

#[test]
fn a_bad_game_or_move_is_reported_and_changes_nothing() {
    let bad = "set game (;GM[围棋];)\nmove a8\n";
    let output = converse(at_level(1), format!("nboard 1\n{}\n{bad}go", bare(TO_A_PASS)));
    assert!(output.contains("status Cannot read the game") && output.contains("status Illegal"));
    assert!(output.is_ascii() && output.contains("=== PA"));
}

#[test]
fn analysis_values_every_position_for_black() {
    let replies = replies(at_level(2), &format!("{}\nanalyze", bare(WIPE_OUT)));
    assert_eq!(replies[..2], ["analysis 9 64.00", "analysis 8 64.00"]);
    assert!(replies.iter().rev().map(|line| word(line, 1).parse::<u32>().unwrap()).eq(0..=9));
}

#[test]
fn a_learned_game_comes_back_from_the_book() {
    let folder = tempfile::tempdir().unwrap();
    let with_book = || {
        let mut settings = at_level(2);
        settings.book = Some(BookFile::open(folder.path().join("my.book")).unwrap());
        settings
    };
    assert_eq!(replies(with_book(), "F5\nD6\nlearn"), ["learned"]);
    let hints = replies(with_book(), "F5\nhint 3");
    assert!(hints.iter().any(|line| line.starts_with("book D6 ")), "{hints:?}");
    assert!(hints.last().unwrap().starts_with("search "), "{hints:?}");
    assert!(converse(with_book(), "nboard 2\ngo").contains("nodestats 0 "));
}

#[test]
fn contempt_shows_in_book_hints_and_never_leads_into_a_lost_line() {
    let value = |contempt: i32, request: &str| {
        let mut settings = at_level(2);
        settings.fixed_book = Some(Book::built_in());
        let replies = replies(settings, &format!("set contempt {contempt}\nF5\nD6\n{request}"));
        word(&replies[0], 2).parse::<f64>().unwrap()
    };
    for contempt in [1, 100] {
        assert!((value(contempt, "hint 1") - value(0, "hint 1") - 1.0).abs() < 0.02);
        assert!(value(-contempt, "hint 1") < value(0, "hint 1"));
        assert!(value(-contempt, "go") > -1.0);
    }
}
