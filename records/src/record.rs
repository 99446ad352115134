//! A game with its players, result, notes and variations.

mod edit;

use std::time::Duration;

use outflank_board::{Color, Game, IllegalMove, Move, Position};

use crate::date;
use crate::error::{Error, excerpt};
use crate::note::{MoveNote, Tag};
use crate::result::GameResult;
use crate::time_control::TimeControl;
use crate::tree::{Node, Tree};

/// The tag that keeps a file's own words for how a game ended.
pub(crate) const TERMINATION: &str = "Termination";

/// What a record says of one player.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlayerInfo {
    /// The name of the person or program.
    pub name: Option<String>,
    /// The rating before the game.
    pub rating: Option<f64>,
    /// The clock before the first move.
    pub clock: Option<TimeControl>,
}

/// The answers that a position file gives, in discs for the side to move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expected {
    /// The position's score: the highest on its line.
    pub score: Option<i32>,
    /// The scores of some or all moves, in the file's order.
    pub moves: Vec<(Move, i32)>,
    /// From a WTHOR game: a number of empties, and *Black's* score under perfect play from there.
    pub perfect_play: Option<(u32, i32)>,
}

/// A part of a record that its reader knew by name, but could not read and left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    /// What it is, in the singular: `rating`, `result`, `variation`.
    pub what: &'static str,
    /// The beginning of its text, or what is wrong with it.
    pub text: String,
}

/// A game and what is known about it. A position is a game with no moves.
///
/// The moves form a tree, whose main line is the game as played. A node of the tree is addressed by
/// its line: the moves that lead to it from the start, in which passes may be left out.
#[derive(Clone, Debug, Default)]
pub struct Record {
    tree: Tree,
    imposed_moves: usize,
    stated_result: Option<GameResult>,
    /// The player of the black discs.
    pub black: PlayerInfo,
    /// The player of the white discs.
    pub white: PlayerInfo,
    /// The tournament.
    pub event: Option<String>,
    /// The place or server.
    pub site: Option<String>,
    /// The date, as its source wrote it.
    pub date: Option<String>,
    /// Free text, such as an opening's name or the reason for a forfeit.
    pub comment: Option<String>,
    /// The scores given for the last position.
    pub expected: Expected,
    /// The file's other tags, in its order.
    pub tags: Vec<Tag>,
    /// What the reader had to leave out.
    pub unread: Vec<Unread>,
}

impl Record {
    /// The tag for the name of a game or a study, which is SGF's own property.
    pub const NAME_TAG: &str = "GN";

    /// The game as played: the start position and the main line, with every pass in it.
    pub fn game(&self) -> &Game {
        self.tree.game()
    }

    /// The game without what is known about it.
    pub fn into_game(self) -> Game {
        self.tree.into_game()
    }

    /// The position after the last move.
    pub fn position(&self) -> Position {
        self.game().position()
    }

    /// The start position, and the position after each move and pass.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.game().history().iter().map(|&(position, _)| position).chain([self.position()])
    }

    /// One note for each entry of the game's history.
    pub fn notes(&self) -> impl ExactSizeIterator<Item = &MoveNote> {
        (0..self.game().history().len()).map(|ply| self.tree.played_node(ply + 1).note())
    }

    /// The start position, from which the whole tree can be walked.
    pub fn root(&self) -> Node<'_> {
        self.tree.root()
    }

    /// The node at the end of a line, if the tree has that line.
    pub fn node(&self, line: &[Move]) -> Option<Node<'_>> {
        line.iter().try_fold(self.root(), |node, &mv| node.child(mv))
    }

    /// Whether there are only the moves of the game, with no note and no variation.
    pub fn is_plain(&self) -> bool {
        self.tree.is_plain()
    }

    /// The number of lines besides the game as played.
    pub fn variations(&self) -> usize {
        let is_leaf = |node: &Node| !node.is_played() && node.children().next().is_none();
        if self.is_plain() { 0 } else { self.root().descendants().filter(is_leaf).count() }
    }

    /// Each line from the start to a leaf as a game with its notes, beginning with the main line.
    /// Only the game as played has the result.
    pub fn lines(&self) -> impl Iterator<Item = Self> {
        self.root().lines().map(|line| self.with_tree(self.tree.only(line)))
    }

    /// The value of the first tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name)).map(|tag| &*tag.value)
    }

    /// Whether files can keep a tag of this name: it is a word, and not that of a record's field.
    pub fn is_tag_name(name: &str) -> bool {
        let is_word = name.chars().all(|it| it.is_alphanumeric() || it == '_');
        is_word && !name.is_empty() && !is_field_name(name)
    }

    /// Replaces or removes a tag.
    pub fn set_tag(&mut self, name: &str, value: Option<&str>) {
        self.tags.retain(|tag| !tag.name.eq_ignore_ascii_case(name));
        self.tags.extend(value.map(|value| Tag::new(name, value)));
    }

    /// How many entries at the beginning of the game's history were imposed on the players rather
    /// than chosen by them: 8 in an XOT game, and 0 unless the file says so.
    pub fn imposed_moves(&self) -> usize {
        self.imposed_moves.min(self.game().history().len())
    }

    /// States how many entries at the beginning of the game's history were imposed.
    pub fn set_imposed_moves(&mut self, count: usize) {
        self.imposed_moves = count;
    }

    /// The year of the date, if it shows one.
    pub fn year(&self) -> Option<u16> {
        date::year(self.date.as_deref()?)
    }

    /// The month of the date, if it shows one beyond doubt.
    pub fn month(&self) -> Option<u8> {
        date::month(self.date.as_deref()?)
    }

    /// The game as it stood after `length` entries of its history, without variations. A game that
    /// is cut short has no result and no expected scores, since those belong to its end.
    pub fn truncated(&self, length: usize) -> Self {
        self.with_tree(self.tree.truncated(length))
    }

    fn with_tree(&self, tree: Tree) -> Self {
        let mut record = Self {
            tree,
            black: self.black.clone(),
            white: self.white.clone(),
            event: self.event.clone(),
            site: self.site.clone(),
            date: self.date.clone(),
            comment: self.comment.clone(),
            expected: self.expected.clone(),
            tags: self.tags.clone(),
            unread: Vec::new(),
            ..*self
        };
        if record.game() != self.game() {
            record.forget_end();
        }
        record
    }

    /// Forgets what was said about the end of the game, which has changed.
    fn forget_end(&mut self) {
        self.set_result(None);
        self.expected = Expected::default();
    }

    /// The player of one colour.
    pub fn player(&self, color: Color) -> &PlayerInfo {
        match color {
            Color::Black => &self.black,
            Color::White => &self.white,
        }
    }

    pub(crate) fn player_mut(&mut self, color: Color) -> &mut PlayerInfo {
        match color {
            Color::Black => &mut self.black,
            Color::White => &mut self.white,
        }
    }

    /// Extends the game by a move, after a pass if one is forced. An illegal move changes nothing.
    pub fn play(&mut self, mv: Move, note: MoveNote) -> Result<(), IllegalMove> {
        self.tree.extend_game(|game| play(game, mv))?;
        self.add_to_last_note(&note);
        Ok(())
    }

    pub(crate) fn add_to_last_note(&mut self, note: &MoveNote) {
        if !note.is_blank() {
            self.tree.annotate_last(|last| last.merge(note));
        }
    }

    /// The result, if the winner is known. Files can name the wrong winner, so a finished game is
    /// counted on its board, unless it was decided off the board, as by time or resignation.
    pub fn result(&self) -> Option<GameResult> {
        let off_board = self.stated_result.filter(|result| result.ending().is_off_board());
        off_board.or_else(|| self.result_on_board()).or(self.stated_result)
    }

    /// The result that the file states, if the finished board has another winner and overrules it.
    pub(crate) fn overruled_result(&self) -> Option<GameResult> {
        let winner = self.result()?.winner();
        self.stated_result.filter(|stated| stated.winner() != winner)
    }

    pub(crate) fn result_on_board(&self) -> Option<GameResult> {
        self.position().outcome().map(GameResult::from)
    }

    /// States the result of a game that its board does not decide.
    pub fn set_result(&mut self, result: Option<GameResult>) {
        self.stated_result = result;
        self.set_tag(TERMINATION, None);
    }

    /// The time left for `color`, if it has a clock: its main time, plus an increment for each of
    /// its moves and passes, less the time they took. It stops at zero.
    pub fn time_left(&self, color: Color) -> Option<Duration> {
        let clock = self.player(color).clock?;
        let (mut granted, mut used) = (clock.main, Duration::ZERO);
        for ((position, _), note) in self.game().history().iter().zip(self.notes()) {
            if position.side() == color {
                granted = granted.saturating_add(clock.increment);
                used = used.saturating_add(note.time.unwrap_or_default());
            }
        }
        Some(granted.saturating_sub(used))
    }

    /// Extends the game by a move as a file gives it, with its colour if the format has one.
    #[inline(always)]
    pub(crate) fn replay(&mut self, color: Option<Color>, mv: Move) -> Result<(), Error> {
        self.tree.extend_game(|game| replay(game, color, mv))
    }

    /// Changes the note at the end of a line from the start, or else on the game's last move.
    pub(crate) fn annotate_at(&mut self, line: Option<&Game>, edit: impl FnOnce(&mut MoveNote)) {
        match line {
            Some(line) => self.tree.annotate(line, edit),
            None => self.tree.annotate_last(edit),
        }
    }

    /// Reads a field's text with `parse`. Text that is there and cannot be read is noted as unread.
    pub(crate) fn read_field<T>(
        &mut self,
        what: &'static str,
        text: Option<&str>,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let text = text.map(str::trim).filter(|text| !is_placeholder(text))?;
        let value = parse(text);
        self.unread.extend(value.is_none().then(|| Unread { what, text: excerpt(text) }));
        value
    }

    /// The error for text that stands where the next move should.
    pub(crate) fn not_a_move(&self, text: &str) -> Error {
        not_a_move(self.game(), text)
    }

    /// Whether the game ends at a position. A closing pass that leads there is played.
    pub(crate) fn ends_at(&mut self, position: Position) -> bool {
        self.position() == position
            || (self.position().play(Move::Pass) == Ok(position)
                && self.play(Move::Pass, MoveNote::default()).is_ok())
    }

    /// The number of the next move, as messages count them: from 1, and without passes.
    pub(crate) fn next_number(&self) -> usize {
        next_number(self.game())
    }
}

/// Records are equal if they say the same. A stated result that the board overrules does not count.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (self, other);
        (&a.tree, a.imposed_moves(), a.result()) == (&b.tree, b.imposed_moves(), b.result())
            && (&a.black, &a.white, &a.event, &a.site) == (&b.black, &b.white, &b.event, &b.site)
            && (&a.date, &a.comment, &a.expected) == (&b.date, &b.comment, &b.expected)
            && (&a.tags, &a.unread) == (&b.tags, &b.unread)
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self { tree: game.into(), ..Self::default() }
    }
}

impl From<Position> for Record {
    fn from(position: Position) -> Self {
        Game::new(position).into()
    }
}

fn play(game: &mut Game, mv: Move) -> Result<(), IllegalMove> {
    match mv {
        Move::Play(square) => game.play_square(square),
        Move::Pass => game.play(mv),
    }
}

/// Plays a move as a file gives it, with its colour if the format has one.
pub(crate) fn replay(game: &mut Game, color: Option<Color>, mv: Move) -> Result<(), Error> {
    let position = game.position();
    // Some programs close a game with a pass for each side.
    if mv == Move::Pass && position.is_over() {
        return Ok(());
    }
    if let Some(color) = color {
        let is_early =
            color != position.side() && !position.is_over() && game.play(Move::Pass).is_err();
        if is_early || (mv != Move::Pass && game.position().must_pass()) {
            return Err(Error::OutOfTurn { number: next_number(game), mv, color });
        }
    }
    play(game, mv).map_err(|cause| Error::IllegalMove { number: next_number(game), mv, cause })
}

pub(crate) fn not_a_move(game: &Game, text: &str) -> Error {
    Error::NotAMove { number: next_number(game), text: excerpt(text) }
}

fn next_number(game: &Game) -> usize {
    game.moves().filter_map(Move::square).count() + 1
}

/// Whether PGN has this name for one of a record's fields, so that no other tag can have it.
pub(crate) fn is_field_name(name: &str) -> bool {
    let fields = [
        "Event",
        "Site",
        "Date",
        "Black",
        "White",
        "BlackElo",
        "WhiteElo",
        "Result",
        "Margin",
        "Comment",
        "ImposedMoves",
        "FEN",
    ];
    fields.iter().any(|field| name.eq_ignore_ascii_case(field))
}

/// Whether a text stands for a missing value, as `?`, `-`, `*` and `N/A` do.
pub(crate) fn is_placeholder(text: &str) -> bool {
    let words = ["n/a", "na", "nan", "none", "null", "unknown", "unrated"];
    !text.contains(char::is_alphanumeric) || words.iter().any(|it| text.eq_ignore_ascii_case(it))
}

/// A field's text, unless it is blank or question marks, which stand for "unknown".
pub(crate) fn known(text: &str) -> Option<String> {
    let text = text.trim();
    text.contains(|symbol| symbol != '?').then(|| text.to_owned())
}

/// A field's text with spaces for line breaks and other control characters.
pub(crate) fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
