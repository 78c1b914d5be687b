//! A vehicle file: flat TOML, over a preset that it names.

use super::parameters::{self, Entries};
use super::{Cause, Located, ReadError};
use crate::params::{Row, Table, ValueError, nearest_name};
use crate::sim::{Owner, Setup};
use crate::vehicle::{Preset, Sketch, VehicleParams};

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
    let mut preset = match entries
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
    if entries.keys().any(|name| is_short_form(name.get_ref())) {
        let mut sketch = Sketch::default();
        for (name, value) in entries.extract_if(.., |name, _| sketch_row(name.get_ref()).is_some())
        {
            set_figure(&mut sketch, name.get_ref(), &value.to_string())
                .map_err(|cause| cause.at_offset(text, name.span().start))?;
        }
        preset = Preset::Sedan;
        setup.vehicle = sketch.car();
    }
    let assignments = parameters::from_entries(&setup.tuning, text, &entries)?;
    setup.apply(parameters::only(assignments, Owner::Vehicle)?);
    Ok((preset, setup.vehicle))
}

/// Whether some text that was opened with no word of what it is looks like a vehicle file.
pub fn looks_like(text: &str) -> bool {
    let mut names =
        text.lines().take(100).filter_map(|line| line.split_once('=')).map(|(name, _)| name.trim());
    names.any(|name| name.eq_ignore_ascii_case(PRESET) || is_short_form(name))
}

/// The preset's name, then every value.
pub fn table(preset: Preset, vehicle: &VehicleParams) -> toml::Table {
    toml::Table::from_iter(
        [(PRESET.into(), preset.name().into())]
            .into_iter()
            .chain(parameters::table(vehicle.values())),
    )
}

pub fn write(preset: Preset, vehicle: &VehicleParams) -> String {
    table(preset, vehicle).to_string()
}

fn sketch_row(name: &str) -> Option<&'static Row<Sketch>> {
    let bare = |name: &str| name.replace([' ', '_', '-'], "").to_lowercase();
    Sketch::ROWS.iter().copied().find(|row| bare(row.spec.name) == bare(name))
}

/// The mass alone is also one of the full form's values.
fn is_short_form(name: &str) -> bool {
    sketch_row(name).is_some_and(|row| !Sketch::ROW.mass.is(&row.spec))
}

fn set_figure(sketch: &mut Sketch, name: &str, value: &str) -> Result<(), ValueError> {
    let nearest =
        || nearest_name(name, Sketch::ROWS.iter().map(|row| row.spec.name)).unwrap_or_default();
    let row = sketch_row(name)
        .ok_or_else(|| ValueError::UnknownName { name: name.into(), nearest: nearest() })?;
    (row.set)(sketch, row.spec.parse(value)?);
    Ok(())
}

/// The short form on one line: `wheelbase=0.5,mass=12,top_speed=30`.
pub fn read_sketch(line: &str) -> Result<Sketch, ValueError> {
    let mut sketch = Sketch::default();
    for pair in line.split([',', ' ']).filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        set_figure(&mut sketch, name, value)?;
    }
    Ok(sketch)
}
