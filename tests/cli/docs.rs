//! The documentation's commands run, and print what it says they do.

use std::fs;
use std::path::Path;

use crate::workdir::Workdir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The contents of each fenced block in this `language`.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(Path::new(ROOT).join(page)).unwrap().replace("\r\n", "\n");
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).map(str::to_owned).collect()
}

/// Whether to rewrite what is stale: `UPDATE_DOCS=1 cargo test --test cli docs::`
fn is_updating() -> bool {
    std::env::var_os("UPDATE_DOCS").is_some()
}

/// Standard output of a command that is quoted as for a shell.
fn output(dir: &Workdir, arguments: &str) -> String {
    let mut command = dir.command("");
    command.args(shlex::split(arguments).unwrap());
    let done = assert_cmd::Command::from_std(command).write_stdin("").output().unwrap();
    assert!(done.status.success(), "{arguments}: {}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

#[test]
fn the_readmes_and_lessons_commands_run_and_print_what_they_show() {
    for page in ["README.md", "README.es.md", "docs/lesson.md", "docs/lesson.es.md"] {
        let dir = Workdir::new();
        fs::create_dir_all(dir.path("data/words")).unwrap();
        for list in ["data/words/english.txt", "data/words/spanish.txt"] {
            fs::copy(Path::new(ROOT).join(list), dir.path(list)).unwrap();
        }
        let (scripts, sessions) = (blocks(page, "sh").concat(), blocks(page, "console").concat());
        assert!(!scripts.is_empty() && !sessions.is_empty());
        // `.ci/run` installs the program.
        for line in scripts.lines().filter(|&line| line != "cargo install --locked --path .") {
            let arguments = line.strip_prefix("icosasim ").unwrap();
            match arguments.split_once(" > ") {
                Some((arguments, file)) => dir.write(file, output(&dir, arguments)),
                None => assert!(!output(&dir, arguments).is_empty()),
            }
        }
        for session in sessions.split("$ icosasim ").skip(1) {
            let (arguments, shown) = session.split_once('\n').unwrap();
            let (printed, path) = (output(&dir, arguments), Path::new(ROOT).join(page));
            if is_updating() {
                let [old, new] = [shown, &printed].map(|text| format!("$ icosasim {arguments}\n{text}"));
                fs::write(&path, fs::read_to_string(&path).unwrap().replacen(&old, &new, 1)).unwrap();
            } else {
                assert_eq!(printed, shown, "{page}: icosasim {arguments}; UPDATE_DOCS=1 rewrites it");
            }
        }
    }
}

#[test]
fn the_readmes_charts_are_what_the_program_draws() {
    for (language, file) in [("en", "docs/histogram.svg"), ("es", "docs/histogram.es.svg")] {
        let (dir, path) = (Workdir::new(), Path::new(ROOT).join(file));
        dir.stdout(&format!("--throws 1000 --seed 42 --charts charts --lang {language}"));
        let chart = dir.read("charts/payouts.svg");
        if is_updating() {
            fs::write(&path, &chart).unwrap();
        }
        assert!(
            fs::read_to_string(path).unwrap().lines().eq(chart.lines()),
            "UPDATE_DOCS=1 draws {file} again"
        );
    }
}

#[test]
fn the_manuals_game_file_loads() {
    let dir = Workdir::new();
    dir.write("doubles.toml", &blocks("docs/games.md", "toml")[0]);
    assert!(dir.stdout("odds --game doubles.toml").contains("A throw pays 5/3 (1.66667) on average"));
}

#[test]
fn the_manuals_turn_of_pig_is_the_built_in_one() {
    let dir = Workdir::new();
    let mean = |game| crate::workdir::row(&dir.json(game)["summary"], "mean").clone();
    for step in &blocks("docs/games.md", "toml")[1..] {
        dir.write("step.toml", step);
        dir.stdout("odds step.toml");
    }
    assert_eq!(mean("odds step.toml"), mean("odds pig"));
}

#[test]
fn the_recipes_give_the_means_of_their_games() {
    let dir = Workdir::new();
    for line in blocks("docs/notation.md", "sh").concat().lines() {
        output(&dir, line.strip_prefix("icosasim ").unwrap());
    }
    for (page, block, mean) in
        [("docs/notation.md", 0, 8.75), ("docs/games.md", 1, 4.0), ("docs/lesson.es.md", 0, 4.0)]
    {
        dir.write("game.toml", &blocks(page, "toml")[block]);
        assert_eq!(
            crate::workdir::row(&dir.json("odds game.toml")["summary"], "mean")["exact"],
            mean,
            "{page}"
        );
    }
}

#[test]
fn every_command_has_examples_completions_and_a_man_page() {
    let dir = Workdir::new();
    let (help, completions) = (dir.stdout("--help"), dir.stdout("completions bash"));
    dir.stdout("man --out man");
    assert!(help.contains("Examples:") && dir.stdout("man") == dir.read("man/icosasim.1"));
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = listed.filter(|&command| command != "help").collect();
    assert!(commands.contains(&"simulate") && commands.contains(&"racks"));
    for command in commands {
        assert!(
            dir.stdout(&format!("{command} --help")).contains(&format!("Examples:\n  icosasim {command}")),
            "{command}"
        );
        assert!(
            completions.contains(command)
                && dir.read(&format!("man/icosasim-{command}.1")).contains("Examples")
        );
    }
}
