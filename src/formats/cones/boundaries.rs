//! Putting the cones of each side in the order of driving.
//!
//! A gate between a left and a right cone is walked along the track. Each step moves one of its ends
//! to the cone ahead that sees it under the widest angle, as a Delaunay triangulation would.

use glam::DVec2;

use crate::road::polyline::{median, turn_rad};

/// A side has no gap longer than this many usual ones. Orange cones leave one of about three at the start.
const LONGEST_GAP: f64 = 4.0;
/// The cones line one track if the walk meets this share of them.
const MIN_SHARE_USED: f64 = 0.9;
/// The cosine of the sharpest turn that a side takes at one cone. A sharper one is a wrong cone.
const SHARPEST: f64 = -0.3;

/// The two sides of a track, each in the order of driving.
pub struct Boundaries {
    pub left: Vec<DVec2>,
    pub right: Vec<DVec2>,
    /// The last cone of each side leads to its first.
    pub closed: bool,
}

impl Boundaries {
    /// The track that begins near `start`, or `None` if the cones do not line one.
    pub fn trace(left: &[DVec2], right: &[DVec2], start: DVec2) -> Option<Self> {
        let first_left = nearest(left, start)?;
        let first_right = nearest(right, first_left)?;
        let mut left_side = Side::new(left, first_left);
        let mut right_side = Side::new(right, first_right);
        let closed = walk(&mut left_side, &mut right_side);
        if !closed {
            // The start may be part of the way along. Facing the other way, the sides change places.
            left_side.ordered.reverse();
            right_side.ordered.reverse();
            walk(&mut right_side, &mut left_side);
            left_side.ordered.reverse();
            right_side.ordered.reverse();
        }
        let unused = left_side.unused.len() + right_side.unused.len();
        let boundaries = Self { left: left_side.ordered, right: right_side.ordered, closed };
        let used = boundaries.cone_count();
        (used as f64 >= MIN_SHARE_USED * (used + unused) as f64).then_some(boundaries)
    }

    /// How many cones the two sides have.
    pub fn cone_count(&self) -> usize {
        self.left.len() + self.right.len()
    }
}

fn nearest(cones: &[DVec2], place: DVec2) -> Option<DVec2> {
    let distance = |cone: &DVec2| cone.distance_squared(place);
    cones.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// The cones of one colour, during the walk.
struct Side {
    /// The one or more that the gate has passed. The last is its end.
    ordered: Vec<DVec2>,
    unused: Vec<DVec2>,
    longest_gap_m: f64,
    /// The gate has come round to the first cone again.
    has_closed: bool,
}

/// A cone that the gate could move to.
struct Candidate {
    cone: DVec2,
    /// The angle under which it sees the gate.
    angle_rad: f64,
}

impl Side {
    fn new(cones: &[DVec2], first: DVec2) -> Self {
        let gap_m = |cone: &DVec2| {
            let gaps_m = cones.iter().map(|other| other.distance(*cone));
            gaps_m.filter(|&gap_m| gap_m > 0.0).fold(f64::INFINITY, f64::min)
        };
        Self {
            ordered: vec![first],
            unused: cones.iter().copied().filter(|&cone| cone != first).collect(),
            longest_gap_m: LONGEST_GAP * median(cones.iter().map(gap_m).collect()),
            has_closed: false,
        }
    }

    /// Its end of the gate.
    fn end(&self) -> DVec2 {
        self.ordered[if self.has_closed { 0 } else { self.ordered.len() - 1 }]
    }

    /// Its best cone ahead of the gate between `left` and `right`.
    fn candidate(&self, left: DVec2, right: DVec2) -> Option<Candidate> {
        if self.has_closed {
            return None;
        }
        let (heading, first) = match self.ordered[..] {
            [first, .., before, last] => ((last - before).normalize_or_zero(), Some(first)),
            [before, last] => ((last - before).normalize_or_zero(), None),
            _ => (DVec2::ZERO, None),
        };
        let follows = |cone: &DVec2| {
            let step = cone - self.end();
            step.length() <= self.longest_gap_m && step.normalize_or_zero().dot(heading) > SHARPEST
        };
        // On Unreal's axes the angle from the right cone to the left one is positive ahead of the gate.
        let seen_from =
            |cone: DVec2| Candidate { cone, angle_rad: turn_rad(right - cone, left - cone) };
        let cones = self.unused.iter().copied().chain(first).filter(follows);
        let ahead = cones.map(seen_from).filter(|candidate| candidate.angle_rad > 0.0);
        ahead.max_by(|a, b| a.angle_rad.total_cmp(&b.angle_rad))
    }

    fn move_to(&mut self, cone: DVec2) {
        if cone == self.ordered[0] {
            self.has_closed = true;
        } else {
            self.unused.retain(|&other| other != cone);
            self.ordered.push(cone);
        }
    }
}

/// Moves the gate on until it can go no further, and says whether it came round to where it began.
fn walk(left: &mut Side, right: &mut Side) -> bool {
    loop {
        let on_left = left.candidate(left.end(), right.end());
        let on_right = right.candidate(left.end(), right.end());
        match (on_left, on_right) {
            (Some(a), Some(b)) if b.angle_rad > a.angle_rad => right.move_to(b.cone),
            (Some(a), _) => left.move_to(a.cone),
            (None, Some(b)) => right.move_to(b.cone),
            (None, None) => return left.has_closed && right.has_closed,
        }
    }
}
