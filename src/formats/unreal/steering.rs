//! Telling a driver, and its kind, by the names that its code uses.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::script::BuiltInDriver;

/// Parts of the names of the functions that give a place on a spline by how far along it is.
const BY_DISTANCE: [&str; 4] =
    ["AtDistanceAlongSpline", "DistanceAlongSplineAt", "AtSplineInputKey", "LocationAtSplinePoint"];
/// A driver often steers through a function of its car's, such as `DoSteering`.
const STEERING_VERBS: [&str; 3] = ["SetSteer", "DoSteer", "ApplySteer"];

/// A class of the project whose code queries a spline and sets the steering.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoticedDriver {
    /// Its name, as the editor shows it.
    pub class: String,
    /// Its header, and then its source file. A Blueprint has neither.
    pub files: Vec<PathBuf>,
    /// The built-in driver whose law is likeliest to be its own.
    pub nearest: BuiltInDriver,
}

/// What the name of a function or a variable says of the code that uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    SetsSteering,
    QueriesByDistance,
    QueriesClosest,
    QueriesClosestDirection,
    Arctangent,
    Wheelbase,
    CrossTrackError,
    PidTerm,
}

/// All the signs in the code of a class.
#[derive(Clone, Debug, Default)]
pub struct Signs(BTreeSet<Sign>);

impl Sign {
    /// The signs that tell whether code is a driver at all.
    fn of_driving(name: &str) -> Option<Self> {
        if STEERING_VERBS.iter().any(|verb| name.starts_with(verb)) {
            Some(Self::SetsSteering)
        } else if let Some(sought) = name.strip_suffix("ClosestToWorldLocation") {
            let is_direction = matches!(sought, "FindDirection" | "FindTangent");
            Some(if is_direction { Self::QueriesClosestDirection } else { Self::QueriesClosest })
        } else if name.starts_with("Get") && BY_DISTANCE.iter().any(|part| name.contains(part)) {
            Some(Self::QueriesByDistance)
        } else {
            None
        }
    }

    /// The signs that tell one law from another.
    fn of_law(name: &str) -> Option<Self> {
        let letters = name.replace([' ', '_'], "").to_lowercase();
        let has = |parts: &[&str]| parts.iter().any(|part| letters.contains(part));
        if ["atan", "atan2", "degatan", "degatan2"].contains(&letters.as_str()) {
            Some(Self::Arctangent)
        } else if has(&["stanley", "crosstrack"]) {
            Some(Self::CrossTrackError)
        } else if has(&["wheelbase", "purepursuit"]) {
            Some(Self::Wheelbase)
        } else if has(&["integral", "derivative"]) || name.contains("PID") || name.contains("Kd") {
            Some(Self::PidTerm)
        } else {
            None
        }
    }
}

impl Signs {
    /// Those among the identifiers of some C++, or in a Blueprint's name table. Code that neither
    /// queries a spline nor steers has none.
    pub fn among<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Self {
        let mut signs: BTreeSet<_> = names.clone().filter_map(Sign::of_driving).collect();
        if !signs.is_empty() {
            signs.extend(names.filter_map(Sign::of_law));
        }
        Self(signs)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, other: &Self) {
        self.0.extend(&other.0);
    }

    fn has(&self, sign: Sign) -> bool {
        self.0.contains(&sign)
    }

    /// Whether the code both queries a spline and sets the steering.
    pub fn are_of_a_driver(&self) -> bool {
        let queries =
            [Sign::QueriesByDistance, Sign::QueriesClosest, Sign::QueriesClosestDirection];
        self.has(Sign::SetsSteering) && queries.into_iter().any(|query| self.has(query))
    }

    /// The built-in driver that does the same things. Most drivers are of the look-ahead kind.
    pub fn nearest_driver(&self) -> BuiltInDriver {
        if self.has(Sign::Arctangent) && self.has(Sign::CrossTrackError) {
            BuiltInDriver::STANLEY
        } else if self.has(Sign::Arctangent) && self.has(Sign::Wheelbase) {
            BuiltInDriver::PURE_PURSUIT
        } else if self.has(Sign::PidTerm) {
            BuiltInDriver::PID
        } else if self.has(Sign::QueriesClosestDirection) && !self.has(Sign::QueriesByDistance) {
            BuiltInDriver::TANGENT_HOP
        } else {
            BuiltInDriver::LOOK_AHEAD
        }
    }
}
