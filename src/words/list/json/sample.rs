//! Parses the start of a JSON text, keeping what came before the sample was cut off.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

/// Enough values of one array or object to judge it by.
const MAX_ITEMS: usize = 1000;

#[derive(Debug, Default)]
pub(super) enum Node {
    /// Where the sample ended.
    #[default]
    Cut,
    /// A number, a boolean or null.
    Scalar,
    Text(String),
    Array(Vec<Node>),
    Object(Vec<(String, Node)>),
}

/// The values at the top: one, or one a line.
pub(super) fn documents(head: &[u8]) -> Vec<Node> {
    let mut parser = serde_json::Deserializer::from_slice(head);
    let mut documents = Vec::new();
    while documents.len() < MAX_ITEMS && parser.end().is_err() {
        let mut node = Node::Cut;
        let is_whole = node.deserialize(&mut parser).is_ok();
        if is_whole || documents.is_empty() {
            documents.push(node);
        }
        // A real error comes up again in the walk, which reports it.
        if !is_whole {
            break;
        }
    }
    documents
}

impl<'de> DeserializeSeed<'de> for &mut Node {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

/// The methods of a `Visitor` for numbers, booleans and null, each of which calls `$action`.
macro_rules! visit_scalars {
    ($action:ident) => {
        visit_scalars!($action: visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_unit());
    };
    ($action:ident: $($method:ident($($value:ty)?)),*) => {$(
        fn $method<E: Error>(self $(, _: $value)?) -> Result<(), E> {
            self.$action();
            Ok(())
        }
    )*};
}
pub(super) use visit_scalars;

impl Node {
    fn become_scalar(&mut self) {
        *self = Self::Scalar;
    }

    fn is_worth_keeping(&self, items: usize) -> bool {
        items < MAX_ITEMS && !matches!(self, Self::Cut)
    }
}

impl<'de> Visitor<'de> for &mut Node {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    visit_scalars!(become_scalar);

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        *self = Node::Text(text.to_owned());
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<(), A::Error> {
        let mut items = Vec::new();
        loop {
            let mut item = Node::Cut;
            let more = array.next_element_seed(&mut item);
            if item.is_worth_keeping(items.len()) {
                items.push(item);
            }
            if !matches!(more, Ok(Some(()))) {
                *self = Node::Array(items);
                return more.map(drop);
            }
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let mut fields = Vec::new();
        let mut read_fields = || {
            while let Some(key) = object.next_key::<String>()? {
                let mut value = Node::Cut;
                let read = object.next_value_seed(&mut value);
                if value.is_worth_keeping(fields.len()) {
                    fields.push((key, value));
                }
                read?;
            }
            Ok(())
        };
        let read = read_fields();
        *self = Node::Object(fields);
        read
    }
}
