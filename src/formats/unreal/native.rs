//! Plain assignments in a project's C++ headers and constructors. Nothing is evaluated, and
//! whatever stands inside an `if` or a loop is passed over.

use super::object::{Entry, External, Link, MAX_DEPTH, Prop, Props};
use crate::formats::cpp::{self, pattern, statements, without_comments};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The index of an element that is added to the end of its array.
pub const APPENDED: u32 = u32::MAX;

#[derive(Debug)]
pub struct Assignment {
    /// The variable or call before `->`. It is empty for the class's own members.
    pub receiver: String,
    /// The one value that it sets.
    pub props: Props,
    pub file: PathBuf,
    pub line: usize,
}

/// A class, under its name without the `A` or `U`, as packages know it.
#[derive(Debug, Default)]
pub struct Class {
    pub parent: String,
    /// The header's initialisers.
    declared: Vec<Assignment>,
    constructed: Vec<Assignment>,
    /// The variable that holds each component which it creates, by the component's name.
    pub components: BTreeMap<String, String>,
    /// The members that the Details panel shows.
    pub editable: Vec<String>,
    pub module: Option<String>,
}

#[derive(Debug, Default)]
pub struct Classes(pub BTreeMap<String, Class>);

pub fn looks_like_header(text: &str) -> bool {
    pattern!(r"(?m)^\s*(UCLASS\s*\(|[AU]\w+::[AU]\w+\s*\()").is_match(text)
}

impl Class {
    pub fn assignments(&self) -> impl Iterator<Item = &Assignment> {
        self.declared.iter().chain(&self.constructed)
    }
}

impl Classes {
    /// A class and those of its parents that are known, furthest first.
    pub fn chain(&self, name: &str) -> Vec<&Class> {
        let mut chain: Vec<_> =
            std::iter::successors(self.0.get(name), |class| self.0.get(&class.parent))
                .take(MAX_DEPTH)
                .collect();
        chain.reverse();
        chain
    }

    pub fn add_source(&mut self, text: &str, file: &Path, module: Option<&str>) {
        let code = without_comments(text);
        let line_starts: Vec<_> = code.match_indices('\n').map(|(offset, _)| offset).collect();
        let at = |offset: usize, (receiver, props): (String, Props)| Assignment {
            receiver,
            props,
            file: file.into(),
            line: 1 + line_starts.partition_point(|&start| start < offset),
        };
        let mut read_to = 0;
        let openings = pattern!(
            r"\bclass\s+(?:\w+_API\s+)?[AU](\w+)(?:\s+final)?\s*:\s*public\s+[AU](\w+)[^{;]*\{|\b[AU](\w+)::[AU](\w+)\s*\([^)]*\)((?:[:,]\s*\w+\s*\{[^{};]*\}|[^{;])*)\{"
        );
        for found in openings.captures_iter(&code) {
            let opening = found.get_match();
            if opening.start() < read_to {
                continue;
            }
            let body = statements(&code, opening.end());
            read_to = body.last().map_or(opening.end(), |(offset, _)| *offset);
            if let Some(name) = found.get(1) {
                let class = self.0.entry(name.as_str().into()).or_default();
                (class.parent, class.module) = (found[2].into(), module.map(String::from));
                for (offset, statement) in body {
                    class
                        .declared
                        .extend(member(statement, &mut class.editable).map(|set| at(offset, set)));
                }
            } else if found[3] == found[4] {
                let class = self.0.entry(found[3].into()).or_default();
                let list = found.get(5).expect("the group always takes part");
                for initialiser in pattern!(r"(\w+)\s*[({]([^(){}]*)[)}]")
                    .captures_iter(list.as_str())
                    .filter(|call| &call[1] != "Super")
                {
                    let offset = list.start() + initialiser.get_match().start();
                    class.constructed.push(at(
                        offset,
                        (String::new(), nested(&initialiser[1], None, literal(&initialiser[2]))),
                    ));
                }
                let mut locals = BTreeMap::new();
                for (offset, statement) in body {
                    // A local pointer stands for whatever it was set from.
                    if let Some(local) = pattern!(
                        r"(?s)^(?:[\w:<>]+\s*[*&]|auto\s)\s*(?:const\s+)?(\w+)\s*=\s*(.*)$"
                    )
                    .captures(statement)
                    {
                        locals.insert(local[1].to_string(), local[2].to_string());
                    }
                    let set = constructor_statement(statement, &mut class.components);
                    let is_component = |receiver: &String| {
                        class.components.values().any(|variable| variable == receiver)
                    };
                    let resolved = set.map(|(receiver, props)| {
                        (
                            locals
                                .get(&receiver)
                                .filter(|_| !is_component(&receiver))
                                .cloned()
                                .unwrap_or(receiver),
                            props,
                        )
                    });
                    class.constructed.extend(resolved.map(|set| at(offset, set)));
                }
            }
        }
    }
}

fn member(statement: &str, editable: &mut Vec<String>) -> Option<(String, Props)> {
    let member = cpp::member(statement)?;
    editable.extend(member.editable.then(|| member.name.into()));
    let value = member.value?;
    let value = if value.contains(',') { value } else { value.trim_matches(['{', '}']) };
    Some((String::new(), nested(member.name, None, literal(value))))
}

fn constructor_statement(
    statement: &str,
    components: &mut BTreeMap<String, String>,
) -> Option<(String, Props)> {
    if let Some(created) =
        pattern!(r#"(\w+)\s*=[^=]*CreateDefaultSubobject\s*<[^>]*>[^"]*"([^"]*)""#)
            .captures(statement)
    {
        components.insert(created[2].into(), created[1].into());
        return None;
    }
    let set = pattern!(
        r"(?s)^(?:this->)?(?:([\w<>()]+)\s*->\s*)?([\w.]+?)(?:\[(\d+)\](?:\.(\w+))?)?\s*(?:=([^=]+)|\.(SetNum|Add|Empty|Reset)\((.*)\))$"
    );
    let found =
        set.captures(statement).filter(|found| found[2].matches('.').count() < MAX_DEPTH)?;
    let part = |group: usize| found.get(group).map_or("", |part| part.as_str());
    let (index, value) = match part(6) {
        "SetNum" => (None, Prop::Length(part(7).trim().parse().ok()?)),
        "Add" => (Some(APPENDED), literal(part(7))),
        "Empty" | "Reset" => (None, Prop::Length(0)),
        _ if part(4).is_empty() => (part(3).parse().ok(), literal(part(5))),
        _ => (part(3).parse().ok(), Prop::Struct(nested(part(4), None, literal(part(5))))),
    };
    Some((part(1).into(), nested(part(2), index, value)))
}

/// One value, inside the structs of a dotted path.
fn nested(path: &str, index: Option<u32>, value: Prop) -> Props {
    Props(vec![match path.split_once('.') {
        Some((first, rest)) => Entry {
            name: first.into(),
            index: None,
            value: Prop::Struct(nested(rest, index, value)),
        },
        None => Entry { name: path.into(), index, value },
    }])
}

/// What is not a literal stays text, which no parameter accepts.
fn literal(text: &str) -> Prop {
    let text = text.trim();
    if let Some(list) = text
        .strip_prefix('{')
        .and_then(|list| list.strip_suffix('}'))
        .filter(|list| !list.contains('{'))
    {
        return Prop::Array(
            list.split(',').filter(|item| !item.trim().is_empty()).map(literal).collect(),
        );
    }
    if let Some(class) = text.strip_suffix("::StaticClass()").and_then(|class| class.get(1..)) {
        return Prop::Link(Link::External(
            External { package: "/Script/".into(), name: class.into(), ..External::default() }
                .into(),
        ));
    }
    match (text.trim_end_matches(['f', 'F']).replace('\'', "").parse(), text.parse()) {
        (Ok(number), _) => Prop::Number(number),
        (_, Ok(truth)) => Prop::Bool(truth),
        _ => Prop::Text(text.into()),
    }
}
