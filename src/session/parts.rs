//! The parts that a session can fit.

use std::sync::Arc;

use super::Session;
use crate::formats::parts_table;
use crate::vehicle::Part;

impl Session {
    /// Every part that can be fitted. One of the user's own hides a built-in one of its name.
    pub fn parts(&self) -> Vec<Arc<Part>> {
        let mut parts: Vec<Arc<Part>> = Vec::new();
        let in_use = self.scenario.setup.parts.iter().chain(&self.matrix.parts);
        for part in self.own_parts.iter().chain(in_use).chain(parts_table::BUILT_IN.iter()) {
            if !parts.iter().any(|other| other.is_called(part.slot(), part.name())) {
                parts.push(part.clone());
            }
        }
        parts.sort_by_key(|part| (part.slot(), part.name().to_string()));
        parts
    }

    /// Adds parts of the user's own. Each takes the place of any of its name, wherever that is in use.
    pub(super) fn add_parts(&mut self, parts: Vec<Arc<Part>>) {
        for new in parts {
            let same = |part: &Arc<Part>| part.is_called(new.slot(), new.name());
            for part in self.scenario.setup.parts.iter_mut().chain(&mut self.matrix.parts) {
                if same(part) {
                    *part = new.clone();
                }
            }
            self.own_parts.retain(|part| !same(part));
            self.own_parts.push(new);
        }
        self.own_parts.drain(..self.own_parts.len().saturating_sub(parts_table::MAX_PARTS));
    }
}
