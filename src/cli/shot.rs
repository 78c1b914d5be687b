//! `shot`: the window as a picture.

use std::path::PathBuf;

use serde_json::json;

use super::{Error, Input, Report};
use crate::formats::{file, png};
use crate::review::{self, ShotError};

#[derive(clap::Args)]
pub struct Shot {
    #[command(flatten)]
    input: Input,
    /// The picture to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    /// The frame under the cursor; else the session's, or the first
    #[arg(long, value_name = "N")]
    frame: Option<usize>,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1600x900", value_parser = size)]
    size: [usize; 2],
    /// Use the light theme
    #[arg(long)]
    light: bool,
}

impl Shot {
    pub fn execute(&self) -> Result<Report, Error> {
        let loaded = self.input.load()?;
        let theme = if self.light { egui::Theme::Light } else { egui::Theme::Dark };
        let image =
            review::shot(loaded.launch.clone(), self.frame, self.size, theme).map_err(|error| {
                match error {
                    ShotError::Sim(error) => loaded.sim_error(error),
                    other @ ShotError::NoSuchFrame { .. } => {
                        Error::Usage(format!("--frame: {other}"))
                    }
                }
            })?;
        file::write(&self.output, &loaded.files, |file| {
            png::write(file, self.size, image.as_raw())
        })?;
        let (file, [width, height]) = (self.output.to_string_lossy(), self.size);
        let json = json!({ "file": file, "width": width, "height": height });
        Ok(Report::new(format!("Wrote {file}\n"), json, loaded.launch.all_warnings()))
    }
}

fn size(text: &str) -> Result<[usize; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|pixels| (100..=8192).contains(pixels));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("it needs a width and a height from 100 to 8192, such as 1920x1080")
}
