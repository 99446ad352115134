//! The `outflank` command. Each subcommand has a file that parses, calls a library and prints.

mod analyze;
mod answers;
mod bench;
mod book;
mod convert;
mod double_click;
mod draw;
mod edax;
mod engine_args;
mod explore;
mod input;
mod interrupt;
mod manual;
mod r#match;
mod merge;
mod output;
mod page;
mod people_args;
mod perft;
mod play;
mod prompt;
mod repertoire;
mod reviewing;
mod schedule;
mod search;
mod serve;
mod solve;
mod split;
mod standings;
mod text;
mod train;
mod ui;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// A fast Othello engine: endgame solver, GUI opponent and match runner.
///
/// With no command it plays a game on a terminal, and speaks GTP or NBoard on a pipe.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
    /// The encoding of the text files that are read, such as latin1 or shift_jis [default: utf-8]
    #[arg(long, global = true, value_name = "LABEL", display_order = 1000)]
    encoding: Option<outflank_records::Encoding>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the study board in a browser
    Ui(ui::Args),
    /// Play a game in the terminal
    Play(play::Args),
    /// Prove the exact score and the best line
    Solve(solve::Args),
    /// Find the best move within limits
    Search(search::Args),
    /// Judge every move of a game
    Analyze(analyze::Args),
    /// Show what is played in a position or an opening, and how it scores
    Explore(explore::Args),
    /// Build, drill and check the openings that you play
    Repertoire(repertoire::Args),
    /// Speak GTP on stdin and stdout
    Gtp(serve::Args),
    /// Speak the NBoard protocol on stdin and stdout
    Nboard(serve::Args),
    /// Take Edax's flags and print its layouts, for scripts that call Edax
    Edax(edax::Args),
    /// Play engines against each other
    Match(r#match::Args),
    /// Write games or positions in another format
    Convert(convert::Args),
    /// Build, inspect and convert opening books
    Book(book::Args),
    /// Cut one deep solve into jobs for many machines
    Split(split::Args),
    /// Join the results of shards or of a split solve
    Merge(merge::Args),
    /// Make a weights file: self-play, labelling and fitting
    Train(train::Args),
    /// Count the lines of play to a depth
    Perft(perft::Args),
    /// Run a fixed workload, and print its node signature and speed
    Bench(bench::Args),
    /// Print the manual page, in the format of `man`
    Man,
    /// Print the script that makes a shell complete these commands
    Completions { shell: clap_complete::Shell },
}

fn run(cli: Cli) -> anyhow::Result<ExitCode> {
    if let Some(encoding) = cli.encoding {
        input::ENCODING.get_or_init(|| encoding);
    }
    let command = match cli.command {
        Some(command) => command,
        None if io::stdin().is_terminal() => {
            Command::Play(play::Args::against(cli.serve.engine, cli.serve.people))
        }
        None => return serve::detect(cli.serve),
    };
    match command {
        Command::Ui(args) => ui::run(args),
        Command::Play(args) => play::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Search(args) => search::run(args),
        Command::Analyze(args) => analyze::run(args),
        Command::Explore(args) => explore::run(args),
        Command::Repertoire(args) => repertoire::run(args),
        Command::Gtp(args) => serve::gtp(args),
        Command::Nboard(args) => serve::nboard(args),
        Command::Edax(args) => edax::run(&args.arguments),
        Command::Match(args) => r#match::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Book(args) => book::run(args),
        Command::Split(args) => split::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Train(args) => train::run(args),
        Command::Perft(args) => perft::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Man => manual::man(Cli::command()),
        Command::Completions { shell } => manual::completions(Cli::command(), shell),
    }
}

/// Runs a command line, whose first word is the program's name. Call it only once: it takes over
/// the process's logger, signals and standard streams, and may end the process.
pub fn main(command_line: Vec<OsString>) -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("OUTFLANK_LOG", "off")).init();
    if let Some(arguments) = edax::arguments(&command_line) {
        return output::exit_status(edax::run(arguments));
    }
    if command_line.len() == 1 && double_click::has_started_us() {
        return output::exit_status(run(Cli::parse_from(["outflank", "ui"])));
    }
    output::exit_status(match Cli::try_parse_from(input::command_line(command_line)) {
        Ok(cli) => run(cli),
        Err(bad_usage) if bad_usage.use_stderr() => bad_usage.exit(),
        Err(help) => help.print().map(|()| ExitCode::SUCCESS).map_err(Into::into),
    })
}

/// Makes a test of the Rust example in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/architecture.md")]
struct Manual;
