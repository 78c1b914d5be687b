//! What the commands that save pictures share.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use egui::{ColorImage, Theme};

use super::Error;
use super::input::Loaded;
use crate::app::stills::{ImageError, Scene};
use crate::formats::png::Carried;
use crate::formats::{file, png};
use crate::session::View;

/// The width or the height that a picture may have.
const SIDES_PX: RangeInclusive<usize> = 100..=8192;

/// How a picture looks, and what goes into its file.
#[derive(clap::Args)]
pub struct Look {
    /// Use the light theme
    #[arg(long)]
    light: bool,
    /// Leave the road out of a PNG, which then carries only the tuning
    #[arg(long)]
    no_road: bool,
    /// Put your own driver file into a PNG; without this, whoever opens it is asked for the file
    #[arg(long, conflicts_with = "no_road")]
    with_code: bool,
}

/// What went into a picture's file besides its pixels and the tuning.
#[derive(Clone, Copy, Default)]
pub struct Inside {
    pub road: bool,
    /// The text of a driver file of the user's own.
    pub code: bool,
    /// The run is of such a file, and its text is not inside.
    lacks_code: bool,
}

impl Inside {
    /// What a PNG of `scene` holds, if it holds `carried`.
    pub fn of(scene: &Scene, carried: &Carried) -> Self {
        let Scene { session, view, .. } = scene;
        let road = carried.session.is_some();
        Self {
            road,
            code: road && view.shares_code && session.has_own_code(),
            lacks_code: road && !view.shares_code && session.scenario.setup.tuning.is_own_code(),
        }
    }
}

impl Look {
    /// The input as it is to be drawn.
    pub fn scene(&self, loaded: &Loaded) -> Scene {
        let theme = if self.light { Theme::Light } else { Theme::Dark };
        let view = View { shares_code: self.with_code, ..loaded.opened.view.clone() };
        Scene { session: loaded.opened.session.clone(), view, theme }
    }

    /// What a PNG of this scene holds besides its pixels.
    pub fn carried(&self, scene: &Scene) -> Carried {
        scene.session.carried(&scene.view, !self.no_road)
    }

    /// Writes a picture, and says what else went into it.
    pub fn save(
        &self,
        image: &ColorImage,
        scene: &Scene,
        path: &Path,
        inputs: &[PathBuf],
    ) -> Result<Inside, Error> {
        let carried = self.carried(scene);
        file::write(path, inputs, |file| {
            png::write(file, image.resolution(), image.as_raw(), &carried)
        })?;
        Ok(Inside::of(scene, &carried))
    }
}

/// The line that says that a picture was saved, and what else is in its file.
pub fn wrote(path: &Path, inside: Inside) -> String {
    let mut text = format!("Wrote {}", path.display());
    if inside.road {
        text += ". The road that was driven is inside it; --no-road leaves it out.";
    }
    if inside.code {
        text += " Your driver's code is inside it too.";
    }
    if inside.lacks_code {
        text += " Your driver's code is not inside it; --with-code puts it in.";
    }
    text + "\n"
}

/// Says which input or option is at fault. `option` is the one that chose the frame.
pub fn image_error(loaded: &Loaded, option: &str, error: ImageError) -> Error {
    match error {
        ImageError::Sim(error) => loaded.sim_error(error),
        ImageError::File(error) => error.into(),
        ImageError::NoFrames => Error::Usage(error.to_string()),
        other @ ImageError::NoSuchFrame { .. } => Error::Usage(format!("{option}: {other}")),
    }
}

/// Parses a width and a height in pixels, such as `1920x1080`.
pub fn parse_size(text: &str) -> Result<[usize; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|pixels| SIDES_PX.contains(pixels));
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let Some(width) = side(width)
        && let Some(height) = side(height)
    {
        return Ok([width, height]);
    }
    let (least, most) = SIDES_PX.into_inner();
    Err(format!("it needs a width and a height from {least} to {most}, such as 1920x1080"))
}
