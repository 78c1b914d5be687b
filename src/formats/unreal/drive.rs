//! From a level's splines and actors to the drive that its game has: a road, a start and a car.

use super::actors::{Actor, Role};
use super::discovery::Discovery;
use super::garage::Garage;
use super::project::Project;
use super::scene::Scene;
use super::spawning::{NamedCar, spawned_car};
use super::{cars, course, driver, driver_search};
use crate::formats::FileError;
use crate::formats::game::GameValues;
use crate::road::{Network, RoadKind, Routing};

/// What a level's game drives.
pub struct LevelDrive {
    pub game: GameValues,
    pub discovery: Discovery,
    /// The follower's own walk, where the project has the follower.
    pub routing: Routing,
}

/// Finds the drive of a scene whose splines are `network`.
pub fn find(
    project: &mut Project,
    scene: &Scene,
    network: &Network,
) -> Result<LevelDrive, FileError> {
    let actors = &scene.actors;
    let mut scout = project.scout();
    let classes = cars::classes(&mut scout);
    // Pasted splines are a new road for the car that is open, and bring none of their own.
    let spawned = if scene.documents[0].is_package() && !actors.iter().any(Actor::is_vehicle) {
        spawned_car(project, scene, &classes)
    } else {
        Err("no Chaos vehicle is among the actors".into())
    };
    let mut game = driver_values(project, actors, spawned.as_ref().ok())?;
    let follower = game.class.is_some().then(|| game.clone());

    let course = course::find(project, scene, network, &game);
    let mut candidates = course.candidates.iter().map(|&place| &actors[place]);
    let likely_cars = spawned.iter().map(|car| &car.class).chain(&classes);
    let drivers = driver_search::gather(&mut scout, candidates.clone().chain(actors), likely_cars);
    project.files.extend(drivers.files);
    let start_actor = course.start.map(|start| &actors[start.actor]);
    game.start = course.start.map(|start| start.placement);
    game.car = start_actor.or(candidates.clone().next()).map(|actor| actor.label.clone());

    let garage = match (candidates.find(|actor| actor.is_vehicle()), spawned) {
        (Some(placed), _) => Garage::with_placed(project, placed, &classes),
        (None, Ok(spawned)) => Garage::with_spawned(project, spawned, &classes),
        (None, Err(why)) => Garage::with_unknown(project, why, &classes),
    };
    let discovery = Discovery {
        in_project: project.is_whole(),
        road: course.road.id.clone(),
        road_reason: course.reason,
        ranking: course.ranking,
        cars: garage.cars,
        game_car: garage.game_car,
        follower,
        driver_classes: drivers.classes,
    };
    if let Some(car) = discovery.game_car() {
        game = game.updated(car.game_values());
        // The session tells of the car that is in use, which one with no values never is.
        if car.values.is_empty() {
            project.warn_of_all(&car.warnings);
        }
    }

    // A landscape spline that comes with no project and no start may well be the follower's.
    let may_be_followed = !discovery.in_project
        && course.candidates.is_empty()
        && course.road.kind == RoadKind::Followed;
    let routing =
        if game.class.is_some() || may_be_followed { Routing::StockWalk } else { Routing::Facing };
    Ok(LevelDrive { game, discovery, routing })
}

/// The follower's values: from a placed actor, else from the spawned car, else from its class.
fn driver_values(
    project: &mut Project,
    actors: &[Actor],
    spawned: Option<&NamedCar>,
) -> Result<GameValues, FileError> {
    let mut game = GameValues::default();
    if let Some(driven) = actors.iter().find(|actor| actor.role == Role::Driven) {
        driver::read_placed(project, &driven.handle, &mut game);
    } else if let Some(car) = spawned {
        let lineage = car.class.lineage(project);
        driver::read_class(project, &lineage, &mut game)?;
    }
    if game.class.is_none() {
        driver::read_project(project, &mut game)?;
    }
    Ok(game)
}
