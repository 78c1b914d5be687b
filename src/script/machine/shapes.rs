//! What a driver draws on the map.

use glam::DVec3;

use super::log::ProbeVisit;
use crate::math::M_PER_CM;
use crate::script::ir::{ProbeKind, ShapeKind};

/// What one `DrawDebug` call drew.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DebugShape {
    pub figure: DebugFigure,
    /// Red, green and blue, in sRGB.
    pub color: [u8; 3],
}

/// The form and the place of a debug shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DebugFigure {
    Line { from_m: DVec3, to_m: DVec3 },
    Point { at_m: DVec3, size_px: f64 },
    Sphere { centre_m: DVec3, radius_m: f64 },
}

impl DebugShape {
    /// `None` for any other entry, and for a shape that is nowhere.
    pub(super) fn of(entry: ProbeVisit) -> Option<Self> {
        let ProbeKind::Shape(kind) = entry.probe.kind else { return None };
        let (color, numbers) = entry.values.split_first_chunk::<3>()?;
        let point = |first: usize| DVec3::from_slice(&numbers[first..]) * M_PER_CM;
        let figure = match kind {
            ShapeKind::Line => DebugFigure::Line { from_m: point(0), to_m: point(3) },
            ShapeKind::Point => DebugFigure::Point { at_m: point(0), size_px: numbers[3] },
            ShapeKind::Sphere => {
                DebugFigure::Sphere { centre_m: point(0), radius_m: numbers[3] * M_PER_CM }
            }
        };
        let is_somewhere = numbers.iter().all(|number| number.is_finite());
        is_somewhere.then(|| Self { figure, color: color.map(|channel| channel as u8) })
    }
}
