use outflank_board::Position;
use outflank_engine::Limits;
use outflank_store::Fingerprint;
use serde::{Deserialize, Serialize};

/// The most moves from the position to the frontier. The tree grows about threefold with each, and
/// at this depth has tens of millions of positions.
const MAX_DEPTH: u32 = 16;

/// What a split is to prove, and where it is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub(super) position: Position,
    pub(super) job_empties: u32,
    /// As [`Limits::window`](outflank_engine::Limits::window); by default the exact score.
    pub window: (i32, i32),
    /// Whether every move is to be valued, and not just the best.
    pub all_moves: bool,
}

/// A cut so far below the position that the tree above it would not fit in memory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a split can be at most {MAX_DEPTH} moves deep, so its jobs need {0} or more empties")]
pub struct TooDeep(u32);

impl Problem {
    /// The limits of a plain solve of this problem.
    pub(super) fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.window, limits.lines) = (self.window, if self.all_moves { usize::MAX } else { 1 });
        limits
    }

    /// The exact score of `position`, from jobs with `job_empties` empty squares. The cut is at
    /// least one move deep, since the best move is wanted too.
    pub fn new(position: Position, job_empties: u32) -> Result<Self, TooDeep> {
        let fewest = position.empties().saturating_sub(MAX_DEPTH);
        let job_empties = job_empties.min(position.empties().saturating_sub(1));
        let problem = Self { position, job_empties, window: (-65, 65), all_moves: false };
        if job_empties < fewest { Err(TooDeep(fewest)) } else { Ok(problem) }
    }

    /// A checksum that tells this problem's jobs and results from those of others. Files store it,
    /// so its formula cannot change.
    pub(super) fn id(&self) -> u32 {
        let json = serde_json::to_string(self).expect("plain data has a JSON form");
        crc32fast::hash(format!("[{},{json}]\n", crc32fast::hash(json.as_bytes())).as_bytes())
    }

    /// The problem in words, to name how two differ.
    pub(super) fn fingerprint(&self) -> Fingerprint {
        let (low, high) = self.window;
        Fingerprint::default()
            .with("the position", self.position)
            .with("the number of empties in a job", self.job_empties)
            .with("the window (--wld)", format!("{low:+} to {high:+}"))
            .with_flag("--all-moves", self.all_moves)
    }

    /// The positions whose scores are wanted, each with its window.
    pub(super) fn goals(&self) -> Vec<(Position, (i32, i32))> {
        let (low, high) = self.window;
        let for_opponent = (high.saturating_neg(), low.saturating_neg());
        match self.all_moves {
            true => self.position.successors().map(|(_, next)| (next, for_opponent)).collect(),
            false => vec![(self.position, self.window)],
        }
    }
}
