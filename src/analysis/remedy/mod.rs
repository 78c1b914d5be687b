//! Small changes that cure a finding. The driver proposes them or probing finds them, and each is
//! driven before it is offered.

mod attempt;
mod candidates;
mod search;

pub use search::{find_remedies, findings_with_remedies};
