//! Who plays whom in each game. All of it follows from the game's number, so shards and resumed
//! runs agree without talking to each other.

/// The games of a match, numbered from 0: all those of the first pairing, then the next.
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    games_each: usize,
}

/// One game's place in the schedule.
#[derive(Clone, Copy)]
pub struct Fixture {
    pub number: usize,
    pub pairing: usize,
    /// The pairing's two games of one round share an opening.
    pub round: usize,
    /// The indices of the engines that play Black and White.
    pub engines: [usize; 2],
    /// The two games of a round share this number, which no other game of the match has.
    pub pair: usize,
}

impl Schedule {
    /// A round robin, or a gauntlet of the first engine against each other one.
    pub fn new(engines: usize, gauntlet: bool, games_each: usize) -> Self {
        let firsts = if gauntlet { 0..1 } else { 0..engines };
        let pairings = firsts.flat_map(|a| (a + 1..engines).map(move |b| [a, b])).collect();
        Self { pairings, games_each }
    }

    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    pub fn games(&self) -> usize {
        self.pairings.len().saturating_mul(self.games_each)
    }

    pub fn fixture(&self, number: usize) -> Fixture {
        let (pairing, game) = (number / self.games_each, number % self.games_each);
        let ([a, b], round) = (self.pairings[pairing], game / 2);
        let engines = if game.is_multiple_of(2) { [a, b] } else { [b, a] };
        Fixture {
            number,
            pairing,
            round,
            engines,
            pair: pairing * self.games_each.div_ceil(2) + round,
        }
    }

    /// The shard that plays a game. Pairs stay together, so that both see the same machine.
    pub fn shard_of(&self, number: usize, shards: usize) -> usize {
        self.fixture(number).pair % shards
    }

    pub fn games_in_shard(&self, shard: usize, shards: usize) -> usize {
        match shards {
            1 => self.games(),
            _ => (0..self.games()).filter(|&number| self.shard_of(number, shards) == shard).count(),
        }
    }
}

/// Gives the games of a match their numbers in a larger match that extends it.
pub enum Renumbering {
    Same,
    /// `starts` has the new number of each old pairing's first game.
    Moved {
        games_each: usize,
        starts: Vec<usize>,
    },
}

impl Renumbering {
    /// `places` has the index in `whole` of each engine of `part`, in rising order.
    pub fn new(part: Schedule, whole: &Schedule, places: &[usize]) -> Self {
        if part.games() == whole.games() {
            return Self::Same;
        }
        let start = |engines: &[usize; 2]| {
            let pairing = whole.pairings.binary_search(&engines.map(|engine| places[engine]));
            whole.games_each * pairing.expect("an extension keeps every pairing")
        };
        Self::Moved {
            games_each: part.games_each,
            starts: part.pairings.iter().map(start).collect(),
        }
    }

    pub fn apply(&self, number: usize) -> usize {
        match self {
            Self::Same => number,
            Self::Moved { games_each, starts } => starts[number / games_each] + number % games_each,
        }
    }
}
