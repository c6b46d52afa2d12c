//! Every state that any play can reach, and where each class of throw leads from it.

use foldhash::HashMap;

use super::budget::{Budget, LOOKUP, NODE, Unsolved};
use super::builder::TurnBuilder;
use super::numbered::fingerprint;
use super::plan::PlayPlan;
use super::tree::TurnTree;
use super::turn::Turn;
use crate::model::{Evaluator, Fault, Id, Model, Node, Values};

/// In place of a turn: the round is over.
const OVER: u32 = u32::MAX;
/// With more classes than these, or more numbers in all, what a variable becomes is not remembered.
const MOST_CLASSES: usize = 4096;
const MOST_REMEMBERED: usize = 1 << 20;

/// States are numbered from 0, which is the start, the nearest first. The player seeks the greatest value, so in
/// a game whose goal is the least, payouts are negated.
#[derive(Debug)]
pub(super) struct Space {
    pub(super) tree: TurnTree,
    /// The plan's variables of each state.
    states: Vec<i64>,
    /// By [`fingerprint`].
    numbers: HashMap<u128, u32>,
    turns: Vec<u32>,
    /// Where each state's edges start in `next`, which has one for each class of its turn.
    firsts: Vec<u32>,
    next: Vec<u32>,
    /// For each edge, or if the payout reads no state for each class.
    pays: Vec<f64>,
    is_paid_by_class: bool,
}

impl Space {
    pub(super) fn len(&self) -> usize {
        self.turns.len()
    }

    /// `None` if the round is over.
    pub(super) fn turn(&self, state: usize) -> Option<&Turn> {
        self.tree.turns.get(self.turns[state] as usize)
    }

    pub(super) fn turn_number(&self, state: usize) -> u32 {
        self.turns[state]
    }

    #[inline]
    pub(super) fn next(&self, state: usize) -> &[u32] {
        &self.next[self.firsts[state] as usize..self.firsts[state + 1] as usize]
    }

    /// For each class of a state's turn, what it pays and where it leads.
    #[inline]
    pub(super) fn edges(&self, state: usize) -> impl Iterator<Item = (f64, usize)> {
        let classes = self.turn(state).map_or(&[][..], |turn| self.tree.classes_of(turn));
        let pay = |edge, class| self.pays[if self.is_paid_by_class { class as usize } else { edge }];
        let edges = (self.firsts[state] as usize..).zip(classes).zip(self.next(state));
        edges.map(move |((edge, &class), &next)| (pay(edge, class), next as usize))
    }

    /// What each class is worth, given the `values` of the states.
    #[inline]
    pub(super) fn classes(&self, state: usize, values: &[f64]) -> impl Iterator<Item = f64> {
        self.edges(state).map(|(pay, next)| pay + values[next])
    }

    /// All the variables of a state. Those that do not bear on the play are as they start.
    pub(super) fn state(&self, model: &Model, state: usize) -> Vec<i64> {
        let mut all = model.rounds.as_ref().map_or(Vec::new(), |rounds| rounds.start.clone());
        let variables = &self.tree.plan.variables;
        variables
            .iter()
            .zip(&self.states[state * variables.len()..])
            .for_each(|(&at, &value)| all[at] = value);
        all
    }

    /// The state that a throw leads to, given all the variables.
    pub(super) fn reached(&self, state: &[i64]) -> Option<usize> {
        self.numbers.get(&self.tree.plan.fingerprint(state)).map(|&number| number as usize)
    }

    /// The state in which a throw begins. A round throws in its first state even if it would end on reaching it.
    pub(super) fn find(&self, state: &[i64]) -> Option<usize> {
        let is_start =
            self.tree.plan.variables.iter().zip(&self.states).all(|(&at, &value)| state[at] == value);
        if is_start { Some(0) } else { self.reached(state).filter(|&state| self.turns[state] != OVER) }
    }

    /// Also returns the value of each state in which the round is over, and 0 for the others.
    pub(super) fn explore(
        model: &Model,
        plan: PlayPlan,
        budget: &mut Budget,
    ) -> Result<(Self, Vec<f64>), Unsolved> {
        let (goal, mut evaluator) = (model.choices().goal, Evaluator::new(model));
        let (sign, mut state) = (if goal.is_least { -1.0 } else { 1.0 }, evaluator.values.state.clone());
        let (mut mover, variables) = (Mover::new(model, &plan), plan.variables.clone());
        let ending = |evaluator: &Evaluator| match &model.rounds {
            Some(rounds) if evaluator.value(rounds.until)? == 0 => Ok(None),
            _ => evaluator.value(goal.final_payout).map(Some),
        };
        let (mut numbers, mut states) =
            (HashMap::default(), Vec::from_iter(variables.iter().map(|&at| state[at])));
        if ending(&evaluator) == Ok(None) {
            numbers.insert(plan.fingerprint(&state), 0);
        }
        let (is_paid_by_class, setting) =
            (!plan.reads_state(goal.payout), NODE * evaluator.state_nodes() as u64);
        let (mut builder, mut count, mut weighing) = (TurnBuilder::new(model, plan), 1, 0);
        let (mut turns, mut firsts, mut next, mut pays, mut values) =
            (vec![], vec![0], vec![], vec![], vec![]);
        while turns.len() < count {
            budget.spend(setting + LOOKUP)?;
            variables
                .iter()
                .zip(&states[turns.len() * variables.len()..])
                .for_each(|(&at, &value)| state[at] = value);
            evaluator.set_state(&state);
            let last = if turns.is_empty() {
                None
            } else {
                ending(&evaluator).map_err(|it| evaluator.in_state(it))?
            };
            values.push(sign * last.unwrap_or(0) as f64);
            turns.push(if last.is_some() { OVER } else { builder.turn(&mut evaluator.values, budget)? });
            let (tree, values) = (builder.tree(), &mut evaluator.values);
            let turn = tree.turns.get(turns[turns.len() - 1] as usize);
            let classes = turn.map_or(&[][..], |turn| tree.classes_of(turn));
            // Each state that is found has still to be weighed, which takes this much at the least.
            weighing += turn.map_or(0, |turn| turn.cost / 3 + 8 * classes.len() as u64);
            budget.foresee(weighing)?;
            for class in (pays.len() as u32..tree.classes.len() as u32).take_while(|_| is_paid_by_class) {
                tree.load_class(&model.graph, class, values);
                pays.push(
                    sign * values.numbers[goal.payout].map_err(|it| tree.error(model, it, class, values))?
                        as f64,
                );
            }
            budget.keep(classes.len() * if is_paid_by_class { 4 } else { 12 })?;
            mover.follow(tree, classes, values, budget)?;
            pays.extend(mover.pays.iter().map(|&pay| sign * pay as f64));
            for (at, &class) in classes.iter().enumerate() {
                next.push(match numbers.get(&mover.prints[at]) {
                    Some(&number) => number,
                    None => {
                        budget.spend(mover.cost + 4 * LOOKUP)?;
                        budget.keep(8 * variables.len() + 240)?;
                        mover.add_state(tree, class as u32, values, &mut states);
                        numbers.insert(mover.prints[at], count as u32);
                        count += 1;
                        count as u32 - 1
                    }
                });
            }
            firsts.push(next.len() as u32);
        }
        let tree = builder.into_tree();
        Ok((Self { tree, states, numbers, turns, firsts, next, pays, is_paid_by_class }, values))
    }
}

/// A variable whose next value reads few others, so that it is soon known for every class.
struct Remembered {
    variable: usize,
    root: Id,
    reads: Vec<usize>,
    nodes: Vec<Id>,
    /// By the values that it reads, and then by class: its fingerprint, or 0 if that is not known yet.
    rows: HashMap<[i64; 2], Vec<u128>>,
}

/// Finds where each class of throw leads from one state.
struct Mover<'a> {
    model: &'a Model,
    remembered: Vec<Remembered>,
    held: usize,
    /// The other variables, each with its next value. Then the payout if it reads the state, and the nodes for those.
    direct: Vec<(usize, Id)>,
    payout: Option<Id>,
    nodes: Vec<Id>,
    /// The next value of every variable, and the nodes for them and the payout.
    all: Vec<Id>,
    all_nodes: Vec<Id>,
    /// Of working them all out for one class.
    cost: u64,
    /// For each class of the latest state.
    prints: Vec<u128>,
    pays: Vec<i64>,
}

impl<'a> Mover<'a> {
    fn new(model: &'a Model, plan: &PlayPlan) -> Self {
        let (graph, payout) = (&model.graph, model.choices().goal.payout);
        let all = Vec::from_iter(
            model.rounds.iter().flat_map(|rounds| plan.variables.iter().map(|&at| rounds.next[at])),
        );
        let (mut remembered, mut direct) = (Vec::new(), Vec::new());
        for (&variable, &root) in plan.variables.iter().zip(&all) {
            let state = |id: Id| if let Node::State(at) = graph.nodes[id] { Some(at) } else { None };
            let reads = Vec::from_iter(graph.needed_by([root]).into_iter().filter_map(state));
            if reads.len() <= 2 && reads.len() < all.len() {
                let (nodes, rows) = (plan.after_figures(graph, [root]), HashMap::default());
                remembered.push(Remembered { variable, root, reads, nodes, rows });
            } else {
                direct.push((variable, root));
            }
        }
        let payout = Some(payout).filter(|&payout| plan.reads_state(payout));
        let nodes = plan.after_figures(graph, direct.iter().map(|&(_, root)| root).chain(payout));
        let all_nodes = plan.after_figures(graph, all.iter().copied().chain(payout));
        let cost = NODE * (plan.figures.len() + all_nodes.len() + all.len()) as u64;
        let (prints, pays) = Default::default();
        Self { model, remembered, held: 0, direct, payout, nodes, all, all_nodes, cost, prints, pays }
    }

    fn follow(
        &mut self,
        tree: &TurnTree,
        classes: &[i64],
        values: &mut Values,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        let (model, graph) = (self.model, &self.model.graph);
        if tree.classes.len() > MOST_CLASSES && !self.remembered.is_empty() {
            self.direct.extend(self.remembered.drain(..).map(|it| (it.variable, it.root)));
            self.nodes.clone_from(&self.all_nodes);
        } else if self.held > MOST_REMEMBERED {
            self.remembered.iter_mut().for_each(|it| it.rows.clear());
            self.held = 0;
        }
        self.pays.clear();
        self.prints.clear();
        self.prints.resize(classes.len(), 0);
        budget.spend((classes.len() * (10 + self.remembered.len()) + 10 * self.remembered.len()) as u64)?;
        let error =
            |fault: Fault, class: i64, values: &Values| tree.error(model, fault, class as u32, values);
        for Remembered { variable, root, reads, nodes, rows } in
            self.remembered.iter_mut().filter(|_| !classes.is_empty())
        {
            let row =
                rows.entry([0, 1].map(|at| reads.get(at).map_or(0, |&read| values.state[read]))).or_default();
            if row.len() < tree.classes.len() {
                budget.spend(tree.classes.len() as u64 + LOOKUP)?;
                self.held += tree.classes.len() - row.len() + 4;
                row.resize(tree.classes.len(), 0);
            }
            for (print, &class) in self.prints.iter_mut().zip(classes) {
                let part = &mut row[class as usize];
                if *part == 0 {
                    budget.spend(NODE * (tree.plan.figures.len() + nodes.len() + 2) as u64)?;
                    tree.load_class(graph, class as u32, values);
                    values.work_out(graph, nodes);
                    *part =
                        fingerprint(*variable, values.numbers[*root].map_err(|it| error(it, class, values))?);
                }
                *print = print.wrapping_add(*part);
            }
        }
        if self.direct.is_empty() && self.payout.is_none() {
            return Ok(());
        }
        budget.spend(
            NODE * (classes.len() * (tree.plan.figures.len() + self.nodes.len() + self.direct.len() + 3))
                as u64,
        )?;
        for (print, &class) in self.prints.iter_mut().zip(classes) {
            tree.load_class(graph, class as u32, values);
            values.work_out(graph, &self.nodes);
            let value = |id: Id| values.numbers[id].map_err(|fault| error(fault, class, values));
            self.pays.extend(self.payout.map(value).transpose()?);
            for &(variable, root) in &self.direct {
                *print = print.wrapping_add(fingerprint(variable, value(root)?));
            }
        }
        Ok(())
    }

    /// Adds the state after a throw of a class that has been followed, and so has no fault.
    fn add_state(&self, tree: &TurnTree, class: u32, values: &mut Values, states: &mut Vec<i64>) {
        tree.load_class(&self.model.graph, class, values);
        values.work_out(&self.model.graph, &self.all_nodes);
        states.extend(self.all.iter().map(|&root| values.numbers[root].expect("it has been worked out")));
    }
}
