//! Decides the layout of a list, once, from a sample of its first lines. docs/words.md has the rules.

mod audit;
mod choose;
mod columns;
mod sample;
mod spaced;
mod table;
mod title;

pub(super) use columns::{names_counts, no_column, unclear_part, word_column, word_columns};
pub(super) use sample::Sample;

use super::plan::Plan;
use super::{Form, json};
use crate::Diagnostic;
use crate::input::{Split, Text};

/// The plan for a `file` that starts with `text`.
pub(super) fn plan(text: &str, file @ Text { settings, .. }: &Text) -> Result<Plan, Diagnostic> {
    let mut sample = Sample { text, file, settings, start: 0, split: Split::SPACES, rows: Vec::new() };
    if settings.text {
        return Ok(Plan::new(Form::Text, "layout-text", &[]));
    } else if let Some(plan) = json::plan(&sample)? {
        return Ok(plan);
    }
    sample = sample.split_by(Split::SPACES);
    if sample.rows.is_empty() {
        return Ok(Plan::new(Form::Plain, "layout-plain", &[]));
    } else if let start @ 1.. = title::end_of_notice(&sample)
        && choose::program(&sample).is_none()
        && choose::hunspell(&sample).is_none()
    {
        sample = Sample { start, ..sample }.split_by(Split::SPACES);
    }
    audit::audited(&sample)
}
