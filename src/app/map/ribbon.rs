//! A line whose width and colour change along it, which egui's strokes cannot do.

use egui::{Color32, Mesh, Pos2};

/// A cut across the ribbon. Its reaches are in screen points.
#[derive(Clone, Copy)]
pub struct Rib {
    pub centre: Pos2,
    pub left: f32,
    pub right: f32,
    pub colour: Color32,
}

/// Adds a ribbon whose edges fade over `feather`, one pixel, so that they are smooth.
pub fn add(mesh: &mut Mesh, ribs: &[Rib], feather: f32) {
    let first = mesh.vertices.len() as u32;
    let joined = ribs.len() > 2 && ribs[0].centre == ribs[ribs.len() - 1].centre;
    for (index, rib) in ribs.iter().enumerate() {
        let (before, after) = match index {
            _ if joined && (index == 0 || index + 1 == ribs.len()) => (ribs.len() - 2, 1),
            _ => (index.saturating_sub(1), (index + 1).min(ribs.len() - 1)),
        };
        let way = (rib.centre - ribs[before].centre).normalized()
            + (ribs[after].centre - rib.centre).normalized();
        let to_left = way.normalized().rot90();
        let (left, right, fade) = (
            rib.centre + to_left * rib.left,
            rib.centre - to_left * rib.right,
            to_left * feather / 2.0,
        );
        mesh.colored_vertex(left + fade, Color32::TRANSPARENT);
        mesh.colored_vertex(left - fade, rib.colour);
        mesh.colored_vertex(right + fade, rib.colour);
        mesh.colored_vertex(right - fade, Color32::TRANSPARENT);
    }
    for rib in 1..ribs.len() as u32 {
        for corner in (0..3).map(|strip| first + 4 * (rib - 1) + strip) {
            mesh.indices.extend([
                corner,
                corner + 1,
                corner + 4,
                corner + 1,
                corner + 5,
                corner + 4,
            ]);
        }
    }
}
