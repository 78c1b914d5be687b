//! A stretch of a run as an animation: the map following the car, over its speed and its error.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use egui::{ClippedPrimitive, ColorImage, Vec2, vec2};
use rayon::prelude::*;

use super::offscreen_ui::OffscreenUi;
use super::shot::check_frame;
use crate::app::stills::{Destination, ImageError, MapAndPlots, Scene};
use crate::formats::png::Carried;
use crate::formats::{file, gif, png};
use crate::session::{Camera, Chart, View};
use crate::sim::{Progress, Run};

/// How long each picture stands, in hundredths of a second.
const HUNDREDTHS: u16 = 5;
/// A longer stretch is played faster, so that the file stays small enough to post.
const LONGEST_S: f64 = 10.0;
/// With no frames given, a clip runs from this long before the worst place to this long after.
const AROUND_WORST_S: f64 = 3.0;
/// Played faster than this the ground would only flicker, so the map stands still.
const MAX_SPEED_TO_FOLLOW: f64 = 2.0;
/// A map that follows the car is zoomed in until the wheelbase is at least this long.
const WHEELBASE_POINTS: f64 = 20.0;
/// The plots zoom in on a clip only if it covers more than this, in metres or seconds.
const MIN_ZOOM_SPAN: f64 = 0.2;
/// The room that the map and its two plots need, and the most that they are given, in points.
const SMALLEST_LAYOUT: Vec2 = vec2(640.0, 480.0);
const LARGEST_LAYOUT: Vec2 = vec2(800.0, 560.0);
/// So many pictures are drawn at once, unless together they would have more than so many pixels.
const MAX_BATCH: usize = 8;
const MAX_BATCH_PIXELS: usize = 16 << 20;

/// The kind of file that a clip is.
pub enum ClipFormat {
    Gif,
    /// An animated PNG, which carries what a still one does.
    Png(Carried),
}

/// An animation that is to be made.
pub struct Clip {
    /// The frames of the run that it covers. `None` is the few seconds around the worst place.
    pub frames: Option<RangeInclusive<usize>>,
    /// Its width and height in pixels.
    pub size: [usize; 2],
    pub format: ClipFormat,
}

/// What went into a clip's file.
pub struct SavedClip {
    /// The frames of the run that it covers.
    pub frames: RangeInclusive<usize>,
    pub picture_count: usize,
}

/// Which frames of a run become pictures.
struct Timeline {
    /// One or more, in order.
    frames: Vec<usize>,
    /// How many times faster than life it plays.
    speed: f64,
}

impl Timeline {
    fn covering(run: &Run, frames: RangeInclusive<usize>) -> Self {
        let (first, last) = frames.into_inner();
        let span = (last - first) as f64;
        let dt_s = run.scenario.setup.conditions.dt_s();
        let speed = (span * dt_s / LONGEST_S).ceil().max(1.0);
        let stride = speed * f64::from(HUNDREDTHS) / 100.0 / dt_s;
        // Rounding must not add a step to a span that is a whole number of strides.
        let steps = (span / stride - 1e-9).ceil() as usize;
        let frame_at = |step: usize| last.min(first + (step as f64 * stride).round() as usize);
        Self { frames: (0..=steps).map(frame_at).collect(), speed }
    }

    /// Zooms the plots to these frames, and has the map follow the car if it can.
    fn aim(&self, view: &mut View, run: &Run) {
        let first = &run.frames[self.frames[0]];
        let last = &run.frames[self.frames[self.frames.len() - 1]];
        let from = view.axis.of(first);
        let to = view.axis.of(last);
        view.zoom = (to - from > MIN_ZOOM_SPAN).then_some([from, to]);

        let own_camera = view.camera.filter(|_| view.follow_car);
        let own_scale = own_camera.map_or(0.0, |camera| camera.points_per_m);
        let wheelbase_m = f64::from(run.scenario.setup.vehicle.wheelbase_m());
        let close = Camera::at(first.position(), own_scale.max(WHEELBASE_POINTS / wheelbase_m));
        view.follow_car = self.speed <= MAX_SPEED_TO_FOLLOW;
        view.camera = view.follow_car.then_some(close);
    }
}

/// Draws the pictures of a clip.
struct Animator<'a> {
    run: &'a Run,
    timeline: &'a Timeline,
    offscreen: OffscreenUi,
    panes: MapAndPlots,
}

impl<'a> Animator<'a> {
    fn new(
        scene: &Scene,
        run: &'a Run,
        timeline: &'a Timeline,
        size: [usize; 2],
    ) -> Result<Self, ImageError> {
        let mut scene = scene.clone();
        timeline.aim(&mut scene.view, run);
        let scale = OffscreenUi::scale_for(size, SMALLEST_LAYOUT, LARGEST_LAYOUT);
        let mut offscreen = OffscreenUi::new(scene.theme, size, scale);
        let charts = [Chart::Speed, Chart::Error];
        let mut panes = MapAndPlots::new(&offscreen.ctx, &scene, true, &charts)?;
        offscreen.settle(|ui| panes.show(ui));
        Ok(Self { run, timeline, offscreen, panes })
    }

    fn triangles(&mut self, frame: usize) -> Vec<ClippedPrimitive> {
        let mut clock = format!("·  now at {:.1} s", self.run.frames[frame].time_s);
        if self.timeline.speed > 1.0 {
            clock += &format!(", at {}×", self.timeline.speed);
        }
        self.panes.seek(frame);
        self.panes.clock = Some(clock);
        self.offscreen.triangles(|ui| self.panes.show(ui))
    }

    /// Lays the pictures out in turn, and fills them in parallel.
    fn draw(&mut self, frames: &[usize]) -> Vec<ColorImage> {
        let layouts: Vec<_> = frames.iter().map(|&frame| self.triangles(frame)).collect();
        let offscreen = &self.offscreen;
        layouts.par_iter().map(|triangles| offscreen.fill(triangles)).collect()
    }

    /// Draws every picture, and hands them to `add` a few at a time.
    fn draw_all(
        &mut self,
        progress: &Progress,
        mut add: impl FnMut(&[&png::Rgba]) -> io::Result<()>,
    ) -> io::Result<()> {
        let [width, height] = self.offscreen.size;
        let batch = (MAX_BATCH_PIXELS / (width * height)).clamp(1, MAX_BATCH);
        for frames in self.timeline.frames.chunks(batch) {
            let pictures = self.draw(frames);
            add(&pictures.iter().map(ColorImage::as_raw).collect::<Vec<_>>())?;
            if !frames.iter().all(|_| progress.advance()) {
                return Err(io::Error::other("it was cancelled"));
            }
        }
        Ok(())
    }

    fn write_gif(&mut self, file: &mut dyn Write, progress: &Progress) -> io::Result<()> {
        let frames = &self.timeline.frames;
        let mut samples = gif::ColourSamples::default();
        for frame in [frames[0], frames[frames.len() / 2], frames[frames.len() - 1]] {
            let triangles = self.triangles(frame);
            samples.add(self.offscreen.fill(&triangles).as_raw());
        }
        let mut writer = gif::Writer::new(file, self.offscreen.size, samples, HUNDREDTHS)?;
        self.draw_all(progress, |pictures| writer.add(pictures))?;
        writer.finish()
    }

    fn write_png(
        &mut self,
        file: &mut dyn Write,
        carried: &Carried,
        progress: &Progress,
    ) -> io::Result<()> {
        let animation = (self.timeline.frames.len(), HUNDREDTHS);
        let mut writer = png::Writer::new(file, self.offscreen.size, carried, Some(animation))?;
        self.draw_all(progress, |pictures| {
            for picture in pictures {
                writer.add(picture)?;
            }
            Ok(())
        })?;
        writer.finish()
    }
}

impl Clip {
    /// The width and height of a clip for which none is asked.
    pub const USUAL_SIZE: [usize; 2] = [800, 560];

    /// Drives the scene, and writes its animation.
    pub fn save(
        &self,
        scene: &Scene,
        to: Destination,
        progress: &Progress,
    ) -> Result<SavedClip, ImageError> {
        file::check_writable(to.path, to.inputs)?;
        let run = scene.session.scenario.run()?;
        let frames = self.frames_of(&run)?;
        let timeline = Timeline::covering(&run, frames.clone());
        let picture_count = timeline.frames.len();
        let mut animator = Animator::new(scene, &run, &timeline, self.size)?;
        progress.expect(picture_count);
        file::write(to.path, to.inputs, |file| match &self.format {
            ClipFormat::Gif => animator.write_gif(file, progress),
            ClipFormat::Png(carried) => animator.write_png(file, carried, progress),
        })?;
        Ok(SavedClip { frames, picture_count })
    }

    /// The frames that were asked for, or else those around the worst place.
    fn frames_of(&self, run: &Run) -> Result<RangeInclusive<usize>, ImageError> {
        let last = run.frames.len().checked_sub(1).ok_or(ImageError::NoFrames)?;
        if let Some(frames) = &self.frames {
            check_frame(Some(*frames.end()), last)?;
            return Ok(frames.clone());
        }
        let conditions = &run.scenario.setup.conditions;
        let worst = run.worst_frame().map_or(0, |frame| conditions.frames_in(frame.time_s));
        let reach = conditions.frames_in(AROUND_WORST_S);
        Ok(worst.saturating_sub(reach)..=last.min(worst + reach))
    }
}
