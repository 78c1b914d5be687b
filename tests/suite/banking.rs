//! A road's banking, crests and dips, from every kind of file to its centre line.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DQuat, DVec2, dvec2};
use splinetune::formats::road_json;
use splinetune::jobs::{self, Contents};
use splinetune::road::{CentreLine, Lane, RoadEdit, Shaping, Width};
use splinetune::sim::Scenario;

use crate::support::{Folder, assert_near};

fn scenario(text: &str) -> Scenario {
    Folder::new().open("road.txt", text).0.scenario
}

fn line(scenario: &Scenario) -> Arc<CentreLine> {
    scenario.course().unwrap().unwrap().centre_line.clone()
}

fn bank_deg(scenario: &Scenario, along_m: f64) -> f64 {
    line(scenario).at(along_m).station.bank_rad().to_degrees()
}

/// A straight of 200 m, with its banking rising evenly from 0° to 20°.
fn table(step_m: f64) -> String {
    let rows = (0..=(200.0 / step_m) as u32).map(|step| f64::from(step) * step_m);
    format!("x,y,bank\n{}", rows.map(|x| format!("{x},0,{}\n", x / 10.0)).collect::<String>())
}

/// The same road in our JSON, with more on its segment.
fn json(segment: &str) -> String {
    format!(
        r#"{{"format": "splinetune-road", "version": 1, "units": "m",
        "control_points": [{{"id": "A", "position": [0, 0]}}, {{"id": "B", "position": [200, 0]}}],
        "segments": [{{{segment}}}]}}"#
    )
}

/// The same road in OpenDRIVE.
fn opendrive() -> String {
    let slope = 20_f64.to_radians() / 200.0;
    format!(
        r#"<OpenDRIVE><road id="1"><planView><geometry s="0" x="0" y="0" hdg="0" length="200"><line/></geometry></planView>
        <lateralProfile><superelevation s="0" a="0" b="{slope}" c="0" d="0"/></lateralProfile>
        <lanes><laneSection s="0"><right><lane id="-1" type="driving"><width a="3.5"/></lane></right></laneSection></lanes>
        </road></OpenDRIVE>"#
    )
}

/// The same road as a landscape spline, whose second point faces `yaw_deg` and is rolled by `roll_deg`.
fn landscape(yaw_deg: f64, roll_deg: f64, tangent_cm: f64) -> String {
    format!(
        r#"BEGIN_SPLINES
Begin Object Class=/Script/Landscape.LandscapeSplineControlPoint Name="A"
End Object
Begin Object Class=/Script/Landscape.LandscapeSplineControlPoint Name="B"
   Location=(X=20000.0)
   Rotation=(Yaw={yaw_deg},Roll={roll_deg})
End Object
Begin Object Class=/Script/Landscape.LandscapeSplineSegment Name="S"
   Connections(0)=(ControlPoint="A",TangentLen=20000.0)
   Connections(1)=(ControlPoint="B",TangentLen={tangent_cm})
End Object
"#
    )
}

/// The same road as a spline component.
fn component() -> String {
    // Unreal's roll lowers the right side, which is a negative turn about X.
    let DQuat { x, w, .. } = DQuat::from_rotation_x(-20_f64.to_radians());
    let tangents = "ArriveTangent=(X=20000),LeaveTangent=(X=20000),InterpMode=CIM_CurveAuto";
    format!(
        r#"Begin Map
Begin Level
Begin Actor Class=/Script/Engine.Actor Name=Track
Begin Object Class=/Script/Engine.SplineComponent Name="Spline"
SplineCurves=(Position=(Points=(({tangents}),(InVal=1,OutVal=(X=20000),{tangents}))),Rotation=(Points=((OutVal=(W=1)),(InVal=1,OutVal=(X={x},W={w})))))
End Object
RootComponent="Spline"
End Actor
End Level
End Map
"#
    )
}

#[test]
fn every_kind_of_file_gives_its_banking_and_it_turns_round_with_the_route() {
    for text in [
        table(5.0),
        table(0.25),
        json(r#""from": "A", "to": "B", "bank": [0, 20]"#),
        json(r#""from": "B", "to": "A", "bank": [-20, -10, 0], "widths": [[3, 4]]"#),
        opendrive(),
        landscape(0.0, 20.0, -20000.0),
        landscape(180.0, -20.0, 20000.0),
        component(),
    ] {
        let mut scenario = scenario(&text);
        scenario.route.start = None;
        assert!((bank_deg(&scenario, 150.0) - 15.0).abs() < 0.1, "{text:.600}");
        assert!(!line(&scenario).is_flat());
        scenario.route.reversed = true;
        assert_near(bank_deg(&scenario, 50.0), -15.0, 0.1);
    }
}

#[test]
fn a_lane_keeps_the_banking_and_lies_lower_on_the_low_side() {
    let mut scenario = scenario(&table(5.0));
    scenario.route.lane = Some(Lane::Right);
    scenario.route.shaping = Some(Shaping { smooth_m: 1.0, round_m: 8.0 });
    assert_near(bank_deg(&scenario, 150.0), 15.0, 0.1);
    assert_near(
        line(&scenario).at(150.0).station.position.z,
        -3.25 * 15_f64.to_radians().sin(),
        0.01,
    );
}

#[test]
fn banking_is_kept_through_edits_files_and_pictures() {
    let mut scenario = scenario(&json(r#""from": "A", "to": "B", "bank": [0, 20]"#));
    for edit in [
        RoadEdit::Split { segment: 0, near: dvec2(100.0, 0.0) },
        RoadEdit::Reverse(1),
        RoadEdit::WidthOf(1, Width::each_side(3.0)),
        RoadEdit::WidthAt(2, Width::each_side(4.0)),
    ] {
        let network = &scenario.network;
        let graph = network.graph().edited(edit).unwrap();
        scenario.network =
            network.edited("Edited".into(), graph, network.convention).unwrap().into();
        assert_near(bank_deg(&scenario, 150.0), 15.0, 0.1);
    }
    let saved = road_json::write(&scenario.network);
    assert_eq!(road_json::read(&saved, String::new()).unwrap().graph(), scenario.network.graph());

    let folder = Folder::new();
    folder.write("road.json", saved);
    folder.json("convert road.json -o path.csv");
    assert_near(bank_deg(&self::scenario(&folder.read("path.csv")), 150.0), 15.0, 0.1);
    folder.json("shot road.json --lane left -o road.png");
    let opened = jobs::open(&folder.path("road.png"), &Default::default()).unwrap();
    let Contents::Pictured(session, _) = opened.contents else { panic!("it holds a session") };
    assert_near(bank_deg(&session.scenario, 150.0), 15.0, 0.1);
}

#[test]
fn a_wall_is_refused_with_its_place() {
    let folder = Folder::new();
    folder.write("road.csv", "x,y,bank\n0,0,0\n5,0,120\n10,0,0\n");
    folder.refuses("info road.csv", "line 3: the banking must be within 85°");
}

/// The line of a table with a row at each metre of X, and its heights in whole centimetres.
fn profile(height_m: impl Fn(f64) -> f64) -> Arc<CentreLine> {
    let rows = (0..=300).map(|x| format!("{x},0,{:.2}\n", height_m(x.into())));
    line(&scenario(&format!("x,y,z\n{}", rows.collect::<String>())))
}

#[test]
fn a_crest_and_a_dip_have_their_radius_despite_rounding() {
    for sign in [-1.0, 1.0] {
        let line = profile(|x| sign * (400.0 - (400.0_f64.powi(2) - (x - 150.0).powi(2)).sqrt()));
        for station in line.stations() {
            assert_near(station.vertical_curvature, sign / 400.0, 0.0005);
        }
    }
}

#[test]
fn a_level_road_and_a_steady_slope_are_flat() {
    assert!(profile(|_| 612.37).is_flat());
    assert!(profile(|x| 0.08 * x).is_flat());
}

#[test]
fn a_loop_has_no_bump_at_its_joint() {
    let row = |step: u32| {
        let angle = TAU * f64::from(step) / 120.0;
        let at = DVec2::from_angle(angle) * 100.0;
        format!("{},{},{}\n", at.x, at.y, 2.0 * (2.0 * angle + 1.0).sin())
    };
    let line = line(&scenario(&format!("x,y,z\n{}", (0..120).map(row).collect::<String>())));
    for station in line.stations() {
        assert_near(
            station.vertical_curvature,
            -station.position.z * 4.0 / 100.0_f64.powi(2),
            2e-5,
        );
    }
}
