//! What each move of a position loses, and how often people play it.

use std::{collections::HashMap, sync::Arc};

use outflank_board::{Move, Position};
use outflank_engine::{Limits, Stop};
use outflank_player::{People, Player};

use super::opponents::Opponents;

/// The level at which the position after a move is searched, if the book lacks it.
const LEVEL: u32 = 9;
/// A move that fewer people play keeps the value of the model's shallow search,
const RARE: f64 = 0.04;
/// unless the book lacks the position, and that search puts it within so many discs of the best.
const MAY_BE_BEST: f64 = 2.0;
/// A game is lost only once, so a blunder counts as no more discs than this.
const LARGEST_GAIN: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ValueSource {
    Book,
    Search,
    /// Too rough to call a move sound.
    ShallowSearch,
}

/// A move, together with its mirror images.
#[derive(Clone, Copy, Debug)]
pub(super) struct MoveForecast {
    /// The canonical image of the position after the move.
    pub after: Position,
    /// For its player, in discs.
    pub value: f64,
    pub source: ValueSource,
    /// What the best move would have gained.
    pub loss: f64,
    /// The share of the opponents who play it.
    pub share: f64,
    /// How many of their games have it.
    pub games: u32,
}

impl MoveForecast {
    /// What the other side gains from the move.
    pub fn gain(&self) -> f64 {
        self.loss.min(LARGEST_GAIN)
    }

    pub fn loses_at_most(&self, discs: f64) -> bool {
        self.source != ValueSource::ShallowSearch && self.loss <= discs
    }
}

/// Values moves and predicts the replies of some opponents. It keeps what it has worked out.
///
/// Whatever takes a forecaster also takes a player, for its engine, book and model of people, and
/// returns `None` once `stop` is signalled.
#[derive(Clone, Debug, Default)]
pub struct Forecaster {
    opponents: Arc<Opponents>,
    forecasts: HashMap<Position, Arc<[MoveForecast]>>,
    /// The values of searched positions, for their side to move.
    values: HashMap<Position, f64>,
}

impl Forecaster {
    /// A forecaster of these opponents' replies.
    pub fn new(opponents: impl Into<Arc<Opponents>>) -> Self {
        Self { opponents: opponents.into(), ..Self::default() }
    }

    /// The opponents that it was made for.
    pub fn opponents(&self) -> &Opponents {
        &self.opponents
    }

    /// The legal moves, the likeliest first.
    pub(super) fn moves(
        &mut self,
        position: Position,
        player: &mut Player,
        stop: &Stop,
    ) -> Option<Arc<[MoveForecast]>> {
        let position = position.canonical().0;
        if !self.forecasts.contains_key(&position) {
            let moves = self.forecast(position, player, stop)?;
            self.forecasts.insert(position, moves.into());
        }
        Some(self.forecasts[&position].clone())
    }

    /// What the move from `position` to `after` loses, never by a shallow search.
    pub(super) fn loss(
        &mut self,
        position: Position,
        after: Position,
        player: &mut Player,
        stop: &Stop,
    ) -> Option<f64> {
        let (moves, after) = (self.moves(position, player, stop)?, after.canonical().0);
        let played = moves.iter().find(|it| it.after == after).expect("the move is legal");
        if played.source != ValueSource::ShallowSearch {
            return Some(played.loss);
        }
        let value = -self.search(after, player, stop)?;
        Some((played.value + played.loss - value).max(0.0))
    }

    /// The best move, unless the game is over. Among equals it is the one that people play most.
    pub(super) fn best(
        &mut self,
        position: Position,
        player: &mut Player,
        stop: &Stop,
    ) -> Option<Option<Move>> {
        let moves = self.moves(position, player, stop)?;
        Some(moves.iter().find(|it| it.loses_at_most(0.0)).map(|it| move_to(position, it.after)))
    }

    fn forecast(
        &mut self,
        position: Position,
        player: &mut Player,
        stop: &Stop,
    ) -> Option<Vec<MoveForecast>> {
        let people = player.settings().people.clone();
        let (engine, book) = player.engine_and_book();
        let known = book.map_or(Vec::new(), |book| book.moves(position));
        let shallow = People::search(engine, position, None, &Limits::default(), stop);
        if stop.is_stopped() {
            return None;
        }
        let model = people.shares_given(engine, position, None, &shallow);

        let (mut moves, mut afters, mut shares) = (Vec::new(), Vec::new(), Vec::new());
        for (mv, after) in position.successors().map(|(mv, after)| (mv, after.canonical().0)) {
            if let Some(twin) = afters.iter().position(|&listed| listed == after) {
                shares[twin] += model.of(mv);
            } else {
                moves.push(mv);
                afters.push(after);
                shares.push(model.of(mv));
            }
        }
        self.opponents.adjust(position, &afters, &mut shares);
        let games = self.opponents.games(position, &afters);

        let shallow_best = shallow.best().score().discs();
        let mut forecasts = Vec::new();
        for (index, mv) in moves.into_iter().enumerate() {
            let (after, share, games) = (afters[index], shares[index], games[index]);
            let line = shallow.lines().iter().find(|line| line.first_move() == Some(mv));
            let rough = line.map_or(shallow_best, |line| line.score().discs());
            let may_be_best = known.is_empty() && rough >= shallow_best - MAY_BE_BEST;
            let (value, source) = match known.iter().find(|it| it.mv() == mv) {
                Some(known) => (known.value().discs(), ValueSource::Book),
                None if share >= RARE || may_be_best => {
                    (-self.search(after, player, stop)?, ValueSource::Search)
                }
                None => (rough, ValueSource::ShallowSearch),
            };
            forecasts.push(MoveForecast { after, value, source, loss: 0.0, share, games });
        }

        // The deepest searches say what is best. A book's leaf is the best of the moves that it lacks.
        let trusted = if known.is_empty() { ValueSource::Search } else { ValueSource::Book };
        let values = forecasts.iter().filter(|it| it.source == trusted).map(|it| it.value);
        let best = values.fold(f64::MIN, f64::max);
        let leaf = known.iter().find(|it| !it.is_link()).map_or(best, |it| it.value().discs());
        for forecast in &mut forecasts {
            if forecast.source != trusted {
                forecast.value = forecast.value.min(leaf);
            }
            forecast.loss = best - forecast.value;
        }
        forecasts.sort_by(|a, b| b.share.total_cmp(&a.share));
        Some(forecasts)
    }

    fn search(&mut self, canonical: Position, player: &mut Player, stop: &Stop) -> Option<f64> {
        if let Some(&value) = self.values.get(&canonical) {
            return Some(value);
        }
        let (engine, mut limits) = (player.engine_mut(), Limits::default());
        limits.level = Some(LEVEL);
        // Otherwise a value would depend on which positions were searched before.
        engine.clear();
        let value = engine.search(canonical, &limits, stop, |_| {}).best().score().discs();
        (!stop.is_stopped()).then(|| *self.values.entry(canonical).or_insert(value))
    }
}

/// The moves of a position that lead to a mirror image of the canonical position `after`.
pub(super) fn moves_to(position: Position, after: Position) -> impl Iterator<Item = Move> {
    position.successors().filter(move |(_, next)| next.canonical().0 == after).map(|(mv, _)| mv)
}

/// One of [`moves_to`], of which there must be one. Openings are written from f5.
pub(super) fn move_to(position: Position, after: Position) -> Move {
    moves_to(position, after).min_by_key(|&mv| "f5".parse() != Ok(mv)).expect("a move leads there")
}
