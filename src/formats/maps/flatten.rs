//! Laying a graph that is in degrees on one flat map, or on several side by side.

use glam::{DVec2, DVec3};

use crate::formats::Cause;
use crate::road::{Anchor, Graph, in_space};

/// Roads whose middles are further apart than this get maps of their own.
const ONE_MAP_M: f64 = 200_000.0;
const MAX_MAPS: usize = 1000;
/// This far from a map's centre, its lengths are 1% too long.
const TRUE_WITHIN_M: f64 = 1_270_000.0;
/// The width of the grid of maps against its height, as on a screen.
const GRID_ASPECT: f64 = 1.5;
/// The distance between the centres of two maps, in reaches of the largest.
const GRID_PITCH: f64 = 2.2;

/// Roads that are near each other, and so share a map.
struct Region {
    /// The middle of its first road, from the Earth's centre.
    seed: DVec3,
    points: Vec<usize>,
}

/// Moves each point from its longitude and latitude to its place on a map, and gives the maps.
///
/// No one map could hold far-apart places truly, so each gets its own, and those stand in rows.
pub fn flatten(graph: &mut Graph, warnings: &mut Vec<String>) -> Result<Vec<Anchor>, Cause> {
    let on_globe: Vec<_> =
        graph.points.iter().map(|point| in_space(point.position.truncate())).collect();
    let regions = regions(graph, &on_globe)?;

    let mut anchors = Vec::new();
    let mut reach_m = 0.0_f64;
    for region in &regions {
        let places = || region.points.iter().map(|&point| on_globe[point]);
        let low = places().fold(DVec3::MAX, DVec3::min);
        let high = places().fold(DVec3::MIN, DVec3::max);
        let anchor = Anchor::over(low.midpoint(high));
        for place in places() {
            reach_m = reach_m.max(anchor.flatten(place).abs().max_element());
        }
        anchors.push(anchor);
    }

    let columns = (GRID_ASPECT * regions.len() as f64).sqrt().ceil() as usize;
    for (index, (anchor, region)) in anchors.iter_mut().zip(&regions).enumerate() {
        let cell = DVec2::new((index % columns) as f64, (index / columns) as f64);
        anchor.shift_m = cell * GRID_PITCH * reach_m;
        for &point in &region.points {
            let position = &mut graph.points[point].position;
            *position = anchor.flatten(on_globe[point]).extend(position.z);
        }
    }

    if regions.len() > 1 {
        warnings.push(format!(
            "Its roads lie in {} places that are far apart, and are shown side by side",
            regions.len()
        ));
    }
    if reach_m > TRUE_WITHIN_M {
        warnings.push(format!(
            "A road reaches {:.0} km from its middle, and lengths at its ends are over 1% too long",
            reach_m / 1e3
        ));
    }
    Ok(anchors)
}

fn regions(graph: &Graph, on_globe: &[DVec3]) -> Result<Vec<Region>, Cause> {
    let mut regions: Vec<Region> = Vec::new();
    for points in graph.parts() {
        let sum: DVec3 = points.iter().map(|&point| on_globe[point]).sum();
        let middle = sum / points.len() as f64;
        match regions.iter().position(|region| region.seed.distance(middle) < ONE_MAP_M) {
            Some(index) => regions[index].points.extend(points),
            None if regions.len() == MAX_MAPS => {
                let why = format!("its roads lie in over {MAX_MAPS} places that are far apart");
                return Err(Cause::Impossible(why));
            }
            None => regions.push(Region { seed: middle, points }),
        }
    }
    Ok(regions)
}
