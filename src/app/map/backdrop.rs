//! A network too dense to draw road by road, as one picture that pans for nothing.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use egui::{Color32, ColorImage, Id, Rect, TextureHandle, TextureOptions, pos2};
use glam::DVec2;

use super::layers::Canvas;
use crate::app::background::background;
use crate::jobs::Job;
use crate::road::Network;

/// It covers this many times the view each way, at up to so many pixels a side.
const MARGIN: f64 = 2.0;
const MAX_PIXELS: f64 = 2048.0;

/// What a picture is of.
#[derive(Clone)]
struct Sheet {
    network: Arc<Network>,
    corners_m: [DVec2; 2],
    points_per_m: f64,
}

#[derive(Default)]
struct Backdrop {
    shown: Option<(Sheet, TextureHandle)>,
    coming: Option<Job<(Sheet, ColorImage)>>,
}

impl Sheet {
    /// In white, to be tinted.
    fn draw(&self) -> ColorImage {
        let [low, high] = self.corners_m;
        let pixels_per_m = self.points_per_m.min(MAX_PIXELS / (high - low).max_element());
        let size = ((high - low) * pixels_per_m).round().max(DVec2::ONE);
        let mut image =
            ColorImage::filled([size.x as usize, size.y as usize], Color32::TRANSPARENT);
        let (scale, pixels) = (size / (high - low), image.pixels_mut());
        for [from, to] in self
            .network
            .outlines()
            .within(self.corners_m)
            .flat_map(|line| line.stations.array_windows())
        {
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
    /// The first picture is drawn at once. Later ones come from a thread, and the last stands in until then.
    pub(super) fn backdrop(&self, network: &Arc<Network>) {
        let (ctx, [low, high], points_per_m) =
            (self.painter.ctx(), self.viewport.corners_m(), self.viewport.camera.points_per_m);
        let shared = ctx.data_mut(|data| {
            data.get_temp_mut_or_default::<Arc<Mutex<Backdrop>>>(Id::unique("backdrop")).clone()
        });
        let Backdrop { shown, coming } =
            &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
        let around =
            |times: f64| [-0.5, 0.5].map(|side| low.midpoint(high) + (high - low) * side * times);
        let wanted = Sheet { network: network.clone(), corners_m: around(MARGIN), points_per_m };
        let load =
            |(sheet, image)| (sheet, ctx.load_texture("backdrop", image, TextureOptions::LINEAR));
        if let Some(drawn) = coming.as_mut().and_then(|job| job.next_within(Duration::ZERO)) {
            (*shown, *coming) = (Some(load(drawn)), None);
        }
        shown.take_if(|(sheet, _)| !sheet.network.is_edit_of(network));
        let (sheet, texture) = shown.get_or_insert_with(|| load((wanted.clone(), wanted.draw())));

        let [needed_low, needed_high] = around(1.3);
        let covers = sheet.corners_m[0].cmple(needed_low).all()
            && sheet.corners_m[1].cmpge(needed_high).all();
        if coming.is_none()
            && !(covers
                && sheet.network == *network
                && (0.8..1.15).contains(&(points_per_m / sheet.points_per_m)))
        {
            *coming = Some(background(ctx).start("Drawing the map", move |_, report| {
                report((wanted.clone(), wanted.draw()))
            }));
        }
        let [from, to] = sheet.corners_m.map(|corner| self.viewport.to_screen(corner));
        self.painter.image(
            texture.id(),
            Rect::from_min_max(from, to),
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            self.palette.road_edge,
        );
    }
}
