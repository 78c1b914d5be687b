//! The window. Panels draw the [`Workspace`] and ask for changes with a [`Command`].

mod actions;
mod building;
mod command;
mod companions;
mod dialogs;
mod explore;
mod files;
mod launch;
mod map;
mod notices;
mod panels;
mod plots;
pub mod stills;
mod theme;
mod tools;
mod widgets;
mod window;
mod workspace;

pub use command::{Command, Edit, StashEdit};
pub use explore::Pane;
pub use files::PictureTo;
pub use launch::Launch;
pub use theme::install as install_theme;
pub use tools::{Prop, Selection, Tool};
pub use window::{App, Host, open_window};
pub use workspace::Workspace;
