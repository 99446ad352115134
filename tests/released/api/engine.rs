use outflank_board::{Color, Cpu, Game, Move, Position};
use outflank_engine::analysis::{Analysis, Judgement};
use outflank_engine::*;

use super::prelude::*;

functions! { outflank_engine:
    fn explain(position: Position) -> Vec<Term>;
}

constants! { analysis: DEFAULT_LEVEL: u32 }

functions! { analysis:
    fn analyze(
        engine: &mut Engine, game: &Game, limits: &Limits, stop: &Stop,
        judged: impl FnMut(&Judgement)
    ) -> Option<Analysis>;
}

implements! { Judgement: Copy + Debug + Eq + AutoTraits }
functions! { Judgement:
    fn ply(&self) -> usize;
    fn position(&self) -> Position;
    fn played(&self) -> Move;
    fn score(&self) -> Score;
    fn best(&self) -> Move;
    fn best_score(&self) -> Score;
    fn loss(&self) -> Score;
    fn is_exact(&self) -> bool;
}

implements! { Analysis: Clone + Debug + Eq + AutoTraits }
functions! { Analysis:
    fn moves(&self) -> &[Judgement];
    fn last_score(&self) -> Score;
    fn loss(&self, player: Color) -> Score;
    fn decisive_move(&self) -> Option<&Judgement>;
}

implements! { Engine: AutoTraits }
functions! { Engine:
    fn new(options: Options) -> Result<Engine, EngineError>;
    fn clear(&mut self);
    fn warm_up(&mut self);
    fn solve(&mut self, position: Position) -> Report;
    fn search(
        &mut self, position: Position, limits: &Limits, stop: &Stop, progress: impl FnMut(&Report)
    ) -> Report;
}

implements! { EngineError: StdError + Send + Sync + Unpin }
variants! { EngineError: Threads(usize), Memory(usize, io::Error) }

implements! { Options: Clone + Debug + Default + AutoTraits }
fields! { Options: threads: usize, hash_mb: usize, evaluator: Evaluator, cpu: Cpu }
functions! { Options:
    fn with_evaluator(evaluator: Evaluator) -> Options;
}

implements! { Evaluator: Clone + Debug + AutoTraits }
functions! { Evaluator:
    fn learned() -> Evaluator;
    fn classic() -> Evaluator;
    fn open(path: impl AsRef<Path>) -> Result<Evaluator, WeightsError>;
}

implements! { Term: Copy + Debug + Eq + AutoTraits }
fields! { Term: name: &'static str, mover: u32, opponent: u32, value: Score }

implements! { Limits: Clone + Debug + Eq + Default + AutoTraits }
fields! { Limits:
    depth: Option<u32>, level: Option<u32>, nodes: Option<u64>, time: Option<Duration>,
    target_time: Option<Duration>, lines: usize, window: (i32, i32)
}

implements! { Stop: Clone + Debug + Default + AutoTraits }
functions! { Stop:
    fn stop(&self);
    fn is_stopped(&self) -> bool;
}

implements! { Line: Clone + Debug + Eq + AutoTraits }
functions! { Line:
    fn first_move(&self) -> Option<Move>;
    fn moves(&self) -> &[Move];
    fn score(&self) -> Score;
    fn is_exact(&self) -> bool;
    fn lower(&self) -> i32;
    fn upper(&self) -> i32;
    fn depth(&self) -> u32;
    fn confidence(&self) -> u32;
}

implements! { Report: Clone + Debug + Eq + AutoTraits }
functions! { Report:
    fn best(&self) -> &Line;
    fn lines(&self) -> &[Line];
    fn nodes(&self) -> u64;
    fn elapsed(&self) -> Duration;
}

implements! { Score:
    Copy + Debug + Default + Ord + Hash + Neg<Output = Score> + Add<Output = Score> +
    Sub<Output = Score> + Display + AutoTraits
}
functions! { Score:
    const fn from_discs(discs: i32) -> Score;
    fn discs(self) -> f64;
}

implements! { WeightsError: StdError + From<io::Error> + Send + Sync + Unpin }
variants! { WeightsError: Io(io::Error), NotWeights, Version(u32), Damaged(&'static str) }
