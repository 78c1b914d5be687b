//! The map's camera, and the order in which it is drawn and answers the pointer.

use egui::{Key, Pos2, Rect, Response, Sense, Ui};
use glam::DVec2;

use super::canvas::Canvas;
use super::notes::NoteDraft;
use super::placing::ZoneStroke;
use super::viewport::{self, Viewport, clicked_at};
use super::{editing, notes, overlay, pins, placing, start, stops};
use crate::app::stills::Subject;
use crate::app::widgets::{command_buttons, name_area};
use crate::app::{Command, Tool, Workspace};
use crate::road::Routing;
use crate::session::{Camera, View};

/// How near to the trail a click must be, in points.
const CLICK_REACH: f64 = 14.0;
/// Following the car starts at least this close, in points to the metre.
const FOLLOW_SCALE: f64 = 7.0;
/// An arrow key pans by this many points.
const KEY_PAN: f64 = 24.0;
/// With Shift held, it pans by this many.
const FINE_KEY_PAN: f64 = 2.0;
/// Scrolling by one point changes the logarithm of the scale by this much.
const ZOOM_PER_SCROLL: f32 = 0.005;
/// The camera is fitted to about this many of a route's knots.
const MAX_FITTED_KNOTS: usize = 500;

/// The map pane, with what it remembers from one frame to the next.
#[derive(Default)]
pub struct Map {
    /// The camera that was last drawn with, whether it was chosen or fitted.
    camera: Option<Camera>,
    /// The places that a fitted camera has in view.
    fitted: Vec<DVec2>,
    /// The point of the road that is being dragged.
    held: Option<usize>,
    /// The zone that is being painted.
    painting: Option<ZoneStroke>,
    /// It is drawn for a picture, with no buttons or handles.
    still: bool,
    size: egui::Vec2,
    /// The place under the pointer.
    pub pointer_m: Option<DVec2>,
    /// The place that the context menu was opened at.
    menu_m: DVec2,
    /// The note that is being typed.
    pub note_draft: Option<NoteDraft>,
}

impl Map {
    /// A map for a picture, with no buttons or handles.
    pub fn still() -> Self {
        Self { still: true, ..Self::default() }
    }

    /// The camera that it was last drawn with.
    pub fn camera(&self) -> Option<Camera> {
        self.camera
    }

    /// The size that it was last drawn at, in points.
    pub fn size(&self) -> egui::Vec2 {
        self.size
    }

    /// Brings the camera `factor` times closer to the middle of the view.
    pub fn zoom(&mut self, view: &mut View, factor: f64) {
        self.camera = self.camera.map(|camera| viewport::zoomed(camera, camera.centre_m, factor));
        view.camera = self.camera;
    }

    /// Starts or stops following the car.
    pub fn toggle_follow(&self, view: &mut View) {
        view.follow_car = !view.follow_car;
        let min_scale = if view.follow_car { FOLLOW_SCALE } else { 0.0 };
        view.camera = self
            .camera
            .map(|camera| Camera { points_per_m: camera.points_per_m.max(min_scale), ..camera });
    }

    pub fn show(&mut self, ui: &mut Ui, work: &mut Workspace, commands: &mut Vec<Command>) {
        let (rect, response) = ui.allocate_exact_size(
            ui.available_size(),
            Sense::CLICK | Sense::DRAG | Sense::FOCUSABLE,
        );
        name_area(&response, "Map");
        let viewport = self.update_camera(ui, &response, work);
        let canvas = Canvas::new(ui, viewport);
        if let Tool::Draw(first) = work.tool {
            overlay::cross_hairs(&canvas, &response);
            editing::draw(ui, &canvas, first, &response, commands);
            overlay::while_drawing(ui, &canvas, work.tool);
            return;
        }
        canvas.draw(work);
        match work.tool {
            Tool::Edit(_) => editing::edit(ui, &canvas, work, &response, &mut self.held, commands),
            Tool::Place(prop) => {
                placing::show(ui, &canvas, work, prop, &response, &mut self.painting, commands)
            }
            _ => pins::show(ui, &canvas, work, commands),
        }
        stops::show(ui, &canvas, work, &response, commands);
        if !response.dragged() {
            self.painting = None;
        }
        self.size = rect.size();
        self.pointer_m = hover_pos(ui, &response).map(|pointer| viewport.to_world(pointer));
        self.context_menu(&response, commands);
        if work.tool == Tool::Look {
            self.look_tool(ui, &canvas, &response, work, commands);
        }
        overlay::cross_hairs(&canvas, &response);
        notes::show(ui, &canvas, work, &mut self.note_draft, commands);
        overlay::show(ui, &canvas, work, self.still, commands);
    }

    fn context_menu(&mut self, response: &Response, commands: &mut Vec<Command>) {
        if response.secondary_clicked() {
            self.menu_m = self.pointer_m.unwrap_or(self.menu_m);
        }
        response.context_menu(|ui| {
            let pins = [true, false].map(|note| Command::Pin { note, at_m: Some(self.menu_m) });
            command_buttons(ui, pins.into_iter().chain(Command::pictures(Subject::Map)), commands);
        });
    }

    /// Dragging the car moves the start, a click on the trail seeks, and a double click fits the view.
    fn look_tool(
        &self,
        ui: &Ui,
        canvas: &Canvas,
        response: &Response,
        work: &mut Workspace,
        commands: &mut Vec<Command>,
    ) {
        if !self.still
            && let Some(edit) = start::drag(ui, canvas, work)
        {
            // The map holds still under the hand.
            if work.view.follow_car {
                work.view.camera = self.camera;
                work.view.follow_car = false;
            }
            commands.push(edit.into());
        }
        if response.double_clicked() {
            commands.push(Command::Fit);
        } else if let Some(pointer) = clicked_at(response)
            && let Some(frame) = frame_near(work, canvas.viewport, pointer)
        {
            commands.push(Command::Seek(frame));
        }
    }

    /// Applies panning, zooming and following, and gives the result.
    fn update_camera(&mut self, ui: &Ui, response: &Response, work: &mut Workspace) -> Viewport {
        let rect = response.rect;
        let mut camera = work.view.camera.unwrap_or_else(|| self.fitted_camera(ui, work, rect));
        if work.view.follow_car
            && let Some(frame) = work.frame()
        {
            camera.centre_m = frame.position();
        }
        let unmoved = camera;
        // A drag that begins on a point of the road is not known to have done so until the next frame.
        let may_be_for_tool = response.drag_started() && work.tool != Tool::Look;
        let is_for_tool = self.held.is_some() || self.painting.is_some();
        if response.dragged() && !is_for_tool && !may_be_for_tool {
            camera.centre_m -= Viewport { camera, rect }.offset_m(response.drag_delta());
            work.view.follow_car = false;
        }
        if response.has_focus() {
            let pan = arrow_key_pan(ui, response);
            camera.centre_m += pan / camera.points_per_m;
            if pan != DVec2::ZERO {
                work.view.follow_car = false;
            }
        }
        if let Some(pointer) = hover_pos(ui, response) {
            let factor = ui.input(|input| {
                input.zoom_delta() * (input.smooth_scroll_delta.y * ZOOM_PER_SCROLL).exp()
            });
            let pivot_m = if work.view.follow_car {
                camera.centre_m
            } else {
                Viewport { camera, rect }.to_world(pointer)
            };
            if factor != 1.0 {
                camera = viewport::zoomed(camera, pivot_m, factor.into());
            }
        }
        if camera != unmoved || work.view.follow_car {
            work.view.camera = Some(camera);
        }
        self.camera = Some(camera);
        Viewport { camera, rect }
    }

    /// The camera that has the road and the run in view.
    fn fitted_camera(&mut self, ui: &Ui, work: &Workspace, rect: Rect) -> Camera {
        // A car that ran far off is brought into view, but never while anything is being dragged.
        if !ui.input(|input| input.pointer.any_down()) || self.fitted.is_empty() {
            self.fitted = places_to_fit(work);
        }
        // The margins leave the overlay its rows: two above, and one below.
        let room = DVec2::new((rect.width() - 60.0).into(), (rect.height() - 84.0).into());
        let camera = Camera::over(self.fitted.iter().copied(), room);
        Camera { centre_m: camera.centre_m - DVec2::Y * 12.0 / camera.points_per_m, ..camera }
    }
}

/// Where the pointer is, if it is over the map.
fn hover_pos(ui: &Ui, map: &Response) -> Option<Pos2> {
    ui.pointer_hover_pos().filter(|_| map.contains_pointer())
}

/// Keeps the arrow keys for the map, and gives how far they pan it in this frame, in points.
fn arrow_key_pan(ui: &Ui, map: &Response) -> DVec2 {
    let filter =
        egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(map.id, filter));
    ui.input(|input| {
        let step = if input.modifiers.shift { FINE_KEY_PAN } else { KEY_PAN };
        let pan = |key| input.num_presses(key) as f64 * step;
        DVec2::new(
            pan(Key::ArrowRight) - pan(Key::ArrowLeft),
            pan(Key::ArrowDown) - pan(Key::ArrowUp),
        )
    })
}

/// The places that a fitted camera must have in view.
fn places_to_fit(work: &Workspace) -> Vec<DVec2> {
    let network = &work.scenario_to_draw().network;
    // Of a street map, the route is what matters, except while it is being chosen.
    let is_street_map = network.convention.routing == Routing::Shortest;
    let is_far_apart = network.anchors.len() > 1;
    let fits_route = is_street_map && (work.tool != Tool::Route || is_far_apart);
    let mut places: Vec<DVec2> = match work.run().and_then(|run| run.course.as_ref()) {
        Some(course) if fits_route => {
            let knots = course.knots.iter().step_by(1 + course.knots.len() / MAX_FITTED_KNOTS);
            knots.map(|knot| knot.position.truncate()).collect()
        }
        _ => network.outlines().bounds.into(),
    };
    if let Some(run) = work.run() {
        let ends = [run.frames.first(), run.frames.last()];
        places.extend(ends.into_iter().flatten().map(|frame| frame.position()));
    }
    places
}

/// The frame nearest to a click, if the click is on the trail.
fn frame_near(work: &Workspace, viewport: Viewport, click: Pos2) -> Option<usize> {
    let frames = &work.run()?.frames;
    let click_m = viewport.to_world(click);
    let distances = frames.iter().map(|frame| frame.position().distance(click_m)).enumerate();
    let (index, distance_m) = distances.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    let step_m = frames[index].pose.speed_mps * frames[index].dt_s;
    (distance_m < viewport.metres(CLICK_REACH) + step_m / 2.0).then_some(index)
}
