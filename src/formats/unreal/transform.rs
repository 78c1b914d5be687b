//! Where a component is in the world.

use glam::{DAffine3, DVec3};

use super::layers::Layers;
use super::object::Handle;
use super::project::Project;
use super::property::{MAX_DEPTH, Prop};
use crate::formats::{Cause, FileError};
use crate::math::{M_PER_CM, rotator};

/// A scale whose axes differ by less than this is even.
const EVEN_SCALE: f64 = 1e-6;

/// From the component's own space, in centimetres, to the world in metres.
pub fn to_world(project: &mut Project, component: &Handle) -> Result<DAffine3, FileError> {
    let actor = component.outer().map(|actor| actor.label()).unwrap_or_default();
    let mut affine = DAffine3::IDENTITY;
    let mut is_turned = false;
    let mut current = component.clone();
    for _ in 0..MAX_DEPTH {
        let layers = Layers::of_placed(project, &current)?;
        let vector = |name: &str, default: DVec3| layers.get(name).map_or(default, Prop::vector);
        let location = vector("RelativeLocation", DVec3::ZERO);
        let rotation = vector("RelativeRotation", DVec3::ZERO);
        let scale = vector("RelativeScale3D", DVec3::ONE);
        // The engine never shears a turned child, as a product of matrices does.
        let shears = is_turned && scale.max_element() - scale.min_element() > EVEN_SCALE;
        if shears || is_attached_unusually(&layers) {
            project.warn(format!(
                "{actor} is attached by a socket, an absolute transform or an uneven scale, \
                so it may stand elsewhere in the game"
            ));
        }
        is_turned |= rotation != DVec3::ZERO;
        affine =
            DAffine3::from_scale_rotation_translation(scale, rotator(rotation), location) * affine;
        match parent_of(project, &current, &actor)? {
            Some(parent) => current = parent,
            None => return Ok(DAffine3::from_scale(DVec3::splat(M_PER_CM)) * affine),
        }
    }
    Err(component.fault(Cause::Damaged("it is attached to itself".into())))
}

fn is_attached_unusually(layers: &Layers) -> bool {
    let is_absolute = ["bAbsoluteLocation", "bAbsoluteRotation", "bAbsoluteScale"]
        .iter()
        .any(|flag| layers.get(flag).is_some_and(Prop::is_true));
    let socket = layers.get("AttachSocketName").and_then(Prop::text);
    is_absolute || socket.is_some_and(|socket| socket != "None")
}

/// The component that it is attached to. `actor` is the label for a warning.
fn parent_of(
    project: &mut Project,
    component: &Handle,
    actor: &str,
) -> Result<Option<Handle>, FileError> {
    // Only its own value counts: a template's parent is another template.
    let props = component.props()?;
    let Some(Prop::Link(link)) = props.get("AttachParent") else { return Ok(None) };
    let parent = project.follow(&component.document, link);
    if parent.is_none() {
        project.warn(format!(
            "{actor} is attached to an actor that was not found, so its position is relative to that"
        ));
    }
    Ok(parent)
}
