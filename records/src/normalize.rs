//! Brings the characters that keyboards, chats and word processors produce to their ASCII forms.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

const ESCAPE: char = '\x1b';

/// Text with full-width letters, typographic dashes and quotes, and box lines in ASCII, and
/// without invisible characters such as a byte-order mark or a terminal's colour codes.
pub(crate) fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains(ESCAPE) {
        return text.into();
    }
    let plain = |symbol| match symbol {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' => None,
        '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => None,
        '\u{2010}'..='\u{2015}' | '−' | '─' | '━' | '═' => Some('-'),
        '│' | '┃' | '║' => Some('|'),
        '\u{2500}'..='\u{257f}' => Some('+'),
        '“' | '”' | '„' => Some('"'),
        '‘' | '’' => Some('\''),
        _ => Some(symbol),
    };
    let parts = text.split(ESCAPE).enumerate();
    let parts = parts.map(|(index, part)| if index == 0 { part } else { after_colour_code(part) });
    parts.flat_map(UnicodeNormalization::nfkc).filter_map(plain).collect::<String>().into()
}

/// The text after the rest of a code such as `[1;32m`.
fn after_colour_code(text: &str) -> &str {
    let code = text
        .strip_prefix('[')
        .map(|it| it.trim_start_matches(|it: char| it.is_ascii_digit() || it == ';'));
    code.and_then(|rest| rest.strip_prefix('m')).unwrap_or(text)
}

/// The ASCII symbol of a square that is drawn with a picture, and otherwise the same character.
pub(crate) fn plain_square(symbol: char) -> char {
    match symbol {
        '●' | '⚫' => 'X',
        '○' | '⚪' | '◯' | '〇' => 'O',
        '·' | '・' | '□' | '🟩' | '_' => '-',
        _ => symbol,
    }
}
