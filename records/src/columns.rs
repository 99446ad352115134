//! Splits a line into its columns and its comment.

/// Splits a line into its text and the comment after `%`, `#` or `//`.
pub(crate) fn split_comment(line: &str) -> (&str, &str) {
    let (text, remark) = line.split_once(['%', '#']).unwrap_or((line, ""));
    text.split_once("//").unwrap_or((text, remark))
}

/// Whether a character separates the columns of a line.
pub(crate) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"' | '|')
}

/// The first column, and the text after it.
pub(crate) fn next_column(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_separator);
    (!text.is_empty()).then(|| text.split_at(text.find(is_separator).unwrap_or(text.len())))
}

pub(crate) fn columns(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|column| !column.is_empty())
}
