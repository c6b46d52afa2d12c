//! Axes: where a value falls, and which values get a label.

use crate::message::notation::Notation;
use crate::report::Locale;
use crate::report::bins::round_up;

/// A little more than the mean width of a character at the size of the labels, in pixels.
pub(super) const CHAR_WIDTH: f64 = 8.4;

pub(super) struct Axis {
    low: f64,
    high: f64,
    is_log: bool,
    pub(super) ticks: Vec<(f64, String)>,
}

impl Axis {
    /// How far along the axis `value` is, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        let value = if self.is_log { value.max(f64::MIN_POSITIVE).log10() } else { value };
        (value - self.low) / (self.high - self.low)
    }

    /// An axis that takes in `low` and `high`, and starts and ends on a tick.
    pub(super) fn vertical(low: f64, high: f64, locale: Locale) -> Self {
        let (low, high) = widened(low, high);
        let step = round_up((high - low) / 7.0);
        let (low, high) = ((low / step).floor() * step, (high / step).ceil() * step);
        Self { low, high, is_log: false, ticks: round_ticks(low, high, step, locale) }
    }

    /// An axis from `low` to `high`, with ticks at least `min_step` apart whose labels fit `length`.
    pub(super) fn horizontal(low: f64, high: f64, min_step: f64, length: f64, locale: Locale) -> Self {
        let (low, high) = widened(low, high);
        let mut step = round_up(((high - low) / 20.0).max(min_step));
        loop {
            let ticks = round_ticks(low, high, step, locale);
            if ticks.len() < 2 || step / (high - low) * length >= room_for(ticks.iter().map(|tick| &tick.1)) {
                return Self { low, high, is_log: false, ticks };
            }
            step = round_up(step * 1.5);
        }
    }

    /// An axis with a tick at each power of ten, or at as many as fit `length`.
    pub(super) fn logarithmic(low: f64, high: f64, length: f64, locale: Locale) -> Self {
        let low = low.max(1.0).log10().floor();
        let high = high.log10().max(low + 1.0);
        let stride = ((high - low) * 4.5 * CHAR_WIDTH / length).ceil() as usize;
        let powers = (low as i32..=(high + 1e-9) as i32).step_by(stride.max(1));
        let ticks = powers.map(|power| (10f64.powi(power), power_of_ten(power, locale)));
        let margin = (high - low) * 0.02;
        Self { low: low - margin, high: high + margin, is_log: true, ticks: ticks.collect() }
    }

    /// An axis with a place at 0, 1, 2, ... for each label, and as many of the labels as fit.
    pub(super) fn places(labels: &[String], length: f64) -> Self {
        let count = labels.len() as f64;
        let fits = |&stride: &usize| {
            let widths: Vec<f64> = labels.chunks(stride).map(|chunk| room_for(chunk[..1].iter())).collect();
            widths.windows(2).all(|pair| pair[0].midpoint(pair[1]) <= stride as f64 * length / count)
        };
        let stride = (1..labels.len()).find(fits).unwrap_or(labels.len());
        let ticks = labels.iter().enumerate().step_by(stride).map(|(at, label)| (at as f64, label.clone()));
        Self { low: -0.5, high: count - 0.5, is_log: false, ticks: ticks.collect() }
    }

    pub(super) fn label_width(&self) -> f64 {
        room_for(self.ticks.iter().map(|tick| &tick.1))
    }
}

fn room_for<'a>(labels: impl Iterator<Item = &'a String>) -> f64 {
    (labels.map(|label| label.chars().count()).max().unwrap_or(0) + 1) as f64 * CHAR_WIDTH
}

/// Gives a constant, or a range too narrow for floats to divide, some room on both sides.
fn widened(low: f64, high: f64) -> (f64, f64) {
    let least = low.abs().max(high.abs()) * 1e-13;
    if high - low > least { (low, high) } else { (low - least.max(1.0), high + least.max(1.0)) }
}

fn round_ticks(low: f64, high: f64, step: f64, locale: Locale) -> Vec<(f64, String)> {
    let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
    let (first, last) = ((low / step - 0.01).ceil() as i64, (high / step + 0.01).floor() as i64);
    (first..=last)
        .map(|index| index as f64 * step)
        .map(|at| (at, locale.number(at, Notation::fixed(at, decimals))))
        .collect()
}

fn power_of_ten(power: i32, locale: Locale) -> String {
    const SUPERSCRIPTS: [&str; 10] = ["⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"];
    if power <= 3 {
        return locale.number(10f64.powi(power), Notation::Plain(0));
    }
    let raised: String =
        power.to_string().bytes().map(|digit| SUPERSCRIPTS[usize::from(digit - b'0')]).collect();
    format!("10{raised}")
}
