//! A review with a progress bar, for the commands that make one.

use indicatif::{ProgressBar, ProgressStyle};
use outflank_engine::{Engine, Stop};
use outflank_player::People;
use outflank_study::{Review, Reviewer};

/// Runs a review until it is done or stopped. The bar shows only if stderr is a terminal.
pub fn run(mut reviewer: Reviewer, engine: &mut Engine, stop: &Stop) -> Option<Review> {
    let style = ProgressStyle::with_template("{bar:40} {pos}%").expect("the template is valid");
    let bar = ProgressBar::new(100).with_style(style);
    let show = |reviewer: &Reviewer| bar.set_position((100.0 * reviewer.progress()) as u64);
    let review = reviewer.run(engine, stop, show);
    bar.finish_and_clear();
    let mut review = review?;
    review.compare_with_people(&People::default(), engine);
    Some(review)
}
