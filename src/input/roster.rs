//! A class list: one person on each row, among titles, numbers, addresses and marks.

use std::cmp::Reverse;
use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::names::{MEANS, TOTALS, has, is_among, plain, words};
use super::table::{MAX_TITLE_ROWS, Row, likeliest, share};
use super::{Cell, CellKind, Input, Settings, Split, Text, column_number, excerpt, tokens};
use crate::message::{Argument, Message};
use crate::{Diagnostic, Offer, Progress};

pub(crate) const MAX_NAMES: usize = 5000;
const MAX_NAME_CHARACTERS: usize = 120;
const MAX_COLUMNS: usize = 100;

/// The words of a heading over names. It has one of the first three kinds, and no word of any other.
const SURNAME: &str = "apellido apellidos surname surnames last lastname family paterno materno sobrenome cognom cognoms \
    cognome nachname";
const GIVEN: &str =
    "nombre nombres name names first firstname given forename nom nome prenom vorname fullname";
const PERSON: &str = "alumno alumna alumnos alumnas alumnado estudiante estudiantes student students pupil pupils learner \
    participante participantes participant nomina persona person aluno alumne eleve schuler integrante integrantes \
    miembros member members jugador jugadores player players kids children ninos";
const FILLER: &str = "y e and de del la el of the s a as o primer primero segundo er do middle pila";
const WHOLE: &str = "completo completos full";
const OTHER_HEADINGS: &str =
    "id codigo code matricula numero number nota calificacion mark grade score edad age";
/// What a title or a footer says, and no name does.
const REMARKS: &str = "lista listado relacion clase curso grupo grado seccion paralelo asignatura materia colegio instituto \
    escuela universidad profesor profesora docente tutor tutora firma fecha pagina matematicas estadistica class list \
    equipo team roster course group grade period section school teacher page points possible math maths statistics";
/// These only spare the user a question: nothing is left out for not being among them.
const FIRST_NAMES: &str = include_str!("../../data/first-names.txt");

/// The names in a class list, in its order.
#[derive(Clone, Debug)]
pub(crate) struct Roster {
    pub(crate) file: String,
    pub(crate) settings: Settings,
    /// No two are alike, even but for case and accents.
    pub(crate) names: Vec<String>,
    /// Those of them that were given a number to make that so.
    pub(crate) doubles: Vec<String>,
    /// The rows with words that were not taken for names, apart from a header that is plainly one.
    pub(crate) skipped: Vec<String>,
}

/// What a heading says that its column holds.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Surname,
    Given,
    Person,
    Whole,
}

impl Roster {
    pub(crate) fn read(input: Input, progress: &Progress) -> Result<Self, Diagnostic> {
        let (file, settings) = (input.name.clone(), input.settings.clone());
        let (names, skipped) = names(input, progress).map_err(|error| error.of_file(&file))?;
        let (mut taken, mut doubles) = (HashSet::<String>::new(), Vec::new());
        let written: HashSet<String> = names.iter().map(|name| plain(name)).collect();
        let distinct = |name: String| {
            if taken.insert(plain(&name)) {
                return name;
            }
            let mut numbered = (2..).map(|number| format!("{name} ({number})"));
            let free = numbered.find(|name| !written.contains(&plain(name)) && taken.insert(plain(name)));
            doubles.extend(free.clone());
            free.unwrap_or(name)
        };
        let names = names.into_iter().map(distinct).collect();
        Ok(Self { file, settings, names, doubles, skipped })
    }

    /// How many names there are, and the first and the last, so that a wrong guess is seen.
    pub(crate) fn message(&self) -> Message {
        let message =
            Message::new("roster-read").with("file", self.file.as_str()).with("count", self.names.len());
        message.with("first", self.names.first().cloned()).with("last", self.names.last().cloned())
    }

    /// What became of the rows that are not plainly a name each.
    pub(crate) fn remarks(&self) -> impl Iterator<Item = Message> {
        const SHOWN: usize = 5;
        let lists = [("roster-doubles", &self.doubles), ("roster-skipped", &self.skipped)];
        lists.into_iter().filter(|(_, items)| !items.is_empty()).map(|(key, items)| {
            let quote = |text: &String| Message::new("roster-quoted").with("text", text.as_str()).into();
            let quoted = items.iter().take(SHOWN).map(quote);
            let more = (items.len() > SHOWN)
                .then(|| Message::new("roster-more").with("count", items.len() - SHOWN).into());
            Message::new(key).with("list", Argument::List(quoted.chain(more).collect()))
        })
    }
}

/// A row that outlasts the text that it came from.
struct Line {
    /// Without its text.
    row: Row<'static>,
    text: String,
    is_after_gap: bool,
}

/// The names, and the rows that were skipped.
fn names(input: Input, progress: &Progress) -> Result<(Vec<String>, Vec<String>), Diagnostic> {
    let mut text = Text::open(input, Some("es"), progress)?;
    let mut lines = lines(&mut text)?;
    let wanted = text.settings.column.as_deref();
    let titles = Vec::from_iter(lines.drain(..header_end(&lines, wanted)));
    let header = titles.last().map(|line| &line.row);
    check_titles(&titles)?;
    lines.retain(|line| header.is_none_or(|header| header.cells != line.row.cells));
    if let ([only], None, None) = (&lines[..], header, wanted)
        && only.row.filled().count() > 2
    {
        return Ok((only.row.filled().map(|cell| tidy(cell)).collect(), Vec::new()));
    }

    let columns = match (wanted, header) {
        (Some(wanted), _) => named_columns(header, wanted, &lines)?,
        (None, Some(header)) => headed_columns(header, &lines)?,
        (None, None) => likely_columns(&lines)?,
    };
    let mut names =
        lines.iter().map(|line| name_in(line, &columns, header)).collect::<Result<Vec<_>, _>>()?;
    drop_numbering(&mut names);
    drop_remarks(&mut names, &lines, header.is_some());
    if names.iter().filter(|name| !name.is_empty()).count() > MAX_NAMES {
        return Err(too_many());
    } else if header.is_none() && text.settings.skip_lines.is_none() && is_first_odd(&names, &lines) {
        let (first, error) = (&lines[0].row, Diagnostic::new("error-heading-or-name"));
        let offers = [first.line, 0].map(|lines| Offer::set("skip_lines", lines));
        return Err(error.with("row", first.shown()).on_line(first.line).offering(offers));
    }

    let unnamed = lines.iter().zip(&names).filter(|(_, name)| name.is_empty()).map(|(line, _)| line);
    let is_known = |line: &&Line| {
        line.row.filled().any(|cell| part(cell).is_some())
            || (wanted.is_some() && header.is_some_and(|it| it.line == line.row.line))
    };
    let skipped = titles.iter().filter(|line| !is_known(line)).chain(unnamed).map(|line| line.row.shown());
    let skipped = skipped.filter(|text| text.contains(char::is_alphabetic)).collect();
    names.retain(|name| !name.is_empty());
    if names.is_empty() { Err(Diagnostic::new("error-no-names")) } else { Ok((names, skipped)) }
}

fn too_many() -> Diagnostic {
    Diagnostic::new("error-too-many-names").with("most", MAX_NAMES)
}

fn lines(text: &mut Text) -> Result<Vec<Line>, Diagnostic> {
    let head = text.head()?;
    let split = likeliest(&head, text.settings.splits()).first().copied().unwrap_or(Split::WHOLE_LINES);
    let (mut lines, mut is_after_gap) = (Vec::new(), false);
    text.each_row(split, &mut |row| {
        let is_empty = !row.cells.iter().any(|cell| cell.contains(char::is_alphanumeric));
        if !is_empty && !row.is_comment() && !row.text.starts_with("sep=") {
            let kept = Row::of(row.line, row.cells.iter().take(MAX_COLUMNS).map(Cell::detached));
            lines.push(Line { row: kept, text: row.text.chars().take(1000).collect(), is_after_gap });
        }
        is_after_gap = is_empty;
        if lines.len() > 2 * MAX_NAMES { Err(too_many()) } else { Ok(()) }
    })?;
    Ok(lines)
}

fn part(heading: &str) -> Option<Part> {
    let has = |list| has(heading, &[list]);
    words(heading)
        .iter()
        .all(|word| is_among(word, &[SURNAME, GIVEN, PERSON, FILLER, WHOLE]))
        .then_some(())?;
    match (has(SURNAME), has(GIVEN), has(PERSON)) {
        (true, true, _) if has("nombre nombres and") || (has("first") && has("last")) => Some(Part::Whole),
        (true, ..) => Some(Part::Surname),
        (_, true, _) => Some(if has(WHOLE) { Part::Whole } else { Part::Given }),
        // `Student 1` is a name of sorts.
        (.., is_person) => (is_person && !heading.contains(char::is_numeric)).then_some(Part::Person),
    }
}

fn has_letters(cell: &Cell) -> bool {
    cell.kind == CellKind::Text && cell.contains(char::is_alphabetic) && !cell.contains('@')
}

fn filled(lines: &[Line], at: usize) -> Vec<&Cell<'static>> {
    lines.iter().map(|line| line.row.cell(at)).filter(|cell| !cell.is_empty()).collect()
}

/// How many rows the titles and the header take. Without a header, it is none.
fn header_end(lines: &[Line], wanted: Option<&str>) -> usize {
    let top = || (0..lines.len().min(MAX_TITLE_ROWS)).rev();
    let is_wanted =
        |cell: &str| wanted.is_some_and(|it| column_number(it).is_none() && plain(it) == plain(cell));
    let is_new = |at: usize| lines[..at].iter().all(|above| above.row.cells != lines[at].row.cells);
    let has_heading =
        |&at: &usize| is_new(at) && lines[at].row.filled().any(|it| part(it).is_some() || is_wanted(it));
    // A heading that is not known still stands out above a numbering, codes or addresses. Above marks it may be
    // a pupil who was absent.
    let stands_out = |&at: &usize| {
        let (row, is_datum) =
            (&lines[at].row, |cell: &str| cell.contains(|c: char| c.is_numeric() || c == '@'));
        let is_over_data = |column: usize| {
            let below = filled(&lines[at + 1..], column);
            let is_numbering = below.iter().zip(1..).all(|(cell, number)| cell.whole() == Some(number));
            let is_data = is_numbering
                || share(10, &below, |cell| cell.contains('@') || cell.matches(char::is_numeric).count() > 3)
                || is_among(&plain(row.cell(column)), &[OTHER_HEADINGS]);
            !row.cell(column).is_empty()
                && below.len() * 2 >= lines.len() - at
                && is_data
                && share(6, &below, |cell| is_datum(cell))
        };
        row.filled().count() * 2 > lines.last().map_or(0, |last| last.row.cells.len())
            && !row.filled().any(|cell| is_datum(cell))
            && (0..row.cells.len()).any(is_over_data)
    };
    // Of headings that are as wide, it is the first above names, or else the last.
    let is_plain = |line: &Line| !line.row.filled().any(|cell| part(cell).is_some() || is_said(cell));
    let over_names = |at: usize| lines.get(at + 1..at + 3).is_some_and(|below| below.iter().all(is_plain));
    let rank =
        |&at: &usize| (Reverse(lines[at].row.filled().count()), if over_names(at) { at } else { usize::MAX });
    let known = top().filter(has_heading).min_by_key(rank);
    known.or_else(|| top().rev().find(stands_out)).map_or(0, |at| at + 1)
}

/// Refuses a header below what may be names, as when it was sorted with them. It is the last of `titles`.
fn check_titles(titles: &[Line]) -> Result<(), Diagnostic> {
    let Some((Line { row: header, is_after_gap: false, .. }, above)) = titles.split_last() else {
        return Ok(());
    };
    let at = header.cells.iter().position(|cell| part(cell).is_some()).unwrap_or(0);
    let is_name = |line: &&Line| {
        line.row.filled().count() == header.filled().count()
            && has_letters(line.row.cell(at))
            && !line.row.cell(at).contains(char::is_numeric)
            && !line.row.filled().any(|cell| is_said(cell))
    };
    if above.iter().filter(is_name).count() < 2 {
        return Ok(());
    }
    let error = Diagnostic::new("error-heading-among-names").with("row", header.shown());
    Err(error.on_line(header.line).offering([Offer::set("skip_lines", header.line - 1)]))
}

/// Whether the first name may be a heading: it lacks a trait of all the others, or it has no common first name and
/// is one word or alone out of order.
fn is_first_odd(names: &[String], lines: &[Line]) -> bool {
    let Some((first, rest)) = names.split_first() else { return false };
    let rest = Vec::from_iter(rest.iter().filter(|name| !name.is_empty()));
    let traits = |name: &str| {
        let ends_as_a_name =
            !name.rsplit(' ').next().is_some_and(|last| last.starts_with(char::is_lowercase));
        [name.contains(' '), name.contains(','), name.contains(char::is_lowercase), ends_as_a_name]
    };
    let lacks = |at: usize| rest.len() > 1 && !traits(first)[at] && rest.iter().all(|name| traits(name)[at]);
    let is_astray =
        rest.len() > 5 && rest.is_sorted_by_key(|name| plain(name)) && plain(first) > plain(rest[0]);
    let is_strange = !has(first, &[FIRST_NAMES]) && (is_astray || !(first.contains(' ') || rest.is_empty()));
    !first.is_empty() && !lines[0].text.contains(char::is_numeric) && (is_strange || (0..4).any(lacks))
}

/// The columns that the user named: one, or several with commas between.
fn named_columns(header: Option<&Row>, wanted: &str, lines: &[Line]) -> Result<Vec<usize>, Diagnostic> {
    let find = |name: &str| {
        let at = header.map_or_else(|| column_number(name), |header| header.column(name));
        at.filter(|&at| !filled(lines, at).is_empty())
    };
    let found =
        find(wanted).map(|at| vec![at]).or_else(|| wanted.split(',').map(|name| find(name.trim())).collect());
    let headings = header.into_iter().flat_map(Row::filled).take(8).map(|name| Offer::set("column", &**name));
    found.ok_or_else(|| Diagnostic::new("error-no-names-in-column").with("column", wanted).offering(headings))
}

/// The columns whose headings say that they hold names, or else the likely ones.
fn headed_columns(header: &Row, lines: &[Line]) -> Result<Vec<usize>, Diagnostic> {
    let of = |wanted: &[Part]| {
        let is_wanted = |&at: &usize| part(header.cell(at)).is_some_and(|part| wanted.contains(&part));
        let columns = (0..header.cells.len()).filter(is_wanted);
        Vec::from_iter(columns.filter(|&at| share(5, &filled(lines, at), |cell| has_letters(cell))))
    };
    let parted = of(&[Part::Surname, if of(&[Part::Given]).is_empty() { Part::Person } else { Part::Given }]);
    let columns = Some(of(&[Part::Whole])).filter(|whole| !whole.is_empty()).unwrap_or(parted);
    // Two lists side by side, or the pupils beside their parents.
    let is_twice = |(place, &at): (usize, &usize)| {
        let heading = header.cell(at);
        part(heading) != Some(Part::Surname) && columns[..place].iter().any(|&it| header.cell(it) == heading)
    };
    if columns.iter().enumerate().any(is_twice) {
        return Err(unclear(columns));
    }
    if columns.is_empty() { likely_columns(lines) } else { Ok(columns) }
}

/// Without headings, they are the first columns of words that tell people apart, or a lone column of anything.
fn likely_columns(lines: &[Line]) -> Result<Vec<usize>, Diagnostic> {
    let width = lines.iter().map(|line| line.row.cells.len()).max().unwrap_or(0);
    let used = Vec::from_iter((0..width).filter(|&at| !filled(lines, at).is_empty()));
    let is_wordy = |at: usize, allows_digits: bool| {
        let cells = filled(lines, at);
        let kinds = HashSet::<&str>::from_iter(cells.iter().map(|cell| &***cell)).len();
        let is_category = (kinds == 1 && cells.len() > 2) || (kinds <= 4 && cells.len() >= 3 * kinds);
        let is_word = |cell: &&Cell| {
            let has_digit = cell.trim_start_matches(|c: char| !c.is_alphabetic()).contains(char::is_numeric);
            has_letters(cell) && cell.len() > 1 && (allows_digits || !has_digit)
        };
        !is_category && share(6, &cells, is_word)
    };
    // A title may stand alone in its column.
    let is_full = |at: usize| filled(lines, at).len() * 2 > lines.len();
    let find = |allows_digits| used.iter().copied().find(|&at| is_full(at) && is_wordy(at, allows_digits));
    let Some(first) = find(false).or_else(|| find(true)) else {
        return if used.len() <= 1 { Ok(used) } else { Err(unclear(used)) };
    };
    one_name(
        Vec::from_iter((first..width).take(4).take_while(|&at| at == first || is_wordy(at, false))),
        lines,
    )
}

/// The `columns`, if they are a word and another, or if first names are in the last alone. Otherwise the last may
/// as well be a town or a parent.
fn one_name(columns: Vec<usize>, lines: &[Line]) -> Result<Vec<usize>, Diagnostic> {
    let [ref before @ .., last] = columns[..] else { return Ok(columns) };
    let rows = Vec::from_iter(lines.iter().map(|line| &line.row).filter(|row| !row.cell(last).is_empty()));
    let known = |at: usize| rows.iter().filter(|row| has(row.cell(at), &[FIRST_NAMES])).count();
    let are_two_words = before.len() == 1 && share(6, &rows, |row| !row.cell(before[0]).contains(' '));
    if are_two_words || before.iter().all(|&at| known(at) * 2 < known(last)) {
        return Ok(columns);
    }
    let up_to = |&end: &usize| Vec::from_iter((before[0]..=end).map(|at| (at + 1).to_string())).join(",");
    let error = Diagnostic::new("error-name-or-more").with("cell", excerpt(rows[0].cell(last)));
    Err(error.on_line(rows[0].line).offering(columns.iter().map(|end| Offer::set("column", up_to(end)))))
}

fn unclear(columns: Vec<usize>) -> Diagnostic {
    Diagnostic::new("error-unclear-names")
        .offering(columns.into_iter().take(8).map(|at| Offer::set("column", (at + 1).to_string())))
}

/// The name on a row, which may be empty. A comma follows the surnames where they come first.
fn name_in(line: &Line, columns: &[usize], header: Option<&Row>) -> Result<String, Diagnostic> {
    let row = &line.row;
    let has_comma =
        |a: usize, b: usize| line.text.contains(&format!("{}, {}", &**row.cell(a), &**row.cell(b)));
    let part_of = |at: usize| header.and_then(|header| part(header.cell(at)));
    // `Ruiz, Ana` without quotes is one cell too many.
    let is_wide = header.is_some_and(|header| row.cells.len() > header.cells.len());
    let spilt = columns.last().filter(|&&last| is_wide && has_comma(last, last + 1)).map(|last| last + 1);
    let (mut name, mut before) = (String::new(), None);
    for at in columns.iter().copied().chain(spilt).filter(|&at| !row.cell(at).is_empty()) {
        if row.cell(at).kind == CellKind::Error {
            return Err(Diagnostic::new("error-not-a-name").with("cell", &**row.cell(at)).on_line(row.line));
        }
        if let Some(before) = before.replace(at) {
            let is_inverted = [part_of(before), part_of(at)] == [Some(Part::Surname), Some(Part::Given)];
            name += if is_inverted || (part_of(at).is_none() && has_comma(before, at)) { ", " } else { " " };
        }
        name += row.cell(at);
    }
    if name.chars().count() > MAX_NAME_CHARACTERS {
        return Err(Diagnostic::new("error-not-a-name").with("cell", excerpt(&name)).on_line(row.line));
    }
    Ok(if name.contains(char::is_alphanumeric) { tidy(&name) } else { String::new() })
}

/// With single spaces, and with each accent on its letter.
fn tidy(name: &str) -> String {
    let words = tokens(name).flat_map(|word| word.split(crate::message::is_unprintable));
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ").nfc().collect()
}

/// Takes `1. ` or a bullet off each name, if most have one.
fn drop_numbering(names: &mut [String]) {
    let bare = |name: &str| {
        let rest = name.trim_start_matches(|c: char| c.is_ascii_digit());
        let bare = rest.trim_start_matches([' ', '.', ')', '-', '–', '*', '•']);
        (bare.len() < rest.len() && bare.starts_with(char::is_alphabetic)).then(|| bare.to_owned())
    };
    if share(6, names, |name| bare(name).is_some()) {
        names.iter_mut().for_each(|name| *name = bare(name).unwrap_or_else(|| name.clone()));
    }
}

/// Whether it reads as a title or a footer does.
fn is_said(text: &str) -> bool {
    let (words, is_known) = (words(text), |word: &String| is_among(word, &[REMARKS, PERSON, TOTALS, MEANS]));
    // One such word may be a surname, as in `Page, Ann` and `Ann Page`.
    let signs =
        words.iter().filter(|word| is_known(word)).count() + usize::from(text.contains(char::is_numeric));
    signs > 1 || text.contains(':') || (words.first().is_some_and(is_known) && !text.contains(','))
}

/// Empties the titles and footers that stand in the column of names. Each shows by a trait that few names have.
fn drop_remarks(names: &mut [String], lines: &[Line], has_header: bool) {
    let has_digit = |name: &String| name.contains(char::is_numeric);
    let lacks_letters = |name: &String| !name.contains(char::is_alphabetic);
    let (says, counts) = (!share(6, names, |name| is_said(name)), !share(6, names, has_digit));
    let spells = !share(6, names, lacks_letters);
    let is_remark =
        |name: &String| name.is_empty() || (says && is_said(name)) || (spells && lacks_letters(name));
    let titles =
        names.iter().take_while(|name| is_remark(name) || (!has_header && counts && has_digit(name))).count();
    // So does a first line that stands apart, with one word or one cell where the others have more.
    let sizes = |at: usize| [tokens(&names[at]).count(), lines[at].row.filled().count()];
    let others = Vec::from_iter(1..lines.len());
    let is_short = |kind: usize| sizes(0)[kind] == 1 && share(9, &others, |&at| sizes(at)[kind] > 1);
    let above_gap =
        usize::from(!has_header && lines.get(1).is_some_and(|it| it.is_after_gap) && (0..2).any(is_short));
    let end = names.len() - names.iter().rev().take_while(|name| is_remark(name)).count();
    let kept = titles.max(above_gap)..end;
    // Among the names, only a heading or the like of `Group B` is surely none.
    let is_group = |name: &str| is_said(name) && words(name).iter().skip(1).all(|word| word.len() == 1);
    for (at, name) in names.iter_mut().enumerate() {
        if !kept.contains(&at) || (says && (part(name).is_some() || is_group(name))) {
            name.clear();
        }
    }
}
