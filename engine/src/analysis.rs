//! Judges every move of a game, from the last to the first.
//!
//! Going backwards gives hindsight: a move is worth what the rest of the game showed it to be, and
//! only the moves that were not played need a search. So the losses of the two players add up to
//! the difference between the first position's value and the last one's.
//!
//! ```
//! use outflank_board::{Color, Game};
//! use outflank_engine::{Engine, Evaluator, Limits, Options, Stop, analysis::analyze};
//!
//! let mut game = Game::default();
//! for name in ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"] {
//!     game.play(name.parse()?)?;
//! }
//! let mut engine = Engine::new(Options::with_evaluator(Evaluator::classic()))?;
//! let mut limits = Limits::default();
//! limits.level = Some(4);
//! let analysis = analyze(&mut engine, &game, &limits, &Stop::default(), |_| {}).unwrap();
//! assert!(analysis.loss(Color::White).discs() > 32.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use outflank_board::{Color, Game, Move, Position};

use crate::{Engine, Limits, Line, Report, Score, Stop};

/// A level that takes a few seconds for a game, and proves at least its last 20 moves.
pub const DEFAULT_LEVEL: u32 = 12;

/// The verdict on one move. Its scores are for the player who made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Judgement {
    ply: usize,
    position: Position,
    played: (Move, Value),
    best: (Move, Value),
}

impl Judgement {
    /// How many moves came before this one, passes included.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The position in which the move was made.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The move that was made.
    pub fn played(&self) -> Move {
        self.played.0
    }

    /// The value of the move that was made, and so of the position after it.
    pub fn score(&self) -> Score {
        self.played.1.score
    }

    /// The best move. It is the one that was made unless another is better.
    pub fn best(&self) -> Move {
        self.best.0
    }

    /// The value of the best move, and so of the position before the move.
    pub fn best_score(&self) -> Score {
        self.best.1.score
    }

    /// What the best move would have gained.
    pub fn loss(&self) -> Score {
        self.best_score() - self.score()
    }

    /// Whether both scores, and so the loss, are proven.
    pub fn is_exact(&self) -> bool {
        self.played.1.is_exact && self.best.1.is_exact
    }
}

/// The verdicts on a whole game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    moves: Vec<Judgement>,
    last: Value,
}

impl Analysis {
    /// A verdict for each move and pass, in the order of the game.
    pub fn moves(&self) -> &[Judgement] {
        &self.moves
    }

    /// The value of the game's last position, for the side to move there.
    pub fn last_score(&self) -> Score {
        self.last.score
    }

    /// All that one player lost.
    pub fn loss(&self, player: Color) -> Score {
        let own = self.moves.iter().filter(|mv| mv.position.side() == player);
        own.fold(Score::default(), |sum, mv| sum + mv.loss())
    }

    /// The last move that changed the expected result between win, draw and loss.
    pub fn decisive_move(&self) -> Option<&Judgement> {
        let result = |score: Score| score.nearest_final().discs().signum();
        self.moves.iter().rfind(|mv| result(mv.score()) != result(mv.best_score()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Value {
    score: Score,
    is_exact: bool,
}

impl From<&Line> for Value {
    fn from(line: &Line) -> Self {
        Self { score: line.score(), is_exact: line.is_exact() }
    }
}

/// Judges each move with one search within `limits`, whose `lines` and `window` are ignored.
/// `judged` hears each verdict as it is reached, the last move's first.
///
/// Returns `None` if `stop` was signalled. No verdict comes from a search that it cut short.
pub fn analyze(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
    stop: &Stop,
    mut judged: impl FnMut(&Judgement),
) -> Option<Analysis> {
    let mut search = |position, lines| {
        let limits = Limits { lines, window: Limits::default().window, ..limits.clone() };
        Some(engine.search(position, &limits, stop, |_| {})).filter(|_| !stop.is_stopped())
    };
    let last = Value::from(search(game.position(), 1)?.best());
    let mut next = last;
    let mut moves = Vec::new();
    for (ply, &(position, mv)) in game.history().iter().enumerate().rev() {
        let played = (mv, Value { score: -next.score, ..next });
        let mut judgement = Judgement { ply, position, played, best: played };
        if position.legal_moves().len() > 1 {
            // Of the two best moves, at least one was not played.
            judgement.compare(&search(position, 2)?);
        }
        next = judgement.best.1;
        judged(&judgement);
        moves.push(judgement);
    }
    moves.reverse();
    Some(Analysis { moves, last })
}

impl Judgement {
    /// Sets the move that was made against the best other move in a search of its position.
    fn compare(&mut self, report: &Report) {
        let (mv, mut value) = self.played;
        let lines = || report.lines().iter().filter_map(|line| Some((line.first_move()?, line)));
        // Under a time limit this search can prove what the one before only estimated.
        if let Some((_, proven)) = lines().find(|&(first, line)| first == mv && line.is_exact()) {
            value = proven.into();
        }
        // A move that is not listed is no better than the last one that is.
        let last = lines().next_back().filter(|_| lines().all(|(first, _)| first != mv));
        let cap = last.and_then(|(_, line)| line.proven()).unwrap_or(report.best().bounds().upper);
        value.score = value.score.min(cap.into());
        self.played = (mv, value);

        let better = lines().find(|&(first, line)| first != mv && line.score() > value.score);
        let (best, score) = better.map_or((mv, value.score), |(first, line)| (first, line.score()));
        self.best = (best, Value { score, is_exact: report.best().is_exact() });
    }
}
