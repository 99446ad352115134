//! The JSON that every front end shares. Fields may be added, but never changed or removed.

use std::collections::BTreeMap;
use std::fmt::Display;

use outflank_board::{Color, Move};
use outflank_engine::Score;
use outflank_records::transcript;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Attempt, Puzzle, Reason, Review, Share, Source, Tally, Verdict};
use crate::{Continuation, Explorer, Finish, Mistake, OpeningRecord, Phase, Profile};

/// Implements `Serialize` as an object with these fields, in this order.
macro_rules! object {
    ($type:ty, |$it:ident| { $($name:literal: $value:expr,)* }) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let ($it, mut map) = (self, out.serialize_map(None)?);
                $(map.serialize_entry($name, &$value)?;)*
                map.end()
            }
        }
    };
}

object!(Review, |review| {
    "black": Side(review, Color::Black),
    "white": Side(review, Color::White),
    "opening": review.opening(),
    "ending": ending(review.finish()),
    "winner": review.finish().winner().map(Color::symbol),
    "decisive": review.decisive().map(Verdict::ply),
    "summary": review.summary(),
    "moves": review.moves(),
});

struct Side<'a>(&'a Review, Color);

object!(Side<'_>, |side| {
    "name": side.0.record().player(side.1).name,
    "loss": Discs(side.0.loss(side.1)),
    "key_moves": Vec::from_iter(side.0.key_moves(side.1).into_iter().map(Verdict::ply)),
});

object!(Verdict, |verdict| {
    "number": verdict.number(),
    "side": verdict.position().side().symbol(),
    "move": Text(verdict.played()),
    "score": Discs(verdict.score()),
    "best": Text(verdict.best()),
    "loss": Discs(verdict.loss()),
    "exact": verdict.is_exact(),
    "mark": verdict.mark().map_or(String::new(), |mark| mark.to_string()),
    "book": verdict.source() == Source::Book,
    "imposed": verdict.source() == Source::Imposed,
    "line": verdict.mark().map_or(Vec::new(), |_| texts(verdict.best_line())),
    "reasons": verdict.reasons(),
    "share": verdict.share().map(Share::fraction),
    "people": verdict.share().map(Share::as_mistake),
});

object!(Attempt, |attempt| {
    "passed": attempt.passed,
    "isRepeat": attempt.is_repeat,
    "refutation": texts(attempt.verdict.played_line()),
    "verdict": attempt.verdict,
});

object!(Reason, |reason| {
    "topic": reason.topic().to_string().to_lowercase(),
    "text": Text(reason),
    "good": Vec::from_iter(reason.good_squares().into_iter().map(Text)),
    "bad": Vec::from_iter(reason.bad_squares().into_iter().map(Text)),
});

object!(Profile, |profile| {
    "player": profile.name(),
    "games": profile.tally().games,
    "wins": profile.tally().wins,
    "draws": profile.tally().draws,
    "losses": profile.tally().losses,
    "loss": Discs(profile.loss()),
    "phases": by_phase(|phase| Discs(profile.loss_in(phase))),
    "phase_moves": by_phase(|phase| profile.moves_in(phase)),
    "openings": profile.openings(),
    "worst": profile.worst(),
});

object!(OpeningRecord, |opening| {
    "opening": opening.name,
    "side": opening.color.symbol(),
    "games": opening.tally.games,
    "wins": opening.tally.wins,
    "draws": opening.tally.draws,
    "losses": opening.tally.losses,
    "loss": Discs(opening.loss),
});

object!(Mistake, |mistake| {
    "game": mistake.game + 1,
    "number": mistake.verdict.number(),
    "board": mistake.verdict.position().squares_text(),
    "side": mistake.verdict.position().side().symbol(),
    "after": Text(transcript::display(mistake.before.game())),
    "move": Text(mistake.verdict.played()),
    "score": Discs(mistake.verdict.score()),
    "best": Text(mistake.verdict.best()),
    "loss": Discs(mistake.verdict.loss()),
    "exact": mistake.verdict.is_exact(),
    "line": texts(mistake.verdict.best_line()),
    "reasons": mistake.verdict.reasons(),
});

object!(Explorer, |explorer| {
    "board": explorer.position().squares_text(),
    "side": explorer.position().side().symbol(),
    "opening": explorer.opening(),
    "games": explorer.tally().games,
    "wins": explorer.tally().wins,
    "draws": explorer.tally().draws,
    "losses": explorer.tally().losses,
    "moves": explorer.moves(),
});

object!(Continuation, |next| {
    "move": Text(next.mv),
    "mirrors": texts(&next.mirrors),
    "opening": next.opening,
    "score": next.score.map(Score::discs),
    "book": next.is_from_book,
    "games": next.tally.games,
    "wins": next.tally.wins,
    "draws": next.tally.draws,
    "losses": next.tally.losses,
});

object!(Tally, |tally| {
    "games": tally.games,
    "wins": tally.wins,
    "draws": tally.draws,
    "losses": tally.losses,
});

object!(Puzzle, |puzzle| {
    "board": puzzle.position().squares_text(),
    "side": puzzle.position().side().symbol(),
    "move": Text(puzzle.solution()),
    "score": puzzle.score().discs(),
    "line": texts(puzzle.line()),
});

fn ending(finish: Finish) -> &'static str {
    match finish {
        Finish::Unfinished => "unfinished",
        Finish::FullBoard(_) => "full",
        Finish::EarlyEnd(_) => "early",
        Finish::Resignation(_) => "resignation",
        Finish::Timeout(_) => "timeout",
        Finish::Forfeit(_) => "forfeit",
        Finish::Agreement(_) => "agreement",
        Finish::Recorded(_) => "recorded",
    }
}

fn by_phase<T>(value: impl Fn(Phase) -> T) -> BTreeMap<Text<Phase>, T> {
    Phase::ALL.map(|phase| (Text(phase), value(phase))).into()
}

fn texts(moves: &[Move]) -> Vec<Text<Move>> {
    moves.iter().copied().map(Text).collect()
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&self.0)
    }
}

/// A score, which has no decimals if it is whole.
struct Discs(Score);

impl Serialize for Discs {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0.discs() {
            whole if whole.fract() == 0.0 => out.serialize_i32(whole as i32),
            discs => out.serialize_f64(discs),
        }
    }
}
