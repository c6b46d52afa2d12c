//! The counting against brute force over every draw from a small bag, and the stream against its vectors.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::draw::{BLOCK_RACKS, Bag};
use super::rack::kinds_with_blank;
use super::*;

const NAMES: [&str; 4] = ["A", "B", "CH", "Ñ"];
const BLANK: usize = NAMES.len();

fn odds_of(words: &str, tiles: &TileSet) -> RackOdds {
    let list = WordList::new("list", Cursor::new(words.to_owned()));
    RackOdds::of([list], tiles, &Filter::default(), None, &Progress::new()).unwrap()
}

/// Every set of `size` physical tiles, as their sorted kinds.
fn every_draw(bag: &[usize], size: usize) -> impl Iterator<Item = Vec<usize>> {
    let sets = (0..1_u32 << bag.len()).filter(move |set| set.count_ones() as usize == size);
    sets.map(|set| (0..bag.len()).filter(|at| set >> at & 1 == 1).map(|at| bag[at]).collect())
}

fn spells(draw: &[usize], word: &[usize]) -> bool {
    let count = |kinds: &[usize], kind| kinds.iter().filter(|&&other| other == kind).count();
    draw.len() == word.len() && (0..BLANK).all(|kind| count(draw, kind) <= count(word, kind))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn counting_agrees_with_brute_force(
        mut bag in prop::collection::vec(0..=BLANK, 7..=12).prop_filter("letters", |bag| bag.iter().any(|&kind| kind != BLANK)),
        points in prop::array::uniform5(0..12_usize),
        words in prop::collection::vec(prop_oneof![Just(7_usize), 2..10_usize].prop_flat_map(|length| prop::collection::vec(0..BLANK, length)), 1..10),
    ) {
        bag.sort_unstable();
        let row = |(kind, name)| format!("{name},{},{}\n", points[kind], bag.iter().filter(|&&tile| tile == kind).count());
        let rows: String = NAMES.into_iter().chain(["?"]).enumerate().map(row).collect();
        let tiles = TileSet::from_csv("small", format!("tile,points,count\n{rows}")).unwrap();
        let texts: Vec<String> = words.iter().map(|word| word.iter().map(|&kind| NAMES[kind]).collect()).collect();

        for (word, text) in words.iter().zip(&texts) {
            let (spelling, draws) = (tiles.spell(text), every_draw(&bag, word.len()).filter(|draw| spells(draw, word)).count());
            prop_assert_eq!(spelling.is_playable(), draws > 0);
            prop_assert_eq!(Counter::new(&tiles).combinations(spelling.kinds()), draws as u128);
        }

        let odds = odds_of(&texts.join("\n"), &tiles);
        let racks: Vec<_> = every_draw(&bag, RACK_TILES).collect();
        let bingos: Vec<_> = racks.iter().filter(|rack| words.iter().any(|word| spells(rack, word))).collect();
        prop_assert_eq!(odds.possible_draws(), racks.len() as u64);
        prop_assert_eq!(odds.distinct_racks, BTreeSet::from_iter(&racks).len() as u64);
        prop_assert_eq!(odds.bingo_draws(), bingos.len() as u64);
        prop_assert_eq!(odds.bingo_racks(), BTreeSet::from_iter(&bingos).len() as u64);
        let mut by_score = BTreeMap::new();
        racks.iter().for_each(|rack| *by_score.entry(rack.iter().map(|&kind| points[kind]).sum()).or_insert(0) += 1);
        prop_assert_eq!((0_usize..).zip(odds.draws_by_score).filter(|&(_, draws)| draws > 0).collect::<BTreeMap<_, _>>(), by_score);
    }
}

#[test]
fn the_english_bag_has_its_published_figures() {
    let tiles = TileSet::from_code("en").unwrap();
    let counter = Counter::new(&tiles);
    assert_eq!(counter.distinct_racks(), 3_199_724);
    assert_eq!(counter.draws(7), 16_007_560_800);
    assert_eq!(counter.combinations(tiles.spell("aehj").kinds()), 1_121);
}

#[test]
fn the_largest_bag_does_not_overflow() {
    let tiles = TileSet::from_csv("large", "tile,points,count\nA,1000,125\n?,1000,125\n").unwrap();
    let counter = Counter::new(&tiles);
    assert_eq!(counter.combinations([0; 15].into_iter()), counter.draws(15));
    let odds = odds_of("aaaaaaa", &tiles);
    assert_eq!((odds.bingo_draws(), odds.draws_by_score[7000]), (11_126_241_217_000, 11_126_241_217_000));
}

/// These come from NumPy's PCG64DXSM, through `scripts/check_words.py`.
#[test]
fn the_stream_is_stable() {
    let racks = |code, seed, block| {
        let tiles = TileSet::from_code(code).unwrap();
        let names: Vec<&str> = kinds_with_blank(&tiles).map(|tile| tile.name.as_str()).collect();
        let mut bag = Bag::new(&tiles, seed, block);
        [(); 3].map(|()| bag.draw_rack().map(|kind| names[usize::from(kind)]).join(" "))
    };
    assert_eq!(racks("en", 42, 0), ["H L D F A G O", "C T I A I E D", "J C O P U T N"]);
    assert_eq!(racks("es", u64::MAX, 3), ["F V E T N X C", "F E A R O G A", "U D RR G T C R"]);

    let odds = odds_of("retains", &TileSet::from_code("en").unwrap());
    let drawn = odds.simulate(2 * BLOCK_RACKS + 1000, 42, &Progress::new()).unwrap().drawn;
    let total: u64 = (0..).zip(&drawn.by_score).map(|(score, racks)| score * racks).sum();
    assert_eq!((drawn.bingos, total), (25, 1731419));
}

#[test]
fn a_cancelled_simulation_gives_no_result() {
    let (odds, progress) = (odds_of("retains", &TileSet::from_code("en").unwrap()), Progress::new());
    progress.cancel();
    assert!(odds.simulate(1_000_000_000_000_000, 1, &progress).unwrap_err().is_cancelled());
}
