//! `outflank play --lesson` and `--count`, typed into through a pipe.

use assert_cmd::cargo::cargo_bin_cmd;
use outflank_study::{Lesson, Problem};

fn play(args: &str, typed: &str) -> String {
    let mut command = cargo_bin_cmd!("outflank");
    let run = command.arg("play").args(args.split(' ')).write_stdin(typed).assert();
    let output = run.success().stderr("").get_output().stdout.clone();
    String::from_utf8(output).unwrap().replace('\n', " ")
}

#[test]
fn the_course_can_be_finished() {
    let problems = Vec::from_iter(Lesson::COURSE.iter().flat_map(Lesson::problems));
    let answers = Vec::from_iter(problems.iter().map(Problem::answer));
    let output = play("--lesson", &answers.join("\n").to_uppercase());
    assert_eq!(output.matches("Right: ").count(), problems.len());
    assert!(output.contains("Lesson 7 of 7") && output.contains("the end of the course"));
}

#[test]
fn a_wrong_answer_is_told_why_and_the_problem_stays() {
    let output = play("--lesson", "a1\npass\nwhat\nhelp walls\nhelp me\n5 f\nquit\nf5");
    let phrases = [
        "a1 flips nothing",
        "only when you have no move",
        "such as f5",
        "wall: Four",
        "The terms are",
    ];
    for phrase in phrases {
        assert!(output.contains(phrase), "{phrase} is not in {output}");
    }
    assert_eq!(output.matches("Right: f5 outflanks e5.").count(), 1);
}

#[test]
fn a_lesson_is_chosen_by_its_name() {
    assert!(play("--lesson Parity", "").contains("Lesson 6 of 7: Parity"));
    let refusal = cargo_bin_cmd!("outflank").args(["play", "--lesson", "chess"]).assert().code(2);
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("outflanking, passing"));
}

#[test]
fn a_count_takes_the_answer_that_it_shows_and_no_other() {
    let shown = play("--count 4 --seed 3", "answer");
    let (_, rest) = shown.split_once("The answer is ").unwrap();
    let answer: u32 = rest.split('.').next().unwrap().parse().unwrap();
    let output = play("--count 4 --seed 3", &format!("{}\n{answer}", answer + 1));
    let (before, after) = output.split_once("Right: ").unwrap();
    assert!(before.contains(&format!("Not {}.", answer + 1)));
    assert!(after.contains(&format!("= {answer},")) && after.contains("Endgame 2."));
}
