//! The order in which faces are dealt with, and when each reader hears of them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::gauge::Arrival;
use super::mixture::Mixture;
use super::{Hand, NO_SUCH_DIE, PoolLane, PoolReader, PoolReading};
use crate::exact::budget::{Budget, Footprint, LOOKUP, Stop, product};
use crate::exact::rows::Rows;
use crate::exact::weight::Weight;
use crate::sorting::Arrange;

/// The dice of one kind in one hand. A state counts how many of them have no face yet.
pub(super) struct DiceBatch {
    pub(super) hand: usize,
    /// Those that can come up, ascending.
    faces: Vec<i64>,
}

/// The choice of how many of a batch's remaining dice show some faces that no reader tells apart.
#[derive(Clone, Default)]
pub(super) struct FaceTurn {
    pub(super) batch: usize,
    /// Every face, for cards. For dice, the first.
    pub(super) faces: Vec<i64>,
    /// How many cards those are, and how many the batch's later faces are.
    pub(super) copies: u64,
    pub(super) later_copies: u64,
    /// Whether the next turn deals the same cards to another hand.
    pub(super) is_shared: bool,
    /// Counters that take the dice, to hand them on later.
    pub(super) holds: Vec<usize>,
    pub(super) feeds: Vec<Feed>,
    pub(super) clears: Vec<usize>,
}

impl Footprint for FaceTurn {
    const BYTES: usize = 128;
}

impl FaceTurn {
    /// Whether readers hear of this turn's dice at once, and of no others.
    pub(super) fn is_direct(&self) -> bool {
        self.holds.is_empty() && self.feeds.iter().all(|feed| feed.held.is_none())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Feed {
    pub(super) reader: usize,
    pub(super) arrival: Arrival,
    /// The counter that holds the dice. `None` for those of this turn.
    pub(super) held: Option<usize>,
}

pub(super) struct Schedule {
    pub(super) batches: Vec<DiceBatch>,
    pub(super) turns: Vec<FaceTurn>,
    pub(super) is_ascending: bool,
    /// A state has a counter for each batch, then one for the shared cards dealt, then those that hold.
    pub(super) counters: usize,
}

/// The turns in which dice of one value reach a lane, and the last in which a reader needs them.
struct ValueTurns {
    turns: Vec<usize>,
    released: usize,
    counter: Option<usize>,
}

/// What the faces of a schedule weigh.
pub(super) struct FaceWeights<W> {
    /// For each batch, all of its faces.
    pub(super) totals: Vec<W>,
    /// For each turn, its own faces and the later ones of its batch.
    pub(super) turns: Vec<[W; 2]>,
}

impl Schedule {
    /// `sizes` has the most dice in each hand.
    pub(super) fn weighed<W: Weight>(
        hands: &[Hand],
        mixtures: &[Mixture<W>],
        sizes: &[usize],
        readers: &[PoolReader],
        budget: &mut Budget,
    ) -> Result<(Self, FaceWeights<W>), Stop> {
        let (mut kinds, mut batches, mut totals, mut faces) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for (hand, mixture) in mixtures.iter().enumerate() {
            for kind in &mixture.kinds {
                batches.push(DiceBatch { hand, faces: kind.iter().map(|(face, _)| face).collect() });
                totals.push(W::total(&kind.weights));
                kinds.push(kind);
                faces += kind.len();
            }
        }
        budget.spend(product([faces + 20, readers.len() + 4, 2 * LOOKUP as usize]))?;
        let is_ascending = ends_sooner_ascending(sizes, readers);
        let mut schedule = Self { counters: batches.len() + 1, batches, turns: Vec::new(), is_ascending };

        let mut classes: Vec<W> = Vec::new();
        let mut weigh = |class: usize, batch: usize, face: i64| {
            classes.extend((class == classes.len()).then(W::default));
            classes[class].add(&kinds[batch].weights[(face - kinds[batch].start) as usize]);
        };
        let class_of_turn = schedule.plan_turns(hands, readers, 2 * W::BYTES, &mut weigh, budget)?;
        schedule.plan_feeds(hands, readers);
        let (mut later, mut turns) =
            (vec![W::default(); kinds.len()], Vec::with_capacity(class_of_turn.len()));
        for (turn, class) in schedule.turns.iter().zip(class_of_turn).rev() {
            turns.push([classes[class].clone(), later[turn.batch].clone()]);
            later[turn.batch].add(&classes[class]);
        }
        turns.reverse();
        Ok((schedule, FaceWeights { totals, turns }))
    }

    /// Numbers the classes of faces that no reader tells apart, and returns that of each turn. `weigh` gets
    /// the class and the batch of every face, so that this is compiled once for all kinds of weight.
    fn plan_turns(
        &mut self,
        hands: &[Hand],
        readers: &[PoolReader],
        weight_bytes: usize,
        weigh: &mut dyn FnMut(usize, usize, i64),
        budget: &Budget,
    ) -> Result<Vec<usize>, Stop> {
        let (mut turns, mut known) = (Vec::new(), 0);
        for (batch, &DiceBatch { hand, ref faces }) in self.batches.iter().enumerate() {
            // The hands of a deck take their turns at each face one after another.
            let deck = hands[hand].dice.deck.filter(|_| hands[hand].dice.count > 0);
            let shares = |&other: &usize| {
                let dice = &hands[self.batches[other].hand].dice;
                dice.deck == deck && dice.count > 0
            };
            let sharing: Vec<usize> =
                if deck.is_some() { (0..self.batches.len()).filter(shares).collect() } else { vec![batch] };
            if sharing[0] != batch || hands[hand].dice.count == 0 {
                continue;
            }
            let owners: Vec<usize> = sharing.iter().map(|&batch| self.batches[batch].hand).collect();
            let reading = readers
                .iter()
                .flat_map(|reader| reader.groups.iter().map(move |group| (reader, &group.lane)));
            let reading: Vec<_> =
                reading.filter(|(_, lane)| owners.iter().any(|owner| lane.hands.contains(owner))).collect();
            let leader = leading_lane(&hands[hand], faces, &reading);
            let mut weigh = |class, face| weigh(known + class, batch, face);
            for class in classes(&hands[hand], faces, &reading, weight_bytes, &mut weigh, budget)? {
                let value = leader.and_then(|lane| lane.unbounded(&hands[hand], class.faces[0]));
                let value = value.map_or(0, i128::from);
                let place = if self.is_ascending { value } else { -value };
                for &batch in &sharing {
                    let is_shared = Some(&batch) != sharing.last();
                    turns.push((place, known, FaceTurn { batch, is_shared, ..class.clone() }));
                }
                known += 1;
                let turn_bytes = 2 * (FaceTurn::BYTES + weight_bytes) + 64 * readers.len();
                budget.hold(product([turns.len(), turn_bytes]))?;
            }
        }
        turns.sort_by_key(|&(place, ..)| place);
        let class_of_turn = turns.iter().map(|&(_, class, _)| class).collect();
        self.turns = turns.into_iter().map(|(.., turn)| turn).collect();
        let mut later = vec![0; self.batches.len()];
        for turn in self.turns.iter_mut().rev() {
            turn.later_copies = later[turn.batch];
            later[turn.batch] += turn.copies;
        }
        Ok(class_of_turn)
    }

    /// Each turn that deals to `lane`, with the value that the lane sees.
    fn arrivals(&self, hands: &[Hand], lane: &PoolLane) -> Vec<(usize, i64)> {
        let arrival = |(at, turn): (usize, &FaceTurn)| {
            let hand = self.batches[turn.batch].hand;
            lane.hands.contains(&hand).then(|| Some((at, lane.value(&hands[hand], turn.faces[0])?)))?
        };
        self.turns.iter().enumerate().filter_map(arrival).collect()
    }

    /// A reader hears of a value once all of its dice are dealt, and those of the values that must
    /// come before. Until then a counter holds them, as it does the suits of cards dealt by rank.
    fn plan_feeds(&mut self, hands: &[Hand], readers: &[PoolReader]) {
        let mut lanes: Vec<&PoolLane> = Vec::new();
        let mut spans: BTreeMap<(usize, i64), ValueTurns> = BTreeMap::new();
        let mut feeds = Vec::new();
        for (number, reader) in readers.iter().enumerate() {
            if !reader.needs_values() {
                for (turn, value) in self.arrivals(hands, &reader.groups[0].lane) {
                    let arrival = Arrival { side: 0, value, is_adjacent: false };
                    self.turns[turn].feeds.push(Feed { reader: number, arrival, held: None });
                }
                continue;
            }
            let mut values = Vec::new();
            for (side, group) in reader.groups.iter().enumerate() {
                let lane = lanes.iter().position(|&lane| *lane == group.lane).unwrap_or_else(|| {
                    for (turn, value) in self.arrivals(hands, &group.lane) {
                        let span = ValueTurns { turns: Vec::new(), released: 0, counter: None };
                        spans.entry((lanes.len(), value)).or_insert(span).turns.push(turn);
                    }
                    lanes.push(&group.lane);
                    lanes.len() - 1
                });
                let seen = spans.range((lane, i64::MIN)..=(lane, i64::MAX));
                values.extend(seen.map(|(&(_, value), _)| (value, side, lane)));
            }
            values.sort_unstable();
            if !self.is_ascending {
                values.reverse();
            }
            let (mut turn, mut before) = (0, None::<i64>);
            for (value, side, lane) in values {
                let span = spans.get_mut(&(lane, value)).expect("the value came from there");
                let complete = span.turns[span.turns.len() - 1];
                turn = if reader.needs_order() { turn.max(complete) } else { complete };
                span.released = span.released.max(turn);
                let is_adjacent = before.replace(value).is_some_and(|before| before.abs_diff(value) == 1);
                feeds.push((turn, number, lane, Arrival { side, value, is_adjacent }));
            }
        }

        let mut held: Vec<&mut ValueTurns> =
            spans.values_mut().filter(|span| span.turns[0] < span.released).collect();
        held.arrange_by_key(|span| span.turns[0]);
        let mut busy = BinaryHeap::new();
        for span in held {
            let counter = match busy.peek() {
                Some(&Reverse((released, counter))) if released < span.turns[0] => {
                    busy.pop();
                    counter
                }
                _ => {
                    self.counters += 1;
                    self.counters - 1
                }
            };
            busy.push(Reverse((span.released, counter)));
            span.counter = Some(counter);
            span.turns.iter().for_each(|&turn| self.turns[turn].holds.push(counter));
            self.turns[span.released].clears.push(counter);
        }
        for (turn, reader, lane, arrival) in feeds {
            let held = spans[&(lane, arrival.value)].counter;
            self.turns[turn].feeds.push(Feed { reader, arrival, held });
        }
    }
}

/// Whether fewer dice must be seen, before every figure is known, if the lowest come first.
fn ends_sooner_ascending(sizes: &[usize], readers: &[PoolReader]) -> bool {
    let (mut ascending, mut descending) = (0, 0);
    for reader in readers.iter().filter(|reader| reader.needs_order()) {
        if reader.reading == PoolReading::Beats || reader.groups[0].lane.may_drop {
            return false;
        }
        let size = reader.groups[0].lane.hands.iter().map(|&hand| sizes[hand]).sum();
        let window = reader.window(0, size);
        if !window.is_empty() {
            (ascending, descending) = (ascending.max(size - window.start), descending.max(window.end));
        }
    }
    ascending < descending
}

/// The lane to go by: the one with most values, since those of the others need counters.
fn leading_lane<'a>(
    hand: &Hand,
    faces: &[i64],
    reading: &[(&PoolReader, &'a PoolLane<'a>)],
) -> Option<&'a PoolLane<'a>> {
    let mut lanes: Vec<&PoolLane> = Vec::new();
    for (_, lane) in reading.iter().filter(|(reader, _)| reader.needs_values()) {
        if lanes.iter().all(|other| (other.view, &other.changes) != (lane.view, &lane.changes)) {
            lanes.push(lane);
        }
    }
    let values = |lane: &&PoolLane| {
        faces.iter().map(|&face| lane.unbounded(hand, face)).collect::<foldhash::HashSet<_>>().len()
    };
    if lanes.len() == 1 { lanes.pop() } else { lanes.into_iter().max_by_key(values) }
}

/// Gathers the faces that are alike to every reader.
fn classes(
    hand: &Hand,
    faces: &[i64],
    reading: &[(&PoolReader, &PoolLane)],
    weight_bytes: usize,
    weigh: &mut dyn FnMut(usize, i64),
    budget: &Budget,
) -> Result<Vec<FaceTurn>, Stop> {
    let mut classes = Rows::<FaceTurn>::new(reading.len());
    let mut looks = Vec::new();
    for &face in faces {
        looks.clear();
        looks.extend(reading.iter().map(|(reader, lane)| {
            let value = lane.value(hand, face);
            match reader.needs_values() {
                true => value.unwrap_or(NO_SUCH_DIE),
                false => value.map_or(0, |value| reader.reading.term(value)),
            }
        }));
        let number = classes.row(&looks);
        weigh(number, face);
        let class = &mut classes.values[number];
        if hand.dice.deck.is_some() {
            class.copies += hand.dice.weight((face - hand.dice.lowest) as u32);
            class.faces.push(face);
        } else if class.faces.is_empty() {
            class.faces.push(face);
        }
        budget.hold(classes.bytes() + product([classes.len(), weight_bytes]))?;
    }
    Ok(classes.values)
}
