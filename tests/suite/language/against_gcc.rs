//! The same text, compiled by g++ against a mock of Unreal's types.

use std::fmt::Write;
use std::fs::{self, File};
use std::process::Command;
use std::sync::Arc;

use glam::{DVec3, dvec3};
use splinetune::math::V3;
use splinetune::script::{BuiltInDriver, Script, Spline};

use super::generator::random_driver;
use super::harness::*;
use crate::support::project;

/// Each driver as a class, and a function that drives them all.
fn classes(scripts: &[Arc<Script>]) -> String {
    let mut text = String::new();
    for (number, script) in scripts.iter().enumerate() {
        let signals: String =
            script.interface().signals.iter().map(|it| format!("double({}), ", it.name)).collect();
        let body = script.source().text();
        let all_signals = format!("std::vector<double> AllSignals() {{ return {{{signals}}}; }}");
        writeln!(text, "struct Driver{number} : FComponent {{\n{body}\n{all_signals} }};").unwrap();
    }
    let calls: String =
        (0..scripts.len()).map(|number| format!("Drive<Driver{number}>(); ")).collect();
    text + &format!("void DriveAll() {{ {calls} }}\n")
}

/// The spline's segments and the poses, as the harness reads them.
fn input(spline: &Spline, moments: &[Moment]) -> String {
    let words = |vector: V3<f64>| format!("{} {} {}", vector.x, vector.y, vector.z);
    let count = spline.point_count() - usize::from(!spline.is_closed());
    let mut text = format!("{} {count}\n", u8::from(spline.is_closed()));
    for segment in 0..count {
        for key in [segment as f64, (segment as f64 + 1.0).next_down()] {
            writeln!(text, "{} {}", words(spline.location(key)), words(spline.tangent(key)))
                .unwrap();
        }
    }
    for Moment { time_s, dt_s, car } in moments {
        let [pitch, yaw] = [car.pitch_rad, car.yaw_rad].map(f64::to_degrees);
        let position = words(car.position_m * 100.0);
        writeln!(text, "{time_s} {dt_s} {position} {pitch} {yaw} {}", car.forward_mps * 100.0)
            .unwrap();
    }
    text
}

/// Every command and signal of every frame is within `tolerance`, or that share of its size.
fn assert_gcc_agrees(texts: &[String], spline: &Arc<Spline>, moments: &[Moment], tolerance: f64) {
    let scripts: Vec<_> = texts.iter().map(|text| compiled(text)).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("drivers.inc"), classes(&scripts)).unwrap();
    fs::write(path("input.txt"), input(spline, moments)).unwrap();
    let built = Command::new("g++")
        .args(["-std=c++20", "-w", "-fwrapv", "-ffp-contract=off", "-I", ".", "-o", "harness"])
        .arg(project("tests/data/drivers/harness.cpp"))
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(built.status.success(), "{:.3000}", String::from_utf8_lossy(&built.stderr));
    let run = Command::new(path("harness"))
        .stdin(File::open(path("input.txt")).unwrap())
        .output()
        .unwrap();
    let printed = String::from_utf8(run.stdout).unwrap();
    let mut lines = printed.lines();
    for script in &scripts {
        for (frame, ours) in replayed(script, spline, moments).iter().enumerate() {
            let theirs: Vec<f64> =
                lines.next().unwrap().split(' ').map(|word| word.parse().unwrap()).collect();
            assert_eq!(ours.len(), theirs.len());
            for (column, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
                let agrees = (ours - theirs).abs() <= tolerance * theirs.abs().max(1.0);
                assert!(
                    agrees,
                    "frame {frame}, column {column}: {ours}, not {theirs}\n{}",
                    script.source().text()
                );
            }
        }
    }
}

#[test]
#[ignore = "needs g++"]
fn the_example_and_every_built_in_driver_match() {
    let mut texts = vec![data("example.inl")];
    texts.extend(BuiltInDriver::ALL.map(|driver| driver.text.to_owned()));
    assert_gcc_agrees(&texts, &recorded_road(), &recorded_moments(), 1e-3);
}

#[test]
#[ignore = "needs g++"]
fn every_function_matches_on_a_level_loop_and_on_an_open_hill() {
    let texts = [data("library.inl")];
    let mut moments = recorded_moments()[..150].to_vec();
    assert_gcc_agrees(&texts, &recorded_road(), &moments, 1e-4);

    let hill = |step: u8| {
        DVec3::from(moments[0].car.position_m)
            + dvec3(3.0 * f64::from(step).sin(), 9.0 * f64::from(step), f64::from(step))
    };
    let spline = spline_through(&(0..12).map(hill).collect::<Vec<_>>(), false);
    for moment in &mut moments {
        moment.car.pitch_rad = 0.1;
    }
    assert_gcc_agrees(&texts, &spline, &moments, 1e-4);
}

#[test]
#[ignore = "needs g++"]
fn every_form_of_the_language_matches() {
    assert_gcc_agrees(&[data("forms.inl")], &recorded_road(), &recorded_moments()[..200], 1e-9);
}

#[test]
#[ignore = "needs g++"]
fn random_programs_match_to_the_last_bit() {
    let texts: Vec<_> = (0..300).map(|seed| random_driver(seed, seed % 4 != 0)).collect();
    assert_gcc_agrees(&texts, &straight(), &recorded_moments()[..25], 0.0);
}
