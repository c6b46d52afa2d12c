//! What worked with version 1.0.0 still works. `scripts/record_release.sh` made the records.

mod reports;

use std::fs;
use std::path::{Path, PathBuf};

use crate::workdir::Workdir;

fn recorded(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/release-1.0").join(name)
}

fn file_names(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(recorded(folder)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// The lines of a recorded file, each split into its name and the rest.
fn named_lines(file: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(recorded(file)).unwrap();
    let lines = text.lines().map(|line| line.split_once(": ").unwrap());
    lines.map(|(name, rest)| (name.to_owned(), rest.to_owned())).collect()
}

/// A folder with the release's game files, tile files, word lists and checkpoints.
fn workdir() -> Workdir {
    let dir = Workdir::new();
    for folder in file_names("files") {
        fs::create_dir(dir.path(&folder)).unwrap();
        for file in file_names(&format!("files/{folder}")) {
            let file = format!("{folder}/{file}");
            fs::copy(recorded("files").join(&file), dir.path(&file)).unwrap();
        }
    }
    dir
}

#[test]
fn every_command_keeps_its_flags() {
    for (command, flags) in named_lines("flags.txt") {
        let help = Workdir::new().stdout(&format!("{command} --help"));
        let options = help.lines().map(str::trim_start).filter(|line| line.starts_with('-'));
        let listed: Vec<&str> = options.flat_map(|line| line.split([' ', ',']).take(3)).collect();
        for flag in flags.split(' ') {
            assert!(listed.contains(&flag), "{command} has lost {flag}");
        }
    }
}

#[test]
fn the_released_game_files_are_the_built_in_games() {
    let dir = workdir();
    for file in file_names("files/games") {
        let name = file.trim_end_matches(".toml");
        if !["every-key", "sicherman-dice"].contains(&name) {
            let report =
                |game: &str| dir.json(&format!("--throws 1000 --seed 1 --game {game}"))["histogram"].take();
            assert_eq!(report(&format!("games/{file}")), report(name));
        }
    }
}

#[test]
fn the_released_tile_files_are_the_built_in_sets() {
    let dir = workdir();
    for file in file_names("files/tiles").iter().filter(|file| *file != "own.csv") {
        let letters =
            |tiles: &str| dir.json(&format!("score words/spanish.txt --tiles {tiles}"))["letters"].take();
        let from_file = letters(&format!("tiles/{file}"));
        assert!(from_file.is_array());
        assert_eq!(from_file, letters(file.trim_end_matches(".csv")));
    }
}
