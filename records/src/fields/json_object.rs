//! Gathers the fields of one game from a JSON object and the objects within it.

use outflank_board::{Bitboard, Color, Move, Position, Square};
use serde_json::{Map, Value};

use super::gathered::Fields;
use crate::error::{Error, excerpt};
use crate::field_names::{COMMENT_KEYS, Detail, MOVE_KEYS, Role, STATUS_KEY};
use crate::guess::move_line::MoveLine;
use crate::guess::{board, find_board};
use crate::normalize::normalize;
use crate::record::Record;
use crate::side;

type Object = Map<String, Value>;

/// The record that a value is, if it is one.
pub(super) fn record(value: &Value) -> Option<Result<Record, Error>> {
    let mut game = GameObject::default();
    match value {
        Value::String(text) => return text_record(text),
        Value::Object(object) => {
            game.add_object(object);
            game.add_positions_by_disc_count(object);
            game.add_unnamed_moves(object);
        }
        Value::Array(items) if is_move_list(items) => game.add_moves(Role::Moves, items),
        Value::Array(players) if is_pairing(players) => {
            game.add_both(Detail::Name, players);
            game.fields.add(Role::FullCount, "");
            let [black, white] = [Color::Black, Color::White]
                .map(|color| game.fields.name(color).unwrap_or_else(|| "?".into()));
            let cause = format!("the pairing of {black:?} and {white:?} has no moves");
            return game.record().or(Some(Err(Error::Malformed(cause))));
        }
        _ => return None,
    }
    game.record()
}

/// A string that is a board, or moves and nothing else.
fn text_record(text: &str) -> Option<Result<Record, Error>> {
    let text = normalize(text);
    let line = MoveLine::new(&text);
    match find_board::holds_board(&text) {
        true => Some(board::parse(&text, None)),
        false => (!line.has_names() && line.legal_as_game() >= 2).then(|| line.game()),
    }
}

/// Whether a list holds the single moves of a game, rather than several games.
fn is_move_list(items: &[Value]) -> bool {
    let is_move =
        |item: &Value| item.as_str().is_some_and(|text| text.len() <= 2 || text == "pass");
    let is_number_list = items.len() >= 4 && items.iter().all(Value::is_number);
    is_number_list || (!items.is_empty() && items.iter().all(is_move))
}

/// Whether a list is a tournament pairing: two players' objects, Black's first, of which one also
/// holds the moves.
fn is_pairing(items: &[Value]) -> bool {
    let has_key = |item: &Value, is_wanted: fn(&str) -> bool| {
        item.as_object().is_some_and(|object| object.keys().any(|key| is_wanted(key)))
    };
    items.len() == 2
        && items.iter().all(|it| has_key(it, |key| Detail::of(key) == Some(Detail::Surname)))
        && items.iter().any(|it| has_key(it, |key| Role::of(key) == Some(Role::Moves)))
}

/// Whether a word is a pass, as lists of moves write one.
fn is_pass(word: &str) -> bool {
    matches!(word, "-" | "") || word.parse() == Ok(Move::Pass)
}

/// A string's text, or the JSON of any other value but null.
fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        _ => value.to_string(),
    }
}

#[derive(Default)]
struct GameObject {
    fields: Fields,
    /// Comments on moves, each with the number of squares that the list has up to it.
    comments: Vec<(usize, String)>,
    squares: usize,
    ends_with_pass: bool,
    error: Option<Error>,
}

impl GameObject {
    fn record(self) -> Option<Result<Record, Error>> {
        let record = self.error.map(Err).or_else(|| self.fields.game_or_position())?;
        Some(self.fields.check_rules().and(record).and_then(|mut record| {
            if self.ends_with_pass && record.position().must_pass() {
                record.replay(None, Move::Pass)?;
            }
            let moves: Vec<_> = record.game().moves().filter(|&mv| mv != Move::Pass).collect();
            // An opening may have come before the listed moves.
            let opening = moves.len().saturating_sub(self.squares);
            for (squares, comment) in &self.comments {
                let line = moves.get(..opening + squares).unwrap_or(&moves);
                let _ = record.annotate(line, |note| note.add_comment(comment));
            }
            self.fields.add_metadata(record)
        }))
    }

    fn add_object(&mut self, object: &Object) {
        // Beside a best `move`, as in the rows of `solve`, `moves` lists the alternatives.
        let is_answer = object.contains_key("move") && object.contains_key("board");
        for (key, value) in object {
            match Role::of(key) {
                Some(Role::Moves) if is_answer => {}
                Some(role) => self.add(role, value),
                None => {}
            }
        }
    }

    fn add(&mut self, role: Role, value: &Value) {
        let holds_game = |object: &Object| {
            let is_game = |role| matches!(role, Role::Moves | Role::Board | Role::Start);
            object.keys().filter_map(|key| Role::of(key)).any(is_game)
        };
        match (role, value) {
            (Role::Player(color, Detail::Name), Value::Object(player)) => {
                self.add_player(color, player)
            }
            (Role::Both(detail), Value::Array(values)) => self.add_both(detail, values),
            (Role::Both(detail), Value::Object(by_color)) => {
                let colors = by_color.iter().filter_map(|(key, it)| Some((side::color(key)?, it)));
                colors.for_each(|(color, value)| self.add(Role::Player(color, detail), value));
            }
            (Role::Moves | Role::Game | Role::Result, Value::Object(inner)) => {
                self.add_object(inner)
            }
            (Role::Board | Role::Start, Value::Object(inner)) if holds_game(inner) => {
                self.add_object(inner);
            }
            (Role::Moves | Role::Game, Value::Array(items)) => self.add_moves(role, items),
            (Role::Board | Role::Start, Value::Array(items))
                if !is_move_list(items) || items.len() == 64 =>
            {
                let squares = value.to_string().replace("null", "-").replace("\"\"", "-");
                let is_digits = !squares.contains('"');
                let squares = squares.replace(['[', ']', '"'], "");
                self.fields.add(role, &squares.replace(',', if is_digits { " " } else { "" }));
            }
            (Role::Event | Role::Site | Role::Title | Role::Winner, Value::Object(inner)) => {
                self.fields.add(role, &text_of(inner.get("name").unwrap_or(&Value::Null)));
            }
            (
                Role::Notes | Role::Side | Role::Round | Role::Status,
                Value::Object(_) | Value::Array(_),
            ) => {}
            _ => self.fields.add(role, &text_of(value)),
        }
    }

    /// Black comes first, unless a player's object names its colour.
    fn add_both(&mut self, detail: Detail, values: &[Value]) {
        for (default, value) in [Color::Black, Color::White].into_iter().zip(values) {
            let stated = ["color", "colour", "side"].iter().find_map(|key| value[key].as_str());
            self.add(Role::Player(stated.and_then(side::color).unwrap_or(default), detail), value);
        }
    }

    fn add_player(&mut self, color: Color, player: &Object) {
        for (key, value) in player.iter().filter(|(_, value)| !value.is_object()) {
            match (Detail::of(key), Role::of(key)) {
                (Some(detail), _) => self.fields.add(Role::Player(color, detail), &text_of(value)),
                (_, Some(role @ (Role::Moves | Role::Round))) => self.add(role, value),
                // A player's other dates are those of the account.
                (_, Some(Role::Date)) if key.starts_with("round") => self.add(Role::Date, value),
                _ => {}
            }
        }
    }

    fn add_moves(&mut self, role: Role, items: &[Value]) {
        let (mut moves, mut squares, mut comments) = (String::new(), 0, Vec::new());
        for item in items {
            let mv = MOVE_KEYS.iter().find_map(|key| item.get(key)).unwrap_or(item);
            let status = item[STATUS_KEY].as_str();
            status.iter().for_each(|status| self.fields.add(Role::StatusOfNext, status));
            match mv {
                Value::String(text) if is_pass(text) => self.ends_with_pass = true,
                Value::String(text) if MoveLine::new(&normalize(text)).squares() > 0 => {
                    moves.extend([text, " "]);
                    squares += MoveLine::new(&normalize(text)).squares();
                    self.ends_with_pass = false;
                }
                Value::Null => {}
                // Othello Quest has entries with only a status or a time (`t`).
                Value::Object(entry) if status.is_some() || entry.keys().all(|key| key == "t") => {}
                // A list under `game` or `history` may hold whole games, or anything else.
                _ if role == Role::Game => return,
                Value::String(text) => {
                    let cause = format!("the move {:?} is not a square or a pass", excerpt(text));
                    self.error.get_or_insert(Error::Malformed(cause));
                }
                _ => _ = self.error.get_or_insert_with(Error::numbers),
            }
            let comment = COMMENT_KEYS.iter().find_map(|key| item[key].as_str());
            comments.extend(comment.map(|comment| (squares, comment.into())));
        }
        self.fields.add(role, &moves);
        if squares > self.squares {
            (self.squares, self.comments) = (squares, comments);
        }
    }

    /// The moves may be under a key of any name, if only one key holds any.
    fn add_unnamed_moves(&mut self, object: &Object) {
        let texts = object.values().filter_map(Value::as_str);
        if self.fields.game_or_position().is_none()
            && let [only] = texts.filter(|it| text_record(it).is_some()).collect::<Vec<_>>()[..]
        {
            self.fields.retain(|role, value| role != Role::Moves && value != only);
            self.fields.add(Role::Moves, only);
        }
    }

    /// Egaroucid saves each position under its number of discs, with the move that led to it as
    /// `policy`. It numbers the squares from h8, and has 0 for Black.
    fn add_positions_by_disc_count(&mut self, object: &Object) {
        let position = |entry: &Value| {
            let [mover, opponent] = [&entry["board_player"], &entry["board_opponent"]]
                .map(|bits| Some(Bitboard::from_bits(bits.as_u64()?.reverse_bits())));
            match entry["player"].as_u64()? {
                0 => Position::new(mover?, opponent?, Color::Black),
                _ => Position::new(opponent?, mover?, Color::White),
            }
        };
        let entries: Vec<_> = (0..=64).filter_map(|discs| object.get(&discs.to_string())).collect();
        let Some(start) = entries.first().and_then(|first| position(first)) else { return };
        let square = |entry: &&Value| {
            let index = 63_u64.checked_sub(entry["policy"].as_u64()?)?;
            Some(Square::from_index(index as usize)?.to_string())
        };
        self.fields.add(Role::Start, &start.to_string());
        self.fields.add(Role::Moves, &entries[1..].iter().filter_map(square).collect::<String>());
        let end = entries.last().and_then(|last| position(last)).unwrap_or(start);
        self.fields.add(Role::Board, &end.to_string());
    }
}
