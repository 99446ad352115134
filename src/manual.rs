//! `outflank man` and `outflank completions`: the command line, described to other programs.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

/// Prints one page, with a section for each command.
pub fn man(mut command: Command) -> Result<ExitCode> {
    let mut page = Vec::new();
    command = command.disable_help_subcommand(true);
    command.build();
    Man::new(command.clone()).render(&mut page)?;
    describe_subcommands(&command, &mut page)?;
    io::stdout().write_all(&page)?;
    Ok(ExitCode::SUCCESS)
}

fn describe_subcommands(command: &Command, page: &mut Vec<u8>) -> Result<()> {
    for command in command.get_subcommands() {
        let (man, mut sections) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut sections)?;
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        let name = command.get_bin_name().unwrap_or_default().to_uppercase();
        let subsections = String::from_utf8(sections)?.replace("\n.SH ", "\n.SS ");
        write!(page, ".SH \"{name}\"\n{subsections}")?;
        describe_subcommands(command, page)?;
    }
    Ok(())
}

pub fn completions(mut command: Command, shell: Shell) -> Result<ExitCode> {
    // The generator panics if it cannot write, so it is not given a pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "outflank", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
