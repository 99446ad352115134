//! `outflank analyze`: every move of a game, judged.

mod drills;
mod page;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{process::ExitCode, sync::mpsc, thread};

use anyhow::{Context, Result, ensure};
use outflank_board::Color;
use outflank_engine::{Engine, Stop};
use outflank_records::{Format, Omissions};
use outflank_store::{check_output, replace};
use outflank_study::{Exercise, Namesakes, Profile, Review, ReviewOptions, Reviewer};

use crate::engine_args::{EngineArgs, all_cores};
use crate::input::{Input, Inputs, Side};
use crate::interrupt::{INTERRUPTED, on_interrupt};
use crate::{output, reviewing, text};

#[derive(clap::Args)]
#[command(after_help = "With --player, the games are summed up as that player's record.")]
pub struct Args {
    /// Judge the moves from this number on, as the earlier ones were imposed
    #[arg(long, value_name = "N", default_value_t = 1)]
    from_move: u32,
    /// Also write a page with the graph and a board to step through
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also add the mistakes, or the worst of --player, to a file for `outflank play FILE --drill`
    #[arg(long, value_name = "FILE")]
    drills: Option<PathBuf>,
    /// Only the games in which --player had this colour, or else only this side's --drills
    #[arg(long, alias = "colour", ignore_case = true)]
    color: Option<Side>,
    /// Print the games with their marks, values, better lines and reasons
    #[arg(long, value_name = "FORMAT", ignore_case = true, conflicts_with = "json")]
    to: Option<TreeFormat>,
    /// Print one JSON object a game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TreeFormat {
    Sgf,
    Pgn,
}

impl Args {
    fn format(&self) -> Option<Format> {
        self.to.map(|format| match format {
            TreeFormat::Sgf => Format::Sgf,
            TreeFormat::Pgn => Format::Pgn,
        })
    }
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    args.inputs.selection.compares_moves = true;
    args.inputs.selection.player_color = args.color.map(Color::from);
    check_outputs(&args)?;
    if args.color.is_some() && args.inputs.selection.player.is_none() && args.drills.is_none() {
        output::warn("--color changes nothing without --player or --drills");
    }
    let mut engine = Engine::new(args.engine.options(all_cores())?)?;
    let book = args.engine.book()?;
    let mut options = ReviewOptions::default();
    (options.limits, options.from_move) = (args.engine.limits(), args.from_move);

    let (mut outputs, stop) = (Outputs::new(&args), Stop::default());
    for input in games(&args.inputs, stop.clone())? {
        let judge = |Input { place, record }| {
            let has_moves = !record.game().history().is_empty();
            ensure!(has_moves, "{place}: there are no moves to judge; try `outflank search`");
            let reviewer = Reviewer::new(&record, book.as_ref().map(|file| file.book()), &options);
            Ok(reviewing::run(reviewer, &mut engine, &stop))
        };
        match input.and_then(judge) {
            Ok(Some(review)) => outputs.add(review)?,
            Ok(None) => break,
            Err(error) => output::report(error),
        }
    }
    if stop.is_stopped() {
        output::note(&format!("Interrupted after {}.", text::count(outputs.games as u32, "game")));
    }
    outputs.finish()?;
    Ok(if stop.is_stopped() { INTERRUPTED.into() } else { ExitCode::SUCCESS })
}

/// The games, until Ctrl-C signals `stop`. They are read on a thread of their own, so that Ctrl-C
/// also ends a wait for stdin.
fn games(inputs: &Inputs, stop: Stop) -> Result<impl Iterator<Item = Result<Input>>> {
    let mut games: Box<dyn Iterator<Item = _> + Send> = Box::new(inputs.records());
    // The warning of a name that several players share should come before the long work.
    if inputs.selection.player.is_some() && !inputs.may_be_interactive() {
        games = Box::new(Vec::from_iter(games).into_iter());
    }
    let (sender, receiver) = mpsc::sync_channel(1);
    let (end, signal) = (sender.clone(), stop.clone());
    on_interrupt(move || {
        signal.stop();
        let _ = end.try_send(None);
    })?;
    thread::spawn(move || games.map(Some).chain([None]).try_for_each(|it| sender.send(it).ok()));
    Ok(receiver.into_iter().map_while(move |game| game.filter(|_| !stop.is_stopped())))
}

fn check_outputs(args: &Args) -> Result<()> {
    let inputs = &args.inputs.arguments;
    if let Some(path) = &args.html {
        check_output(path, inputs, page::is_ours)?;
    }
    if let Some(path) = &args.drills {
        ensure!(args.html.as_ref() != Some(path), "--html and --drills name the same file");
        check_output(path, inputs, drills::is_ours)?;
    }
    Ok(())
}

/// Prints each review as it comes, and keeps what the files and the player's record need.
struct Outputs<'a> {
    args: &'a Args,
    games: usize,
    /// Kept only for the page and the player's record.
    reviews: Vec<Review>,
    drills: Vec<Exercise>,
    losses: Omissions,
}

impl<'a> Outputs<'a> {
    fn new(args: &'a Args) -> Self {
        Self {
            args,
            games: 0,
            reviews: Vec::new(),
            drills: Vec::new(),
            losses: Omissions::default(),
        }
    }

    fn add(&mut self, review: Review) -> Result<()> {
        self.games += 1;
        let player = self.args.inputs.selection.player.as_ref();
        let color = player.and_then(|player| player.color_in(review.record()));
        if color.is_none() && self.args.drills.is_some() {
            self.drills.extend(drills::of_game(&review, self.args.color.map(Color::from)));
        }
        let text = match (self.args.format(), color) {
            (Some(format), _) => {
                let record = review.annotated();
                format.count_losses(&record, &mut self.losses);
                format!("{}\n", format.display(&record))
            }
            _ if self.args.json => serde_json::to_string(&review)? + "\n",
            (_, Some(color)) => text::game_line(self.games, &review, color),
            _ if self.games == 1 => text::review(&review),
            _ => format!("\n{}", text::review(&review)),
        };
        self.print(&text)?;
        self.reviews.extend((self.args.html.is_some() || color.is_some()).then_some(review));
        Ok(())
    }

    /// The record of `--player`. It has the name as it was typed, unless exactly one player matched.
    fn profile(&self) -> Option<Profile> {
        let player = self.args.inputs.selection.player.as_ref()?;
        let games = self.reviews.iter().filter_map(|it| Some((it, player.color_in(it.record())?)));
        let mut namesakes = Namesakes::default();
        for (review, color) in games.clone() {
            namesakes.add(review.record().player(color).name.as_deref().unwrap_or_default());
        }
        let mut profile = match namesakes.players()[..] {
            [] if !self.args.json => return None,
            [(name, _)] => Profile::new(name),
            _ => Profile::new(player.to_string()),
        };
        games.for_each(|(review, color)| profile.add(review, color));
        Some(profile)
    }

    fn finish(mut self) -> Result<()> {
        if let Some(profile) = &self.profile() {
            self.drills = drills::of_player(profile);
            self.print(&match self.args.json {
                true => serde_json::to_string(profile)? + "\n",
                false if self.args.to.is_some() => String::new(),
                false => text::profile(profile),
            })?;
        }
        if let Some(warning) = self.args.format().and_then(|format| format.warning(&self.losses)) {
            output::warn(&warning);
        }
        if let Some(path) = self.args.html.as_deref().filter(|_| self.games > 0) {
            let page = page::render(&self.reviews)?;
            replace(path, |out| out.write_all(page.as_bytes()))
                .with_context(|| path.display().to_string())?;
        }
        self.args.drills.as_deref().map_or(Ok(()), |path| self.save_drills(path))
    }

    fn save_drills(&self, path: &Path) -> Result<()> {
        let name = path.to_string_lossy();
        if self.drills.is_empty() {
            let cause = match self.args.color.map(Color::from) {
                _ if self.games == 0 => "there is no game to judge".into(),
                Some(color) => format!("no move of {color}'s is marked"),
                None => "no move is marked".into(),
            };
            output::warn(&format!("{cause}, so {name} is not written"));
            return Ok(());
        }
        let added = drills::add_to(path, &self.drills).with_context(|| name.to_string())?;
        let (saved, file) = (text::count(added as u32, "drill"), shell_words::quote(&name));
        let repeats = match self.drills.len() - added {
            0 => String::new(),
            count => format!(", and left out {count} that the file has"),
        };
        output::note(&format!("Saved {saved}{repeats}. To practise: outflank play {file} --drill"));
        Ok(())
    }

    /// A reader that has seen enough, such as `head`, ends the work only if no file is to be written.
    fn print(&self, text: &str) -> Result<()> {
        let writes_file = self.args.html.is_some() || self.args.drills.is_some();
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if writes_file && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => Ok(result?),
        }
    }
}
