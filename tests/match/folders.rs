//! Saving, resuming, sharding and merging.

use std::fs;

use serde_json::json;

use crate::{Venue, assert_refused, outcome};

const MOCKS: [&str; 2] = ["seed=1", "seed=2"];
const JOURNAL: &str = "out/match-0-of-1.jsonl";

#[test]
fn a_half_written_record_does_no_harm() {
    let (venue, options) = (Venue::new(), "--games 6 --out out");
    let whole = venue.play(&MOCKS, options);
    let (journal, games) = (venue.read(JOURNAL), venue.moves("out"));
    for length in
        [journal.len(), journal.len() - 1, journal.len() / 2, journal.find('\n').unwrap() + 1]
    {
        venue.write(JOURNAL, &journal[..length]);
        venue.write("out/games.ggf", "(;GM[Oth");
        assert_eq!(outcome(&venue.play(&MOCKS, options)), outcome(&whole));
        assert_eq!(venue.moves("out"), games);
    }
    venue.write(JOURNAL, &journal[..20]);
    fs::remove_file(venue.path("out/games.ggf")).unwrap();
    assert_eq!(outcome(&venue.play(&MOCKS, options)), outcome(&whole));
}

#[test]
fn other_settings_are_refused_and_change_nothing() {
    let venue = Venue::new();
    venue.play(&MOCKS, "--games 2 --out out");
    let saved = [venue.read(JOURNAL), venue.read("out/games.ggf")];
    for (options, what) in [
        ("--games 1", "the number of games"),
        ("--games 2 --tc 100", "the engines or their options"),
        ("--games 2 --seed 1", "the openings"),
        ("--games 2 --shard 1/2", "the number of shards"),
    ] {
        let mut command = venue.command(&MOCKS, &format!("--out out {options}"));
        assert_refused(&mut command, 1, &format!("different settings: {what}"));
    }
    assert_refused(&mut venue.command(&["", ""], "--games 2 --out out"), 1, "different settings");
    venue.play(&MOCKS, "--games 2 --out out --concurrency 2");
    assert_eq!([venue.read(JOURNAL), venue.read("out/games.ggf")], saved);
}

#[test]
fn a_newer_damaged_or_foreign_folder_is_refused() {
    let (venue, options) = (Venue::new(), "--games 2 --out out");
    venue.play(&MOCKS, options);
    let journal = venue.read(JOURNAL);
    for (from, to, message) in [
        ("\"format\":1", "\"format\":2", "it has format 2"),
        ("\"games\":2", "\"games\":0", "damaged"),
        ("\"number\":0", "\"number\":1", "there twice"),
        ("\"number\":0", "\"number\":2", "not on this shard's schedule"),
        ("]W[", "]B[", "damaged"),
    ] {
        venue.write(JOURNAL, &journal.replacen(from, to, 1));
        assert_refused(&mut venue.command(&MOCKS, options), 1, message);
    }
    fs::remove_file(venue.path(JOURNAL)).unwrap();
    assert_refused(&mut venue.command(&MOCKS, options), 1, "games.ggf is not from a match");
    assert_eq!(venue.games("out").len(), 2);
}

#[test]
fn shards_merge_to_the_unsharded_match() {
    let (venue, mocks) = (Venue::new(), ["seed=1", "seed=2", "nboard seed=3"]);
    let whole = venue.play(&mocks, "--games 7 --out whole");
    let play = |shard, dir| venue.play(&mocks, &format!("--games 7 --shard {shard}/3 --out {dir}"));
    let parts = venue.path("parts");
    assert!(!outflank_arena::is_match_folder(&parts));

    play(2, "parts");
    assert!(outflank_arena::is_match_folder(&parts));
    assert_eq!(outflank_arena::merge(&parts).unwrap().missing, [0, 1]);

    play(0, "parts");
    play(1, "elsewhere");
    let journal = venue.read("elsewhere/match-1-of-3.jsonl");
    venue.write("parts/match-1-of-3.jsonl", &journal[..journal.len() - 9]);
    assert_eq!(outflank_arena::merge(&parts).unwrap().missing, [1]);

    play(1, "parts");
    let merged = outflank_arena::merge(&parts).unwrap();
    assert!(merged.missing.is_empty());
    // Through text, as `whole` came: reading a number back can change its last digit.
    let report = serde_json::from_str(&json!(merged.report).to_string()).unwrap();
    assert_eq!(outcome(&report), outcome(&whole));
    assert_eq!(venue.moves("parts"), venue.moves("whole"));

    venue.play(&mocks, "--games 7 --seed 1 --shard 1/3 --out other");
    venue.write("parts/match-1-of-3.jsonl", &venue.read("other/match-1-of-3.jsonl"));
    let error = outflank_arena::merge(&parts).unwrap_err().to_string();
    assert!(error.contains("different settings"), "{error}");
}

/// How many games the mock with this log has begun, its greetings included.
fn games_begun(venue: &Venue, log: &str) -> usize {
    let log = venue.read(log);
    log.matches("clear_board").count() - log.matches("boardsize").count()
}

#[test]
fn more_games_and_more_engines_extend_a_match() {
    for gauntlet in ["", "--gauntlet"] {
        let (venue, mocks) = (Venue::new(), ["seed=1 log=first", "seed=2", "seed=3", "seed=4"]);
        let play = |mocks: &[&str], games, dir| {
            venue.play(mocks, &format!("--games {games} --out {dir} {gauntlet}"))
        };
        play(&[mocks[0], mocks[2]], 3, "out");
        play(&[mocks[0], mocks[2], mocks[3]], 3, "out");
        play(&[mocks[0], mocks[2], mocks[3]], 4, "out");
        let extended = play(&mocks, 6, "out");
        assert_eq!(games_begun(&venue, "first"), 18);
        assert_eq!(outcome(&extended), outcome(&play(&mocks, 6, "whole")));
        assert_eq!(venue.moves("out"), venue.moves("whole"));

        let options = format!("--games 6 --out out {gauntlet}");
        for other in [&mocks[..3], &[mocks[1], mocks[0], mocks[2], mocks[3]]] {
            assert_refused(&mut venue.command(other, &options), 1, "the engines");
        }
    }
}

#[test]
fn a_mistyped_engine_does_not_extend_the_folder() {
    let venue = Venue::new();
    venue.play(&MOCKS, "--games 2 --out out");
    assert_refused(venue.command(&MOCKS, "--games 2 --out out").arg("./typo"), 1, "cannot start");
    assert_eq!(venue.play(&MOCKS, "--games 2 --out out")["games"], 2);
}

#[test]
fn shards_extend_without_playing_a_game_again() {
    let (venue, mocks) = (Venue::new(), ["seed=1 log=first", "seed=2", "seed=3"]);
    let play =
        |games, shard| venue.play(&mocks, &format!("--games {games} --shard {shard}/3 --out out"));
    let merge = || outflank_arena::merge(&venue.path("out")).unwrap();
    for (games, shard) in [(4, 0), (4, 1), (4, 2), (10, 1)] {
        play(games, shard);
    }
    assert_eq!(merge().missing, [0, 2]);
    assert_eq!([&play(10, 2)["games"], &play(10, 0)["games"]], [10, 10]);
    assert_eq!((merge().report.games, games_begun(&venue, "first")), (30, 20));
    venue.play(&mocks, "--games 10 --out whole");
    assert_eq!(venue.moves("out"), venue.moves("whole"));
}

#[test]
fn an_engine_whose_files_have_changed_does_not_continue_the_match() {
    let (venue, mocks) = (Venue::new(), ["weights=w log=log", ""]);
    venue.write("w", "old");
    venue.write("log", "the engine's own output is no input\n");
    venue.play(&mocks, "--games 2 --out out");
    venue.play(&mocks, "--games 4 --out out");
    venue.write("w", "new");
    assert_refused(&mut venue.command(&mocks, "--games 4 --out out"), 1, "with another `w`");
    assert_eq!(venue.play(&mocks, "--games 6 --out out --allow-changed-files")["games"], 6);
}
