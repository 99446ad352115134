//! The results of a match, as `match` and `merge` print them.

use std::io::{self, Write};

use outflank_arena::{
    ColorResults, EloModel, EngineReport, Hypothesis, Match, Results, SprtReport, Standings,
    printable,
};

use crate::output::warn;

/// One line on the match so far.
pub fn progress(report: &Standings) -> String {
    let Standings { first, forfeits, .. } = report;
    let mut line = format!("{}  {}  Elo {}", games(report), record(first), elo(first));
    if let Some(SprtReport { llr, lower, upper, .. }) = &report.sprt {
        line += &format!("  LLR {llr:.2} ({lower:.2}, {upper:.2})");
    }
    if *forfeits > 0 {
        line += &format!("  forfeits {forfeits}");
    }
    line
}

/// Prints the results on stdout, and any warnings on stderr.
pub fn print(report: &Standings, json: bool) -> anyhow::Result<()> {
    warnings(report).iter().for_each(|warning| warn(warning));
    let mut stdout = io::stdout().lock();
    if json {
        writeln!(stdout, "{}", serde_json::to_string(report)?)?;
    } else {
        write(&mut stdout, report)?;
    }
    Ok(())
}

/// Reasons to distrust the figures.
fn warnings(report: &Standings) -> Vec<String> {
    let Standings { games, duplicates, sprt, .. } = report;
    let mut warnings = Vec::new();
    if *duplicates > 0 {
        warnings.push(format!(
            "{duplicates} of {games} games are duplicates, identical to an earlier game: \
             they count in the score, but are no evidence for its errors and bounds"
        ));
    }
    if sprt.as_ref().is_some_and(|sprt| sprt.stalled) {
        let advice = "give them more openings, as with --random-moves 8";
        warnings
            .push(format!("the engines only repeat their games, so the SPRT gave up: {advice}"));
    }
    warnings
}

fn write(out: &mut impl Write, report: &Standings) -> io::Result<()> {
    match &report.engines[..] {
        [first, second] => write_duel(out, first, second)?,
        _ => write_crosstable(out, report)?,
    }
    if let Some(sprt) = &report.sprt {
        writeln!(out, "SPRT       {}", sprt_state(sprt))?;
    }
    let (games, Standings { forfeits, duplicates, .. }) = (games(report), report);
    writeln!(out, "Games      {games}, {forfeits} forfeited, {duplicates} duplicated\n")?;
    write_usage(out, &report.engines)
}

fn write_duel(out: &mut impl Write, first: &EngineReport, second: &EngineReport) -> io::Result<()> {
    let score = &first.score;
    let pairs = score.pentanomial.map(|count| count.to_string()).join(" ");
    writeln!(out, "{} against {}\n", printable(&first.name), printable(&second.name))?;
    writeln!(out, "Result     {} ({})", record(score), percent(score.score))?;
    writeln!(out, "As Black   {}", color_record(&score.by_color.black))?;
    writeln!(out, "As White   {}", color_record(&score.by_color.white))?;
    writeln!(out, "Discs      {} a game", discs(score))?;
    writeln!(out, "Elo        {}{}", elo(score), confidence(score))?;
    writeln!(out, "LOS        {}", percent(score.los))?;
    writeln!(out, "Pairs      {pairs} (with 0, 0.5, 1, 1.5 and 2 points)")?;
    // After a sweep, the ratings say more than the Elo's bound only if one of them is anchored.
    if first.rating.or(second.rating).is_some() {
        writeln!(out, "Ratings    {} and {}", rating(first), rating(second))?;
    }
    Ok(())
}

/// What follows the Elo of a duel.
fn confidence(score: &Results) -> &'static str {
    match score.elo_at_least.or(score.elo_at_most.map(|bound| -bound)) {
        Some(lead) if lead <= 0.0 => " (95%): too few different games to show who is stronger",
        None if score.elo_error.is_none() => "",
        _ => " (95%)",
    }
}

fn write_crosstable(out: &mut impl Write, report: &Standings) -> io::Result<()> {
    let mut heading = ["Engine", "Result", "Score", "As Black", "As White", "Discs", "Rating"]
        .map(String::from)
        .to_vec();
    let opponents_from = heading.len();
    heading.extend((1..=report.engines.len()).map(|number| format!("v {number}")));
    let mut rows = vec![heading];
    for (index, engine @ EngineReport { name, score, .. }) in report.engines.iter().enumerate() {
        let mut row = vec![format!("{} {}", index + 1, printable(name)), record(score)];
        row.extend(
            [score.score, score.by_color.black.score, score.by_color.white.score].map(percent),
        );
        row.extend([discs(score), rating(engine)]);
        row.resize(rows[0].len(), "-".into());
        rows.push(row);
    }
    for pairing in &report.pairings {
        let ([a, b], score) = (pairing.engines, pairing.score.score);
        rows[1 + a][opponents_from + b] = percent(score);
        rows[1 + b][opponents_from + a] = percent(score.map(|score| 1.0 - score));
    }
    write_table(out, &rows)?;
    writeln!(out)
}

fn write_usage(out: &mut impl Write, engines: &[EngineReport]) -> io::Result<()> {
    let heading = ["Engine", "Time/game", "CPU/game", "Clock used", "Forfeits"];
    let mut rows = vec![heading.map(String::from).to_vec()];
    for (index, engine) in engines.iter().enumerate() {
        let forfeits = engine.forfeits.iter().map(|(reason, count)| format!("{count} {reason}"));
        rows.push(vec![
            format!("{} {}", index + 1, printable(&engine.name)),
            or_dash(engine.seconds_per_game, |seconds| format!("{seconds:.3} s")),
            or_dash(engine.cpu_seconds_per_game, |seconds| format!("{seconds:.3} s")),
            percent(engine.clock_share),
            forfeits.reduce(|all, next| format!("{all}, {next}")).unwrap_or("0".into()),
        ]);
    }
    write_table(out, &rows)
}

/// The first column is flush left, and the others flush right.
fn write_table(out: &mut impl Write, rows: &[Vec<String>]) -> io::Result<()> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<_> = (0..rows[0].len()).filter_map(width).collect();
    for row in rows {
        write!(out, "{:1$}", row[0], widths[0])?;
        for (cell, width) in row.iter().zip(&widths).skip(1) {
            write!(out, "  {cell:>width$}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn sprt_state(sprt: &SprtReport) -> String {
    let SprtReport { elo0, elo1, llr, lower, upper, model, verdict, .. } = sprt;
    let unit = if *model == EloModel::Normalized { "nElo" } else { "Elo" };
    let state = match verdict {
        Some(Hypothesis::H0) => format!("H0 accepted: {unit} {elo0} rather than {elo1}"),
        Some(Hypothesis::H1) => format!("H1 accepted: {unit} {elo1} rather than {elo0}"),
        None if sprt.stalled => format!("undecided between {unit} {elo0} and {elo1}"),
        None => format!("undecided between {unit} {elo0} and {elo1}: it needs more games"),
    };
    format!("{state}; LLR {llr:.2} ({lower:.2}, {upper:.2})")
}

fn record(Results { wins, draws, losses, .. }: &Results) -> String {
    format!("+{wins} ={draws} -{losses}")
}

fn color_record(ColorResults { wins, draws, losses, score, .. }: &ColorResults) -> String {
    format!("+{wins} ={draws} -{losses} ({})", percent(*score))
}

/// The games played, and those to play unless an SPRT alone ends the match.
fn games(Standings { games, scheduled, .. }: &Standings) -> String {
    match *scheduled {
        Match::MOST_GAMES => games.to_string(),
        _ => format!("{games} of {scheduled}"),
    }
}

fn elo(score: &Results) -> String {
    bound(score.elo_at_least, score.elo_at_most).unwrap_or(with_error(score.elo, score.elo_error))
}

fn rating(engine: &EngineReport) -> String {
    let bound = bound(engine.rating_at_least, engine.rating_at_most);
    bound.unwrap_or(with_error(engine.rating, engine.rating_error))
}

fn bound(at_least: Option<f64>, at_most: Option<f64>) -> Option<String> {
    at_least.map(|elo| format!("> {elo:+.1}")).or(at_most.map(|elo| format!("< {elo:+.1}")))
}

fn with_error(elo: Option<f64>, error: Option<f64>) -> String {
    let error = error.map_or(String::new(), |error| format!(" ± {error:.1}"));
    or_dash(elo, |elo| format!("{elo:+.1}{error}"))
}

fn discs(score: &Results) -> String {
    or_dash(score.discs, |discs| format!("{discs:+.2}"))
}

fn percent(share: Option<f64>) -> String {
    or_dash(share, |share| format!("{:.1}%", 100.0 * share))
}

fn or_dash(value: Option<f64>, format: impl FnOnce(f64) -> String) -> String {
    value.map_or("-".into(), format)
}
