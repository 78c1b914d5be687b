//! The fastest lap for each allowed error, to pick a tuning from.

use egui::{Label, Sense, Ui};
use egui_plot::{
    AxisHints, GridMark, Line, MarkerShape, Plot, PlotBounds, PlotPoint, Points, Text,
};

use crate::analysis::tune::{TuneError, TuneRequest, Tuned, trade_off};
use crate::app::background::background;
use crate::app::theme::Palette;
use crate::app::widgets::{
    caption, decimals_for, grid_marks, heading, name_area, number, progress_bar, round_step,
};
use crate::app::{Command, Workspace};
use crate::jobs::Job;
use crate::session::Edit;
use crate::session::Session;
use crate::sim::Setup;
use crate::telemetry::Outcome;

type Curve = Result<Vec<Tuned>, TuneError>;

#[derive(Default)]
pub struct TradeOff {
    request: Option<TuneRequest>,
    job: Option<Job<Curve>>,
    curve: Option<Curve>,
}

impl TradeOff {
    pub fn find(&mut self, request: TuneRequest, ctx: &egui::Context) {
        let asked = request.clone();
        let job = background(ctx).start("The search for the curve", move |progress, report| {
            report(trade_off(&asked, progress))
        });
        *self = Self { request: Some(request), job: Some(job), curve: None };
    }

    pub fn update(&mut self, ctx: &egui::Context) {
        if let Some(curve) = self.job.as_mut().and_then(|job| job.take().pop()) {
            self.curve = Some(curve);
            self.job = None;
            ctx.request_repaint();
        } else if self.job.take_if(|job| job.done()).is_some() {
            // It has panicked, and the pane offers to try again.
            self.curve = Some(Err(TuneError::Cancelled));
        }
    }

    /// It was found for this road, car, conditions and options. The tuning may have moved on.
    pub fn is_of(&self, session: &Session) -> bool {
        self.request.as_ref().is_some_and(|asked| {
            let now = Session {
                scenario: session.scenario.with_tuning(asked.roads[0].setup.tuning.clone()),
                ..session.clone()
            }
            .tune_request([]);
            *asked == TuneRequest { goal: asked.goal, ..now }
        })
    }

    pub fn controls(&mut self, ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
        ui.label(heading(ui, "Lap time against allowed error"));
        if let Some(job) = &self.job {
            progress_bar(ui, &job.progress);
        } else if !self.is_of(work.session()) || matches!(self.curve, Some(Err(_))) {
            commands.extend(
                ui.button(Command::FindTradeOff.title()).clicked().then_some(Command::FindTradeOff),
            );
        } else {
            let robust = if work.session().tune_options.robust {
                "The error is the worst of seven conditions. "
            } else {
                ""
            };
            ui.add(Label::new(caption(format!("{robust}Click a point to take it."))).truncate());
        }
    }

    /// Gives the setup under the pointer.
    pub fn show(
        &self,
        ui: &mut Ui,
        work: &Workspace,
        commands: &mut Vec<Command>,
    ) -> Option<Setup> {
        let curve = match &self.curve {
            None => Err("Searching…".into()),
            _ if !self.is_of(work.session()) => Err("The road, the car or the options have changed since.".into()),
            Some(Err(error)) => Err(format!("There is no curve: {error}.")),
            Some(Ok(curve)) if curve.is_empty() => Err("No tuning was found within four times ErrorBound. Auto-tune says what stands in the way.".into()),
            Some(Ok(curve)) => Ok(curve),
        };
        let curve = curve
            .inspect_err(|why: &String| {
                _ = ui.add_sized(ui.available_size(), Label::new(caption(why)))
            })
            .ok()?;

        let (palette, setup) = (Palette::of(ui), &work.session().scenario.setup);
        let points: Vec<_> = curve.iter().map(|tuned| [tuned.error_m, tuned.time_s]).collect();
        let taken = curve.iter().position(|tuned| tuned.tuning == setup.tuning);
        let finished = work
            .run()
            .filter(|run| run.summary.ending.outcome == Outcome::Finished && taken.is_none());
        let now =
            finished.and_then(|run| Some([run.summary.errors?.max_m, run.summary.ending.time_s]));
        let all = || points.iter().chain(&now);
        let most_m = 1.12 * all().map(|point| point[0]).fold(0.0, f64::max);
        let (low, high) = all().fold((f64::INFINITY, 0.0), |(low, high), point| {
            (point[1].min(low), point[1].max(high))
        });
        let margin_s = (0.12 * (high - low)).max(0.1);
        let steps = [round_step(most_m / 6.0), round_step((high - low + 2.0 * margin_s) / 3.5)];
        let axis = |hints: AxisHints<'static>, step: f64, unit: &'static str| {
            let label = move |mark: GridMark, _: &_| {
                format!("{} {unit}", number(mark.value, decimals_for(step)))
            };
            palette.axis(hints.formatter(label))
        };
        let plot = crate::app::plots::still(Plot::new("trade-off"), palette)
            .sense(Sense::CLICK)
            .custom_x_axes(axis(AxisHints::new_x(), steps[0], "m"))
            .custom_y_axes(axis(AxisHints::new_y().min_thickness(56.0), steps[1], "s"))
            .x_grid_spacer(move |input| grid_marks(&input, steps[0]))
            .y_grid_spacer(move |input| grid_marks(&input, steps[1]));
        let shown = plot.show(ui, |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max(
                [0.0, low - margin_s],
                [most_m, high + margin_s],
            ));
            plot.line(
                Line::new("", points.clone()).color(palette.accent).width(1.5).allow_hover(false),
            );
            plot.points(
                Points::new("", points.clone())
                    .color(palette.accent)
                    .radius(4.0)
                    .allow_hover(false),
            );
            if let Some(at) = taken.map(|index| points[index]).or(now) {
                plot.points(
                    Points::new("", vec![at])
                        .shape(MarkerShape::Diamond)
                        .color(palette.strong)
                        .radius(6.0)
                        .allow_hover(false),
                );
                let text = caption(if taken.is_some() { "Now" } else { "Now, as set" });
                plot.text(
                    Text::new("", PlotPoint::new(at[0], at[1] + 0.25 * margin_s), text)
                        .anchor(egui::Align2::CENTER_BOTTOM)
                        .color(palette.strong),
                );
            }
        });
        name_area(&shown.response, "Lap time against allowed error");

        let pointer = shown.response.hover_pos()?;
        let on_screen = |tuned: &Tuned| {
            shown.transform.position_from_point(&PlotPoint::new(tuned.error_m, tuned.time_s))
        };
        let away = |tuned: &Tuned| on_screen(tuned).distance(pointer);
        let tuned = curve
            .iter()
            .min_by(|a, b| away(a).total_cmp(&away(b)))
            .filter(|tuned| away(tuned) < 40.0)?;
        ui.painter().circle_stroke(on_screen(tuned), 8.0, (1.5, palette.strong));
        if shown
            .response
            .on_hover_text_at_pointer(format!(
                "{:.2} s, worst error {:.2} m",
                tuned.time_s, tuned.error_m
            ))
            .clicked()
        {
            commands.push(Edit::Tuned(tuned.tuning.clone().into()).into());
        }
        Some(setup.with_tuning(tuned.tuning.clone()))
    }
}
