//! The runs that the user has not driven yet: Auto-tune, the strip under a slider, the heat map,
//! the trade-off curve and the table.

mod auto_tune;
mod explorer;
mod heat_grid;
mod heat_map;
mod options;
mod pane;
mod strip;
mod table;
mod trade_off;

pub use explorer::Explorer;
pub use options::options;
pub use pane::Pane;
pub use strip::strip;
