//! The editor of a driver's code, which is also its debugger.

mod editor;
mod highlight;
mod locals;
mod margins;
mod source_file;
mod tracer;

pub use editor::CodeEditor;
pub use locals::{Local, LocalPlots};
pub use source_file::SourceFile;
pub use tracer::Tracer;
