//! The running totals of a match.

use std::collections::BTreeMap;

use outflank_board::Color;

use crate::forfeit::Fault;
use crate::played::{Played, Usage};
use crate::schedule::Schedule;
use crate::scoreboard::{Counts, Scoreboard};
use crate::settings::Settings;
use crate::stats::Anchor;
use crate::stats::rating::{self, Rating};
use crate::{EngineReport, FaultKind, Forfeit, PairingReport, Results, SprtReport, Standings};

/// An SPRT gives up after this many pairs in a row that only repeat earlier ones.
const MOST_REPEATS: usize = 100;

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

    fn of_millionths(self) -> Option<f64> {
        (self.count > 0).then(|| (self.sum as f64 / self.count as f64).round() / 1e6)
    }
}

/// What one engine has spent and forfeited.
#[derive(Clone, Default)]
struct Account {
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

    fn report(&self, name: &str, score: Results) -> EngineReport {
        EngineReport {
            name: name.into(),
            score,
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
    /// As the first engine of each pairing sees it.
    pairings: Vec<Scoreboard>,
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
            pairings: vec![Scoreboard::default(); schedule.pairings().len()],
            latest_forfeit: None,
            schedule,
        }
    }

    pub fn add(&mut self, game: &Played) {
        let fixture = self.schedule.fixture(game.number);
        for (color, engine) in [Color::Black, Color::White].into_iter().zip(fixture.engines) {
            self.accounts[engine].spend(game.usage[color as usize]);
            if engine == self.schedule.pairings()[fixture.pairing][0] {
                self.pairings[fixture.pairing].add(fixture.pair, &game.record, color);
            }
        }
        self.latest_forfeit = game.forfeit().map(|(color, fault)| {
            let engine = fixture.engines[color as usize];
            *self.accounts[engine].forfeits.entry(fault.reason).or_default() += 1;
            let engine = self.settings.engines[engine].name().into();
            let Fault { reason, detail } = fault.clone();
            Forfeit { game: game.number + 1, engine, reason, detail }
        });
        self.games += 1;
    }

    /// Whether the SPRT has ended the match. No game is added after that, so its verdict stands.
    pub fn is_over(&self) -> bool {
        self.sprt().is_some_and(|sprt| sprt.verdict.is_some() || sprt.stalled)
    }

    fn sprt(&self) -> Option<SprtReport> {
        let sprt = self.settings.sprt?;
        let (llr, (lower, upper)) =
            (sprt.log_likelihood_ratio(self.pairings[0].counts().evidence()), sprt.bounds());
        let verdict = sprt.verdict(llr);
        Some(SprtReport {
            elo0: sprt.elo0,
            elo1: sprt.elo1,
            model: sprt.model,
            llr,
            lower,
            upper,
            verdict,
            stalled: verdict.is_none() && self.pairings[0].repeats_in_a_row() >= MOST_REPEATS,
        })
    }

    /// The report with ratings, which are too expensive to fit after every game of a large field.
    pub fn rated_report(&self, anchor: Option<Anchor>) -> Standings {
        let pairings = self.counts().map(|(engines, counts)| counts.to_pairing(engines));
        let pairings: Vec<_> = pairings.collect();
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
        let mut totals = vec![Counts::default(); self.accounts.len()];
        for ([first, second], counts) in self.counts() {
            totals[first] = totals[first] + counts;
            totals[second] = totals[second] + counts.reversed();
        }
        let engine = |index: usize| {
            self.accounts[index]
                .report(self.settings.engines[index].name(), totals[index].results())
        };
        let pairing =
            |(engines, counts): (_, Counts)| PairingReport { engines, score: counts.results() };
        Standings {
            games: self.games,
            first: totals[0].results(),
            forfeits: self.accounts.iter().flat_map(|account| account.forfeits.values()).sum(),
            duplicates: self.pairings.iter().map(Scoreboard::duplicates).sum(),
            scheduled: self.scheduled,
            sprt: self.sprt(),
            engines: (0..totals.len()).map(engine).collect(),
            pairings: self.counts().map(pairing).collect(),
            latest_forfeit: self.latest_forfeit.clone(),
        }
    }

    /// The engines of each pairing, and the counts of the first of them.
    fn counts(&self) -> impl Iterator<Item = ([usize; 2], Counts)> {
        self.schedule.pairings().iter().copied().zip(self.pairings.iter().map(Scoreboard::counts))
    }
}
