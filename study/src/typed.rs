//! Lines of play as people type them on a command line.

use outflank_board::{Game, Move, Position};
use outflank_book::Opening;
use outflank_records::{Error, Filter, transcript};

/// Whether some words are the single moves and move numbers of one game. They are not if each
/// could be a game of one move, as in `f5 d3`, or if a bare number comes last, as in `f5 12`.
pub fn is_one_game(words: &[&str]) -> bool {
    let Some(moves) = words.iter().map(|word| numbered_move(word)).collect::<Option<Vec<_>>>()
    else {
        return false;
    };
    let is_first_move = |mv: &Option<Move>| mv.is_some_and(|mv| Position::START.play(mv).is_ok());
    moves.iter().any(Option::is_some)
        && !moves.iter().all(is_first_move)
        && words.last().is_some_and(|word| !word.bytes().all(|it| it.is_ascii_digit()))
}

/// Reads `f5`, `f5,` and `1.f5` as a move, and `1.` as a number with no move.
fn numbered_move(word: &str) -> Option<Option<Move>> {
    let after_digits = word.trim_start_matches(|it: char| it.is_ascii_digit());
    let has_number = after_digits.len() < word.len();
    let name = if has_number { after_digits.trim_start_matches(['.', ')']) } else { word };
    match name.trim_end_matches(',') {
        "" => has_number.then_some(None),
        name => name.parse().ok().map(Some),
    }
}

/// An opening with more moves after it, as in `Tiger f4`. `None` if the name is only a label on a
/// game from the start, as in `Tiger f5d6c3d3c4`, or if `moves` holds other text.
pub fn continue_opening(opening: &Opening, moves: &str) -> Option<Result<Game, Error>> {
    let continued = transcript::parse(&format!("{} {moves}", transcript::display(opening.game())));
    let mut through = Filter::default();
    through.through = Some(opening.game().position());
    let is_label =
        transcript::parse(moves).is_ok_and(|game| continued.is_err() || through.matches(&game));
    let has_other_text = continued.as_ref().is_ok_and(|record| record.comment.is_some());
    (!is_label && !has_other_text).then(|| continued.map(|record| record.into_game()))
}
