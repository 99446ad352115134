//! `outflank play`: a game in the terminal.

mod command;
mod draw;
mod file;
mod session;
mod table;
mod why;

use std::io::{self, IsTerminal, Write};
use std::{env, process::ExitCode};

use anyhow::Result;
use outflank_engine::Limits;
use outflank_protocol::Skill;
use rustyline::{Config, DefaultEditor, error::ReadlineError};

use crate::engine_args::EngineArgs;
use command::Command;
use draw::Style;
use session::{Seat, Session};
use table::Rules;

/// The opponent of someone who asks for no strength.
const DEFAULT_SKILL: u8 = 4;

#[derive(clap::Args)]
#[command(after_help = "The opponent plays at skill 4 unless a skill or a limit is given.")]
pub struct Args {
    /// The colour that you play
    #[arg(long, alias = "colour", default_value = "black", ignore_case = true)]
    color: Seat,
    /// Two people play each other: the same as --color both
    #[arg(long, conflicts_with = "color")]
    two_players: bool,
    /// How the game begins
    #[arg(long, default_value = "othello", ignore_case = true)]
    rules: Rules,
    #[command(flatten)]
    engine: EngineArgs,
}

impl From<EngineArgs> for Args {
    fn from(engine: EngineArgs) -> Self {
        Self { color: Seat::Black, two_players: false, rules: Rules::Othello, engine }
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut player = crate::serve::player(&args.engine, false)?;
    if player.skill().is_none() && args.engine.limits() == Limits::default() {
        player.set_skill(Skill::new(DEFAULT_SKILL));
    }
    let mut editor = DefaultEditor::with_config(Config::builder().auto_add_history(true).build())?;
    let seat = if args.two_players { Seat::Both } else { args.color };
    let mut session = Session::new(player, args.rules, style(), args.engine.seed);
    session.execute(Command::New(Some(seat)))?;
    loop {
        let outcome = match editor.readline(&session.prompt()) {
            Ok(line) => match line.parse() {
                Ok(Command::Quit) => return Ok(ExitCode::SUCCESS),
                command => command.and_then(|command| session.execute(command)),
            },
            Err(ReadlineError::Eof) => return Ok(ExitCode::SUCCESS),
            Err(ReadlineError::Interrupted) => return Ok(ExitCode::from(130)),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Err(anyhow::anyhow!("That is not text"))
            }
            Err(error) => return Err(error.into()),
        };
        // If it was the output that failed, it fails again here and ends the game.
        if let Err(objection) = outcome {
            writeln!(io::stdout(), "{objection:#}.")?;
        }
    }
}

fn style() -> Style {
    let is_unwanted = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
    if io::stdout().is_terminal() && !is_unwanted { Style::Colored } else { Style::Plain }
}
