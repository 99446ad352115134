//! Makes a record from the named values that were gathered for it.

use outflank_board::{Color, Position};

use crate::error::{Error, excerpt};
use crate::field_names::{Detail, Role};
use crate::guess::move_line::MoveLine;
use crate::guess::{board, find_board};
use crate::normalize::normalize;
use crate::number::{parse_decimal, parse_rating, parse_whole};
use crate::record::{Record, is_placeholder, known, on_one_line};
use crate::result::{Ending, GameResult};
use crate::result_text::{self, Statement};
use crate::variant::{self, XOT_MOVES};
use crate::{date, side};

const COLORS: [Color; 2] = [Color::Black, Color::White];

/// The fields of one record. Of several with the same role, the first with a value counts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields(Vec<(Role, String)>);

impl Fields {
    pub(crate) fn add(&mut self, role: Role, value: &str) {
        let value = value.trim().to_owned();
        match self.0.iter_mut().find(|field| field.0 == role) {
            None => self.0.push((role, value)),
            // These values are joined, so that any one of them that names other rules refuses the
            // record.
            Some((_, first)) if role.names_rules() => first.extend([" ", &value]),
            Some((_, first)) if first.is_empty() => *first = value,
            Some(_) => {}
        }
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        other.0.iter().for_each(|(role, value)| self.add(*role, value));
    }

    /// Adds a line to the notes.
    pub(crate) fn continue_notes(&mut self, line: &str) {
        if let Some((_, notes)) = self.0.iter_mut().find(|(role, _)| *role == Role::Notes) {
            notes.extend([" ", line.trim()]);
        }
    }

    pub(crate) fn retain(&mut self, is_kept: impl Fn(Role, &str) -> bool) {
        self.0.retain(|(role, value)| is_kept(*role, value));
    }

    pub(crate) fn roles(&self) -> impl Iterator<Item = Role> {
        self.0.iter().map(|&(role, _)| role)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        self.get(role).is_some()
    }

    pub(crate) fn get(&self, role: Role) -> Option<&str> {
        self.0.iter().find(|field| field.0 == role).map(|(_, value)| value.as_str())
    }

    pub(crate) fn side(&self) -> Option<Color> {
        side::stated_in(&normalize(self.get(Role::Side)?))
    }

    /// A player's whole name.
    pub(crate) fn name(&self, color: Color) -> Option<String> {
        let parts = [Detail::Name, Detail::Surname].map(|it| self.get(Role::Player(color, it)));
        known(&on_one_line(&parts.into_iter().flatten().collect::<Vec<_>>().join(" ")))
    }

    /// The record, if the fields hold moves or a board.
    pub(crate) fn record(&self) -> Option<Result<Record, Error>> {
        let record = self.game_or_position()?;
        Some(self.check_rules().and(record).and_then(|record| self.add_metadata(record)))
    }

    /// The game or position without its metadata, if the fields hold one.
    pub(super) fn game_or_position(&self) -> Option<Result<Record, Error>> {
        let value = |role| self.get(role).map(|text| with_usual_discs(&normalize(text)));
        let usable = |role| value(role).filter(|text| resembles_record(text));
        let game = value(Role::Game).filter(|text| MoveLine::new(text).legal_as_game() >= 2);
        let Some(moves) = usable(Role::Moves).or(game) else {
            return Some(match (usable(Role::Start), usable(Role::Board)) {
                // A start and a board with no moves may be a game whose only move is a pass, since
                // passes are not listed.
                (Some(start), Some(board)) => self.parse(&board).map(|end| {
                    let mut game = self.parse(&start).unwrap_or_default();
                    if game.ends_at(end.position()) { game } else { end }
                }),
                (start, board) => self.parse(&start.or(board)?),
            });
        };
        // An unreadable board may be where the moves begin, so it must give an error rather than be
        // ignored.
        let [start, board] = [Role::Start, Role::Board]
            .map(|role| value(role).filter(|text| resembles_record(text) || may_be_board(text)));
        Some(self.played(start.as_deref(), &moves, board.as_deref()))
    }

    /// Plays the moves. A `board` is where they end, or without a `start` where they begin.
    fn played(
        &self,
        start: Option<&str>,
        moves: &str,
        board: Option<&str>,
    ) -> Result<Record, Error> {
        let game = start.map_or_else(|| self.parse(moves), |start| self.after_start(start, moves));
        let Some(board) = board else { return game };
        let shown = self.parse_for(board, Some(self.side().unwrap_or(Color::Black)))?.position();
        let is_shown = |position: Position| {
            COLORS.map(|it| position.discs(it) == shown.discs(it)) == [true; 2]
        };
        match game {
            Ok(mut game) if is_shown(game.position()) => {
                // The side may show that the game ends with a pass.
                let _ = self.parse(board).map(|end| game.ends_at(end.position()));
                Ok(game)
            }
            _ if start.is_none() => self.after_start(board, moves),
            Ok(game) if !game.positions().any(is_shown) => {
                Err(Error::malformed("the moves do not lead from the start to the board"))
            }
            game => game,
        }
    }

    /// Plays `moves` after `start`, which is a board or opening moves. The moves may also repeat
    /// that opening.
    fn after_start(&self, start: &str, moves: &str) -> Result<Record, Error> {
        let mut record = self.parse(start).or_else(|error| {
            // A board that gives no side belongs to the only side that can play the moves.
            let starts = COLORS.into_iter().filter_map(|it| self.parse_for(start, Some(it)).ok());
            let can_play =
                |it: &Record| MoveLine::new(moves).position_after(it.position()).is_some();
            let starts: Vec<_> = starts.filter(can_play).collect();
            <[_; 1]>::try_from(starts).map(|[only]| only).map_err(|_| error)
        })?;
        let opening = record.game().history().to_vec();
        if let Err(error) = MoveLine::new(moves).continue_game(&mut record) {
            let repeats =
                |it: &Record| !opening.is_empty() && it.game().history().starts_with(&opening);
            record = self.parse(moves).ok().filter(repeats).ok_or(error)?;
        }
        record.set_imposed_moves(opening.len());
        Ok(record)
    }

    fn parse(&self, text: &str) -> Result<Record, Error> {
        self.parse_for(text, self.side())
    }

    /// Reads a value that is a board or moves. `side` serves for a board that gives none.
    fn parse_for(&self, text: &str, side: Option<Color>) -> Result<Record, Error> {
        let line = MoveLine::new(text);
        if is_board(text) {
            board::parse(text, side)
        } else if line.resembles_moves() {
            line.game()
        } else if line.resembles_numbers() {
            Err(Error::numbers())
        } else {
            let cause =
                text.parse::<Position>().err().map_or(String::new(), |it| format!(": {it}"));
            Err(Error::malformed(format!("the board {:?} cannot be read{cause}", excerpt(text))))
        }
    }

    /// Refuses any game but standard Othello, and gives the number of moves that its variant
    /// imposes.
    pub(super) fn check_rules(&self) -> Result<Option<usize>, Error> {
        let value = |role| self.get(role).unwrap_or_default();
        value(Role::Size).split(' ').try_for_each(variant::check_size)?;
        variant::check_mode(&normalize(value(Role::Mode)))?;
        if value(Role::OtherRules).split(' ').any(is_on) {
            return Err(Error::Unsupported("a game with reversed rules or blocked squares".into()));
        }
        Ok(variant::check(&normalize(value(Role::Variant)))?
            .or(is_on(value(Role::IsXot)).then_some(XOT_MOVES)))
    }

    /// Adds the names, the result and all else to a record.
    pub(crate) fn add_metadata(&self, mut record: Record) -> Result<Record, Error> {
        if self.is_empty() {
            return Ok(record);
        }
        let xot = self.check_rules()?;
        let count = |text: &str| usize::try_from(parse_whole(text)?).ok();
        let imposed = record.read_field("imposed opening", self.get(Role::ImposedMoves), count);
        if let Some(count) = imposed.or(xot) {
            record.set_imposed_moves(count);
        }
        for color in COLORS {
            let rating = self.get(Role::Player(color, Detail::Rating));
            record.player_mut(color).rating = record.read_field("rating", rating, parse_rating);
            record.player_mut(color).name = self.name(color);
        }
        let text = |role| known(self.get(role)?);
        (record.event, record.site) = (text(Role::Event), text(Role::Site));
        record.date = text(Role::Date).or(text(Role::Year));
        record.comment = text(Role::Notes).or(text(Role::Title)).or(record.comment.take());
        record.set_tag("Round", self.get(Role::Round).filter(|round| !is_placeholder(round)));
        let score = |text: &str| parse_whole(text).filter(|score| score.abs() <= 64);
        let expected = record.read_field("expected score", self.get(Role::ExpectedScore), score);
        record.expected.score = expected.or(record.expected.score);
        self.read_result(&mut record);
        Ok(record)
    }

    fn read_result(&self, record: &mut Record) {
        let text = |role| self.get(role).filter(|_| !self.is_one_sided(role)).map(normalize);
        for role in [Role::Result, Role::Score].into_iter().filter(|&it| self.is_one_sided(it)) {
            record.read_field("one-sided result", self.get(role), |_| None::<()>);
        }
        let parse = |text: &str| Statement::parse(text, record);
        let next = record.position().side();
        let status = text(Role::Status).and_then(|status| parse(&status));
        let of_next = self.get(Role::StatusOfNext).and_then(|it| parse(&format!("{next} {it}")));
        let winner = self.get(Role::Winner).and_then(|text| parse_winner(text, record));
        let margin = |text: &str| parse_whole(text).filter(|margin| margin.abs() <= 64);
        let margin = record.read_field("margin", self.get(Role::Margin), margin);
        let mut statements = vec![
            record.read_field("winner", self.get(Role::Winner), |_| winner),
            result_text::read_field(record, text(Role::Result).as_deref()),
            result_text::read_field(record, text(Role::Ending).as_deref()),
            status,
            of_next,
        ];
        let stated = statements.iter().flatten().find_map(|statement| statement.result);
        // Beside a winner, a margin without a sign is the winner's.
        let is_white = stated.is_some_and(|result| result.winner() == Some(Color::White));
        let margin = margin.map(|margin| if is_white { -margin.abs() } else { margin });
        statements.push(margin.map(|margin| GameResult::scored(margin, Ending::Normal).into()));
        statements.push(self.result_from_discs(record, stated).map(Statement::from));
        result_text::set_merged_result(record, statements);
    }

    /// Whether a field is a result such as `W` or `40-24` in one person's log. There it may speak of
    /// that person and not of a colour.
    fn is_one_sided(&self, role: Role) -> bool {
        let is_log = self.has(Role::Opponent) && COLORS.iter().all(|&it| self.name(it).is_none());
        let names_no_color = |text: &str| {
            let is_uneven = |result: GameResult| result.winner().is_some();
            text.eq_ignore_ascii_case("w")
                || (!text.starts_with(char::is_alphabetic)
                    && result_text::parse_notation(&normalize(text)).is_some_and(is_uneven))
        };
        is_log
            && matches!(role, Role::Result | Role::Score)
            && self.get(role).is_some_and(names_no_color)
    }

    /// The two numbers of a `score` such as `40-24`.
    fn score_pair(&self) -> Option<(f64, f64)> {
        let text = normalize(self.get(Role::Score).filter(|_| !self.is_one_sided(Role::Score))?);
        let (black, white) = text.split_once(['-', ':'])?;
        parse_decimal(black.trim()).zip(parse_decimal(white.trim()))
    }

    /// The result that the players' discs give, or their points.
    fn result_from_discs(
        &self,
        record: &mut Record,
        stated: Option<GameResult>,
    ) -> Option<GameResult> {
        // Egaroucid has -1 until the game ends.
        let [black, white] = COLORS.map(|color| {
            let text = self.get(Role::Player(color, Detail::Discs));
            record.read_field("disc count", text, parse_decimal).filter(|&it| it >= 0.0)
        });
        let white = white.or(self.get(Role::FullCount).and(black).map(|black| 64.0 - black));
        let (black, white) = black.zip(white).or_else(|| self.score_pair())?;
        let result = GameResult::from_pair(black, white);
        // If the counts are just the discs on the board, the game may be in progress. They are then
        // a result only if another field names the same winner.
        let is_running = black + white == f64::from(64 - record.position().empties());
        if is_running || black + white == 0.0 {
            return result.filter(|it| stated.is_some_and(|stated| stated.winner() == it.winner()));
        }
        record.read_field("disc count", Some(&format!("{black}-{white}")), |_| result)
    }
}

/// Reads a name, a colour, a result, or eOthello's 1 for Black, -1 for White and 0 for a draw.
fn parse_winner(text: &str, record: &Record) -> Option<Statement> {
    let is_named = |&color: &Color| record.player(color).name.as_deref() == Some(text);
    let winner = match (parse_whole(text), side::color(text)) {
        (Some(1), _) => Some(Color::Black),
        (Some(-1), _) => Some(Color::White),
        _ if result_text::means_draw(text) => None,
        (_, color) => color.or(COLORS.into_iter().find(is_named)),
    };
    let result = winner.map(|winner| GameResult::won_by(winner, Ending::Normal).into());
    result.or_else(|| Statement::parse(&normalize(text), record))
}

fn is_on(switch: &str) -> bool {
    !is_placeholder(switch) && !["0", "false", "no", "off"].contains(&&*switch.to_lowercase())
}

/// `#` begins a comment elsewhere, but on a board with no other symbol for Black it is Black's
/// disc.
fn with_usual_discs(text: &str) -> String {
    let is_drawn = text.len() >= 64 && text.chars().all(|it| "#Oo-. /".contains(it));
    if is_drawn { text.replace('#', "X").replace('/', " ") } else { text.into() }
}

/// Whether a field's value is a board. In a field, 64 dashes are an empty board rather than a
/// ruler.
fn is_board(text: &str) -> bool {
    find_board::holds_board(text) || (text.len() >= 64 && find_board::resembles(text))
}

fn resembles_record(text: &str) -> bool {
    let line = MoveLine::new(text);
    is_board(text) || line.resembles_numbers() || line.resembles_moves()
}

/// Whether `board` or `start` may mean a position, rather than a table's number, the time at which
/// play began, or the standard start.
fn may_be_board(text: &str) -> bool {
    let is_number = text.len() <= 4 && parse_whole(text).is_some();
    let is_time = text.len() <= 40
        && text.starts_with(|it: char| it.is_ascii_digit())
        && (text.contains(':') || date::year(text).is_some());
    let standard = ["start", "startpos", "initial", "standard", "normal", "default"];
    let is_standard = standard.iter().any(|name| text.eq_ignore_ascii_case(name));
    let is_missing = text.len() < 16 && is_placeholder(text);
    !(is_number || is_time || is_standard || is_missing)
}
