//! Opening any input, and work that runs beside the window.

mod contents;
mod driving;
mod job;
mod open;
mod recovery;
mod remedies;
mod run_job;
mod saves;
mod sweep_job;
mod values;
mod watch;
mod wording;

pub use contents::{Contents, OpenOptions, Opened, OpenedRoad};
pub use driving::{Driven, LogMatch, RunRequest, StashRun};
pub use job::{Background, Crash, CrashLog, Job};
pub use open::{
    is_drive_log, open, open_log, open_pasted, open_road, open_scenario, open_values, open_with,
    open_with_driver,
};
pub use recovery::{Kept, Recovery, Snapshot};
pub use remedies::{Cure, RemedySearch};
pub use run_job::RunJob;
pub use saves::TextWatch;
pub use sweep_job::SweepJob;
pub use watch::{Reload, Watch};
pub use wording::{file_name, without_folders};
