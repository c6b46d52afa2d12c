//! What an expression stands for, and how that becomes the value that is wanted of it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::game::definition::Definition;
use crate::game::lower::{Lowering, StateReach, Variable};
use crate::game::mistake::{Checked, Edit, Mistake};
use crate::game::parse::{Anchor, Construct, Syntax, Tree, Trees};
use crate::game::resolve::{Binding, Resolution};
use crate::game::term::{LookupRow, Operation, Term, TermId, Type, Value};
use crate::message::Message;
use crate::model::faces::FaceNames;
use crate::model::{Aggregate, Aspect, Choice, ChoicePlaces, Goal, Id, Label, Look, Reach};
use crate::number::Decimal;

/// The most pieces of syntax in a game whose functions and loops are written out.
pub(super) const MAX_PIECES: u64 = 1_000_000;
/// The most numbers in all its lists and tables.
const MAX_BULK: usize = 20_000_000;
/// Twice what one expression may have, and little enough for any stack.
pub(super) const MAX_DEPTH: usize = 512;

pub(super) struct Checker<'a> {
    pub(super) definition: &'a Definition,
    pub(super) trees: &'a Trees<'a>,
    pub(super) resolution: &'a Resolution<'a>,
    pub(super) terms: Vec<Term<'a>>,
    pub(super) lowering: Lowering<'a>,
    pub(super) meanings: HashMap<Binding, Referent>,
    /// For each section of dice, the first section with the same faces, and the weights of its faces.
    pub(super) first_alike: Vec<usize>,
    pub(super) weights: Vec<Vec<TermId>>,
    pub(super) attributes_read: HashSet<(usize, Option<usize>)>,
    pub(super) looped: HashMap<TermId, TermId>,
    /// Nodes whose dice are thrown whatever is asked of the game.
    pub(super) kept: Vec<Id>,
    pub(super) size: u64,
    /// The divisions that meant something else in the first version.
    pub(super) divisions: Vec<Tree<'a>>,

    pub(super) locals: Vec<Referent>,
    pub(super) path: Vec<(Anchor, usize)>,
    pub(super) is_asked: bool,
    /// As `size`, but it counts all the work.
    pub(super) pieces: u64,
    pub(super) depth: usize,
    /// The fewest pieces that a call of each function makes.
    pub(super) function_sizes: HashMap<usize, u64>,
    /// Whether each loop throws dice.
    pub(super) throwing: HashMap<Anchor, bool>,
    /// The totals that `if` picks among dice, which are those dice where a group is wanted.
    pub(super) picks: HashMap<TermId, PickedDice<'a>>,

    pub(super) names: FaceNames,
    pub(super) domains: Vec<Domain>,
    /// The domains of attributes and tables.
    pub(super) known_domains: HashMap<(Binding, usize), usize>,
    /// Each quoted name that is compared, with the domains of the other sides.
    pub(super) compared: Vec<(Tree<'a>, usize)>,

    pub(super) layout: StateLayout,
    /// The groups whose order is not kept, each with its entry for `StateLayout::ordered`.
    pub(super) loose: HashMap<TermId, Anchor>,
    pub(super) variables: Vec<Variable>,
    pub(super) states: BTreeMap<usize, Label>,
    pub(super) decks: Vec<LastingDeck>,
    pub(super) assumed: Option<StateReach>,
    pub(super) surveyed: Option<StateReach>,

    pub(super) drafts: BTreeMap<usize, ChoiceDraft>,
    pub(super) choices: Vec<(Choice, ChoicePlaces)>,
    pub(super) goal: Option<Goal>,
}

/// A `[[choices]]` section whose name has a meaning, and whose conditions are still to be checked.
#[derive(Clone)]
pub(super) struct ChoiceDraft {
    pub(super) among: Id,
    pub(super) otherwise: Option<Id>,
    pub(super) taken: Id,
    /// The name and the pool's node of each time that it is made.
    pub(super) each_time: Vec<(String, Id)>,
    /// For cards: their deck, and the node of those that go.
    pub(super) discards: Option<(usize, Id)>,
    pub(super) ty: Type,
    pub(super) scale: i64,
    pub(super) look: Look,
}

/// What earlier tries have found out.
#[derive(Clone, Default, PartialEq)]
pub(super) struct StateLayout {
    /// The states and loops whose groups are indexed, and so must keep their order.
    pub(super) ordered: BTreeSet<Anchor>,
    pub(super) forms: Vec<StateForm>,
    /// For each deck that lasts, the attributes that are read of its cards. `None` is the whole card.
    pub(super) told_by: BTreeMap<usize, BTreeSet<Option<usize>>>,
}

/// How a state differs from what its `start` suggests.
#[derive(Clone, Default, PartialEq)]
pub(super) struct StateForm {
    pub(super) ty: Option<Type>,
    /// What a bag can come to hold.
    pub(super) kinds: Vec<i64>,
    /// The places of a list whose length varies.
    pub(super) room: Option<usize>,
    pub(super) growths: u32,
}

/// A deck that lasts.
#[derive(Clone)]
pub(super) struct LastingDeck {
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
pub(super) enum Referent {
    Value(TermId),
    Group(TermId, Makeup),
    Dice(Reference),
    Table(LookupRow),
}

/// Such as `if(c, 2d6, 3d6)`.
#[derive(Clone, Copy)]
pub(super) struct PickedDice<'a> {
    pub(super) condition: TermId,
    pub(super) branches: [(Referent, Tree<'a>); 2],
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

pub(super) fn too_large(syntax: &Syntax) -> Mistake {
    Mistake::new(&syntax.bytes, "error-too-many-nodes").with("limit", MAX_PIECES)
}

impl<'a> Checker<'a> {
    pub(super) fn new(
        definition: &'a Definition,
        trees: &'a Trees<'a>,
        resolution: &'a Resolution<'a>,
        layout: StateLayout,
        assumed: Option<StateReach>,
    ) -> Self {
        let sections = &definition.dice;
        let first_alike = |faces| sections.iter().take_while(|earlier| &earlier.faces != faces).count();
        // A name has the same id in every try, whatever is passed over. The ids order a die's tickets.
        let (mut names, mut quoted) = (definition.names.clone(), BTreeMap::new());
        for piece in trees.pieces() {
            if let Construct::Quoted(name) = piece.form {
                quoted.insert(piece.bytes.start, name);
            }
        }
        quoted.into_values().for_each(|name| _ = names.add(name));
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
            looped: HashMap::new(),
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
            drafts: BTreeMap::new(),
            choices: Vec::new(),
            goal: None,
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
    pub(super) fn meaning(&mut self, syntax: Tree<'a>) -> Checked<Referent> {
        self.size += 1;
        self.uncounted(syntax)
    }

    /// The same, for what costs a throw nothing.
    pub(super) fn uncounted(&mut self, syntax: Tree<'a>) -> Checked<Referent> {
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
            Construct::Call(name, arguments) => self.call(name, arguments, syntax),
            Construct::List(items) => {
                self.list(items, syntax).map(|list| Referent::Group(list, Makeup::Other))
            }
            Construct::Comprehension(each) => self.comprehension(each, syntax),
            Construct::Range(ends) => self.range(ends, syntax),
            Construct::Dice(dice) => self.notation(dice, syntax),
        };
        self.depth -= 1;
        meaning
    }

    #[inline(never)]
    pub(super) fn past_limit(&self, syntax: &Syntax) -> Mistake {
        match self.depth > MAX_DEPTH {
            true => Mistake::new(&syntax.bytes, "error-calls-too-deep").with("limit", MAX_DEPTH),
            false => too_large(syntax),
        }
    }

    #[inline(never)]
    fn leaf(&mut self, syntax: Tree<'a>) -> Referent {
        Referent::Value(match syntax.form {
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
    pub(super) fn named(&self, syntax: &Syntax) -> Option<Referent> {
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
    pub(super) fn is_several(&self, meaning: Referent) -> bool {
        let builder = &self.lowering.builder;
        match meaning {
            Referent::Group(_, makeup) => makeup == Makeup::Other,
            Referent::Dice(Reference { section, index, is_left, .. }) => {
                index.is_none() && (is_left || !builder.is(builder.graph.pools[section].count, 1))
            }
            Referent::Table(row) => self.definition.lookups[row.table].has_lists_at(row.level),
            Referent::Value(_) => false,
        }
    }

    #[inline(never)]
    pub(super) fn one_value(&mut self, meaning: Referent, syntax: Tree<'a>) -> Checked<TermId> {
        let refuse = |key| Mistake::new(&syntax.bytes, key);
        match meaning {
            Referent::Value(value) => Ok(value),
            Referent::Dice(Reference { section, is_left: false, .. }) if self.is_several(meaning) => {
                Err(refuse("error-dice-as-value").quoting("name", &self.definition.dice[section].name))
            }
            Referent::Dice(reference) if !self.is_several(meaning) => {
                let place = reference.index.unwrap_or_else(|| self.constant(1, Type::Whole));
                let group = self.section(reference, syntax)?;
                self.add(Operation::Index(group, place), self.ty(group), syntax)
            }
            // A lone name is its own sum.
            Referent::Group(group, Makeup::DiceNotation) => {
                self.add(Operation::Aggregate(Aggregate::Sum, group), self.ty(group), syntax)
            }
            Referent::Group(..) | Referent::Dice(_) => Err(refuse(match syntax.form {
                Construct::List(_) => "error-list-as-value",
                Construct::Range(_) => "error-range-as-value",
                _ => "error-group-as-value",
            })),
            Referent::Table(row) => {
                Err(refuse("error-table-as-value").quoting("name", &self.definition.lookups[row.table].name))
            }
        }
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
