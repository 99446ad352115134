//! `outflank ui`: the study board in a browser, with this process as its engine.

mod engine;
mod guard;
mod http;
mod library;
mod socket;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::{path::PathBuf, process::ExitCode, sync::Arc, thread};

use anyhow::{Context, Result};
use outflank_book::Book;
use outflank_engine::Engine;
use outflank_player::{Player, Settings};
use outflank_records::Record;

use crate::engine_args::{EngineArgs, all_cores};
use crate::people_args::PeopleArgs;
use crate::{input::Inputs, output};
use engine::SharedEngine;
use guard::Guard;
use library::Library;

/// A browser keeps its storage by port, so the same port brings back a user's place and settings.
const USUAL_PORT: u16 = 8864;

#[derive(clap::Args)]
#[command(mut_arg("arguments", |inputs| inputs.required(false)))]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Keep the library of games and analyses in this folder [default: in the user's data folder]
    #[arg(long, value_name = "DIR")]
    library: Option<PathBuf>,
    /// Listen on this port; 0 takes any free one [default: 8864, or any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, but open no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    people: PeopleArgs,
}

/// What all connections share.
struct Server {
    guard: Guard,
    library: Library,
    games: Arc<[Record]>,
    engine: SharedEngine,
    settings: Settings,
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    let (engine, settings) =
        (Engine::new(args.engine.options(all_cores())?)?, settings(&args.engine, &args.people)?);
    let engine = SharedEngine::new(Player::new(engine, settings.clone()));
    args.inputs.selection.compares_moves = true;
    let (mut games, mut faults) = (Vec::new(), 0);
    for input in args.inputs.records() {
        match input {
            Ok(input) => games.push(input.record),
            Err(error) => {
                output::report(error);
                faults += 1;
            }
        }
    }
    if games.is_empty() && faults > 0 {
        return Ok(ExitCode::FAILURE);
    }

    let library = Library::open(args.library.as_deref())?;
    let listener = listen(args.port)?;
    let guard = Guard::new(listener.local_addr()?.port());
    let server = Arc::new(Server { guard, library, games: games.into(), engine, settings });

    let address = server.guard.address();
    writeln!(io::stdout(), "{address}")?;
    let _ = writeln!(io::stderr(), "The board is open at that address. Ctrl-C closes it.");
    let _ = writeln!(io::stderr(), "Your library is {}", server.library.root().display());
    if !args.no_open
        && let Err(error) = open::that_detached(&address)
    {
        output::warn(&format!("no browser could be opened, so open the address yourself: {error}"));
    }
    for stream in listener.incoming().flatten() {
        let server = server.clone();
        let serve = move || http::serve(stream, &server).unwrap_or_else(|it| log::info!("{it:#}"));
        if let Err(error) = thread::Builder::new().spawn(serve) {
            log::warn!("a connection is dropped: {error}");
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => bind(port).with_context(|| format!("cannot listen on port {port}")),
        None => bind(USUAL_PORT).or_else(|_| bind(0)).context("cannot listen on any port"),
    }
}

/// The server reads only files that were named, so it leaves the user's learned book alone.
fn settings(args: &EngineArgs, people: &PeopleArgs) -> Result<Settings> {
    let mut settings = args.settings();
    people.apply(&mut settings, args)?;
    settings.fixed_book = match &args.book {
        Some(path) => Some(Book::open(path).with_context(|| path.display().to_string())?),
        None => (!args.no_book).then(Book::built_in),
    };
    Ok(settings)
}
