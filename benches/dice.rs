//! Dice speeds on all cores, in throws a second. Compare each with `plain` from the same run.

#![allow(missing_docs, reason = "criterion's macro makes a public function")]

#[cfg(target_arch = "x86_64")]
#[path = "../src/kernel/avx2/generator.rs"]
#[allow(dead_code, reason = "only its plain step is the limit")]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[path = "../src/kernel/avx512/generator.rs"]
#[allow(dead_code, reason = "only its fastest generator is the limit")]
mod avx512;
#[path = "plain/dice.rs"]
mod plain;

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use icosasim::game::GameFile;
use icosasim::simulate::{Checkpoint, Kernel, Players, Simulation};
use icosasim::{Progress, exact};

/// What the vector generators take from their kernels.
#[cfg(target_arch = "x86_64")]
const MULTIPLIER: u64 = 0xda94_2042_e4dd_58b5;
#[cfg(target_arch = "x86_64")]
const BANK: usize = 128;

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn step_one([low, high]: [u64; 2], [_, increment]: [u128; 2]) -> [u64; 3] {
    let mut generator =
        rand_pcg::Pcg64Dxsm::from_state(u128::from(high) << 64 | u128::from(low), increment >> 1);
    let word = rand::Rng::next_u64(&mut generator);
    [generator.state() as u64, (generator.state() >> 64) as u64, word]
}

fn game(dice: &str, pay: &str) -> GameFile {
    GameFile::from_text("bench", &format!("dice = [{{ name = 'd', {dice} }}]\nrules = [{{ pay = '{pay}' }}]"))
}

/// Benchmarks `work`, which makes `throws` throws.
fn measure<T>(
    criterion: &mut Criterion,
    group: &str,
    name: &str,
    throws: u64,
    mut work: impl FnMut(u64) -> T,
) {
    let mut group = criterion.benchmark_group(group);
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(throws));
    group.bench_function(name, |bencher| bencher.iter(|| work(throws)));
}

fn plain_dice(criterion: &mut Criterion) {
    measure(criterion, "plain", "icosahedra", 1 << 24, |throws| plain::simulate(throws, 42));
    measure(criterion, "table", "icosahedra", 1 << 26, |throws| plain::simulate_by_table(throws, 42));
}

fn kernels(criterion: &mut Criterion) {
    let games = [
        ("icosahedra", GameFile::built_in("icosahedra").unwrap()),
        ("512-outcomes-8-payouts", game("count = 3, faces = 8", "sum(d) % 8")),
        ("2d6-3-payouts", GameFile::built_in("craps-field").unwrap()),
        ("2d20-40-payouts", game("count = 2, faces = 20", "(20 * d[1] + d[2]) % 40")),
        ("5d6-poker", GameFile::built_in("poker-dice").unwrap()),
        ("5d6-sum", game("count = 5, faces = 6", "sum(d)")),
    ];
    for kernel in [Kernel::Avx512, Kernel::Avx2, Kernel::Portable] {
        if !kernel.is_supported() {
            eprintln!("NOT MEASURED: this CPU cannot run the {kernel} kernel");
            continue;
        }
        for (name, file) in &games {
            let fresh = Simulation::of(&file.clone().model().unwrap(), 1 << 28, 42)
                .unwrap()
                .with_kernel(kernel)
                .unwrap();
            measure(criterion, &kernel.to_string(), name, fresh.remaining(), |_| {
                fresh.clone().run(&Progress::new()).unwrap()
            });
        }
    }
}

/// Each vector generator alone, filling a buffer with four draws a word.
#[allow(unsafe_code)]
fn limit(criterion: &mut Criterion) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::hint::black_box;

        use rand::SeedableRng;
        use rayon::prelude::*;

        const WORDS_IN_BLOCK: usize = 1 << 18;
        #[repr(align(64))]
        struct Aligned<T>(T);

        #[target_feature(enable = "avx512f,avx512dq")]
        fn avx512_block(block: u64) {
            let lanes = std::array::from_fn(|_| rand_pcg::Pcg64Dxsm::seed_from_u64(block));
            let mut generator = avx512::Generator::new(&lanes);
            (0..WORDS_IN_BLOCK / 32).for_each(|_| _ = black_box(generator.next_words()));
        }

        #[target_feature(enable = "avx2,bmi2")]
        fn avx2_block(block: u64) {
            let Aligned([low, high, words]) = &mut Aligned([[block; BANK]; 3]);
            (0..WORDS_IN_BLOCK / BANK)
                .for_each(|_| avx2::step([low, high], black_box([MULTIPLIER.into(), 1]), black_box(words)));
        }

        for (kernel, fill) in [(Kernel::Avx512, avx512_block as unsafe fn(u64)), (Kernel::Avx2, avx2_block)] {
            if kernel.is_supported() {
                measure(criterion, "limit", &kernel.to_string(), 1 << 28, |throws| {
                    // SAFETY: the kernel is supported, and it needs all that its generator does.
                    (0..throws >> 20).into_par_iter().for_each(|block| unsafe { fill(block) })
                });
            }
        }
    }
}

fn players(criterion: &mut Criterion) {
    let game = GameFile::built_in("icosahedra").unwrap().stake("10".parse().unwrap()).model().unwrap();
    for (name, bankroll) in [("no-bankroll", None), ("bankroll-200", Some("200"))] {
        let fresh = Players::of(&game, 1_000_000, 100, 42).unwrap();
        let fresh = bankroll
            .iter()
            .fold(fresh, |fresh, amount| fresh.with_bankroll(amount.parse().unwrap()).unwrap());
        measure(criterion, "players", name, 100_000_000, |_| fresh.clone().run(&Progress::new()).unwrap());
    }
}

/// One synced save, which a run makes every two seconds. Its time over those two seconds bounds
/// what checkpointing costs, a share too small to see between two noisy whole runs.
fn checkpoint(criterion: &mut Criterion) {
    let game = GameFile::built_in("icosahedra").unwrap().model().unwrap();
    let fresh = Simulation::of(&game, 10u64.pow(15), 42).unwrap();
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (path, cancelled) = (folder.path().join("run.json"), Progress::new());
    cancelled.cancel();
    measure(criterion, "checkpoint", "one-save", 1, |_| {
        Checkpoint::open(&path).unwrap().run(&mut fresh.clone(), &cancelled).unwrap();
        std::fs::remove_file(&path).unwrap();
    });
}

fn odds(criterion: &mut Criterion) {
    let file = game(
        "count = 7, faces = 10",
        "if(same(d) >= 4, 100 * same(d), if(run(d) >= 5, sum(d), distinct(d) % 2))",
    );
    measure(criterion, "odds", "7d10", 10_000_000, |_| {
        exact::solve(&file.clone().model().unwrap(), 1, &Progress::new()).unwrap()
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    targets = plain_dice, limit, kernels, players, checkpoint, odds
}
criterion_main!(benches);
