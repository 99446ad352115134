//! Jobs about one position.

use std::{sync::Arc, time::Duration};

use outflank_board::Position;
use outflank_book::Book;
use outflank_engine::Limits;
use outflank_player::{Clock, Skill};
use outflank_study::balanced_opening;
use serde_json::json;

use super::task::ClockText;
use super::{Turn, Work};
use crate::board::deepening::Deepening;
use crate::board::{Error, GameText, values};

/// Live values stop deepening after this long, so that a forgotten page does not drain a battery.
const ANALYSIS_TIME: Duration = Duration::from_secs(60);
const HINT_TIME: Duration = Duration::from_millis(400);

/// Values every move, deeper and deeper.
pub fn analyze(position: Position, book: Option<Arc<Book>>) -> Work {
    stream_values(book, move |turn| {
        let mut limits = turn.player.settings().limits.clone();
        (limits.lines, limits.time) = (usize::MAX, limits.time.or(Some(ANALYSIS_TIME)));
        Deepening::new(position, limits)
    })
}

/// Proves the score, however long that takes.
pub fn solve(position: Position) -> Work {
    stream_values(None, move |_| Deepening::new(position, Limits::default()))
}

fn stream_values(
    book: Option<Arc<Book>>,
    begin: impl Fn(&Turn) -> Deepening + Send + 'static,
) -> Work {
    let mut begun = None;
    Box::new(move |turn| {
        let search = begun.get_or_insert_with(|| begin(turn));
        let (position, book) = (search.position, book.as_deref());
        let result =
            search.step(turn.player.engine_mut(), turn.slice, turn.stop, |report, cost| {
                (turn.progress)(values::values(position, report, book, cost));
            });
        Ok(result.map(|(report, cost)| values::values(position, &report, book, cost)))
    })
}

pub fn hint(position: Position) -> Work {
    let mut limits = Limits::default();
    limits.time = Some(HINT_TIME);
    let mut search = Deepening::new(position, limits);
    Box::new(move |turn| {
        let result = search.step(turn.player.engine_mut(), turn.slice, turn.stop, |_, _| {});
        Ok(result.map(|(report, _)| values::hint(position, &report, turn.player.book())))
    })
}

/// The engine's move in a game.
pub fn choose(
    position: Position,
    skill: Option<u8>,
    level: Option<u32>,
    clock: Option<ClockText>,
) -> Result<Work, Error> {
    let skill = skill.map(|number| Skill::new(number).ok_or(Error::Skill)).transpose()?;
    let clock = clock.map(|ClockText { left, increment }| {
        let [left, increment] = [left, increment].map(|it| Duration::from_millis(it.into()));
        Clock::with_increment(left, increment)
    });
    let mut search = None;
    Ok(Box::new(move |Turn { player, slice, stop, .. }| {
        player.set_skill(skill);
        player.set_level(level);
        if search.is_none() && slice.is_some() {
            search = player.planned_search(position, clock).map(|it| Deepening::new(position, it));
        }
        let mv = match &mut search {
            Some(search) => search
                .step(player.engine_mut(), *slice, stop, |_, _| {})
                .and_then(|(report, _)| report.best().first_move()),
            None => Some(player.choose(position, clock, stop).mv),
        };
        Ok(mv.map(|mv| mv.to_string().into()))
    }))
}

/// Random moves that leave the game even.
pub fn opening(seed: u64) -> Work {
    Box::new(move |turn| {
        Ok(Some(json!(GameText::from(&balanced_opening(turn.player.engine_mut(), seed)))))
    })
}
