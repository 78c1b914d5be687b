//! Packages that Unreal itself saved, which belong to others.

use std::collections::HashMap;

use glam::DVec3;
use proptest::prelude::*;
use splinetune::jobs;

use crate::sessions::open;
use crate::support::{Folder, assert_near, outside, seeded};

fn table(name: &str) -> Vec<HashMap<String, String>> {
    let reader = csv::ReaderBuilder::new().delimiter(b'\t').quoting(false).from_path(outside(name));
    reader.unwrap().into_deserialize().map(Result::unwrap).collect()
}

#[test]
#[ignore = "needs the outside references"]
fn every_component_matches_an_independent_reader() {
    let rows = table("unreal/components.tsv");
    assert_eq!(rows.len(), 13);
    for row in rows {
        let number = |column: &str| row[column].parse::<f64>().unwrap();
        let network = open(&outside("unreal").join(&row["file"])).0.scenario.network;
        let label = |road: &&splinetune::road::Road| {
            road.name.split(" (").next() == Some(&row["actor label"])
        };
        let roads: Vec<_> = network.roads().iter().filter(label).collect();
        let counts = roads.iter().fold([0, 0], |[points, segments], road| {
            [points + road.points.len(), segments + road.segments.len()]
        });
        assert_eq!(
            counts.map(|count| count as f64),
            [number("control points"), number("segments")],
            "{row:?}"
        );
        assert_eq!(roads.iter().all(|road| road.closed).to_string(), row["closed"]);
        assert_near(roads.iter().map(|road| road.length_m).sum(), number("length m"), 0.02);
        let first = DVec3::from(["first x cm", "first y cm", "first z cm"].map(number)) / 100.0;
        assert_near(network.graph().points[roads[0].points[0]].position.distance(first), 0.0, 1e-4);
    }
}

#[test]
#[ignore = "needs the outside references"]
fn every_file_has_its_length_or_its_own_refusal() {
    for row in table("FILES.tsv")
        .iter()
        .filter(|row| row["file"].starts_with("unreal/") && !row["length_m"].is_empty())
    {
        assert_near(
            open(&outside(&row["file"])).0.scenario.network.length_m(),
            row["length_m"].parse().unwrap(),
            0.03,
        );
    }
    for (file, expected) in [
        ("refuse_cooked.umap", "it is cooked"),
        ("refuse_lfs_pointer.umap", "git lfs pull"),
        (
            "project54/Content/MyContent/MyLevel/MixedRoadsMap.umap",
            "open /Game/MyContent/MyLevel/MixedRoadsMap_A",
        ),
    ] {
        let message =
            jobs::open(&outside("unreal").join(file), &Default::default()).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
#[ignore = "needs the outside references"]
fn a_real_bus_gives_its_values() {
    let path = outside("unreal/project54/Content/MyCarAssets/4Wheeler_BP/Bus/bus_BP.uasset");
    let jobs::Contents::Game(game) =
        jobs::open_values(&path, &Default::default(), &Default::default()).unwrap().contents
    else {
        panic!("it has values")
    };
    let bus = game.vehicle(splinetune::vehicle::Preset::Sports);
    assert_eq!(
        (bus.mass, bus.max_torque, bus.final_ratio, bus.gears.len()),
        (11000.0, 900.0, 4.1, 5)
    );
    assert_eq!((bus.front_wheel_radius, bus.max_steer_angle, bus.chassis_width), (0.5, 46.0, 1.65));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    #[ignore = "needs the outside references"]
    fn a_damaged_real_package_never_panics(
        name in prop::sample::select(&["spline_closed_31pt.uasset", "ue57_spline_24pt.uasset", "v1018_BP_SportsCar_Pawn.uasset"][..]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..40),
    ) {
        let mut bytes = std::fs::read(outside("unreal").join(name)).unwrap();
        damage.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
        let folder = Folder::new();
        if let Err(error) = jobs::open(&folder.write("a.uasset", bytes), &Default::default()) {
            prop_assert!(error.to_string().contains("a.uasset: "));
        }
    }
}
