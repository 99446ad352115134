//! Writes a plan into a tree, with a note on each new move.

use std::collections::{HashMap, HashSet};

use outflank_board::{Game, Move, Position};
use outflank_book::Opening;
use outflank_engine::Stop;
use outflank_player::Player;
use outflank_records::transcript;

use super::forecast::Forecaster;
use super::plan::{Turn, Visit};
use super::tree::{Repertoire, extend};
use super::units::{Discs, Percent};

/// A rarer reply that only transposes is not written. It is still recognised when it is played.
const WORTH_A_NOTE: f64 = 0.02;
/// A smaller loss is within the error of the values.
const NOTABLE_LOSS: f64 = 0.5;

pub fn write(
    repertoire: &Repertoire,
    plan: &[Visit],
    forecaster: &mut Forecaster,
    player: &mut Player,
    stop: &Stop,
) -> Option<Repertoire> {
    let homes = homes(repertoire, plan);
    let mut additions = Vec::new();
    for visit in plan {
        let known = Vec::from_iter(repertoire.afters(visit.position));
        for step in visit.steps.iter().filter(|step| !known.contains(&step.after)) {
            let (Some(mut line), Some(home)) =
                (homes.get(&visit.position).cloned(), homes.get(&step.after))
            else {
                continue;
            };
            extend(&mut line, step.after);
            if line != *home && step.share < WORTH_A_NOTE {
                continue;
            }
            let moves = forecaster.moves(visit.position, player, stop)?;
            let forecast =
                moves.iter().find(|it| it.after == step.after).expect("a step is a move");
            let opening = Opening::at(step.after).map(|opening| format!("{}.", opening.name()));
            let mut note = Vec::from_iter(opening);
            note.push(match visit.turn {
                Turn::Opponent => format!("Played by {}.", Percent(step.share)),
                _ => format!("Needed in {} of games.", Percent(visit.reach)),
            });
            if forecast.loss >= NOTABLE_LOSS {
                note.push(format!("It loses {}.", Discs(forecast.loss)));
            }
            if line != *home {
                note.push(format!("It transposes to {}.", transcript::display(home)));
            } else if visit.turn != Turn::Opponent {
                let temptation = forecaster.temptation(line.position(), player, stop)?;
                note.extend(temptation.map(|temptation| temptation.to_string()));
            }
            additions.push((Vec::<Move>::from_iter(line.moves()), forecast.value, note.join(" ")));
        }
    }
    let mut extended = repertoire.clone();
    extended.edit(|record| {
        for (line, value, text) in additions {
            let written = record.annotate(&line, |note| {
                note.eval.get_or_insert((value * 100.0).round() / 100.0 + 0.0);
                note.comment.get_or_insert(text);
            });
            written.expect("the line is legal");
        }
    });
    Some(extended)
}

/// The one line under which each position is continued: the tree's own, or else the likeliest.
fn homes(repertoire: &Repertoire, plan: &[Visit]) -> HashMap<Position, Game> {
    let planned: HashSet<_> = plan.iter().map(|visit| visit.position).collect();
    let mut homes = HashMap::new();
    let mut likeliest: HashMap<Position, (Position, f64)> = HashMap::new();
    for &Visit { position, reach, ref steps, .. } in plan {
        let line = match likeliest.get(&position) {
            Some((parent, _)) if !repertoire.contains(position) => {
                let mut line = Game::clone(&homes[parent]);
                extend(&mut line, position);
                line
            }
            _ => repertoire.line(position),
        };
        homes.insert(position, line);
        for step in steps.iter().filter(|step| planned.contains(&step.after)) {
            let (way, games) = ((position, reach * step.share), reach * step.share);
            let best = likeliest.entry(step.after).or_insert(way);
            *best = if games > best.1 { way } else { *best };
        }
    }
    homes
}
