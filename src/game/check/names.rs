//! Which names a value can hold. A quoted name that the other side of a comparison cannot is a slip.

use std::collections::{BTreeMap, HashSet};

use super::checker::{Checker, Domain};
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Construct, Tree};
use crate::game::resolve::Binding;
use crate::game::term::{TermId, Type};

impl<'a> Checker<'a> {
    /// The type of the `part` of a section or a table that has these names.
    pub(super) fn holding(&mut self, owner: Binding, part: usize, names: &dyn Fn() -> Vec<i64>) -> Type {
        Type::Name(*self.known_domains.entry((owner, part)).or_insert_with(|| {
            self.domains.push(Domain { names: names(), ..Domain::default() });
            self.domains.len() - 1
        }))
    }

    /// Each once, in the order in which they are written.
    pub(super) fn names_in(&self, mut domains: Vec<usize>) -> Vec<i64> {
        let (mut names, mut seen, mut visited) = (Vec::new(), HashSet::new(), HashSet::new());
        domains.reverse();
        while let Some(domain) = domains.pop() {
            if visited.insert(domain) {
                names.extend(self.domains[domain].names.iter().filter(|&&name| seen.insert(name)));
                domains.extend(self.domains[domain].parts.iter().rev());
            }
        }
        names
    }

    /// Refuses `others` unless they can be compared with `one`, a value or a group.
    #[inline(never)]
    pub(super) fn comparable(
        &mut self,
        one: (TermId, Tree<'a>),
        others: &[(TermId, Tree<'a>)],
    ) -> Checked<()> {
        let ours = self.ty(one.0);
        for &(other, item) in others {
            let theirs = self.ty(other);
            if !ours.goes_with(theirs) {
                return Err(self.unlike(&[&[one], others].concat(), item, ours, theirs));
            }
            self.note_comparison(item, ours);
            self.note_comparison(one.1, theirs);
        }
        Ok(())
    }

    /// What a state can hold is known only at the end, so that is when these are judged.
    pub(super) fn note_comparison(&mut self, syntax: Tree<'a>, other: Type) {
        let Type::Name(domain) = other else { return };
        // A function may be ready for more names than it is called with.
        if !(self.domains[domain].is_quote && self.is_inlined()) {
            let items =
                if let Construct::List(items) = &syntax.form { items } else { std::slice::from_ref(syntax) };
            let quotes = items.iter().filter(|item| matches!(item.form, Construct::Quoted(_)));
            self.compared.extend(quotes.map(|quote| (quote, domain)));
        }
    }

    pub(super) fn refuse_stray_names(&self) -> Checked<()> {
        let mut quotes = BTreeMap::new();
        for &(quote, domain) in &self.compared {
            if let Construct::Quoted(name) = quote.form {
                quotes.entry((quote.bytes.start, name)).or_insert((quote, Vec::new())).1.push(domain);
            }
        }
        let of_dice = self.known_domains.iter().filter(|((owner, _), _)| matches!(owner, Binding::Dice(_)));
        let of_dice: HashSet<usize> = of_dice.map(|(_, &domain)| domain).collect();
        for ((_, name), (quote, domains)) in quotes {
            let are_dice = domains.iter().all(|domain| of_dice.contains(domain));
            let is_declared = self.definition.names.id(name).is_some();
            let held: Vec<_> = self.names_in(domains).into_iter().map(|id| self.names.text(id)).collect();
            if !(held.is_empty()
                || held.contains(&name)
                || (self.definition.is_first_version() && is_declared))
            {
                let key = if are_dice { "error-face-not-shown" } else { "error-name-not-held" };
                return Err(Mistake::unknown(&quote.bytes, key, name, &held));
            }
        }
        Ok(())
    }
}
