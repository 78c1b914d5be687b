//! What the names that people give their actors, classes and levels say of them.

/// Who follows a line.
const DRIVERS: &[&str] = &[
    "ai",
    "cpu",
    "npc",
    "bot",
    "driver",
    "autopilot",
    "autodrive",
    "opponent",
    "traffic",
    "racer",
    "agent",
    "follower",
];
const VEHICLES: &[&str] =
    &["car", "vehicle", "truck", "lorry", "bus", "van", "kart", "buggy", "taxi", "bike", "racer"];
/// A line that is there to be followed.
const PATHS: &[&str] =
    &["path", "route", "waypoint", "trajectory", "guide", "guiding", "lane", "follow", "patrol"];
const LINES: &[&str] = &["line", "spline"];
/// The words that make one of `LINES` a path.
const KINDS_OF_LINE: &[&str] = &["racing", "race", "driving", "drive", "ideal", "optimal"];
/// A road, which may as well be the spline that only lays its meshes.
const ROADS: &[&str] = &[
    "track", "road", "circuit", "course", "lap", "street", "highway", "motorway", "raceway",
    "speedway",
];
/// What stands beside a road or marks it.
const SCENERY: &[&str] = &[
    "cone",
    "tunnel",
    "fence",
    "fencing",
    "decal",
    "barrier",
    "barricade",
    "wall",
    "rail",
    "railing",
    "guard",
    "armco",
    "kerb",
    "curb",
    "bollard",
    "tyre",
    "tire",
    "banner",
    "sign",
    "light",
    "lamp",
    "pole",
    "cable",
    "wire",
    "rope",
    "pipe",
    "tree",
    "foliage",
    "hedge",
    "bush",
    "building",
    "house",
    "door",
    "prop",
    "pcg",
    "marking",
    "marker",
    "paint",
    "skid",
    "border",
    "boundary",
    "bound",
    "edge",
    "limit",
    "pit",
    "pitlane",
    "shortcut",
    "sidewalk",
    "pavement",
    "audio",
    "sound",
    "minimap",
];
/// Scenery that a road may also be named after.
const PLACES: &[&str] = &["forest", "rock", "river", "lake", "ocean", "water", "grass", "bridge"];
/// What follows a line, and is no car.
const OTHER_TRAVELLERS: &[&str] = &[
    "camera",
    "cam",
    "cinematic",
    "flyby",
    "pedestrian",
    "walk",
    "walker",
    "foot",
    "crowd",
    "people",
    "bird",
    "animal",
    "train",
    "boat",
    "drone",
    "helicopter",
    "plane",
];
const SPAWNERS: &[&str] = &["spawn", "spawner", "spawning", "factory"];
const MENUS: &[&str] =
    &["menu", "title", "lobby", "splash", "garage", "frontend", "loading", "credits"];

/// The longest word that is tried as two run together.
const MAX_COMPOUND_LETTERS: usize = 24;
/// Words that say nothing alone, but are often run together with one that does.
const JOINERS: &[&str] = &["line", "spline", "main", "side", "way", "center", "centre"];

/// What a spline is, going by its names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SplineName {
    /// Such as `Cones` or `CameraPath`.
    Scenery,
    /// Both that and a road, such as `TrackBarrier` or `FencePath`.
    Mixed,
    /// They say nothing.
    Plain,
    /// Such as `BP_Track`.
    Road,
    /// Such as `RacingLine` or `AI_Spline`.
    Path,
}

/// The words of some names, in lower case.
#[derive(Clone, Debug, Default)]
pub struct Words(Vec<String>);

impl Words {
    pub fn of(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut words = Vec::new();
        for name in names {
            for word in split(name.as_ref()) {
                match as_compound(&word) {
                    Some(parts) => words.extend(parts.map(String::from)),
                    None => words.push(word),
                }
            }
        }
        Self(words)
    }

    fn has(&self, list: &[&str]) -> bool {
        self.0.iter().any(|word| is_in(list, word))
    }

    /// Whether a word of one list comes straight before a word of the other.
    fn has_pair(&self, firsts: &[&str], seconds: &[&str]) -> bool {
        self.0.array_windows().any(|[first, second]| is_in(firsts, first) && is_in(seconds, second))
    }

    /// Such as `BP_AIController` or `TrafficManager`, and not `PedestrianAI` or `TrafficLight`.
    pub fn name_a_driver(&self) -> bool {
        self.has(DRIVERS) && !self.name_scenery()
    }

    pub fn name_a_vehicle(&self) -> bool {
        self.has(VEHICLES) && !self.name_scenery()
    }

    pub fn name_a_spawner(&self) -> bool {
        self.has(SPAWNERS) && !self.name_scenery()
    }

    /// Such as `AI_Path` or `TrafficSpline`, and not `AIPathFollower` or `SplineAI`.
    pub fn name_a_line(&self) -> bool {
        let lines = [PATHS, ROADS, LINES];
        self.0.last().is_some_and(|last| lines.iter().any(|list| is_in(list, last)))
    }

    pub fn name_a_menu(&self) -> bool {
        self.has(MENUS)
    }

    fn name_scenery(&self) -> bool {
        self.has(SCENERY) || self.has(PLACES) || self.has(OTHER_TRAVELLERS)
    }

    /// What they say of a spline that has them.
    pub fn of_spline(&self) -> SplineName {
        let is_line = self.has_pair(KINDS_OF_LINE, LINES);
        let has_path = is_line || self.has(PATHS);
        let has_road = self.has(ROADS) || self.has_pair(&["center", "centre"], LINES);
        let is_scenery = self.has(SCENERY) || (self.has(PLACES) && !has_road);
        if self.has(OTHER_TRAVELLERS) {
            SplineName::Scenery
        } else if is_scenery {
            // `Tunnel_AIPath` is a path through a tunnel, where `TunnelPath` lays its meshes.
            if is_line || self.has_pair(DRIVERS, PATHS) {
                SplineName::Road
            } else if has_path || has_road {
                SplineName::Mixed
            } else {
                SplineName::Scenery
            }
        } else if has_path || self.has(DRIVERS) || self.has(VEHICLES) {
            SplineName::Path
        } else if has_road {
            SplineName::Road
        } else {
            SplineName::Plain
        }
    }
}

/// Whether a word, or its singular, is in a list.
fn is_in(list: &[&str], word: &str) -> bool {
    list.contains(&word) || word.strip_suffix('s').is_some_and(|singular| list.contains(&singular))
}

fn is_known(word: &str) -> bool {
    [
        DRIVERS,
        VEHICLES,
        PATHS,
        KINDS_OF_LINE,
        ROADS,
        SCENERY,
        PLACES,
        OTHER_TRAVELLERS,
        MENUS,
        JOINERS,
    ]
    .iter()
    .any(|list| is_in(list, word))
}

/// The two known words that make up one such as `racingline` or `guardrail`.
fn as_compound(word: &str) -> Option<[&str; 2]> {
    if word.len() > MAX_COMPOUND_LETTERS || is_known(word) {
        return None;
    }
    let mut splits = word.char_indices().map(|(offset, _)| word.split_at(offset));
    splits.find(|(first, second)| is_known(first) && is_known(second)).map(Into::into)
}

/// Splits `BP_AIPath2` into `bp`, `ai` and `path`.
fn split(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in name.split(|c: char| !c.is_alphabetic()).filter(|run| !run.is_empty()) {
        let letters: Vec<_> = run.chars().collect();
        let mut word = String::new();
        for (index, letter) in letters.iter().enumerate() {
            let after_small = index > 0 && letters[index - 1].is_lowercase();
            let before_small = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
            if letter.is_uppercase() && !word.is_empty() && (after_small || before_small) {
                words.push(std::mem::take(&mut word));
            }
            word.extend(letter.to_lowercase());
        }
        words.push(word);
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_says_what_its_spline_is_for() {
        for (expected, names) in [
            (SplineName::Path, "BP_CPU_Path_Spline AIPath2 racingline OnlineRacingDrivingLine"),
            (SplineName::Path, "GuidingPath3 AI_SPLINE Waypoints TrafficLane CarSpline"),
            (SplineName::Road, "BP_TrackSpline Racetrack Road_01 Tunnel_AIPath LakeCircuit"),
            (SplineName::Plain, "Spline BP_Actor Landscape Terrain Main Aisle Carpet 순환"),
            (SplineName::Mixed, "TrackBarrier BP_RoadDecal FencePath PitLane Trackside_Cones"),
            (SplineName::Scenery, "Cones BP_Tunnel guardrail CameraPath PedestrianAIPath"),
            (SplineName::Scenery, "TrafficCones Footpath PowerCable River"),
            (SplineName::Mixed, "TrafficConePath RiverPath"),
            (SplineName::Road, "CenterLine centreline"),
        ] {
            for name in names.split(' ') {
                assert_eq!(Words::of([name]).of_spline(), expected, "{name}");
            }
        }
    }
}
