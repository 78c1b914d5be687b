//! What the map shows, from the ground up.

use glam::DVec2;

use super::canvas::Canvas;
use crate::app::Workspace;
use crate::app::overlay_runs::{OverlayKind, overlay_runs};
use crate::sim::Run;
use crate::telemetry::Signal;

/// The values that the trail's colours run between.
pub fn trail_range(run: &Run, signal: Signal) -> [f32; 2] {
    let [low, high] = run.frames.series(signal).extremes(0..run.frames.len()).unwrap_or([0.0, 1.0]);
    // Differences too small to print are too small to colour.
    let min_range = 0.1_f32.powi(signal.quantity().decimals() as i32);
    [low, high.max(low + min_range)]
}

impl Canvas {
    /// Draws everything on the map that does not answer the pointer.
    pub fn draw(&self, work: &Workspace) {
        let scenario = &work.session().scenario;
        let network = &scenario.network;
        let course = work.run().and_then(|run| run.course.as_deref());
        self.roads(work.scenario_to_draw(), course);
        if let Some((building, run)) = work.building.zip(work.run()) {
            self.control_points(network);
            self.building(building, run);
            self.start(run);
            return;
        }
        if let Some(course) = course {
            self.alternative_routes(course);
            self.path(&course.path);
            self.direction_arrows(&course.centre_line);
        }

        let overlay_runs = overlay_runs(work, self.palette);
        let (previews, others): (Vec<_>, Vec<_>) =
            overlay_runs.iter().partition(|overlay| matches!(overlay.kind, OverlayKind::Preview));
        for overlay in others {
            self.trail(overlay.frames, 1.0, |_| overlay.colour);
        }
        if let Some(run) = work.run() {
            self.signal_trail(run, work.view.trail);
        }
        for overlay in previews {
            self.trail(overlay.frames, 1.0, |_| overlay.colour);
        }

        self.control_points(network);
        self.props(&scenario.scenery, course, &finding_places_m(work));
        self.overlay_cars(work, &overlay_runs);
        self.cars(work);
    }

    /// Draws a run's trail, coloured by the value of a signal.
    fn signal_trail(&self, run: &Run, signal: Signal) {
        let values = run.frames.series(signal).values();
        let [low, high] = trail_range(run, signal);
        self.trail(&run.frames, 1.5, |index| {
            let value = values[index];
            if value.is_nan() {
                self.palette.weak
            } else {
                self.palette.heat((value - low) / (high - low))
            }
        });
    }
}

/// The places of the findings that get a pin.
fn finding_places_m(work: &Workspace) -> Vec<DVec2> {
    let Some(driven) = work.driven() else { return Vec::new() };
    let harmful = driven.findings.iter().filter(|finding| finding.does_harm());
    harmful.filter_map(|finding| Some(driven.run.frames.get(finding.frame)?.position())).collect()
}
