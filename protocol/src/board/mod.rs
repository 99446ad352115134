//! The study board's messages, which are the same over a WebSocket and in a web worker.
//!
//! A request is a line of JSON, `{"id":1,"ask":"line",...}`, which the contents of a file may
//! follow. Each reply repeats the `id`, and holds a `progress`, or the final `result` or `error`.
//! `web/types/messages.d.ts` is generated from the types of this module.
//!
//! A [`Session`] answers at once whatever needs no search. The rest becomes a [`Job`], which its
//! caller runs on another thread, or pauses for each message where there is only one thread.

mod entry;
mod error;
mod explore;
mod game;
mod job;
mod lessons;
mod limits;
mod loaded;
mod position;
mod repertoire;
mod request;
mod storage;
#[cfg(test)]
mod typescript;

use std::sync::Arc;

use outflank_board::Color;
use outflank_book::{Book, Opening};
use outflank_player::{Settings, Skill};
use outflank_records::Record;
use outflank_study::{Handicap, Problem, Review};
use serde::Serialize;
use serde_json::{Value, json};

use entry::Entry;
use error::Error;
use game::GameText;
pub use job::Job;
use job::Jobs;
pub use limits::{MAX_MESSAGE_BYTES, MAX_TREE_BYTES};
use loaded::LoadedGames;
use request::{Answer, Envelope, Hello, NamedOpening, Query, Request};
pub use storage::{ItemId, Shelf, StoreReply, StoreRequest, StoredItem, Swap};

/// True in the site's starter module, which only plays and analyses. It is a constant so that the
/// code for files, reviews and practice is left out of that module.
const IS_STARTER: bool = !cfg!(feature = "full-board");

/// What a back end must do about a message.
pub enum Action {
    /// Send this text.
    Reply(String),
    /// Abandon the job in hand, and run this one.
    Start(Job),
    /// Abandon the job in hand.
    Stop,
}

/// One page's side of the engine: its book, and the games that it has loaded.
pub struct Session {
    loaded: LoadedGames,
    book: Option<Book>,
    skill: Option<Skill>,
    jobs: Jobs,
}

impl Session {
    /// A session with these games loaded, whose jobs a player with these `settings` will run.
    pub fn new(settings: &Settings, games: impl Into<Arc<[Record]>>) -> Self {
        let (loaded, book) = (LoadedGames::new(games.into()), settings.fixed_book.clone());
        Self { loaded, book, skill: settings.skill, jobs: Jobs::default() }
    }

    /// Reads one message. A bad one gets an error as its reply, and changes nothing.
    pub fn receive(&mut self, message: &[u8]) -> Action {
        let mut parts = message.splitn(2, |&byte| byte == b'\n');
        let (line, file) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let Envelope { id, request } = Envelope::parse(line);
        let action = match request {
            _ if message.len() > MAX_MESSAGE_BYTES => Err(Error::TooLarge),
            Ok(Request::Query(query)) => {
                self.answer(query, file).map(|answer| Action::Reply(numbered(id, answer)))
            }
            Ok(Request::Job(task)) => {
                self.jobs.start(id, task, self.loaded.games()).map(Action::Start)
            }
            Ok(Request::Stop) => Ok(Action::Stop),
            Err(error) => Err(error),
        };
        action.unwrap_or_else(|error| Action::Reply(reply(id, "error", error.to_string().into())))
    }

    fn answer(&mut self, query: Query, file: &[u8]) -> Result<Answer, Error> {
        Ok(match query {
            Query::Hello => Answer::Hello(Hello {
                games: self.loaded.games().len(),
                skill: self.skill.map(|skill| skill.to_string()),
                openings: Opening::all().iter().map(named_opening).collect(),
                handicaps: (1..).map_while(Handicap::new).map(handicap_starts).collect(),
            }),
            Query::Adapt { skill, side, winner } => {
                let skill = Skill::new(skill).ok_or(Error::Skill)?;
                Answer::Adapt(skill.adapted(side.into(), winner.map(Color::from)).number())
            }
            Query::Line { game } => Answer::Line(game::frames(game.record()?.game())),
            Query::Read { .. } | Query::Position { .. } | Query::Book { .. } if IS_STARTER => {
                return Err(Error::NeedsFullEngine);
            }
            Query::Read { text } => Answer::Read((&position::read(&text)?).into()),
            Query::Position { text, r#move } => {
                let position = position::read(&text)?.position();
                Answer::Position(match r#move {
                    Some(name) => position.play(name.parse()?)?.into(),
                    None => position.into(),
                })
            }
            Query::Book { text } => {
                let position = position::read(&text)?.position();
                let moves = self.book.as_ref().map(|book| position::book_moves(book, position));
                Answer::Book(moves.unwrap_or_default())
            }
            Query::Export { source, format } => {
                Answer::Export(format.export(&source.for_sharing()?)?)
            }
            Query::Entry { source, edits } => Answer::Entry(Entry::new(source, edits)?.into()),
            Query::Merge { base, ours, theirs } => {
                Answer::Merge(entry::merge(base.as_deref(), &ours, &theirs)?)
            }
            Query::Summaries { texts } => Answer::Summaries(entry::summaries(&texts)),
            Query::Reach { texts, game } => Answer::Reach(entry::reach(&texts, game.position()?)),
            Query::Course | Query::Judge { .. } if IS_STARTER => {
                return Err(Error::NeedsFullEngine);
            }
            Query::Course => Answer::Course(lessons::course()),
            Query::Judge { problem, answer } => {
                Answer::Judge(problem.parse::<Problem>()?.judge(&answer).into())
            }
            Query::Explore { .. } if IS_STARTER => return Err(Error::NeedsFullEngine),
            Query::Explore { game, filter } => {
                let filter = filter.parse()?;
                let games = self.loaded.games().iter().filter(|it| filter.matches(it));
                Answer::Explore(explore::explore(&game.line()?, self.book.as_ref(), games))
            }
            Query::File { .. } | Query::Open | Query::Games { .. } | Query::Names { .. }
                if IS_STARTER =>
            {
                return Err(Error::NeedsFullEngine);
            }
            Query::Repertoire { .. } | Query::Grade { .. } if IS_STARTER => {
                return Err(Error::NeedsFullEngine);
            }
            Query::Repertoire { sgf, game, history } => {
                let tree = repertoire::parse(&sgf)?;
                Answer::Repertoire(repertoire::look_up(&tree, &game.line()?, &history))
            }
            Query::Grade { game, passed, history } => {
                Answer::Grade(repertoire::grade(&game.line()?, passed, history))
            }
            Query::File { name } => Answer::File(self.loaded.stage(name, file)?),
            Query::Open => Answer::Open(self.loaded.open()?),
            Query::Loaded => Answer::Loaded(self.loaded.summary()),
            Query::Unload => {
                self.loaded.unload();
                Answer::Unload(self.loaded.summary())
            }
            Query::Names { field, typed } => {
                Answer::Names(explore::complete(field, &typed, self.loaded.games()))
            }
            Query::Games { filter, through } => {
                let mut filter = filter.parse()?;
                filter.through = through.map(|game| game.position()).transpose()?;
                Answer::Games(self.loaded.list(&filter))
            }
            Query::Game { index } => {
                Answer::Game(self.loaded.games().get(index).ok_or(Error::NoSuchGame)?.into())
            }
        })
    }
}

/// All that a page needs to show a review with no engine behind it.
pub fn reviewed_game(review: &Review) -> Value {
    let record = review.record();
    let mut frames = game::frames(record.game());
    // Nothing can be played on such a page, and the legal moves would only swell it.
    frames.iter_mut().for_each(|frame| frame.legal.clear());
    json!({ "game": GameText::main_line(record), "frames": frames, "review": review })
}

fn handicap_starts(handicap: Handicap) -> [String; 2] {
    [Color::Black, Color::White].map(|weaker| handicap.start(weaker).to_string())
}

fn named_opening(opening: &Opening) -> NamedOpening {
    NamedOpening { name: opening.name(), moves: game::squares(opening.game().moves()) }
}

/// A reply's JSON, with the number of its request among its fields.
fn numbered(id: u64, reply: impl Serialize) -> String {
    let fields = serde_json::to_string(&reply).expect("a reply has only text for keys");
    format!(r#"{{"id":{id},{}"#, &fields[1..])
}

fn reply(id: u64, kind: &str, content: Value) -> String {
    format!(r#"{{"id":{id},"{kind}":{content}}}"#)
}
