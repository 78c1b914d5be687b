//! What came of a fit, and the words for it.

use super::demands::Demands;
use super::trial::Accuracy;
use crate::analysis::log::LawAgreement;
use crate::math::KMH_PER_MPS;
use crate::sim::Param;
use crate::vehicle::{Preset, VehicleParams};

/// What came of fitting a car to some logs.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The fitted car, or the one that was given if the fit is refused.
    pub vehicle: VehicleParams,
    /// How well the car that was given predicts the logs.
    pub before: Accuracy,
    /// How well `vehicle` does.
    pub after: Accuracy,
    /// The values that moved.
    pub changed: Vec<Param>,
    /// The values that the logs cannot pin down, which were left alone.
    pub unpinned: Vec<&'static str>,
    /// The preset that the fit began from, if that was far nearer than the given car.
    pub preset: Option<Preset>,
    pub demands: Demands,
    /// The grip of `vehicle`, if it has tyres and no log takes them to their limit.
    pub untested_grip_g: Option<f64>,
    /// The fit has given the car a cautious CentreOfMassHeight, which no log shows.
    pub guessed_height: bool,
    pub law: LawAgreement,
    /// Why the car is left as it was, if no fit can be believed.
    pub refusal: Option<Refusal>,
}

/// Why a fit is not believed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// The logged commands are not this driver's.
    DriverDiffers,
    /// The commands were not all logged, and this value of the driver's explains more than any car.
    DriverValue(&'static str),
    NoBelievableCar,
}

impl Fit {
    /// Whether some believable car follows the logs.
    pub fn is_explained(&self) -> bool {
        self.refusal.is_none()
    }

    /// What happened, in a few sentences.
    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = vec![self.law.sentence().into()];
        if let Some(refusal) = self.refusal {
            sentences.push(refusal.sentence(self.before.gap_m));
            return sentences;
        }
        if let Some(preset) = self.preset {
            let name = preset.name();
            sentences.push(format!("The fit began from `{name}`, which is far nearer than yours."));
        }
        sentences.push(self.gap_sentence());
        sentences.push(format!(
            "This car predicts the time within {:.2} s ({:.1}%), and the line within {:.2} m \
             ({:.2} m rms).",
            self.after.time_s,
            100.0 * self.after.time_share,
            self.after.sideways_max_m,
            self.after.sideways_rms_m,
        ));
        sentences.append(&mut self.untested_sentences());
        sentences
    }

    fn gap_sentence(&self) -> String {
        let before_m = self.before.gap_m;
        let after_m = self.after.gap_m;
        if after_m < before_m {
            format!("The gap fell from {before_m:.2} m to {after_m:.2} m.")
        } else if after_m > before_m {
            format!("The gap rose from {before_m:.2} m to {after_m:.2} m, for a truer line.")
        } else {
            format!("No change to the car brings the gap under {before_m:.2} m.")
        }
    }

    fn untested_sentences(&self) -> Vec<String> {
        let mut sentences = vec![format!(
            "Nothing was logged above {:.0} km/h, {:.2} g in bends or {:.2} g of braking.",
            self.demands.speed_mps * KMH_PER_MPS,
            self.demands.sideways_g,
            self.demands.braking_g,
        )];
        if let Some(grip_g) = self.untested_grip_g {
            sentences.push(format!(
                "The grip limit was never tested, so its {grip_g:.2} g is not a measurement. Add \
                 a log of a faster drive before you rely on it."
            ));
        }
        if self.guessed_height {
            sentences.push(format!(
                "The car might roll before it slides, so it has a cautious CentreOfMassHeight, \
                 which keeps Auto-tune under {:.2} g. Set the true one if you know it.",
                self.vehicle.tipping_g()
            ));
        }
        if !self.unpinned.is_empty() {
            let names = self.unpinned.join(", ");
            sentences
                .push(format!("These could not be pinned down, and were left alone: {names}."));
        }
        sentences
    }
}

impl Refusal {
    fn sentence(self, gap_m: f64) -> String {
        match self {
            Self::DriverDiffers => format!(
                "The gap of {gap_m:.2} m is not the car's to answer for, so the car was left \
                 alone. Give the values that drove the log."
            ),
            Self::DriverValue(name) => format!(
                "Another {name} explains the gap of {gap_m:.2} m better than any car does, so the \
                 car was left alone. Give the values that drove the log, or log the steering and \
                 the pedals too."
            ),
            Self::NoBelievableCar => format!(
                "No believable car was found that closes the gap of {gap_m:.2} m, so the car was \
                 left alone. Check the driver's values, the frame rate and the surface against \
                 the game's."
            ),
        }
    }
}
