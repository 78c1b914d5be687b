//! Placing a road file's numbers in the world.

use glam::{DAffine3, DVec3};

use super::schema::{SegmentEntry, Transform, Vector};
use crate::formats::Cause;
use crate::math::rotator;
use crate::road::{Knots, Network, Segment, Shape, Width};

/// Converts from the file's local space to the world, in metres, and checks the limits.
pub struct ToWorld {
    affine: DAffine3,
    width_scale: f64,
    /// It swaps left and right.
    mirrors: bool,
}

impl ToWorld {
    pub fn new(Transform { location, rotation, scale }: &Transform, unit_m: f64) -> Self {
        Self {
            affine: DAffine3::from_scale_rotation_translation(
                scale * unit_m,
                rotator((*rotation).into()),
                location * unit_m,
            ),
            width_scale: (scale.x * scale.y).abs().sqrt() * unit_m,
            mirrors: scale.x * scale.y < 0.0,
        }
    }

    pub fn point(&self, local: Vector) -> Result<DVec3, Cause> {
        Self::checked(self.affine.transform_point3(local.0))
    }

    fn tangent(&self, local: Vector) -> Result<DVec3, Cause> {
        Self::checked(self.affine.transform_vector3(local.0))
    }

    fn checked(world: DVec3) -> Result<DVec3, Cause> {
        let limit_km = Network::MAX_COORDINATE_M / 1e3;
        Network::in_world(world).ok_or_else(|| {
            Cause::Impossible(format!("it reaches over {limit_km} km from the origin"))
        })
    }

    /// The width whose left and right sides are given.
    pub fn width(&self, sides: [f64; 2]) -> Result<Width, Cause> {
        let [left_m, right_m] = sides.map(|side| side * self.width_scale);
        let width = Width::new(left_m, right_m);
        if !width.is_valid() {
            return Err(Cause::Impossible(format!("a width must be from 0 to {} m", Width::MAX_M)));
        }
        Ok(if self.mirrors { width.flipped() } else { width })
    }

    /// A segment's `widths` with its banking. Each is spread evenly along it, and they need not be as many.
    pub fn banked(&self, segment: &Segment, banks_deg: &[f64]) -> Result<Vec<Width>, Cause> {
        /// Two lists of different lengths are merged at so many times the longer one's steps.
        const REFINEMENT: usize = 4;
        if banks_deg.iter().any(|bank_deg| bank_deg.abs() > Width::MAX_BANK_DEG) {
            let why = format!("the banking must be within {}° of level", Width::MAX_BANK_DEG);
            return Err(Cause::Impossible(why));
        }
        let sign = if self.mirrors { -1.0 } else { 1.0 };
        if banks_deg.len() == segment.widths.len() {
            let pairs = segment.widths.iter().zip(banks_deg);
            return Ok(pairs.map(|(width, bank_deg)| width.with_bank(sign * bank_deg)).collect());
        }
        let banks: Vec<_> =
            banks_deg.iter().map(|deg| Width::default().with_bank(sign * deg)).collect();
        let steps = REFINEMENT * (banks.len().max(segment.widths.len()) - 1);
        let width = |step: usize| {
            let share = step as f64 / steps as f64;
            segment.width_at(share).with_bank(Width::along(&banks, share).bank_deg)
        };
        Ok((0..=steps).map(width).collect())
    }

    pub fn shape(&self, entry: &SegmentEntry) -> Result<Shape, Cause> {
        let points = |local: &[Vector]| {
            local.iter().map(|&point| self.point(point)).collect::<Result<Vec<_>, _>>()
        };
        let impossible = |why: &str| Err(Cause::Impossible(why.into()));
        match (&entry.points, entry.tangents, &entry.handles, entry.curve) {
            (Some(local), None, None, None) if local.len() < 2 => {
                impossible("`points` needs two or more, ends included")
            }
            (Some(local), None, None, None) => Ok(Shape::Points(points(local)?)),
            (None, Some([start, end]), None, None) => {
                Ok(Shape::Hermite([self.tangent(start)?, self.tangent(end)?]))
            }
            (None, None, Some(local), None) => match points(local)?[..] {
                [handle] => Ok(Shape::QuadraticBezier(handle)),
                [first, second] => Ok(Shape::CubicBezier([first, second])),
                _ => impossible("`handles` needs one position or two"),
            },
            (None, None, None, knots) => Ok(Shape::CatmullRom(knots.unwrap_or(Knots::Centripetal))),
            _ => impossible("give only one of `points`, `tangents`, `handles` and `curve`"),
        }
    }
}
