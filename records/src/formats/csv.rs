//! Games as the rows of a spreadsheet, under a line that names the columns.

use std::fmt::{self, Write};

use outflank_board::{Color, Move, Position};

use crate::record::{Record, on_one_line};
use crate::result::GameResult;

/// The line that names the columns of [`display`], with no line end.
pub const HEADER: &str = "black,white,black_rating,white_rating,event,site,date,winner,\
    black_discs,white_discs,ending,imposed_moves,start,moves,board,side,expected_score,comment,margin";

pub(crate) const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// A game on one line, with no line end. Text that a spreadsheet would take for a formula or a
/// number begins with an apostrophe, and boards have `.` for an empty square for the same reason.
pub fn display(record: &Record) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let (result, game) = (record.result(), record.game());
        let discs = result.and_then(GameResult::discs);
        let margin = result.and_then(|result| result.score(Color::Black));
        let squares = |position: Position| position.squares_text().replace('-', ".");
        let start = game.start();
        let text = |text: &Option<String>| text.as_deref().map(text_cell);
        let is_plain_date = |date: &&String| date.starts_with(|it: char| it.is_ascii_digit());
        let mut moves = String::with_capacity(2 * game.history().len());
        game.moves().filter_map(Move::square).try_for_each(|square| write!(moves, "{square}"))?;
        let cells = [
            text(&record.black.name),
            text(&record.white.name),
            record.black.rating.map(|rating| rating.to_string()),
            record.white.rating.map(|rating| rating.to_string()),
            text(&record.event),
            text(&record.site),
            record.date.as_ref().filter(is_plain_date).map(|it| quoted(it)).or(text(&record.date)),
            result.map(|it| it.winner().map_or("draw".into(), |it| it.to_string().to_lowercase())),
            discs.map(|[black, _]| black.to_string()),
            discs.map(|[_, white]| white.to_string()),
            result.map(|result| result.ending().word().into()),
            Some(record.imposed_moves()).filter(|&count| count > 0).map(|count| count.to_string()),
            (start != Position::START && !game.history().is_empty())
                .then(|| format!("{} {}", squares(start), start.side().symbol())),
            Some(moves),
            Some(squares(game.position())),
            Some(game.position().side().symbol().into()),
            record.expected.score.map(|score| score.to_string()),
            text(&record.comment),
            margin.map(|margin| margin.to_string()),
        ];
        f.write_str(&cells.map(Option::unwrap_or_default).join(","))
    })
}

fn text_cell(text: &str) -> String {
    let text = on_one_line(text);
    quoted(&if needs_apostrophe(&text) { format!("'{text}") } else { text })
}

fn quoted(text: &str) -> String {
    let text = on_one_line(text);
    let is_plain = !text.contains(DELIMITERS) && !text.contains('"');
    if is_plain { text } else { format!("\"{}\"", text.replace('"', "\"\"")) }
}

/// Whether a spreadsheet would compute a text, or turn it into a number or a date.
pub(crate) fn needs_apostrophe(text: &str) -> bool {
    let text = text.trim_start_matches(|symbol: char| symbol == '\'' || symbol.is_whitespace());
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || (text.starts_with(|symbol: char| symbol.is_ascii_digit() || symbol == '.')
            && (!text.contains(char::is_alphabetic) || text.parse::<f64>().is_ok()))
}
