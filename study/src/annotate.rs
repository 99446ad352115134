//! Writes a review into its game, as marks, comments and variations.

use outflank_board::Move;
use outflank_records::{self as records, MoveNote, Record};

use crate::review::{Review, Severity, Verdict};

/// Each line that a review adds to a comment begins with this, so that the next can replace it.
const SIGNATURE: &str = "Outflank: ";

/// The words before a mark that the review has added, rather than found on the move.
const MARKED: &str = ", marked ";

impl Review {
    /// The game with each move's value, and with a mark, reasons and a better line for each
    /// mistake.
    ///
    /// The record's own notes and variations stay. The comments and marks of an earlier review are
    /// replaced, and a better move that already has a variation gets no second one.
    pub fn annotated(&self) -> Record {
        let mut record = self.record().clone();
        let moves: Vec<_> = record.game().moves().collect();
        let is_legal = "a review's lines are legal";
        record.annotate(&[], |note| replace_review(note, &self.summary())).expect(is_legal);
        // A pass gets no note: it has the value of the move before it, and with a note SGF would
        // have to write the pass, at which Edax stops reading.
        for verdict in self.moves().iter().filter(|verdict| verdict.played() != Move::Pass) {
            let before = &moves[..verdict.ply()];
            record
                .annotate(&moves[..=verdict.ply()], |it| write_verdict(it, verdict))
                .expect(is_legal);
            let better = [before, verdict.best_line()].concat();
            if verdict.mark().is_some() && record.node(&better[..=before.len()]).is_none() {
                record.add(&better).expect(is_legal);
            }
        }
        record
    }
}

fn write_verdict(note: &mut MoveNote, verdict: &Verdict) {
    replace_review(note, &[]);
    let mut text = format!("{} for {}", verdict.score(), verdict.position().side());
    if let Some(mark) = verdict.mark() {
        let mark = match mark {
            Severity::Mistake => records::Mark::MISTAKE,
            Severity::Blunder => records::Mark::BLUNDER,
        };
        // If a person has already marked the move, the review adds no mark of its own.
        if note.marks.iter().all(|mark| mark.symbol().is_none()) {
            note.marks.insert(0, mark);
            text += &format!("{MARKED}{mark}");
        }
        text += &format!("; {} gives {}.", verdict.best(), verdict.best_score());
        text.extend(verdict.reasons().iter().map(|reason| format!(" {reason}")));
    }
    note.add_comment(&format!("{SIGNATURE}{text}"));
}

/// Removes the lines and the mark that a review has added to a note, and adds these lines.
fn replace_review(note: &mut MoveNote, lines: &[String]) {
    let comment = note.comment.take().unwrap_or_default();
    let (reviewed, own): (Vec<_>, Vec<_>) =
        comment.lines().partition(|it| it.starts_with(SIGNATURE));
    let marks = reviewed.iter().filter_map(|line| line.split_once(MARKED)?.1.split(';').next());
    let marks: Vec<_> = marks.filter_map(records::Mark::parse).collect();
    note.marks.retain(|mark| !marks.contains(mark));
    note.add_comment(&own.join("\n"));
    lines.iter().for_each(|line| note.add_comment(&format!("{SIGNATURE}{line}")));
}
