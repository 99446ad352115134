//! Numbers as different locales write them.

/// Reads a finite number, with a decimal point or a decimal comma.
pub(crate) fn parse_decimal(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Reads a whole number, which a spreadsheet may write as `8.0`.
pub(crate) fn parse_whole(text: &str) -> Option<i32> {
    parse_decimal(text).filter(|it| it.fract() == 0.0 && it.abs() < 1e9).map(|it| it as i32)
}

/// Reads a rating, whose thousands may be set off: `1,700`, `1.850,5`, `1 700`. A `?` after it
/// marks it as provisional.
pub(crate) fn parse_rating(text: &str) -> Option<f64> {
    let text = text.trim().trim_end_matches('?');
    let mut symbols = text.chars();
    let (first, separator, rest) = (symbols.next()?, symbols.next(), symbols.as_str());
    let is_grouped = matches!(first, '1'..='9')
        && separator.is_some_and(|it| ",.'’".contains(it) || it.is_whitespace())
        && rest.bytes().take_while(u8::is_ascii_digit).count() == 3;
    if is_grouped { parse_decimal(&format!("{first}{rest}")) } else { parse_decimal(text) }
}
