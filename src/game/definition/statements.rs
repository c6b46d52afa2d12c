//! Cuts a game such as `r = 2d6; r > 7` into its definitions and what it pays.

use super::code::{first_word, in_word};
use crate::game::mistake::{Checked, Mistake};
use crate::model::Extent;

/// The places of the head and the body of each definition, and of the payout.
pub(super) fn split(text: &str) -> Checked<(Vec<(Extent, Extent)>, Extent)> {
    let is_gap = |c: char| c.is_whitespace() || c == ';';
    let (mut definitions, mut start) = (Vec::<(Extent, Extent)>::new(), 0);
    loop {
        let at = text.len() - text[start..].trim_start_matches(is_gap).len();
        let Some((head, sign)) = head(&text[at..]) else { break };
        let (name, body) = (first_word(head), at + sign + 1);
        let end = body + length(&text[body..]);
        if text[end..].trim_start_matches(is_gap).is_empty() {
            // In `d20 = 20` and `r = d6; r = 6`, a comparison is meant.
            if is_like_dice(name) || definitions.iter().any(|(head, _)| &text[head.clone()] == name) {
                break;
            }
            let mistake = Mistake::new(&(at..end), "error-nothing-to-pay").quoting("name", head);
            return Err(match head == name {
                true => mistake.replacing(&(end..end), "", &format!("; {name}")),
                false => mistake.replacing(&(body - 1..body), "=", "=="),
            });
        }
        definitions.push((at..at + head.len(), body..end));
        start = end + 1;
    }
    let end = text.trim_end_matches(is_gap).len();
    let start = text.len() - text[start..].trim_start_matches(is_gap).len();
    let payout = if definitions.is_empty() { 0..text.len() } else { start..end };
    Ok((definitions, payout))
}

fn is_like_dice(name: &str) -> bool {
    let sides = name.strip_prefix(['d', 'D']);
    sides.is_some_and(|sides| sides.starts_with(|c: char| c.is_ascii_digit() || c == 'F'))
}

/// The `r` or `hit(bonus)` that `text` starts to define, and the place of its `=`.
fn head(text: &str) -> Option<(&str, usize)> {
    let name = Some(first_word(text)).filter(|name| name.starts_with(|c: char| !c.is_ascii_digit()))?;
    let mut rest = text[name.len()..].trim_start();
    if let Some(list) = rest.strip_prefix('(') {
        rest =
            list.trim_start_matches(|c| in_word(c) || c == ',' || c == ' ').strip_prefix(')')?.trim_start();
    }
    let sign = text.len() - rest.len();
    let is_target = is_like_dice(name) && text[..sign].ends_with(char::is_alphabetic);
    (rest.starts_with('=') && !rest.starts_with("==") && !is_target).then(|| (text[..sign].trim_end(), sign))
}

/// A body ends at a semicolon, or with a line that leaves nothing open.
fn length(text: &str) -> usize {
    const SIGNS: [char; 8] = ['+', '*', '/', '^', '<', '>', '=', ','];
    let is_joining = |word: &str| ["and", "or", "in"].contains(&word);
    let (mut depth, mut quote, mut end) = (0, None, 0);
    for (at, c) in text.char_indices() {
        match c {
            _ if quote == Some(c) => quote = None,
            _ if quote.is_some() => {}
            '\'' | '"' => quote = Some(c),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            ';' => return at,
            '\n' if depth <= 0 && end > 0 && !text[end..at].contains('\n') => {
                let (before, after) = (&text[..end], text[at..].trim_start());
                let is_open = before.ends_with(SIGNS)
                    || before.ends_with('-')
                    || is_joining(&before[before.trim_end_matches(in_word).len()..]);
                if !(is_open || after.starts_with(SIGNS) || is_joining(first_word(after))) {
                    return at;
                }
            }
            _ => {}
        }
        if !c.is_whitespace() {
            end = at + c.len_utf8();
        }
    }
    text.len()
}
