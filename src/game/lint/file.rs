//! Keys of a game file that are missing where two values are likely, or that can have no effect.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::draft::{insertion, key, quoted};
use super::linter::Linter;
use crate::game::definition::{DiceText, OptionSource, names_a_weight};
use crate::game::mistake::{Checked, Mistake, nearest};
use crate::game::parse::{Construct, Operator};
use crate::game::resolve::Binding;
use crate::game::term::{DieKind, Operation, Type};
use crate::model::{Aspect, Extent};

/// Such as `1/6` and `90%`, which a face can hold only as a name.
fn is_share(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || "./,% ".contains(c))
}

/// From the key to the end of its value, for the entry within `table` whose key starts at `start`.
fn entry_at(table: &DeTable, start: usize) -> Option<Extent> {
    fn within(value: &Spanned<DeValue>, start: usize) -> Option<Extent> {
        match value.get_ref() {
            DeValue::Table(table) => entry_at(table, start),
            DeValue::Array(items) => items.iter().find_map(|item| within(item, start)),
            _ => None,
        }
    }
    table.iter().find_map(|(key, value)| {
        if key.span().start == start { Some(start..value.span().end) } else { within(value, start) }
    })
}

impl<'a> Linter<'a> {
    pub(super) fn idle_keys(&self) -> Checked<()> {
        if let (None, Some(state)) = (&self.definition.until, self.definition.states.first()) {
            let version = self.document().and_then(|all| Some(all.get("version")?.span()));
            let until =
                version.map_or(insertion(0, "until = true\n".into()), |it| self.beside(&it, "until = true"));
            return Err(Mistake::new(&state.next.whole(), "error-no-until")
                .meaning("means-one-throw-round", vec![until]));
        }
        for (index, section) in self.definition.dice.iter().enumerate() {
            if section.deck == Some(index)
                && (section.reshuffle.is_none() || self.typed.outcome.rounds.is_none())
            {
                self.deck(index, section).map_or(Ok(()), Err)?;
            }
        }
        self.idle_weight().or_else(|| self.stray_key()).or_else(|| self.searched_list()).map_or(Ok(()), Err)
    }

    /// The TOML of the `[[dice]]` section.
    fn keys_of(&self, section: &DiceText) -> Option<DeTable<'a>> {
        let all = self.document()?;
        let mut tables =
            all.get("dice")?.get_ref().as_array()?.iter().filter_map(|item| item.get_ref().as_table());
        tables
            .find(|table| table.get("name").and_then(|name| name.get_ref().as_str()) == Some(&section.name))
            .cloned()
    }

    /// A deck that does not say whether it lasts, or has no rounds to last through.
    fn deck(&self, index: usize, section: &DiceText) -> Option<Mistake> {
        let has_rounds = self.typed.outcome.rounds.is_some();
        let is_followed = || {
            self.definition.dice.iter().filter(|other| other.deck == Some(index)).count() > 1
                || self.pieces().any(|piece| self.resolution.binding(piece) == Some(Binding::Left(index)))
                || self.definition.choices.iter().any(|choice| {
                    choice.source == OptionSource::Reroll && choice.among.text() == section.name
                })
        };
        if !has_rounds && (section.written_count() != Some(1) || is_followed()) {
            return None;
        }
        let keys = self.keys_of(section)?;
        let (name, value) = keys.get_key_value("replace").map(|(name, value)| (name.span(), value.span()))?;
        let bytes = name.start..value.end;
        if has_rounds {
            // The condition reads the deck as it was before the throw, and the next throw needs as many again.
            let hands = self.definition.dice.iter().filter(|other| other.deck == Some(index));
            let when_low = hands.map(DiceText::written_count).sum::<Option<usize>>().map(|drawn| {
                self.beside(&value, &format!("reshuffle = \"size(left({})) < {}\"", section.name, 2 * drawn))
            });
            return Some(
                (Mistake::new(&bytes, "error-no-reshuffle"))
                    .meaning("means-cards-stay-out", vec![self.beside(&value, "reshuffle = false")])
                    .meaning("means-cards-stay-out-a-while", Vec::from_iter(when_low))
                    .meaning("means-cards-go-back", vec![self.beside(&value, "reshuffle = true")]),
            );
        }
        let two = match &section.count {
            Some(count) => self.replacement(count.whole(), "2".into()),
            None => self.beside(&value, "count = 2"),
        };
        Some(
            (Mistake::new(&bytes, "error-lone-card").meaning("means-two-cards", vec![two]))
                .meaning("means-one-card", vec![self.replacement(value, "true".into())]),
        )
    }

    /// A number on the faces that nothing reads, and whose name says that it should load the die.
    fn idle_weight(&self) -> Option<Mistake> {
        let sections = &self.definition.dice;
        let owner = |section: usize| sections[section].deck.unwrap_or(section);
        let read = self.typed.attributes_read.iter().map(|&(section, attribute)| (owner(section), attribute));
        let read: HashSet<_> = read.collect();
        let (section, name) = sections.iter().enumerate().find_map(|(index, section)| {
            // Every combination of attributes is a face of its own, which is read with the whole face.
            let is_combined = section.faces.identity.len() > 1 && read.contains(&(index, None));
            let is_weighted = !section.weights.is_empty() || section.weighted_by.is_some();
            let (_, idle) = section.faces.attributes.iter().enumerate().find(|&(at, attribute)| {
                attribute.names.iter().all(|&name| is_share(self.typed.names.text(name)))
                    && names_a_weight(&attribute.name, is_weighted)
                    && !read.contains(&(index, Some(at)))
            })?;
            (owner(index) == index && !is_combined).then_some((section, &idle.name))
        })?;
        let keys = self.keys_of(section)?;
        let (faces, mut weights, mut edits) = (keys.get("faces")?, quoted(name), Vec::new());
        // Beside a list of faces, a list of that name is meant as their weights.
        if let Some((key, list)) =
            faces.get_ref().as_table().and_then(|table| table.get_key_value(name.as_str()))
        {
            weights = self.file.text[list.span()].to_owned();
            edits.push(self.removal(key.span().start..list.span().end));
        }
        // Weights are in proportion, so they need no sign of per cent.
        let listed = faces.get_ref().as_array().into_iter().flatten();
        for item in listed.filter_map(|face| face.get_ref().as_table()?.get(name.as_str())) {
            let number = item.get_ref().as_str().and_then(|text| text.strip_suffix('%'));
            edits.extend(number.map(|number| self.replacement(item.span(), quoted(number.trim()))));
        }
        edits.push(match keys.get("weights") {
            Some(old) => self.replacement(old.span(), weights),
            None => self.beside(&keys.get("name")?.span(), &format!("weights = {weights}")),
        });
        Some(
            Mistake::new(&section.bytes, "error-idle-weight")
                .quoting("name", name)
                .meaning("means-weighted", edits),
        )
    }

    /// `wheel in reds` looks at the keys of a list under `[lookups]`, which is of no use if nothing looks one up.
    fn searched_list(&self) -> Option<Mistake> {
        let table = |piece| {
            if let Some(Binding::Table(table)) = self.resolution.binding(piece) { Some(table) } else { None }
        };
        let looked_up =
            self.typed.terms.iter().filter_map(|term| match (&term.operation, &term.syntax?.form) {
                (Operation::Lookup(row, _), Construct::Index(_)) => Some(row.table),
                _ => None,
            });
        let mut passed: HashSet<usize> = looked_up.collect();
        self.pieces().filter(|_| !self.file.is_expression).find_map(|test| {
            let Construct::Infix(operator @ (Operator::In | Operator::NotIn), sides) = &test.form else {
                return None;
            };
            let [value, list] = sides.each_ref();
            table(list)
                .filter(|&table| passed.insert(table) && self.definition.lookups[table].has_lists_at(0))?;
            self.document()?.get("lookups")?.get_ref().as_table()?.get(list.text)?.get_ref().as_array()?;
            let sign = if *operator == Operator::In { ">" } else { "==" };
            let counted = self.fitted(test, format!("count({}, {}) {sign} 0", list.text, value.text));
            Some(
                (Mistake::new(&test.bytes, "error-searched-list").quoting("name", list.text))
                    .meaning("means-members", self.respelt(test.text, counted))
                    .meaning("means-places", self.respelt(list.text, format!("1..size({})", list.text))),
            )
        })
    }

    /// A mistyped key would make `in` false without a word.
    fn stray_key(&self) -> Option<Mistake> {
        let (definition, terms, names) = (self.definition, &self.typed.terms, &self.typed.names);
        // The names on the faces of dice, by their domain, and the domains that index each level of each table.
        let (mut faces, mut indexed) = (HashMap::new(), BTreeMap::<_, BTreeSet<Option<usize>>>::new());
        let domain = |ty| if let Type::Name(domain) = ty { Some(domain) } else { None };
        for term in terms {
            match &term.operation {
                &Operation::Section(section, Aspect::Attribute(at)) => {
                    faces
                        .entry(domain(term.ty))
                        .or_insert_with(|| definition.dice[section].faces.attributes[at].names.clone());
                }
                Operation::Roll(roll) => {
                    if let DieKind::Listed(listed, true) = &roll.die {
                        faces
                            .insert(domain(term.ty), listed.iter().map(|(face, _)| face.numerator).collect());
                    }
                }
                Operation::Lookup(row, key) | Operation::HasKey(row, key) => {
                    indexed.entry((row.table, row.level)).or_default().insert(domain(terms[*key].ty));
                }
                _ => {}
            }
        }
        indexed.into_iter().find_map(|((table, level), domains)| {
            let shown =
                domains.iter().map(|domain| domain.and(faces.get(domain))).collect::<Option<Vec<_>>>()?;
            let shown: BTreeSet<i64> = shown.into_iter().flatten().copied().collect();
            let keys = &definition.lookups[table].levels[level].named_keys;
            let (stray, bytes) = keys.iter().find(|(key, _)| !shown.contains(key))?;
            let (stray, known) = (names.text(*stray), Vec::from_iter(shown.iter().map(|&id| names.text(id))));
            let is_missing = |name: &&str| keys.iter().all(|&(key, _)| names.text(key) != *name);
            let missing = Vec::from_iter(known.iter().copied().take(100).filter(is_missing));
            let meant = nearest(stray, &known).map_or(missing, |near| vec![near]);
            let mistake = meant.into_iter().take(3).fold(
                Mistake::new(bytes, "error-stray-key").quoting("name", stray),
                |mistake, name| {
                    mistake.meaning("means-face", vec![self.replacement(bytes.clone(), key(name))])
                },
            );
            let entry = self.document().and_then(|all| entry_at(&all, bytes.start));
            Some(mistake.meaning("means-left-out", Vec::from_iter(entry.map(|entry| self.removal(entry)))))
        })
    }
}
