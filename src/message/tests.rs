use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use super::catalogue::CATALOGUES;
use super::{FieldStyle, Locale, Message};

/// Each key with its attributes and the arguments that it shows. Translations of the built-in games are
/// left out, since the English stands in the games' files.
fn outline(parts: [&str; 2]) -> BTreeMap<&str, BTreeSet<&str>> {
    let (mut outline, mut key) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
    for line in
        parts.into_iter().flat_map(str::lines).filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        key = if line.starts_with(' ') { key } else { line.split(' ').next().unwrap() };
        let names = line.split('$').skip(1).filter_map(|rest| rest.split([' ', '}', ',', ')']).next());
        let attribute = line.trim_start().split(' ').next().filter(|word| word.starts_with('.'));
        outline.entry(key).or_default().extend(names.filter(|name| !name.ends_with("-n")).chain(attribute));
    }
    outline.retain(|key, _| !key.starts_with("game-") && !["decimal-mark", "group-mark"].contains(key));
    outline
}

/// The source of the library and the binary, less their tests.
fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        _ if path.file_stem().is_some_and(|name| name == "tests") => String::new(),
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => {
            fs::read_to_string(path).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned()
        }
    }
}

#[test]
fn every_catalogue_has_every_message_with_the_same_arguments() {
    let english = outline(CATALOGUES[0].1);
    for &(language, source) in CATALOGUES {
        assert_eq!(Locale::from_tag(language).unwrap().language(), language);
        let other = outline(source);
        let differing: BTreeSet<_> =
            english.keys().chain(other.keys()).filter(|&key| english.get(key) != other.get(key)).collect();
        assert!(differing.is_empty(), "`{language}` differs from `en` in {differing:?}");
    }
}

/// A string in the source is taken for a key if it starts as some key does, such as `error-`.
#[test]
fn the_source_and_the_catalogues_have_the_same_keys() {
    let (english, source) =
        (outline(CATALOGUES[0].1), source(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")));
    let is_key =
        |text: &&str| text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c));
    let written: BTreeSet<&str> = source.split('"').filter(is_key).collect();
    let families: BTreeSet<&str> = english.keys().filter_map(|key| Some(key.split_once('-')?.0)).collect();
    let is_of_a_family = |key: &str| {
        key.split_once('-').is_some_and(|(family, rest)| families.contains(family) && !rest.is_empty())
    };
    let is_other_name = |key: &str| ["one-in"].contains(&key);
    let missing = written.iter().filter(|&&key| is_of_a_family(key) && !english.contains_key(key));
    assert_eq!(
        missing.filter(|key| !is_other_name(key)).collect::<Vec<_>>(),
        [&""; 0],
        "not in the catalogues"
    );

    let is_diagnostic = |key: &&&str| key.starts_with("error-") || key.starts_with("warning-");
    let unused = english.keys().filter(is_diagnostic).filter(|&key| !written.contains(key));
    assert_eq!(unused.collect::<Vec<_>>(), [&""; 0], "not in the source");
}

#[test]
fn a_front_end_chooses_how_fields_are_spelt() {
    let offer = |value| Message::new("offer-set").with("field", "min_length").with("value", value);
    let said = |style, value| Locale::default().with_fields(style).say(&offer(value));
    assert_eq!(
        [said(FieldStyle::Keyword, "7"), said(FieldStyle::Flag, "7")],
        ["`min_length=7`", "--min-length 7"]
    );
    assert_eq!(said(FieldStyle::Flag, "$a b"), r#"--min-length "\$a b""#);
}

#[test]
fn numbers_follow_the_region() {
    let spelt = |tag| Locale::from_tag(tag).unwrap().digits("-8265.125").replace('\u{a0}', " ");
    assert_eq!(["en", "en_GB.UTF-8"].map(spelt), ["-8,265.125"; 2]);
    assert_eq!(["es", "es_EC.UTF-8", "ES-es", "es_ES@euro"].map(spelt), ["-8 265,125"; 4]);
    assert_eq!(["es-MX", "es-419", "es-Latn-mx", "en-EC"].map(spelt), ["-8 265.125"; 4]);
    assert_eq!(["4e-180", "-1e100"].map(|number| Locale::default().digits(number)), ["4e-180", "-1e100"]);
    assert_eq!([Locale::from_tag("en"), Locale::from_tag("fr")], [Some(Locale::default()), None]);
}

#[test]
fn counts_take_their_plural() {
    let said = |tag, count| Locale::from_tag(tag).unwrap().say(&Message::count("players", count));
    assert_eq!([said("en", 1), said("en", 0), said("en", 1001)], ["1 player", "0 players", "1,001 players"]);
    assert_eq!([said("es", 1), said("es", 2)], ["1 jugador", "2 jugadores"]);
}
