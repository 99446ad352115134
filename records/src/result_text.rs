//! Reads results in every usual notation: `34-30`, `1-0`, `W+4`, `+4`, `White timed out`.

use outflank_board::Color;

use crate::number::parse_decimal;
use crate::record::{Record, Unread, on_one_line};
use crate::result::{Ending, GameResult};
use crate::side;

/// The words for each ending. A `*` stands for any further letters. The first row that fits counts,
/// so PGN's `time forfeit` is a loss on time.
const ENDINGS: [(Ending, &[&str]); 5] = [
    (Ending::Resignation, &["resign*", "conced*", "surrender*", "投了"]),
    (Ending::Timeout, &["time", "timed", "timeout*", "timeup", "outoftime", "flag*", "時間切れ"]),
    (Ending::Disconnection, &["disconnect*", "abandon*", "left", "切断"]),
    (Ending::Forfeit, &["forfeit*", "infraction", "illegal", "walkover", "default*"]),
    (Ending::Agreement, &["agree*", "mutual"]),
];
const WINS: &[&str] = &["win", "wins", "won", "winner", "victory", "勝*"];
const LOSES: &[&str] = &["lose", "loses", "lost", "loss", "負*"];
const DRAWS: &[&str] = &["draw", "drawn", "tie", "tied", "jigo", "引き分け", "引分"];
/// Words that may stand between a player and its verb, or around either.
const FILLERS: &[&str] = &[
    "a", "by", "ended", "for", "game", "has", "in", "is", "it", "match", "of", "on", "out", "over",
    "player", "ran", "result", "run", "s", "the", "was",
];

/// What files write for a game that has no result, or that ended in no special way.
const SAYS_NOTHING: &[&str] = &[
    "0-0",
    "0:0",
    "void",
    "unterminated",
    "unfinished",
    "ongoing",
    "playing",
    "in progress",
    "active",
    "aborted",
    "normal",
    "finished",
    "complete",
    "completed",
    "ended",
    "over",
    "score",
];

/// What one field says about the end of a game. Any part may be missing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Statement {
    pub(crate) result: Option<GameResult>,
    pub(crate) ending: Ending,
}

impl Statement {
    /// Reads a field, in which the record's players may stand for their colours.
    pub(crate) fn parse(text: &str, record: &Record) -> Option<Self> {
        // Writers put spaces for control characters, which must not change what a field says.
        let text = on_one_line(text).trim().to_lowercase();
        if SAYS_NOTHING.contains(&text.as_str()) {
            return Some(Self::default());
        }
        if let Some(result) = parse_notation(&text) {
            return Some(result.into());
        }
        let text = with_colors_for_names(text, record);
        let words: Vec<_> =
            text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let ending = ending_in(&words);
        let result = result_in(&text, &words, ending);
        (result.is_some() || ending != Ending::Normal).then_some(Self { result, ending })
    }
}

impl From<GameResult> for Statement {
    fn from(result: GameResult) -> Self {
        Self { result: Some(result), ending: result.ending() }
    }
}

/// Gives a record the result of several fields. The first to name a winner decides, unless it is
/// a count or a margin and a later one says who lost off the board. The others add a count, a margin
/// or an ending.
pub(crate) fn set_merged_result(
    record: &mut Record,
    statements: impl IntoIterator<Item = Option<Statement>>,
) {
    let statements: Vec<_> = statements.into_iter().flatten().collect();
    let results = || statements.iter().filter_map(|it| it.result);
    let off_board =
        statements.iter().filter(|it| it.ending.is_off_board()).find_map(|it| it.result);
    let mut endings = statements.iter().map(|it| it.ending);
    let ending = endings.find(|&it| it != Ending::Normal).unwrap_or_default();
    let bare_winner = results().next().filter(|it| it.score(Color::Black).is_none());
    let Some(winner) = bare_winner.or(off_board).or(results().next()).map(GameResult::winner)
    else {
        if ending.is_off_board() {
            record.unread.push(Unread { what: "unattributed loss", text: ending.word().into() });
        }
        return;
    };
    if let Some(other) = results().find(|it| it.winner() != winner) {
        record.unread.push(Unread { what: "contradictory result", text: other.short() });
    }
    let detail = |it: &GameResult| (it.discs().is_none(), it.score(Color::Black).is_none());
    let fullest = results().filter(|it| it.winner() == winner).min_by_key(detail);
    record.set_result(fullest.map(|result| result.ended_by(ending)));
}

/// Reads a field that is meant as a result, and notes it as unread if it is none.
pub(crate) fn read_field(record: &mut Record, text: Option<&str>) -> Option<Statement> {
    let statement = text.and_then(|text| Statement::parse(text, record));
    record.read_field("result", text, |_| statement)
}

/// Reads discs or points with Black's first, SGF's `B+4` and `W+R`, or Black's signed margin.
pub(crate) fn parse_notation(text: &str) -> Option<GameResult> {
    let scored = |margin: f64, ending| {
        // A win by half a point of komi is still a win.
        let discs = margin.abs().ceil().copysign(margin);
        (discs.abs() <= 64.0).then(|| GameResult::scored(discs as i32, ending))
    };
    if text.starts_with(['+', '-']) || parse_decimal(text) == Some(0.0) {
        return scored(parse_decimal(text)?, Ending::Normal);
    }
    let Some((winner, how)) = text.split_once('+') else { return parse_pair(text) };
    let (winner, how) = (side::color(winner.trim())?, how.trim().to_lowercase());
    let words: Vec<_> = how.split([' ', '(', ')', ':']).collect();
    let ending = match words.last() {
        Some(&"r") => Ending::Resignation,
        Some(&"t") => Ending::Timeout,
        Some(&"f") => Ending::Forfeit,
        _ => ending_in(&words),
    };
    match parse_decimal(words[0].trim_end_matches(',')).filter(|&margin| margin > 0.0) {
        Some(margin) => scored(if winner == Color::Black { margin } else { -margin }, ending),
        None => Some(GameResult::won_by(winner, ending)),
    }
}

fn parse_pair(text: &str) -> Option<GameResult> {
    let number = |text: &str| {
        let halves = ["1/2", "1⁄2", "½"].iter().find_map(|half| text.trim().strip_suffix(half));
        halves.map_or(parse_decimal(text), |whole| parse_decimal(&format!("0{whole}.5")))
    };
    let (black, white) = text.split_once(['-', ':', '–']).or_else(|| text.split_once('/'))?;
    GameResult::from_pair(number(black)?, number(white)?)
}

fn matches_any(word: &str, patterns: &[&str]) -> bool {
    patterns.iter().any(|it| it.strip_suffix('*').map_or(word == *it, |it| word.starts_with(it)))
}

fn ending_in(words: &[&str]) -> Ending {
    let row = ENDINGS.iter().find(|(_, patterns)| words.iter().any(|it| matches_any(it, patterns)));
    row.map_or(Ending::Normal, |&(ending, _)| ending)
}

/// What a word of a phrase says about who won.
#[derive(Clone, Copy)]
enum Meaning {
    Player(Color),
    Wins,
    Loses,
    Draw,
    Unknown,
}

impl Meaning {
    /// A word's meaning, unless leaving the word out would change no winner.
    fn of(word: &str) -> Option<Self> {
        let ending = ending_in(&[word]);
        let is_number = word.chars().all(char::is_numeric);
        Some(match side::color(word) {
            // Within a phrase, a single letter such as `b` is no colour.
            Some(color) if word.len() > 1 => Self::Player(color),
            _ if matches_any(word, WINS) => Self::Wins,
            _ if matches_any(word, LOSES) || ending.is_off_board() => Self::Loses,
            _ if means_draw(word) => Self::Draw,
            _ if is_number || ending == Ending::Agreement || FILLERS.contains(&word) => {
                return None;
            }
            _ => Self::Unknown,
        })
    }
}

/// The winner that a phrase names, or `Some(None)` for a draw. An unknown word can reverse a phrase,
/// as in `black did not win` or `black's opponent resigned`, so only these few forms are read.
fn winner_in(words: &[&str]) -> Option<Option<Color>> {
    use Meaning::{Draw, Loses, Player, Wins};
    if let [word] = words
        && let Some(color) = side::color(word)
    {
        return Some(Some(color));
    }
    match Vec::from_iter(words.iter().copied().filter_map(Meaning::of))[..] {
        // `black time win` may be Black's win, or its opponent's.
        [Player(_), Loses, Wins] => None,
        [Player(color), Wins, ..] | [Wins, Player(color)] => Some(Some(color)),
        [Player(color), Loses, ..] | [Loses, Player(color)] => Some(Some(!color)),
        [Draw] | [Draw, Loses] | [Player(_), Draw] => Some(None),
        _ => None,
    }
}

pub(crate) fn means_draw(word: &str) -> bool {
    DRAWS.iter().any(|it| word.eq_ignore_ascii_case(it))
}

/// The result in a phrase such as `black won 40-24`, `white resigned` or `draw`.
fn result_in(text: &str, words: &[&str], ending: Ending) -> Option<GameResult> {
    let Some(winner) = winner_in(words) else {
        return text
            .split([' ', '(', ')', ','])
            .find_map(parse_pair)
            .filter(|_| words.len() > 2 && ending != Ending::Normal);
    };
    // Beside a named winner, either number of a count may come first.
    let discs = text.split([' ', '(', ')', ',']).find_map(|word| parse_pair(word)?.discs());
    let counted = discs.and_then(|[a, b]| {
        let orders = [(a, b), (b, a)].into_iter();
        let mut results =
            orders.filter_map(|(black, white)| GameResult::counted(black, white, ending));
        results.find(|result| result.winner() == winner)
    });
    let Some(winner) = winner else { return counted.or(Some(GameResult::scored(0, ending))) };
    let margin =
        words.windows(2).find_map(|pair| pair[1].parse::<u8>().ok().filter(|_| pair[0] == "by"));
    let scored = margin.filter(|it| discs.is_none() && (1..=64).contains(it)).map(|margin| {
        let sign = if winner == Color::Black { 1 } else { -1 };
        GameResult::scored(sign * i32::from(margin), ending)
    });
    counted.or(scored).or(Some(GameResult::won_by(winner, ending)))
}

/// Puts colours in place of the players' names, so that no part of a name passes for a keyword.
fn with_colors_for_names(mut text: String, record: &Record) -> String {
    let mut names = [Color::Black, Color::White].map(|color| {
        (
            record.player(color).name.as_deref().map(|it| on_one_line(it).trim().to_lowercase()),
            color,
        )
    });
    // One name may contain the other.
    names.sort_by_key(|(name, _)| std::cmp::Reverse(name.as_ref().map(String::len)));
    for (name, color) in names {
        // A phrase is about the player with whom it begins, as in `Mortimer won by resignation`.
        let rest =
            name.filter(|it| side::color(it).is_none() && !means_draw(it)).and_then(|name| {
                let rest = text.strip_prefix(&name)?;
                Some(rest).filter(|rest| !rest.starts_with(char::is_alphanumeric))
            });
        if let Some(rest) = rest {
            text = format!("{color}{rest}").to_lowercase();
            break;
        }
    }
    text.replace('黒', " black ").replace('白', " white ").replace('の', " ")
}
