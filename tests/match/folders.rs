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
        ("--games 4", "the number of games"),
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

    venue.play(&mocks, "--games 8 --shard 1/3 --out other");
    venue.write("parts/match-1-of-3.jsonl", &venue.read("other/match-1-of-3.jsonl"));
    let error = outflank_arena::merge(&parts).unwrap_err().to_string();
    assert!(error.contains("different settings"), "{error}");
}
