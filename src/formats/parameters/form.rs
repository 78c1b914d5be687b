//! The forms of a parameter file.

use crate::driver::Component;
use crate::params::choice;

choice! {
    /// A way of taking a tuning to the game, or to someone else.
    Form {
        /// A category as Unreal's Details panel copies it.
        Paste = "paste",
        Python = "python",
        Cpp = "cpp",
        Ini = "ini",
        DataTable = "datatable",
        Toml = "toml",
        Json = "json",
        /// The driver's whole law as C++, with the values in it.
        Header = "header",
        /// One line for a chat.
        Line = "line",
        /// The table of avoidance rules.
        Rules = "rules",
    }
}

impl Form {
    pub fn title(self) -> &'static str {
        match self {
            Self::Paste => "Details paste",
            Self::Python => "Python",
            Self::Cpp => "C++",
            Self::Ini => "Config ini",
            Self::DataTable => "DataTable",
            Self::Toml => "TOML",
            Self::Json => "JSON",
            Self::Header => "Driver",
            Self::Line => "Chat",
            Self::Rules => "Rules",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Paste | Self::Line => "txt",
            Self::Python => "py",
            Self::Cpp | Self::Header => "h",
            Self::Ini => "ini",
            Self::DataTable | Self::Rules => "csv",
            Self::Toml => "toml",
            Self::Json => "json",
        }
    }

    /// What the user does with it, for a driver that stands in their project as `component`.
    pub fn how_to_apply(self, component: &Component) -> String {
        let steps = match self {
            Self::Paste => &format!(
                "In the component's Details panel, Shift + left click the {} category.",
                component.category
            ),
            Self::Python => {
                "Select the car in the level, and run this from Tools > Execute Python Script."
            }
            Self::Cpp => {
                "Replace the defaults in the component's header and rebuild. Values set in a Blueprint or on a placed actor still win."
            }
            Self::Ini => {
                "Add it to Config/DefaultGame.ini. The class needs UCLASS(Config=Game), and each property UPROPERTY(Config)."
            }
            Self::DataTable => {
                "Import it as a DataTable of the row struct, and copy the row to the component in BeginPlay."
            }
            Self::Toml => "Keep it with your project. Import it here, or give it to --params.",
            Self::Header => component.how_to_use_header,
            Self::Rules => {
                "The avoidance rules. Import it as a DataTable of the row struct, or edit it and open it here."
            }
            Self::Line => "One line that is safe in a chat. Ctrl+V applies it here.",
            Self::Json => "For your own scripts. It imports here too.",
        };
        steps.into()
    }
}
