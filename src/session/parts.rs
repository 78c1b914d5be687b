//! The parts that a session can fit.

use std::sync::Arc;

use super::Session;
use crate::formats::parts_table;
use crate::vehicle::Part;

impl Session {
    /// Every part that can be fitted. One of the user's own hides a built-in one of its name.
    pub fn parts(&self) -> Vec<Arc<Part>> {
        let mut parts: Vec<Arc<Part>> = Vec::new();
        for part in self
            .own_parts
            .iter()
            .chain(&self.scenario.setup.parts)
            .chain(&self.matrix.parts)
            .chain(parts_table::BUILT_IN.iter())
        {
            parts.extend(
                parts
                    .iter()
                    .all(|other| !other.is_called(part.slot(), part.name()))
                    .then(|| part.clone()),
            );
        }
        parts.sort_by_key(|part| (part.slot(), part.name().to_string()));
        parts
    }

    /// Each takes the place of any of its name, wherever that is in use.
    pub fn add_parts(&mut self, parts: Vec<Arc<Part>>) {
        for new in parts {
            let same = |part: &Arc<Part>| part.is_called(new.slot(), new.name());
            self.scenario
                .setup
                .parts
                .iter_mut()
                .chain(&mut self.matrix.parts)
                .filter(|part| same(part))
                .for_each(|part| *part = new.clone());
            self.own_parts.retain(|part| !same(part));
            self.own_parts.push(new);
        }
        self.own_parts.drain(..self.own_parts.len().saturating_sub(parts_table::MOST));
    }
}
