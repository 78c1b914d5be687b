//! The list of cars that the user can pick from.

use super::actors::Actor;
use super::cars::{self, CarClass};
use super::discovery::{GameCar, ProjectCar, Reason};
use super::project::Project;
use super::spawning::NamedCar;
use crate::formats::FileError;

/// A project's cars, and which is the game's.
pub struct Garage {
    pub cars: Vec<ProjectCar>,
    pub game_car: GameCar,
}

impl Garage {
    /// The game's car stands in the level. `classes` are those of all the project's cars.
    pub fn with_placed(project: &mut Project, actor: &Actor, classes: &[CarClass]) -> Self {
        let car = cars::read_placed(project, actor);
        let reason = Reason::Found("which is placed in the level".into());
        Self::with_first(project, car, reason).and(project, classes.iter())
    }

    /// The game brings its car into the level.
    pub fn with_spawned(project: &mut Project, spawned: NamedCar, classes: &[CarClass]) -> Self {
        let NamedCar { class, reason } = spawned;
        let lineage = class.lineage(project);
        let car = cars::read_class(project, &lineage);
        let others = classes.iter().filter(|other| !other.is(&class));
        Self::with_first(project, car, reason).and(project, others)
    }

    /// No car is known to be the game's, and `why` says why not.
    pub fn with_unknown(project: &mut Project, why: String, classes: &[CarClass]) -> Self {
        Self { cars: Vec::new(), game_car: GameCar::Unknown { why } }.and(project, classes.iter())
    }

    fn with_first(
        project: &mut Project,
        car: Result<ProjectCar, FileError>,
        reason: Reason,
    ) -> Self {
        match car {
            Ok(car) => Self { cars: vec![car], game_car: GameCar::First(reason) },
            Err(error) => {
                project.damaged.push(error);
                let why = "the game's car could not be read".into();
                Self { cars: Vec::new(), game_car: GameCar::Unknown { why } }
            }
        }
    }

    /// Adds the cars of some classes. One that cannot be read is left out.
    fn and<'a>(
        mut self,
        project: &mut Project,
        classes: impl Iterator<Item = &'a CarClass>,
    ) -> Self {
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
        self
    }
}
