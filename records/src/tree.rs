//! The moves of a record: the game as played, and the notes and variations that hang on it.
//!
//! The game is a flat list, so a game without notes or variations costs nothing more. No game has
//! over 64 moves and 64 passes, which bounds the depth of every recursion over a tree.

use std::iter;

use outflank_board::{Game, IllegalMove, Move, Position};

use crate::note::MoveNote;

/// The note on the move that led to a position, and the variations that begin there.
#[derive(Clone, Debug, Default, PartialEq)]
struct Branch {
    note: MoveNote,
    /// Legal moves, each at most once. The move that the game went on with is not among them.
    variations: Vec<(Move, Branch)>,
}

static EMPTY: Branch = Branch { note: MoveNote::new(None, None), variations: Vec::new() };

impl Branch {
    fn index_of(&self, mv: Move) -> Option<usize> {
        self.variations.iter().position(|(listed, _)| *listed == mv)
    }

    fn variation_or_insert(&mut self, mv: Move) -> &mut Self {
        let index = self.index_of(mv).unwrap_or_else(|| {
            // Most positions have one continuation, and `push` alone would make room for four.
            self.variations.reserve_exact(1);
            self.variations.push((mv, Self::default()));
            self.variations.len() - 1
        });
        &mut self.variations[index].1
    }

    fn take_variation(&mut self, mv: Move) -> Option<Self> {
        Some(self.variations.remove(self.index_of(mv)?).1)
    }
}

/// A game with its notes and variations. Every `line` given to it is legal, with its passes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tree {
    game: Game,
    /// One for the start and each later position of the game, up to the last that has a note or a
    /// variation.
    branches: Vec<Branch>,
}

impl From<Game> for Tree {
    fn from(game: Game) -> Self {
        Self { game, branches: Vec::new() }
    }
}

impl Tree {
    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn into_game(self) -> Game {
        self.game
    }

    /// Whether there is no note and no variation.
    pub(crate) fn is_plain(&self) -> bool {
        self.branches.is_empty()
    }

    pub(crate) fn root(&self) -> Node<'_> {
        self.played_node(0)
    }

    /// The node after `ply` entries of the game's history.
    pub(crate) fn played_node(&self, ply: usize) -> Node<'_> {
        let history = self.game.history();
        Node {
            mv: ply.checked_sub(1).map(|last| history[last].1),
            position: history.get(ply).map_or(self.game.position(), |&(position, _)| position),
            branch: self.branches.get(ply).unwrap_or(&EMPTY),
            played: Some((self, ply)),
        }
    }

    /// Lets `play` extend the game. A variation that the new moves follow becomes part of it.
    // Out of line, this copies a large `Result` for every move: a sixth of the time to read WTHOR.
    #[inline(always)]
    pub(crate) fn extend_game<T>(&mut self, play: impl FnOnce(&mut Game) -> T) -> T {
        let length = self.game.history().len();
        let outcome = play(&mut self.game);
        if self.branches.len() > length {
            for &(_, mv) in &self.game.history()[length..] {
                let last = self.branches.last_mut().and_then(|last| last.take_variation(mv));
                self.branches.push(last.unwrap_or_default());
            }
            self.trim();
        }
        outcome
    }

    /// Takes back the game's moves after the first `length`, and makes them the first variation.
    pub(crate) fn shorten_game(&mut self, length: usize) {
        self.branches.resize_with(self.game.history().len() + 1, Branch::default);
        while self.game.history().len() > length
            && let Some(variation) = self.game.undo().zip(self.branches.pop())
        {
            self.branches[self.game.history().len()].variations.insert(0, variation);
        }
        self.trim();
    }

    /// The game's first `length` entries with their notes, and no variations.
    pub(crate) fn truncated(&self, length: usize) -> Self {
        let mut game = self.game.clone();
        while game.history().len() > length {
            game.undo();
        }
        self.only(game)
    }

    /// One of the tree's lines as a game, with its notes and no variations.
    pub(crate) fn only(&self, line: Game) -> Self {
        let mut branches = Vec::new();
        if !self.is_plain() {
            let mut moves = line.moves();
            let nodes = iter::successors(Some(self.root()), |node| node.child(moves.next()?));
            branches.extend(nodes.map(|it| Branch { note: it.note().clone(), ..EMPTY.clone() }));
        }
        let mut tree = Self { game: line, branches };
        tree.trim();
        tree
    }

    /// How many entries at the beginning of a line the game shares.
    pub(crate) fn shared_length(&self, line: &Game) -> usize {
        self.game.moves().zip(line.moves()).take_while(|(played, mv)| played == mv).count()
    }

    /// Changes the note at the end of a line, which is added if it is new.
    pub(crate) fn annotate(&mut self, line: &Game, edit: impl FnOnce(&mut MoveNote)) {
        edit(&mut self.branch_or_insert(line).note);
        self.trim();
    }

    pub(crate) fn annotate_last(&mut self, edit: impl FnOnce(&mut MoveNote)) {
        edit(&mut self.played_branch(self.game.history().len()).note);
        self.trim();
    }

    /// Removes the last move of a line, and all that follows it.
    pub(crate) fn delete(&mut self, mut line: Game) {
        let is_played = self.shared_length(&line) == line.history().len();
        let Some(mv) = line.undo() else { return };
        if is_played {
            self.shorten_game(line.history().len());
        }
        self.branch_or_insert(&line).take_variation(mv);
        self.trim();
    }

    /// Puts each move of a line first among the variations beside it.
    pub(crate) fn promote(&mut self, line: &Game) {
        let shared = self.shared_length(line);
        let mut branch = self.played_branch(shared);
        for mv in line.moves().skip(shared) {
            let variation = branch.take_variation(mv).unwrap_or_default();
            branch.variations.insert(0, (mv, variation));
            branch = &mut branch.variations[0].1;
        }
        self.trim();
    }

    /// Adds the lines and notes of a tree that starts where `line` ends.
    pub(crate) fn merge(&mut self, line: &mut Game, other: Node) -> Result<(), IllegalMove> {
        self.annotate(line, |note| note.merge(other.note()));
        for (mv, child) in other.children().filter_map(|child| Some((child.mv?, child))) {
            line.play(mv)?;
            self.merge(line, child)?;
            line.undo();
        }
        Ok(())
    }

    fn branch_or_insert(&mut self, line: &Game) -> &mut Branch {
        let shared = self.shared_length(line);
        line.moves().skip(shared).fold(self.played_branch(shared), Branch::variation_or_insert)
    }

    fn played_branch(&mut self, ply: usize) -> &mut Branch {
        if self.branches.len() <= ply {
            self.branches.resize_with(ply + 1, Branch::default);
        }
        &mut self.branches[ply]
    }

    /// Drops empty branches from the end, so that equal trees are stored alike.
    fn trim(&mut self) {
        while self.branches.pop_if(|last| *last == EMPTY).is_some() {}
    }
}

/// A position in a record's tree, with the move that led to it.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    mv: Option<Move>,
    position: Position,
    branch: &'a Branch,
    /// For a node of the game as played: its tree, and the number of moves and passes before it.
    played: Option<(&'a Tree, usize)>,
}

impl<'a> Node<'a> {
    /// The move that led here. The root has none.
    pub fn mv(self) -> Option<Move> {
        self.mv
    }

    /// The position after the move.
    pub fn position(self) -> Position {
        self.position
    }

    /// The note on the move, or on the start position.
    pub fn note(self) -> &'a MoveNote {
        &self.branch.note
    }

    /// Whether the node belongs to the game as played, rather than to a variation.
    pub fn is_played(self) -> bool {
        self.played.is_some()
    }

    /// Whether the game as played ends here. Any children are moves that were tried afterwards.
    pub fn is_end_of_game(self) -> bool {
        self.played.is_some_and(|(tree, ply)| ply == tree.game.history().len())
    }

    /// The continuations: the move that was played, if any, and then the variations.
    pub fn children(self) -> impl Iterator<Item = Node<'a>> + Clone {
        let played = self.played.filter(|_| !self.is_end_of_game());
        let variations = self.branch.variations.iter().filter_map(move |(mv, branch)| {
            let position = self.position.play(*mv).ok()?;
            Some(Node { mv: Some(*mv), position, branch, played: None })
        });
        played.map(|(tree, ply)| tree.played_node(ply + 1)).into_iter().chain(variations)
    }

    /// The continuation with this move, after a pass if one is forced.
    pub fn child(self, mv: Move) -> Option<Self> {
        self.children().find_map(|child| match child.mv {
            Some(listed) if listed == mv => Some(child),
            Some(Move::Pass) => child.child(mv),
            _ => None,
        })
    }

    /// This node and all below it, each before its children.
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        self.with_depths().map(|(_, node)| node)
    }

    /// The line from here to each node without children, beginning with the main line.
    pub(crate) fn lines(self) -> impl Iterator<Item = Game> + use<'a> {
        self.lines_to(|node| node.children().next().is_none())
    }

    /// The first line from here that reaches a position.
    pub(crate) fn line_to(self, position: Position) -> Option<Game> {
        self.lines_to(|node| node.position == position).next()
    }

    fn lines_to(self, is_wanted: impl Fn(Self) -> bool) -> impl Iterator<Item = Game> {
        let mut line = Game::new(self.position);
        self.with_depths().filter_map(move |(depth, node)| {
            if depth > 0 {
                while line.history().len() >= depth {
                    line.undo();
                }
                line.play(node.mv?).ok()?;
            }
            is_wanted(node).then(|| line.clone())
        })
    }

    fn with_depths(self) -> impl Iterator<Item = (usize, Node<'a>)> {
        let mut pending = vec![(0, self)];
        iter::from_fn(move || {
            let (depth, node) = pending.pop()?;
            let first = pending.len();
            pending.extend(node.children().map(|child| (depth + 1, child)));
            pending[first..].reverse();
            Some((depth, node))
        })
    }
}
