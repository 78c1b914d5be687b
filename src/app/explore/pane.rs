//! What stands under the map.

/// One of the things that can stand under the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pane {
    #[default]
    Plots,
    HeatMap,
    TradeOff,
    Table,
}

impl Pane {
    pub fn title(self) -> &'static str {
        match self {
            Self::Plots => "Plots",
            Self::HeatMap => "Heat map",
            Self::TradeOff => "Time against error",
            Self::Table => "Table of conditions",
        }
    }
}
