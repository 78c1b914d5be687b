//! Fills egui's triangles on the CPU, blending as its GPU back ends do.

use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::{ClippedPrimitive, ImageData, Primitive, Vertex};
use egui::{Color32, ColorImage, TextureId, TexturesDelta};
use glam::{DVec2, Vec4};

/// Vertices snap to this fraction of a pixel, as on a GPU, which makes the edge tests exact.
const SUBPIXELS: f64 = 256.0;

/// Holds the textures that egui has made, and draws its meshes with them.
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
                    (Some(corner), Some(texture)) => paste(texture, corner, &image),
                    _ => {
                        self.textures.insert(id, Arc::unwrap_or_clone(image));
                    }
                }
            }
        }
        delta.clear();
    }

    /// Draws the meshes in order, over black, into a picture of `size` pixels.
    pub fn draw(
        &self,
        primitives: &[ClippedPrimitive],
        size: [usize; 2],
        pixels_per_point: f32,
    ) -> ColorImage {
        let mut image = ColorImage::filled(size, Color32::BLACK);
        let in_pixels = |point: egui::Pos2| {
            DVec2::new(point.x.into(), point.y.into()) * f64::from(pixels_per_point)
        };
        let whole = DVec2::new(image.width() as f64, image.height() as f64);
        let in_picture = |point| in_pixels(point).round().clamp(DVec2::ZERO, whole);
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some(texture) = self.textures.get(&mesh.texture_id) else { continue };
            let clip = PixelBox { min: in_picture(clip_rect.min), max: in_picture(clip_rect.max) };
            let (triangles, _) = mesh.indices.as_chunks::<3>();
            for indices in triangles {
                let vertices = indices.map(|index| mesh.vertices[index as usize]);
                let corners =
                    vertices.map(|vertex| (in_pixels(vertex.pos) * SUBPIXELS).round() / SUBPIXELS);
                fill(&mut image, clip, corners, vertices, texture);
            }
        }
        image
    }
}

/// Copies `patch` into a texture, with its top left corner at a pixel.
fn paste(texture: &mut ColorImage, [left, top]: [usize; 2], patch: &ColorImage) {
    let width = texture.width();
    for (row, pixels) in patch.pixels().chunks(patch.width().max(1)).enumerate() {
        let start = (top + row) * width + left;
        texture.pixels_mut()[start..start + pixels.len()].copy_from_slice(pixels);
    }
}

/// A rectangle of whole pixels. It holds `min`, and not `max`.
#[derive(Clone, Copy)]
struct PixelBox {
    min: DVec2,
    max: DVec2,
}

/// A side of a triangle, directed so that the inside is where [`Self::side_of`] is positive.
struct TriangleEdge {
    from: DVec2,
    direction: DVec2,
    /// A pixel exactly on an edge goes to just one of the two triangles that share it.
    owns_its_pixels: bool,
}

impl TriangleEdge {
    /// `winding` is the sign of the triangle's area.
    fn new(from: DVec2, to: DVec2, winding: f64) -> Self {
        let direction = (to - from) * winding;
        let owns_its_pixels = direction.y < 0.0 || (direction.y == 0.0 && direction.x > 0.0);
        Self { from, direction, owns_its_pixels }
    }

    /// Twice the area between the edge and a point.
    fn side_of(&self, point: DVec2) -> f64 {
        self.direction.perp_dot(point - self.from)
    }

    fn admits(&self, side: f64) -> bool {
        side > 0.0 || (side == 0.0 && self.owns_its_pixels)
    }
}

fn channels(colour: Color32) -> Vec4 {
    Vec4::from_array(colour.to_array().map(f32::from))
}

/// Blends one triangle into the picture, by the edge functions of each pixel's centre.
fn fill(
    image: &mut ColorImage,
    clip: PixelBox,
    [a, b, c]: [DVec2; 3],
    vertices: [Vertex; 3],
    texture: &ColorImage,
) {
    let area = (b - a).perp_dot(c - a);
    if area == 0.0 || !area.is_finite() {
        return;
    }
    // Each edge faces a corner, and gives that corner's weight.
    let edges =
        [(b, c), (c, a), (a, b)].map(|(from, to)| TriangleEdge::new(from, to, area.signum()));
    let [colour_a, colour_b, colour_c] = vertices.map(|vertex| channels(vertex.color));
    let [uv_a, uv_b, uv_c] = vertices.map(|vertex| vertex.uv.to_vec2());
    // All but text is drawn with one white texel.
    let only_texel = (uv_a == uv_b && uv_a == uv_c).then(|| sample(texture, uv_a));
    let min = a.min(b).min(c).floor().max(clip.min);
    let max = a.max(b).max(c).ceil().min(clip.max);
    let width = image.width();
    for y in min.y as usize..max.y as usize {
        for x in min.x as usize..max.x as usize {
            let centre = DVec2::new(x as f64 + 0.5, y as f64 + 0.5);
            let sides = edges.each_ref().map(|edge| edge.side_of(centre));
            if !edges.iter().zip(sides).all(|(edge, side)| edge.admits(side)) {
                continue;
            }
            let [u, v, w] = sides.map(|side| (side / area.abs()) as f32);
            let texel =
                only_texel.unwrap_or_else(|| sample(texture, uv_a * u + uv_b * v + uv_c * w));
            let source = (colour_a * u + colour_b * v + colour_c * w) * texel / 255.0;
            blend(&mut image.pixels_mut()[y * width + x], source);
        }
    }
}

/// Lays a colour whose alpha is premultiplied over an opaque pixel.
fn blend(target: &mut Color32, source: Vec4) {
    let rounded = source + channels(*target) * (1.0 - source.w / 255.0) + 0.5;
    *target = Color32::from_rgb(rounded.x as u8, rounded.y as u8, rounded.z as u8);
}

/// Samples a texture bilinearly, clamped at its edges.
fn sample(texture: &ColorImage, uv: egui::Vec2) -> Vec4 {
    let [width, height] = texture.resolution();
    let texel = |x: f32, y: f32| {
        let column = (x as usize).min(width - 1);
        let row = (y as usize).min(height - 1);
        channels(texture.pixels()[row * width + column])
    };
    let x = uv.x * width as f32 - 0.5;
    let y = uv.y * height as f32 - 0.5;
    let left = x.floor();
    let top = y.floor();
    let along_row = |y: f32| texel(left, y).lerp(texel(left + 1.0, y), x - left);
    along_row(top).lerp(along_row(top + 1.0), y - top)
}
