//! The steps of `outflank train`, and their options.

use std::path::PathBuf;

use clap::value_parser;
use outflank_store::Shard;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    pub step: Step,
    /// The evaluation to use or to continue from. With `classic`, `fit` starts from nothing;
    /// `reinforce`, `policy` and `forecast` need a learned one
    #[arg(long, global = true, value_name = "learned|classic|FILE", default_value = "learned")]
    pub eval: PathBuf,
    /// Leave out every game that passes through a position of this file; may be repeated
    #[arg(long, global = true, value_name = "FILE")]
    pub exclude: Vec<PathBuf>,
    /// Threads [default: all cores]
    #[arg(short, long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The seed of all random choices
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

#[derive(clap::Subcommand)]
pub enum Step {
    /// Play games against itself, and keep them with their scores
    Selfplay {
        #[command(flatten)]
        playing: Playing,
        #[command(flatten)]
        labelling: Labelling,
    },
    /// Score the positions of recorded games, or score earlier games again
    Label {
        #[command(flatten)]
        games: Games,
        #[command(flatten)]
        labelling: Labelling,
    },
    /// Fit the network to labelled games
    Fit {
        #[command(flatten)]
        games: Games,
        #[command(flatten)]
        fitting: Fitting,
    },
    /// Improve the network by rounds of self-play, keeping no games
    Reinforce(Reinforcing),
    /// Fit the network that predicts the evaluation after each move
    Policy(Predicting),
    /// Fit the error model of Multi-ProbCut to the evaluation
    Probcut(Measuring),
    /// Fit the solver's move ordering to the sizes of real subtrees
    Ordering(Measuring),
    /// Fit the network that forecasts the solver's work
    Forecast(Forecasting),
    /// Fit the model of how people play to their games
    People(Imitating),
    /// Print distinct, balanced openings of eight moves, for matches
    Openings {
        /// How many to print
        #[arg(long, value_name = "N", default_value_t = 3000, value_parser = value_parser!(u16).range(..=5000))]
        count: u16,
        /// The depth of the search that finds them balanced
        #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u32).range(1..=52))]
        depth: u32,
    },
    /// Print endgame positions from close games, for timing the solver
    Endgames {
        /// How many to print
        #[arg(long, value_name = "N", default_value_t = 100)]
        count: u16,
        /// Their numbers of empty squares, which take turns: 20,21,22
        #[arg(long, value_name = "N", required = true, value_delimiter = ',', value_parser = value_parser!(u32).range(10..=50))]
        empties: Vec<u32>,
        /// Take games in which one side leads by 14 to 40 discs instead
        #[arg(long)]
        lopsided: bool,
    },
}

#[derive(clap::Args)]
pub struct Games {
    /// Folders and files of labelled games, or game records in any format
    #[arg(value_name = "GAMES", required = true)]
    pub paths: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct Playing {
    /// How many games to play
    #[arg(long, value_name = "N")]
    pub games: u64,
    /// Begin many games as the games in these files did
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub openings: Vec<PathBuf>,
    /// Begin this share of the games against a random, greedy or edge-grabbing player
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = value_parser!(u8).range(..=100))]
    pub weak: u8,
    /// Steer this share of the other games towards an even midgame, and label them only from there
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = value_parser!(u8).range(..=100))]
    pub even: u8,
}

#[derive(clap::Args)]
pub struct Searching {
    /// The depth of each search
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=60))]
    pub depth: u32,
    /// Solve positions with fewer empties than this, and half of those with this many
    #[arg(long, value_name = "EMPTIES", default_value_t = 13)]
    pub exact: u32,
}

#[derive(clap::Args)]
pub struct Labelling {
    #[command(flatten)]
    pub searching: Searching,
    /// The folder for the games; the same command resumes there
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Do only part I of N, counted from 0; `outflank merge` says what is missing
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

#[derive(clap::Args)]
pub struct Fitting {
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=1000))]
    pub epochs: u32,
    /// The size of the steps, in percent of the usual
    #[arg(long, value_name = "PERCENT", default_value_t = 100)]
    pub rate: u16,
    /// How much of a target comes from the later course of its game, in percent
    #[arg(long, value_name = "PERCENT", default_value_t = 90, value_parser = value_parser!(u8).range(..=100))]
    pub lambda: u8,
    /// The channels, in steps of 64; a narrower network grows to this
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(1..=256))]
    pub width: u32,
    /// The units in each head, in steps of 16; a smaller head grows to this
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = value_parser!(u32).range(1..=256))]
    pub units: u32,
    /// The weights file to write; the same command resumes from its last finished epoch
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
}

#[derive(clap::Args)]
#[command(mut_arg("games", |games| {
    games.help("How many games to play in each round").value_parser(value_parser!(u64).range(1..=1_000_000))
}))]
pub struct Reinforcing {
    #[command(flatten)]
    pub playing: Playing,
    #[command(flatten)]
    pub searching: Searching,
    /// Rounds of playing and learning; each plays with the network of the one before
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u32).range(1..=100_000))]
    pub rounds: u32,
    /// The size of the steps, in percent of a fit's usual
    #[arg(long, value_name = "PERCENT", default_value_t = 30)]
    pub rate: u16,
    /// The weights file to write; the same command resumes from its last finished round
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
}

#[derive(clap::Args)]
pub struct Predicting {
    /// Rounds of playing and learning
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=100_000))]
    pub rounds: u32,
    /// How many games to play in each round
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub games: u32,
    /// The weights file to write; the same command resumes from its last finished round
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
}

#[derive(clap::Args)]
pub struct Measuring {
    #[command(flatten)]
    pub games: Games,
    /// How many positions of the games to measure
    #[arg(long, value_name = "N", default_value_t = 3000)]
    pub positions: u32,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
}

#[derive(clap::Args)]
pub struct Forecasting {
    #[command(flatten)]
    pub games: Games,
    /// Rounds of sampling and learning; each samples with the network of the one before
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = value_parser!(u32).range(1..=1000))]
    pub rounds: u32,
    /// Walks down a proof tree in each round
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub walks: u32,
    /// The weights file to write; the same command resumes from its last finished round
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
}

#[derive(clap::Args)]
pub struct Imitating {
    /// Files of games between people, with their names and years
    #[arg(value_name = "GAMES", required = true)]
    pub paths: Vec<PathBuf>,
    /// Learn moves from only the last N games by year; all games count for the openings
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    pub latest: usize,
    /// Passes over the moves
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(1..=1000))]
    pub epochs: u32,
    /// The model's file to write, for --people-model
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
}
