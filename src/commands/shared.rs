//! `simulate`, for workers that share no memory.

use std::ops::Range;

use foldhash::HashMap;

use super::game::{check_begun, ended};
use super::host::Host;
use super::job::Job;
use super::simulate::{begin, lengthened, report};
use crate::best::Policy;
use crate::exact::Solution;
use crate::report::Report;
use crate::simulate::{Part, Simulation};
use crate::{Command, Diagnostic, Progress, Request};

/// A simulation that several workers throw, each with its own copy. Any of them can [`throw`](Self::throw) any
/// blocks. One of them [`add`](Self::add)s the parts, and can give a report at any time. The last report is
/// that of [`run`](crate::run), and an earlier one is that of a shorter run.
///
/// ```
/// use icosasim::{LocalHost, Request, SharedRun};
///
/// let request = Request::from_json(r#"{"command": "simulate", "throws": "3e6", "seed": 42}"#)?;
/// let helper = SharedRun::new(&request, &LocalHost)?;
/// let mut run = SharedRun::new(&request, &LocalHost)?.solved(&LocalHost)?;
/// for block in run.blocks().rev() {
///     run.add(helper.throw(block..block + 1))?;
/// }
/// assert_eq!(run.report(&LocalHost)?.tables(), icosasim::run(&request, &LocalHost)?.tables());
/// # Ok::<(), icosasim::Diagnostic>(())
/// ```
#[derive(Debug)]
pub struct SharedRun {
    request: Request,
    simulation: Simulation,
    solution: Option<Solution>,
    effort: u64,
    /// Parts that came before their turn, by their first block.
    early: HashMap<u64, Part>,
}

impl SharedRun {
    /// The run that a request to `simulate` asks for. Every worker needs the same request and the same seed.
    /// A log, a checkpoint, a shard and a handout are refused.
    pub fn new(request: &Request, host: &dyn Host) -> Result<Self, Diagnostic> {
        request.check()?;
        let refusal =
            |field| Diagnostic::new("error-unknown-field").with("command", "simulate").with("field", field);
        let foreign = |field: &str| {
            Command::Simulate.field(field).is_none()
                || ["log", "checkpoint", "shard", "no_answers"].contains(&field)
        };
        if let Some((field, _)) = request.fields().find(|(field, _)| foreign(field)) {
            return Err(refusal(field).usage());
        }
        let job = &Job { request, host };
        let simulation = lengthened(job, begin(job)?.0, None)?;
        Ok(Self {
            request: request.clone(),
            simulation,
            solution: None,
            effort: job.effort()?,
            early: HashMap::default(),
        })
    }

    /// Starts afresh, with the exact values where they can be had. Only the worker that adds needs them.
    pub fn solved(self, host: &dyn Host) -> Result<Self, Diagnostic> {
        let job = &Job { request: &self.request, host };
        let (solution, simulation) = (job.solve(self.simulation.model())?.ok(), self.simulation);
        let simulation = lengthened(job, simulation, solution.as_ref())?;
        Ok(Self { simulation, solution, ..self })
    }

    /// The throws that have been added so far.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The blocks that are still to add. A run may reach its precision long before their end.
    pub fn blocks(&self) -> Range<u64> {
        self.simulation.pending_blocks()
    }

    /// Throws these blocks.
    pub fn throw(&self, blocks: Range<u64>) -> Part {
        let model = self.simulation.model();
        if model.has_choices() && !model.choices().are_all_ruled() {
            // The worker that solves reports a game whose best play cannot be found.
            _ = Policy::of(model, self.effort, &Progress::new());
        }
        self.simulation.throw_part(blocks)
    }

    /// Takes parts in any order, as long as they do not overlap. The error is the run's first fault.
    pub fn add(&mut self, part: Part) -> Result<(), Diagnostic> {
        self.early.insert(part.first_block(), part);
        while let Some(part) = self.blocks().next().and_then(|due| self.early.remove(&due)) {
            self.simulation.add_part(part)?;
        }
        Ok(())
    }

    /// The report of what has been added, which has a [`shortfall`](Report::shortfall) until that is all.
    pub fn report(&self, host: &dyn Host) -> Result<Report, Diagnostic> {
        let Self { request, simulation, solution, .. } = self;
        check_begun(simulation.done(), simulation.remaining())?;
        Ok(ended(report(&Job { request, host }, simulation, solution.as_ref())?, simulation.remaining()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Bare;

    impl Host for Bare {}

    fn in_parts(request: &Request, size: u64) -> Result<Report, Diagnostic> {
        let (helper, mut run) =
            (SharedRun::new(request, &Bare)?, SharedRun::new(request, &Bare)?.solved(&Bare)?);
        while let Some(first) = run.blocks().next() {
            for start in [first + size, first] {
                let sent = serde_json::to_string(&helper.throw(start..start + size)).unwrap();
                run.add(serde_json::from_str(&sent).unwrap())?;
            }
        }
        run.report(&Bare)
    }

    fn request(fields: &str) -> Request {
        Request::from_json(&format!(r#"{{"command": "simulate", "seed": 7, {fields}}}"#)).unwrap()
    }

    #[test]
    fn parts_add_up_to_the_run() {
        for fields in [
            r#""throws": 3200000"#,
            r#""precision": "0.012""#,
            r#""precision": 1"#,
            r#""game": "three-doors", "throws": 1000"#,
            r#""game": "r = 2d6; r / 4", "given": "r > 3", "by": "r % 2", "throws": 1100000"#,
            r#""game": "craps-pass", "throws": 300000"#,
        ] {
            let whole = crate::run(&request(fields), &Bare).unwrap();
            for size in [1, 2] {
                assert_eq!(in_parts(&request(fields), size).unwrap().tables, whole.tables, "{fields}");
            }
        }
    }

    #[test]
    fn a_fault_in_a_part_ends_the_run() {
        let mut run = SharedRun::new(&request(r#""game": "1 // (d6 - 1)", "throws": 99"#), &Bare).unwrap();
        assert_eq!(run.add(run.throw(0..1)).unwrap_err().code(), "division-by-zero");
    }
}
