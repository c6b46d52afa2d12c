use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use super::{Host, Phase, run};
use crate::report::{Cell, Kind, Locale, Report};
use crate::{Arity, Command, Diagnostic, DiagnosticKind, Offer, Progress, Request, blocks};

/// A host with no file system. It cancels throwing once so many throws are done.
struct Memory(u64);

const FILES: [(&str, &str); 4] = [
    ("words.txt", "retains\nquiz\njazz\n"),
    ("two.csv", "perro,dog\ngato,cat\nluna,moon\n"),
    ("throws.csv", "payout\n1\n6\n3\n"),
    ("risk", "dice = [{ name = 'd', faces = 4 }]\nrules = [{ pay = 'd' }]"),
];

impl Host for Memory {
    fn find(&self, name: &Path) -> io::Result<Option<u64>> {
        self.open(name).map(|_| None)
    }

    fn open(&self, name: &Path) -> io::Result<Box<dyn Read + Send>> {
        let (_, text) =
            FILES.iter().find(|(known, _)| name == Path::new(known)).ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(text.as_bytes()))
    }

    fn seed(&self) -> Option<u64> {
        Some(u64::MAX)
    }

    fn watch(&self, phase: &Phase, work: &mut dyn FnMut(&Progress)) {
        let most = if phase.speed.is_some() { self.0 } else { u64::MAX };
        work(&Progress::observed(move |done| {
            if done < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }));
    }
}

/// Such as `odds game=2d6`.
fn request(text: &str) -> Request {
    let mut words = text.split(' ');
    let request = Request::new(Command::named(words.next().unwrap()).unwrap());
    let fields = words.map(|word| word.split_once('=').unwrap_or((word, "")));
    fields.fold(request, |request, (field, value)| request.with(field, value))
}

fn answer(request: &Request) -> Result<Report, Diagnostic> {
    run(request, &Memory(u64::MAX))
}

fn json(report: &Report) -> String {
    let mut bytes = Vec::new();
    report.write_json(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn notes(report: &Report) -> Vec<&Cell> {
    report.table("notes").unwrap().rows().map(|row| &row[0]).collect()
}

/// One for each command but `merge`, whose files the tests of the command line make.
const EXAMPLES: [&str; 13] = [
    "simulate game=craps-field throws=1000 set=twelve_odds=3",
    "odds game=2d6 given=payout>3 stake=8.5 effort=2",
    "players count=100 throws=5 stake=10 bankroll=20",
    "check files=throws.csv game=d6 column=payout",
    "compare game=(n)d6 sweep=n=1..3 simulate throws=1000 figure=median",
    "samples count=10 size=5",
    "play game=pig throws=3",
    "score files=words.txt set=Z=6 min_length=4 unique",
    "racks files=words.txt draws=1000 keep=RET",
    "tiles files=words.txt bag=50",
    "duel words=quiz words=jazz explain",
    "list",
    "show name=es",
];

#[test]
fn a_reports_request_gives_it_again_also_through_json() {
    assert_eq!(EXAMPLES.len(), Command::all().count() - 1);
    for example in EXAMPLES {
        let report = answer(&request(example)).unwrap();
        assert_eq!(report.kind(), Kind::of(request(example).command()));
        assert_eq!(report.tables().last().unwrap().name(), "notes", "{example}");
        assert!(
            report.tables().iter().all(|table| report.kind().tables().contains(&table.name())),
            "{example}"
        );
        assert_eq!(json(&answer(report.request()).unwrap()), json(&report), "{example}");

        let text = serde_json::to_string(report.request()).unwrap();
        let read: Request = serde_json::from_str(&text).unwrap();
        assert_eq!(serde_json::to_string(&read).unwrap(), text);
        assert_eq!(answer(&read).unwrap().tables()[1..], report.tables()[1..], "{example}");
    }
}

/// A field that is declared and never read would be ignored in silence.
#[test]
fn every_field_is_read() {
    for example in EXAMPLES {
        let good = request(example);
        for field in
            good.command().fields().filter(|field| field.arity != Arity::Switch && field.name != "checkpoint")
        {
            let bad = good.mended(&Offer::set(field.name, "?(")).unwrap();
            let outcome =
                answer(&bad).map(|report| report.shortfall().is_some() || json(&report).contains("?("));
            assert_ne!(outcome, Ok(false), "{example}: {}", field.name);
        }
    }
}

#[test]
fn a_request_that_cannot_work_has_a_code_in_every_language() {
    for (text, code) in [
        ("odds throws=5", "unknown-field"),
        ("odds game=d6 game=d8", "repeated-field"),
        ("score files=words.txt unique=no", "switch-value"),
        ("compare game=d6 simulate effort=2", "conflicting-fields"),
        ("odds rtp=1", "needed-field"),
        ("players count=1", "missing-field"),
        ("odds solve=jackpot", "no-target"),
        ("score files=- files=-", "standard-input-twice"),
        ("odds set=jakpot=1", "unknown-parameter"),
        ("duel words=alone", "two-words"),
        ("check files=2d6", "game-for-throws"),
    ] {
        let error = answer(&request(text)).unwrap_err();
        assert_eq!((error.code(), error.kind()), (code, DiagnosticKind::Usage), "{text}");
        assert_ne!(error.text(Locale::from_tag("es").unwrap()), error.to_string());
        assert!(!error.to_string().contains("--"), "{error}");
    }
    assert_eq!(answer(&request("simulate throws=0")).unwrap_err().field(), Some("throws"));
}

#[test]
fn offers_mend_the_request() {
    for text in ["score files=two.csv", "odds stake=10 solve=jackpot rtp=96"] {
        let error = answer(&request(text)).unwrap_err();
        assert!(!error.offers().is_empty(), "{error}");
        for offer in error.offers() {
            answer(&request(text).mended(offer).unwrap()).unwrap();
        }
    }
}

#[test]
fn a_mistake_in_a_game_has_its_place() {
    let error = answer(&request("odds game=2d6+oops")).unwrap_err();
    let span = error.span().unwrap();
    assert_eq!((span.line(), &span.text().unwrap()[span.range().unwrap()]), (Some(1), "oops"));
}

#[test]
fn a_file_comes_before_a_built_in_game() {
    let report = answer(&request("odds game=risk")).unwrap();
    assert_eq!(report.table("summary").unwrap().cell("mean", "exact").unwrap().to_f64(), Some(2.5));
}

#[test]
fn numbers_in_json_mean_what_they_say() {
    let read = |fields: &str| Request::from_json(&format!(r#"{{"command": "simulate", {fields}}}"#));
    let fields = r#""game": "(n)d6", "seed": 18446744073709551615, "set": {"n": 3}, "stake": 1.125, "throws": 1e3, "of": null"#;
    let typed = "simulate game=(n)d6 seed=18446744073709551615 set=n=3 stake=1.125 throws=1000";
    assert_eq!(json(&answer(&read(fields).unwrap()).unwrap()), json(&answer(&request(typed)).unwrap()));
    assert_eq!(answer(&read(r#""throws": 1.125"#).unwrap()).unwrap_err().field(), Some("throws"));
    assert_eq!(read(r#""seed": 1.8e19"#).unwrap_err().code(), "json-value");
    assert_eq!(Request::from_json("[1]").unwrap_err().code(), "not-a-request");
}

#[test]
fn one_thread_can_watch_and_cancel_a_run() {
    let endless = request("simulate throws=1e15 seed=1");
    let report = blocks::with_threads(1, || run(&endless, &Memory(1))).unwrap();
    assert_eq!(report.shortfall().map(Diagnostic::kind), Some(DiagnosticKind::Cancelled));
    assert_eq!(notes(&report), [&"run-interrupted".into()]);
    assert_eq!(answer(report.request()).unwrap().table("histogram"), report.table("histogram"));
    assert_eq!(run(&endless, &Memory(0)).unwrap_err().kind(), DiagnosticKind::Cancelled);
}

#[test]
fn a_host_with_nothing_still_answers() {
    struct Bare;
    impl Host for Bare {}
    assert!(notes(&run(&request("odds game=4d6kh3"), &Bare).unwrap()).is_empty());
    assert_eq!(run(&request("simulate"), &Bare).unwrap_err().code(), "no-seed");
}
