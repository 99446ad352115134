//! Brings the characters that keyboards, chats and word processors produce to their ASCII forms.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Text with full-width letters, typographic dashes and quotes, and box lines in ASCII, and
/// without invisible characters such as a byte-order mark.
pub(crate) fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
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
    text.nfkc().filter_map(plain).collect::<String>().into()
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
