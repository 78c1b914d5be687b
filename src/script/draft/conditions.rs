//! Taking out the tests for null, since a driver's objects are always there.

use super::fragments::{Fragment, joined, led_by, position, split, text_at};
use super::objects::Objects;

/// Functions and macros that give whether their first argument is there, or is true.
const TESTS: [&str; 4] = ["IsValid", "ensure", "ensureAlways", "ensureMsgf"];
const NULLS: [&str; 2] = ["nullptr", "NULL"];

/// A condition without its tests for null.
pub enum Condition {
    Known(bool),
    Open(Vec<Fragment>),
}

impl Condition {
    pub fn of(fragments: &[Fragment], objects: &Objects) -> Self {
        if fragments.iter().any(|fragment| matches!(fragment.text.as_str(), "?" | "=" | "," | ";"))
        {
            return Self::Open(fragments.to_vec());
        }
        Self::chain(fragments, "||", true, |alternative| {
            Self::chain(alternative, "&&", false, |term| Self::term(term, objects))
        })
    }

    /// Terms with `operator` between them, where the first that is `decisive` settles the whole.
    fn chain(
        fragments: &[Fragment],
        operator: &str,
        decisive: bool,
        term: impl Fn(&[Fragment]) -> Self,
    ) -> Self {
        let mut open = Vec::new();
        for part in split(fragments, operator) {
            let lead = part.first().map_or("", |first| &first.lead);
            match term(part) {
                Self::Open(rest) => open.push(led_by(lead, rest)),
                Self::Known(value) if value != decisive => {}
                known if open.is_empty() => return known,
                // The terms before it are still worked out, and may have effects.
                known => {
                    open.push(led_by(lead, known.into_fragments()));
                    break;
                }
            }
        }
        if open.is_empty() {
            return Self::Known(!decisive);
        }
        Self::Open(joined(open, &Fragment::new(" ", operator)))
    }

    fn term(fragments: &[Fragment], objects: &Objects) -> Self {
        let negations = fragments.iter().take_while(|fragment| fragment.text == "!").count();
        let (signs, tested) = fragments.split_at(negations);
        let is_null = |fragment: &Fragment| NULLS.contains(&fragment.text.as_str());
        let is_there = |pointer: &[Fragment]| objects.whole(pointer).is_some();
        let is_comparison = |sign: &Fragment| matches!(sign.text.as_str(), "==" | "!=");
        let inner = match tested {
            _ if is_there(tested) => Self::Known(true),
            [pointer @ .., sign, null]
                if is_comparison(sign) && is_null(null) && is_there(pointer) =>
            {
                Self::Known(sign.text == "!=")
            }
            [null, sign, pointer @ ..]
                if is_comparison(sign) && is_null(null) && is_there(pointer) =>
            {
                Self::Known(sign.text == "!=")
            }
            [pointer @ .., _, test, _] if test.text == "IsValid" && is_there(pointer) => {
                Self::Known(true)
            }
            [test, brackets] if TESTS.contains(&test.text.as_str()) => {
                let first = split(&brackets.inner, ",").first().map(|it| Self::of(it, objects));
                match first {
                    Some(Self::Known(value)) => Self::Known(value),
                    _ => Self::Open(tested.to_vec()),
                }
            }
            [brackets] if brackets.text == "(" => match Self::of(&brackets.inner, objects) {
                Self::Open(rest) => Self::Open(vec![brackets.holding(rest)]),
                known => known,
            },
            _ => Self::Open(tested.to_vec()),
        };
        match inner {
            Self::Known(value) => Self::Known(value == negations.is_multiple_of(2)),
            Self::Open(rest) => Self::Open([signs, &rest].concat()),
        }
    }

    fn into_fragments(self) -> Vec<Fragment> {
        match self {
            Self::Known(value) => vec![Fragment::new("", &value.to_string())],
            Self::Open(fragments) => fragments,
        }
    }
}

/// An expression, an assignment or a `return`, without the tests for null in its value.
pub fn simplified(fragments: &[Fragment], objects: &Objects) -> Vec<Fragment> {
    let question = position(fragments, "?");
    let head = &fragments[..question.unwrap_or(fragments.len())];
    let opens_value = |fragment: &Fragment| {
        let is_comparison = matches!(fragment.text.as_str(), "==" | "!=" | "<=" | ">=");
        fragment.text == "return" || (fragment.text.ends_with('=') && !is_comparison)
    };
    let (before, test) = head.split_at(head.iter().rposition(opens_value).map_or(0, |at| at + 1));
    let is_logic = test.iter().any(|fragment| matches!(fragment.text.as_str(), "&&" | "||" | "!"));
    let Some(first) = test.first().filter(|_| is_logic || question.is_some()) else {
        return fragments.to_vec();
    };
    let branches = &fragments[head.len()..];
    let value = match (Condition::of(test, objects), colon_of(branches)) {
        (Condition::Known(true), Some(colon)) => branches[1..colon].to_vec(),
        (Condition::Known(false), Some(colon)) => branches[colon + 1..].to_vec(),
        (condition, _) => [&condition.into_fragments()[..], branches].concat(),
    };
    [before, &led_by(&first.lead, value)].concat()
}

/// Where the `:` is that answers the `?` at the start.
fn colon_of(branches: &[Fragment]) -> Option<usize> {
    let mut open = 0;
    for index in 0..branches.len() {
        match text_at(branches, index) {
            "?" => open += 1,
            ":" if open == 1 => return Some(index),
            ":" => open -= 1,
            _ => {}
        }
    }
    None
}
