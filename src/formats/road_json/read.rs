//! Reading a road file.

use std::collections::HashMap;

use super::schema::{FORMAT, Id, PointEntry, RoadFile, SegmentEntry, TurnEntry, Units, VERSION};
use super::to_world::ToWorld;
use crate::formats::{Cause, Located, ReadError, check_header};
use crate::math::M_PER_CM;
use crate::road::{
    Convention, Graph, Label, Network, Routing, Segment, SpeedLimits, TurnRule, Width,
};

/// Reads a road. It is called `name` unless it names itself.
pub fn read(text: &str, name: String) -> Result<Network, ReadError> {
    let header = serde_json::from_str(text).map_err(ReadError::json)?;
    check_header(header, FORMAT, VERSION, "a splinetune road")?;
    let file: RoadFile = serde_json::from_str(text).map_err(ReadError::json)?;
    let unit_m = match file.units {
        Units::Cm => M_PER_CM,
        Units::M => 1.0,
    };
    let graph = read_graph(&file, ToWorld::new(&file.transform, unit_m))?;
    let convention = Convention {
        unit_m,
        y_north: false,
        routing: if file.survey.is_exact() { Routing::StockWalk } else { Routing::Shortest },
        survey: file.survey,
        lane: file.lane,
        widths_assumed: file.widths_assumed,
    };
    Ok(Network::new(file.name.unwrap_or(name), graph, convention)?)
}

fn read_graph(file: &RoadFile, to_world: ToWorld) -> Result<Graph, ReadError> {
    let mut reader = GraphReader {
        to_world,
        graph: Graph::default(),
        point_by_id: HashMap::new(),
        point_widths: Vec::new(),
    };
    let in_point =
        |entry: &PointEntry, cause: Cause| cause.at(format_args!("control point `{}`", entry.id));
    for entry in &file.control_points {
        reader.add_point(entry).map_err(|cause| in_point(entry, cause))?;
    }
    for (index, entry) in file.segments.iter().enumerate() {
        reader.add_segment(entry).map_err(|cause| {
            cause.at(format_args!("segments[{index}], from `{}` to `{}`", entry.from, entry.to))
        })?;
    }
    for (point, entry) in reader.graph.points.iter_mut().zip(&file.control_points) {
        if let Some(listed) = &entry.segments {
            point.segments = own_order(listed, &point.segments, &file.segments)
                .map_err(|cause| in_point(entry, cause))?;
        }
    }
    for (index, entry) in file.turns.iter().enumerate() {
        reader.add_turn(entry).map_err(|cause| cause.at(format_args!("turns[{index}]")))?;
    }
    Ok(reader.graph)
}

/// A graph that is being built from a file's entries.
struct GraphReader {
    to_world: ToWorld,
    graph: Graph,
    point_by_id: HashMap<String, usize>,
    /// The width at each control point, for the segments that give none.
    point_widths: Vec<Width>,
}

impl GraphReader {
    fn point(&self, id: &Id) -> Result<usize, Cause> {
        let found = self.point_by_id.get(&id.to_string()).copied();
        found.ok_or_else(|| Cause::Impossible(format!("there is no control point `{id}`")))
    }

    fn add_point(&mut self, entry: &PointEntry) -> Result<(), Cause> {
        if self.point_by_id.insert(entry.id.to_string(), self.graph.points.len()).is_some() {
            return Err(Cause::Impossible("two control points have this id".into()));
        }
        self.point_widths.push(match entry.half_width {
            Some(half) => self.to_world.width([half, half])?,
            None => Width::default(),
        });
        self.graph.add_point(entry.id.to_string(), self.to_world.point(entry.position)?);
        Ok(())
    }

    fn add_segment(&mut self, entry: &SegmentEntry) -> Result<(), Cause> {
        let from = self.point(&entry.from)?;
        let to = self.point(&entry.to)?;
        let widths = match entry.widths.as_deref() {
            None | Some([]) => vec![self.point_widths[from], self.point_widths[to]],
            Some(widths) => {
                widths.iter().map(|&sides| self.to_world.width(sides)).collect::<Result<_, _>>()?
            }
        };
        let label = Label {
            name: entry.road.clone().unwrap_or_default(),
            kind: entry.kind.unwrap_or_default(),
            traffic: entry.traffic,
            speed_limits: SpeedLimits {
                forward_kmh: entry.forward_limit_kmh.or(entry.speed_limit_kmh),
                backward_kmh: entry.backward_limit_kmh.or(entry.speed_limit_kmh),
            },
        };
        let label = (label != Label::default()).then(|| label.into());
        let shape = self.to_world.shape(entry)?;
        let mut segment = Segment { from, to, shape, widths, label };
        if !entry.bank.is_empty() {
            segment.widths = self.to_world.banked(&segment, &entry.bank)?;
        }
        self.graph.add_segment(segment);
        Ok(())
    }

    fn add_turn(&mut self, entry: &TurnEntry) -> Result<(), Cause> {
        let (TurnEntry::No(ids) | TurnEntry::Only(ids)) = entry;
        let rule = TurnRule {
            points: ids.iter().map(|id| self.point(id)).collect::<Result<_, _>>()?,
            only: matches!(entry, TurnEntry::Only(_)),
        };
        if !rule.fits(&self.graph) {
            return Err(Cause::Impossible(format!(
                "a turn is 3 to {} control points, each joined to the next",
                TurnRule::MAX_POINTS
            )));
        }
        self.graph.turns.push(rule);
        Ok(())
    }
}

/// A point's segments in the order that it lists them. It must list each that meets it, once.
fn own_order(
    listed: &[Id],
    meeting: &[usize],
    segments: &[SegmentEntry],
) -> Result<Vec<usize>, Cause> {
    let mismatch = || {
        Cause::Impossible(format!(
            "its `segments` must list each segment that meets it once: {meeting:?}"
        ))
    };
    let mut unlisted = meeting.to_vec();
    let mut order = Vec::new();
    for id in listed {
        let by_id = unlisted.iter().position(|&index| segments[index].id.as_ref() == Some(id));
        let by_place = || unlisted.iter().position(|&index| Id::Number(index) == *id);
        let found = by_id.or_else(by_place).ok_or_else(mismatch)?;
        order.push(unlisted.remove(found));
    }
    if unlisted.is_empty() { Ok(order) } else { Err(mismatch()) }
}
