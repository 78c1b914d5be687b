//! The maps of a review: the whole route, and one place closely. Nothing in them answers the pointer.

use egui::{Align, Align2, Layout, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};
use glam::DVec2;

use super::car::Figure;
use super::layers::Canvas;
use super::overlay::{corner, scale_bar};
use super::viewport::Viewport;
use crate::app::theme::{self, Palette};
use crate::app::widgets::{caption, heat_bar, swatch};
use crate::session::{Camera, Review};
use crate::sim::{Run, error_text};
use crate::telemetry::{Frame, Outcome, Signal};

fn canvas(ui: &Ui, rect: Rect, camera: Camera, review: &Review) -> Canvas {
    crate::app::widgets::show_speeds_in(ui, review.unit);
    let canvas = Canvas {
        painter: ui.painter_at(rect),
        viewport: Viewport { camera, rect },
        palette: Palette::of(ui),
    };
    canvas.painter.rect_filled(rect, 6, canvas.palette.ground);
    canvas
}

fn row(rect: Rect, at_top: bool) -> Rect {
    let top = if at_top { rect.top() + 6.0 } else { rect.bottom() - 24.0 };
    Rect::from_x_y_ranges(rect.x_range().shrink(10.0), top..=top + 18.0)
}

impl Canvas {
    /// Colours run to the bound or beyond, so that a run that keeps well within it looks so.
    fn error_trail(&self, run: &Run, half_width: f32, most_m: f32) {
        let errors = run.frames.series(Signal::Error).values();
        self.trail(&run.frames, half_width, |index| self.palette.heat(errors[index] / most_m));
    }

    /// A word on a backing, to one side of a place and within the view.
    pub(super) fn tag(&self, place: egui::Pos2, away: Vec2, text: &str, colour: egui::Color32) {
        let text = self.painter.layout_no_wrap(text.into(), theme::bold(11.5), colour);
        let size = text.size() + vec2(8.0, 2.0);
        let room = self.viewport.rect.shrink2(size / 2.0 + vec2(2.0, 24.0));
        let centre = (place + away + away.normalized() * size / 2.0).max(room.min).min(room.max);
        self.painter.rect_filled(
            Rect::from_center_size(centre, size),
            3,
            self.palette.ground.gamma_multiply(0.9),
        );
        self.painter.galley(centre - text.size() / 2.0, text, colour);
    }
}

/// The camera of a close look. It is the same before and after.
pub fn close_camera(review: &Review, size: Vec2) -> Option<Camera> {
    let ((frame, _), setup) = (review.place()?, &review.session.scenario.setup);
    let (foot, error_m) = (foot_of(&review.run, frame)?, frame.tracking.offset_m.abs());
    let wheelbase_m = f64::from(setup.vehicle.wheelbase_m());
    let span_m =
        (if frame.local.action.is_some() { 14.0 } else { 7.0 } * wheelbase_m).max(5.0 * error_m);
    Some(Camera::at(foot.midpoint(frame.position()), f64::from(size.min_elem()) / span_m))
}

/// The place on the centre line that a frame's error is measured from.
fn foot_of(run: &Run, frame: &Frame) -> Option<DVec2> {
    Some(
        run.course
            .as_ref()?
            .centre_line
            .nearest(frame.pose.position_m.into())
            .station
            .position
            .truncate(),
    )
}

/// `close` is the view of the close look, to be marked.
pub fn overview(ui: &mut Ui, rect: Rect, review: &Review, close: Option<(Camera, Vec2)>) {
    let Review { run, session, .. } = review;
    let (network, course) = (&session.scenario.network, run.course.as_deref());
    let stations = course
        .iter()
        .flat_map(|course| course.centre_line.stations())
        .map(|station| station.position.truncate());
    let stations =
        stations.chain(course.is_none().then(|| network.outlines().bounds).into_iter().flatten());
    let ends = run
        .frames
        .last()
        .map(Frame::position)
        .into_iter()
        .chain(run.start.map(|start| start.position_m.truncate()));
    let camera = Camera::over(
        stations.chain(ends),
        DVec2::new((rect.width() - 64.0).into(), (rect.height() - 96.0).into()),
    );
    let canvas = canvas(ui, rect, camera, review);
    let (palette, bound_m) = (canvas.palette, session.scenario.setup.conditions.error_bound);
    let most_m = run.summary.errors.map_or(0.0, |errors| errors.max_m as f32).max(bound_m);

    canvas.roads(&session.scenario, course);
    course.inspect(|course| canvas.arrows(&course.centre_line));
    canvas.error_trail(run, 1.5, most_m);
    canvas.props(&session.scenario.scenery, course, &[]);
    canvas.start(run);
    let outward = |place: egui::Pos2| {
        Some((place - rect.center()).normalized())
            .filter(|way| way.y.abs() > 0.4)
            .unwrap_or(Vec2::DOWN)
    };
    if let Some(start) =
        run.start.map(|start| canvas.viewport.to_screen(start.position_m.truncate()))
    {
        canvas.tag(start, outward(start) * 11.0, "Start", palette.weak);
    }
    if let Some((camera, size)) = close {
        let size =
            (size * canvas.viewport.points(1.0 / camera.points_per_m)).max(Vec2::splat(18.0));
        let view = Rect::from_center_size(canvas.viewport.to_screen(camera.centre_m), size);
        canvas.painter.rect_stroke(view, 2, Stroke::new(1.5, palette.strong), StrokeKind::Outside);
    }
    if let Some(frame) = run.worst_frame().filter(|frame| !run.passed() || frame.error_m() >= 0.005)
    {
        let (place, colour) = (
            canvas.viewport.to_screen(frame.position()),
            if run.passed() { palette.text } else { palette.fail },
        );
        let text = match run.summary.ending.outcome {
            Outcome::Finished => {
                format!("Worst {}", error_text(frame.error_m(), bound_m))
            }
            outcome => outcome.title().into(),
        };
        canvas.painter.circle_stroke(place, 5.0, Stroke::new(1.5, colour));
        // The name of a box that ended the run stands on the inner side.
        let blocked = run.frames.last().is_some_and(|last| last.local.action.is_some())
            || run.summary.ending.outcome == Outcome::Collided;
        canvas.tag(place, outward(place) * if blocked { 15.0 } else { -15.0 }, &text, colour);
    }
    session.bookmarks.iter().for_each(|bookmark| _ = canvas.note(bookmark));

    let from_left = Layout::left_to_right(Align::Center);
    if !run.frames.is_empty() {
        corner(ui, &canvas, row(rect, true), from_left, |ui| {
            ui.label(caption(if review.before.is_some() { "Error, after" } else { "Error" }));
            heat_bar(ui, "0", &format!("{most_m:.2} m"));
        });
    }
    corner(ui, &canvas, row(rect, false), from_left, |ui| scale_bar(ui, &canvas));
}

/// The frame in which a run is furthest from the line, of those near the middle of the view.
fn frame_in_view<'a>(run: &'a Run, canvas: &Canvas) -> Option<&'a Frame> {
    let middle = canvas.viewport.rect.shrink2(canvas.viewport.rect.size() * 0.2);
    let seen = run.frames
        [..run.summary.ending.left_at.map_or(run.frames.len(), |left_at| left_at + 1)]
        .iter();
    let seen = seen.filter(|frame| middle.contains(canvas.viewport.to_screen(frame.position())));
    seen.max_by(|a, b| a.error_m().total_cmp(&b.error_m()))
}

/// One run at the review's place. `own` says that the place is this run's worst.
pub fn close_look(
    ui: &mut Ui,
    rect: Rect,
    review: &Review,
    camera: Camera,
    (run, own): (&Run, bool),
    title: &str,
) {
    let (canvas, setup) = (canvas(ui, rect, camera, review), &run.scenario.setup);
    let (palette, bound_m) = (canvas.palette, setup.conditions.error_bound);
    let is_before = !std::ptr::eq(run, &*review.run);
    let colour = if is_before { palette.before } else { palette.signal(Signal::Error) };
    canvas.roads(&run.scenario, review.run.course.as_deref());
    if let Some(course) = &review.run.course {
        canvas.corridor(&course.centre_line, bound_m.into());
    }
    canvas.trail(&run.frames, 1.3, |_| colour);
    canvas.props(&run.scenario.scenery, run.course.as_deref(), &[]);

    let frame = if own { run.worst_frame() } else { frame_in_view(run, &canvas) };
    if let Some((frame, foot)) = frame.and_then(|frame| Some((frame, foot_of(run, frame)?))) {
        let figure = Figure::new(&canvas, &setup.vehicle, frame.position(), frame.pose.yaw_rad);
        let outline = figure.outline(&setup.vehicle);
        canvas.painter.add(Shape::convex_polygon(
            outline,
            colour.gamma_multiply(0.18),
            Stroke::new(1.2, colour),
        ));
        let right_m = frame.facing().perp_dot(frame.position() - foot);
        let (foot, error_m) = (canvas.viewport.to_screen(foot), frame.error_m());
        canvas.painter.line_segment([foot, figure.centre], Stroke::new(2.0, palette.strong));
        canvas.painter.circle_filled(figure.centre, 2.5, palette.strong);
        let aside = figure.forward.rot90() * -(right_m.signum() as f32);
        let (text, fails) = match run.summary.ending.outcome {
            ending @ (Outcome::Collided | Outcome::Stalled | Outcome::DriverError) if own => {
                (ending.title().into(), true)
            }
            _ if frame.local.shift_m != 0.0 => {
                (format!("Passing, {}", error_text(error_m, bound_m)), error_m > bound_m.into())
            }
            _ => (error_text(error_m, bound_m), error_m > bound_m.into()),
        };
        let ink = if fails { palette.fail } else { palette.strong };
        let clear = canvas.viewport.points(f64::from(setup.vehicle.chassis_width) / 2.0) + 8.0;
        canvas.tag(figure.centre, aside * clear, &text, ink);
    } else {
        canvas.painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            "The car never got here",
            theme::bold(12.5),
            palette.strong,
        );
    }
    if !is_before {
        review.session.bookmarks.iter().for_each(|bookmark| _ = canvas.note(bookmark));
    }

    corner(ui, &canvas, row(rect, true), Layout::left_to_right(Align::Center), |ui| {
        swatch(ui, colour);
        ui.add(
            egui::Label::new(
                egui::RichText::new(title).font(theme::bold(11.5)).color(palette.strong),
            )
            .truncate(),
        );
    });
    corner(ui, &canvas, row(rect, false), Layout::left_to_right(Align::Center), |ui| {
        scale_bar(ui, &canvas)
    });
    corner(ui, &canvas, row(rect, false), Layout::right_to_left(Align::Center), |ui| {
        ui.label(caption(format!("±{bound_m} m")));
        let (key, _) = ui.allocate_exact_size(vec2(10.0, 10.0), egui::Sense::hover());
        ui.painter().rect_filled(key, 0, palette.corridor());
    });
}
