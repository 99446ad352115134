//! One player's record across many reviewed games.

use std::{cmp::Reverse, collections::BTreeMap};

use outflank_board::{Color, Position};
use outflank_engine::Score;
use outflank_records::Record;

use crate::{Review, Source, Tally, Verdict};

/// How many of the worst moves are kept.
const WORST: usize = 20;

/// A third of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Moves 1 to 20.
    Opening,
    /// Moves 21 to 40.
    Midgame,
    /// The last 20 empty squares.
    Endgame,
}

impl Phase {
    /// The phases in the order of a game.
    pub const ALL: [Self; 3] = [Self::Opening, Self::Midgame, Self::Endgame];

    /// The phase of the move that is due in a position.
    pub fn of(position: Position) -> Self {
        match position.empties() {
            41.. => Self::Opening,
            21.. => Self::Midgame,
            _ => Self::Endgame,
        }
    }
}

/// How a player fares in one opening, with one colour.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpeningRecord {
    /// The opening's name, unless the games passed through no well-known one.
    pub name: Option<&'static str>,
    /// The player's colour.
    pub color: Color,
    /// The results, for the player.
    pub tally: Tally,
    /// What the player lost in the opening phase of these games together.
    pub loss: Score,
}

/// What a player lost in the games of one month.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PeriodRecord {
    /// How many games there were.
    pub games: u32,
    /// The loss in each of [`Phase::ALL`].
    pub losses: [Score; 3],
}

/// A marked move, kept to be practised.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// How many games were added to the profile before this move's.
    pub game: usize,
    /// The game up to the move, with its players' names.
    pub before: Record,
    /// The verdict on the move.
    pub verdict: Verdict,
}

/// Where one player loses discs. It takes little memory, however many games are added.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    name: String,
    tally: Tally,
    losses: [Score; 3],
    moves: [u32; 3],
    openings: Vec<OpeningRecord>,
    worst: Vec<Mistake>,
    periods: BTreeMap<String, PeriodRecord>,
}

impl Profile {
    /// A profile with no games.
    pub fn new(name: impl Into<String>) -> Self {
        let (tally, losses, moves, openings, worst, periods) = Default::default();
        Self { name: name.into(), tally, losses, moves, openings, worst, periods }
    }

    /// Adds a game in which the player had `color`.
    pub fn add(&mut self, review: &Review, color: Color) {
        let mut losses = [Score::default(); 3];
        let is_chosen = |it: &&Verdict| it.source() != Source::Imposed && it.number().is_some();
        for verdict in review.moves_by(color).filter(is_chosen) {
            let phase = Phase::of(verdict.position());
            self.losses[phase as usize] = self.losses[phase as usize] + verdict.loss();
            self.moves[phase as usize] += 1;
            losses[phase as usize] = losses[phase as usize] + verdict.loss();
            if verdict.mark().is_some() {
                self.add_mistake(review, verdict);
            }
        }
        self.tally.add(review.record(), color);
        self.add_opening(review, color, losses[Phase::Opening as usize]);
        self.add_to_period(review.record(), losses);
    }

    /// The player's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The results of the games, for the player.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// All that the player lost.
    pub fn loss(&self) -> Score {
        self.losses.into_iter().fold(Score::default(), |sum, loss| sum + loss)
    }

    /// What the player lost in one phase.
    pub fn loss_in(&self, phase: Phase) -> Score {
        self.losses[phase as usize]
    }

    /// How many of the player's moves were judged in one phase.
    pub fn moves_in(&self, phase: Phase) -> u32 {
        self.moves[phase as usize]
    }

    /// The player's openings, the costliest first.
    pub fn openings(&self) -> &[OpeningRecord] {
        &self.openings
    }

    /// The 20 costliest marked moves, the worst first. A position is listed once.
    pub fn worst(&self) -> &[Mistake] {
        &self.worst
    }

    /// The dated games by month, as `2025-03`, the earliest first. Those whose dates show no month
    /// are under their year.
    pub fn periods(&self) -> impl Iterator<Item = (&str, PeriodRecord)> {
        self.periods.iter().map(|(name, &period)| (name.as_str(), period))
    }

    fn add_to_period(&mut self, record: &Record, losses: [Score; 3]) {
        let Some(year) = record.year() else { return };
        let name = record.month().map_or(year.to_string(), |month| format!("{year}-{month:02}"));
        let period = self.periods.entry(name).or_default();
        period.games += 1;
        period.losses = [0, 1, 2].map(|phase| period.losses[phase] + losses[phase]);
    }

    fn add_mistake(&mut self, review: &Review, verdict: &Verdict) {
        let image = |verdict: &Verdict| verdict.position().canonical().0;
        let rival = self.worst.iter().position(|it| image(&it.verdict) == image(verdict));
        match rival {
            Some(index) if self.worst[index].verdict.loss() >= verdict.loss() => return,
            Some(index) => drop(self.worst.remove(index)),
            None => {}
        }
        let (game, before) = (self.tally.games as usize, review.record().truncated(verdict.ply()));
        self.worst.push(Mistake { game, before, verdict: verdict.clone() });
        self.worst.sort_by_key(|mistake| Reverse(mistake.verdict.loss()));
        self.worst.truncate(WORST);
    }

    fn add_opening(&mut self, review: &Review, color: Color, loss: Score) {
        let name = review.opening();
        let known = self.openings.iter().position(|it| (it.name, it.color) == (name, color));
        let index = known.unwrap_or_else(|| {
            let (tally, loss) = Default::default();
            self.openings.push(OpeningRecord { name, color, tally, loss });
            self.openings.len() - 1
        });
        let opening = &mut self.openings[index];
        opening.tally.add(review.record(), color);
        opening.loss = opening.loss + loss;
        self.openings.sort_by_key(|opening| Reverse(opening.loss));
    }
}
