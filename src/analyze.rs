//! `outflank analyze`: every move of a game, judged.

mod drills;
mod page;
pub mod text;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use outflank_board::Color;
use outflank_book::Book;
use outflank_engine::{Engine, Stop};
use outflank_records::Record;
use outflank_store::{check_output, replace};
use outflank_study::{Profile, Review, ReviewOptions, Reviewer};

use crate::engine_args::{EngineArgs, all_cores};
use crate::input::{Input, Inputs, Side};
use crate::output;

#[derive(clap::Args)]
#[command(after_help = "With --player, the games are summed up as that player's record.")]
pub struct Args {
    /// Judge the moves from this number on, as the earlier ones were imposed
    #[arg(long, value_name = "N", default_value_t = 1)]
    from_move: u32,
    /// Also write a page with the graph and a board to step through
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also save the mistakes, or the worst of --player, for `outflank play FILE --drill`
    #[arg(long, value_name = "FILE")]
    drills: Option<PathBuf>,
    /// Only the games in which --player had this colour, or else only this side's --drills
    #[arg(long, alias = "colour", ignore_case = true)]
    color: Option<Side>,
    /// Print one JSON object a game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    args.inputs.selection.compares_moves = true;
    args.inputs.selection.player_color = args.color.map(Color::from);
    check_outputs(&args)?;
    if args.color.is_some() && args.inputs.selection.player.is_none() && args.drills.is_none() {
        output::warn("--color changes nothing without --player or --drills");
    }
    let mut engine = Engine::new(args.engine.options(all_cores())?)?;
    let book = crate::book::open(&args.engine)?;
    let mut options = ReviewOptions::default();
    (options.limits, options.from_move) = (args.engine.limits(), args.from_move);

    let mut results = Results::new(&args);
    for input in games(&args.inputs) {
        let judge = |Input { place, record }| {
            let has_moves = !record.game().history().is_empty();
            ensure!(has_moves, "{place}: there are no moves to judge; try `outflank search`");
            review(&mut engine, &record, book.as_ref().map(|file| file.book()), &options)
        };
        match input.and_then(judge) {
            Ok(review) => results.add(review)?,
            Err(error) => output::report(error),
        }
    }
    results.finish()?;
    Ok(ExitCode::SUCCESS)
}

/// A player's games are all read first if they are on disk, so that the warning of a name that
/// several players share comes before the long work.
fn games(inputs: &Inputs) -> Box<dyn Iterator<Item = Result<Input>>> {
    match inputs.selection.player.is_some() && !inputs.may_be_interactive() {
        true => Box::new(Vec::from_iter(inputs.records()).into_iter()),
        false => Box::new(inputs.records()),
    }
}

/// Reviews a game, with a progress bar if stderr is a terminal.
pub fn review(
    engine: &mut Engine,
    record: &Record,
    book: Option<&Book>,
    options: &ReviewOptions,
) -> Result<Review> {
    // A game's verdicts should not depend on the games before it.
    engine.clear();
    let bar = ProgressBar::new(100).with_style(ProgressStyle::with_template("{bar:40} {pos}%")?);
    let mut reviewer = Reviewer::new(record, book, options);
    while reviewer.step(engine, None, &Stop::default()) {
        bar.set_position((100.0 * reviewer.progress()) as u64);
    }
    bar.finish_and_clear();
    reviewer.review().context("the review was stopped")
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
struct Results<'a> {
    args: &'a Args,
    games: usize,
    profile: Option<Profile>,
    for_page: Vec<Review>,
    drills: Vec<Record>,
}

impl<'a> Results<'a> {
    fn new(args: &'a Args) -> Self {
        Self { args, games: 0, profile: None, for_page: Vec::new(), drills: Vec::new() }
    }

    fn add(&mut self, review: Review) -> Result<()> {
        self.games += 1;
        let player = self.args.inputs.selection.player.as_ref();
        let color = player.and_then(|player| player.color_in(review.record()));
        if let Some(color) = color {
            let name = review.record().player(color).name.clone().unwrap_or_default();
            self.profile.get_or_insert_with(|| Profile::new(name)).add(&review, color);
        } else if self.args.drills.is_some() {
            self.drills.extend(drills::of_game(&review, self.args.color.map(Color::from)));
        }
        self.print(&match color {
            _ if self.args.json => serde_json::to_string(&review)? + "\n",
            Some(color) => text::game_line(self.games, &review, color),
            None if self.games == 1 => text::review(&review),
            None => format!("\n{}", text::review(&review)),
        })?;
        self.for_page.extend(self.args.html.is_some().then_some(review));
        Ok(())
    }

    fn finish(mut self) -> Result<()> {
        if let Some(player) = self.args.inputs.selection.player.as_ref().filter(|_| self.args.json)
        {
            self.profile.get_or_insert_with(|| Profile::new(player.to_string()));
        }
        if let Some(profile) = &self.profile {
            self.drills = drills::of_player(profile);
            self.print(&match self.args.json {
                true => serde_json::to_string(profile)? + "\n",
                false => text::profile(profile),
            })?;
        }
        if let Some(path) = self.args.html.as_deref().filter(|_| self.games > 0) {
            save(path, &page::render(&self.for_page)?)?;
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
        save(path, &drills::text(&self.drills))?;
        let (saved, file) =
            (text::count(self.drills.len() as u32, "drill"), shell_words::quote(&name));
        output::note(&format!("Saved {saved}. To practise: outflank play {file} --drill"));
        Ok(())
    }

    /// A reader that has seen enough, such as `head`, ends the work only if no file is owed.
    fn print(&self, text: &str) -> Result<()> {
        let owes_file = self.args.html.is_some() || self.args.drills.is_some();
        match io::stdout().write_all(text.as_bytes()) {
            Err(error) if owes_file && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => Ok(result?),
        }
    }
}

fn save(path: &Path, text: &str) -> Result<()> {
    replace(path, |out| out.write_all(text.as_bytes())).with_context(|| path.display().to_string())
}
