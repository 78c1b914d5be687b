//! Everything that the user can ask for. Menus, buttons and keys all send these.

use std::path::PathBuf;
use std::sync::Arc;

use egui::ThemePreference;
use glam::DVec2;

use super::building::Building;
use super::code::Local;
use super::files::{Capture, FileAction, Leaving, PictureTo};
use super::stills::Subject;
use super::{Pane, Tool};
use crate::formats::drive_log::LogChoice;
use crate::formats::read_as::ReadAs;
use crate::math::SpeedUnit;
use crate::road::RoadEdit;
use crate::session::{Against, Breakpoint, DriverCode, Edit, Sample};
use crate::sim::{Param, Scenario};

/// Something for the window to do. Its parts also send these to each other.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    // Files.
    /// Ask for a file in the system's dialog.
    Browse(FileAction),
    /// Ask for a file in a dialog of our own.
    TypePath(FileAction),
    /// The user has chosen this file.
    UseFile(FileAction, PathBuf),
    /// Open a file of any kind.
    OpenPath(PathBuf),
    /// Open a table or a map, with what the user has said of its numbers.
    OpenAs(PathBuf, ReadAs),
    /// Lay a drive log over the run, with this choice of its car and columns.
    OpenLog(PathBuf, LogChoice),
    OpenSample(Sample),
    /// Take text from the clipboard: copied actors, or a tuning.
    Paste(String),
    /// Have the system send what is on the clipboard.
    AskForPaste,
    /// Save the session to its file, or ask for one.
    Save,
    /// Open what the last window left.
    Recover,
    /// Do not offer what the last window left again.
    SetRecoveryAside,

    // Leaving.
    Quit,
    /// Leave the session or its road, after asking whether to save what that would lose.
    Leave(Leaving),
    /// Save, and leave once that has succeeded.
    SaveAndLeave(Leaving),
    /// Leave, and let the unsaved work go.
    DiscardAndLeave(Leaving),
    /// The user has closed a dialog, and chosen nothing.
    Dismiss,

    // Dialogs.
    /// Ask how the open table is to be read.
    ShowReading,
    /// Ask for the few figures that describe a car.
    ShowSketch,
    ShowExport,
    ShowTuneOptions,
    /// Ask for a name, and stash the tuning under it.
    AskToStash,
    ShowKeys,
    /// Show the list in which any command can be found by name.
    ShowPalette,

    // The session.
    Edit(Edit),
    Undo,
    Redo,
    /// Fit the car to the drive log.
    FitCar,

    // The driver's code.
    /// Open the editor at this line, or with `None` where it is most wanted.
    ShowCode(Option<usize>),
    /// Go to the line and the frame in which the driver's code failed.
    ShowFault,
    HideCode,
    /// Take this text, whether or not it compiles, and show it in the editor.
    OpenCode(Box<DriverCode>),
    /// Save the code to its file, or ask for one.
    SaveCode,
    /// Plot a value of the code, or close its plot.
    PlotLocal(Local),

    // Searching and sweeping.
    AutoTune,
    /// Stop Auto-tune, or put its result away.
    DismissAutoTune,
    /// Auto-tune is to tune on this road too.
    AddTuneRoad(Box<Scenario>),
    /// Search for the fastest lap within each of several errors.
    FindTradeOff,
    /// Show this under the map, or go back to the plots if it is there.
    Pane(Pane),
    /// The user is at this parameter's slider.
    Use(Param),

    // The road.
    /// Pick up a tool.
    Tool(Tool),
    /// Drop the selection, or else the tool.
    Escape,
    EditRoad(RoadEdit),
    /// Make a new road between these two places.
    BeginRoad([DVec2; 2]),
    /// Delete the selected point or segment.
    DeleteSelected,
    /// Show or hide the three automatic curves.
    CompareCurves,

    // Sharing.
    /// Take a picture. `None` is of the map or the plot under the pointer, or else of the window.
    Picture(PictureTo, Option<Subject>),
    /// Write a picture again, without its road.
    LeaveRoadOut(Arc<Capture>, PathBuf),
    /// Switches whether pictures and reports hold the user's own driver file.
    ShareCode,
    /// Put `text` on the clipboard, and tell the user that `what` was copied.
    Copy {
        what: String,
        text: String,
    },
    /// Copy the tuning as one line.
    CopyTuning,
    /// Choose what the review card compares the tuning with.
    CompareWith(Against),
    /// Pin an arrow, with a note or without. `None` is the place under the pointer, or else the car's.
    Pin {
        note: bool,
        at_m: Option<DVec2>,
    },
    /// Mark the place where the car is.
    Bookmark,

    // The cursor.
    PlayPause,
    /// Change the speed of playback by this many steps.
    ChangeSpeed(isize),
    /// Pause, and move by this many frames.
    Step(isize),
    /// Go to this frame.
    Seek(usize),
    /// Go to the last frame.
    SeekEnd,
    /// Go to the frame with the worst error.
    SeekWorst,
    /// Go to the next frame, or the previous, in which the breakpoint is passed.
    SeekBreak {
        forward: bool,
    },
    /// Set the breakpoint.
    Break(Breakpoint),
    /// Leave a second cursor here, or remove it.
    SecondCursor,

    // The view.
    /// Draw the run of the remedy for the finding at this index, or of none.
    Preview(Option<usize>),
    /// Show a step of the path's building on the map, or with `None` the run.
    Building(Option<Building>),
    /// Zoom the map by one step.
    Zoom {
        closer: bool,
    },
    /// Show the whole run, on the map and in the plots.
    Fit,
    /// Start or stop keeping the car in the middle of the map.
    FollowCar,
    /// Plot over time in place of distance, or the reverse.
    SwitchAxis,
    /// Hide the run from before the last change.
    DropGhost,
    Theme(ThemePreference),
    /// Show speeds in this unit.
    Speeds(SpeedUnit),
    /// Scale text and controls by so many steps, or with 0 go back to the usual size.
    Scale(i8),
}

impl From<Edit> for Command {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl Command {
    /// The command that saves a picture of `subject`, then the one that copies it.
    pub fn pictures(subject: Subject) -> [Self; 2] {
        [PictureTo::File, PictureTo::Clipboard].map(|to| Self::Picture(to, Some(subject)))
    }
}
