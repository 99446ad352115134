//! Carries out commands, and plays the moves that need no person.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use outflank_board::{Color, Move, Square};
use outflank_engine::Stop;
use outflank_player::{Player, Skill};
use outflank_records::{Record, TimeControl};
use outflank_study::{CasualGame, Goal, Handicap, Reason};
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IteratorRandom};

use super::clocks::Clocks;
use super::coach::{self, Coach};
use super::command::{Command, HELP, Seat, define};
use super::starts::{Start, Starts, before_move};
use super::{Args, file};
use crate::draw::Style;
use crate::text::printable;

/// Whoever plays a skill up to this one gets a beginner's review.
const BEGINNERS_SKILL: u8 = 4;

pub struct Session {
    player: Player,
    coach: Coach,
    starts: Starts,
    /// The colour that the person asked for. Without one they play the side to move.
    seat: Option<Seat>,
    /// The colour that the engine plays, unless two people do.
    engine_color: Option<Color>,
    game: CasualGame,
    /// What the next move has to achieve.
    goal: Option<Goal>,
    handicap: Option<Handicap>,
    time_control: Option<TimeControl>,
    clocks: Option<Clocks>,
    style: Style,
    rng: StdRng,
    /// The file that holds this game, and so may be replaced without asking.
    saved_as: Option<PathBuf>,
    /// The game to which the last review's move numbers refer.
    reviewed: Option<Record>,
    /// Stops the searches of the current command.
    stop: Stop,
}

impl Session {
    pub fn new(player: Player, coach: Coach, starts: Starts, style: Style, args: &Args) -> Self {
        Self {
            player,
            coach,
            starts,
            seat: args.two_players.then_some(Seat::Both).or(args.color),
            engine_color: None,
            game: Record::default().into(),
            goal: None,
            handicap: args.handicap,
            time_control: args.tc,
            clocks: None,
            style,
            rng: args.engine.seed.map_or_else(StdRng::from_os_rng, StdRng::seed_from_u64),
            saved_as: None,
            reviewed: None,
            stop: Stop::default(),
        }
    }

    pub fn prompt(&self) -> String {
        if self.game.is_over() { "> ".into() } else { format!("{}> ", self.game.position().side()) }
    }

    /// An error is a sentence for the person, and the game is as it was.
    pub fn execute(&mut self, command: Command, stop: &Stop) -> Result<()> {
        self.stop = stop.clone();
        if self.runs_out_of_time() {
            self.advance()?;
            if matches!(command, Command::Play(_)) {
                return Ok(());
            }
        }
        match command {
            Command::Review { is_whole } => return self.review(is_whole),
            Command::Hint => return self.hint(),
            Command::Why(square) => return self.why(square),
            Command::Moves => return self.list_moves(),
            Command::Save { path, replace } => return self.save(path, replace),
            Command::Help => return say(HELP),
            Command::Define(term) => return say(&define(&term)?),
            Command::Board | Command::Quit => {}
            Command::Play(mv) => self.attempt(mv)?,
            Command::Undo => {
                ensure!(self.game.out_of_time().is_none(), "The clock has ended this game");
                let earlier = self.game.before_move_of(|color| self.engine_color != Some(color));
                self.game = earlier.context("There is no move of yours to take back")?;
            }
            Command::Retry(number) => self.retry(number)?,
            Command::Skill(skill) => self.player.set_skill(skill),
            Command::Swap => {
                let own = self.engine_color.context("You play both sides")?;
                let seat = if own == Color::Black { Seat::Black } else { Seat::White };
                (self.engine_color, self.seat, self.goal) = (Some(!own), Some(seat), None);
            }
            Command::New(seat) => self.begin(seat)?,
            Command::Next => {
                ensure!(
                    self.starts.are_exercises(),
                    "This is no drill or puzzle: new begins another game"
                );
                self.begin(None)?;
            }
            Command::Load(path) => self.load(&path)?,
        }
        self.advance()
    }

    fn begin(&mut self, seat: Option<Seat>) -> Result<()> {
        let Start { game, exercise } =
            self.starts.next(&mut self.coach.engine, self.rng.random())?;
        (self.seat, self.reviewed) = (seat.or(self.seat), None);
        self.set_game(game);
        self.engine_color = match self.seat.filter(|_| exercise.is_none()) {
            None => Some(self.waiting_side()),
            Some(Seat::Both) => None,
            Some(Seat::Black) => Some(Color::White),
            Some(Seat::Random) if self.rng.random() => Some(Color::White),
            Some(Seat::White | Seat::Random) => Some(Color::Black),
        };
        if let Some(handicap) = self.handicap {
            let weaker = self.engine_color.map_or(Color::Black, |color| !color);
            self.set_game(Record::from(handicap.start(weaker)).into());
        }
        let (side, opponent) = (self.game.position().side(), self.engine_name());
        say(&match (&exercise, self.engine_color) {
            (Some((_, task)), _) => task.clone(),
            (None, Some(color)) => format!("You play {} against {opponent}.", !color),
            (None, None) => format!("A game for two. {side} begins."),
        })?;
        self.goal = exercise.map(|(goal, _)| goal);
        say("Type a square marked +, or help for undo, hint, why, skill, save and more.")
    }

    fn set_game(&mut self, game: CasualGame) {
        (self.game, self.goal, self.saved_as) = (game, None, None);
        self.clocks = self.time_control.map(Clocks::new);
    }

    /// Goes on with a game as the side to move.
    fn resume(&mut self, record: Record) {
        self.set_game(record.into());
        if !self.game.is_over() {
            self.engine_color = self.engine_color.map(|_| self.waiting_side());
        }
    }

    /// Goes back in the game that was reviewed, so that each of its mistakes can be retried in turn.
    fn retry(&mut self, number: u32) -> Result<()> {
        let current = self.game.record();
        let is_left =
            |reviewed: &&Record| !current.game().history().starts_with(reviewed.game().history());
        let reviewed = self.reviewed.as_ref().filter(is_left);
        let earlier = match reviewed.and_then(|record| before_move(record, number).ok()) {
            Some(earlier) => {
                say(&format!("This is move {number} of the game that you reviewed."))?;
                earlier
            }
            None => before_move(current, number)?,
        };
        self.resume(earlier);
        Ok(())
    }

    /// The side that does not put down the next disc.
    fn waiting_side(&self) -> Color {
        let side = self.game.position().side();
        if self.game.legal_moves().is_empty() { side } else { !side }
    }

    /// Plays a person's move, unless it fails the exercise.
    fn attempt(&mut self, mv: Move) -> Result<()> {
        ensure!(!self.game.is_over(), "The game is over: type new for another");
        self.game.check(mv)?;
        if let Some(goal) = self.goal {
            let praise =
                self.coach.check(goal, self.game.position(), mv, self.player.book(), &self.stop);
            self.clocks.iter_mut().for_each(Clocks::restart);
            say(&format!("{} Play on, or type next.", praise?))?;
        }
        self.goal = None;
        self.play(mv)
    }

    fn play(&mut self, mv: Move) -> Result<()> {
        let side = self.game.position().side();
        self.game.play(mv)?;
        self.clocks.iter_mut().for_each(|clocks| clocks.add_increment(side));
        Ok(())
    }

    /// Charges the side to move for its time, and ends the game if it has none left.
    fn runs_out_of_time(&mut self) -> bool {
        let side = self.game.position().side();
        let clocks = self.clocks.as_mut().filter(|_| !self.game.is_over());
        let has_run_out = clocks.is_some_and(|clocks| !clocks.charge(side));
        if has_run_out {
            self.game.lose_on_time(side);
        }
        has_run_out
    }

    /// Plays on until a person has a move or the game is over, and draws the board.
    fn advance(&mut self) -> Result<()> {
        let mut news = Vec::new();
        while !self.game.is_over() {
            let side = self.game.position().side();
            if self.game.legal_moves().is_empty() {
                self.game.play(Move::Pass)?;
                news.push(format!("{side} has no move and passes."));
            } else if self.engine_color == Some(side) {
                let board = self.board();
                self.clocks.iter_mut().for_each(Clocks::restart);
                if let Some(mv) = self.style.showing(&board, || self.engine_move())? {
                    self.play(mv)?;
                    news.push(format!("{side} plays {mv}."));
                }
            } else {
                break;
            }
        }
        news.extend(self.game.is_over().then(|| self.result()));
        say(&self.board())?;
        self.clocks.iter_mut().for_each(Clocks::restart);
        news.iter().try_for_each(|item| say(item))
    }

    fn board(&self) -> String {
        self.style.board(&self.game, self.game.legal_moves(), |color| {
            let time = self.clocks.as_ref().map(|clocks| clocks.text(color));
            let parts = time.into_iter().chain(self.name(color).as_deref().map(printable));
            parts.collect::<Vec<_>>().join("  ")
        })
    }

    /// `None` if the engine's time runs out.
    fn engine_move(&mut self) -> Option<Move> {
        let position = self.game.position();
        let clock = self.clocks.as_ref().map(|clocks| clocks.for_player(position.side()));
        let mv = match self.game.is_filling_center() {
            true => self.game.legal_moves().into_iter().choose(&mut self.rng)?.into(),
            false => self.player.choose(position, clock, &self.stop).mv,
        };
        (!self.runs_out_of_time()).then_some(mv)
    }

    fn result(&self) -> String {
        let position = self.game.position();
        let [black, white] = [Color::Black, Color::White].map(|it| position.discs(it).len());
        let (how, winner) = match self.game.out_of_time() {
            Some(loser) => (format!("{loser}'s time has run out"), Some(!loser)),
            None => (
                format!("Black {black}, White {white}"),
                position.outcome().and_then(|it| it.winner()),
            ),
        };
        let result = match winner {
            None => "It is a draw.".into(),
            Some(winner) if self.engine_color == Some(!winner) => {
                format!("{winner} wins. Well played!")
            }
            Some(winner) => format!("{winner} wins."),
        };
        format!(
            "Game over: {how}. {result}\nType review to see the mistakes, or new, save FILE or quit."
        )
    }

    fn engine_name(&self) -> String {
        self.player.skill().map_or("Outflank".into(), |skill| format!("Outflank (skill {skill})"))
    }

    /// A loaded game keeps its players' names.
    fn name(&self, color: Color) -> Option<String> {
        let usual = |own| if own == color { self.engine_name() } else { "You".into() };
        self.game.record().player(color).name.clone().or_else(|| self.engine_color.map(usual))
    }

    fn review(&mut self, is_whole: bool) -> Result<()> {
        let is_easy = self.player.skill().is_some_and(|it| Some(it) <= Skill::new(BEGINNERS_SKILL));
        let beginner = self.engine_color.filter(|_| is_easy && !is_whole).map(|color| !color);
        say(&self.coach.review(self.game.record(), self.player.book(), beginner, &self.stop)?)?;
        self.reviewed = Some(self.game.record().clone());
        say("Type retry and a move's number to play on from there.")
    }

    fn hint(&mut self) -> Result<()> {
        ensure!(!self.game.is_over(), "The game is over");
        ensure!(!self.game.is_filling_center(), "Any empty centre square will do");
        let position = self.game.position();
        let hint = self.player.hint(position, Reason::HINT_MOVES, &self.stop, |_| {});
        say(&coach::hints(position, &hint))
    }

    fn why(&mut self, square: Option<Square>) -> Result<()> {
        ensure!(!self.game.is_filling_center(), "The first four discs flip nothing");
        let (position, square) = match square {
            Some(square) if self.game.squares().next_back() != Some(square) => {
                self.game.check(square.into())?;
                (self.game.position(), square)
            }
            _ => (self.game.record().game().history().iter().rev())
                .find_map(|&(position, mv)| Some((position, mv.square()?)))
                .context("No disc has been flipped yet: name a move, as in why f5")?,
        };
        let hint = self.player.hint(position, usize::MAX, &self.stop, |_| {});
        say(&coach::explain(position, square, &hint)?)
    }

    fn list_moves(&self) -> Result<()> {
        let names: Vec<_> = self.game.squares().map(|square| square.to_string()).collect();
        ensure!(!names.is_empty(), "No move has been played");
        say(&names.join(" "))
    }

    fn save(&mut self, path: PathBuf, replace: bool) -> Result<()> {
        ensure!(!self.game.is_filling_center(), "A game can be saved once the centre is full");
        let name = path.display();
        let is_taken = path.metadata().is_ok_and(|file| file.len() > 0);
        let may_replace = replace || self.saved_as.as_ref() == Some(&path);
        ensure!(
            !is_taken || may_replace,
            "{name} exists: use save! to replace it, or another name"
        );
        let mut record = self.game.record().clone();
        (record.black.name, record.white.name) = (self.name(Color::Black), self.name(Color::White));
        let warning = file::save(&record, &path).with_context(|| format!("Cannot save {name}"))?;
        say(&format!("Saved {name}{}.", warning.map_or(String::new(), |it| format!("; {it}"))))?;
        self.saved_as = Some(path);
        Ok(())
    }

    fn load(&mut self, path: &Path) -> Result<()> {
        let name = path.display();
        let (record, has_more) = file::load(path).with_context(|| format!("Cannot load {name}"))?;
        self.resume(record);
        self.reviewed = None;
        say(&format!("Loaded {}{name}.", if has_more { "the first game of " } else { "" }))
    }
}

fn say(text: &str) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}
