use std::{collections::BTreeMap, sync::atomic::AtomicBool};

use outflank_arena::*;
use outflank_board::Game;

use super::prelude::*;

functions! { outflank_arena:
    fn is_match_folder(dir: &Path) -> bool;
    fn merge(dir: &Path) -> Result<Merged, Error>;
}

implements! { TimeControl:
    Copy + Debug + Eq + Serialize + DeserializeOwned + FromStr<Err = Error> + Display +
    TryFrom<String, Error = Error> + Into<String> + AutoTraits
}

implements! { Engine: Clone + Debug + Default + Eq + Serialize + DeserializeOwned + AutoTraits }
fields! { Engine:
    command: String, name: Option<String>, dir: Option<PathBuf>, time_control: Option<TimeControl>,
    depth: Option<u32>, passes: bool
}
functions! { Engine:
    fn new(command: impl Into<String>) -> Engine;
    fn read_list(path: &Path) -> Result<Vec<Engine>, Error>;
    fn name(&self) -> &str;
    fn speaks_nboard(&self) -> bool;
}

implements! { Error: StdError + Send + Sync + Unpin }
variants! { Error:
    Setting(String), Start { engine: String, why: String }, Folder { path: PathBuf, why: String },
    Io { path: PathBuf, source: io::Error }
}

implements! { Merged: Clone + Debug + AutoTraits }
fields! { Merged: report: Report, missing: Vec<usize>, shards: usize }

implements! { Forfeit: Clone + Debug + Eq + Display + AutoTraits }
fields! { Forfeit: game: usize, engine: String, reason: Reason, detail: String }

implements! { Reason: Copy + Debug + Ord + Serialize + DeserializeOwned + Display + AutoTraits }
variants! { Reason: Crash, Hang, IllegalMove, Time, Refusal, Resignation }

implements! { Openings: Clone + Debug + AutoTraits }
functions! { Openings:
    fn new(games: Vec<Game>) -> Result<Openings, Error>;
    fn built_in() -> Openings;
    fn shuffle(&mut self, seed: u64);
    fn games(&self) -> &[Game];
}

implements! { EngineReport: Clone + Debug + Serialize + AutoTraits }
fields! { EngineReport:
    name: String, score: Score, seconds_per_game: Option<f64>, cpu_seconds_per_game: Option<f64>,
    clock_share: Option<f64>, forfeits: BTreeMap<Reason, usize>
}

implements! { PairingReport: Clone + Debug + Serialize + AutoTraits }
fields! { PairingReport: engines: [usize; 2], score: Score }

implements! { Report: Clone + Debug + Serialize + AutoTraits }
fields! { Report:
    games: usize, first: Score, forfeits: usize, duplicates: usize, scheduled: usize,
    sprt: Option<SprtReport>, engines: Vec<EngineReport>, pairings: Vec<PairingReport>,
    latest_forfeit: Option<Forfeit>
}

implements! { Score: Clone + Debug + Serialize + AutoTraits }
fields! { Score:
    wins: usize, draws: usize, losses: usize, score: Option<f64>, discs: Option<f64>,
    elo: Option<f64>, elo_error: Option<f64>, los: Option<f64>, pentanomial: [usize; 5]
}

implements! { SprtReport: Clone + Debug + Serialize + AutoTraits }
fields! { SprtReport:
    elo0: f64, elo1: f64, llr: f64, lower: f64, upper: f64, verdict: Option<Verdict>
}

implements! { Match: Clone + Debug + AutoTraits }
fields! { Match:
    engines: Vec<Engine>, games: usize, gauntlet: bool, openings: Openings, margin: Duration,
    move_timeout: Duration, reply_timeout: Duration, sprt: Option<Sprt>, concurrency: usize,
    folder: Option<PathBuf>, shard: usize, shards: usize
}
functions! { Match:
    fn new(engines: Vec<Engine>) -> Match;
    fn run(&self, stop: &AtomicBool, progress: impl FnMut(&Report)) -> Result<Report, Error>;
    fn check(&self) -> Result<(), Error>;
}

implements! { Sprt:
    Copy + Debug + PartialEq + Serialize + DeserializeOwned + FromStr<Err = Error> + Display +
    TryFrom<String, Error = Error> + Into<String> + AutoTraits
}

implements! { Verdict: Copy + Debug + Eq + Serialize + AutoTraits }
variants! { exactly Verdict: H0, H1 }
