//! The tables of a session's file. Their names are what users have stored, and cannot change.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::analysis::Matrix;
use crate::course::{Placement, RouteChoice, Scenery};
use crate::formats::drive_log::LogChoice;
use crate::formats::read_as::ReadAs;
use crate::road::Convention;
use crate::session::{Bookmark, TuneOptions, View};
use crate::vehicle::Part;

pub const FORMAT: &str = "splinetune-session";
pub const VERSION: u32 = 1;

/// A whole file.
///
/// `Values` is a flat table of parameters: with places when it is read, and in order when written.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SessionFile<Values: Default> {
    pub format: String,
    pub version: u32,
    #[serde(default)]
    pub in_game_known: bool,
    /// The number of the driver among `drivers`, from 1. Left out, it is the follower.
    pub driver: Option<usize>,
    /// That driver's own file, from the session's folder.
    pub driver_source: Option<String>,
    /// The number of the driver of `in_game`.
    pub in_game_driver: Option<usize>,
    #[serde(default)]
    pub route: RouteChoice,
    /// The follower's values have a table of that name, and a driver file's are in `tuning`.
    pub follower: Option<Values>,
    pub tuning: Option<Values>,
    /// Left out, it is the same as the tuning.
    pub in_game: Option<Values>,
    #[serde(default)]
    pub vehicle: Values,
    #[serde(default)]
    pub conditions: Values,
    #[serde(default)]
    pub view: View,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub stashes: Vec<StashEntry<Values>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bookmarks: Vec<Bookmark>,
    #[serde(default, skip_serializing_if = "TuneOptions::is_usual")]
    pub auto_tune: TuneOptions,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fitted_parts: Vec<Arc<Part>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub own_parts: Vec<Arc<Part>>,
    #[serde(default)]
    pub table: Matrix,
    #[serde(default)]
    pub scenery: Arc<Scenery>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draft: Option<DraftEntry>,
    pub game: Option<GameEntry>,
    pub log: Option<LogEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drivers: Vec<DriverEntry>,
    pub road: RoadEntry,
}

/// One `[[drivers]]` table: a driver file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DriverEntry {
    pub name: String,
    /// A picture leaves out a user's own code unless it is asked for, and has its checksum.
    pub text: Option<String>,
    pub checksum: Option<u32>,
}

/// One `[[stashes]]` table.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StashEntry<Values> {
    pub name: String,
    #[serde(default)]
    pub shown: bool,
    /// Whether Auto-tune made it. Release 0.1.0 stored only the name to say so.
    pub automatic: Option<bool>,
    /// These three are as a session's own.
    pub driver: Option<usize>,
    pub follower: Option<Values>,
    pub tuning: Option<Values>,
}

/// The `[game]` table: what was found in the user's project.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameEntry {
    pub class: Option<String>,
    pub module: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vehicle_name: Option<String>,
    pub car: Option<String>,
    pub start: Option<Placement>,
    pub unsimulated: Vec<String>,
    pub in_code: Vec<String>,
    /// The name, the value and the origin of each.
    pub found: Vec<[String; 3]>,
}

/// The `[log]` table: where the drive log is.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LogEntry {
    /// Its path, from the session's folder if it can be.
    pub source: String,
    #[serde(default)]
    pub choice: LogChoice,
}

/// The `[road]` table, which has either `source` or `inside`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoadEntry {
    /// The road's file, from the session's folder.
    pub source: Option<String>,
    #[serde(default, skip_serializing_if = "ReadAs::is_empty")]
    pub read_as: ReadAs,
    /// The road itself, as our JSON.
    pub inside: Option<String>,
    /// The axes and the unit of the file that a road inside came from.
    pub convention: Option<Convention>,
}

/// The `[draft]` table: a driver's text that had errors when the session was saved.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DraftEntry {
    pub name: String,
    pub text: String,
}
