//! Everything that undo covers.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use super::{Bookmark, DriverCode, Stash, TuneOptions};
use crate::analysis::tune::TuneRequest;
use crate::analysis::{DriveLog, Matrix};
use crate::course::{RouteChoice, Rule};
use crate::driver::Tuning;
use crate::formats::drive_log::LogChoice;
use crate::formats::game::GameValues;
use crate::formats::parameters::{Export, Imported, NamedTuning};
use crate::formats::read_as::{ReadAs, Understood};
use crate::formats::unreal::{Discovery, LevelRoads};
use crate::road::{Lane, Network, Routing, Survey};
use crate::sim::{Scenario, Setup};
use crate::vehicle::{Part, Preset, VehicleParams};

/// Where a session's road is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// In a file of its own, at this absolute path.
    File(PathBuf),
    /// In the session.
    Inside,
    /// In the program. A saved session holds a copy, which a later sample cannot change.
    Sample,
}

/// A drive log, and where it was read from.
#[derive(Clone, Debug)]
pub struct Log {
    /// It is absolute.
    pub path: PathBuf,
    /// Which of the file's cars and columns the user chose.
    pub choice: LogChoice,
    pub drive: Arc<DriveLog>,
}

/// Two logs are the same when they are shared, so comparing sessions costs nothing.
impl PartialEq for Log {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.drive, &other.drive)
    }
}

/// A road, a car and a tuning, with all that the user has added. It is changed by an `Edit`.
#[derive(Clone, Debug, PartialEq)]
pub struct Session {
    /// All that a run depends on.
    pub scenario: Scenario,
    pub source: Source,
    /// What the user has said of the numbers in the road's file.
    pub read_as: ReadAs,
    /// How that file was read, if it is a table.
    pub understood: Option<Arc<Understood>>,
    /// The other files and folders that the road and the game's values were read from.
    pub depends_on: Arc<[PathBuf]>,
    /// The car that the vehicle's values count as changes from, once the game's values are laid over it.
    pub preset: Preset,
    /// The values that were found in the user's project.
    pub game: Arc<GameValues>,
    /// How the road and the car were come by, if the road is one of Unreal's.
    pub discovery: Option<Arc<Discovery>>,
    /// The absolute path of the driver file that was last opened. See [`Self::driver_file`].
    pub driver_path: Option<PathBuf>,
    /// The tuning that the user came in with, which may be of another driver.
    pub in_game: Tuning,
    /// The user has given those values. Until then they are the stock ones, or a sample's.
    pub in_game_known: bool,
    /// The drive log that is laid over the run.
    pub log: Option<Log>,
    /// The path of a log that could not be read, and the user's choices for it. A save keeps them.
    pub unread_log: Option<(PathBuf, LogChoice)>,
    /// A driver's text that has errors. Until they are mended, the last good driver is driven.
    pub draft: Option<Arc<DriverCode>>,
    pub stashes: Vec<Stash>,
    pub bookmarks: Vec<Bookmark>,
    pub tune_options: TuneOptions,
    /// What the table of conditions tries.
    pub matrix: Matrix,
    /// The rows that the user has added to the table of parts.
    pub own_parts: Vec<Arc<Part>>,
}

impl Session {
    /// A road with every value at its default.
    pub fn new(network: Network, source: Source) -> Self {
        Self {
            scenario: Scenario {
                network: Arc::new(network),
                route: RouteChoice::default(),
                scenery: Arc::default(),
                setup: Setup::default(),
            },
            source,
            read_as: ReadAs::default(),
            understood: None,
            depends_on: Arc::default(),
            preset: Preset::Sports,
            game: Arc::default(),
            discovery: None,
            driver_path: None,
            in_game: Tuning::default(),
            in_game_known: false,
            log: None,
            unread_log: None,
            draft: None,
            stashes: Vec::new(),
            bookmarks: Vec::new(),
            tune_options: TuneOptions::default(),
            matrix: Matrix::default(),
            own_parts: Vec::new(),
        }
    }

    /// A level's road, driven as the game would drive it.
    pub fn in_level(roads: LevelRoads, source: Source, game: GameValues) -> Self {
        let LevelRoads { network, discovery } = roads;
        // With no road named, a placed car takes the nearest of those that the driver looks at.
        let road = Some(discovery.road.clone()).filter(|id| *id != network.default_road().id);
        let mut session = Self {
            game: GameValues::default().placed_as(&game).into(),
            discovery: Some(discovery.into()),
            ..Self::new(network, source)
        };
        session.scenario.route.road = road;
        session.scenario.route.start = game.start;
        session.take_game(game);
        session
    }

    /// Takes the values in the user's project, and pins them.
    pub(super) fn take_game(&mut self, game: GameValues) {
        let has_driver = game.class.is_some();
        let has_vehicle = game.has_vehicle();
        self.game = self.game.updated(game).into();
        if has_driver {
            self.take_followers_values();
        }
        if has_vehicle {
            self.choose_preset(self.preset);
        }
        self.take_followers_walk();
    }

    /// Leaves the preset to describe the car by itself.
    pub(super) fn forget_game_vehicle(&mut self) {
        Arc::make_mut(&mut self.game).forget_vehicle();
        self.choose_preset(self.preset);
    }

    /// Takes a parameter file's values, over those that the driver starts with for this car. The
    /// first file that a user brings is what their game has.
    pub fn import(&mut self, Imported { values, others, category, driver, .. }: Imported) {
        if let Some(driver) = &driver {
            self.choose_driver_of(driver);
        }
        let setup = &mut self.scenario.setup;
        setup.tuning = setup.tuning.starting_for(&setup.vehicle);
        setup.apply(values);
        if !others.is_empty() {
            let game = Arc::make_mut(&mut self.game);
            game.unsimulated = others;
            if !category.is_empty() {
                game.properties = category;
            }
        }
        if !self.in_game_known {
            self.pin_in_game();
        }
    }

    /// Makes the current tuning the one that counts as the game's.
    pub fn pin_in_game(&mut self) {
        self.in_game = self.scenario.setup.tuning.clone();
        self.in_game_known = true;
    }

    /// Takes a built-in car, with the game's values over it.
    pub fn choose_preset(&mut self, preset: Preset) {
        self.choose_vehicle(preset, self.game.vehicle(preset));
    }

    /// A car of another size brings its own starting values, in place of any that the user has not touched.
    pub(super) fn choose_vehicle(&mut self, preset: Preset, vehicle: VehicleParams) {
        let setup = &mut self.scenario.setup;
        let old = Setup::starting_with(&setup.tuning, setup.vehicle.clone());
        let new = Setup::starting_with(&setup.tuning, vehicle);
        if old.vehicle.size() != new.vehicle.size() {
            if !self.in_game_known && setup.tuning == self.in_game {
                self.in_game = new.tuning.clone();
                setup.tuning = new.tuning;
            }
            if self.scenario.scenery.rules == Rule::usual(old.vehicle.size()) {
                Arc::make_mut(&mut self.scenario.scenery).rules = Rule::usual(new.vehicle.size());
            }
            if setup.conditions.error_bound == old.conditions.error_bound {
                setup.conditions.error_bound = new.conditions.error_bound;
            }
            if setup.conditions.run_off == old.conditions.run_off {
                setup.conditions.run_off = new.conditions.run_off;
            }
        }
        self.preset = preset;
        setup.vehicle = new.vehicle;
    }

    /// What each value counts as changed from: the game's tuning and car, and the usual conditions.
    pub fn baseline(&self) -> Setup {
        let conditions =
            Setup::starting_with(&self.in_game, self.scenario.setup.vehicle.clone()).conditions;
        Setup {
            tuning: self.in_game.clone(),
            vehicle: self.game.vehicle(self.preset),
            parts: Vec::new(),
            conditions,
        }
    }

    /// The same drive with the tuning that the user came in with, unless that is this one.
    pub fn in_game_scenario(&self) -> Option<Scenario> {
        (self.in_game != self.scenario.setup.tuning)
            .then(|| self.scenario.with_tuning(self.in_game.clone()))
    }

    /// The tuning, ready to be written. `own_copy` is the user's own copy of the Details category.
    pub fn export<'a>(&'a self, own_copy: Option<&'a str>) -> Export<'a> {
        static NO_GAME: LazyLock<GameValues> = LazyLock::new(GameValues::default);
        let tuning = &self.scenario.setup.tuning;
        // The class and the properties that were found are those of the game's own driver.
        let is_games_driver = tuning.name() == self.in_game.name();
        let kept_by_user = self.stashes.iter().filter(|stash| !stash.is_automatic);
        Export {
            tuning,
            name: &self.scenario.network.name,
            game: if is_games_driver { &self.game } else { &NO_GAME },
            own_copy,
            other_rows: kept_by_user
                .map(|stash| NamedTuning { name: &stash.name, tuning: &stash.tuning })
                .collect(),
            rules: &self.scenario.scenery.rules,
        }
    }

    /// What Auto-tune is asked, on this road and then on some others with the same car.
    pub fn tune_request(&self, others: impl IntoIterator<Item = Scenario>) -> TuneRequest {
        let mut request =
            self.tune_options.request([self.scenario.clone()].into_iter().chain(others).collect());
        request.matrix = self.tune_options.whole_table.then(|| self.matrix.clone());
        request
    }

    /// The bookmarks that have any text.
    pub fn notes(&self) -> Vec<&Bookmark> {
        self.bookmarks.iter().filter(|bookmark| !bookmark.note.is_empty()).collect()
    }

    /// The file that the road is kept in, if it has one.
    pub fn road_file(&self) -> Option<PathBuf> {
        if let Source::File(path) = &self.source { Some(path.clone()) } else { None }
    }

    /// The files that no output may replace.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = Vec::from_iter(self.road_file());
        inputs.extend_from_slice(&self.depends_on);
        if let Some(path) = &self.driver_path {
            inputs.push(path.clone());
        }
        if let Some(log) = &self.log {
            inputs.push(log.path.clone());
        }
        inputs
    }

    /// What stands in the way of trusting a run.
    pub fn warnings(&self) -> Vec<String> {
        let Scenario { network, route, setup, .. } = &self.scenario;
        let mut warnings = Vec::new();
        if setup.driver_mistakes_car() {
            warnings.push("The driver's values that describe the car are not this car's".into());
        }
        let own_way = !route.via.is_empty() || route.lane.is_some_and(|lane| lane != Lane::Middle);
        let convention = &network.convention;
        if own_way && convention.survey == Survey::Game && convention.routing == Routing::StockWalk
        {
            let why = "it takes its own walk, down the middle";
            warnings.push(format!("The stock component cannot be given a route or a lane: {why}"));
        }
        if let Some(idle) = setup.parts.iter().find(|part| part.is_idle_on(&setup.vehicle)) {
            warnings
                .push(format!("The part {} changes nothing that this vehicle has", idle.title()));
        }
        let ticked = self.stashes.iter().filter(|stash| stash.shown).count();
        if ticked > Stash::MAX_SHOWN {
            let most = Stash::MAX_SHOWN;
            warnings
                .push(format!("Only the first {most} of the {ticked} ticked stashes are driven"));
        }
        let of_values =
            [setup.tuning.warning(), setup.vehicle.warning(), self.game.unsimulated_warning()];
        warnings.extend(of_values.into_iter().flatten());
        warnings
    }
}
