//! The edits that add or remove points and segments.

use glam::{DVec2, DVec3};

use crate::math::Real;
use crate::road::curve::Knots;
use crate::road::geometry::Geometry;
use crate::road::graph::{Graph, Segment, Shape};
use crate::road::route::Route;
use crate::road::width::Width;

/// Each half of a split segment has at least this share of it.
const LEAST_SPLIT_SHARE: f64 = 0.01;

/// A segment's shape, cut in two.
struct Halves {
    middle: DVec3,
    first: Shape,
    second: Shape,
}

impl Graph {
    /// Adds a point whose id is a number that no other has, and gives its index.
    pub(super) fn add_numbered_point(&mut self, position: DVec3) -> usize {
        let numbers = self.points.iter().filter_map(|point| point.id.parse::<u64>().ok());
        let number = numbers.max().unwrap_or(0).saturating_add(1).max(self.points.len() as u64 + 1);
        self.add_point(number.to_string(), position);
        self.points.len() - 1
    }

    /// Adds a segment that is of a kind with the one that it continues, and runs the same way.
    pub(super) fn join(&mut self, from: usize, to: usize) {
        let continued = self.points[from].segments.first().map(|&segment| &self.segments[segment]);
        let knots = match continued {
            Some(Segment { shape: Shape::CatmullRom(knots), .. }) => *knots,
            _ => Knots::Centripetal,
        };
        let width_source = if self.points[to].segments.is_empty() { from } else { to };
        let mut segment = Segment {
            from,
            to,
            shape: Shape::CatmullRom(knots),
            widths: vec![self.width_at(from), self.width_at(width_source)],
            label: continued.and_then(|continued| continued.label.clone()),
        };
        let leads_into_start =
            continued.is_some_and(|continued| continued.from == from) && self.degree(from) == 1;
        if leads_into_start {
            std::mem::swap(&mut segment.from, &mut segment.to);
            segment.widths.reverse();
        }
        self.add_segment(segment);
    }

    /// Joins the two ends of the stock walk from `point`, if it is open.
    pub(super) fn close_loop(&mut self, point: usize) {
        let walk = Route::stock(self, point);
        if let [first, .., last] = walk.legs[..]
            && !walk.closed
        {
            self.join(self.end_of(last), self.start_of(first));
        }
    }

    pub(super) fn delete_point(&mut self, point: usize) {
        let own = self.points[point].segments.clone();
        if let [first, second] = own[..] {
            self.bypass(point, first, second);
        }
        self.remove_segments(&own);
    }

    /// Joins the neighbours that `point` has by two segments, so that a walk goes as it did.
    fn bypass(&mut self, point: usize, first: usize, second: usize) {
        let from = self.neighbour(point, first);
        let to = self.neighbour(point, second);
        if from == to {
            return;
        }
        let added = self.segments.len();
        if self.segments[first].to == point {
            self.join(from, to);
        } else {
            self.join(to, from);
        }
        for rule in &mut self.turns {
            rule.bridge([from, to], point);
        }
        // Each neighbour tries the new segment where it tried the old, and not last.
        for (neighbour, old) in [(from, first), (to, second)] {
            let order = &mut self.points[neighbour].segments;
            order.pop();
            for segment in order.iter_mut().filter(|segment| **segment == old) {
                *segment = added;
            }
        }
    }

    pub(super) fn split(&mut self, index: usize, near: DVec2) {
        let share = self.foot_on(index, near).share;
        let share = share.clamp(LEAST_SPLIT_SHARE, 1.0 - LEAST_SPLIT_SHARE);
        let whole = self.segments[index].clone();
        let halves = self.halves(index, share);
        let middle = self.add_numbered_point(halves.middle);
        let added = self.segments.len();
        self.segments[index] = Segment {
            to: middle,
            shape: halves.first,
            widths: widths_between(&whole, 0.0, share),
            ..whole.clone()
        };
        self.segments.push(Segment {
            from: middle,
            shape: halves.second,
            widths: widths_between(&whole, share, 1.0),
            ..whole.clone()
        });
        self.points[middle].segments = vec![index, added];
        for rule in &mut self.turns {
            rule.split([whole.from, whole.to], middle);
        }
        // The far point tries the new half where it tried the whole.
        let order = &mut self.points[whole.to].segments;
        match order.iter().position(|&segment| segment == index) {
            Some(place) if whole.from != whole.to => order[place] = added,
            _ => order.push(added),
        }
    }

    fn halves(&self, index: usize, share: f64) -> Halves {
        match (self.geometry(index), &self.segments[index].shape) {
            (Geometry::Points(&[from, to]), _) => {
                let middle = from.lerp(to, share);
                let first = Shape::Points(vec![from, middle]);
                let second = Shape::Points(vec![middle, to]);
                Halves { middle, first, second }
            }
            (Geometry::Points(points), _) => {
                // The cut is on a stored point, so that no step becomes tiny.
                let nearest = (share * (points.len() - 1) as f64).round() as usize;
                let cut = nearest.clamp(1, points.len() - 2);
                let first = Shape::Points(points[..=cut].into());
                let second = Shape::Points(points[cut..].into());
                Halves { middle: points[cut], first, second }
            }
            (Geometry::Curve(curve), shape @ Shape::CatmullRom(_)) => {
                Halves { middle: curve.point(share), first: shape.clone(), second: shape.clone() }
            }
            (Geometry::Curve(curve), _) => Halves {
                middle: curve.point(share),
                first: Shape::Hermite(curve.part(0.0, share).tangents()),
                second: Shape::Hermite(curve.part(share, 1.0).tangents()),
            },
        }
    }

    /// Removes segments. Points that they leave with no segment go too, with their turn rules.
    pub(super) fn remove_segments(&mut self, removed: &[usize]) {
        for point in &mut self.points {
            point.segments.retain(|segment| !removed.contains(segment));
            for segment in &mut point.segments {
                *segment = index_without(*segment, removed);
            }
        }
        let ends = |&index: &usize| [self.segments[index].from, self.segments[index].to];
        let mut lost: Vec<_> = removed.iter().flat_map(ends).collect();
        lost.retain(|&point| self.points[point].segments.is_empty());
        lost.sort_unstable();
        lost.dedup();

        self.turns.retain(|rule| rule.points.iter().all(|point| !lost.contains(point)));
        remove_indices(&mut self.segments, removed);
        remove_indices(&mut self.points, &lost);
        for segment in &mut self.segments {
            segment.from = index_without(segment.from, &lost);
            segment.to = index_without(segment.to, &lost);
        }
        for point in self.turns.iter_mut().flat_map(|rule| &mut rule.points) {
            *point = index_without(*point, &lost);
        }
    }
}

/// The widths of the part of a segment between two shares of it.
fn widths_between(segment: &Segment, from: f64, to: f64) -> Vec<Width> {
    let steps = (((to - from) * (segment.widths.len() - 1) as f64).ceil() as usize).max(1);
    (0..=steps).map(|step| segment.width_at(from.lerp(to, step as f64 / steps as f64))).collect()
}

/// What `index` becomes once the items at `removed` are gone.
fn index_without(index: usize, removed: &[usize]) -> usize {
    index - removed.iter().filter(|&&other| other < index).count()
}

fn remove_indices<T>(items: &mut Vec<T>, removed: &[usize]) {
    let mut index = 0;
    items.retain(|_| {
        let is_kept = !removed.contains(&index);
        index += 1;
        is_kept
    });
}
