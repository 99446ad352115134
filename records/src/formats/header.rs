//! What SGF and PGN say about a whole game, as tags with PGN's names.

use outflank_board::Color;

use crate::error::{Error, excerpt};
use crate::note::Tag;
use crate::number::{parse_rating, parse_whole};
use crate::record::{Record, TERMINATION, Unread, is_field_name, is_placeholder, known};
use crate::result::{Ending, GameResult};
use crate::result_text::{self, Statement};
use crate::time_control::TimeControl;
use crate::variant;

/// The tags of each colour: its name, its rating under two names, and its clock.
const PLAYERS: [(Color, [&str; 4]); 2] = [
    (Color::Black, ["Black", "BlackElo", "BlackRating", "BlackTimeControl"]),
    (Color::White, ["White", "WhiteElo", "WhiteRating", "WhiteTimeControl"]),
];

/// Tags that say which game is played. They are checked, and kept.
const VARIANTS: [&str; 4] = ["Variant", "GameType", "Rules", "Type"];
const SIZES: [&str; 2] = ["BoardSize", "Size"];

/// Values of the `Termination` tag. The first three are the PGN standard's.
const TERMINATIONS: [(Ending, &str); 5] = [
    (Ending::Timeout, "time forfeit"),
    (Ending::Forfeit, "rules infraction"),
    (Ending::Disconnection, "abandoned"),
    (Ending::Resignation, "resignation"),
    (Ending::Agreement, "agreement"),
];

/// Removes the tags with a name, and gives the first value: Edax repeats `Date` with nonsense.
pub(super) fn take(tags: &mut Vec<Tag>, name: &str) -> Option<String> {
    let mut taken = tags.extract_if(.., |tag| tag.name.eq_ignore_ascii_case(name));
    let first = taken.next();
    taken.for_each(drop);
    first.map(|tag| tag.value)
}

/// Refuses a record whose tags name another game, and gives the moves that its variant imposes.
pub(super) fn check_variant(tags: &[Tag]) -> Result<Option<usize>, Error> {
    let mut imposed = None;
    for Tag { name, value } in tags {
        if VARIANTS.iter().any(|it| name.eq_ignore_ascii_case(it)) {
            imposed = imposed.or(variant::check(value)?);
        } else if SIZES.iter().any(|it| name.eq_ignore_ascii_case(it)) {
            variant::check_size(value)?;
        }
    }
    Ok(imposed)
}

/// Fills a record's fields from its tags, and keeps the others. `result` is the format's own place
/// for the result, besides the `Result` tag.
pub(super) fn read(
    record: &mut Record,
    mut tags: Vec<Tag>,
    result: Option<&str>,
) -> Result<(), Error> {
    let xot = check_variant(&tags)?;
    tags.retain(|tag| !(tag.name == "Variant" && tag.value == "xot"));
    let tags = &mut tags;
    let imposed = take(tags, "ImposedMoves");
    let count = |text: &str| usize::try_from(parse_whole(text)?).ok();
    let imposed = record.read_field("imposed opening", imposed.as_deref(), count);
    record.set_imposed_moves(imposed.or(xot).unwrap_or(0));

    let mut text = |name| known(&take(tags, name)?);
    (record.event, record.site, record.comment) = (text("Event"), text("Site"), text("Comment"));
    record.date = text("Date").and_then(|date| known(date.trim_end_matches(".??")));
    let shared_clock = take_clock(tags, "TimeControl");
    for (color, [name, elo, rating, clock]) in PLAYERS {
        let rating = take(tags, elo).or_else(|| take(tags, rating));
        let rating = record.read_field("rating", rating.as_deref(), parse_rating);
        let player = record.player_mut(color);
        player.name = take(tags, name).as_deref().and_then(known);
        // PGN has 0 for a player without a rating.
        player.rating = rating.filter(|&rating| rating != 0.0);
        player.clock = take_clock(tags, clock).or(shared_clock);
    }
    read_result(record, tags, result);
    // PGN has these in every game, with question marks where they are not known.
    tags.retain(|tag| !(["Round", "Time"].contains(&&*tag.name) && is_placeholder(&tag.value)));
    record.tags.append(tags);
    Ok(())
}

/// A time control that is not a plain clock, such as `40/9000`, stays a tag.
fn take_clock(tags: &mut Vec<Tag>, name: &str) -> Option<TimeControl> {
    let clock = TimeControl::from_pgn(&tags.iter().find(|tag| tag.name == name)?.value)?;
    take(tags, name).and(Some(clock))
}

fn read_result(record: &mut Record, tags: &mut Vec<Tag>, own_result: Option<&str>) {
    let mut termination = take(tags, TERMINATION);
    let words = termination.as_deref().and_then(|text| {
        // The usual words name nobody, even if a player is called Time.
        let usual = TERMINATIONS.iter().find(|(_, usual)| text.eq_ignore_ascii_case(usual));
        usual
            .map(|&(ending, _)| Statement { result: None, ending })
            .or(Statement::parse(text, record))
    });
    let (result, margin) = (take(tags, "Result"), take(tags, "Margin"));
    let mut results = [result.as_deref(), margin.as_deref(), own_result]
        .map(|text| result_text::read_field(record, text));
    // `Termination` tells more endings apart than the letter in SGF's `B+F` does.
    if let Some(words) = words.filter(|words| words.ending != Ending::Normal) {
        results
            .iter_mut()
            .flatten()
            .filter(|it| it.ending != Ending::Normal)
            .for_each(|it| it.ending = words.ending);
    }
    // An ending without a winner is kept as a tag, and so is not lost.
    let has_winner = results.iter().chain([&words]).flatten().any(|it| it.result.is_some());
    let statements = results.into_iter().chain([words.filter(|_| has_winner)]);
    result_text::set_merged_result(record, statements);
    // A kept tag is written in place of the usual words, so it must not tell another result.
    let said = words.map_or(Ending::Normal, |words| words.ending);
    let misleads = |result: GameResult| {
        let is_other_ending = match result.ending() {
            Ending::Normal => said.is_off_board(),
            ending => said != ending,
        };
        let named = words.and_then(|words| words.result);
        is_other_ending || named.is_some_and(|named| named.winner() != result.winner())
    };
    if let Some(text) = termination.take_if(|_| record.result().is_some_and(misleads)) {
        record.unread.push(Unread { what: "termination", text: excerpt(&text) });
    }
    if termination.as_deref() != record.result().and_then(usual_termination) {
        record.set_tag(TERMINATION, termination.as_deref());
    }
}

fn usual_termination(result: GameResult) -> Option<&'static str> {
    TERMINATIONS.iter().find(|(ending, _)| *ending == result.ending()).map(|&(_, text)| text)
}

/// The tags for all that a record says about its game but the date, the result and the start, which
/// each format spells in its own way.
pub(super) fn tags(record: &Record) -> Vec<(&str, String)> {
    let mut tags = Vec::with_capacity(8);
    let mut add = |name, value: Option<String>| tags.extend(value.map(|value| (name, value)));
    add("Event", record.event.clone());
    add("Site", record.site.clone());
    let shared_clock = record.black.clock.filter(|_| record.black.clock == record.white.clock);
    for (color, [name, elo, _, clock]) in PLAYERS {
        let player = record.player(color);
        add(name, player.name.clone());
        add(elo, player.rating.map(|rating| rating.to_string()));
        add(clock, player.clock.filter(|_| shared_clock.is_none()).map(TimeControl::to_pgn));
    }
    add("TimeControl", shared_clock.map(TimeControl::to_pgn));
    add("Comment", record.comment.clone());
    let imposed = Some(record.imposed_moves()).filter(|&count| count > 0);
    add("ImposedMoves", imposed.map(|count| count.to_string()));
    let termination = record.result().and_then(usual_termination);
    add(TERMINATION, termination.filter(|_| record.tag(TERMINATION).is_none()).map(String::from));
    let kept = record.tags.iter().filter(|tag| !is_field_name(&tag.name));
    tags.extend(kept.map(|tag| (&*tag.name, tag.value.clone())));
    tags
}

/// A text that may have several lines, with spaces for other control characters.
pub(super) fn printable(text: &str) -> String {
    text.replace("\r\n", "\n").replace(|it: char| it.is_control() && !"\n\t".contains(it), " ")
}
