//! The changes that are worth trying for each kind of finding.

use super::Kind;
use crate::params::{self, Value};
use crate::sim::{Param, Scenario};

/// A ladder moves its parameters together, each up or down by a power of the step.
type Ladder = &'static [(&'static str, f32)];

pub const STEPS: [f32; 6] = [1.2, 1.5, 2.0, 3.0, 5.0, 10.0];

/// What to try for each kind, the likeliest first, and then the upgrade that cures it.
fn cures(kind: Kind) -> (&'static [Ladder], &'static str) {
    const SOONER: Ladder = &[
        ("DecelRate", 2.0),
        ("ThrottleGain", 1.0),
        ("CurvatureSampleSpan", 2.0),
        ("AccelRate", -0.7),
        ("LateralFriction", -0.25),
    ];
    const CLOSER: Ladder = &[("LookAheadBase", -1.0), ("HeadingWeight", -1.0)];
    const SLOWER: Ladder = &[("MaxSpeed", -0.7), ("LateralFriction", -0.5)];
    match kind {
        Kind::NoRoadInReach => (&[&[("SearchRadius", 1.0)], &[("SearchRadius", 3.0)]], ""),
        Kind::StartsAtEnd | Kind::WrongDirection => (&[], "DirectionFromHeading=true"),
        Kind::SplineOvershoot => (&[], "Resampling=centripetal"),
        Kind::ProgressLag => {
            (&[&[("ResampleSpacing", 1.0)], &[("MaxSpeed", -1.0)]], "UnlimitedProgress=true")
        }
        Kind::Circling => (&[&[("CrosstrackGain", -2.0)]], ""),
        Kind::PreviewGap => (
            &[
                &[("AccelRate", -1.5)],
                &[("CurvatureSampleSpan", 2.0), ("BrakePreviewDist", -0.3), ("AccelRate", -0.7)],
                SOONER,
                SLOWER,
            ],
            "BrakingDistanceLimit=true",
        ),
        Kind::LateBraking => (
            &[
                &[("BrakePreviewDist", 0.5), ("DecelRate", 2.0), ("AccelRate", -1.0)],
                SOONER,
                SLOWER,
            ],
            "BrakingDistanceLimit=true",
        ),
        Kind::GripExceeded => (
            &[
                &[("LateralFriction", -1.0)],
                &[
                    ("LateralFriction", -1.0),
                    ("DecelRate", 2.0),
                    ("CurvatureSampleSpan", 2.0),
                    ("ThrottleGain", 1.0),
                ],
                SLOWER,
            ],
            "",
        ),
        Kind::Weaving => (
            &[
                &[("CrosstrackGain", -2.0)],
                &[("LookAheadBase", 0.7), ("CrosstrackGain", -1.5)],
                &[("MaxYawDelta", -0.7)],
                &[("MaxYawDelta", 0.7), ("CrosstrackGain", -2.0)],
            ],
            "",
        ),
        Kind::CornerCutting => (
            &[
                &[("LookAheadBase", -1.0)],
                CLOSER,
                &[
                    ("LookAheadBase", -1.0),
                    ("LookAheadSpeedFactor", -0.5),
                    ("MaxYawDelta", -0.5),
                    ("HeadingWeight", -1.0),
                ],
            ],
            "",
        ),
        Kind::Strays => (
            &[
                &[("MaxYawDelta", -1.0)],
                &[("CrosstrackGain", 1.0), ("MaxYawDelta", -0.5)],
                &[("LookAheadBase", 1.0)],
                SLOWER,
            ],
            "",
        ),
        Kind::CurvatureNoise => (&[&[("CurvatureSampleSpan", 2.0)]], "SteadyCurvature=true"),
        Kind::PedalChatter => (
            &[
                &[("ThrottleGain", -2.0)],
                &[("DecelRate", -1.0), ("ThrottleGain", -1.0), ("CurvatureSampleSpan", 1.0)],
            ],
            "",
        ),
        Kind::SeamSpike => (&[], "NoSeam=true"),
        Kind::LeftRoad => (&[CLOSER, SOONER, SLOWER], ""),
        Kind::Stalled => {
            (&[&[("MinSpeed", 1.0), ("ThrottleGain", 1.0)], &[("CrosstrackGain", -2.0)]], "")
        }
        Kind::OvershootsEnd => (&[], "StopAtEnd=true BrakeAtEnd=true"),
        Kind::Collided => (
            &[
                &[("AvoidSpeed", -1.0), ("ThrottleGain", 1.0)],
                &[("PassOffset", 0.5), ("ProbeSpread", 0.5)],
                SLOWER,
            ],
            "Avoidance=true",
        ),
        Kind::Blocked => (&[&[("PassOffset", -0.5)]], ""),
        Kind::Upset => (&[&[("CrosstrackGain", 1.0)], &[("MaxYawDelta", -1.0)], SLOWER], ""),
        Kind::Speeding
        | Kind::IllegalRoute
        | Kind::NoRoute
        | Kind::TooFewPoints
        | Kind::TrackTooSmall
        | Kind::TooTight
        | Kind::JunctionChoice => (&[], ""),
    }
}

/// The changes to try, in waves from the smallest up.
pub fn candidates(kind: Kind, scenario: &Scenario) -> Vec<Vec<Vec<(Param, Value)>>> {
    let (ladders, upgrade) = cures(kind);
    let named = |name: &str| Param::named(name).expect("it is one of ours");
    let moved = |&(name, power): &(&str, f32), step: f32| {
        let (param, spec) = (named(name), named(name).spec());
        let (Value::Number(now), params::Kind::Number(slider)) =
            (scenario.setup.get(param), spec.kind)
        else {
            return None;
        };
        let most = if name == "SearchRadius" { spec.allowed[1] } else { slider.high.max(now) };
        Some((
            param,
            Value::Number((now * step.powf(power)).clamp(slider.low.min(now), most)).rounded(2),
        ))
    };
    let mut waves: Vec<Vec<Vec<_>>> = STEPS
        .iter()
        .map(|&step| {
            ladders
                .iter()
                .map(|ladder| ladder.iter().filter_map(|knob| moved(knob, step)).collect())
                .collect()
        })
        .collect();
    let switch = |pair: &str| {
        pair.split_once('=')
            .and_then(|(name, value)| Some((named(name), named(name).spec().parse(value).ok()?)))
    };
    let upgrade: Vec<_> = upgrade.split_whitespace().filter_map(switch).collect();
    let gentler = [("PlannedDeceleration", -1.0), ("ThrottleGain", 1.0)]
        .iter()
        .filter_map(|knob| moved(knob, 2.0));
    if !upgrade.is_empty() {
        let plans = matches!(kind, Kind::OvershootsEnd | Kind::LateBraking | Kind::PreviewGap);
        waves.push(vec![upgrade.clone()]);
        waves.extend(plans.then(|| vec![upgrade.into_iter().chain(gentler).collect()]));
    }
    for wave in &mut waves {
        wave.iter_mut().for_each(|set| {
            set.retain(|(param, value)| {
                scenario.setup.get(*param) != *value
                    && (scenario.setup.follower.avoidance
                        || !crate::follower::FollowerParams::OF_AVOIDANCE
                            .contains(&param.spec().name))
            })
        });
        wave.retain(|set| !set.is_empty());
    }
    waves
}

pub fn is_curable(kind: Kind) -> bool {
    cures(kind) != (&[], "")
}
