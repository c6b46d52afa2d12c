//! Lookups. Tables within a table become one, with a key that is worked out.

use std::collections::{BTreeMap, BTreeSet};

use super::lowering::Lowering;
use crate::game::mistake::Checked;
use crate::game::term::{LookupRow, Value};
use crate::model::{Binary, Id, Node};
use crate::number::{Decimal, lcm};
use crate::sorting::gathered;

impl Lowering<'_> {
    /// The entry of `row` for `key`, or with `is_test` whether there is one.
    pub(super) fn entry(
        &mut self,
        LookupRow { table, level, place }: LookupRow,
        key: Id,
        is_test: bool,
    ) -> Id {
        let read = |table, key| if is_test { Node::HasKey(table, key) } else { Node::Lookup(table, key) };
        if level == 0 {
            return self.builder.add(read(table, key));
        }
        let (rows, place) = (&self.definition.lookups[table].levels[level].rows, self.values[place].node);
        let (known, builder) = (self.builder.graph.constant(place), &mut self.builder);
        let (ranks, entries) = *self.rows.entry((table, level, known)).or_insert_with(|| match known {
            Some(place) => (0, builder.table(rows[place as usize].clone())),
            None => {
                let keys: BTreeSet<i64> = rows.iter().flat_map(BTreeMap::keys).copied().collect();
                let ranks: BTreeMap<i64, i64> = gathered(keys.into_iter().zip(0..));
                let starts = (0..).step_by(ranks.len());
                let all = rows
                    .iter()
                    .zip(starts)
                    .flat_map(|(row, start)| row.iter().map(move |entry| (start, entry)));
                let all = gathered(all.map(|(start, (key, &value))| (start + ranks[key], value)));
                (builder.table(ranks), builder.table(all))
            }
        });
        if known.is_some() {
            return self.builder.add(read(entries, key));
        }
        let start = self.builder.by(Binary::Multiply, place, self.builder.graph.lookups[ranks].len() as i64);
        let rank = self.looked_up(ranks, key);
        let both = self.builder.binary(Binary::Add, start, rank);
        let entry = self.builder.add(read(entries, both));
        let is_key = if is_test { self.builder.add(Node::HasKey(ranks, key)) } else { return entry };
        self.builder.add(Node::And(is_key, entry))
    }

    /// A table that only shifts the keys that it can be given becomes an addition.
    fn looked_up(&mut self, table: usize, key: Id) -> Id {
        let (keys, entries) = (self.reach(key).values(256), &self.builder.graph.lookups[table]);
        let shifts: Option<BTreeSet<i64>> =
            keys.and_then(|keys| keys.iter().map(|key| entries.get(key)?.checked_sub(*key)).collect());
        match Vec::from_iter(shifts.into_iter().flatten())[..] {
            [shift] => self.builder.by(Binary::Add, key, shift),
            _ => self.builder.add(Node::Lookup(table, key)),
        }
    }

    pub(super) fn translated(&mut self, key: Id, entries: BTreeMap<i64, i64>) -> Id {
        let table = self.builder.table(entries);
        self.looked_up(table, key)
    }

    pub(super) fn mapped(&mut self, keys: Id, entries: &BTreeMap<i64, Decimal>) -> Checked<Value> {
        let scale = entries.values().try_fold(1, |scale, entry| lcm(scale, entry.denominator));
        let table = scale.and_then(|scale| {
            entries
                .iter()
                .map(|(&key, entry)| Some((key, entry.units_of(scale)?)))
                .collect::<Option<Vec<_>>>()
                .map(gathered)
        });
        let (scale, table): (_, BTreeMap<i64, i64>) = scale.zip(table).ok_or_else(|| self.too_fine())?;
        let node = if self.builder.graph.nodes[keys].is_group() {
            let table = self.builder.table(table);
            self.builder.add(Node::Mapped(keys, table))
        } else {
            self.translated(keys, table)
        };
        Ok(self.over(node, scale))
    }
}
