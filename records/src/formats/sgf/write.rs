use std::collections::HashSet;
use std::fmt::{self, Write};

use outflank_board::{Color, Move};

use super::properties::{self, MARKS, MOVE_TIME, OTHER_MARK, OTHER_TAG, TAGS};
use crate::date;
use crate::formats::builder::{flip_for_white, square_chars};
use crate::formats::header;
use crate::note::MoveNote;
use crate::number::parse_decimal;
use crate::record::{Record, TERMINATION};
use crate::result::{Ending, GameResult};
use crate::tree::Node;

/// A game tree with no line end, on one line unless a comment has several. Squares are spelled
/// `f5`.
pub fn display(record: &Record) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let mut out = Writer { text: String::with_capacity(640), latest: String::new() };
        out.text += "(;FF[4]GM[2]CA[UTF-8]SZ[8]";
        out.header(record);
        out.start(record)?;
        out.comment(record.root().note());
        out.continuations(record.root())?;
        out.text.push(')');
        f.write_str(&out.text)
    })
}

struct Writer {
    text: String,
    /// The name of the node's latest property, to which further values can be added.
    latest: String,
}

impl Writer {
    fn property(&mut self, name: &str, value: &str) {
        if self.latest != name {
            self.text += name;
            name.clone_into(&mut self.latest);
        }
        self.text.push('[');
        if value.contains(|it: char| it.is_control() || matches!(it, '\\' | ']' | ';')) {
            let escaped = header::printable(value).replace('\\', "\\\\").replace(']', "\\]");
            // A line that begins `(;` would pass for the next game after one that was cut short.
            self.text += &escaped.replace("(;", "(\\;");
        } else {
            self.text += value;
        }
        self.text.push(']');
    }

    /// Writes each tag as the property that means the same, or else in [`OTHER_TAG`]. A node may
    /// have a property only once, so a name that comes up again later goes there too.
    fn tags<'a>(&mut self, tags: impl Iterator<Item = (Option<&'a str>, &'a str, &'a str)>) {
        let (mut used, mut others) = (HashSet::new(), Vec::new());
        for (property, name, value) in tags {
            let is_list = self.latest == name;
            let own_name =
                Some(name).filter(|name| property.is_none() && properties::is_unreserved(name));
            match property.or(own_name).filter(|&it| used.insert(it) || is_list) {
                Some(property) => self.property(property, value),
                None => others.push(format!("{}:{value}", name.replace(':', "_"))),
            }
        }
        others.iter().for_each(|tag| self.property(OTHER_TAG, tag));
    }

    fn header(&mut self, record: &Record) {
        let mut tags = header::tags(record);
        tags.splice(..0, record.date.as_deref().map(|date| ("Date", date::for_sgf(date))));
        let mut result_value = None;
        if let Some(result) = record.result() {
            let (text, said) = result_text(result);
            result_value = Some(text);
            if said.ending() == result.ending() && record.tag(TERMINATION).is_none() {
                tags.retain(|(name, _)| *name != TERMINATION);
            }
            if said.short() != result.short() && Some(result) != record.result_on_board() {
                tags.push(("Result", result.short()));
            }
        }
        let property = |name: &str, value: &str| {
            let (property, _) = TAGS.iter().find(|(_, tag)| *tag == name)?;
            let is_number = || parse_decimal(value).is_some();
            match name {
                "TimeControl" => is_number().then_some(*property),
                "BlackRank" | "WhiteRank" => properties::is_rank(value).then_some(*property),
                _ => Some(*property),
            }
        };
        self.tags(tags.iter().map(|(name, value)| (property(name, value), *name, &**value)));
        result_value.iter().for_each(|value| self.property("RE", value));
    }

    fn start(&mut self, record: &Record) -> fmt::Result {
        let start = record.game().start();
        for (color, name) in [(Color::Black, "AB"), (Color::White, "AW")] {
            if !start.discs(color).is_empty() {
                self.text += name;
            }
            start
                .discs(color)
                .into_iter()
                .try_for_each(|square| write!(self.text, "[{square}]"))?;
        }
        // A game that sets up no disc would have the standard start.
        if start.empties() == 64 {
            self.text += "AE[d4][e4][d5][e5]";
        }
        self.latest.clear();
        write!(self.text, "PL[{}]", initial(start.side()))
    }

    /// Writes all that follows a node.
    fn continuations(&mut self, mut node: Node) -> fmt::Result {
        loop {
            let mut children = node.children();
            let Some(first) = children.next() else { return Ok(()) };
            if children.next().is_some() || node.is_end_of_game() {
                break;
            }
            self.node(first)?;
            node = first;
        }
        // The main line takes the first branch, so an empty one ends the game as played.
        if node.is_end_of_game() {
            self.text += "(;)";
        }
        node.children().try_for_each(|child| {
            self.text.push('(');
            let length = self.text.len();
            self.node(child)?;
            // A branch must begin with a node, and an implied pass has written none.
            if self.text.len() == length {
                self.text.push(';');
            }
            self.continuations(child)?;
            self.text.write_char(')')
        })
    }

    fn node(&mut self, node: Node) -> fmt::Result {
        let (mover, note) = (!node.position().side(), node.note());
        // Edax stops reading at a written pass, so one that the next move implies is left out.
        let is_implied =
            || note.is_blank() && !node.is_end_of_game() && node.children().count() > 0;
        match node.mv() {
            Some(Move::Play(square)) => {
                let [column, row] = square_chars(square);
                self.text.extend([';', initial(mover), '[', column, row, ']']);
            }
            _ if is_implied() => {}
            _ => write!(self.text, ";{}[PA]", initial(mover))?,
        }
        if !note.is_blank() {
            self.latest.clear();
            self.note(note, mover);
        }
        Ok(())
    }

    fn note(&mut self, note: &MoveNote, mover: Color) {
        for (index, mark) in note.marks.iter().enumerate() {
            // SGF allows a move one judgement.
            match MARKS.iter().find(|(listed, ..)| listed == mark && index == 0) {
                Some((_, name, value)) => self.property(name, value),
                None => self.property(OTHER_MARK, &mark.0.to_string()),
            }
        }
        if let Some(eval) = note.eval {
            self.property("V", &flip_for_white(eval, mover).to_string());
        }
        if let Some(time) = note.time {
            self.property(MOVE_TIME, &format!("{:.3}", time.as_secs_f64()));
        }
        self.tags(note.tags.iter().map(|tag| (None, &*tag.name, &*tag.value)));
        self.comment(note);
    }

    fn comment(&mut self, note: &MoveNote) {
        note.comment.iter().for_each(|comment| self.property("C", comment));
    }
}

/// The value of `RE`, and as much of the result as it says.
fn result_text(result: GameResult) -> (String, GameResult) {
    let Some(winner) = result.winner() else {
        return ("0".into(), GameResult::scored(0, Ending::Normal));
    };
    let lettered = |letter: &str, ending| (letter.into(), GameResult::won_by(winner, ending));
    let (how, said) = match (result.ending(), result.score(Color::Black)) {
        (Ending::Resignation, _) => lettered("R", Ending::Resignation),
        (Ending::Timeout, _) => lettered("T", Ending::Timeout),
        (Ending::Forfeit | Ending::Disconnection, _) => lettered("F", Ending::Forfeit),
        (_, Some(score)) => (score.abs().to_string(), GameResult::scored(score, Ending::Normal)),
        (_, None) => lettered("", Ending::Normal),
    };
    (format!("{}+{how}", initial(winner)), said)
}

fn initial(color: Color) -> char {
    if color == Color::Black { 'B' } else { 'W' }
}
