//! The vocabulary of findings and remedies, which the general detectors and each driver's own share.

mod counterfactual;
mod cure;
mod finding;
mod kind;
mod remedy;
mod scene;

pub use counterfactual::{BendSpeed, Counterfactual, WorldChange};
pub use cure::{Cures, Nudge, UpgradeCure};
pub use finding::{Finding, Severity};
pub use kind::{FindingKind, Influence};
pub use remedy::Remedy;
pub use scene::{Episode, Scene, metres};
