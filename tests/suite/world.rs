//! Surfaces, zones, timing, parts, upsets, other movers, and the table of them all.

use std::sync::Arc;

use egui::{Role, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use glam::DVec3;
use splinetune::analysis::findings_with_causes;
use splinetune::app::{Command, Pane, Prop, Tool};
use splinetune::course::{Jolt, PlacedZone, Surface, Timing, Upset};
use splinetune::diagnosis::{Finding, FindingKind};
use splinetune::math::GRAVITY;
use splinetune::road::{Pin, Zone};
use splinetune::session::Edit;
use splinetune::session::{Sample, stored};
use splinetune::sim::{Batch, Run, Scenario, Setup};
use splinetune::telemetry::Outcome;
use splinetune::vehicle::{Body, Car, CarTables, Controls, Ground, Preset, Pull, Timestep};

use crate::support::{
    Folder, assert_near, circle, project, reasoning, scenario, straight, wavy, with,
};
use crate::window::Window;

pub fn zoned(
    mut scenario: Scenario,
    span_m: [f64; 2],
    friction: Option<f32>,
    limit_kmh: Option<f32>,
) -> Scenario {
    let pins = Zone::pins_between(&scenario.course().unwrap().unwrap().centre_line, span_m);
    Arc::make_mut(&mut scenario.scenery).zones.push(Zone {
        name: "Ford".into(),
        friction,
        limit_kmh,
        pins,
    });
    scenario
}

fn upset(mut scenario: Scenario, along_m: f64, jolt: Jolt) -> Scenario {
    let pin = Pin::on(&scenario.course().unwrap().unwrap().centre_line, along_m);
    Arc::make_mut(&mut scenario.scenery).upsets.push(Upset { jolt, pin });
    scenario
}

pub fn found(run: &Run, kind: FindingKind) -> Finding {
    let all = findings_with_causes(run, Default::default());
    all.iter().find(|finding| finding.kind == kind).unwrap_or_else(|| panic!("{all:?}")).clone()
}

fn driven_by(mut scenario: Scenario, preset: Preset) -> Scenario {
    scenario.setup.vehicle = preset.params();
    scenario
}

#[test]
fn a_locked_car_stops_in_the_distance_that_each_surface_allows() {
    let locking = "MaxSpeed=1500 DragCoefficient=0 FrontBrakeTorque=20000 RearBrakeTorque=20000 RearFrictionMultiplier=1 PedalRiseRate=1000 Drive=all";
    for &surface in Surface::ALL {
        let plain = with(scenario(straight(600), false), locking);
        let mut whole = plain.clone();
        surface.apply(&mut whole.setup.conditions);
        for scenario in [whole, zoned(plain, [550.0, 600.0], Some(surface.friction()), None)] {
            let run = scenario.run().unwrap();
            let (from, to) = (
                run.frames.iter().find(|frame| frame.decision.ended).unwrap(),
                run.frames.last().unwrap(),
            );
            let expected_m =
                from.pose.speed_mps.powi(2) / (2.0 * f64::from(surface.friction()) * GRAVITY);
            assert_near((to.position().x - from.position().x) / expected_m, 1.0, 0.015);
        }
    }
}

#[test]
fn a_zone_holds_over_its_own_stretch_in_every_lap_either_way_round() {
    let lap_m = std::f64::consts::TAU * 100.0;
    let mut scenario = zoned(
        with(scenario(circle(100.0), true), "Laps=2 MaxSpeed=1500"),
        [lap_m - 100.0, lap_m + 100.0],
        Some(0.9),
        Some(30.0),
    );
    for reversed in [false, true] {
        scenario.route.reversed = reversed;
        let run = scenario.run().unwrap();
        for frame in run.frames.iter() {
            let from_middle_m = 100.0 * frame.position().to_angle().abs();
            assert!(
                (from_middle_m - 100.0).abs() < 0.5
                    || (frame.local.friction == 0.9) == (from_middle_m < 100.0)
            );
            assert!(from_middle_m > 40.0 || frame.pose.speed_mps < 30.5 / 3.6);
        }
        assert!(run.frames.iter().any(|frame| frame.pose.speed_mps > 14.0));
        assert!(run.ideal_time_s.unwrap() > 200.0 / (30.0 / 3.6) + (lap_m - 200.0) / 15.0);
    }
}

#[test]
fn findings_name_the_zone() {
    let run = zoned(scenario(circle(60.0), true), [200.0, 300.0], Some(0.1), None).run().unwrap();
    assert!(
        [FindingKind::GRIP_EXCEEDED, FindingKind::LEFT_ROAD]
            .iter()
            .all(|&kind| found(&run, kind).message.contains("the zone \"Ford\" (friction 0.1)"))
    );
    assert_near(
        run.frames[run.summary.ending.left_at.unwrap()].grip_speed_mps,
        (0.1 * GRAVITY * 60.0).sqrt(),
        0.05,
    );
    let run =
        zoned(scenario(straight(900), false), [500.0, 800.0], None, Some(50.0)).run().unwrap();
    assert!(
        found(&run, FindingKind::SPEEDING)
            .message
            .contains("over the 50 km/h of the zone \"Ford\"")
    );
}

#[test]
fn a_map_brings_its_limits_unless_they_are_turned_off() {
    let mut scenario = crate::maps::fixture("village.osm").0.scenario;
    let stop = |id: &str| {
        scenario
            .network
            .graph()
            .points
            .iter()
            .find(|point| point.id == id)
            .unwrap()
            .position
            .truncate()
    };
    scenario.route.via = vec![stop("1"), stop("3")];
    let most_kmh = |values| {
        with(scenario.clone(), values)
            .run()
            .unwrap()
            .frames
            .iter()
            .map(|frame| 3.6 * frame.pose.speed_mps)
            .fold(0.0, f64::max)
    };
    assert!((44.0..=48.3).contains(&most_kmh("")) && most_kmh("MapLimits=false") > 90.0);
}

#[test]
fn a_listen_server_has_uneven_frames_that_its_seed_repeats() {
    let mut listening = with(scenario(wavy(), true), "Laps=5");
    Timing::Listen.apply(&mut listening.setup.conditions);
    let steps = |values: &str| {
        with(listening.clone(), values)
            .run()
            .unwrap()
            .frames
            .iter()
            .map(|frame| frame.dt_s)
            .collect::<Vec<_>>()
    };
    let (run, steps_s) = (listening.run().unwrap(), steps(""));
    let (hitches, usual): (Vec<f64>, Vec<f64>) = steps_s.iter().partition(|&&dt_s| dt_s > 0.09);
    assert!(
        usual.iter().all(|dt_s| (0.7..=1.3).contains(&(60.0 * dt_s)))
            && usual.iter().any(|dt_s| 60.0 * dt_s > 1.29)
    );
    assert_near(hitches.len() as f64 / (steps_s.iter().sum::<f64>() / 60.0), 6.0, 2.5);
    assert!(
        run.frames
            .array_windows()
            .all(|[now, next]| (next.time_s - now.time_s - now.dt_s).abs() < 1e-9)
    );
    assert_near(
        run.summary.ending.time_s / scenario(wavy(), true).run().unwrap().summary.ending.time_s,
        1.0,
        0.005,
    );
    assert!(
        steps("YawNoise=0.1")[..1000] == steps_s[..1000]
            && steps("RandomSeed=2")[..1000] != steps_s[..1000]
    );
}

#[test]
fn noise_reaches_the_follower_and_not_the_judge() {
    let run =
        with(scenario(straight(2000), false), "PositionNoise=0.2 CrosstrackGain=0").run().unwrap();
    let frames = &run.frames[..3000];
    let squares: f64 = frames
        .iter()
        .map(|frame| (reasoning(&run, frame).cross_track_m - frame.tracking.offset_m).powi(2))
        .sum();
    assert_near((squares / frames.len() as f64).sqrt(), 0.2, 0.01);
    assert!(frames.iter().all(|frame| (frame.tracking.offset_m - frame.position().y).abs() < 1e-9));
}

#[test]
fn a_part_changes_the_car_and_taking_it_off_restores_it_exactly() {
    let folder = Folder::new();
    folder.write("ours.csv", "Our parts\n\nslot;NAME;Mass plus;max torque times;Drive;Notes\nload;Piano;250,5;;;heavy\n;;\nEngine;Swap;;0,5;all\n");
    let figures = |options: &str| {
        let run = folder.json(&format!("run --no-remedies --parts ours.csv {options}"));
        [run["time_s"].clone(), run["rms_error_m"].clone()]
    };
    assert_eq!(
        figures("--part load=piano --part Engine=Swap"),
        figures("--set Mass=1750.5 --set MaxTorque=375 --set Drive=all")
    );
    assert_ne!(figures("--part Load=Piano"), figures(""));
    assert_eq!(
        figures("--part Load=Piano --part Tires=Worn --part Load=none --part Tyres=none"),
        figures("")
    );
    folder.refuses("run --part Tyres=Square", "Tyres has no part `Square`; it has Racing, Worn");
    folder.write("bad.csv", "Slot,Name,Mas times\nLoad,Piano,2\n");
    folder.refuses(
        "run --parts bad.csv",
        "bad.csv: line 2: there is no parameter `Mas times`; the nearest is `Mass`",
    );
}

#[test]
fn a_pawn_eases_its_velocity_and_its_yaw_as_unreal_does() {
    let pawn = Preset::Pawn.params();
    let (mut car, table, ground) = (
        Car::<f64>::new(&[&pawn], Body::default()),
        CarTables::new(&pawn),
        Ground { friction: 0.0, pull: Pull { x_mps2: 3.0, y_mps2: 0.0 } },
    );
    let left = |rate: f64| (1.0 - rate / 60.0).powi(45);
    let mut hold = |speed_mps: f64, yaw_deg: f64| {
        for _ in 0..45 {
            let steer = (yaw_deg - car.body.yaw_rad.to_degrees()) / f64::from(pawn.max_steer_angle);
            car.step(
                &table,
                Controls { speed_mps, steer, ..Controls::default() },
                ground,
                Timestep::whole(1.0 / 60.0),
            );
        }
        car.body
    };
    let moving_mps = hold(10.0, 0.0).forward_mps;
    assert_near(moving_mps, 10.0 * (1.0 - left(2.0)), 1e-9);
    let turned = hold(0.0, 30.0);
    assert_near(turned.yaw_rad.to_degrees(), 30.0 * (1.0 - left(5.0)), 1e-9);
    assert_near(turned.speed_mps(), moving_mps * left(2.0), 1e-9);
    assert_near(turned.y_m, 0.0, 1e-9);
}

#[test]
fn a_free_cart_keeps_its_energy_and_its_rail() {
    let hills = (0..=200)
        .map(|step| f64::from(step) * 2.0)
        .map(|x| DVec3::new(x, 20.0 * (x / 50.0).sin(), -0.05 * x - 4.0 * (x / 25.0).sin()));
    let run =
        with(driven_by(scenario(hills, false), Preset::Rail), "RailDriveRate=0").run().unwrap();
    assert!(
        run.summary.ending.outcome == Outcome::Finished
            && run.summary.errors.unwrap().max_m < 0.01
            && run.summary.overshoot_m < 1e-6
    );
    for frame in run.frames.iter().filter(|frame| !frame.decision.ended) {
        assert_near(frame.pose.speed_mps.powi(2) / (2.0 * GRAVITY), -frame.pose.position_m.z, 0.15);
    }
}

#[test]
fn a_driven_cart_is_faster_downhill_and_slower_uphill() {
    for slope in [-0.1_f64, 0.1] {
        let road = straight(600).into_iter().map(|point| point.with_z(slope * point.x));
        let run =
            with(driven_by(scenario(road, false), Preset::Rail), "MaxSpeed=1000").run().unwrap();
        assert_near(
            run.frames[1800].pose.speed_mps,
            10.0 - GRAVITY * slope.atan().sin() / 0.5,
            1e-3,
        );
    }
}

#[test]
fn an_upset_happens_once_and_its_finding_times_the_recovery() {
    let run = upset(
        with(scenario(circle(200.0), true), "Laps=2 MaxSpeed=2000"),
        400.0,
        Jolt::ShoveMps(-4.0),
    )
    .run()
    .unwrap();
    let jumps: Vec<_> = run
        .frames
        .array_windows()
        .filter(|[now, next]| next.body.sideways_mps - now.body.sideways_mps < -3.0)
        .collect();
    assert!(matches!(jumps[..], [[now, _]] if (400.0..400.5).contains(&now.tracking.distance_m)));
    let told = found(&run, FindingKind::UPSET);
    let took_s = run.frames[told.frames[1]].time_s - run.frames[told.frames[0]].time_s;
    assert!(
        took_s > 0.3 && told.message.contains(&format!("back on its line {took_s:.1} s")),
        "{}",
        told.message
    );

    let pulled = upset(scenario(circle(60.0), true), 200.0, Jolt::HandbrakeS(2.0)).run().unwrap();
    assert_near(
        pulled.frames.iter().filter(|frame| frame.response.inputs.handbrake > 0.5).count() as f64,
        120.0,
        2.0,
    );
    let spun = upset(scenario(circle(60.0), true), 200.0, Jolt::ShoveMps(-15.0)).run().unwrap();
    assert!(
        found(&spun, FindingKind::UPSET).message.contains("never recovered")
            && found(&spun, FindingKind::LEFT_ROAD).message.contains("\"Upset\"")
    );
}

#[test]
fn a_batch_meets_the_same_world_as_a_recorded_run() {
    use Sample::*;
    let calm = |sample: Sample| {
        with(sample.open().0.scenario, "LateralFriction=0.35 ReverseAsBrake=false")
    };
    for scenario in [Zones, Server, Parts, Obstacles, Upsets, Pawn, Rail].map(calm) {
        let setups: Vec<Setup> = ["LookAheadBase=550", "LookAheadBase=650 Mass=1600"]
            .map(|values| with(scenario.clone(), values).setup)
            .into();
        for (setup, trial) in setups.iter().zip(Batch::new(&scenario).run(&setups, &|| false)) {
            let (run, summary) = (
                Scenario { setup: setup.clone(), ..scenario.clone() }.run().unwrap(),
                trial.unwrap(),
            );
            assert_eq!(summary.ending.outcome, run.summary.ending.outcome);
            assert_near(summary.ending.time_s / run.summary.ending.time_s, 1.0, 0.005);
            assert_near(summary.max_error_m(), run.summary.errors.unwrap().max_m, 0.1);
        }
    }
}

#[test]
fn a_summary_names_the_place_where_the_car_left_the_road() {
    let scenario = Sample::Ice.open().0.scenario;
    let run = scenario.run().unwrap();
    let left_m = run.frames[run.summary.ending.left_at.unwrap()].tracking.distance_m;
    let batched =
        Batch::new(&scenario).run(&vec![scenario.setup.clone(); 8], &|| false)[0].unwrap();
    for summary in [run.summary, batched] {
        assert_near(summary.progress_m, left_m, 1.0);
    }
}

#[test]
fn all_of_it_is_kept_by_a_session_and_by_a_picture() {
    let folder = Folder::new();
    folder.copy("village.osm", project("tests/data/maps/village.osm"));
    let options = "village.osm --from 1 --to 3 --vehicle sedan --surface wet --timing listen --set YawNoise=0.2 --part Engine=Turbo --zone 20:60:snow,limit=30 --obstacle 200,1 --set Avoidance=on --shove 90:1";
    folder.json(&format!("shot {options} -o all.png --of card"));
    let [first, again] =
        [options, "all.png"].map(|input| folder.json(&format!("run {input} --no-remedies")));
    assert!(
        ["outcome", "time_s", "rms_error_m", "frames"]
            .iter()
            .all(|field| first[field] == again[field]),
        "{first}\n{again}"
    );
    let [first, again] = [options, "all.png"]
        .map(|input| folder.json(&format!("run {input} --no-remedies --set MapLimits=off")));
    assert_eq!(first["time_s"], again["time_s"]);
    for &sample in Sample::ALL {
        let (session, view) = sample.open();
        let read =
            stored::read(&stored::write(&session, &view, "a.toml".as_ref()), |_, _| unreachable!())
                .unwrap()
                .session;
        assert_eq!(
            (read.scenario.scenery, read.scenario.setup),
            (session.scenario.scenery, session.scenario.setup)
        );
    }
    folder.refuses("run --obstacle 5000", "beyond the route");
    folder.refuses("run --zone 90:20:ice", "FROM the less");
}

#[test]
fn the_table_has_each_runs_figures_and_tune_can_make_every_cell_pass() {
    let (folder, road) = (Folder::new(), "--sample figure-8 --vehicle sedan");
    let cells = "--surfaces dry,wet --timings listen,dedicated --try-part Tyres=Worn";
    let table = folder.json(&format!("table {road} {cells}"));
    let alone = folder
        .json(&format!("run {road} --surface wet --timing listen --part Tyres=Worn --no-remedies"));
    let cell = &table["cells"][6];
    assert_eq!((&cell["row"], &cell["timing"]), (&"Tyres: Worn, wet".into(), &"listen".into()));
    assert!(
        ["outcome", "time_s", "max_error_m", "passed"]
            .iter()
            .all(|field| cell[field] == alone[field])
            && cell["passed"] == false
    );
    folder
        .json(&format!("tune {road} {cells} --nominal --max-error 1 --effort 0.03 -o tuned.toml"));
    assert_eq!(folder.json(&format!("table {road} {cells} --params tuned.toml"))["passed"], 8);
}

#[test]
fn the_window_paints_a_zone_fits_a_part_and_opens_a_cell() {
    let mut window = Window::new(Sample::Circuit);
    let before = window.work().session().clone();
    window.menu(&["Edit", "Zones, obstacles and upsets"]);
    let on_screen = |window: &Window, along_m: f64| {
        let (camera, line) = (
            window.work().view.camera.unwrap(),
            window.work().run().unwrap().course.as_ref().unwrap().centre_line.clone(),
        );
        let away =
            (line.at(along_m).station.position.truncate() - camera.centre_m) * camera.points_per_m;
        window.0.get_by_label("Map").rect().center() + vec2(away.x as f32, away.y as f32)
    };
    let stroke = [100.0, 120.0, 160.0, 200.0].map(|along_m| on_screen(&window, along_m));
    window.drag(stroke[0], &stroke[1..], |_| {});
    let span_m = |window: &Window| {
        window.work().run().unwrap().course.as_ref().unwrap().surroundings.zones[0].span_m
    };
    window.drag(stroke[3], &[180.0, 150.0].map(|along_m| on_screen(&window, along_m)), |_| {});
    assert_near(span_m(&window)[1], 150.0, 1.0);
    window.type_into("Zone 1 length", "100");
    window.type_into("Zone 1 limit", "60");
    let PlacedZone { zone, span_m, .. } =
        window.work().run().unwrap().course.as_ref().unwrap().surroundings.zones[0].clone();
    assert!(
        (span_m[0] - 100.0).abs() < 1.0
            && (span_m[1] - 200.0).abs() < 1.0
            && zone.limit_kmh == Some(60.0),
        "{span_m:?}"
    );
    assert!(window.shows("Real grip limit"));
    window.send(Command::Tool(Tool::Place(Prop::Shove)));
    window.click_at(on_screen(&window, 260.0));
    window.send(Command::Tool(Tool::Place(Prop::Box)));
    let place = on_screen(&window, 1000.0);
    window.click_at(place);
    assert_eq!(window.work().run().unwrap().summary.ending.outcome, Outcome::Collided);
    window.type_into("Box 1 width", "3");
    window.picture("scenery");
    window.drag(place, &[place + vec2(10.0, 10.0), place + vec2(30.0, 30.0)], |_| {});
    assert!(
        window.work().run().unwrap().summary.ending.outcome == Outcome::Finished
            && window.work().session().scenario.scenery.count() == 3
    );
    window.click("Done");

    let worn = before.parts().into_iter().find(|part| part.name() == "Worn").unwrap();
    window.send(Edit::Part(worn.slot(), Some(worn)).into());
    window.send(Command::Pane(Pane::Table));
    window.click("Try ice");
    window.picture("table");
    let cell = window
        .0
        .get(egui_kittest::kittest::By::new().role(Role::Button).label_contains("wet, dedicated: "))
        .accesskit_node()
        .label()
        .unwrap();
    window.click(&cell);
    let run = window.work().run().unwrap();
    assert!(
        run.scenario.setup.conditions.frame_rate == 30.0
            && cell.contains(&format!("{:.1} s", run.summary.ending.time_s)),
        "{cell}"
    );
    while window.work().history().can_undo() {
        window.send(Command::Undo);
    }
    assert_eq!(*window.work().session(), before);
}
