//! One picture: of the real window, of a part of it, or of the review card. Sizes are in pixels.

use egui::{ColorImage, Theme, Ui, Vec2, vec2};

use super::offscreen_ui::OffscreenUi;
use crate::app::stills::{self, CARD_WIDTH, ImageError, MapAndPlots, Scene, Subject};
use crate::app::{App, Command, Host, Pane};
use crate::session::{OpenedSession, Review};

/// The width of a card for which no size is asked.
const CARD_PIXELS: usize = 1200;
/// No card is more than so many times as tall as it is wide.
const MAX_CARD_ASPECT: usize = 4;
/// Text wraps a little differently at each scale, so a card that must fit is given this much more height.
const CARD_SLACK_POINTS: f32 = 4.0;
/// The sizes in points between which the window is comfortable. Beyond them a picture is scaled.
const SMALLEST_WINDOW: Vec2 = vec2(1280.0, 720.0);
const LARGEST_WINDOW: Vec2 = vec2(1920.0, 1200.0);
/// The same for the map or a plot by itself.
const SMALLEST_PART: Vec2 = vec2(640.0, 200.0);
const LARGEST_PART: Vec2 = vec2(CARD_WIDTH, 300.0);

/// Checks that a frame, if one was asked for, is in a run whose last frame is `last`.
pub fn check_frame(frame: Option<usize>, last: usize) -> Result<(), ImageError> {
    match frame {
        Some(frame) if frame > last => Err(ImageError::NoSuchFrame { frame, last }),
        _ => Ok(()),
    }
}

/// The whole window, with `pane` under its map. `frame` must be in the run, if it is given.
pub fn window(
    opened: OpenedSession,
    pane: Pane,
    frame: Option<usize>,
    size: [usize; 2],
    theme: Theme,
) -> Result<ColorImage, ImageError> {
    let scale = OffscreenUi::scale_for(size, SMALLEST_WINDOW, LARGEST_WINDOW);
    let mut offscreen = OffscreenUi::new(theme, size, scale);
    let mut app = App::new(&offscreen.ctx, opened, Host::Headless);
    app.send(Command::Pane(pane));
    let image = offscreen.picture(|ui| app.show(ui));
    if let Some(error) = app.workspace().failure() {
        return Err(error.into());
    }
    check_frame(frame, app.workspace().last_frame())?;
    Ok(image)
}

/// The map, or a plot. With no `scale`, it takes the pixels to a point that suit its size.
pub fn part(
    scene: &Scene,
    subject: Subject,
    frame: Option<usize>,
    size: [usize; 2],
    scale: Option<f32>,
) -> Result<ColorImage, ImageError> {
    let scale = scale.unwrap_or_else(|| OffscreenUi::scale_for(size, SMALLEST_PART, LARGEST_PART));
    let mut offscreen = OffscreenUi::new(scene.theme, size, scale);
    let mut panes = match subject {
        Subject::Plot(chart) => MapAndPlots::new(&offscreen.ctx, scene, false, &[chart])?,
        _ => MapAndPlots::new(&offscreen.ctx, scene, true, &[])?,
    };
    check_frame(frame, panes.review().run.frames.len().saturating_sub(1))?;
    Ok(offscreen.picture(|ui| panes.show(ui)))
}

/// Draws something as wide as a card, in a picture that is as tall as it needs to be.
pub(super) fn as_tall_as_needed(
    theme: Theme,
    width: usize,
    mut draw: impl FnMut(&mut Ui),
) -> ColorImage {
    let scale = width as f32 / CARD_WIDTH;
    let mut offscreen = OffscreenUi::new(theme, [width, MAX_CARD_ASPECT * width], scale);
    let height = (offscreen.height_of(&mut draw) * scale).floor().max(1.0) as usize;
    offscreen.size = [width, height];
    offscreen.picture(draw)
}

/// The review card. With a size it is made to fit that whole; with none it is as tall as it needs to be.
pub fn card(review: &Review, theme: Theme, size: Option<[usize; 2]>) -> ColorImage {
    let draw = |ui: &mut Ui| stills::card(ui, review, 0.0);
    let Some([width, height]) = size else { return as_tall_as_needed(theme, CARD_PIXELS, draw) };
    let mut offscreen = OffscreenUi::new(theme, [width, height], width as f32 / CARD_WIDTH);
    let scale_to_fit = height as f32 / (offscreen.height_of(draw) + CARD_SLACK_POINTS);
    offscreen.scale = offscreen.scale.min(scale_to_fit);
    let spare = height as f32 / offscreen.scale - offscreen.height_of(draw);
    // One point more, so that rounding leaves no bare row at the bottom.
    offscreen.picture(|ui| stills::card(ui, review, spare.max(0.0) + 1.0))
}
