//! Moving the cursor along a run.

use crate::session::View;
use crate::telemetry::Recording;

/// The speeds of playback, as multiples of real time.
pub const PLAY_SPEEDS: [f64; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// The index of 1.0 among them.
const REAL_TIME: usize = 3;
/// When zoomed plots turn the page, the cursor lands this share of their width from the edge.
const PAGE_MARGIN: f64 = 0.1;

/// How the cursor moves. Where it stands is in the [`View`], since that is saved.
pub struct Playback {
    /// An index into [`PLAY_SPEEDS`].
    pub speed: usize,
    /// While playing, how far playback is past the cursor, in frames.
    frames_ahead: Option<f64>,
    /// The place on the road that the cursor keeps to while the run changes under it.
    anchor_m: Option<f64>,
}

impl Default for Playback {
    fn default() -> Self {
        Self { speed: REAL_TIME, frames_ahead: None, anchor_m: None }
    }
}

fn last_frame(frames: Option<&Recording>) -> usize {
    frames.map_or(0, |frames| frames.len().saturating_sub(1))
}

impl Playback {
    pub fn is_playing(&self) -> bool {
        self.frames_ahead.is_some()
    }

    pub(in crate::app) fn change_speed(&mut self, steps: isize) {
        self.speed = self.speed.saturating_add_signed(steps).min(PLAY_SPEEDS.len() - 1);
    }

    pub(in crate::app) fn pause(&mut self) {
        self.frames_ahead = None;
    }

    /// From the last frame it starts again at the first.
    pub(super) fn play(&mut self, view: &mut View, frames: Option<&Recording>) {
        self.frames_ahead = Some(0.0);
        if view.frame == last_frame(frames) {
            self.seek(view, frames, 0);
        }
    }

    /// Stops, and shows the whole run with the cursor at its start.
    pub(super) fn rewind(&mut self, view: &mut View) {
        self.pause();
        self.anchor_m = None;
        view.frame = 0;
        view.zoom = None;
    }

    pub(super) fn seek(&mut self, view: &mut View, frames: Option<&Recording>, frame: usize) {
        view.frame = frame.min(last_frame(frames));
        self.anchor_m = None;
        // Zoomed plots turn the page when the cursor leaves them.
        let Some(frame) = frames.and_then(|frames| frames.get(view.frame)) else { return };
        let place = view.axis.of(frame);
        if let Some([from, to]) = view.zoom
            && !(from..=to).contains(&place)
        {
            let share = if place > to { PAGE_MARGIN } else { 1.0 - PAGE_MARGIN };
            let start = (place - (to - from) * share).max(0.0);
            view.zoom = Some([start, start + to - from]);
        }
    }

    /// Keeps the cursor at its place on the road, which was `cursor_m` into the run before this one.
    pub(super) fn keep_place(
        &mut self,
        view: &mut View,
        cursor_m: Option<f64>,
        frames: &Recording,
    ) {
        self.anchor_m = self.anchor_m.or(cursor_m);
        if let Some(anchor_m) = self.anchor_m {
            view.frame = frames.reaching(anchor_m, |frame| frame.tracking.distance_m);
        }
        view.frame = view.frame.min(last_frame(Some(frames)));
    }

    /// Moves playback on by some of the user's time.
    pub(super) fn advance(&mut self, view: &mut View, frames: Option<&Recording>, elapsed_s: f64) {
        let Some(ahead) = self.frames_ahead else { return };
        let dt_s = frames.and_then(|frames| frames.get(view.frame)).map_or(1.0, |frame| frame.dt_s);
        let ahead = ahead + elapsed_s * PLAY_SPEEDS[self.speed] / dt_s;
        let next = view.frame + ahead as usize;
        let stop = frames
            .filter(|_| view.breakpoint.pauses)
            .and_then(|frames| view.breakpoint.first_among(frames, view.frame + 1..=next));
        self.seek(view, frames, stop.unwrap_or(next));
        let goes_on = stop.is_none() && view.frame < last_frame(frames);
        self.frames_ahead = goes_on.then_some(ahead.fract());
    }
}
