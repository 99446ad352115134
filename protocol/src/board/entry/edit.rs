//! What a page can do to an entry.

use std::mem;

use outflank_board::{Color, Move};
use outflank_records::{Ending, GameResult, Mark, MoveNote, Record, sgf};
use outflank_study::{Repertoire, json::Side};
use serde::Deserialize;

use super::{COLLECTION_TAG, as_analysis, has_players, is_analysis};
use crate::board::game::plies_of;
use crate::board::{Error, GameText, IS_STARTER, repertoire};

/// The squares played from the start of an entry.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "Array<string>"))]
pub struct Line(Vec<Move>);

/// A change to an entry. Blank text removes what it would set.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "edit", rename_all = "camelCase")]
pub enum Edit {
    /// Adds a line that was tried. It extends an analysis, but never a game.
    Add {
        line: Line,
    },
    /// Extends a game in progress. A line that does not continue the game becomes a variation.
    Play {
        line: Line,
    },
    /// Ends the game after so many moves, with no result. Any later moves become a variation.
    TakeBack {
        moves: usize,
    },
    Resign {
        side: Side,
    },
    RunOutOfTime {
        side: Side,
    },
    /// Removes the line's last move, and all that follows it.
    Delete {
        line: Line,
    },
    /// Puts the line first among the variations.
    Promote {
        line: Line,
    },
    /// This is refused where it would change the moves of named players.
    MakeMainLine {
        line: Line,
    },
    /// Drops the players, the result and all else that is said of the game. The tree stays.
    MakeAnalysis,
    Comment {
        line: Line,
        text: String,
    },
    Mark {
        line: Line,
        mark: String,
    },
    Name {
        text: String,
    },
    Collection {
        text: String,
    },
    /// Makes the entry one side's repertoire.
    Repertoire {
        side: Side,
    },
    /// Adds a line to a repertoire. The player's moves in it take the place of the tree's.
    Adopt {
        game: Box<GameText>,
    },
    NameLine {
        game: Box<GameText>,
        text: String,
    },
    /// Adds the lines and notes of another tree.
    Join {
        sgf: String,
    },
}

impl Edit {
    pub(super) fn apply(self, record: &mut Record) -> Result<(), Error> {
        match self {
            Self::Add { line } if is_analysis(record) => {
                *record = as_analysis(mem::take(record));
                extend(record, &line.0)?;
            }
            Self::Add { line } => record.add(&line.0)?,
            Self::Play { line } => extend(record, &line.0)?,
            Self::TakeBack { moves } => {
                record.end_game_after(plies_of(record.game(), moves));
                record.set_result(None);
            }
            Self::Resign { side } => lose(record, side.into(), Ending::Resignation),
            Self::RunOutOfTime { side } => lose(record, side.into(), Ending::Timeout),
            Self::Delete { line } => _ = record.delete(&line.0),
            Self::Promote { line } => _ = record.promote(&line.0),
            Self::MakeMainLine { .. } if has_players(record) => return Err(Error::PlayedGame),
            Self::MakeMainLine { line } => record.make_main_line(&line.0)?,
            Self::MakeAnalysis => {
                let mut analysis = Record::from(record.game().clone());
                analysis.merge(record)?;
                analysis.set_tag(COLLECTION_TAG, record.tag(COLLECTION_TAG));
                *record = as_analysis(analysis);
            }
            Self::Comment { line, text } => {
                record.annotate(&line.0, |note| note.comment = filled(&text).map(Into::into))?;
                // The page showed the comment on a following pass as part of this one.
                let pass = [&line.0[..], &[Move::Pass]].concat();
                if record.node(&pass).is_some() {
                    record.annotate(&pass, |note| note.comment = None)?;
                }
            }
            Self::Mark { line, mark } => record.annotate(&line.0, |note| {
                note.marks.retain(|mark| mark.symbol().is_none());
                note.marks.extend(Mark::parse(&mark));
            })?,
            Self::Name { text } => record.set_tag(Record::NAME_TAG, filled(&text)),
            Self::Collection { text } => record.set_tag(COLLECTION_TAG, filled(&text)),
            Self::Repertoire { .. } | Self::Adopt { .. } | Self::NameLine { .. } if IS_STARTER => {
                return Err(Error::NeedsFullEngine);
            }
            Self::Repertoire { side } => {
                *record = Repertoire::new(mem::take(record), side.into()).record().clone();
            }
            Self::Adopt { game } => {
                let mut repertoire = repertoire::of_record(mem::take(record));
                repertoire.add(&game.line()?)?;
                *record = repertoire.record().clone();
            }
            Self::NameLine { game, text } => {
                let mut repertoire = repertoire::of_record(mem::take(record));
                repertoire.set_name(&game.line()?, &text)?;
                *record = repertoire.record().clone();
            }
            Self::Join { sgf } => {
                let other = sgf::parse(&sgf)?;
                record.merge(&other)?;
                if is_analysis(record) {
                    record.make_main_line(&Vec::from_iter(other.game().moves()))?;
                }
            }
        }
        Ok(())
    }
}

/// Extends the main line if it has no result and `line` continues it, and else adds a variation.
fn extend(record: &mut Record, line: &[Move]) -> Result<(), Error> {
    let played: Vec<_> = record.game().moves().filter(|&mv| mv != Move::Pass).collect();
    match line.strip_prefix(&played[..]).filter(|_| record.result().is_none()) {
        Some(rest) => rest.iter().try_for_each(|&mv| record.play(mv, MoveNote::default()))?,
        None => record.add(line)?,
    }
    Ok(())
}

/// A game that is already over keeps its result.
fn lose(record: &mut Record, loser: Color, ending: Ending) {
    if record.result().is_none() {
        record.set_result(Some(GameResult::won_by(!loser, ending)));
    }
}

fn filled(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}
