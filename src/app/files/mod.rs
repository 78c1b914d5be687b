//! The window's work with files. Each part has its own jobs, and takes their results in `update`.

mod action;
mod autosave;
mod browsing;
mod capture;
mod fitting;
mod leaving;
mod opening;
mod pictures;
mod reloading;
mod saving;

pub use action::FileAction;
pub use autosave::Autosave;
pub use browsing::FileBrowser;
pub use capture::{Capture, PictureTo};
pub use fitting::Fitter;
pub use leaving::Leaving;
pub use opening::Opener;
pub use pictures::Pictures;
pub use reloading::Reloader;
pub use saving::{Saver, saved_text};
