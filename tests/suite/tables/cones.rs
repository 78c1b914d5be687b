//! Formula Student tracks, which are tables of cones.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use crate::support::{Folder, assert_near};

/// A track of three lobes, as the file has it: with Y north, and driven anticlockwise.
fn middle(share: f64) -> DVec2 {
    DVec2::from_angle(TAU * share) * (35.0 + 9.0 * (3.0 * TAU * share).sin())
}

fn length_m() -> f64 {
    (0..2000)
        .map(|step| middle(f64::from(step) / 2e3).distance(middle(f64::from(step + 1) / 2e3)))
        .sum()
}

/// Its cones, 3.5 m apart across it, out of order and more on one side than the other.
fn cones() -> Vec<(&'static str, DVec2)> {
    let side = |colour, count: u32, left_m: f64| {
        (0..count).map(move |step| {
            let share = f64::from(step * 7 % count) / f64::from(count);
            let left = (middle(share + 1e-6) - middle(share)).normalize().perp();
            (colour, middle(share) + left * left_m)
        })
    };
    side("blue", 61, 1.75).chain(side("yellow", 71, -1.75)).collect()
}

fn table(header: &str, row: impl Fn(&str, DVec2) -> String) -> String {
    let rows = cones().into_iter().map(|(colour, at)| row(colour, at) + "\n");
    format!("{header}\n{}", rows.collect::<String>())
}

#[test]
fn each_usual_layout_gives_the_loop_midway_between_the_cones() {
    let layouts = [
        table(
            "tag,x,y,direction,x_variance,y_variance,xy_covariance\ncar_start,35,0,0,0,0,0",
            |colour, at| format!("{colour},{},{},0,0.01,0.01,0", at.x, at.y),
        ),
        table("", |colour, at| format!("{colour},{},{},0.0,0.01,0.01,0.0", at.x, at.y)),
        table("cone_type,X,Y,Z,std_X,std_Y,std_Z,right,left", |colour, at| {
            format!("{colour},{},{},0,0,0,0,0,1", at.x, at.y)
        }),
        table("x;y;color", |colour, at| {
            format!("{};{};{colour}_cone", at.x, at.y).replace('.', ",")
        }),
    ];
    for text in layouts {
        let (session, warnings) = Folder::new().open("cones.csv", &text);
        assert!(matches!(&warnings[..], [only] if only.contains("cones")), "{warnings:?}");
        let line = session.scenario.course().unwrap().unwrap().centre_line.clone();
        assert!(line.closed());
        assert_near(line.length_m(), length_m(), 0.3);
        let start = line.at(0.0);
        assert!(start.station.position.truncate().distance(dvec2(35.0, 0.0)) < 0.1);
        // North is toward negative Y in the world.
        assert!(start.direction.y < 0.0);
        assert_near(start.station.width.across_m(), 3.5, 0.05);
    }
}

#[test]
fn an_acceleration_run_is_open_wherever_its_list_begins() {
    let gate = |step: u32| format!("blue,{0},1.5\nyellow,{0},-1.5\n", 5 * ((step + 6) % 16));
    let text = format!("tag,x,y\n{}", (0..16).map(gate).collect::<String>());
    let network = Folder::new().open("cones.csv", text).0.scenario.network;
    assert!(!network.roads()[0].closed);
    assert_near(network.length_m(), 75.0, 1e-6);
    assert_eq!(network.graph().points[0].position.x, 0.0);
}

#[test]
fn cones_that_give_no_track_are_refused_by_name() {
    let ring = |colour: &'static str, x: f64, radius_m: f64| {
        (0..16).map(move |step| {
            let at = dvec2(x, 0.0) + DVec2::from_angle(TAU * f64::from(step) / 16.0) * radius_m;
            format!("{colour},{},{}\n", at.x, at.y)
        })
    };
    let skidpad = [
        ring("blue", -9.125, 7.625),
        ring("yellow", -9.125, 10.625),
        ring("yellow", 9.125, 7.625),
        ring("blue", 9.125, 10.625),
    ];
    let folder = Folder::new();
    for text in [
        format!("tag,x,y\n{}", skidpad.into_iter().flatten().collect::<String>()),
        table("cone_class,x,y", |colour, at| format!("{},{},{}", colour.len(), at.x, at.y)),
        "cones_left:\n- [0.0, 1.5]\ncones_right:\n- [0.0, -1.5]\n".into(),
    ] {
        folder.write("cones.csv", text);
        folder.refuses("info cones.csv", "it lists cones");
    }
}
