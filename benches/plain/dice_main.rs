//! The yardsticks as a process, for `scripts/compare_dice.py`. It prints the mean payout.

mod dice;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (throws, simulate): (u64, fn(u64, u64) -> _) = match arguments.as_slice() {
        [throws] => (throws.parse()?, dice::simulate),
        [throws, flag] if flag == "--table" => (throws.parse()?, dice::simulate_by_table),
        _ => return Err("usage: plain-dice THROWS [--table]".into()),
    };
    let paid: u64 = (0..).step_by(5).zip(simulate(throws, 42)).map(|(payout, count)| payout * count).sum();
    println!("{}", paid as f64 / throws as f64);
    Ok(())
}
