//! Modifiers that dice rollers read in different ways, or that can have no effect. Whatever reads a name may
//! have another value in the next run of a sweep, so only written numbers are judged.

use super::draft::end_of;
use super::linter::{Linter, alike, notation};
use super::named::applied;
use crate::game::mistake::{Checked, Mistake};
use crate::game::parse::{Construct, DiceNotation, Operator, Syntax, Tree};
use crate::game::term::{Operation, Piece, TermId};
use crate::model::{Aggregate, Binary, Modifier, Relation, Rethrow};

/// Numbers, as ranges that may overlap.
#[derive(Clone, Default)]
struct Ranges(Vec<(i64, i64)>);

impl Ranges {
    /// What a number, a range or a list comes to, if it is written out.
    fn of(syntax: &Syntax) -> Option<Self> {
        match &syntax.form {
            Construct::List(items) => Self::all(items.iter()),
            Construct::Range(ends) => Some(Self(vec![(written(&ends[0])?, written(&ends[1])?)])),
            _ => written(syntax).map(|number| Self(vec![(number, number)])),
        }
    }

    fn all<'a>(mut items: impl Iterator<Item = Tree<'a>>) -> Option<Self> {
        items.try_fold(Self::default(), |all, item| Some(all.with(&Self::of(item)?)))
    }

    fn faces(dice: &DiceNotation) -> Option<Self> {
        match &dice.faces[..] {
            [] => Some(Self(vec![(dice.lowest, (dice.lowest - 1).checked_add(written(&dice.sides)?)?)])),
            faces => Self::all(faces.iter().map(|(face, _)| face)),
        }
        .map(Self::merged)
    }

    fn matching(test: Relation, target: &Syntax) -> Option<Self> {
        match test {
            Relation::AtLeast => Some(Self(vec![(written(target)?, i64::MAX)])),
            Relation::AtMost => Some(Self(vec![(i64::MIN, written(target)?)])),
            _ => Self::of(target).map(Self::merged),
        }
    }

    fn with(mut self, other: &Self) -> Self {
        self.0.extend(&other.0);
        self
    }

    /// Ascending, and apart.
    fn merged(mut self) -> Self {
        self.0.retain(|(low, high)| low <= high);
        self.0.sort_unstable();
        self.0.dedup_by(|next, last| {
            let touch = next.0 <= last.1.saturating_add(1);
            last.1 = if touch { last.1.max(next.1) } else { last.1 };
            touch
        });
        self
    }

    /// Both are merged.
    fn within(&self, other: &Self) -> Self {
        let shared = self.0.iter().flat_map(|&(low, high)| {
            let rest = other.0[other.0.partition_point(|range| range.1 < low)..].iter();
            rest.take_while(move |range| range.0 <= high)
                .map(move |range| (range.0.max(low), range.1.min(high)))
        });
        Self(shared.collect())
    }

    fn without(&self, other: &Self) -> Self {
        let starts = [Some(i64::MIN)].into_iter().chain(other.0.iter().map(|range| range.1.checked_add(1)));
        let ends = other.0.iter().map(|range| range.0.checked_sub(1)).chain([Some(i64::MAX)]);
        self.within(&Self(starts.zip(ends).filter_map(|(start, end)| start.zip(end)).collect()))
    }

    fn least(&self) -> Option<i64> {
        self.0.first().map(|range| range.0)
    }

    fn greatest(&self) -> Option<i64> {
        self.0.last().map(|range| range.1)
    }

    /// What dice that showed these can show, once those that match are thrown again as plain `faces`.
    fn rethrown(&self, how: Rethrow, matching: &Self, faces: &Self) -> Self {
        let (left, last) = (self.without(matching), faces.without(matching));
        match (how, self.within(matching).least().zip(last.least())) {
            (Rethrow::WhileMatching, _) => left.with(&last),
            (Rethrow::Once, _) => left.with(faces),
            (Rethrow::Compound, Some((first, last))) if faces.least() >= Some(0) => {
                left.with(&Self(vec![(first.saturating_add(last), i64::MAX)]))
            }
            (Rethrow::Compound, _) => Self(vec![(i64::MIN, i64::MAX)]),
            (Rethrow::Explode | Rethrow::ExplodeOnce, _) => self.clone().with(faces),
        }
        .merged()
    }
}

fn written(syntax: &Syntax) -> Option<i64> {
    match &syntax.form {
        Construct::Number(number) => Some(*number),
        Construct::Negative(operand) => written(operand)?.checked_neg(),
        Construct::Infix(Operator::Binary(operator), sides) => {
            let (left, right) = (written(&sides[0])?, written(&sides[1])?);
            match operator {
                Binary::Add => left.checked_add(right),
                Binary::Subtract => left.checked_sub(right),
                Binary::Multiply => left.checked_mul(right),
                _ => None,
            }
        }
        _ => None,
    }
}

/// The name of a modifier, and its target with any sign.
fn parts(modifier: &str) -> (&str, &str) {
    modifier.split_at(modifier.find(|c: char| c != '!' && !c.is_ascii_alphabetic()).unwrap_or(modifier.len()))
}

/// The faces that a modifier throws again, as the items of a list.
fn listed(dice: &DiceNotation, at: usize) -> Option<String> {
    let faces = Ranges::faces(dice);
    let named = (dice.faces.is_empty() && dice.lowest == 1).then(|| format!("({})", dice.sides.text));
    let highest = faces.as_ref().and_then(Ranges::greatest).map(|face| face.to_string()).or(named);
    let lowest = faces.as_ref().and_then(Ranges::least).or(dice.faces.is_empty().then_some(dice.lowest));
    let (Modifier::Rethrow(_, test), Some(target)) = &dice.modifiers[at] else { return highest };
    Some(match (test, &target.form) {
        (Relation::AtLeast, _) => format!("{}..{}", target.text, highest?),
        (Relation::AtMost, _) => format!("{}..{}", lowest?, target.text),
        (_, Construct::List(_)) => target.text[1..target.text.len() - 1].to_owned(),
        _ => target.text.to_owned(),
    })
}

impl<'a> Linter<'a> {
    pub(super) fn modifiers(&self) -> Checked<()> {
        let refusal = self.pieces().filter(|piece| self.is_judged(piece)).find_map(|syntax| {
            let dice = notation(syntax).filter(|dice| !dice.spelt.is_empty())?;
            (self.bare_successes(dice, syntax).or_else(|| self.chained(dice, syntax)))
                .or_else(|| self.unmatched(dice, syntax))
                .or_else(|| self.idle_keep(dice, syntax))
        });
        refusal.map_or(Ok(()), Err)
    }

    /// `1d20cs20`
    fn bare_successes(&self, dice: &DiceNotation, syntax: &Syntax) -> Option<Mistake> {
        let spelt = dice.successes.as_ref().and(dice.spelt.last())?;
        let number =
            Some(parts(spelt).1).filter(|number| number.starts_with(|c: char| c.is_ascii_digit()))?;
        Some(
            Mistake::new(&syntax.bytes, "error-ambiguous-successes")
                .meaning("means-counted-equal", self.respelt(spelt, format!("cs={number}")))
                .meaning("means-counted-at-least", self.respelt(spelt, format!("cs>={number}")))
                .meaning("means-summed", self.respelt(spelt, String::new())),
        )
    }

    /// `4d6rr1rr2`. No other roller has lists, so a list says that the two act in turn.
    fn chained(&self, dice: &DiceNotation, syntax: &Syntax) -> Option<Mistake> {
        let how = |at: usize| dice.modifiers[at].0.rethrow();
        let is_list = |at: usize| parts(dice.spelt[at]).1.trim_start_matches('=').starts_with('[');
        let at = (1..dice.modifiers.len())
            .find(|&at| how(at).is_some() && how(at) == how(at - 1) && !is_list(at))?;
        let mistake = Mistake::new(&syntax.bytes, "error-chained-rethrows");
        let (Some(first), Some(second)) = (listed(dice, at - 1), listed(dice, at)) else {
            return Some(mistake);
        };
        let (name, [earlier, later]) = (parts(dice.spelt[at]).0, [dice.spelt[at - 1], dice.spelt[at]]);
        let both = if alike(&first, &second) { first } else { format!("{first}, {second}") };
        let merged = self.edits(&[(earlier, format!("{name}[{both}]")), (later, String::new())]);
        let in_turn = self.respelt(later, format!("{name}[{second}]"));
        Some(mistake.meaning("means-one-condition", merged).meaning("means-in-turn", in_turn))
    }

    /// `4d6!!>=7`
    fn unmatched(&self, dice: &DiceNotation, syntax: Tree<'a>) -> Option<Mistake> {
        let faces = Ranges::faces(dice)?;
        let (mut shown, top) = (faces.clone(), faces.greatest()?);
        for (at, (modifier, number)) in dice.modifiers.iter().enumerate() {
            shown = match (*modifier, number) {
                (Modifier::Rethrow(how, test), target) => {
                    let highest = Some(Ranges(vec![(top, top)]));
                    let matching =
                        target.as_ref().map_or(highest, |target| Ranges::matching(test, target))?;
                    if shown.within(&matching).0.is_empty() {
                        return self.no_match(dice, at, &shown, &matching, syntax);
                    }
                    shown.rethrown(how, &matching, &faces)
                }
                (Modifier::RaiseTo | Modifier::LowerTo, Some(bound)) => {
                    let (bound, clamp) =
                        (written(bound)?, if *modifier == Modifier::RaiseTo { i64::max } else { i64::min });
                    Ranges(
                        shown.0.iter().map(|range| (clamp(range.0, bound), clamp(range.1, bound))).collect(),
                    )
                    .merged()
                }
                _ => shown,
            };
        }
        let matching = dice.successes.as_ref().and_then(|(test, target)| Ranges::matching(*test, target))?;
        let is_dead = shown.within(&matching).0.is_empty();
        is_dead.then(|| self.no_match(dice, dice.modifiers.len(), &shown, &matching, syntax))?
    }

    /// The modifier at `at` is `matching` none of what is `shown` by then.
    fn no_match(
        &self,
        dice: &DiceNotation,
        at: usize,
        shown: &Ranges,
        matching: &Ranges,
        syntax: Tree<'a>,
    ) -> Option<Mistake> {
        let (spelt, how) =
            (dice.spelt[at], dice.modifiers.get(at).and_then(|(modifier, _)| modifier.rethrow()));
        let (name, target) = parts(spelt);
        let (sign, number) = target.split_at(target.len() - target.trim_start_matches(['<', '>', '=']).len());
        let aim = matching.least().filter(|&least| least > i64::MIN).or(matching.greatest())?;
        let nearest =
            shown.0.iter().map(|&(low, high)| aim.clamp(low, high)).min_by_key(|face| face.abs_diff(aim))?;
        let mut mistake = Mistake::new(&syntax.bytes, "error-unmatched-target").quoting("modifier", spelt);

        let explodes = how.is_some_and(|how| !matches!(how, Rethrow::Once | Rethrow::WhileMatching));
        let is_test = !number.is_empty() && !number.starts_with('[') && at + 1 == dice.spelt.len();
        if is_test && (explodes || how.is_none()) {
            let (kept, bound) = (if explodes { name } else { "" }, if sign.len() == 2 { sign } else { "==" });
            let before = &dice.text[..dice.text.len() - spelt.len()];
            if explodes {
                mistake =
                    mistake.meaning("means-counted", self.respelt(spelt, format!("{name}cs{bound}{number}")));
            } else if let Some(single) =
                dice.spelt.iter().map(|it| parts(it).0).find(|it| ["!", "x"].contains(it))
            {
                mistake = mistake.meaning("means-compounded", self.respelt(single, "!!".into()));
            }
            let compared = self.fitted(syntax, format!("{before}{kept} {bound} {number}"));
            mistake = mistake.meaning("means-total-compared", self.respelt(dice.text, compared));
        }
        if how.is_some() && !Ranges::faces(dice)?.within(matching).0.is_empty() {
            let moved = [(end_of(dice.head), spelt.to_owned()), (spelt, String::new())];
            mistake = mistake.meaning("means-moved-first", self.edits(&moved));
        }
        let sign =
            if sign.is_empty() && (nearest < 0 || !name.starts_with(['r', 'R', '!'])) { "=" } else { sign };
        mistake =
            mistake.meaning("means-nearest-face", self.respelt(spelt, format!("{name}{sign}{nearest}")));
        Some(if how.is_some() {
            mistake.meaning("means-left-out", self.respelt(spelt, String::new()))
        } else {
            mistake
        })
    }

    /// `4d6kh1kl1`
    fn idle_keep(&self, dice: &DiceNotation, syntax: Tree<'a>) -> Option<Mistake> {
        let size = |number: &Option<Syntax>| number.as_ref().map_or(Some(1), written);
        let (mut most, mut earlier) = (size(&dice.count), None);
        for (at, (modifier, number)) in dice.modifiers.iter().enumerate() {
            if modifier.rethrow().is_some_and(Rethrow::adds_dice) {
                (most, earlier) = (None, None);
            } else if modifier.keeps_or_drops() {
                let (number, keeps) =
                    (size(number)?, matches!(modifier, Modifier::KeepHighest | Modifier::KeepLowest));
                if let Some(earlier) = earlier.filter(|_| keeps && most.is_some_and(|most| most <= number)) {
                    return Some(self.second_keep(dice, [earlier, at], syntax));
                }
                most = if keeps {
                    Some(most.unwrap_or(number).min(number))
                } else {
                    most.map(|most| most.saturating_sub(number))
                };
                earlier = Some(at);
            }
        }
        None
    }

    fn second_keep(&self, dice: &DiceNotation, [first, second]: [usize; 2], syntax: Tree<'a>) -> Mistake {
        let mut mistake =
            Mistake::new(&syntax.bytes, "error-idle-keep").quoting("modifier", dice.spelt[second]);
        let ends = [first, second].map(|at| dice.modifiers[at].0);
        if first + 2 == dice.spelt.len()
            && ends.contains(&Modifier::KeepHighest)
            && ends.contains(&Modifier::KeepLowest)
        {
            let name = self.throw_name();
            let [one, other] = [first, second].map(|at| applied(&name, dice, at).unwrap_or_default());
            let pool = &dice.text[..dice.text.len() - dice.spelt[first].len() - dice.spelt[second].len()];
            let both = [(dice.text, format!("join({one}, {other})"))];
            mistake = mistake.meaning("means-both-ends", self.naming(&name, pool, &[syntax], &both));
        }
        (mistake.meaning("means-first-keep", self.respelt(dice.spelt[second], String::new())))
            .meaning("means-second-keep", self.respelt(dice.spelt[first], String::new()))
    }

    /// `2d6!kh1` and `max(2d6!)`, by whatever way the dice come there.
    pub(super) fn kept_explosions(&self) -> Checked<()> {
        // For each term, a `!` that has added dice to its group.
        let mut marks: Vec<Option<(&str, Tree)>> = Vec::new();
        for (id, term) in self.typed.terms.iter().enumerate() {
            let mark = |group: &TermId| marks[*group];
            let (found, is_kept) = match &term.operation {
                Operation::Roll(roll) => {
                    let dice = roll.written.zip(term.syntax);
                    let found = dice.and_then(|(dice, syntax)| {
                        let at = dice.spelt.iter().position(|spelt| parts(spelt).0 == "!")?;
                        let is_kept =
                            dice.modifiers[at..].iter().any(|(modifier, _)| modifier.keeps_or_drops());
                        Some(((dice.spelt[at], syntax), is_kept))
                    });
                    (found.map(|(mark, _)| mark), found.is_some_and(|(_, is_kept)| is_kept))
                }
                Operation::Modified(group, modifier, _) => (mark(group), modifier.keeps_or_drops()),
                Operation::Aggregate(Aggregate::Max | Aggregate::Min, group)
                | Operation::Highest(group, _) => (mark(group), true),
                Operation::Beats(ours, theirs) => (mark(ours).or(mark(theirs)), true),
                Operation::Without(group, _) | Operation::Mapped(group, _) => (mark(group), false),
                Operation::Gather(pieces) => {
                    let group = |piece: &Piece<TermId>| {
                        if let Piece::Group { group, .. } = piece { mark(group) } else { None }
                    };
                    (self.typed.looped.get(&id).and_then(mark).or(pieces.iter().find_map(group)), false)
                }
                _ => (None, false),
            };
            let is_judged = || term.syntax.is_some_and(|syntax| self.is_judged(syntax));
            let is_refused = is_kept && (!self.definition.is_first_version() || is_judged());
            if let Some((spelt, syntax)) = found.filter(|_| is_refused) {
                let target = parts(spelt).1;
                let sign =
                    if target.starts_with(|c: char| c.is_ascii_digit() || c == '(') { "=" } else { "" };
                return Err(Mistake::new(&syntax.bytes, "error-kept-explosions")
                    .meaning("means-compounded", self.respelt(spelt, format!("!!{target}")))
                    .meaning("means-own-dice", self.respelt(spelt, format!("x{sign}{target}"))));
            }
            marks.push(found);
        }
        Ok(())
    }
}
