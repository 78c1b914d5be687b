//! The window. Panels draw the [`Workspace`] and ask for changes with a [`Command`].

mod actions;
mod building;
mod command;
mod companions;
mod desktop;
mod dialogs;
mod edit;
mod explore;
mod files;
mod keys;
mod launch;
mod map;
mod menus;
mod notices;
mod panels;
mod plots;
pub mod stills;
mod theme;
mod tools;
mod widgets;
mod window;
mod workspace;

pub use command::Command;
pub use desktop::open_window;
pub use edit::{Edit, StashEdit};
pub use explore::Pane;
pub use files::PictureTo;
pub use launch::Launch;
pub use theme::install as install_theme;
pub use tools::{Prop, Selection, Tool};
pub use window::{App, Host};
pub use workspace::Workspace;
