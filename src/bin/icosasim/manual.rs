//! `completions` and `man`: help for the shell, made from the argument definitions.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap_complete::Shell;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print tab completions for a shell
    #[command(after_help = "Examples:
  icosasim completions bash > ~/.local/share/bash-completion/completions/icosasim
  icosasim completions fish > ~/.config/fish/completions/icosasim.fish")]
    Completions {
        /// The shell to complete for
        shell: Shell,
    },
    /// Print the man page, or write one for every command
    #[command(after_help = "Examples:
  icosasim man | man -l -
  icosasim man --out ~/.local/share/man/man1")]
    Man {
        /// Write icosasim.1 and a page for each command to DIR
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
}

impl Command {
    pub(crate) fn run(self, mut cli: clap::Command) -> anyhow::Result<()> {
        // Into memory first: clap_complete panics if it cannot write.
        let mut text = Vec::new();
        match self {
            Self::Completions { shell } => clap_complete::generate(shell, &mut cli, "icosasim", &mut text),
            Self::Man { out: None } => {
                clap_mangen::Man::new(cli.disable_help_subcommand(true)).render(&mut text)?
            }
            Self::Man { out: Some(folder) } => fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(cli, &folder))
                .with_context(|| format!("cannot write the man pages to {}", folder.display()))?,
        }
        Ok(io::stdout().write_all(&text)?)
    }
}
