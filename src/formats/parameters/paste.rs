//! A category of properties, as Unreal's Details panel copies and pastes it.

use serde::{Deserialize, Serialize};

use crate::formats::{Cause, ReadError};

#[derive(Default, Serialize, Deserialize)]
pub struct CopiedCategory {
    /// The name and the text of each property.
    #[serde(rename = "Tagged")]
    pub entries: Vec<(String, String)>,
    /// Whatever else the copy has, which is handed back as it came.
    #[serde(flatten)]
    pub rest: serde_json::Map<String, serde_json::Value>,
}

impl CopiedCategory {
    pub fn looks_like(text: &str) -> bool {
        text.trim_start().starts_with('{') && text.contains("\"Tagged\"")
    }

    pub fn read(text: &str) -> Result<Self, ReadError> {
        if !Self::looks_like(text) {
            let why = "copy one with Shift + right click on its title in the Details panel".into();
            return Err(Cause::WrongKind { wanted: "a copied category", why }.into());
        }
        serde_json::from_str(text).map_err(ReadError::json)
    }
}
