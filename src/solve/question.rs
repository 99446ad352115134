//! What is asked of every position in a batch.

use std::{fmt, path::PathBuf, time::Duration};

use outflank_engine::Limits;
use serde::{Deserialize, Serialize};

/// The scores between which only a draw lies.
pub const WLD_WINDOW: (i32, i32) = (-1, 1);

/// All that results depend on besides the input, so shards must agree on it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub all_moves: bool,
    pub wld: bool,
    pub explain: bool,
    pub level: Option<u32>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    pub eval: String,
    pub book: Option<PathBuf>,
    pub skill: Option<u8>,
    pub seed: Option<u64>,
}

impl Question {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.level, limits.depth) = (self.level, self.depth);
        (limits.nodes, limits.time) = (self.nodes, self.movetime);
        if self.all_moves {
            limits.lines = usize::MAX;
        }
        if self.wld {
            limits.window = WLD_WINDOW;
        }
        limits
    }

    /// Whether answers may be estimates that are the same on every run on one thread.
    pub fn has_fixed_limit(&self) -> bool {
        self.level.or(self.depth).is_some() || self.nodes.is_some()
    }
}

/// As the options that ask it, for messages about a folder of another batch.
impl fmt::Debug for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = [
            Some(format!("--eval {}", self.eval)),
            self.all_moves.then(|| "--all-moves".into()),
            self.wld.then(|| "--wld".into()),
            self.explain.then(|| "--explain".into()),
            self.level.map(|level| format!("--level {level}")),
            self.depth.map(|depth| format!("--depth {depth}")),
            self.nodes.map(|nodes| format!("--nodes {nodes}")),
            self.movetime.map(|time| format!("--movetime {}", time.as_secs_f64())),
            self.book.as_ref().map(|book| format!("--book {}", book.display())),
            self.skill.map(|skill| format!("--skill {skill}")),
            self.seed.map(|seed| format!("--seed {seed}")),
        ];
        write!(f, "`{}`", options.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}
