//! The changes to a session.

use std::sync::Arc;

use crate::analysis::Matrix;
use crate::follower::FollowerParams;
use crate::params::Value;
use crate::session::{Bookmark, Session, TuneOptions};
use crate::sim::{Param, RouteChoice, Scenery, Setup, Surface, Timing};
use crate::vehicle::{Part, Preset, Sketch, Slot};

/// A change to the session, which can be undone.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Set(Param, Value),
    Preset(Preset),
    Sketch(Sketch),
    /// Those that suit the size of the car.
    StartingValues,
    Route(RouteChoice),
    Scenery(Arc<Scenery>),
    Surface(Surface),
    Timing(Timing),
    /// With `None`, the slot is emptied.
    Part(Slot, Option<Arc<Part>>),
    Matrix(Matrix),
    /// The conditions and the parts of this setup.
    Circumstances(Box<Setup>),
    StockDefaults,
    BackToInGame,
    PinInGame,
    ForgetGameVehicle,
    DropLog,
    SetAll(Vec<(Param, Value)>),
    /// From the tuner.
    Tuning(Box<FollowerParams>),
    TuneOptions(TuneOptions),
    Stash(StashEdit),
    AddBookmark(Bookmark),
    NoteBookmark(usize, String),
    PointBookmark(usize, [f32; 2]),
    DropBookmark(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum StashEdit {
    Push,
    Apply(usize),
    /// Apply it, and drop it.
    Pop(usize),
    Drop(usize),
    Rename(usize, String),
    Show(usize, bool),
}

impl StashEdit {
    fn apply(self, session: &mut Session) {
        let (stashes, follower) = (&mut session.stashes, &mut session.scenario.setup.follower);
        match self {
            Self::Push => session.stash("Tuning"),
            // Two edits in one frame may outlive the stash that they name.
            Self::Apply(index)
            | Self::Pop(index)
            | Self::Drop(index)
            | Self::Rename(index, _)
            | Self::Show(index, _)
                if index >= stashes.len() => {}
            Self::Apply(index) => *follower = stashes[index].follower.clone(),
            Self::Pop(index) => *follower = stashes.remove(index).follower,
            Self::Drop(index) => _ = stashes.remove(index),
            Self::Rename(index, name) if !name.trim().is_empty() => stashes[index].name = name,
            Self::Rename(..) => {}
            Self::Show(index, shown) => stashes[index].shown = shown,
        }
    }
}

impl Edit {
    pub fn apply(self, session: &mut Session) {
        let before = session.scenario.setup.clone();
        let scenario = &mut session.scenario;
        match self {
            Self::Set(param, value) => scenario.setup.set(param, value),
            Self::Preset(preset) => session.choose_preset(preset),
            Self::Sketch(sketch) => session.choose_vehicle(Preset::Sedan, sketch.car()),
            Self::StartingValues => {
                scenario.setup.follower = Setup::starting_with(before.vehicle.clone()).follower
            }
            Self::Route(route) => scenario.route = route,
            Self::Scenery(scenery) => scenario.scenery = scenery,
            Self::Surface(surface) => surface.apply(&mut scenario.setup.conditions),
            Self::Timing(timing) => timing.apply(&mut scenario.setup.conditions),
            Self::Part(slot, part) => scenario.setup.fit(slot, part),
            Self::Matrix(matrix) => session.matrix = matrix,
            Self::Circumstances(setup) => {
                (scenario.setup.conditions, scenario.setup.parts) = (setup.conditions, setup.parts)
            }
            Self::StockDefaults => scenario.setup.follower = Default::default(),
            Self::BackToInGame => scenario.setup.follower = session.in_game.clone(),
            Self::PinInGame => session.pin_in_game(),
            Self::ForgetGameVehicle => session.forget_game_vehicle(),
            Self::DropLog => session.log = None,
            Self::SetAll(values) => scenario.setup.apply(values),
            Self::Tuning(follower) => return session.take_tuning(*follower),
            Self::TuneOptions(tune_options) => session.tune_options = tune_options,
            Self::Stash(edit) => edit.apply(session),
            Self::AddBookmark(bookmark) => session.bookmarks.push(bookmark),
            Self::NoteBookmark(index, note) => {
                _ = session.bookmarks.get_mut(index).map(|bookmark| bookmark.note = note)
            }
            Self::PointBookmark(index, tail) => {
                _ = session.bookmarks.get_mut(index).map(|bookmark| bookmark.arrow = Some(tail))
            }
            Self::DropBookmark(index) => {
                _ = (index < session.bookmarks.len()).then(|| session.bookmarks.remove(index))
            }
        }
        session.scenario.setup.follow_car_since(&before);
    }
}
