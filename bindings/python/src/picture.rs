//! A position as a picture for notebooks.

use outflank_board::{Color, Position, Square};

/// The board with a dot on each legal move. A square is 10 units wide, and a1 is at the top left.
pub fn svg(position: Position) -> String {
    let paint = |color| if color == Color::Black { "#111" } else { "#fafafa" };
    let mut shapes = String::new();
    for square in Square::all() {
        let (x, y) = (10 * square.column(), 10 * square.row());
        shapes += &format!(r#"<rect x="{x}" y="{y}" width="10" height="10"/>"#);
        let (radius, color) = match position.disc_at(square) {
            Some(color) => (4.2, color),
            None if position.legal_moves().contains(square) => (0.9, position.side()),
            None => continue,
        };
        let (x, y, fill) = (x + 5, y + 5, paint(color));
        shapes += &format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#);
    }
    let mut labels = String::new();
    for (line, letter) in (0..8).zip('a'..) {
        let (middle, number) = (10 * line + 5, line + 1);
        labels += &format!(r#"<text x="{middle}" y="-1.5">{letter}</text>"#);
        labels += &format!(r#"<text x="-3" y="{}">{number}</text>"#, middle + 1);
    }
    let [black, white] = [Color::Black, Color::White].map(|color| position.discs(color).len());
    let state = match position.side() {
        _ if position.is_over() => "Game over".into(),
        side if position.must_pass() => format!("{side} must pass"),
        side => format!("{side} to move"),
    };
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-6 -6 88 94" width="264" height="282">
<g fill="#2e7d4f" stroke="#17452b" stroke-width="0.3">{shapes}</g>
<g fill="#888" font-family="sans-serif" font-size="4" text-anchor="middle">{labels}
<text x="40" y="86">Black {black}, White {white}. {state}</text></g></svg>"##
    )
}
