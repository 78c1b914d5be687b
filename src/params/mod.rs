//! The types of the parameter table. The follower, the vehicle and the conditions each declare
//! their own rows with [`parameters!`].

mod spec;
mod table;
mod value;

pub use spec::{Kind, Reach, Slider, Spec, Unit};
pub use table::{Field, Row, Table};
pub(crate) use table::{choice, parameters};
pub use value::{Value, ValueError, nearest_name};
