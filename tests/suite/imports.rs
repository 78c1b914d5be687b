//! No source files import each other in a circle.
//!
//! A name that is reached through a re-export counts as an import of the file that defines it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::support::project;

/// The names from the crate's root down to a module or an item.
type ItemPath = Vec<String>;

/// A module's file.
#[derive(Default)]
struct SourceFile {
    /// What each name of its `use` statements stands for, as it is written there.
    imports: BTreeMap<String, ItemPath>,
    /// Every path that it mentions, as it is written.
    mentions: Vec<ItemPath>,
}

/// The source files of a crate, by their modules.
#[derive(Default)]
struct Crate(BTreeMap<ItemPath, SourceFile>);

fn split(path: &str) -> ItemPath {
    path.split("::").map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect()
}

/// The plain paths of a `use` tree: `a::{b, c::d}` has `a::b` and `a::c::d`.
fn flatten(tree: &str) -> Vec<String> {
    let mut paths = Vec::new();
    let mut prefixes = vec![String::new()];
    for piece in format!("{tree},").split_inclusive(['{', '}', ',']) {
        let (text, mark) = piece.split_at(piece.len() - 1);
        let path = format!("{}{}", prefixes.last().unwrap(), text.trim());
        if mark == "{" {
            prefixes.push(path);
            continue;
        }
        if !text.trim().is_empty() {
            paths.push(path.trim_end_matches("::self").to_string());
        }
        if mark == "}" {
            prefixes.pop();
        }
    }
    paths
}

impl SourceFile {
    /// Comments and unit tests are left out, since they may mention anything.
    fn parse(text: &str) -> Self {
        static COMMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^\s*//.*").unwrap());
        static USE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?m)^\s*(?:pub\S* )?use ([^;]+);").unwrap());
        static PATH: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+(?:::\w+)+").unwrap());

        let code = text.split("#[cfg(test)]\nmod tests").next().unwrap();
        let code = COMMENT.replace_all(code, "");
        let mut file = Self::default();
        for statement in USE.captures_iter(&code) {
            for import in flatten(&statement[1]) {
                let path = split(import.split(" as ").next().unwrap());
                let name = import.rsplit([' ', ':']).next().unwrap();
                file.imports.insert(name.into(), path.clone());
                file.mentions.push(path);
            }
        }
        let rest = USE.replace_all(&code, "");
        file.mentions.extend(PATH.find_iter(&rest).map(|path| split(path.as_str())));
        file
    }
}

impl Crate {
    /// `path` is relative to `src`.
    fn add(&mut self, path: &Path, text: &str) {
        let path = path.with_extension("");
        let mut module: ItemPath = path.iter().map(|name| name.to_str().unwrap().into()).collect();
        module.pop_if(|name| name == "mod" || name == "lib");
        self.0.insert(module, SourceFile::parse(&text.replace("\r\n", "\n")));
    }

    /// The item that `path` names when it is written in `from`, as its module and its own name.
    /// `None` if it is of another crate, or is a whole module.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<ItemPath> {
        let mut module = from.to_vec();
        for (index, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            let imported = self.0[&module].imports.get(name).filter(|import| import.len() > 1);
            let rest = &path[index + 1..];
            if name == "crate" {
                module.clear();
            } else if name == "super" {
                module.pop()?;
            } else if let Some(import) = imported
                && (rest.is_empty() || !self.0.contains_key(&child))
            {
                // The first name of an import is never an import itself, unless it is a crate's.
                let external = import[0] == *name && !self.0.contains_key(&child);
                let path = [import, rest].concat();
                return if external { None } else { self.resolve(&module, &path) };
            } else if self.0.contains_key(&child) {
                module = child;
            } else if name != "self" {
                return Some(child);
            }
        }
        None
    }

    /// The other modules whose items a module uses.
    fn used_by(&self, module: &ItemPath) -> BTreeSet<ItemPath> {
        let items = self.0[module].mentions.iter().filter_map(|path| self.resolve(module, path));
        let modules = items.map(|item| item[..item.len() - 1].to_vec());
        modules.filter(|used| used != module).collect()
    }

    /// For each module that is on a circle, the shortest one, with no circle given twice.
    fn circles(&self) -> BTreeSet<String> {
        let uses: BTreeMap<_, _> =
            self.0.keys().map(|module| (module, self.used_by(module))).collect();
        let mut circles = BTreeSet::new();
        for start in self.0.keys() {
            let mut seen = BTreeSet::new();
            let mut ways = VecDeque::from([vec![start]]);
            while let Some(mut way) = ways.pop_front() {
                let next = &uses[way[way.len() - 1]];
                if next.contains(start) {
                    let first = (0..way.len()).min_by_key(|&index| way[index]).unwrap();
                    way.rotate_left(first);
                    let names: Vec<_> = way.iter().map(|module| module.join("::")).collect();
                    circles.insert(names.join(" > "));
                    break;
                }
                for module in next.iter().filter(|&module| seen.insert(module)) {
                    ways.push_back([&way[..], &[module]].concat());
                }
            }
        }
        circles
    }
}

#[test]
fn a_circle_is_found_through_re_exports_and_inline_paths() {
    let with_wheel = |wheel: &str| {
        let mut sources = Crate::default();
        for (path, text) in [
            ("lib.rs", "mod car;"),
            (
                "car/mod.rs",
                "mod body;\nmod wheel;\npub use body::Body;\npub use wheel::{Hub, Wheel};",
            ),
            ("car/body.rs", "use std::fmt;\nuse super::{Hub as Axle};\npub struct Body(Axle);"),
            ("car/wheel.rs", wheel),
        ] {
            sources.add(Path::new(path), text);
        }
        Vec::from_iter(sources.circles())
    };
    assert!(with_wheel("/// See [`super::Body`].\npub struct Wheel;").is_empty());
    for wheel in [
        "use super::Body;",
        "fn on(_: crate::car::Body) {}",
        "use crate::car;\nfn on(_: car::Body) {}",
    ] {
        assert_eq!(with_wheel(wheel), ["car::body > car::wheel"], "{wheel}");
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let root = project("src");
    let mut sources = Crate::default();
    for entry in walkdir::WalkDir::new(&root).into_iter().flatten() {
        let path = entry.path().strip_prefix(&root).unwrap();
        let is_program = path.starts_with("bin") || path == "main.rs";
        if path.extension() == Some("rs".as_ref()) && !is_program {
            sources.add(path, &std::fs::read_to_string(entry.path()).unwrap());
        }
    }
    let circles = Vec::from_iter(sources.circles());
    assert!(circles.is_empty(), "these use each other in a circle:\n{}", circles.join("\n"));
}
