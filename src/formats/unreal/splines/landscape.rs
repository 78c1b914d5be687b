//! The control points and segments of a `LandscapeSplinesComponent`.

use std::collections::HashMap;
use std::sync::Arc;

use glam::DVec3;

use super::builder::GraphBuilder;
use crate::formats::FileError;
use crate::formats::unreal::object::Handle;
use crate::formats::unreal::project::Project;
use crate::formats::unreal::property::{Link, Prop, Props};
use crate::math::rotator;
use crate::road::{ControlPoint, Graph, Network, RoadKind, Shape};

/// A control point's half width where none is stored.
const USUAL_HALF_WIDTH_CM: f64 = 1000.0;

/// The place in the graph of each control point or segment, by the index of its object.
type Places = HashMap<usize, usize>;

/// One end of a segment.
struct Connection<'a> {
    /// The control point's place in the graph.
    point: usize,
    /// That control point's properties.
    props: &'a Props,
    /// The length of the tangent, along the way that the point faces. It may be negative.
    tangent_cm: f64,
}

impl Connection<'_> {
    /// An axis of the control point, in the component's space.
    fn axis(&self, axis: DVec3) -> DVec3 {
        rotator(self.props.vector_at("Rotation")) * axis
    }

    /// From the left edge to the right.
    fn across(&self) -> DVec3 {
        let half_cm = self.props.get("Width").and_then(Prop::number);
        self.axis(DVec3::Y) * 2.0 * half_cm.unwrap_or(USUAL_HALF_WIDTH_CM)
    }
}

/// All the roads of one component.
pub fn read(project: &mut Project, component: &Handle, kind: RoadKind) -> Result<Graph, FileError> {
    let mut builder = GraphBuilder::new(project, component, kind)?;
    let mut point_props: Vec<Arc<Props>> = Vec::new();
    let mut point_places = Places::new();
    for point in listed(component, "ControlPoints", "LandscapeSplineControlPoint")? {
        let props = point.props()?;
        builder.add_point(point.name(), props.vector_at("Location"))?;
        point_places.insert(point.index, point_props.len());
        point_props.push(props);
    }

    let mut segment_places = Places::new();
    for segment in listed(component, "Segments", "LandscapeSplineSegment")? {
        let props = segment.props()?;
        let end = |index| {
            let connection = props.element("Connections", index)?;
            let point = *point_places.get(&local_link(connection.get("ControlPoint")?)?)?;
            let tangent_cm = connection.number_at("TangentLen");
            Some(Connection { point, props: &point_props[point], tangent_cm })
        };
        let (Some(from), Some(to)) = (end(0), end(1)) else {
            let name = &builder.label.name;
            project.warn(format!(
                "A segment of {name} was left out, since a control point of it is not there"
            ));
            continue;
        };
        segment_places.insert(segment.index, builder.graph.segments.len());
        add_segment(&mut builder, &from, &to, &props.elements("Points"))?;
    }

    for (point, props) in builder.graph.points.iter_mut().zip(&point_props) {
        order_as_stored(point, props, &segment_places);
    }
    Ok(builder.graph)
}

/// A segment follows its sampled points, or else the curve between its control points.
fn add_segment(
    builder: &mut GraphBuilder,
    from: &Connection,
    to: &Connection,
    samples: &[&Prop],
) -> Result<(), FileError> {
    if samples.len() < 2 {
        let leaving = from.axis(DVec3::X) * from.tangent_cm;
        let arriving = to.axis(DVec3::X) * -to.tangent_cm;
        let widths =
            vec![builder.width(from.across(), leaving), builder.width(to.across(), arriving)];
        builder.add_segment(from.point, to.point, builder.hermite(leaving, arriving)?, widths);
        return Ok(());
    }
    let mut centres = Vec::new();
    let mut widths = Vec::new();
    let centre = |index: usize| samples[index.min(samples.len() - 1)].vector_at("Center");
    for (index, sample) in samples.iter().enumerate() {
        centres.push(builder.point(centre(index))?);
        let across = sample.vector_at("Right") - sample.vector_at("Left");
        let along = centre(index + 1) - centre(index.saturating_sub(1));
        widths.push(builder.width(across, along));
    }
    builder.add_segment(from.point, to.point, Shape::Points(centres), widths);
    Ok(())
}

/// The order that a point stores decides the walk, and often differs from the component's.
fn order_as_stored(point: &mut ControlPoint, props: &Props, segment_places: &Places) {
    let stored: Vec<_> = props
        .elements("ConnectedSegments")
        .into_iter()
        .filter_map(|connection| segment_places.get(&local_link(connection.get("Segment")?)?))
        .take(Network::MAX_WAYS)
        .collect();
    point.segments.sort_by_key(|segment| {
        stored.iter().position(|stored| *stored == segment).unwrap_or(usize::MAX)
    });
}

fn local_link(value: &Prop) -> Option<usize> {
    if let Prop::Link(Link::Local(index)) = value { Some(*index) } else { None }
}

/// The objects in one of a component's arrays. Text has no such arrays, and gives them in order.
fn listed(component: &Handle, array: &str, class: &str) -> Result<Vec<Handle>, FileError> {
    let mut owned: Vec<_> =
        component.children().filter(|child| child.class_name() == class).collect();
    if component.document.is_package() {
        let props = component.props()?;
        let places: Places =
            props.elements(array).into_iter().filter_map(local_link).zip(0..).collect();
        owned.retain(|child| places.contains_key(&child.index));
        owned.sort_by_key(|child| places[&child.index]);
    }
    Ok(owned)
}
