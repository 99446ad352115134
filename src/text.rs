//! Reviews and a player's record as text for a terminal.

use outflank_board::{Color, Move};
use outflank_engine::Score;
use outflank_records::transcript;
pub use outflank_study::count;
use outflank_study::{Mistake, Phase, Profile, Review, Share, Source, Tally, Verdict};

/// The most moves of a line, and the most rows of a player's lists, that are shown.
const LINE_LENGTH: usize = 8;
const ROWS: usize = 10;

/// The table of all moves, the mistakes with their reasons, and the summary.
pub fn review(review: &Review) -> String {
    let mut lines = Vec::new();
    for color in [Color::Black, Color::White] {
        let name = review.record().player(color).name.as_deref();
        lines.extend(name.map(|name| format!("{color}: {}", printable(name))));
    }
    lines.extend(review.opening().map(|opening| format!("Opening: {opening}")));
    lines.push("  #  side   move   score  best    loss".into());
    lines.extend(review.moves().iter().map(row));
    joined(lines) + &findings(review)
}

/// The mistakes with their reasons, the summary, and each side's mistakes that matter most.
pub fn findings(review: &Review) -> String {
    let key_moves = [Color::Black, Color::White].into_iter().filter_map(|color| {
        let numbers = review.key_moves(color).into_iter().filter_map(Verdict::number);
        let numbers = Vec::from_iter(numbers.map(|number| number.to_string()));
        (numbers.len() < marked_moves(review, color))
            .then(|| format!("{color}'s mistakes that matter most: moves {}.", numbers.join(", ")))
    });
    mistakes_and_summary(review, review.moves()) + &joined(key_moves)
}

/// A beginner's review: one player's three mistakes that matter most, and the summary.
pub fn key_findings(review: &Review, player: Color) -> String {
    let (key_moves, all) = (review.key_moves(player), marked_moves(review, player));
    let note = format!(
        "These matter most of {player}'s {all} mistakes. Type review all to see every one."
    );
    let note = joined((key_moves.len() < all).then_some(note));
    mistakes_and_summary(review, key_moves) + &note
}

fn marked_moves(review: &Review, player: Color) -> usize {
    review.moves().iter().filter(|it| it.position().side() == player && it.mark().is_some()).count()
}

fn mistakes_and_summary<'a>(
    review: &Review,
    moves: impl IntoIterator<Item = &'a Verdict>,
) -> String {
    let marked = moves.into_iter().filter(|verdict| verdict.mark().is_some());
    let mut lines: Vec<_> = marked.map(|verdict| format!("Move {}", mistake(verdict))).collect();
    if !lines.is_empty() {
        lines.insert(0, String::new());
        lines.push(String::new());
    }
    lines.extend(review.summary());
    joined(lines)
}

fn row(verdict: &Verdict) -> String {
    let number = verdict.number().map_or(String::new(), |number| number.to_string());
    let (side, played, score) = (verdict.position().side(), verdict.played(), verdict.score());
    let (best, loss) = match verdict.best() {
        best if best == played => Default::default(),
        best => (best.to_string(), amount(verdict.loss())),
    };
    let source = match verdict.source() {
        Source::Imposed => "imposed",
        Source::Book => "book",
        _ if verdict.is_exact() => "exact",
        _ => "",
    };
    let mark = mark(verdict);
    format!("{number:>3}  {side}  {played:4} {score:>7}  {best:4} {loss:>7} {mark:2}  {source}")
}

/// A marked move, from its number on.
fn mistake(verdict: &Verdict) -> String {
    let (number, side) = (verdict.number().unwrap_or_default(), verdict.position().side());
    format!("{number}: {side}'s {}", criticism(verdict))
}

/// What a marked move loses, the better line, and on further lines the reasons and how common it is.
pub fn criticism(verdict: &Verdict) -> String {
    let (played, mark, loss) = (verdict.played(), mark(verdict), amount(verdict.loss()));
    let better = line(verdict.best_line()).replacen(' ', ", then ", 1);
    let first = format!("{played}{mark} loses {loss}. Better is {better}.");
    let reasons = verdict.reasons().into_iter().map(|reason| reason.to_string());
    let remarks = reasons.chain(verdict.share().map(Share::as_mistake));
    remarks.fold(first, |text, remark| format!("{text}\n    {remark}"))
}

/// One of a player's games in a line.
pub fn game_line(number: usize, review: &Review, color: Color) -> String {
    let opponent = printable(review.record().player(!color).name.as_deref().unwrap_or("?"));
    let result = match review.record().result().map(|result| result.winner()) {
        Some(Some(winner)) if winner == color => "won",
        Some(Some(_)) => "lost",
        Some(None) => "drew",
        None => "unfinished",
    };
    let (loss, opening) = (review.loss(color).discs(), review.opening().unwrap_or_default());
    let game = format!("{color} against {opponent},");
    joined([format!("Game {number}: {game} {result}; {loss:.1} discs given away. {opening}")])
}

/// A player's loss by phase and by opening, and their worst moves.
pub fn profile(profile: &Profile) -> String {
    let Tally { games, wins, draws, losses, .. } = profile.tally();
    let per = |loss: Score, count: u32| loss.discs() / f64::from(count.max(1));
    let (name, played) = (printable(profile.name()), count(games, "game"));
    let mut lines = vec![
        format!("\n{name}: {played}, {wins} won, {draws} drawn, {losses} lost."),
        "\nphase     discs lost  a game  a move".into(),
    ];
    lines.extend(Phase::ALL.map(|phase| {
        let loss = profile.loss_in(phase);
        let (a_game, a_move) = (per(loss, games), per(loss, profile.moves_in(phase)));
        format!("{phase:9} {:10.1} {a_game:7.1} {a_move:7.2}", loss.discs())
    }));
    if profile.periods().nth(1).is_some() {
        lines.push("\nmonth    games  opening  midgame  endgame  (discs lost a game)".into());
        lines.extend(profile.periods().map(|(name, it)| {
            let losses = it.losses.map(|loss| format!(" {:8.1}", per(loss, it.games)));
            format!("{name:7} {:6}{}", it.games, losses.concat())
        }));
    }
    lines.push(format!("\n{:20} side   games  score  lost by move 20, a game", "opening"));
    lines.extend(profile.openings().iter().take(ROWS).map(|it| {
        let (name, games) = (it.name.unwrap_or("(no name)"), it.tally.games);
        let (share, loss) = (percent(it.tally), per(it.loss, games));
        format!("{name:20} {} {games:6} {share:>6} {loss:5.1}", it.color)
    }));
    lines.extend((!profile.worst().is_empty()).then(|| "\nWorst moves:".into()));
    lines.extend(profile.worst().iter().take(ROWS).map(worst_move));
    joined(lines)
}

/// One of a player's worst moves, and the command that sets up the position before it.
fn worst_move(worst: &Mistake) -> String {
    let moves = transcript::display(worst.before.game()).to_string();
    let (game, verdict) = (worst.game + 1, mistake(&worst.verdict));
    format!("Game {game}, move {verdict}\n    Try it: outflank play {}", shell_words::quote(&moves))
}

/// The share of the points that some games gave.
pub fn percent(tally: Tally) -> String {
    tally.share().map_or(String::new(), |share| format!("{:.0}%", 100.0 * share))
}

/// The first moves of a line.
pub fn line(moves: &[Move]) -> String {
    moves.iter().take(LINE_LENGTH).map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// Text from a file, without the characters that would command the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Lines with their ends, and no spaces before those.
pub fn joined(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn mark(verdict: &Verdict) -> String {
    verdict.mark().map_or(String::new(), |mark| mark.to_string())
}

/// A score without its sign.
fn amount(loss: Score) -> String {
    loss.to_string().replace('+', "")
}
