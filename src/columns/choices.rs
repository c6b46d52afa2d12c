//! The choices of a game in a circuit. Best play is looked up, and a strategy is worked out like any rule.

use super::circuit::{Circuit, Wire};
use super::grid::{Grid, Numbering};
use super::groups::WireGroup;
use super::nodes::{PoolWires, Wiring};
use crate::best::{Play, Playbook};
use crate::model::{Aggregate, Choice, Id, Model, Modifier, Pick, Relation};

/// The most positions in the table of one choice, which is made again at each compilation.
const MAX_POSITIONS: u64 = 1 << 16;

/// How the choices of a game are made.
pub(super) enum Decider {
    /// Each has a rule, or there are none.
    ByRules,
    Best(Playbook),
}

impl Decider {
    /// `None` if columns cannot make the game's choices.
    pub(super) fn of(model: &Model) -> Option<Self> {
        match &model.choices {
            Some(choices) if choices.list.iter().any(|choice| matches!(choice.pick, Pick::Reroll { .. })) => {
                None
            }
            Some(choices) if !choices.are_all_ruled() => Playbook::of(model).map(Self::Best),
            _ => Some(Self::ByRules),
        }
    }

    /// Fills the pools of the choice with this place in a throw. Returns the flag of the lanes in which only the
    /// readable stream can make it.
    pub(super) fn choose(
        &self,
        circuit: &mut Circuit,
        wiring: &mut Wiring,
        model: &Model,
        at: usize,
    ) -> Wire {
        let choice = &model.choices().list[at];
        match (self, choice.rule) {
            (Self::Best(playbook), _) => look_up(circuit, wiring, model, playbook, at),
            (Self::ByRules, rule) => {
                follow(circuit, wiring, model, choice, rule.expect("every choice has a rule"))
            }
        }
    }
}

fn take(circuit: &mut Circuit, wiring: &mut Wiring, model: &Model, choice: &Choice, group: WireGroup) {
    let option = PoolWires { group, die: None, bad: circuit.constant(0) };
    choice.taken.into_iter().for_each(|id| wiring.pools[model.graph.pool_of(id)] = Some(option.clone()));
}

/// The members of a group in a row, ascending unless their order is to be kept.
fn in_a_row(circuit: &mut Circuit, group: &WireGroup, keeps_order: bool) -> WireGroup {
    let all = circuit.constant(group.members.len() as i64);
    let group = if keeps_order { group.clone() } else { circuit.modified(group, Modifier::KeepLowest, all) };
    WireGroup::first(circuit.in_a_row(&group), group.size)
}

/// As `Moment::ruled`, where the rule's option is offered and allowed.
fn follow(circuit: &mut Circuit, wiring: &mut Wiring, model: &Model, choice: &Choice, rule: Id) -> Wire {
    wiring.wire(circuit, [rule, choice.among]);
    let option = in_a_row(circuit, wiring.group(rule), false);
    let not_offered = circuit.without(&option, wiring.group(choice.among));
    let not_offered = circuit.aggregate(Aggregate::Size, &not_offered).0;
    let mut faults = vec![
        wiring.get(rule).1,
        wiring.get(choice.among).1,
        circuit.compare_constant(Relation::Greater, not_offered, 0),
    ];
    take(circuit, wiring, model, choice, option);
    if let Some(allow) = choice.allow {
        wiring.wire(circuit, [allow]);
        let (is_allowed, fault) = wiring.get(allow);
        faults.extend([circuit.not(is_allowed), fault]);
    }
    circuit.any(&faults)
}

/// As `Guide::choose`.
fn look_up(
    circuit: &mut Circuit,
    wiring: &mut Wiring,
    model: &Model,
    playbook: &Playbook,
    at: usize,
) -> Wire {
    let (chapter, choices) = (&playbook.chapters[at], model.choices());
    wiring.wire(circuit, chapter.known.iter().copied());
    // A group is its size and then its members, with zeros for those that are absent.
    let (mut key, mut widths) =
        (Vec::from_iter(playbook.variables.iter().map(|&it| wiring.state[it])), Vec::new());
    for &id in &chapter.known {
        let group = match model.graph.nodes[id].is_group() {
            true => in_a_row(circuit, wiring.group(id), choices.is_seen_in_order(&model.graph, id)),
            false => WireGroup::first(vec![wiring.get(id).0], circuit.constant(1)),
        };
        widths.push(group.members.len());
        key.push(group.size);
        key.extend(circuit.padded(&group, 0));
    }
    let positions = Grid::new(circuit, key);
    circuit.has_failed |= positions.size() > MAX_POSITIONS;
    let place = |play: &Play| {
        let mut key = play.state.clone();
        for (known, &width) in play.known.iter().zip(&widths) {
            key.push(known.len() as i64);
            key.extend((0..width).map(|member| known.get(member).copied().unwrap_or(0)));
        }
        positions.place(&key)
    };

    // Options are numbered from 1, so that 0 stands for a position that best play does not know.
    let (mut options, mut numbers) = (Numbering::<&[i64]>::default(), Vec::new());
    if !circuit.has_failed {
        numbers = vec![0; positions.size() as usize];
        for (play, place) in chapter.plays.iter().filter_map(|play| Some((play, place(play)?))) {
            numbers[place] = 1 + options.number(&play.option);
        }
    }
    let options = options.items;
    let number = if options.is_empty() {
        circuit.constant(0)
    } else {
        positions.look_up(circuit, &|place| numbers[place])
    };
    // An unknown position takes the first option, so that it widens no bounds.
    let mut field = |of: &dyn Fn(&[i64]) -> Option<i64>| {
        let filler = options.iter().find_map(|option| of(option)).unwrap_or(0);
        let entries = options.first().into_iter().chain(&options).map(|option| of(option).unwrap_or(filler));
        circuit.entry(&Vec::from_iter(entries.chain([filler])), number)
    };
    let (size, longest) =
        (field(&|option| Some(option.len() as i64)), options.iter().map(|option| option.len()).max());
    let members =
        (0..longest.unwrap_or(0)).map(|member| field(&|option| option.get(member).copied())).collect();
    take(circuit, wiring, model, &choices.list[at], WireGroup::first(members, size));
    let mut faults = Vec::from_iter(chapter.known.iter().map(|&id| wiring.get(id).1));
    faults.push(circuit.compare_constant(Relation::Equal, number, 0));
    circuit.any(&faults)
}
