//! The types of the parameter table. The follower, the vehicle and the conditions each declare
//! their own rows with [`parameters!`]. Other drivers make theirs at run time.

mod parse;
mod slider;
mod spec;
mod table;
mod value;

pub use parse::{ValueError, nearest_name};
pub use slider::Slider;
pub use spec::{Kind, Reach, Spec, Unit};
pub use table::{Assignment, Field, Row, Table};
pub(crate) use table::{choice, parameters};
pub use value::{Value, round_to_figures};
