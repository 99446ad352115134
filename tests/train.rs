//! `outflank train` and `outflank bench`.

#[allow(dead_code, reason = "it serves several test programs")]
mod solve_support;

use std::collections::HashSet;
use std::fs;

use outflank_board::Cpu;
use outflank_records::transcript;
use solve_support::Folder;

const SELF_PLAY: &str = "train selfplay --eval classic --depth 1 --exact 6 --games 2500";

#[track_caller]
fn succeed(folder: &Folder, arguments: &str) -> String {
    let run = folder.run(arguments);
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.stdout
}

fn files(folder: &Folder, name: &str) -> Vec<Vec<u8>> {
    let mut paths: Vec<_> =
        fs::read_dir(folder.path(name)).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

/// Each epoch's error on the games that it learned from, and on those held out.
fn errors(report: &str) -> Vec<(f64, f64)> {
    let epochs = report.lines().filter(|line| line.starts_with("epoch"));
    let figure = |word: Option<&str>| word.unwrap().parse().unwrap();
    epochs.map(|line| (figure(line.split(' ').nth(2)), figure(line.rsplit(' ').next()))).collect()
}

#[test]
fn the_whole_pipeline_lowers_the_error_and_makes_weights_that_solve() {
    let folder = Folder::new();
    succeed(&folder, &format!("{SELF_PLAY} --out games"));
    let first = errors(&succeed(&folder, "train fit games --eval classic --epochs 4 --out first"));
    assert_eq!(first.len(), 4);
    assert!(first[3].0 < 0.75 * first[0].0 && first[3].1 < first[0].1, "{first:?}");

    succeed(&folder, "train label games --eval first --depth 1 --exact 6 --out again");
    let second = errors(&succeed(
        &folder,
        "train fit again --eval first --epochs 1 --width 128 --units 48 --out second",
    ));
    assert!(second[0].1 < first[3].1, "{first:?} {second:?}");
    let play = "train reinforce --games 1000 --depth 1 --exact 6 --weak 10 --rounds 3";
    let report = succeed(&folder, &format!("{play} --eval second --out reinforced"));
    let error = |line: &str| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap();
    let rounds = Vec::from_iter(report.lines().skip(1).map(error));
    assert!(rounds.len() == 3 && rounds[2] < rounds[0], "{report}");
    folder.run(&format!("{play} --eval classic --out none")).assert_fails(1, "needs a learned");
    succeed(&folder, "train probcut games --eval reinforced --positions 6 --out third");
    succeed(&folder, "train ordering games --eval third --positions 4 --out fourth");
    let rounds =
        succeed(&folder, "train forecast games --eval fourth --rounds 2 --walks 60 --out fifth");
    assert!(rounds.contains("round 2: "), "{rounds}");

    let report = succeed(&folder, "train policy --eval fifth --rounds 3 --games 400 --out sixth");
    let rounds = Vec::from_iter(report.lines().skip(1).map(error));
    assert!(rounds.len() == 3 && rounds[2] < 0.8 * rounds[0], "{report}");
    folder.run("train policy --eval classic --out none").assert_fails(1, "needs a learned");

    folder.write("positions", solve_support::positions(5, 14));
    let scores = |eval: &str| {
        let solved = folder.json(&format!("solve positions --eval {eval}"));
        solved.iter().map(|object| object["score"].clone()).collect::<Vec<_>>()
    };
    let exact = scores("classic");
    assert!(["fourth", "fifth", "sixth"].map(scores).iter().all(|found| *found == exact));
}

#[test]
fn shards_of_self_play_make_the_same_games_and_merge_names_what_is_missing() {
    let folder = Folder::new();
    succeed(&folder, &format!("{SELF_PLAY} --out whole -t 1"));
    succeed(&folder, &format!("{SELF_PLAY} --out parts --shard 0/2"));
    folder.run("merge parts").assert_fails(1, "missing batches: 1;");
    succeed(&folder, &format!("{SELF_PLAY} --out parts --shard 1/2"));
    assert!(succeed(&folder, "merge parts").contains("3 of 3 batches"));
    assert!(files(&folder, "parts") == files(&folder, "whole"));
}

#[test]
fn openings_are_distinct_and_balanced() {
    let folder = Folder::new();
    let openings = succeed(&folder, "train openings --count 40 --depth 4");
    let end = |line| transcript::parse(line).unwrap().position().canonical().0;
    assert_eq!(openings.lines().map(end).collect::<HashSet<_>>().len(), 40);
    folder.write("openings", openings.lines());
    for searched in folder.json("search openings --depth 4") {
        assert!(searched["score"].as_f64().unwrap().abs() <= 2.5, "{searched}");
    }
}

#[test]
fn bench_gives_one_signature_on_every_instruction_set_and_another_for_other_work() {
    let folder = Folder::new();
    let signature = |options: &str| {
        let report = succeed(&folder, &format!("bench {options}"));
        report.split_whitespace().last().unwrap().parse::<u64>().unwrap()
    };
    let signatures = Cpu::available().map(|cpu| signature(&format!("--level 4 --cpu {cpu}")));
    let signatures: HashSet<_> = signatures.collect();
    assert!(signatures.len() == 1 && !signatures.contains(&signature("--level 3")));
}
