//! From the text of a game to its model, in passes. None imports one that comes after it.
//!
//! | pass | from | to |
//! | --- | --- | --- |
//! | `definition` | TOML | a `Definition`, whose expressions are still text |
//! | `parse` | each expression | its tree of `Syntax` |
//! | `resolve` | each name in a tree | its `Binding` |
//! | `check` | trees and bindings | a list of `Term`s, each with a type |
//! | `lower` | terms | the graph's nodes and pools, with constants worked out |
//! | `lint` | all of these | warnings, and refusals of what is valid but can hardly be meant |

use std::path::Path;
use std::sync::Arc;

use super::check::check;
use super::definition::{Code, Combine, Definition};
use super::lint::lint;
use super::lower::lower;
use super::mistake::{Checked, Mistake};
use super::parse::parse;
use super::resolve::resolve;
use crate::Diagnostic;
use crate::model::{Evaluator, Extent, GameFile, Label, Meaning, Model, Shape, Sources, Wording};

pub(super) fn compile(file: GameFile) -> Result<Model, Diagnostic> {
    let (sources, definition) = read(&file);
    let parses = |bytes: &Extent, text: &str| {
        let mut file = file.clone();
        let texts = [Some(&mut file.text), file.of.as_mut(), file.given.as_mut()];
        texts
            .into_iter()
            .flatten()
            .nth(sources.index(bytes))
            .into_iter()
            .for_each(|old| text.clone_into(old));
        read(&file).1.is_ok_and(|definition| parse(&definition, &file).is_ok())
    };
    let placed = |mistake: Mistake| mistake.placed(&sources, &parses);

    let definition = definition.map_err(placed)?;
    let trees = parse(&definition, &file).map_err(placed)?;
    let resolution = resolve(&definition, &file, &trees).map_err(placed)?;
    let params = resolution.params(&definition, &file)?;
    let typed = check(&definition, &trees, &resolution).map_err(placed)?;
    let lowered = lower(&definition, &typed).map_err(placed)?;
    let warnings = lint(&definition, &file, &trees, &resolution, &typed, &lowered).map_err(placed)?;
    let warnings = warnings.into_iter().map(placed).collect();

    let (reads_stake, size) = (resolution.reads_stake, typed.size);
    let Definition { name, about, unit, stake, names, outline, combine, .. } = definition;
    let stem = || Path::new(&file.origin).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    // What is reported in place of the payout is not money.
    let is_payout = file.of.is_none();
    let (name, unit) = (name.unwrap_or_else(stem), unit.filter(|_| is_payout));
    let label = |(variable, name): (usize, &String)| Label {
        name: name.clone(),
        shape: Shape::One(variable),
        meaning: Meaning::Number(1),
    };
    let states = lowered.rounds.iter().flat_map(|rounds| &rounds.names).enumerate().map(label).collect();
    let model = Model {
        stake: file.stake.or(stake.map(|(stake, _)| stake)).filter(|_| is_payout),
        params,
        graph: lowered.graph.into(),
        rules: lowered.payout.rules.into(),
        rules_add_up: combine == Combine::Sum,
        reads_stake,
        payout: lowered.payout.total,
        scale: lowered.payout.scale,
        is_condition: lowered.payout.is_condition,
        results: None,
        by: None,
        version: 1,
        given: lowered.given,
        rounds: lowered.rounds,
        size,
        wording: Arc::new(Wording {
            name,
            about,
            unit,
            sources,
            places: lowered.places,
            names,
            lets: Vec::new(),
            states,
            warnings,
            outline,
        }),
        file: file.into(),
    };
    let first_throw = Evaluator::new(&model);
    first_throw.dice().map_err(|fault| first_throw.in_state(fault))?;
    Ok(model)
}

fn read(file: &GameFile) -> (Sources, Checked<Definition>) {
    let mut sources = Sources::default();
    sources.add(if file.is_expression { "expression" } else { &file.origin }, &file.text);
    let mut alone = |origin, text: &Option<String>| {
        text.as_ref().map(|text| Code::alone(text, sources.add(origin, text)))
    };
    let (of, given) = (alone("of", &file.of), alone("given", &file.given));
    let definition = if file.is_expression {
        Ok(Definition::paying(Code::alone(&file.text, 0)))
    } else {
        Definition::read(&file.text)
    };
    (sources, definition.map(|definition| Definition { of, given, ..definition }))
}
