//! The classes that C++ sources declare, and the values that they give them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use regex::Match;

use super::statement::Setting;
use crate::formats::cpp::{self, pattern};
use crate::formats::file;
use crate::formats::unreal::property::{Link, MAX_DEPTH, Name, Props};
use crate::formats::unreal::steering::Signs;

/// A value that a class sets, and where it does so.
#[derive(Debug)]
pub struct Assignment {
    /// The variable or call before `->`. It is empty for the class's own members.
    pub receiver: String,
    /// The name of the property, or of the outermost struct that it is in.
    pub property: Name,
    /// The one value that it sets.
    pub props: Arc<Props>,
    pub file: PathBuf,
    pub line: usize,
}

/// A member that the Details panel shows under a category.
#[derive(Debug)]
pub struct ShownMember {
    pub name: String,
    /// The outermost of its categories.
    pub category: String,
    /// The text of its value while nothing sets it. It is empty for a type that is not plain.
    pub unset_text: &'static str,
}

/// A C++ class of the project.
#[derive(Debug, Default)]
pub struct Class {
    /// The name of its parent class.
    pub parent: String,
    /// The header's initialisers.
    declared: Vec<Assignment>,
    /// The constructor's assignments, which come after those.
    constructed: Vec<Assignment>,
    /// The variable that holds each component which it creates, by the component's name.
    pub components: BTreeMap<String, String>,
    /// The members that the Details panel shows.
    pub editable: Vec<String>,
    /// Those that stand under a category there, in their order.
    pub shown: Vec<ShownMember>,
    /// The module whose folder its header is in.
    pub module: Option<String>,
    /// The name that its header and its source file share, without an extension.
    file_stem: String,
    /// What the files that hold its code say of how it drives.
    pub signs: Signs,
    /// The file that declares it.
    header: Option<PathBuf>,
    /// The first file with any of those signs that defines a function of it.
    source: Option<PathBuf>,
}

/// Classes, under their names without the `A` or `U`, as packages know them.
#[derive(Debug, Default)]
pub struct Classes {
    by_name: BTreeMap<String, Class>,
    /// The classes and Blueprints that are named in the files of each stem.
    mentions: BTreeMap<String, BTreeSet<String>>,
}

/// A source file without its comments.
struct Source<'a> {
    path: &'a Path,
    code: String,
    /// The offset of each line break.
    line_ends: Vec<usize>,
}

/// Whether some text declares one of Unreal's classes, or defines the constructor of one.
pub fn looks_like_header(text: &str) -> bool {
    pattern!(r"(?m)^\s*(UCLASS\s*\(|[AU]\w+::[AU]\w+\s*\()").is_match(text)
}

impl Source<'_> {
    fn signs(&self) -> Signs {
        Signs::among(self.code.split(|letter: char| !letter.is_alphanumeric() && letter != '_'))
    }

    /// The names of the classes whose functions it defines.
    fn defined_classes(&self) -> impl Iterator<Item = &str> {
        let definition = pattern!(r"(?:void|float|double|bool|int32|F\w+)\s+[AU](\w+)::\w+\s*\(");
        definition.captures_iter(&self.code).map(|found| {
            let (_, [name]) = found.extract();
            name
        })
    }

    /// The names of the actor classes that it uses, and of the assets whose paths it has.
    fn mentions(&self) -> impl Iterator<Item = String> {
        let names = pattern!(r"(?-u:\b)A([A-Z]\w+)|/Game/(?:[\w-]+/)*([\w-]+)");
        names.captures_iter(&self.code).map(|found| {
            let (_, [name]) = found.extract();
            name.into()
        })
    }

    fn assignment(&self, offset: usize, Setting { receiver, entry }: Setting) -> Assignment {
        Assignment {
            receiver,
            property: entry.name.clone(),
            props: Arc::new(Props::from(vec![entry])),
            file: self.path.into(),
            line: 1 + self.line_ends.partition_point(|&end| end < offset),
        }
    }
}

impl Classes {
    /// Each class with its name, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Class)> {
        self.by_name.iter().map(|(name, class)| (name.as_str(), class))
    }

    pub fn get(&self, name: &str) -> Option<&Class> {
        self.by_name.get(name)
    }

    /// A class and those of its parents that are known, furthest first.
    pub fn chain(&self, name: &str) -> Vec<&Class> {
        let parents = std::iter::successors(self.get(name), |class| self.get(&class.parent));
        let mut chain: Vec<_> = parents.take(MAX_DEPTH).collect();
        chain.reverse();
        chain
    }

    /// The classes and Blueprints that are named anywhere in the files of one class.
    pub fn mentioned_by(&self, class: &Class) -> impl Iterator<Item = &str> {
        self.mentions.get(&class.file_stem).into_iter().flatten().map(String::as_str)
    }

    /// Adds the declarations and the constructors of one file.
    pub fn add_source(&mut self, text: &str, path: &Path, module: Option<&str>) {
        let code = cpp::without_comments(text);
        let line_ends = code.match_indices('\n').map(|(offset, _)| offset).collect();
        let source = Source { path, code, line_ends };
        let file_stem = file::stem(path);
        self.mentions.entry(file_stem.clone()).or_default().extend(source.mentions());
        let signs = source.signs();
        if !signs.is_empty() {
            for name in source.defined_classes() {
                let class = self.by_name.entry(name.into()).or_default();
                class.signs.add(&signs);
                class.source.get_or_insert_with(|| path.into());
            }
        }
        let openings = pattern!(
            r"(?x)
            \bclass\s+(?:\w+_API\s+)?[AU](?<class>\w+)(?:\s+final)?
                \s*:\s*public\s+[AU](?<parent>\w+)[^{;]*\{
            |\b[AU](?<owner>\w+)::[AU](?<function>\w+)\s*\([^)]*\)
                (?<initialisers>(?:[:,]\s*\w+\s*\{[^{};]*\}|[^{;])*)\{"
        );
        let mut read_to = 0;
        for found in openings.captures_iter(&source.code) {
            let opening = found.get_match();
            if opening.start() < read_to {
                continue;
            }
            let body = cpp::statements(&source.code, opening.end());
            read_to = body.last().map_or(opening.end(), |&(end, _)| end);
            if let Some(name) = found.name("class") {
                let class = self.by_name.entry(name.as_str().into()).or_default();
                class.parent = found["parent"].into();
                class.module = module.map(String::from);
                class.file_stem.clone_from(&file_stem);
                class.header = Some(path.into());
                class.signs.add(&signs);
                class.declare(&source, &body);
            } else if let Some(initialisers) = found.name("initialisers")
                && found["owner"] == found["function"]
            {
                let class = self.by_name.entry(found["owner"].into()).or_default();
                class.initialise(&source, initialisers);
                class.construct(&source, &body);
                class.find_classes(&source, opening.end()..read_to);
            }
        }
    }
}

impl Class {
    /// All that it sets, in the order in which C++ does.
    pub fn assignments(&self) -> impl Iterator<Item = &Assignment> {
        self.declared.iter().chain(&self.constructed)
    }

    /// Its header, and the source file that has its code for driving.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> = self.header.iter().chain(&self.source).cloned().collect();
        files.dedup();
        files
    }

    /// Takes the members in the body of its declaration.
    fn declare(&mut self, source: &Source, body: &[(usize, &str)]) {
        let array_bound = pattern!(r"\[\s*\w*\s*\]\s*([={]|$)");
        for &(end, statement) in body {
            let is_array = array_bound.is_match(statement);
            let statement = array_bound.replace(statement, " $1");
            let Some(member) = cpp::member(&statement) else { continue };
            if member.editable {
                self.editable.push(member.name.into());
            }
            if let Some(category) = member.category {
                let unset_text = match member.type_name {
                    _ if is_array => "",
                    "bool" => "False",
                    "float" | "double" | "int32" | "int" | "int64" => "0",
                    _ => "",
                };
                let name = member.name.into();
                self.shown.push(ShownMember { name, category: category.into(), unset_text });
            }
            if let Some(value) = member.value {
                // Braces around one value are an initialiser, and around several a list.
                let is_list = is_array || value.contains(',');
                let value = if is_list { value } else { value.trim_matches(['{', '}']) };
                self.declared.push(source.assignment(end, Setting::of_member(member.name, value)));
            }
        }
    }

    /// Takes the list between its constructor's arguments and body.
    fn initialise(&mut self, source: &Source, list: Match) {
        let form = pattern!(r"(?<member>\w+)\s*[({](?<value>[^(){}]*)[)}]");
        for found in form.captures_iter(list.as_str()).filter(|found| &found["member"] != "Super") {
            let offset = list.start() + found.get_match().start();
            let setting = Setting::of_member(&found["member"], &found["value"]);
            self.constructed.push(source.assignment(offset, setting));
        }
    }

    /// Takes the body of its constructor.
    fn construct(&mut self, source: &Source, body: &[(usize, &str)]) {
        let local_pointer = pattern!(
            r"(?s)^(?:[\w:<>]+\s*[*&]|auto\s)\s*(?:const\s+)?(?<variable>\w+)\s*=\s*(?<value>.*)$"
        );
        let new_component = pattern!(
            r#"(?<variable>\w+)\s*=[^=]*CreateDefaultSubobject\s*<[^>]*>[^"]*"(?<name>[^"]*)""#
        );
        // A local pointer stands for whatever it was set from.
        let mut locals = BTreeMap::new();
        for &(end, statement) in body {
            if let Some(created) = new_component.captures(statement) {
                locals.remove(&created["variable"]);
                self.components.insert(created["name"].into(), created["variable"].into());
            } else if let Some(local) = local_pointer.captures(statement) {
                locals.insert(local["variable"].to_string(), local["value"].to_string());
            } else if let Some(mut setting) = Setting::parse(statement) {
                if let Some(value) = locals.get(&setting.receiver) {
                    setting.receiver.clone_from(value);
                }
                self.constructed.push(source.assignment(end, setting));
            }
        }
    }

    /// Takes the Blueprint classes that its constructor loads by their paths. Those are assigned
    /// under an `if` that only checks that they were found, so here a branch is not passed over.
    fn find_classes(&mut self, source: &Source, body: Range<usize>) {
        let finder = pattern!(
            r#"F(?:Class|Object)Finder\s*<[^>]*>\s*(?<variable>\w+)[^";]*"(?<path>[^"]*)""#
        );
        let loaded = pattern!(
            r#"(?x)[;{})]\s*(?<member>\w+)\s*=[^=;"]*?
            (?:(?<finder>\w+)\.(?:Class|Object)|Load(?:Class|Object)[^;"]*"(?<path>[^"]*)")"#
        );
        // The opening brace stands before the first statement, as a semicolon does before the rest.
        let start = body.start - 1;
        let code = &source.code[start..body.end];
        let paths: BTreeMap<_, _> = finder
            .captures_iter(code)
            .map(|found| found.extract().1)
            .map(|[variable, path]| (variable, path))
            .collect();
        for found in loaded.captures_iter(code) {
            let path = match found.name("finder") {
                Some(variable) => paths.get(variable.as_str()).copied(),
                None => Some(&found["path"]),
            };
            if let Some(class) = path.and_then(Link::to_class) {
                let setting = Setting::of_class(&found["member"], class);
                self.constructed.push(source.assignment(start + found.get_match().end(), setting));
            }
        }
    }
}
