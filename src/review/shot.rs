//! One picture: of the real window, of a part of it, or of the review card. Sizes are in pixels.

use egui::{ColorImage, Theme, Ui, vec2};

use super::offscreen_ui::OffscreenUi;
use crate::app::stills::{self, CARD_WIDTH, ImageError, MapAndPlots, Scene, Subject};
use crate::app::{App, Command, Host, Pane};
use crate::session::OpenedSession;
use crate::session::Review;

const CARD_PIXELS: usize = 1200;

pub fn check_frame(frame: Option<usize>, last: usize) -> Result<(), ImageError> {
    frame
        .filter(|&frame| frame > last)
        .map_or(Ok(()), |frame| Err(ImageError::NoSuchFrame { frame, last }))
}

/// Outside the window's comfortable sizes the picture is scaled. `frame` must be in the run, if it is given.
pub fn window(
    opened: OpenedSession,
    pane: Pane,
    frame: Option<usize>,
    size: [usize; 2],
    theme: Theme,
) -> Result<ColorImage, ImageError> {
    let mut offscreen = OffscreenUi::new(
        theme,
        size,
        OffscreenUi::scale_for(size, vec2(1280.0, 720.0), vec2(1920.0, 1200.0)),
    );
    let mut app = App::new(&offscreen.ctx, opened, Host::Headless);
    app.send(Command::Pane(pane));
    let image = offscreen.picture(|ui| app.show(ui));
    app.workspace().failure().map_or(Ok(()), Err)?;
    check_frame(frame, app.workspace().last_frame()).map(|()| image)
}

/// The map, or a plot.
pub fn part(
    scene: &Scene,
    subject: Subject,
    frame: Option<usize>,
    size: [usize; 2],
    scale: Option<f32>,
) -> Result<ColorImage, ImageError> {
    let scale = scale.unwrap_or_else(|| {
        OffscreenUi::scale_for(size, vec2(640.0, 200.0), vec2(CARD_WIDTH, 300.0))
    });
    let mut offscreen = OffscreenUi::new(scene.theme, size, scale);
    let mut part = match subject {
        Subject::Plot(chart) => MapAndPlots::new(&offscreen.ctx, scene, false, &[chart]),
        _ => MapAndPlots::new(&offscreen.ctx, scene, true, &[]),
    }?;
    check_frame(frame, part.review().run.frames.len().saturating_sub(1))?;
    Ok(offscreen.picture(|ui| part.show(ui)))
}

/// Something as wide as a card, and as tall as it needs to be.
pub(super) fn to_height(theme: Theme, width: usize, mut draw: impl FnMut(&mut Ui)) -> ColorImage {
    let mut offscreen = OffscreenUi::new(theme, [width, 4 * width], width as f32 / CARD_WIDTH);
    offscreen.size[1] =
        (offscreen.height_of(&mut draw) * offscreen.scale).floor().max(1.0) as usize;
    offscreen.picture(draw)
}

/// With no size it is 1200 pixels wide, and as tall as it needs to be. With one, it is made to fit whole.
pub fn card(review: &Review, theme: Theme, size: Option<[usize; 2]>) -> ColorImage {
    let draw = |ui: &mut Ui| stills::card(ui, review, 0.0);
    let Some(size @ [width, height]) = size else { return to_height(theme, CARD_PIXELS, draw) };
    let mut offscreen = OffscreenUi::new(theme, size, width as f32 / CARD_WIDTH);
    offscreen.scale = offscreen.scale.min(height as f32 / (offscreen.height_of(draw) + 4.0));
    let spare = height as f32 / offscreen.scale - offscreen.height_of(draw);
    offscreen.picture(|ui| stills::card(ui, review, spare.max(0.0) + 1.0))
}
