//! PGN: tag lines such as `[Black "Ada"]`, and then numbered moves with comments and variations.

mod read;
mod syntax;
mod write;

pub(crate) use read::Parser;
pub use read::parse;
pub(crate) use syntax::is_tag_line;
pub use write::display;
pub(crate) use write::omits_comments;
