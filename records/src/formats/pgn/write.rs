use std::fmt::{self, Write};

use outflank_board::{Move, Position};

use super::syntax::{commands, escape_comment, write_tag};
use crate::date;
use crate::formats::{builder::square_chars, fen, header};
use crate::record::Record;
use crate::result::GameResult;
use crate::tree::Node;
use crate::variant::XOT_MOVES;

/// Six pairs of moves stay within PGN's 80 columns, even with passes.
const MOVES_PER_LINE: usize = 12;

/// A game on several lines, each with its line end. A blank line should come before the next game.
pub fn display(record: &Record) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let result = record.result().map_or("*".into(), GameResult::discs_or_points);
        let mut text = String::with_capacity(640);
        write_tags(&mut text, record, &result);
        let mut out = MoveText {
            text,
            omits_comments: omits_comments(record),
            on_line: MOVES_PER_LINE,
            needs_number: true,
        };
        out.game(record.root())?;
        writeln!(f, "{}\n{result}", out.text)
    })
}

/// Whether a game is written without comments. NBoard cannot read any, so a game that would have
/// them only for its times and evaluations goes without those.
pub(crate) fn omits_comments(record: &Record) -> bool {
    let needs_no_comment = |node: Node| node.is_played() && !node.note().is_annotation();
    record.is_plain() || record.root().descendants().all(needs_no_comment)
}

fn write_tags(out: &mut String, record: &Record, result: &str) {
    let mut tags = header::tags(record);
    tags.extend(record.date.as_deref().map(|date| ("Date", date::for_pgn(date))));
    // The standard's seven tags come first. NBoard also needs a time of day and two ratings.
    for (name, default) in [
        ("Event", "?"),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", "?"),
        ("Black", "?"),
        ("White", "?"),
        ("Result", result),
        ("Time", "??:??:??"),
        ("BlackElo", "0"),
        ("WhiteElo", "0"),
    ] {
        let given = tags.iter().position(|tag| tag.0 == name).map(|index| tags.remove(index).1);
        write_tag(out, name, given.as_deref().unwrap_or(default));
    }
    let margin = record.result().map(GameResult::short).filter(|short| short != result);
    tags.extend(margin.map(|margin| ("Margin", margin)));
    let start = record.game().start();
    tags.extend((start != Position::START).then(|| ("FEN", fen::text(start))));
    for (name, value) in tags {
        match name {
            "ImposedMoves" if record.imposed_moves() == XOT_MOVES => {
                write_tag(out, "Variant", "xot")
            }
            _ => write_tag(out, name, &value),
        }
    }
}

struct MoveText {
    text: String,
    omits_comments: bool,
    /// The number of moves on the current line. After a comment, the line counts as full.
    on_line: usize,
    /// Whether the next move needs its number even if it is the second of a pair.
    needs_number: bool,
}

impl MoveText {
    fn game(&mut self, root: Node) -> fmt::Result {
        if let Some(comment) = &root.note().comment {
            write!(self.text, "\n{{{}}}", escape_comment(comment))?;
        }
        if root.is_end_of_game() {
            return root.children().try_for_each(|child| self.variation(child, 0));
        }
        self.continuations(root, 0)
    }

    /// Writes all that follows a node, which is `ply` moves and passes from the start.
    fn continuations(&mut self, mut node: Node, mut ply: usize) -> fmt::Result {
        loop {
            let mut children = node.children();
            let Some(first) = children.next() else { return Ok(()) };
            self.annotated_move(first, ply)?;
            // A variation replaces a move, so one that continues the game repeats its last move.
            if first.is_end_of_game() && first.children().next().is_some() {
                self.in_parentheses(|out| {
                    out.bare_move(first, ply)?;
                    out.continuations(first, ply + 1)
                })?;
            }
            children.try_for_each(|child| self.variation(child, ply))?;
            if first.is_end_of_game() {
                return Ok(());
            }
            (node, ply) = (first, ply + 1);
        }
    }

    fn variation(&mut self, first: Node, ply: usize) -> fmt::Result {
        self.in_parentheses(|out| {
            out.annotated_move(first, ply)?;
            out.continuations(first, ply + 1)
        })
    }

    fn in_parentheses(&mut self, write: impl FnOnce(&mut Self) -> fmt::Result) -> fmt::Result {
        self.text += "\n(";
        (self.on_line, self.needs_number) = (0, true);
        write(self)?;
        (self.on_line, self.needs_number) = (MOVES_PER_LINE, true);
        self.text.write_char(')')
    }

    fn bare_move(&mut self, node: Node, ply: usize) -> fmt::Result {
        match self.on_line {
            0 => {}
            MOVES_PER_LINE => self.text.push('\n'),
            _ => self.text.push(' '),
        }
        self.on_line = self.on_line % MOVES_PER_LINE + 1;
        if ply.is_multiple_of(2) {
            write!(self.text, "{}. ", ply / 2 + 1)?;
        } else if self.needs_number {
            write!(self.text, "{}... ", ply / 2 + 1)?;
        }
        self.needs_number = false;
        match node.mv() {
            Some(Move::Play(square)) => self.text.extend(square_chars(square)),
            // Edax and NBoard know no other spelling.
            _ => self.text += "--",
        }
        Ok(())
    }

    fn annotated_move(&mut self, node: Node, ply: usize) -> fmt::Result {
        self.bare_move(node, ply)?;
        if self.omits_comments {
            return Ok(());
        }
        let note = node.note();
        for (index, mark) in note.marks.iter().enumerate() {
            match mark.symbol().filter(|_| index == 0) {
                Some(symbol) => self.text += symbol,
                None => write!(self.text, " ${}", mark.0)?,
            }
        }
        let comment = commands(note, !node.position().side())
            + &escape_comment(note.comment.as_deref().unwrap_or_default());
        if !comment.is_empty() {
            write!(self.text, " {{{}}}", comment.trim_end())?;
            (self.on_line, self.needs_number) = (MOVES_PER_LINE, true);
        }
        Ok(())
    }
}
