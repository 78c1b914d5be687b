//! Which of a level's splines its game drives.
//!
//! Each spline is scored by what refers to it and by what it is called. The points are set so that
//! a reference outweighs a name, and a name outweighs a length.

use std::collections::HashMap;

use super::actors::{Actor, Role, tags};
use super::cars;
use super::discovery::Reason;
use super::lineage::{Lineage, VEHICLE_MOVEMENT, blueprint_name, component_name};
use super::object::Handle;
use super::project::Project;
use super::scene::{RoadSource, Scene};
use super::words::{SplineName, Words};
use crate::road::{Network, Road};

/// A car, or an actor that drives or spawns cars, has the spline in one of its properties.
const REFERRED_TO_BY_DRIVER: i32 = 20;
/// The class of a car or a driver uses the spline's class, as when it looks for one at run time.
const CLASS_USED_BY_DRIVER: i32 = 5;
/// Its name says nothing, but its own actor uses the class of a car, as one that spawns them does.
const DEALS_IN_CARS: i32 = 3;
/// Any other actor has it in a property.
const REFERRED_TO: i32 = 1;
/// It is shorter than `SHORT_SHARE` of the level's longest road.
const SHORT: i32 = -3;
const SHORT_SHARE: f64 = 0.2;
/// It is shorter than `STUB_M`, as a spline is that nobody has drawn out.
const STUB: i32 = -40;
const STUB_M: f64 = 3.0;

/// A spline, and how likely it is to be the one that is driven.
pub struct RatedRoad<'a> {
    pub road: &'a Road,
    pub score: i32,
    /// It is named as scenery or is a stub, and no driver refers to it.
    pub is_scenery: bool,
    /// What speaks for it most, if anything does.
    pub evidence: Option<String>,
    /// The placed cars that refer to it, by their places among the actors.
    pub cars: Vec<usize>,
}

impl RatedRoad<'_> {
    /// Why it is taken, given that it is the best of `count` splines.
    pub fn reason(&self, count: usize) -> Reason {
        match &self.evidence {
            Some(evidence) => Reason::Found(evidence.clone()),
            None if self.is_scenery => {
                Reason::Assumed("no spline of the level looks like a road".into())
            }
            None if count == 1 => Reason::Found("the only spline".into()),
            None => Reason::Assumed("nothing says which spline is driven".into()),
        }
    }
}

fn points_for(name: SplineName) -> i32 {
    match name {
        SplineName::Scenery => -10,
        SplineName::Mixed => -7,
        SplineName::Plain => 0,
        SplineName::Road => 2,
        SplineName::Path => 4,
    }
}

/// Rates each road of a scene's network, in the network's order.
pub fn rate<'a>(project: &Project, scene: &Scene, network: &'a Network) -> Vec<RatedRoad<'a>> {
    let level = LevelIndex::new(project, &scene.actors);
    let mut rated: Vec<_> =
        network.roads().iter().map(|road| level.rate(road, scene.source_of(road))).collect();
    let real_roads = rated.iter().filter(|rated| rated.score >= 0);
    let longest_m = real_roads.map(|rated| rated.road.length_m).fold(0.0, f64::max);
    for rated in &mut rated {
        if rated.road.length_m < STUB_M {
            rated.score += STUB;
            rated.is_scenery = true;
        } else if rated.road.length_m < SHORT_SHARE * longest_m {
            rated.score += SHORT;
        }
    }
    rated
}

/// The look-ups that keep rating linear in the size of the level.
struct LevelIndex<'a> {
    actors: &'a [Actor],
    /// Each actor's place, by its object's name.
    by_name: HashMap<&'a str, usize>,
    /// The places of the actors that refer to each name.
    referrers: HashMap<&'a str, Vec<usize>>,
    /// For each class that the class of a car or a driver uses, the name of the first that does.
    users: HashMap<String, String>,
    /// The names of the project's car classes.
    car_classes: Vec<String>,
}

impl<'a> LevelIndex<'a> {
    fn new(project: &Project, actors: &'a [Actor]) -> Self {
        let mut by_name = HashMap::new();
        let mut referrers = HashMap::<_, Vec<_>>::new();
        for (index, actor) in actors.iter().enumerate() {
            by_name.insert(actor.handle.name(), index);
            for name in &actor.references {
                referrers.entry(name.as_str()).or_default().push(index);
            }
        }
        let users = classes_used_by_drivers(project);
        let car_classes = cars::classes(&mut project.scout()).into_iter().map(|car| car.name);
        Self { actors, by_name, referrers, users, car_classes: car_classes.collect() }
    }

    /// Whether an actor has the class of a car in a property, or its class uses one.
    fn deals_in_cars(&self, actor: &Actor) -> bool {
        let referred = actor.references.iter().map(|name| blueprint_name(name));
        let mut names = referred.chain(actor.class.mentions.iter().map(String::as_str));
        names.any(|name| self.car_classes.iter().any(|car| car == name))
    }

    fn rate<'r>(&self, road: &'r Road, source: Option<&RoadSource>) -> RatedRoad<'r> {
        let mut rated =
            RatedRoad { road, score: 0, is_scenery: false, evidence: None, cars: Vec::new() };
        let Some(RoadSource { component, .. }) = source else { return rated };
        let Some(&owner) = self.by_name.get(component.outer_name()) else { return rated };
        let owner = &self.actors[owner];

        // The evidence is taken from the weakest to the strongest, and the last is what is told.
        let name = spline_name(owner, component);
        rated.score = points_for(name);
        rated.is_scenery = name == SplineName::Scenery;
        if matches!(name, SplineName::Road | SplineName::Path) {
            rated.evidence = Some("going by its name".into());
        }
        if let Some(user) = self.user_of(&owner.class.lineage) {
            rated.score += CLASS_USED_BY_DRIVER;
            if rated.score > 0 {
                rated.evidence = Some(format!("whose class {user} uses"));
            }
        }
        // A race manager of any name is known by its cars, but it may look after barriers too.
        let may_be_road = points_for(name) >= 0;
        let manages = |actor: &Actor| may_be_road && self.deals_in_cars(actor);
        if rated.evidence.is_none() && manages(owner) {
            rated.score += DEALS_IN_CARS;
            rated.evidence = Some("which names a car".into());
        }
        let referrers = self.referrers.get(owner.handle.name()).map_or(&[][..], Vec::as_slice);
        rated.cars = referrers.to_vec();
        rated.cars.retain(|&index| self.actors[index].role.is_car());
        let mut referring = referrers.iter().map(|&index| &self.actors[index]);
        if let Some(driver) = referring.find(|actor| drives(actor) || manages(actor)) {
            rated.score += REFERRED_TO_BY_DRIVER;
            rated.is_scenery = false;
            rated.evidence = Some(format!("which {} refers to", driver.label));
        } else if !referrers.is_empty() {
            rated.score += REFERRED_TO;
        }
        rated
    }

    /// The car or driver whose class uses this one, or one of the project's that it derives from.
    fn user_of(&self, lineage: &Lineage) -> Option<&str> {
        lineage.own_names().iter().find_map(|name| self.users.get(name)).map(String::as_str)
    }
}

/// Whether an actor that refers to a spline is likely to send a car along it.
fn drives(actor: &Actor) -> bool {
    match actor.role {
        Role::Driven | Role::Vehicle | Role::OtherCar | Role::Controller => true,
        Role::Spawner => {
            let mut names = actor.own_names();
            names.extend(actor.class.lineage.names.iter().chain(&actor.references).cloned());
            let says_car = |name: &String| {
                let words = Words::of([name]);
                words.name_a_vehicle() || words.name_a_driver()
            };
            names.iter().any(says_car)
        }
        Role::OwnStart | Role::PlayerStart | Role::Other => false,
    }
}

/// What a spline's own names say of it. Where they say little, its actor's class has a say.
fn spline_name(owner: &Actor, component: &Handle) -> SplineName {
    let mut names = owner.own_names();
    names.push(component_name(component).into());
    names.push(component.class_name().into());
    names.extend(tags(component, "ComponentTags"));
    match (Words::of(&names).of_spline(), owner.class.words.of_spline()) {
        (SplineName::Plain, of_class) => of_class,
        (SplineName::Road, SplineName::Path) => SplineName::Path,
        (SplineName::Road, SplineName::Scenery) => SplineName::Mixed,
        (own, _) => own,
    }
}

/// The classes that are used by those of cars and drivers, placed or not, each with its first user.
fn classes_used_by_drivers(project: &Project) -> HashMap<String, String> {
    // `AI_Path` is named for a driver, but is what one follows.
    let is_driver = |name: &str| {
        let words = Words::of([name]);
        words.name_a_driver() && !words.name_a_line()
    };
    let mut users = HashMap::new();
    let mut add = |user: &str, used: &str| {
        if used != user && !users.contains_key(used) {
            users.insert(used.to_string(), user.to_string());
        }
    };
    for blueprint in project.blueprints().iter() {
        let has = |name: &str| blueprint.mentions().any(|own| own == name);
        if is_driver(&blueprint.name) || has("AIController") || has(VEHICLE_MOVEMENT) {
            for used in blueprint.mentions() {
                add(&blueprint.name, used);
            }
        }
    }
    let classes = project.classes();
    for (name, class) in classes.iter() {
        let lineage = Lineage::of_native(project, name);
        if is_driver(name) || lineage.is_a("AIController") || lineage.is_vehicle() {
            for used in classes.mentioned_by(class) {
                add(name, used);
            }
        }
    }
    users
}
