//! The analysis as one page that needs no other file.

use outflank_study::Review;
use serde_json::json;

pub fn render(reviews: &[Review]) -> serde_json::Result<String> {
    let game = |review: &Review| {
        let boards: Vec<_> = review.record().positions().map(|it| it.squares_text()).collect();
        json!({ "review": review, "boards": boards })
    };
    let games = serde_json::to_string(&reviews.iter().map(game).collect::<Vec<_>>())?;
    Ok(format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        // With no `<` left, no name can end its element. The script shows names only as text.
        games = games.replace('<', "\\u003c"),
    ))
}

/// Whether a file that begins with `head` is such a page, from this release or an earlier one.
pub fn is_ours(head: &[u8]) -> bool {
    String::from_utf8_lossy(head).contains("<title>Outflank")
}
