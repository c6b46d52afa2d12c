//! The functions of the language.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::game) enum Function {
    If,
    Abs,
    Sum,
    Min,
    Max,
    Count,
    Same,
    Distinct,
    Run,
    Highest,
    KeepHighest,
    KeepLowest,
    Beats,
}

/// Each with its name, and an example of its arguments.
pub(in crate::game) const FUNCTIONS: [(Function, &str, &str); 13] = [
    (Function::If, "if", "sum(d) > 7, 10, 0"),
    (Function::Abs, "abs", "d[1] - d[2]"),
    (Function::Sum, "sum", "d"),
    (Function::Min, "min", "d"),
    (Function::Max, "max", "d"),
    (Function::Count, "count", "d, 6"),
    (Function::Same, "same", "d"),
    (Function::Distinct, "distinct", "d"),
    (Function::Run, "run", "d"),
    (Function::Highest, "highest", "d, 2"),
    (Function::KeepHighest, "keep_highest", "d, 3"),
    (Function::KeepLowest, "keep_lowest", "d, 3"),
    (Function::Beats, "beats", "3d6, 2d6"),
];
