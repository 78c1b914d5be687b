//! The window. Panels draw the [`Workspace`] and ask for changes with a [`Command`].

mod actions;
mod background;
mod building;
mod code;
mod command;
mod command_titles;
mod desktop;
mod dialogs;
mod explore;
mod files;
mod keys;
mod map;
mod menus;
mod notices;
mod overlay_runs;
mod panels;
mod plots;
mod road_editing;
mod state;
pub mod stills;
mod theme;
mod tools;
mod widgets;
mod window;
mod workspace;

pub use background::Host;
pub use command::Command;
pub use desktop::open_window;
pub use explore::Pane;
pub use files::{FileAction, PictureTo};
pub use theme::install as install_theme;
pub use tools::{Prop, Selection, Tool};
pub use window::App;
pub use workspace::Workspace;
