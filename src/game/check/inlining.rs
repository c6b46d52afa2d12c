//! Writes out the game's own functions, and comprehensions. Each copy throws dice of its own.

use std::collections::{BTreeMap, HashSet};

use super::checker::{Checker, MAX_PIECES, Makeup, Referent, too_large};
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Comprehension, Construct, Identifier, Operator, Syntax, Tree};
use crate::game::resolve::Binding;
use crate::game::term::{Operation, Piece, TermId, Type, Value};
use crate::model::{Binary, Id, MAX_MEMBERS, Modifier, Node, Relation};
use crate::number::Decimal;

/// A comprehension that is being written out.
struct Run<'a> {
    each: &'a Comprehension<'a>,
    syntax: Tree<'a>,
    source: TermId,
    /// Whether two equal elements need a turn each.
    repeats: bool,
    turns: usize,
    pieces: Vec<Piece<TermId>>,
    ty: Type,
    /// The groups that its order comes from, and whether it has given that up.
    sources: Vec<TermId>,
    is_loose: bool,
}

impl<'a> Checker<'a> {
    /// Whether any piece passes `test`: of `syntax`, of the functions that it calls, and perhaps of
    /// the `[let]` values that it reads.
    pub(super) fn reaches(
        &self,
        syntax: &Syntax,
        through_lets: bool,
        test: &dyn Fn(&Self, &Syntax) -> bool,
    ) -> bool {
        let (mut waiting, mut seen) = (vec![syntax], HashSet::new());
        while let Some(syntax) = waiting.pop() {
            for piece in syntax.pieces() {
                if test(self, piece) {
                    return true;
                }
                let code = match self.resolution.binding(piece) {
                    Some(Binding::Function(index)) => &self.definition.functions[index].body,
                    Some(Binding::Let(index)) if through_lets => &self.definition.lets[index].1,
                    _ => continue,
                };
                waiting.extend(seen.insert(code.whole().start).then(|| self.trees.of(code)));
            }
        }
        false
    }

    /// Whether a bad constant here may be so only where `if` keeps it from being used.
    pub(super) fn may_be_guarded(&self, syntax: &Syntax) -> bool {
        let reads_name = syntax.pieces().any(|piece| self.resolution.binding(piece).is_some());
        reads_name && (self.is_inlined() || !self.definition.is_first_version())
    }

    /// Notes how large a call must be, so that one which is too large is refused before any of it is made.
    pub(super) fn measure(&mut self, function: usize) {
        let (mut waiting, mut size) = (vec![self.trees.of(&self.definition.functions[function].body)], 0u64);
        while let Some(piece) = waiting.pop() {
            let called = match self.resolution.binding(piece) {
                Some(Binding::Function(called)) => self.function_sizes[&called],
                _ => 0,
            };
            size = size.saturating_add(called).saturating_add(1);
            if !matches!(piece.form, Construct::Comprehension(_)) {
                waiting.extend(piece.form.children());
            }
        }
        self.function_sizes.insert(function, size);
    }

    #[inline(never)]
    pub(super) fn inline(
        &mut self,
        function: usize,
        name: &Identifier,
        arguments: &'a [Syntax<'a>],
        syntax: Tree<'a>,
    ) -> Checked<Referent> {
        let text = &self.definition.functions[function];
        if arguments.len() != text.parameters.len() {
            let mistake = Mistake::new(&syntax.bytes, "error-wrong-arguments").quoting("name", &text.name);
            return Err(mistake.quoting("example", &text.parameters.join(", ")));
        } else if self.pieces.saturating_add(self.function_sizes[&function]) > MAX_PIECES {
            return Err(too_large(syntax));
        }
        let mut locals = Vec::new();
        for argument in arguments {
            locals.push(self.meaning(argument)?);
        }
        let outer = std::mem::replace(&mut self.locals, locals);
        self.path.push((name.position, 0));
        let meaning = self.meaning(self.trees.of(&text.body));
        self.path.pop();
        self.locals = outer;
        meaning
    }

    #[inline(never)]
    pub(super) fn comprehension(
        &mut self,
        each: &'a Comprehension<'a>,
        syntax: Tree<'a>,
    ) -> Checked<Referent> {
        let (source, _) = self.later_group(&each.source)?;
        let repeats = each.is_outer || self.throws_in(each);
        if repeats && self.loose.get(&source).is_some_and(|origin| !self.layout.ordered.contains(origin)) {
            // Dice for each member are far fewer than dice for each copy of each kind. The error ends this
            // try, and is never shown.
            self.needs_order(source);
            return Err(too_large(syntax));
        }
        let (pieces, sources) = (Vec::new(), vec![source]);
        let run = &mut Run {
            each,
            syntax,
            source,
            repeats,
            turns: 0,
            pieces,
            ty: Type::Nothing,
            sources,
            is_loose: false,
        };
        let mut turns = Vec::new();
        for piece in self.lowering.pieces(self.node(source)) {
            self.lowering.builder.bytes = syntax.bytes.clone();
            match piece {
                Piece::Copies { value, times } if repeats && self.lowering.is_some(times) != times => {
                    let (room, times) = self.lowering.room(times, MAX_MEMBERS);
                    turns.extend(
                        (0..room)
                            .map(|copy| (value, self.lowering.builder.test(times, Relation::Greater, copy))),
                    );
                }
                Piece::Copies { value, times } => turns.push((value, times)),
                Piece::Group { group, when } => {
                    self.take_turns(run, std::mem::take(&mut turns))?;
                    self.over_dice(run, group, when)?;
                }
            }
            if turns.len() + run.pieces.len() > MAX_MEMBERS {
                return Err(self.lowering.too_many_members());
            }
        }
        self.take_turns(run, turns)?;
        let group =
            self.derived(Operation::Gather(std::mem::take(&mut run.pieces)), run.ty, &run.sources, syntax)?;
        self.looped.insert(group, source);
        if run.is_loose {
            self.loose.insert(group, each.name.position);
        }
        Ok(Referent::Group(group, Makeup::Other))
    }

    #[inline(never)]
    fn throws_in(&mut self, each: &Comprehension) -> bool {
        let throws = |part| self.reaches(part, false, &|this, piece| this.resolution.throws(piece));
        let known = self.throwing.get(&each.name.position).copied();
        let throws = known.unwrap_or_else(|| each.filter.iter().chain([&each.body]).any(throws));
        self.throwing.insert(each.name.position, throws);
        throws
    }

    /// Each turn is an element, and how many times it is there.
    fn take_turns(&mut self, run: &mut Run<'a>, turns: Vec<(Id, Id)>) -> Checked<()> {
        let (before, all) = (self.pieces, turns.len() as u64);
        for (done, (element, times)) in (1..).zip(turns) {
            let piece = self.turn(run, element, times)?;
            run.pieces.extend(piece);
            // What the first turn took shows that the rest are hopeless, unless it is far from the usual.
            if done == 1 && run.each.filter.is_none() && (self.pieces - before) * all > 2 * MAX_PIECES {
                return Err(too_large(run.syntax));
            }
        }
        Ok(())
    }

    /// Enters the loop, with `element` for its name.
    fn enter(&mut self, run: &mut Run<'a>, element: Id) {
        let element = self.found(Value { node: element, ..self.lowered(run.source) }, self.ty(run.source));
        self.locals.push(Referent::Value(element));
        self.path.push((run.each.name.position, run.turns));
        run.turns += 1;
    }

    fn leave(&mut self) {
        self.locals.pop();
        self.path.pop();
    }

    /// What one element gives, unless the filter is sure to leave it out.
    fn turn(&mut self, run: &mut Run<'a>, element: Id, mut times: Id) -> Checked<Option<Piece<TermId>>> {
        self.enter(run, element);
        if let Some(filter) = &run.each.filter {
            let passes = self.condition(filter)?;
            let (passes, present) = (self.node(passes), self.lowering.is_some(times));
            if self.lowering.builder.is(passes, 0) {
                self.leave();
                return Ok(None);
            }
            let both = self.lowering.builder.add(Node::And(present, passes));
            times = if present == times { both } else { self.lowering.builder.guarded(both, times, 0) };
        }
        let body = &run.each.body;
        let value = if run.each.is_outer { self.group(body)?.0 } else { self.value(body)? };
        self.leave();
        run.ty =
            self.join(run.ty, self.ty(value)).ok_or_else(|| self.mismatch(body, run.ty, self.ty(value)))?;
        run.sources.push(value);
        let times = self.found_whole(times, Type::Whole);
        Ok(Some(if run.each.is_outer {
            Piece::Group { group: value, when: times }
        } else {
            Piece::Copies { value, times }
        }))
    }

    /// The turns over a group whose members are not known one by one, in the cheapest form that will do.
    #[inline(never)]
    fn over_dice(&mut self, run: &mut Run<'a>, group: Id, when: Id) -> Checked<()> {
        let dice = self.found(Value { node: group, ..self.lowered(run.source) }, self.ty(run.source));
        let guard = self.found_whole(when, Type::Condition);
        if !run.repeats
            && let Some(kept) = self.sieved(run, dice)?
        {
            run.ty = self.join(run.ty, self.ty(dice)).unwrap_or(run.ty);
            run.pieces.push(Piece::Group { group: kept, when: guard });
            return Ok(());
        }
        let most = self.lowering.sizes(group).high;
        let values = self.lowering.reach(group).values(most.clamp(1000, MAX_MEMBERS as i64) as usize);
        if let Some(values) = values.filter(|_| !run.repeats) {
            if let Some(table) = self.tabulated(run, &values)? {
                let group = self.add(Operation::Mapped(dice, table), run.ty, run.syntax)?;
                run.pieces.push(Piece::Group { group, when: guard });
                return Ok(());
            }
            let weight = if self.definition.loops_by_faces { 5 } else { 1 };
            if most.saturating_mul(weight) > values.len() as i64
                && !self.layout.ordered.contains(&run.each.name.position)
            {
                run.is_loose = true;
                let counted = |value| {
                    let value = self.lowering.builder.constant(value);
                    let count = self.lowering.count(group, Relation::Equal, value);
                    (value, self.lowering.builder.guarded(when, count, 0))
                };
                let turns = values.into_iter().map(counted).collect();
                return self.take_turns(run, turns);
            }
        }
        self.lowering.builder.bytes = run.syntax.bytes.clone();
        let members = self.lowering.one_by_one(group).into_iter();
        let turns = members
            .map(|(member, present)| (member, self.lowering.builder.add(Node::And(when, present))))
            .collect();
        self.take_turns(run, turns)
    }

    /// `[x for x in dice if x >= bound]`, as one step.
    fn sieved(&mut self, run: &mut Run<'a>, dice: TermId) -> Checked<Option<TermId>> {
        let (element, resolution) = (Some(Binding::Local(self.locals.len())), self.resolution);
        let is_element = |syntax: &Syntax| resolution.binding(syntax) == element;
        let (test, bound) = match run.each.filter.as_ref().map(|filter| &filter.form) {
            _ if !is_element(&run.each.body) => return Ok(None),
            None => return Ok(Some(dice)),
            Some(Construct::Infix(Operator::Binary(Binary::Compare(test)), sides)) => match &**sides {
                [left, bound] if is_element(left) => (*test, bound),
                [bound, right] if is_element(right) => (test.mirrored(), bound),
                _ => return Ok(None),
            },
            Some(_) => return Ok(None),
        };
        if bound.pieces().any(is_element) || !self.ty(dice).is_number() {
            return Ok(None);
        }
        self.enter(run, self.node(dice));
        let bound = self.number(bound)?;
        self.leave();
        let kept = Operation::Modified(dice, Modifier::Only(test), bound);
        self.is_whole(bound).then(|| self.add(kept, self.ty(dice), run.syntax)).transpose()
    }

    /// What each of `values` gives, if those are all constants.
    fn tabulated(&mut self, run: &mut Run<'a>, values: &[i64]) -> Checked<Option<BTreeMap<i64, Decimal>>> {
        let (size, one, mut table) = (self.size, self.lowering.builder.constant(1), BTreeMap::new());
        for &key in values {
            let element = self.lowering.builder.constant(key);
            let piece = self.turn(run, element, one)?;
            self.size = size;
            if let Some(Piece::Copies { value, times }) = piece {
                let Some((entry, _)) = self.known(value).zip(self.known(times)) else { return Ok(None) };
                table.insert(key, entry);
            }
        }
        Ok(Some(table))
    }
}
