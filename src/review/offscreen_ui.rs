//! An egui context with no window behind it.

use std::sync::{Arc, LazyLock};

use egui::{ClippedPrimitive, ColorImage, Pos2, RawInput, Rect, Theme, Ui, Vec2, ViewportId, vec2};
use egui_system_font_provider::SystemFontProvider;

use super::raster::Rasteriser;
use crate::app::install_theme;

/// Fonts arrive in the first frame, and panels and plots find their sizes in the next few.
const FRAMES_TO_SETTLE: u32 = 4;

/// For names in scripts that our own font lacks. The system's fonts are listed once.
static SYSTEM_FONTS: LazyLock<Arc<SystemFontProvider>> =
    LazyLock::new(|| Arc::new(SystemFontProvider::new()));

/// Lays out a user interface, and draws it into a picture.
pub struct OffscreenUi {
    pub ctx: egui::Context,
    rasteriser: Rasteriser,
    /// The picture's width and height in pixels.
    pub size: [usize; 2],
    /// The pixels to a point.
    pub scale: f32,
}

fn as_vec2([width, height]: [usize; 2]) -> Vec2 {
    vec2(width as f32, height as f32)
}

impl OffscreenUi {
    pub fn new(theme: Theme, size: [usize; 2], scale: f32) -> Self {
        let ctx = egui::Context::default();
        ctx.add_font_provider(SYSTEM_FONTS.clone());
        ctx.set_theme(theme);
        install_theme(&ctx);
        Self { ctx, rasteriser: Rasteriser::default(), size, scale }
    }

    /// The scale at which a picture has room for `smallest` points, and for no more than `largest` if it can help it.
    pub fn scale_for(size: [usize; 2], smallest: Vec2, largest: Vec2) -> f32 {
        let fitting = |points: Vec2| (as_vec2(size) / points).min_elem();
        fitting(largest).max(1.0).min(fitting(smallest))
    }

    /// Runs one frame of egui, and keeps its textures.
    fn run(&mut self, draw: impl FnMut(&mut Ui)) -> Vec<egui::epaint::ClippedShape> {
        let points = as_vec2(self.size) / self.scale;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, points)),
            ..RawInput::default()
        };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.scale);
        let mut output = self.ctx.run_ui(input, draw);
        self.rasteriser.update(&mut output.textures_delta);
        output.shapes
    }

    /// Draws until the layout holds still.
    pub fn settle(&mut self, mut draw: impl FnMut(&mut Ui)) {
        for _ in 1..FRAMES_TO_SETTLE {
            self.run(&mut draw);
        }
    }

    /// Lays out one frame, for [`Self::fill`].
    pub fn triangles(&mut self, draw: impl FnMut(&mut Ui)) -> Vec<ClippedPrimitive> {
        let shapes = self.run(draw);
        self.ctx.tessellate(shapes, self.scale)
    }

    /// Makes the picture of a frame. Several can be filled at once, on other threads.
    pub fn fill(&self, triangles: &[ClippedPrimitive]) -> ColorImage {
        self.rasteriser.draw(triangles, self.size, self.scale)
    }

    /// The picture of something, once its layout holds still.
    pub fn picture(&mut self, mut draw: impl FnMut(&mut Ui)) -> ColorImage {
        self.settle(&mut draw);
        let triangles = self.triangles(draw);
        self.fill(&triangles)
    }

    /// The points that something takes from the top, at this width.
    pub fn height_of(&mut self, mut draw: impl FnMut(&mut Ui)) -> f32 {
        let mut height = 0.0;
        self.settle(|ui| height = ui.scope(&mut draw).response.rect.height());
        height
    }
}
