//! What an NBoard client asks.

use std::time::Duration;

use outflank_board::Move;
use outflank_records::{MoveNote, ggf};

use crate::connection::Request;

/// How long a search may continue after a new game or setting has arrived. The GUI follows those
/// with a `ping`, which stops it at once. A script that does not wait for replies sends no `ping`,
/// and this lets its short searches finish.
const PATIENCE_FOR_CHANGE: Duration = Duration::from_millis(500);
/// The same for the end of input, so that a closed GUI leaves no endless search behind.
const PATIENCE_FOR_END: Duration = Duration::from_secs(10);
/// Learning may continue this long even after a `ping`, because the GUI will not ask again.
const PATIENCE_TO_LEARN: Duration = Duration::from_secs(3);

pub enum Command<'a> {
    Hello,
    SetGame(&'a str),
    SetDepth(u32),
    SetContempt(f64),
    Move(Move, MoveNote),
    Ping(&'a str),
    Go,
    Hint(usize),
    Learn,
    Analyze,
    Quit,
}

impl<'a> Command<'a> {
    /// The command, unless it is one that the protocol says to ignore.
    pub fn parse(request: &'a Request) -> Option<Self> {
        Some(match split_word(&request.text) {
            _ if request.is_too_long => return None,
            ("nboard", _) => Self::Hello,
            ("set", setting) => match split_word(setting) {
                ("game", game) => Self::SetGame(game),
                ("depth", depth) => Self::SetDepth(depth.parse().ok()?),
                ("contempt", value) => Self::SetContempt(value.parse::<i32>().ok()?.into()),
                _ => return None,
            },
            ("ping", id) => Self::Ping(id),
            ("go", _) => Self::Go,
            ("hint", count) => Self::Hint(count.parse().ok()?),
            ("learn", _) => Self::Learn,
            ("analyze", _) => Self::Analyze,
            ("quit", _) => Self::Quit,
            // Version 1 sends a move without the word.
            ("move", mv) | (mv, _) => {
                let (mv, note) = ggf::parse_move(split_word(mv).0)?;
                Self::Move(mv, note)
            }
        })
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// How long a search may continue once this request, or the end of input, has arrived.
pub fn patience(input: Option<&Request>) -> Option<Duration> {
    match input.map_or(Some(Command::Quit), Command::parse)? {
        Command::Ping(_) => Some(Duration::ZERO),
        Command::SetGame(_)
        | Command::SetDepth(_)
        | Command::SetContempt(_)
        | Command::Move(..) => Some(PATIENCE_FOR_CHANGE),
        Command::Quit => Some(PATIENCE_FOR_END),
        Command::Hello | Command::Go | Command::Hint(_) | Command::Learn | Command::Analyze => None,
    }
}

pub fn patience_to_learn(input: Option<&Request>) -> Option<Duration> {
    patience(input).map(|time| time.max(PATIENCE_TO_LEARN))
}
