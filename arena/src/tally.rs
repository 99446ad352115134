//! Running totals. Of a game that has been counted, only a hash is kept.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
};

use outflank_board::Color;

use crate::forfeit::Fault;
use crate::played::{Played, Usage};
use crate::schedule::Schedule;
use crate::settings::Settings;
use crate::stats::rating::{self, Pairing, Rating};
use crate::stats::{self, Anchor, Pentanomial};
use crate::{EngineReport, FaultKind, Forfeit, PairingReport, Results, SprtReport, Standings};

/// It sums whole numbers, so the order in which games arrive cannot change the last digit.
#[derive(Clone, Copy, Default)]
struct Mean {
    sum: i64,
    count: usize,
}

impl Mean {
    fn add(&mut self, value: Option<i64>) {
        self.sum = self.sum.saturating_add(value.unwrap_or(0));
        self.count += usize::from(value.is_some());
    }

    fn get(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }

    fn of_millionths(self) -> Option<f64> {
        self.get().map(|mean| mean.round() / 1e6)
    }
}

#[derive(Clone, Default)]
struct Results {
    /// Losses, draws and wins: the index is the half points.
    games: [usize; 3],
    pairs: Pentanomial,
    discs: Mean,
}

impl Results {
    /// `earlier` holds the half points of the pair's other game, if that has been played.
    fn add(&mut self, game: &Played, color: Color, earlier: Option<usize>) {
        let half_points = game.half_points(color);
        self.games[half_points] += 1;
        self.discs.add(game.discs(color).map(i64::from));
        if let Some(earlier) = earlier {
            self.pairs.0[earlier + half_points] += 1;
        }
    }

    fn report(&self) -> Results {
        let [losses, draws, wins] = self.games;
        let score =
            Mean { sum: (2 * wins + draws) as i64, count: 2 * (wins + draws + losses) }.get();
        Results {
            wins,
            draws,
            losses,
            score,
            discs: self.discs.get(),
            elo: score.and_then(stats::elo),
            elo_error: self.pairs.elo_error(),
            nelo: self.pairs.normalized_elo(),
            los: self.pairs.superiority(),
            pentanomial: self.pairs.0,
        }
    }
}

#[derive(Clone, Default)]
struct Account {
    results: Results,
    micros: Mean,
    cpu_micros: Mean,
    clock_millionths: Mean,
    forfeits: BTreeMap<FaultKind, usize>,
}

impl Account {
    fn spend(&mut self, Usage { micros, cpu_micros, granted_micros }: Usage) {
        self.micros.add(Some(micros as i64));
        self.cpu_micros.add(cpu_micros.map(|cpu| cpu as i64));
        let share = granted_micros.map(|granted| 1e6 * micros as f64 / granted as f64);
        self.clock_millionths.add(share.map(|share| share as i64));
    }

    fn report(&self, name: &str) -> EngineReport {
        EngineReport {
            name: name.into(),
            score: self.results.report(),
            rating: None,
            rating_error: None,
            rating_at_least: None,
            rating_at_most: None,
            seconds_per_game: self.micros.of_millionths(),
            cpu_seconds_per_game: self.cpu_micros.of_millionths(),
            clock_share: self.clock_millionths.of_millionths(),
            forfeits: self.forfeits.clone(),
        }
    }
}

pub struct Tally<'a> {
    settings: &'a Settings,
    schedule: Schedule,
    scheduled: usize,
    games: usize,
    accounts: Vec<Account>,
    pairings: Vec<Results>,
    /// Black's and White's half points in each game whose pair is not complete.
    half_pairs: HashMap<usize, [usize; 2]>,
    seen: HashSet<u64>,
    duplicates: usize,
    latest_forfeit: Option<Forfeit>,
}

impl<'a> Tally<'a> {
    pub fn new(settings: &'a Settings, scheduled: usize) -> Self {
        let schedule = settings.schedule();
        Self {
            settings,
            scheduled,
            games: 0,
            accounts: vec![Account::default(); settings.engines.len()],
            pairings: vec![Results::default(); schedule.pairings().len()],
            half_pairs: HashMap::new(),
            seen: HashSet::new(),
            duplicates: 0,
            latest_forfeit: None,
            schedule,
        }
    }

    pub fn add(&mut self, game: &Played) {
        let fixture = self.schedule.fixture(game.number);
        let colors = [Color::Black, Color::White];
        let other_game = self.half_pairs.remove(&fixture.pair);
        if other_game.is_none() {
            self.half_pairs.insert(fixture.pair, colors.map(|color| game.half_points(color)));
        }
        for (color, engine) in colors.into_iter().zip(fixture.engines) {
            let earlier = other_game.map(|half_points| half_points[!color as usize]);
            self.accounts[engine].results.add(game, color, earlier);
            self.accounts[engine].spend(game.usage[color as usize]);
            if engine == self.schedule.pairings()[fixture.pairing][0] {
                self.pairings[fixture.pairing].add(game, color, earlier);
            }
        }
        self.latest_forfeit = game.forfeit().map(|(color, fault)| {
            let engine = fixture.engines[color as usize];
            *self.accounts[engine].forfeits.entry(fault.reason).or_default() += 1;
            let engine = self.settings.engines[engine].name().into();
            let Fault { reason, detail } = fault.clone();
            Forfeit { game: game.number + 1, engine, reason, detail }
        });
        if game.fault.is_none() && !self.seen.insert(fingerprint(fixture.pairing, game)) {
            self.duplicates += 1;
        }
        self.games += 1;
    }

    /// No game is added after a verdict, so it stands.
    pub fn is_decided(&self) -> bool {
        self.sprt().is_some_and(|sprt| sprt.verdict.is_some())
    }

    fn sprt(&self) -> Option<SprtReport> {
        let sprt = self.settings.sprt?;
        let (llr, (lower, upper)) =
            (sprt.log_likelihood_ratio(self.pairings[0].pairs), sprt.bounds());
        let verdict = sprt.verdict(llr);
        Some(SprtReport {
            elo0: sprt.elo0,
            elo1: sprt.elo1,
            model: sprt.model,
            llr,
            lower,
            upper,
            verdict,
        })
    }

    /// The report with ratings, which are too expensive to fit after every game of a large field.
    pub fn rated_report(&self, anchor: Option<Anchor>) -> Standings {
        let pairing = |(results, &engines): (&Results, &[usize; 2])| {
            let [losses, draws, wins] = results.games.map(|count| count as f64);
            let (games, points) = (losses + draws + wins, wins + draws / 2.0);
            Pairing { engines, games, points, pairs: results.pairs }
        };
        let pairings: Vec<_> =
            self.pairings.iter().zip(self.schedule.pairings()).map(pairing).collect();
        let mut report = self.report();
        let ratings = rating::fit(report.engines.len(), &pairings, anchor);
        for (engine, rating) in report.engines.iter_mut().zip(ratings) {
            match rating {
                Rating::Fitted { elo, error } => {
                    (engine.rating, engine.rating_error) = (Some(elo), error)
                }
                Rating::AtLeast(elo) => engine.rating_at_least = Some(elo),
                Rating::AtMost(elo) => engine.rating_at_most = Some(elo),
                Rating::Unknown => {}
            }
        }
        report
    }

    pub fn report(&self) -> Standings {
        let engines = self.accounts.iter().zip(&self.settings.engines);
        let pairings = self.pairings.iter().zip(self.schedule.pairings());
        Standings {
            games: self.games,
            first: self.accounts[0].results.report(),
            forfeits: self.accounts.iter().flat_map(|account| account.forfeits.values()).sum(),
            duplicates: self.duplicates,
            scheduled: self.scheduled,
            sprt: self.sprt(),
            engines: engines.map(|(account, engine)| account.report(engine.name())).collect(),
            pairings: pairings
                .map(|(results, &engines)| PairingReport { engines, score: results.report() })
                .collect(),
            latest_forfeit: self.latest_forfeit.clone(),
        }
    }
}

fn fingerprint(pairing: usize, game: &Played) -> u64 {
    let mut hasher = DefaultHasher::new();
    (pairing, game.record.game()).hash(&mut hasher);
    hasher.finish()
}
