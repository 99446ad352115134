//! Carries out commands, and plays the moves that need no person.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use outflank_board::{Color, Move, Outcome, Square};
use outflank_engine::{Line, Stop};
use outflank_protocol::Player;
use outflank_records::Record;
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IteratorRandom};

use super::command::{Command, HELP};
use super::table::{Rules, Table};
use super::{Style, file, why};

const HINTS: usize = 3;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Seat {
    /// Move first
    Black,
    /// Move second
    White,
    /// Toss a coin
    Random,
    /// Two people play each other
    Both,
}

pub struct Session {
    player: Player,
    /// The colour that the engine plays, unless two people do.
    engine_color: Option<Color>,
    rules: Rules,
    table: Table,
    style: Style,
    rng: StdRng,
    /// The file that holds this game, and so may be replaced without asking.
    saved_as: Option<PathBuf>,
}

impl Session {
    pub fn new(player: Player, rules: Rules, style: Style, seed: Option<u64>) -> Self {
        let rng = seed.map_or_else(StdRng::from_os_rng, StdRng::seed_from_u64);
        let table = Table::new(rules);
        Self { player, engine_color: None, rules, table, style, rng, saved_as: None }
    }

    pub fn prompt(&self) -> String {
        if self.table.is_over() {
            "> ".into()
        } else {
            format!("{}> ", self.table.position().side())
        }
    }

    /// An error is a sentence for the person, and the game is as it was.
    pub fn execute(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Hint => return self.hint(),
            Command::Why(square) => return self.why(square),
            Command::Moves => return self.list_moves(),
            Command::Save { path, replace } => return self.save(path, replace),
            Command::Help => return say(HELP),
            Command::Board | Command::Quit => {}
            Command::Play(mv) => self.table.play(mv)?,
            Command::Undo => {
                let earlier = self.table.before_move_of(|color| self.engine_color != Some(color));
                self.table = earlier.context("There is no move of yours to take back")?;
            }
            Command::Skill(skill) => self.player.set_skill(skill),
            Command::Swap => {
                self.engine_color = Some(!self.engine_color.context("You play both sides")?);
            }
            Command::New(seat) => self.begin(seat)?,
            Command::Load(path) => self.load(&path)?,
        }
        self.advance()
    }

    fn begin(&mut self, seat: Option<Seat>) -> Result<()> {
        self.engine_color = match seat {
            None => self.engine_color,
            Some(Seat::Both) => None,
            Some(Seat::Black) => Some(Color::White),
            Some(Seat::Random) if self.rng.random() => Some(Color::White),
            Some(Seat::White | Seat::Random) => Some(Color::Black),
        };
        (self.table, self.saved_as) = (Table::new(self.rules), None);
        say(&match self.engine_color {
            Some(color) => format!("You play {} against {}.", !color, self.engine_name()),
            None => "A game for two. Black begins.".into(),
        })?;
        say("Type a square marked +, or help for undo, hint, why, skill, save and more.")
    }

    /// Plays on until a person has a move or the game is over, and draws the board.
    fn advance(&mut self) -> Result<()> {
        let mut news = Vec::new();
        while !self.table.is_over() {
            let side = self.table.position().side();
            if self.table.legal_moves().is_empty() {
                self.table.play(Move::Pass)?;
                news.push(format!("{side} has no move and passes."));
            } else if self.engine_color == Some(side) {
                let board = self.board();
                let mv = self.style.showing(&board, || self.engine_move())?;
                self.table.play(mv)?;
                news.push(format!("{side} plays {mv}."));
            } else {
                break;
            }
        }
        let outcome = self.table.position().outcome().filter(|_| self.table.is_over());
        news.extend(outcome.map(|outcome| self.verdict(outcome)));
        say(&self.board())?;
        news.iter().try_for_each(|item| say(item))
    }

    fn board(&self) -> String {
        self.style.board(&self.table, |color| self.name(color))
    }

    fn engine_move(&mut self) -> Move {
        if self.table.is_filling_center() {
            return self
                .table
                .legal_moves()
                .into_iter()
                .choose(&mut self.rng)
                .map_or(Move::Pass, Move::Play);
        }
        self.player.choose(self.table.position(), None, &Stop::default()).mv
    }

    fn verdict(&self, outcome: Outcome) -> String {
        let [black, white] = [Color::Black, Color::White].map(|color| outcome.discs(color));
        let result = match outcome.winner() {
            None => "It is a draw.".into(),
            Some(winner) if self.engine_color == Some(!winner) => {
                format!("{winner} wins. Well played!")
            }
            Some(winner) => format!("{winner} wins."),
        };
        format!(
            "Game over: Black {black}, White {white}. {result}\nType new, undo, save FILE or quit."
        )
    }

    fn engine_name(&self) -> String {
        self.player.skill().map_or("Outflank".into(), |skill| format!("Outflank (skill {skill})"))
    }

    fn name(&self, color: Color) -> Option<String> {
        self.engine_color.map(|own| if own == color { self.engine_name() } else { "You".into() })
    }

    fn hint(&mut self) -> Result<()> {
        ensure!(!self.table.is_over(), "The game is over");
        ensure!(!self.table.is_filling_center(), "Any empty centre square will do");
        let report = self.player.hint(self.table.position(), HINTS, &Stop::default(), |_| {});
        say("The best moves, and where they lead:")?;
        report.lines().iter().try_for_each(|line| say(&prospect(line)))
    }

    fn why(&self, square: Option<Square>) -> Result<()> {
        ensure!(!self.table.is_filling_center(), "The first four discs flip nothing");
        let (position, square) = match square {
            Some(square) if self.table.squares().next_back() != Some(square) => {
                self.table.check(square.into())?;
                (self.table.position(), square)
            }
            _ => (self.table.game().history().iter().rev())
                .find_map(|&(position, mv)| Some((position, mv.square()?)))
                .context("No disc has been flipped yet: name a move, as in why f5")?,
        };
        say(&why::explain(position, square))
    }

    fn list_moves(&self) -> Result<()> {
        let names: Vec<_> = self.table.squares().map(|square| square.to_string()).collect();
        ensure!(!names.is_empty(), "No move has been played");
        say(&names.join(" "))
    }

    fn save(&mut self, path: PathBuf, replace: bool) -> Result<()> {
        ensure!(!self.table.is_filling_center(), "A game can be saved once the centre is full");
        let name = path.display();
        let is_taken = path.metadata().is_ok_and(|file| file.len() > 0);
        let may_replace = replace || self.saved_as.as_ref() == Some(&path);
        ensure!(
            !is_taken || may_replace,
            "{name} exists: use save! to replace it, or another name"
        );
        let mut record = Record::from(self.table.game().clone());
        (record.black.name, record.white.name) = (self.name(Color::Black), self.name(Color::White));
        file::save(&record, &path).with_context(|| format!("Cannot save {name}"))?;
        say(&format!("Saved {name}."))?;
        self.saved_as = Some(path);
        Ok(())
    }

    fn load(&mut self, path: &Path) -> Result<()> {
        let name = path.display();
        let (game, has_more) = file::load(path).with_context(|| format!("Cannot load {name}"))?;
        let position = game.position();
        if !position.is_over() {
            let waiting = if position.must_pass() { position.side() } else { !position.side() };
            self.engine_color = self.engine_color.map(|_| waiting);
        }
        (self.table, self.saved_as) = (game.into(), None);
        say(&format!("Loaded {}{name}.", if has_more { "the first game of " } else { "" }))
    }
}

/// A hinted move and its value, in words.
fn prospect(line: &Line) -> String {
    let discs = line.score().discs();
    let size = discs.abs();
    let outlook = match line.is_exact() {
        true if discs == 0.0 => "a draw with best play".into(),
        true if discs > 0.0 => format!("a win by {size} with best play"),
        true => format!("a loss by {size} with best play"),
        false if size < 1.5 => "about even".into(),
        false if discs > 0.0 => format!("about {size:.0} discs ahead"),
        false => format!("about {size:.0} discs behind"),
    };
    format!("  {}  {outlook}", line.first_move().unwrap_or(Move::Pass))
}

fn say(text: &str) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}
