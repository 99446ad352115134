//! The JSON that every front end shares. Fields may be added, but never changed or removed.
//!
//! Each result of the crate serializes as the type of the same name here. With the feature
//! `typescript`, these types also give their declarations to the study board and the npm package.
#![allow(missing_docs, reason = "the manual describes the fields")]

use outflank_board::Color;
use outflank_engine::Score;
use outflank_records::transcript;
use serde::{Deserialize, Serialize, Serializer};

use crate::{Finish, Phase, Share, Source};

/// Declares the JSON object of the crate's type of the same name, with these fields in this order.
macro_rules! object {
    ($name:ident, |$it:ident| { $($(#[$meta:meta])* $field:ident: $type:ty = $value:expr,)* }) => {
        #[derive(Serialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        pub struct $name {
            $($(#[$meta])* $field: $type,)*
        }

        impl From<&crate::$name> for $name {
            fn from($it: &crate::$name) -> Self {
                Self { $($field: $value,)* }
            }
        }

        impl Serialize for crate::$name {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                $name::from(self).serialize(out)
            }
        }
    };
}

object!(Review, |review| {
    black: ReviewedPlayer = ReviewedPlayer::new(review, Color::Black),
    white: ReviewedPlayer = ReviewedPlayer::new(review, Color::White),
    opening: Option<&'static str> = review.opening(),
    ending: Ending = review.finish().into(),
    winner: Option<Side> = review.finish().winner().map(Side::from),
    /// The index in `moves` of the move that decided the game.
    decisive: Option<usize> = review.decisive().map(crate::Verdict::ply),
    summary: Vec<String> = review.summary(),
    moves: Vec<Verdict> = objects(review.moves()),
});

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ReviewedPlayer {
    name: Option<String>,
    loss: Discs,
    /// Indices into the review's `moves`.
    key_moves: Vec<usize>,
}

impl ReviewedPlayer {
    fn new(review: &crate::Review, color: Color) -> Self {
        Self {
            name: review.record().player(color).name.clone(),
            loss: Discs(review.loss(color)),
            key_moves: review.key_moves(color).into_iter().map(crate::Verdict::ply).collect(),
        }
    }
}

object!(Verdict, |verdict| {
    /// A pass has none.
    number: Option<u32> = verdict.number(),
    side: Side = verdict.position().side().into(),
    r#move: String = verdict.played().to_string(),
    score: Discs = Discs(verdict.score()),
    best: String = verdict.best().to_string(),
    loss: Discs = Discs(verdict.loss()),
    exact: bool = verdict.is_exact(),
    #[cfg_attr(feature = "typescript", ts(type = r#""" | "?" | "??""#))]
    mark: String = verdict.mark().map_or(String::new(), |mark| mark.to_string()),
    book: bool = verdict.source() == Source::Book,
    imposed: bool = verdict.source() == Source::Imposed,
    /// The best line, if the move has a mark.
    line: Vec<String> = verdict.mark().map_or(Vec::new(), |_| texts(verdict.best_line())),
    reasons: Vec<Reason> = objects(&verdict.reasons()),
    /// For a mistake, the share of people who would make it, from 0 to 1.
    share: Option<f64> = verdict.share().map(Share::fraction),
    /// A sentence on how common a mistake it is.
    people: Option<String> = verdict.share().map(Share::as_mistake),
});

object!(Attempt, |attempt| {
    passed: bool = attempt.passed,
    /// Whether the move is the mistake that the drill was made from.
    #[serde(rename = "isRepeat")]
    is_repeat: bool = attempt.is_repeat,
    /// The move, and the best play after it.
    refutation: Vec<String> = texts(attempt.verdict.played_line()),
    verdict: Verdict = (&attempt.verdict).into(),
});

object!(Reason, |reason| {
    topic: String = reason.topic().to_string().to_lowercase(),
    text: String = reason.to_string(),
    /// The squares that show what the better move achieves.
    good: Vec<String> = texts(reason.good_squares()),
    /// The squares that show what is wrong with the worse move.
    bad: Vec<String> = texts(reason.bad_squares()),
});

object!(Profile, |profile| {
    player: String = profile.name().into(),
    #[serde(flatten)]
    tally: Tally = (&profile.tally()).into(),
    loss: Discs = Discs(profile.loss()),
    phases: ByPhase<Discs> = ByPhase::new(|phase| Discs(profile.loss_in(phase))),
    phase_moves: ByPhase<u32> = ByPhase::new(|phase| profile.moves_in(phase)),
    openings: Vec<OpeningRecord> = objects(profile.openings()),
    worst: Vec<Mistake> = objects(profile.worst()),
});

object!(OpeningRecord, |opening| {
    opening: Option<&'static str> = opening.name,
    side: Side = opening.color.into(),
    #[serde(flatten)]
    tally: Tally = (&opening.tally).into(),
    loss: Discs = Discs(opening.loss),
});

object!(Mistake, |mistake| {
    game: usize = mistake.game + 1,
    number: Option<u32> = mistake.verdict.number(),
    board: String = mistake.verdict.position().squares_text(),
    side: Side = mistake.verdict.position().side().into(),
    after: String = transcript::display(mistake.before.game()).to_string(),
    r#move: String = mistake.verdict.played().to_string(),
    score: Discs = Discs(mistake.verdict.score()),
    best: String = mistake.verdict.best().to_string(),
    loss: Discs = Discs(mistake.verdict.loss()),
    exact: bool = mistake.verdict.is_exact(),
    line: Vec<String> = texts(mistake.verdict.best_line()),
    reasons: Vec<Reason> = objects(&mistake.verdict.reasons()),
});

object!(Explorer, |explorer| {
    board: String = explorer.position().squares_text(),
    side: Side = explorer.position().side().into(),
    opening: Option<&'static str> = explorer.opening(),
    #[serde(flatten)]
    tally: Tally = (&explorer.tally()).into(),
    moves: Vec<Continuation> = objects(explorer.moves()),
});

object!(Continuation, |next| {
    r#move: String = next.mv.to_string(),
    mirrors: Vec<String> = texts(&next.mirrors),
    opening: Option<&'static str> = next.opening,
    score: Option<f64> = next.score.map(Score::discs),
    book: bool = next.is_from_book,
    #[serde(flatten)]
    tally: Tally = (&next.tally).into(),
});

object!(Tally, |tally| {
    games: u32 = tally.games,
    wins: u32 = tally.wins,
    draws: u32 = tally.draws,
    losses: u32 = tally.losses,
});

/// A colour. X is Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Ending {
    Unfinished,
    Full,
    Early,
    Resignation,
    Timeout,
    Forfeit,
    Agreement,
    Recorded,
}

impl From<Finish> for Ending {
    fn from(finish: Finish) -> Self {
        match finish {
            Finish::Unfinished => Self::Unfinished,
            Finish::FullBoard(_) => Self::Full,
            Finish::EarlyEnd(_) => Self::Early,
            Finish::Resignation(_) => Self::Resignation,
            Finish::Timeout(_) => Self::Timeout,
            Finish::Forfeit(_) => Self::Forfeit,
            Finish::Agreement(_) => Self::Agreement,
            Finish::Recorded(_) => Self::Recorded,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ByPhase<T> {
    opening: T,
    midgame: T,
    endgame: T,
}

impl<T> ByPhase<T> {
    fn new(value: impl Fn(Phase) -> T) -> Self {
        let [opening, midgame, endgame] = Phase::ALL.map(value);
        Self { opening, midgame, endgame }
    }
}

/// A score in discs.
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "number"))]
struct Discs(Score);

/// A whole score has no decimals.
impl Serialize for Discs {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0.discs() {
            whole if whole.fract() == 0.0 => out.serialize_i32(whole as i32),
            discs => out.serialize_f64(discs),
        }
    }
}

fn objects<T: Into<Object>, Object>(items: impl IntoIterator<Item = T>) -> Vec<Object> {
    items.into_iter().map(Into::into).collect()
}

fn texts(items: impl IntoIterator<Item: ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
