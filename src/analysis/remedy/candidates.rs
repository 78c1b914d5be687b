//! From a driver's cures to the changes that are to be driven.

use crate::diagnosis::{Cures, Nudge};
use crate::driver::Tuning;
use crate::params::{Assignment, Value};

/// The factors by which a number is nudged, from the smallest up.
const STEPS: [f32; 6] = [1.2, 1.5, 2.0, 3.0, 5.0, 10.0];
/// The factor for the numbers that move with an upgrade.
const UPGRADE_STEP: f32 = 2.0;

/// Changes of about one size, which are driven together.
pub struct Wave {
    pub changes: Vec<Vec<Assignment>>,
    pub is_upgrade: bool,
}

/// `None` if the parameter is not a number.
fn nudged(tuning: &Tuning, nudge: &Nudge, step: f32) -> Option<Assignment> {
    let spec = nudge.spec;
    let now = tuning.get(spec)?.number()?;
    let slider = spec.slider()?;
    let [_, allowed] = spec.allowed;
    let highest = if nudge.past_slider { allowed } else { slider.high.max(now) };
    let number = (now * step.powf(nudge.power)).clamp(slider.low.min(now), highest);
    Some((spec, Value::Number(number).rounded(2)))
}

/// The waves from the smallest change up, with the upgrades last.
pub fn waves(cures: &Cures, tuning: &Tuning) -> Vec<Wave> {
    let together = |nudges: &[Nudge], step: f32| -> Vec<_> {
        nudges.iter().filter_map(|nudge| nudged(tuning, nudge, step)).collect()
    };
    let mut waves = Vec::new();
    for step in STEPS {
        let changes = cures.nudges.iter().map(|nudges| together(nudges, step)).collect();
        waves.push(Wave { changes, is_upgrade: false });
    }
    for upgrade in &cures.upgrades {
        let change = [upgrade.set.clone(), together(&upgrade.nudges, UPGRADE_STEP)].concat();
        waves.push(Wave { changes: vec![change], is_upgrade: true });
    }
    for wave in &mut waves {
        for change in &mut wave.changes {
            change.retain(|(spec, value)| tuning.get(spec).as_ref() != Some(value));
        }
        wave.changes.retain(|change| !change.is_empty());
    }
    waves
}
