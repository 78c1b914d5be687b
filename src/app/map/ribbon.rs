//! A line whose width and colour change along it, which egui's strokes cannot do.

use egui::{Color32, Mesh, Pos2, Vec2};

/// Each cross-section has a clear and a coloured vertex on each side.
const VERTICES_PER_SECTION: u32 = 4;

/// A cut across the ribbon.
#[derive(Clone, Copy)]
pub struct CrossSection {
    pub centre: Pos2,
    /// How far the ribbon reaches to the left, in screen points.
    pub left: f32,
    /// How far the ribbon reaches to the right, in screen points.
    pub right: f32,
    pub colour: Color32,
}

/// Adds a ribbon whose edges fade over `feather`, one pixel, so that they are smooth.
pub fn add(mesh: &mut Mesh, sections: &[CrossSection], feather: f32) {
    let first_vertex = mesh.vertices.len() as u32;
    for (index, section) in sections.iter().enumerate() {
        let to_left = direction_at(sections, index).rot90();
        let left = section.centre + to_left * section.left;
        let right = section.centre - to_left * section.right;
        let fade = to_left * feather / 2.0;
        mesh.colored_vertex(left + fade, Color32::TRANSPARENT);
        mesh.colored_vertex(left - fade, section.colour);
        mesh.colored_vertex(right + fade, section.colour);
        mesh.colored_vertex(right - fade, Color32::TRANSPARENT);
    }
    for section in 1..sections.len() as u32 {
        for strip in 0..VERTICES_PER_SECTION - 1 {
            let behind = first_vertex + VERTICES_PER_SECTION * (section - 1) + strip;
            let ahead = behind + VERTICES_PER_SECTION;
            mesh.indices.extend([behind, behind + 1, ahead]);
            mesh.indices.extend([behind + 1, ahead + 1, ahead]);
        }
    }
}

/// The direction of the ribbon at a cross-section, halfway between those on either side of it.
fn direction_at(sections: &[CrossSection], index: usize) -> Vec2 {
    let last = sections.len() - 1;
    let is_loop = sections.len() > 2 && sections[0].centre == sections[last].centre;
    let before = if is_loop && index == 0 { last - 1 } else { index.saturating_sub(1) };
    let after = if is_loop && index == last { 1 } else { (index + 1).min(last) };
    let centre = sections[index].centre;
    let arriving = (centre - sections[before].centre).normalized();
    let leaving = (sections[after].centre - centre).normalized();
    (arriving + leaving).normalized()
}
