//! What release 51ce4a0 stored opens whole: book 2, weights 2, training jobs, drills and folders.
//! The board's storage and links are tested in a browser, in `web/checks`.

use std::fs;

use serde_json::json;

use crate::solve_support::positions;
use crate::{play_match, released_files};

#[test]
fn a_book_of_version_2_keeps_its_values() {
    let shown = released_files().json("book show f5 --book 51ce4a0/small.book").remove(0);
    let best = &shown["moves"][0];
    assert_eq!((&best["move"], &best["score"]), (&json!("d6"), &json!(-0.03125)));
    assert_eq!((best["pv"].as_array().unwrap().len(), &shown["positions"]), (11, &json!(12)));
}

/// `forecast.weights` is `discs.weights` with a forecast network, which only orders a solve's moves.
#[test]
fn weights_of_version_2_keep_both_networks() {
    let (folder, ending) = (released_files(), positions(1, 16)[0]);
    let [with, without] = ["51ce4a0/forecast.weights", "discs.weights"].map(|weights| {
        let row =
            |command: &str| folder.json(&format!("{command} -t 1 --eval {weights}")).remove(0);
        (row("search f5d6c3 --depth 1 --all-moves"), row(&format!("solve {ending}")))
    });
    assert_eq!(with.0["moves"], without.0["moves"]);
    assert_eq!(with.1["score"], without.1["score"]);
    assert_ne!(with.1["nodes"], without.1["nodes"]);
}

#[test]
fn training_jobs_resume() {
    let folder = released_files();
    let play = "train selfplay --games 12 --depth 1 --exact 6 --out 51ce4a0/selfplay --eval";
    assert_eq!(folder.run(&format!("{play} discs.weights")).status, 0);
    folder.run(&format!("{play} classic")).assert_fails(1, "the contents of --eval differ");

    let run = folder.run(
        "train reinforce --eval discs.weights --games 40 --depth 1 --exact 4 --rounds 3 --rate 5 \
         --exclude position.obf --out 51ce4a0/reinforced",
    );
    let rounds = Vec::from_iter(run.stdout.lines().skip(1).map(|line| &line[..7]));
    assert_eq!((run.status, rounds), (0, vec!["round 2", "round 3"]), "{}", run.stderr);
}

#[test]
fn drills_are_set_and_added_to() {
    let folder = released_files();
    let drills = || folder.run("convert 51ce4a0/drills.ggf --to transcript").stdout;
    let before = drills();
    assert_eq!(before.lines().count(), 6);
    let set = folder.run("play 51ce4a0/drills.ggf --drill");
    assert!(set.stdout.contains("1 of 6"), "{}{}", set.stdout, set.stderr);

    folder.json("analyze 51ce4a0/match/games.ggf -l 2 --drills 51ce4a0/drills.ggf");
    assert!(drills().starts_with(&before) && drills().len() > before.len());
}

#[test]
fn a_batch_resumes_and_a_match_merges() {
    let folder = released_files();
    // A result that was searched again would have another time.
    assert_eq!(folder.json("solve position.obf --out 51ce4a0/batch")[0]["seconds"], 0.000709);

    let games = || fs::read_to_string(folder.path("51ce4a0/match/games.ggf")).unwrap();
    let moves = || folder.run("convert 51ce4a0/match/games.ggf --to transcript").stdout;
    let before = moves();
    assert_eq!(folder.json("merge 51ce4a0/match")[0]["losses"], 2);
    assert_eq!((moves(), games().lines().count()), (before, 2));
    // The folder knows its engines' programs by their digests, and this is another build.
    play_match(&folder, "--games 4 --out 51ce4a0/match").assert_fails(1, "outflank");
}
