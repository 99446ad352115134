//! An entry of the library: a game or an analysis, with its whole tree.
//!
//! A page holds an entry as SGF and never looks inside. It sends the text with any edits, and gets
//! back the new text and what to show.

mod edit;
mod merge;

use outflank_board::{Move, Position};
use outflank_book::Opening;
use outflank_records::{GameResult, Node, Record, sgf};
use outflank_study::{Repertoire, json::Side};
use serde::{Deserialize, Serialize};

use super::{Error, GameText, MAX_TREE_BYTES};
pub use edit::Edit;

const COLLECTION_TAG: &str = "Collection";
/// Its value is [`ANALYSIS`] where the main line is the user's own, and not a game that was played.
const KIND_TAG: &str = "Kind";
const ANALYSIS: &str = "analysis";

/// What an entry is made from.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum EntrySource {
    Sgf(String),
    Game(Box<GameText>),
}

/// An entry as a page shows it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    sgf: String,
    summary: Summary,
    /// The main line.
    game: GameText,
    root: MoveNode,
}

/// A move in an entry's tree. Passes are left out, and their comments go to the move before.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MoveNode {
    /// Empty at the root.
    square: String,
    comment: String,
    /// Such as "?!", or empty.
    mark: &'static str,
    /// The move of the main line, if it goes on from here, and then the variations.
    children: Vec<MoveNode>,
}

/// What a list shows of an entry, and searches in.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    name: Option<String>,
    collection: Option<String>,
    is_analysis: bool,
    /// The side whose repertoire it is.
    repertoire: Option<Side>,
    black: Option<String>,
    white: Option<String>,
    event: Option<String>,
    date: Option<String>,
    result: Option<String>,
    moves: usize,
    /// The named openings that the main line passes through, in order.
    openings: Vec<&'static str>,
}

impl EntrySource {
    fn record(&self) -> Result<Record, Error> {
        match self {
            Self::Sgf(text) => Ok(sgf::parse(text)?),
            Self::Game(game) => game.record(),
        }
    }

    /// The record without what concerns only the owner of the library.
    pub fn for_sharing(&self) -> Result<Record, Error> {
        let mut record = self.record()?;
        record.set_tag(COLLECTION_TAG, None);
        Ok(record)
    }
}

impl Entry {
    pub fn new(source: EntrySource, edits: Vec<Edit>) -> Result<Self, Error> {
        let is_scratch = matches!(&source, EntrySource::Game(game) if game.source.is_none());
        let mut record = source.record()?;
        // Moves that came from no file and have no players are the user's own.
        if is_scratch && !has_players(&record) {
            record = as_analysis(record);
        }
        edits.into_iter().try_for_each(|edit| edit.apply(&mut record))?;
        Ok(Self {
            sgf: stored_text(&record)?,
            summary: Summary::new(&record),
            game: GameText::main_line(&record),
            root: MoveNode::new(record.root()),
        })
    }
}

impl MoveNode {
    fn new(node: Node) -> Self {
        let pass = node.child(Move::Pass);
        let comments = [Some(node), pass].map(|it| it.and_then(|it| it.note().comment.as_deref()));
        Self {
            square: node.mv().map(|mv| mv.to_string()).unwrap_or_default(),
            comment: comments.into_iter().flatten().collect::<Vec<_>>().join("\n"),
            mark: node.note().marks.iter().find_map(|mark| mark.symbol()).unwrap_or_default(),
            children: pass.unwrap_or(node).children().map(Self::new).collect(),
        }
    }
}

impl Summary {
    fn new(record: &Record) -> Self {
        Self {
            name: record.tag(Record::NAME_TAG).map(Into::into),
            collection: record.tag(COLLECTION_TAG).map(Into::into),
            is_analysis: is_analysis(record),
            repertoire: Repertoire::stated_color(record).map(Side::from),
            black: record.black.name.clone(),
            white: record.white.name.clone(),
            event: record.event.clone(),
            date: record.date.clone(),
            result: record.result().filter(|_| !is_analysis(record)).map(GameResult::short),
            moves: record.game().moves().filter_map(Move::square).count(),
            openings: record.positions().filter_map(Opening::at).map(Opening::name).collect(),
        }
    }
}

/// The summary of each text that is an entry.
pub fn summaries(texts: &[String]) -> Vec<Option<Summary>> {
    texts.iter().map(|text| Some(Summary::new(&sgf::parse(text).ok()?))).collect()
}

/// Whether each entry reaches a position, in any variation and any orientation.
pub fn reach(texts: &[String], position: Position) -> Vec<bool> {
    let wanted = position.canonical().0;
    let is_wanted = |node: Node| {
        let reached = node.position().play(Move::Pass).unwrap_or(node.position());
        reached.empties() == wanted.empties() && reached.canonical().0 == wanted
    };
    let reaches = |record: Record| record.root().descendants().any(is_wanted);
    texts.iter().map(|text| sgf::parse(text).is_ok_and(reaches)).collect()
}

/// Joins two versions of an entry that were both made from `base`, if that is known.
pub fn merge(base: Option<&str>, ours: &str, theirs: &str) -> Result<String, Error> {
    let (ours, theirs) = (sgf::parse(ours)?, sgf::parse(theirs)?);
    let base = base.map_or(Ok(Record::from(ours.game().start())), sgf::parse)?;
    stored_text(&merge::three_way(&base, &ours, &theirs)?)
}

/// Marks a record as an analysis, so that a move at its end extends its main line.
pub fn as_analysis(mut record: Record) -> Record {
    record.set_tag(KIND_TAG, Some(ANALYSIS));
    record
}

fn is_analysis(record: &Record) -> bool {
    let is_position = record.game().history().is_empty() && !has_players(record);
    is_position || record.tag(KIND_TAG) == Some(ANALYSIS)
}

fn has_players(record: &Record) -> bool {
    record.black.name.is_some() || record.white.name.is_some()
}

fn stored_text(record: &Record) -> Result<String, Error> {
    let text = format!("{}\n", sgf::display(record));
    if text.len() > MAX_TREE_BYTES { Err(Error::TreeTooLarge) } else { Ok(text) }
}
