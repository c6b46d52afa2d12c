//! `icosasim duel`

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, bail};
use icosasim::report::{Message, printable};
use icosasim::words::{Spelling, TileSet};

use super::tile_set::{PointArgs, TileArgs};
use crate::failure::tell;
use crate::language::{LanguageArgs, say};

const MAX_LINE_BYTES: u64 = 64 << 10;

const EXAMPLES: &str = "\
Examples:
  icosasim duel                            asks each player for a word
  icosasim duel COMPUTER science
  icosasim duel perro gato --tiles es --lang es --explain";

/// Two words, and the higher Scrabble score wins
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Player 1's word; without words, both players are asked
    #[arg(value_name = "WORD", requires = "second")]
    first: Option<String>,

    /// Player 2's word
    #[arg(value_name = "WORD")]
    second: Option<String>,

    #[command(flatten)]
    tiles: TileArgs,

    #[command(flatten)]
    points: PointArgs,

    #[command(flatten)]
    language: LanguageArgs,

    /// Show the points of each tile
    #[arg(long)]
    explain: bool,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let tiles = self.points.apply(self.tiles.load()?)?;
        let mut out = io::stdout().lock();
        let words = match self.first.zip(self.second) {
            Some((first, second)) => [first, second],
            None => {
                let words = [ask(1, &mut out)?, ask(2, &mut out)?];
                // Typing ends each prompt's line; a pipe does not.
                if self.explain && !io::stdin().is_terminal() {
                    writeln!(out)?;
                }
                words
            }
        };
        let [first, second] = words.each_ref().map(|word| tiles.spell(word));
        for (word, spelling) in words.iter().zip([&first, &second]) {
            warning(word, spelling, &tiles).into_iter().for_each(tell);
        }
        if self.explain {
            for (word, spelling) in words.iter().zip([&first, &second]) {
                writeln!(out, "{}: {}", printable(word), explanation(spelling))?;
            }
        }
        writeln!(out, "{}", result(first.score().cmp(&second.score())))?;
        Ok(())
    }
}

fn ask(player: u8, out: &mut impl Write) -> anyhow::Result<String> {
    write!(out, "Player {player}: ")?;
    out.flush()?;
    let mut line = Vec::new();
    io::stdin()
        .lock()
        .take(MAX_LINE_BYTES + 1)
        .read_until(b'\n', &mut line)
        .context("cannot read the word")?;
    if line.is_empty() {
        bail!(
            "the input ended before player {player}'s word; give each player a line, or two words as arguments"
        );
    }
    if line.len() as u64 > MAX_LINE_BYTES {
        bail!("player {player}'s word is longer than the limit of 64 KiB");
    }
    let Ok(word) = String::from_utf8(line) else {
        bail!(
            "player {player}'s word is not UTF-8; set the terminal to UTF-8, or give the words as arguments"
        );
    };
    Ok(word.trim().to_owned())
}

/// Why the word's score may not be what its player meant.
fn warning(word: &str, spelling: &Spelling, tiles: &TileSet) -> Option<String> {
    let missing: BTreeSet<String> =
        spelling.tiles().filter(|(_, points)| points.is_none()).map(|(letter, _)| letter).collect();
    let message = match Vec::from_iter(missing).join(" ") {
        _ if Path::new(word).is_file() => Message::new("duel-file"),
        letters if !letters.is_empty() => Message::new("duel-missing").with("letters", letters),
        _ if spelling.is_beyond_bag() => Message::new("duel-beyond-bag"),
        _ => return None,
    };
    Some(say(message.with("tiles", tiles.name()).with("word", printable(word).to_string())))
}

/// Such as `P 3 + E 1 + RR 8 + O 1 = 13`.
fn explanation(spelling: &Spelling) -> String {
    let no_tile = say("duel-no-tile");
    let terms = spelling.tiles().map(|(tile, points)| match points {
        Some(points) => format!("{tile} {points}"),
        None => format!("{tile} 0 ({no_tile})"),
    });
    match terms.collect::<Vec<_>>().join(" + ") {
        sum if sum.is_empty() => "0".to_owned(),
        sum => format!("{sum} = {}", spelling.score()),
    }
}

fn result(first_to_second: Ordering) -> String {
    say(match first_to_second {
        Ordering::Greater => Message::new("duel-wins").with("player", "1"),
        Ordering::Less => Message::new("duel-wins").with("player", "2"),
        Ordering::Equal => Message::new("duel-tie"),
    })
}
