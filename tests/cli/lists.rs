//! Word lists as people save them. Each must give the same words, or an error that names the cause.

use std::io::Write;

use crate::workdir::Workdir;

/// They score 140 with Spanish tiles.
const WORDS: [&str; 12] = [
    "árbol",
    "baño",
    "calle",
    "chocolate",
    "código",
    "dado",
    "juego",
    "llave",
    "perro",
    "pingüino",
    "suerte",
    "zorro",
];

/// A line for each word, in which `{w}` is the word, `{W}` its capitals and `{n}` a number.
pub(crate) fn lines(pattern: &str) -> String {
    let line = |(n, word): (u32, &str)| {
        pattern.replace("{w}", word).replace("{W}", &word.to_uppercase()).replace("{n}", &n.to_string())
    };
    (1..).zip(WORDS).map(line).collect()
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

pub(crate) fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// The words that `score` finds, and what it says of the file. `file` may be followed by options.
#[track_caller]
pub(crate) fn read(file: &str, content: impl AsRef<[u8]>) -> (Vec<String>, String) {
    let dir = Workdir::new();
    dir.write(file.split(' ').next().unwrap(), &content);
    let output = dir.run(&format!("score {file} --format json --table words"), content.as_ref());
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{said}\n{}", String::from_utf8_lossy(content.as_ref()));
    let table: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let rows = table["words"].as_array().unwrap();
    (rows.iter().map(|row| row["word"].as_str().unwrap().to_owned()).collect(), said)
}

#[track_caller]
pub(crate) fn gives_the_words(file: &str, content: impl AsRef<[u8]>, notice: &str) {
    let (words, said) = read(&format!("{file} --tiles es"), &content);
    let words: Vec<String> = words.iter().map(|word| word.to_lowercase()).collect();
    assert_eq!(words, WORDS, "{said}");
    assert!(said.contains(notice), "no `{notice}` in: {said}");
    assert_eq!(said.lines().count(), 1, "{said}");
}

#[track_caller]
pub(crate) fn is_refused(file: &str, content: impl AsRef<[u8]>, phrases: &[&str]) {
    let dir = Workdir::new();
    dir.write(file.split(' ').next().unwrap(), content);
    let said = dir.failure(&format!("score {file} --out report"), 1);
    phrases.iter().for_each(|phrase| assert!(said.contains(phrase), "no `{phrase}` in: {said}"));
    assert!(!dir.path("report").exists());
}

#[test]
fn encodings_and_line_ends() {
    let plain = lines("{w}\n");
    gives_the_words("l.txt", &plain, "l.txt: UTF-8, plain list; 12 words; nothing skipped");
    gives_the_words(
        "l.txt --lang es",
        format!("#\n{plain}"),
        "lista simple; 12 palabras; líneas omitidas: 1 de comentario",
    );
    gives_the_words("l.txt", plain.trim_end(), "nothing skipped");
    gives_the_words("l.txt", lines("{w}\r"), "nothing skipped");
    gives_the_words("l.txt", format!("\u{feff}{}", lines("{w}\r\n")), "nothing skipped");
    gives_the_words("l.txt", lines("\u{feff}{w}\n"), "nothing skipped");
    gives_the_words("l.txt", plain.replace('á', "a\u{301}").replace('ñ', "n\u{303}"), "UTF-8");
    gives_the_words("-", latin1(&plain), "windows-1252 (guessed");
    gives_the_words("l.txt", utf16(&format!("\u{feff}{}", lines("{w}\r\n")), u16::to_le_bytes), "UTF-16LE");
    gives_the_words("l.txt", utf16(&format!("\u{feff}{plain}"), u16::to_be_bytes), "UTF-16BE");
    is_refused("l.txt", utf16(&plain, u16::to_le_bytes), &["UTF-16 without", "--encoding"]);
    gives_the_words("l.txt --encoding utf-16le", utf16(&plain, u16::to_le_bytes), "UTF-16LE");
    gives_the_words("-", [gzip(&plain[..7]), gzip(&plain[7..])].concat(), "UTF-8");
}

#[test]
fn a_late_first_accent_decides_the_encoding() {
    let text = "casa\n".repeat(100_000) + "baño\n";
    for bytes in [latin1(&text), text.into_bytes()] {
        assert_eq!(read("- --tiles es --min-length 4 --unique", bytes).0, ["casa", "baño"]);
    }
}

#[test]
fn capitals_that_pass_for_utf8_are_still_legacy_text() {
    let polish = ["PÓŁ", "STÓŁ", "PÓŁKÓŁ", "ŻABA", "KOŃ"];
    assert_eq!(read("l.txt --tiles pl", encoding_rs::ISO_8859_2.encode(&polish.join("\n")).0).0, polish);
    let portuguese = ["coração", "«AMANHÃ»", "você"];
    assert_eq!(read("l.txt --tiles pt", latin1(&portuguese.join("\n"))).0, portuguese);
}

#[test]
fn bytes_that_contradict_the_encoding_are_an_error() {
    let damaged = ["абажур\n".repeat(9000).as_bytes(), b"\xff\n"].concat();
    is_refused("l.txt --tiles ru", damaged, &["l.txt, line 9001", "not valid UTF-8", "--encoding"]);
}

#[test]
fn a_list_that_joins_two_encodings_is_refused_where_they_meet() {
    let cyrillic = |text| encoding_rs::WINDOWS_1251.encode(text).0.to_vec();
    let pairs = [
        ("es", latin1("niño\n"), "azúcar\n"),
        ("es", latin1("niño\r"), "собака"),
        ("ru", cyrillic("кот\nЕё\n"), "да\n"),
    ];
    for (tiles, legacy, utf8) in pairs {
        for times in [1, 40_000] {
            let file = format!("l.txt --tiles {tiles}");
            let place = |first: &[u8]| {
                format!("line {}:", times * first.iter().filter(|it| it.is_ascii_control()).count() + 1)
            };
            let joined = [&legacy.repeat(times), utf8.as_bytes()].concat();
            is_refused(&file, joined, &[&place(&legacy), utf8.trim(), "two encodings"]);
            let lines = format!("{}\n", utf8.trim());
            let joined = [lines.repeat(times).as_bytes(), &legacy].concat();
            is_refused(&file, joined, &[&place(lines.as_bytes()), "not valid UTF-8"]);
        }
    }
    assert_eq!(read("l.txt --tiles ru", cyrillic("кот\nЕЁ\nдом\n")).0, ["кот", "ЕЁ", "дом"]);
}

#[test]
fn a_guess_of_encoding_is_told_and_can_be_overruled() {
    assert!(read("l.txt", b"casa\nni\xf1o\n").1.contains("guessed"));
    assert_eq!(read("l.txt", b"caf\xe9").0, ["café"]);
    assert_eq!(read("l.txt --tiles pl --encoding cp1250", b"kot\n\xbf\xf3\xb3w\n").0, ["kot", "żółw"]);
    assert_eq!(read("l.txt", b"ni\xf1o\nCAF\xc9\xbb\n").0, ["niño", "CAFÉ»"]);
}

#[test]
fn titles_comments_and_padding() {
    let plain = lines("{w}\n");
    gives_the_words("l.txt", lines("# nota\n\n  {W}\u{a0}\t\n"), "skipped 12 comment, 12 blank");
    gives_the_words("l.txt", lines("{w}  # nota {n}\n"), "nothing skipped");
    gives_the_words(
        "l.txt",
        format!("Club de Toledo (2024)\nSegunda edición\n\n{plain}"),
        "2 title, 1 blank",
    );
    gives_the_words("l.txt", format!("Lista de palabras, por orden\n{plain}"), "1 title");
    gives_the_words("l.txt", format!("Animales\n========\n{plain}"), "1 title, 1 with no letter");
    gives_the_words("l.txt", format!("Animales\n\n{plain}"), "1 title, 1 blank");
    gives_the_words("l.txt", format!("Club de Toledo\n{plain}"), "1 title");
    gives_the_words("l.txt --skip-lines 1", format!("Animales\n{plain}"), "1 as asked");
}

#[test]
fn a_plain_list_keeps_every_entry() {
    for list in [
        "word\ncat\ndog",
        "ice cream\ncat\ndog\nhot dog",
        "a pedir de boca\nabad\nabeja",
        "don't\ne-mail\netc.\n¿qué?\ncat",
        "ice cream",
        "New York\ncat\ndog\nemu",
        "Paris\ncat\ndog\nemu",
        "apple\n\nbanana\ncherry",
    ] {
        let entries: Vec<&str> = list.lines().filter(|line| !line.is_empty()).collect();
        assert_eq!(read("l.txt", list).0, entries);
    }
    assert_eq!(read("l.txt --skip-lines 0", "word list\n\ncat\n").0, ["word list", "cat"]);
}

#[test]
fn counts_ranks_and_definitions() {
    gives_the_words("l.txt", lines("{w} {n}00\n"), "words with a count");
    gives_the_words("l.txt", lines("{w} {n},25\n"), "words with a count");
    gives_the_words("l.txt", lines("    {n} {w}\n"), "after a count");
    gives_the_words("l.txt", lines("- {w}\n"), "bullet");
    gives_the_words("l.txt", lines("{n}. {w} (1.5e-{n})\n").replace(['(', ')'], ""), "between numbers");
    gives_the_words("l.txt", format!("palabra veces\n{}", lines("{w} {n}\n")), "words with a count");
    gives_the_words("l.txt", lines("{w} véase la entrada, o no\n"), "definitions");
    gives_the_words("l.txt", lines("{w} - cosa\n"), "definitions");
    gives_the_words("l.txt", lines("{w}: una cosa, u otra\n"), "column 1");
    gives_the_words(
        "l.txt",
        format!("Club (2019). 1,200 words.\n\n{}", lines("{W}\tuna cosa, [n -S]\n")),
        "1 title",
    );
    gives_the_words(
        "l.txt",
        format!("Club de Toledo, 2019\n\n{}", lines("{W} una cosa [n -S]\n")),
        "1 title",
    );
    assert_eq!(read("l.txt", "ice cream 9\ncat 8\ndog 7\n").0, ["ice cream", "cat", "dog"]);
}

#[test]
fn tables() {
    gives_the_words("l.csv", format!("word,count\n{}", lines("{w},{n}\n")), "column 1 (`word`)");
    gives_the_words("l.csv", latin1(&format!("Orden;Palabra;Tasa\r\n{}", lines("{n};{w};9,00\r\n"))), "`;`");
    gives_the_words("-", format!("english\tpalabra\n{}", lines("thing\t{w}\n")), "column 2");
    gives_the_words("-", format!("voz,veces\n{}", lines("{w},{n}\n")), "1 header");
    gives_the_words("-", lines("{n},{w}\n"), "nothing skipped");
    gives_the_words("-", lines("\"{w}\"\n"), "nothing skipped");
    gives_the_words("l.csv", lines("{w}\r\n"), "nothing skipped");
    gives_the_words("l.csv", format!("Palabra\n{}", lines("{w}\n")), "1 header");
    gives_the_words(
        "l.csv",
        format!("sep=;\nMi clase;;\n;;\nid;word;\n{};;\n", lines("{n};{w};\n")),
        "1 blank",
    );
    gives_the_words("l.csv", lines("word,count\n{w},{n}\n"), "12 header");
    gives_the_words(
        "l.csv",
        format!("note,word\n{}", lines("\"a, \"\"b\"\"\nc,d\",{w}\n")),
        "12 continuing a cell",
    );
    assert_eq!(read("l.csv", "word,count\ncat,9\ndog,3\nsum,12\nmean,6\n\n").0, ["cat", "dog"]);
    assert_eq!(read("l.csv", "word,count\ncat,9\nsum,4\ntotal,2\n").0, ["cat", "sum", "total"]);
    gives_the_words("l.csv", format!("```csv\n{}```\n", lines("{w},{n}\n")), "2 comment");
    gives_the_words("l.csv", format!("word,count\nTotal,78\n{}", lines("{w},{n}\n")), "1 of totals");
    gives_the_words("l.txt", lines("{w} otra=nota, o dos\n").replace("e otra", "e"), "definitions");
    assert_eq!(read("l.csv", "word,12\ncat,9\n").0, ["word", "cat"]);
}

#[test]
fn two_columns_of_words_need_a_choice() {
    for pattern in ["thing,{w}\n", "thing\t{w}\n", "thing {w}\n"] {
        is_refused("l.txt", lines(pattern), &["l.txt, line 1", "--column 1", "--column 2"]);
        gives_the_words("l.txt --column 2", lines(pattern), "column 2");
        gives_the_words(
            "l.txt --column CASTELLANO",
            pattern.replace("{w}", "Castellano") + &lines(pattern),
            "1 header",
        );
    }
    gives_the_words("l.csv --column 2", format!("english,spanish\n{}", lines("thing,{w}\n")), "1 header");
    gives_the_words("l.txt --column word", format!("word\n{}", lines("{w}\n")), "1 header");
    gives_the_words("l.txt --column 1", lines("{w} una cosa, u otra\n"), "spaces");
    assert_eq!(read("l.txt --column line", "hot dog\nice cream\nbig top\n").0[1], "ice cream");
    is_refused("l.csv --column 3", lines("{w},{n}\n"), &["no column `3`"]);
    is_refused("l.csv --column nombre", lines("{w},{n}\n"), &["no column `nombre`"]);
}

#[test]
fn hunspell() {
    let dictionary = format!("12\n\tDiccionario de prueba\n{}", lines("{w}/SG po:noun\n"));
    gives_the_words("es.dic", &dictionary, "stems only");
    gives_the_words("-", &dictionary, "skipped 1 header, 1 comment");
    let names_first = format!("1001\n{}contar/RED\n", "Toledo\n".repeat(1000));
    assert_eq!(read("- --unique", names_first).0, ["Toledo", "contar"]);
    gives_the_words("es.dic.gz", gzip(lines("{w}\n")), "stems only");
}

#[test]
fn json() {
    let items = |pattern: &str| lines(&format!("{pattern},")).trim_end_matches(',').to_owned();
    let array = format!("[{}]", items(r#""{w}""#));
    gives_the_words("-", array.replace('ñ', "\\u00f1"), "JSON, words at `.[]`");
    gives_the_words("-", format!("// nota\n{array}"), "1 comment");
    gives_the_words("-", latin1(&array), "windows-1252");
    gives_the_words("-", format!("{{{}}}", items(r#""{w}": {n}"#)), "`keys`");
    gives_the_words("-", format!("{{{}}}", items(r#""{w}": "una cosa""#)), "`keys`");
    gives_the_words("-", format!("{{{}}}", items(r#""{n}": "{w}""#)), "`.[]`");
    gives_the_words("-", format!("{{{}}}", items(r#""{n}": ["{w}"]"#)), "`.[][]`");
    gives_the_words("-", format!(r#"{{"tags": ["x"], "lang": "es", "palabras": {array}}}"#), "`.palabras[]`");
    gives_the_words("-", format!(r#"{{"n": 12, "data": {array}}}"#), "`.data[]`");
    gives_the_words("-", format!("[{}]", items(r#"{"pos": "n", "word": "{w}"}"#)), "`.[].word`");
    gives_the_words("-", format!("[{}]", items(r#"[{n}, "{w}"]"#)), "`.[][1]`");
    gives_the_words("-", lines("{\"id\": {n}, \"voz\": \"{w}\"}\n"), "`.voz`");

    let two_lists = format!(r#"{{"easy": ["a", "b"], "hard": {array}}}"#);
    is_refused("l.json", &two_lists, &["--column", "--column easy, --column hard"]);
    gives_the_words("l.json --column hard", two_lists, "`.hard[]`");
    is_refused("l.json", "[\"a\",\n\"b\" \"c\"]", &["l.json, line 2", "JSON"]);
    is_refused("l.json", "[\"a\",\n\"b", &["l.json, line 2", "truncated"]);
}

#[test]
fn json_longer_than_the_sample() {
    let many = format!("[{}\"dog\"]", "\"cat\",".repeat(300_000));
    assert_eq!(read("l.json --unique", &many).0, ["cat", "dog"]);
    is_refused("l.json", format!(r#"{{"easy": {many}, "hard": ["quiz"]}}"#), &["--column"]);
}

#[test]
fn what_is_no_list_is_refused() {
    is_refused("l.txt", "", &["l.txt", "empty"]);
    is_refused("l.txt", "# nothing\n\n42\n", &["l.txt", "no words", "1 comment, 1 blank, 1 with no letter"]);
    is_refused("l.txt", b"cat\ndog\n\x7fELF\x02\0\0", &["l.txt, line 3", "binary"]);
    is_refused("l.xlsx", b"PK\x03\x04...", &["l.xlsx", "CSV"]);
    is_refused("l.gz", &gzip(lines("{w}\n"))[..40], &["l.gz", "truncated"]);
    is_refused("l.txt", b"ba\xc3\xb1o\nba\xc3", &["l.txt, line 2", "truncated"]);
    is_refused("l.txt", b"\xff\xfea\0\n\0b", &["l.txt, line 2", "truncated"]);
    is_refused("l.csv", "word,count\ncat,1\n\"dog,2\nemu,3\n", &["l.csv, line 3", "quote"]);
    assert!(Workdir::new().failure("score absent.txt", 1).contains("absent.txt"));
    assert!(Workdir::new().failure("score quiz", 1).contains("icosasim duel"));
    assert!(Workdir::new().failure("score .", 1).contains("folder"));
}

#[test]
fn limits_of_lines_and_words() {
    let after_many = |line: usize| "cat\n".repeat(50_000) + &"a".repeat(line) + "\ndog\n";
    is_refused("l.txt", after_many(65_537), &["l.txt, line 50001", "64 KiB"]);
    is_refused("l.txt", "a".repeat(3 << 20), &["l.txt, line 1", "64 KiB"]);
    assert!(read("l.txt --unique", after_many(65_536)).1.contains("1 over 255 letters"));
    let (words, said) = read("l.txt", format!("{}\n{}\n", "ñ".repeat(255), "a".repeat(256)));
    assert_eq!((words, said.contains("1 over 255 letters")), (vec!["ñ".repeat(255)], true));
}

#[test]
fn json_groups_lose_no_word() {
    let long = format!("[{}\"ant\"]", "\"ant\",".repeat(1500));
    for groups in [
        r#"{"a": ["ant"], "b": ["bat", "bee", "cat"]}"#,
        r#"{"2": ["ant", "bat"], "3": ["bee", "cat"]}"#,
        r#"[["ant"], ["bat", "bee", "cat"]]"#,
        &format!(
            r#"{{"a": {long}, "b": {}, "c": ["cat"]}}"#,
            long.replacen("ant", "bat", 1400).replace("ant", "bee")
        ),
    ] {
        assert_eq!(read("l.json --unique", groups).0, ["ant", "bat", "bee", "cat"]);
    }
    assert_eq!(
        read("l.json --column values", r#"{"x": ["a b", "c"], "yy": ["d", "e"]}"#).0,
        ["a b", "c", "d", "e"]
    );
    is_refused("l.json", r#"{"cat": "feline", "dog": ["canine", "follow"], "emu": "bird"}"#, &["keys"]);
}

#[test]
fn a_slash_in_a_table_does_not_make_it_hunspell() {
    gives_the_words("l.csv", format!("palabra;nota\n{}", lines("{w};{n}/10\n")), "column 1");
    gives_the_words("-", format!("word,pos\n{}", lines("{w},N/V\n")), "column 1");
}

#[test]
fn an_entry_is_not_taken_for_a_header() {
    assert_eq!(
        read("l.txt", "cat: a feline\n\ndog: a canine\n\nterm: a period\n\nemu: a bird\n").0,
        ["cat", "dog", "term", "emu"]
    );
    let glossary = "casa;house\nperro;dog\n\npalabra;word\ngato;cat\n";
    is_refused("l.txt", glossary, &["--column 1"]);
    assert_eq!(read("l.txt --column 1", glossary).0, ["casa", "perro", "palabra", "gato"]);
    gives_the_words("l.csv", format!("Club, 2024\n\nword,veces\n{}", lines("{w},{n}\n")), "1 title");
    gives_the_words(
        "l.csv --column 1",
        format!("Vocabulario;;\n;;\nEspañol;Inglés;\n{}", lines("{w};thing;\n")),
        "2 title, 1 header",
    );
}

#[test]
fn a_dash_ends_a_defined_phrase() {
    let list = "el perro - the dog\nice cream – a dessert - cold\ncat (n) - a feline\n";
    assert_eq!(read("l.txt", list).0, ["el perro", "ice cream", "cat"]);
}

#[test]
fn what_could_be_read_two_ways_is_not_guessed() {
    is_refused("l.txt", "AA AB AD AE\nBA BE BI\nDA DE DO\n", &["l.txt, line 1", "--text"]);
    is_refused("l.csv", "Palabra;Word\nperro;dog\nniño;boy\n", &["--column 1", "--column 2"]);
    for labels in ["A1,cat\nA2,dog\nB1,ice cream\n", "Basic,cat\nBasic,dog\nBasic,ice cream\nBasic,emu\n"] {
        is_refused("l.csv", labels, &["--column 2"]);
    }
}

#[test]
fn digits_symbols_and_stray_definitions_are_pointed_out() {
    let list = "06-dealer\nand/or\nC#\nmp3\naap\nnoot\nmies\nwim\nzus\n";
    let (words, said) = read("l.txt", list);
    assert_eq!(words, ["aap", "noot", "mies", "wim", "zus"]);
    assert!(said.contains("4 with digits or symbols (`06-dealer`, `and/or`, `C#`)"), "{said}");
    assert_eq!(read("l.txt --column line", list).0.len(), 9);
    is_refused("l.txt", "AA#\nAB\nOK+\n", &["`AA#`", "--column line"]);
    assert!(read("l.txt", "AA\nAAH to exclaim\nAAHED\nAAHING\nAB\n").1.contains("--column 1"));
}
