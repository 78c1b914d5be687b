//! One line of T3D that sets a property, such as `Location=(X=1,Y=2)`.

use crate::formats::Cause;
use crate::formats::unreal::property::{Entry, External, MAX_DEPTH, Prop, Props};

/// The properties whose values name an object, even when they are bare words.
const LINKS: [&str; 6] =
    ["AttachParent", "RootComponent", "ControlPoint", "Segment", "WheelClass", "ExternalCurve"];

/// Reads the two sides of a line such as `Points(2)=(…)`. `None` for what is no plain property.
pub fn entry(key: &str, text: &str) -> Result<Option<Entry>, Cause> {
    let key = key.trim();
    let indexed = key.strip_suffix([')', ']']).and_then(|key| key.split_once(['(', '[']));
    let (name, index) = match indexed {
        Some((name, index)) => (name, index.parse().ok()),
        None => (key, None),
    };
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return Ok(None);
    }
    let value = Parser { rest: text.trim() }.value(name, 0)?;
    Ok(Some(Entry { name: name.into(), index, value }))
}

struct Parser<'a> {
    /// The text that has not been read.
    rest: &'a str,
}

impl<'a> Parser<'a> {
    /// Reads the value of the property or member `name`.
    fn value(&mut self, name: &str, depth: usize) -> Result<Prop, Cause> {
        if depth > MAX_DEPTH {
            return Err(Cause::Damaged("a value is nested too deeply".into()));
        }
        if let Some(rest) = self.rest.trim_start().strip_prefix('(') {
            self.rest = rest;
            return self.group(name, depth);
        }
        Ok(plain_value(name, self.word().trim()))
    }

    /// Reads up to the next comma or closing bracket that is outside quotes and its own brackets.
    fn word(&mut self) -> &'a str {
        let mut quoted = false;
        let mut escaped = false;
        let mut brackets = 0_usize;
        let mut end = self.rest.len();
        for (offset, c) in self.rest.char_indices() {
            match c {
                '"' if !escaped => quoted = !quoted,
                ',' | ')' if !quoted && brackets == 0 => {
                    end = offset;
                    break;
                }
                '(' if !quoted => brackets += 1,
                ')' if !quoted => brackets -= 1,
                _ => {}
            }
            escaped = c == '\\' && !escaped;
        }
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest;
        word
    }

    /// Reads a struct if the items are named, else an array. The opening bracket has been read.
    fn group(&mut self, name: &str, depth: usize) -> Result<Prop, Cause> {
        let mut members = Vec::new();
        let mut elements = Vec::new();
        loop {
            self.rest = self.rest.trim_start_matches([',', ' ']);
            if let Some(rest) = self.rest.strip_prefix(')') {
                self.rest = rest;
                break;
            }
            if self.rest.is_empty() {
                return Err(Cause::CutOff);
            }
            match self.key() {
                Some(key) => members.push(Entry::new(key.trim(), self.value(key, depth + 1)?)),
                None => elements.push(self.value(name, depth + 1)?),
            }
        }
        Ok(if elements.is_empty() {
            Prop::Struct(Props::from(members))
        } else {
            Prop::Array(elements)
        })
    }

    /// Reads a member's name and its `=`, if they come next.
    fn key(&mut self) -> Option<&'a str> {
        let end = self.rest.find(|c: char| !c.is_alphanumeric() && !"_[] ".contains(c))?;
        let (key, rest) = self.rest.split_at(end);
        self.rest = rest.strip_prefix('=')?;
        Some(key)
    }
}

/// Whether a value is written as `Class'Path'`.
fn is_object_path(word: &str) -> bool {
    word.trim_matches('"').ends_with('\'') && word.contains("/Game/")
}

fn plain_value(name: &str, word: &str) -> Prop {
    if word == "None" {
        Prop::Skipped
    } else if LINKS.contains(&name) || is_object_path(word) {
        Prop::Link(External::parse(word).into())
    } else if let Ok(number) = word.parse() {
        Prop::Number(number)
    } else if word.eq_ignore_ascii_case("true") {
        Prop::Bool(true)
    } else if word.eq_ignore_ascii_case("false") {
        Prop::Bool(false)
    } else {
        let quoted = word.strip_prefix('"').and_then(|word| word.strip_suffix('"'));
        let text = quoted.unwrap_or(word);
        Prop::Text(text.replace("\\\"", "\"").replace("\\'", "'").replace("\\\\", "\\").into())
    }
}
