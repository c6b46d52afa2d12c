//! Any bytes as a file of throws: no panic, a row for the file, and an error only where it is unreadable.

#![no_main]

use std::io::Cursor;
use std::sync::LazyLock;

use icosasim::Progress;
use icosasim::check::{DataFile, Verdict, check};
use icosasim::exact::{self, Solution};
use icosasim::game::{GameFile, Model};

static GAMES: LazyLock<[(Model, Solution); 8]> = LazyLock::new(|| {
    let built_in = ["icosahedra", "craps-pass", "poker-dice"].map(|name| GameFile::built_in(name).unwrap());
    let written = ["d6", "2d6", "d6 / 3", "d{'cara', 'cruz'}", "4d6xkh3"].map(GameFile::expression);
    let mut games = built_in.into_iter().chain(written).map(|game| {
        let model = game.model().unwrap();
        let solution = exact::solve(&model, 1, &Progress::new()).unwrap();
        (model, solution)
    });
    std::array::from_fn(|_| games.next().unwrap())
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choices, bytes @ ..] = data else { return };
    let (model, solution) = &GAMES[usize::from(choices & 7)];
    let file = DataFile::new("f.csv", Cursor::new(bytes.to_vec()));
    let file = match choices >> 3 & 7 {
        0 => file.column("2"),
        1 => file.column("x"),
        2 => file.weight("2"),
        3 => file.by("1"),
        _ => file,
    };
    let checks = check([file], model, solution, &Progress::new()).unwrap();
    assert!(!checks.files().is_empty());
    for file in checks.files() {
        assert_eq!(file.verdict() == Verdict::Unreadable, file.error().is_some());
    }
    assert_eq!(icosasim::analysis::check(&checks).table("files").unwrap().rows().len(), checks.files().len());
});
