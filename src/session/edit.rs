//! The changes to a session. The window and the command line both make every change as an [`Edit`].

use std::sync::Arc;

use super::{Bookmark, DriverChoice, DriverCode, Log, Session, Source, Stash, TuneOptions};
use crate::analysis::Matrix;
use crate::course::{RouteChoice, Rule, Scenery, Surface, Timing};
use crate::diagnosis::Remedy;
use crate::driver::Tuning;
use crate::driver::file::DriverFile;
use crate::formats::game::GameValues;
use crate::formats::parameters::Imported;
use crate::params::Value;
use crate::road::Network;
use crate::sim::{Param, Scenario, Setup};
use crate::vehicle::{Part, Preset, Sketch, Slot, VehicleParams};

/// A change to a session. Making one is quick: whatever is slow to find has been found before.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Sets one parameter.
    Set(Param, Value),
    /// Sets several parameters.
    SetAll(Vec<(Param, Value)>),
    /// Makes several edits in order, as if they were one.
    All(Vec<Edit>),

    /// Chooses a driver. If it has the current one's name, it is a new text of that.
    Driver(Box<DriverChoice>),
    /// Takes an edited text of the driver, and keeps the values that the user has changed.
    DriverText(Arc<DriverFile>),
    /// Keeps a text that has errors, or with `None` drops it. See [`Edit::code`].
    Draft(Option<Arc<DriverCode>>),
    /// Takes a parameter file's values, and the driver that they are for.
    Import(Box<Imported>),
    /// Takes the values that were found in the user's project.
    Game(Box<GameValues>),
    /// Takes a whole tuning, such as one that was pasted.
    Tuning(Box<Tuning>),
    /// Takes a tuning that Auto-tune found for this car, and stashes the old one.
    Tuned(Box<Tuning>),
    /// Starts again from the values that suit the size of the car.
    StartingValues,
    /// Goes back to the driver's defaults.
    StockDefaults,
    /// Goes back to the tuning that the user came in with.
    BackToInGame,
    /// Says that the current tuning is what the game has.
    PinInGame,
    /// Takes avoidance rules, and turns avoidance on.
    Rules(Vec<Rule>),
    /// Changes the list of stashed tunings, or takes a tuning from it.
    Stash(StashEdit),
    /// Changes what Auto-tune is asked for.
    TuneOptions(TuneOptions),

    /// Chooses a built-in car, with the game's values over it.
    Preset(Preset),
    /// Chooses the car that a few figures describe.
    Sketch(Sketch),
    /// Chooses a car, whose values count as changes from the preset.
    Vehicle(Preset, Box<VehicleParams>),
    /// Takes the values that a fit found for the current car.
    FittedVehicle(Box<VehicleParams>),
    /// Chooses the car of this name among those of the open project.
    ProjectCar(String),
    /// Leaves the preset to describe the car by itself.
    ForgetGameVehicle,
    /// Fits a part, or with `None` empties the slot.
    Part(Slot, Option<Arc<Part>>),
    /// Adds rows to the table of parts.
    AddParts(Vec<Arc<Part>>),

    /// Sets the whole road's surface.
    Surface(Surface),
    /// Sets how the frames are timed.
    Timing(Timing),
    /// Takes the conditions and the parts of this setup.
    Circumstances(Box<Setup>),
    /// Changes what the table of conditions tries.
    Matrix(Matrix),
    /// Replaces the zones, obstacles and upsets.
    Scenery(Arc<Scenery>),

    /// Changes where the car starts and which way it goes.
    Route(RouteChoice),
    /// Takes an edited copy of the road.
    Road(Arc<Network>),
    /// Moves the tuning, the car and the conditions to this session's road.
    MoveTo(Box<Session>),
    /// Takes the road's files as this session has just read them.
    Reload(Arc<Session>),
    /// Keeps the road in the session, and not in a file of its own.
    KeepRoadInside,

    /// Lays a drive log over the run, which then takes `route` and lasts at least `laps`.
    /// See [`Edit::overlay_log`].
    OverlayLog { log: Log, route: Box<RouteChoice>, laps: u32 },
    /// Removes the drive log.
    DropLog,

    /// Adds a bookmark after the others.
    AddBookmark(Bookmark),
    /// Sets the text of the bookmark at this index.
    NoteBookmark(usize, String),
    /// Moves the tail of the arrow of the bookmark at this index.
    PointBookmark(usize, [f32; 2]),
    /// Removes the bookmark at this index.
    DropBookmark(usize),
}

/// A change to the stashes. A number is an index among them.
#[derive(Clone, Debug, PartialEq)]
pub enum StashEdit {
    /// Stashes the current tuning.
    Push,
    /// Stashes the current tuning under this name, in place of any that has it.
    PushAs(String),
    /// Adds a stash, in place of any of its name.
    Add(Box<Stash>),
    /// Takes its tuning.
    Apply(usize),
    /// Takes its tuning, and drops it.
    Pop(usize),
    Drop(usize),
    Rename(usize, String),
    /// Says whether it is driven beside the run.
    Show(usize, bool),
}

impl StashEdit {
    fn apply(self, session: &mut Session) {
        let stashes = &mut session.stashes;
        let tuning = &mut session.scenario.setup.tuning;
        match self {
            Self::Push => session.stash(Session::STASH_STEM),
            Self::PushAs(name) => {
                let stash = Stash::new(name, tuning.clone());
                Self::Add(stash.into()).apply(session);
            }
            Self::Add(stash) => {
                stashes.retain(|other| other.name != stash.name);
                stashes.push(*stash);
            }
            // Two edits in one frame may outlive the stash that they name.
            Self::Apply(index)
            | Self::Pop(index)
            | Self::Drop(index)
            | Self::Rename(index, _)
            | Self::Show(index, _)
                if index >= stashes.len() => {}
            Self::Apply(index) => *tuning = stashes[index].tuning.clone(),
            Self::Pop(index) => *tuning = stashes.remove(index).tuning,
            Self::Drop(index) => {
                stashes.remove(index);
            }
            Self::Rename(index, name) => {
                if !name.trim().is_empty() {
                    stashes[index].name = name;
                    stashes[index].is_automatic = false;
                }
            }
            Self::Show(index, shown) => stashes[index].shown = shown,
        }
    }
}

impl From<Imported> for Edit {
    fn from(imported: Imported) -> Self {
        Self::Import(imported.into())
    }
}

impl From<DriverChoice> for Edit {
    fn from(choice: DriverChoice) -> Self {
        Self::Driver(choice.into())
    }
}

impl Edit {
    /// The edit that takes a remedy's values.
    pub fn remedy(remedy: &Remedy) -> Self {
        let values = remedy.set.iter().map(|(spec, value)| (Param::Driver(spec), value.clone()));
        Self::SetAll(values.collect())
    }

    /// The edit that makes a run start where `log` does, and go on as long.
    ///
    /// It builds the course to count the laps, which is slow on a long road.
    pub fn overlay_log(scenario: &Scenario, log: Log) -> Self {
        let mut scenario = scenario.clone();
        scenario.route = log.drive.route_in(&scenario);
        let mut laps = scenario.setup.conditions.laps;
        if let Ok(Some(course)) = scenario.course() {
            let start = scenario.route.start.unwrap_or_else(|| course.assumed_start());
            if let Some(last) = log.drive.on(&scenario, &course, start).last() {
                laps = course.laps_to_cover(last.tracking.distance_m);
            }
        }
        Self::OverlayLog { log, route: scenario.route.into(), laps }
    }

    /// Makes the change, and keeps the driver's values that describe the car up with it.
    pub fn apply(self, session: &mut Session) {
        // Auto-tune has set those values already, and what it proved must not change.
        let follows_car = !matches!(self, Self::Tuned(_));
        let before = session.scenario.setup.clone();
        self.change(session);
        session.start_from_current_driver();
        if follows_car {
            session.scenario.setup.follow_car_since(&before);
        }
    }

    fn change(self, session: &mut Session) {
        let scenario = &mut session.scenario;
        let setup = &mut scenario.setup;
        match self {
            Self::Set(param, value) => setup.set(param, value),
            Self::SetAll(values) => setup.apply(values),
            Self::All(edits) => {
                for edit in edits {
                    edit.change(session);
                }
            }

            Self::Driver(choice) => session.choose_driver(*choice),
            Self::Draft(draft) => session.draft = draft,
            Self::DriverText(file) => session.replace_driver_text(file),
            Self::Import(imported) => session.import(*imported),
            Self::Game(game) => session.take_game(*game),
            Self::Tuning(tuning) => {
                session.choose_driver_of(&tuning);
                session.scenario.setup.tuning = *tuning;
            }
            Self::Tuned(tuning) => session.take_tuning(*tuning),
            Self::StartingValues => setup.tuning.reset_for(&setup.vehicle),
            Self::StockDefaults => setup.tuning.reset(),
            Self::BackToInGame => setup.tuning = session.in_game.clone(),
            Self::PinInGame => session.pin_in_game(),
            Self::Rules(rules) => {
                Arc::make_mut(&mut scenario.scenery).rules = rules;
                setup.tuning.enable_avoidance();
            }
            Self::Stash(edit) => edit.apply(session),
            Self::TuneOptions(options) => session.tune_options = options,

            Self::Preset(preset) => session.choose_preset(preset),
            Self::Sketch(sketch) => session.choose_vehicle(Preset::Sedan, sketch.car()),
            Self::Vehicle(preset, vehicle) => session.choose_vehicle(preset, *vehicle),
            Self::FittedVehicle(vehicle) => setup.vehicle = *vehicle,
            Self::ProjectCar(name) => session.choose_project_car(&name),
            Self::ForgetGameVehicle => session.forget_game_vehicle(),
            Self::Part(slot, part) => setup.fit(slot, part),
            Self::AddParts(parts) => session.add_parts(parts),

            Self::Surface(surface) => surface.apply(&mut setup.conditions),
            Self::Timing(timing) => timing.apply(&mut setup.conditions),
            Self::Circumstances(other) => {
                setup.conditions = other.conditions;
                setup.parts = other.parts;
            }
            Self::Matrix(matrix) => session.matrix = matrix,
            Self::Scenery(scenery) => scenario.scenery = scenery,

            Self::Route(route) => scenario.route = route,
            Self::Road(network) => session.take_edited_road(network),
            Self::MoveTo(fresh) => *session = session.moved_to(*fresh),
            Self::Reload(fresh) => session.reload(&fresh),
            Self::KeepRoadInside => session.source = Source::Inside,

            Self::OverlayLog { log, route, laps } => {
                scenario.route = *route;
                setup.conditions.laps = laps.max(setup.conditions.laps);
                session.log = Some(log);
                session.unread_log = None;
            }
            Self::DropLog => session.log = None,

            Self::AddBookmark(bookmark) => session.bookmarks.push(bookmark),
            Self::NoteBookmark(index, note) => {
                if let Some(bookmark) = session.bookmarks.get_mut(index) {
                    bookmark.note = note;
                }
            }
            Self::PointBookmark(index, tail) => {
                if let Some(bookmark) = session.bookmarks.get_mut(index) {
                    bookmark.arrow = Some(tail);
                }
            }
            Self::DropBookmark(index) => {
                if index < session.bookmarks.len() {
                    session.bookmarks.remove(index);
                }
            }
        }
    }
}
