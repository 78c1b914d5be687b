//! The options for the world that a run happens in: surface, timing, parts, zones, obstacles and upsets.

use std::path::PathBuf;
use std::sync::Arc;

use glam::DVec2;

use super::Error;
use super::parsers::{number_in, one_of};
use crate::analysis::Matrix;
use crate::course::{Jolt, Scenery, Surface, Timing, Upset};
use crate::formats::{file, parts_table, rules_table};
use crate::road::{Obstacle, Pin, Zone};
use crate::session::{Edit, Session};
use crate::sim::Scenario;
use crate::vehicle::{Part, Slot};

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
    #[arg(long, value_name = "SLOT=NAME", value_parser = slot_and_name)]
    part: Vec<(Slot, String)>,
    /// A table of further parts
    #[arg(long, value_name = "FILE.csv")]
    parts: Option<PathBuf>,
    /// A zone with friction=X, limit=KMH and name=TEXT, separated by commas; may be repeated
    #[arg(long, value_name = "FROM:TO:WHAT", value_parser = zone)]
    zone: Vec<([f64; 2], Zone)>,
    /// A box, in metres to the right of the line, across and along it, and degrees [default: 0,2,2,0]; may be repeated
    #[arg(long, value_name = "AT[,OFFSET,WIDTH,LENGTH,YAW]", value_parser = obstacle)]
    obstacle: Vec<[f64; 5]>,
    /// Avoidance's rules, as a DataTable's CSV; it turns Avoidance on
    #[arg(long, value_name = "FILE.csv")]
    rules: Option<PathBuf>,
    /// A sudden speed in m/s to the right; may be repeated
    #[arg(long, value_name = "AT:MPS", value_parser = |text: &str| upset(text, Jolt::ShoveMps))]
    shove: Vec<(f64, Jolt)>,
    /// Pull the handbrake for so many seconds; may be repeated
    #[arg(long, value_name = "AT:S", value_parser = |text: &str| upset(text, Jolt::HandbrakeS))]
    handbrake: Vec<(f64, Jolt)>,
}

impl WorldOptions {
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
        for (slot, name) in &self.part {
            if name.eq_ignore_ascii_case("none") {
                edits.push(Edit::Part(*slot, None));
            } else {
                edits.push(Edit::Part(*slot, Some(part(&with_parts, *slot, name)?)));
            }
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

    /// The scenario's scenery, with these zones, obstacles and upsets put along its route.
    pub fn scenery(&self, scenario: &Scenario) -> Result<Arc<Scenery>, Error> {
        if self.zone.len() + self.obstacle.len() + self.shove.len() + self.handbrake.len() == 0 {
            return Ok(scenario.scenery.clone());
        }
        let course = scenario
            .course()
            .map_err(|error| Error::Sim { road: scenario.network.name.clone(), error })?;
        let course = course.ok_or_else(|| {
            Error::Usage("nothing can be put on the route, since the driver builds no path".into())
        })?;
        let line = &course.centre_line;
        let start_m = scenario
            .route
            .start
            .map_or(0.0, |start| line.nearest(start.position_m).station.along_m);
        let most_m = line.length_m() - if line.closed() { 0.0 } else { start_m };
        let along = |at_m: f64| {
            (at_m <= most_m).then_some(start_m + at_m).ok_or_else(|| {
                Error::Usage(format!("{at_m} m is beyond the route, which is {most_m:.1} m long"))
            })
        };
        let mut scenery = (*scenario.scenery).clone();
        for ([from_m, to_m], zone) in &self.zone {
            let name = if zone.name.is_empty() {
                format!("Zone {}", scenery.zones.len() + 1)
            } else {
                zone.name.clone()
            };
            let to_m = if line.closed() { *to_m } else { to_m.min(most_m) };
            scenery.zones.push(Zone {
                name,
                pins: Zone::pins_between(line, [along(*from_m)?, start_m + to_m]),
                ..zone.clone()
            });
        }
        for &[at_m, offset_m, width_m, length_m, yaw_deg] in &self.obstacle {
            let square = Obstacle::on(line, along(at_m)?, offset_m, DVec2::new(length_m, width_m));
            scenery.obstacles.push(Obstacle { yaw_deg: square.yaw_deg + yaw_deg, ..square });
        }
        for &(at_m, jolt) in self.shove.iter().chain(&self.handbrake) {
            scenery.upsets.push(Upset { jolt, pin: Pin::on(line, along(at_m)?) });
        }
        scenery.is_valid().then(|| scenery.into()).ok_or_else(|| {
            Error::Usage(
                "there are too many zones, obstacles or upsets, or a box is too small or too large"
                    .into(),
            )
        })
    }
}

/// What the table tries. Each list that is not given is the session's.
#[derive(clap::Args)]
#[command(next_help_heading = "The table")]
pub struct TableOptions {
    /// [default: dry,wet]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = one_of(Surface::NAMES, Surface::named))]
    surfaces: Vec<Surface>,
    /// [default: all three]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = one_of(Timing::NAMES, Timing::named))]
    timings: Vec<Timing>,
    /// Also try the car with this part; may be repeated
    #[arg(long, value_name = "SLOT=NAME", value_parser = slot_and_name)]
    try_part: Vec<(Slot, String)>,
}

impl TableOptions {
    pub fn any(&self) -> bool {
        self.surfaces.len() + self.timings.len() + self.try_part.len() > 0
    }

    pub fn apply(&self, session: &mut Session) -> Result<(), Error> {
        fn given<T: Clone + PartialEq>(given: &[T], chosen: &mut Vec<T>) {
            let once =
                given.iter().enumerate().filter(|(index, item)| !given[..*index].contains(item));
            if !given.is_empty() {
                *chosen = once.map(|(_, item)| item.clone()).collect();
            }
        }
        let tried = self
            .try_part
            .iter()
            .take(Matrix::MAX_PARTS)
            .map(|(slot, name)| part(session, *slot, name))
            .collect::<Result<Vec<_>, _>>()?;
        if tried.len() < self.try_part.len() {
            return Err(Error::Usage(format!(
                "--try-part: a table may have {} parts",
                Matrix::MAX_PARTS
            )));
        }
        let mut matrix = session.matrix.clone();
        given(&self.surfaces, &mut matrix.surfaces);
        given(&self.timings, &mut matrix.timings);
        given(&tried, &mut matrix.parts);
        Edit::Matrix(matrix).apply(session);
        Ok(())
    }
}

fn part(session: &Session, slot: Slot, name: &str) -> Result<Arc<Part>, Error> {
    let parts = session.parts();
    parts.iter().find(|part| part.is_called(slot, name)).cloned().ok_or_else(|| {
        let names: Vec<_> =
            parts.iter().filter(|part| part.slot() == slot).map(|part| part.name()).collect();
        Error::Usage(format!("{} has no part `{name}`; it has {}", slot.name(), names.join(", ")))
    })
}

fn slot_and_name(text: &str) -> Result<(Slot, String), String> {
    let pair = text
        .split_once('=')
        .and_then(|(slot, name)| Some((Slot::typed(slot)?, name.trim().into())));
    pair.ok_or_else(|| {
        format!("it needs SLOT=NAME, where SLOT is one of {}", Slot::NAMES.join(", "))
    })
}

fn distance_m(text: &str) -> Result<f64, String> {
    number_in(0.0..=1e7)(text)
}

fn zone(text: &str) -> Result<([f64; 2], Zone), String> {
    const FORM: &str = "it needs FROM:TO:WHAT with FROM the less, such as 300:420:friction=0.2 or 0:90:limit=50,name=Pits";
    let [from, to, what] = text.splitn(3, ':').collect::<Vec<_>>()[..] else {
        return Err(FORM.into());
    };
    let mut zone = Zone { name: String::new(), friction: None, limit_kmh: None, pins: Vec::new() };
    let within = |range: std::ops::RangeInclusive<f32>, text| {
        number_in(f64::from(*range.start())..=f64::from(*range.end()))(text)
            .map(|number| Some(number as f32))
    };
    for item in what.split(',') {
        match (
            item.split_once('=').map(|(key, value)| (key.trim().to_lowercase(), value)),
            Surface::named(item.trim()),
        ) {
            (Some((key, value)), _) if key == "friction" => {
                zone.friction = within(Zone::FRICTIONS, value)?
            }
            (Some((key, value)), _) if key == "limit" => {
                zone.limit_kmh = within(Zone::LIMITS_KMH, value)?
            }
            (Some((key, value)), _) if key == "name" => zone.name = value.into(),
            (_, Some(surface)) => zone.friction = Some(surface.friction()),
            _ => return Err(FORM.into()),
        }
    }
    let span_m = [distance_m(from)?, distance_m(to)?];
    (span_m[0] < span_m[1]).then_some((span_m, zone)).ok_or(FORM.into())
}

fn obstacle(text: &str) -> Result<[f64; 5], String> {
    let (mut values, mut given) = ([0.0, 0.0, 2.0, 2.0, 0.0], text.split(','));
    let ranges = [0.0..=1e7, -1e3..=1e3, Obstacle::SIDES_M, Obstacle::SIDES_M, -360.0..=360.0];
    for ((value, range), text) in values.iter_mut().zip(ranges).zip(given.by_ref()) {
        *value = number_in(range)(text)?;
    }
    given.next().is_none().then_some(values).ok_or("it takes five numbers at most".into())
}

fn upset(text: &str, jolt: fn(f64) -> Jolt) -> Result<(f64, Jolt), String> {
    let (at, amount) =
        text.split_once(':').ok_or("it needs a distance and an amount, such as 400:2")?;
    let jolt = Some(jolt(number_in(Jolt::SHOVES_MPS)(amount)?)).filter(|jolt| jolt.is_valid());
    Ok((
        distance_m(at)?,
        jolt.ok_or(format!("the handbrake is held for 0 to {} s", Jolt::PULLS_S.end()))?,
    ))
}
