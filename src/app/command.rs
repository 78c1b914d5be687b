//! Everything that the user can ask for. Menus, buttons and keys all send these.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Key, KeyboardShortcut, Modifiers, ThemePreference};
use glam::DVec2;

use super::building::Building;
use super::explore::Pane;
use super::files::{Errand, PictureTo, Taken};
use super::stills::Subject;
use super::tools::Tool;
use crate::analysis::Matrix;
use crate::follower::FollowerParams;
use crate::formats::drive_log::LogChoice;
use crate::formats::read_as::ReadAs;
use crate::params::Value;
use crate::road::RoadEdit;
use crate::session::{Against, Bookmark, Breakpoint, Sample, Session, Wishes};
use crate::sim::{Param, RouteChoice, Scenery, Setup, Surface, Timing};
use crate::vehicle::{Part, Preset, Sketch, Slot};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Ask for a file in the system's dialog.
    Browse(Errand),
    TypePath,
    OpenPath(PathBuf),
    OpenAs(PathBuf, ReadAs),
    /// Ask how the open table is to be read.
    ShowReading,
    ShowSketch,
    Tool(Tool),
    /// Drop the selection, or else the tool.
    Escape,
    EditRoad(RoadEdit),
    /// A new road between these two places.
    BeginRoad([DVec2; 2]),
    DeleteSelected,
    CompareCurves,
    OpenSample(Sample),
    OpenLog(PathBuf, LogChoice),
    /// Text from the clipboard: copied actors, or a tuning.
    Paste(String),
    AskForPaste,
    Copy {
        what: String,
        text: String,
    },
    FitCar,
    AutoTune,
    DismissAutoTune,
    ShowTuneOptions,
    FindTradeOff,
    /// Show it under the map, or go back to the plots if it is there.
    Pane(Pane),
    /// The user is at this parameter's slider.
    Use(Param),
    Save,
    ShowExport,
    /// `None` is of the map or the plot under the pointer, or else of the window.
    Picture(PictureTo, Option<Subject>),
    /// Write a picture again, without its road.
    LeaveRoadOut(Arc<Taken>, PathBuf),
    CopyTuning,
    CompareWith(Against),
    /// An arrow, with a note or without. `None` is the place under the pointer, or else the car's.
    Pin {
        note: bool,
        at_m: Option<DVec2>,
    },
    Quit,

    Edit(Edit),
    Undo,
    Redo,

    PlayPause,
    /// By this many frames.
    Step(isize),
    Seek(usize),
    SeekEnd,
    SeekWorst,
    SeekBreak {
        forward: bool,
    },
    Break(Breakpoint),
    Bookmark,
    SecondCursor,
    /// The remedy of this finding.
    Preview(Option<usize>),
    Building(Option<Building>),
    /// By this many steps of the playback speed.
    ChangeSpeed(isize),

    Zoom {
        closer: bool,
    },
    Fit,
    FollowCar,
    SwitchAxis,
    DropGhost,
    Theme(ThemePreference),
    ShowKeys,
}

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
    Wishes(Wishes),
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
            Self::Wishes(wishes) => session.wishes = wishes,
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

impl From<Edit> for Command {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

const fn key(modifiers: Modifiers, key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(modifiers, key)
}

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

/// A key with Shift stands before the same key without, which would otherwise take it.
pub const KEYS: &[(KeyboardShortcut, Command)] = &[
    (key(NONE, Key::Space), Command::PlayPause),
    (key(SHIFT, Key::ArrowRight), Command::Step(10)),
    (key(SHIFT, Key::ArrowLeft), Command::Step(-10)),
    (key(NONE, Key::ArrowRight), Command::Step(1)),
    (key(NONE, Key::ArrowLeft), Command::Step(-1)),
    (key(NONE, Key::PageDown), Command::Step(100)),
    (key(NONE, Key::PageUp), Command::Step(-100)),
    (key(NONE, Key::Home), Command::Seek(0)),
    (key(NONE, Key::End), Command::SeekEnd),
    (key(NONE, Key::W), Command::SeekWorst),
    (key(SHIFT, Key::N), Command::SeekBreak { forward: false }),
    (key(NONE, Key::N), Command::SeekBreak { forward: true }),
    (key(NONE, Key::B), Command::Bookmark),
    (key(NONE, Key::M), Command::SecondCursor),
    (key(NONE, Key::ArrowUp), Command::ChangeSpeed(1)),
    (key(NONE, Key::ArrowDown), Command::ChangeSpeed(-1)),
    (key(NONE, Key::Plus), Command::Zoom { closer: true }),
    (key(NONE, Key::Equals), Command::Zoom { closer: true }),
    (key(NONE, Key::Minus), Command::Zoom { closer: false }),
    (key(NONE, Key::F), Command::Fit),
    (key(NONE, Key::C), Command::FollowCar),
    (key(NONE, Key::T), Command::SwitchAxis),
    (key(NONE, Key::G), Command::DropGhost),
    (key(CTRL, Key::T), Command::AutoTune),
    (key(NONE, Key::E), Command::Tool(Tool::Edit(None))),
    (key(NONE, Key::Delete), Command::DeleteSelected),
    (key(NONE, Key::Escape), Command::Escape),
    (key(NONE, Key::H), Command::Pane(Pane::HeatMap)),
    (key(CTRL, Key::O), Command::Browse(Errand::Open)),
    (key(CTRL, Key::L), Command::TypePath),
    (key(CTRL_SHIFT, Key::S), Command::Browse(Errand::Save { road_inside: false })),
    (key(CTRL, Key::S), Command::Save),
    (key(NONE, Key::S), Command::Edit(Edit::Stash(StashEdit::Push))),
    (key(CTRL, Key::I), Command::Browse(Errand::Import)),
    (key(CTRL, Key::V), Command::AskForPaste),
    (key(CTRL, Key::E), Command::ShowExport),
    (key(CTRL_SHIFT, Key::P), Command::Picture(PictureTo::Clipboard, Some(Subject::Window))),
    (key(CTRL, Key::P), Command::Picture(PictureTo::File, Some(Subject::Window))),
    (key(SHIFT, Key::P), Command::Picture(PictureTo::Clipboard, None)),
    (key(NONE, Key::P), Command::Picture(PictureTo::File, None)),
    (key(SHIFT, Key::R), Command::Picture(PictureTo::Clipboard, Some(Subject::Card))),
    (key(NONE, Key::R), Command::Picture(PictureTo::File, Some(Subject::Card))),
    (key(NONE, Key::L), Command::CopyTuning),
    (key(SHIFT, Key::A), Command::Pin { note: false, at_m: None }),
    (key(NONE, Key::A), Command::Pin { note: true, at_m: None }),
    (key(CTRL_SHIFT, Key::Z), Command::Redo),
    (key(CTRL, Key::Y), Command::Redo),
    (key(CTRL, Key::Z), Command::Undo),
    (key(CTRL, Key::Q), Command::Quit),
    (key(NONE, Key::F1), Command::ShowKeys),
];

impl Command {
    pub fn title(&self) -> String {
        let title = match self {
            Self::Browse(errand) => return format!("{}…", errand.title()),
            Self::TypePath => "Open a typed path…",
            Self::Paste(_) | Self::AskForPaste => "Paste a road or a tuning",
            Self::Copy { what, .. } => return format!("Copy {what}"),
            Self::FitCar => "Fit the car",
            Self::Edit(Edit::ForgetGameVehicle) => "Use the preset alone",
            Self::Edit(Edit::DropLog) => "Remove the log",
            Self::OpenPath(path) | Self::OpenLog(path, _) | Self::OpenAs(path, _) => {
                return path.display().to_string();
            }
            Self::OpenSample(sample) => sample.title(),
            Self::ShowReading => "Read it another way…",
            Self::ShowSketch | Self::Edit(Edit::Sketch(_)) => "Describe a car…",
            Self::Edit(Edit::StartingValues) => "Start from values for this size of car",
            Self::Tool(Tool::Look) | Self::Escape => "Put the tool down",
            Self::Tool(Tool::Route) => "Route, lane and smoothing",
            Self::Tool(Tool::Edit(_)) | Self::EditRoad(_) => "Edit the road",
            Self::Tool(Tool::Draw(_)) | Self::BeginRoad(_) => "Draw a new road",
            Self::DeleteSelected => "Delete the point or segment",
            Self::CompareCurves => "Compare the three automatic curves",
            Self::Save => "Save session",
            Self::ShowExport => "Export…",
            Self::Picture(to, subject) => {
                let what = subject.map_or("the map or plot at the pointer".into(), Subject::title);
                return if *to == PictureTo::File {
                    format!("Save {what}…")
                } else {
                    format!("Copy {what}")
                };
            }
            Self::LeaveRoadOut(..) => "Leave the road out",
            Self::CopyTuning => "Copy tuning as text",
            Self::CompareWith(Against::Usual) => "A ticked stash, else In game",
            Self::CompareWith(Against::InGame) => "In game",
            Self::CompareWith(Against::Stash(name)) => name,
            Self::CompareWith(Against::Nothing) => "Nothing",
            Self::Pin { note: true, .. } => "Pin a note",
            Self::Pin { note: false, .. } => "Pin an arrow",
            Self::Quit => "Quit",
            Self::Edit(Edit::Set(param, _)) => return format!("Reset {}", param.spec().name),
            Self::Edit(Edit::Preset(preset)) => preset.name(),
            Self::Edit(Edit::Route(_)) => "Change the route",
            Self::Tool(Tool::Place(_)) | Self::Edit(Edit::Scenery(_)) => {
                "Zones, obstacles and upsets"
            }
            Self::Edit(Edit::Surface(surface)) => return format!("Surface: {}", surface.name()),
            Self::Edit(Edit::Timing(timing)) => return format!("Timing: {}", timing.name()),
            Self::Edit(Edit::Part(_, Some(part))) => return format!("Fit {}", part.title()),
            Self::Edit(Edit::Part(slot, None)) => {
                return format!("Take off the part in {}", slot.name());
            }
            Self::Edit(Edit::Matrix(_) | Edit::Circumstances(_)) => "Change the conditions",
            Self::Edit(Edit::StockDefaults) => "Reset to the stock defaults",
            Self::Edit(Edit::BackToInGame) => "Go back to In game",
            Self::Edit(Edit::PinInGame) => "Pin this tuning as In game",
            Self::Edit(Edit::SetAll(_) | Edit::Tuning(_)) => "Apply",
            Self::AutoTune => "Auto-tune",
            Self::DismissAutoTune => "Put the result away",
            Self::ShowTuneOptions | Self::Edit(Edit::Wishes(_)) => "Auto-tune options…",
            Self::FindTradeOff => "Find the curve again",
            Self::Pane(Pane::Plots) => "Back to the plots",
            Self::Pane(pane) => pane.title(),
            Self::Use(param) => param.spec().name,
            Self::Edit(Edit::Stash(StashEdit::Push)) => "Stash this tuning",
            Self::Edit(Edit::Stash(StashEdit::Apply(_))) => "Apply the stash",
            Self::Edit(Edit::Stash(StashEdit::Pop(_))) => "Pop the stash: apply and drop it",
            Self::Edit(Edit::Stash(StashEdit::Drop(_))) => "Drop the stash",
            Self::Edit(Edit::Stash(StashEdit::Rename(..) | StashEdit::Show(..))) => {
                "Change the stash"
            }
            Self::Bookmark
            | Self::Edit(Edit::AddBookmark(_) | Edit::NoteBookmark(..) | Edit::PointBookmark(..)) => {
                "Bookmark"
            }
            Self::Edit(Edit::DropBookmark(_)) => "Remove the bookmark",
            Self::SeekBreak { forward: true } => "Next break",
            Self::SeekBreak { forward: false } => "Previous break",
            Self::Break(_) => "Break when",
            Self::SecondCursor => "Second cursor",
            Self::Preview(_) => "Preview the remedy",
            Self::Building(_) => "Step the path's building",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::PlayPause => "Play or pause",
            Self::Step(1) => "Next frame",
            Self::Step(-1) => "Previous frame",
            Self::Step(frames) => {
                return format!(
                    "{} {} frames",
                    if *frames > 0 { "Forward" } else { "Back" },
                    frames.abs()
                );
            }
            Self::Seek(0) => "First frame",
            Self::Seek(frame) => return format!("Go to frame {frame}"),
            Self::SeekEnd => "Last frame",
            Self::SeekWorst => "Go to the worst error",
            Self::ChangeSpeed(1..) => "Play faster",
            Self::ChangeSpeed(_) => "Play slower",
            Self::Zoom { closer: true } => "Zoom in",
            Self::Zoom { closer: false } => "Zoom out",
            Self::Fit => "Fit the whole run",
            Self::FollowCar => "Follow the car",
            Self::SwitchAxis => "Plot over distance or time",
            Self::DropGhost => "Hide the ghost",
            Self::Theme(ThemePreference::Dark) => "Dark",
            Self::Theme(ThemePreference::Light) => "Light",
            Self::Theme(ThemePreference::System) => "As the system",
            Self::ShowKeys => "Keys and mouse",
        };
        title.into()
    }

    /// Saving one, then copying one.
    pub fn pictures(subject: Subject) -> [Self; 2] {
        [PictureTo::File, PictureTo::Clipboard].map(|to| Self::Picture(to, Some(subject)))
    }

    /// Its first key, as this system writes it.
    pub fn key_text(&self, ctx: &egui::Context) -> Option<String> {
        KEYS.iter()
            .find(|(_, command)| command == self)
            .map(|(shortcut, _)| ctx.format_shortcut(shortcut))
    }

    /// The commands whose keys were pressed, in the order pressed. A text field keeps every key
    /// that it can use, and any other focused control keeps the plain ones.
    pub fn pressed(ctx: &egui::Context) -> Vec<Self> {
        let (typing, focused) = (ctx.text_edit_focused(), ctx.egui_wants_keyboard_input());
        let in_menu = egui::Popup::is_any_open(ctx);
        let free = |(shortcut, command): &&(KeyboardShortcut, Self)| match command {
            // The system turns that key into a paste by itself.
            Self::AskForPaste => false,
            Self::Undo | Self::Redo => !typing,
            // A menu closes by it.
            Self::Escape => !focused && !in_menu,
            _ => shortcut.modifiers.command || !focused,
        };
        let mut commands = Vec::new();
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                if let (egui::Event::Paste(text), false) = (event, typing) {
                    commands.push(Self::Paste(text.clone()));
                }
                let egui::Event::Key { key, modifiers, pressed: true, .. } = event else {
                    return true;
                };
                let matches = |(shortcut, _): &&(KeyboardShortcut, Self)| {
                    shortcut.logical_key == *key && modifiers.matches_logically(shortcut.modifiers)
                };
                let found = KEYS.iter().find(matches).filter(free);
                commands.extend(found.map(|(_, command)| command.clone()));
                found.is_none()
            });
        });
        commands
    }
}
