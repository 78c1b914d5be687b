//! Converts between places in the world, in metres, and on the screen, in points.

use egui::{Pos2, Rect, Response, Vec2, vec2};
use glam::DVec2;

use crate::session::Camera;

/// A line is drawn with a point about this often, in screen points.
const DETAIL: f64 = 3.0;

/// A camera and the part of the screen that it draws into.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub camera: Camera,
    pub rect: Rect,
}

/// The camera `factor` times closer, with `pivot_m` staying where it is on screen.
pub fn zoomed(camera: Camera, pivot_m: DVec2, factor: f64) -> Camera {
    let points_per_m =
        (camera.points_per_m * factor).clamp(*Camera::SCALES.start(), *Camera::SCALES.end());
    Camera {
        centre_m: pivot_m + (camera.centre_m - pivot_m) * (camera.points_per_m / points_per_m),
        points_per_m,
    }
}

/// Where the map was clicked in this frame. A click by the keyboard is on its middle.
pub fn clicked_at(map: &Response) -> Option<Pos2> {
    map.clicked().then(|| map.interact_pointer_pos().unwrap_or(map.rect.center()))
}

impl Viewport {
    pub fn to_screen(self, world_m: DVec2) -> Pos2 {
        let offset = (world_m - self.camera.centre_m) * self.camera.points_per_m;
        self.rect.center() + vec2(offset.x as f32, offset.y as f32)
    }

    pub fn to_world(self, screen: Pos2) -> DVec2 {
        self.camera.centre_m + self.offset_m(screen - self.rect.center())
    }

    /// An offset on the screen, such as a drag, in metres.
    pub fn offset_m(self, offset: Vec2) -> DVec2 {
        DVec2::new(offset.x.into(), offset.y.into()) / self.camera.points_per_m
    }

    /// Whether a place is in view.
    pub fn contains(self, world_m: DVec2) -> bool {
        self.rect.contains(self.to_screen(world_m))
    }

    /// The lowest and the highest corner of the view.
    pub fn corners_m(self) -> [DVec2; 2] {
        [self.rect.min, self.rect.max].map(|corner| self.to_world(corner))
    }

    /// A length on the screen, in metres.
    pub fn metres(self, points: f64) -> f64 {
        points / self.camera.points_per_m
    }

    /// A length in the world, in screen points.
    pub fn points(self, metres: f64) -> f32 {
        (metres * self.camera.points_per_m) as f32
    }

    /// The indices worth drawing of a line with `count` points, in unbroken stretches. The cost
    /// follows what is on screen and not the line's length. `at` gives a point and its distance
    /// along the line, and what is drawn there reaches `margin_m` to the sides.
    pub fn visible_stretches(
        self,
        count: usize,
        margin_m: f64,
        at: impl Fn(usize) -> (DVec2, f64),
    ) -> Vec<Vec<usize>> {
        let scale = self.camera.points_per_m;
        let half_m = DVec2::new(self.rect.width().into(), self.rect.height().into())
            / (2.0 * scale)
            + margin_m
            + 8.0 / scale;
        let mut stretches = Vec::new();
        let mut stretch = Vec::new();
        let mut index = 0;
        while index < count {
            stretch.push(index);
            let (position, along_m) = at(index);
            let outside_m = ((position - self.camera.centre_m).abs() - half_m).max_element();
            let within =
                |next: usize| next < count && at(next).1 - along_m <= outside_m.max(DETAIL / scale);
            // Gallop out, then halve back, to the last point within the step.
            let mut stride = 1;
            while within(index + 2 * stride) {
                stride *= 2;
            }
            let mut next = index + stride;
            while stride > 1 {
                stride /= 2;
                if within(next + stride) {
                    next += stride;
                }
            }
            if outside_m > DETAIL / scale && next > index + 1 {
                stretches.push(std::mem::take(&mut stretch));
            }
            index = next;
        }
        stretches.push(stretch);
        stretches.retain(|stretch| stretch.len() > 1);
        stretches
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_costs_only_what_is_on_screen() {
        let rect = Rect::from_min_size(Pos2::ZERO, vec2(600.0, 400.0));
        let viewport = Viewport {
            camera: Camera { centre_m: DVec2::new(5000.0, 0.0), points_per_m: 1.0 },
            rect,
        };
        let stretches = viewport.visible_stretches(1_000_000, 0.0, |index| {
            (DVec2::X * index as f64 / 100.0, index as f64 / 100.0)
        });
        let [stretch] = &stretches[..] else { panic!("{} stretches", stretches.len()) };
        assert!(stretch[0] <= 470_000 && stretch[stretch.len() - 1] >= 530_000);
        assert!(stretch.len() < 220);
    }
}
