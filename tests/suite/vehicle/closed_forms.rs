//! The car against closed forms.

use splinetune::math::GRAVITY;
use splinetune::vehicle::{
    Actuation, Body, Car, CarTables, Chassis, Controls, Drive, Ground, Preset, Pull, Timestep,
    VehicleParams,
};

use super::bench::{DT_S, FLAT, hold, plain};
use crate::support::{assert_near, circle, scenario, straight, wavy, with};

#[test]
fn an_understeering_car_settles_on_the_textbook_yaw_rate() {
    let (speed_mps, wheel_angle_rad) = (20.0, 0.02);
    let (chassis, mut body) = (Chassis::new(&[&plain()], 0.0), Body::default());
    for _ in 0..600 {
        body.forward_mps = speed_mps;
        body.step(&chassis, Actuation { wheel_angle_rad, ..Actuation::default() }, FLAT, DT_S);
    }
    let wheelbase_m = 1.35 + 1.292;
    let understeer = 1500.0 * (1.292 / 120e3 - 1.35 / 150e3) / wheelbase_m;
    let expected = speed_mps * wheel_angle_rad / (wheelbase_m + understeer * speed_mps * speed_mps);
    assert_near(body.yaw_rate_rad_per_s, expected, 0.002 * expected);
}

#[test]
fn stopping_distance_is_set_by_the_brakes_or_the_grip_whichever_is_less() {
    let brake = Controls { brake: 1.0, ..Controls::default() };
    let on_ice = 0.1 * GRAVITY * (1.292 + 1.05 * 1.35) / 2.642;
    for (friction, slowing_mps2) in [(1.0, 9000.0 / 1500.0), (0.1, on_ice)] {
        let (body, _) = hold(&plain(), 20.0, brake, Ground { friction, ..FLAT }, 1500);
        assert_near(body.x_m, 20.0 * 20.0 / (2.0 * slowing_mps2) - 20.0 * DT_S / 2.0, 0.01);
        assert_near(body.forward_mps, 0.0, 1e-9);
    }
}

#[test]
fn the_handbrake_works_on_the_rear_axle_alone() {
    let (body, response) =
        hold(&plain(), 20.0, Controls { handbrake: 1.0, ..Controls::default() }, FLAT, 60);
    assert_near(body.forward_mps, 20.0 - 1.05 * GRAVITY * 1.35 / 2.642, 1e-4);
    assert_eq!(response.tyres.grip_used.front, 0.0);
    assert_near(response.tyres.grip_used.rear, 1.0, 1e-12);
}

#[test]
fn drive_goes_to_the_driven_axles() {
    let throttle = Controls { throttle: 1.0, ..Controls::default() };
    for (drive, used) in
        [(Drive::Rear, [false, true]), (Drive::Front, [true, false]), (Drive::All, [true, true])]
    {
        let (body, response) = hold(&VehicleParams { drive, ..plain() }, 0.0, throttle, FLAT, 120);
        assert_near(body.forward_mps, 2.0 * 4500.0 / 1500.0, 1e-6);
        let grip_used = response.tyres.grip_used;
        assert_eq!([grip_used.front > 0.0, grip_used.rear > 0.0], used);
    }
}

#[test]
fn top_speed_is_where_drag_takes_all_the_power() {
    let (body, _) = hold(
        &Preset::Sedan.params(),
        60.0,
        Controls { throttle: 1.0, ..Controls::default() },
        FLAT,
        12_000,
    );
    assert_near(body.forward_mps, (150e3_f64 / 0.49).cbrt(), 0.01);
}

#[test]
fn a_car_rolls_down_a_slope_unless_its_brake_holds_it() {
    let slope = Ground { pull: Pull { x_mps2: GRAVITY * 0.2, y_mps2: 0.0 }, ..FLAT };
    assert_near(
        hold(&plain(), 0.0, Controls::default(), slope, 120).0.forward_mps,
        2.0 * GRAVITY * 0.2,
        1e-9,
    );
    assert_near(
        hold(&plain(), 0.0, Controls { brake: 1.0, ..Controls::default() }, slope, 120).0.x_m,
        0.0,
        1e-9,
    );
}

#[test]
fn chaos_slews_squares_and_scales_the_steering() {
    let sports = Preset::Sports.params();
    let steered = |steer, frames| {
        hold(&sports, 0.0, Controls { steer, ..Controls::default() }, FLAT, frames).1
    };
    assert_near(steered(-1.0, 12).inputs.steer, -0.5, 1e-9);
    assert_near(
        steered(-0.5, 60).wheel_angle_rad.to_degrees(),
        -0.25 * 40.0 * (0.83 + 0.07 * 0.25),
        1e-5,
    );
    assert_near(steered(1.0, 60).wheel_angle_rad.to_degrees(), 40.0 * 0.9, 1e-5);
}

#[test]
fn steering_returns_at_the_fall_rate() {
    let params = [Preset::Sports.params()];
    let (mut car, table) =
        (Car::new(&params.each_ref(), Body::default()), CarTables::new(&params[0]));
    car.step(&table, Controls { steer: 1.0, ..Controls::default() }, FLAT, Timestep::whole(1.0));
    assert_near(
        car.step(&table, Controls::default(), FLAT, Timestep::whole(0.1)).inputs.steer,
        0.5,
        1e-9,
    );
}

#[test]
fn any_brake_is_full_brake_on_a_chaos_car_in_motion() {
    let touch = Controls { brake: 0.06, ..Controls::default() };
    let brake = |preset: Preset, speed_mps| {
        hold(&preset.params(), speed_mps, touch, FLAT, 15).1.inputs.brake
    };
    assert_eq!(
        [brake(Preset::Sports, 30.0), brake(Preset::Sports, 0.5), brake(Preset::Sedan, 30.0)],
        [1.0, 0.06, 0.06]
    );
}

#[test]
fn no_time_changes_nothing() {
    let params = [Preset::Sports.params()];
    let body = Body {
        forward_mps: 9.0,
        sideways_mps: 1.0,
        yaw_rate_rad_per_s: 0.3,
        ..Body::at_rest(1.0, 2.0, 3.0)
    };
    let mut car = Car::new(&params.each_ref(), body);
    let controls =
        Controls { steer: 1.0, throttle: 1.0, brake: 1.0, handbrake: 1.0, speed_mps: 0.0 };
    assert_eq!(
        car.step(&CarTables::new(&params[0]), controls, FLAT, Timestep::whole(0.0)).inputs,
        Controls::default()
    );
    assert_eq!(car.body, body);
}

#[test]
fn the_ideal_lap_of_a_circle_is_at_the_grip_limit() {
    let run =
        with(scenario(circle(50.0), true), "DragCoefficient=0 SurfaceFriction=0.8").run().unwrap();
    assert_near(
        run.ideal_time_s.unwrap(),
        std::f64::consts::TAU * 50.0 / (0.8 * GRAVITY * 50.0).sqrt(),
        0.03,
    );
}

#[test]
fn the_ideal_run_of_a_straight_is_full_drive_and_then_full_brake() {
    let run = with(scenario(straight(600), false), "DragCoefficient=0").run().unwrap();
    assert_near(
        run.ideal_time_s.unwrap(),
        600.0 / 30.0 + 30.0 / (2.0 * 3.0) + 30.0 / (2.0 * 6.0),
        0.02,
    );
}

#[test]
fn moving_the_start_does_not_change_the_ideal_lap() {
    let ideal_s = |first: usize| {
        let mut points = wavy();
        points.rotate_left(first);
        scenario(points, true).run().unwrap().ideal_time_s.unwrap()
    };
    for first in [7, 31, 90] {
        assert_near(ideal_s(first), ideal_s(0), 1e-3);
    }
}

#[test]
fn damping_takes_a_share_of_the_speed_each_second() {
    let car = VehicleParams { linear_damping: 0.25, ..plain() };
    let (body, _) = hold(&car, 20.0, Controls::default(), FLAT, 120);
    assert_near(body.forward_mps, 20.0 * (1.0 - 0.25 * DT_S).powi(120), 1e-9);
}

#[test]
fn four_wheel_drive_shares_the_torque_by_its_split() {
    let car = VehicleParams { drive: Drive::All, front_rear_split: 0.75, ..plain() };
    let (_, response) = hold(&car, 0.0, Controls { throttle: 1.0, ..Controls::default() }, FLAT, 9);
    let weight_n = 1500.0 * GRAVITY;
    let grip_used = response.tyres.grip_used;
    assert_near(grip_used.front * weight_n * 1.292 / 2.642, 0.25 * 4500.0, 0.01);
    assert_near(grip_used.rear * 1.05 * weight_n * 1.35 / 2.642, 0.75 * 4500.0, 0.01);
}

#[test]
fn an_input_curve_shapes_its_input_before_any_squaring() {
    let soft = vec![[0.0, 0.0], [0.5, 0.1], [1.0, 1.0]];
    let car = VehicleParams {
        steering_input_curve: soft.clone(),
        throttle_input_curve: soft.clone(),
        brake_input_curve: soft,
        squared_throttle: true,
        ..plain()
    };
    let after_a_second = |speed_mps, controls| hold(&car, speed_mps, controls, FLAT, 60);
    let (_, steered) = after_a_second(0.0, Controls { steer: -0.75, ..Controls::default() });
    assert_near(steered.wheel_angle_rad.to_degrees(), -0.55 * 40.0, 1e-5);
    let (driven, _) = after_a_second(0.0, Controls { throttle: 0.75, ..Controls::default() });
    assert_near(driven.forward_mps, 0.55 * 0.55 * 3.0, 1e-5);
    let (braked, _) = after_a_second(20.0, Controls { brake: 0.25, ..Controls::default() });
    assert_near(braked.forward_mps, 20.0 - 0.05 * 6.0, 1e-5);
}

#[test]
fn the_brake_has_the_throttles_rate_unless_it_has_its_own() {
    let both = Controls { throttle: 1.0, brake: 1.0, ..Controls::default() };
    for (brake_rise_rate, brake) in [(0.0, 0.2), (5.0, 0.5)] {
        let car = VehicleParams { pedal_rise_rate: 2.0, brake_rise_rate, ..plain() };
        let inputs = hold(&car, 0.0, both, FLAT, 6).1.inputs;
        assert_near(inputs.throttle, 0.2, 1e-9);
        assert_near(inputs.brake, brake, 1e-9);
    }
}

#[test]
fn braking_moves_load_to_the_front_by_the_height_over_the_wheelbase() {
    let car = VehicleParams { wheel_load_ratio: 1.0, centre_of_mass_height: 0.5, ..plain() };
    let (_, response) = hold(&car, 20.0, Controls { brake: 1.0, ..Controls::default() }, FLAT, 9);
    let weight_n = 1500.0 * GRAVITY;
    let moved_n = 9000.0 * 0.5 / 2.642;
    let grip_used = response.tyres.grip_used;
    assert_near(grip_used.front, 6000.0 / (weight_n * 1.292 / 2.642 + moved_n), 1e-6);
    assert_near(grip_used.rear, 3000.0 / (1.05 * (weight_n * 1.35 / 2.642 - moved_n)), 1e-6);
}
