//! The curve of a `SplineComponent`.

use glam::{DQuat, DVec3};

use super::builder::GraphBuilder;
use crate::formats::FileError;
use crate::formats::unreal::layers::Layers;
use crate::formats::unreal::lineage::{Root, is_of_engine};
use crate::formats::unreal::object::Handle;
use crate::formats::unreal::project::Project;
use crate::formats::unreal::property::{Prop, Props};
use crate::road::{Graph, RoadKind, Width};

/// What came of reading a spline component.
pub enum Spline {
    Read(Graph),
    /// Its points could not be had. This says so, and why.
    LeftOut(String),
}

/// Whether an object is a spline component. A subclass of any name is known by its curves.
pub fn is_spline(object: &Handle) -> bool {
    let has_curves = || object.props().is_ok_and(|props| props.get("SplineCurves").is_some());
    object.class_name().ends_with("SplineComponent")
        || (object.is_component() && !is_of_engine(object) && has_curves())
}

pub fn read(project: &mut Project, component: &Handle) -> Result<Spline, FileError> {
    let mut builder = GraphBuilder::new(project, component, RoadKind::SplineComponent)?;
    let layers = Layers::of_placed(project, component)?;
    let Some((points, _)) = layers.array("SplineCurves.Position.Points") else {
        let why = match &layers.actor_root {
            Root::Missing(blueprint) => format!(
                "its points are in {blueprint}, which was not found; \
                open the level inside its project"
            ),
            _ => "it has no points of its own, or they are in a newer form".into(),
        };
        let name = &builder.label.name;
        return Ok(Spline::LeftOut(format!("The spline of {name} was left out: {why}")));
    };
    for (index, point) in points.iter().enumerate() {
        builder.add_point(&index.to_string(), point.vector_at("OutVal"))?;
    }

    let rotations = layers.array("SplineCurves.Rotation.Points").map(|(rotations, _)| rotations);
    let up = |point: usize| up_vector(rotations.as_ref().and_then(|all| all.get(point)));
    let is_closed = is_closed(&*component.props()?, &layers, points.len());
    let segment_count = if is_closed { points.len() } else { points.len().saturating_sub(1) };
    for from in 0..segment_count {
        let to = (from + 1) % points.len();
        let (start, end) = (&points[from], &points[to]);
        // Tangents are stored per unit of the curve's key, so they grow with the span of keys.
        let span = match to {
            0 => closing_span(&layers),
            _ => end.number_at("InVal") - start.number_at("InVal"),
        };
        let mode = start.get("InterpMode").and_then(Prop::variant);
        let chord = end.vector_at("OutVal") - start.vector_at("OutVal");
        let [leaving, arriving] = if mode.is_some_and(|mode| mode.starts_with("CIM_Curve")) {
            [start.vector_at("LeaveTangent") * span, end.vector_at("ArriveTangent") * span]
        } else {
            [chord, chord]
        };
        let width = |point: usize, tangent: DVec3| {
            let along = tangent.try_normalize().unwrap_or(chord);
            Width::default().with_bank(builder.bank_deg(up(point).cross(along), along))
        };
        let mut widths = vec![width(from, leaving), width(to, arriving)];
        widths.dedup();
        builder.add_segment(from, to, builder.hermite(leaving, arriving)?, widths);
    }
    Ok(Spline::Read(builder.graph))
}

/// The way that is up at a point of the rotation curve. The engine takes a spline's roll from that alone.
fn up_vector(rotation: Option<&Prop>) -> DVec3 {
    let Some(value) = rotation.and_then(|point| point.get("OutVal")) else { return DVec3::Z };
    let parts = value.vector().extend(value.number_at("W")).try_normalize();
    parts.map_or(DVec3::Z, |parts| DQuat::from_vec4(parts) * DVec3::Z)
}

/// `placed` are the properties that the placed component stores itself.
fn is_closed(placed: &Props, layers: &Layers, point_count: usize) -> bool {
    if let Some(flag) = placed.get("bClosedLoop") {
        return flag.is_true();
    }
    // A flag that the actor's class sets is not stored with the actor, but the table of lengths
    // is, and its last row gives the number of segments.
    if let Some((table, name)) = placed.holder("SplineCurves.ReparamTable.Points")
        && let Some(last) = table.elements(name).last()
    {
        let segment_count = last.number_at("OutVal");
        if segment_count == point_count as f64 {
            return true;
        }
        if segment_count + 1.0 == point_count as f64 {
            return false;
        }
    }
    let inherited = layers.get("bClosedLoop").or(layers.get("SplineCurves.Position.bIsLooped"));
    inherited.is_some_and(Prop::is_true)
}

/// The span of keys from a loop's last point back to its first.
fn closing_span(layers: &Layers) -> f64 {
    let offset = layers.get("SplineCurves.Position.LoopKeyOffset").and_then(Prop::number);
    offset.filter(|&span| span > 0.0).unwrap_or(1.0)
}
