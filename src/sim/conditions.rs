//! The world that a run happens in, and what counts as passing.

use crate::params::{Spec, parameters};

parameters! {
    Conditions {
        frame_rate: f32 = 60.0 => Spec::log("Conditions", "FrameRate", 10.0, 240.0).allowed(1.0, 2000.0).unit("fps")
            .help("The game's frame rate. Try a low one if the car is fine in the editor and not on a server or a slow machine.");
        surface_friction: f32 = 1.0 => Spec::linear("Conditions", "SurfaceFriction", 0.05, 1.5).allowed(0.0, 100.0)
            .help("The road's friction: 1 on the Vehicle template's track, and 0.7 for Unreal's default material. Lower it if the car slides in the game and not here.");
        delay: f32 = 0.0 => Spec::linear("Conditions", "Delay", 0.0, 0.5).allowed(0.0, 60.0).unit("s")
            .help("Holds every command back, to the nearest frame. Raise it if the car weaves in the game and not here.");
        substeps: u32 = 1 => Spec::count("Conditions", "Substeps", 16.0).allowed(1.0, 64.0)
            .help("Physics steps in each frame. Match it to the project's substepping, since Chaos handles differently at each step length.");
        laps: u32 = 1 => Spec::count("Conditions", "Laps", 20.0).allowed(1.0, 10000.0)
            .help("Laps of a loop. The run goes on for 300 m more, so that the first bends are also met at speed.");
        error_bound: f32 = 1.0 => Spec::log("Conditions", "ErrorBound", 0.05, 10.0).unit("m")
            .help("A run passes if it finishes and never strays further than this from the centre line.");
    }
}

impl Conditions {
    pub fn dt_s(&self) -> f64 {
        1.0 / f64::from(self.frame_rate)
    }

    pub fn delay_frames(&self) -> usize {
        self.frames_in(self.delay.into())
    }

    /// The whole number of frames nearest to a time.
    pub fn frames_in(&self, time_s: f64) -> usize {
        (time_s * f64::from(self.frame_rate)).round() as usize
    }
}
