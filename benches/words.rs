//! Scoring a list in memory, beside plain words.
//!
//! The list is Debian's `wpolish`, or the file that `ICOSASIM_BENCH_LIST` names, read with Polish tiles.

#![allow(missing_docs, reason = "criterion's macro makes a public function")]

#[path = "plain/words.rs"]
mod plain;

use std::{env, fs, io};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use icosasim::Progress;
use icosasim::report::{Dialect, Kind, RowSink};
use icosasim::words::{ScoreOptions, TileSet, WordList, score};

fn words(criterion: &mut Criterion) {
    let path = env::var("ICOSASIM_BENCH_LIST").unwrap_or_else(|_| "/usr/share/dict/polish".to_owned());
    let text = fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("{path}: {error}; install wpolish, or set ICOSASIM_BENCH_LIST"));
    let text: &'static str = text.leak();
    let tiles = TileSet::from_code("pl").unwrap();
    let run = |text: &'static str, rows: Option<&mut RowSink>| {
        let list = WordList::new("list", text.as_bytes());
        score([list], &tiles, &ScoreOptions::default(), rows, &Progress::new()).unwrap()
    };

    let mut group = criterion.benchmark_group("words");
    group.sample_size(10).throughput(Throughput::Elements(text.lines().count() as u64));
    let points = plain::points(TileSet::built_in_source("pl").unwrap());
    group.bench_function("plain", |bench| bench.iter(|| plain::histogram(text, &points)));
    group.bench_function("score", |bench| bench.iter(|| run(text, None)));
    let unsorted = unsorted(text).leak();
    group.bench_function("score unsorted", |bench| bench.iter(|| run(unsorted, None)));
    group.bench_function("score with rows", |bench| {
        bench.iter(|| {
            let (name, columns) = Kind::Score.streamed_table().unwrap();
            let mut sink = RowSink::new(name, columns, Dialect::Plain);
            sink.add_csv(io::sink());
            run(text, Some(&mut sink))
        });
    });
}

/// The same words, in an order in which neighbours share no beginning for the scorer to reuse.
fn unsorted(text: &str) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    lines.sort_by_cached_key(|line| crc32fast::hash(line.as_bytes()));
    lines.join("\n")
}

criterion_group!(benches, words);
criterion_main!(benches);
