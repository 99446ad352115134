//! Games as a page holds them. A page knows only squares: each forced pass is played for it.

use std::collections::BTreeMap;

use outflank_board::{Color, Game, Move, Position};
use outflank_book::Opening;
use outflank_records::{Ending, GameResult, MoveNote, Record, csv, ggf, obf, pgn, sgf, transcript};
use outflank_study::json::Side;
use serde::{Deserialize, Serialize};

use super::{Error, IS_STARTER};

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
    /// Only for the page to show. A game that the page sends has its result in `source`.
    #[serde(skip_deserializing)]
    result: Option<ResultText>,
    /// The record that the game came from, as SGF. It stands for the game, with its variations,
    /// notes and result, for as long as the moves stay the same.
    pub source: Option<String>,
}

/// How a game ended.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GameResult"))]
pub struct ResultText {
    /// None in a draw.
    winner: Option<Side>,
    /// Set if the loser resigned or ran out of time.
    #[cfg_attr(test, ts(type = r#""resignation" | "timeout" | null"#))]
    reason: Option<&'static str>,
    /// Such as "White won on time".
    text: String,
}

impl From<GameResult> for ResultText {
    fn from(result: GameResult) -> Self {
        let reason = match result.ending() {
            Ending::Resignation => Some("resignation"),
            Ending::Timeout => Some("timeout"),
            _ => None,
        };
        Self { winner: result.winner().map(Side::from), reason, text: result.to_string() }
    }
}

impl GameText {
    /// A record's main line, without its `source`.
    pub fn main_line(record: &Record) -> Self {
        let imposed = record.game().moves().take(record.imposed_moves()).filter_map(Move::square);
        Self {
            black: record.black.name.clone(),
            white: record.white.name.clone(),
            event: record.event.clone(),
            date: record.date.clone(),
            imposed: Some(imposed.count()),
            result: record.result().map(ResultText::from),
            ..record.game().into()
        }
    }

    /// The game as a file would hold it.
    pub fn record(&self) -> Result<Record, Error> {
        let start = self.start.as_deref().map_or(Ok(Position::START), str::parse)?;
        let mut record = Record::from(start);
        for name in &self.moves {
            record.play(Move::Play(name.parse()?), MoveNote::default())?;
        }
        if let Some(source) = self.source.as_deref().map(sgf::parse).transpose()?
            && source.game().start() == start
            && squares(source.game().moves()) == squares(record.game().moves())
        {
            return Ok(source);
        }
        (record.black.name, record.white.name) = (self.black.clone(), self.white.clone());
        (record.event, record.date) = (self.event.clone(), self.date.clone());
        record.set_imposed_moves(plies_of(record.game(), self.imposed.unwrap_or(0)));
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
        Self { source: Some(sgf::display(record).to_string()), ..Self::main_line(record) }
    }
}

/// A record as a file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Exported {
    text: String,
    /// What the format cannot hold, if anything.
    warning: Option<String>,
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
    pub fn export(self, record: &Record) -> Result<Exported, Error> {
        let is_cut = !matches!(self, Self::Sgf | Self::Pgn) && !record.is_plain();
        let warning = "This format holds only the main line, without variations or comments.";
        Ok(Exported { text: self.write(record)?, warning: is_cut.then(|| warning.into()) })
    }

    fn write(self, record: &Record) -> Result<String, Error> {
        Ok(match self {
            Self::Transcript => format!("{}\n", transcript::display(record.game())),
            Self::Sgf => format!("{}\n", sgf::display(record)),
            _ if IS_STARTER => return Err(Error::NeedsFullEngine),
            Self::Ggf => format!("{}\n", ggf::display(record)),
            Self::Pgn => pgn::display(record).to_string(),
            Self::Obf => format!("{}\n", obf::display(record)),
            Self::Csv => format!("{}\n{}\n", csv::HEADER, csv::display(record)),
        })
    }
}

/// The names of the squares played, without the passes.
pub fn squares(moves: impl Iterator<Item = Move>) -> Vec<String> {
    moves.filter_map(Move::square).map(|square| square.to_string()).collect()
}

/// How many of a game's moves and passes it takes to play so many discs.
pub fn plies_of(game: &Game, discs: usize) -> usize {
    let ends = game.moves().zip(1..).filter(|(mv, _)| *mv != Move::Pass).map(|(_, plies)| plies);
    ends.take(discs).last().unwrap_or(0)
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
