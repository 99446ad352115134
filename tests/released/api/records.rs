use std::fs::File;

use outflank_board::{Color, Game, IllegalMove, Move, Outcome, ParsePositionError, Position};
use outflank_records::*;

use super::prelude::*;

functions! { ggf:
    fn parse(text: &str) -> Result<Record, Error>;
    fn parse_move(text: &str) -> Option<(Move, MoveNote)>;
    fn display(record: &Record) -> impl Display;
}

functions! { obf:
    fn parse(line: &str) -> Result<Record, Error>;
    fn resembles(line: &str) -> bool;
    fn display(record: &Record) -> impl Display;
}

functions! { pgn:
    fn parse(text: &str) -> Result<Record, Error>;
    fn display(record: &Record) -> impl Display;
}

functions! { sgf:
    fn parse(text: &str) -> Result<Record, Error>;
    fn display(record: &Record) -> impl Display;
}

functions! { transcript:
    fn parse(line: &str) -> Result<Record, Error>;
    fn display(game: &Game) -> impl Display;
}

implements! { Clock: Copy + Debug + Eq + Display + AutoTraits }
fields! { Clock: main: Duration, increment: Duration, extension: Duration }
functions! { Clock:
    fn new(main: Duration, increment: Duration) -> Clock;
}

implements! { Error: StdError + From<ParsePositionError> + From<io::Error> + Send + Sync + Unpin }
variants! { Error:
    IllegalMove { number: usize, mv: Move, cause: IllegalMove },
    OutOfTurn { number: usize, mv: Move, color: Color }, NotAMove { number: usize, text: String },
    Board(ParsePositionError), Unsupported(String), Malformed(String), Io(io::Error)
}

implements! { Place: Copy + Debug + Default + Eq + AutoTraits }
functions! { Place:
    fn line(self) -> Option<u64>;
    fn game(self) -> Option<u64>;
}

implements! { Reader<File>: Iterator<Item = (Place, Result<Record, Error>)> + AutoTraits }
functions! { Reader:
    fn new(input: impl Read) -> Result<Reader<impl Read>, Error>;
    fn open(path: impl AsRef<Path>) -> Result<Reader<File>, Error>;
}

implements! { Expected: Clone + Debug + Default + Eq + AutoTraits }
fields! { Expected: score: Option<i32>, moves: Vec<(Move, i32)>, perfect_play: Option<(u32, i32)> }

implements! { MoveNote: Copy + Debug + Default + PartialEq + AutoTraits }
fields! { MoveNote: eval: Option<f64>, time: Option<Duration> }
functions! { MoveNote:
    fn new(eval: Option<f64>, time: Option<Duration>) -> MoveNote;
}

implements! { Player: Clone + Debug + Default + PartialEq + AutoTraits }
fields! { Player: name: Option<String>, rating: Option<f64>, clock: Option<Clock> }

implements! { Record:
    Clone + Debug + Default + PartialEq + From<Game> + From<Position> + AutoTraits
}
fields! { Record:
    black: Player, white: Player, event: Option<String>, site: Option<String>, date: Option<String>,
    comment: Option<String>, expected: Expected
}
functions! { Record:
    fn game(&self) -> &Game;
    fn into_game(self) -> Game;
    fn position(&self) -> Position;
    fn notes(&self) -> &[MoveNote];
    fn player(&self, color: Color) -> &Player;
    fn play(&mut self, mv: Move, note: MoveNote) -> Result<(), IllegalMove>;
    fn result(&self) -> Option<GameResult>;
    fn set_result(&mut self, result: Option<GameResult>);
    fn time_left(&self, color: Color) -> Option<Duration>;
}

implements! { Ending: Copy + Debug + Eq + AutoTraits }
variants! { Ending: Normal, Agreement, Resignation, Timeout, Forfeit }

implements! { GameResult: Copy + Debug + Eq + From<Outcome> + AutoTraits }
functions! { GameResult:
    fn scored(black_score: i32, ending: Ending) -> GameResult;
    fn won_by(winner: Color, ending: Ending) -> GameResult;
    fn winner(self) -> Option<Color>;
    fn score(self, color: Color) -> Option<i32>;
    fn ending(self) -> Ending;
}
