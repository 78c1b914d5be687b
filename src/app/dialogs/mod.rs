//! The questions that stop the window until they are answered.

mod answer;
mod command_palette;
mod dialog;
mod export;
mod keys;
mod path_prompt;
mod picker;
mod reading;
mod sketch;
mod stash_name;

pub use command_palette::CommandPalette;
pub use dialog::Dialog;
pub use path_prompt::PathPrompt;
pub use picker::Picker;
pub use reading::Reading;
