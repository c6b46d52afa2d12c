//! A whole class: `samples --names`, `--no-answers`, and marking with `check`.

use std::fs;

use serde_json::{Value, json};

use crate::workdir::{Workdir, column};

const NAMED: &str = "--names class.csv --seed 7";

fn names(dir: &Workdir, options: &str) -> Value {
    column(&dir.json(&format!("samples d6 --size 1 --seed 1 --table samples {options}"))["samples"], "name")
}

fn sheets(dir: &Workdir, workbook: &str) -> Vec<String> {
    let text = dir.unzipped(workbook, "xl/workbook.xml");
    text.split("<sheet name=\"").skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
}

#[test]
fn a_list_gives_its_names_however_it_is_saved() {
    let (dir, plain) = (Workdir::new(), ["Ana Núñez", "Luis Peña", "Eva Gil", "Li Wu"]);
    let inverted = ["Núñez, Ana", "Peña, Luis", "Gil, Eva", "Wu, Li"];
    // Each row is written from its number, first name and surname.
    for (top, row, bottom, expected) in [
        ("", "{f} {s}", "", plain),
        ("\u{feff}Nombre\r\n", "  {f}   {s} \r", "\r\n\r\n", plain),
        ("", "{n}. {f} {s}", "", plain),
        ("", "{n}\t{f}\t{s}\t3A", "", plain),
        ("", "{f};{s};{f}@example.org", "", plain),
        ("Ciencias\n\n", "{f} {s}", "Total: 4", plain),
        ("sep=;\n", "{f};{s}\n", "", plain),
        ("3.º B\n", "{f} {s}", "", plain),
        ("First name,Last name,Username,Email\n", "{f},{s},u{n},{f}@example.org", "", plain),
        ("Nr;Schüler\n", "{n};{f} {s}", "5;\n6;", plain),
        ("| Student | Mark |\n| --- | --- |\n", "| {f} {s} | 7,5 |", "", plain),
        ("", "{s}, {f}", "", inverted),
        ("Alumno/a\n", "{s}, {f}", "", inverted),
        ("N.º,Apellidos y nombres,Grupo\n", "{n},\"{s}, {f}\",B", "", inverted),
        (
            "Lista de alumnos;;\nDocente:;Rosa Mora;\n;;\nN.º;APELLIDOS;NOMBRES\n",
            "{n};{s};{f}",
            ";Total;4",
            inverted,
        ),
        ("#;Apellido 1;Apellido 2;Nombre;Nombre del padre\n", "{n};{s};;{f};Juan", "", inverted),
    ] {
        let row = |(number, name): (u32, &str)| {
            let (first, surname) = name.split_once(' ').unwrap();
            row.replace("{n}", &number.to_string()).replace("{f}", first).replace("{s}", surname) + "\n"
        };
        let list = [top, &(1..).zip(plain).map(row).collect::<String>(), bottom].concat();
        dir.write("class.csv", &list);
        assert_eq!(names(&dir, "--names class.csv"), json!(expected), "{list}");
    }
    for (list, expected) in [
        (&b"Nombre\nI\xf1igo P\xe9rez\nMar\xeda Mu\xf1oz\n"[..], json!(["Iñigo Pérez", "María Muñoz"])),
        (b"ID\n007\n012\n100\n", json!(["007", "012", "100"])),
        (b"Student 1\nStudent 2\nStudent 3\n", json!(["Student 1", "Student 2", "Student 3"])),
        (b"Page, Ann\nLi Wu\nBo Li\nAl Page\n", json!(["Page, Ann", "Li Wu", "Bo Li", "Al Page"])),
        (b"Ana,NP\nLuis,5\nEva,6\nSol,7\n", json!(["Ana", "Luis", "Eva", "Sol"])),
        (b"1;Ana;7,5\n2;Luis;NP\n3;Eva;6\n", json!(["Ana", "Luis", "Eva"])),
        (b"Student,ID\n  Points Possible,\nLi Wu,12\nEva Gil,13\n", json!(["Li Wu", "Eva Gil"])),
        (b"Group A\nName\nAna\nLuis\nGroup B\nNombre\nEva\n", json!(["Ana", "Luis", "Eva"])),
        (b"Ruiz Gil, Ana\nWu Sanz, Yeray\n", json!(["Ruiz Gil, Ana", "Wu Sanz, Yeray"])),
        (b"Ana, Luis, Eva\n", json!(["Ana", "Luis", "Eva"])),
        (b"Ana\nLuis\nANA\nAna (2)\n", json!(["Ana", "Luis", "ANA (3)", "Ana (2)"])),
    ] {
        dir.write("class.csv", list);
        assert_eq!(names(&dir, "--names class.csv"), expected);
    }
}

#[test]
fn an_unclear_list_is_refused_with_an_option_that_works() {
    let dir = Workdir::new();
    dir.write("two.csv", "Nombre;Nombre\nAna;Rosa\nLuis;Juan\n");
    assert!(dir.failure("samples --size 5 --names two.csv", 1).contains("--column 2"));
    assert_eq!(names(&dir, "--names two.csv --column 2"), json!(["Rosa", "Juan"]));
    assert_eq!(names(&dir, "--names two.csv --column 2,1"), json!(["Rosa Ana", "Juan Luis"]));
    for list in [
        "Ana Ruiz,Madrid\nLi Wu,Lima\n",
        "Ana Ruiz, Rosa Gil\nLi Wu, Juan Wu\n",
        "Ana;Ruiz;Madrid\nLi;Wu;Lima\n",
    ] {
        dir.write("more.csv", list);
        assert!(dir.failure("samples --size 5 --names more.csv", 1).contains("--column 1,2"), "{list}");
        let columns = if list.contains(';') { "1,2" } else { "1" };
        assert_eq!(
            names(&dir, &format!("--names more.csv --column {columns}")),
            json!(["Ana Ruiz", "Li Wu"])
        );
    }
    for (list, said) in
        [("Nombre\n\n", "no names"), ("Ana\n#REF!\n", "line 2"), (&"x\n".repeat(5001), "at most 5,000")]
    {
        dir.write("bad.csv", list);
        let error = dir.failure("samples --size 5 --names bad.csv", 1);
        assert!(error.contains(said), "{error}");
    }
    assert!(dir.failure("samples --size 5", 2).contains("--names"));
    assert!(dir.failure("samples --size 5 --names two.csv --count 2", 2).contains("--count"));
    assert!(dir.failure("samples --size 5 --names two.csv --column 1 --log two.csv", 2).contains("two.csv"));
}

#[test]
fn a_row_that_may_be_a_heading_or_a_name_is_asked_about() {
    let dir = Workdir::new();
    for (list, lines, count) in [
        ("Ana Gil\nLi Wu\nName\nEva Sol\n", 2, 1),
        ("Tripulantes\nAna Gil\nLi Wu\n", 1, 2),
        ("Madonna\nAna Gil\nLi Wu\n", 0, 3),
        ("Crew\nAna\nBo\nEva\nLi\nLuis\nSol\n", 1, 6),
        ("Acampados\nLuis\nAna\nEva\n", 1, 3),
        ("Peques;Puntos\nLuis;7\nAna;5\n", 1, 2),
        ("Taller de robótica\nLuis Gil\nAna Sol\n", 1, 2),
        ("Xiomara\nLuis\n", 0, 2),
    ] {
        dir.write("class.csv", list);
        let option = format!("--skip-lines {lines}");
        assert!(dir.failure("samples --size 5 --names class.csv", 1).contains(&option), "{list}");
        assert_eq!(names(&dir, &format!("--names class.csv {option}")).as_array().unwrap().len(), count);
    }
}

#[test]
fn results_that_are_names_are_counted_for_each_student() {
    let (dir, samples) = (Workdir::new(), format!("samples d{{'heads','tails'}} {NAMED} --size 30"));
    dir.write("class.csv", "Ana\nLuis\n");
    let log = dir.stdout(&format!("{samples} --log -"));
    let thrown = |name, side| log.lines().filter(|row| row.contains(name) && row.ends_with(side)).count();
    let [a, b, c, d] = [("Ana", "heads"), ("Ana", "tails"), ("Luis", "heads"), ("Luis", "tails")]
        .map(|(name, side)| thrown(name, side));
    let key = dir.stdout(&format!("{samples} --format csv --table samples"));
    assert_eq!(key, format!("sample,name,heads,tails\n1,Ana,{a},{b}\n2,Luis,{c},{d}\n"));
    let observed = &dir.json(&format!("{samples} --no-answers"))["observed"];
    assert_eq!(column(observed, "payout"), json!(["heads", "tails", "heads", "tails"]));
    assert_eq!(column(observed, "count"), json!([a, b, c, d]));
}

#[test]
fn each_student_has_a_sheet_that_a_spreadsheet_accepts() {
    let (dir, long) = (Workdir::new(), "Fernández de Córdoba y Álvarez de Toledo");
    dir.write("class.csv", format!("name\n{long} Ana\n{long} Eva\n'O'Neil'\nA/B [x]?\n=1+1\nHistory\nR&D\n"));
    dir.stdout(&format!("samples 2d6 {NAMED} --size 3 --log data.xlsx --xlsx key.xlsx"));
    let expected =
        ["Fernández de Có…z de Toledo Ana", "Fernández de Có…z de Toledo Eva", "O'Neil", "A-B (x)-", "=1+1"];
    assert_eq!(sheets(&dir, "data.xlsx"), [&expected[..], &["History (2)", "R&amp;D"]].concat());
    assert!(dir.unzipped("data.xlsx", "xl/drawings/drawing2.xml").contains(&format!("{long} Eva")));
    assert!(dir.unzipped("data.xlsx", "xl/worksheets/sheet7.xml").contains("R&amp;&amp;D</oddHeader>"));
    assert_eq!(sheets(&dir, "key.xlsx")[..4], ["run", "samples", "summary", "chances"]);
    assert!(!dir.unzipped("key.xlsx", "xl/worksheets/sheet2.xml").contains("<f>"));
    // The key is a class list too.
    assert_eq!(names(&dir, "--names key.xlsx --sheet samples"), names(&dir, "--names class.csv"));
}

#[test]
fn names_change_no_throw() {
    let dir = Workdir::new();
    dir.write("class.csv", "Ana\nLuis\n");
    let log = |options: &str| dir.stdout(&format!("samples 2d6 --size 2 --seed 1 --log - {options}"));
    let numbered = log("--count 2");
    let rows = numbered.lines().skip(1).zip(["1,Ana,1", "1,Ana,2", "2,Luis,1", "2,Luis,2"]);
    let rows: String = rows.map(|(row, start)| format!("{start}{}\n", row[3..].replace(' ', ","))).collect();
    assert_eq!(log("--names class.csv"), format!("sample,name,throw,die_1,die_2,payout\n{rows}"));
}

#[test]
fn a_class_is_marked_as_its_key_says() {
    let dir = Workdir::new();
    dir.write(
        "class.csv",
        (1..=40)
            .map(|number| format!("{number};Núñez {number};José\n"))
            .fold("N.º;Apellidos;Nombre\n".to_owned(), |list, row| list + &row),
    );
    for game in
        ["2d6", "icosahedra", "4d6kh3+d8", "a=2d6;b=2d4;sum(a)-sum(b)", "2d6!", "3d6ro1", "craps-pass"]
    {
        let key = dir.json(&format!("samples {game} {NAMED} --size 30 --table samples"));
        for (log, by) in [("data.xlsx", ""), ("data.csv", "--by name")] {
            dir.stdout(&format!("samples {game} {NAMED} --size 30 --lang es --log {log}"));
            let marks = &dir.json(&format!("check {log} --game {game} {by}"))["files"];
            assert_eq!(column(marks, "file"), column(&key["samples"], "name"), "{game} {log}");
            assert_eq!(column(marks, "mean"), column(&key["samples"], "mean"), "{game} {log}");
            assert_eq!(column(marks, "mispaid"), json!(vec![0; 40]), "{game} {log}");
        }
    }
}

/// All the text of every file in the folder, and in every workbook there.
fn everything(folder: &std::path::Path) -> String {
    let text = |path: std::path::PathBuf| match zip::ZipArchive::new(fs::File::open(&path).unwrap()) {
        _ if path.is_dir() => everything(&path),
        Ok(mut zip) => {
            (0..zip.len()).map(|at| std::io::read_to_string(zip.by_index(at).unwrap()).unwrap()).collect()
        }
        Err(_) => fs::read_to_string(path).unwrap(),
    };
    fs::read_dir(folder).unwrap().map(|entry| text(entry.unwrap().path())).collect()
}

/// The games differ only in a chance, which changes none of these throws. So any difference is a leak.
#[test]
fn a_handout_is_the_same_whatever_the_exact_figures_are() {
    let commands = [
        "simulate --throws 50 --seed 1",
        "samples --names ../class.csv --size 20 --seed 1",
        "odds",
        "check ../throws.csv",
    ];
    for command in commands {
        let made = |weight: u32, option: &str| {
            let dir = Workdir::new();
            fs::create_dir(dir.path("made")).unwrap();
            dir.write("class.csv", "Ana\nLuis\n");
            dir.write("throws.csv", "payout,count\n1,30\n2,20\n");
            // The page lists only the start of a long rule.
            let pay = format!("d2 {} + 5 * chance({weight}/1000003)", "+ 0 ".repeat(100));
            dir.write(
                "game.toml",
                format!("version = 2\nstake = 2\n[[rules]]\nname = 'all'\npay = '{pay}'\n"),
            );
            let files = format!(
                "{command} --game ../game.toml {option} --html a.html --xlsx a.xlsx --out out --charts charts"
            );
            let said = ["", "--format json", "--format csv"].map(|format| {
                let output = dir
                    .command(&format!("{files} -q {format}"))
                    .current_dir(dir.path("made"))
                    .output()
                    .unwrap();
                assert!(output.status.success(), "{files}: {}", String::from_utf8_lossy(&output.stderr));
                String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
            });
            let mut lines =
                Vec::from_iter((said.concat() + &everything(&dir.path("made"))).lines().map(String::from));
            lines.sort();
            lines
        };
        assert!(made(1, "") != made(2, ""), "{command}");
        assert!(made(1, "--no-answers") == made(2, "--no-answers"), "{command}");
    }
}

#[test]
fn a_handout_has_the_counts_and_a_page_for_each_student() {
    let dir = Workdir::new();
    let [full, handout] =
        ["", "--no-answers"].map(|option| dir.json(&format!("2d6 --throws 12 --seed 1 {option}")));
    for key in ["payout", "count"] {
        assert_eq!(column(&handout["histogram"], key), column(&full["histogram"], key));
    }
    assert_eq!(column(&handout["histogram"], "frequency"), json!(vec![Value::Null; 11]));
    assert_eq!(column(&handout["summary"], "simulated"), json!(vec![Value::Null; 3]));

    dir.write("class.csv", "Ana\n<b>Luis\n");
    let observed =
        &dir.json(&format!("samples 2d6 {NAMED} --size 30 --no-answers --html a.html"))["observed"];
    let total = |name: &str| -> u64 {
        let rows = observed.as_array().unwrap().iter().filter(|row| row["name"] == name);
        rows.map(|row| row["payout"].as_u64().unwrap() * row["count"].as_u64().unwrap()).sum()
    };
    let key = dir.json(&format!("samples 2d6 {NAMED} --size 30 --table samples"));
    assert_eq!(column(&key["samples"], "total"), json!([total("Ana"), total("<b>Luis")]));
    let page = dir.read("a.html");
    assert_eq!(page.matches("<article>").count(), 2);
    assert!(
        page.contains(">&lt;b&gt;Luis</h1>")
            && page.contains("dice expression 2d6")
            && !page.contains("--seed")
    );

    assert!(!dir.stdout("odds 2d6 --no-answers").contains("36"));
    for (command, code) in [("2d6 --throws 9 --precision 0.1", 2), ("2d6", 2), ("d1000 --throws 1e4", 1)] {
        dir.failure(&format!("{command} --no-answers"), code);
    }
}

#[test]
fn marking_shows_each_verdict_and_says_once_how_the_sheets_were_read() {
    let dir = Workdir::new();
    dir.write("class.csv", "Núñez de la Torre Peña, Ana\nGil, Eva\nWu, Li\nPeña, Luis\n");
    dir.stdout(&format!("samples 2d6 {NAMED} --size 60 --lang es --log data.xlsx"));
    let output = dir.run("check data.xlsx --game 2d6 --lang es", "");
    let [shown, said] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(shown.lines().filter(|line| line.ends_with("  concuerda")).count(), 4, "{shown}");
    assert!(said.lines().count() == 1 && said.contains("3 más"), "{said}");
}

#[test]
fn a_handout_does_not_tell_the_best_play() {
    let dir = Workdir::new();
    dir.write(
        "game.toml",
        "version = 2\n[[choices]]\nname = 'call'\noptions = [2, 7]\n[[rules]]\npay = '2d6 == call'\n",
    );
    for (option, tells) in [("", true), ("--no-answers", false)] {
        let folder = format!("out{option}");
        let shown = dir.stdout(&format!("odds game.toml {option} --out {folder}"));
        assert_eq!(dir.path(&folder).join("strategy.csv").exists(), tells);
        assert_eq!((shown + &everything(&dir.path(&folder))).contains("0.1666"), tells);
    }
}
