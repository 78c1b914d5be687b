//! Builds the graph of one component from points in its own space.

use std::sync::Arc;

use glam::{DAffine3, DVec3};
use rustc_hash::FxHashSet;

use crate::formats::unreal::object::Handle;
use crate::formats::unreal::project::Project;
use crate::formats::unreal::transform::to_world;
use crate::formats::{Cause, FileError};
use crate::road::{Graph, Label, Network, RoadKind, Segment, Shape, Width};

/// Takes centimetres in the component's space, and keeps metres in the world.
pub struct GraphBuilder<'a> {
    component: &'a Handle,
    to_world: DAffine3,
    /// That of every segment. It has the name of the component's actor.
    pub label: Arc<Label>,
    pub graph: Graph,
}

impl<'a> GraphBuilder<'a> {
    pub fn new(
        project: &mut Project,
        component: &'a Handle,
        kind: RoadKind,
    ) -> Result<Self, FileError> {
        let name = component.outer().unwrap_or_else(|| component.clone()).label();
        Ok(Self {
            component,
            to_world: to_world(project, component)?,
            label: Arc::new(Label { name, kind, ..Label::default() }),
            graph: Graph::default(),
        })
    }

    fn checked(&self, world: DVec3) -> Result<DVec3, FileError> {
        Network::in_world(world).ok_or_else(|| {
            self.component.fault(Cause::Damaged("a point is not a place in the world".into()))
        })
    }

    /// Where a point is in the world.
    pub fn point(&self, local: DVec3) -> Result<DVec3, FileError> {
        self.checked(self.to_world.transform_point3(local))
    }

    /// The curve with these tangents at its two ends.
    pub fn hermite(&self, start: DVec3, end: DVec3) -> Result<Shape, FileError> {
        Ok(Shape::Hermite([
            self.checked(self.to_world.transform_vector3(start))?,
            self.checked(self.to_world.transform_vector3(end))?,
        ]))
    }

    /// The width and the banking of a road that runs `along`, and whose edges are `across` apart.
    /// It is the usual width if that cannot be.
    pub fn width(&self, across: DVec3, along: DVec3) -> Width {
        let width = Width::each_side(self.to_world.transform_vector3(across).length() / 2.0);
        if width.is_valid() {
            width.with_bank(self.bank_deg(across, along))
        } else {
            Width::default()
        }
    }

    /// The banking of a road that runs `along`, and whose edges are `across` apart, to the left or the right.
    pub fn bank_deg(&self, across: DVec3, along: DVec3) -> f64 {
        /// Less than this is the rounding of the stored numbers.
        const NEGLIGIBLE_DEG: f64 = 0.01;
        let across = self.to_world.transform_vector3(across).normalize_or_zero();
        let along = self.to_world.transform_vector3(along).truncate();
        // A mirrored actor and a negative tangent both swap the sides.
        let to_right = if along.perp_dot(across.truncate()) < 0.0 { -across } else { across };
        let bank_deg = (-to_right.z).clamp(-1.0, 1.0).asin().to_degrees();
        if bank_deg.abs() < NEGLIGIBLE_DEG || bank_deg.is_nan() {
            return 0.0;
        }
        bank_deg.clamp(-Width::MAX_BANK_DEG, Width::MAX_BANK_DEG)
    }

    pub fn add_point(&mut self, name: &str, local: DVec3) -> Result<(), FileError> {
        // Object names are unique within their owner, and outlive a change of label.
        let id = format!("{}.{}.{name}", self.component.outer_name(), self.component.name());
        self.graph.add_point(id, self.point(local)?);
        Ok(())
    }

    pub fn add_segment(&mut self, from: usize, to: usize, shape: Shape, widths: Vec<Width>) {
        let label = Some(self.label.clone());
        self.graph.add_segment(Segment { from, to, shape, widths, label });
    }
}

/// Text that was copied twice has each name twice, and a saved road needs ids that differ.
pub fn tell_points_apart(graph: &mut Graph) {
    let mut taken = FxHashSet::default();
    for (number, point) in (1..).zip(&mut graph.points) {
        while !taken.insert(point.id.clone()) {
            point.id += &format!(" ({number})");
        }
    }
}
