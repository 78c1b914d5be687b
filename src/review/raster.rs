//! Fills egui's triangles on the CPU, blending as its GPU back ends do.

use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::{ClippedPrimitive, ImageData, Primitive, Vertex};
use egui::{Color32, ColorImage, TextureId, TexturesDelta};
use glam::{DVec2, Vec4};

/// Vertices snap to this fraction of a pixel, as on a GPU, which makes the edge tests exact.
const SUBPIXELS: f64 = 256.0;

#[derive(Default)]
pub struct Rasteriser {
    textures: HashMap<TextureId, ColorImage>,
}

impl Rasteriser {
    /// Takes a frame's changes to the textures.
    pub fn update(&mut self, delta: &mut TexturesDelta) {
        for (id, changes) in delta.set.drain() {
            for change in changes {
                let ImageData::Color(image) = change.image;
                match (change.pos, self.textures.get_mut(&id)) {
                    (Some([x, y]), Some(texture)) => {
                        let width = texture.width();
                        for (row, pixels) in image.pixels().chunks(image.width().max(1)).enumerate()
                        {
                            texture.pixels_mut()[(y + row) * width + x..][..pixels.len()]
                                .copy_from_slice(pixels);
                        }
                    }
                    _ => drop(self.textures.insert(id, Arc::unwrap_or_clone(image))),
                }
            }
        }
        delta.clear();
    }

    pub fn draw(
        &self,
        primitives: &[ClippedPrimitive],
        size: [usize; 2],
        pixels_per_point: f32,
    ) -> ColorImage {
        let mut image = ColorImage::filled(size, Color32::BLACK);
        let pixel = |point: egui::Pos2| {
            DVec2::new(point.x.into(), point.y.into()) * f64::from(pixels_per_point)
        };
        let whole = DVec2::new(size[0] as f64, size[1] as f64);
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some(texture) = self.textures.get(&mesh.texture_id) else { continue };
            let clip = [clip_rect.min, clip_rect.max]
                .map(|corner| pixel(corner).round().clamp(DVec2::ZERO, whole));
            for indices in mesh.indices.as_chunks::<3>().0 {
                let vertices = indices.map(|index| mesh.vertices[index as usize]);
                let corners =
                    vertices.map(|vertex| (pixel(vertex.pos) * SUBPIXELS).round() / SUBPIXELS);
                fill(&mut image, clip, corners, vertices, texture);
            }
        }
        image
    }
}

fn channels(colour: Color32) -> Vec4 {
    Vec4::from_array(colour.to_array().map(f32::from))
}

fn fill(
    image: &mut ColorImage,
    clip: [DVec2; 2],
    [a, b, c]: [DVec2; 3],
    vertices: [Vertex; 3],
    texture: &ColorImage,
) {
    let area = (b - a).perp_dot(c - a);
    if area == 0.0 || !area.is_finite() {
        return;
    }
    // Each edge faces a corner, and gives that corner's weight.
    let edges = [(b, c), (c, a), (a, b)].map(|(from, to)| (from, (to - from) * area.signum()));
    // A pixel exactly on an edge goes to just one of the two triangles that share it.
    let owns = edges.map(|(_, way)| way.y < 0.0 || (way.y == 0.0 && way.x > 0.0));
    let colours = vertices.map(|vertex| channels(vertex.color));
    let one_texel = vertices
        .iter()
        .all(|vertex| vertex.uv == vertices[0].uv)
        .then(|| sample(texture, vertices[0].uv.to_vec2()));
    let (low, high) = (a.min(b).min(c).floor().max(clip[0]), a.max(b).max(c).ceil().min(clip[1]));
    let width = image.width();
    for y in low.y as usize..high.y as usize {
        for x in low.x as usize..high.x as usize {
            let centre = DVec2::new(x as f64 + 0.5, y as f64 + 0.5);
            let sides = edges.map(|(from, way)| way.perp_dot(centre - from));
            if !(0..3).all(|edge| sides[edge] > 0.0 || (sides[edge] == 0.0 && owns[edge])) {
                continue;
            }
            let [u, v, w] = sides.map(|side| (side / area.abs()) as f32);
            let texel = one_texel.unwrap_or_else(|| {
                sample(
                    texture,
                    vertices[0].uv.to_vec2() * u
                        + vertices[1].uv.to_vec2() * v
                        + vertices[2].uv.to_vec2() * w,
                )
            });
            let source = (colours[0] * u + colours[1] * v + colours[2] * w) * texel / 255.0;
            let target = &mut image.pixels_mut()[y * width + x];
            let blended = source + channels(*target) * (1.0 - source.w / 255.0) + 0.5;
            *target = Color32::from_rgb(blended.x as u8, blended.y as u8, blended.z as u8);
        }
    }
}

/// Bilinear, and clamped at the texture's edges.
fn sample(texture: &ColorImage, uv: egui::Vec2) -> Vec4 {
    let [width, height] = texture.resolution();
    let (x, y) = (uv.x * width as f32 - 0.5, uv.y * height as f32 - 0.5);
    let texel = |x: f32, y: f32| {
        channels(
            texture.pixels()[(y as usize).min(height - 1) * width + (x as usize).min(width - 1)],
        )
    };
    let (left, top) = (x.floor(), y.floor());
    let row = |y: f32| texel(left, y).lerp(texel(left + 1.0, y), x - left);
    row(top).lerp(row(top + 1.0), y - top)
}
