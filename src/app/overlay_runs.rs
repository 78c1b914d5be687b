//! The other drives that are drawn beside the run.

use egui::Color32;

use super::Workspace;
use super::theme::Palette;
use crate::analysis::DriveLog;
use crate::telemetry::{Recording, Signal};

pub struct OverlayRun<'a> {
    pub name: &'a str,
    pub colour: Color32,
    pub frames: &'a Recording,
    pub kind: OverlayKind<'a>,
}

#[derive(Clone, Copy)]
pub enum OverlayKind<'a> {
    /// The run from before the last change.
    Ghost,
    /// A run that the user is offered.
    Preview,
    /// With its time gap along this run.
    Stash(&'a Recording),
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

/// From the bottom of the picture to the top.
pub fn overlay_runs<'a>(work: &'a Workspace, palette: &Palette) -> Vec<OverlayRun<'a>> {
    let mut all = Vec::new();
    let mut add = |name, colour, frames, kind| all.push(OverlayRun { name, colour, frames, kind });
    work.ghost().inspect(|ghost| add("Ghost", palette.ghost, &ghost.frames, OverlayKind::Ghost));
    if let Some(driven) = work.driven() {
        for stash in &driven.stashes {
            add(
                &stash.name,
                palette.stash(stash.number),
                &stash.run.frames,
                OverlayKind::Stash(&stash.gaps),
            );
        }
        if let Some((log, (comparison, _))) = work.session().log.as_ref().zip(driven.log.as_ref()) {
            add("Log", palette.log, &comparison.frames, OverlayKind::Log(&log.drive));
        }
    }
    work.previews
        .remedy
        .and_then(|finding| work.cure(finding))
        .inspect(|(_, run)| add("Remedy", palette.pass, &run.frames, OverlayKind::Preview));
    for (name, run) in
        [("Best so far", &work.previews.best_so_far), ("Preview", &work.previews.hover_preview)]
    {
        run.as_ref().inspect(|run| add(name, palette.pass, &run.frames, OverlayKind::Preview));
    }
    all.retain(|overlay| !overlay.frames.is_empty());
    all
}
