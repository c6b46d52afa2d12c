//! `play`

use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use icosasim::analysis;
use icosasim::game::{Decimal, Model};
use icosasim::report::{Argument, Message, printable};
use icosasim::simulate::{self, Turn};

use super::game::{self, RuleArgs};
use crate::failure::{Usage, tell};
use crate::language::{LanguageArgs, say};
use crate::numbers;

/// More of a line than this cannot be a key, so it is not kept.
const LONGEST_ANSWER: u64 = 256;

/// Play the icosahedron game, or any other, at the keyboard
#[derive(clap::Args)]
#[command(after_help = "Examples:
  icosasim play
  icosasim play --seed 42 --lang es
  icosasim play craps-pass")]
pub(crate) struct Args {
    /// The same seed gives the same throws [default: drawn at random, and reported]
    #[arg(long, value_name = "S", value_parser = numbers::seed, allow_hyphen_values = true)]
    seed: Option<u64>,

    #[command(flatten)]
    language: LanguageArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        if self.rules.name() == Path::new("-") {
            return Err(
                Usage("play reads its keys from standard input; save the game as a file".to_owned()).into()
            );
        }
        let game = game::check(self.rules.file()?)?;
        let seed = numbers::seed_or_random(self.seed)?;
        play(&game, seed, io::stdin().lock(), io::stdout().lock())?;
        if self.seed.is_none() {
            tell(say(Message::new("play-seed").with("seed", seed.to_string())));
        }
        Ok(())
    }
}

fn play(game: &Model, seed: u64, mut input: impl BufRead, mut out: impl Write) -> anyhow::Result<()> {
    let unit = analysis::unit(game).map(|unit| format!(" {}", printable(&say(unit)))).unwrap_or_default();
    let paying =
        |key, amount: Decimal| Message::new(key).with("amount", format!("{}{unit}", written(amount)));
    let is_icosahedra = game.outcome_count() == Some(400);
    let (mut paid, mut count) = (Decimal::from(0), 0u64);
    for turn in simulate::turns(game, seed) {
        let (prompt, keys) = if count == 0 { ("play-start", &b"1"[..]) } else { ("play-again", &b"23"[..]) };
        if matches!(ask(&say(prompt), keys, &mut input, &mut out)?, None | Some(b'3')) {
            break;
        }
        let turn = turn?;
        show_dice(&turn, is_icosahedra, &mut out)?;
        let payout = turn.payout.unwrap_or(0.into());
        if game.has_rounds() {
            let state = turn.state.iter().map(|(name, value)| format!("{name} = {value}"));
            writeln!(
                out,
                "{}",
                say(Message::new("play-state").with("state", state.collect::<Vec<_>>().join(", ")))
            )?;
        }
        if payout != 0.into() || !game.has_rounds() {
            writeln!(out, "{}", say(paying("play-wins", payout)))?;
        }
        if let Some(payout) = turn.round_payout.filter(|_| game.has_rounds()) {
            writeln!(out, "{}", say(paying("play-round-over", payout)))?;
        }
        paid = paid
            .checked_add(payout)
            .ok_or_else(|| anyhow::anyhow!("the winnings pass 18 digits; start again"))?;
        count += 1;
    }
    Ok(writeln!(out, "{}", say(paying("play-total", paid).with("count", count)))?)
}

/// With the language's decimal mark, and no gaps between thousands.
fn written(amount: Decimal) -> String {
    let mark = say(Message::new("play-number").with("number", Argument::Fixed(0.5, 1)))
        .replace(char::is_numeric, "");
    amount.to_string().replace('.', &mark)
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

fn show_dice(turn: &Turn, is_icosahedra: bool, out: &mut impl Write) -> io::Result<()> {
    let shown = turn.dice.iter().map(|(label, face)| (printable(label), printable(face).into_owned()));
    let (labels, faces): (Vec<_>, Vec<String>) = shown.unzip();
    if labels != ["d1_colour", "d1_number", "d2_colour", "d2_number"] || !is_icosahedra {
        return labels.iter().zip(faces).try_for_each(|(label, face)| writeln!(out, "{label}: {face}"));
    }
    (1_u32..).zip(faces.as_chunks().0).try_for_each(|(die, [colour, number])| {
        let is_known = ["blue", "white", "red", "black"].contains(&colour.as_str());
        let colour = if is_known { Message::new(format!("play-{colour}")) } else { Message::literal(colour) };
        let line = Message::new("play-icosahedron").with("die", die).with("number", number.as_str());
        writeln!(out, "{}", say(line.with("colour", colour)))
    })
}
