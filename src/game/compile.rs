//! From the text of a game to its model, in passes.
//!
//! | pass | from | to |
//! | --- | --- | --- |
//! | `definition` | TOML | a `Definition`, whose expressions are still text |
//! | `parse` | each expression | its tree of `Syntax` |
//! | `resolve` | each name in a tree | its `Binding` |
//! | `check` | trees and bindings | `Term`s, each with a type; functions and loops are written out |
//! | `lower` | each term, as `check` makes it | the graph's nodes and pools, with constants worked out |
//! | `lint` | all of these | refusals of what could mean two things, and notes for the reports |

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::check::{PackedPayout, Typed, check};
use super::definition::{Code, Combine, Definition, RuleOfThumb, VERSION};
use super::lint::lint;
use super::mistake::{Checked, Mistake};
use super::offers::{Failure, Trial, explained};
use super::parse::parse;
use super::resolve::resolve;
use super::term::MAX_SCALE;
use crate::Diagnostic;
use crate::model::{By, Evaluator, GameFile, Id, Model, Node, Pool, Problem, Rule, Sources, Wording};

pub(super) fn compile(file: GameFile) -> Result<Model, Diagnostic> {
    let mut trial = Trial::default();
    let loaded = model(file.clone(), &mut trial);
    loaded.map_err(|failure| explained(failure, &file, &trial, model))
}

fn model(file: GameFile, trial: &mut Trial) -> Result<Model, Failure> {
    let (sources, definition) = read(&file);
    let placed = |mistake: Mistake| Failure::Mistake(mistake.into(), sources.clone());

    let definition = definition.map_err(placed)?;
    trial.is_unversioned = definition.version.is_none();
    let trees = parse(&definition, &file).map_err(placed)?;
    let resolution = resolve(&definition, &file, &trees).map_err(|mistake| placed(trees.habit(mistake)))?;
    let params = resolution.params(&definition, &file)?;
    let typed = check(&definition, &trees, &resolution).map_err(placed)?;
    trial.terms = typed.terms.len();
    let notes = lint(&definition, &file, &trees, &resolution, &typed).map_err(placed)?;

    let reads_stake = resolution.reads_stake;
    let Typed { graph, places, outcome, choices, names, states, size, attributes_read, .. } = typed;
    let read: HashSet<usize> = attributes_read.into_iter().map(|(section, _)| section).collect();
    let Definition { version, name, about, unit, stake, outline, combine, .. } = definition;
    let stem = || Path::new(&file.origin).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    // What is reported in place of the payout is not money, and nor is a name.
    let (paid, is_payout) = (&outcome.paid, file.of.is_none() && outcome.paid.results.is_none());
    let (name, unit) = (name.unwrap_or_else(stem), unit.filter(|_| is_payout));
    let results = paid.results.as_ref().map(|ids| ids.iter().map(|&id| names.text(id).to_owned()).collect());
    let lets = outcome.lets;
    let mut model = Model {
        stake: file.stake.or(stake.map(|(stake, _)| stake)).filter(|_| is_payout),
        params,
        graph: graph.into(),
        rules: paid.payout.rules.as_slice().into(),
        rules_add_up: combine == Combine::Sum && paid.results.is_none(),
        reads_stake,
        payout: paid.payout.total,
        scale: paid.payout.scale,
        is_condition: paid.is_condition,
        results,
        by: None,
        version: version.unwrap_or(VERSION),
        given: outcome.given,
        rounds: outcome.rounds,
        choices: choices.map(Arc::new),
        size,
        wording: Arc::new(Wording {
            name,
            about,
            unit,
            sources,
            places,
            names,
            lets,
            states,
            notes,
            outline,
        }),
        file: file.into(),
    };
    refuse_bad_pools(&model, &read)?;
    model.by = outcome.split.map(|split| by(&model, split));
    Ok(model)
}

/// `model` again, paying its payout and the second figure as one number.
fn by(model: &Model, split: PackedPayout) -> By {
    let default =
        model.rules.last().map(|rule| Rule { pays: split.always, paid: split.total, ..rule.clone() });
    let packed = Model {
        stake: None,
        rules: default.into_iter().collect(),
        payout: split.total,
        // The finest scale allows the largest whole numbers.
        scale: MAX_SCALE,
        is_condition: false,
        results: None,
        rounds: split.rounds,
        ..model.clone()
    };
    By { model: packed.into(), radix: split.radix, meaning: split.meaning }
}

/// Dice that are bad from the start are refused at once, unless `if` may keep them from being used.
/// `read` has the sections that some expression names. Nothing guards the others.
fn refuse_bad_pools(model: &Model, read: &HashSet<usize>) -> Result<(), Diagnostic> {
    let (graph, first_throw) = (&model.graph, Evaluator::new(model));
    let Err(first) = first_throw.dice() else { return Ok(()) };
    let next = model.rounds.iter().flat_map(|rounds| rounds.next.iter().copied());
    let mut waiting: Vec<Id> = next.chain([model.given.unwrap_or(model.payout)]).collect();
    let is_unread = |(index, pool): (usize, &Pool)| pool.faces.is_some() && !read.contains(&index);
    let mut is_used: Vec<bool> = graph.pools.iter().enumerate().map(is_unread).collect();
    let mut is_needed = vec![false; graph.nodes.len()];
    while let Some(id) = waiting.pop() {
        match graph.nodes[id] {
            _ if std::mem::replace(&mut is_needed[id], true) => {}
            Node::And(first, _) | Node::Or(first, _) | Node::If(first, ..) | Node::When(first, _) => {
                waiting.push(first)
            }
            Node::Dice(pool, _) => {
                is_used[pool] = true;
                waiting.push(graph.pools[pool].count);
            }
            ref node => waiting.extend(node.operands()),
        }
    }
    let used =
        first_throw.each_pool().zip(is_used).find_map(|(dice, is_used)| dice.err().filter(|_| is_used));
    // The limit on the dice of a throw is of them all.
    let is_too_many = first.problem == Problem::TooManyDice
        && graph.pools.iter().any(|pool| pool.node == first.node && graph.constant(pool.count).is_some());
    used.or((model.version == 1 || is_too_many).then_some(first))
        .map_or(Ok(()), |fault| Err(first_throw.in_state(fault)))
}

fn read(file: &GameFile) -> (Sources, Checked<Definition>) {
    let mut sources = Sources::default();
    sources.add(if file.is_expression { "expression" } else { &file.origin }, &file.text);
    let mut alone = |origin, text: &Option<String>| {
        text.as_ref().map(|text| Code::alone(text, sources.add(origin, text)))
    };
    let (of, given, by) = (alone("of", &file.of), alone("given", &file.given), alone("by", &file.by));
    let strategy =
        file.strategy.iter().map(|rule| RuleOfThumb::new(rule, sources.add("strategy", rule))).collect();
    let definition =
        if file.is_expression { Definition::spoken(&file.text) } else { Definition::read(&file.text) };
    let asked = |game: Definition| Definition {
        of,
        given,
        by,
        strategy,
        version: file.version.or(game.version),
        loops_by_faces: file.loops_by_faces,
        ..game
    };
    (sources, definition.map(asked))
}
