//! Everything that the user can ask for. Menus, buttons and keys all send these.

use std::path::PathBuf;
use std::sync::Arc;

use egui::ThemePreference;
use glam::DVec2;

use super::building::Building;
use super::files::{Capture, FileAction, Leaving, PictureTo};
use super::stills::Subject;
use super::{Pane, Tool};
use crate::formats::drive_log::LogChoice;
use crate::formats::read_as::ReadAs;
use crate::math::SpeedUnit;
use crate::road::RoadEdit;
use crate::session::{Against, Breakpoint, Sample};
use crate::session::{Edit, StashEdit};
use crate::sim::{Param, Scenario};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Ask for a file in the system's dialog.
    Browse(FileAction),
    /// Ask for a file in a dialog of our own.
    TypePath(FileAction),
    /// The user has chosen this file.
    UseFile(FileAction, PathBuf),
    /// The user has closed a dialog, and chosen nothing.
    Dismiss,
    /// Leave the session or its road, after asking whether to save what that would lose.
    Leave(Leaving),
    SaveAndLeave(Leaving),
    DiscardAndLeave(Leaving),
    /// Auto-tune is to tune on this road too.
    AddTuneRoad(Box<Scenario>),
    OpenPath(PathBuf),
    OpenAs(PathBuf, ReadAs),
    /// Ask how the open table is to be read.
    ShowReading,
    ShowSketch,
    /// Ask for a name, and stash the tuning under it.
    AskToStash,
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
    LeaveRoadOut(Arc<Capture>, PathBuf),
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
    Speeds(SpeedUnit),
    /// By so many steps, or with 0 back to the usual size.
    Scale(i8),
    ShowPalette,
    ShowKeys,
    /// Open what the last window left.
    Recover,
    /// Do not offer that again.
    SetRecoveryAside,
}

impl From<Edit> for Command {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl Command {
    pub fn title(&self) -> String {
        let title = match self {
            Self::Browse(action) => return format!("{}…", action.title()),
            Self::TypePath(_) => "Open a typed path…",
            Self::Dismiss => "Cancel",
            Self::Leave(_) => "Leave this session",
            Self::SaveAndLeave(_) => "Save",
            Self::DiscardAndLeave(_) => "Discard",
            Self::AddTuneRoad(_) => FileAction::TuneRoad.title(),
            Self::SetRecoveryAside => "Stop asking",
            Self::Paste(_) | Self::AskForPaste => "Paste a road or a tuning",
            Self::Copy { what, .. } => return format!("Copy {what}"),
            Self::FitCar => "Fit the car",
            Self::Edit(Edit::ForgetGameVehicle) => "Use the preset alone",
            Self::Edit(Edit::DropLog) => "Remove the log",
            Self::OpenPath(path)
            | Self::UseFile(_, path)
            | Self::OpenLog(path, _)
            | Self::OpenAs(path, _) => {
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
            Self::CompareWith(Against::Usual) => "A ticked stash, else the initial tuning",
            Self::CompareWith(Against::InGame) => "The initial tuning",
            Self::CompareWith(Against::Stash(name)) => name,
            Self::CompareWith(Against::Nothing) => "Nothing",
            Self::Pin { note: true, .. } => "Pin a note",
            Self::Pin { note: false, .. } => "Pin an arrow",
            Self::Quit => "Quit",
            Self::Edit(Edit::Set(param, _)) => return format!("Reset {}", param.spec().name),
            Self::Edit(Edit::Preset(preset)) => return format!("Vehicle: {}", preset.name()),
            Self::Edit(Edit::ProjectCar(name)) => return format!("Vehicle: {name}"),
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
            Self::Edit(Edit::BackToInGame) => "Go back to the initial tuning",
            Self::Edit(Edit::PinInGame) => "Pin this tuning as In game",
            Self::AutoTune => "Auto-tune",
            Self::DismissAutoTune => "Put the result away",
            Self::ShowTuneOptions | Self::Edit(Edit::TuneOptions(_)) => "Auto-tune options…",
            Self::FindTradeOff => "Find the curve again",
            Self::Pane(Pane::Plots) => "Back to the plots",
            Self::Pane(pane) => pane.title(),
            Self::Use(param) => param.spec().name,
            Self::AskToStash => "Stash this tuning…",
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
            Self::Edit(_) => "Apply",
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
            Self::Speeds(unit) => return format!("Speeds in {}", unit.symbol()),
            Self::Scale(1..) => "Larger text and controls",
            Self::Scale(0) => "Usual size",
            Self::Scale(_) => "Smaller text and controls",
            Self::ShowPalette => "Find a command…",
            Self::Recover => "Open that work",
        };
        title.into()
    }

    /// Saving one, then copying one.
    pub fn pictures(subject: Subject) -> [Self; 2] {
        [PictureTo::File, PictureTo::Clipboard].map(|to| Self::Picture(to, Some(subject)))
    }
}
