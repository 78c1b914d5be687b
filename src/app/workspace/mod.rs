//! The open session, and the small parts that keep track of its file, its runs and its playback.

mod open_session;
mod playback;
mod runs;
mod save_state;

pub use open_session::Workspace;
pub use playback::PLAY_SPEEDS;
