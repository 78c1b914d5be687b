//! The surface that the map is drawn on, and the shapes that its layers share.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};

use super::ribbon::{self, CrossSection};
use super::viewport::Viewport;
use crate::app::theme::{self, Palette};
use crate::telemetry::{Recording, Signal};

/// A painter that knows where the world is on the screen. Each layer of the map adds methods to it.
pub struct Canvas {
    pub painter: Painter,
    pub viewport: Viewport,
    pub palette: &'static Palette,
}

impl Canvas {
    pub fn new(ui: &Ui, viewport: Viewport) -> Self {
        Self { painter: ui.painter_at(viewport.rect), viewport, palette: Palette::of(ui) }
    }

    /// The square about `centre` in which a handle takes the pointer, as far as it is on the map.
    pub fn hit_box(&self, centre: Pos2, side: f32) -> Rect {
        Rect::from_center_size(centre, Vec2::splat(side)).intersect(self.viewport.rect)
    }

    /// Draws ribbons as one mesh.
    pub fn ribbons(&self, ribbons: impl IntoIterator<Item = Vec<CrossSection>>) {
        let mut mesh = Mesh::default();
        for sections in ribbons {
            ribbon::add(&mut mesh, &sections, 1.0 / self.painter.pixels_per_point());
        }
        self.painter.add(mesh);
    }

    /// Draws the line that a car drove. `colour` is given the index of each frame.
    pub fn trail(&self, frames: &Recording, half_width: f32, colour: impl Fn(usize) -> Color32) {
        let travelled_m = frames.series(Signal::Travelled).values();
        let at = |index: usize| (frames[index].position(), f64::from(travelled_m[index]));
        let section = |index: usize| CrossSection {
            centre: self.viewport.to_screen(frames[index].position()),
            left: half_width,
            right: half_width,
            colour: colour(index),
        };
        let stretches = self.viewport.visible_stretches(frames.len(), 0.0, at);
        self.ribbons(
            stretches.into_iter().map(|stretch| stretch.into_iter().map(section).collect()),
        );
    }

    /// Draws an arrowhead, whose size grows with the length of `direction`.
    pub fn chevron(&self, centre: Pos2, direction: Vec2, stroke: Stroke) {
        let tip = centre + direction * 2.5;
        let back = centre - direction * 2.0;
        let side = direction.rot90() * 3.5;
        self.painter.add(Shape::line(vec![back + side, tip, back - side], stroke));
    }

    /// Draws a few words on a backing, `offset` from a place and within the view.
    pub fn label(&self, place: Pos2, offset: Vec2, text: &str, colour: Color32) {
        let text = self.painter.layout_no_wrap(text.into(), theme::bold(11.5), colour);
        let size = text.size() + vec2(8.0, 2.0);
        let room = self.viewport.rect.shrink2(size / 2.0 + vec2(2.0, 24.0));
        let centre =
            (place + offset + offset.normalized() * size / 2.0).max(room.min).min(room.max);
        let backing = self.palette.ground.gamma_multiply(0.9);
        self.painter.rect_filled(Rect::from_center_size(centre, size), 3, backing);
        self.painter.galley(centre - text.size() / 2.0, text, colour);
    }
}
