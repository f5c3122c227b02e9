//! `noisymouse man`

use crate::Cli;
use crate::console;
use crate::exit::{Failure, Status};
use clap::{Args, CommandFactory};

#[derive(Args)]
#[command(after_help = "\
Examples:
  noisymouse man solve | man -l -
  noisymouse man > ~/.local/share/man/man1/noisymouse.1")]
pub struct Options {
    /// The command whose page to print [default: the overview]
    command: Option<String>,
}

pub fn run(options: &Options) -> Result<Status, Failure> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let command = match &options.command {
        Some(name) => root.find_subcommand(name).ok_or_else(|| {
            Failure::Input(format!("there is no command {name:?}; `noisymouse --help` lists the commands"))
        })?,
        None => &root,
    };
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).render(&mut page).map_err(Failure::Output)?;
    console::write_out(&page)?;
    Ok(Status::Answered)
}
