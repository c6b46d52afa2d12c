//! Languages and regions: the words of a message, and the marks in a number.

use fluent_bundle::FluentArgs;
use fluent_syntax::ast::Pattern;

use super::catalogue::{Bundle, CATALOGUES, bundle};
use super::notation::Notation;
use super::{Argument, Cell, FieldStyle, Message};

/// The language of a report, and how its region writes numbers. The default is English.
///
/// ```
/// use icosasim::{analysis, report::Locale};
///
/// let model = icosasim::game::GameFile::built_in("icosahedra")?.model()?;
/// let solution = icosasim::exact::solve(&model, 1, &icosasim::Progress::new())?;
/// let mut report = analysis::solved(&model, &solution);
/// let ecuador = Locale::from_tag("es-EC").expect("Spanish is built in");
/// report.set_locale(ecuador);
/// assert_eq!(report.title(), "icosahedra: probabilidades exactas de 400 resultados");
/// assert!(report.findings()[0].text(ecuador).contains("(8,4)"));
/// # Ok::<(), icosasim::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Locale {
    catalogue: usize,
    decimal_mark: char,
    group_mark: char,
    fields: FieldStyle,
}

impl Default for Locale {
    fn default() -> Self {
        Self { catalogue: 0, decimal_mark: '.', group_mark: ',', fields: FieldStyle::default() }
    }
}

impl Locale {
    /// The codes of the languages that reports speak.
    pub fn languages() -> impl Iterator<Item = &'static str> {
        CATALOGUES.iter().map(|&(language, _)| language)
    }

    /// The locale of a tag such as `es`, `es-MX` or `es_EC.UTF-8`, if reports speak its language.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let mut parts = tag.split(['.', '@']).next()?.split(['-', '_']);
        let language = parts.next()?;
        let catalogue = Self::languages().position(|known| known.eq_ignore_ascii_case(language))?;
        // A part of four letters names a script.
        let region = parts
            .find(|part| part.len() < 4)
            .map_or("none".to_owned(), |code| format!("in-{}", code.to_uppercase()));
        let locale = Self { catalogue, ..Self::default() };
        let mark = |key| locale.say(&Message::new(key).with("region", region.as_str())).chars().next();
        Some(Self { decimal_mark: mark("decimal-mark")?, group_mark: mark("group-mark")?, ..locale })
    }

    /// The code of the language, such as `es`.
    pub fn language(self) -> &'static str {
        CATALOGUES[self.catalogue].0
    }

    /// The same locale, with the fields of a request spelt in this style.
    #[must_use]
    pub fn with_fields(self, fields: FieldStyle) -> Self {
        Self { fields, ..self }
    }

    /// English, with fields spelt as here. It is the language of CSV and JSON.
    pub(crate) fn of_data(self) -> Self {
        Self::default().with_fields(self.fields)
    }

    /// `message` in this language.
    pub fn say(self, message: &Message) -> String {
        let Some((bundle, pattern)) = self.pattern(message) else {
            debug_assert!(message.original.is_some(), "`{}` lacks {}", self.language(), message.key);
            return message.original.as_ref().unwrap_or(&message.key).clone();
        };
        let mut arguments = FluentArgs::new();
        for (name, argument) in &message.arguments {
            arguments.set(*name, self.argument(argument));
            if let Argument::Cell(Cell::Int(count)) = argument {
                arguments.set(format!("{name}-n"), *count as f64);
            }
        }
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{} in `{}`: {errors:?}", message.key, self.language());
        text
    }

    /// Whether the catalogue has `message`.
    #[doc(hidden)]
    pub fn has(self, message: &Message) -> bool {
        self.pattern(message).is_some()
    }

    fn pattern(self, message: &Message) -> Option<(&'static Bundle, &'static Pattern<&'static str>)> {
        let (key, attribute) =
            message.key.split_once('.').map_or((&*message.key, None), |(key, name)| (key, Some(name)));
        // Translations of what has its own words are all in the first part.
        let mut bundles = (0..=usize::from(message.original.is_none()))
            .map(|last| bundle(self.catalogue, self.fields, last));
        let (bundle, found) = bundles.find_map(|bundle| Some((bundle, bundle.get_message(key)?)))?;
        Some((bundle, attribute.map_or(found.value(), |name| Some(found.get_attribute(name)?.value()))?))
    }

    fn argument(self, argument: &Argument) -> String {
        match argument {
            Argument::Cell(Cell::Empty) => String::new(),
            Argument::Cell(Cell::Int(value)) => self.digits(&value.to_string()),
            Argument::Cell(Cell::BigInt(digits)) => self.digits(digits),
            Argument::Cell(Cell::Float(value)) => self.number(*value, Notation::natural(*value)),
            Argument::Cell(Cell::Text(text)) => text.clone(),
            Argument::Fixed(value, decimals) => self.number(*value, Notation::fixed(*value, *decimals)),
            Argument::Message(message) => self.say(message),
            Argument::Joined(items, joint) => {
                Vec::from_iter(items.iter().map(|item| self.argument(item))).join(joint)
            }
            Argument::Ungrouped(number) => self.digits(number).replace(self.group_mark, ""),
            Argument::List(items) => {
                let join = |list, (at, item): (usize, String)| {
                    let key = if at + 1 == items.len() { "list-last" } else { "list-next" };
                    if at == 0 {
                        item
                    } else {
                        self.say(&Message::new(key).with("list", list).with("item", item))
                    }
                };
                items.iter().map(|item| self.argument(item)).enumerate().fold(String::new(), join)
            }
        }
    }

    pub(crate) fn number(self, value: f64, notation: Notation) -> String {
        self.digits(&notation.spell(value))
    }

    /// A number as Rust writes it, with this region's marks.
    pub(crate) fn digits(self, number: &str) -> String {
        let first_digit = usize::from(number.starts_with('-'));
        let point = number.find(['.', 'e']).unwrap_or(number.len());
        let mut text = number.replace('.', self.decimal_mark.encode_utf8(&mut [0; 4]));
        for at in (first_digit + 1..point).rev().skip(2).step_by(3) {
            text.insert(at, self.group_mark);
        }
        text
    }
}
