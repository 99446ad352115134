//! `-solve FILE`: a row for each position, compared with the answers that the file gives.

use std::{io, path::Path, time::Duration};

use outflank_board::{Move, Position};
use outflank_engine::{Limits, Report, Stop};
use outflank_records::{Expected, obf};

use super::row::{self, HEADER, RULE, Rows};
use super::{Notify, Options, draw, game};
use crate::connection::Outbox;
use outflank_player::Player;

use crate::Connection;

/// The closing line cuts the file's name to this length.
const LONGEST_NAME: usize = 30;
/// The problem's number and its `|`, which Edax allows for at every verbosity.
const NUMBER_COLUMNS: usize = 4;

pub fn run(
    options: &Options,
    player: &mut Player,
    path: &Path,
    Connection { mut inbox, mut outbox }: Connection<'_>,
    notify: Notify<'_>,
) -> io::Result<()> {
    let mut file = ProblemFile::begin(options, path, &mut outbox)?;
    while let Some(request) = inbox.next() {
        if let Some(problem) = file.read(&request.text, notify) {
            inbox.during(|_| None, |stop| file.solve(&problem, player, &mut outbox, stop))?;
        }
    }
    file.finish(&mut outbox)
}

/// A file of problems, whose lines are answered one by one.
pub struct ProblemFile<'a> {
    options: &'a Options,
    path: &'a Path,
    line_number: u64,
    totals: Totals,
}

impl<'a> ProblemFile<'a> {
    pub fn begin(
        options: &'a Options,
        path: &'a Path,
        outbox: &mut Outbox<'_>,
    ) -> io::Result<Self> {
        if options.verbosity == 1 {
            outbox.send(&format!(" # |{HEADER}\n---+{RULE}"))?;
        }
        Ok(Self { options, path, line_number: 0, totals: Totals::default() })
    }

    /// The problem on the file's next line, if it has one.
    pub fn read(&mut self, line: &str, notify: Notify<'_>) -> Option<Problem> {
        self.line_number += 1;
        let (path, number) = (self.path.display(), self.line_number);
        let mut warn = |why: &str| notify(&format!("warning: {path}:{number}: {why}"));
        read_problem(line, &mut warn).map(|(position, expected)| Problem { position, expected })
    }

    pub fn finish(self, outbox: &mut Outbox<'_>) -> io::Result<()> {
        if self.options.verbosity == 1 {
            outbox.send(&format!("---+{RULE}"))?;
        }
        outbox.send(&self.totals.summary(self.path))
    }

    pub fn solve(
        &mut self,
        problem: &Problem,
        player: &mut Player,
        outbox: &mut Outbox<'_>,
        stop: &Stop,
    ) -> io::Result<()> {
        let (options, position, number) =
            (self.options, problem.position, self.totals.problems + 1);
        let (reach, window) = (options.reach_in_problem(position.empties()), options.window());
        let width = options.width.saturating_sub(NUMBER_COLUMNS);
        let rows = Rows { position, reach, window, width };
        let mut limits = Limits::default();
        (limits.depth, limits.selectivity) = (Some(reach.depth), Some(reach.selectivity));
        (limits.window, limits.time) = (window, options.move_time.or(options.game_time));

        if options.verbosity >= 2 {
            let board = draw::problem(position);
            outbox.send(&format!("\n*** problem # {number} ***\n\n{board}\n{HEADER}\n{RULE}"))?;
        }
        let engine = player.engine_mut();
        engine.clear();
        let report = engine.search(position, &limits, stop, |iteration| {
            if options.verbosity >= 2 {
                outbox.send_or_stop(&rows.search(iteration.best(), iteration), stop);
            }
        });
        let row = rows.search(report.best(), &report);
        let remark = self.totals.add(&report, rows.score(report.best()).1, &problem.expected);
        match options.verbosity {
            0 => Ok(()),
            1 => outbox.send(&format!("{number:3}|{row}{remark}")),
            _ => outbox.send(&format!("{row}\n{remark}\n{RULE}")),
        }
    }
}

/// Edax numbers every line with a board, so a bad answer must not cost the problem its row.
fn read_problem(line: &str, warn: Notify<'_>) -> Option<(Position, Expected)> {
    if line.is_empty() || line.trim_start().starts_with(['%', '#']) {
        return None;
    }
    match (obf::parse(line), game::parse_board(line.split(';').next()?)) {
        (Ok(record), _) => return Some((record.position(), record.expected)),
        (Err(why), Some(position)) => {
            warn(&format!("only the board is used: {why}"));
            return Some((position, Expected::default()));
        }
        (Err(why), None) => warn(&format!("the line is skipped: {why}")),
    }
    None
}

pub struct Problem {
    position: Position,
    expected: Expected,
}

#[derive(Default)]
struct Totals {
    problems: u64,
    nodes: u64,
    time: Duration,
    lacks_an_answer: bool,
    wrong_moves: u64,
    wrong_scores: u64,
    move_error: u64,
    score_error: u64,
}

impl Totals {
    /// Counts a result, and returns the text that follows its row. As in Edax, a move that the
    /// file lists is judged by its listed score, and any other by the score that was found.
    /// Only a listed move counts towards the closing line's erroneous scores.
    fn add(&mut self, report: &Report, score: i32, expected: &Expected) -> String {
        self.problems += 1;
        self.nodes += report.nodes();
        self.time += Duration::from_millis(report.elapsed().as_millis() as u64);
        let Some(best) = expected.score else {
            self.lacks_an_answer = true;
            return String::new();
        };
        self.score_error += u64::from(best.abs_diff(score));
        let played = report.best().first_move();
        let listed = expected.moves.iter().find(|&&(mv, _)| Some(mv) == played).map(|it| it.1);
        self.wrong_scores += u64::from(listed.is_some_and(|listed| listed != score));
        match listed {
            Some(listed) if listed < best => {
                self.wrong_moves += 1;
                self.move_error += u64::from(best.abs_diff(listed));
                let right = expected.moves.iter().find(|&&(_, score)| score == best);
                let right = row::move_name(right.map_or(Move::Pass, |&(mv, _)| mv));
                let error = best - listed;
                format!(" Erroneous move: {right} expected, with score {best:+}, error = {error:+}")
            }
            None if score != best => format!(" Erroneous score: {best:+} expected"),
            _ => " ".into(),
        }
    }

    fn summary(&self, path: &Path) -> String {
        let Self { problems, nodes, time, wrong_moves, wrong_scores, .. } = *self;
        let name = path.to_string_lossy();
        let mut text = format!("{name:.LONGEST_NAME$}: {nodes} nodes in {}", row::time(time));
        if let Some(speed) = row::speed(nodes, time) {
            text += &format!(" ({speed:8} nodes/s).");
        }
        if self.lacks_an_answer {
            let mean = |error: u64| error as f64 / problems as f64;
            text += &format!(
                "\n{problems} positions; {wrong_moves} erroneous move; {wrong_scores} erroneous score; \
                 mean absolute score error = {:.3}; mean absolute move error = {:.3}",
                mean(self.score_error),
                mean(self.move_error),
            );
        }
        text
    }
}
