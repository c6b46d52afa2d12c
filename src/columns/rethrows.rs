//! Throws dice again. Vectors list the lanes whose die matches, and short loops go down that list.

use rand::Rng;
use rand_pcg::Pcg64Dxsm;

use super::Halt;
use super::assumptions::Reach;
use super::column::{Bounds, Int, map};
use super::plan::{Columns, Die, Job, Rethrows, Target};
use super::program::Program;
use super::store::{Column, Slot, Store, shelf};
use crate::kernel::{Backend, Marks};
use crate::model::{MAX_DICE, Rethrow};
use crate::stream::second::{LANES, own_ticket};
use crate::stream::{Mapping, NARROW_OUTCOMES};

/// The draws that are mapped at a time.
const PART: usize = 32;
/// One for each lane of a list, and room to fill up the last part.
type Draws = [u16; LANES + PART];

impl Rethrows {
    /// As `Lane::modify`, for the dice of the job with this `index`. It raises `reach` to what explosions make of
    /// them, and halts if they outgrow what columns can hold.
    #[inline(never)]
    pub(super) fn apply<T: Int>(
        &self,
        backend: Backend,
        (program, store): (&Program, &mut Store),
        (job, index): (&Job, usize),
        own: &mut [Pcg64Dxsm; LANES],
        reach: &mut Reach,
    ) -> Result<(), Halt> {
        let (shelf, mut sizes) = (shelf::DICE + index, *store.lanes::<i16>(program[job.count]));
        let (allowed, mut seen) = (job.width.bounds(), reach.face.unwrap_or(job.faces));
        // No lane throws more dice than there are passes.
        let mut passes = 0;
        let (mut room, mut draws, mut faces) = ([0; 2 * LANES], [0; LANES + PART], [T::narrow(0); LANES]);
        for &(how, ref target) in &self.steps {
            let before = sizes;
            let (fewest, most) =
                before.iter().fold((i16::MAX, 0), |(low, high), &size| (size.min(low), size.max(high)));
            for die in 0..most {
                let column = store[Slot(shelf, die as usize)];
                let sizes_if_some_lack_it = (die >= fewest).then_some((die, &before));
                let marks =
                    target.matching::<T>(backend, Columns(program, store), column, sizes_if_some_lack_it);
                let mut lanes = backend.list(&marks, &mut room);
                while !lanes.is_empty() {
                    self.throw(Columns(program, store), own, lanes, &mut draws, &mut faces);
                    let thrown =
                        (0..lanes.len().min(LANES)).map(|at| (usize::from(lanes[at]) % LANES, faces[at]));
                    match how {
                        Rethrow::Once | Rethrow::WhileMatching => {
                            let column = store.lanes_mut(column);
                            thrown.for_each(|(lane, face)| column[lane] = face);
                        }
                        Rethrow::Compound => {
                            let column = store.lanes_mut::<T>(column);
                            for (lane, face) in thrown {
                                let sum =
                                    face.wide().checked_add(column[lane].wide()).ok_or(Halt::HandOver)?;
                                (column[lane], seen) = (T::narrow(sum), seen.join(Bounds::only(sum)));
                            }
                        }
                        Rethrow::Explode | Rethrow::ExplodeOnce => {
                            store.extend(shelf, reach.dice.max(job.most) + 1, job.width, job.faces.low);
                            let (dice, mut most) = (std::mem::take(&mut store.shelves[shelf]), 0);
                            for (lane, face) in thrown {
                                store.lanes_mut(dice[sizes[lane] as usize])[lane] = face;
                                sizes[lane] += 1;
                                most = most.max(sizes[lane]);
                            }
                            (store.shelves[shelf], reach.dice) = (dice, reach.dice.max(most as usize));
                        }
                    }
                    passes += 1;
                    if passes > self.most || reach.dice > 2 * MAX_DICE || !allowed.holds(seen) {
                        return Err(Halt::HandOver);
                    }
                    lanes = if how.repeats() {
                        target.keep(Columns(program, store), lanes, &faces)
                    } else {
                        &mut []
                    };
                }
            }
        }
        *store.lanes_mut(store[Slot(shelf::SIZES, index)]) = sizes;
        reach.face = (seen != job.faces).then_some(seen);
        Ok(())
    }

    /// Writes a new face for each of `lanes`, from its `own` generator.
    fn throw<T: Int>(
        &self,
        columns: Columns,
        own: &mut [Pcg64Dxsm; LANES],
        lanes: &[u16],
        draws: &mut Draws,
        faces: &mut [T; LANES],
    ) {
        if !self.is_plain || self.die.dice.sides > NARROW_OUTCOMES {
            for (face, &lane) in faces.iter_mut().zip(lanes) {
                *face = T::narrow(self.die.throw(columns, lane.into(), &mut own[usize::from(lane)]));
            }
            return;
        }
        // The generators' products take long enough without the mapping's behind them.
        let (mapping, lowest) = (Mapping::new(self.die.dice.sides), T::narrow(self.die.dice.lowest));
        first_draws(own, lanes, draws);
        let (outcomes, threshold) = (mapping.outcomes as u16, mapping.threshold as u16);
        let mut is_any_skipped = false;
        for part in 0..lanes.len().div_ceil(PART) {
            let (draws, faces) =
                (draws.as_chunks::<PART>().0[part], &mut faces.as_chunks_mut::<PART>().0[part]);
            for at in 0..PART {
                faces[at] =
                    lowest.plus(T::narrow(((u32::from(draws[at]) * u32::from(outcomes)) >> 16).into()));
                is_any_skipped |= draws[at].wrapping_mul(outcomes) < threshold;
            }
        }
        for at in 0..if is_any_skipped { lanes.len() } else { 0 } {
            let (_, ticket) = mapping.settle(draws[at].into(), &mut own[usize::from(lanes[at])]);
            faces[at] = lowest.plus(T::narrow(ticket.into()));
        }
    }
}

/// Writes the next draw of 16 bits of each of `lanes`, and after them some that are never skipped.
#[inline(never)]
fn first_draws(own: &mut [Pcg64Dxsm; LANES], lanes: &[u16], draws: &mut Draws) {
    let length = lanes.len().min(LANES);
    for at in 0..length {
        draws[at] = own[usize::from(lanes[at]) % LANES].next_u64() as u16;
    }
    draws[length..][..PART].fill(u16::MAX);
}

impl Die {
    /// A face, from a lane's `own` generator.
    #[inline(never)]
    fn throw(&self, columns: Columns, lane: usize, own: &mut Pcg64Dxsm) -> i64 {
        let ticket = own_ticket(columns.get(self.tickets, lane) as u64, own);
        let Some((sums, unit)) = &self.varying else { return self.dice.face(ticket) };
        let weight = ticket as i64 * columns.get(*unit, lane);
        self.dice.face_at(sums.partition_point(|&sum| columns.get(sum, lane) <= weight) as u32)
    }
}

impl Target {
    /// The lanes where a die matches. Unless every lane has it, its place and the lanes' `sizes` are given.
    #[inline(always)]
    fn matching<T: Int>(
        &self,
        backend: Backend,
        columns: Columns,
        die: Column,
        sizes: Option<(i16, &[i16; LANES])>,
    ) -> Marks {
        backend.vectorised(
            #[inline(always)]
            || {
                let lanes =
                    Marks::of(backend, &self.flags::<T>(columns, columns.1.lanes(die), die.width.bounds()));
                let Some((place, sizes)) = sizes else { return lanes };
                let mut is_there = [0; LANES];
                map(&mut is_there, sizes, |size| (place < size).into());
                lanes & Marks::of(backend, &is_there)
            },
        )
    }

    /// Those of `lanes` whose new `faces` match.
    fn keep<'l, T: Int>(&self, columns: Columns, lanes: &'l mut [u16], faces: &[T]) -> &'l mut [u16] {
        let mut kept = 0;
        for (index, &face) in faces[..lanes.len()].iter().enumerate() {
            lanes[kept] = lanes[index];
            kept += usize::from(self.matches(columns, lanes[index].into(), face.wide()));
        }
        &mut lanes[..kept]
    }

    #[inline(always)]
    fn matches(&self, columns: Columns, lane: usize, face: i64) -> bool {
        match *self {
            Self::Between(Bounds { low, high }) => (low <= face) & (face <= high),
            Self::Compared(test, number) => test.holds(face, columns.get(number, lane)),
            Self::Among(ref list) => list.contains(&face),
        }
    }

    /// Where the `faces` of a die match. `T` holds what is `allowed`.
    #[inline(always)]
    fn flags<T: Int>(&self, columns: Columns, faces: &[T; LANES], allowed: Bounds) -> [i8; LANES] {
        let mut flags = [0; LANES];
        match *self {
            Self::Between(Bounds { low, high }) if low > allowed.high || high < allowed.low => {}
            Self::Between(Bounds { low, high }) => {
                let (low, high) = (T::narrow(low.max(allowed.low)), T::narrow(high.min(allowed.high)));
                map(&mut flags, faces, |face| ((face >= low) & (face <= high)).into());
            }
            Self::Compared(test, numbers) => {
                let ([less, equal, greater], numbers) =
                    ([-1, 0, 1].map(|side| test.holds(side, 0)), columns.1.lanes::<i64>(columns.0[numbers]));
                for lane in 0..LANES {
                    let (face, number) = (faces[lane].wide(), numbers[lane]);
                    let holds =
                        (less & (face < number)) | (equal & (face == number)) | (greater & (face > number));
                    flags[lane] = holds.into();
                }
            }
            Self::Among(ref list) => {
                for &face in list.iter().filter(|&&face| allowed.holds(Bounds::only(face))) {
                    for lane in 0..LANES {
                        flags[lane] |= i8::from(faces[lane] == T::narrow(face));
                    }
                }
            }
        }
        flags
    }
}
