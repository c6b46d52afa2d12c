//! The exact odds of racks with the `order` table, and the drawing of racks.
//!
//! The list is Debian's `wamerican`, or the file that `ICOSASIM_BENCH_LIST` names, read with English tiles.

#![allow(missing_docs, reason = "criterion's macro makes a public function")]

use std::{env, fs, io};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use icosasim::Progress;
use icosasim::report::{Dialect, Kind, RowSink};
use icosasim::words::{Filter, RackOdds, TileSet, WordList};

const DRAWS: u64 = 1 << 22;

fn racks(criterion: &mut Criterion) {
    let path =
        env::var("ICOSASIM_BENCH_LIST").unwrap_or_else(|_| "/usr/share/dict/american-english".to_owned());
    let bytes = fs::read(&path)
        .unwrap_or_else(|error| panic!("{path}: {error}; install wamerican, or set ICOSASIM_BENCH_LIST"));
    let bytes: &'static [u8] = bytes.leak();
    let (tiles, progress) = (TileSet::from_code("en").unwrap(), Progress::new());
    let exact = || {
        let (name, columns) = Kind::Racks.streamed_table().unwrap();
        let mut order = RowSink::new(name, columns, Dialect::Plain);
        order.add_csv(io::sink());
        RackOdds::of([WordList::new("list", bytes)], &tiles, &Filter::default(), Some(&mut order), &progress)
            .unwrap()
    };

    let mut group = criterion.benchmark_group("racks");
    group.sample_size(10).bench_function("exact", |bench| bench.iter(exact));
    let odds = exact();
    group.throughput(Throughput::Elements(DRAWS));
    group.bench_function("simulate", |bench| bench.iter(|| odds.simulate(DRAWS, 42, &progress).unwrap()));
}

criterion_group!(benches, racks);
criterion_main!(benches);
