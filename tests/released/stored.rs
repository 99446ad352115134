//! A file of each released format opens whole, and each kind of folder resumes.

use std::fs;

use serde_json::{Value, json};

use crate::solve_support::Folder;
use crate::{play_match, released_files};

fn column(rows: &[Value], field: &str) -> Value {
    rows.iter().map(|row| row[field].clone()).collect()
}

/// Cuts a journal in the middle of the line after its first `lines`, as a kill would.
fn cut(folder: &Folder, name: &str, lines: usize) {
    let text = fs::read_to_string(folder.path(name)).unwrap();
    let length: usize = text.split_inclusive('\n').take(lines).map(str::len).sum();
    fs::write(folder.path(name), &text[..length + 9]).unwrap();
}

#[test]
fn a_book_keeps_its_values_and_learns_more() {
    let folder = released_files();
    let shown = folder.json("book show f5 --book small.book").remove(0);
    let moves = shown["moves"].as_array().unwrap();
    assert_eq!(column(moves, "move"), json!(["d6", "f6", "f4"]));
    assert_eq!(column(moves, "score"), json!([-0.390625, -1.015625, -5.59375]));
    assert_eq!(shown["positions"], 8);

    assert_eq!(folder.run("book learn f5f4e3 --book small.book -l 1").status, 0);
    let grown = folder.json("book show f5d6c3 --book small.book").remove(0);
    assert_eq!((&grown["positions"], &grown["moves"][0]["score"]), (&json!(10), &json!(1.546875)));
}

/// The network of `discs.weights` counts discs. So one move ahead, a move is worth more the more
/// it flips, and exactly as much as another that flips as many.
#[test]
fn weights_still_evaluate_by_their_own_patterns() {
    let folder = released_files();
    let position = outflank_records::transcript::parse("f5d6c3d3c4f4f6").unwrap().position();
    let row =
        &folder.json(&format!("search {position} --eval discs.weights --depth 1 --all-moves"));
    let flips_and_score = |it: &Value| {
        let square = it["move"].as_str().unwrap().parse().unwrap();
        (position.flips(square).len(), it["score"].as_f64().unwrap())
    };
    let moves: Vec<_> = row[0]["moves"].as_array().unwrap().iter().map(flips_and_score).collect();
    assert!(moves[0].0 > moves[moves.len() - 1].0, "{moves:?}");
    for pair in moves.windows(2) {
        assert_eq!(Some(pair[0].0.cmp(&pair[1].0)), pair[0].1.partial_cmp(&pair[1].1), "{moves:?}");
    }
    assert_eq!(folder.json("solve position.obf --eval discs.weights")[0]["score"], 2);
}

#[test]
fn labelled_games_are_read_and_their_folders_resume() {
    let folder = released_files();
    let fit = folder.run("train fit selfplay label --eval discs.weights --epochs 1 --out fitted");
    assert!(fit.stdout.contains("on 99 positions"), "{}{}", fit.stdout, fit.stderr);

    let stored = folder.path("selfplay/play-depth1-exact6-seed1-of1003-000001.games");
    let before = fs::read(&stored).unwrap();
    folder.run("merge selfplay").assert_fails(1, "missing batches: 0;");
    for (command, out) in
        [("selfplay --games 1003 --exact 6", "selfplay"), ("label openings.txt", "label")]
    {
        let run = folder.run(&format!("train {command} --eval classic --depth 1 --out {out}"));
        assert_eq!(run.status, 0, "{}", run.stderr);
        assert_eq!(folder.json(&format!("merge {out}")).len(), 1);
    }
    assert_eq!(fs::read(&stored).unwrap(), before);
}

#[test]
fn a_match_merges_and_resumes() {
    let folder = released_files();
    let games = || folder.run("convert match/games.ggf --to transcript").stdout;
    let (before, report) = (games(), folder.json("merge match").remove(0));
    assert_eq!((&report["wins"], &report["losses"]), (&json!(1), &json!(3)));
    assert_eq!((games(), before.lines().count()), (before.clone(), 4));

    cut(&folder, "match/match-0-of-1.jsonl", 3);
    let run = play_match(&folder, "--games 4 --out match");
    assert_eq!(run.status, 0, "{}", run.stderr);
    let after = games();
    assert!(after.lines().take(2).eq(before.lines().take(2)) && after.lines().count() == 4);

    let folder = released_files();
    let run = play_match(&folder, "--games 6 --out match");
    assert_eq!(run.status, 0, "{}", run.stderr);
    let extended = folder.run("convert match/games.ggf --to transcript").stdout;
    assert!(extended.starts_with(&before) && extended.lines().count() == 6);
}

#[test]
fn a_batch_merges_and_resumes() {
    let folder = released_files();
    let merged = folder.run("merge batch --json");
    merged.assert_fails(1, "endings.obf:3");
    assert_eq!(column(&merged.objects(), "score"), json!([-18, -8, 2, 18]));
    assert_eq!(column(&merged.objects(), "index"), json!([1, 2, 4, 5]));

    cut(&folder, "batch/batch-1-of-2.jsonl", 3);
    let resumed = folder.json("solve endings.obf --shard 1/2 --out batch");
    // A result that was searched again would have another time.
    assert_eq!((&resumed[0], &resumed[1]["score"]), (&merged.objects()[1], &json!(2)));
    folder.run("solve endings.obf --shard 0/2 --out batch").assert_fails(1, "endings.obf:3");
    fs::remove_file(folder.path("batch/batch-0-of-2.jsonl")).unwrap();
    folder.run("solve endings.obf --shard 0/2 --out batch").assert_fails(1, "endings.obf:3");
    assert_eq!(
        column(&folder.run("merge batch --json").objects(), "score"),
        json!([-18, -8, 2, 18])
    );

    let searched = folder.json("search openings.txt --depth 2 --eval discs.weights --out search");
    assert_eq!(column(&searched, "nodes"), json!([12, 25]));
}

#[test]
fn a_split_goes_on_from_the_middle_of_a_round() {
    let folder = released_files();
    let state = folder.json("split position.obf --empties 10 --out split").remove(0);
    assert_eq!([&state["round"], &state["jobs"], &state["jobs_left"]], [1, 6, 3]);
    let state = (0..50).find_map(|_| {
        folder.json("solve split/jobs.obf --shard 0/2 --out split");
        folder.json("solve split/jobs.obf --shard 1/2 --out split");
        folder.json("merge split").pop().filter(|state| state["done"] == true)
    });
    let state = state.unwrap();
    assert_eq!((&state["score"], &state["move"]), (&json!(2), &json!("h3")));
}

#[test]
fn a_checkpoint_resumes() {
    let folder = released_files();
    cut(&folder, "checkpoint/round-2-0-of-1.jsonl", 5);
    let kept = fs::read_to_string(folder.path("checkpoint/round-2-0-of-1.jsonl")).unwrap();
    let board = "--OOOOO-OOOOOOOOOOXXXOOOOOOOXOXOOXOOXXOOOOOOXO-OOOOX-XXOOX--XX-O X";
    let row = folder.json(&format!("solve {board} --checkpoint checkpoint")).remove(0);
    assert_eq!((&row["score"], &row["exact"]), (&json!(-18), &json!(true)));
    let grown = fs::read_to_string(folder.path("checkpoint/round-2-0-of-1.jsonl")).unwrap();
    assert!(grown.len() > kept.len() && grown.lines().take(5).eq(kept.lines().take(5)));
}
