//! The dialog that is open, and the command that its answer comes to.

use std::path::{Path, PathBuf};

use egui::{Context, Frame, Id, Modal, Ui};

use super::answer::{DialogAnswer, buttons};
use super::export::ExportDialog;
use super::sketch::SketchDialog;
use super::stash_name::StashPrompt;
use super::{CommandPalette, PathPrompt, Picker, Reading, keys};
use crate::app::files::{FileAction, Leaving};
use crate::app::{Command, Workspace, explore};
use crate::sim::Scenario;

/// A question that stops the window until it is answered.
pub enum Dialog {
    Path(PathPrompt),
    Export(ExportDialog),
    Pick(Picker),
    /// Whether to save before leaving so.
    Unsaved(Leaving),
    TuneOptions,
    Reading(Reading),
    Sketch(SketchDialog),
    StashName(StashPrompt),
    Keys,
    Palette(CommandPalette),
    /// A picture names a driver file of this name, and does not hold it.
    NeedsDriver {
        name: String,
        picture: PathBuf,
    },
    /// A session's road is not where the session says.
    Moved {
        road: PathBuf,
        /// What finds it.
        action: FileAction,
        /// The session is the unsaved work of a window that died.
        recovering: bool,
    },
}

impl Dialog {
    /// Draws it for one frame, and gives it back unless it has been answered.
    ///
    /// `tune_roads` are the further roads of Auto-tune, which its options can take away.
    pub fn show(
        mut self,
        ctx: &Context,
        work: &Workspace,
        tune_roads: &mut Vec<Scenario>,
        commands: &mut Vec<Command>,
    ) -> Option<Self> {
        let modal = Modal::new(Id::unique(("dialog", std::mem::discriminant(&self))));
        let shown = modal.frame(Frame::window(&ctx.global_style())).show(ctx, |ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            match &mut self {
                Self::Path(prompt) => prompt.show(ui),
                Self::Export(export) => export.show(ui, work.session()),
                Self::Pick(picker) => picker.show(ui),
                Self::Unsaved(_) => unsaved(ui),
                Self::TuneOptions => {
                    ui.heading("Auto-tune");
                    explore::options(ui, work.session(), tune_roads, commands);
                    buttons(ui, "Start", &[], "Close")
                }
                Self::Reading(reading) => reading.show(ui),
                Self::Sketch(sketch) => sketch.show(ui),
                Self::StashName(prompt) => prompt.show(ui, work.session()),
                Self::Keys => keys::show(ui),
                Self::Palette(palette) => palette.show(ui, work),
                Self::NeedsDriver { name, .. } => needs_driver(ui, name),
                Self::Moved { road, recovering, .. } => moved(ui, road, *recovering),
            }
        });
        let closed = shown.should_close().then_some(DialogAnswer::Cancel);
        let Some(answer) = shown.inner.or(closed) else { return Some(self) };
        commands.push(self.command_for(answer));
        None
    }

    fn command_for(self, answer: DialogAnswer) -> Command {
        match (self, answer) {
            (_, DialogAnswer::Send(command)) => command,
            (Self::Moved { action, .. }, DialogAnswer::Accept) => Command::Browse(action),
            (Self::Moved { .. }, DialogAnswer::Other(_)) => Command::SetRecoveryAside,
            (Self::NeedsDriver { picture, .. }, DialogAnswer::Accept) => {
                Command::Browse(FileAction::FindDriver(picture))
            }
            (Self::TuneOptions, DialogAnswer::Accept) => Command::AutoTune,
            (Self::Unsaved(leaving), DialogAnswer::Accept) => Command::SaveAndLeave(leaving),
            (Self::Unsaved(leaving), DialogAnswer::Other(_)) => Command::DiscardAndLeave(leaving),
            _ => Command::Dismiss,
        }
    }
}

fn unsaved(ui: &mut Ui) -> Option<DialogAnswer> {
    ui.set_width(340.0);
    ui.heading("Save your changes?");
    ui.label("This session has changes that are not saved.");
    buttons(ui, "Save", &["Discard"], "Cancel")
}

fn needs_driver(ui: &mut Ui, name: &str) -> Option<DialogAnswer> {
    ui.set_width(440.0);
    ui.heading(format!("Where is {name}?"));
    ui.label(
        "The picture holds the road and the values, but not the driver's code. Show where that \
         file is, and the run is the same.",
    );
    buttons(ui, "Find the driver file…", &[], "Cancel")
}

fn moved(ui: &mut Ui, road: &Path, recovering: bool) -> Option<DialogAnswer> {
    ui.set_width(440.0);
    ui.heading(format!("Where is {}?", road.file_name().unwrap_or_default().display()));
    ui.label(format!(
        "The session's road is no longer at {}. Show where it is now, and the tuning and all \
         else are kept.",
        road.display()
    ));
    buttons(ui, "Find the road…", if recovering { &["Stop asking"] } else { &[] }, "Cancel")
}
