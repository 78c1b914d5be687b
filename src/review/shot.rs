//! One picture: of the real window, of a part of it, or of the review card. Sizes are in pixels.

use egui::{ColorImage, Theme, Ui, vec2};

use super::easel::Easel;
use crate::app::stills::{self, CARD_WIDTH, Part, Scene, StudioError, Subject};
use crate::app::{App, Command, Host, Launch, Pane};
use crate::session::Review;

const CARD_PIXELS: usize = 1200;

pub fn check_frame(frame: Option<usize>, last: usize) -> Result<(), StudioError> {
    frame
        .filter(|&frame| frame > last)
        .map_or(Ok(()), |frame| Err(StudioError::NoSuchFrame { frame, last }))
}

/// Outside the window's comfortable sizes the picture is scaled. `frame` must be in the run, if it is given.
pub fn window(
    launch: Launch,
    pane: Pane,
    frame: Option<usize>,
    size: [usize; 2],
    theme: Theme,
) -> Result<ColorImage, StudioError> {
    let mut easel =
        Easel::new(theme, size, Easel::scale_for(size, vec2(1280.0, 720.0), vec2(1920.0, 1200.0)));
    let mut app = App::new(&easel.ctx, launch, Host::Headless);
    app.send(Command::Pane(pane));
    let image = easel.picture(|ui| app.show(ui));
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
) -> Result<ColorImage, StudioError> {
    let scale = scale
        .unwrap_or_else(|| Easel::scale_for(size, vec2(640.0, 200.0), vec2(CARD_WIDTH, 300.0)));
    let mut easel = Easel::new(scene.theme, size, scale);
    let mut part = match subject {
        Subject::Plot(chart) => Part::new(&easel.ctx, scene, false, &[chart]),
        _ => Part::new(&easel.ctx, scene, true, &[]),
    }?;
    check_frame(frame, part.review().run.frames.len().saturating_sub(1))?;
    Ok(easel.picture(|ui| part.show(ui)))
}

/// Something as wide as a card, and as tall as it needs to be.
pub(super) fn to_height(theme: Theme, width: usize, mut draw: impl FnMut(&mut Ui)) -> ColorImage {
    let mut easel = Easel::new(theme, [width, 4 * width], width as f32 / CARD_WIDTH);
    easel.size[1] = (easel.height_of(&mut draw) * easel.scale).floor().max(1.0) as usize;
    easel.picture(draw)
}

/// With no size it is 1200 pixels wide, and as tall as it needs to be. With one, it is made to fit whole.
pub fn card(review: &Review, theme: Theme, size: Option<[usize; 2]>) -> ColorImage {
    let draw = |ui: &mut Ui| stills::card(ui, review, 0.0);
    let Some(size @ [width, height]) = size else { return to_height(theme, CARD_PIXELS, draw) };
    let mut easel = Easel::new(theme, size, width as f32 / CARD_WIDTH);
    easel.scale = easel.scale.min(height as f32 / (easel.height_of(draw) + 4.0));
    let spare = height as f32 / easel.scale - easel.height_of(draw);
    easel.picture(|ui| stills::card(ui, review, spare.max(0.0) + 1.0))
}
