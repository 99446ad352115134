//! Editing a record's tree. An edit that fails changes nothing.

use std::iter;

use outflank_board::{Game, IllegalMove, Move};

use super::{Record, play};
use crate::error::Error;
use crate::note::MoveNote;
use crate::tree::Node;

impl Record {
    /// Adds the moves of a line that the tree lacks, as the last variation where they branch off.
    /// The game as played stays as it is, even if the line continues it.
    ///
    /// ```
    /// use outflank_records::{Mark, pgn, sgf};
    ///
    /// let mut record = pgn::parse("1. f5 d6")?;
    /// let line = ["f5".parse()?, "f6".parse()?];
    /// record.add(&line)?;
    /// record.annotate(&line, |note| note.add_mark(Mark::GOOD))?;
    /// assert!(sgf::display(&record).to_string().ends_with(";B[f5](;W[d6])(;W[f6]TE[1]))"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add(&mut self, line: &[Move]) -> Result<(), IllegalMove> {
        self.annotate(line, |_| {})
    }

    /// Changes the note at the end of a line, which is added if it is new. The empty line gives the
    /// note on the start position, of which files keep only the comment.
    pub fn annotate(
        &mut self,
        line: &[Move],
        edit: impl FnOnce(&mut MoveNote),
    ) -> Result<(), IllegalMove> {
        self.tree.annotate(&self.played_out(line)?, edit);
        Ok(())
    }

    /// Removes the last move of a line and all that follows it, and says whether the tree had it.
    /// If the move was played, the game ends before it: no variation takes its place.
    pub fn delete(&mut self, line: &[Move]) -> bool {
        let Some(game) = self.existing(line).filter(|_| !line.is_empty()) else { return false };
        if self.tree.shared_length(&game) == game.history().len() {
            self.forget_end();
        }
        self.tree.delete(game);
        true
    }

    /// Makes a line the first variation wherever it branches off, and says whether the tree has it.
    /// The game as played stays as it is.
    pub fn promote(&mut self, line: &[Move]) -> bool {
        self.existing(line).map(|line| self.tree.promote(&line)).is_some()
    }

    /// Makes a line the game as played, continued by the first variation at each later move. The
    /// moves that it replaces become a variation, and their result is dropped.
    pub fn make_main_line(&mut self, line: &[Move]) -> Result<(), IllegalMove> {
        let mut game = self.played_out(line)?;
        let shared = self.tree.shared_length(&game);
        if shared == game.history().len() {
            return Ok(());
        }
        let rest = iter::successors(self.node(line), |node| node.children().next());
        rest.skip(1).filter_map(Node::mv).try_for_each(|mv| game.play(mv))?;
        self.end_game_after(shared);
        self.forget_end();
        self.tree.extend_game(|played| *played = game);
        Ok(())
    }

    /// Ends the game as played after `length` entries of its history. The later moves become the
    /// first variation there, and their result is dropped.
    pub fn end_game_after(&mut self, length: usize) {
        if length < self.game().history().len() {
            self.forget_end();
            self.tree.shorten_game(length);
        }
    }

    /// Adds the lines and notes of another record, which starts from a position in this one's tree.
    /// This record keeps its game, players and result. Merging a record again changes nothing.
    pub fn merge(&mut self, other: &Self) -> Result<(), Error> {
        let mut line = self.root().line_to(other.game().start()).ok_or_else(|| {
            Error::malformed("the games cannot be merged: they start from different positions")
        })?;
        self.tree.merge(&mut line, other.root()).map_err(|it| Error::malformed(it.to_string()))
    }

    fn existing(&self, line: &[Move]) -> Option<Game> {
        self.node(line).and_then(|_| self.played_out(line).ok())
    }

    /// A line as a game from the record's start, with its passes.
    fn played_out(&self, line: &[Move]) -> Result<Game, IllegalMove> {
        let mut game = Game::new(self.game().start());
        line.iter().try_for_each(|&mv| play(&mut game, mv))?;
        Ok(game)
    }
}
