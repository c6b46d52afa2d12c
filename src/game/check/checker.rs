//! What an expression stands for, and how that becomes the value or the group that is wanted of it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::game::definition::Definition;
use crate::game::lower::{Lowering, Reach, StateReach, Variable};
use crate::game::mistake::{Checked, Edit, Mistake};
use crate::game::parse::{Construct, Position, Syntax, Trees};
use crate::game::resolve::{Binding, Resolution, resembled_section};
use crate::game::term::{MAX_MEMBERS, Operation, Piece, Row, Term, TermId, Type, Value};
use crate::message::Message;
use crate::model::faces::FaceNames;
use crate::model::{Aggregate, Aspect, Id, Label};
use crate::number::Decimal;

/// The most pieces of syntax in a game whose functions and loops are written out.
pub(super) const MAX_PIECES: u64 = 1_000_000;
/// The most numbers in all its lists and tables.
const MAX_BULK: usize = 20_000_000;
/// Twice what one expression may have, and little enough for any stack.
const MAX_DEPTH: usize = 512;

pub(super) struct Checker<'a> {
    pub(super) definition: &'a Definition,
    pub(super) trees: &'a Trees<'a>,
    pub(super) resolution: &'a Resolution<'a>,
    pub(super) terms: Vec<Term<'a>>,
    pub(super) lowering: Lowering<'a>,
    pub(super) meanings: HashMap<Binding, Meaning>,
    /// For each section of dice, the first section with the same faces, and the weights of its faces.
    pub(super) first_alike: Vec<usize>,
    pub(super) weights: Vec<Vec<TermId>>,
    pub(super) attributes_read: HashSet<(usize, Option<usize>)>,
    /// Nodes whose dice are thrown whatever is asked of the game.
    pub(super) kept: Vec<Id>,
    pub(super) size: u64,
    /// The divisions that meant something else in the first version.
    pub(super) divisions: Vec<Tree<'a>>,

    pub(super) locals: Vec<Meaning>,
    pub(super) path: Vec<(Position, usize)>,
    pub(super) is_asked: bool,
    /// As `size`, but it counts all the work.
    pub(super) pieces: u64,
    depth: usize,
    /// The fewest pieces that a call of each function makes.
    pub(super) function_sizes: HashMap<usize, u64>,
    /// Whether each loop throws dice.
    pub(super) throwing: HashMap<Position, bool>,
    /// The totals that `if` picks among dice, which are those dice where a group is wanted.
    pub(super) picks: HashMap<TermId, Pick<'a>>,

    pub(super) names: FaceNames,
    pub(super) domains: Vec<Domain>,
    /// The domains of attributes and tables.
    pub(super) known_domains: HashMap<(Binding, usize), usize>,
    /// Each quoted name that is compared, with the domains of the other sides.
    pub(super) compared: Vec<(Tree<'a>, usize)>,

    pub(super) layout: Layout,
    /// The groups whose order is not kept, each with its entry for `Layout::ordered`.
    pub(super) loose: HashMap<TermId, Position>,
    pub(super) variables: Vec<Variable>,
    pub(super) states: BTreeMap<usize, Label>,
    pub(super) decks: Vec<Deck>,
    pub(super) assumed: Option<StateReach>,
    pub(super) surveyed: Option<StateReach>,
}

/// What earlier tries have found out.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Layout {
    /// The states and loops whose groups are indexed, and so must keep their order.
    pub(super) ordered: BTreeSet<Position>,
    pub(super) forms: Vec<Form>,
    /// For each deck that lasts, the attributes that are read of its cards. `None` is the whole card.
    pub(super) told_by: BTreeMap<usize, BTreeSet<Option<usize>>>,
}

/// How a state differs from what its `start` suggests.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Form {
    pub(super) ty: Option<Type>,
    /// What a bag can come to hold.
    pub(super) kinds: Vec<i64>,
    /// The places of a list whose length varies.
    pub(super) room: Option<usize>,
    pub(super) growths: u32,
}

/// A deck that lasts.
#[derive(Clone)]
pub(super) struct Deck {
    pub(super) section: usize,
    /// What tells its kinds of card apart, and for each of those what it shows there and its variable.
    pub(super) aspect: Aspect,
    pub(super) counts: Vec<(i64, usize)>,
    pub(super) hidden: Vec<usize>,
}

/// The names that a value can hold: these, and those of other domains.
#[derive(Default)]
pub(super) struct Domain {
    pub(super) names: Vec<i64>,
    pub(super) parts: Vec<usize>,
    pub(super) is_quote: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Value(TermId),
    Group(TermId, Makeup),
    Dice(Reference),
    Table(Row),
}

/// Such as `if(c, 2d6, 3d6)`.
#[derive(Clone, Copy)]
pub(super) struct Pick<'a> {
    pub(super) condition: TermId,
    pub(super) branches: [(Meaning, Tree<'a>); 2],
    pub(super) syntax: Tree<'a>,
    /// It is made when it is first wanted.
    pub(super) group: Option<TermId>,
}

/// What a group is made from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Makeup {
    Other,
    /// It stands for its sum where one value is wanted.
    DiceNotation,
}

/// `d`, `d[1]`, `d.colour` or `d[1].colour`.
#[derive(Clone, Copy)]
pub(super) struct Reference {
    pub(super) section: usize,
    /// One die of the section, or all of them.
    pub(super) index: Option<TermId>,
    /// One attribute, or the whole face. A plain die's face is its only attribute.
    pub(super) attribute: Option<usize>,
    /// Whether it is of the cards left in the deck, and not of those drawn.
    pub(super) is_left: bool,
}

/// A piece of the game that is being checked.
pub(super) type Tree<'a> = &'a Syntax<'a>;

pub(super) fn too_large(syntax: &Syntax) -> Mistake {
    Mistake::new(&syntax.bytes, "error-too-many-nodes").with("limit", MAX_PIECES)
}

impl<'a> Checker<'a> {
    pub(super) fn new(
        definition: &'a Definition,
        trees: &'a Trees<'a>,
        resolution: &'a Resolution<'a>,
        layout: Layout,
        assumed: Option<StateReach>,
    ) -> Self {
        let sections = &definition.dice;
        let first_alike = |faces| sections.iter().take_while(|earlier| &earlier.faces != faces).count();
        // A name has the same id in every try, whatever is passed over.
        let mut names = definition.names.clone();
        for piece in trees.pieces() {
            if let Construct::Quoted(name) = piece.form {
                names.add(name);
            }
        }
        Self {
            definition,
            trees,
            resolution,
            terms: Vec::new(),
            lowering: Lowering::new(definition),
            meanings: HashMap::new(),
            first_alike: sections.iter().map(|section| first_alike(&section.faces)).collect(),
            weights: vec![Vec::new(); sections.len()],
            attributes_read: HashSet::new(),
            kept: Vec::new(),
            size: 0,
            divisions: Vec::new(),
            locals: Vec::new(),
            path: Vec::new(),
            is_asked: false,
            pieces: 0,
            depth: 0,
            function_sizes: HashMap::new(),
            throwing: HashMap::new(),
            picks: HashMap::new(),
            names,
            domains: Vec::new(),
            known_domains: HashMap::new(),
            compared: Vec::new(),
            layout,
            loose: HashMap::new(),
            variables: Vec::new(),
            states: BTreeMap::new(),
            decks: Vec::new(),
            assumed,
            surveyed: None,
        }
    }

    #[inline(never)]
    pub(super) fn add(&mut self, operation: Operation<'a>, ty: Type, syntax: Tree<'a>) -> Checked<TermId> {
        let term = self.term(operation, ty, Some(syntax))?;
        let builder = &self.lowering.builder;
        let is_too_large = builder.bulk > MAX_BULK || builder.graph.nodes.len() as u64 > 2 * MAX_PIECES;
        if is_too_large { Err(too_large(syntax)) } else { Ok(term) }
    }

    pub(super) fn term(
        &mut self,
        operation: Operation<'a>,
        ty: Type,
        syntax: Option<Tree<'a>>,
    ) -> Checked<TermId> {
        let term = Term { operation, ty, syntax, is_inlined: self.is_inlined() };
        self.lowering.term(&term)?;
        self.terms.push(term);
        Ok(self.terms.len() - 1)
    }

    /// A term for what is lowered already.
    pub(super) fn found(&mut self, value: Value, ty: Type) -> TermId {
        self.lowering.values.push(value);
        self.terms.push(Term {
            operation: Operation::Found,
            ty,
            syntax: None,
            is_inlined: self.is_inlined(),
        });
        self.terms.len() - 1
    }

    pub(super) fn found_whole(&mut self, node: Id, ty: Type) -> TermId {
        let value = self.lowering.whole(node);
        self.found(value, ty)
    }

    pub(super) fn constant(&mut self, value: i64, ty: Type) -> TermId {
        let node = self.lowering.builder.constant(value);
        self.found_whole(node, ty)
    }

    pub(super) fn decimal(&mut self, number: Decimal, ty: Type) -> TermId {
        let value = self.lowering.number(number);
        self.found(value, ty)
    }

    pub(super) fn is_inlined(&self) -> bool {
        !self.path.is_empty()
    }

    pub(super) fn ty(&self, term: TermId) -> Type {
        self.terms[term].ty
    }

    pub(super) fn lowered(&self, term: TermId) -> Value {
        self.lowering.values[term]
    }

    pub(super) fn node(&self, term: TermId) -> Id {
        self.lowered(term).node
    }

    pub(super) fn reach(&mut self, term: TermId) -> Reach {
        self.lowering.reach(self.node(term))
    }

    /// The value of a term that is a constant.
    pub(super) fn known(&self, term: TermId) -> Option<Decimal> {
        self.lowering.decimal(self.lowered(term))
    }

    pub(super) fn is_whole(&self, term: TermId) -> bool {
        self.lowering.scale(self.lowered(term)) == Some(1)
    }

    /// What `syntax` stands for, whether that is one value or several.
    pub(super) fn meaning(&mut self, syntax: Tree<'a>) -> Checked<Meaning> {
        self.size += 1;
        self.uncounted(syntax)
    }

    /// The same, for what costs a throw nothing.
    pub(super) fn uncounted(&mut self, syntax: Tree<'a>) -> Checked<Meaning> {
        (self.pieces, self.depth) = (self.pieces + 1, self.depth + 1);
        if self.depth > MAX_DEPTH || (self.pieces > MAX_PIECES && self.is_inlined()) {
            return Err(self.past_limit(syntax));
        }
        let meaning = match &syntax.form {
            Construct::Number(_)
            | Construct::Decimal(_)
            | Construct::Truth(_)
            | Construct::Quoted(_)
            | Construct::Word(_) => Ok(self.leaf(syntax)),
            Construct::Index(parts) => self.indexed(parts, syntax),
            Construct::Attribute(dice, name) => self.attribute(dice, name, syntax),
            Construct::Not(operand) => self.not(operand, syntax),
            Construct::Negative(operand) => self.negative(operand, syntax),
            Construct::Infix(operator, operands) => self.infix(*operator, operands, syntax),
            Construct::Quotient(operands, _) => self.quotient(operands, syntax),
            Construct::Chain(operands, tests) => self.chain(operands, tests, syntax),
            Construct::Call(_, arguments) => self.call(arguments, syntax),
            Construct::List(items) => {
                self.list(items, syntax).map(|list| Meaning::Group(list, Makeup::Other))
            }
            Construct::Comprehension(each) => self.comprehension(each, syntax),
            Construct::Range(ends) => self.range(ends, syntax),
            Construct::Dice(dice) => self.notation(dice, syntax),
        };
        self.depth -= 1;
        meaning
    }

    #[inline(never)]
    fn past_limit(&self, syntax: &Syntax) -> Mistake {
        match self.depth > MAX_DEPTH {
            true => Mistake::new(&syntax.bytes, "error-calls-too-deep").with("limit", MAX_DEPTH),
            false => too_large(syntax),
        }
    }

    #[inline(never)]
    fn leaf(&mut self, syntax: Tree<'a>) -> Meaning {
        Meaning::Value(match syntax.form {
            Construct::Number(number) => self.constant(number, Type::Whole),
            Construct::Decimal(number) => self.decimal(number, Type::Fraction),
            Construct::Truth(truth) => self.constant(truth.into(), Type::Condition),
            Construct::Quoted(name) => {
                let id = self.names.add(name);
                let ty = self.domain(Domain { names: vec![id], parts: Vec::new(), is_quote: true });
                self.constant(id, ty)
            }
            _ => return self.named(syntax).expect("each name is worked out before what reads it"),
        })
    }

    pub(super) fn domain(&mut self, domain: Domain) -> Type {
        self.domains.push(domain);
        Type::Name(self.domains.len() - 1)
    }

    /// What `syntax` stands for, if it is a word.
    pub(super) fn named(&self, syntax: &Syntax) -> Option<Meaning> {
        match self.resolution.binding(syntax)? {
            Binding::Local(place) => self.locals.get(place).copied(),
            binding => self.meanings.get(&binding).copied(),
        }
    }

    pub(super) fn value(&mut self, syntax: Tree<'a>) -> Checked<TermId> {
        let meaning = self.meaning(syntax)?;
        self.one_value(meaning, syntax)
    }

    /// Whether it can only be a group.
    pub(super) fn is_several(&self, meaning: Meaning) -> bool {
        let builder = &self.lowering.builder;
        match meaning {
            Meaning::Group(_, makeup) => makeup == Makeup::Other,
            Meaning::Dice(Reference { section, index, is_left, .. }) => {
                index.is_none() && (is_left || !builder.is(builder.graph.pools[section].count, 1))
            }
            Meaning::Table(row) => self.definition.lookups[row.table].has_lists_at(row.level),
            Meaning::Value(_) => false,
        }
    }

    #[inline(never)]
    pub(super) fn one_value(&mut self, meaning: Meaning, syntax: Tree<'a>) -> Checked<TermId> {
        let refuse = |key| Mistake::new(&syntax.bytes, key);
        match meaning {
            Meaning::Value(value) => Ok(value),
            Meaning::Dice(Reference { section, is_left: false, .. }) if self.is_several(meaning) => {
                Err(refuse("error-dice-as-value").quoting("name", &self.definition.dice[section].name))
            }
            Meaning::Dice(reference) if !self.is_several(meaning) => {
                let place = reference.index.unwrap_or_else(|| self.constant(1, Type::Whole));
                let group = self.section(reference, syntax)?;
                self.add(Operation::Index(group, place), self.ty(group), syntax)
            }
            // A lone name is its own sum.
            Meaning::Group(group, Makeup::DiceNotation) => {
                self.add(Operation::Aggregate(Aggregate::Sum, group), self.ty(group), syntax)
            }
            Meaning::Group(..) | Meaning::Dice(_) => Err(refuse(match syntax.form {
                Construct::List(_) => "error-list-as-value",
                Construct::Range(_) => "error-range-as-value",
                _ => "error-group-as-value",
            })),
            Meaning::Table(row) => {
                Err(refuse("error-table-as-value").quoting("name", &self.definition.lookups[row.table].name))
            }
        }
    }

    pub(super) fn condition(&mut self, syntax: Tree<'a>) -> Checked<TermId> {
        let value = self.value(syntax)?;
        match self.ty(value) {
            Type::Condition | Type::Nothing => Ok(value),
            ty => Err(self.mismatch(syntax, Type::Condition, ty)),
        }
    }

    pub(super) fn number(&mut self, syntax: Tree<'a>) -> Checked<TermId> {
        let value = self.value(syntax)?;
        self.numeric(value, syntax).map(|_| value)
    }

    pub(super) fn whole_number(&mut self, syntax: Tree<'a>) -> Checked<TermId> {
        let value = self.value(syntax)?;
        self.whole(value, syntax)
    }

    /// A number or a group of numbers, which must be whole.
    #[inline(never)]
    pub(super) fn whole(&mut self, mut term: TermId, syntax: Tree<'a>) -> Checked<TermId> {
        self.numeric(term, syntax)?;
        if !self.is_whole(term) && !self.lowering.builder.graph.nodes[self.node(term)].is_group() {
            term = self.add(Operation::Reduced(term), Type::Whole, syntax)?;
        }
        if self.is_whole(term) {
            return Ok(term);
        }
        let (mistake, slashes) =
            (Mistake::new(&syntax.bytes, "error-decimal-as-whole"), doubled(syntax.pieces()));
        let (start, end) = (syntax.bare.start, syntax.bare.end);
        let floored =
            [(start, "floor("), (end, ")")].map(|(at, text)| (at..at, String::new(), text.to_owned()));
        Err(mistake.editing(slashes).editing(floored.into()))
    }

    /// The type that arithmetic gives to a number, or to a group of numbers.
    pub(super) fn numeric(&self, term: TermId, syntax: Tree<'a>) -> Checked<Type> {
        let ty = self.ty(term);
        if ty.is_number() { Ok(ty.arithmetic(ty)) } else { Err(self.mismatch(syntax, Type::Whole, ty)) }
    }

    /// The type that holds the values of both, if there is one.
    pub(super) fn join(&mut self, ours: Type, theirs: Type) -> Option<Type> {
        ours.goes_with(theirs).then(|| match (ours, theirs) {
            _ if ours == theirs => ours,
            (Type::Nothing, ty) | (ty, Type::Nothing) => ty,
            (Type::Name(ours), Type::Name(theirs)) => {
                self.domain(Domain { parts: vec![ours, theirs], ..Domain::default() })
            }
            _ => ours.arithmetic(theirs),
        })
    }

    /// The type that holds all these terms, each of which comes with where it is written.
    #[inline(never)]
    pub(super) fn common_type(&mut self, terms: &[(TermId, Tree<'a>)]) -> Checked<Type> {
        let mut ty = Type::Nothing;
        for &(term, item) in terms {
            ty = self.join(ty, self.ty(term)).ok_or_else(|| self.unlike(terms, item, ty, self.ty(term)))?;
        }
        Ok(ty)
    }

    /// As [`mismatch`](Self::mismatch), unless one of `items` is `d2` and was surely meant as `d[2]`.
    #[inline(never)]
    pub(super) fn unlike(
        &self,
        items: &[(TermId, Tree)],
        item: &Syntax,
        wanted: Type,
        found: Type,
    ) -> Mistake {
        let resembled = items.iter().find_map(|(_, item)| resembled_section(self.definition, item));
        resembled.map_or_else(|| self.mismatch(item, wanted, found), |(_, mistake)| mistake)
    }

    /// Dice, a list, or a single value as a group of one.
    pub(super) fn group(&mut self, syntax: Tree<'a>) -> Checked<(TermId, Makeup)> {
        let meaning = self.meaning(syntax)?;
        self.grouped(meaning, syntax)
    }

    /// As [`group`](Self::group), for a reader that the first release did not have.
    pub(super) fn later_group(&mut self, syntax: Tree<'a>) -> Checked<(TermId, Makeup)> {
        let meaning = self.meaning(syntax)?;
        self.picked(meaning).and_then(|meaning| self.grouped(meaning, syntax))
    }

    /// The dice of a total that `if` picks. Anything else stays as it is.
    #[inline(never)]
    pub(super) fn picked(&mut self, meaning: Meaning) -> Checked<Meaning> {
        let Meaning::Value(total) = meaning else { return Ok(meaning) };
        let Some(&pick) = self.picks.get(&total) else { return Ok(meaning) };
        self.depth += 1;
        let group = match pick.group {
            Some(group) => group,
            None if self.depth > MAX_DEPTH => return Err(self.past_limit(pick.syntax)),
            None => self.choice_of_groups(pick.condition, pick.branches, pick.syntax)?,
        };
        self.depth -= 1;
        self.picks.insert(total, Pick { group: Some(group), ..pick });
        Ok(Meaning::Group(group, Makeup::DiceNotation))
    }

    #[inline(never)]
    pub(super) fn grouped(&mut self, meaning: Meaning, syntax: Tree<'a>) -> Checked<(TermId, Makeup)> {
        // In the first release, what `if` picked was always one total.
        let meaning = match (meaning, self.definition.version) {
            (_, Some(1)) => meaning,
            (Meaning::Value(total), None) if self.picks.contains_key(&total) && !self.is_inlined() => {
                return Err(Mistake::new(&syntax.bytes, "error-ambiguous-if").offering_versions());
            }
            _ => self.picked(meaning)?,
        };
        let group = match meaning {
            Meaning::Group(group, makeup) => return Ok((group, makeup)),
            Meaning::Dice(dice) if dice.index.is_none() => self.section(dice, syntax)?,
            Meaning::Table(row) if self.is_several(meaning) => self.listed(row, syntax)?,
            Meaning::Value(_) | Meaning::Dice(_) | Meaning::Table(_) => {
                let value = self.one_value(meaning, syntax)?;
                self.add(Operation::Alone(value), self.ty(value), syntax)?
            }
        };
        Ok((group, Makeup::Other))
    }

    #[inline(never)]
    fn range(&mut self, ends: &'a [Syntax<'a>; 2], syntax: Tree<'a>) -> Checked<Meaning> {
        let range = Operation::Range(self.whole_number(&ends[0])?, self.whole_number(&ends[1])?);
        Ok(Meaning::Group(self.add(range, Type::Whole, syntax)?, Makeup::Other))
    }

    /// The members of a group, which must be known one by one.
    #[inline(never)]
    pub(super) fn members(&mut self, group: TermId, syntax: Tree<'a>) -> Checked<Vec<TermId>> {
        let (Value { node, below }, ty) = (self.lowered(group), self.ty(group));
        let members = self.lowering.pieces(node);
        let member = |piece| match piece {
            Piece::Copies { value, times } if self.lowering.builder.is(times, 1) => {
                Some(self.found(Value { node: value, below }, ty))
            }
            _ => None,
        };
        members
            .into_iter()
            .map(member)
            .collect::<Option<_>>()
            .ok_or_else(|| Mistake::new(&syntax.bytes, "error-list-expected"))
    }

    /// The value of each item, or the values of one that is a range.
    pub(super) fn values(&mut self, items: &'a [Syntax<'a>]) -> Checked<Vec<(TermId, Tree<'a>)>> {
        let mut values = Vec::new();
        for item in items {
            if !matches!(item.form, Construct::Range(_)) {
                values.push((self.value(item)?, item));
                continue;
            }
            let (range, _) = self.group(item)?;
            values.extend(self.members(range, item)?.into_iter().map(|member| (member, item)));
            if values.len() > MAX_MEMBERS {
                return Err(self.lowering.too_many_members());
            }
        }
        Ok(values)
    }

    pub(super) fn list(&mut self, items: &'a [Syntax<'a>], syntax: Tree<'a>) -> Checked<TermId> {
        let members = self.values(items)?;
        let ty = self.common_type(&members)?;
        self.add(Operation::List(members.iter().map(|&(member, _)| member).collect()), ty, syntax)
    }

    /// A group of these pieces, which keeps no order if one of `sources` keeps none.
    #[inline(never)]
    pub(super) fn derived(
        &mut self,
        operation: Operation<'a>,
        ty: Type,
        sources: &[TermId],
        syntax: Tree<'a>,
    ) -> Checked<TermId> {
        let group = self.add(operation, ty, syntax)?;
        if let Some(&origin) = sources.iter().find_map(|source| self.loose.get(source)) {
            self.loose.insert(group, origin);
        }
        Ok(group)
    }

    pub(super) fn needs_order(&mut self, group: TermId) {
        self.layout.ordered.extend(self.loose.get(&group));
    }

    #[inline(never)]
    pub(super) fn mismatch(&self, syntax: &Syntax, wanted: Type, found: Type) -> Mistake {
        let mistake = Mistake::new(&syntax.bytes, "error-wrong-type")
            .with("wanted", Message::new(wanted.noun()))
            .with("found", Message::new(found.noun()));
        match (wanted, found) {
            (Type::Face(_), Type::Face(_)) => Mistake::new(&syntax.bytes, "error-unlike-faces"),
            (Type::Face(section), _) | (_, Type::Face(section)) => {
                let attributes = self.definition.dice[section].faces.attributes.iter();
                let choices: Vec<_> = attributes.map(|attribute| format!(".{}", attribute.name)).collect();
                mistake.advise(Message::new("mend-pick-attribute").with("choices", choices.join(", ")))
            }
            (Type::Condition, _) => mistake.advise("mend-compare"),
            _ => mistake,
        }
    }
}

/// Edits that make `//` of each `/` among these.
pub(super) fn doubled<'a>(pieces: impl Iterator<Item = Tree<'a>>) -> Vec<Edit> {
    let edit = |piece: Tree| match &piece.form {
        Construct::Quotient(_, sign) => Some((sign.clone(), "/".to_owned(), "//".to_owned())),
        _ => None,
    };
    pieces.filter_map(edit).collect()
}
