//! A stretch of a run as an animation: the map following the car, over its speed and its error.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use egui::{ColorImage, vec2};
use rayon::prelude::*;

use super::offscreen_ui::OffscreenUi;
use crate::app::stills::{Destination, ImageError, MapAndPlots, Scene};
use crate::formats::png::Carried;
use crate::formats::{file, gif, png};
use crate::session::{Camera, Chart, worst_frame};
use crate::sim::{Progress, Run};

/// For each picture. It is 20 a second.
const HUNDREDTHS: u16 = 5;
/// A longer stretch is played faster, so that the file stays small enough to post.
const LONGEST_S: f64 = 10.0;
const AROUND_WORST_S: f64 = 3.0;
/// So many pictures are held at once.
const AT_ONCE: usize = 8;

pub enum ClipFormat {
    Gif,
    /// An animated PNG, which carries what a still one does.
    Png(Carried),
}

pub struct Clip {
    /// `None` is the few seconds around the worst place.
    pub frames: Option<RangeInclusive<usize>>,
    pub size: [usize; 2],
    pub format: ClipFormat,
}

/// The frames that are shown, and how many times faster than life.
fn schedule(run: &Run, frames: RangeInclusive<usize>) -> (Vec<usize>, f64) {
    let (first, last, dt_s) =
        (*frames.start(), *frames.end(), run.scenario.setup.conditions.dt_s());
    let speed = ((last - first) as f64 * dt_s / LONGEST_S).ceil().max(1.0);
    let stride = speed * f64::from(HUNDREDTHS) / 100.0 / dt_s;
    let count = ((last - first) as f64 / stride - 1e-9).ceil() as usize;
    (
        (0..=count).map(|step| last.min(first + (step as f64 * stride).round() as usize)).collect(),
        speed,
    )
}

impl Clip {
    pub const USUAL_SIZE: [usize; 2] = [800, 560];

    /// Gives the frames of the run that it covers, and the number of pictures.
    pub fn save(
        &self,
        scene: &Scene,
        to: Destination,
        progress: &Progress,
    ) -> Result<(RangeInclusive<usize>, usize), ImageError> {
        file::check_writable(to.path, to.inputs)?;
        let run = scene.session.scenario.run()?;
        let (last, conditions) =
            (run.frames.len().saturating_sub(1), &run.scenario.setup.conditions);
        let frames = self.frames.clone().unwrap_or_else(|| {
            let worst = worst_frame(&run).map_or(0, |frame| conditions.frames_in(frame.time_s));
            let reach = conditions.frames_in(AROUND_WORST_S);
            worst.saturating_sub(reach)..=last.min(worst + reach)
        });
        if *frames.end() > last {
            return Err(ImageError::NoSuchFrame { frame: *frames.end(), last });
        }
        let (shown, speed) = schedule(&run, frames.clone());

        let mut scene = scene.clone();
        let view = &mut scene.view;
        if let Some((from, to)) = run.frames.get(*frames.start()).zip(run.frames.get(*frames.end()))
        {
            view.zoom =
                Some([view.axis.of(from), view.axis.of(to)]).filter(|[from, to]| to - from > 0.2);
            let own = view.camera.filter(|_| view.follow_car).map(|camera| camera.points_per_m);
            // At a rush the ground would only flicker, so the map then stands still.
            view.follow_car = speed <= 2.0;
            let wheelbase_m = f64::from(run.scenario.setup.vehicle.wheelbase_m());
            view.camera = view
                .follow_car
                .then(|| Camera::at(from.position(), own.unwrap_or(0.0).max(20.0 / wheelbase_m)));
        }
        let mut offscreen = OffscreenUi::new(
            scene.theme,
            self.size,
            OffscreenUi::scale_for(self.size, vec2(640.0, 480.0), vec2(800.0, 560.0)),
        );
        let mut part =
            MapAndPlots::new(&offscreen.ctx, &scene, true, &[Chart::Speed, Chart::Error])?;
        offscreen.settle(|ui| part.show(ui));
        progress.expect(shown.len());
        let mut draw = |frames: &[usize]| -> Vec<ColorImage> {
            let outline = |&frame: &usize| {
                let rush = if speed > 1.0 { format!(", at {speed}×") } else { String::new() };
                part.seek(frame);
                part.clock = Some(format!("·  now at {:.1} s{rush}", run.frames[frame].time_s));
                offscreen.triangles(|ui| part.show(ui))
            };
            let triangles: Vec<_> = frames.iter().map(outline).collect();
            triangles.par_iter().map(|triangles| offscreen.fill(triangles)).collect()
        };
        file::write(to.path, to.inputs, |file| self.encode(file, &shown, &mut draw, progress))?;
        Ok((frames, shown.len()))
    }

    fn encode(
        &self,
        file: &mut dyn Write,
        shown: &[usize],
        draw: &mut dyn FnMut(&[usize]) -> Vec<ColorImage>,
        progress: &Progress,
    ) -> io::Result<()> {
        let samples = draw(&[shown[0], shown[shown.len() / 2], shown[shown.len() - 1]]);
        let mut each_batch = |add: &mut dyn FnMut(Vec<&[u8]>) -> io::Result<()>| {
            shown.chunks(AT_ONCE).try_for_each(|frames| {
                add(draw(frames).iter().map(ColorImage::as_raw).collect())?;
                frames
                    .iter()
                    .all(|_| progress.advance())
                    .then_some(())
                    .ok_or_else(|| io::Error::other("it was cancelled"))
            })
        };
        match &self.format {
            ClipFormat::Gif => {
                let samples: Vec<_> = samples.iter().map(ColorImage::as_raw).collect();
                let mut writer = gif::Writer::new(file, self.size, &samples, HUNDREDTHS)?;
                each_batch(&mut |pictures| writer.add(&pictures))?;
                writer.finish()
            }
            ClipFormat::Png(carried) => {
                let mut writer =
                    png::Writer::new(file, self.size, carried, Some((shown.len(), HUNDREDTHS)))?;
                each_batch(&mut |pictures| {
                    pictures.into_iter().try_for_each(|picture| writer.add(picture))
                })?;
                writer.finish()
            }
        }
    }
}
