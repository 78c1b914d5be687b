//! The maps of a review: the whole route, and one place closely. Nothing in them answers the pointer.

use egui::{Align, Align2, Color32, Layout, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2};
use glam::DVec2;

use super::canvas::Canvas;
use super::car::CarShape;
use super::overlay::{corner, scale_bar};
use super::viewport::Viewport;
use crate::app::theme;
use crate::app::widgets::{caption, heat_bar, show_speeds_in, swatch};
use crate::session::{Camera, Review};
use crate::sim::{Run, error_text};
use crate::telemetry::{Frame, Outcome, Signal};

/// The worst place of a run that passes is marked only if its error is at least this.
const MIN_MARKED_ERROR_M: f64 = 0.005;
/// A close look spans this many wheelbases, and twice as many where the car deals with an obstacle.
const CLOSE_SPAN_WHEELBASES: f64 = 7.0;
/// It also spans at least this many times the error.
const CLOSE_SPAN_ERRORS: f64 = 5.0;
/// The height of a row of captions, in points.
const ROW_HEIGHT: f32 = 18.0;

fn blank_canvas(ui: &Ui, viewport: Viewport, review: &Review) -> Canvas {
    show_speeds_in(ui, review.unit);
    let canvas = Canvas::new(ui, viewport);
    canvas.painter.rect_filled(viewport.rect, 6, canvas.palette.ground);
    canvas
}

fn top_row(rect: Rect) -> Rect {
    row_at(rect, rect.top() + 6.0)
}

fn bottom_row(rect: Rect) -> Rect {
    row_at(rect, rect.bottom() - 24.0)
}

fn row_at(rect: Rect, top: f32) -> Rect {
    Rect::from_x_y_ranges(rect.x_range().shrink(10.0), top..=top + ROW_HEIGHT)
}

fn draw_notes(canvas: &Canvas, review: &Review) {
    for bookmark in &review.session.bookmarks {
        canvas.note(bookmark);
    }
}

/// The camera of a close look. It is the same before and after.
pub fn close_camera(review: &Review, size: Vec2) -> Option<Camera> {
    let (frame, _) = review.place()?;
    let on_line_m = nearest_on_line(&review.run, frame)?;
    let error_m = frame.tracking.offset_m.abs();
    let wheelbase_m = f64::from(review.session.scenario.setup.vehicle.wheelbase_m());
    let wheelbases = if frame.local.action.is_some() {
        2.0 * CLOSE_SPAN_WHEELBASES
    } else {
        CLOSE_SPAN_WHEELBASES
    };
    let span_m = (wheelbases * wheelbase_m).max(CLOSE_SPAN_ERRORS * error_m);
    Some(Camera::at(on_line_m.midpoint(frame.position()), f64::from(size.min_elem()) / span_m))
}

/// The place on the centre line that a frame's error is measured from.
fn nearest_on_line(run: &Run, frame: &Frame) -> Option<DVec2> {
    let line = &run.course.as_ref()?.centre_line;
    Some(line.nearest(frame.pose.position_m.into()).station.position.truncate())
}

/// Draws the whole route. `close` is the camera and size of the close look, whose view is outlined.
pub fn overview(ui: &mut Ui, rect: Rect, review: &Review, close: Option<(Camera, Vec2)>) {
    let Review { run, session, .. } = review;
    let course = run.course.as_deref();
    let canvas = blank_canvas(ui, Viewport { camera: overview_camera(review, rect), rect }, review);
    let palette = canvas.palette;
    let bound_m = session.scenario.setup.conditions.error_bound;
    // Colours run to the bound or beyond, so that a run that keeps well within it looks so.
    let hottest_m = run.summary.errors.map_or(0.0, |errors| errors.max_m as f32).max(bound_m);

    canvas.roads(&session.scenario, course);
    if let Some(course) = course {
        canvas.direction_arrows(&course.centre_line);
    }
    let errors_m = run.frames.series(Signal::Error).values();
    canvas.trail(&run.frames, 1.5, |index| palette.heat(errors_m[index] / hottest_m));
    canvas.props(&session.scenario.scenery, course, &[]);
    canvas.start(run);
    if let Some(start) = run.start {
        let place = canvas.viewport.to_screen(start.position_m.truncate());
        canvas.label(place, outward(rect, place) * 11.0, "Start", palette.weak);
    }
    if let Some((camera, size)) = close {
        let size =
            (size * canvas.viewport.points(1.0 / camera.points_per_m)).max(Vec2::splat(18.0));
        let view = Rect::from_center_size(canvas.viewport.to_screen(camera.centre_m), size);
        canvas.painter.rect_stroke(view, 2, Stroke::new(1.5, palette.strong), StrokeKind::Outside);
    }
    mark_worst_place(&canvas, run, bound_m);
    draw_notes(&canvas, review);

    let from_left = Layout::left_to_right(Align::Center);
    if !run.frames.is_empty() {
        corner(ui, &canvas, top_row(rect), from_left, |ui| {
            ui.label(caption(if review.before.is_some() { "Error, after" } else { "Error" }));
            heat_bar(ui, "0", &format!("{hottest_m:.2} m"));
        });
    }
    corner(ui, &canvas, bottom_row(rect), from_left, |ui| scale_bar(ui, &canvas));
}

/// The camera that has the route, or else the whole network, in view with both ends of the run.
fn overview_camera(review: &Review, rect: Rect) -> Camera {
    let run = &review.run;
    let road: Vec<DVec2> = match &run.course {
        Some(course) => {
            let stations = course.centre_line.stations();
            stations.iter().map(|station| station.position.truncate()).collect()
        }
        None => review.session.scenario.network.outlines().bounds.into(),
    };
    let end = run.frames.last().map(Frame::position);
    let start = run.start.map(|start| start.position_m.truncate());
    let room = DVec2::new((rect.width() - 64.0).into(), (rect.height() - 96.0).into());
    Camera::over(road.into_iter().chain(end).chain(start), room)
}

/// The direction from the middle of the view to a place, or down if that is nearly level.
fn outward(view: Rect, place: Pos2) -> Vec2 {
    let direction = (place - view.center()).normalized();
    if direction.y.abs() > 0.4 { direction } else { Vec2::DOWN }
}

/// Rings the run's worst place, and says how large the error is or how the run ended.
fn mark_worst_place(canvas: &Canvas, run: &Run, bound_m: f32) {
    let is_marked = |frame: &&Frame| !run.passed() || frame.error_m() >= MIN_MARKED_ERROR_M;
    let Some(frame) = run.worst_frame().filter(is_marked) else { return };
    let place = canvas.viewport.to_screen(frame.position());
    let colour = if run.passed() { canvas.palette.text } else { canvas.palette.fail };
    let text = match run.summary.ending.outcome {
        Outcome::Finished => format!("Worst {}", error_text(frame.error_m(), bound_m)),
        outcome => outcome.title().into(),
    };
    canvas.painter.circle_stroke(place, 5.0, Stroke::new(1.5, colour));
    // The name of a box that ended the run stands on the inner side.
    let blocked = run.frames.last().is_some_and(|last| last.local.action.is_some())
        || run.summary.ending.outcome == Outcome::Collided;
    let distance = if blocked { 15.0 } else { -15.0 };
    canvas.label(place, outward(canvas.viewport.rect, place) * distance, &text, colour);
}

/// The frame in which a run is furthest from the line, of those near the middle of the view.
fn frame_in_view<'a>(run: &'a Run, canvas: &Canvas) -> Option<&'a Frame> {
    let middle = canvas.viewport.rect.shrink2(canvas.viewport.rect.size() * 0.2);
    let on_road = run.summary.ending.left_at.map_or(run.frames.len(), |left_at| left_at + 1);
    run.frames[..on_road]
        .iter()
        .filter(|frame| middle.contains(canvas.viewport.to_screen(frame.position())))
        .max_by(|a, b| a.error_m().total_cmp(&b.error_m()))
}

/// Draws one run at the review's place. `is_worst` says that the place is this run's worst.
pub fn close_look(
    ui: &mut Ui,
    rect: Rect,
    review: &Review,
    camera: Camera,
    run: &Run,
    is_worst: bool,
    title: &str,
) {
    let canvas = blank_canvas(ui, Viewport { camera, rect }, review);
    let palette = canvas.palette;
    let bound_m = run.scenario.setup.conditions.error_bound;
    let is_before = !std::ptr::eq(run, &*review.run);
    let colour = if is_before { palette.before } else { palette.signal(Signal::Error) };
    canvas.roads(&run.scenario, review.run.course.as_deref());
    if let Some(course) = &review.run.course {
        canvas.corridor(&course.centre_line, bound_m.into());
    }
    canvas.trail(&run.frames, 1.3, |_| colour);
    canvas.props(&run.scenario.scenery, run.course.as_deref(), &[]);

    let frame = if is_worst { run.worst_frame() } else { frame_in_view(run, &canvas) };
    if let Some(frame) = frame
        && let Some(on_line_m) = nearest_on_line(run, frame)
    {
        car_and_error(&canvas, run, frame, on_line_m, is_worst, colour);
    } else {
        let text = "The car never got here";
        let font = theme::bold(12.5);
        canvas.painter.text(rect.center(), Align2::CENTER_CENTER, text, font, palette.strong);
    }
    if !is_before {
        draw_notes(&canvas, review);
    }

    let from_left = Layout::left_to_right(Align::Center);
    corner(ui, &canvas, top_row(rect), from_left, |ui| {
        swatch(ui, colour);
        let title = egui::RichText::new(title).font(theme::bold(11.5)).color(palette.strong);
        ui.add(egui::Label::new(title).truncate());
    });
    corner(ui, &canvas, bottom_row(rect), from_left, |ui| scale_bar(ui, &canvas));
    corner(ui, &canvas, bottom_row(rect), Layout::right_to_left(Align::Center), |ui| {
        ui.label(caption(format!("±{bound_m} m")));
        let (key, _) = ui.allocate_exact_size(Vec2::splat(10.0), egui::Sense::hover());
        ui.painter().rect_filled(key, 0, palette.corridor());
    });
}

/// Draws the car in one frame, a line to it from the centre line, and its error or how it ended.
fn car_and_error(
    canvas: &Canvas,
    run: &Run,
    frame: &Frame,
    on_line_m: DVec2,
    is_worst: bool,
    colour: Color32,
) {
    let Canvas { painter, viewport, palette } = canvas;
    let vehicle = &run.scenario.setup.vehicle;
    let car = CarShape::new(canvas, vehicle, frame.position(), frame.pose.yaw_rad);
    let fill = colour.gamma_multiply(0.18);
    painter.add(Shape::convex_polygon(car.outline(vehicle), fill, Stroke::new(1.2, colour)));
    painter.line_segment(
        [viewport.to_screen(on_line_m), car.centre],
        Stroke::new(2.0, palette.strong),
    );
    painter.circle_filled(car.centre, 2.5, palette.strong);

    let bound_m = run.scenario.setup.conditions.error_bound;
    let error_m = frame.error_m();
    let outcome = run.summary.ending.outcome;
    let ended_here =
        is_worst && matches!(outcome, Outcome::Collided | Outcome::Stalled | Outcome::DriverError);
    let text = if ended_here {
        outcome.title().into()
    } else if frame.local.shift_m != 0.0 {
        format!("Passing, {}", error_text(error_m, bound_m))
    } else {
        error_text(error_m, bound_m)
    };
    let fails = ended_here || error_m > f64::from(bound_m);
    let ink = if fails { palette.fail } else { palette.strong };

    // The label stands on the side of the car that is away from the line.
    let right_m = frame.facing().perp_dot(frame.position() - on_line_m);
    let aside = car.forward.rot90() * -(right_m.signum() as f32);
    let clearance = viewport.points(f64::from(vehicle.chassis_width) / 2.0) + 8.0;
    canvas.label(car.centre, aside * clearance, &text, ink);
}
