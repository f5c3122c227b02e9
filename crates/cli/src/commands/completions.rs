//! `noisymouse completions`

use crate::Cli;
use crate::console;
use crate::exit::{Failure, Status};
use clap::{Args, CommandFactory};
use clap_complete::Shell;

#[derive(Args)]
#[command(after_help = "\
Examples:
  noisymouse completions bash > ~/.local/share/bash-completion/completions/noisymouse
  noisymouse completions fish > ~/.config/fish/completions/noisymouse.fish")]
pub struct Options {
    /// The shell that will run the script
    shell: Shell,
}

pub fn run(options: &Options) -> Result<Status, Failure> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut Cli::command(), "noisymouse", &mut script);
    console::write_out(&script)?;
    Ok(Status::Answered)
}
