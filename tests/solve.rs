//! `outflank solve`, `search` and `perft`.

mod solve_support;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use outflank_board::Position;
use serde_json::{Value, json};
use solve_support::{Folder, Run, positions};

fn minimax(position: Position) -> i32 {
    let best = position.successors().map(|(_, next)| -minimax(next)).max();
    best.unwrap_or_else(|| position.outcome().unwrap().score(position.side()))
}

fn after(position: Position, mv: &Value) -> Position {
    position.play(mv.as_str().unwrap().parse().unwrap()).unwrap()
}

#[test]
fn scores_lines_and_order_hold_on_any_number_of_threads() {
    let (folder, positions) = (Folder::new(), positions(40, 7));
    folder.write("in.obf", &positions);
    let scores: Vec<_> = positions.iter().copied().map(minimax).collect();
    for options in ["-t 1", "-t 5", "-t 2 --one-at-a-time", "-t 64", "-t 9 --hash 1"] {
        let answers = folder.json(&format!("solve in.obf {options}"));
        assert_eq!(answers.len(), positions.len());
        for ((answer, &position), &score) in answers.iter().zip(&positions).zip(&scores) {
            assert_eq!(answer["board"], position.squares_text());
            assert_eq!([&answer["score"], &answer["lower"], &answer["upper"]], [score; 3]);
            assert_eq!((&answer["exact"], &answer["move"]), (&json!(true), &answer["pv"][0]));
            let end = answer["pv"].as_array().unwrap().iter().fold(position, after);
            assert_eq!(end.outcome().unwrap().score(position.side()), score);
        }
    }
}

#[test]
fn all_moves_are_valued_best_first() {
    let (folder, position) = (Folder::new(), positions(1, 7)[0]);
    let answer = &folder.json(&format!("solve {position} --all-moves"))[0];
    let moves = answer["moves"].as_array().unwrap();
    assert_eq!(moves.len(), position.successors().count());
    assert!(moves.is_sorted_by_key(|it| -it["score"].as_i64().unwrap()));
    for valued in moves {
        assert_eq!(valued["score"], -minimax(after(position, &valued["move"])));
    }
}

#[test]
fn wld_proves_the_winner() {
    let (folder, positions) = (Folder::new(), positions(30, 7));
    folder.write("in.obf", &positions);
    for (answer, position) in folder.json("solve in.obf --wld").iter().zip(positions) {
        let bounds = match minimax(position) {
            score if answer["exact"] == true => [score, score],
            1.. => [2, 64],
            0 => [0, 0],
            _ => [-64, -2],
        };
        assert_eq!([&answer["lower"], &answer["upper"]], bounds);
    }
}

#[test]
fn a_forced_pass_and_a_finished_game_have_their_moves() {
    let discs = "X".repeat(61);
    let answers = Folder::new().json(&format!("solve {discs}XO- O {discs}XX- O"));
    assert_eq!((&answers[0]["pv"], &answers[0]["score"]), (&json!(["pass", "h8"]), &json!(-64)));
    assert_eq!((&answers[1]["move"], &answers[1]["score"]), (&Value::Null, &json!(-64)));
}

#[test]
fn bad_lines_and_wrong_scores_are_named_and_the_rest_is_solved() {
    let (folder, position) = (Folder::new(), positions(1, 7)[0]);
    let score = minimax(position);
    let (worst, its_score) = (position.successors().map(|(mv, next)| (mv, -minimax(next))))
        .min_by_key(|&(_, score)| score)
        .unwrap();
    assert!(its_score < score);
    let lines = [
        format!("{position}; {score:+};"),
        position.to_string().replacen('X', "", 1),
        format!("{position}; {:+};", score - 2),
        format!("{position}; {score:+}; {worst}:{:+};", its_score + 2),
    ];
    folder.write("in.obf", lines);

    let run = folder.run("solve in.obf");
    run.assert_fails(1, "in.obf:2: a board needs 64 squares");
    run.assert_fails(1, &format!("in.obf:3: the score is {score:+}, but the file says"));
    assert!(run.stdout.ends_with("agree with the input: 2 of 3\n"), "{}", run.stdout);
    let run = folder.run("solve in.obf --all-moves --json");
    run.assert_fails(1, &format!("in.obf:4: {worst} scores {its_score:+}"));
    assert_eq!(run.objects().len(), 3);
}

#[test]
fn an_estimate_is_marked_and_not_held_against_the_file() {
    let folder = Folder::new();
    folder.write("in.obf", [format!("{}; +64;", Position::START)]);
    let run = folder.run("solve in.obf --depth 2");
    assert!(run.stdout.contains("4 - - . O X - - -") && run.stdout.contains("not proven"));
    assert_eq!(run.status, 0);
    let answer = &folder.json("search in.obf --depth 2")[0];
    assert_eq!([&answer["lower"], &answer["upper"], &answer["depth"]], [-64, 64, 2]);
}

#[test]
fn explain_lists_terms_and_search_needs_no_limit() {
    let answer = &Folder::new().json("search f5 --explain")[0];
    let mobility = &answer["terms"][0];
    assert_eq!((&mobility["name"], &mobility["mover"]), (&json!("mobility"), &json!(3)));
    assert_eq!(answer["exact"], false);
}

#[test]
fn selectivity_reaches_the_search_and_is_no_limit_by_itself() {
    let folder = Folder::new();
    assert_eq!(folder.json("search f5d6c3d3c4 --depth 6 --selectivity 100")[0]["confidence"], 100);
    assert_eq!(folder.json("search f5d6c3d3c4 --selectivity 100")[0]["exact"], false);
}

#[test]
fn a_book_gives_estimates_and_never_changes_a_proof() {
    use outflank_engine::{Engine, Evaluator, Options, Stop};

    let (folder, ending) = (Folder::new(), positions(1, 7)[0]);
    let mut game = outflank_board::Game::default();
    ["f5", "d6", "c3"].iter().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
    let mut engine = Engine::new(Options::with_evaluator(Evaluator::classic())).unwrap();
    let mut book = outflank_book::BookFile::open(folder.path("my.book")).unwrap();
    book.learn(&[game], &mut engine, 2, &Stop::default()).unwrap();

    let answers = folder.json(&format!("search f5 {ending} --depth 8 --book my.book"));
    assert_eq!((&answers[0]["book"], &answers[0]["exact"]), (&json!(true), &json!(false)));
    assert_eq!(
        (&answers[1]["book"], &answers[1]["score"]),
        (&Value::Null, &json!(minimax(ending)))
    );
    assert_eq!(folder.json("search f5 --depth 2")[0]["book"], Value::Null);
    folder.run("search f5 --book no.book").assert_fails(1, "no.book");
}

#[test]
fn a_skill_errs_repeatably_and_its_errors_are_not_exact() {
    let (folder, positions) = (Folder::new(), positions(60, 2));
    folder.write("in.obf", &positions);
    let answers = folder.json("search in.obf --skill 1 --seed 3 -t 1");
    let again = folder.json("search in.obf --skill 1 --seed 3 -t 3");
    assert!(answers.iter().zip(&again).all(|(a, b)| a["move"] == b["move"]));
    assert!(answers.iter().any(|answer| answer["exact"] == false));
    for (answer, position) in answers.iter().zip(positions) {
        assert_eq!(answer["exact"], answer["score"] == minimax(position));
    }
}

/// `solve -`, after it has answered two positions while its input stayed open.
fn waiting_solver(folder: &Folder) -> (Child, BufReader<ChildStdout>) {
    let mut command = folder.command("solve - --json -t 2");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    for position in positions(2, 7) {
        writeln!(child.stdin.as_ref().unwrap(), "{position}").unwrap();
        let mut line = String::new();
        stdout.read_line(&mut line).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&line).unwrap()["score"], minimax(position));
    }
    (child, stdout)
}

#[test]
fn a_closed_output_ends_the_run_quietly() {
    let (mut child, stdout) = waiting_solver(&Folder::new());
    drop(stdout);
    let stdin = child.stdin.take().unwrap();
    writeln!(&stdin, "{}", positions(1, 7)[0]).unwrap();
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
}

#[cfg(unix)]
fn press_ctrl_c(child: &Child) {
    let script = format!("kill -INT {}", child.id());
    std::process::Command::new("sh").args(["-c", &script]).status().unwrap();
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_wait_for_input() {
    let (mut child, stdout) = waiting_solver(&Folder::new());
    let _open_input = child.stdin.take();
    press_ctrl_c(&child);
    assert_eq!(stdout.lines().count(), 0);
    Run::from(child.wait_with_output().unwrap()).assert_fails(130, "interrupted");
}

/// The row that a solve prints after Ctrl-C, which comes once it has logged its progress.
#[cfg(unix)]
fn interrupted(folder: &Folder, arguments: &str) -> Value {
    let mut command = folder.command(&format!("solve {arguments} --json -t 1 --hash 16"));
    command.env("OUTFLANK_LOG", "debug").stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    log.find(|line| line.contains("% done") || line.contains("Planning")).unwrap();
    press_ctrl_c(&child);
    assert!(log.any(|line| line.contains("interrupted")));
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.status, run.objects().len()), (130, 1));
    run.objects().remove(0)
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_best_move_so_far_with_or_without_a_checkpoint() {
    let (folder, game) = (Folder::new(), "f5d6c3d3c4f4c5b3c2e6b4f3e3e2g4d2c1f2g3b6f6d1f7a3b5c6");
    let searched = folder.json(&format!("search {game} --depth 12 --all-moves")).remove(0);
    let best = searched["score"].as_f64().unwrap();
    for options in ["", "--checkpoint kept"] {
        let row = interrupted(&folder, &format!("{game} {options}"));
        let mut moves = searched["moves"].as_array().unwrap().iter();
        let value = moves.find(|it| it["move"] == row["move"]).unwrap()["score"].as_f64().unwrap();
        assert_eq!(row["exact"], false);
        assert!(value > best - 4.0 && (row["score"].as_f64().unwrap() - best).abs() < 4.0, "{row}");
    }
}

#[test]
fn an_estimate_solves_nothing_and_is_near_the_nodes_of_the_solve() {
    let folder = Folder::new();
    folder.write("in.obf", folder.run("train endgames --empties 19 --count 9").stdout.lines());
    let solved = folder.json("solve in.obf -t 1");
    let estimated = folder.json("solve in.obf -t 1 --estimate");
    let ratio = |(row, solved): (&Value, &Value)| {
        assert!(row["score"].is_null() && row["estimated_seconds"].as_f64().unwrap() > 0.0);
        row["estimated_nodes"].as_f64().unwrap() / solved["nodes"].as_f64().unwrap()
    };
    let mut ratios = Vec::from_iter(estimated.iter().zip(&solved).map(ratio));
    ratios.sort_by(f64::total_cmp);
    assert!(ratios.len() == 9 && (0.5..2.0).contains(&ratios[4]), "{ratios:?}");

    let run = folder.run("solve f5f5 in.obf --estimate");
    run.assert_fails(1, "f5");
    assert!(run.stdout.contains("9 positions: about"), "{}", run.stdout);
}

#[test]
fn the_estimate_of_a_job_is_for_its_window() {
    let (folder, position) = (Folder::new(), positions(1, 20)[0]);
    let job = format!("{position}; window +60 +62 round 1 problem 00000001");
    folder.write("in.obf", [position.to_string(), job]);
    let rows = folder.json("solve in.obf -t 1 --estimate");
    let [whole, job] = [0, 1].map(|row| rows[row]["estimated_nodes"].as_u64().unwrap());
    assert!(4 * job < whole, "{job} and {whole}");
}

#[test]
fn perft_prints_its_count_last() {
    let folder = Folder::new();
    for (arguments, count) in [("0", 1), ("9 -t 1", 3_005_288), ("9 -t 3", 3_005_288), ("1 f5", 3)]
    {
        let run = folder.run(&format!("perft {arguments}"));
        assert_eq!(run.stdout.split_whitespace().last(), Some(count.to_string().as_str()));
    }
    folder.run("perft 3 --cpu z80").assert_fails(2, "z80");
}
