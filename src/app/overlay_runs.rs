//! The other drives that are drawn beside the run.

use egui::Color32;

use super::Workspace;
use super::theme::Palette;
use crate::analysis::DriveLog;
use crate::telemetry::{Recording, Signal};

/// A drive that is drawn on the map and the plots, beside the run.
pub struct OverlayRun<'a> {
    /// What the legends call it.
    pub name: &'a str,
    pub colour: Color32,
    pub frames: &'a Recording,
    pub kind: OverlayKind<'a>,
}

/// Where an overlay comes from.
#[derive(Clone, Copy)]
pub enum OverlayKind<'a> {
    /// The run from before the last change.
    Ghost,
    /// A run that the user is offered.
    Preview,
    /// A ticked stash, with its time gap along this run.
    Stash(&'a Recording),
    /// A drive that was logged in the game.
    Log(&'a DriveLog),
}

impl<'a> OverlayRun<'a> {
    /// The frames that have a signal, if it is one that this overlay draws. Of a plot's lines a
    /// run draws just the `main` one.
    pub fn source(&self, signal: Signal, main: bool) -> Option<&'a Recording> {
        match (self.kind, signal) {
            (OverlayKind::Log(log), _) => log.shows(signal).then_some(self.frames),
            (OverlayKind::Stash(gaps), Signal::TimeGap) => Some(gaps),
            (_, Signal::Gap | Signal::TimeGap) => None,
            _ => main.then_some(self.frames),
        }
    }
}

/// Every overlay, in the order in which they are drawn.
pub fn overlay_runs<'a>(work: &'a Workspace, palette: &Palette) -> Vec<OverlayRun<'a>> {
    let mut all = Vec::new();
    let mut add = |name, colour, frames, kind| all.push(OverlayRun { name, colour, frames, kind });
    if let Some(ghost) = work.ghost() {
        add("Ghost", palette.ghost, &ghost.frames, OverlayKind::Ghost);
    }
    if let Some(driven) = work.driven() {
        for stash in &driven.stashes {
            let colour = palette.stash(stash.number);
            add(&stash.name, colour, &stash.run.frames, OverlayKind::Stash(&stash.gaps));
        }
        if let Some(log) = &work.session().log
            && let Some(matched) = &driven.log
        {
            add("Log", palette.log, &matched.comparison.frames, OverlayKind::Log(&log.drive));
        }
    }
    let previews = &work.previews;
    if let Some((_, run)) = previews.remedy.and_then(|finding| work.cure(finding)) {
        add("Remedy", palette.pass, &run.frames, OverlayKind::Preview);
    }
    if let Some(run) = &previews.best_so_far {
        add("Best so far", palette.pass, &run.frames, OverlayKind::Preview);
    }
    if let Some(run) = &previews.hover_preview {
        add("Preview", palette.pass, &run.frames, OverlayKind::Preview);
    }
    all.retain(|overlay| !overlay.frames.is_empty());
    all
}
