//! The small controls, and the ways of writing numbers, that panels share.

mod axes;
mod buttons;
mod fields;
mod layout;
mod legend;
mod numbers;

pub use axes::{decimals_for, grid_marks, round_step};
pub use buttons::{
    chip, command_button, command_buttons, command_icon, icon_button, primary_button, progress_bar,
    signal_menu,
};
pub use fields::{length_field, place_fields, typed_field, typed_number};
pub use layout::{caption, heading, icon, name_area, section, split_row};
pub use legend::{heat_bar, swatch};
pub use numbers::{
    change, change_colour, differences, in_digits, number, show_speeds_in, speed_unit, trial_text,
    unit_of, value_text, with_unit,
};
