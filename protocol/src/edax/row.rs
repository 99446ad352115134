//! Edax's table of results. Callers read it by column, so every space matters.

use std::time::Duration;

use outflank_board::{Color, Move, Position};
use outflank_engine::{Line, Report, Score};
use outflank_player::Reach;

pub const HEADER: &str =
    " depth|score|       time   |  nodes (N)  |   N/s    | principal variation";
pub const RULE: &str = "------+-----+--------------+-------------+----------+---------------------";
/// The column at which a row's moves begin.
const MOVES_COLUMN: usize = 53;

/// What the rows of one search have in common.
pub struct Rows {
    pub position: Position,
    /// The search that was asked for.
    pub reach: Reach,
    pub window: (i32, i32),
    /// The columns that a row may fill.
    pub width: usize,
}

impl Rows {
    /// The row for one of the report's lines, without a line end.
    pub fn search(&self, line: &Line, report: &Report) -> String {
        let (mark, score) = self.score(line);
        let or_blank = |count: u64| if count == 0 { String::new() } else { count.to_string() };
        let (nodes, elapsed) = (report.nodes(), report.elapsed());
        format!(
            "{} {mark}{score:+03} {:>15} {:>13} {:>10} {}",
            self.depth(line),
            time(elapsed),
            or_blank(nodes),
            or_blank(speed(nodes, elapsed).unwrap_or(0)),
            self.moves(line.moves(), MOVES_COLUMN),
        )
    }

    /// The row for a book move, which begins `line`.
    pub fn book(&self, line: &[Move], score: Score) -> String {
        format!(
            "book    {:<+44}{}",
            score.discs().round() as i32,
            self.moves(line, MOVES_COLUMN + 1)
        )
    }

    /// Whole discs, after `>` or `<` if they are only a bound from outside the window.
    pub fn score(&self, line: &Line) -> (char, i32) {
        let (discs, (alpha, beta)) = (line.score().discs().round() as i32, self.window);
        let is_solve = line.depth() >= self.position.empties();
        match discs {
            _ if line.is_exact() || !is_solve => (' ', discs),
            // The score is one move's, so only the proof or the window bounds all moves.
            _ if discs <= alpha => ('<', line.bounds().upper.discs().min(alpha)),
            _ if discs >= beta => ('>', discs),
            _ => (' ', discs),
        }
    }

    /// The engine may go further than it was asked to, but callers expect the level's figures.
    fn depth(&self, line: &Line) -> String {
        let Reach { mut depth, mut selectivity } = self.reach;
        if !line.is_exact() {
            (depth, selectivity) = (depth.min(line.depth()), selectivity.min(line.confidence()));
        }
        if selectivity < 100 {
            format!("{depth:2}@{selectivity:2}%")
        } else {
            format!("{depth:5} ")
        }
    }

    /// As many moves as fit after `column`, padded. Edax does not cut a row too narrow for any.
    fn moves(&self, moves: &[Move], column: usize) -> String {
        let room = self.width.saturating_sub(column) / 3;
        let sides = [self.position.side(), !self.position.side()].into_iter().cycle();
        let names = moves.iter().zip(sides).map(|(&mv, side)| match side {
            Color::Black => move_name(mv).to_lowercase(),
            Color::White => move_name(mv),
        });
        let names: Vec<_> = names.take(if room == 0 { usize::MAX } else { room }).collect();
        format!("{:1$}", names.join(" "), (3 * room).saturating_sub(1))
    }
}

pub fn move_name(mv: Move) -> String {
    mv.square().map_or("PS".into(), |square| square.to_string().to_uppercase())
}

/// `m:ss.mmm`, or `h:mm:ss.mmm`.
pub fn time(time: Duration) -> String {
    let (minutes, seconds, millis) =
        (time.as_secs() / 60, time.as_secs() % 60, time.subsec_millis());
    match minutes / 60 {
        0 => format!("{minutes:2}:{seconds:02}.{millis:03}"),
        hours => format!("{hours:2}:{:02}:{seconds:02}.{millis:03}", minutes % 60),
    }
}

/// Nodes a second, unless the time prints as 0.
pub fn speed(nodes: u64, time: Duration) -> Option<u64> {
    (u128::from(nodes) * 1000).checked_div(time.as_millis()).map(|speed| speed as u64)
}
