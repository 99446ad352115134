//! Lets a board stand on the command line without `--` before its dashes, or quotes around it.

use std::ffi::{OsStr, OsString};
use std::iter;

use outflank_board::Color;
use outflank_records::obf;

/// No flag is nearly as long as a board, so a long word with dashes is one however mistyped.
pub fn resembles_board(text: &str) -> bool {
    let word = text.split_whitespace().next().unwrap_or_default();
    !word.contains('=') && (obf::resembles(text) || (word.starts_with('-') && word.len() >= 56))
}

/// The program's arguments, with each board made into one argument that clap takes as a value.
pub fn command_line(words: Vec<OsString>) -> impl Iterator<Item = OsString> {
    let mut arguments = words.into_iter().peekable();
    iter::from_fn(move || {
        let argument = arguments.next()?;
        let Some(board) = argument.to_str().filter(|text| resembles_board(text)) else {
            return Some(argument);
        };
        // A space in front hides the dashes from clap, and means nothing in a board.
        let mut joined = OsString::from(if board.starts_with('-') { " " } else { "" });
        joined.push(board);
        if let Some(side) = arguments.next_if(|next| !board.contains(' ') && is_side(next)) {
            joined.extend([" ".into(), side]);
        }
        Some(joined)
    })
}

fn is_side(argument: &OsStr) -> bool {
    let text = argument.to_string_lossy().to_lowercase();
    let text = text.trim_end_matches(';');
    matches!(text, "black" | "white") || text.parse().ok().and_then(Color::from_symbol).is_some()
}
