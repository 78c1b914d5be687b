//! Where the car starts, and so which of several equally likely roads it takes.

use glam::DVec3;

use super::actors::{Actor, Role};
use super::project::Project;
use super::property::Prop;
use super::road_choice::RatedRoad;
use super::transform::to_world;
use crate::course::{Placement, RouteChoice};
use crate::driver::Tuning;
use crate::formats::FileError;
use crate::formats::game::GameValues;
use crate::road::{Network, RoadKind};

/// The most actors that are tried as a start, since each try looks at every likely road.
const MAX_TRIED: usize = 64;

/// An actor that a car may start from.
#[derive(Clone, Copy)]
pub struct Start {
    /// Its place among the scene's actors.
    pub actor: usize,
    pub placement: Placement,
}

/// A start, and the road that a car sets off along from there.
pub struct Departure<'r, 'a> {
    pub start: Start,
    pub road: &'r RatedRoad<'a>,
    /// The road is a spline component, and the car faces its first point.
    pub is_against_spline: bool,
}

/// How good a claim an actor has to be the start. A lower one is better.
fn rank(role: Role) -> Option<u8> {
    match role {
        Role::Driven => Some(0),
        Role::Vehicle => Some(1),
        Role::OtherCar => Some(2),
        Role::OwnStart => Some(3),
        Role::PlayerStart => Some(4),
        Role::Spawner | Role::Controller | Role::Other => None,
    }
}

/// The places of the actors that may be the start, best first. `favoured` go before their equals.
pub fn candidates(actors: &[Actor], favoured: &[usize]) -> Vec<usize> {
    let mut places: Vec<_> =
        (0..actors.len()).filter(|&place| rank(actors[place].role).is_some()).collect();
    places.sort_by_key(|place| {
        let actor = &actors[*place];
        // The slots of a grid are numbered from the front, and stored in any order.
        let slot = (actor.role == Role::OwnStart).then_some((actor.label.len(), &actor.label));
        (actor.role != Role::Driven, !favoured.contains(place), rank(actor.role), slot)
    });
    places.truncate(MAX_TRIED);
    places
}

/// Where the actor at that place stands. `None` if it has no place in the world.
pub fn locate(
    project: &mut Project,
    actors: &[Actor],
    place: usize,
) -> Result<Option<Start>, FileError> {
    let actor = &actors[place].handle;
    let props = actor.props()?;
    let link = props.get("RootComponent").and_then(Prop::link);
    let Some(root) = link.and_then(|root| project.follow(&actor.document, root)) else {
        return Ok(None);
    };
    let affine = to_world(project, &root)?;
    let yaw_deg = affine.transform_vector3(DVec3::X).truncate().to_angle().to_degrees();
    let placement = Placement { position_m: affine.translation, yaw_deg };
    Ok(placement.is_valid().then_some(Start { actor: place, placement }))
}

/// The first of `starts` from which a car sets off along the nearest of `roads`. An AI follows a
/// spline component from its first point to its last, so a start that faces that way goes first.
pub fn depart<'r, 'a>(
    network: &Network,
    roads: &'r [RatedRoad<'a>],
    starts: &[Start],
    game: &GameValues,
) -> Option<Departure<'r, 'a>> {
    let rules = game.tuning(&Tuning::default()).path_rules();
    let mut against = None;
    for &start in starts {
        let passes = roads.iter().filter_map(|road| Pass::nearest(network, road, start.placement));
        let pass = passes.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m))?;
        let road = pass.road;
        let route = RouteChoice {
            road: Some(road.road.id.clone()),
            start: Some(start.placement),
            ..RouteChoice::default()
        };
        if !route.sets_off(network, &rules) {
            continue;
        }
        let is_against_spline = road.road.kind == RoadKind::SplineComponent
            && pass.direction.truncate().dot(start.placement.facing()) < 0.0;
        let departure = Departure { start, road, is_against_spline };
        if !is_against_spline {
            return Some(departure);
        }
        against.get_or_insert(departure);
    }
    against
}

/// Where a road passes a start.
struct Pass<'r, 'a> {
    road: &'r RatedRoad<'a>,
    distance_m: f64,
    /// The way that the road is stored there. It is not of unit length.
    direction: DVec3,
}

impl<'r, 'a> Pass<'r, 'a> {
    fn nearest(network: &Network, road: &'r RatedRoad<'a>, start: Placement) -> Option<Self> {
        let mut nearest: Option<Self> = None;
        for &segment in &road.road.segments {
            for &[from, to] in network.graph().trace(segment).array_windows() {
                let direction = to - from;
                let share = (start.position_m - from).dot(direction) / direction.length_squared();
                let distance_m = start.position_m.distance(from.lerp(to, share.clamp(0.0, 1.0)));
                if distance_m < nearest.as_ref().map_or(f64::INFINITY, |pass| pass.distance_m) {
                    nearest = Some(Self { road, distance_m, direction });
                }
            }
        }
        nearest
    }
}
