//! Games as a page holds them. A page knows only squares: each forced pass is played for it.

use std::collections::BTreeMap;

use outflank_board::{Color, Game, Move, Position};
use outflank_book::Opening;
use outflank_records::{Ending, GameResult, MoveNote, Record, csv, ggf, obf, pgn, sgf, transcript};
use serde::{Deserialize, Serialize};

use super::Error;

/// A colour, as the page spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Side {
    X,
    O,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        if color == Color::Black { Self::X } else { Self::O }
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        if side == Side::X { Self::Black } else { Self::White }
    }
}

/// One line of play, without its passes.
#[derive(Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Game", optional_fields = nullable))]
#[serde(default)]
pub struct GameText {
    /// The first position, unless it is the standard start.
    start: Option<String>,
    moves: Vec<String>,
    black: Option<String>,
    white: Option<String>,
    event: Option<String>,
    date: Option<String>,
    /// How many of the first moves the players did not choose.
    imposed: Option<usize>,
    /// The side that ran out of time.
    timeout: Option<Side>,
    /// The record that the game came from, as GGF. It keeps what the page has no use for, such as
    /// ratings and times, for as long as the moves stay the same.
    source: Option<String>,
}

impl GameText {
    /// The game as a file would hold it.
    pub fn record(&self) -> Result<Record, Error> {
        let start = self.start.as_deref().map_or(Ok(Position::START), str::parse)?;
        let mut record = Record::from(start);
        for name in &self.moves {
            record.play(Move::Play(name.parse()?), MoveNote::default())?;
        }
        let is_unchanged = |source: &Record| {
            source.game().start() == start
                && squares(source.game().moves()) == squares(record.game().moves())
        };
        let source = self.source.as_deref().and_then(|text| ggf::parse(text).ok());
        let mut record = source.filter(is_unchanged).unwrap_or(record);
        (record.black.name, record.white.name) = (self.black.clone(), self.white.clone());
        (record.event, record.date) = (self.event.clone(), self.date.clone());
        record.set_imposed_moves(self.imposed.unwrap_or(0));
        if let Some(loser) = self.timeout.map(Color::from) {
            record.set_result(Some(GameResult::won_by(!loser, Ending::Timeout)));
        }
        Ok(record)
    }

    /// The moves, with a last pass if one is forced.
    pub fn line(&self) -> Result<Game, Error> {
        let mut game = self.record()?.into_game();
        if game.position().must_pass() {
            game.play(Move::Pass)?;
        }
        Ok(game)
    }

    /// The position that the page shows after the last move.
    pub fn position(&self) -> Result<Position, Error> {
        Ok(self.line()?.position())
    }
}

impl From<&Game> for GameText {
    fn from(game: &Game) -> Self {
        Self {
            start: (game.start() != Position::START).then(|| game.start().to_string()),
            moves: squares(game.moves()),
            ..Self::default()
        }
    }
}

impl From<&Record> for GameText {
    fn from(record: &Record) -> Self {
        Self {
            black: record.black.name.clone(),
            white: record.white.name.clone(),
            event: record.event.clone(),
            date: record.date.clone(),
            imposed: Some(record.imposed_moves()),
            source: Some(ggf::display(record).to_string()),
            ..record.game().into()
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Transcript,
    Ggf,
    Sgf,
    Pgn,
    Obf,
    Csv,
}

impl Format {
    pub fn write(self, record: &Record) -> String {
        match self {
            Self::Transcript => format!("{}\n", transcript::display(record.game())),
            Self::Ggf => format!("{}\n", ggf::display(record)),
            Self::Sgf => format!("{}\n", sgf::display(record)),
            Self::Pgn => pgn::display(record).to_string(),
            Self::Obf => format!("{}\n", obf::display(record)),
            Self::Csv => format!("{}\n{}\n", csv::HEADER, csv::display(record)),
        }
    }
}

/// The names of the squares played, without the passes.
pub fn squares(moves: impl Iterator<Item = Move>) -> Vec<String> {
    moves.filter_map(Move::square).map(|square| square.to_string()).collect()
}

/// A position, after any forced pass.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame {
    /// X, O or - for each square from a1 to h8.
    board: String,
    side: Side,
    last: Option<String>,
    /// Whether the other side has just had to pass.
    passed: bool,
    /// The legal moves, each with the discs that it flips.
    pub legal: BTreeMap<String, Vec<String>>,
    black: u32,
    white: u32,
    /// Black's score, once the game is over.
    #[serde(rename = "final")]
    final_score: Option<i32>,
    opening: Option<&'static str>,
}

/// What a page shows at the start of a game and after each disc.
pub fn frames(game: &Game) -> Vec<Frame> {
    let played = game
        .history()
        .iter()
        .filter_map(|&(before, mv)| Some((Some(mv.square()?.to_string()), before.play(mv).ok()?)));
    let mut opening = None;
    let frame = |(last, reached): (Option<String>, Position)| {
        opening = Opening::at(reached).map(Opening::name).or(opening);
        let position = reached.play(Move::Pass).unwrap_or(reached);
        let flips = |square| squares(position.flips(square).into_iter().map(Move::Play));
        let legal = position.legal_moves().into_iter().map(|it| (it.to_string(), flips(it)));
        Frame {
            board: position.squares_text(),
            side: position.side().into(),
            last,
            passed: reached.must_pass(),
            legal: legal.collect(),
            black: position.discs(Color::Black).len(),
            white: position.discs(Color::White).len(),
            final_score: position.outcome().map(|outcome| outcome.score(Color::Black)),
            opening,
        }
    };
    [(None, game.start())].into_iter().chain(played).map(frame).collect()
}
