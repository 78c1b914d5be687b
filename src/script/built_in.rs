//! The driver files that come with the program.

/// A driver file that is part of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltInDriver {
    /// What `--driver` calls it.
    pub name: &'static str,
    /// Its law, in one sentence.
    pub summary: &'static str,
    pub text: &'static str,
}

macro_rules! built_in {
    ($name:literal, $summary:literal) => {
        BuiltInDriver {
            name: $name,
            summary: $summary,
            text: include_str!(concat!("drivers/", $name, ".inl")),
        }
    };
}

impl BuiltInDriver {
    pub const TANGENT_HOP: Self = built_in!(
        "tangent-hop",
        "Hops along the spline's direction and aims at the closest point, at a fixed throttle."
    );
    pub const LOOK_AHEAD: Self = built_in!(
        "look-ahead",
        "Steers by the angle to a point a fixed distance ahead, and slows as the road turns."
    );
    pub const PID: Self =
        built_in!("pid", "One PID steers toward a point ahead, and another holds the speed.");
    pub const PURE_PURSUIT: Self = built_in!(
        "pure-pursuit",
        "Steers along the arc from the rear axle to a point ahead, at the speed that grip allows."
    );
    pub const STANLEY: Self = built_in!(
        "stanley",
        "Points the front wheels along the road and toward it, at the speed that grip allows."
    );
    pub const FOLLOWER_EDITABLE: Self = built_in!(
        "follower-editable",
        "The follower with no upgrade, as code that you can change."
    );

    /// From the simplest law.
    pub const ALL: [Self; 6] = [
        Self::TANGENT_HOP,
        Self::LOOK_AHEAD,
        Self::PID,
        Self::PURE_PURSUIT,
        Self::STANLEY,
        Self::FOLLOWER_EDITABLE,
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|driver| driver.name.eq_ignore_ascii_case(name))
    }
}
