//! The kinds of finding that only a driver file has. Their ranks fit between those of the common kinds.

use crate::diagnosis::{FindingKind, Influence, WorldChange};

pub const UNWRAPPED_DISTANCE: FindingKind =
    FindingKind::new("unwrapped_distance", "Unwrapped distance", 90, Influence::Nearby)
        .undone_by(&[WorldChange::NoSplineTraps])
        .advice(
            "Wrap the distance: FMath::Fmod(Distance + Length, Length), with the spline's length.",
        );
pub const CLOSEST_JUMP: FindingKind =
    FindingKind::new("closest_jump", "Closest point jumps", 100, Influence::Nearby)
        .undone_by(&[WorldChange::NoSplineTraps])
        .advice(
            "Keep the distance along the spline as state, and take a new closest point \
         only if it is near the last.",
        );
