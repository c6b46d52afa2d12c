//! Any bytes as a class list: no panic, and either an error or names that are neither empty nor alike.

#![no_main]

use std::collections::HashSet;
use std::io::{self, Cursor, Read};
use std::path::Path;

use icosasim::{Command, Host, Request, run};

struct Upload(Vec<u8>);

impl Host for Upload {
    fn find(&self, _: &Path) -> io::Result<Option<u64>> {
        Ok(None)
    }

    fn open(&self, name: &Path) -> io::Result<Box<dyn Read + Send>> {
        let game = b"rules = [{ pay = 'd2' }]";
        Ok(Box::new(Cursor::new(if name == "game" { game.to_vec() } else { self.0.clone() })))
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, bytes @ ..] = data else { return };
    let request = Request::new(Command::Samples).with("game", "game").with("names", "class.csv");
    let request = request.with("size", "1").with("seed", "1");
    let request = match choice & 7 {
        0 => request.with("column", "2,1"),
        1 => request.with("column", "x"),
        2 => request.with("skip_lines", "1"),
        _ => request,
    };
    match run(&request, &Upload(bytes.to_vec())) {
        Ok(report) => {
            let table = report.first_rows().unwrap();
            let at = table.columns().iter().position(|&name| name == "name").unwrap();
            let names = HashSet::<String>::from_iter(table.rows().map(|row| format!("{:?}", row[at])));
            assert!(names.len() == table.rows().len() && !names.iter().any(|name| name.contains("(\"\")")));
        }
        Err(error) => assert_eq!(error.span().map(|span| span.origin()), Some("class.csv"), "{error}"),
    }
});
