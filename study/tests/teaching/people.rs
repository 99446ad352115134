//! What reviews and puzzles say of people is what the model says.

use outflank_engine::Stop;
use outflank_player::People;
use outflank_records::transcript;
use outflank_study::{PuzzleFinder, ReviewOptions, Reviewer};

use crate::engine;

#[test]
fn a_set_of_puzzles_runs_from_the_easiest_to_the_hardest() {
    let (people, mut engine) = (People::default(), engine());
    let set =
        PuzzleFinder::generated(8, 1).find_set(&people, &mut engine, &Stop::default()).unwrap();
    for (puzzle, share) in &set {
        let modelled = people.shares(&mut engine, puzzle.position(), None).of(puzzle.solution());
        assert!((share.fraction() - modelled).abs() < 0.006);
    }
    assert!(set.len() == 5 && set.is_sorted_by(|a, b| a.1 >= b.1) && set[0].1 > set[4].1);
}

#[test]
fn each_mistake_and_no_other_move_says_how_common_it_is() {
    let (mut engine, mut options) = (engine(), ReviewOptions::default());
    options.limits.depth = Some(6);
    let mut reviewer = Reviewer::new(&transcript::parse("f5f6e6f4g7").unwrap(), None, &options);
    let mut review = reviewer.run(&mut engine, &Stop::default(), |_| {}).unwrap();
    review.compare_with_people(&People::default(), &mut engine);
    assert!(review.moves().iter().all(|it| it.share().is_some() == it.mark().is_some()));
    let x_square = review.moves()[4].share().unwrap();
    assert!(x_square.as_mistake().starts_with("Few people make this mistake"), "{x_square}");
}
