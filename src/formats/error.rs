//! What can be wrong with a file, and where.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::log_choice::Question;
use super::read_as::Unclear;
use crate::params::ValueError;
use crate::road::NetworkError;
use crate::script::CompileError;

/// Why a file cannot be read or written. Its message goes on from the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("there is no such file or folder")]
    Missing,
    #[error("it is a folder, not a file")]
    Folder,
    #[error("{0}")]
    Io(std::io::Error),
    #[error("it is larger than the limit of {0} MB")]
    TooLarge(u64),
    #[error("it is empty")]
    Empty,
    #[error("it is not a text file")]
    NotText,
    #[error("it is compressed; unpack it first or, if it is a workbook, save the sheet as CSV")]
    Compressed,
    #[error(
        "it is an input or one of Unreal's own files, so it was not overwritten; choose another name"
    )]
    IsInput,
    #[error("it is read-only, so it was not overwritten; check it out, or choose another name")]
    ReadOnly,
    #[error("it is cut off before its end")]
    CutOff,
    /// In the words of the JSON or TOML parser.
    #[error("{0}")]
    Syntax(String),
    #[error("it is not {wanted}: {why}")]
    WrongKind { wanted: &'static str, why: String },
    #[error("it is of version {found}, and this splinetune reads up to {known}; use a newer one")]
    Newer { found: u32, known: u32 },
    /// Well formed, but it cannot be so.
    #[error("{0}")]
    Impossible(String),
    /// It can be read in more than one way.
    #[error("{0}")]
    Ambiguous(String),
    #[error(transparent)]
    Value(#[from] ValueError),
    #[error(transparent)]
    Network(#[from] NetworkError),
    #[error(transparent)]
    Log(#[from] Question),
    #[error(transparent)]
    Unclear(#[from] Unclear),
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it holds no road: {0}")]
    NoRoad(String),
    #[error("it is a Git LFS pointer and not the file itself; run `git lfs pull`")]
    LfsPointer,
    #[error(
        "it is cooked for a packaged game, which leaves nothing to read; open the file in the project's Content folder"
    )]
    Cooked,
    #[error("it is the stub that a rename leaves behind; open {0}")]
    RenameStub(String),
    #[error(
        "it was saved by an Unreal newer than 5.7; copy the road's actor in the editor, and paste it here"
    )]
    NewerUnreal,
    #[error("it was saved by an Unreal older than 4.26; save it again in a newer editor")]
    OlderUnreal,
    #[error(
        "it is a picture with no session inside, since the clipboard and some chat tools keep only the pixels. Ask for the saved PNG as a file, or for the line from Share > Copy tuning as text, which Ctrl+V applies here"
    )]
    OnlyPixels,
    #[error("it does not compile as a driver file\n\n{0}")]
    Driver(Box<CompileError>),
    #[error("it holds values of the driver `{theirs}`, and the driver in use is `{ours}`")]
    OtherDriver { theirs: String, ours: String },
    /// A picture names a user's own driver file, and does not hold its text.
    #[error("it was driven by {0}, whose code is not inside it")]
    NeedsDriver(String),
    #[error("reading it was cancelled")]
    Cancelled,
    #[error("its road cannot be opened: {0}")]
    Road(Box<FileError>),
}

/// A fault in some text, and its place: a line, or the name of a part.
#[derive(Debug, thiserror::Error)]
pub struct ReadError {
    /// `None` if the fault is the whole text's.
    pub place: Option<String>,
    pub cause: Cause,
}

/// A fault, and the file that has it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {error}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub error: ReadError,
}

impl FileError {
    /// Where a session has looked for its road in vain.
    pub fn missing_road(&self) -> Option<&Path> {
        match &self.error.cause {
            Cause::Road(road) if matches!(road.error.cause, Cause::Missing) => Some(&road.path),
            _ => None,
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl<C: Into<Cause>> From<C> for ReadError {
    fn from(cause: C) -> Self {
        Self { place: None, cause: cause.into() }
    }
}

impl From<std::io::Error> for Cause {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::NotFound => Self::Missing,
            std::io::ErrorKind::IsADirectory => Self::Folder,
            _ => Self::Io(error),
        }
    }
}

/// Says where a fault is.
pub trait Located: Into<ReadError> {
    /// At a named part of the text.
    fn at(self, place: impl fmt::Display) -> ReadError {
        ReadError { place: Some(place.to_string()), ..self.into() }
    }

    /// On a line, counted from 1.
    fn at_line(self, line: usize) -> ReadError {
        self.at(format_args!("line {line}"))
    }

    /// On the line of `text` that holds byte `offset`.
    fn at_offset(self, text: &str, offset: usize) -> ReadError {
        self.at_line(1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count())
    }

    fn in_file(self, path: &Path) -> FileError {
        FileError { path: path.into(), error: self.into() }
    }
}

impl<E: Into<ReadError>> Located for E {}

impl ReadError {
    /// The JSON parser's error, with its place.
    pub fn json(error: serde_json::Error) -> Self {
        let place = format!("line {}, column {}", error.line(), error.column());
        let message = error.to_string();
        let message =
            message.rsplit_once(" at line ").map_or(message.as_str(), |(message, _)| message);
        let cause = if error.is_eof() { Cause::CutOff } else { Cause::Syntax(message.into()) };
        cause.at(place)
    }

    /// The TOML parser's error, with its line in `text`.
    pub fn toml(text: &str, error: &toml::de::Error) -> Self {
        let cause = Cause::Syntax(error.message().into());
        match error.span() {
            Some(span) => cause.at_offset(text, span.start),
            None => cause.into(),
        }
    }
}

/// What each of our own formats begins with. It is read first and alone, so that a newer file is
/// refused for its version and not for a field that is unknown here.
#[derive(Deserialize)]
pub struct Header {
    format: Option<String>,
    version: Option<u32>,
}

/// Checks that a file is of `format`, in a version up to `known`. `wanted` names it for the user.
pub fn check_header(
    header: Header,
    format: &str,
    known: u32,
    wanted: &'static str,
) -> Result<(), Cause> {
    match (header.format, header.version) {
        (Some(name), Some(found)) if name == format && found > known => {
            Err(Cause::Newer { found, known })
        }
        (Some(name), Some(_)) if name == format => Ok(()),
        (Some(name), None) if name == format => {
            Err(Cause::Syntax("missing field `version`".into()))
        }
        _ => Err(Cause::WrongKind { wanted, why: format!("its `format` is not \"{format}\"") }),
    }
}
