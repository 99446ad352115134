#[derive(clap::Args)]
pub struct Args {}

pub fn detect(_: Args) -> anyhow::Result<std::process::ExitCode> {
    anyhow::bail!("this command is not built yet")
}
pub use {detect as gtp, detect as nboard};
