//! Edax's console: a prompt, a command, and its output.

use std::{fs::File, io, path::Path, time::Duration};

use outflank_board::{Game, Move, Position};
use outflank_engine::{Engine, Report, Stop};

use super::game::{self, ConsoleGame, LineError};
use super::options::{Mode, Options, split_word};
use super::row::{self, HEADER, RULE, Rows};
use super::solve::ProblemFile;
use super::{Error, Notify, USAGE, VERSION, draw, read_book};
use crate::connection::{Outbox, Request};
use outflank_player::{Clock, Player, Valuation};

use crate::Connection;

/// Edax always opens with this move, unless `force` gives another.
const DEFAULT_OPENING: &str = "f5";
/// A script that writes `quit` straight after `go` still gets a quick search whole.
const PATIENCE_FOR_QUIT: Duration = Duration::from_millis(250);

pub fn run(
    options: Options,
    player: &mut Player,
    connection: Connection<'_>,
    notify: Notify<'_>,
) -> Result<(), Error> {
    options.configure(player.settings_mut());
    player.settings_mut().fixed_book = read_book(&options, notify);
    let (game, opening) = (ConsoleGame::new(Position::START), Game::default());
    let mut console = Console {
        options,
        player,
        connection,
        notify,
        game,
        opening,
        awaited: None,
        lost: None,
        previous: Position::START,
    };
    console.force(DEFAULT_OPENING);
    while console.take_turn()? {}
    Ok(())
}

struct Console<'a, 'b, 'c> {
    options: Options,
    player: &'a mut Player,
    connection: Connection<'b>,
    notify: Notify<'c>,
    game: ConsoleGame,
    /// The moves to play for as long as the game follows them.
    opening: Game,
    /// The position after our last move, in which there is time to ponder.
    awaited: Option<Position>,
    lost: Option<Lost>,
    /// The position at the last turn, so that the end of a game is dealt with only once.
    previous: Position,
}

/// What is unknown, because a command that changes it could not be carried out. The caller believes
/// in another position than ours, so nothing is played or valued until it sets one up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lost {
    /// The moves since the start, to which `new` can still go back.
    Moves,
    Start,
}

impl Console<'_, '_, '_> {
    /// Makes a move unasked or obeys one command. Returns whether to go on.
    fn take_turn(&mut self) -> Result<bool, Error> {
        let position = self.game.position();
        if self.options.verbosity > 0 {
            let end = if position.is_over() { "*** Game Over ***\n\n" } else { "" };
            self.write(&format!("\n{}\n{end}", draw::console(&self.game)))?;
        }
        let has_changed = std::mem::replace(&mut self.previous, position) != position;
        if has_changed && position.is_over() {
            if let (true, Mode::Only(color)) = (self.options.auto_swap, self.options.mode) {
                self.options.mode = Mode::Only(!color);
            }
            if self.options.repeat <= 1 && self.options.auto_quit {
                return Ok(false);
            } else if self.options.repeat > 1 || self.options.auto_start {
                self.options.repeat = self.options.repeat.saturating_sub(1);
                self.start(self.game.game().start());
                return Ok(true);
            }
        }
        let is_our_turn = [Mode::Both, Mode::Only(position.side())].contains(&self.options.mode);
        let can_move = !position.is_over() && self.lost.is_none();
        if is_our_turn && can_move && !self.connection.inbox.has_request() {
            self.write("\n")?;
            self.go()?;
            return Ok(true);
        }
        self.write(">")?;
        if self.awaited == Some(position) && self.player.ponders() {
            self.connection.inbox.while_idle(|stop| self.player.ponder(position, stop));
        }
        let request = self.connection.inbox.next();
        if self.options.echo {
            let (command, rest) = split_word(request.as_ref().map_or("eof", |it| &it.text));
            self.write(&format!(" {command} {rest}\n"))?;
        }
        self.write("\n")?;
        match request {
            Some(request) if request.is_too_long => {
                self.lose(Lost::Start, "a line is longer than 1 MiB")
            }
            Some(request) if !is_one_of(&request, &["quit", "q", "exit"]) => {
                self.obey(&request.text)?
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn obey(&mut self, line: &str) -> Result<(), Error> {
        let (command, rest) = split_word(line);
        let plies = if matches!(self.options.mode, Mode::Only(_)) { 2 } else { 1 };
        match (command.to_ascii_lowercase().as_str(), rest) {
            (comment, _) if comment.is_empty() || comment.starts_with('#') => {}
            (word, _) if self.lost.is_some_and(|lost| needs(word).is_some_and(|it| it <= lost)) => {
                self.warn(&format!(
                    "`{word}` is refused: the position is unknown until `setboard` or `init`"
                ));
            }
            ("go", _) => self.go()?,
            ("hint", "") => self.hint(1)?,
            ("hint", count) => match count.parse::<usize>() {
                Ok(count) => self.hint(count.max(1))?,
                Err(_) => self.warn("`hint` takes a number of moves"),
            },
            ("setboard", board) => match game::parse_board(board) {
                Some(position) => self.start(position),
                None => self.lose(Lost::Start, "`setboard` takes 64 squares and the side to move"),
            },
            ("init" | "i", _) => {
                self.start(Position::START);
                self.force(DEFAULT_OPENING);
            }
            ("new" | "n", "") => self.start(self.game.game().start()),
            ("undo" | "u", _) => (0..plies).for_each(|_| self.game.undo()),
            ("redo" | "r", _) => (0..plies).for_each(|_| self.game.redo()),
            ("play", moves) => match self.game.play_line(moves) {
                Ok(()) => {}
                // Edax too stops at an illegal move, and goes on from there.
                Err(why @ LineError::Illegal(..)) => self.warn(&why.to_string()),
                Err(why) => self.lose(Lost::Moves, &why.to_string()),
            },
            (word @ ("o" | "open" | "load" | "vmirror" | "hmirror" | "rotate" | "symetry"), _) => {
                self.lose(Lost::Start, &format!("Edax's `{word}` is not supported"));
            }
            ("solve", path) => self.solve(Path::new(path))?,
            ("force", moves) => self.force(moves),
            ("stop", _) => self.options.mode = Mode::Neither,
            ("version" | "v", _) => (self.notify)(VERSION),
            ("help" | "?", _) => (self.notify)(USAGE),
            ("book" | "b", rest) => self.book(rest)?,
            (word, _) => match word.parse() {
                Ok(mv) => self.play(mv)?,
                Err(_) => self.set(line)?,
            },
        }
        Ok(())
    }

    fn book(&mut self, line: &str) -> Result<(), Error> {
        let (command, rest) = split_word(line);
        match command.to_ascii_lowercase().as_str() {
            switch @ ("on" | "off") => self.set(&format!("book-usage {switch}"))?,
            "randomness" => self.set(&format!("book-randomness {rest}"))?,
            "load" => {
                if !rest.is_empty() {
                    self.options.book_file = rest.into();
                }
                if !self.options.book_file.exists() {
                    let path = self.options.book_file.display();
                    self.warn(&format!("{path} does not exist, so the book is empty"));
                }
                self.player.settings_mut().fixed_book = read_book(&self.options, self.notify);
            }
            other => self.warn(&format!("Edax's `book {other}` is not supported")),
        }
        Ok(())
    }

    /// Answers a file of problems as `-solve` does, and leaves the game as it is.
    fn solve(&mut self, path: &Path) -> io::Result<()> {
        let mut lines = match File::open(path) {
            Ok(file) => Connection::new(file, io::sink()).inbox,
            Err(error) => {
                self.warn(&format!("`solve` cannot read `{}`: {error}", path.display()));
                return Ok(());
            }
        };
        let options = self.options.clone();
        let mut file = ProblemFile::begin(&options, path, &mut self.connection.outbox)?;
        while let Some(line) = lines.next() {
            let Some(problem) = file.read(&line.text, self.notify) else { continue };
            let was_stopped = self.interruptibly(|player, outbox, stop| {
                file.solve(&problem, player, outbox, stop).map(|()| stop.is_stopped())
            })?;
            if was_stopped {
                break;
            }
        }
        file.finish(&mut self.connection.outbox)
    }

    fn set(&mut self, line: &str) -> Result<(), Error> {
        let old = self.options.clone();
        if let Err(error) = self.options.set_from_line(line, self.notify) {
            self.warn(&error.to_string());
        }
        if !self.options.has_same_engine(&old) {
            *self.player.engine_mut() = Engine::new(self.options.engine())?;
        }
        if self.options.book() != old.book() {
            self.player.settings_mut().fixed_book = read_book(&self.options, self.notify);
        }
        self.options.configure(self.player.settings_mut());
        Ok(())
    }

    fn start(&mut self, position: Position) {
        self.game = ConsoleGame::new(position);
        self.lost = None;
    }

    fn lose(&mut self, lost: Lost, why: &str) {
        self.lost = self.lost.max(Some(lost));
        self.warn(why);
    }

    fn force(&mut self, moves: &str) {
        let mut opening = ConsoleGame::new(Position::START);
        opening.play_line(moves).unwrap_or_else(|why| self.warn(&why.to_string()));
        self.opening = opening.game().clone();
    }

    fn play(&mut self, mv: Move) -> io::Result<()> {
        match self.game.play(mv) {
            Ok(()) => return self.write(&format!("\nYou play {}\n", row::move_name(mv))),
            Err(why) => self.warn(&format!("{mv} is illegal: {why}")),
        }
        Ok(())
    }

    fn go(&mut self) -> io::Result<()> {
        let position = self.game.position();
        if position.is_over() {
            return self.write("\n*** Game Over ***\n");
        }
        self.game.begin_turn();
        let mv = match game::next_in(&self.opening, position) {
            Some(mv) => mv,
            None => self.choose(position)?,
        };
        self.game.play(mv).expect("a player chooses a legal move");
        self.awaited = Some(self.game.position());
        self.write(&format!("\nEdax plays {}\n", row::move_name(mv)))
    }

    /// Chooses a move, and prints the table of its search or its row from the book.
    fn choose(&mut self, position: Position) -> io::Result<Move> {
        let (rows, verbosity) = (self.rows(), self.options.verbosity);
        let spent = self.game.time_spent(position.side());
        let left = self.options.game_time.map(|time| time.saturating_sub(spent));
        let clock = left.map(|left| Clock::with_increment(left, Duration::ZERO));
        let mut last_row = None;
        let choice = self.interruptibly(|player, outbox, stop| {
            // A row is held back at verbosity 1, where only the last is shown.
            let mut show = |report: &Report| {
                let row = rows.search(report.best(), report);
                if verbosity > 0 && last_row.is_none() {
                    outbox.send_or_stop(&format!("{HEADER}\n{RULE}-"), stop);
                }
                if verbosity > 1 {
                    outbox.send_or_stop(&row, stop);
                }
                last_row = Some(row);
            };
            // A player does not value its only move, but Edax shows a row for it.
            if verbosity > 0 && clock.is_none() && position.legal_moves().len() == 1 {
                player.hint(position, 1, stop, |_| {}).report().into_iter().for_each(&mut show);
            }
            player.choose_with_progress(position, clock, stop, show)
        });
        match (verbosity, last_row) {
            (1, Some(row)) => self.write(&format!("{row}\n{RULE}-\n"))?,
            (2.., Some(_)) => self.write(&format!("{RULE}-\n"))?,
            (1.., None) => {
                if let Some(row) = self.book_row(choice.mv) {
                    self.write(&format!("{HEADER}\n{RULE}-\n{row}\n{RULE}-\n"))?;
                }
            }
            (0, _) => {}
        }
        Ok(choice.mv)
    }

    fn book_row(&self, mv: Move) -> Option<String> {
        let (book, position) = (self.player.settings().fixed_book.as_ref()?, self.game.position());
        let known = book.moves(position).into_iter().find(|known| known.mv() == mv)?;
        Some(self.rows().book(&book.line(position, mv), known.value()))
    }

    fn hint(&mut self, count: usize) -> io::Result<()> {
        let (rows, position) = (self.rows(), self.game.position());
        if position.is_over() {
            return Ok(());
        }
        let hint = self.interruptibly(|player, _, stop| player.hint(position, count, stop, |_| {}));
        let row = |valuation: &Valuation| match (valuation, hint.report()) {
            (Valuation::Search(line), Some(report)) => rows.search(line, report),
            _ => rows.book(valuation.line(), valuation.score()),
        };
        // Edax has no row for a pass.
        let table: Vec<_> =
            hint.moves().iter().filter(|it| it.mv() != Move::Pass).map(row).collect();
        let table: String = table.iter().flat_map(|row| [row, "\n"]).collect();
        match self.options.verbosity {
            0 => self.write(&table),
            _ => self.write(&format!("{HEADER}\n{RULE}-\n{table}{RULE}-\n")),
        }
    }

    /// Does a search that `stop` and `quit` end. They then drop the input that waits before them.
    fn interruptibly<T>(
        &mut self,
        search: impl FnOnce(&mut Player, &mut Outbox<'_>, &Stop) -> T,
    ) -> T {
        let Connection { inbox, outbox } = &mut self.connection;
        let (result, was_stopped) =
            inbox.during(patience, |stop| (search(self.player, outbox, stop), stop.is_stopped()));
        if was_stopped {
            inbox.skip_to(|request| patience(Some(request)).is_some());
        }
        result
    }

    fn rows(&self) -> Rows {
        let position = self.game.position();
        let (reach, window) = (self.options.reach(position.empties()), (i32::MIN, i32::MAX));
        Rows { position, reach, window, width: self.options.width }
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.connection.outbox.write(text)
    }

    fn warn(&mut self, message: &str) {
        let shown = message.chars().take(200).map(|it| if it.is_control() { '?' } else { it });
        (self.notify)(&format!("warning: {}", String::from_iter(shown)));
    }
}

/// The loss from which on a command can no longer be carried out, if it depends on the position.
fn needs(command: &str) -> Option<Lost> {
    match command {
        "new" | "n" => Some(Lost::Start),
        "go" | "hint" | "play" | "undo" | "u" | "redo" | "r" => Some(Lost::Moves),
        _ => command.parse::<Move>().ok().map(|_| Lost::Moves),
    }
}

fn is_one_of(request: &Request, commands: &[&str]) -> bool {
    let word = split_word(&request.text).0;
    commands.iter().any(|command| word.eq_ignore_ascii_case(command))
}

/// How long a search may go on once this request waits. `exit` and the end of input wait for it.
fn patience(request: Option<&Request>) -> Option<Duration> {
    let (is_stop, is_quit) = (is_one_of(request?, &["stop"]), is_one_of(request?, &["quit", "q"]));
    is_stop.then_some(Duration::ZERO).or(is_quit.then_some(PATIENCE_FOR_QUIT))
}
