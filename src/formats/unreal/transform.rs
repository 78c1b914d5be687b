//! Where a component is in the world.

use glam::{DAffine3, DVec3};

use super::layers::Layers;
use super::object::{Handle, MAX_DEPTH, Prop};
use super::project::Project;
use crate::formats::{Cause, FileError};
use crate::math::{M_PER_CM, rotator};

/// From the component's own space, in centimetres, to the world in metres.
pub fn to_world(project: &mut Project, component: &Handle) -> Result<DAffine3, FileError> {
    let actor = component.outer().map(|actor| actor.label()).unwrap_or_default();
    let (mut affine, mut turned, mut current) = (DAffine3::IDENTITY, false, component.clone());
    for _ in 0..MAX_DEPTH {
        let layers = Layers::of_placed(project, &current)?;
        let vector = |name: &str, default: DVec3| layers.get(name).map_or(default, Prop::vector);
        let (rotation, scale) =
            (vector("RelativeRotation", DVec3::ZERO), vector("RelativeScale3D", DVec3::ONE));
        let unusual = ["bAbsoluteLocation", "bAbsoluteRotation", "bAbsoluteScale"]
            .iter()
            .any(|flag| layers.get(flag) == Some(&Prop::Bool(true)))
            || layers
                .get("AttachSocketName")
                .and_then(Prop::text)
                .is_some_and(|socket| socket != "None");
        if unusual || (turned && scale.max_element() - scale.min_element() > 1e-6) {
            project.warn(format!("{actor} is attached by a socket, an absolute transform or an uneven scale, so it may stand elsewhere in the game"));
        }
        turned |= rotation != DVec3::ZERO;
        affine = DAffine3::from_scale_rotation_translation(
            scale,
            rotator(rotation),
            vector("RelativeLocation", DVec3::ZERO),
        ) * affine;

        // A template's parent is another template, and says nothing of where this one is placed.
        let parent = current.props()?.get("AttachParent").and_then(Prop::link).cloned();
        match parent.map(|parent| project.follow(&current.document, &parent)) {
            Some(Some(parent)) => {
                current = parent;
                continue;
            }
            Some(None) => project.warn(format!("{actor} is attached to an actor that was not found, so its position is relative to that")),
            None => {}
        }
        return Ok(DAffine3::from_scale(DVec3::splat(M_PER_CM)) * affine);
    }
    Err(component.fault(Cause::Damaged("it is attached to itself".into())))
}
