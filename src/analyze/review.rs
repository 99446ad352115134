//! An analysed game as it is shown: its fields are the JSON, and it prints as a table.

use std::fmt;

use outflank_board::{Color, Position};
use outflank_book::opening_name;
use outflank_engine::Score;
use outflank_engine::analysis::{Analysis, Judgement};
use outflank_records::Record;
use serde::{Serialize, Serializer};

/// Losses from these sizes, in discs, are marked.
const MISTAKE: Score = Score::from_discs(2);
const BLUNDER: Score = Score::from_discs(6);

#[derive(Serialize)]
pub struct Review {
    black: Player,
    white: Player,
    opening: Option<&'static str>,
    /// An index into `moves`.
    decisive: Option<usize>,
    /// The sentences that sum the game up.
    summary: Vec<String>,
    moves: Vec<Verdict>,
    #[serde(skip)]
    pub positions: Vec<Position>,
}

#[derive(Serialize)]
struct Player {
    name: Option<String>,
    #[serde(serialize_with = "discs")]
    loss: Score,
}

#[derive(Serialize)]
struct Verdict {
    /// Counts from 1. As on a score sheet, a pass has none.
    number: Option<u32>,
    #[serde(serialize_with = "symbol")]
    side: Color,
    r#move: String,
    #[serde(serialize_with = "discs")]
    score: Score,
    best: String,
    #[serde(serialize_with = "discs")]
    loss: Score,
    exact: bool,
    mark: &'static str,
}

/// Whole scores have no decimals.
fn discs<S: Serializer>(score: &Score, out: S) -> Result<S::Ok, S::Error> {
    match score.discs() {
        whole if whole.fract() == 0.0 => out.serialize_i32(whole as i32),
        discs => out.serialize_f64(discs),
    }
}

fn symbol<S: Serializer>(side: &Color, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_char(side.symbol())
}

impl Verdict {
    fn new(judgement: &Judgement, start: Position) -> Self {
        let number = start.empties() - judgement.position().empties() + 1;
        Self {
            number: judgement.played().square().map(|_| number),
            side: judgement.position().side(),
            r#move: judgement.played().to_string(),
            score: judgement.score(),
            best: judgement.best().to_string(),
            loss: judgement.loss(),
            exact: judgement.is_exact(),
            mark: match judgement.loss() {
                loss if loss >= BLUNDER => "??",
                loss if loss >= MISTAKE => "?",
                _ => "",
            },
        }
    }
}

impl Review {
    pub fn new(record: &Record, analysis: &Analysis) -> Self {
        let game = record.game();
        let player =
            |color| Player { name: record.player(color).name.clone(), loss: analysis.loss(color) };
        let earlier = analysis.moves().iter().map(Judgement::position);
        let mut review = Self {
            black: player(Color::Black),
            white: player(Color::White),
            opening: opening_name(game),
            decisive: analysis.decisive_move().map(Judgement::ply),
            summary: Vec::new(),
            moves: analysis.moves().iter().map(|mv| Verdict::new(mv, game.start())).collect(),
            positions: earlier.chain([game.position()]).collect(),
        };
        review.summary = review.sum_up(game.position(), analysis.last_score());
        review
    }

    fn sum_up(&self, last: Position, last_score: Score) -> Vec<String> {
        let ending = match last.outcome() {
            Some(outcome) => {
                let (black, white) = (outcome.discs(Color::Black), outcome.discs(Color::White));
                let result = outcome.winner().map_or("A draw".into(), |it| format!("{it} won"));
                format!("{result}, {black}-{white}.")
            }
            None => format!("The game stops at {last_score} for {}, who is to move.", last.side()),
        };
        let (black, white) = (amount(self.black.loss), amount(self.white.loss));
        let losses = format!("Discs lost: {black} by Black, {white} by White.");
        let decisive = self.decisive.map_or("No move changed the result.".into(), |ply| {
            let Verdict { number, side, r#move, score, best, loss, .. } = &self.moves[ply];
            let (number, best_score) = (number.unwrap_or_default(), *score + *loss);
            format!(
                "Move {number} decided the game: {side} played {move} ({score}), not {best} \
                 ({best_score})."
            )
        });
        vec![ending, losses, decisive]
    }
}

/// A score without its sign.
fn amount(loss: Score) -> String {
    loss.to_string().replace('+', "")
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (color, player) in [(Color::Black, &self.black), (Color::White, &self.white)] {
            if let Some(name) = &player.name {
                // A name from a file must not command the terminal.
                writeln!(f, "{color}: {}", name.replace(char::is_control, " "))?;
            }
        }
        if let Some(opening) = self.opening {
            writeln!(f, "Opening: {opening}")?;
        }
        writeln!(f, "  #  side   move   score  best    loss")?;
        for Verdict { number, side, r#move, score, best, loss, exact, mark } in &self.moves {
            let number = number.map_or(String::new(), |number| number.to_string());
            let (best, loss) =
                if best == r#move { ("", "".into()) } else { (&**best, amount(*loss)) };
            let proof = if *exact { "exact" } else { "" };
            let row = format!(
                "{number:>3}  {side}  {move:4} {score:>7}  {best:4} {loss:>7} {mark:2}  {proof}"
            );
            writeln!(f, "{}", row.trim_end())?;
        }
        self.summary.iter().try_for_each(|sentence| writeln!(f, "{sentence}"))
    }
}
