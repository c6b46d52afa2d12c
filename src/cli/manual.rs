//! `completions` and `man`: help for the shell, made from the flags.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use crate::Diagnostic;
use clap::ArgMatches;
use clap_complete::Shell;

use super::help;

pub(super) fn write(command: &str, given: &ArgMatches) -> Result<(), Diagnostic> {
    // Into memory first: clap_complete panics if it cannot write.
    let (mut cli, mut text) = (help::described(), Vec::new());
    if command == "completions" {
        let shell = given.get_one::<String>("shell").and_then(|shell| shell.parse::<Shell>().ok());
        clap_complete::generate(shell.expect("the choices are shells"), &mut cli, "icosasim", &mut text);
        return Ok(io::stdout().write_all(&text)?);
    }
    let cli = cli.mut_subcommand("help", |help| help.hide(true));
    if let Some(folder) = given.get_one::<PathBuf>("out") {
        let written = fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(cli, folder));
        let error = Diagnostic::new("error-unwritable").with("file", folder.display().to_string());
        return written.map_err(|cause| error.because(cause));
    }
    clap_mangen::Man::new(cli).render(&mut text)?;
    Ok(io::stdout().write_all(&text)?)
}
