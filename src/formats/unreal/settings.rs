//! What a project's `DefaultEngine.ini` says of its levels, game modes and renamed classes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::folders::text_of;
use super::property::Link;
use crate::formats::cpp::pattern;

/// The project's settings that decide what its game drives.
#[derive(Debug, Default)]
pub struct Settings {
    /// The package of the level that the editor starts with, such as `/Game/Maps/Menu`.
    pub editor_level: Option<String>,
    /// That of the level which the packaged game starts with.
    pub game_level: Option<String>,
    default_game_mode: Option<Link>,
    prefixed_game_modes: Vec<PrefixedGameMode>,
    /// Each renamed C++ class's new name, by its old one.
    renamed_classes: HashMap<String, String>,
}

/// The game mode of the levels whose names start in one way.
#[derive(Debug)]
struct PrefixedGameMode {
    /// It is in lower case.
    prefix: String,
    game_mode: Link,
}

impl Settings {
    /// Where the project at `root` keeps them.
    pub fn file(root: &Path) -> PathBuf {
        root.join("Config").join("DefaultEngine.ini")
    }

    /// Those of the project at `root`, which need not have any.
    pub fn read(root: &Path) -> Self {
        let mut settings = Self::default();
        for line in text_of(&Self::file(root)).lines() {
            if let Some((key, value)) = line.split_once('=') {
                settings.take(key.trim().trim_start_matches('+'), value.trim().trim_matches('"'));
            }
        }
        settings
    }

    fn take(&mut self, key: &str, value: &str) {
        let package = || value.split('.').next().filter(|path| path.starts_with('/'));
        match key {
            "EditorStartupMap" => self.editor_level = package().map(String::from),
            "GameDefaultMap" => self.game_level = package().map(String::from),
            "GlobalDefaultGameMode" => self.default_game_mode = Link::to_class(value),
            "GameModeMapPrefixes" => {
                if let Some(prefix) = member(value, &["Name", "Prefix"])
                    && let Some(game_mode) = member(value, &["GameMode"]).and_then(Link::to_class)
                {
                    let prefix = prefix.to_lowercase();
                    self.prefixed_game_modes.push(PrefixedGameMode { prefix, game_mode });
                }
            }
            "ActiveClassRedirects" | "ClassRedirects" => {
                let class = |names| member(value, names)?.rsplit('.').next().map(String::from);
                if let Some(old) = class(&["OldClassName", "OldName"])
                    && let Some(new) = class(&["NewClassName", "NewName"])
                {
                    self.renamed_classes.insert(old, new);
                }
            }
            _ => {}
        }
    }

    /// The game mode of a level that names none itself.
    pub fn game_mode_for(&self, level_name: &str) -> Option<&Link> {
        let level_name = level_name.to_lowercase();
        let mut prefixed = self.prefixed_game_modes.iter();
        match prefixed.find(|mode| level_name.starts_with(&mode.prefix)) {
            Some(mode) => Some(&mode.game_mode),
            None => self.default_game_mode.as_ref(),
        }
    }

    /// The name that a C++ class has in the sources, given the one that a package has for it.
    pub fn current_class_name<'a>(&'a self, name: &'a str) -> &'a str {
        self.renamed_classes.get(name).map_or(name, String::as_str)
    }
}

/// The member of a value such as `(Name="DM",GameMode="…")` that has one of `names`.
fn member<'a>(value: &'a str, names: &[&str]) -> Option<&'a str> {
    let members = pattern!(r#"(\w+)\s*=\s*"?([^",)]+)"#).captures_iter(value);
    members.into_iter().find_map(|found| {
        let (_, [name, text]) = found.extract();
        names.contains(&name).then_some(text)
    })
}
