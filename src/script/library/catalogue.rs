//! Every function and constant that a driver can name.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::builtin::{Builtin, SMALL_NUMBER};
use super::{fmath, game, geometry, operators};
use crate::script::types::Type;

/// Overloads come in the order in which they are tried.
pub fn builtins() -> impl Iterator<Item = &'static Builtin> + Clone {
    [fmath::ALL, geometry::ALL, operators::ALL, game::ALL].into_iter().flatten()
}

/// A named constant. Its scope is empty if it has none.
pub struct Constant {
    pub scope: &'static str,
    pub name: &'static str,
    pub ty: Type,
    pub numbers: &'static [f64],
}

const fn float(name: &'static str, numbers: &'static [f64]) -> Constant {
    Constant { scope: "", name, ty: Type::FLOAT, numbers }
}

const fn vector(name: &'static str, numbers: &'static [f64]) -> Constant {
    Constant { scope: "FVector", name, ty: Type::Vector, numbers }
}

const fn color(name: &'static str, numbers: &'static [f64]) -> Constant {
    Constant { scope: "FColor", name, ty: Type::Color, numbers }
}

pub const CONSTANTS: &[Constant] = &[
    float("PI", &[PI]),
    float("UE_PI", &[PI]),
    float("HALF_PI", &[FRAC_PI_2]),
    float("UE_HALF_PI", &[FRAC_PI_2]),
    float("TWO_PI", &[TAU]),
    float("UE_TWO_PI", &[TAU]),
    float("KINDA_SMALL_NUMBER", &[1e-4]),
    float("UE_KINDA_SMALL_NUMBER", &[1e-4]),
    float("SMALL_NUMBER", &[SMALL_NUMBER]),
    float("UE_SMALL_NUMBER", &[SMALL_NUMBER]),
    float("BIG_NUMBER", &[3.4e38]),
    float("UE_BIG_NUMBER", &[3.4e38]),
    vector("ZeroVector", &[0.0, 0.0, 0.0]),
    vector("ForwardVector", &[1.0, 0.0, 0.0]),
    vector("RightVector", &[0.0, 1.0, 0.0]),
    vector("UpVector", &[0.0, 0.0, 1.0]),
    Constant { scope: "FRotator", name: "ZeroRotator", ty: Type::Rotator, numbers: &[0.0; 3] },
    Constant { scope: "ESplineCoordinateSpace", name: "World", ty: Type::Space, numbers: &[] },
    Constant { scope: "", name: "SDPG_World", ty: Type::INT32, numbers: &[0.0] },
    Constant { scope: "", name: "SDPG_Foreground", ty: Type::INT32, numbers: &[1.0] },
    color("White", &[255.0, 255.0, 255.0, 255.0]),
    color("Black", &[0.0, 0.0, 0.0, 255.0]),
    color("Red", &[255.0, 0.0, 0.0, 255.0]),
    color("Green", &[0.0, 255.0, 0.0, 255.0]),
    color("Blue", &[0.0, 0.0, 255.0, 255.0]),
    color("Yellow", &[255.0, 255.0, 0.0, 255.0]),
    color("Cyan", &[0.0, 255.0, 255.0, 255.0]),
    color("Magenta", &[255.0, 0.0, 255.0, 255.0]),
    color("Orange", &[243.0, 156.0, 18.0, 255.0]),
    color("Purple", &[169.0, 7.0, 228.0, 255.0]),
    color("Turquoise", &[26.0, 188.0, 156.0, 255.0]),
    color("Silver", &[189.0, 195.0, 199.0, 255.0]),
    color("Emerald", &[46.0, 204.0, 113.0, 255.0]),
];
