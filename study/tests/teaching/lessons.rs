//! The course against the engine, counts against a plain search, and the lists of terms.

use std::{env, fs};

use outflank_board::{Color, Move, Square};
use outflank_engine::{Limits, Stop};
use outflank_study::{Lesson, Problem, Term};

use crate::engine;
use crate::plain::{Plain, other};

/// The mover's discs less the opponent's after perfect play, with empty squares to the winner.
fn minimax(board: Plain) -> i32 {
    if board.is_over() {
        let lead = board.count(board.side) as i32 - board.count(other(board.side)) as i32;
        return lead + lead.signum() * board.count('-') as i32;
    }
    let scores =
        board.moves(board.side).into_iter().map(|square| -minimax(board.play(Some(square))));
    scores.max().unwrap_or_else(|| -minimax(board.play(None)))
}

fn passing_answers(problem: &Problem) -> Vec<String> {
    let moves = Square::all().map(Move::Play).chain([Move::Pass]).map(|mv| mv.to_string());
    let answers = moves.chain((0..=64).map(|count| count.to_string()));
    answers.filter(|answer| problem.judge(answer).passed).collect()
}

#[test]
fn the_engine_solves_every_problem_of_the_course_and_no_other_answer_passes() {
    let (mut engine, mut limits) = (engine(), Limits::default());
    limits.level = Some(12);
    for lesson in Lesson::COURSE {
        assert!(lesson.problems().len() >= 3, "{}", lesson.name);
        for problem in lesson.problems() {
            let position = problem.position();
            let report = engine.search(position, &limits, &Stop::default(), |_| {});
            let answer = match report.best().proven().filter(|_| problem.is_count()) {
                Some(score) => (32 + score.discs() / 2).to_string(),
                None => report.best().first_move().unwrap().to_string(),
            };
            let passing = passing_answers(&problem);
            assert!(passing.contains(&answer) && passing.contains(&problem.answer()), "{problem}");
            // The four first moves of a game are mirror images.
            assert_eq!(passing.len(), if position.empties() == 60 { 4 } else { 1 }, "{problem}");
            assert_eq!(position.side(), Color::Black);
            assert_eq!(problem.to_string().parse(), Ok(problem));
        }
    }
}

#[test]
fn a_count_is_the_result_of_perfect_play_and_its_sum_adds_up() {
    let mut engine = engine();
    for (seed, empties) in (0..).zip([1, 2, 3, 4, 5, 6].repeat(3)) {
        let problem = Problem::count(empties, seed, &mut engine, &Stop::default()).unwrap();
        let board = Plain::new(problem.position());
        let own = 32 + minimax(board) / 2;
        assert_eq!(board.count('-'), empties as usize);
        assert_eq!(passing_answers(&problem), [own.to_string()]);

        let black = if board.side == 'X' { own } else { 64 - own };
        let feedback = problem.judge(&format!(" {black} - {} ", 64 - black));
        let (sum, _) = feedback.text.split_once(" = ").unwrap();
        let terms = sum.replace("- ", "-");
        assert_eq!(terms.split(' ').filter_map(|it| it.parse::<i32>().ok()).sum::<i32>(), own);
        // A signed number would be a margin.
        assert!(feedback.passed && !problem.judge(&format!("+{own}")).passed);
    }
}

#[test]
fn text_that_is_no_problem_is_refused() {
    let problem = Lesson::COURSE[0].problems()[0].to_string();
    for text in ["", "row", &problem[1..], &problem[..problem.len() - 3], &format!("{problem} a1")]
    {
        assert!(text.parse::<Problem>().is_err(), "{text}");
    }
}

#[test]
fn the_manual_and_the_page_list_the_terms_as_the_library_does() {
    const UPDATE: &str = "UPDATE_TERMS=1 cargo test -p outflank-study --test teaching terms";
    let origin = format!("Generated from study/src/term.rs. To update: {UPDATE}");
    let rows = |row: fn(&Term) -> String| Term::ALL.iter().map(row).collect::<String>();
    let manual = format!(
        "# Terms\n\n<!-- {origin} -->\n\nThese are the terms of [reviews](analysis.md), hints and \
         [lessons](lessons.md). On the study board, tap one to read\nits meaning. In `outflank play`, \
         type `help` and the term.\n\n| Term | Meaning |\n|---|---|\n{}",
        rows(|term| format!("| {} | {} |\n", term.name, term.meaning)),
    );
    let page = format!(
        "// {origin}\n\n/** @type {{[name: string, meaning: string][]}} */\n\
         // biome-ignore format: generated\nexport const GLOSSARY = [\n{}];\n",
        rows(|term| format!("  [{:?}, {:?}],\n", term.name, term.meaning)),
    );
    for (file, text) in [("docs/terms.md", manual), ("web/page/glossary.js", page)] {
        let path = format!("{}/../{file}", env!("CARGO_MANIFEST_DIR"));
        if env::var_os("UPDATE_TERMS").is_some() {
            fs::write(&path, &text).unwrap();
        }
        let stored = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(stored == text, "{file} is stale. Run: {UPDATE}");
    }
    assert_eq!(Term::named("x-Squares").map(|term| term.name), Some("X-square"));
}
