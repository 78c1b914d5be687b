//! Auto-tune. Batches do the searching, and every figure that comes out is a recorded run's.

mod cases;
mod guesses;
mod request;
mod score;
mod search;
mod shortfall;
mod space;
mod tuned_road;
mod tuner;

pub use cases::{Case, CaseResult};
pub use request::{Freedom, Goal, TuneError, TuneRequest};
pub use shortfall::Shortfall;
pub use tuner::{Tuned, trade_off, tune};
