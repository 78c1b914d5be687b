//! The world that a run happens in, and what counts as passing.

use serde::{Deserialize, Serialize};

use crate::params::{Kind, Spec, choice, parameters};

parameters! {
    /// The frame rate, the surface and the rest of what surrounds the driver and the car.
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
        run_off: f32 = 100.0 => Spec::linear("Conditions", "RunOff", 0.0, 300.0).unit("m")
            .help("The room past the end of an open road, as after a finish line. A car that needs more to stop fails.");
        map_limits: bool = true => Spec::new("Conditions", "MapLimits", Kind::Switch)
            .help("The speed limits of a map file hold on its roads. Turn it off if your game has none.");
        frame_jitter: f32 = 0.0 => Spec::linear(UNEVEN, "FrameJitter", 0.0, 0.9).allowed(0.0, 0.9)
            .help("Each frame is up to this share longer or shorter. Raise it if the game's frame time is unsteady.");
        hitch_rate: f32 = 0.0 => Spec::linear(UNEVEN, "HitchRate", 0.0, 60.0).allowed(0.0, 600.0).unit("1/min")
            .help("How often one frame takes HitchLength. Raise it if the game stutters.");
        hitch_length: f32 = 0.1 => Spec::linear(UNEVEN, "HitchLength", 0.02, 0.5).allowed(0.0, 2.0).unit("s")
            .help("How long the driver is blind in a hitch, while its last commands hold.");
        position_noise: f32 = 0.0 => Spec::linear(UNEVEN, "PositionNoise", 0.0, 0.5).allowed(0.0, 100.0).unit("m")
            .help("The standard deviation of the X and Y that the driver sees. Raise it if the pose is replicated or sensed.");
        yaw_noise: f32 = 0.0 => Spec::linear(UNEVEN, "YawNoise", 0.0, 5.0).allowed(0.0, 180.0).unit("°")
            .help("The standard deviation of the yaw that the driver sees.");
        random_seed: u32 = 1 => Spec::count(UNEVEN, "RandomSeed", 32.0)
            .help("Another seed gives other jitter, hitches and noise.");
    }
}

const UNEVEN: &str = "Jitter and noise";

choice! {
    /// A named value of SurfaceFriction.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    Surface {
        Dry = "dry",
        Wet = "wet",
        Snow = "snow",
        Ice = "ice",
    }
}

impl Surface {
    pub fn friction(self) -> f32 {
        match self {
            Self::Dry => 1.0,
            Self::Wet => 0.6,
            Self::Snow => 0.3,
            Self::Ice => 0.1,
        }
    }

    pub fn apply(self, conditions: &mut Conditions) {
        conditions.surface_friction = self.friction();
    }
}

choice! {
    /// A way of running the game, which sets how long and how even its frames are.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    Timing {
        Standalone = "standalone",
        Listen = "listen",
        Dedicated = "dedicated",
    }
}

impl Timing {
    pub fn description(self) -> &'static str {
        match self {
            Self::Standalone => "A steady 60 fps",
            Self::Listen => "A listen server: 60 fps, with jitter and hitches",
            Self::Dedicated => "A dedicated server: 30 fps, Unreal's default",
        }
    }

    pub fn apply(self, conditions: &mut Conditions) {
        let uneven = self == Self::Listen;
        conditions.frame_rate = if self == Self::Dedicated { 30.0 } else { 60.0 };
        conditions.frame_jitter = if uneven { 0.3 } else { 0.0 };
        conditions.hitch_rate = if uneven { 6.0 } else { 0.0 };
    }
}

impl Conditions {
    /// ErrorBound as it was typed: 0.1, and not the 32-bit number nearest to it.
    pub fn typed_bound_m(&self) -> f64 {
        self.error_bound.to_string().parse().unwrap_or(self.error_bound.into())
    }

    /// Whether a preset would leave them as they are.
    pub fn are_as(&self, preset: impl FnOnce(&mut Self)) -> bool {
        let mut changed = self.clone();
        preset(&mut changed);
        changed == *self
    }

    /// Whether there is any jitter, hitch or noise, so that the seed matters.
    pub fn is_random(&self) -> bool {
        self.random_amounts().iter().any(|amount| *amount > 0.0)
    }

    fn random_amounts(&self) -> [f32; 4] {
        [self.frame_jitter, self.hitch_rate, self.position_noise, self.yaw_noise]
    }

    /// Whether the two have the same frames, so that their cars can be stepped together.
    pub fn shares_lanes_with(&self, other: &Self) -> bool {
        self.frame_rate == other.frame_rate
            && self.substeps == other.substeps
            && self.laps == other.laps
            && self.random_amounts() == other.random_amounts()
            && self.hitch_length == other.hitch_length
            && self.random_seed == other.random_seed
    }

    /// The length of a usual frame.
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
