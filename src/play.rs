//! `outflank play`: a game in the terminal.

mod clocks;
mod coach;
mod command;
mod file;
mod lesson;
mod session;
mod starts;

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::process::ExitCode;

use anyhow::Result;
use outflank_engine::{Limits, Stop};
use outflank_player::Skill;
use outflank_records::TimeControl;
use outflank_study::{Handicap, Lesson, Problem, PuzzleFinder};

use crate::draw::Style;
use crate::engine_args::EngineArgs;
use crate::input::Selection;
use crate::people_args::PeopleArgs;
use crate::prompt::converse;
use coach::Coach;
use command::{Command, Seat};
use lesson::Tutor;
use session::Session;
use starts::{Rules, Starts};

/// The opponent of someone who asks for no strength.
const DEFAULT_SKILL: u8 = 4;
/// The options that mean nothing in a lesson or a count.
const OPTIONS_OF_GAMES: [&str; 9] =
    ["start", "xot", "puzzle", "tc", "color", "two_players", "rules", "handicap", "like"];

#[derive(clap::Args)]
#[command(
    after_help = "The opponent plays at skill 4 unless a skill or a limit is given. In drills \
                        and puzzles it plays as well as it can."
)]
pub struct Args {
    /// Begin from a board, a move list, an opening's name or a saved game
    #[arg(value_name = "POSITION|OPENING-NAME|INPUT", conflicts_with = "rules")]
    start: Vec<OsString>,
    /// Go back to this move of the game, and play it again
    #[arg(long, value_name = "N", requires = "start", conflicts_with_all = ["drill", "puzzle"])]
    from_move: Option<u32>,
    /// Begin from eight random moves that leave the game even
    #[arg(long, conflicts_with_all = ["start", "rules", "puzzle"])]
    xot: bool,
    /// Begin with 1 to 4 corners of your own. In a game for two, Black has them
    #[arg(long, value_name = "CORNERS", value_parser = parse_handicap)]
    #[arg(conflicts_with_all = ["start", "rules", "puzzle", "xot"])]
    handicap: Option<Handicap>,
    /// Find a good move in each position of INPUT, such as those from `analyze --drills`
    #[arg(long, requires = "start", conflicts_with_all = ["puzzle", "color", "two_players"])]
    drill: bool,
    /// Solve endgames of this size with one winning move, from the games of INPUT if it is given
    #[arg(long, value_name = "EMPTIES", value_parser = size_parser("a puzzle", PuzzleFinder::SIZES))]
    #[arg(conflicts_with_all = ["rules", "color", "two_players"])]
    puzzle: Option<u32>,
    /// Take the course for beginners, from its start or from this lesson
    #[arg(long, value_name = "NAME", value_parser = lesson::names(), ignore_case = true)]
    #[arg(num_args = 0..=1, default_missing_value = Lesson::COURSE[0].name)]
    #[arg(conflicts_with_all = OPTIONS_OF_GAMES, conflicts_with = "count")]
    lesson: Option<String>,
    /// Work out the final count of endgames of this size
    #[arg(long, value_name = "EMPTIES", value_parser = size_parser("a count", Problem::COUNT_SIZES))]
    #[arg(conflicts_with_all = OPTIONS_OF_GAMES)]
    count: Option<u32>,
    /// Each side's time for the game, and an increment in seconds: 5:00 or 5:00+3
    #[arg(long, value_name = "TIME")]
    tc: Option<TimeControl>,
    /// The colour that you play [default: the side to move]
    #[arg(long, alias = "colour", ignore_case = true)]
    color: Option<Seat>,
    /// Two people play each other: the same as --color both
    #[arg(long, conflicts_with = "color")]
    two_players: bool,
    /// How the game begins
    #[arg(long, default_value = "othello", ignore_case = true)]
    rules: Rules,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    people: PeopleArgs,
}

impl Args {
    /// An ordinary game against this opponent.
    pub fn against(engine: EngineArgs, people: PeopleArgs) -> Self {
        Self {
            start: Vec::new(),
            from_move: None,
            xot: false,
            handicap: None,
            drill: false,
            puzzle: None,
            lesson: None,
            count: None,
            tc: None,
            color: None,
            two_players: false,
            rules: Rules::Othello,
            selection: Selection::default(),
            engine,
            people,
        }
    }
}

/// Reads a number of empty squares.
fn size_parser(
    what: &'static str,
    sizes: RangeInclusive<u32>,
) -> impl Fn(&str) -> Result<u32, String> + Clone {
    move |text| {
        let size = text.parse().ok().filter(|size| sizes.contains(size));
        size.ok_or(format!("{what} has {} to {} empty squares", sizes.start(), sizes.end()))
    }
}

fn parse_handicap(text: &str) -> Result<Handicap, &'static str> {
    text.parse().ok().and_then(Handicap::new).ok_or("a handicap is 1 to 4 corners")
}

pub fn run(args: Args) -> Result<ExitCode> {
    let tutor = match (&args.lesson, args.count) {
        (Some(name), _) => Tutor::course(name, Style::of_stdout())?,
        (_, Some(empties)) => {
            let seed = args.engine.seed.unwrap_or_else(rand::random);
            Tutor::counting(empties, Coach::new(&args.engine)?.engine, seed, Style::of_stdout())?
        }
        _ => return play_games(&args),
    };
    converse(tutor, |_| "> ".into(), |tutor, line, _| tutor.execute(line))
}

fn play_games(args: &Args) -> Result<ExitCode> {
    let starts = Starts::new(args)?;
    let mut player = args.engine.player()?;
    args.people.apply(player.settings_mut(), &args.engine)?;
    let has_strength = player.skill().is_some() || args.engine.limits() != Limits::default();
    if !has_strength && !starts.are_exercises() {
        player.set_skill(Skill::new(DEFAULT_SKILL));
    }
    let mut session =
        Session::new(player, Coach::new(&args.engine)?, starts, Style::of_stdout(), args);
    session.execute(Command::New(None), &Stop::default())?;
    converse(session, Session::prompt, |session, line, stop| match line.parse()? {
        Command::Quit => Ok(false),
        command => session.execute(command, stop).map(|()| true),
    })
}
