//! Named values about a game, from a CSV row, a JSON object or lines such as `Black: Ada`.

use outflank_board::{Color, Position};

use crate::error::excerpt;
use crate::normalize::normalize;
use crate::number::parse_decimal;
use crate::record::known;
use crate::result_text::Statement;
use crate::transcript::MoveLine;
use crate::variant::XOT_MOVES;
use crate::{Ending, Error, GameResult, Record, obf, side};

/// What a field says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Name(Color),
    Rating(Color),
    Discs(Color),
    /// Only WTHOR has this, and so its presence shows that Black's score counts discs.
    TheoreticalScore,
    Winner,
    Result,
    Ending,
    Event,
    Site,
    Date,
    Year,
    Notes,
    Title,
    Variant,
    ImposedMoves,
    ExpectedScore,
    Moves,
    /// The moves in some files, and an identifier in others.
    Game,
    /// A board or opening moves, from which the moves are played.
    Start,
    /// The board before or after the moves, or without any.
    Board,
    Side,
    /// A usual field that records do not keep.
    Unused,
}

impl Role {
    /// The role of a key, whatever its letter case and spacing.
    pub(crate) fn of(key: &str) -> Option<Self> {
        let key = normalize(key.get(..key.len().min(64))?).to_lowercase();
        let key = key.replace(|symbol: char| !symbol.is_alphanumeric(), "");
        Some(match key.as_str() {
            "moves" | "movelist" | "movesequence" | "movehistory" | "gamemoves" | "transcript"
            | "sequence" | "kifu" | "棋譜" | "coups" => Self::Moves,
            "game" | "record" | "history" | "line" => Self::Game,
            "start" | "startpos" | "startposition" | "startboard" | "initialboard" => Self::Start,
            "board" | "position" | "obf" | "fen" | "盤面" => Self::Board,
            "side" | "turn" | "tomove" | "sidetomove" | "playertomove" | "mover" | "player"
            | "color" | "colour" | "手番" => Self::Side,
            "winner" => Self::Winner,
            "result" | "結果" => Self::Result,
            "ending" | "termination" => Self::Ending,
            "event" | "eventname" | "tournament" | "tournamentname" | "大会" => Self::Event,
            "site" | "place" | "location" => Self::Site,
            "date" | "created" | "createdat" | "playedat" | "日付" => Self::Date,
            "year" => Self::Year,
            "notes" | "note" | "comment" | "comments" => Self::Notes,
            "name" | "title" | "opening" => Self::Title,
            "variant" => Self::Variant,
            "imposedmoves" => Self::ImposedMoves,
            "expectedscore" => Self::ExpectedScore,
            "blacktheoreticalscore" => Self::TheoreticalScore,
            "id" | "gameid" | "round" | "time" | "score" | "lastmove" | "bestmove"
            | "legalmoves" | "empties" => Self::Unused,
            _ => return Self::of_player(&key),
        })
    }

    /// Reads keys such as `black`, `player_white` and `blackPlayerName`.
    fn of_player(key: &str) -> Option<Self> {
        let key = key.replacen("player", "", 1);
        let names = [
            ("black", Color::Black),
            ("white", Color::White),
            ("黒", Color::Black),
            ("白", Color::White),
        ];
        let (what, color) = names.into_iter().find_map(|(name, color)| {
            Some((key.strip_prefix(name).or(key.strip_suffix(name))?, color))
        })?;
        match what {
            "" | "name" | "番" => Some(Self::Name(color)),
            "rating" | "elo" => Some(Self::Rating(color)),
            "discs" | "disks" | "score" | "count" | "stones" => Some(Self::Discs(color)),
            _ => None,
        }
    }
}

/// The fields of one record. Of two with the same role, the first counts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields(Vec<(Role, String)>);

impl Fields {
    pub(crate) fn add(&mut self, role: Role, value: &str) {
        if !self.has(role) {
            self.0.push((role, value.trim().into()));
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

    pub(crate) fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.0.retain(|(_, value)| is_kept(value));
    }

    pub(crate) fn roles(&self) -> impl Iterator<Item = Role> {
        self.0.iter().map(|&(role, _)| role)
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

    /// The record, if the fields hold moves or a board.
    pub(crate) fn record(&self) -> Option<Result<Record, Error>> {
        let value = |role| self.get(role).map(normalize);
        let is_record = |text: &str| {
            let line = MoveLine::new(text);
            is_board(text) || line.resembles_numbers() || line.resembles_moves()
        };
        let usable = |role| value(role).filter(|text| is_record(text));
        let game = value(Role::Game).filter(|text| MoveLine::new(text).legal_as_game() >= 2);
        let moves = usable(Role::Moves).or(game);
        let (start, board) = (usable(Role::Start), usable(Role::Board));
        let record = match (start.as_deref(), moves.as_deref(), board.as_deref()) {
            (Some(start), Some(moves), _) => self.after_opening(start, moves),
            (None, Some(moves), Some(board)) => self.with_board(moves, board),
            // A game whose only move is a pass has no squares to list.
            (Some(start), None, Some(board)) => self.parse(board).map(|end| {
                let mut game = self.parse(start).unwrap_or_default();
                if game.ends_at(end.position()) { game } else { end }
            }),
            (None, None, Some(only)) | (None, Some(only), None) | (Some(only), None, None) => {
                self.parse(only)
            }
            (None, None, None) => return None,
        };
        Some(record.and_then(|mut record| {
            if let Some(board) = board.and_then(|board| self.parse(&board).ok()) {
                record.ends_at(board.position());
            }
            self.describe(record)
        }))
    }

    /// Reads a value that is a board or moves.
    fn parse(&self, text: &str) -> Result<Record, Error> {
        let line = MoveLine::new(text);
        if is_board(text) {
            obf::parse_with_side(text, self.side())
        } else if line.resembles_moves() {
            line.game()
        } else {
            Err(Error::numbers())
        }
    }

    /// The moves may follow the opening, or repeat it.
    fn after_opening(&self, start: &str, moves: &str) -> Result<Record, Error> {
        let mut record = self.parse(start)?;
        let opening = record.game().history().to_vec();
        if let Err(error) = MoveLine::new(moves).continue_game(&mut record) {
            let repeats =
                |it: &Record| !opening.is_empty() && it.game().history().starts_with(&opening);
            record = self.parse(moves).ok().filter(repeats).ok_or(error)?;
        }
        record.set_imposed_moves(opening.len());
        Ok(record)
    }

    /// The board may be where the moves end, or where they begin.
    fn with_board(&self, moves: &str, board: &str) -> Result<Record, Error> {
        let (game, position) = (self.parse(moves), self.parse(board).map(|it| it.position()));
        let is_end =
            |game: &Record, end: Position| end.squares_text() == game.position().squares_text();
        match (game, position) {
            (Ok(game), Ok(end)) if is_end(&game, end) => Ok(game),
            (Ok(game), Err(_)) if game.game().history().len() >= 4 => Ok(game),
            _ => self.after_opening(board, moves),
        }
    }

    /// Adds the names, the result and all else to a record.
    pub(crate) fn describe(&self, mut record: Record) -> Result<Record, Error> {
        if self.0.is_empty() {
            return Ok(record);
        }
        let text = |role| known(self.get(role)?);
        let variant = self.get(Role::Variant).unwrap_or_default();
        if ["anti", "reverse", "loser"].iter().any(|it| variant.to_lowercase().contains(it)) {
            return Err(Error::Unsupported(format!("the variant {:?}", excerpt(variant))));
        }
        let xot = variant.eq_ignore_ascii_case("xot").then_some(XOT_MOVES);
        if let Some(count) = self.number(Role::ImposedMoves).map(usize::from).or(xot) {
            record.set_imposed_moves(count);
        }
        for (player, color) in
            [(&mut record.black, Color::Black), (&mut record.white, Color::White)]
        {
            player.name = text(Role::Name(color));
            player.rating = self.get(Role::Rating(color)).and_then(parse_decimal);
        }
        (record.event, record.site) = (text(Role::Event), text(Role::Site));
        record.date = text(Role::Date).or(text(Role::Year));
        record.comment = text(Role::Notes).or(text(Role::Title)).or(record.comment.take());
        let expected = self.get(Role::ExpectedScore).and_then(parse_decimal);
        let expected = expected.filter(|score| score.fract() == 0.0).map(|score| score as i32);
        record.expected.score =
            expected.filter(|it| (-64..=64).contains(it)).or(record.expected.score);
        record.set_result(self.result(&record));
        Ok(record)
    }

    fn number(&self, role: Role) -> Option<u8> {
        // Spreadsheets write 8 as 8.0.
        let number = parse_decimal(self.get(role)?)?;
        (number.fract() == 0.0 && (0.0..256.0).contains(&number)).then_some(number as u8)
    }

    fn result(&self, record: &Record) -> Option<GameResult> {
        let ending = self
            .get(Role::Ending)
            .and_then(|it| Statement::parse(it, record))
            .unwrap_or_default()
            .ending;
        let [black, white] = [Color::Black, Color::White].map(|it| self.number(Role::Discs(it)));
        // Counts that leave squares empty are those of a game in progress.
        let is_final = |&black: &u8| match white {
            Some(white) => black.checked_add(white) == Some(64),
            None => black <= 64 && self.has(Role::TheoreticalScore),
        };
        let counted =
            black.filter(is_final).and_then(|it| GameResult::counted(it, 64 - it, ending));
        let stated = || {
            Statement::parse(self.get(Role::Result)?, record)?
                .result
                .map(|it| if ending == Ending::Normal { it } else { it.ended_by(ending) })
        };
        counted.or_else(stated).or_else(|| self.winner(record, ending))
    }

    /// The winner as a name, a colour, or eOthello's 1 for Black, -1 for White and 0 for a draw.
    fn winner(&self, record: &Record, ending: Ending) -> Option<GameResult> {
        let text = self.get(Role::Winner)?;
        let is_named = |&color: &Color| record.player(color).name.as_deref() == Some(text);
        let winner = match text {
            "1" => Color::Black,
            "-1" => Color::White,
            "0" | "draw" | "Draw" => return Some(GameResult::scored(0, ending)),
            _ => side::color(text).or([Color::Black, Color::White].into_iter().find(is_named))?,
        };
        Some(GameResult::won_by(winner, ending))
    }
}

/// Under a key that announces a board, even one with no discs is no ruler.
fn is_board(text: &str) -> bool {
    obf::holds_board(text) || (text.len() >= 64 && obf::resembles(text))
}
