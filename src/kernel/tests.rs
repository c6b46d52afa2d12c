//! Every kernel against the readable stream.

use std::io::Write;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{Rng, RngExt, SeedableRng};

use super::*;
use crate::stream::BLOCK_THROWS;

/// Sizes on both sides of each change of method, and ones that skip many draws or none.
const SIZES: [u32; 21] =
    [1, 2, 31, 32, 33, 36, 64, 65, 256, 257, 400, 511, 512, 513, 3856, 4096, 4097, 7776, 16384, 16385, 70001];
const CLASSES: [usize; 16] = [1, 2, 3, 4, 5, 8, 9, 16, 17, 32, 33, 40, 64, 65, 257, 65536];

fn random_table(outcomes: u32, classes: usize, seed: u64) -> PayTable {
    let mut random = Pcg64Dxsm::seed_from_u64(seed);
    let payouts = (0..classes.min(outcomes as usize) as i64).collect::<Vec<_>>();
    PayTable {
        classes: (0..outcomes).map(|_| random.random_range(0..payouts.len()) as u16).collect(),
        payouts,
    }
}

fn check(table: &PayTable, seed: u64, block: u64, throws: u64) {
    let mut expected = vec![0; table.payouts.len()];
    for outcome in stream::outcomes(seed, table.outcomes(), block).take(throws as usize) {
        expected[usize::from(table.classes[outcome as usize])] += 1;
    }
    let case = format!("{} outcomes, {} classes, {throws} throws", table.outcomes(), expected.len());
    for backend in backends() {
        let counts = TableCounter::new(backend, table).count(seed, block, throws);
        assert_eq!(counts, expected, "{backend:?}: {case}");
    }
}

#[test]
fn kernels_that_cannot_be_tested_here_are_named() {
    assert!(Kernel::Portable.is_supported() && Kernel::fastest().is_supported());
    for kernel in [Kernel::Avx2, Kernel::Avx512].into_iter().filter(|kernel| !kernel.is_supported()) {
        // Not `eprintln!`, which the test harness would hide.
        writeln!(std::io::stderr(), "NOT TESTED: this CPU cannot run the {kernel} kernel").unwrap();
    }
}

#[test]
fn every_size_with_every_number_of_classes() {
    for size in SIZES {
        for classes in CLASSES {
            check(&random_table(size, classes, size.into()), classes as u64, 5, 7000);
        }
    }
}

#[test]
fn both_sides_of_every_buffer_and_block_boundary() {
    let buffer = BUFFER_WORDS as u64;
    for (size, classes) in [(400, 5), (512, 8), (400, 40), (3856, 9), (7776, 8), (1 << 16, 300)] {
        let table = random_table(size, classes, 1);
        for edge in [1, 2 * buffer, 4 * buffer, 8 * buffer, 12 * buffer, BLOCK_THROWS - 1] {
            (edge - 1..=edge + 1).for_each(|throws| check(&table, edge, 1, throws));
        }
    }
}

#[test]
fn one_class_taking_every_throw_overflows_no_counter() {
    for (size, classes) in [(512, 8), (4096, 8), (8192, 8), (4096, 100)] {
        let table = PayTable { payouts: (0..classes).collect(), classes: vec![classes as u16 - 2; size] };
        check(&table, 3, 0, BLOCK_THROWS);
    }
}

#[test]
fn the_largest_table() {
    let classes = (0..(1u32 << 24) - 1).map(|outcome| (outcome % 65521) as u16).collect();
    check(&PayTable { payouts: (0..65521).collect(), classes }, 9, 953_674_316, 50_000);
}

fn backends() -> impl Iterator<Item = Backend> {
    [Kernel::Portable, Kernel::Avx2, Kernel::Avx512].into_iter().filter_map(Backend::new)
}

#[test]
fn ordered_draws_are_the_stream() {
    for size in [400, 512, 3856, 4097, 1 << 16, (1 << 24) - 200] {
        let expected: Vec<u32> =
            stream::outcomes(11, size, 0).take(2 * BLOCK_THROWS as usize + 5000).collect();
        // Without a gap, with gaps within a block, and past a whole block.
        for (backend, gap) in
            backends().flat_map(|backend| [0, 3000, 90_000, BLOCK_THROWS + 1].map(|gap| (backend, gap)))
        {
            let (mut throws, mut at) = (OrderedDraws::new(backend, size, 11), 0);
            let mut short = OrderedDraws::<u16>::new(backend, size, 11);
            while at <= 2 * BLOCK_THROWS {
                let draws: &[u32] = throws.from(at);
                let expected = || expected[at as usize..][..draws.len()].iter().copied();
                assert!(draws.iter().map(|&draw| outcome(draw, size)).eq(expected()), "{size} {at}");
                let outcomes = short.from(at).iter().map(|&outcome| u32::from(outcome));
                assert!(size > 1 << 16 || outcomes.eq(expected()), "{size} {at}");
                at += draws.len() as u64 + gap;
            }
        }
    }
}

#[test]
fn a_bank_steps_as_its_generators_do() {
    for backend in backends() {
        let first = stream::generator(5, 0u64);
        let mut generators = Jump::new(&first, stream::JUMP).series(&first);
        assert_eq!(generators[BANK - 1], stream::generator(5, BANK as u64 - 1));
        let (mut bank, mut words) = (Bank::new(&generators), [0; BANK]);
        for _ in 0..100 {
            backend.step(&mut bank, &mut words);
            assert_eq!(words, generators.each_mut().map(|generator| generator.next_u64()));
        }
        for skipped in [0, 1, 2, 77] {
            backend.skip(&mut bank, skipped);
            generators.iter_mut().for_each(|generator| generator.advance(skipped.into()));
            backend.step(&mut bank, &mut words);
            assert_eq!(words, generators.each_mut().map(|generator| generator.next_u64()));
        }
        let (mut bank, mut generator) = (Bank::in_order(&first), first);
        for _ in 0..100 {
            backend.step(&mut bank, &mut words);
            assert_eq!(words, std::array::from_fn(|_| generator.next_u64()));
        }
    }
}

#[test]
fn the_helpers_for_columns_do_what_they_say() {
    let mut random = Pcg64Dxsm::seed_from_u64(1);
    let listed = |marks: Marks| {
        let mut lanes = Vec::new();
        marks.for_each(|lane| lanes.push(lane));
        lanes
    };
    for (backend, parts) in backends().flat_map(|backend| (1..=8).map(move |parts| (backend, parts))) {
        let flags: [i8; FLAGS] = std::array::from_fn(|_| random.random_ratio(parts - 1, 7).into());
        let (marks, marked) =
            (Marks::of(backend, &flags), Vec::from_iter((0..FLAGS).filter(|&lane| flags[lane] == 1)));
        assert_eq!(listed(marks), marked);
        assert!(
            backend
                .list(&marks, &mut [0; 2 * FLAGS])
                .iter()
                .map(|&lane| usize::from(lane))
                .eq(marked.clone())
        );
        let [low, high]: [[i8; FLAGS]; 2] = random.random();
        let pairs: Vec<u16> =
            marked.iter().map(|&lane| u16::from_le_bytes([low[lane] as u8, high[lane] as u8])).collect();
        assert_eq!(backend.pair_up(&marks, [&low, &high], &mut [0; 2 * FLAGS]), pairs);

        let (draws, limits): ([u16; FLAGS], [i16; FLAGS]) = random.random();
        let limits = limits.map(|limit| limit & i16::MAX);
        let choices: [i16; FLAGS] = std::array::from_fn(|_| random.random_range(1..=128));
        let product = |lane: usize| u32::from(draws[lane]) * choices[lane] as u32;
        let below = Vec::from_iter((0..FLAGS).filter(|&lane| (product(lane) as u16) < limits[lane] as u16));
        assert_eq!(listed(backend.below(&draws, &choices, &limits).unwrap_or_default()), below);
        assert_eq!(listed(backend.below(&draws, &choices, &[0; FLAGS]).unwrap_or_default()), [0usize; 0]);
        let (mut rest, mut die) = (draws, [0; FLAGS]);
        backend.next_small_die(&mut rest, &choices, -1, &mut die, false);
        let mut last = [0; FLAGS];
        backend.next_small_die(&mut draws.clone(), &choices, -1, &mut last, true);
        assert_eq!(last, die);
        assert!(
            (0..FLAGS).all(|lane| ((die[lane] + 1) as u32) << 16 | u32::from(rest[lane]) == product(lane))
        );

        let table: Vec<[i8; 16]> = (0..parts).map(|_| random.random()).collect();
        let indexes: [i8; FLAGS] = std::array::from_fn(|_| random.random_range(0..16 * parts) as i8);
        let mut entries = [0; FLAGS];
        backend.look_up(&table, &indexes, &mut entries);
        assert_eq!(entries, indexes.map(|index| table.as_flattened()[index as usize]));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_table_seed_block_and_length(
        size in prop_oneof![1..=512u32, 1..=5000u32, 1..=40_000u32],
        classes in prop_oneof![1..=8usize, 1..=80usize],
        seed: u64,
        block in 0..1u64 << 30,
        throws in 0..60_000u64,
    ) {
        check(&random_table(size, classes, seed), seed, block, throws);
    }
}
