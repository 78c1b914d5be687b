//! Writing a road file.

use glam::DVec3;

use super::schema::{
    FORMAT, Id, PointEntry, RoadFile, SegmentEntry, Transform, TurnEntry, Units, VERSION, Vector,
};
use crate::road::{
    ControlPoint, Graph, Network, RoadKind, Segment, Shape, SpeedLimits, Survey, TurnRule,
};

/// The network in world space and metres, which reads back as exactly the same graph.
pub fn write(network: &Network) -> String {
    let graph = network.graph();
    let convention = network.convention;
    let file = RoadFile {
        format: FORMAT.into(),
        version: VERSION,
        name: Some(network.name.clone()),
        units: Units::M,
        // Outside its level, an Unreal road is one like any other.
        survey: if convention.survey == Survey::Game { Survey::Exact } else { convention.survey },
        lane: convention.lane,
        widths_assumed: convention.widths_assumed,
        transform: Transform::default(),
        control_points: graph.points.iter().map(point_entry).collect(),
        segments: graph.segments.iter().map(|segment| segment_entry(graph, segment)).collect(),
        turns: graph.turns.iter().map(|rule| turn_entry(graph, rule)).collect(),
    };
    serde_json::to_string(&file).expect("a road is plain data")
}

fn id_of(graph: &Graph, point: usize) -> Id {
    Id::Name(graph.points[point].id.clone())
}

fn point_entry(point: &ControlPoint) -> PointEntry {
    let own_order = || point.segments.iter().copied().map(Id::Number).collect();
    PointEntry {
        id: Id::Name(point.id.clone()),
        position: Vector(point.position),
        half_width: None,
        segments: (!point.segments.is_sorted()).then(own_order),
    }
}

fn segment_entry(graph: &Graph, segment: &Segment) -> SegmentEntry {
    let mut entry = SegmentEntry {
        from: id_of(graph, segment.from),
        to: id_of(graph, segment.to),
        widths: Some(segment.widths.iter().map(|width| [width.left_m, width.right_m]).collect()),
        ..SegmentEntry::default()
    };
    if segment.widths.iter().any(|width| width.bank_deg != 0.0) {
        entry.bank = segment.widths.iter().map(|width| width.bank_deg).collect();
    }
    if let Some(label) = &segment.label {
        entry.road = Some(label.name.clone());
        entry.kind = (label.kind != RoadKind::Followed).then_some(label.kind);
        entry.traffic = label.traffic;
        let SpeedLimits { forward_kmh, backward_kmh } = label.speed_limits;
        if forward_kmh == backward_kmh {
            entry.speed_limit_kmh = forward_kmh;
        } else {
            entry.forward_limit_kmh = forward_kmh;
            entry.backward_limit_kmh = backward_kmh;
        }
    }
    let vectors = |points: &[DVec3]| Some(points.iter().copied().map(Vector).collect());
    match &segment.shape {
        Shape::Points(points) => entry.points = vectors(points),
        Shape::Hermite(tangents) => entry.tangents = Some(tangents.map(Vector)),
        Shape::QuadraticBezier(handle) => entry.handles = vectors(&[*handle]),
        Shape::CubicBezier(handles) => entry.handles = vectors(handles),
        Shape::CatmullRom(knots) => entry.curve = Some(*knots),
    }
    entry
}

fn turn_entry(graph: &Graph, rule: &TurnRule) -> TurnEntry {
    let ids = rule.points.iter().map(|&point| id_of(graph, point)).collect();
    if rule.only { TurnEntry::Only(ids) } else { TurnEntry::No(ids) }
}
