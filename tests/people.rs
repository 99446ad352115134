//! The model of people on the command line: `--people`, `--like`, `--handicap` and `train people`.

#[allow(dead_code, reason = "it serves several test programs")]
mod solve_support;

use outflank_board::{Color, Game, Move, Position};
use outflank_engine::{Engine, Options, Stop};
use outflank_player::{Player, Settings, Skill};
use outflank_records::transcript;
use rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};
use serde_json::Value;
use solve_support::{Folder, Run, positions};

fn shares(answer: &Value) -> Vec<(Move, f64)> {
    let share = |it: &Value| Some((it["move"].as_str()?.parse().ok()?, it["share"].as_f64()?));
    answer["moves"].as_array().unwrap().iter().map(|it| share(it).unwrap()).collect()
}

fn played_out(start: &str, mut choose: impl FnMut(Position) -> Move) -> String {
    let mut game: Game = transcript::parse(start).unwrap().into_game();
    while !game.position().is_over() {
        game.play(choose(game.position())).unwrap();
    }
    transcript::display(&game).to_string()
}

/// Games in which Ann Lee, at skill 2, answers f5 with f4 against Bo Lee at skill 8.
fn club_games() -> Folder {
    let (mut options, mut settings) = (Options::default(), Settings::default());
    (options.hash_mb, settings.seed) = (1, Some(1));
    let mut player = Player::new(Engine::new(options).unwrap(), settings);
    let mut choose = |position: Position| {
        player.set_skill(Skill::new(if position.side() == Color::White { 2 } else { 8 }));
        player.choose(position, None, &Stop::default()).mv
    };
    let rows = (0..4).map(|_| format!("Bo Lee,Ann Lee,{}", played_out("f5f4", &mut choose)));
    let folder = Folder::new();
    folder.write("club.csv", ["black,white,moves".into()].into_iter().chain(rows));
    folder
}

fn typed_into(folder: &Folder, arguments: &str, text: &str) -> Run {
    let mut command = assert_cmd::Command::from_std(folder.command(arguments));
    command.write_stdin(text).output().unwrap().into()
}

#[test]
fn every_move_has_a_share_and_a_higher_skill_gives_the_best_move_more() {
    let folder = Folder::new();
    folder.write("in.obf", positions(20, 10));
    let of_best = ["--skill 1", "", "--skill 10"].map(|skill| {
        let answers = folder.json(&format!("search in.obf --people {skill}"));
        for (answer, position) in answers.iter().zip(positions(20, 10)) {
            assert_eq!(shares(answer).len(), position.legal_moves().len() as usize);
            assert!((shares(answer).iter().map(|it| it.1).sum::<f64>() - 1.0).abs() < 1e-9);
        }
        answers.iter().map(|answer| shares(answer)[0].1).sum::<f64>()
    });
    assert!(of_best.is_sorted(), "{of_best:?}");
    let table = folder.run("search f5 --people").stdout;
    assert!(table.contains("Move  People   Score"), "{table}");
}

#[test]
fn a_folder_keeps_shares_and_refuses_a_search_without_them() {
    let folder = Folder::new();
    let first = folder.json("search f5 f5d6 --people --level 2 --out kept");
    assert_eq!(folder.json("merge kept"), first);
    folder.run("search f5 f5d6 --all-moves --level 2 --out kept").assert_fails(1, "--people");
}

#[test]
fn like_plays_a_persons_openings_at_their_strength() {
    let folder = club_games();
    let requests = "clear_board\nplay b f5\ngenmove w\n".repeat(10);
    let ann = typed_into(&folder, "gtp --like ann --games club.csv --no-book", &requests);
    assert_eq!(ann.stdout.to_lowercase().matches("f4").count(), 10, "{}", ann.stdout);
    let bo = folder.run("search f5 --like bo --games club.csv");
    let skill =
        |run: &Run| run.stderr.trim_end_matches(['.', '\n']).rsplit(' ').next()?.parse().ok();
    assert!(ann.stderr.starts_with("In 4 games, Ann Lee played"), "{}", ann.stderr);
    assert!(
        matches!([skill(&ann), skill(&bo)], [Some(1..=3u8), Some(6..)]),
        "{}{}",
        ann.stderr,
        bo.stderr
    );

    folder.run("gtp --like lee --games club.csv").assert_fails(1, "several players");
    folder.run("gtp --like cy --games club.csv").assert_fails(1, "no moves by \"cy\"");
    folder.run("gtp --like ann").assert_fails(2, "--games");
}

#[test]
fn a_handicap_gives_the_person_corners_with_either_colour() {
    let folder = Folder::new();
    for (color, disc) in [("black", b'X'), ("white", b'O')] {
        let arguments = format!("play --handicap 3 --color {color} --no-book");
        typed_into(&folder, &arguments, &format!("save {color}.ggf\n"));
        let saved = &folder.json(&format!("search {color}.ggf --level 1"))[0];
        let board = saved["board"].as_str().unwrap().as_bytes();
        assert_eq!([0, 63, 7, 56].map(|corner| board[corner]), [disc, disc, disc, b'-']);
    }
    folder.run("play --handicap 5").assert_fails(2, "1 to 4 corners");
}

#[test]
fn a_model_learns_the_habit_of_the_players_in_its_games() {
    let most_flips = |position: Position| {
        let squares = position.legal_moves().into_iter();
        squares.max_by_key(|&square| position.flips(square).len()).map_or(Move::Pass, Move::Play)
    };
    let mut rng = StdRng::seed_from_u64(1);
    let mut choose = |position: Position| match position.empties() > 54 {
        true => position.successors().choose(&mut rng).unwrap().0,
        false => most_flips(position),
    };
    let folder = Folder::new();
    folder.write("greedy.txt", (0..60).map(|_| played_out("f5", &mut choose)));
    let run = folder.run("train people greedy.txt --epochs 10 --out greedy.people");
    assert_eq!(run.status, 0, "{}", run.stderr);

    folder.write("in.obf", positions(30, 30));
    let greed = |option: &str| {
        let answers = folder.json(&format!("search in.obf --people {option}"));
        let of_most_flips = |(answer, position): (&Value, Position)| {
            let flips = |mv: Move| position.flips(mv.square().unwrap()).len();
            let greediest =
                shares(answer).into_iter().filter(|it| flips(it.0) == flips(most_flips(position)));
            greediest.map(|(_, share)| share).sum::<f64>()
        };
        answers.iter().zip(positions(30, 30)).map(of_most_flips).sum::<f64>() / 30.0
    };
    let (built_in, learned) = (greed(""), greed("--people-model greedy.people"));
    assert!(built_in < 0.3 && learned > 0.5, "{built_in} {learned}");

    folder.run("train people greedy.txt --out in.obf").assert_fails(1, "left alone");
    folder.run("search f5 --people-model in.obf").assert_fails(1, "in.obf: not an Outflank model");
}
