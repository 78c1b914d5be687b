//! The same follower and car, eight at a time in 32 bits.

use splinetune::follower::{Follower, Path, Pose};
use splinetune::math::{F32x8, Real, V3};
use splinetune::vehicle::{Body, Car, Controls, Ground, Preset, SpeedTable};

use crate::support::{assert_near, scenario, wavy, with};

#[test]
fn eight_lanes_drive_as_eight_recorded_runs_do() {
    for (preset, closed) in [(Preset::Sedan, true), (Preset::Sports, true), (Preset::Sedan, false)]
    {
        let mut base = scenario(wavy().into_iter().take(if closed { 150 } else { 90 }), closed);
        base.setup.vehicle = preset.params();
        let runs: Vec<_> = (0..8)
            .map(|lane| {
                let values = format!(
                    "MaxYawDelta=22 LookAheadBase={} Mass={}",
                    400 + 40 * lane,
                    1400 + 50 * lane
                );
                with(base.clone(), &values).run().unwrap()
            })
            .collect();
        let (followers, cars): (Vec<_>, Vec<_>) = runs
            .iter()
            .map(|run| (run.scenario.setup.follower.clone(), run.scenario.setup.vehicle.clone()))
            .unzip();

        let recorded = &runs[0].course.as_ref().unwrap().path;
        let points: Vec<_> =
            (0..recorded.point_count()).map(|index| recorded.point(index)).collect();
        let (path, table) =
            (Path::<f32>::new(&points, closed).unwrap(), SpeedTable::<f32>::new(&cars[0]));
        let (zero, start) = (F32x8::default(), runs[0].frames[0].body);
        let mut follower = Follower::new(&followers, &path, zero);
        let mut car = Car::new(
            &cars,
            Body::at_rest(zero + start.x_m, zero + start.y_m, zero + start.yaw_rad),
        );

        let frames = runs.iter().map(|run| run.frames.len()).min().unwrap();
        assert!(frames > 1000);
        for frame in 0..frames {
            let body = car.body;
            for (lane, run) in runs.iter().enumerate() {
                let position = glam::dvec2(body.x_m.0[lane].into(), body.y_m.0[lane].into());
                assert_near(position.distance(run.frames[frame].position()), 0.0, 0.25);
            }
            let pose = Pose {
                position_m: V3::new(body.x_m, body.y_m, zero),
                yaw_rad: body.yaw_rad,
                speed_mps: body.speed_mps(),
            };
            let commands = follower.step(&path, pose, 1.0 / 60.0).commands;
            let controls = Controls {
                steer: commands.steer,
                throttle: commands.throttle,
                brake: commands.brake,
                handbrake: zero,
            };
            car.step(
                &table,
                controls,
                Ground { friction: zero.constant(1.0), downhill_mps2: [zero; 2] },
                1.0 / 60.0,
            );
        }
        let apart_m =
            runs[0].frames[frames / 2].position().distance(runs[7].frames[frames / 2].position());
        assert!(apart_m > 1.0, "the lanes must differ for this test to mean anything");
    }
}
