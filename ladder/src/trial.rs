//! The games by which an agent is rated. They come in rounds, whose games can be played side by
//! side, and each round's rungs are chosen by the results so far.

use std::cmp::Ordering;

use outflank_board::{Color, FinalScore, Game, IllegalMove, Move};

use crate::chance::Chance;
use crate::estimate::{Estimate, Evidence};
use crate::opening::balanced_opening;
use crate::{Ladder, Rung};

/// Each round has as many games as all before it, within these limits. Both are even.
const FIRST_ROUND: usize = 8;
const LARGEST_ROUND: usize = 512;

/// The schedule and the results of one agent's rated games.
#[derive(Clone, Debug)]
pub struct Trial {
    ladder: Ladder,
    games: usize,
    scheduled: usize,
    evidence: Evidence,
    chance: Chance,
}

impl Trial {
    /// A trial of this many games. The seed decides the openings and the rungs' random choices.
    pub fn new(ladder: Ladder, games: usize, seed: u64) -> Self {
        Self {
            ladder,
            games,
            scheduled: 0,
            evidence: Evidence::default(),
            chance: Chance::new(&[seed]),
        }
    }

    /// The next games, or none if the trial is over. Each opening is played twice against one rung,
    /// once with each colour.
    pub fn next_round(&mut self) -> Vec<TrialGame> {
        let count = self.scheduled.clamp(FIRST_ROUND, LARGEST_ROUND);
        let count = count.min(self.games - self.scheduled);
        self.scheduled += count;
        let (pairs, belief, mut games) =
            (count.div_ceil(2), self.evidence.belief(self.ladder), Vec::new());
        for pair in 0..pairs {
            let rating = belief.quantile((pair as f64 + 0.5) / pairs as f64);
            let (rung, opening) = (self.rung_near(rating), balanced_opening(&mut self.chance));
            games.extend(
                [Color::Black, Color::White]
                    .map(|agent| TrialGame::new(opening.clone(), agent, rung, self.chance.bits())),
            );
        }
        games.truncate(count);
        games
    }

    /// Counts a game, if it is over.
    pub fn record(&mut self, game: &TrialGame) {
        if let Some(points) = game.points() {
            self.evidence.add(game.rung, points);
        }
    }

    /// The rating by the games that were recorded.
    pub fn estimate(&self) -> Estimate {
        self.evidence.belief(self.ladder).estimate()
    }

    /// One of the two rungs around a rating, the nearer one more often.
    fn rung_near(&mut self, rating: f64) -> Rung {
        let above =
            self.ladder.rungs().find(|rung| rung.rating() > rating).unwrap_or(self.ladder.top());
        let below = self.ladder.rungs().rfind(|rung| rung.rating() <= rating).unwrap_or(above);
        let draw = self.chance.below((above.rating() - below.rating()) as u32);
        if below.rating() + f64::from(draw) < rating { above } else { below }
    }
}

/// A game between the agent and a rung.
#[derive(Clone, Debug)]
pub struct TrialGame {
    game: Game,
    opening_moves: usize,
    agent: Color,
    rung: Rung,
    seed: u64,
}

impl TrialGame {
    /// A game that goes on from `opening`. The seed decides the rung's random choices.
    pub fn new(opening: Game, agent: Color, rung: Rung, seed: u64) -> Self {
        Self { opening_moves: opening.history().len(), game: opening, agent, rung, seed }
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many of the game's moves belong to its opening.
    pub fn opening_moves(&self) -> usize {
        self.opening_moves
    }

    /// The agent's colour.
    pub fn agent(&self) -> Color {
        self.agent
    }

    /// The opponent.
    pub fn rung(&self) -> Rung {
        self.rung
    }

    /// Plays the rung's moves and all passes, until the agent has a move or the game is over.
    pub fn advance(&mut self) {
        while (self.game.position().side() != self.agent || self.game.position().must_pass())
            && let Some(mv) = self.rung.choose(self.game.position(), self.seed)
        {
            self.game.play(mv).expect("a rung plays legal moves");
        }
    }

    /// Plays the agent's move. An illegal one changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.game.play(mv)
    }

    /// The agent's score, if the game is over.
    pub fn score(&self) -> Option<FinalScore> {
        Some(self.game.position().outcome()?.final_score(self.agent))
    }

    /// 1 if the agent has won, a half for a draw and 0 for a loss.
    pub fn points(&self) -> Option<f64> {
        Some(match self.score()?.cmp(&FinalScore::DRAW) {
            Ordering::Greater => 1.0,
            Ordering::Equal => 0.5,
            Ordering::Less => 0.0,
        })
    }
}
