//! The three-way merge of two versions of a record.
//!
//! It joins the work of two tabs, and a backup with the library. It also makes undo safe: undoing
//! merges the change from "after" back to "before" into the present version, so what another tab
//! has added since then stays.

use outflank_board::Move;
use outflank_records::{MoveNote, Node, Record};

use crate::board::Error;

/// Makes both the changes from `base` to `ours` and those from `base` to `theirs`. Where they
/// conflict, all moves and comments of both stay, and `theirs` decides the rest.
pub fn three_way(base: &Record, ours: &Record, theirs: &Record) -> Result<Record, Error> {
    if ours.game().start() != theirs.game().start() {
        return Err(Error::OtherStart);
    }
    let mut merged = Record::from(theirs.game().start());
    let roots = [base, ours, theirs].map(|record| Some(record.root()));
    add_nodes(&mut merged, &mut Vec::new(), roots)?;

    let played = with_the_main_line(base, ours, theirs);
    played.game().moves().try_for_each(|mv| merged.play(mv, MoveNote::default()))?;
    merged.set_result(played.result());
    merged.set_imposed_moves(played.imposed_moves());

    let versions = [base, ours, theirs];
    merged.black = pick(versions.map(|it| &it.black));
    merged.white = pick(versions.map(|it| &it.white));
    merged.event = pick(versions.map(|it| &it.event));
    merged.site = pick(versions.map(|it| &it.site));
    merged.date = pick(versions.map(|it| &it.date));
    merged.expected = pick(versions.map(|it| &it.expected));
    merged.comment = join_texts(versions.map(|it| &it.comment));
    merged.tags = join_lists(versions.map(|it| &it.tags[..]), |a, b| a.name == b.name);
    Ok(merged)
}

/// The version whose main line and result the merge takes.
fn with_the_main_line<'a>(base: &Record, ours: &'a Record, theirs: &'a Record) -> &'a Record {
    let is_unchanged = |it: &Record| it.game() == base.game() && it.result() == base.result();
    let continues_theirs =
        theirs.result().is_none() && ours.game().history().starts_with(theirs.game().history());
    if is_unchanged(theirs) || (!is_unchanged(ours) && continues_theirs) { ours } else { theirs }
}

/// Adds the node at `line`, and those below it that neither version has deleted.
fn add_nodes(
    merged: &mut Record,
    line: &mut Vec<Move>,
    nodes: [Option<Node>; 3],
) -> Result<(), Error> {
    let [base, ours, theirs] = nodes;
    let blank = MoveNote::default();
    let notes = nodes.map(|node| node.or(base).map_or(&blank, Node::note));
    merged.annotate(line, |note| *note = join_notes(notes))?;

    let moves_of = |node: Option<Node>| -> Vec<Move> {
        node.into_iter().flat_map(Node::children).filter_map(Node::mv).collect()
    };
    let is_reordered = moves_of(ours) != moves_of(base);
    let [mut moves, mut rest] =
        if is_reordered { [ours, theirs] } else { [theirs, ours] }.map(moves_of);
    rest.retain(|mv| !moves.contains(mv));
    moves.append(&mut rest);
    for mv in moves {
        let children = nodes.map(|node| node?.child(mv));
        let is_deleted = match children {
            [Some(base), Some(kept), None] | [Some(base), None, Some(kept)] => {
                !has_additions(kept, base)
            }
            _ => false,
        };
        if !is_deleted {
            line.push(mv);
            add_nodes(merged, line, children)?;
            line.pop();
        }
    }
    Ok(())
}

/// Whether there is a move or a note at or below `node` that `base` lacks.
fn has_additions(node: Node, base: Node) -> bool {
    let is_new = |child: Node| {
        child.mv().and_then(|mv| base.child(mv)).is_none_or(|base| has_additions(child, base))
    };
    (node.note() != base.note() && !node.note().is_blank()) || node.children().any(is_new)
}

fn join_notes(notes: [&MoveNote; 3]) -> MoveNote {
    let mut note = MoveNote::new(pick(notes.map(|it| &it.eval)), pick(notes.map(|it| &it.time)));
    note.comment = join_texts(notes.map(|it| &it.comment));
    note.marks = pick(notes.map(|it| &it.marks));
    note.tags = join_lists(notes.map(|it| &it.tags[..]), PartialEq::eq);
    note
}

/// Ours if only we changed the value, and else theirs.
fn pick<T: Clone + PartialEq>([base, ours, theirs]: [&T; 3]) -> T {
    if theirs == base { ours } else { theirs }.clone()
}

/// Keeps both texts if both were changed, unless one holds the other.
fn join_texts(texts @ [base, ours, theirs]: [&Option<String>; 3]) -> Option<String> {
    if ours == base || theirs == base {
        return pick(texts);
    }
    match (ours, theirs) {
        (Some(ours), Some(theirs)) if theirs.contains(ours) => Some(theirs.clone()),
        (Some(ours), Some(theirs)) if !ours.contains(theirs) => Some(format!("{theirs}\n{ours}")),
        _ => ours.clone().or(theirs.clone()),
    }
}

/// Their items without those that we removed, and then each of our new ones that has no `rival`.
fn join_lists<T: Clone + PartialEq>(
    [base, ours, theirs]: [&[T]; 3],
    are_rivals: impl Fn(&T, &T) -> bool,
) -> Vec<T> {
    let kept: Vec<_> = theirs.iter().filter(|it| ours.contains(it) || !base.contains(it)).collect();
    let is_added = |it: &&T| !base.contains(it) && !kept.iter().any(|kept| are_rivals(kept, it));
    kept.iter().copied().chain(ours.iter().filter(is_added)).cloned().collect()
}
