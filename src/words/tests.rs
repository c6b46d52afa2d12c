//! What the commands on files share: how they are watched, how they end, and what they say.

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use super::*;
use crate::blocks::with_threads;
use crate::check::{DataFile, check};
use crate::game::GameFile;
use crate::message::Locale;
use crate::{Diagnostic, Offer, Progress, exact};

/// So many copies of a line, and then `rest`.
fn repeated(line: &str, times: usize, rest: impl Read + Send + 'static) -> impl Read + Send + 'static {
    io::Cursor::new(line.repeat(times)).chain(rest)
}

/// A reader that the work must never reach.
struct Trap;

impl Read for Trap {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the trap was read")
    }
}

fn english() -> TileSet {
    TileSet::from_code("en").unwrap()
}

fn scored(list: WordList, progress: &Progress) -> Result<Scores, Diagnostic> {
    let filter = Filter { unique: true, ..Filter::default() };
    score([list], &english(), &ScoreOptions { filter, top: 1 }, None, progress)
}

#[test]
fn one_thread_can_watch_and_cancel_its_own_work() {
    const ENOUGH: u64 = 300_000;
    let stops = |work: &(dyn Fn(&Progress) -> Option<Diagnostic> + Sync)| {
        with_threads(1, || {
            let caller = thread::current().id();
            let progress = Progress::observed(move |done| {
                assert_eq!(thread::current().id(), caller);
                if done < ENOUGH { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            assert_eq!(work(&progress), Some(Diagnostic::cancelled()));
            assert!((ENOUGH..2 * ENOUGH).contains(&progress.done()), "{progress:?}");
        });
    };
    let list = || WordList::new("list", repeated("retains\n", 200_000, Trap));
    let racks =
        |list, progress: &Progress| RackOdds::of([list], &english(), &Filter::default(), None, progress);
    stops(&|progress| scored(list(), progress).err());
    stops(&|progress| racks(list(), progress).err());
    let odds = racks(WordList::new("list", &b"retains"[..]), &Progress::new()).unwrap();
    stops(&|progress| odds.simulate(1 << 50, 1, progress).err());

    let model = GameFile::expression("d6").model().unwrap();
    let solution = exact::solve(&model, 1, &Progress::new()).unwrap();
    let throws = || DataFile::new("throws", repeated("3\n5\n", 400_000, Trap));
    stops(&|progress| check([throws()], &model, &solution, progress).err());
}

#[test]
fn a_reader_that_panics_leaves_no_thread_waiting() {
    let list = WordList::new("list", repeated("retains\n", 200_000, Trap));
    assert!(catch_unwind(AssertUnwindSafe(|| with_threads(4, || scored(list, &Progress::new())))).is_err());
}

#[test]
fn the_first_error_comes_with_its_place_and_its_offers() {
    let list =
        WordList::new("list", repeated("baño\n", 100_000, io::Cursor::new(b"ni\xf1o\n".repeat(100_000))));
    let error = with_threads(4, || scored(list, &Progress::new())).unwrap_err();
    assert_eq!((error.code(), error.offers()), ("undecodable", &[Offer::Field("encoding")][..]));
    assert_eq!(error.span().map(|span| (span.origin(), span.line())), Some(("list", Some(100_001))));
    assert!(error.message(Locale::from_tag("es").unwrap()).starts_with("aquí el texto no es UTF-8 válido"));
}

#[test]
fn only_a_guess_or_a_loss_makes_a_reading_doubtful() {
    let is_doubtful = |bytes: &'static [u8]| {
        scored(WordList::new("l.csv", bytes), &Progress::new()).unwrap().readings()[0].is_doubtful()
    };
    assert!(!is_doubtful(b"word,count\n# pets\ncat,5\n\ndog,2\ncat,1\n"));
    assert!(is_doubtful(b"word,count\ncat,5\n,7\ndog,2\n"));
    assert!(is_doubtful(b"word,count\ncat,5\ndog,2\nTotal,7\n"));
    assert!(is_doubtful(b"word,count\nba\xf1o,5\ndog,2\n"));
}
