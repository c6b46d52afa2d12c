//! A request as one JSON object: `command`, and a key for each field.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::{Arity, Command, Request};
use crate::Diagnostic;

/// A larger float has lost digits, so that it would give another seed than the one that was meant.
const MAX_FLOAT: f64 = (1u64 << 53) as f64;

impl Request {
    /// Reads an object such as `{"command": "odds", "game": "(n)d6", "set": {"n": 3}}`. A value is text, a
    /// number, `true` for a switch, a list of values, or an object of settings. `null` and `false` are left out.
    pub fn from_json(json: &str) -> Result<Self, Diagnostic> {
        Self::from_value(&serde_json::from_str(json).unwrap_or(Value::Null))
    }

    fn from_value(json: &Value) -> Result<Self, Diagnostic> {
        let command = json["command"].as_str().and_then(Command::named);
        let (command, fields) = command.zip(json.as_object()).ok_or_else(|| {
            let commands: Vec<&str> = Command::all().map(Command::name).collect();
            Diagnostic::new("error-not-a-request").with("commands", commands.join(", ")).usage()
        })?;
        let mut request = Self::new(command);
        for (field, json) in fields.iter().filter(|(field, _)| *field != "command") {
            let values: Option<Vec<String>> = match json {
                Value::Null | Value::Bool(false) => continue,
                Value::Bool(true) => Some(vec![String::new()]),
                Value::Array(items) => items.iter().map(text).collect(),
                Value::Object(settings) => {
                    settings.iter().map(|(name, value)| Some(format!("{name}={}", text(value)?))).collect()
                }
                Value::Number(_) | Value::String(_) => text(json).map(|text| vec![text]),
            };
            let values = values
                .ok_or_else(|| Diagnostic::new("error-json-value").in_field(field, &json.to_string()))?;
            request = values.iter().fold(request, |request, value| request.with(field, value));
        }
        Ok(request)
    }
}

fn text(json: &Value) -> Option<String> {
    match json {
        Value::String(text) => Some(text.clone()),
        // With an exponent, 1.125 cannot be taken for a number with thousands.
        Value::Number(number) if number.is_f64() => (number.as_f64())
            .filter(|number| number.abs() < MAX_FLOAT)
            .map(|number| if number.fract() == 0.0 { number.to_string() } else { format!("{number:e}") }),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

impl Serialize for Request {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = Map::new();
        object.insert("command".to_owned(), self.command().name().into());
        for (name, _) in self.fields() {
            let values: Vec<_> = self.values(name).map(|value| value.to_string_lossy()).collect();
            let value = match (self.command().field(name).map(|field| field.arity), &values[..]) {
                (Some(Arity::Switch), [value]) if value.is_empty() => true.into(),
                (Some(Arity::One), [value]) => value.clone().into(),
                _ => values.into(),
            };
            object.insert(name.to_owned(), value);
        }
        object.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Request {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_value(&Value::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
