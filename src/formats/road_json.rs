//! Our own road format.

use std::collections::HashMap;

use glam::{DAffine3, DVec3};
use serde::{Deserialize, Serialize};

use super::{Cause, Located, ReadError, check_header};
use crate::math::{M_PER_CM, rotator};
use crate::road::{
    Convention, Graph, Knots, Label, Lane, Network, RoadKind, Routing, Segment, Shape, Survey,
    Traffic, TurnRule, Width,
};

const FORMAT: &str = "splinetune-road";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RoadFile {
    format: String,
    version: u32,
    name: Option<String>,
    units: Units,
    #[serde(default, skip_serializing)]
    transform: Transform,
    #[serde(default, skip_serializing_if = "is_default")]
    survey: Survey,
    #[serde(default, skip_serializing_if = "is_default")]
    lane: Lane,
    #[serde(default, skip_serializing_if = "is_default")]
    widths_assumed: bool,
    control_points: Vec<PointEntry>,
    segments: Vec<SegmentEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    turns: Vec<TurnEntry>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum TurnEntry {
    No(Vec<Id>),
    Only(Vec<Id>),
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Units {
    #[serde(alias = "CM")]
    Cm,
    #[serde(alias = "M")]
    M,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Transform {
    location: DVec3,
    /// Pitch, yaw and roll in degrees.
    rotation: [f64; 3],
    scale: DVec3,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PointEntry {
    id: Id,
    position: Vector,
    #[serde(skip_serializing)]
    half_width: Option<f64>,
    /// The point's own order of its segments, by their place in the file from 0 or by their id.
    #[serde(skip_serializing_if = "Option::is_none")]
    segments: Option<Vec<Id>>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SegmentEntry {
    #[serde(skip_serializing)]
    id: Option<Id>,
    from: Id,
    to: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    road: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<RoadKind>,
    #[serde(default, skip_serializing_if = "is_default")]
    traffic: Traffic,
    #[serde(skip_serializing_if = "Option::is_none")]
    speed_limit_kmh: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<Vec<Vector>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tangents: Option<[Vector; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    handles: Option<Vec<Vector>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    curve: Option<Knots>,
    /// Left and right, spread evenly from end to end.
    widths: Option<Vec<[f64; 2]>>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "an id must be a string or a whole number")]
enum Id {
    Number(usize),
    Name(String),
}

/// Two or three numbers; the height may be left out.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "Vec<f64>")]
struct Vector(DVec3);

impl Default for Transform {
    fn default() -> Self {
        Self { location: DVec3::ZERO, rotation: [0.0; 3], scale: DVec3::ONE }
    }
}

impl Default for Id {
    fn default() -> Self {
        Self::Number(0)
    }
}

impl std::fmt::Display for Id {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

impl TryFrom<Vec<f64>> for Vector {
    type Error = &'static str;

    fn try_from(numbers: Vec<f64>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [x, y] => Ok(Self(DVec3::new(x, y, 0.0))),
            [x, y, z] => Ok(Self(DVec3::new(x, y, z))),
            _ => Err("a position is two or three numbers"),
        }
    }
}

/// From the file's local space to the world, in metres.
struct Placer {
    affine: DAffine3,
    width_scale: f64,
    mirrors: bool,
}

impl Placer {
    fn new(Transform { location, rotation, scale }: &Transform, unit_m: f64) -> Self {
        Self {
            affine: DAffine3::from_scale_rotation_translation(
                scale * unit_m,
                rotator((*rotation).into()),
                location * unit_m,
            ),
            width_scale: (scale.x * scale.y).abs().sqrt() * unit_m,
            mirrors: scale.x * scale.y < 0.0,
        }
    }

    fn point(&self, local: Vector) -> Result<DVec3, Cause> {
        Self::checked(self.affine.transform_point3(local.0))
    }

    fn tangent(&self, local: Vector) -> Result<DVec3, Cause> {
        Self::checked(self.affine.transform_vector3(local.0))
    }

    fn checked(world: DVec3) -> Result<DVec3, Cause> {
        if Network::in_world(world).is_some() {
            Ok(world)
        } else {
            Err(Cause::Impossible(format!(
                "it reaches over {} km from the origin",
                Network::MAX_COORDINATE_M / 1e3
            )))
        }
    }

    fn width(&self, sides: [f64; 2]) -> Result<Width, Cause> {
        let [left_m, right_m] = sides.map(|side| side * self.width_scale);
        let width = Width { left_m, right_m };
        if !width.is_valid() {
            return Err(Cause::Impossible(format!("a width must be from 0 to {} m", Width::MAX_M)));
        }
        Ok(if self.mirrors { width.flipped() } else { width })
    }

    fn shape(&self, entry: &SegmentEntry) -> Result<Shape, Cause> {
        let points = |local: &[Vector]| {
            local.iter().map(|&point| self.point(point)).collect::<Result<Vec<_>, _>>()
        };
        let impossible = |why: &str| Err(Cause::Impossible(why.into()));
        match (&entry.points, entry.tangents, &entry.handles, entry.curve) {
            (Some(local), None, None, None) if local.len() < 2 => {
                impossible("`points` needs two or more, ends included")
            }
            (Some(local), None, None, None) => Ok(Shape::Points(points(local)?)),
            (None, Some([start, end]), None, None) => {
                Ok(Shape::Hermite([self.tangent(start)?, self.tangent(end)?]))
            }
            (None, None, Some(local), None) => match points(local)?[..] {
                [handle] => Ok(Shape::QuadraticBezier(handle)),
                [first, second] => Ok(Shape::CubicBezier([first, second])),
                _ => impossible("`handles` needs one position or two"),
            },
            (None, None, None, knots) => Ok(Shape::CatmullRom(knots.unwrap_or(Knots::Centripetal))),
            _ => impossible("give only one of `points`, `tangents`, `handles` and `curve`"),
        }
    }
}

/// Reads a road. It is called `name` unless it names itself.
pub fn read(text: &str, name: String) -> Result<Network, ReadError> {
    check_header(
        serde_json::from_str(text).map_err(ReadError::json)?,
        FORMAT,
        VERSION,
        "a splinetune road",
    )?;
    let file: RoadFile = serde_json::from_str(text).map_err(ReadError::json)?;
    let unit_m = match file.units {
        Units::Cm => M_PER_CM,
        Units::M => 1.0,
    };
    let placer = Placer::new(&file.transform, unit_m);
    let in_point =
        |entry: &PointEntry, cause: Cause| cause.at(format_args!("control point `{}`", entry.id));

    let mut graph = Graph::default();
    let (mut point_by_id, mut point_widths) = (HashMap::new(), Vec::new());
    for entry in &file.control_points {
        if point_by_id.insert(entry.id.to_string(), graph.points.len()).is_some() {
            return Err(in_point(
                entry,
                Cause::Impossible("two control points have this id".into()),
            ));
        }
        let width = entry.half_width.map_or(Ok(Width::default()), |half| placer.width([half; 2]));
        point_widths.push(width.map_err(|cause| in_point(entry, cause))?);
        graph.add_point(
            entry.id.to_string(),
            placer.point(entry.position).map_err(|cause| in_point(entry, cause))?,
        );
    }

    let point = |id: &Id| {
        let found = point_by_id.get(&id.to_string()).copied();
        found.ok_or_else(|| Cause::Impossible(format!("there is no control point `{id}`")))
    };
    for (index, entry) in file.segments.iter().enumerate() {
        let segment = || {
            let (from, to) = (point(&entry.from)?, point(&entry.to)?);
            let widths = match entry.widths.as_deref() {
                None | Some([]) => vec![point_widths[from], point_widths[to]],
                Some(widths) => {
                    widths.iter().map(|&sides| placer.width(sides)).collect::<Result<_, _>>()?
                }
            };
            let label = Label {
                name: entry.road.clone().unwrap_or_default(),
                kind: entry.kind.unwrap_or_default(),
                traffic: entry.traffic,
                speed_limit_kmh: entry.speed_limit_kmh,
            };
            let label = (label != Label::default()).then(|| label.into());
            Ok(Segment { from, to, shape: placer.shape(entry)?, widths, label })
        };
        let place = |cause: Cause| {
            cause.at(format_args!("segments[{index}], from `{}` to `{}`", entry.from, entry.to))
        };
        graph.add_segment(segment().map_err(place)?);
    }

    for (point, entry) in graph.points.iter_mut().zip(&file.control_points) {
        if let Some(listed) = &entry.segments {
            point.segments = own_order(listed, &point.segments, &file.segments)
                .map_err(|cause| in_point(entry, cause))?;
        }
    }
    for (index, entry) in file.turns.iter().enumerate() {
        let rule = turn_rule(entry, point, &graph);
        graph.turns.push(rule.map_err(|cause| cause.at(format_args!("turns[{index}]")))?);
    }
    let RoadFile { survey, lane, widths_assumed, .. } = file;
    let routing = if matches!(survey, Survey::Exact | Survey::Game) {
        Routing::StockWalk
    } else {
        Routing::Shortest
    };
    let convention = Convention { unit_m, y_north: false, routing, survey, lane, widths_assumed };
    Ok(Network::new(file.name.unwrap_or(name), graph, convention)?)
}

fn turn_rule(
    entry: &TurnEntry,
    point: impl Fn(&Id) -> Result<usize, Cause>,
    graph: &Graph,
) -> Result<TurnRule, Cause> {
    let (TurnEntry::No(ids) | TurnEntry::Only(ids)) = entry;
    let rule = TurnRule {
        points: ids.iter().map(point).collect::<Result<_, _>>()?,
        only: matches!(entry, TurnEntry::Only(_)),
    };
    Some(rule).filter(|rule| rule.fits(graph)).ok_or_else(|| {
        Cause::Impossible(format!(
            "a turn is 3 to {} control points, each joined to the next",
            TurnRule::MAX_POINTS
        ))
    })
}

/// A point's segments in the order that it lists them. It must list each that meets it, once.
fn own_order(
    listed: &[Id],
    meeting: &[usize],
    segments: &[SegmentEntry],
) -> Result<Vec<usize>, Cause> {
    let mut left = meeting.to_vec();
    let take = |id: &Id| {
        let by_id = left.iter().position(|&index| segments[index].id.as_ref() == Some(id));
        let found = by_id.or_else(|| left.iter().position(|&index| Id::Number(index) == *id));
        found.map(|place| left.remove(place))
    };
    let order: Option<Vec<_>> = listed.iter().map(take).collect();
    order.filter(|_| left.is_empty()).ok_or_else(|| {
        Cause::Impossible(format!(
            "its `segments` must list each segment that meets it once: {meeting:?}"
        ))
    })
}

/// The network in world space and metres, which reads back as exactly the same graph.
pub fn write(network: &Network) -> String {
    let graph = network.graph();
    let id = |point: usize| Id::Name(graph.points[point].id.clone());
    let vectors = |points: &[DVec3]| Some(points.iter().copied().map(Vector).collect());
    let control_points = graph.points.iter().enumerate().map(|(index, point)| PointEntry {
        id: id(index),
        position: Vector(point.position),
        half_width: None,
        segments: (!point.segments.is_sorted())
            .then(|| point.segments.iter().copied().map(Id::Number).collect()),
    });
    let segments = graph.segments.iter().map(|segment| {
        let mut entry = SegmentEntry {
            from: id(segment.from),
            to: id(segment.to),
            road: segment.label.as_ref().map(|label| label.name.clone()),
            kind: segment
                .label
                .as_ref()
                .map(|label| label.kind)
                .filter(|&kind| kind != RoadKind::Followed),
            widths: Some(
                segment.widths.iter().map(|width| [width.left_m, width.right_m]).collect(),
            ),
            traffic: segment.traffic(),
            speed_limit_kmh: segment.label.as_ref().and_then(|label| label.speed_limit_kmh),
            ..SegmentEntry::default()
        };
        match &segment.shape {
            Shape::Points(points) => entry.points = vectors(points),
            Shape::Hermite(tangents) => entry.tangents = Some(tangents.map(Vector)),
            Shape::QuadraticBezier(handle) => entry.handles = vectors(&[*handle]),
            Shape::CubicBezier(handles) => entry.handles = vectors(handles),
            Shape::CatmullRom(knots) => entry.curve = Some(*knots),
        }
        entry
    });
    let turns = graph.turns.iter().map(|rule| {
        let ids = rule.points.iter().copied().map(id).collect();
        if rule.only { TurnEntry::Only(ids) } else { TurnEntry::No(ids) }
    });
    let file = RoadFile {
        format: FORMAT.into(),
        version: VERSION,
        name: Some(network.name.clone()),
        units: Units::M,
        // Outside its level, an Unreal road is one like any other.
        survey: Some(network.convention.survey)
            .filter(|survey| *survey != Survey::Game)
            .unwrap_or_default(),
        lane: network.convention.lane,
        widths_assumed: network.convention.widths_assumed,
        transform: Transform::default(),
        control_points: control_points.collect(),
        segments: segments.collect(),
        turns: turns.collect(),
    };
    serde_json::to_string(&file).expect("a road is plain data")
}
