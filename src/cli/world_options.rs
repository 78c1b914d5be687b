//! The options for the world that a run happens in: its surface, its timing and the car's parts.

use std::path::PathBuf;
use std::sync::Arc;

use super::Error;
use super::parsers::one_of;
use super::part_option::PartOption;
use super::scenery_options::SceneryOptions;
use crate::course::{Scenery, Surface, Timing};
use crate::formats::{file, parts_table, rules_table};
use crate::session::{Edit, Session};
use crate::sim::Scenario;

/// The circumstances of a run.
#[derive(clap::Args)]
#[command(next_help_heading = "The world (AT, FROM and TO are metres into the run)")]
pub struct WorldOptions {
    /// The whole road's surface
    #[arg(long, ignore_case = true, conflicts_with = "surface_friction", value_parser = one_of(Surface::NAMES, Surface::named))]
    surface: Option<Surface>,
    /// 60 fps; 60 fps with jitter and hitches; or 30 fps
    #[arg(long, ignore_case = true, value_parser = one_of(Timing::NAMES, Timing::named))]
    timing: Option<Timing>,
    /// Fit a part, or with the name `none` take one off; may be repeated
    #[arg(long, value_name = "SLOT=NAME", value_parser = PartOption::parse)]
    part: Vec<PartOption>,
    /// A table of further parts
    #[arg(long, value_name = "FILE.csv")]
    parts: Option<PathBuf>,
    /// Avoidance's rules, as a DataTable's CSV; it turns Avoidance on
    #[arg(long, value_name = "FILE.csv")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    scenery: SceneryOptions,
}

impl WorldOptions {
    /// The files that these options name.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.parts.iter().chain(&self.rules).cloned()
    }

    /// The edits that `--set` may override.
    pub fn value_edits(&self, session: &Session) -> Result<Vec<Edit>, Error> {
        let mut edits = Vec::new();
        let mut with_parts = session.clone();
        if let Some(path) = &self.parts {
            let add = Edit::AddParts(file::read(path, parts_table::read)?);
            add.clone().apply(&mut with_parts);
            edits.push(add);
        }
        for option in &self.part {
            let part = if option.is_none() { None } else { Some(option.find(&with_parts)?) };
            edits.push(Edit::Part(option.slot, part));
        }
        if let Some(surface) = self.surface {
            edits.push(Edit::Surface(surface));
        }
        if let Some(timing) = self.timing {
            edits.push(Edit::Timing(timing));
        }
        if let Some(path) = &self.rules {
            edits.push(Edit::Rules(file::read(path, rules_table::read)?));
        }
        Ok(edits)
    }

    /// The scenario's scenery, with the zones, obstacles and upsets of these options added.
    pub fn scenery(&self, scenario: &Scenario) -> Result<Arc<Scenery>, Error> {
        self.scenery.added_to(scenario)
    }
}
