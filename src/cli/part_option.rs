//! A part of the car, as an option names it.

use std::sync::Arc;

use super::Error;
use crate::session::Session;
use crate::vehicle::{Part, Slot};

/// One use of `--part` or `--try-part`.
#[derive(Clone)]
pub struct PartOption {
    pub slot: Slot,
    name: String,
}

impl PartOption {
    /// Parses `SLOT=NAME`. The name is looked up later, when the session's own parts are known.
    pub fn parse(text: &str) -> Result<Self, String> {
        if let Some((slot, name)) = text.split_once('=')
            && let Some(slot) = Slot::typed(slot)
        {
            return Ok(Self { slot, name: name.trim().into() });
        }
        Err(format!("it needs SLOT=NAME, where SLOT is one of {}", Slot::NAMES.join(", ")))
    }

    /// Whether it asks for the slot to be empty.
    pub fn is_none(&self) -> bool {
        self.name.eq_ignore_ascii_case("none")
    }

    /// The part that it names, among the built-in ones and the session's own.
    pub fn find(&self, session: &Session) -> Result<Arc<Part>, Error> {
        let Self { slot, name } = self;
        let parts = session.parts();
        if let Some(part) = parts.iter().find(|part| part.is_called(*slot, name)) {
            return Ok(part.clone());
        }
        let in_slot = parts.iter().filter(|part| part.slot() == *slot);
        let names = in_slot.map(|part| part.name()).collect::<Vec<_>>().join(", ");
        Err(Error::Usage(format!("{} has no part `{name}`; it has {names}", slot.name())))
    }
}
