//! The road that a level's game drives, and where the car is put on it.

use std::cmp::Reverse;

use super::actors::{Actor, Role};
use super::discovery::Reason;
use super::project::Project;
use super::road_choice::{self, RatedRoad};
use super::scene::Scene;
use super::start::{self, Start};
use crate::formats::game::GameValues;
use crate::road::{Network, Road, RoadKind};

/// A road and a start.
pub struct LevelCourse<'a> {
    pub road: &'a Road,
    pub reason: Reason,
    /// `None` if no actor stands where a car would set off along the road.
    pub start: Option<Start>,
    /// The places of the actors that may stand for the car, the likeliest first.
    pub candidates: Vec<usize>,
    /// The places of all the roads in the network, the likeliest first.
    pub ranking: Vec<usize>,
}

/// `game` says whether the project has the follower.
pub fn find<'a>(
    project: &mut Project,
    scene: &Scene,
    network: &'a Network,
    game: &GameValues,
) -> LevelCourse<'a> {
    let rated = road_choice::rate(project, scene, network);
    if game.class.is_some() && network.default_road().kind == RoadKind::Followed {
        return followed(project, &scene.actors, network, &rated);
    }
    let course = likeliest(project, &scene.actors, network, rated, game);
    if scene.source_of(course.road).is_some_and(|source| source.was_closed) {
        let name = &course.road.name;
        project.warn(format!(
            "{name} is not marked as a closed loop, but comes back to its start, \
            so it is driven as a lap"
        ));
    }
    course
}

/// What the follower would drive is driven as it would, from wherever the car stands.
fn followed<'a>(
    project: &mut Project,
    actors: &[Actor],
    network: &'a Network,
    rated: &[RatedRoad],
) -> LevelCourse<'a> {
    let candidates = start::candidates(actors, &[]);
    LevelCourse {
        road: network.default_road(),
        reason: Reason::Found("which the follower looks at".into()),
        start: candidates.first().and_then(|&place| locate(project, actors, place)),
        candidates,
        ranking: ranking(rated),
    }
}

fn ranking(rated: &[RatedRoad]) -> Vec<usize> {
    let mut places: Vec<_> = (0..rated.len()).collect();
    places.sort_by_key(|&place| Reverse(rated[place].score));
    places
}

/// Of the roads with the best score, the one that a car sets off along, or else the surest.
fn likeliest<'a>(
    project: &mut Project,
    actors: &[Actor],
    network: &'a Network,
    mut roads: Vec<RatedRoad<'a>>,
    game: &GameValues,
) -> LevelCourse<'a> {
    let ranking = ranking(&roads);
    let best_score = roads.iter().map(|road| road.score).max();
    roads.retain(|road| Some(road.score) == best_score);
    let referring: Vec<_> = roads.iter().flat_map(|road| road.cars.iter().copied()).collect();
    let mut candidates = start::candidates(actors, &referring);

    // A car that refers to one of the roads takes that, even if it stands nearer to another.
    let own_car = candidates.first().copied().filter(|car| referring.contains(car));
    if let Some(car) = own_car {
        roads.retain(|road| road.cars.contains(&car));
    }
    let scout = &mut project.scout();
    let starts: Vec<_> =
        candidates.iter().filter_map(|&place| locate(scout, actors, place)).collect();
    // The follower starts where it is placed, whatever comes of that.
    let driven = starts.first().filter(|start| actors[start.actor].role == Role::Driven);
    let tried = driven.map_or(&starts[..], std::slice::from_ref);

    let departure = start::depart(network, &roads, tried, game);
    let rated = departure.as_ref().map_or_else(|| surest(&roads), |departure| departure.road);
    let start = departure.as_ref().map(|departure| &departure.start).or(driven);
    let name = &rated.road.name;
    match (start, starts.first()) {
        (Some(start), _) if departure.as_ref().is_some_and(|found| found.is_against_spline) => {
            let label = &actors[start.actor].label;
            project.warn(format!(
                "{label} faces against the direction of {name}, which is therefore driven backwards"
            ));
        }
        (None, Some(first)) => {
            let label = &actors[first.actor].label;
            project.warn(format!(
                "A car would not set off along {name} from {label}, so a start is assumed"
            ));
        }
        _ => {}
    }
    let start_actor = start.map(|start| start.actor);
    candidates.sort_by_key(|&place| (Some(place) != own_car, Some(place) != start_actor));
    LevelCourse {
        road: rated.road,
        reason: rated.reason(network.roads().len()),
        // It is located again so that its files and its warnings are the level's.
        start: start_actor.and_then(|place| locate(project, actors, place)),
        candidates,
        ranking,
    }
}

/// A landscape spline is surely a road, so it goes before a spline component. Then the longest
/// wins, and the first of equals. There is at least one road.
fn surest<'r, 'a>(roads: &'r [RatedRoad<'a>]) -> &'r RatedRoad<'a> {
    let certainty = |rated: &RatedRoad| match rated.road.kind {
        RoadKind::Followed => 2,
        RoadKind::Landscape => 1,
        RoadKind::SplineComponent => 0,
    };
    let best = roads.iter().rev().max_by(|a, b| {
        certainty(a).cmp(&certainty(b)).then(a.road.length_m.total_cmp(&b.road.length_m))
    });
    best.expect("a network has a road")
}

fn locate(project: &mut Project, actors: &[Actor], place: usize) -> Option<Start> {
    start::locate(project, actors, place).unwrap_or_else(|error| {
        project.damaged.push(error);
        None
    })
}
