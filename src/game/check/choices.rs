//! Checks `[[choices]]`, and the rules of a strategy.

use super::checker::{Checker, ChoiceDraft, Makeup, Reference, Referent};
use super::knowledge::Knowledge;
use super::parts::shown;
use super::payouts::CheckedPayout;
use crate::game::definition::{ChoiceText, Code, OptionSource, RuleOfThumb};
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Construct, Tree};
use crate::game::resolve::Binding;
use crate::game::term::{Operation, Piece, TermId, Type, Value};
use crate::model::{Aggregate, Aspect, Choice, ChoicePlaces, Goal, Id, Look, Node, Pick, Reads, Sight};
use crate::sorting::gathered;

/// The most times that a reroll is repeated.
const MAX_TIMES: i64 = 100;

impl<'a> Checker<'a> {
    /// Gives the choice's name its meaning. The rest waits until every name has one.
    pub(super) fn declare_choice(&mut self, index: usize) -> Checked<()> {
        let text = &self.definition.choices[index];
        let (syntax, is_one) = (self.trees.of(&text.among), text.source == OptionSource::Options);
        let among = self.unread(|this| this.later_group(syntax))?.0;
        let deck =
            if text.source == OptionSource::Reroll { self.rerolled_deck(among, syntax)? } else { None };
        let (mut range, mut otherwise) = (among, None);
        if let Some(code) = &text.otherwise {
            let other = self.option(code, is_one)?;
            let ty = self.common_type(&[(among, syntax), (other, self.trees.of(code))])?;
            (range, otherwise) = (self.both([among, other], ty, syntax)?, Some(other));
        }
        let (ty, scale) = (self.ty(range), self.fixed_scale(range, syntax)?);
        let look = self.look(ty, scale);
        let (among, range) = (self.in_scale(among, scale, syntax)?, self.node(range));
        let otherwise = otherwise.map(|other| self.in_scale(other, scale, syntax)).transpose()?;

        let times = text.times.as_ref().map(|code| self.times(index, code)).transpose()?;
        if times == Some(0) {
            // Dice that are never thrown again are all kept.
            let below = self.lowering.builder.constant(scale);
            let kept = self.found(Value { node: among, below }, ty);
            self.meanings.insert(Binding::Choice(index), Referent::Group(kept, Makeup::Other));
            let (each_time, discards) = Default::default();
            self.drafts.insert(
                index,
                ChoiceDraft { among, otherwise, taken: among, each_time, discards, ty, scale, look },
            );
            return Ok(());
        }
        let mut number = 0..;
        let mut pool = |this: &mut Self, name: String| {
            this.lowering.builder.bytes = text.bytes.clone();
            let position = (text.bytes.start, number.next().unwrap_or(0));
            this.lowering.choose(name, position, range, is_one)
        };
        // The section's own pool has no name, and so no column in a log, if each time has one.
        let taken = pool(self, if times.is_some() { String::new() } else { text.name.clone() })?;
        let meaning = self.chosen(taken, scale, ty, is_one, syntax)?;
        self.meanings.insert(Binding::Choice(index), meaning);
        let mut each_time = Vec::from_iter(times.is_none().then(|| (text.name.clone(), taken)));
        for time in 1..=times.unwrap_or(0) {
            let name = format!("{}_{time}", text.name);
            let own = pool(self, name.clone())?;
            let meaning = self.chosen(own, scale, ty, is_one, syntax)?;
            self.meanings.insert(Binding::Time(index, time), meaning);
            each_time.push((name, own));
        }
        let discards = deck.map(|_| pool(self, format!("{}_discards", text.name))).transpose()?;
        let draft =
            ChoiceDraft { among, otherwise, taken, each_time, discards: deck.zip(discards), ty, scale, look };
        self.drafts.insert(index, draft);
        Ok(())
    }

    /// To be shown a card is not to read its suit.
    fn unread<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.attributes_read.clone();
        let checked = check(self);
        self.attributes_read.retain(|read| read.1.is_some() || before.contains(read));
        checked
    }

    /// Refuses what cannot be thrown again. Returns the deck, if it is cards.
    fn rerolled_deck(&mut self, dice: TermId, syntax: Tree<'a>) -> Checked<Option<usize>> {
        let graph = &self.lowering.builder.graph;
        let is_named = matches!(self.resolution.binding(syntax), Some(Binding::Dice(_) | Binding::Let(_)));
        if let Node::Dice(pool, aspect) = graph.nodes[self.node(dice)]
            && let pool = &graph.pools[pool]
            && is_named
            && pool.steps.is_empty()
            && pool.chosen.is_none()
            && aspect == pool.aspect()
        {
            return Ok(pool.deck);
        }
        let known = Vec::from_iter(self.definition.dice.iter().map(|dice| dice.name.as_str()));
        Err(Mistake::new(&syntax.bytes, "error-cannot-reroll")
            .with("example", *known.first().unwrap_or(&"d")))
    }

    /// One option, as a group.
    fn option(&mut self, code: &Code, is_one: bool) -> Checked<TermId> {
        let syntax = self.trees.of(code);
        self.unread(|this| {
            if !is_one {
                return Ok(this.later_group(syntax)?.0);
            }
            let value = this.value(syntax)?;
            this.add(Operation::Alone(value), this.ty(value), syntax)
        })
    }

    fn both(&mut self, groups: [TermId; 2], ty: Type, syntax: Tree<'a>) -> Checked<TermId> {
        let when = self.constant(1, Type::Condition);
        self.add(Operation::Gather(groups.map(|group| Piece::Group { group, when }).into()), ty, syntax)
    }

    fn fixed_scale(&self, term: TermId, syntax: Tree<'a>) -> Checked<i64> {
        self.lowering
            .scale(self.lowered(term))
            .ok_or_else(|| Mistake::new(&syntax.bytes, "error-choice-fraction"))
    }

    /// The numerators of a group over `scale`.
    fn in_scale(&mut self, mut group: TermId, scale: i64, syntax: Tree<'a>) -> Checked<Id> {
        if self.fixed_scale(group, syntax)? != scale {
            let (builder, ty) = (&mut self.lowering.builder, self.terms[group].ty);
            let none = Value { node: builder.add(Node::List(Vec::new())), below: builder.constant(scale) };
            let none = self.found(none, ty);
            group = self.both([group, none], ty, syntax)?;
        }
        if self.fixed_scale(group, syntax)? != scale {
            return Err(Mistake::new(&syntax.bytes, "error-finer-than-options"));
        }
        Ok(self.node(group))
    }

    fn look(&self, ty: Type, scale: i64) -> Look {
        if let Type::Face(section) = ty {
            Look::Faces(section)
        } else {
            Look::Plain(self.spelling(ty, scale))
        }
    }

    fn chosen(
        &mut self,
        node: Id,
        scale: i64,
        ty: Type,
        is_one: bool,
        syntax: Tree<'a>,
    ) -> Checked<Referent> {
        let below = self.lowering.builder.constant(scale);
        let group = self.found(Value { node, below }, ty);
        match is_one {
            true => self.add(Operation::Aggregate(Aggregate::Sum, group), ty, syntax).map(Referent::Value),
            false => Ok(Referent::Group(group, Makeup::Other)),
        }
    }

    fn times(&mut self, choice: usize, code: &Code) -> Checked<usize> {
        let times = self.whole_number(self.trees.of(code))?;
        let times =
            self.known(times).map(|times| times.numerator).filter(|times| (0..=MAX_TIMES).contains(times));
        let times =
            times.ok_or_else(|| Mistake::new(&code.whole(), "error-bad-times").with("limit", MAX_TIMES))?;
        for piece in self.trees.pieces() {
            if let Some(Binding::Time(other, time)) = self.resolution.binding(piece)
                && other == choice
                && time > times as usize
            {
                return Err(Mistake::new(&piece.bytes, "error-no-such-time").with("times", times));
            }
        }
        Ok(times as usize)
    }

    /// A name under `sees`, or what a part is taken of. `None` if it tells nothing of the dice.
    fn sight(&mut self, code: &Code, node: Option<(Id, Look)>) -> Checked<Option<Sight>> {
        let (syntax, name) = (self.trees.of(code), code.text().to_owned());
        let (node, look) = match (node, self.named(syntax)) {
            (Some(found), _) => found,
            (_, Some(meaning)) if matches!(syntax.form, Construct::Word(_)) => {
                let term = self.unread(|this| match meaning {
                    Referent::Value(value) => Ok(value),
                    Referent::Table(row) => Ok(row.place),
                    Referent::Dice(Reference { index: Some(_), .. }) => this.one_value(meaning, syntax),
                    Referent::Group(..) | Referent::Dice(_) => Ok(this.grouped(meaning, syntax)?.0),
                })?;
                (self.node(term), self.look(self.ty(term), self.fixed_scale(term, syntax)?))
            }
            _ => {
                return Err(Mistake::new(&syntax.bytes, "error-sight-not-named").quoting("text", code.text()));
            }
        };
        Ok((self.lowering.builder.graph.reads[node] == Reads::Dice).then_some(Sight { name, node, look }))
    }

    /// All that the player is shown at a choice `among` this group, each once.
    fn sights(&mut self, text: &ChoiceText, among: Id, look: Look) -> Checked<Vec<Sight>> {
        let mut sees = Vec::new();
        if text.source != OptionSource::Options {
            sees.extend(self.sight(&text.among, Some((among, look)))?);
        }
        for code in &text.sees {
            let sight = self.sight(code, None)?;
            sees.extend(sight.filter(|sight| sees.iter().all(|seen| seen.node != sight.node)));
        }
        Ok(sees)
    }

    /// What the `code` of a rule takes, among options of this type and scale.
    fn ruled_option(&mut self, text: &ChoiceText, code: &Code, ty: Type, scale: i64) -> Checked<Id> {
        let syntax = self.trees.of(code);
        let (term, own) = (self.option(code, text.source == OptionSource::Options)?, self.constant(0, ty));
        if !ty.goes_with(self.ty(term)) {
            let sides = [(own, self.trees.of(&text.among)), (term, syntax)];
            return Err(self.unlike(&sides, syntax, ty, self.ty(term)));
        }
        // A rule must name options, but need not name them all.
        self.note_comparison(syntax, ty);
        self.in_scale(term, scale, syntax)
    }

    /// The rule for the choice of this name, which is one time of `text`. The last that is given counts.
    fn rule_for(&self, text: &ChoiceText, name: &str) -> Option<&'a RuleOfThumb> {
        let rules = || self.definition.strategy.iter().rev();
        let is_alone = self.definition.choices.len() == 1;
        let is_general = |rule: &&RuleOfThumb| rule.name == text.name || (rule.name.is_empty() && is_alone);
        rules().find(|rule| rule.name == name).or_else(|| rules().find(is_general))
    }

    fn refuse_stray_rules(&self) -> Checked<()> {
        let sections = self.definition.choices.iter().map(|choice| choice.name.as_str());
        let times = self.drafts.values().flat_map(|draft| &draft.each_time).map(|(name, _)| name.as_str());
        let mut known = Vec::from_iter(sections);
        let (first, count) = (known.first().copied().unwrap_or_default(), known.len());
        known.extend(Vec::from_iter(times.filter(|name| !known.contains(name))));
        for (at, rule) in self.definition.strategy.iter().enumerate() {
            if count == 0 {
                return Err(Mistake::new(&rule.code.whole(), "error-no-choices"));
            } else if self.definition.strategy[..at].iter().any(|earlier| earlier.name == rule.name) {
                return Err(Mistake::new(&rule.code.whole(), "error-two-rules"));
            } else if rule.name.is_empty() && count > 1 {
                let mistake =
                    Mistake::new(&rule.code.whole(), "error-rule-without-choice").with("name", first);
                return Err(mistake.replacing(&rule.bytes, "", &format!("{first}=")));
            } else if !rule.name.is_empty() && !known.contains(&rule.name.as_str()) {
                return Err(Mistake::unknown(&rule.bytes, "error-unknown-choice", &rule.name, &known));
            }
        }
        Ok(())
    }

    /// Checks the rest of every choice.
    pub(super) fn finish_choices(&mut self) -> Checked<()> {
        self.refuse_stray_rules()?;
        let (mut knowledge, mut discarded) = (Knowledge::default(), Vec::<Sight>::new());
        for (index, text) in self.definition.choices.iter().enumerate() {
            let ChoiceDraft { among, otherwise, taken, each_time, discards, ty, scale, look } =
                self.drafts[&index].clone();
            let is_one = text.source == OptionSource::Options;
            let sees = self.sights(text, among, look)?;
            let at_most =
                text.at_most.as_ref().map(|code| self.whole_number(self.trees.of(code))).transpose()?;
            let allow =
                text.allow.as_ref().map(|code| self.test(code)).transpose()?.map(|term| self.node(term));
            let (at_most, discards) = (at_most.map(|term| self.node(term)), discards.map(|(_, node)| node));
            let pick = match text.source {
                OptionSource::Options => Pick::One,
                OptionSource::SubsetOf => Pick::Part,
                OptionSource::Reroll => Pick::Reroll { at_most, discards },
            };
            for (time, (name, own)) in (1..).zip(each_time) {
                self.learn(&mut knowledge, text.sees.iter().chain((!is_one).then_some(&text.among)));
                let code = self.rule_for(text, &name).map(|rule| &rule.code);
                let mut rule = None;
                if let Some(code) = code {
                    self.refuse_peeking(&knowledge, self.trees.of(code), &name)?;
                    rule = Some(self.ruled_option(text, code, ty, scale)?);
                }
                let places = ChoicePlaces {
                    name: text.bytes.clone(),
                    options: text.allow.as_ref().unwrap_or(&text.among).whole(),
                    otherwise: text.otherwise.as_ref().map_or(0..0, Code::whole),
                    rule: code.map_or(0..0, Code::whole),
                };
                // A condition on an option reads the option.
                knowledge.add(Binding::Choice(index));
                knowledge.add(Binding::Time(index, time));
                let offering = text.early_codes().chain(&text.at_most).chain(&text.allow);
                let has_telling_options = offering
                    .into_iter()
                    .any(|code| self.hidden_in(&knowledge, self.trees.of(code)).is_some());
                let sees = discarded.iter().chain(&sees).cloned().collect();
                let (section, taken) = (text.name.clone(), [taken, own]);
                let choice = Choice {
                    name,
                    section,
                    pick,
                    among,
                    allow,
                    otherwise,
                    rule,
                    sees,
                    has_telling_options,
                    taken,
                    look,
                };
                self.kept.extend(choice.roots());
                self.choices.push((choice, places));
                if text.source == OptionSource::Reroll {
                    self.forget(&mut knowledge, among);
                }
                let name = format!("{}_discards", text.name);
                discarded.extend(discards.filter(|_| time == 1).map(|node| Sight { name, node, look }));
            }
        }
        Ok(())
    }

    /// What the player seeks, given what the game itself pays.
    pub(super) fn set_goal(&mut self, paid: &CheckedPayout) -> Checked<()> {
        let Some(first) = self.definition.choices.first() else { return Ok(()) };
        if paid.results.is_some() {
            return Err(Mistake::new(&first.bytes, "error-choices-need-numbers"));
        }
        let (payout, final_payout, scale) = (paid.payout.total, paid.payout.last, paid.payout.scale);
        self.kept.extend([payout, final_payout]);
        self.goal = Some(Goal { payout, final_payout, scale, is_least: self.definition.seeks_least });
        Ok(())
    }

    /// The cards that rerolls take out of a deck, as `aspect` shows them.
    pub(super) fn discards_of(&mut self, deck: usize, aspect: Aspect) -> Checked<Vec<Id>> {
        let all = self.drafts.values().filter_map(|draft| draft.discards);
        let mut nodes = Vec::from_iter(all.filter(|&(of, _)| of == deck).map(|(_, node)| node));
        let dice = &self.definition.dice[deck];
        if let (Aspect::Attribute(attribute), false) = (aspect, dice.faces.is_plain()) {
            for node in &mut nodes {
                let values = shown(&dice.faces, Some(attribute), &dice.bytes)?;
                let table = gathered((0..).zip(values).map(|(face, value)| (face, value.into())));
                let cards = self.found_whole(*node, Type::Whole);
                let mapped = self.term(Operation::Mapped(cards, table), Type::Whole, None)?;
                *node = self.node(mapped);
            }
        }
        Ok(nodes)
    }
}
