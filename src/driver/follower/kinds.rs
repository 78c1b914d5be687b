//! The kinds of finding that only the follower has. Their ranks fit between those of the common kinds.

use crate::diagnosis::{FindingKind, Influence};

pub const SPLINE_OVERSHOOT: FindingKind =
    FindingKind::new("spline_overshoot", "Spline overshoot", 70, Influence::Road);
pub const PROGRESS_LAG: FindingKind =
    FindingKind::new("progress_lag", "Progress lag", 90, Influence::Lasting);
pub const CIRCLING: FindingKind = FindingKind::new("circling", "Circling", 100, Influence::Lasting);
pub const PREVIEW_GAP: FindingKind =
    FindingKind::new("preview_gap", "Preview gap", 120, Influence::Nearby).form_of(&LATE_BRAKING);
pub const LATE_BRAKING: FindingKind =
    FindingKind::new("late_braking", "Late braking", 130, Influence::Nearby);
pub const CURVATURE_NOISE: FindingKind =
    FindingKind::new("curvature_noise", "Curvature noise", 170, Influence::None);
pub const SEAM_SPIKE: FindingKind =
    FindingKind::new("seam_spike", "Seam spike", 200, Influence::None);
