//! `play`

use std::io::{self, BufRead, Read, Write};

use icosasim::game::Game;
use icosasim::report::printable;
use icosasim::simulate::{self, Throw};

use super::game::RuleArgs;
use crate::failure::tell;
use crate::language::Language;
use crate::numbers;

/// More of a line than this cannot be a key, so it is not kept.
const LONGEST_ANSWER: u64 = 256;

/// Play the icosahedron game, or any other, at the keyboard
#[derive(clap::Args)]
#[command(after_help = "Examples:
  icosasim play
  icosasim play --seed 42 --lang es
  icosasim play --game my-game.toml")]
pub(crate) struct Args {
    /// The same seed gives the same throws [default: drawn at random, and reported]
    #[arg(long, value_name = "S", value_parser = numbers::seed, allow_hyphen_values = true)]
    seed: Option<u64>,

    /// The language of the game [default: the locale's, or English]
    #[arg(long, value_enum)]
    lang: Option<Language>,

    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let game = self.rules.load(None)?;
        let seed = numbers::seed_or_random(self.seed)?;
        let language = self.lang.unwrap_or_else(Language::of_locale);
        play(&game, seed, language, io::stdin().lock(), io::stdout().lock())?;
        if self.seed.is_none() {
            tell(match language {
                Language::En => format!("--seed {seed} repeats these throws."),
                Language::Es => format!("--seed {seed} repite estos lanzamientos."),
            });
        }
        Ok(())
    }
}

fn play(
    game: &Game,
    seed: u64,
    language: Language,
    mut input: impl BufRead,
    mut out: impl Write,
) -> io::Result<()> {
    let (start, again) = match language {
        Language::En => ("Press 1 to start the game: ", "Press 2 to throw, 3 to quit: "),
        Language::Es => ("Presione 1 para iniciar el juego:", "Presione 2 para lanzar, 3 para salir: "),
    };
    let unit = match (game.unit(), language) {
        (Some("cents"), Language::Es) => " centavos".to_owned(),
        (Some(unit), _) => format!(" {}", printable(unit)),
        (None, _) => String::new(),
    };
    let (mut paid, mut count) = (0, 0u64);
    for throw in simulate::throws(game, seed) {
        let (prompt, keys) = if count == 0 { (start, &b"1"[..]) } else { (again, &b"23"[..]) };
        if matches!(ask(prompt, keys, &mut input, &mut out)?, None | Some(b'3')) {
            break;
        }
        show_dice(game, &throw, language, &mut out)?;
        match language {
            Language::En => writeln!(out, "The player wins {}{unit}", throw.payout())?,
            Language::Es => writeln!(out, "Jugador GANO {}{unit}", throw.payout())?,
        }
        paid += i128::from(throw.payout());
        count += 1;
    }
    match language {
        Language::En => {
            writeln!(out, "The player won {paid}{unit} in {count} throw{}", if count == 1 { "" } else { "s" })
        }
        Language::Es => writeln!(out, "El jugador GANO {paid}{unit} en {count} Lanzamientos"),
    }
}

/// Asks until the answer is one of `keys`. `None` at the end of input.
fn ask(prompt: &str, keys: &[u8], input: &mut impl BufRead, out: &mut impl Write) -> io::Result<Option<u8>> {
    loop {
        write!(out, "{prompt}")?;
        out.flush()?;
        let mut line = Vec::new();
        if input.take(LONGEST_ANSWER).read_until(b'\n', &mut line)? == 0 {
            return writeln!(out).map(|()| None);
        }
        if line.len() as u64 == LONGEST_ANSWER && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        } else if let [key] = line.trim_ascii()
            && keys.contains(key)
        {
            return Ok(Some(*key));
        }
    }
}

fn show_dice(game: &Game, throw: &Throw, language: Language, out: &mut impl Write) -> io::Result<()> {
    let labels = game.face_labels();
    let faces: Vec<String> = throw.faces().map(|value| printable(&value.to_string()).into_owned()).collect();
    if labels != ["d1_colour", "d1_number", "d2_colour", "d2_number"] || game.outcomes() != 400 {
        return labels.iter().zip(faces).try_for_each(|(label, face)| writeln!(out, "{label}: {face}"));
    }
    (1..).zip(faces.as_chunks().0).try_for_each(|(die, [colour, number])| match language {
        Language::En => writeln!(out, "Icosahedron {die}: {colour} {number}"),
        Language::Es => writeln!(out, "Icosaedro {die}: {number} de color {}", in_spanish(colour)),
    })
}

fn in_spanish(colour: &str) -> &str {
    match colour {
        "blue" => "azul",
        "white" => "blanco",
        "red" => "rojo",
        "black" => "negro",
        other => other,
    }
}
