//! What menus, buttons and the palette call each command.

use std::borrow::Cow;

use egui::ThemePreference;

use super::files::{FileAction, PictureTo};
use super::stills::Subject;
use super::{Command, Pane, Tool};
use crate::session::{Against, Edit, StashEdit};

impl Command {
    /// The text of its button. One that asks a question before it acts ends in an ellipsis.
    pub fn title(&self) -> String {
        let title: Cow<str> = match self {
            Self::Browse(action) => format!("{}…", action.title()).into(),
            Self::TypePath(_) => "Open a typed path…".into(),
            Self::UseFile(_, path)
            | Self::OpenPath(path)
            | Self::OpenAs(path, _)
            | Self::OpenLog(path, _) => path.to_string_lossy(),
            Self::OpenSample(sample) => sample.title().into(),
            Self::Paste(_) | Self::AskForPaste => "Paste a road or a tuning".into(),
            Self::Save => "Save session".into(),
            Self::Recover => "Open that work".into(),
            Self::SetRecoveryAside => "Stop asking".into(),

            Self::Quit => "Quit".into(),
            Self::Leave(_) => "Leave this session".into(),
            Self::SaveAndLeave(_) => "Save".into(),
            Self::DiscardAndLeave(_) => "Discard".into(),
            Self::Dismiss => "Cancel".into(),

            Self::ShowReading => "Read it another way…".into(),
            Self::ShowSketch => "Describe a car…".into(),
            Self::ShowExport => "Export…".into(),
            Self::ShowTuneOptions => "Auto-tune options…".into(),
            Self::AskToStash => "Stash this tuning…".into(),
            Self::ShowKeys => "Keys and mouse".into(),
            Self::ShowPalette => "Find a command…".into(),

            Self::Edit(edit) => edit_title(edit),
            Self::Undo => "Undo".into(),
            Self::Redo => "Redo".into(),
            Self::FitCar => "Fit the car".into(),

            Self::ShowCode(_) => "Edit the code".into(),
            Self::ShowFault => "Go to the line that failed".into(),
            Self::HideCode => "Close the code".into(),
            Self::OpenCode(code) => format!("Take the text of {}", code.name).into(),
            Self::SaveCode => "Save the code".into(),
            Self::PlotLocal(local) => format!("Plot {}", local.name).into(),

            Self::AutoTune => "Auto-tune".into(),
            Self::DismissAutoTune => "Put the result away".into(),
            Self::AddTuneRoad(_) => FileAction::TuneRoad.title().into(),
            Self::FindTradeOff => "Find the curve again".into(),
            Self::Pane(Pane::Plots) => "Back to the plots".into(),
            Self::Pane(pane) => pane.title().into(),
            Self::Use(param) => param.spec().name.into(),

            Self::Tool(Tool::Look) | Self::Escape => "Put the tool down".into(),
            Self::Tool(Tool::Route) => "Route, lane and smoothing".into(),
            Self::Tool(Tool::Place(_)) => "Zones, obstacles and upsets".into(),
            Self::Tool(Tool::Edit(_)) | Self::EditRoad(_) => "Edit the road".into(),
            Self::Tool(Tool::Draw(_)) | Self::BeginRoad(_) => "Draw a new road".into(),
            Self::DeleteSelected => "Delete the point or segment".into(),
            Self::CompareCurves => "Compare the three automatic curves".into(),

            Self::Picture(to, subject) => picture_title(*to, *subject).into(),
            Self::ShareCode => "Put my driver's code in pictures and reports".into(),
            Self::LeaveRoadOut(..) => "Leave the road out".into(),
            Self::Copy { what, .. } => format!("Copy {what}").into(),
            Self::CopyTuning => "Copy tuning as text".into(),
            Self::CompareWith(Against::Usual) => "A ticked stash, else the initial tuning".into(),
            Self::CompareWith(Against::InGame) => "The initial tuning".into(),
            Self::CompareWith(Against::Stash(name)) => name.into(),
            Self::CompareWith(Against::Nothing) => "Nothing".into(),
            Self::Pin { note: true, .. } => "Pin a note".into(),
            Self::Pin { note: false, .. } => "Pin an arrow".into(),
            Self::Bookmark => "Bookmark".into(),

            Self::PlayPause => "Play or pause".into(),
            Self::ChangeSpeed(1..) => "Play faster".into(),
            Self::ChangeSpeed(_) => "Play slower".into(),
            Self::Step(1) => "Next frame".into(),
            Self::Step(-1) => "Previous frame".into(),
            Self::Step(frames @ 0..) => format!("Forward {frames} frames").into(),
            Self::Step(frames) => format!("Back {} frames", frames.unsigned_abs()).into(),
            Self::Seek(0) => "First frame".into(),
            Self::Seek(frame) => format!("Go to frame {frame}").into(),
            Self::SeekEnd => "Last frame".into(),
            Self::SeekWorst => "Go to the worst error".into(),
            Self::SeekBreak { forward: true } => "Next break".into(),
            Self::SeekBreak { forward: false } => "Previous break".into(),
            Self::Break(_) => "Break when".into(),
            Self::SecondCursor => "Second cursor".into(),

            Self::Preview(_) => "Preview the remedy".into(),
            Self::Building(_) => "Step the path's building".into(),
            Self::Zoom { closer: true } => "Zoom in".into(),
            Self::Zoom { closer: false } => "Zoom out".into(),
            Self::Fit => "Fit the whole run".into(),
            Self::FollowCar => "Follow the car".into(),
            Self::SwitchAxis => "Plot over distance or time".into(),
            Self::DropGhost => "Hide the ghost".into(),
            Self::Theme(ThemePreference::Dark) => "Dark".into(),
            Self::Theme(ThemePreference::Light) => "Light".into(),
            Self::Theme(ThemePreference::System) => "As the system".into(),
            Self::Speeds(unit) => format!("Speeds in {}", unit.symbol()).into(),
            Self::Scale(1..) => "Larger text and controls".into(),
            Self::Scale(0) => "Usual size".into(),
            Self::Scale(_) => "Smaller text and controls".into(),
        };
        title.into_owned()
    }
}

/// Only the edits that a button or a menu sends have titles of their own.
fn edit_title(edit: &Edit) -> Cow<'static, str> {
    match edit {
        Edit::Driver(choice) => format!("Driver: {}", choice.driver.name()).into(),
        Edit::StartingValues => "Start from values for this size of car".into(),
        Edit::StockDefaults => "Reset to the stock defaults".into(),
        Edit::BackToInGame => "Go back to the initial tuning".into(),
        Edit::PinInGame => "Pin this tuning as In game".into(),
        Edit::Stash(StashEdit::Apply(_)) => "Apply the stash".into(),
        Edit::Stash(StashEdit::Pop(_)) => "Pop the stash: apply and drop it".into(),
        Edit::Stash(StashEdit::Drop(_)) => "Drop the stash".into(),
        Edit::Preset(preset) => format!("Vehicle: {}", preset.name()).into(),
        Edit::ProjectCar(name) => format!("Vehicle: {name}").into(),
        Edit::ForgetGameVehicle => "Use the preset alone".into(),
        Edit::Part(_, Some(part)) => format!("Fit {}", part.title()).into(),
        Edit::Part(slot, None) => format!("Take off the part in {}", slot.name()).into(),
        Edit::Surface(surface) => format!("Surface: {}", surface.name()).into(),
        Edit::Timing(timing) => format!("Timing: {}", timing.name()).into(),
        Edit::DropLog => "Remove the log".into(),
        Edit::DropBookmark(_) => "Remove the bookmark".into(),
        _ => "Apply".into(),
    }
}

fn picture_title(to: PictureTo, subject: Option<Subject>) -> String {
    let what = subject.map_or("the map or plot at the pointer".into(), Subject::title);
    match to {
        PictureTo::File => format!("Save {what}…"),
        PictureTo::Clipboard => format!("Copy {what}"),
    }
}
