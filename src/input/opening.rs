//! An argument that names an opening, perhaps with more moves after the name.

use anyhow::{Context, Result};
use outflank_board::Game;
use outflank_book::Opening;
use outflank_records::transcript;
use outflank_study::continue_opening;

/// The moves that `Tiger` or `Tiger f4` stands for, or `None` if the text is not meant as a name.
pub fn named_opening(text: &str) -> Option<Result<Game>> {
    let found = Opening::find(text);
    // A board has only letters and dashes too, but it is longer than any name.
    if text.len() < 64 && (found.is_ok() || (text.len() >= 2 && may_be_name(text))) {
        let game = found.map(|opening| opening.game().clone());
        return Some(game.with_context(|| format!("{text:?} is no file and no move list")));
    }
    let before_digit = &text[..text.find(|it: char| it.is_ascii_digit())?];
    let (name, moves) = text.split_at(before_digit.rfind(' ')?);
    let game = match Opening::find(name) {
        // `Tiger: f5d6` is a move list with a label.
        _ if !may_be_name(&name.replace('.', "")) => return None,
        Ok(opening) => continue_opening(opening, moves)?.map_err(anyhow::Error::from),
        Err(unknown) if unknown.suggestions().is_empty() => return None,
        Err(_) if transcript::parse(text).is_ok() => return None,
        Err(unknown) => Err(unknown.into()),
    };
    Some(game.with_context(|| format!("{text:?}")))
}

fn may_be_name(text: &str) -> bool {
    text.chars().all(|it| it.is_alphabetic() || " '’-".contains(it))
}
