//! Makes the turn of a state. Each layer is made once for all the states that agree in what it reads.

use std::sync::Arc;

use foldhash::HashMap;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::budget::{BIG, Budget, LOOKUP, Unsolved};
use super::draw::{CardDraw, choose};
use super::layer::Layer;
use super::numbered::{Numbered, fingerprint};
use super::plan::PlayPlan;
use super::shares::{Shares, reduce};
use super::shortcut::Shortcut;
use super::throws::{Unfolder, trying};
use super::tree::{TurnTree, sign};
use super::turn::Turn;
use crate::model::{Id, Model, Node, Pick, Values};
use crate::stats::quotient;

/// With more distinct hands than these, a draw is not followed card by card.
const FEW_HANDS: u64 = 200;
/// The most kinds of hand whose payouts are remembered while the hands of a draw are gone through.
const MOST_KINDS: usize = 400_000;

pub(super) struct TurnBuilder<'a> {
    thrower: Unfolder<'a>,
    /// All that any layer reads of the state.
    key: Vec<Id>,
    turns: Numbered,
    /// A layer's place, the list that it starts from, and what it reads of the state.
    layer_keys: Numbered,
    layers: Vec<Arc<Layer>>,
    /// What the last phase reads of the state.
    endings: Numbered,
    /// By the choice and the ending, and the position: each option that has been met, ascending, and where it leads.
    after: HashMap<[u32; 2], Vec<[u32; 2]>>,
    /// The spread of a position after the last choice, by the ending.
    spreads: HashMap<[u32; 2], u32>,
    targets: LayerTargets,
    row: Vec<i64>,
}

/// Numbers what one layer leads to from 0.
#[derive(Default)]
struct LayerTargets {
    list: Vec<i64>,
    /// One more than the place in `list`, or 0.
    places: Vec<u32>,
}

impl LayerTargets {
    #[inline]
    fn place(&mut self, target: u32) -> u32 {
        if self.places.len() <= target as usize {
            self.places.resize(target as usize + 1, 0);
        }
        let place = &mut self.places[target as usize];
        if *place == 0 {
            self.list.push(target.into());
            *place = self.list.len() as u32;
        }
        *place - 1
    }

    fn close(
        &mut self,
        layer: &mut Layer,
        lists: &mut Numbered,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        (layer.targets, layer.width) = (lists.add(&self.list, budget)?, self.list.len());
        self.list.drain(..).for_each(|target| self.places[target as usize] = 0);
        Ok(())
    }
}

fn chance(part: &BigUint, whole: &BigUint) -> f64 {
    match part.to_u64().zip(whole.to_u64()).filter(|&(_, whole)| whole < 1 << 53) {
        Some((part, whole)) => part as f64 / whole as f64,
        // What can happen must not seem impossible.
        None => quotient(part, whole).max(f64::MIN_POSITIVE),
    }
}

impl<'a> TurnBuilder<'a> {
    pub(super) fn new(model: &'a Model, plan: PlayPlan) -> Self {
        let keys = plan.phases.iter().flat_map(|phase| phase.throw_key.iter().chain(&phase.choice_key));
        let key = std::collections::BTreeSet::from_iter(keys.copied()).into_iter().collect();
        let (turns, layer_keys, layers, endings, after, spreads, targets, row) = Default::default();
        Self {
            thrower: Unfolder::new(model, plan),
            key,
            turns,
            layer_keys,
            layers,
            endings,
            after,
            spreads,
            targets,
            row,
        }
    }

    pub(super) fn tree(&self) -> &TurnTree {
        &self.thrower.tree
    }

    pub(super) fn into_tree(self) -> TurnTree {
        self.thrower.tree
    }

    /// The number of the turn of the state in `values`.
    pub(super) fn turn(&mut self, values: &mut Values, budget: &mut Budget) -> Result<u32, Unsolved> {
        self.row.clear();
        sign(&self.thrower.model.graph, &self.key, values, &mut self.thrower.tree.faults, &mut self.row);
        budget.spend(LOOKUP + self.row.len() as u64)?;
        let number = self.turns.add(&self.row, budget)?;
        if number as usize == self.tree().turns.len() {
            let turn = self.build(values, budget)?;
            budget.keep(120 + 16 * turn.layers.len())?;
            self.thrower.tree.turns.push(turn);
        }
        Ok(number)
    }

    fn signed(&mut self, start: &[i64], ids: &[Id], values: &Values) -> Vec<i64> {
        let mut row = start.to_vec();
        sign(&self.thrower.model.graph, ids, values, &mut self.thrower.tree.faults, &mut row);
        row
    }

    fn build(&mut self, values: &mut Values, budget: &mut Budget) -> Result<Turn, Unsolved> {
        let tree = &mut self.thrower.tree;
        let (record, world) = (tree.records.add(&[], budget)?, tree.worlds.add(&[0], budget)?);
        tree.load_world(world, values);
        if let Some((draw, spreads)) = self.draw(values, budget)? {
            return Ok(Turn::new(vec![self.finish(spreads, budget)?.into()], Some(draw.into())));
        }
        let start = self.thrower.position(record, vec![(world, 1u8.into())], budget)?;
        let (mut list, mut layers) = (self.thrower.tree.lists.add(&[start.into()], budget)?, Vec::new());
        let last = self.thrower.choices.list.len();
        let ending = self.signed(&[], &self.tree().plan.phases[last].throw_key.clone(), values);
        let ending = self.endings.add(&ending, budget)?;
        for at in 0..=2 * last {
            let phase = &self.tree().plan.phases[at / 2];
            let ids = if at % 2 == 1 {
                phase.choice_key.clone()
            } else if at < 2 * last {
                phase.throw_key.clone()
            } else {
                Vec::new()
            };
            let ending = (at + 1 == 2 * last).then_some(ending);
            let key = self.signed(&[at as i64, list.into(), ending.unwrap_or(0).into()], &ids, values);
            budget.spend(4 * LOOKUP + 4 * key.len() as u64)?;
            let number = self.layer_keys.add(&key, budget)? as usize;
            if number == self.layers.len() {
                let layer = match at % 2 {
                    1 => self.choose(at / 2, list, ending, values, budget)?,
                    _ if at < 2 * last => self.arrive(at / 2, list, values, budget)?,
                    _ => self.finish(list, budget)?,
                };
                let shortcut = layer.shortcut.as_ref().map_or(0, |(net, _)| net.bytes());
                budget.keep(350 + layer.net.bytes() + 4 * layer.labels.len() + shortcut)?;
                self.layers.push(layer.into());
            }
            layers.push(self.layers[number].clone());
            list = self.layers[number].targets;
        }
        Ok(Turn::new(layers, None))
    }

    fn close(&mut self, mut layer: Layer, budget: &mut Budget) -> Result<Layer, Unsolved> {
        self.targets.close(&mut layer, &mut self.thrower.tree.lists, budget)?;
        for cells in [&mut layer.net.to, &mut layer.net.ends, &mut layer.labels] {
            cells.shrink_to_fit();
        }
        layer.net.chances.shrink_to_fit();
        Ok(layer)
    }

    /// Whether the choice is a reroll of dice that is worth a shortcut, since it will be weighed again and again.
    fn has_shortcut(&self, choice: usize) -> bool {
        let Unfolder { model, choices, .. } = &self.thrower;
        let is_shared = self.tree().plan.phases[..=choice + 1].iter().all(|phase| phase.throw_key.len() < 2);
        matches!(choices.list[choice].pick, Pick::Reroll { discards: None, .. })
            && model.has_rounds()
            && is_shared
    }

    /// From each of `list`, through the dice of a phase, to the positions at its choice. A position's edges
    /// ascend by their records.
    fn arrive(
        &mut self,
        phase: usize,
        list: u32,
        values: &mut Values,
        budget: &mut Budget,
    ) -> Result<Layer, Unsolved> {
        let (mut layer, list) = (Layer::default(), self.tree().lists.get(list).to_vec());
        for &position in &list {
            let mut leaves = self.thrower.unfold(phase, position as u32, values, budget)?.parts;
            leaves.sort_by_key(|&(leaf, _)| leaf);
            let mut edges = Vec::new();
            for alike in leaves.chunk_by(|a, b| a.0[0] == b.0[0]) {
                let worlds = alike.iter().map(|([_, world], weight)| (*world, weight.clone())).collect();
                let target = self.thrower.position(alike[0].0[0], worlds, budget)?;
                edges.push((target, alike.iter().map(|(_, weight)| weight).sum::<BigUint>()));
            }
            reduce(&mut edges);
            budget.spend(3 * BIG * edges.len() as u64)?;
            budget.fit(32 * layer.net.to.len() as u64)?;
            let total = edges.iter().map(|(_, weight)| weight).sum();
            for (target, weight) in edges {
                layer.net.to.push(self.targets.place(target));
                layer.net.chances.push(chance(&weight, &total));
                layer.labels.push(self.thrower.weight(weight, budget)?);
            }
            layer.net.end_node();
        }
        let mut layer = self.close(layer, budget)?;
        if phase > 0 && self.has_shortcut(phase - 1) && self.tree().plan.phases[phase].pools.is_empty() {
            self.shorten_throw(phase, &list, &mut layer, values, budget)?;
        }
        Ok(layer)
    }

    /// Throws the dice of a reroll one at a time, if the player knows the world before it and after.
    fn shorten_throw(
        &mut self,
        phase: usize,
        list: &[i64],
        layer: &mut Layer,
        values: &mut Values,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        let (tree, graph) = (&self.thrower.tree, &self.thrower.model.graph);
        let (targets, mut shortcut) = (tree.lists.get(layer.targets), Shortcut::new(layer));
        let Some(pool) = self.thrower.choices.list[phase - 1].rerolled(graph) else { return Ok(()) };
        let is_known = |&position: &i64| tree.positions.get(position as u32).len() == 3;
        if !(list.iter().chain(targets).all(is_known) && tree.plan.phases[phase].live.contains(&pool)) {
            return Ok(());
        }
        let load = |position: i64, values: &mut Values| {
            let again = tree.load_world(tree.positions.get(position as u32)[1] as u32, values);
            (again, values.faces[pool].clone())
        };
        for (node, &position) in list.iter().enumerate() {
            let edges = &layer.net.to[layer.net.edges(node)];
            let hands: HashMap<_, _> =
                edges.iter().map(|&to| (load(targets[to as usize], values).1, to)).collect();
            let (again, kept) = load(position, values);
            let kinds = match self.thrower.again(phase, again, values)? {
                Some((_, dice)) => self.thrower.deal_of(pool, &dice, &[]).kinds(budget)?,
                None => Vec::new(),
            };
            budget.spend(4 * BIG * (edges.len() * (kinds.len() + again + 1)) as u64)?;
            let tickets = kinds.iter().map(|&(_, tickets)| tickets).sum::<u64>() as f64;
            let chances = Vec::from_iter(kinds.iter().map(|&(_, some)| some as f64 / tickets));
            shortcut.add_throw(again, &chances, &|fallen| {
                let mut hand =
                    Vec::from_iter(kept.iter().copied().chain(fallen.iter().map(|&kind| kinds[kind].0)));
                graph.pools[pool].sort_by_look(&mut hand);
                hands[&hand]
            });
        }
        shortcut.offer(layer);
        Ok(())
    }

    /// The options that the plan leaves the player, in the world of `values`.
    fn options(
        &self,
        choice: usize,
        values: &mut Values,
        budget: &mut Budget,
    ) -> Result<Vec<Vec<i64>>, Unsolved> {
        let moment = self.thrower.model.moment(choice);
        let ruled = if self.tree().plan.follows_rules { moment.ruled(values)? } else { None };
        let (options, tried) = ruled.map_or_else(|| moment.options(values), |only| Ok((vec![only], 3)))?;
        budget.spend(trying(self.thrower.choices, choice, tried))?;
        Ok(options)
    }

    /// From each of `list` to the position after each option. After the last choice, which has an `ending`, it
    /// goes on to the spread of that position.
    fn choose(
        &mut self,
        choice: usize,
        list: u32,
        ending: Option<u32>,
        values: &mut Values,
        budget: &mut Budget,
    ) -> Result<Layer, Unsolved> {
        let (mut layer, mut menu, mut options) = (Layer::default(), 0, Vec::new());
        let (stage, mut after) = (choice as u32 + ending.unwrap_or(0), std::mem::take(&mut self.after));
        for position in self.tree().lists.get(list).to_vec() {
            if layer.labels.is_empty() || !self.tree().plan.phases[choice].has_fixed_options {
                // Every world of a position has the same options.
                self.tree().load_world(self.tree().positions.get(position as u32)[1] as u32, values);
                options.clear();
                for option in self.options(choice, values, budget)? {
                    options.push(i64::from(self.thrower.tree.groups.add(&option, budget)?));
                }
                menu = self.thrower.tree.records.add(&options, budget)?;
            }
            budget.spend(2 * LOOKUP + LOOKUP / 4 * options.len() as u64)?;
            budget.fit(8 * layer.net.to.len() as u64)?;
            let met = after.entry([stage, position as u32]).or_default();
            for &option in &options {
                let at = met.partition_point(|other| other[0] < option as u32);
                if met.get(at).is_none_or(|other| other[0] != option as u32) {
                    budget.spend((met.len() - at) as u64)?;
                    let target =
                        self.follow(choice, [position as u32, option as u32], ending, values, budget)?;
                    met.insert(at, [option as u32, target]);
                }
                layer.net.to.push(self.targets.place(met[at][1]));
            }
            layer.labels.push(menu);
            layer.net.end_node();
        }
        self.after = after;
        let mut layer = self.close(layer, budget)?;
        let (tree, written) = (self.tree(), &self.thrower.choices.list[choice]);
        if self.has_shortcut(choice)
            && written.allow.is_none()
            && tree.plan.phases[choice].choice_key.len() < 2
        {
            budget.spend(8 * BIG * layer.net.to.len() as u64)?;
            let mut shortcut = Shortcut::new(&layer);
            for (node, &menu) in layer.labels.iter().enumerate() {
                let options = Vec::from_iter(
                    tree.records.get(menu).iter().map(|&option| tree.groups.get(option as u32)),
                );
                shortcut.add_choice(&options, &layer.net.to[layer.net.edges(node)]);
            }
            shortcut.offer(&mut layer);
        }
        Ok(layer)
    }

    fn follow(
        &mut self,
        choice: usize,
        [position, option]: [u32; 2],
        ending: Option<u32>,
        values: &mut Values,
        budget: &mut Budget,
    ) -> Result<u32, Unsolved> {
        let (moment, tree) = (self.thrower.model.moment(choice), &mut self.thrower.tree);
        let (row, taken) = (tree.positions.get(position).to_vec(), tree.groups.get(option).to_vec());
        let (phase, known) = (&tree.plan.phases[choice], tree.records.get(row[0] as u32));
        let record =
            Vec::from_iter(phase.carried.iter().map(|&at| known.get(at).copied().unwrap_or(option.into())));
        let (live, mut worlds, one) = (phase.live_after.clone(), Shares::new(), BigUint::from(1u8));
        budget.spend(3 * BIG * (row.len() as u64 / 2 + 1))?;
        budget.keep(64)?;
        for &[world, weight] in row[1..].as_chunks().0 {
            tree.load_world(world as u32, values);
            let again = moment.take(values, &taken);
            worlds.add(
                Unfolder::world(tree, &live, again, values, budget)?,
                tree.weights[weight as usize].clone(),
                &one,
            );
        }
        let record = tree.records.add(&record, budget)?;
        let mut target = self.thrower.position(record, worlds.parts, budget)?;
        if let Some(key) = ending.map(|ending| [ending, target]) {
            if !self.spreads.contains_key(&key) {
                let leaves = self.thrower.unfold(choice + 1, target, values, budget)?;
                self.spreads.insert(key, self.thrower.spread(leaves, budget)?);
            }
            target = self.spreads[&key];
        }
        Ok(target)
    }

    /// From each of a list of spreads to its classes.
    fn finish(&mut self, list: u32, budget: &mut Budget) -> Result<Layer, Unsolved> {
        let (mut layer, Unfolder { tree, spreads, .. }) = (Layer::default(), &self.thrower);
        for &spread in tree.lists.get(list) {
            let edges = spreads.get(spread as u32).as_chunks().0;
            budget.spend(BIG * (1 + edges.len() as u64))?;
            budget.fit(32 * layer.net.to.len() as u64)?;
            let total = edges.iter().map(|&[_, weight]| &tree.weights[weight as usize]).sum();
            for &[class, weight] in edges {
                layer.net.to.push(self.targets.place(class as u32));
                layer.net.chances.push(chance(&tree.weights[weight as usize], &total));
                layer.labels.push(weight as u32);
            }
            layer.net.end_node();
        }
        self.close(layer, budget)
    }

    /// What a card adds to the number of a hand's kind. A game that reads ranks and suits apart, and in no order,
    /// cannot tell which rank has which suit, so there are far fewer kinds than hands.
    fn kind_of(&self, pool: usize, face: i64) -> u128 {
        let (graph, is_ordered) = (&self.thrower.model.graph, &self.thrower.choices.is_ordered);
        let part = |&id: &Id| match graph.nodes[id] {
            Node::Dice(of, _) if of == pool && is_ordered[id] => fingerprint(id, face),
            Node::Dice(of, aspect) if of == pool => fingerprint(id, graph.pools[pool].value(aspect, face)),
            _ => 0,
        };
        self.tree().plan.figure_nodes.iter().map(part).fold(0, u128::wrapping_add)
    }

    /// The draw that the throw is, if it is one and has many hands, and the list of their spreads.
    fn draw(
        &mut self,
        values: &mut Values,
        budget: &mut Budget,
    ) -> Result<Option<(CardDraw, u32)>, Unsolved> {
        let (model, plan) = (self.thrower.model, &self.tree().plan);
        let (graph, choice) = (&model.graph, &self.thrower.choices.list[0]);
        let Some(pool) = choice.rerolled(graph).filter(|_| plan.is_one_draw) else { return Ok(None) };
        let Ok(dice) = self.thrower.dice(pool, values.numbers[graph.pools[pool].count], values) else {
            return Ok(None);
        };
        let (kinds, size) = (self.thrower.deal_of(pool, &dice, &[]).kinds(budget)?, dice.count as u64);
        if size < 2 || choose(kinds.len() as u64 + size - 1, size) <= FEW_HANDS {
            return Ok(None);
        }
        let is_limited = (plan.follows_rules && choice.rule.is_some())
            || choice.allow.is_some()
            || graph.pools_read(choice.offering().skip(1)).contains(&pool);
        let is_over = plan.phases[1].pools.is_empty();
        let faces = Vec::from_iter(
            kinds.iter().flat_map(|&(face, copies)| std::iter::repeat_n(face, copies as usize)),
        );
        let cards = faces.iter().map(|&face| graph.pools[pool].look(face)).collect();
        let fewest = if is_limited { 0 } else { model.moment(0).fewest_kept(values, dice.count)? };
        let Some(mut draw) = CardDraw::new(cards, dice.count, fewest, is_limited) else { return Ok(None) };
        budget.foresee(4 * draw.cost())?;
        budget.fit(32 * draw.parts() as u64)?;
        budget.keep(4096 + 40 * draw.cards.len() + draw.hands() * if is_limited { 12 } else { 4 })?;

        let (mut targets, mut allowed, mut by_class) =
            (Vec::with_capacity(draw.hands()), Vec::new(), Vec::new());
        let (parts, mut by_kind) =
            (Vec::from_iter(faces.iter().map(|&face| self.kind_of(pool, face))), HashMap::default());
        draw.each_hand(|_, hand| {
            budget.spend(LOOKUP)?;
            values.faces[pool].clear();
            values.faces[pool].extend(hand.iter().map(|&card| faces[card]));
            if is_limited {
                let looks = Vec::from_iter(draw.kept(hand, u8::MAX));
                allowed.push(
                    self.options(0, values, budget)?
                        .iter()
                        .map(|kept| 1 << CardDraw::hold_of(&looks, kept))
                        .sum(),
                );
            }
            let kind = hand.iter().map(|&card| parts[card]).fold(0, u128::wrapping_add);
            if let Some(&target) = by_kind.get(&kind) {
                targets.push(target);
                return Ok(());
            }
            // With no more dice to throw, a class has a spread to itself.
            let class =
                is_over.then(|| self.thrower.class(values, budget)).transpose()?.map(|class| class as usize);
            let known = class.and_then(|class| *by_class.get(class)?);
            let spread = match known {
                Some(spread) => spread,
                None => self
                    .thrower
                    .finish(values, budget)
                    .and_then(|leaves| self.thrower.spread(leaves, budget))?,
            };
            if let (Some(class), None) = (class, known) {
                by_class.resize(by_class.len().max(class + 1), None);
                by_class[class] = Some(spread);
            }
            let target = self.targets.place(spread);
            targets.push(target);
            by_kind.extend((is_over && by_kind.len() < MOST_KINDS).then_some((kind, target)));
            Ok(())
        })?;
        (draw.targets, draw.allowed) = (targets, allowed);
        Ok(Some((draw, self.close(Layer::default(), budget)?.targets)))
    }
}
