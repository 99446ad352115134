//! An exploration as text for a terminal.

use outflank_board::{Color, Game};
use outflank_book::Opening;
use outflank_records::{GameResult, transcript};
use outflank_study::{Continuation, Tally};

use super::{Args, Colors, Exploration, ListedGame};
use crate::text::{count, joined, percent, printable};

pub fn exploration(exploration: &Exploration, line: &Game, args: &Args) -> String {
    let Exploration { explorer, list, colors } = exploration;
    let has_games = !args.games.is_empty();
    let (side, tally) = (explorer.position().side(), explorer.tally());
    let mut title = Vec::from_iter(explorer.opening().map(|name| format!("{name}:")));
    title.extend((!line.history().is_empty()).then(|| format!("{}.", transcript::display(line))));
    title.push(match explorer.position().is_over() {
        true => "The game is over.".into(),
        false => format!("{side} to move."),
    });
    let player = args.selection.player.as_ref().map(|name| printable(&name.to_string()));
    title.extend(player.as_ref().map(|player| match args.color.map(Color::from) {
        Some(color) => format!("Games of {player} as {color}."),
        None => format!("Games of {player}."),
    }));
    let mut lines = vec![title.join(" ")];
    if has_games {
        let score = tally.share().map(|_| format!(", in which {side} scores {}", percent(tally)));
        lines.push(format!("{}{}.", count(tally.games, "game"), score.unwrap_or_default()));
    }
    if let Some(player) = player.filter(|_| args.color.is_none() && tally.games > 0) {
        lines.push(whose_moves(&player, *colors, side));
    }
    if !explorer.position().is_over() {
        let games = if has_games { "   games    won  drawn   lost  score" } else { "" };
        lines.push(format!("move   value     {games}  opening"));
        lines.extend(explorer.moves().into_iter().map(|next| row(next, has_games)));
    }
    lines.extend((!list.is_empty()).then(String::new));
    lines.extend(list.iter().map(game));
    joined(lines)
}

/// Says whether the table, which is for `side`, shows a player's moves or their opponents'.
fn whose_moves(player: &str, Colors { black, white }: Colors, side: Color) -> String {
    let (own, others) = if side == Color::Black { (black, white) } else { (white, black) };
    let meaning = match (own, others) {
        (_, 0) => "the moves below are their own.".into(),
        (0, _) => "the moves below are their opponents'.".into(),
        _ => format!(
            "the table mixes their moves with their opponents'.\n\
             Add --color {} for their own moves, or --color {} for their opponents'.",
            side.to_string().to_lowercase(),
            (!side).to_string().to_lowercase()
        ),
    };
    format!("{player} had Black in {black} and White in {white}, so {meaning}")
}

fn row(next: &Continuation, has_games: bool) -> String {
    let value = next.score.map_or(String::new(), |score| format!("{:+.2}", score.discs()));
    let source = if next.is_from_book { "book" } else { "" };
    let Tally { games, wins, draws, losses, .. } = next.tally;
    let results = format!("{games:8} {wins:6} {draws:6} {losses:6} {:>6}", percent(next.tally));
    let mirrors: Vec<_> = next.mirrors.iter().map(|mv| mv.to_string()).collect();
    let mirrors = (!mirrors.is_empty()).then(|| format!("(mirrored: {})", mirrors.join(" ")));
    let notes: Vec<_> = next.opening.map(String::from).into_iter().chain(mirrors).collect();
    let results = if has_games { &results } else { "" };
    format!("{:4} {value:>7} {source:4}{results}  {}", next.mv, notes.join(" "))
}

fn game(game: &ListedGame) -> String {
    let known = |text: &Option<String>| printable(text.as_deref().unwrap_or("?"));
    let result = game.result.map_or("-".into(), GameResult::short);
    let occasion = [&game.event, &game.date].into_iter().flatten().map(|it| printable(it));
    let occasion = occasion.collect::<Vec<_>>().join(", ");
    let (black, white) = (known(&game.black), known(&game.white));
    format!("{black:>20} {result:^5} {white:20} {occasion}\n    {}", game.moves)
}

/// Every named opening with its moves.
pub fn names() -> String {
    let line = |it: &Opening| {
        let japanese = it.japanese_name().map_or(String::new(), |name| format!("  {name}"));
        format!("{:20} {}{japanese}", it.name(), transcript::display(it.game()))
    };
    joined(Opening::all().iter().map(line))
}
