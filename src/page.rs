//! The study board's page, which `ui` serves and from which `analyze --html` takes its modules.

/// The files of the page. A debug build reads them from `web/page` at each request.
#[derive(rust_embed::Embed)]
#[folder = "web/page"]
pub struct Page;
