//! A vehicle file: flat TOML, over a preset that it names.

use super::parameters::{self, Entries};
use super::{Cause, Located, ReadError};
use crate::sim::{Param, Setup};
use crate::vehicle::{Preset, VehicleParams};

/// The key that names the preset.
pub const PRESET: &str = "preset";

pub fn read(text: &str) -> Result<(Preset, VehicleParams), ReadError> {
    from_entries(text, toml::from_str(text).map_err(|error| ReadError::toml(text, &error))?)
}

/// Reads the entries of a table in `text`. With no preset named, they are over `sports`.
pub fn from_entries(
    text: &str,
    mut entries: Entries,
) -> Result<(Preset, VehicleParams), ReadError> {
    let preset = match entries
        .extract_if(.., |name, _| name.get_ref().eq_ignore_ascii_case(PRESET))
        .next()
    {
        None => Preset::Sports,
        Some((name, value)) => value.as_str().and_then(Preset::named).ok_or_else(|| {
            let why =
                format!("there is no preset {value}; the presets are {}", Preset::NAMES.join(", "));
            Cause::Impossible(why).at_offset(text, name.span().start)
        })?,
    };
    let mut setup = Setup { vehicle: preset.params(), ..Setup::default() };
    let assignments = parameters::from_entries(text, &entries)?;
    setup.apply(parameters::only(assignments, "vehicle", |param| {
        matches!(param, Param::Vehicle(_))
    })?);
    Ok((preset, setup.vehicle))
}

/// Whether some text that was opened with no word of what it is looks like a vehicle file.
pub fn looks_like(text: &str) -> bool {
    let mut names =
        text.lines().take(100).filter_map(|line| line.split_once('=')).map(|(name, _)| name.trim());
    names.any(|name| name.eq_ignore_ascii_case(PRESET))
}

/// The preset's name, then every value.
pub fn table(preset: Preset, vehicle: &VehicleParams) -> toml::Table {
    toml::Table::from_iter(
        [(PRESET.into(), preset.name().into())].into_iter().chain(parameters::table(vehicle)),
    )
}

pub fn write(preset: Preset, vehicle: &VehicleParams) -> String {
    table(preset, vehicle).to_string()
}
