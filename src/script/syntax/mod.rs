//! From text to a syntax tree. Nothing here knows what a name means.

pub mod ast;
mod comments;
mod declarations;
mod expressions;
mod lexer;
mod literal;
mod members;
mod parser;
mod statements;
mod unsupported;

pub use lexer::{Token, TokenKind, tokenize};
pub use members::parse;
