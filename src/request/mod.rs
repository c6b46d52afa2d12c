//! What a front end asks for, as data.

mod command;
mod json;
mod shell;

use std::ffi::{OsStr, OsString};
use std::path::Path;

pub use command::{Arity, Command, Field};

use crate::{Diagnostic, Offer};

/// A command and its fields, which [`run`](crate::run) turns into a report.
///
/// A field is named as its option on the command line is, with `_` for `-`. Its values are text, as a
/// person would type them, so that every front end takes the same spellings and gives the same errors.
/// With serde a request is one object, such as `{"command": "odds", "game": "2d6"}`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Request {
    command: Command,
    /// A switch that is on has an empty value.
    fields: Vec<(String, OsString)>,
}

impl Request {
    /// The command, with every field at its default.
    pub fn new(command: Command) -> Self {
        Self { command, fields: Vec::new() }
    }

    /// Adds a value to a field.
    pub fn with(mut self, field: &str, value: impl AsRef<OsStr>) -> Self {
        self.push(field, value.as_ref());
        self
    }

    pub(crate) fn push(&mut self, field: &str, value: &OsStr) {
        self.fields.push((field.to_owned(), value.to_owned()));
    }

    /// Turns a switch on.
    pub fn with_switch(self, field: &str) -> Self {
        self.with(field, "")
    }

    /// What is asked for.
    pub fn command(&self) -> Command {
        self.command
    }

    /// Each field that was given, once for each value, in order.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &OsStr)> {
        self.fields.iter().map(|(field, value)| (field.as_str(), value.as_os_str()))
    }

    /// Whether the field was given.
    pub fn has(&self, field: &str) -> bool {
        self.values(field).next().is_some()
    }

    /// The values of a field.
    pub fn values<'a>(&'a self, field: &'a str) -> impl Iterator<Item = &'a OsStr> {
        Vec::from_iter(self.fields().filter(|&(name, _)| name == field).map(|(_, value)| value)).into_iter()
    }

    /// Every value that may name a file. `-` is standard input, where the host has one.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let names_files = |name| self.command.field(name).is_some_and(|field| field.names_files);
        self.fields().filter(move |&(name, _)| names_files(name)).map(|(_, value)| Path::new(value))
    }

    /// The request as `offer` would have it. `None` if the offer leaves something to the front end: a text to
    /// put in its place, or a value to ask for.
    pub fn mended(&self, offer: &Offer) -> Option<Self> {
        let arity = |name| self.command.field(name).map(|field| field.arity);
        let mut mended = self.clone();
        match offer {
            Offer::Set(field, value) => {
                // Of settings such as `n=3`, only that of the same name is replaced.
                let name = |value: &OsStr| value.to_string_lossy().split('=').next().map(str::to_owned);
                let is_replaced =
                    |old: &OsStr| arity(field) != Some(Arity::Many) || name(old) == name(value.as_ref());
                mended.fields.retain(|(other, old)| other != field || !is_replaced(old));
                Some(mended.with(field, value))
            }
            Offer::Field(field) => (arity(field) == Some(Arity::Switch)).then(|| mended.with_switch(field)),
            Offer::Command(command, added) => {
                mended.command = Command::named(command)?;
                mended.fields.retain(|(field, _)| mended.command.field(field).is_some());
                Some(added.iter().fold(mended, |mended, (field, value)| mended.with(field, value)))
            }
            Offer::Rewrite(_) | Offer::Texts(_) => None,
        }
    }

    /// Refuses fields that the command lacks, and those that do not go together.
    pub fn check(&self) -> Result<(), Diagnostic> {
        let refuse = |error: &str, field: &str, other: &str| {
            let error = Diagnostic::new(error).with("command", self.command.name()).with("field", field);
            error.with("other", other).usage()
        };
        for (name, value) in self.fields() {
            let field = self.command.field(name).ok_or_else(|| refuse("error-unknown-field", name, ""))?;
            if field.arity == Arity::One && self.values(name).count() > 1 {
                return Err(refuse("error-repeated-field", name, ""));
            }
            if field.arity == Arity::Switch && !value.is_empty() {
                return Err(refuse("error-switch-value", name, ""));
            }
            if let Some(other) = field.excludes.iter().find(|other| self.has(other)) {
                return Err(refuse("error-conflicting-fields", name, other));
            }
            if let Some(other) = field.needs.iter().find(|other| !self.has(other)) {
                return Err(refuse("error-needed-field", name, other).offering([Offer::Field(other)]));
            }
        }
        if let Some(field) = self.command.fields().find(|field| field.is_required && !self.has(field.name)) {
            return Err(refuse("error-missing-field", field.name, "").offering([Offer::Field(field.name)]));
        }
        if self.files().filter(|file| *file == Path::new("-")).count() > 1 {
            return Err(Diagnostic::new("error-standard-input-twice").usage());
        }
        Ok(())
    }

    /// What `parse` makes of each value of a field.
    pub(crate) fn parse_all<T>(&self, field: &str, parse: ParseValue<T>) -> Result<Vec<T>, Diagnostic> {
        let parsed = |value: &OsStr| {
            let text = value.to_str().ok_or_else(|| Diagnostic::new("error-not-unicode"));
            text.and_then(parse).map_err(|error| error.in_field(field, &value.to_string_lossy()))
        };
        self.values(field).map(parsed).collect()
    }

    /// What `parse` makes of the value of a field.
    pub(crate) fn parse<T>(&self, field: &str, parse: ParseValue<T>) -> Result<Option<T>, Diagnostic> {
        Ok(self.parse_all(field, parse)?.pop())
    }

    pub(crate) fn text(&self, field: &str) -> Result<Option<String>, Diagnostic> {
        Ok(self.texts(field)?.pop())
    }

    pub(crate) fn texts(&self, field: &str) -> Result<Vec<String>, Diagnostic> {
        self.parse_all(field, |text| Ok(text.to_owned()))
    }
}

type ParseValue<T> = fn(&str) -> Result<T, Diagnostic>;
