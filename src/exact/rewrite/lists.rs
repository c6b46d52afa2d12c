//! A list of members that are thrown alike, each with dice of its own, is a pool of one kind of die.

use foldhash::HashMap;

use super::rewriter::{Rewriter, with_numbers, with_operands};
use crate::exact::SolveError;
use crate::exact::budget::{Budget, LOOKUP, Stop};
use crate::exact::lanes;
use crate::model::{Aggregate, Binary, Graph, Id, Model, Node, Pool, Reads};

/// Fewer members are as quickly taken one by one.
const FEWEST_MEMBERS: usize = 4;

/// Finds each payout of a game with its weight, if it is much like a die.
type DieFinder<'a> = &'a dyn Fn(&Model, &mut Budget) -> Result<Vec<(i64, i64)>, SolveError>;

/// The nodes and the pools of a member, numbered so that they are equal in members that are alike.
type Pattern = (Vec<Node>, Vec<Pool>);

/// Of members that are alike: the condition on each that may be missing, one of them, and its pattern.
type Alike = (Vec<Option<Id>>, Id, Pattern);

enum Die {
    Pool(usize),
    /// Ascending, with their weights.
    Faces(Vec<(i64, i64)>),
}

/// The model in which each such list is a pool, if it has any.
pub(super) fn pooled(model: &Model, find: DieFinder, budget: &mut Budget) -> Result<Option<Model>, Stop> {
    let graph = &*model.graph;
    let is_long =
        |node: &Node| matches!(node, Node::List(all) | Node::Join(all) if all.len() >= FEWEST_MEMBERS);
    if !graph.nodes.iter().any(is_long) {
        return Ok(None);
    }
    let (needed, mut readers) = (graph.needed_by(model.roots()), vec![Vec::new(); graph.nodes.len()]);
    let read_by_pools = graph.pools.iter().flat_map(|pool| pool.operands().map(|id| (id, pool.node)));
    let read =
        needed.iter().flat_map(|&id| graph.nodes[id].operands().into_iter().map(move |read| (read, id)));
    read.chain(read_by_pools)
        .chain(model.roots().map(|root| (root, root)))
        .for_each(|(read, by)| readers[read].push(by));

    let (mut lists, mut dice) = (HashMap::default(), Vec::<(Pattern, Option<Die>)>::new());
    for &list in needed.iter().filter(|&&id| is_long(&graph.nodes[id]) && graph.reads[id] == Reads::Dice) {
        let all_read = |test: fn(&Node) -> bool| readers[list].iter().all(|&id| test(&graph.nodes[id]));
        let is_sum = all_read(|node| matches!(node, Node::Aggregate(Aggregate::Sum, _)));
        let members = members(graph, list, is_sum, &readers, budget)?;
        let Some((conditions, member, pattern)) =
            members.filter(|_| all_read(|node| !matches!(node, Node::Index(..))))
        else {
            continue;
        };
        let lone = lone_die(graph, member);
        // Independent terms are added up as quickly as they are.
        if lone.is_none() && is_sum && conditions.iter().all(Option::is_none) {
            continue;
        }
        let known = dice.iter().position(|known| known.0 == pattern).unwrap_or(dice.len());
        if known == dice.len() {
            let alone =
                Model { payout: member, given: None, rules: [].into(), rounds: None, ..model.clone() };
            let faces =
                |budget: &mut Budget| budget.within(budget.left() / 16, |budget| find(&alone, budget)).ok();
            dice.push((pattern, lone.map(Die::Pool).or_else(|| faces(budget).map(Die::Faces))));
        }
        lists.extend(dice[known].1.is_some().then_some((list, (conditions, known))));
    }
    let change = |new: &mut Rewriter, node: Node| match lists.get(&new.origin) {
        Some((conditions, die)) => new.pool_of(conditions, dice[*die].1.as_ref().expect("it was found")),
        None => new.push(node),
    };
    Ok((!lists.is_empty()).then(|| Rewriter::each_node(model, &change)))
}

fn members(
    graph: &Graph,
    list: Id,
    is_sum: bool,
    readers: &[Vec<Id>],
    budget: &mut Budget,
) -> Result<Option<Alike>, Stop> {
    let is_join = matches!(graph.nodes[list], Node::Join(_));
    let (mut conditions, mut first) = (Vec::new(), None);
    for part in graph.nodes[list].operands() {
        let (condition, inner) = match graph.nodes[part] {
            Node::When(condition, inner) => (Some(condition), inner),
            // A sum has 0 in place of a member that is missing.
            Node::If(condition, inner, none) if is_sum && graph.constant(none) == Some(0) => {
                (Some(condition), inner)
            }
            Node::And(condition, inner) if is_sum => (Some(condition), inner),
            _ => (None, part),
        };
        let is_whole = !is_join && condition.is_some() && pattern(graph, part, readers, budget)?.is_some();
        let (condition, inner) = if is_whole { (None, part) } else { (condition, inner) };
        if readers[part].len() + readers[inner].len() > 2
            || is_join != matches!(graph.nodes[inner], Node::List(_))
        {
            return Ok(None);
        }
        for member in if is_join { graph.nodes[inner].operands() } else { vec![inner] } {
            match pattern(graph, member, readers, budget)? {
                Some(own) if first.get_or_insert_with(|| (member, own.clone())).1 == own => {
                    conditions.push(condition)
                }
                _ => return Ok(None),
            }
        }
    }
    Ok(first.map(|(member, pattern)| (conditions, member, pattern)))
}

/// `None` unless the member reads only constants and dice that nothing else does, and is read once.
fn pattern(
    graph: &Graph,
    member: Id,
    readers: &[Vec<Id>],
    budget: &mut Budget,
) -> Result<Option<Pattern>, Stop> {
    // One die may read anything, as long as the others read the same.
    if let Some(pool) = lone_die(graph, member).map(|pool| &graph.pools[pool]) {
        let is_private = [member, graph.nodes[member].operands()[0]].iter().all(|&id| readers[id].len() == 1);
        return Ok(
            is_private.then(|| (Vec::new(), vec![Pool { name: String::new(), node: 0, ..pool.clone() }]))
        );
    }
    let (mut ids, mut places, mut reads) = (vec![member], HashMap::from_iter([(member, 0)]), 1);
    let (mut nodes, mut pools) = Pattern::default();
    while let Some(&id) = ids.get(nodes.len()) {
        budget.spend(4 * LOOKUP)?;
        let mut place = |id: Id| {
            reads += usize::from(graph.reads[id] != Reads::Nothing);
            match graph.reads[id] {
                Reads::Nothing => usize::MAX - id,
                _ => *places.entry(id).or_insert_with(|| {
                    ids.push(id);
                    ids.len() - 1
                }),
            }
        };
        nodes.push(match graph.nodes[id] {
            Node::State(_) => return Ok(None),
            Node::Dice(pool, _) if graph.pools[pool].faces.is_some() => return Ok(None),
            Node::Dice(pool, view) => {
                pools.push(Pool {
                    name: String::new(),
                    node: 0,
                    ..with_numbers(&graph.pools[pool], &mut place)
                });
                Node::Dice(0, view)
            }
            ref node => with_operands(node, &mut place),
        });
    }
    let is_private = !pools.is_empty() && ids.iter().map(|&id| readers[id].len()).sum::<usize>() == reads;
    Ok(is_private.then_some((nodes, pools)))
}

/// The pool of a member that is one die already.
fn lone_die(graph: &Graph, member: Id) -> Option<usize> {
    let Node::Aggregate(Aggregate::Sum, dice) = graph.nodes[member] else { return None };
    let (number, _) = lanes::pool_of(graph, dice)?;
    let pool = &graph.pools[number];
    (graph.constant(pool.count) == Some(1) && lanes::keeps_places(pool) && pool.faces.is_none())
        .then_some(number)
}

impl Rewriter<'_> {
    /// A die for each condition that holds, or that is none.
    fn pool_of(&mut self, conditions: &[Option<Id>], die: &Die) -> Id {
        let sure = self.constant(conditions.iter().filter(|condition| condition.is_none()).count() as i64);
        let count = conditions
            .iter()
            .flatten()
            .fold(sure, |count, &id| self.binary(Binary::Add, count, self.ids[id]));
        let pool = match die {
            Die::Pool(pool) => self.graph.pools[*pool].clone(),
            Die::Faces(faces) => Pool {
                lowest: faces[0].0,
                listed: faces.iter().map(|face| face.0).collect(),
                weights: faces.iter().map(|face| self.constant(face.1)).collect(),
                ..Pool::plain(String::new(), count, self.constant(faces.len() as i64), 0)
            },
        };
        self.add_pool(Pool { count, ..pool })
    }
}
