//! Making an engine's name or output safe to print.

/// Text with each control character spelled out, as in `\u{1b}`, so that a terminal obeys none.
pub fn printable(text: &str) -> String {
    let spell = |symbol: char| match symbol.is_control() {
        true => symbol.escape_debug().to_string(),
        false => symbol.to_string(),
    };
    text.chars().map(spell).collect()
}
