//! `outflank repertoire drill`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use outflank_board::{Game, Move};
use outflank_engine::Stop;
use outflank_player::Player;
use outflank_records::{Record, transcript};
use outflank_study::{CasualGame, Drill, Forecaster, Recall, Repertoire};
use rand::{SeedableRng, rngs::StdRng};

use super::file::FileArgs;
use super::options::{NEVER_STOPPED, OpponentArgs, player};
use crate::draw::Style;
use crate::prompt::converse;
use crate::schedule::{ScheduleArgs, ScheduleFile, now};
use crate::text::printable;

const HELP: &str = "Type your move, hint to be told it, or quit.";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: FileArgs,
    /// Ask every position, due or not, until you quit
    #[arg(long)]
    all: bool,
    /// Make random choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    opponents: OpponentArgs,
    #[command(flatten)]
    schedule: ScheduleArgs,
}

struct Session {
    repertoire: Repertoire,
    schedule: ScheduleFile,
    asks_all: bool,
    forecaster: Forecaster,
    player: Player,
    rng: StdRng,
    game: Game,
    /// Whether the player has been told the move that is asked.
    was_told: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let repertoire = args.file.read()?;
    let (name, color) = (args.file.path.display(), repertoire.color());
    ensure!(repertoire.positions().next().is_some(), "{name}: there is no move for {color} in it");
    let mut session = Session {
        schedule: args.schedule.open()?,
        asks_all: args.all,
        forecaster: args.opponents.forecaster(color)?,
        player: player()?,
        rng: args.seed.map_or_else(StdRng::from_os_rng, StdRng::seed_from_u64),
        game: Game::new(repertoire.record().game().start()),
        was_told: false,
        repertoire,
    };
    if !session.advance() {
        say(&format!(
            "Nothing is due: {} With --all you can practise anyway.",
            session.progress()
        ))?;
        return Ok(ExitCode::SUCCESS);
    }
    say(&format!("You play {color}. {}\n{HELP}", session.progress()))?;
    session.show()?;
    let prompt = |session: &Session| format!("{}> ", session.repertoire.color());
    converse(session, prompt, |session, line, _| session.execute(line))
}

impl Session {
    fn execute(&mut self, typed: &str) -> Result<bool> {
        let position = self.game.position();
        let mv: Move = match typed.trim().to_lowercase().as_str() {
            "quit" | "exit" | "q" => return say(&self.progress()).map(|()| false),
            "help" | "" => return say(HELP).map(|()| true),
            "hint" | "?" => {
                self.grade(false)?;
                let own = self.repertoire.moves(position)[0];
                return say(&format!("Your move is {own}.")).map(|()| true);
            }
            square => square.parse().ok().context(HELP.trim_end_matches('.'))?,
        };
        self.casual_game().check(mv)?;
        let Self { repertoire, forecaster, player, .. } = self;
        let recall = repertoire.judge(position, mv, forecaster, player, &Stop::default())?;
        let recall = recall.expect(NEVER_STOPPED);
        recall.passed().map_or(Ok(()), |passed| self.grade(passed))?;
        say(&recall.to_string())?;
        if recall != Recall::Right {
            return Ok(true);
        }
        self.game.play(mv)?;
        self.was_told = false;
        if !self.advance() {
            let line =
                shell_words::quote(&transcript::display(&self.game).to_string()).into_owned();
            let color = self.repertoire.color().to_string().to_lowercase();
            say(&format!("To play this line out: outflank play {line} --color {color} --skill 6"))?;
            self.game = Game::new(self.game.start());
            say(&self.progress())?;
            if !self.advance() {
                return Ok(false);
            }
        }
        self.show().map(|()| true)
    }

    /// Only the first answer to a question counts.
    fn grade(&mut self, passed: bool) -> Result<()> {
        if !self.was_told {
            self.schedule.record(self.game.position(), passed)?;
        }
        self.was_told |= !passed;
        Ok(())
    }

    /// Plays on to the next question of this line, and says whether there is one.
    fn advance(&mut self) -> bool {
        let Self { repertoire, schedule, forecaster, player, rng, game, .. } = self;
        let drill = match self.asks_all {
            true => Drill::of_all(repertoire),
            false => Drill::new(repertoire, &schedule.schedule, now()),
        };
        drill.advance(game, rng, forecaster, player, &Stop::default()).expect(NEVER_STOPPED)
    }

    fn show(&self) -> Result<()> {
        let game = self.casual_game();
        let board = Style::of_stdout().board(&game, game.legal_moves(), |_| String::new());
        let name = self.repertoire.name(&self.game).map(|name| format!("{}: ", printable(name)));
        say(&format!("{board}{}{}", name.unwrap_or_default(), transcript::display(&self.game)))
    }

    fn casual_game(&self) -> CasualGame {
        Record::from(self.game.clone()).into()
    }

    fn progress(&self) -> String {
        self.schedule.schedule.progress(self.repertoire.positions(), now()).to_string()
    }
}

fn say(text: &str) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}
