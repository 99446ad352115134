//! Sharing proofs between neighbouring verdicts.
//!
//! The value of the move played in one verdict, and that of the best move in the next, are the
//! value of one position. They come from different searches, of which only one may have proven it.

use outflank_engine::Score;

use super::valuer::ValuedLine;
use super::verdict::{Source, Verdict};

/// Replaces each estimate of a position that a neighbouring verdict has proven.
pub fn share(verdicts: &mut [Verdict]) {
    // Backwards: a proven position proves the move that led to it.
    for ply in (1..verdicts.len()).rev() {
        if let [.., before, after] = &mut verdicts[..=ply]
            && after.best.is_exact
            && after.is_best_proven
        {
            prove_played(before, ValuedLine::from_reply(before.played(), after.best.clone()));
        }
    }
    // Forwards: a proven move proves the position that it leads to.
    for ply in 1..verdicts.len() {
        if let [.., before, after] = &mut verdicts[..=ply]
            && before.played.is_exact
            && !after.is_exact()
        {
            prove_position(after, before.played.reply());
        }
    }
}

fn prove_played(verdict: &mut Verdict, played: ValuedLine) {
    let is_unbeatable =
        verdict.position.legal_moves().len() <= 1 || played.score == Score::from_discs(64);
    if is_unbeatable || verdict.best() == verdict.played() || verdict.best.score <= played.score {
        verdict.best = played.clone();
    }
    verdict.played = played;
    verdict.is_best_proven |= is_unbeatable && verdict.source != Source::Imposed;
}

/// Applies the proven value of the verdict's position. `best` has no moves if the proof names none.
fn prove_position(verdict: &mut Verdict, mut best: ValuedLine) {
    let played = verdict.played();
    let has_no_choice =
        verdict.position.legal_moves().len() <= 1 || best.score == Score::from_discs(-64);
    if best.moves.first() == Some(&played) {
        verdict.played = best.clone();
    } else if has_no_choice && !verdict.played.is_exact {
        verdict.played = ValuedLine { moves: vec![played], ..best };
    }
    verdict.played.score = verdict.played.score.min(best.score);
    if verdict.source == Source::Imposed {
        verdict.best = verdict.played.clone();
        return;
    }
    if best.score == verdict.played.score {
        best = verdict.played.clone();
    } else if best.moves.is_empty() {
        // The score is proven but not which move achieves it, so the search's choice stands.
        if verdict.best() == played && verdict.played.is_exact {
            return;
        }
        best = ValuedLine { score: best.score, is_exact: false, ..verdict.best.clone() };
        if verdict.best() == played {
            verdict.played = best.clone();
        }
    }
    verdict.is_best_proven = best.is_exact;
    verdict.best = best;
}
