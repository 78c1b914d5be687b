//! Leaving out the fixes of a recorded track that no car drove.

use glam::DVec2;

use super::smoothing::Vertex;

/// The cosine of the sharpest turn on either side of a stray fix.
const STRAIGHT_ON: f64 = 0.8;
/// The cosine of the gentlest turn that doubles back.
const DOUBLES_BACK: f64 = -0.2;
/// The cosine of the sharpest turn into a last, short step that is still kept.
const LEADS_ON: f64 = 0.9;
/// A step of a standstill is shorter than this many times the noise.
const SCRIBBLE_STEP: f64 = 4.0;
/// A standstill reaches no further than this many times the noise, so a real turning round is kept.
const SCRIBBLE_RADIUS: f64 = 5.0;

/// The cosine of the angle between two steps, which is zero if either has no length.
fn alignment(first: DVec2, second: DVec2) -> f64 {
    first.normalize_or_zero().dot(second.normalize_or_zero())
}

/// Leaves out each single fix that lies far off a track which otherwise goes straight on.
pub fn without_strays(line: &[Vertex]) -> Vec<Vertex> {
    let is_stray = |index: usize| {
        let around = index.checked_sub(2).and_then(|first| line[first..].first_chunk::<5>());
        let Some(around) = around else { return false };
        let [earlier, before, here, after, later] = around.map(|vertex| vertex.on_map());
        let bypass = after - before;
        alignment(before - earlier, bypass) > STRAIGHT_ON
            && alignment(later - after, bypass) > STRAIGHT_ON
            && here.distance(before).min(here.distance(after)) > bypass.length()
    };
    (0..line.len()).filter(|&index| !is_stray(index)).map(|index| line[index]).collect()
}

/// Leaves out the scribble that a receiver draws while it stands still: steps under `noise_m`, and short ones that double back.
pub fn without_standstills(line: &[Vertex], noise_m: f64) -> Vec<Vertex> {
    let mut kept: Vec<Vertex> = Vec::new();
    let mut standstill = None;
    for vertex in line {
        let here = vertex.on_map();
        if kept.last().is_some_and(|last| last.on_map().distance(here) < noise_m) {
            continue;
        }
        while let [.., before, last] = &kept[..] {
            let arriving = last.on_map() - before.on_map();
            let leaving = here - last.on_map();
            let is_scribble = alignment(arriving, leaving) < DOUBLES_BACK
                && arriving.length().min(leaving.length()) < SCRIBBLE_STEP * noise_m;
            if !is_scribble {
                break;
            }
            let centre = *standstill.get_or_insert(last.on_map());
            if last.on_map().distance(centre) > SCRIBBLE_RADIUS * noise_m {
                break;
            }
            kept.pop();
        }
        if standstill.is_some_and(|centre| centre.distance(here) > 2.0 * SCRIBBLE_RADIUS * noise_m)
        {
            standstill = None;
        }
        kept.push(*vertex);
    }
    // The last step may be a short one, and still lead on.
    if let Some(end) = line.last() {
        let leads_on = match &kept[..] {
            [.., before, last] => {
                let arriving = (last.position - before.position).normalize_or_zero();
                (end.position - last.position).normalize_or_zero().dot(arriving) > LEADS_ON
            }
            _ => true,
        };
        if leads_on {
            kept.push(*end);
        }
    }
    kept
}
