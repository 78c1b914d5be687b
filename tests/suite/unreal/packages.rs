//! Roads from packages of every version, and packages that cannot be read.

use glam::dvec3;
use splinetune::formats::Cause;
use splinetune::jobs;
use splinetune::sim::Progress;

use super::fixtures::{RING_M, add_standing, level, project, ring_level};
use super::package_writer::Value::{Array, Bool, Enum, Object, Struct, Vector};
use super::package_writer::{Package, VERSIONS};
use crate::sessions::open;
use crate::support::{Folder, assert_near};

#[test]
fn a_landscape_spline_reads_the_same_from_every_version() {
    let folder = Folder::new();
    for version in VERSIONS {
        let (session, _) = open(&folder.write("Ring.umap", ring_level(version, 5000.0)));
        let (network, graph) = (&session.scenario.network, session.scenario.network.graph());
        assert_eq!(
            (network.roads()[0].name.as_str(), network.roads()[0].closed),
            ("순환 도로", true)
        );
        assert_near(network.length_m(), RING_M, 0.2);
        assert_near(graph.points[0].position.distance(dvec3(60.0, 0.0, 0.0)), 0.0, 1e-9);
        assert_near(graph.segments[2].widths[5].left_m, 6.0, 1e-9);
        assert_eq!(graph.points[0].segments, [3, 0]);
    }
}

#[test]
fn a_spline_takes_its_points_and_its_loop_from_its_blueprint() {
    let folder = Folder::new();
    let mut blueprint = Package::new(1009);
    let (class, _) = blueprint.blueprint("BP_Road", "/Script/Engine.Actor", Vec::new());
    let corner = |at: [f64; 3]| {
        Struct(
            "InterpCurvePointVector",
            vec![("OutVal", Vector(at)), ("InterpMode", Enum("CIM_Linear"))],
        )
    };
    let points =
        Array(vec![corner([0.0; 3]), corner([3000.0, 0.0, 0.0]), corner([3000.0, 4000.0, 0.0])]);
    let curves = Struct(
        "SplineCurves",
        vec![("Position", Struct("InterpCurveVector", vec![("Points", points)]))],
    );
    blueprint.export(
        "/Script/Engine.SplineComponent",
        class,
        "Spline_GEN_VARIABLE",
        vec![("SplineCurves", curves), ("bClosedLoop", Bool(true))],
    );

    let (mut package, level) = level(1013);
    let actor = add_standing(&mut package, level, "/Game/BP_Road.BP_Road_C", "Triangle");
    let placed = vec![("AttachParent", Object(actor + 1)), ("RelativeScale3D", Vector([2.0; 3]))];
    package.export("/Script/Engine.SplineComponent", actor, "Spline", placed);
    let path = folder.write("Content/Map.umap", package.bytes());
    folder.refuses("info Content/Map.umap", "its points are in BP_Road, which was not found");

    folder.write("Content/BP_Road.uasset", blueprint.bytes());
    let network = open(&path).0.scenario.network;
    assert_near(network.length_m(), 240.0, 1e-6);
    assert_near(network.graph().points[1].position.distance(dvec3(60.0, -61.0, 0.2)), 0.0, 1e-9);
}

#[test]
fn each_unreadable_package_has_its_own_message() {
    let folder = Folder::new();
    let good = ring_level(1009, 5000.0);
    let patched = |offset: usize, bytes: &[u8]| {
        [&good[..offset], bytes, &good[offset + bytes.len()..]].concat()
    };
    let (mut stub, mut partitioned) = (Package::new(1012), level(1012).0);
    stub.export("/Script/CoreUObject.ObjectRedirector", 0, "Old", Vec::new());
    partitioned.export("/Script/Engine.WorldPartition", 0, "WorldPartition_0", Vec::new());
    for (bytes, expected) in [
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n".to_vec(), "git lfs pull"),
        (patched(12, &[0; 12]), "it is cooked"),
        (patched(41, &0x8000_0000_u32.to_le_bytes()), "it is cooked"),
        (patched(16, &1019_i32.to_le_bytes()), "newer than 5.7"),
        (patched(12, &517_i32.to_le_bytes()), "save it again"),
        (stub.bytes(), "the stub that a rename leaves"),
        (partitioned.bytes(), "World Partition"),
        (good[..good.len() / 2].to_vec(), "cut off"),
        (b"encrypted".to_vec(), "it is not an Unreal package"),
    ] {
        folder.write("Map.umap", bytes);
        folder.refuses("info Map.umap", expected);
    }
}

#[test]
fn a_scan_can_be_cancelled() {
    let (folder, progress) = (project(), Progress::default());
    progress.cancel();
    let error = jobs::open(&folder.path("Racer/Content/Maps/Open.umap"), &progress).unwrap_err();
    assert!(matches!(error.error.cause, Cause::Cancelled));
}
