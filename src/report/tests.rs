//! Tests that cross the formats, on reports made up for the purpose.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::*;

const COLUMNS: &[&str] = &["a", "b", "c"];

pub(super) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub(super) fn table_of(columns: &[&str]) -> Table {
    let mut table = Table::new(&Schema { name: "t", keys: &[], roles: &[] });
    columns.iter().for_each(|name| _ = table.add_column(name, Role::Text));
    table
}

/// A writer that can still be read after a sink has taken it.
#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Vec<u8>>>);

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn written(write: impl FnOnce(Shared) -> io::Result<()>) -> String {
    let out = Shared::default();
    write(out.clone()).unwrap();
    String::from_utf8(out.0.lock().unwrap().clone()).unwrap()
}

fn any_cell() -> impl Strategy<Value = Cell> {
    prop_oneof![
        Just(Cell::Empty),
        (-20..200i128).prop_map(Cell::Int),
        (any::<i128>(), 0..127).prop_map(|(value, shift)| Cell::Int(value >> shift)),
        "-?[1-9][0-9]{40}".prop_map(Cell::BigInt),
        any::<f64>().prop_map(Cell::from),
        (-99_999..99_999).prop_map(|thousandths| Cell::from(f64::from(thousandths) / 1000.0)),
        "[a-zA-Zñż]{0,20}".prop_map(Cell::Text),
        "[-a@A1.=+,;:/\"\\\\ \t\r\n\x1b\u{9b}é]{0,6}".prop_map(Cell::Text),
    ]
}

fn any_table() -> impl Strategy<Value = Table> {
    prop::collection::vec([any_cell(), any_cell(), any_cell()], 0..12).prop_map(|rows| {
        let mut table = table_of(COLUMNS);
        rows.into_iter().for_each(|row| table.push(row));
        table
    })
}

fn any_dialect() -> impl Strategy<Value = Dialect> {
    prop::sample::select(vec![Dialect::Plain, Dialect::Excel, Dialect::ExcelSemicolon])
}

fn stream(table: &Table, mut sink: RowSink, batch_rows: usize) -> io::Result<()> {
    let mut batch = sink.batch();
    sink.write(&mut batch)?;
    for rows in table.rows().collect::<Vec<_>>().chunks(batch_rows) {
        rows.iter().for_each(|row| batch.push(&row.iter().map(Field::from).collect::<Vec<_>>()));
        sink.write(&mut batch)?;
    }
    assert_eq!(sink.rows(), table.rows().len() as u64);
    sink.finish()
}

/// A report whose histogram has these values and counts, with a chart of each layout.
fn histogram_report(name: &str, rows: impl IntoIterator<Item = (i64, u64)>) -> Report {
    const HISTOGRAM: Schema =
        Schema { name: "histogram", keys: &["payout", "count"], roles: &[Role::Value, Role::Weight] };
    let text = || Message::literal(name);
    let mut report = Report::new(
        Kind::Simulation,
        crate::Request::new(crate::Command::Simulate),
        text(),
        &[("game".to_owned(), name.to_owned())],
    );
    let mut table = Table::new(&HISTOGRAM);
    let (names, covers) = (table.add_column(name, Role::Text), table.add_column("covers", Role::YesNo));
    for (payout, count) in rows {
        table.push([payout.into(), count.into(), name.into(), true.into()]);
    }
    let chart = |x, mark| {
        Chart::new("scores", &HISTOGRAM, x, text()).title(text()).x_label(text()).mark(text(), mark)
    };
    report.charts = vec![
        chart("payout", Mark::Bars("count")).caption(text()),
        chart(names, Mark::Bars("count")),
        (0..20)
            .fold(chart("payout", Mark::Line("count")), |chart, _| chart.mark(text(), Mark::Line("count"))),
        chart("count", Mark::Band { low: "payout", high: "count" }).log_x(),
        chart("count", Mark::Intervals { low: "payout", high: "count", covers, wanted: true }),
        Chart::new("payouts", table.clone(), "count", text()).mark(text(), Mark::Trace("payout")),
    ];
    report.tables.push(table);
    report.screen =
        vec![View::of(&HISTOGRAM).columns(&["payout", "count"]).bars("count"), View::of(&tables::RUN)];
    report.findings.push(Finding::note(text()));
    report.set_command(name.to_owned());
    report
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn streamed_rows_equal_a_table_written_whole(table in any_table(), dialect in any_dialect(), rows in 1..5usize) {
        let streamed = |add: fn(&mut RowSink, Shared)| written(|out| {
            let mut sink = RowSink::new("t", COLUMNS, dialect);
            add(&mut sink, out);
            stream(&table, sink, rows)
        });
        prop_assert_eq!(streamed(RowSink::add_csv), written(|out| table.write_csv(out, dialect)));
        prop_assert_eq!(streamed(RowSink::add_json), written(|out| table.write_json(out)));
    }

    #[test]
    fn json_reads_back(table in any_table()) {
        let text = written(|out| table.write_json(out));
        prop_assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
        let json: Value = serde_json::from_str(&text).unwrap();
        prop_assert_eq!(json["t"].as_array().unwrap().len(), table.rows().len());
        for (index, row) in table.rows().enumerate() {
            for (cell, name) in row.iter().zip(COLUMNS) {
                let holds = |number: &str| [',', '}'].iter().any(|end| text.contains(&format!(": {number}{end}")));
                let value = &json["t"][index][name];
                prop_assert!(match cell {
                    Cell::Empty => value.is_null(),
                    Cell::Text(text) => value == text,
                    Cell::Int(number) => value.is_number() && holds(&number.to_string()),
                    Cell::BigInt(digits) => value.is_number() && holds(digits),
                    // By default serde_json reads a float only to the last bit or two.
                    Cell::Float(number) => (value.as_f64().unwrap() - number).abs() <= number.abs() * 1e-15,
                }, "{cell:?} became {value}");
            }
        }
    }

    #[test]
    fn a_float_in_csv_reads_back_exactly(value in prop_oneof![any::<f64>(), -1e3..1e3]) {
        let mut table = table_of(&["a"]);
        table.push([value.into()]);
        let csv = written(|out| table.write_csv(out, Dialect::Plain));
        prop_assert_eq!(csv.lines().nth(1).unwrap().parse::<f64>().unwrap(), value);
    }

    #[test]
    fn no_delimiter_uncovers_a_formula(text in "[-a=+@＝＋－＠,;\"\t\r\n]{1,8}", dialect in any_dialect()) {
        let mut table = table_of(&["a", "b"]);
        table.push([text.as_str().into(), text.as_str().into()]);
        let csv = written(|out| table.write_csv(out, dialect));
        for cell in csv.split([',', ';', '\t', '\r', '\n']) {
            prop_assert!(!cell.trim_start_matches('"').starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']), "{csv:?}");
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 64, ..seeded() })]

    #[test]
    fn any_histogram_fits_the_screen_and_the_page(
        first in prop_oneof![-50..50i64, Just(-1_000_000_000_000), Just(999_999_000_000)],
        largest_gap in prop::sample::select(vec![1, 3, 5_000_000_000]),
        rows in prop::collection::vec((any::<u64>(), prop_oneof![0..2u64, 0..1u64 << 40]), 0..300),
    ) {
        let mut payout = first;
        let report = histogram_report("game", rows.iter().map(|&(gap, count)| {
            payout += 1 + (gap % largest_gap) as i64;
            (payout, count)
        }));
        let text = written(|out| report.write_text(out));
        prop_assert!(text.lines().count() <= 36 && text.lines().all(|line| line.width() <= 80), "{text}");
        let page = written(|out| report.write_html(out));
        prop_assert_eq!(page.matches("<svg").count(), if rows.is_empty() { 0 } else { 12 });
        prop_assert!(!page.contains("NaN") && !page.contains("inf\"") && !page.contains("height=\"-"));
        report.write_xlsx(io::sink()).unwrap();
    }
}

#[test]
fn a_binned_histogram_loses_no_count() {
    let report = histogram_report("game", (0..500).map(|payout| (payout, 1)));
    let text = written(|out| report.write_text(out));
    let bars: Vec<&str> = text.lines().filter(|line| line.contains('█')).collect();
    assert_eq!(bars.len(), 10, "{text}");
    assert!(bars[9].starts_with("450 to 499     50  █"), "{text}");
}

#[test]
fn few_observations_are_drawn_in_few_bars() {
    let mut report = histogram_report("game", (0..100).map(|payout| (payout, 1)));
    let bars = |report: &Report| report.svg_charts()[0].1.matches("<title>").count();
    assert_eq!(bars(&report), 100);
    report.charts[0] = report.charts[0].clone().bars_for(30);
    assert_eq!(bars(&report), 10);
}

#[test]
fn users_text_stays_text() {
    let report = histogram_report("<script>\"a'b\"&\x1b[2J\u{9b}\u{202e}!A1", [(0, 1), (1, 2)]);
    let page = written(|out| report.write_html(out));
    assert!(!page.contains("<script") && !page.contains("\"a'b"));
    assert!(page.contains(r"<code>&lt;script&gt;&quot;a'b&quot;&amp;\u{1b}[2J"));
    for text in [page, written(|out| report.write_text(out)), written(|out| report.write_json(out))] {
        assert!(!text.contains(['\x1b', '\u{9b}', '\u{202e}']), "{text}");
    }
    report.write_xlsx(io::sink()).unwrap();
    histogram_report(&"😀".repeat(40_000), [(0, 1)]).write_xlsx(io::sink()).unwrap();
}

#[test]
fn every_format_passes_on_the_error_of_its_writer() {
    let report = histogram_report("game", [(0, 1)]);
    let full = || io::Cursor::new([0; 8]);
    let results = [
        report.write_text(full()),
        report.write_json(full()),
        report.write_html(full()),
        report.write_xlsx(full()),
        report.tables[0].write_csv(full(), Dialect::Plain),
    ];
    assert_eq!(results.map(|result| result.unwrap_err().kind()), [io::ErrorKind::WriteZero; 5]);
}
