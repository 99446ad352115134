//! The command line of `outflank match`.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use anyhow::Context;
use clap::error::ErrorKind;
use outflank_arena::{Anchor, Entrant, Match, Openings, Sprt, printable};
use outflank_records::Reader;
use outflank_records::TimeControl;
use outflank_store::Shard;

use crate::engine_args::parse_seconds;

const PER_ENGINE: &str = "Options for each engine (N= picks the Nth, from 1; without it, all)";

#[derive(clap::Args)]
pub struct Args {
    /// A command line in one argument: spoken to in GTP, unless it starts with `nboard:` or `edax:`
    #[arg(value_name = "ENGINE")]
    commands: Vec<String>,
    /// Read more engines from the `engine` tables of a TOML file
    #[arg(long, value_name = "FILE")]
    engines: Option<PathBuf>,
    /// Games for each pairing [default: 100; with --sprt, as many as it takes]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// Play the first engine against each other one, rather than all against all
    #[arg(long)]
    gauntlet: bool,
    /// Games or boards to begin from, in place of the built-in openings
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Begin each pair of games with N random moves, from the start or after each of --openings
    #[arg(long, value_name = "N")]
    random_moves: Option<usize>,
    /// Shuffle the openings, and draw other random moves
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    concurrency: usize,
    /// Stop once the first engine is shown to be ELO0 or ELO1 stronger.
    /// The Elo is logistic unless `normalized` follows, which is the default of fastchess
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA][,normalized]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Fix the rating of the Nth engine, from 1 [default: the ratings have a mean of 0]
    #[arg(long, value_name = "N=RATING")]
    anchor: Option<Anchor>,
    /// How far an engine may overdraw its clock [default: 0.1]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    margin: Option<Duration>,
    /// The longest wait for a move from an engine without a clock [default: 120]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// The longest wait for an engine to start, or for an answer other than a move [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    reply_timeout: Option<Duration>,
    /// Save each game in this folder; the same command then resumes the match, and one with more
    /// games or engines extends it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on with the folder's match although an engine's program or files have changed
    #[arg(long, requires = "out")]
    allow_changed_files: bool,
    /// Play only part I of N, counted from 0; `outflank merge` joins the parts
    #[arg(long, value_name = "I/N", requires = "out")]
    shard: Option<Shard>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,

    /// The clock: seconds a game and an increment a move, as in 60, 10+0.1 or 5:00+2
    #[arg(long, value_name = "[N=]TIME", help_heading = PER_ENGINE)]
    tc: Vec<ForEngine<TimeControl>>,
    /// The name in results
    #[arg(long, value_name = "N=NAME", help_heading = PER_ENGINE)]
    name: Vec<ForEngine<String>>,
    /// The working folder
    #[arg(long, value_name = "[N=]DIR", help_heading = PER_ENGINE)]
    dir: Vec<ForEngine<PathBuf>>,
    /// The depth to set in `nboard:` engines, and the level in `edax:` ones
    #[arg(long, value_name = "[N=]DEPTH", help_heading = PER_ENGINE)]
    depth: Vec<ForEngine<u32>>,
    /// Tell this GTP engine of every pass, as Go-style engines need
    #[arg(long, value_name = "N", help_heading = PER_ENGINE)]
    passes: Vec<usize>,
}

impl Args {
    pub fn to_match(&self) -> anyhow::Result<Match> {
        let mut engines: Vec<_> = self.commands.iter().map(Entrant::new).collect();
        if let Some(path) = &self.engines {
            engines.extend(Entrant::read_list(path)?);
        }
        self.apply_engine_options(&mut engines).unwrap_or_else(|why| bad_usage(why));

        let mut contest = Match::new(engines);
        contest.games =
            self.games.or(self.sprt.map(|_| Match::MOST_GAMES)).unwrap_or(contest.games);
        contest.gauntlet = self.gauntlet;
        (contest.concurrency, contest.sprt) = (self.concurrency, self.sprt);
        contest.margin = self.margin.unwrap_or(contest.margin);
        contest.move_timeout = self.timeout.unwrap_or(contest.move_timeout);
        contest.reply_timeout = self.reply_timeout.unwrap_or(contest.reply_timeout);
        contest.anchor = self.anchor;
        (contest.folder, contest.allows_changed_files) =
            (self.out.clone(), self.allow_changed_files);
        let shard = self.shard.unwrap_or_default();
        (contest.shard, contest.shards) = (shard.index(), shard.count());
        contest.check().unwrap_or_else(|why| bad_usage(why));

        if let Some(path) = &self.openings {
            contest.openings = read_openings(path).with_context(|| path.display().to_string())?;
        } else if self.random_moves.is_some() {
            contest.openings = Openings::standard_start();
        }
        if let Some(seed) = self.seed {
            contest.openings.shuffle(seed);
        }
        if let Some(moves) = self.random_moves {
            let (seed, pairs) = (self.seed.unwrap_or(0), contest.games.div_ceil(2));
            let random = contest.openings.with_random_moves(moves, seed, pairs);
            contest.openings = random.unwrap_or_else(|why| bad_usage(why));
        }
        Ok(contest)
    }

    fn apply_engine_options(&self, engines: &mut [Entrant]) -> Result<(), String> {
        if let Some(ForEngine { value, .. }) = self.name.iter().find(|name| name.number.is_none()) {
            let value = printable(value);
            return Err(format!("--name needs an engine's number, as in --name 1={value}"));
        }
        let sets_depth_for_all = self.depth.iter().any(|depth| depth.number.is_none());
        if sets_depth_for_all && !engines.iter().any(Entrant::takes_depth) {
            return Err(
                "--depth is for NBoard engines and Edax: give a GTP engine its own options".into(),
            );
        }
        apply(&self.tc, engines, |_| true, |engine| &mut engine.time_control)?;
        apply(&self.name, engines, |_| true, |engine| &mut engine.name)?;
        apply(&self.dir, engines, |_| true, |engine| &mut engine.dir)?;
        apply(&self.depth, engines, Entrant::takes_depth, |engine| &mut engine.depth)?;
        for &number in &self.passes {
            numbered(engines, number)?.passes = true;
        }
        Ok(())
    }
}

fn bad_usage(why: impl Display) -> ! {
    clap::Error::raw(ErrorKind::ValueValidation, format!("{why}\n")).exit()
}

fn read_openings(path: &Path) -> anyhow::Result<Openings> {
    let mut games = Vec::new();
    for (place, record) in Reader::open_in(path, crate::input::encoding())? {
        let line = || place.line().map(|line| format!("line {line}"));
        let place = || line().unwrap_or_else(|| format!("game {}", games.len() + 1));
        games.push(record.with_context(place)?.into_game());
    }
    Ok(Openings::new(games)?)
}

/// An option's value, for the engine with this number or else for all.
#[derive(Clone)]
struct ForEngine<T> {
    number: Option<usize>,
    value: T,
}

impl<T: FromStr> FromStr for ForEngine<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        let numbered = text.split_once('=').and_then(|(n, value)| Some((n.parse().ok()?, value)));
        let value = numbered.map_or(text, |(_, value)| value).parse()?;
        Ok(Self { number: numbered.map(|(number, _)| number), value })
    }
}

/// A numbered value overrides all. One without a number fills in for the engines that it `suits`.
fn apply<T: Clone>(
    options: &[ForEngine<T>],
    engines: &mut [Entrant],
    suits: fn(&Entrant) -> bool,
    field: fn(&mut Entrant) -> &mut Option<T>,
) -> Result<(), String> {
    if let Some(default) = options.iter().rfind(|option| option.number.is_none()) {
        for engine in engines.iter_mut().filter(|engine| suits(engine)) {
            field(engine).get_or_insert(default.value.clone());
        }
    }
    for option in options {
        if let Some(number) = option.number {
            *field(numbered(engines, number)?) = Some(option.value.clone());
        }
    }
    Ok(())
}

fn numbered(engines: &mut [Entrant], number: usize) -> Result<&mut Entrant, String> {
    let objection =
        format!("there is no engine {number}: they are numbered 1 to {}", engines.len());
    number.checked_sub(1).and_then(|index| engines.get_mut(index)).ok_or(objection)
}
