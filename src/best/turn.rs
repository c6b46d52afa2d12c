//! A whole throw with its choices, from what each class of throw is worth to what each option is.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::Zero;

use super::budget::{BIG, Budget, Unsolved};
use super::draw::CardDraw;
use super::layer::{Layer, Ties, greater};
use crate::stats::gcd;

/// Where gains and losses cancel, floats leave specks of up to this part of them.
const SPECK: f64 = 1e-14;

/// States share a turn if they throw the same dice and offer the same options.
#[derive(Debug)]
pub(super) struct Turn {
    /// Chance and choice in turn, and last the chance of each class. With a `draw`, there is only that last.
    pub(super) layers: Vec<Arc<Layer>>,
    pub(super) draw: Option<Box<CardDraw>>,
    /// Where the inputs of each layer start among a turn's values. The classes come first.
    starts: Vec<usize>,
    pub(super) size: usize,
    /// The sums that it takes to find what it is worth.
    pub(super) cost: u64,
}

/// What each position of a turn is worth in one state.
#[derive(Debug, Default)]
pub(super) struct Worth {
    values: Vec<f64>,
    pub(super) sums: Vec<f64>,
    speck: f64,
}

impl Worth {
    pub(super) fn ties(&self) -> Ties {
        Ties::Near(self.speck)
    }
}

/// How far from 0 a mean of `values` may be by rounding alone.
pub(super) fn speck(values: impl Iterator<Item = f64>) -> f64 {
    let (gain, loss) = values.fold((0.0, 0.0), |(gain, loss), it| (greater(gain, it), greater(loss, -it)));
    SPECK * gain.min(loss)
}

pub(super) fn snapped(mean: f64, speck: f64) -> f64 {
    if mean.abs() < speck { 0.0 } else { mean }
}

impl Turn {
    pub(super) fn new(layers: Vec<Arc<Layer>>, draw: Option<Box<CardDraw>>) -> Self {
        let (mut starts, mut size) = (vec![0; layers.len()], layers[layers.len() - 1].width);
        for (start, layer) in starts.iter_mut().zip(&layers).rev() {
            *start = size - layer.width;
            size += layer.size();
        }
        let cost = layers.iter().map(|layer| layer.cost() as u64 + 10).sum();
        Self { layers, draw, starts, size, cost }
    }

    /// The last layer, whose targets are the classes.
    pub(super) fn last(&self) -> &Layer {
        &self.layers[self.layers.len() - 1]
    }

    /// Works out these layers, from the last. `values` start with those of the classes.
    pub(super) fn run<const LANES: usize>(
        &self,
        layers: std::ops::Range<usize>,
        values: &mut [[f64; LANES]],
    ) {
        for at in layers.rev() {
            let layer = &self.layers[at];
            layer.run(&mut values[self.starts[at]..][..layer.width + layer.size()]);
        }
    }

    /// The layers that only the turn's own mean needs.
    fn top(&self) -> usize {
        if self.draw.is_some() { 0 } else { 2 }
    }

    /// Finds what every option is worth, given the value of each class.
    pub(super) fn weigh(
        &self,
        classes: impl Iterator<Item = f64>,
        worth: &mut Worth,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        budget.spend(self.cost)?;
        worth.values.resize(self.size, 0.0);
        worth.values.iter_mut().zip(classes).for_each(|(value, class)| *value = class);
        worth.speck = speck(worth.values[..self.last().width].iter().copied());
        self.run::<1>(self.top()..self.layers.len(), worth.values.as_chunks_mut().0);
        let Some(draw) = &self.draw else { return Ok(()) };
        draw.sum(&worth.values[self.size - self.last().positions()..], &mut worth.sums, budget)
    }

    /// What the turn is worth, once it has been weighed.
    pub(super) fn mean(&self, worth: &mut Worth, budget: &mut Budget) -> Result<f64, Unsolved> {
        self.run::<1>(0..self.top(), worth.values.as_chunks_mut().0);
        let mean =
            self.draw.as_ref().map_or(Ok(worth.values[self.size - 1]), |it| it.mean(&worth.sums, budget))?;
        Ok(snapped(mean, worth.speck))
    }

    /// What each option of a position is worth, at the choice with this place in the throw.
    pub(super) fn options<'a>(
        &'a self,
        choice: usize,
        position: usize,
        worth: &'a Worth,
    ) -> impl Iterator<Item = f64> + Clone {
        self.layers[2 * choice + 1].options(position, &worth.values[self.starts[2 * choice + 1]..])
    }

    fn taken(&self, layer: usize, position: usize, worth: &Worth, ties: Ties) -> usize {
        let net = &self.layers[layer].net;
        net.to[net.edges(position).start + ties.pick(self.options(layer / 2, position, worth))] as usize
    }

    fn first_ways(&self, worth: &Worth, ties: Ties, budget: &mut Budget) -> Result<Vec<u64>, Unsolved> {
        let Some(draw) = &self.draw else { return Ok(vec![1]) };
        draw.ways(&worth.sums, ties, self.last().positions(), budget)
    }

    /// The chance of each class, if the best options are taken.
    pub(super) fn chances(
        &self,
        worth: &Worth,
        ties: Ties,
        budget: &mut Budget,
    ) -> Result<Vec<f64>, Unsolved> {
        budget.spend(2 * self.cost + 60 * self.layers.len() as u64)?;
        let ways = self.first_ways(worth, ties, budget)?;
        let all = ways.iter().sum::<u64>() as f64;
        let mut chances = Vec::from_iter(ways.into_iter().map(|ways| ways as f64 / all));
        for (at, layer) in self.layers.iter().enumerate() {
            let before = std::mem::replace(&mut chances, vec![0.0; layer.width]);
            for (position, chance) in before.into_iter().enumerate().filter(|&(_, chance)| chance > 0.0) {
                if layer.is_choice() {
                    chances[self.taken(at, position, worth, ties)] += chance;
                    continue;
                }
                let net = &layer.net;
                net.edges(position)
                    .for_each(|edge| chances[net.to[edge] as usize] += chance * net.chances[edge]);
            }
        }
        Ok(chances)
    }

    /// The same under best play, in whole numbers. `weights` are those that the layers' labels refer to.
    pub(super) fn ways(
        &self,
        worth: &Worth,
        weights: &[BigUint],
        budget: &mut Budget,
    ) -> Result<Vec<BigUint>, Unsolved> {
        let mut ways =
            Vec::from_iter(self.first_ways(worth, worth.ties(), budget)?.into_iter().map(BigUint::from));
        for (at, layer) in self.layers.iter().enumerate() {
            let before = std::mem::replace(&mut ways, vec![BigUint::ZERO; layer.width]);
            let reached = before.into_iter().enumerate().filter(|(_, ways)| !ways.is_zero());
            if layer.is_choice() {
                budget.spend(BIG * layer.positions() as u64 + 2 * layer.net.to.len() as u64)?;
                reached
                    .for_each(|(position, more)| ways[self.taken(at, position, worth, worth.ties())] += more);
                continue;
            }
            let weight = |edge: usize| &weights[layer.labels[edge] as usize];
            let total =
                |(position, ways)| (position, ways, layer.net.edges(position).map(weight).sum::<BigUint>());
            let (reached, mut common) = (Vec::from_iter(reached.map(total)), BigUint::from(1u8));
            for (position, ways, total) in &reached {
                let edges = layer.net.edges(*position).len() as u64;
                budget.spend((edges + 4) * (BIG + (ways.bits() + common.bits()) / 4))?;
                common *= total / gcd(&common, total);
            }
            for (position, more, total) in reached {
                let each = more * (&common / total);
                layer
                    .net
                    .edges(position)
                    .for_each(|edge| ways[layer.net.to[edge] as usize] += &each * weight(edge));
            }
        }
        Ok(ways)
    }
}
