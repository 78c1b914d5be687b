//! Landscape splines and spline components, as a graph in world space.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DAffine3, DVec3};

use super::layers::{Layers, Root};
use super::object::{Handle, Link, Prop, Props};
use super::project::Project;
use super::transform::to_world;
use crate::formats::{Cause, FileError};
use crate::math::rotator;
use crate::road::{Graph, Label, Network, RoadKind, Segment, Shape, Width};

/// A landscape spline point's half width where none is stored, in cm.
const USUAL_HALF_WIDTH: f64 = 1000.0;

/// Builds the graph of one component.
struct Builder<'a> {
    component: &'a Handle,
    affine: DAffine3,
    label: Arc<Label>,
    graph: Graph,
}

impl<'a> Builder<'a> {
    fn new(
        project: &mut Project,
        component: &'a Handle,
        kind: RoadKind,
    ) -> Result<Self, FileError> {
        let name = component.outer().unwrap_or_else(|| component.clone()).label();
        Ok(Self {
            component,
            affine: to_world(project, component)?,
            label: Arc::new(Label { name, kind, ..Label::default() }),
            graph: Graph::default(),
        })
    }

    fn checked(&self, world: DVec3) -> Result<DVec3, FileError> {
        Network::in_world(world).ok_or_else(|| {
            self.component.fault(Cause::Damaged("a point is not a place in the world".into()))
        })
    }

    fn point(&self, local: DVec3) -> Result<DVec3, FileError> {
        self.checked(self.affine.transform_point3(local))
    }

    fn tangents(&self, [start, end]: [DVec3; 2]) -> Result<Shape, FileError> {
        Ok(Shape::Hermite([
            self.checked(self.affine.transform_vector3(start))?,
            self.checked(self.affine.transform_vector3(end))?,
        ]))
    }

    fn width(&self, across: DVec3) -> Width {
        Some(Width::each_side(self.affine.transform_vector3(across).length() / 2.0))
            .filter(|width| width.is_valid())
            .unwrap_or_default()
    }

    /// Object names are unique within their owner, and outlive a change of label.
    fn add_point(&mut self, name: &str, local: DVec3) -> Result<(), FileError> {
        let id = format!("{}.{}.{name}", self.component.outer_name(), self.component.name());
        self.graph.add_point(id, self.point(local)?);
        Ok(())
    }

    fn add_segment(&mut self, [from, to]: [usize; 2], shape: Shape, widths: Vec<Width>) {
        self.graph.add_segment(Segment {
            from,
            to,
            shape,
            widths,
            label: Some(self.label.clone()),
        });
    }
}

fn local_link(value: &Prop) -> Option<usize> {
    if let Some(&Link::Local(index)) = value.link() { Some(index) } else { None }
}

/// The objects in one of a component's arrays. Text has no such arrays, and gives them in order.
fn listed(component: &Handle, array: &str, class: &str) -> Result<Vec<Handle>, FileError> {
    let mut owned: Vec<_> =
        component.children().filter(|child| child.class_name() == class).collect();
    if component.document.bodies.is_some() {
        let places: HashMap<_, _> = component
            .props()?
            .elements(array)
            .into_iter()
            .filter_map(local_link)
            .zip(0..)
            .collect();
        owned.retain(|child| places.contains_key(&child.index));
        owned.sort_by_key(|child| places[&child.index]);
    }
    Ok(owned)
}

pub fn landscape(
    project: &mut Project,
    component: &Handle,
    kind: RoadKind,
) -> Result<Graph, FileError> {
    let mut builder = Builder::new(project, component, kind)?;
    let points = listed(component, "ControlPoints", "LandscapeSplineControlPoint")?;
    let point_props = points.iter().map(Handle::props).collect::<Result<Vec<_>, _>>()?;
    let vector = |point: &Props, name: &str| point.get(name).map_or(DVec3::ZERO, Prop::vector);
    for (point, props) in points.iter().zip(&point_props) {
        builder.add_point(point.name(), vector(props, "Location"))?;
    }
    let point_by_object: HashMap<_, _> = points.iter().map(|point| point.index).zip(0..).collect();

    let mut segment_by_object = HashMap::new();
    for segment in listed(component, "Segments", "LandscapeSplineSegment")? {
        let props = segment.props()?;
        let end = |index| {
            let connection = props.element("Connections", index)?;
            Some((
                *point_by_object.get(&local_link(connection.get("ControlPoint")?)?)?,
                connection.number_at("TangentLen"),
            ))
        };
        let Some(((from, from_length), (to, to_length))) = end(0).zip(end(1)) else {
            project.warn(format!(
                "A segment of {} was left out, since a control point of it is not there",
                builder.label.name
            ));
            continue;
        };
        let samples = props.elements("Points");
        let (shape, widths) = if samples.len() >= 2 {
            let centres = samples
                .iter()
                .map(|sample| builder.point(sample.vector_at("Center")))
                .collect::<Result<_, _>>()?;
            (
                Shape::Points(centres),
                samples
                    .iter()
                    .map(|sample| {
                        builder.width(sample.vector_at("Right") - sample.vector_at("Left"))
                    })
                    .collect(),
            )
        } else {
            let turned =
                |point: usize, axis: DVec3| rotator(vector(&point_props[point], "Rotation")) * axis;
            let width = |point: usize| {
                let half = point_props[point]
                    .get("Width")
                    .and_then(Prop::number)
                    .unwrap_or(USUAL_HALF_WIDTH);
                builder.width(turned(point, DVec3::Y) * 2.0 * half)
            };
            (
                builder.tangents([
                    turned(from, DVec3::X) * from_length,
                    turned(to, DVec3::X) * -to_length,
                ])?,
                vec![width(from), width(to)],
            )
        };
        segment_by_object.insert(segment.index, builder.graph.segments.len());
        builder.add_segment([from, to], shape, widths);
    }

    // The order that a point stores decides the walk, and often differs from the component's.
    for (point, props) in builder.graph.points.iter_mut().zip(&point_props) {
        let stored = props
            .elements("ConnectedSegments")
            .into_iter()
            .filter_map(|connection| local_link(connection.get("Segment")?));
        let stored: Vec<_> = stored
            .filter_map(|object| segment_by_object.get(&object))
            .take(Network::MAX_WAYS)
            .collect();
        point.segments.sort_by_key(|segment| {
            stored.iter().position(|stored| *stored == segment).unwrap_or(usize::MAX)
        });
    }
    Ok(builder.graph)
}

pub fn spline(project: &mut Project, component: &Handle) -> Result<Graph, FileError> {
    let mut builder = Builder::new(project, component, RoadKind::SplineComponent)?;
    let layers = Layers::of_placed(project, component)?;
    let name = &builder.label.name;
    let Some((points, _)) = layers.array("SplineCurves.Position.Points") else {
        project.warn(match &layers.actor_root {
            Root::Missing(blueprint) => format!("The spline of {name} was left out: its points are in {blueprint}, which was not found; open the level inside its project"),
            _ => format!("The spline of {name} was left out: it has no points of its own, or they are in a newer form"),
        });
        return Ok(Graph::default());
    };
    // A flag that the actor's class sets is not stored with the actor, but the length table is.
    let placed = component.props()?;
    let by_table = placed.holder("SplineCurves.ReparamTable.Points").and_then(|(table, name)| {
        let segments = table.elements(name).last()?.number_at("OutVal");
        [false, true]
            .into_iter()
            .find(|&closed| segments == (points.len() + usize::from(closed)) as f64 - 1.0)
    });
    let flag = |value: Option<&Prop>| value.map(|value| *value == Prop::Bool(true));
    let inherited =
        flag(layers.get("bClosedLoop").or(layers.get("SplineCurves.Position.bIsLooped")));
    let closed = flag(placed.get("bClosedLoop")).or(by_table).or(inherited).unwrap_or(false);

    for (index, point) in points.iter().enumerate() {
        builder.add_point(&index.to_string(), point.vector_at("OutVal"))?;
    }
    for from in 0..points.len().saturating_sub(usize::from(!closed)) {
        let to = (from + 1) % points.len();
        let (a, b) = (&points[from], &points[to]);
        let span = match to {
            0 => layers
                .get("SplineCurves.Position.LoopKeyOffset")
                .and_then(Prop::number)
                .filter(|&span| span > 0.0)
                .unwrap_or(1.0),
            _ => b.number_at("InVal") - a.number_at("InVal"),
        };
        let tangents = match a.get("InterpMode").and_then(Prop::variant) {
            Some(mode) if mode.starts_with("CIM_Curve") => {
                [a.vector_at("LeaveTangent") * span, b.vector_at("ArriveTangent") * span]
            }
            _ => [b.vector_at("OutVal") - a.vector_at("OutVal"); 2],
        };
        builder.add_segment([from, to], builder.tangents(tangents)?, vec![Width::default()]);
    }
    Ok(builder.graph)
}

/// Text that was copied twice has each name twice, and a saved road needs ids that differ.
pub fn tell_points_apart(graph: &mut Graph) {
    let mut taken = rustc_hash::FxHashSet::default();
    for (number, point) in (1..).zip(&mut graph.points) {
        while !taken.insert(point.id.clone()) {
            point.id += &format!(" ({number})");
        }
    }
}
