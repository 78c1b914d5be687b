//! From a level's splines and actors to the drive that its game has: a road, a start and a car.

use super::actors::{Actor, Role};
use super::cars::{self, CarClass};
use super::discovery::{Discovery, ProjectCar, Reason};
use super::driver;
use super::project::Project;
use super::road_choice::{self, RatedRoad};
use super::scene::Scene;
use super::start::{self, Start};
use crate::formats::FileError;
use crate::formats::game::GameValues;
use crate::road::{Network, RoadKind, Routing};

/// What a level's game drives.
pub struct Drive {
    pub game: GameValues,
    pub discovery: Discovery,
    /// The follower's own walk, where the project has the follower.
    pub routing: Routing,
}

/// The road, and where the car is put on it.
struct Course {
    road: String,
    reason: Reason,
    /// The stock component would look at this road.
    is_followed: bool,
    start: Option<Start>,
}

/// The cars to pick from, and why the first is the game's.
struct Garage {
    cars: Vec<ProjectCar>,
    reason: Result<Reason, String>,
}

/// Finds the drive of a scene whose splines are `network`.
pub fn find(project: &mut Project, scene: &Scene, network: &Network) -> Result<Drive, FileError> {
    let actors = &scene.actors;
    let rated = road_choice::rate(project, scene, network);
    let best_score = rated.iter().map(|road| road.score).max();
    let likely: Vec<_> = rated.iter().filter(|road| Some(road.score) == best_score).collect();
    let referring: Vec<_> = likely.iter().flat_map(|road| road.cars.iter().copied()).collect();
    let candidates = start::candidates(actors, &referring);

    let mut game = GameValues::default();
    let classes = cars::classes(&mut project.scout());
    let has_placed_car = candidates.iter().any(|&place| actors[place].is_vehicle());
    let mut spawned = Err("no Chaos vehicle was found".to_string());
    // Pasted splines are a new road for the car that is open, and bring none of their own.
    if !has_placed_car && scene.documents[0].is_package() {
        spawned = cars::spawned(project, scene, &classes);
    }
    if let Some(driven) = actors.iter().find(|actor| actor.role == Role::Driven) {
        driver::read_placed(project, &driven.handle, &mut game);
    } else if let Ok(car) = &spawned {
        let lineage = car.class.lineage(project);
        driver::read_class(project, &lineage, &mut game)?;
    }
    if game.class.is_none() {
        driver::read_project(project, &mut game)?;
    }
    let has_driver = game.class.is_some();

    let course = if has_driver && network.default_road().kind == RoadKind::Followed {
        followed_course(project, actors, network, &candidates)
    } else {
        likely_course(project, actors, network, &likely, &candidates, &game)
    };
    if let Some(road) = network.road(&course.road)
        && scene.source_of(road).is_some_and(|source| source.was_closed)
    {
        let name = &road.name;
        project.warn(format!(
            "{name} is not marked as a closed loop, but comes back to its start, so it is driven as a lap"
        ));
    }
    let start_actor = course.start.map(|start| start.actor);
    game.start = course.start.map(|start| start.placement);
    game.car = start_actor.or(candidates.first().copied()).map(|place| actors[place].label.clone());

    // The car that a driver's reference or the start singles out goes before other placed ones.
    let singled_out = candidates.first().filter(|place| {
        actors[**place].role == Role::Driven || referring.contains(place) && start_actor.is_none()
    });
    let mut placed = singled_out.into_iter().chain(&start_actor).chain(&candidates);
    let garage = match placed.find(|&&place| actors[place].is_vehicle()) {
        Some(&place) => {
            let own = cars::read_placed(project, &actors[place]);
            let reason = Reason::Found("which is placed in the level".into());
            Garage::new(project, own.map(|car| (car, reason)), None, &classes)
        }
        None => match spawned {
            Ok(cars::NamedCar { class, reason }) => {
                let lineage = class.lineage(project);
                let own = cars::read_class(project, &lineage);
                Garage::new(project, own.map(|car| (car, reason)), Some(&class), &classes)
            }
            Err(why) => Garage::of_others(project, why, &classes),
        },
    };

    let in_project = project.is_whole();
    // A landscape spline that comes with no project and no start may well be the follower's.
    let may_be_followed = !in_project && candidates.is_empty() && course.is_followed;
    let routing = if has_driver || may_be_followed { Routing::StockWalk } else { Routing::Facing };
    let discovery = Discovery {
        home: project.home(&scene.documents[0]),
        in_project,
        road: course.road,
        road_reason: course.reason,
        cars: garage.cars,
        car_reason: garage.reason,
        has_driver,
    };
    let mut drive = Drive { game, discovery, routing };
    if let Some(car) = drive.discovery.game_car() {
        drive.game.found.extend(car.values.iter().cloned());
        for warning in &car.warnings {
            project.warn(warning.clone());
        }
    }
    Ok(drive)
}

/// What the follower would drive is driven as it would, from wherever the car stands.
fn followed_course(
    project: &mut Project,
    actors: &[Actor],
    network: &Network,
    candidates: &[usize],
) -> Course {
    Course {
        road: network.default_road().id.clone(),
        reason: Reason::Found("which the follower looks at".into()),
        is_followed: true,
        start: candidates.first().and_then(|&place| locate(project, actors, place)),
    }
}

/// Of the `likely` roads, the one that a car sets off along, or else the longest.
fn likely_course(
    project: &mut Project,
    actors: &[Actor],
    network: &Network,
    likely: &[&RatedRoad],
    candidates: &[usize],
    game: &GameValues,
) -> Course {
    let scout = &mut project.scout();
    let starts: Vec<_> =
        candidates.iter().filter_map(|&place| locate(scout, actors, place)).collect();
    let driven = starts.first().filter(|start| actors[start.actor].role == Role::Driven);
    let tried = driven.map_or(&starts[..], std::slice::from_ref);
    // A car that refers to one of the roads takes that, even if it stands nearer to another.
    let is_own =
        |road: &&RatedRoad| tried.first().is_some_and(|car| road.cars.contains(&car.actor));
    let own: Vec<_> = likely.iter().copied().filter(is_own).collect();
    let roads = if own.is_empty() { likely } else { &own };

    let departure = start::depart(network, roads, tried, game);
    let road = departure.as_ref().map_or_else(|| fallback(roads), |departure| departure.road);
    let name = &road.road.name;
    let start = departure.as_ref().map(|departure| &departure.start).or(driven);
    if let Some(departure) = departure.as_ref().filter(|departure| departure.is_against_spline) {
        let label = &actors[departure.start.actor].label;
        project.warn(format!(
            "{label} faces against the direction of {name}, which is driven the way that it faces"
        ));
    }
    if start.is_none()
        && let Some(first) = starts.first()
    {
        let label = &actors[first.actor].label;
        project.warn(format!(
            "A car would not set off along {name} from {label}, so a start is assumed"
        ));
    }
    Course {
        road: road.road.id.clone(),
        reason: road.reason(network.roads().len()),
        is_followed: road.road.kind == RoadKind::Followed,
        // It is located again so that its files and its warnings are the level's.
        start: start.and_then(|start| locate(project, actors, start.actor)),
    }
}

/// A landscape spline is surely a road, so it goes before a spline component. Then the longest
/// wins, and the first of equals. There is at least one road.
fn fallback<'a>(roads: &[&'a RatedRoad<'a>]) -> &'a RatedRoad<'a> {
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

impl Garage {
    /// `own` is the game's car, and `own_class` its class if it is not a placed one.
    fn new(
        project: &mut Project,
        own: Result<(ProjectCar, Reason), FileError>,
        own_class: Option<&CarClass>,
        classes: &[CarClass],
    ) -> Self {
        let (car, reason) = match own {
            Ok(own) => own,
            Err(error) => {
                project.damaged.push(error);
                return Self::of_others(project, "its car could not be read".into(), classes);
            }
        };
        let mut garage = Self { cars: vec![car], reason: Ok(reason) };
        let others = classes.iter().filter(|class| own_class.is_none_or(|own| !own.is(class)));
        garage.add(project, others);
        garage
    }

    /// The project's cars, none of which is known to be the game's.
    fn of_others(project: &mut Project, why: String, classes: &[CarClass]) -> Self {
        let mut garage = Self { cars: Vec::new(), reason: Err(why) };
        garage.add(project, classes.iter());
        garage
    }

    fn add<'a>(&mut self, project: &mut Project, classes: impl Iterator<Item = &'a CarClass>) {
        let mut scout = project.scout();
        for class in classes {
            let lineage = class.lineage(&mut scout);
            let Ok(mut car) = cars::read_class(&mut scout, &lineage) else { continue };
            if self.cars.iter().any(|other| other.name.eq_ignore_ascii_case(&car.name)) {
                car.name = match class.package() {
                    "" => format!("/Script/{}", car.name),
                    package => package.into(),
                };
            }
            self.cars.push(car);
        }
        // Any of them may be picked, and should then follow a save in the editor.
        project.files.append(&mut scout.files);
    }
}
