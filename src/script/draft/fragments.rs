//! C++ as a tree of tokens, which keeps its comments and layout while parts are changed.

use crate::script::limits::MAX_NESTING;
use crate::script::syntax::{TokenKind, tokenize};

/// A token or, for an opening bracket, everything up to the one that closes it.
#[derive(Clone, Debug, Default)]
pub struct Fragment {
    /// The white space and comments before it.
    pub lead: String,
    pub text: String,
    pub is_name: bool,
    /// What stands between its brackets.
    pub inner: Vec<Fragment>,
    /// The white space and comments before its closing bracket.
    pub tail: String,
    /// The comment after a `;` on the same line, with a line break.
    pub trail: String,
}

impl Fragment {
    pub fn new(lead: &str, text: &str) -> Self {
        Self { lead: lead.into(), text: text.into(), ..Self::default() }
    }

    /// The same token or brackets, around something else.
    pub fn holding(&self, inner: Vec<Self>) -> Self {
        Self {
            lead: self.lead.clone(),
            text: self.text.clone(),
            is_name: self.is_name,
            inner,
            tail: self.tail.clone(),
            trail: self.trail.clone(),
        }
    }

    pub fn is_directive(&self) -> bool {
        self.text.starts_with('#')
    }

    /// How far it is indented, if it starts a line.
    pub fn indent(&self) -> usize {
        self.lead.rsplit_once('\n').map_or(0, |(_, last)| last.len() - last.trim_start().len())
    }

    /// Moves each of its lines to the left.
    pub fn outdent(&mut self, columns: usize) {
        let indented = format!("\n{}", " ".repeat(columns));
        self.lead = self.lead.replace(&indented, "\n");
        self.tail = self.tail.replace(&indented, "\n");
        for fragment in &mut self.inner {
            fragment.outdent(columns);
        }
    }

    /// The comments directly above it, as whole lines that are not indented.
    pub fn comment_above(&self) -> String {
        let mut start = self.lead.len();
        for comment in tokenize(&self.lead).iter().rev() {
            if self.lead[comment.span.end..start].matches('\n').count() > 1 {
                break;
            }
            start = comment.span.start;
        }
        let mut text = String::new();
        for line in self.lead[start..].trim_end().lines().map(str::trim) {
            let margin = if line.starts_with('*') { " " } else { "" };
            text += &format!("{margin}{line}\n");
        }
        text
    }
}

fn closing(opening: &str) -> Option<&'static str> {
    match opening {
        "(" => Some(")"),
        "[" => Some("]"),
        "{" => Some("}"),
        _ => None,
    }
}

/// The fragments of a text, or `None` if its brackets nest too deeply. The end closes any that are open.
pub fn read(text: &str) -> Option<Vec<Fragment>> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let text = text.replace('\t', "    ");
    let mut current = Fragment::default();
    let mut around = Vec::new();
    let mut lead_start = 0;
    for token in tokenize(&text) {
        let lead = &text[lead_start..token.span.start];
        let word = &text[token.span.range()];
        if token.kind == TokenKind::Comment {
            if let Some(last) = current.inner.last_mut().filter(|last| last.text == ";")
                && last.trail.is_empty()
                && !lead.contains('\n')
            {
                last.trail = format!(" {word}\n");
                lead_start = token.span.end;
            }
            continue;
        }
        lead_start = token.span.end;
        let fragment =
            Fragment { is_name: token.kind == TokenKind::Name, ..Fragment::new(lead, word) };
        if closing(word).is_some() {
            around.push(std::mem::replace(&mut current, fragment));
        } else if closing(&current.text) == Some(word) {
            current.tail = fragment.lead;
            current = closed(current, around.pop()?);
        } else {
            current.inner.push(fragment);
        }
        if around.len() > MAX_NESTING {
            return None;
        }
    }
    Some(around.into_iter().rev().fold(current, closed).inner)
}

fn closed(group: Fragment, mut outer: Fragment) -> Fragment {
    outer.inner.push(group);
    outer
}

/// The text of some fragments, without what leads the first.
pub fn written(fragments: &[Fragment]) -> String {
    let mut text = String::new();
    write(fragments, &mut text);
    text.split_off(fragments.first().map_or(0, |first| first.lead.len()))
}

fn write(fragments: &[Fragment], text: &mut String) {
    for fragment in fragments {
        write_space(&fragment.lead, text);
        text.push_str(&fragment.text);
        if let Some(bracket) = closing(&fragment.text) {
            write(&fragment.inner, text);
            write_space(&fragment.tail, text);
            text.push_str(bracket);
        }
        text.push_str(&fragment.trail);
    }
}

/// A trailing comment has already ended its line.
fn write_space(space: &str, text: &mut String) {
    let rest = space.strip_prefix('\n').filter(|_| text.ends_with('\n'));
    text.push_str(rest.unwrap_or(space));
}

/// The text of the fragment at `index`. It is empty past the end.
pub fn text_at(fragments: &[Fragment], index: usize) -> &str {
    fragments.get(index).map_or("", |fragment| &fragment.text)
}

/// Where a token first stands, outside any brackets.
pub fn position(fragments: &[Fragment], text: &str) -> Option<usize> {
    fragments.iter().position(|fragment| fragment.text == text)
}

/// The runs of fragments between one `separator` and the next.
pub fn split<'a>(fragments: &'a [Fragment], separator: &str) -> Vec<&'a [Fragment]> {
    if fragments.is_empty() {
        return Vec::new();
    }
    fragments.split(|fragment| fragment.text == separator).collect()
}

/// Some runs of fragments, with a separator between each two.
pub fn joined(runs: Vec<Vec<Fragment>>, separator: &Fragment) -> Vec<Fragment> {
    led_by("", runs.join(separator))
}

/// The same fragments, after other white space and comments.
pub fn led_by(lead: &str, mut fragments: Vec<Fragment>) -> Vec<Fragment> {
    if let Some(first) = fragments.first_mut() {
        first.lead = lead.into();
    }
    fragments
}

/// Whether the fragment at `index` is reached through another, as `X` is in `Aim.X`.
pub fn is_qualified(fragments: &[Fragment], index: usize) -> bool {
    index > 0 && matches!(text_at(fragments, index - 1), "." | "->" | "::")
}

/// Every name that stands by itself, at any depth.
pub fn names(fragments: &[Fragment]) -> Vec<&str> {
    let mut found = Vec::new();
    for (index, fragment) in fragments.iter().enumerate() {
        if fragment.is_name && !is_qualified(fragments, index) {
            found.push(fragment.text.as_str());
        }
        found.extend(names(&fragment.inner));
    }
    found
}

/// Whether a token stands anywhere in some fragments.
pub fn mentions(fragments: &[Fragment], text: &str) -> bool {
    fragments.iter().any(|fragment| fragment.text == text || mentions(&fragment.inner, text))
}

/// The statements of a block, each with the blocks and the `else` that belong to it.
pub fn statements(fragments: &[Fragment]) -> Vec<&[Fragment]> {
    let same_statement = |fragment: &Fragment, next: &Fragment| {
        let ends = fragment.text == ";" || fragment.text == "{" || fragment.is_directive();
        !ends || matches!(next.text.as_str(), "else" | ";" | ",")
    };
    fragments.chunk_by(same_statement).collect()
}
