//! Plain dice as a process, for `scripts/compare_dice.py`: `plain-dice THROWS` prints the mean payout.

mod dice;

fn main() -> anyhow::Result<()> {
    let throws: u64 =
        std::env::args().nth(1).ok_or_else(|| anyhow::anyhow!("usage: plain-dice THROWS"))?.parse()?;
    let paid: u64 =
        (0..).step_by(5).zip(dice::simulate(throws, 42)).map(|(payout, count)| payout * count).sum();
    println!("{}", paid as f64 / throws as f64);
    Ok(())
}
