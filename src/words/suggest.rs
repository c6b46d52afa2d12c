//! A tile set that suits a word list. The points follow Joshua Lewis's Valett; docs/tiles.md has the method.

use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;

use foldhash::fast::RandomState;

use super::filter::{SeenWords, Sieve};
use super::list::{Account, Lines};
use super::scan::{Worker, scan};
use super::tiles::{BLANK, MAX_KINDS, MAX_TILES, is_letter, upper_case};
use super::{Filter, Reading, TileSet, WordList};
use crate::blocks::Turn;
use crate::{Diagnostic, Progress};

/// What each length of word, from two tiles on, matters in play.
const LENGTH_WEIGHTS: [f64; 10] = [50.0, 25.0, 5.0, 2.5, 1.25, 0.625, 25.0, 12.5, 2.5, 1.25];
const MOST_POINTS: f64 = 10.0;
/// A letter rarer than one in so many is a stray, which would take the most points and flatten the rest.
const RAREST: u64 = 4000;
/// Stands before the first letter of a word, and after the last.
const EDGE: char = char::MAX;

/// What a suggested tile set should be like.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SuggestOptions {
    /// Which words to go by.
    pub filter: Filter,
    /// The tiles to give points and counts to. Without it, they are the letters of the list.
    pub tiles: Option<TileSet>,
    /// The tiles in the bag, blanks included; a hundred by default.
    pub bag: u8,
    /// Two by default.
    pub blanks: u8,
}

impl Default for SuggestOptions {
    fn default() -> Self {
        Self { filter: Filter::default(), tiles: None, bag: 100, blanks: 2 }
    }
}

/// What [`suggest_tiles`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suggestion {
    /// A tile file, for [`TileSet::from_csv`].
    pub csv: String,
    /// Its rows: each tile with its points and its count. The blank is the last.
    pub tiles: Vec<(String, u32, u32)>,
    /// The letters that are too rare to judge. Those of the list get no tile, and tiles that were asked
    /// for get the most points.
    pub rare: Vec<String>,
    /// How each list was read.
    pub readings: Vec<Reading>,
}

/// Suggests a bag for `lists`: counts in proportion to frequency, and most points for the letters that
/// are hardest to play. `progress` counts bytes of input.
///
/// ```
/// use icosasim::words::{SuggestOptions, TileSet, WordList, suggest_tiles};
///
/// let list = WordList::new("mine", "banana\nnab\nan\n".as_bytes());
/// let suggestion = suggest_tiles([list], &SuggestOptions::default(), &icosasim::Progress::new())?;
/// let tiles = TileSet::from_csv("mine", suggestion.csv)?;
/// assert!(tiles.spell("b").score() > tiles.spell("a").score());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn suggest_tiles(
    lists: impl IntoIterator<Item = WordList>,
    options: &SuggestOptions,
    progress: &Progress,
) -> Result<Suggestion, Diagnostic> {
    // Any set can measure a word's length for the filter.
    let set = options.tiles.clone().or_else(|| TileSet::from_code("en")).expect("English is built in");
    let seen = Mutex::default();
    let sieve = || Sieve::new(&set, &options.filter);
    let surveyor = || Surveyor { options, seen: &seen, sieve: sieve(), counts: HashMap::default() };
    let (readings, surveyors) = scan(&mut lists.into_iter(), &set, surveyor, progress)?;
    let mut letters: BTreeMap<char, Letter> = BTreeMap::new();
    let asked = options.tiles.as_ref().map_or(0, |set| set.tiles().len() as u8);
    letters.extend((0..asked).map(|kind| (kind.into(), Letter::default())));
    for ((left, right, length), count) in surveyors.into_iter().flat_map(|surveyor| surveyor.counts) {
        // A pair of letters counts twice, and an edge once.
        let met = if left == EDGE || right == EDGE { count } else { 2 * count };
        *letters.entry(left).or_default().beside[1].entry(right).or_default() += met;
        let letter = letters.entry(right).or_default();
        *letter.beside[0].entry(left).or_default() += met;
        letter.count += count;
        letter.by_length[usize::from(length)] += count;
    }
    letters.remove(&EDGE);

    let mut counts: Vec<u64> = letters.values().map(|letter| letter.count).collect();
    counts.sort_unstable();
    let least = counts
        .iter()
        .sum::<u64>()
        .div_ceil(RAREST)
        .max(counts.iter().nth_back(MAX_KINDS).map_or(1, |count| count + 1));
    let name = |&symbol: &char| {
        options.tiles.as_ref().map_or(symbol.to_string(), |set| set.tile(symbol as u8).name.clone())
    };
    let rare =
        letters.iter().filter(|(_, letter)| letter.count < least).map(|(symbol, _)| name(symbol)).collect();
    let common: Vec<(&char, &Letter)> = letters.iter().filter(|(_, letter)| letter.count >= least).collect();
    let points: HashMap<char, u8> = common.iter().map(|&(&symbol, _)| symbol).zip(points(&common)).collect();
    letters.retain(|symbol, _| options.tiles.is_some() || points.contains_key(symbol));

    let room = usize::from(options.bag.saturating_sub(options.blanks));
    if points.is_empty() {
        return Err(Diagnostic::new("error-no-letters-left"));
    } else if room < letters.len() || u32::from(options.bag) > MAX_TILES {
        let least = letters.len() + usize::from(options.blanks);
        return Err(Diagnostic::new("error-bag-size").with("least", least));
    }
    let counts = apportion(letters.values().map(|letter| letter.count).collect(), room);
    let points_of = |symbol| points.get(symbol).map_or(MOST_POINTS as u32, |&points| points.into());
    let tiles =
        letters.keys().zip(counts).map(|(symbol, count)| (name(symbol), points_of(symbol), count as u32));
    let tiles: Vec<_> = tiles.chain([(BLANK.into(), 0, options.blanks.into())]).collect();
    Ok(Suggestion { csv: tile_file(&tiles, options.tiles.as_ref()), tiles, rare, readings })
}

/// If the `tiles` are those of a `set`, they keep its other spellings.
fn tile_file(tiles: &[(String, u32, u32)], set: Option<&TileSet>) -> String {
    let set = set.filter(|set| set.other_spellings().next().is_some());
    let mut csv = csv::Writer::from_writer(Vec::new());
    let mut write = |row: [&str; 4]| {
        csv.write_record(&row[..3 + usize::from(set.is_some())]).expect("rows are of one width")
    };
    write(["tile", "points", "count", "also"]);
    for ((tile, points, count), kind) in tiles.iter().zip(0..) {
        let also = set.map(|set| set.spellings_of(kind).join(" ")).unwrap_or_default();
        write([tile, &points.to_string(), &count.to_string(), &also]);
    }
    String::from_utf8_lossy(&csv.into_inner().expect("memory takes any write")).into_owned()
}

/// What the list shows of one letter.
#[derive(Default)]
struct Letter {
    count: u64,
    /// In words of each length that has a weight, and last in all others.
    by_length: [u64; LENGTH_WEIGHTS.len() + 1],
    /// What precedes it, and what follows it.
    beside: [BTreeMap<char, u64>; 2],
}

fn points(letters: &[(&char, &Letter)]) -> Vec<u8> {
    let mut uses = vec![0.0; letters.len()];
    let mut add_shares = |weight: f64, figure: &dyn Fn(&Letter) -> f64| {
        let total: f64 = letters.iter().map(|(_, letter)| figure(letter)).sum();
        for (use_, (_, letter)) in uses.iter_mut().zip(letters).filter(|_| total > 0.0) {
            *use_ += weight * figure(letter) / total;
        }
    };
    add_shares(0.34, &|letter| letter.count as f64);
    for (length, weight) in LENGTH_WEIGHTS.into_iter().enumerate() {
        add_shares(0.33 * weight / LENGTH_WEIGHTS.iter().sum::<f64>(), &|letter| {
            letter.by_length[length] as f64
        });
    }
    for side in 0..2 {
        add_shares(0.33 / 2.0, &|letter| entropy(&letter.beside[side]));
    }
    let least = uses.iter().copied().fold(f64::INFINITY, f64::min);
    uses.iter().map(|use_| (MOST_POINTS * least / use_).round().max(1.0) as u8).collect()
}

fn entropy(counts: &BTreeMap<char, u64>) -> f64 {
    let total = counts.values().sum::<u64>() as f64;
    counts.values().map(|&count| count as f64 / total).map(|share| -share * share.log2()).sum()
}

/// One tile for each letter, and the rest by Sainte-Laguë's method.
fn apportion(frequencies: Vec<u64>, tiles: usize) -> Vec<u64> {
    let mut counts = vec![1; frequencies.len()];
    for _ in frequencies.len()..tiles {
        let claim = |at: usize, other: usize| u128::from(frequencies[at]) * u128::from(2 * counts[other] + 1);
        let neediest =
            (1..counts.len()).fold(0, |best, at| if claim(at, best) > claim(best, at) { at } else { best });
        counts[neediest] += 1;
    }
    counts
}

/// One thread's count of neighbours. A letter is a capital, or the kind of a tile if tiles were given.
struct Surveyor<'a> {
    options: &'a SuggestOptions,
    seen: &'a Mutex<SeenWords>,
    sieve: Sieve<'a>,
    /// By the two neighbours, and the place of the word's length in [`Letter::by_length`].
    counts: HashMap<(char, char, u8), u64, RandomState>,
}

impl Worker for Surveyor<'_> {
    fn work(&mut self, lines: Lines, turn: &Turn, account: &mut Account) -> Result<(), Diagnostic> {
        let mut symbols = Vec::new();
        let note = |_: &super::Spelling, line| lines.weights.get(line).copied().unwrap_or(1);
        let seen = self.options.filter.unique.then_some((self.seen, turn));
        for (word, weight) in self.sieve.admit_all(lines, seen, account, note)? {
            account.words += 1;
            symbols.clear();
            symbols.push(EDGE);
            if self.options.tiles.is_some() {
                self.sieve.spelling.respell(&word);
                symbols.extend(self.sieve.spelling.kinds().map(char::from));
            } else {
                symbols.extend(word.chars().flat_map(upper_case).filter(|&c| is_letter(c)));
            }
            symbols.push(EDGE);
            let length = symbols.len().wrapping_sub(4).min(LENGTH_WEIGHTS.len()) as u8;
            symbols
                .windows(2)
                .for_each(|pair| *self.counts.entry((pair[0], pair[1], length)).or_default() += weight);
        }
        Ok(())
    }
}
