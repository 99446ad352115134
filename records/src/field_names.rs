//! What programs and sites call their fields. A new site needs only its rows in these tables.
//!
//! Names are listed in lower case and without spaces or punctuation, as they are compared.

use outflank_board::Color;

use crate::normalize::normalize;

/// What a field says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Player(Color, Detail),
    /// A list with a value for Black and one for White.
    Both(Detail),
    /// A column whose presence shows that Black's score counts discs out of 64, as in WTHOR. White
    /// has the rest.
    FullCount,
    /// The other player, in one person's log of their games.
    Opponent,
    Winner,
    Result,
    /// A result if it is two numbers. A single one may be an evaluation, and is ignored.
    Score,
    /// Black's lead in discs.
    Margin,
    Ending,
    /// Like `Ending`, but other values such as `archived` are no fault.
    Status,
    /// Othello Quest's `LOSE:RESIGN`, which speaks of the player who is next.
    StatusOfNext,
    Event,
    Site,
    Date,
    Year,
    Round,
    Notes,
    Title,
    /// The game that is played. Only names that are known to mean Othello are accepted.
    Variant,
    /// A kind of game or of opponent. Only names that are known to change the rules are refused.
    Mode,
    /// A flag such as `anti` that turns on other rules. A record with it set is refused.
    OtherRules,
    Size,
    IsXot,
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
    /// A common field that records do not keep. It is listed so that its line is recognised as a
    /// field.
    Unused,
}

/// What a field says about one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Name,
    Surname,
    Rating,
    Discs,
}

/// Names of the fields of a game.
const GAME_FIELDS: &[(Role, &[&str])] = &[
    (Role::Moves, &["moves", "movelist", "movesequence", "movehistory", "gamemoves", "sequence"]),
    (Role::Moves, &["transcript", "kifu", "棋譜", "coups"]),
    (Role::Game, &["game", "record", "history", "line"]),
    (Role::Start, &["start", "startpos", "startposition", "startboard", "startfen", "setup"]),
    (Role::Start, &["startingposition", "startingboard", "initialboard", "initialposition"]),
    (Role::Start, &["initialfen", "initialstate", "initboard"]),
    (Role::Board, &["board", "position", "obf", "fen", "盤面"]),
    (Role::Side, &["side", "turn", "tomove", "sidetomove", "playertomove", "mover", "player"]),
    (Role::Side, &["color", "colour", "手番"]),
    (Role::Winner, &["winner", "勝者"]),
    (Role::Result, &["result", "outcome", "finalscore", "結果"]),
    (Role::Score, &["score"]),
    (Role::Opponent, &["opponent", "opponentname"]),
    (Role::Margin, &["margin"]),
    (Role::Ending, &["ending", "termination", "endreason"]),
    (Role::Status, &["status", "reason", "finalstatus"]),
    (Role::Event, &["event", "eventname", "tournament", "tournamentname", "大会"]),
    (Role::Site, &["site", "place", "location"]),
    (Role::Date, &["date", "created", "createdat", "playedat", "日付"]),
    (Role::Year, &["year"]),
    (Role::Round, &["round"]),
    (Role::Notes, &["notes", "note", "comment", "comments"]),
    (Role::Title, &["name", "title", "opening"]),
    (Role::Variant, &["variant", "gametype", "gamevariant", "rules", "rule", "ruleset"]),
    (Role::Mode, &["mode", "gamemode", "category"]),
    (Role::OtherRules, &["anti", "isanti", "reverse", "misere", "holes", "obstacles", "blocked"]),
    (Role::Size, &["size", "boardsize"]),
    (Role::IsXot, &["xot", "isxot"]),
    (Role::ImposedMoves, &["imposedmoves"]),
    (Role::ExpectedScore, &["expectedscore"]),
    (Role::Unused, &["id", "gameid", "time", "empties"]),
    (Role::Unused, &["lastmove", "bestmove", "legalmoves"]),
    (Role::Both(Detail::Name), &["players"]),
    (Role::Both(Detail::Rating), &["ratings"]),
    (Role::Both(Detail::Discs), &["scores", "discs"]),
    // Egaroucid
    (Role::Notes, &["memo"]),
    // eOthello, whose type 1 is anti-Othello
    (Role::Variant, &["type"]),
    (Role::Both(Detail::Rating), &["elos"]),
    // Othello Quest
    (Role::Variant, &["gtype"]),
    // Tournament pairings
    (Role::Date, &["roundstarted"]),
    // WTHOR as CSV
    (Role::FullCount, &["blacktheoreticalscore"]),
];

/// Names of the fields of a player: inside a player's object, or beside a colour as in `black_elo`.
const PLAYER_FIELDS: &[(Detail, &[&str])] = &[
    (Detail::Name, &["", "name", "username", "nickname", "firstname", "番"]),
    (Detail::Surname, &["surname", "lastname"]),
    (Detail::Rating, &["rating", "elo"]),
    (Detail::Discs, &["discs", "disks", "score", "count", "stones"]),
    // Othello Quest
    (Detail::Rating, &["oldr"]),
];

const COLORS: [(&str, Color); 4] =
    [("black", Color::Black), ("white", Color::White), ("黒", Color::Black), ("白", Color::White)];

/// The keys of an object in a list of moves: for the square, a comment and Othello Quest's status.
pub(crate) const MOVE_KEYS: [&str; 6] = ["m", "move", "square", "coord", "position", "notation"];
pub(crate) const COMMENT_KEYS: [&str; 3] = ["comment", "note", "annotation"];
pub(crate) const STATUS_KEY: &str = "s";

impl Role {
    /// The role of a key, whatever its letter case and spacing.
    pub(crate) fn of(key: &str) -> Option<Self> {
        let key = folded(key)?;
        look_up(GAME_FIELDS, &key).or_else(|| {
            let key = key.replacen("player", "", 1);
            COLORS.into_iter().find_map(|(name, color)| {
                let detail = key.strip_prefix(name).or(key.strip_suffix(name))?;
                Some(Self::Player(color, look_up(PLAYER_FIELDS, detail)?))
            })
        })
    }

    /// Whether the field can say that the game is not standard Othello.
    pub(crate) fn names_rules(self) -> bool {
        matches!(self, Self::Variant | Self::Mode | Self::OtherRules | Self::Size)
    }
}

impl Detail {
    /// What a key inside a player's object says.
    pub(crate) fn of(key: &str) -> Option<Self> {
        look_up(PLAYER_FIELDS, &folded(key)?)
    }
}

/// A key as the tables list it. Only its beginning is looked at, since it may be a whole line of
/// text.
fn folded(key: &str) -> Option<String> {
    let key = normalize(key.get(..key.len().min(64))?).to_lowercase();
    Some(key.replace(|symbol: char| !symbol.is_alphanumeric(), ""))
}

fn look_up<T: Copy>(table: &[(T, &[&str])], key: &str) -> Option<T> {
    table.iter().find(|(_, names)| names.contains(&key)).map(|&(meaning, _)| meaning)
}
