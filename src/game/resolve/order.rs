//! The order in which the named things of a game are worked out: each after those that it reads.

use std::collections::HashMap;

use super::scope::Binding;
use crate::model::Extent;

/// What each thing reads, and where.
pub(super) type Readings = HashMap<Binding, Vec<(Binding, Extent)>>;

/// Keeps the order of `things` as far as it can. The error is a circle, and the place that closes it.
pub(super) fn ordered(
    things: &[Binding],
    readings: &Readings,
) -> Result<Vec<Binding>, (Vec<Binding>, Extent)> {
    let (mut order, mut is_done) = (Vec::new(), HashMap::new());
    for &thing in things {
        // A chain of names may be too long for recursion.
        let mut path = Vec::new();
        is_done.entry(thing).or_insert_with(|| {
            path.push((thing, readings[&thing].iter()));
            false
        });
        while let Some((reader, rest)) = path.last_mut() {
            let Some((read, bytes)) = rest.find(|(read, _)| readings.contains_key(read)) else {
                is_done.insert(*reader, true);
                order.push(*reader);
                path.pop();
                continue;
            };
            match is_done.get(read) {
                Some(true) => {}
                Some(false) => {
                    let circle = path.iter().map(|&(thing, _)| thing).skip_while(|thing| thing != read);
                    return Err((circle.collect(), bytes.clone()));
                }
                None => {
                    is_done.insert(*read, false);
                    path.push((*read, readings[read].iter()));
                }
            }
        }
    }
    Ok(order)
}
