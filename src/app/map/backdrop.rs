//! A network too dense to draw road by road, as one picture that pans for nothing.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use egui::{Color32, ColorImage, Id, Rect, TextureHandle, TextureOptions, pos2};
use glam::DVec2;

use super::canvas::Canvas;
use crate::app::background::background;
use crate::jobs::Job;
use crate::road::Network;

/// A picture covers this many times the view each way.
const MARGIN: f64 = 2.0;
/// A new picture is drawn once the last covers less than this many times the view.
const MIN_MARGIN: f64 = 1.3;
/// A new picture is also drawn once the last is magnified by a factor outside this range.
const SHARP_ZOOMS: Range<f64> = 0.8..1.15;
/// The longest side of a picture.
const MAX_PIXELS: f64 = 2048.0;

/// The part of a network that a picture shows, and the scale that it is meant for.
#[derive(Clone)]
struct Coverage {
    network: Arc<Network>,
    corners_m: [DVec2; 2],
    points_per_m: f64,
}

/// The picture on the screen, and the job that draws the next.
#[derive(Default)]
struct Backdrop {
    shown: Option<(Coverage, TextureHandle)>,
    pending: Option<Job<(Coverage, ColorImage)>>,
}

impl Coverage {
    /// Draws the roads in white, to be tinted.
    fn draw(&self) -> ColorImage {
        let [low, high] = self.corners_m;
        let pixels_per_m = self.points_per_m.min(MAX_PIXELS / (high - low).max_element());
        let size = ((high - low) * pixels_per_m).round().max(DVec2::ONE);
        let mut image =
            ColorImage::filled([size.x as usize, size.y as usize], Color32::TRANSPARENT);
        let scale = size / (high - low);
        let pixels = image.pixels_mut();
        let lines = self.network.outlines().within(self.corners_m);
        for [from, to] in lines.flat_map(|line| line.stations.array_windows()) {
            let [from, to] = [from, to].map(|end| (end.position.truncate() - low) * scale);
            let steps = (to - from).abs().max_element().ceil().clamp(1.0, 4.0 * MAX_PIXELS);
            for step in 0..steps as u32 {
                let at = from.lerp(to, f64::from(step) / steps);
                if at.cmpge(DVec2::ZERO).all() && at.cmplt(size).all() {
                    pixels[at.y as usize * size.x as usize + at.x as usize] = Color32::WHITE;
                }
            }
        }
        image
    }
}

impl Canvas {
    /// Draws the network as a picture. The first is made at once. Later ones come from a thread,
    /// and the last stands in until then.
    pub fn backdrop(&self, network: &Arc<Network>) {
        let ctx = self.painter.ctx();
        let [low, high] = self.viewport.corners_m();
        let points_per_m = self.viewport.camera.points_per_m;
        let shared = ctx.data_mut(|data| {
            data.get_temp_mut_or_default::<Arc<Mutex<Backdrop>>>(Id::unique("backdrop")).clone()
        });
        let Backdrop { shown, pending } =
            &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
        let around =
            |times: f64| [-0.5, 0.5].map(|side| low.midpoint(high) + (high - low) * side * times);
        let wanted = Coverage { network: network.clone(), corners_m: around(MARGIN), points_per_m };
        let load = |(coverage, image)| {
            (coverage, ctx.load_texture("backdrop", image, TextureOptions::LINEAR))
        };
        if let Some(drawn) = pending.as_mut().and_then(|job| job.next_within(Duration::ZERO)) {
            *shown = Some(load(drawn));
            *pending = None;
        }
        shown.take_if(|(coverage, _)| !coverage.network.is_edit_of(network));
        let (coverage, texture) =
            shown.get_or_insert_with(|| load((wanted.clone(), wanted.draw())));

        let [needed_low, needed_high] = around(MIN_MARGIN);
        let [shown_low, shown_high] = coverage.corners_m;
        let covers_view = shown_low.cmple(needed_low).all() && shown_high.cmpge(needed_high).all();
        let is_sharp = SHARP_ZOOMS.contains(&(points_per_m / coverage.points_per_m));
        let is_current = covers_view && is_sharp && coverage.network == *network;
        if pending.is_none() && !is_current {
            *pending = Some(background(ctx).start("Drawing the map", move |_, report| {
                report((wanted.clone(), wanted.draw()))
            }));
        }
        let [from, to] = coverage.corners_m.map(|corner| self.viewport.to_screen(corner));
        self.painter.image(
            texture.id(),
            Rect::from_min_max(from, to),
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            self.palette.road_edge,
        );
    }
}
