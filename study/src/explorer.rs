//! What was played in a position, and how it turned out.

use std::cmp::Reverse;

use outflank_board::{Color, Game, Move, Position};
use outflank_book::{Book, Opening, opening_name};
use outflank_engine::{Report, Score};
use outflank_records::Record;

/// The results of some games, for one side. A game without a result counts only in `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// All the games.
    pub games: u32,
    /// The games that the side won.
    pub wins: u32,
    /// The games that were drawn.
    pub draws: u32,
    /// The games that the side lost.
    pub losses: u32,
}

impl Tally {
    /// The share of the points, from 0 to 1, unless no game has a result.
    pub fn share(&self) -> Option<f64> {
        let decided = self.wins + self.draws + self.losses;
        let points = f64::from(self.wins) + f64::from(self.draws) / 2.0;
        (decided > 0).then(|| points / f64::from(decided))
    }

    pub(crate) fn add(&mut self, record: &Record, side: Color) {
        self.games += 1;
        match record.result().map(|result| result.winner()) {
            Some(Some(winner)) if winner == side => self.wins += 1,
            Some(Some(_)) => self.losses += 1,
            Some(None) => self.draws += 1,
            None => {}
        }
    }
}

/// A legal move, with what is known of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Continuation {
    /// The move.
    pub mv: Move,
    /// Other moves that lead to a mirror image of the same position, and are counted with it.
    pub mirrors: Vec<Move>,
    /// The name of the opening that the move completes.
    pub opening: Option<&'static str>,
    /// The move's value for its player, if the book or a search gave one.
    pub score: Option<Score>,
    /// Whether the value is the book's.
    pub is_from_book: bool,
    /// The games in which the move was played here, for its player.
    pub tally: Tally,
    /// The canonical image of the position after the move.
    leads_to: Position,
}

/// Counts the games that reach one position, by any order of moves and in any orientation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explorer {
    position: Position,
    canonical: Position,
    opening: Option<&'static str>,
    tally: Tally,
    moves: Vec<Continuation>,
}

impl Explorer {
    /// An explorer of the last position of `line`, with the book's values and no games yet.
    pub fn new(line: &Game, book: Option<&Book>) -> Self {
        let position = line.position();
        let known = book.map_or(Vec::new(), |book| book.moves(position));
        // Openings are written from f5, so that move stands for its mirror images.
        let mut successors: Vec<_> = position.successors().collect();
        successors.sort_by_key(|&(mv, _)| "f5".parse() != Ok(mv));

        let mut moves: Vec<Continuation> = Vec::new();
        for (mv, after) in successors {
            let leads_to = after.canonical().0;
            if let Some(twin) = moves.iter_mut().find(|it| it.leads_to == leads_to) {
                twin.mirrors.push(mv);
                continue;
            }
            let score = known.iter().find(|it| it.mv() == mv).map(|it| it.value());
            moves.push(Continuation {
                mv,
                mirrors: Vec::new(),
                opening: Opening::at(after).map(Opening::name),
                score,
                is_from_book: score.is_some(),
                tally: Tally::default(),
                leads_to,
            });
        }
        let (canonical, opening) = (position.canonical().0, opening_name(line));
        Self { position, canonical, opening, tally: Tally::default(), moves }
    }

    /// Counts a game, if it reaches the position. Returns how many moves and passes led there.
    pub fn add(&mut self, record: &Record) -> Option<usize> {
        let game = record.game();
        let at = |ply| game.history().get(ply).map_or(game.position(), |&(position, _)| position);
        let is_here = |position: Position| {
            position.empties() == self.position.empties()
                && position.canonical().0 == self.canonical
        };
        let ply = (0..=game.history().len()).find(|&ply| is_here(at(ply)))?;
        let side = self.position.side();
        self.tally.add(record, side);
        let next = at(ply + 1).canonical().0;
        if let Some(continuation) = self.moves.iter_mut().find(|it| it.leads_to == next) {
            continuation.tally.add(record, side);
        }
        Some(ply)
    }

    /// Takes the values that the book lacks from a search of all moves of the position.
    pub fn estimate(&mut self, report: &Report) {
        for continuation in self.moves.iter_mut().filter(|it| !it.is_from_book) {
            let line = report.lines().iter().find(|it| it.first_move() == Some(continuation.mv));
            continuation.score = line.map(|line| line.score()).or(continuation.score);
        }
    }

    /// The position that is explored.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The last well-known opening on the way to the position.
    pub fn opening(&self) -> Option<&'static str> {
        self.opening
    }

    /// The games that reach the position, for the side to move.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The legal moves: the most played first, and then the best.
    pub fn moves(&self) -> Vec<&Continuation> {
        let mut moves: Vec<_> = self.moves.iter().collect();
        moves.sort_by_key(|it| Reverse((it.tally.games, it.score)));
        moves
    }
}
