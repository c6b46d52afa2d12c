//! The rule language: text is cut into tokens, parsed, type-checked, and then evaluated.

mod check;
mod evaluate;
mod expr;
mod functions;
mod parse;
mod reference;
mod token;
mod types;

pub(super) use evaluate::Evaluator;
pub(super) use token::{Code, check_name};

use super::definition::{Combine, Definition};
use super::error::{Mistake, Span};
use check::Checker;
use expr::{Expr, Group};
use types::Type;

/// Outcomes times expression nodes, which bounds the time that a game takes to load.
const MAX_WORK: u64 = 1 << 33;

/// The compiled rules of a game.
pub(super) struct Rules {
    combine: Combine,
    rules: Vec<Rule>,
    /// Pays when no other rule matches.
    default: Rule,
    groups: Vec<Group>,
}

struct Rule {
    name: String,
    when: Expr,
    pay: Expr,
    pay_span: Span,
}

impl Rules {
    pub(super) fn compile(definition: &Definition) -> Result<Self, Mistake> {
        let mut checker = Checker::new(&definition.dice, &definition.params);
        let outcomes = u64::from(definition.dice.outcomes());
        let mut compile = |code: Option<&Code>, wanted: Type, absent: i64| {
            let Some(code) = code else {
                return Ok(Expr::Constant(absent));
            };
            let expr = checker.expect(&parse::parse(code)?, wanted)?;
            if checker.nodes * outcomes > MAX_WORK {
                return Err(Mistake::new(
                    &code.whole(),
                    "here the rules pass the limit of 2^33 for outcomes x expression nodes",
                )
                .help(format!(
                    "{outcomes} outcomes leave room for {} nodes; use fewer dice or shorter rules",
                    MAX_WORK / outcomes
                )));
            }
            Ok(expr)
        };
        let mut rule = |name: &str, when: Option<&Code>, pay: Option<&Code>| -> Result<Rule, Mistake> {
            Ok(Rule {
                name: name.to_owned(),
                when: compile(when, Type::Condition, 1)?,
                pay: compile(pay, Type::Number, 0)?,
                pay_span: pay.map_or(0..0, Code::whole),
            })
        };
        let rules = definition.rules.iter().map(|text| {
            let name = text.name.as_deref().or(text.when.as_ref().map(Code::text)).unwrap_or("always");
            rule(name, text.when.as_ref(), Some(&text.pay))
        });
        let rules = rules.collect::<Result<_, _>>()?;
        let default = rule("default", None, definition.default.as_ref())?;
        checker.check_no_idle_weight()?;
        Ok(Self { combine: definition.combine, rules, default, groups: checker.groups })
    }

    /// The names of the rules in file order, then the default's.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().chain([&self.default]).map(|rule| rule.name.as_str())
    }

    /// A place to show for a fault of the rules as a whole.
    pub(super) fn span(&self) -> &Span {
        let varies = |rule: &&Rule| !matches!(rule.pay, Expr::Constant(_));
        &self.rules.iter().find(varies).or(self.rules.first()).unwrap_or(&self.default).pay_span
    }
}
