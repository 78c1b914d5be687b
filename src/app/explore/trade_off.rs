//! The fastest lap for each allowed error, to pick a tuning from.

use egui::{Align2, Label, Sense, Ui};
use egui_plot::{
    AxisHints, GridMark, Line, MarkerShape, Plot, PlotBounds, PlotPoint, PlotResponse, Points, Text,
};

use crate::analysis::tune::{TuneError, TuneRequest, Tuned, trade_off};
use crate::app::background::background;
use crate::app::theme::Palette;
use crate::app::widgets::{
    caption, command_button, decimals_for, grid_marks, heading, name_area, number, progress_bar,
    round_step,
};
use crate::app::{Command, Workspace, plots};
use crate::jobs::Job;
use crate::session::{Edit, Session};
use crate::sim::Setup;

const TITLE: &str = "Lap time against allowed error";
/// How near the pointer must be to a point to pick it, in points.
const REACH: f32 = 40.0;
/// The plot has this share of its span to spare beyond its outermost points.
const MARGIN: f64 = 0.12;

/// The best tuning for each of several errors, or why there are none.
type Curve = Result<Vec<Tuned>, TuneError>;

/// The pane that plots lap time against allowed error.
#[derive(Default)]
pub struct TradeOff {
    /// What the curve was, or is being, found for.
    request: Option<TuneRequest>,
    /// The search, while it lasts.
    job: Option<Job<Curve>>,
    curve: Option<Curve>,
}

impl TradeOff {
    /// Starts a new search, and forgets the last curve.
    pub fn find(&mut self, request: TuneRequest, ctx: &egui::Context) {
        let asked = request.clone();
        let job = background(ctx).start("The search for the curve", move |progress, report| {
            report(trade_off(&asked, progress))
        });
        *self = Self { request: Some(request), job: Some(job), curve: None };
    }

    /// Takes the curve, once it has been found.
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
        let Some(asked) = &self.request else { return false };
        let scenario = session.scenario.with_tuning(asked.tuning().clone());
        let now = Session { scenario, ..session.clone() }.tune_request([]);
        *asked == TuneRequest { goal: asked.goal, ..now }
    }

    /// The row over the plot.
    pub fn controls(&self, ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
        ui.label(heading(ui, TITLE));
        if let Some(job) = &self.job {
            progress_bar(ui, &job.progress);
        } else if !self.is_of(work.session()) || matches!(self.curve, Some(Err(_))) {
            command_button(ui, Command::FindTradeOff, commands);
        } else {
            let hint = if work.session().tune_options.robust {
                "The error is the worst of seven conditions. Click a point to take it."
            } else {
                "Click a point to take it."
            };
            ui.add(Label::new(caption(hint)).truncate());
        }
    }

    /// The tunings to plot, or else why there are none.
    fn tunings(&self, session: &Session) -> Result<&[Tuned], String> {
        let Some(curve) = &self.curve else { return Err("Searching…".into()) };
        if !self.is_of(session) {
            return Err("The road, the car or the options have changed since.".into());
        }
        let tunings = curve.as_ref().map_err(|error| format!("There is no curve: {error}."))?;
        if tunings.is_empty() {
            let advice = "Auto-tune says what stands in the way.";
            return Err(format!("No tuning was found within four times ErrorBound. {advice}"));
        }
        Ok(tunings)
    }

    /// Draws the plot, and gives the setup under the pointer.
    pub fn show(
        &self,
        ui: &mut Ui,
        work: &Workspace,
        commands: &mut Vec<Command>,
    ) -> Option<Setup> {
        let tunings = match self.tunings(work.session()) {
            Ok(tunings) => tunings,
            Err(why) => {
                ui.add_sized(ui.available_size(), Label::new(caption(why)));
                return None;
            }
        };
        let points: Vec<_> = tunings.iter().map(point_of).collect();
        let shown = plot(ui, &points, NowMarker::find(work, tunings));
        name_area(&shown.response, TITLE);

        let pointer = shown.response.hover_pos()?;
        let on_screen = |tuned: &Tuned| shown.transform.position_from_point(&point_of(tuned));
        let away = |tuned: &Tuned| on_screen(tuned).distance(pointer);
        let nearest = tunings.iter().min_by(|a, b| away(a).total_cmp(&away(b)))?;
        if away(nearest) >= REACH {
            return None;
        }
        ui.painter().circle_stroke(on_screen(nearest), 8.0, (1.5, Palette::of(ui).strong));
        let tip = format!("{:.2} s, worst error {:.2} m", nearest.time_s, nearest.error_m);
        if shown.response.on_hover_text_at_pointer(tip).clicked() {
            commands.push(Edit::Tuned(nearest.tuning.clone().into()).into());
        }
        Some(work.session().scenario.setup.with_tuning(nearest.tuning.clone()))
    }
}

/// The error is across, and the time is up.
fn point_of(tuned: &Tuned) -> PlotPoint {
    PlotPoint::new(tuned.error_m, tuned.time_s)
}

/// Where the session's own tuning stands on the plot.
#[derive(Clone, Copy)]
struct NowMarker {
    at: PlotPoint,
    label: &'static str,
}

impl NowMarker {
    /// `None` if the tuning is not on the curve, and its run does not finish.
    fn find(work: &Workspace, tunings: &[Tuned]) -> Option<Self> {
        let tuning = &work.session().scenario.setup.tuning;
        if let Some(taken) = tunings.iter().find(|tuned| tuned.tuning == *tuning) {
            return Some(Self { at: point_of(taken), label: "Now" });
        }
        let summary = Some(&work.run()?.summary).filter(|summary| summary.finished())?;
        let at = PlotPoint::new(summary.errors?.max_m, summary.ending.time_s);
        Some(Self { at, label: "Now, as set" })
    }
}

fn plot(ui: &mut Ui, points: &[PlotPoint], now: Option<NowMarker>) -> PlotResponse<()> {
    let palette = Palette::of(ui);
    let all = || points.iter().copied().chain(now.map(|now| now.at));
    let widest_m = (1.0 + MARGIN) * all().map(|point| point.x).fold(0.0, f64::max);
    let fastest_s = all().map(|point| point.y).fold(f64::INFINITY, f64::min);
    let slowest_s = all().map(|point| point.y).fold(0.0, f64::max);
    let margin_s = (MARGIN * (slowest_s - fastest_s)).max(0.1);
    let bounds =
        PlotBounds::from_min_max([0.0, fastest_s - margin_s], [widest_m, slowest_s + margin_s]);

    let step_m = round_step(bounds.width() / 6.0);
    let step_s = round_step(bounds.height() / 3.5);
    let axis = |hints: AxisHints<'static>, step: f64, unit: &'static str| {
        let label = move |mark: GridMark, _: &_| {
            format!("{} {unit}", number(mark.value, decimals_for(step)))
        };
        palette.axis(hints.formatter(label))
    };
    let frame = plots::still(Plot::new("trade-off"), palette)
        .sense(Sense::CLICK)
        .custom_x_axes(axis(AxisHints::new_x(), step_m, "m"))
        .custom_y_axes(axis(AxisHints::new_y().min_thickness(56.0), step_s, "s"))
        .x_grid_spacer(move |input| grid_marks(&input, step_m))
        .y_grid_spacer(move |input| grid_marks(&input, step_s));
    frame.show(ui, |plot| {
        plot.set_plot_bounds(bounds);
        plot.line(Line::new("", points).color(palette.accent).width(1.5).allow_hover(false));
        plot.points(Points::new("", points).color(palette.accent).radius(4.0).allow_hover(false));
        if let Some(NowMarker { at, label }) = now {
            let marker = Points::new("", [at.x, at.y]).shape(MarkerShape::Diamond).radius(6.0);
            plot.points(marker.color(palette.strong).allow_hover(false));
            let above = PlotPoint::new(at.x, at.y + 0.25 * margin_s);
            let text = Text::new("", above, caption(label)).anchor(Align2::CENTER_BOTTOM);
            plot.text(text.color(palette.strong));
        }
    })
}
