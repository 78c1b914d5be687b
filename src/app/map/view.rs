//! The map's camera, and the order in which it is drawn and answers the pointer.

use egui::{Key, Rect, Response, Sense, Ui};
use glam::DVec2;

use super::layers::Canvas;
use super::viewport::{self, Viewport, clicked_at};
use super::{editing, marks, notes, overlay, placing, start, stops};
use crate::app::stills::Subject;
use crate::app::theme::Palette;
use crate::app::widgets::{command_buttons, name_area};
use crate::app::{Command, Tool, Workspace};
use crate::road::Routing;
use crate::session::{Camera, View};

/// How near to the trail a click must be, in points.
const CLICK_REACH: f64 = 14.0;
/// Following the car starts at least this close, in points to the metre.
const FOLLOW_SCALE: f64 = 7.0;

#[derive(Default)]
pub struct Map {
    /// The camera that was last drawn with, whether it was chosen or fitted.
    camera: Option<Camera>,
    /// The places that a fitted camera has in view.
    fitted: Vec<DVec2>,
    /// The point of the road that is being dragged.
    held: Option<usize>,
    /// The zone that is being painted.
    painting: Option<[f64; 2]>,
    /// It is drawn for a picture, with no buttons or handles.
    still: bool,
    size: egui::Vec2,
    /// The place under the pointer, and the one that the context menu was opened at.
    pub pointer_m: Option<DVec2>,
    menu_m: DVec2,
    /// The bookmark whose note is being typed, and the text so far.
    pub editing: Option<(usize, String)>,
}

impl Map {
    pub fn still() -> Self {
        Self { still: true, ..Self::default() }
    }

    pub fn camera(&self) -> Option<Camera> {
        self.camera
    }

    /// In points, as it was last drawn.
    pub fn size(&self) -> egui::Vec2 {
        self.size
    }

    pub fn zoom(&mut self, view: &mut View, factor: f64) {
        self.camera = self.camera.map(|camera| viewport::zoomed(camera, camera.centre_m, factor));
        view.camera = self.camera;
    }

    pub fn toggle_follow(&self, view: &mut View) {
        view.follow_car = !view.follow_car;
        let least = if view.follow_car { FOLLOW_SCALE } else { 0.0 };
        view.camera = self
            .camera
            .map(|camera| Camera { points_per_m: camera.points_per_m.max(least), ..camera });
    }

    pub fn show(&mut self, ui: &mut Ui, work: &mut Workspace, commands: &mut Vec<Command>) {
        let (rect, response) = ui.allocate_exact_size(
            ui.available_size(),
            Sense::CLICK | Sense::DRAG | Sense::FOCUSABLE,
        );
        name_area(&response, "Map");
        let viewport = self.aim(ui, &response, work);
        let canvas = Canvas { painter: ui.painter_at(rect), viewport, palette: Palette::of(ui) };
        if let Tool::Draw(first) = work.tool {
            overlay::cross_hairs(&canvas, &response);
            editing::draw(ui, &canvas, first, &response, commands);
            return overlay::while_drawing(ui, &canvas, work.tool);
        }
        canvas.draw(work);
        match work.tool {
            Tool::Edit(_) => editing::edit(ui, &canvas, work, &response, &mut self.held, commands),
            Tool::Place(prop) => {
                placing::show(ui, &canvas, (work, prop), &response, &mut self.painting, commands)
            }
            _ => marks::pins(ui, &canvas, work, commands),
        }
        stops::show(ui, &canvas, work, &response, commands);
        let looking = work.tool == Tool::Look;
        self.painting.take_if(|_| !response.dragged());
        self.size = rect.size();
        self.pointer_m = ui
            .pointer_hover_pos()
            .filter(|_| response.contains_pointer())
            .map(|at| viewport.to_world(at));
        if response.secondary_clicked() {
            self.menu_m = self.pointer_m.unwrap_or(self.menu_m);
        }
        response.context_menu(|ui| {
            let pins = [true, false].map(|note| Command::Pin { note, at_m: Some(self.menu_m) });
            command_buttons(ui, pins.into_iter().chain(Command::pictures(Subject::Map)), commands);
        });
        if let Some(edit) =
            (!self.still && looking).then(|| start::drag(ui, &canvas, work)).flatten()
        {
            // The map holds still under the hand.
            if work.view.follow_car {
                (work.view.camera, work.view.follow_car) = (self.camera, false);
            }
            commands.push(edit.into());
        }
        if response.double_clicked() && looking {
            commands.push(Command::Fit);
        } else if let Some(pointer) = clicked_at(&response).filter(|_| looking) {
            commands
                .extend(frame_near(work, &viewport, viewport.to_world(pointer)).map(Command::Seek));
        }
        overlay::cross_hairs(&canvas, &response);
        notes::show(ui, &canvas, work, &mut self.editing, commands);
        overlay::show(ui, &canvas, work, self.still, commands);
    }

    /// Applies panning, zooming and following, and gives the result.
    fn aim(&mut self, ui: &Ui, response: &Response, work: &mut Workspace) -> Viewport {
        let rect = response.rect;
        let mut camera = work
            .view
            .camera
            .unwrap_or_else(|| self.fitted(work, rect, ui.input(|input| input.pointer.any_down())));
        if let Some(frame) = work.frame().filter(|_| work.view.follow_car) {
            camera.centre_m = frame.position();
        }
        let unmoved = camera;
        // A drag that begins on a point of the road is not known to have done so until the next frame.
        if response.dragged()
            && self.held.is_none()
            && self.painting.is_none()
            && !(response.drag_started() && work.tool != Tool::Look)
        {
            let delta = response.drag_delta();
            camera.centre_m -= DVec2::new(delta.x.into(), delta.y.into()) / camera.points_per_m;
            work.view.follow_car = false;
        }
        if response.has_focus() {
            let filter = egui::EventFilter {
                horizontal_arrows: true,
                vertical_arrows: true,
                ..Default::default()
            };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
            let presses = |key| {
                ui.input(|input| {
                    input.num_presses(key) as f64 * if input.modifiers.shift { 2.0 } else { 24.0 }
                })
            };
            let by = DVec2::new(
                presses(Key::ArrowRight) - presses(Key::ArrowLeft),
                presses(Key::ArrowDown) - presses(Key::ArrowUp),
            );
            camera.centre_m += by / camera.points_per_m;
            work.view.follow_car &= by == DVec2::ZERO;
        }
        if let Some(pointer) = ui.pointer_hover_pos().filter(|_| response.contains_pointer()) {
            let factor =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y * 0.005).exp());
            let pivot = if work.view.follow_car {
                camera.centre_m
            } else {
                Viewport { camera, rect }.to_world(pointer)
            };
            if factor != 1.0 {
                camera = viewport::zoomed(camera, pivot, factor.into());
            }
        }
        if camera != unmoved || work.view.follow_car {
            work.view.camera = Some(camera);
        }
        self.camera = Some(camera);
        Viewport { camera, rect }
    }

    fn fitted(&mut self, work: &Workspace, rect: Rect, held: bool) -> Camera {
        // A car that ran far off is brought into view, but never while anything is being dragged.
        if !held || self.fitted.is_empty() {
            let network = &work.scenario_to_draw().network;
            // Of a map, the route is what matters, except while it is being chosen.
            let course = work
                .run()
                .and_then(|run| run.course.as_ref())
                .filter(|_| network.convention.routing == Routing::Shortest);
            let far_apart = network.anchors.len() > 1;
            self.fitted = match course.filter(|_| work.tool != Tool::Route || far_apart) {
                Some(course) => course
                    .knots
                    .iter()
                    .step_by(1 + course.knots.len() / 500)
                    .map(|knot| knot.position.truncate())
                    .collect(),
                None => network.outlines().bounds.into(),
            };
            let ends =
                work.run().into_iter().flat_map(|run| [run.frames.first(), run.frames.last()]);
            self.fitted.extend(ends.flatten().map(|frame| frame.position()));
        }

        // The margins leave the overlay its rows: two above, and one below.
        let room = DVec2::new((rect.width() - 60.0).into(), (rect.height() - 84.0).into());
        let camera = Camera::over(self.fitted.iter().copied(), room);
        Camera { centre_m: camera.centre_m - DVec2::Y * 12.0 / camera.points_per_m, ..camera }
    }
}

/// The frame nearest to a click, if the click is on the trail.
fn frame_near(work: &Workspace, viewport: &Viewport, point_m: DVec2) -> Option<usize> {
    let frames = &work.run()?.frames;
    let distances = frames.iter().map(|frame| frame.position().distance(point_m)).enumerate();
    let (index, distance_m) = distances.min_by(|a, b| a.1.total_cmp(&b.1))?;
    let step_m = frames[index].pose.speed_mps * frames[index].dt_s;
    (distance_m < CLICK_REACH / viewport.camera.points_per_m + step_m / 2.0).then_some(index)
}
