//! An ordinary tree of moves, read as a repertoire, and the edits that keep it one.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use outflank_board::{Color, Game, Move, Position};
use outflank_book::Opening;
use outflank_records::{Mark, MoveNote, Node, Record, Tag};

use super::error::RepertoireError;
use super::forecast::move_to;

/// SGF's property for the name of a node.
const NAME_TAG: &str = "N";

/// One side's opening moves, and the replies that it expects.
///
/// Any tree is a repertoire. Where it gives the player several moves, all are theirs, except that
/// a move marked `!` displaces the others, and one marked `?` or `??` gives way to them.
#[derive(Clone, Debug)]
pub struct Repertoire {
    record: Record,
    color: Color,
    places: HashMap<Position, Place>,
    /// The keys of `places`, each before those that follow from it.
    order: Vec<Position>,
}

/// A position of the repertoire, which may stand in its tree several times.
#[derive(Clone, Debug, Default)]
struct Place {
    /// The lines of its nodes. The first is where its continuations are written.
    lines: Vec<Vec<Move>>,
    moves: Vec<(Position, Standing)>,
    name: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Rejected,
    Plain,
    Preferred,
}

impl Standing {
    fn of(mark: Mark) -> Self {
        match mark {
            Mark::GOOD | Mark::BRILLIANT => Self::Preferred,
            Mark::MISTAKE | Mark::BLUNDER => Self::Rejected,
            _ => Self::Plain,
        }
    }
}

impl Repertoire {
    /// The tag that says whose repertoire a tree is: `black` or `white`.
    pub const TAG: &str = "Repertoire";

    /// Reads a tree as the repertoire of one side, and tags it so.
    pub fn new(mut record: Record, color: Color) -> Self {
        if Self::stated_color(&record) != Some(color) {
            record.set_tag(Self::TAG, Some(&color.to_string().to_lowercase()));
        }
        let mut repertoire = Self { record, color, places: HashMap::new(), order: Vec::new() };
        repertoire.index();
        repertoire
    }

    /// Gives a tree without a name one that says whose it is, and whom it is meant `against`.
    pub(super) fn name_if_unnamed(&mut self, against: Option<&str>) {
        if self.record.tag(Record::NAME_TAG).is_none() {
            let against = against.map(|name| format!(" against {name}")).unwrap_or_default();
            let name = format!("{} repertoire{against}", self.color);
            self.record.set_tag(Record::NAME_TAG, Some(&name));
        }
    }

    /// The side that a tree's tag names.
    pub fn stated_color(record: &Record) -> Option<Color> {
        let is_named = |color: &Color| {
            record.tag(Self::TAG).is_some_and(|tag| tag.eq_ignore_ascii_case(&color.to_string()))
        };
        [Color::Black, Color::White].into_iter().find(is_named)
    }

    /// The side that a tree's tag names. Without one, it is the side with fewer alternatives, and
    /// then the one that has the last word in more lines.
    pub fn likely_color(record: &Record) -> Color {
        let evidence = |color: Color| {
            let turns = record.root().descendants().filter(|it| it.position().side() == color);
            let counts = Vec::from_iter(turns.map(|node| node.children().count()));
            let alternatives: usize = counts.iter().map(|count| count.saturating_sub(1)).sum();
            (alternatives, counts.iter().filter(|&&count| count == 0).count())
        };
        Self::stated_color(record).unwrap_or_else(|| {
            if evidence(Color::White) < evidence(Color::Black) {
                Color::White
            } else {
                Color::Black
            }
        })
    }

    /// The tree.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The player's side.
    pub fn color(&self) -> Color {
        self.color
    }

    /// The positions in which the player must know a move, as their canonical images.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.order.iter().copied().filter(|&position| self.asks(position))
    }

    /// The moves that the tree gives in a position or a mirror image of it: the player's own, or
    /// the replies that they expect.
    pub fn moves(&self, position: Position) -> Vec<Move> {
        self.afters(position.canonical().0).map(|after| move_to(position, after)).collect()
    }

    /// The lines that the player would follow, each to its end or to where it transposes.
    pub fn lines(&self) -> Vec<Game> {
        let (mut lines, mut pending) = (Vec::new(), vec![Game::new(self.record.game().start())]);
        let mut seen = HashSet::new();
        while let Some(line) = pending.pop() {
            let position = line.position().canonical().0;
            let afters = Vec::from_iter(self.afters(position));
            if afters.is_empty() || !seen.insert(position) {
                lines.push(line);
                continue;
            }
            for after in afters.into_iter().rev() {
                let mut longer = line.clone();
                extend(&mut longer, after);
                pending.push(longer);
            }
        }
        lines
    }

    /// The last name on a line: the player's own for a position, or that of a well-known opening.
    pub fn name(&self, line: &Game) -> Option<&str> {
        let before = line.history().iter().map(|&(position, _)| position);
        before.chain([line.position()]).rev().find_map(|position| {
            let own = self.places.get(&position.canonical().0).and_then(|it| it.name.as_deref());
            own.or_else(|| Opening::at(position).map(|opening| opening.name()))
        })
    }

    /// Names the last position of a line, which is added if it is new. An empty name removes it.
    pub fn set_name(&mut self, line: &Game, name: &str) -> Result<(), RepertoireError> {
        if !self.contains(line.position().canonical().0) {
            self.add(line)?;
        }
        let mut tag =
            Some(name.trim()).filter(|it| !it.is_empty()).map(|it| Tag::new(NAME_TAG, it));
        for line in self.places[&line.position().canonical().0].lines.clone() {
            self.annotate(&line, |note| {
                note.tags.retain(|tag| tag.name != NAME_TAG);
                note.tags.extend(tag.take());
            });
        }
        self.index();
        Ok(())
    }

    /// Adds a line from where it last leaves the repertoire, in the tree's own orientation. A move
    /// of the player's that differs from the tree's is marked `!`, and so displaces it; nothing is
    /// deleted. Returns the positions in which the player's move has changed.
    pub fn add(&mut self, line: &Game) -> Result<Vec<Position>, RepertoireError> {
        let before = line.history().iter().map(|&(position, _)| position);
        let keys = Vec::from_iter(before.chain([line.position()]).map(|it| it.canonical().0));
        if !keys.iter().any(|&position| self.contains(position)) {
            return Err(RepertoireError::Unconnected);
        }
        let is_departure = |step: &[Position]| {
            self.contains(step[0]) && !self.afters(step[0]).any(|after| after == step[1])
        };
        let first = keys.windows(2).rposition(is_departure).unwrap_or(keys.len());
        let mut changed = Vec::new();
        for step in keys[first..].windows(2) {
            let (position, after) = (step[0], step[1]);
            if self.afters(position).any(|known| known == after) {
                continue;
            }
            let displaces = self.asks(position);
            if displaces {
                self.remove_praise(position);
                changed.push(position);
            }
            let mut line = self.line(position);
            extend(&mut line, after);
            let moves = Vec::from_iter(line.moves());
            self.annotate(&moves, |note| note.marks.extend(displaces.then_some(Mark::GOOD)));
            self.index();
        }
        self.edit(|_| {});
        Ok(changed)
    }

    fn remove_praise(&mut self, position: Position) {
        for line in self.places[&position].lines.clone() {
            let children = self.record.node(&line).into_iter().flat_map(Node::children);
            for mv in Vec::from_iter(children.filter_map(Node::mv)) {
                self.annotate(&[&line[..], &[mv]].concat(), |note| {
                    note.marks.retain(|&mark| Standing::of(mark) != Standing::Preferred);
                });
            }
        }
    }

    fn annotate(&mut self, line: &[Move], edit: impl FnOnce(&mut MoveNote)) {
        self.record.annotate(line, edit).expect("the line is legal");
    }

    /// Changes the tree. Its main line then goes on to a leaf, unless it is a game with a result.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Record)) {
        change(&mut self.record);
        let mut main = Vec::from_iter(self.record.game().moves());
        let next = self.record.node(&main).and_then(|end| end.children().next()?.mv());
        if self.record.result().is_none() {
            main.extend(next);
            self.record.make_main_line(&main).expect("the line is in the tree");
        }
        self.index();
    }

    pub(super) fn root(&self) -> Position {
        self.record.game().start().canonical().0
    }

    /// Every canonical position, each before those that follow from it.
    pub(super) fn order(&self) -> &[Position] {
        &self.order
    }

    pub(super) fn contains(&self, canonical: Position) -> bool {
        self.places.contains_key(&canonical)
    }

    /// Whether the player must know a move in a canonical position.
    pub(super) fn asks(&self, canonical: Position) -> bool {
        canonical.side() == self.color
            && self.afters(canonical).next().is_some()
            && !canonical.must_pass()
    }

    /// Where the tree's moves lead from a canonical position.
    pub(super) fn afters(&self, canonical: Position) -> impl Iterator<Item = Position> {
        self.places.get(&canonical).into_iter().flat_map(|it| it.moves.iter().map(|mv| mv.0))
    }

    /// The tree's line to a canonical position that it contains.
    pub(super) fn line(&self, canonical: Position) -> Game {
        let mut line = Game::new(self.record.game().start());
        for &mv in &self.places[&canonical].lines[0] {
            line.play(mv).expect("the line is in the tree");
        }
        line
    }

    fn index(&mut self) {
        let mut places = HashMap::new();
        gather(self.record.root(), &mut Vec::new(), &mut places);
        let (mut order, mut seen) = (vec![self.root()], HashSet::new());
        let mut done = 0;
        while let Some(&position) = order.get(done) {
            let moves = &mut places.entry(position).or_default().moves;
            let highest = moves.iter().map(|&(_, standing)| standing).max();
            moves.retain(|it| position.side() != self.color || Some(it.1) == highest);
            order.extend(moves.iter().map(|&(after, _)| after).filter(|&it| seen.insert(it)));
            done += 1;
        }
        seen.insert(self.root());
        places.retain(|position, _| seen.contains(position));
        order.sort_by_key(|&position| depth(position));
        (self.places, self.order) = (places, order);
    }
}

/// Sorts each position before those that follow from it.
pub(super) fn depth(position: Position) -> impl Ord + Copy {
    (Reverse(position.empties()), !position.must_pass())
}

/// Plays the move that leads to a mirror image of the canonical position `after`.
pub(super) fn extend(line: &mut Game, after: Position) {
    line.play(move_to(line.position(), after)).expect("the move is legal");
}

/// Enters a node and all below it, and returns its canonical position.
fn gather(node: Node, line: &mut Vec<Move>, places: &mut HashMap<Position, Place>) -> Position {
    let key = node.position().canonical().0;
    let place = places.entry(key).or_default();
    let is_continued = place.moves.is_empty() && node.children().next().is_some();
    place.lines.insert(if is_continued { 0 } else { place.lines.len() }, line.clone());
    let name = node.note().tags.iter().find(|tag| tag.name == NAME_TAG);
    place.name = place.name.take().or(name.map(|tag| tag.value.clone()));
    for child in node.children() {
        line.extend(child.mv());
        let after = gather(child, line, places);
        line.pop();
        let marks = child.note().marks.iter().map(|&mark| Standing::of(mark));
        let standing = marks.max().unwrap_or(Standing::Plain);
        let moves = &mut places.entry(key).or_default().moves;
        match moves.iter_mut().find(|(listed, _)| *listed == after) {
            Some((_, listed)) => *listed = standing.max(*listed),
            None => moves.push((after, standing)),
        }
    }
    key
}
