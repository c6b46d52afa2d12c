//! Throws dice again. Vectors find the dice that match, and each of those is thrown on its own.

use rand::Rng;
use rand_pcg::Pcg64Dxsm;

use super::Halt;
use super::assumptions::Reach;
use super::column::{Bounds, Int, LaneColumn, zip};
use super::plan::{Columns, Die, Job, Rethrows, Target};
use crate::kernel::{Backend, Marks};
use crate::model::{MAX_DICE, Rethrow};
use crate::stream::Mapping;
use crate::stream::second::{LANES, own_ticket};

impl Rethrows {
    /// As `Lane::modify`, for a job's `dice`, of which each lane has so many. It raises `reach` to what
    /// explosions make of them, and halts if they outgrow what columns can hold.
    pub(super) fn apply<T: Int>(
        &self,
        (backend, columns): (Backend, Columns),
        job: &Job,
        own: &mut [Pcg64Dxsm; LANES],
        (dice, sizes): (&mut Vec<LaneColumn>, &mut [i16; LANES]),
        reach: &mut Reach,
    ) -> Result<(), Halt> {
        let plain = self.is_plain.then(|| Mapping::new(job.faces.size() as u32));
        let (mut rethrown, allowed) = ([0; LANES], job.width.bounds());
        let (mut seen, mut fits) = (reach.face.unwrap_or(job.faces), true);
        for &(how, ref target) in &self.steps {
            let (before, repeats, adds_dice) = (*sizes, how.repeats(), how.adds_dice());
            for die in 0..before.into_iter().max().unwrap_or(0) {
                let lanes = backend.vectorised(
                    #[inline(always)]
                    || {
                        Marks::of(
                            backend,
                            &target.flags(columns, T::lanes(&dice[die as usize]), die, &before, allowed),
                        )
                    },
                );
                lanes.for_each(|lane| {
                    let mut is_matching = true;
                    while is_matching && fits {
                        rethrown[lane] += 1;
                        let own = &mut own[lane];
                        let mut face = match plain {
                            Some(mapping) => job.faces.low + i64::from(mapping.settle(own.next_u64(), own).1),
                            None => self.die.throw(columns, lane, own),
                        };
                        is_matching = repeats && target.matches(columns, lane, face);
                        let mut place = die as usize;
                        if how == Rethrow::Compound {
                            let is_too_large;
                            (face, is_too_large) = face.overflowing_add(T::lanes(&dice[place])[lane].wide());
                            seen = seen.join(Bounds::only(face));
                            fits = !is_too_large && allowed.holds(seen);
                        } else if adds_dice {
                            place = sizes[lane] as usize;
                            sizes[lane] += 1;
                            reach.dice = reach.dice.max(place + 1);
                            if place >= dice.len() {
                                dice.resize_with(place + 1, || T::column(T::narrow(job.faces.low)));
                            }
                        }
                        fits &= rethrown[lane] <= self.most && place <= 2 * MAX_DICE;
                        T::lanes_mut(&mut dice[place])[lane] = T::narrow(face);
                    }
                });
            }
        }
        reach.face = (seen != job.faces).then_some(seen);
        if fits { Ok(()) } else { Err(Halt::HandOver) }
    }
}

impl Die {
    /// A face, from a lane's `own` generator.
    #[inline(never)]
    fn throw(&self, columns: Columns, lane: usize, own: &mut Pcg64Dxsm) -> i64 {
        let ticket = own_ticket(columns[self.tickets].get(lane) as u64, own);
        let Some((sums, unit)) = &self.varying else { return self.dice.face(ticket) };
        let weight = ticket as i64 * columns[*unit].get(lane);
        self.dice.face_at(sums.partition_point(|&sum| columns[sum].get(lane) <= weight) as u32)
    }
}

impl Target {
    #[inline(always)]
    fn matches(&self, columns: Columns, lane: usize, face: i64) -> bool {
        match *self {
            Self::Between(Bounds { low, high }) => (low <= face) & (face <= high),
            Self::Compared(test, number) => test.holds(face, i64::lanes(&columns[number])[lane]),
            Self::Among(ref list) => list.contains(&face),
        }
    }

    /// Where the `faces` of a die match, in the lanes whose `sizes` reach it. `T` holds what is `allowed`.
    #[inline(always)]
    fn flags<T: Int>(
        &self,
        columns: Columns,
        faces: &[T; LANES],
        die: i16,
        sizes: &[i16; LANES],
        allowed: Bounds,
    ) -> [i8; LANES] {
        let mut flags = [0; LANES];
        match *self {
            Self::Between(Bounds { low, high }) if low > allowed.high || high < allowed.low => {}
            Self::Between(Bounds { low, high }) => {
                let (low, high) = (T::narrow(low.max(allowed.low)), T::narrow(high.min(allowed.high)));
                zip(&mut flags, faces, sizes, |face, size| {
                    ((die < size) & (face >= low) & (face <= high)).into()
                });
            }
            Self::Compared(test, numbers) => {
                let ([less, equal, greater], numbers) =
                    ([-1, 0, 1].map(|side| test.holds(side, 0)), i64::lanes(&columns[numbers]));
                for lane in 0..LANES {
                    let (face, number) = (faces[lane].wide(), numbers[lane]);
                    let holds =
                        (less & (face < number)) | (equal & (face == number)) | (greater & (face > number));
                    flags[lane] = ((die < sizes[lane]) & holds).into();
                }
            }
            Self::Among(ref list) => {
                for &face in list.iter().filter(|&&face| allowed.holds(Bounds::only(face))) {
                    for lane in 0..LANES {
                        flags[lane] |= i8::from((die < sizes[lane]) & (faces[lane] == T::narrow(face)));
                    }
                }
            }
        }
        flags
    }
}
