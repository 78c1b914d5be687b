//! The comment that is a property's help.

use super::lexer::{Token, TokenKind};
use crate::script::source::{Source, Span};

/// The comments just above a property or within it, or else the one after it on its last line.
/// `tokens` are all those of the file.
pub fn help_for(property: Span, tokens: &[Token], source: &Source) -> String {
    let first = tokens.partition_point(|token| token.span.start < property.start);
    let after = tokens.partition_point(|token| token.span.start < property.end);
    let is_comment = |token: &&Token| token.kind == TokenKind::Comment;
    let mut above = first;
    while above > 0 && leads_into(above, tokens, source) {
        above -= 1;
    }
    let mut comments: Vec<_> = tokens[above..after].iter().filter(is_comment).collect();
    if comments.is_empty()
        && let Some(trailing) = tokens.get(after).filter(is_comment)
        && source.line_of(trailing.span.start) == source.line_of(property.end)
    {
        comments.push(trailing);
    }
    let lines =
        comments.iter().flat_map(|token| inside(source.slice(token.span)).split(['\r', '\n']));
    let words = lines.flat_map(|line| line.trim().trim_start_matches('*').split_whitespace());
    words.collect::<Vec<_>>().join(" ")
}

/// Whether the token before `index` is a comment that belongs with it: no blank line parts them,
/// and the comment does not trail other code.
fn leads_into(index: usize, tokens: &[Token], source: &Source) -> bool {
    let comment = tokens[index - 1];
    let lines_apart = source.line_of(tokens[index].span.start) - source.line_of(comment.span.end);
    let trails = index >= 2
        && source.line_of(tokens[index - 2].span.end) == source.line_of(comment.span.start);
    comment.kind == TokenKind::Comment && lines_apart <= 1 && !trails
}

fn inside(comment: &str) -> &str {
    match comment.strip_prefix("/*") {
        Some(block) => block.trim_end_matches('/').trim_end_matches('*'),
        None => comment.trim_start_matches(['/', '<']),
    }
}
