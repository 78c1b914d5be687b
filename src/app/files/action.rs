//! What the user may choose a file for.

use std::path::PathBuf;
use std::sync::Arc;

use super::Capture;
use crate::app::stills::Subject;
use crate::formats::parameters::Form;
use crate::formats::road_export::RoadForm;

/// What a path is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub enum FileAction {
    /// To open a file of any kind.
    Open,
    /// To take only the values from a file.
    Import,
    /// To lay a drive log over the run.
    Log,
    /// To add a road to those that Auto-tune tunes on.
    TuneRoad,
    /// To find the road of the session at this path, which has moved.
    Relocate(PathBuf),
    /// To find the driver file that the picture at this path does not hold.
    FindDriver(PathBuf),
    /// To open a driver file.
    OpenDriver,
    /// To draft a driver file from a C++ class.
    DraftDriver,
    /// To write the driver's code.
    SaveCode,
    /// To save the session.
    Save { road_inside: bool },
    /// To write this text, which is the tuning in that form.
    Export(Form, String),
    /// To write a picture that has been taken.
    Picture(Arc<Capture>),
    /// To write the frames around the cursor as an animation.
    Clip,
    /// To write the road or its route.
    Road(RoadForm),
    /// To write a review as one page.
    Report,
}

impl FileAction {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a road, level or session",
            Self::Import => "Import parameters",
            Self::Log => "Overlay a drive log",
            Self::Relocate(_) => "Find the session's road",
            Self::FindDriver(_) => "Find the picture's driver file",
            Self::OpenDriver => "Open a driver file",
            Self::DraftDriver => "Start from my code",
            Self::SaveCode => "Save the driver's code",
            Self::TuneRoad => "Add a road to tune on",
            Self::Save { road_inside: false } => "Save session as",
            Self::Save { road_inside: true } => "Save with the road inside",
            Self::Export(..) => "Save the parameters",
            Self::Picture(_) => "Save the picture, with the road inside",
            Self::Clip => "Save a clip",
            Self::Road(form) => form.title(),
            Self::Report => "Save a report",
        }
    }

    /// The file that it writes. `None` if it reads.
    pub fn output(&self) -> Option<Output> {
        let (suffix, extension) = match self {
            Self::Open
            | Self::Import
            | Self::Log
            | Self::TuneRoad
            | Self::Relocate(_)
            | Self::OpenDriver
            | Self::DraftDriver
            | Self::FindDriver(_) => {
                return None;
            }
            Self::Save { .. } => ("-session", "toml"),
            Self::Export(form @ Form::Rules, _) => ("-rules", form.extension()),
            Self::Export(form, _) => ("-tuning", form.extension()),
            Self::Picture(capture) if capture.subject == Subject::Card => ("-card", "png"),
            Self::Picture(_) => ("", "png"),
            Self::Road(form) => ("-road", form.name()),
            Self::SaveCode => ("-driver", "inl"),
            Self::Clip => ("", "gif"),
            Self::Report => ("-report", "html"),
        };
        Some(Output { suffix, extension })
    }

    /// The choices of a file dialog's list of types. The first is what it starts with.
    pub fn filters(&self) -> Vec<Filter> {
        if let Some(Output { extension, .. }) = self.output() {
            let name = format!("{} files", extension.to_uppercase());
            return vec![Filter { name, extensions: vec![extension] }];
        }
        let kinds: &[FileKind] = match self {
            Self::Import => &[VALUES, UNREAL, PICTURES],
            Self::Log => &[TABLES],
            Self::OpenDriver | Self::FindDriver(_) => &[DRIVERS],
            Self::DraftDriver => &[CLASSES],
            Self::Relocate(_) => &[UNREAL, MAPS, TABLES, JSON],
            Self::TuneRoad => &[UNREAL, MAPS, TABLES, JSON, SESSIONS, PICTURES],
            _ => &[UNREAL, MAPS, TABLES, JSON, SESSIONS, PICTURES, VALUES, DRIVERS],
        };
        let mut filters: Vec<_> = kinds.iter().map(FileKind::filter).collect();
        if kinds.len() > 1 {
            let mut extensions: Vec<_> =
                kinds.iter().flat_map(|kind| kind.extensions).copied().collect();
            extensions.sort_unstable();
            extensions.dedup();
            filters.insert(0, Filter { name: "All that can be opened".into(), extensions });
        }
        // A file's kind is told by its content, so any name may do.
        filters.push(Filter { name: "All files".into(), extensions: vec!["*"] });
        filters
    }
}

/// How the name that is suggested for a new file ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Output {
    /// It follows the road's name.
    pub suffix: &'static str,
    /// It has no dot.
    pub extension: &'static str,
}

/// One choice in a file dialog's list of types.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filter {
    pub name: String,
    /// They have no dots, and `*` stands for any.
    pub extensions: Vec<&'static str>,
}

/// A kind of file that can be opened.
struct FileKind {
    name: &'static str,
    extensions: &'static [&'static str],
}

const UNREAL: FileKind =
    FileKind { name: "Unreal", extensions: &["uproject", "umap", "uasset", "t3d"] };
const MAPS: FileKind = FileKind {
    name: "Maps and tracks",
    extensions: &["osm", "pbf", "xodr", "gpx", "kml", "kmz", "geojson", "xml"],
};
const TABLES: FileKind =
    FileKind { name: "Tables and logs", extensions: &["csv", "tsv", "txt", "log"] };
const JSON: FileKind = FileKind { name: "JSON roads", extensions: &["json"] };
const SESSIONS: FileKind = FileKind { name: "Sessions", extensions: &["toml"] };
const PICTURES: FileKind = FileKind { name: "Saved pictures", extensions: &["png"] };
const DRIVERS: FileKind = FileKind { name: "Driver files", extensions: &["inl", "h"] };
const CLASSES: FileKind = FileKind { name: "C++ classes", extensions: &["h", "hpp", "cpp", "cc"] };
const VALUES: FileKind = FileKind {
    name: "Parameters and code",
    extensions: &["toml", "json", "ini", "txt", "csv", "py", "h", "cpp"],
};

impl FileKind {
    fn filter(&self) -> Filter {
        Filter { name: self.name.into(), extensions: self.extensions.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn opening_starts_with_every_kind_and_ends_with_any_file() {
        let filters = FileAction::Open.filters();
        for extension in ["uproject", "umap", "osm", "kml", "kmz", "csv", "toml", "png"] {
            assert!(filters[0].extensions.contains(&extension), "{extension}");
        }
        assert_eq!(filters[filters.len() - 1].extensions, ["*"]);
    }

    #[test]
    fn saving_has_one_filter_for_the_system_to_take_the_extension_from() {
        let filter = Filter { name: "GIF files".into(), extensions: vec!["gif"] };
        assert_eq!(FileAction::Clip.filters(), [filter]);
    }
}
