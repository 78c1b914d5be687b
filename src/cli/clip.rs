//! `clip`: a range of frames as an animation.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde_json::json;

use super::output::with_progress;
use super::picture::{Look, Remarks, image_error, size, wrote};
use super::{Error, Input, Report};
use crate::app::stills::Destination;
use crate::review::{self, ClipFormat};

#[derive(clap::Args)]
pub struct Clip {
    /// A GIF, which plays in any chat, or an animated PNG, which also carries the session
    #[arg(short, long, value_name = "FILE.gif|FILE.png")]
    output: PathBuf,
    /// The frames to show; else three seconds either side of the worst place
    #[arg(long, value_name = "FIRST:LAST", value_parser = frames)]
    frames: Option<RangeInclusive<usize>>,
    /// In pixels [default: 800x560]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[usize; 2]>,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    remarks: Remarks,
    #[command(flatten)]
    input: Input,
}

impl Clip {
    pub fn execute(&self) -> Result<Report, Error> {
        let mut loaded = self.input.load()?;
        self.remarks.apply(&mut loaded)?;
        let mut scene = self.look.scene(&loaded);
        scene.view.frame = self.frames.as_ref().map_or(scene.view.frame, |frames| *frames.start());
        let format = match self.output.extension().map(|ending| ending.to_ascii_lowercase()) {
            Some(ending) if ending == "gif" => ClipFormat::Gif,
            Some(ending) if ending == "png" || ending == "apng" => {
                ClipFormat::Png(self.look.carried(&scene))
            }
            _ => {
                return Err(Error::Usage(
                    "--output: a clip's name must end in .gif or .png".into(),
                ));
            }
        };
        let road_inside = matches!(&format, ClipFormat::Png(carried) if carried.session.is_some());
        let clip = review::Clip {
            frames: self.frames.clone(),
            size: self.size.unwrap_or(review::Clip::USUAL_SIZE),
            format,
        };
        let to = Destination { path: &self.output, inputs: &loaded.files };
        let (frames, pictures) = with_progress(|progress| clip.save(&scene, to, progress))
            .map_err(|error| image_error(&loaded, "--frames", error))?;
        let json = json!({
            "file": self.output.to_string_lossy(),
            "first_frame": frames.start(),
            "last_frame": frames.end(),
            "pictures": pictures,
            "road_inside": road_inside,
        });
        Ok(Report::new(wrote(&self.output, road_inside), json, loaded.opened.all_warnings()))
    }
}

fn frames(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let ends = text.split_once(':').or(text.split_once("..")).or(text.split_once('-'));
    let range =
        ends.and_then(|(first, last)| Some(first.trim().parse().ok()?..=last.trim().parse().ok()?));
    range
        .filter(|range| !range.is_empty())
        .ok_or("it needs two frame numbers, the lower first, such as 1200:1500")
}
