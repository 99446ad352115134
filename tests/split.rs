//! One solve in jobs: `split`, its workers, `merge` and `solve --checkpoint`.

mod solve_support;

use std::fs;

use outflank_board::Position;
use outflank_engine::{Engine, Evaluator, Options};
use outflank_jobs::{Answer, split::Job, split::Worker};
use outflank_store::Shard;
use serde_json::Value;
use solve_support::{Folder, positions};

const WORK: &str = "solve out/jobs.obf -t 1";

fn started(position: Position) -> Folder {
    let folder = Folder::new();
    folder.write("in.obf", [position]);
    let state = &folder.json("split in.obf --empties 10 --out out")[0];
    assert_eq!((&state["done"], &state["jobs_left"]), (&false.into(), &state["jobs"]));
    folder
}

fn after(position: Position, mv: &Value) -> Position {
    position.play(mv.as_str().unwrap().parse().unwrap()).unwrap()
}

#[test]
fn workers_with_folders_of_their_own_prove_the_score_and_the_move() {
    let position = positions(1, 14)[0];
    let folder = started(position);
    let state = (0..50).find_map(|_| {
        for shard in 0..2 {
            folder.json(&format!("{WORK} --shard {shard}/2 --out away"));
        }
        for file in fs::read_dir(folder.path("away")).unwrap().flatten() {
            fs::copy(file.path(), folder.path("out").join(file.file_name())).unwrap();
        }
        folder.json("merge out").pop().filter(|state| state["done"] == true)
    });
    let state = state.unwrap();
    let plain = folder.json(&format!("solve {position} {}", after(position, &state["move"])));
    assert_eq!(state["score"], plain[0]["score"]);
    assert_eq!(state["score"], -plain[1]["score"].as_i64().unwrap());
}

#[test]
fn a_round_stands_until_it_is_complete_and_no_job_is_done_twice() {
    let folder = started(positions(1, 14)[0]);
    let jobs = || fs::read_to_string(folder.path("out/jobs.obf")).unwrap();
    let listed = jobs();
    let count = listed.lines().count();
    assert!(count > 2);

    folder.json(&format!("{WORK} --shard 0/2 --out out"));
    let file = folder.path("out/round-1-0-of-2.jsonl");
    let saved = fs::read(&file).unwrap();
    fs::write(&file, &saved[..saved.len() - 9]).unwrap();
    let written = || folder.path("out/jobs.obf").metadata().unwrap().modified().unwrap();
    let before = written();
    assert_eq!(folder.json("merge out")[0]["jobs_left"], count / 2 + 1);
    assert_eq!((jobs(), written()), (listed, before));

    assert!(folder.json(&format!("{WORK} --shard 999/1000 --out out")).is_empty());
    folder.json(&format!("{WORK} --out out"));
    assert_eq!(folder.json("merge out")[0]["jobs_solved"], count);
}

#[test]
fn results_of_another_problem_are_refused() {
    let [ours, theirs] = positions(2, 14)[..] else { unreachable!() };
    let folder = started(ours);
    for (arguments, difference) in [
        (format!("{theirs} --empties 10"), "another problem: the position was"),
        (format!("{ours} --empties 9"), "empties in a job was 10, and is now 9"),
    ] {
        folder.run(&format!("split {arguments} --out out")).assert_fails(1, difference);
    }
    folder.json(&format!("split {theirs} --empties 10 --out other"));
    folder.json("solve other/jobs.obf --out out");
    folder.run("merge out").assert_fails(1, "another problem");
    folder.run("split f5 --empties 10 --out deep").assert_fails(1, "43 or more empties");
}

#[test]
fn a_list_of_jobs_that_is_the_users_own_is_left_alone() {
    let (folder, position) = (Folder::new(), positions(1, 14)[0]);
    folder.write("jobs.obf", [position]);
    for (command, message) in [
        (format!("split {position} --empties 10 --out ."), "did not make it"),
        (format!("solve {position} --checkpoint ."), "did not make it"),
        ("split jobs.obf --empties 10 --out .".into(), "also an input"),
    ] {
        folder.run(&command).assert_fails(1, message);
    }
    assert_eq!(fs::read_to_string(folder.path("jobs.obf")).unwrap(), format!("{position}\n"));
}

#[test]
fn results_that_contradict_each_other_are_refused() {
    let folder = started(positions(1, 14)[0]);
    let jobs = fs::read_to_string(folder.path("out/jobs.obf")).unwrap();
    let (board, comment) = jobs.lines().next().unwrap().split_once(';').unwrap();
    let job = Job::from_comment(board.parse().unwrap(), comment).unwrap();
    let mut engine = Engine::new(Options::with_evaluator(Evaluator::classic())).unwrap();
    let mut answer = Answer::new(job.position(), &engine.solve(job.position()));
    for (shard, score) in [(0, -2), (1, 2)] {
        answer.best.bounds = outflank_board::FinalScore::nearest(score).into();
        let worker = Worker::open(&folder.path("out"), Shard::new(shard, 2).unwrap(), &job);
        worker.unwrap().save(&job, &answer).unwrap();
    }
    folder.run("merge out").assert_fails(1, "contradicts");
}

#[test]
fn a_checkpoint_gives_what_a_plain_solve_does_and_resumes() {
    let (folder, position) = (Folder::new(), positions(1, 14)[0]);
    let plain = &folder.json(&format!("solve {position}"))[0];
    let command = format!("solve {position} --checkpoint out");
    folder.json(&command);
    fs::remove_file(folder.path("out/round-1-0-of-1.jsonl")).unwrap();

    let answer = &folder.json(&command)[0];
    assert_eq!((&answer["score"], &answer["exact"]), (&plain["score"], &plain["exact"]));
    let end = answer["pv"].as_array().unwrap().iter().fold(position, after);
    assert_eq!(answer["score"], end.outcome().unwrap().score(position.side()));
    folder.run("solve f5 d3 --checkpoint two").assert_fails(1, "for one position");
}
