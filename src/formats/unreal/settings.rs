//! What a project's `DefaultEngine.ini` says of its levels, game modes, renamed classes and physics.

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
    pub physics: PhysicsSettings,
    default_game_mode: Option<Link>,
    prefixed_game_modes: Vec<PrefixedGameMode>,
    /// Each renamed C++ class's new name, by its old one.
    renamed_classes: HashMap<String, String>,
}

/// How the project steps its physics. Numbers are as they are written, and `None` where they are not.
#[derive(Debug, Default)]
pub struct PhysicsSettings {
    /// Whether physics runs at a fixed rate on a thread of its own.
    pub ticks_async: bool,
    is_substepping: bool,
    max_delta_time: Option<String>,
    max_substep_delta_time: Option<String>,
    max_substeps: Option<String>,
}

impl PhysicsSettings {
    const DEFAULT_MAX_SUBSTEP_DELTA_TIME: &str = "0.016667";
    const DEFAULT_MAX_SUBSTEPS: &str = "6";

    /// The longest step, if it is not the engine's usual one.
    pub fn longest_step_s(&self) -> Option<&str> {
        if self.is_substepping {
            self.max_substep_delta_time.as_deref().or(Some(Self::DEFAULT_MAX_SUBSTEP_DELTA_TIME))
        } else {
            self.max_delta_time.as_deref()
        }
    }

    /// The most steps of a frame, if it can have more than one.
    pub fn max_substeps(&self) -> Option<&str> {
        self.is_substepping
            .then(|| self.max_substeps.as_deref().unwrap_or(Self::DEFAULT_MAX_SUBSTEPS))
    }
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
            "bTickPhysicsAsync" => self.physics.ticks_async = value.eq_ignore_ascii_case("true"),
            "bSubstepping" => self.physics.is_substepping = value.eq_ignore_ascii_case("true"),
            "MaxPhysicsDeltaTime" => self.physics.max_delta_time = Some(value.into()),
            "MaxSubstepDeltaTime" => self.physics.max_substep_delta_time = Some(value.into()),
            "MaxSubsteps" => self.physics.max_substeps = Some(value.into()),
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
