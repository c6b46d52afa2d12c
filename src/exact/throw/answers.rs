//! Follows the plan of each question, and remembers its tables for other states and guesses.

use std::rc::Rc;

use super::cells::Cells;
use super::mixer::Mixer;
use super::plan::{self, Stage};
use super::reading::Question;
use super::source::DiceSource;
use super::trail::Trail;
use crate::exact::budget::{Budget, LOOKUP, Stop, product};
use crate::exact::depth::Depth;
use crate::exact::rows::Rows;
use crate::exact::weight::Shortcuts;
use crate::model::{Evaluator, Fault, Graph, Id, MAX_DICE, Model};

/// The bytes of tables that are kept for other states and guesses.
const REMEMBERED: u64 = 32 << 20;

pub(in crate::exact) struct Throw<'a, W> {
    pub(in crate::exact) evaluator: Evaluator<'a>,
    pub(in crate::exact) depth: Depth,
    pub(super) sources: Vec<DiceSource>,
    /// The first stages are the sources.
    pub(super) stages: Vec<Stage>,
    /// For each question, the stage that answers it.
    pub(super) answers: Vec<usize>,
    /// Each guessed node, and what finds its possible values.
    pub(super) guessed: Vec<(Id, Throw<'a, W>)>,
    pub(super) guesses: Vec<i64>,
    /// If pools read dice, the most that each has thrown, and then all of them.
    pub(super) most_dice: Option<(Vec<usize>, usize)>,
    pub(super) cells: Cells,
    pub(super) memos: Vec<Memo<W>>,
    remembered: u64,
    pub(super) tables: Vec<Option<Rc<Rows<W>>>>,
    /// Kept only while a throw is looked for.
    pub(super) trail: Option<Trail>,
}

/// The tables that a stage has made, by the values of its inputs.
pub(super) struct Memo<W> {
    pub(super) tables: Rows<Option<Rc<Rows<W>>>>,
    hits: usize,
}

/// How a throw answers its questions, whatever its kind of weight.
struct Staging {
    sources: Vec<DiceSource>,
    stages: Vec<Stage>,
    answers: Vec<usize>,
    guessed: Vec<Id>,
}

impl Staging {
    fn of(graph: &Graph, questions: &[Vec<Id>], budget: &mut Budget) -> Result<Self, Stop> {
        let cost = product([graph.nodes.len(), questions.len() + 2, 2 * LOOKUP as usize]);
        budget.spend(cost)?;
        let (sources, guessed) = DiceSource::all(graph, &questions.concat(), budget)?;
        budget.foresee(cost.saturating_mul(2u64.saturating_pow(guessed.len() as u32)))?;

        let mut stages: Vec<Stage> = sources.iter().map(Stage::of).collect();
        let plan = |question: &Vec<Id>| {
            plan::add(graph, &[question, &guessed[..]].concat(), (&sources, &guessed), &mut stages)
        };
        let answers = questions.iter().map(plan).collect();
        Ok(Self { sources, stages, answers, guessed })
    }
}

impl<'a, W: Shortcuts> Throw<'a, W> {
    /// Ready to answer each of `questions`, which is a list of nodes.
    pub(in crate::exact) fn new(
        model: &'a Model,
        questions: &[Vec<Id>],
        depth: Depth,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let Staging { sources, stages, answers, guessed } = Staging::of(&model.graph, questions, budget)?;
        let memo = |stage: &Stage| Memo { tables: Rows::new(stage.inputs.len()), hits: 0 };
        let finder = |id| Ok((id, Self::new(model, &[vec![id]], depth, budget)?));
        Ok(Self {
            evaluator: Evaluator::new(model),
            depth,
            guesses: vec![0; guessed.len()],
            guessed: guessed.into_iter().map(finder).collect::<Result<_, _>>()?,
            most_dice: model.graph.has_dependent_dice().then(|| (vec![0; model.graph.pools.len()], 0)),
            cells: Cells::default(),
            memos: stages.iter().map(memo).collect(),
            remembered: 0,
            tables: vec![None; stages.len()],
            trail: None,
            sources,
            stages,
            answers,
        })
    }

    /// What a cell of an answer stands for.
    #[inline]
    pub(in crate::exact) fn value(&self, cell: i64) -> Result<i64, Fault> {
        self.cells.value(cell)
    }

    /// Numbers that are equal in two states only if the answer to `question` is the same in both.
    pub(in crate::exact) fn circumstances(&mut self, question: usize) -> Vec<i64> {
        if self.guessed.is_empty() {
            self.inputs(self.answers[question])
        } else {
            self.evaluator.values.state.clone()
        }
    }

    /// The weight of each combination of values in the evaluator's state.
    pub(in crate::exact) fn answer(
        &mut self,
        question: usize,
        budget: &mut Budget,
    ) -> Result<Rc<Rows<W>>, Stop> {
        if self.guessed.is_empty() {
            return self.follow(question, budget);
        }
        let (choices, count) = self.possible_guesses(budget)?;
        let width = self.stages[self.answers[question]].columns.len() - choices.len();
        let (mut mixer, before, mut lost) = (Mixer::<W>::new(width), budget.spent(), self.depth.lost);
        for number in 0..count {
            self.guess(&choices, number);
            let table = self.follow(question, budget)?;
            budget.spend(LOOKUP * (table.len() as u64 + 5))?;
            let factor = mixer.admit(&table, budget)?;
            for (row, weight) in table.iter().filter(|(row, _)| row[width..] == self.guesses) {
                mixer.rows.entry(&row[..width]).add_product(weight, &factor);
            }
            budget.hold(mixer.rows.bytes())?;
            budget
                .foresee(((budget.spent() - before) / (number + 1)).saturating_mul(count - number - 1) / 8)?;
            // Every guess cuts off the same throws, unless it decides what is thrown.
            lost = if number == 0 || self.most_dice.is_some() { self.depth.lost } else { lost };
        }
        self.depth.lost = lost;
        Ok(Rc::new(mixer.rows))
    }

    /// The cells that each guessed node can have, and the number of their combinations.
    pub(super) fn possible_guesses(&mut self, budget: &mut Budget) -> Result<(Vec<Vec<i64>>, u64), Stop> {
        let (mut choices, mut count) = (Vec::new(), 1u64);
        for (_, finder) in &mut self.guessed {
            finder.evaluator.set_state(&self.evaluator.values.state);
            let values = finder.answer(0, budget)?;
            choices.push(values.iter().map(|(row, _)| self.cells.cell(finder.value(row[0]))).collect());
            count = count.saturating_mul(values.len() as u64);
        }
        Ok((choices, count))
    }

    /// Takes the combination with this number.
    pub(super) fn guess(&mut self, choices: &[Vec<i64>], mut number: u64) {
        for (guess, values) in self.guesses.iter_mut().zip(choices) {
            *guess = values[(number % values.len() as u64) as usize];
            number /= values.len() as u64;
        }
    }

    /// The cell of a node that reads no dice, or that is guessed.
    pub(super) fn known(&mut self, id: Id) -> i64 {
        match self.guessed.iter().position(|guessed| guessed.0 == id) {
            Some(guess) => self.guesses[guess],
            None => self.cells.cell(self.evaluator.value(id)),
        }
    }

    pub(super) fn inputs(&mut self, stage: usize) -> Vec<i64> {
        (0..self.stages[stage].inputs.len()).map(|at| self.known(self.stages[stage].inputs[at])).collect()
    }

    /// Makes the tables of a plan, except those that are remembered or lead only to such.
    pub(super) fn follow(&mut self, question: usize, budget: &mut Budget) -> Result<Rc<Rows<W>>, Stop> {
        let last = self.answers[question];
        let (mut wanted, mut missing) = (vec![last], Vec::new());
        while let Some(stage) = wanted.pop() {
            budget.spend(2 * LOOKUP + 4 * self.stages[stage].inputs.len() as u64)?;
            let inputs = self.is_worth_remembering(stage).then(|| self.inputs(stage));
            match inputs.as_ref().and_then(|inputs| self.memos[stage].tables.get(inputs)) {
                Some(table) => {
                    self.tables[stage] = table.clone();
                    self.memos[stage].hits += 1;
                }
                None => {
                    wanted.extend(&self.stages[stage].from);
                    missing.push((stage, inputs));
                }
            }
        }
        while let Some((stage, inputs)) = missing.pop() {
            let table = Rc::new(match &inputs {
                Some(inputs) if stage < self.sources.len() => self.solve_source(stage, inputs, budget)?,
                _ => self.join(stage, budget)?,
            });
            if let Some(inputs) = inputs {
                self.remember(stage, &inputs, &table);
            }
            self.tables[stage] = Some(table);
        }
        Ok(self.tables[last].take().expect("the last stage was made"))
    }

    fn is_worth_remembering(&self, stage: usize) -> bool {
        let memo = &self.memos[stage];
        let comes_again = self.evaluator.model.has_rounds() || !self.guessed.is_empty();
        stage < self.sources.len()
            || comes_again && self.trail.is_none() && memo.tables.len() < 256 + memo.hits
    }

    pub(super) fn remember(&mut self, stage: usize, inputs: &[i64], table: &Rc<Rows<W>>) {
        if !inputs.is_empty() && self.memos[stage].tables.len() > 0 {
            self.remembered += 300 + table.bytes() + table.values.iter().map(W::spill).sum::<u64>();
        }
        if self.remembered > REMEMBERED {
            let varied = self.memos.iter_mut().zip(&self.stages).filter(|(memo, _)| memo.tables.len() > 1);
            varied.for_each(|(memo, stage)| memo.tables = Rows::new(stage.inputs.len()));
            self.remembered = 0;
        }
        *self.memos[stage].tables.entry(inputs) = Some(table.clone());
    }

    pub(super) fn solve_source(
        &mut self,
        source: usize,
        inputs: &[i64],
        budget: &mut Budget,
    ) -> Result<Rows<W>, Stop> {
        let (graph, source) = (&self.evaluator.model.graph, &self.sources[source]);
        let inputs: Vec<_> = inputs.iter().map(|&cell| self.cells.value(cell)).collect();
        let question = Question::of(graph, source, &inputs, self.depth, budget)?;
        for (&pool, dice) in &question.dice {
            count_dice(&mut self.most_dice, pool, dice.as_ref().map_or(0, |dice| dice.count))?;
        }
        question.solve(source, &mut self.cells, &mut self.depth, budget)
    }
}

/// Tables do not count the dice of a throw, so a game in which they might be too many is not solved.
pub(super) fn count_dice(
    most_dice: &mut Option<(Vec<usize>, usize)>,
    pool: usize,
    count: usize,
) -> Result<(), Stop> {
    let Some((most, all)) = most_dice else { return Ok(()) };
    let more = count.saturating_sub(most[pool]);
    (most[pool], *all) = (most[pool] + more, *all + more);
    if *all > MAX_DICE { Err(Stop::Exhausted) } else { Ok(()) }
}

/// The fault of a state in which the pools are each within the limit on dice, and together past it.
pub(in crate::exact) fn too_many_dice(evaluator: &Evaluator) -> Option<Fault> {
    let graph = &evaluator.model.graph;
    let known = graph.pools.iter().filter(|pool| !graph.is_dependent(pool));
    let counts = known.filter_map(|pool| usize::try_from(evaluator.value(pool.count).ok()?).ok());
    let all: usize = counts.filter(|&count| count <= MAX_DICE).sum();
    (all > MAX_DICE).then(|| evaluator.dice().err())?
}
