//! Throws as teachers, students and spreadsheets save them. Each file gives the right row, or says why not.

use std::fs;
use std::path::Path;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook};
use serde_json::{Value, json};

use crate::awkward_lists::workbook;
use crate::workdir::{Workdir, column};

/// Sixty throws of two dice.
fn dice(seed: u64) -> Vec<[u32; 2]> {
    let mut rng = Pcg64::seed_from_u64(seed);
    (0..60).map(|_| [(); 2].map(|()| rng.random_range(1..=6))).collect()
}

/// A line for each throw: `{n}` is its number, `{a}` and `{b}` its dice, `{l}` and `{h}` those in order, `{s}`
/// their sum, and `{c}` a coin.
fn throws(seed: u64, pattern: &str) -> String {
    let line = |(n, [a, b]): (u32, [u32; 2])| {
        let numbers =
            [("{n}", n), ("{a}", a), ("{b}", b), ("{l}", a.min(b)), ("{h}", a.max(b)), ("{s}", a + b)];
        let line = pattern.replace("{c}", ["Cara", "cruz", "CARA", "Cruz", "cara", "CRUZ"][a as usize - 1]);
        numbers.iter().fold(line, |line, (name, number)| line.replace(name, &number.to_string()))
    };
    (1..).zip(dice(seed)).map(line).collect()
}

/// What stands between `<` and `>` is repeated for each throw.
fn file(pattern: &str) -> String {
    let parts = pattern.split(['<', '>']).enumerate();
    parts.map(|(at, part)| if at % 2 == 0 { part.to_owned() } else { throws(1, part) }).collect()
}

/// The report, which an unreadable file does not prevent, and standard error. Options are parted by ` --`.
fn checked(dir: &Workdir, name: &str, options: &str) -> (Value, String) {
    let mut command = dir.command(&format!("check {name} --format json"));
    for (flag, value) in options.split("--").filter_map(|option| option.trim().split_once(' ')) {
        command.args([&format!("--{flag}"), value]);
    }
    let output = command.output().unwrap();
    (serde_json::from_slice(&output.stdout).unwrap_or_default(), String::from_utf8(output.stderr).unwrap())
}

fn of_bytes(options: &str, content: impl AsRef<[u8]>) -> (Value, String) {
    let dir = Workdir::new();
    dir.write("f", content);
    checked(&dir, "f", options)
}

#[test]
fn the_stored_files_give_their_rows() {
    let (folder, dir) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/handins"), Workdir::new());
    fs::copy(folder.join("balls.toml"), dir.path("balls.toml")).unwrap();
    let expected: Value = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    for (name, row) in expected.as_object().unwrap() {
        fs::copy(folder.join(name), dir.path(name)).unwrap();
        let options =
            Vec::from_iter(row["options"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()));
        let (report, said) = checked(&dir, name, &options.join(" "));
        for (key, value) in row.as_object().unwrap().iter().filter(|(key, _)| *key != "options") {
            let found = &report["files"][0][key];
            let is_near = found.as_f64().zip(value.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 1e-8);
            assert!(is_near || found == value, "{name}: {key} is {found}\n{said}");
        }
    }
}

const COIN: &str = "--game d{'cara', 'cruz'}";

/// Each file agrees, with so many throws and this total.
fn all_agree(throws: u32, total: Option<u32>, cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|(options, pattern)| {
        let (report, said) = of_bytes(options, file(pattern));
        let row = &report["files"][0];
        let found = row["mean"].as_f64().map(|mean| (mean * f64::from(throws)).round() as u32);
        let is_right = row["throws"] == throws && found == total && row["verdict"] == "agrees";
        (!is_right).then(|| format!("{options} {pattern:?}: {} {} {said}", row["throws"], row["verdict"]))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn sums_of_two_dice() {
    let files = [
        "<{s}\n>",
        "Tirada;Suma\n<{n};{s}\n>61;\n62;\n63;-\n",
        "Name:,Ana\nThrows:,60\n\nthrow,result\n<{n},{s}\n>",
        "Dice results\nClass,3\nGroup,2\nTable,5\nx,payout\n<{n},{s}\n>",
        "group,die 1,die 2\n<3,{a},{b}\n>",
        "group,red,blue,sum\n<3,{a},{b},{s}\n>",
        "day,red,blue\n<2024-05-01,{a},{b}\n>",
        "Tirada 1;Tirada 2\n<{a};{b}\n>",
        "die 1,die 2,payout\n<{a},{b},\n>",
        "n,die 1,die 2,sum\n<{n},{a},{b},{s}\n>61,,,0\n62,3,,3\n",
        "die 1,die 2\n<{l},{h}\n>",
        "die 1 die 2 sum\n<{a} {b} {s}\n>",
        "Throw no  Red die  Blue die\n<{n}\u{20}        {a}        {b}\n>",
        ",die1,die2,total\n<{n},{a},{b},{s}\n>",
        "\"sum\",\"x\"\n<\"{n}\",{s},0.5\n>",
        "who,sum,note\n<Ana,{s},good; fast\n>",
        "who;sum\n<López, Ana;{s}\n>",
        "| n | sum |\n|---|---|\n<| {n} | {s} |\n>",
        "sum,,value,count\n7,,2,1\n,,3,5\n,,4,3\n,,Total,9\n",
        "Dado 1<;{a}>\nDado 2<;{b}>\n",
        "Mi tarea\nTirada<,{n}>\nSuma<,{s}>\n",
        "<{s}, >\n",
        "<{s} >\n",
        "[<{s}, >]\n",
        "<Throw {n}: {s}\n>",
        "<{a} + {b} = {s}\n>",
        "throw,sum,running total,mean\n<{n},{s},{n}00,7.1\n>",
    ];
    let total = dice(1).iter().flatten().sum();
    let beside = files.map(|file| file.replace("7,,2,1\n,,3,5\n,,4,3\n,,Total,9\n", &beside_a_tally()));
    all_agree(60, Some(total), &beside.each_ref().map(|file| ("--game 2d6", file.as_str())));
    all_agree(
        60,
        Some(total),
        &[
            ("--game 2d6", &format!("sum\n<{{s}}\n>{total}\n")),
            ("--game 2d6 --column x", "die 1,die 2,x\n<{a},{b},{s}\n>"),
        ],
    );
}

fn beside_a_tally() -> String {
    let mut tally = [",,2,1", ",,3,5", ",,4,3", ",,Total,9"].into_iter();
    throws(1, "{s}\n").lines().map(|sum| format!("{sum}{}\n", tally.next().unwrap_or(",,,"))).collect()
}

#[test]
fn the_column_that_is_named_is_read() {
    let total = dice(1).iter().map(|[_, b]| b).sum();
    let cases = [
        ("--game d6 --column blue die", "red die,blue die\n<{a},{b}\n>"),
        ("--game d6 --column azul", "dado,Azúl\n<{a},{b}\n>"),
        ("--game d6 --column 2", "<{a},{b}\n>"),
        ("--game d6 --column Luis", "Ana,Luis\n<{a},{b}\n><{a},\n><{a},NA\n>"),
        ("--game d6 --column PB", "Draw Date   WB1 PB  PP\n<10/04/2017  {a}   {b}   2\n>"),
        ("--game d6 --column Luis", "Ana<,{a}>\nLuis<,{b}>\n"),
        ("--game d6", "group,result\n<2,{b}\n>"),
        ("--game d6", "Roll,Result\n<{n},{b}\n>"),
        ("--game d6", "D6\n<{b}\n\n>"),
    ];
    all_agree(60, Some(total), &cases);
}

#[test]
fn the_first_offer_reads_all_of_a_grid() {
    let faces = Vec::from_iter(dice(1).into_iter().flatten().map(|face| face.to_string()));
    let grid = |top: &str, width: usize, row: &str| {
        let line = |(n, cells): (u32, &[String])| {
            row.replace("{n}", &n.to_string()).replace("{r}", &cells.join(";"))
        };
        top.to_owned() + &String::from_iter((1..).zip(faces.chunks(width)).map(line))
    };
    let mean = f64::from(dice(1).iter().flatten().sum::<u32>()) / 120.0;
    for content in [
        grid("", 10, "{r}\n"),
        grid("", 60, "{r}\n"),
        grid("My throws\n", 11, "{r}\n"),
        grid("", 30, "Series {n};{r}\n"),
        grid(";1;2;3;4;5;6;7;8;9;10\n", 10, "{n};{r}\n"),
        grid("", 5, "Throw;11;12;13;14;15\nResult;{r}\n"),
        grid("Ana;Luis;Eva;Total\n", 3, "{r};12\n"),
        file("n,result,n,result\n<{n},{a},{n},{b}\n>"),
    ] {
        let said = of_bytes("--game d6", &content).1;
        let offer = said.split("try --column ").nth(1).expect(&said).split_whitespace().next().unwrap();
        let (report, said) =
            of_bytes(&format!("--game d6 --column {}", offer.trim_matches([',', '"'])), &content);
        let row = &report["files"][0];
        assert_eq!((&row["throws"], &row["mean"]), (&json!(120), &json!(mean)), "{content}{said}");
    }
}

#[test]
fn no_column_is_offered_that_is_plainly_something_else() {
    for content in ["x;cumulative count\n1;9\n2;21\n3;29\n4;40\n5;53\n6;60\n", "throw;side\n<{n};{c}\n>"] {
        let (report, said) = of_bytes("--game d6", file(content));
        assert!(report["files"][0]["verdict"] == "unreadable" && !said.contains("try"), "{said}");
    }
}

#[test]
fn a_two_way_tally_is_no_grid_of_throws() {
    let count = |pair| dice(1).iter().filter(|&&thrown| thrown == pair).count();
    let tally = |top: &str, row: &str, more: usize| {
        let counts = |a| Vec::from_iter((1..=6).map(|b| (count([a, b]) + more).to_string())).join(";");
        let line = |a: u32| row.replace("{n}", &a.to_string()).replace("{r}", &counts(a));
        top.to_owned() + &String::from_iter((1..=6).map(line))
    };
    for (top, row) in [
        ("", "{r}\n"),
        (";1;2;3;4;5;6\n", "{n};{r}\n"),
        ("Tarea\nDado 1 / Dado 2;1;2;3;4;5;6;Total\n", "{n};{r};10\n"),
        (";;azul 1;azul 2;azul 3;azul 4;azul 5;azul 6\n", "x;rojo {n};{r}\n"),
    ] {
        let said = of_bytes("--game 2d6", tally(top, row, 0).replace(";0", ";")).1;
        assert!(said.contains("two-way tally") && !said.contains("--column"), "{said}");
        // Now the game can pay every cell.
        let said = of_bytes("--game 2d6", tally(top, row, 2)).1;
        assert!(said.contains("two-way tally") && said.contains("or a grid"), "{said}");
    }
    assert!(!of_bytes("--game d6", tally(";1;2;3;4;5;6\n", "{n};{r}\n", 0)).1.contains("--column 2-7"));
    let rows = String::from_iter(
        (0..36).map(|at| [at / 6 + 1, at % 6 + 1]).map(|[a, b]| format!("{a};{b};{}\n", count([a, b]))),
    );
    let advised = ["die 1;die 2;count\n", "dado 1;dado 2;veces\n"].map(|header| header.to_owned() + &rows);
    all_agree(60, Some(dice(1).iter().flatten().sum()), &advised.each_ref().map(|it| ("--game 2d6", &**it)));
}

#[test]
fn tables_of_counts() {
    let files = [
        "１;２０\n2;13\n3;8\n4;18\n5;17\n6;14\n",
        "1,2,3,4,5,6\n20,13,8,18,17,14\n",
        "Cara;1;2;3;4;5;6;Total\nVeces;20;13;8;18;17;14;90\n%;22;14;9;20;19;16;100\n",
        "face,%,n\n1,22,20\n2,14,13\n3,9,8\n4,20,18\n5,19,17\n6,16,14\n",
        "x,count\n1,20\n4,18\n5,17\n6,14\n2,13\n3,8\n",
        "1: 20\n2: 13\n3: 8\n4: 18\n5: 17\n6: 14\n",
        "Number,Total\n1,20\n2,13\n3,8\n4,18\n5,17\n6,14\n",
        "Face,Predicted count,Actual\n1,15,20\n2,15,13\n3,15,8\n4,15,18\n5,15,17\n6,15,14\n",
        "6 14\n5 17\n4 18\n3 8\n2 13\n1 20\n",
        "Face,Tally,Observed,Expected\n1,|,20,15\n2,||,13,15\n3,|,8,15\n4,|,18,15\n5,|,17,15\n6,|,14,15\n",
        "Cara;fi;Fi;hi\n1;20;20;0,22\n2;13;33;0,14\n3;8;41;0,09\n4;18;59;0,2\n5;17;76;0,19\n6;14;90;0,16\n;90;;1\n",
    ];
    all_agree(90, Some(311), &files.map(|file| ("--game d6", file)));
    let two = "Cara;Ana;Luis\n1;9;20\n2;8;13\n3;7;8\n4;9;18\n5;6;17\n6;7;14\n";
    all_agree(90, Some(311), &[("--game d6 --weight Luis", two), ("--game d6 --column Luis", two)]);
    let coins = [
        "<{c}\n>",
        "n;moneda\n<{n};{c}\n>",
        "Cara;Cruz\n33;27\n",
        "Cara;Veces\nCARA;33\ncruz;27\n",
        "<{c},>\n",
    ];
    all_agree(60, None, &coins.map(|file| (COIN, file)));
}

#[test]
fn what_cannot_be_read_one_way_has_no_verdict() {
    let cases = [
        ("--game d6", "Cara;Frecuencia (%)\n1;18\n2;15\n3;17\n4;16\n5;20\n6;14\n", "no counts"),
        ("--game d6", "1;18%\n2;15%\n3;17%\n4;16%\n5;20%\n6;14%\n", "no counts"),
        ("--game d6 --column x", "x,frequency\n1,0.2\n2,0.1\n3,0.2\n4,0.1\n5,0.2\n6,0.2\n", "no counts"),
        ("--game d6", "Cara;1;2;3;4;5;6\nProporción;0,2;0,1;0,2;0,1;0,2;0,2\n", "no counts"),
        (COIN, "lado;porcentaje\ncara;55\ncruz;45\n", "no counts"),
        (
            "--game d6",
            "Cara;Ana;Luis\n1;9;20\n2;8;13\n3;7;8\n4;9;18\n5;6;17\n6;7;14\n",
            "--weight Ana or --weight Luis",
        ),
        ("--game d6", "die 1,die 2\n<{a},{b}\n>", "--column \"die 1\" or --column \"die 2\""),
        ("--game d6", "result,result\n<{a},{b}\n>", "--column result or --column 2"),
        ("--game d6 --column b", "my a b\n<{a} {b}\n>", "--column 1 or --column 2"),
        ("--game 2d6", "throw,payout\n<{n},\n>", "no throws"),
        ("--game d6", "result\n3\n#SPILL!\n<{a}\n>", "line 3: `#SPILL!`"),
        ("--game d6", "l;20\n2;13\n3;8\n4;18\n5;17\n6;14\n", "line 1"),
        ("--game d6", "n,result\n<{n},{a}\n>face,count\n1,4\n", "line 62: another table"),
        ("--game 2d6", "die 1,die 2\n<{a},{b}\n>#N/A,3\n", "`#N/A` is not a face"),
        ("--game d6 --by who", "name,result\n<Ana,{a}\n>", "--by name"),
    ];
    let wrong = cases.iter().filter_map(|(options, pattern, phrase)| {
        let (report, said) = of_bytes(options, file(pattern));
        (report["files"][0]["verdict"] != "unreadable" || !said.contains(phrase))
            .then(|| format!("{pattern:?}: {said}"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_value_spelt_out_at_the_foot_of_a_tally_is_no_figure() {
    let tally =
        |last: &str| of_bytes("--game d6", format!("cara,veces\n1,10\n2,9\n3,11\n4,10\n5,8\n{last}\n"));
    let report = tally("seis,12").0;
    assert_eq!([&report["files"][0]["throws"], &report["files"][0]["impossible"]], [60, 12]);
    assert!(report["notes"].to_string().contains("`seis,12`, at line 7"), "{report}");
    assert_eq!(tally("6,12\nModa,6").0["files"][0]["throws"], 60);
}

#[test]
fn what_is_left_out_is_counted() {
    let (report, _) = of_bytes("--game 2d6", file("n,die 1,die 2\n<{n},{a},{b}\n>61,,4\n62,,\n"));
    assert!(report["notes"].to_string().contains("2 entries are empty or unfinished"), "{report}");
    let utf16: Vec<u8> = file("año\n<{a}\n>").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(of_bytes("--game d6 --encoding utf-16le", utf16).0["files"][0]["throws"], 60);
}

#[test]
fn a_class_in_one_file() {
    let of = |pattern: &str| {
        [(1, "Ana"), (2, "Luis"), (1, "Eva")].map(|(seed, name)| throws(seed, pattern).replace("{w}", name))
    };
    let once = of(",{s}\n")
        .iter()
        .zip(["Ana", "Luis", "Eva"])
        .map(|(rows, name)| format!("{name}{rows}"))
        .collect::<String>();
    let [ana, luis, eva] = of(",{s}");
    let [first, second, third] = of("{n}\t{a}\t{b}\n").map(|rows| format!("Tirada\tDado 1\tDado 2\n{rows}"));
    let sheets = [
        ("Léeme", "Lanza dos dados\nGrupo\t3\nTiradas\t60"),
        ("Ana", &first),
        ("Luis", &second),
        ("Eva", &third),
    ];
    for (by, content) in [
        (
            "--by name",
            format!("n,name,sum\n{}", of("{n},{w},{s}\n").concat().replace("7,Ana", "7,ANA")).into_bytes(),
        ),
        ("--by 1", of("{w};{a};{b}\n").concat().into()),
        ("--by name", format!("name,sum\n{once}").into()),
        ("--by name", format!("name{}\nAna{ana}\nLuis{luis}\nEva{eva}\n", throws(1, ",throw {n}")).into()),
        ("--by 1", format!("name;throws\nAna;{ana}\nLuis;{luis}\nEva;{eva}\n").into()),
        ("", workbook(&sheets)),
    ] {
        let (report, said) = of_bytes(&format!("--game 2d6 {by}"), content);
        let found = ["file", "throws", "verdict", "copy_of"].map(|name| column(&report["files"], name));
        let expected = json!([
            ["Ana", "Luis", "Eva"],
            [60, 60, 60],
            ["agrees", "agrees", "agrees"],
            [null, null, "Ana"]
        ]);
        assert_eq!(json!(found), expected, "{said}");
    }
    let (report, said) =
        of_bytes("--game d6 --by name", file("name,result\n<Ana,{a}\n>Luis,3\nLuis,tres\nLuis,2\n"));
    assert_eq!(column(&report["files"], "verdict"), json!(["agrees", "unreadable"]), "{said}");
    for content in [
        "name,result\n<Luis Suma,{a}\nAna,{b}\n>Class total,420\n",
        "name<,t{n}>\nLuis Suma<,{a}>\nAna<,{b}>\nTotal<,7>\n",
    ] {
        let (report, said) = of_bytes("--game d6 --by name", file(content));
        assert_eq!(column(&report["files"], "throws"), json!([60, 60]), "{said}");
    }
    let (report, said) =
        of_bytes("--game d6 --by name", "name,1,2,3,4,5,6\nAna,20,13,8,18,17,14\nLuis,15,15,15,15,15,15\n");
    assert_eq!(column(&report["files"], "verdict"), json!(["agrees", "too_even"]), "{said}");
}

#[test]
fn few_throws_may_be_alike_by_chance() {
    let dir = Workdir::new();
    dir.write("few", "1\n5\n3\n");
    dir.write("stuck", "6\n".repeat(100));
    dir.write("all", file("<{a}\n>"));
    dir.write("more", file("<{a}\n>4\n"));
    let report = checked(&dir, "few few stuck stuck more all", "--game d6").0;
    assert_eq!(column(&report["files"], "copy_of"), json!([null, null, null, null, null, "more"]));
}

/// Adds up the exact chance of every tally near the even one that is called too even.
#[test]
fn honest_dice_are_too_even_at_most_once_in_a_thousand_files() {
    let ln_factorial = |n: usize| (1..=n).map(|k| (k as f64).ln()).sum::<f64>();
    for (sides, throws, is_ever_said) in
        [(2, 100, false), (4, 20, false), (6, 30, true), (6, 32, false), (6, 60, true), (6, 120, true)]
    {
        let counts = |code: usize| {
            Vec::from_iter((0..sides).map(|at| throws / sides - 2 + code / 5_usize.pow(at as u32) % 5))
        };
        let mut tallies = Vec::from_iter((0..5_usize.pow(sides as u32)).map(counts));
        tallies.retain(|tally| tally.is_sorted() && tally.iter().sum::<usize>() == throws);
        let rows = tallies.iter().enumerate().flat_map(|(name, tally)| {
            (1..).zip(tally).map(move |(face, count)| format!("s{name},{face},{count}\n"))
        });
        let (report, said) = of_bytes(
            &format!("--game d{sides} --by name"),
            format!("name,face,count\n{}", String::from_iter(rows)),
        );
        let files = report["files"].as_array().unwrap();
        assert_eq!(files.len(), tallies.len(), "{said}");
        let chance = |tally: &[usize]| {
            let repeats = tally.chunk_by(usize::eq).map(<[_]>::len).chain(tally.iter().copied());
            let ways = ln_factorial(sides) + ln_factorial(throws) - repeats.map(ln_factorial).sum::<f64>();
            (ways - throws as f64 * (sides as f64).ln()).exp()
        };
        let even = tallies.iter().zip(files).filter(|(_, file)| file["verdict"] == "too_even");
        let total: f64 = even.map(|(tally, _)| chance(tally)).sum();
        assert!(total <= 0.001 && (total > 0.0) == is_ever_said, "d{sides}, {throws} throws: {total}");
    }
}

#[test]
fn cells_keep_their_types() {
    let saved = |last: &dyn Fn(&mut rust_xlsxwriter::Worksheet)| {
        let mut book = Workbook::new();
        let sheet = book.add_worksheet().write(0, 0, "payout").unwrap();
        last(sheet.write_column(1, 0, dice(1).iter().map(|[a, _]| *a)).unwrap());
        book.add_worksheet().set_hidden(true).write_column(0, 0, [1; 50]).unwrap();
        of_bytes("--game d6", book.save_to_buffer().unwrap())
    };
    assert_eq!(column(&saved(&|_| {}).0["files"], "throws"), json!([60]));
    let (date, format) =
        (ExcelDateTime::from_ymd(1900, 1, 3).unwrap(), Format::new().set_num_format("d/m/yy"));
    for (said, cell) in [
        (saved(&|sheet| drop(sheet.write(61, 0, true))).1, "TRUE"),
        (saved(&|sheet| drop(sheet.write_with_format(61, 0, &date, &format))).1, "1900-01-03"),
        (saved(&|sheet| drop(sheet.write(61, 0, Formula::new("1/0").set_result("#DIV/0!")))).1, "#DIV/0!"),
    ] {
        assert!(said.contains(&format!("line 62: `{cell}` is not a payout")), "{said}");
    }
}
