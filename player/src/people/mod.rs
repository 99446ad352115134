//! A model of how people play, fitted to tournament games. `docs/people.md` describes it.
//!
//! [`People`] is all that most programs need. The rest is what `outflank-train` fits it with.

mod features;
mod file;
mod network;
mod openings;
mod own_openings;
mod shares;
mod values;

use std::{fmt, hash::Hash, sync::Arc};

use outflank_board::{Bitboard, Move, Position, Square};
use outflank_engine::{Engine, Limits, Line, Report, Stop};
use rand::Rng;

pub use features::{MoveFeatures, ROWS, STAGES, features, stage};
pub use file::{MAGIC, PeopleError, encode};
pub use network::{
    APPEAL_PER_LOSS_STEP, APPEAL_UNIT, CHANNELS, HEAD_UNIT, LINEAR_CHANNELS, Network, ROW_UNIT,
};
pub use openings::{MoveKey, OpeningTable};
pub use shares::Shares;
pub use values::{FITTED_DEPTH, ValuedMove, search_every_move, valued_moves};

use crate::skill::{Habits, Skill};
use network::Appeal;
use own_openings::OwnOpenings;

/// Tournament players as three equal groups, by strength in hundredths of a standard deviation.
const TOURNAMENT_STRENGTHS: [i32; 3] = [-100, 0, 100];
/// Even a beginner wants a corner, as much as this many flipped discs.
const CORNER_AS_FLIPS: u32 = 5;

/// Says which moves people would play. Clones share their weights.
///
/// ```
/// use outflank_board::Position;
/// use outflank_engine::{Engine, Options};
/// use outflank_player::People;
///
/// let mut engine = Engine::new(Options::default())?;
/// let position = Position::START.play("f5".parse()?)?;
/// let shares = People::default().shares(&mut engine, position, None);
/// assert!(shares.of("d6".parse()?) > shares.of("f4".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct People {
    fitted: Arc<(Network, OpeningTable)>,
    /// Empty, unless this is the model of one person.
    own_openings: Arc<OwnOpenings>,
}

impl People {
    /// A model from the contents of a file that `outflank train people` wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PeopleError> {
        Ok(Self { fitted: Arc::new(file::decode(bytes)?), own_openings: Arc::default() })
    }

    /// The share of people who would play each move: of those with a skill, or else of tournament
    /// players. This makes a short search, and clears the engine before it.
    pub fn shares(&self, engine: &mut Engine, position: Position, skill: Option<Skill>) -> Shares {
        let report = Self::search(engine, position, skill, &Limits::default(), &Stop::default());
        self.shares_given(engine, position, skill, &report)
    }

    /// The shares for each of [`Skill::ALL`]. Skills that look equally far share a search.
    pub fn shares_by_skill(&self, engine: &mut Engine, position: Position) -> Vec<Shares> {
        let (limits, stop, mut shares) = (Limits::default(), Stop::default(), Vec::new());
        for skills in Skill::ALL.chunk_by(|a, b| a.habits().depth == b.habits().depth) {
            let report = Self::search(engine, position, Some(skills[0]), &limits, &stop);
            let given = |&skill| self.shares_given(engine, position, Some(skill), &report);
            shares.extend(skills.iter().map(given));
        }
        shares
    }

    /// The search that the shares for a skill start from, which `limits` and `stop` may cut short.
    /// It clears the engine first, and reports a line for every move.
    pub fn search(
        engine: &mut Engine,
        position: Position,
        skill: Option<Skill>,
        limits: &Limits,
        stop: &Stop,
    ) -> Report {
        let depth = skill.map_or(FITTED_DEPTH, |skill| skill.habits().depth);
        search_every_move(engine, position, depth, limits, stop)
    }

    /// [`People::shares`] for a caller that has made the [`People::search`].
    pub fn shares_given(
        &self,
        engine: &Engine,
        position: Position,
        skill: Option<Skill>,
        report: &Report,
    ) -> Shares {
        if position.must_pass() {
            return Shares::from_weights(vec![(Move::Pass, 1)]);
        }
        let (network, openings) = &*self.fitted;
        let moves = valued_moves(engine, position, report);
        let features = features(position, &moves, openings);
        let appeals = Vec::from_iter(features.iter().map(|it| network.appeal(it, stage(position))));
        let shares_with = |Habits { strength, focus, greed, .. }| {
            let felt = |(mv, appeal): (&ValuedMove, &Appeal)| {
                let temptation = i64::from(APPEAL_UNIT) * immediate_gain(position, mv.square);
                (mv.square.into(), (focus * appeal.at(strength) + greed * temptation) / 100)
            };
            Shares::from_appeals(&Vec::from_iter(moves.iter().zip(&appeals).map(felt)))
        };
        let shares = match skill {
            Some(skill) => shares_with(skill.habits()),
            None => {
                let group =
                    |strength| Habits { depth: FITTED_DEPTH, strength, focus: 100, greed: 0 };
                let groups = TOURNAMENT_STRENGTHS.map(group).map(shares_with);
                Shares::mixture(&groups.each_ref().map(|group| (group, 1)))
            }
        };
        match self.own_openings.shares(position) {
            // Beside a person's own games, the model counts as one more.
            Some((own, games)) => Shares::mixture(&[(&own, games), (&shares, 1)]),
            None => shares,
        }
    }

    /// Draws the move that a skill plays, and gives its line in the report of [`People::search`].
    /// The model of one person keeps to their openings for as long as it can.
    pub fn choose<'a>(
        &self,
        engine: &Engine,
        position: Position,
        skill: Skill,
        report: &'a Report,
        rng: &mut impl Rng,
    ) -> &'a Line {
        let own = self.own_openings.shares(position).map(|(shares, _)| shares);
        let shares =
            own.unwrap_or_else(|| self.shares_given(engine, position, Some(skill), report));
        let drawn = shares.draw(rng);
        report.lines().iter().find(|line| line.first_move() == drawn).unwrap_or(report.best())
    }

    /// The model of one person, who made these moves.
    pub fn with_openings(&self, moves: impl IntoIterator<Item = (Position, Square)>) -> Self {
        Self { fitted: self.fitted.clone(), own_openings: Arc::new(OwnOpenings::new(moves)) }
    }

    /// A number that tells models apart.
    pub fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&encode(&self.fitted.0, &self.fitted.1));
        self.own_openings.hash(&mut hasher);
        hasher.finalize()
    }
}

/// What a move wins at once, in flipped discs.
fn immediate_gain(position: Position, square: Square) -> i64 {
    let corner = if Bitboard::CORNERS.contains(square) { CORNER_AS_FLIPS } else { 0 };
    (position.flips(square).len() + corner).into()
}

impl Default for People {
    /// The built-in model. A build without the feature `os` leaves out its file, and so knows only
    /// that people prefer better moves: hand the file to [`People::from_bytes`].
    fn default() -> Self {
        if cfg!(feature = "os") {
            let model = Self::from_bytes(include_bytes!("../../outflank.people"));
            model.expect("the built-in model is sound")
        } else {
            let fitted = Arc::new((Network::blank(), OpeningTable::default()));
            Self { fitted, own_openings: Arc::default() }
        }
    }
}

impl fmt::Debug for People {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("People").finish_non_exhaustive()
    }
}
