//! The map or some plots as the window has them, under a line that says what they are of.

use std::time::Duration;

use egui::{CentralPanel, Frame, Label, Margin, Panel, RichText, Ui};

use super::Scene;
use crate::app::background::background;
use crate::app::map::Map;
use crate::app::theme::{self, Palette};
use crate::app::widgets::{caption, heading, split_row};
use crate::app::{Workspace, plots};
use crate::session::OpenedSession;
use crate::session::{Chart, Review};
use crate::sim::SimError;

pub struct MapAndPlots {
    work: Workspace,
    review: Review,
    map: Option<Map>,
    /// Stands in the heading, in place of the verdict.
    pub clock: Option<String>,
}

impl MapAndPlots {
    pub fn new(
        ctx: &egui::Context,
        scene: &Scene,
        map: bool,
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
        Ok(Self { work, review, map: map.then(Map::still), clock: None })
    }

    pub fn review(&self) -> &Review {
        &self.review
    }

    pub fn seek(&mut self, frame: usize) {
        self.work.seek(frame);
    }

    pub fn show(&mut self, ui: &mut Ui) {
        crate::app::widgets::show_speeds_in(ui, self.work.view.speed_unit);
        let (palette, review) = (Palette::of(ui), &self.review);
        let panel = Frame::new().fill(palette.panel).inner_margin(Margin::symmetric(10, 5));
        Panel::top("heading").frame(panel).resizable(false).show(ui, |ui| {
            let (word, colour) =
                if review.run.passed() { ("Pass", palette.pass) } else { ("Fail", palette.fail) };
            let verdict = |ui: &mut Ui| {
                let [time, worst, _] = Review::figure_texts(&review.run);
                ui.label(self.clock.clone().unwrap_or(format!("{time}, worst error {worst}")));
                ui.label(RichText::new(word).font(theme::bold(12.5)).color(colour));
            };
            split_row(ui, 18.0, verdict, |ui| {
                _ = ui.add(Label::new(heading(ui, review.road())).truncate())
            });
            ui.add(Label::new(caption(review.setting())).truncate());
        });
        let plots = |ui: &mut Ui, work: &mut Workspace| {
            plots::charts(ui, work, ui.available_height(), true, &mut Vec::new())
        };
        let Some(map) = &mut self.map else {
            return drop(
                CentralPanel::default().frame(panel).show(ui, |ui| plots(ui, &mut self.work)),
            );
        };
        if !self.work.view.charts.is_empty() {
            let height = ui.available_height() * 0.36;
            Panel::bottom("plots")
                .frame(panel)
                .exact_size(height)
                .show(ui, |ui| plots(ui, &mut self.work));
        }
        CentralPanel::default()
            .frame(Frame::new().fill(palette.ground))
            .show(ui, |ui| map.show(ui, &mut self.work, &mut Vec::new()));
    }
}
