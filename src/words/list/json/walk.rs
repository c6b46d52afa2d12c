//! Walks a JSON text along a path, and gathers the words at its end into batches.

use std::fmt;
use std::io::Read;

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::Batch;
use super::path::Step;
use super::sample::visit_scalars;
use crate::words::list::Skip;
use crate::words::list::chunk::MAX_LINE_BYTES;
use crate::words::text::trim;

const BATCH_BYTES: usize = 64 << 10;

/// Calls `send` with each batch, until it returns `false`.
pub(super) fn walk(
    text: impl Read,
    path: &[Step],
    send: &mut dyn FnMut(Batch) -> bool,
) -> serde_json::Result<()> {
    let mut parser = serde_json::Deserializer::from_reader(text);
    let mut out = Out { batch: Batch::default(), send };
    loop {
        Walk { path, out: &mut out, may_be_list: true }.deserialize(&mut parser)?;
        match parser.end() {
            Ok(()) => return out.flush(),
            Err(error) if error.is_io() => return Err(error),
            Err(_) => {}
        }
    }
}

struct Out<'a> {
    batch: Batch,
    send: &'a mut dyn FnMut(Batch) -> bool,
}

impl Out<'_> {
    fn word<E: Error>(&mut self, text: &str) -> Result<(), E> {
        let text = trim(text);
        // A word is passed on as a line, and must stay within the limit of one.
        if text.len() > MAX_LINE_BYTES {
            self.batch.account.skip(Skip::OverLimit);
        } else if text.contains(['\n', '\r']) {
            self.batch.account.skip(Skip::SeveralLines);
        } else {
            self.batch.lines.extend(text.chars().map(|c| if c == '\0' { '?' } else { c }));
            self.batch.lines.push('\n');
        }
        if self.batch.lines.len() >= BATCH_BYTES { self.flush() } else { Ok(()) }
    }

    fn flush<E: Error>(&mut self) -> Result<(), E> {
        if (self.send)(std::mem::take(&mut self.batch)) { Ok(()) } else { Err(E::custom("nobody listens")) }
    }
}

/// One value, with what is left of the path.
struct Walk<'a, 'b> {
    path: &'a [Step],
    out: &'a mut Out<'b>,
    /// `false` for the other values of an object that should hold only one list.
    may_be_list: bool,
}

impl<'b> Walk<'_, 'b> {
    fn down(&mut self) -> Walk<'_, 'b> {
        Walk { path: &self.path[1..], out: self.out, may_be_list: true }
    }

    /// Accounts for a value that has no word where the path says.
    fn no_word(self) {
        if self.may_be_list {
            self.out.batch.account.skip(Skip::NoColumn);
        }
    }
}

impl<'de> DeserializeSeed<'de> for Walk<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Walk<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    visit_scalars!(no_word);

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        if self.path.is_empty() && self.may_be_list {
            return self.out.word(text);
        }
        self.no_word();
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<(), A::Error> {
        if !self.may_be_list {
            return Err(A::Error::custom("the key of a list, values"));
        }
        let (mut index, mut found) = (0, self.path.first() == Some(&Step::Each));
        loop {
            let is_wanted = matches!(self.path.first(), Some(Step::Each))
                || self.path.first() == Some(&Step::Index(index));
            let item = if is_wanted {
                array.next_element_seed(self.down())?
            } else {
                array.next_element::<IgnoredAny>()?.map(drop)
            };
            if item.is_none() {
                break;
            }
            found |= is_wanted;
            index += 1;
        }
        if !found {
            self.no_word();
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<(), A::Error> {
        let step = self.path.first();
        let mut found = matches!(step, Some(Step::Each | Step::Keys));
        while let Some(key) = object.next_key::<String>()? {
            match step {
                Some(Step::Each) => object.next_value_seed(self.down())?,
                Some(Step::Field(wanted) | Step::OnlyList(wanted)) if *wanted == key => {
                    found = true;
                    object.next_value_seed(self.down())?;
                }
                Some(Step::OnlyList(_)) => {
                    object.next_value_seed(Walk { path: &[], out: self.out, may_be_list: false })?;
                }
                _ => {
                    if step == Some(&Step::Keys) {
                        self.out.word(&key)?;
                    }
                    object.next_value::<IgnoredAny>()?;
                }
            }
        }
        if !found {
            self.no_word();
        }
        Ok(())
    }
}
