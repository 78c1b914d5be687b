//! What one statement of C++ sets.

use crate::formats::cpp::pattern;
use crate::formats::unreal::property::{Entry, External, Link, MAX_DEPTH, Prop, Props};

/// The index of an element that is added to the end of its array.
pub const APPENDED: u32 = u32::MAX;

/// One value that a statement sets.
#[derive(Debug)]
pub struct Setting {
    /// The variable or call before `->`. It is empty for the class's own members.
    pub receiver: String,
    /// The value, inside the structs that it is a member of.
    pub entry: Entry,
}

impl Setting {
    /// The class's own member `name` is given the value that `text` spells.
    pub fn of_member(name: &str, text: &str) -> Self {
        Self { receiver: String::new(), entry: nested(name, None, literal(text)) }
    }

    /// The class's own member `name` is given a class.
    pub fn of_class(name: &str, class: Link) -> Self {
        Self { receiver: String::new(), entry: Entry::new(name, Prop::Link(class)) }
    }

    /// Reads an assignment, or a call that resizes an array or adds to it.
    pub fn parse(statement: &str) -> Option<Self> {
        let form = pattern!(
            r"(?sx)^(?:this->)?
            (?:(?<receiver>[\w<>()]+)\s*->\s*)?
            (?<path>[\w.]+?)
            (?:\[(?<index>\d+)\](?:\.(?<member>\w+))?)?\s*
            (?:=(?<value>[^=]+)|\.(?<call>SetNum|Add|Empty|Reset)\((?<argument>.*)\))$"
        );
        let found = form.captures(statement)?;
        let part = |group: &str| found.name(group).map_or("", |part| part.as_str());
        if part("path").matches('.').count() >= MAX_DEPTH {
            return None;
        }
        let index = match part("call") {
            "" => part("index").parse().ok(),
            "Add" => Some(APPENDED),
            _ => None,
        };
        let value = match part("call") {
            "SetNum" => Prop::Length(part("argument").trim().parse().ok()?),
            "Add" => literal(part("argument")),
            "Empty" | "Reset" => Prop::Length(0),
            _ if part("member").is_empty() => literal(part("value")),
            _ => {
                Prop::Struct(Props::from(vec![Entry::new(part("member"), literal(part("value")))]))
            }
        };
        Some(Self { receiver: part("receiver").into(), entry: nested(part("path"), index, value) })
    }
}

/// One value, inside the structs of a dotted path.
fn nested(path: &str, index: Option<u32>, value: Prop) -> Entry {
    match path.split_once('.') {
        Some((first, rest)) => {
            Entry::new(first, Prop::Struct(Props::from(vec![nested(rest, index, value)])))
        }
        None => Entry { name: path.into(), index, value },
    }
}

/// What is not a literal stays text, which no parameter accepts.
fn literal(text: &str) -> Prop {
    let text = text.trim();
    let list = text.strip_prefix('{').and_then(|list| list.strip_suffix('}'));
    if let Some(list) = list.filter(|list| !list.contains('{')) {
        let items = list.split(',').filter(|item| !item.trim().is_empty());
        return Prop::Array(items.map(literal).collect());
    }
    // Packages know a class without the letter that C++ puts before its name.
    if let Some(class) = text.strip_suffix("::StaticClass()").and_then(|class| class.get(1..)) {
        let class = External { package: "/Script/".into(), name: class.into(), outer: "".into() };
        return Prop::Link(class.into());
    }
    if let Ok(number) = text.trim_end_matches(['f', 'F']).replace('\'', "").parse() {
        Prop::Number(number)
    } else if let Ok(truth) = text.parse() {
        Prop::Bool(truth)
    } else {
        Prop::Text(text.into())
    }
}
