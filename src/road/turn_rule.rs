//! Turn restrictions: what they forbid, and how they follow an edit.

/// A restriction that binds a car which drives from the first of its points to the second.
#[derive(Clone, Debug, PartialEq)]
pub struct TurnRule {
    /// The indices of three or more control points, each the neighbour of the last.
    pub points: Vec<usize>,
    /// The car must go on through them all. Otherwise it must not.
    pub only: bool,
}

impl TurnRule {
    /// The most points that one rule may have.
    pub const MAX_POINTS: usize = 1000;

    /// Follows an edit that put the new point `middle` between two neighbours.
    pub(super) fn split(&mut self, [from, to]: [usize; 2], middle: usize) {
        let last = self.points.len() - 1;
        for step in (0..last).rev() {
            let ends = [self.points[step], self.points[step + 1]];
            if ends != [from, to] && ends != [to, from] {
                continue;
            }
            if step == 0 {
                self.points[0] = middle;
            } else if step + 1 == last {
                self.points[last] = middle;
            } else {
                self.points.insert(step + 1, middle);
            }
        }
    }

    /// Follows an edit that took `middle` from between two neighbours and joined them.
    pub(super) fn bridge(&mut self, [from, to]: [usize; 2], middle: usize) {
        let last = self.points.len() - 1;
        for (end, inner) in [(0, 1), (last, last - 1)] {
            if self.points[end] == middle {
                self.points[end] = if self.points[inner] == from { to } else { from };
            }
        }
        self.points.retain(|&point| point != middle);
    }
}
