//! The frame of delay, and the limit on a step of physics.

use splinetune::sim::{Batch, Scenario};
use splinetune::vehicle::{Preset, StepLimits, VehicleParams};

use crate::support::{assert_near, scenario, straight, wavy, with};

#[test]
fn a_cars_own_frames_of_delay_add_to_those_of_the_conditions() {
    for (values, frames) in
        [("", 0), ("InputDelayFrames=1", 1), ("InputDelayFrames=2 Delay=0.05", 5)]
    {
        let run = with(scenario(straight(100), false), values).run().unwrap();
        let asked = run.frames.iter().position(|frame| frame.decision.commands.throttle > 0.0);
        let answered = run.frames.iter().position(|frame| frame.response.inputs.throttle > 0.0);
        assert_eq!(answered.unwrap() - asked.unwrap(), frames, "{values}");
    }
}

#[test]
fn a_long_frame_is_cut_into_substeps_and_then_slowed() {
    let substeps = |max_physics_delta_time, max_substeps, frame_s| {
        let car = VehicleParams { max_physics_delta_time, max_substeps, ..Preset::Sports.params() };
        let substeps = StepLimits::of(&car).substeps(frame_s, 1.0, 1);
        assert_near(f64::from(substeps.count) * substeps.each.game_s, frame_s, 1e-12);
        (substeps.count, substeps.each.physics_s as f32)
    };
    assert_eq!(substeps(1.0 / 30.0, 1, 0.02), (1, 0.02));
    assert_eq!(substeps(1.0 / 30.0, 1, 0.05), (1, 1.0 / 30.0));
    assert_eq!(substeps(0.02, 6, 0.03), (2, 0.015));
    assert_eq!(substeps(0.02, 6, 0.5), (6, 0.02));
    assert_eq!(substeps(0.0, 1, 0.5), (1, 0.5));
}

#[test]
fn at_20_frames_a_second_the_car_moves_at_two_thirds_of_its_speed() {
    let values = "FrameRate=20 MaxPhysicsDeltaTime=0.0333333";
    let run = with(scenario(straight(400), false), values).run().unwrap();
    let [before, after] = [&run.frames[200], &run.frames[201]];
    assert_near(after.time_s - before.time_s, 0.05, 1e-9);
    assert_near(after.body.x_m - before.body.x_m, after.body.forward_mps / 30.0, 1e-5);
}

#[test]
fn lanes_differ_in_delay_damping_shift_time_steering_and_brakes() {
    let base = with(scenario(wavy(), true), "GearChangeTime=0.1");
    let setups: Vec<_> = [
        "",
        "Delay=0.05",
        "InputDelayFrames=6",
        "LinearDamping=0.1",
        "GearChangeTime=1",
        "MaxSteerAngle=32",
        "FrontBrakeTorque=700",
    ]
    .map(|values| with(base.clone(), values).setup)
    .into();
    assert!(setups.iter().all(|setup| setup.shares_lanes_with(&base.setup)));
    for (setup, trial) in setups.iter().zip(Batch::new(&base).run(&setups, &|| false)) {
        let alone = Scenario { setup: setup.clone(), ..base.clone() }.run().unwrap().summary;
        let in_lane = trial.unwrap();
        assert_near(in_lane.ending.time_s, alone.ending.time_s, 0.05);
        assert_near(in_lane.max_error_m(), alone.max_error_m(), 0.003);
    }
}
