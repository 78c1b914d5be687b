//! The map or some plots as the window has them, under a line that says what they are of.

use std::time::Duration;

use egui::{CentralPanel, Frame, Label, Margin, Panel, RichText, Ui};

use super::{Scene, verdict};
use crate::app::background::background;
use crate::app::map::Map;
use crate::app::theme::{self, Palette};
use crate::app::widgets::{caption, heading, show_speeds_in, split_row};
use crate::app::{Workspace, plots};
use crate::session::{Chart, OpenedSession, Review};
use crate::sim::{KeyFigure, SimError};

/// The share of the height that the plots take, under a map.
const PLOTS_SHARE: f32 = 0.36;

/// A scene that has been driven, and can be drawn at any of its frames.
pub struct MapAndPlots {
    work: Workspace,
    review: Review,
    map: Option<Map>,
    /// A text that stands in the heading, in place of the run's time and error.
    pub clock: Option<String>,
}

impl MapAndPlots {
    /// Drives the scene. The picture has the `charts`, under the map if `with_map` is set.
    pub fn new(
        ctx: &egui::Context,
        scene: &Scene,
        with_map: bool,
        charts: &[Chart],
    ) -> Result<Self, SimError> {
        let mut work = Workspace::new(
            OpenedSession::of(scene.session.clone(), scene.view.clone()),
            background(ctx),
        );
        work.view.charts = charts.into();
        work.sync(Duration::MAX, false);
        let Some(driven) = work.driven() else {
            return Err(work.failure().unwrap_or(SimError::Cancelled));
        };
        let review = Review::of(&scene.session, driven.run.clone(), None);
        Ok(Self { work, review, map: with_map.then(Map::still), clock: None })
    }

    pub fn review(&self) -> &Review {
        &self.review
    }

    pub fn seek(&mut self, frame: usize) {
        self.work.seek(frame);
    }

    pub fn show(&mut self, ui: &mut Ui) {
        show_speeds_in(ui, self.work.view.speed_unit);
        let palette = Palette::of(ui);
        let panel = Frame::new().fill(palette.panel).inner_margin(Margin::symmetric(10, 5));
        Panel::top("heading").frame(panel).resizable(false).show(ui, |ui| self.header(ui));
        let plots = |ui: &mut Ui, work: &mut Workspace| {
            plots::charts(ui, work, ui.available_height(), true, &mut Vec::new())
        };
        let Some(map) = &mut self.map else {
            CentralPanel::default().frame(panel).show(ui, |ui| plots(ui, &mut self.work));
            return;
        };
        if !self.work.view.charts.is_empty() {
            let height = ui.available_height() * PLOTS_SHARE;
            Panel::bottom("plots")
                .frame(panel)
                .exact_size(height)
                .show(ui, |ui| plots(ui, &mut self.work));
        }
        CentralPanel::default()
            .frame(Frame::new().fill(palette.ground))
            .show(ui, |ui| map.show(ui, &mut self.work, &mut Vec::new()));
    }

    /// Names the road and the conditions, and gives the verdict.
    fn header(&self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        let run = &self.review.run;
        let result = |ui: &mut Ui| {
            let time = KeyFigure::Time.text(run);
            let worst = KeyFigure::WorstError.text(run);
            ui.label(self.clock.clone().unwrap_or(format!("{time}, worst error {worst}")));
            let colour = if run.passed() { palette.pass } else { palette.fail };
            ui.label(
                RichText::new(verdict::word(run.passed())).font(theme::bold(12.5)).color(colour),
            );
        };
        split_row(ui, 18.0, result, |ui| {
            ui.add(Label::new(heading(ui, self.review.road())).truncate());
        });
        ui.add(Label::new(caption(self.review.setting())).truncate());
    }
}
