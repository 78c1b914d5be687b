//! `clip`: a range of frames as an animation.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde_json::json;

use super::output::with_progress;
use super::picture::{Inside, Look, image_error, parse_size, wrote};
use super::remarks::Remarks;
use super::{Error, Input, Report};
use crate::app::stills::{Destination, Scene};
use crate::review::{Clip, ClipFormat};

/// The arguments of `clip`.
#[derive(clap::Args)]
pub struct ClipArgs {
    /// A GIF, which plays in any chat, or an animated PNG, which also carries the session
    #[arg(short, long, value_name = "FILE.gif|FILE.png")]
    output: PathBuf,
    /// The frames to show; else three seconds either side of the worst place
    #[arg(long, value_name = "FIRST:LAST", value_parser = parse_frames)]
    frames: Option<RangeInclusive<usize>>,
    /// In pixels [default: 800x560]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[usize; 2]>,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    remarks: Remarks,
    #[command(flatten)]
    input: Input,
}

impl ClipArgs {
    pub fn execute(&self) -> Result<Report, Error> {
        let mut loaded = self.input.load()?;
        self.remarks.apply(&mut loaded)?;
        let mut scene = self.look.scene(&loaded);
        if let Some(frames) = &self.frames {
            scene.view.frame = *frames.start();
        }
        let format = self.format(&scene)?;
        let inside = match &format {
            ClipFormat::Png(carried) => Inside::of(&scene, carried),
            ClipFormat::Gif => Inside::default(),
        };
        let size = self.size.unwrap_or(Clip::USUAL_SIZE);
        let clip = Clip { frames: self.frames.clone(), size, format };
        let to = Destination { path: &self.output, inputs: &loaded.files };
        let saved = with_progress(|progress| clip.save(&scene, to, progress))
            .map_err(|error| image_error(&loaded, "--frames", error))?;
        let json = json!({
            "file": self.output.to_string_lossy(),
            "first_frame": saved.frames.start(),
            "last_frame": saved.frames.end(),
            "pictures": saved.picture_count,
            "road_inside": inside.road,
            "code_inside": inside.code,
        });
        Ok(Report::new(wrote(&self.output, inside), json, loaded.opened.all_warnings()))
    }

    /// The format that the output's name asks for.
    fn format(&self, scene: &Scene) -> Result<ClipFormat, Error> {
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("gif") => Ok(ClipFormat::Gif),
            Some("png" | "apng") => Ok(ClipFormat::Png(self.look.carried(scene))),
            _ => Err(Error::Usage("--output: a clip's name must end in .gif or .png".into())),
        }
    }
}

fn parse_frames(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    const FORM: &str = "it needs two frame numbers, the lower first, such as 1200:1500";
    let ends = [":", "..", "-"].into_iter().find_map(|separator| text.split_once(separator));
    let (first, last) = ends.ok_or(FORM)?;
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err(FORM),
    }
}
