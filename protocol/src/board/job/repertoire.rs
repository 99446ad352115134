//! Jobs that build, survey, drill and check a repertoire, and that look for traps.

use std::sync::{Arc, Mutex, PoisonError};

use outflank_board::{Color, Game, Move, Position};
use outflank_records::{NameQuery, Reader, Record, sgf};
use outflank_study::{
    BuildOptions, Builder, Drill, Forecaster, Leaver, Opponents, Recall, Repertoire,
};
use rand::{SeedableRng, rngs::StdRng};

use super::messages::{Checked, Judged, Question, Scouted, Surveyed};
use super::{Context, JobProgress, JobResult, Work};
use crate::board::entry::as_analysis;
use crate::board::game::squares;
use crate::board::repertoire::{Finding, History};
use crate::board::{Error, GameText};

/// The most pasted games that are checked at once.
const MOST_CHECKED: usize = 200;

/// The loaded games as opponents. Counting them takes seconds, so jobs share the result.
pub struct Field {
    games: Arc<[Record]>,
    rival: Option<(String, Color)>,
    forecaster: Mutex<Option<Forecaster>>,
}

/// The last field of all players, and the last of one player. Explore alternates between the two.
#[derive(Default)]
pub struct LastField([Option<Arc<Field>>; 2]);

impl LastField {
    /// All players of the games, or the one of this name with `color`.
    pub fn get(&mut self, games: &Arc<[Record]>, name: Option<String>, color: Color) -> Arc<Field> {
        let rival = name.map(|name| (name, color));
        let last = &mut self.0[usize::from(rival.is_some())];
        let kept = last.take().filter(|it| it.rival == rival && Arc::ptr_eq(&it.games, games));
        let new = || Field { games: games.clone(), rival, forecaster: Mutex::default() }.into();
        last.insert(kept.unwrap_or_else(new)).clone()
    }
}

impl Field {
    fn work(
        self: Arc<Self>,
        mut work: impl FnMut(&mut Forecaster, &mut Context) -> Option<JobResult> + Send + 'static,
    ) -> Work {
        Box::new(move |context| {
            let mut kept = self.forecaster.lock().unwrap_or_else(PoisonError::into_inner);
            let forecaster = kept.take().map_or_else(|| self.count_games(), Ok)?;
            Ok(work(kept.insert(forecaster), context))
        })
    }

    fn count_games(&self) -> Result<Forecaster, Error> {
        Ok(Forecaster::new(match &self.rival {
            Some((name, color)) => {
                Opponents::one_player(self.games.iter(), &NameQuery::whole(name), *color)?
            }
            None => Opponents::new(self.games.iter()),
        }))
    }
}

pub fn build(
    field: Arc<Field>,
    repertoire: Repertoire,
    positions: usize,
    from: Game,
) -> Result<Work, Error> {
    let mut options = BuildOptions::default();
    (options.positions, options.from) = (positions, Some(from));
    let (mut builder, mut percent) = (Builder::new(repertoire, options)?, 0);
    Ok(field.work(move |forecaster, Context { player, stop, progress }| {
        let built = builder.run(forecaster, player, stop, |share| {
            if (100.0 * share) as u32 > percent {
                percent = (100.0 * share) as u32;
                progress(JobProgress::Build(share));
            }
        })?;
        Some(JobResult::Build(tree_text(built.record())))
    }))
}

pub fn survey(field: Arc<Field>, repertoire: Repertoire) -> Work {
    field.work(move |forecaster, Context { player, stop, .. }| {
        let survey = repertoire.survey(&BuildOptions::default(), forecaster, player, stop)?;
        let holes = survey.holes.iter().map(|it| Finding::new(&it.line, it, Some(it.best)));
        let unsound = survey.unsound.iter().map(|it| Finding::new(&it.line, it, Some(it.best)));
        let (text, holes, unsound) = (survey.to_string(), holes.collect(), unsound.collect());
        Some(JobResult::Survey(Surveyed { text, holes, unsound }))
    })
}

/// Plays on to the next position to ask: one that is wanted by `history`, or any without one.
pub fn question(
    field: Arc<Field>,
    repertoire: Repertoire,
    line: Game,
    history: Option<History>,
    seed: u64,
) -> Work {
    field.work(move |forecaster, Context { player, stop, .. }| {
        let drill = match &history {
            Some(History { answers, now }) => Drill::new(&repertoire, answers, *now),
            None => Drill::of_all(&repertoire),
        };
        let (mut line, mut rng) = (line.clone(), StdRng::seed_from_u64(seed));
        let is_asking = drill.advance(&mut line, &mut rng, forecaster, player, stop)?;
        Some(JobResult::Question(Question { moves: squares(line.moves()), is_asking }))
    })
}

pub fn recall(repertoire: Repertoire, position: Position, mv: Move) -> Work {
    Box::new(move |Context { player, stop, .. }| {
        let recall = repertoire.judge(position, mv, &mut Forecaster::default(), player, stop)?;
        let judged = |it: Recall| Judged { passed: it.passed(), text: it.to_string() };
        Ok(recall.map(judged).map(JobResult::Recall))
    })
}

pub fn check(repertoire: Repertoire, text: &str) -> Result<Work, Error> {
    let records = Reader::from_bytes(text.as_bytes())?.map(|(_, record)| record);
    let records: Vec<_> = records.take(MOST_CHECKED + 1).collect::<Result<_, _>>()?;
    if !(1..=MOST_CHECKED).contains(&records.len()) {
        return Err(Error::Unreadable(format!("paste 1 to {MOST_CHECKED} games")));
    }
    let mut forecaster = Forecaster::default();
    Ok(Box::new(move |Context { player, stop, .. }| {
        let check = |record: &Record| {
            let game = record.game();
            let departure = repertoire.check(game, &mut forecaster, player, stop)?;
            let departure = departure.as_ref();
            let forgotten = departure.filter(|it| it.leaver == Leaver::Player);
            Some(Checked {
                game: GameText::main_line(record),
                text: repertoire.describe(game, departure),
                ply: departure.map_or(squares(game.moves()).len(), |it| it.number),
                addition: departure.and_then(|it| it.addition.as_ref()).map(GameText::from),
                forgotten: forgotten.map(|it| GameText::from(&it.before)),
            })
        };
        Ok(records.iter().map(check).collect::<Option<_>>().map(JobResult::Check))
    }))
}

pub fn traps(field: Arc<Field>, position: Position) -> Work {
    field.work(move |forecaster, Context { player, stop, .. }| {
        let traps = forecaster.traps(position, player, stop)?;
        Some(JobResult::Traps(traps.iter().map(|it| Finding::new(&[it.mv], it, None)).collect()))
    })
}

pub fn habits(field: Arc<Field>, color: Color) -> Work {
    field.work(move |forecaster, Context { player, stop, .. }| {
        let habits = forecaster.habits(color, player, stop)?;
        let leaks = habits.leaks.iter().map(|it| Finding::new(&it.line, it, it.answer)).collect();
        Some(JobResult::Habits(Scouted { sgf: tree_text(&habits.tree), leaks }))
    })
}

fn tree_text(tree: &Record) -> String {
    sgf::display(&as_analysis(tree.clone())).to_string()
}
