//! Filters on a line of evenly spaced vertices. A closed one does not repeat its first.

use glam::DVec3;

/// The widest smoothing reaches so many times the distance that the line may move.
const REACH_PER_DISTANCE: f64 = 12.0;
/// The line between two vertices can lie a little further out than they do.
const HEADROOM: f64 = 0.9;
/// Each is half as wide as the next.
const SCALES: usize = 5;

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub position: DVec3,
    /// The widths to the left and the right, and the offset to the right that is still to be made.
    pub sides_m: DVec3,
}

/// At equal steps of about `step_m` as seen from above. `None` if it has no length.
pub fn resampled(line: &[Vertex], closed: bool, step_m: f64) -> Option<Vec<Vertex>> {
    let edges = || line.iter().zip(line.iter().skip(1).chain(line.first().filter(|_| closed)));
    let length_of =
        |from: &Vertex, to: &Vertex| from.position.truncate().distance(to.position.truncate());
    let length_m = Some(edges().map(|(from, to)| length_of(from, to)).sum::<f64>())
        .filter(|length_m| *length_m > 1e-6)?;
    let count = (length_m / step_m).round().max(3.0) as usize;
    let (mut even, mut start_m) = (Vec::with_capacity(count + 1), 0.0);
    for (from, to) in edges() {
        let edge_m = length_of(from, to);
        while even.len() < count && even.len() as f64 * length_m / (count as f64) < start_m + edge_m
        {
            let share = (even.len() as f64 * length_m / count as f64 - start_m) / edge_m;
            even.push(Vertex {
                position: from.position.lerp(to.position, share),
                sides_m: from.sides_m.lerp(to.sides_m, share),
            });
        }
        start_m += edge_m;
    }
    even.extend(line.last().filter(|_| !closed));
    Some(even)
}

/// Three moving averages, which come close to a Gaussian with a deviation of `radius` vertices. An
/// open line is mirrored through its ends, so that they stay where they are.
pub fn blurred(values: &[DVec3], closed: bool, radius: usize) -> Vec<DVec3> {
    let (count, mut values) = (values.len() as isize, values.to_vec());
    let radius = (radius as isize).min((count - 1) / 2);
    for _ in 0..3 {
        let at = |index: isize| match index {
            _ if closed => values[index.rem_euclid(count) as usize],
            ..0 => 2.0 * values[0] - values[-index as usize],
            _ if index >= count => {
                2.0 * values[count as usize - 1] - values[(2 * count - 2 - index) as usize]
            }
            _ => values[index as usize],
        };
        let mut sum: DVec3 = (-radius..radius).map(at).sum();
        let mean = |index: isize| {
            let whole = sum + at(index + radius);
            sum = whole - at(index - radius);
            whole / (2 * radius + 1) as f64
        };
        values = (0..count).map(mean).collect();
    }
    values
}

/// Smooths each stretch as widely as moves it no further than `most_m`: far on a straight, and little at a corner.
pub fn smooth(line: &mut [Vertex], closed: bool, step_m: f64, most_m: f64) {
    let widest = (REACH_PER_DISTANCE * most_m / step_m).round() as usize;
    if widest == 0 {
        return;
    }
    let original: Vec<_> = line.iter().map(|vertex| vertex.position).collect();
    let (mut scales, mut allowed, mut drifts_m) =
        (vec![original.clone()], vec![0.0; line.len()], vec![0.0; line.len()]);
    for (below, radius) in
        (0..).zip((0..SCALES).rev().map(|halvings| widest >> halvings).filter(|radius| *radius > 0))
    {
        let smoothed = blurred(&original, closed, radius);
        // Noise averages out of the moves, and the cutting of a bend does not.
        let moves: Vec<_> = smoothed.iter().zip(&original).map(|(to, from)| to - from).collect();
        for ((allowed, before_m), drift) in
            allowed.iter_mut().zip(&mut drifts_m).zip(blurred(&moves, closed, radius.div_ceil(3)))
        {
            let drift_m = drift.truncate().length();
            if *allowed == f64::from(below) {
                *allowed += if drift_m <= 0.6 * most_m {
                    1.0
                } else {
                    ((0.6 * most_m - *before_m) / (drift_m - *before_m)).clamp(0.0, 0.999)
                };
            }
            *before_m = drift_m;
        }
        scales.push(smoothed);
    }
    let count = line.len();
    let least_near = |index: usize| {
        let reach = widest.min(count - 1);
        let near = (index + count - reach..=index + count + reach)
            .filter(|at| closed || (count..2 * count).contains(at));
        DVec3::X * near.map(|at| allowed[at % count]).fold(f64::INFINITY, f64::min)
    };
    let eased = blurred(&(0..count).map(least_near).collect::<Vec<_>>(), closed, widest / 3);
    let last = scales.len() - 1;
    for (index, vertex) in line.iter_mut().enumerate() {
        let scale = eased[index].x.clamp(0.0, last as f64);
        let lower = (scale as usize).min(last - 1);
        let moved = (scales[lower][index].lerp(scales[lower + 1][index], scale - lower as f64)
            - original[index])
            .truncate();
        // Heights are the noisiest part of a track, and take the widest smoothing everywhere.
        vertex.position = (original[index].truncate() + moved.clamp_length_max(HEADROOM * most_m))
            .extend(scales[last][index].z);
    }
}

/// Curve shortening, but only where the line is tighter than `radius_m`, which leaves a corner an
/// arc of that radius. A hairpin with no room for one gives way by that radius, and stays tighter.
pub fn round_corners(line: &mut [Vertex], closed: bool, radius_m: f64) {
    let count = line.len();
    let original: Vec<_> = line.iter().map(|vertex| vertex.position.truncate()).collect();
    let mut active: Vec<usize> = if radius_m > 0.0 { (0..count).collect() } else { Vec::new() };
    for _ in 0..5000 {
        let mut next = Vec::new();
        for &index in active.iter().filter(|&&index| closed || (index > 0 && index + 1 < count)) {
            let around = [(index + count - 1) % count, index, (index + 1) % count];
            let [before, here, after] = around.map(|index| line[index].position.truncate());
            let (arriving, leaving) = (here - before, after - here);
            let turn_rad = arriving.perp_dot(leaving).atan2(arriving.dot(leaving)).abs();
            let allowed_rad = (arriving.length() + leaving.length()) / (2.0 * radius_m);
            if turn_rad > 1.002 * allowed_rad {
                let eased = here
                    .lerp(before.midpoint(after), (1.4 * (1.0 - allowed_rad / turn_rad)).min(1.0));
                let eased = original[index] + (eased - original[index]).clamp_length_max(radius_m);
                next.extend(around.into_iter().filter(|_| eased.distance(here) > 1e-7 * radius_m));
                line[index].position = eased.extend(line[index].position.z);
            }
        }
        next.sort_unstable();
        next.dedup();
        if next.is_empty() {
            break;
        }
        active = next;
    }
}

/// Leaves out each single fix that lies far off a track which otherwise goes straight on.
pub fn without_strays(line: &[Vertex]) -> Vec<Vertex> {
    let strays = |index: usize| {
        let [earlier, before, here, after, later] =
            <[Vertex; 5]>::try_from(line.get(index.checked_sub(2)?..index + 3)?)
                .ok()?
                .map(|vertex| vertex.position.truncate());
        let way = (after - before).try_normalize()?;
        let in_line = [before - earlier, later - after]
            .iter()
            .all(|step| step.normalize_or_zero().dot(way) > 0.8);
        Some(in_line && here.distance(before).min(here.distance(after)) > before.distance(after))
    };
    (0..line.len()).filter(|&index| strays(index) != Some(true)).map(|index| line[index]).collect()
}

/// Leaves out the scribble that a receiver draws while it stands still: steps under `noise_m`, and
/// short ones that double back. A real turning round is not undone beyond five times that.
pub fn without_standstills(line: &[Vertex], noise_m: f64) -> Vec<Vertex> {
    let (mut kept, mut scribble) = (Vec::<Vertex>::new(), None);
    for vertex in line {
        let here = vertex.position.truncate();
        if kept.last().is_some_and(|last| last.position.truncate().distance(here) < noise_m) {
            continue;
        }
        while let [.., before, last] = kept[..] {
            let (before, last) = (before.position.truncate(), last.position.truncate());
            let doubles_back =
                (last - before).normalize_or_zero().dot((here - last).normalize_or_zero()) < -0.2;
            let short = last.distance(before).min(last.distance(here)) < 4.0 * noise_m;
            if !doubles_back
                || !short
                || last.distance(*scribble.get_or_insert(last)) > 5.0 * noise_m
            {
                break;
            }
            kept.pop();
        }
        scribble.take_if(|centre| centre.distance(here) > 10.0 * noise_m);
        kept.push(*vertex);
    }
    // The last step may be a short one, and still lead on.
    let leads_on = |end: &&Vertex| match kept[..] {
        [.., before, last] => {
            (end.position - last.position)
                .normalize_or_zero()
                .dot((last.position - before.position).normalize_or_zero())
                > 0.9
        }
        _ => true,
    };
    kept.extend(line.last().filter(leads_on));
    kept
}
