//! The real window, drawn into a picture.

use std::sync::Arc;

use egui::{ColorImage, Pos2, RawInput, Rect, Theme, ViewportId, vec2};

use super::Rasteriser;
use crate::app::{App, Command, Host, Launch};
use crate::sim::SimError;

/// Fonts arrive in the first frame, and panels and plots find their sizes in the next few.
const FRAMES_TO_SETTLE: u32 = 4;

/// The window's smallest and largest comfortable size, in points. A picture beyond them is scaled.
const SMALLEST: [f32; 2] = [1280.0, 720.0];
const LARGEST: [f32; 2] = [1920.0, 1200.0];

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum ShotError {
    #[error(transparent)]
    Sim(#[from] SimError),
    #[error("there is no frame {frame}; the run's last is {last}")]
    NoSuchFrame { frame: usize, last: usize },
}

/// `size` is in pixels.
pub fn shot(
    launch: Launch,
    frame: Option<usize>,
    size: [usize; 2],
    theme: Theme,
) -> Result<ColorImage, ShotError> {
    let ctx = egui::Context::default();
    ctx.add_font_provider(Arc::new(egui_system_font_provider::SystemFontProvider::new()));
    ctx.set_theme(theme);
    let mut app = App::new(&ctx, launch, Host::Headless);

    let pixels = vec2(size[0] as f32, size[1] as f32);
    let scale_for = |points: [f32; 2]| (pixels / egui::Vec2::from(points)).min_elem();
    let scale = scale_for(LARGEST).max(1.0).min(scale_for(SMALLEST));
    let mut input = RawInput {
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, pixels / scale)),
        ..RawInput::default()
    };
    input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);

    let mut rasteriser = Rasteriser::default();
    let mut shapes = Vec::new();
    for _ in 0..FRAMES_TO_SETTLE {
        let mut output = ctx.run_ui(input.clone(), |ui| app.show(ui));
        rasteriser.update(&mut output.textures_delta);
        shapes = output.shapes;
        let last = app.workspace().last_frame();
        match (app.workspace().failure(), frame) {
            (Some(error), _) => return Err(error.into()),
            (None, Some(frame)) if frame > last => {
                return Err(ShotError::NoSuchFrame { frame, last });
            }
            (None, Some(frame)) => app.send(Command::Seek(frame)),
            (None, None) => {}
        }
    }
    Ok(rasteriser.draw(&ctx.tessellate(shapes, scale), size, scale))
}
