//! Cutting a driver file into tokens, for the parser and for highlighting.

use crate::script::source::Span;
use crate::script::types::Type;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    /// A word that C++ reserves, whether or not a driver file may use it.
    Keyword,
    /// The name of one of the language's types.
    Type,
    Number,
    /// A string or a character, with its quotes.
    Text,
    Comment,
    /// A whole line that starts with `#`.
    Directive,
    Punctuation,
    /// A character that C++ has no use for, or a comment or string that never ends.
    Invalid,
}

/// A token, and where it is. Only white space lies between one and the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor break case catch char \
    char8_t char16_t char32_t class co_await co_return co_yield compl concept const const_cast \
    consteval constexpr constinit continue decltype default delete do dynamic_cast else enum \
    explicit export extern false for friend goto if inline long mutable namespace new noexcept not \
    not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires \
    return short signed sizeof static static_assert static_cast struct switch template this \
    thread_local throw true try typedef typeid typename union unsigned using virtual volatile \
    wchar_t while xor xor_eq UPROPERTY UFUNCTION FORCEINLINE";

/// Longest first, so that `<<=` is not read as `<`.
const LONG_PUNCTUATION: [&str; 22] = [
    "<<=", ">>=", "->", "::", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=",
    "-=", "*=", "/=", "%=", "&=", "|=", "^=",
];
const SHORT_PUNCTUATION: &str = "+-*/%&|^~!<>=?:;,.(){}[]";

/// Any text has tokens, so that an editor can colour a file that does not compile.
pub fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut rest = text.strip_prefix('\u{feff}').unwrap_or(text);
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_ascii_whitespace());
        let Some(first) = rest.chars().next() else { return tokens };
        let (kind, length) = next_token(rest, first);
        let start = text.len() - rest.len();
        tokens.push(Token { kind, span: Span::new(start, start + length) });
        rest = &rest[length..];
    }
}

/// The kind and the length of the token that `text` starts with.
fn next_token(text: &str, first: char) -> (TokenKind, usize) {
    if text.starts_with("//") {
        return (TokenKind::Comment, line_length(text));
    }
    if let Some(inside) = text.strip_prefix("/*") {
        return match inside.find("*/") {
            Some(end) => (TokenKind::Comment, end + "/**/".len()),
            None => (TokenKind::Invalid, text.len()),
        };
    }
    if text.strip_prefix('.').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit()) {
        return (TokenKind::Number, number_length(text));
    }
    if first.is_alphabetic() || first == '_' {
        let length = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
        return (word_kind(&text[..length]), length);
    }
    if let Some(symbol) = LONG_PUNCTUATION.iter().find(|symbol| text.starts_with(**symbol)) {
        return (TokenKind::Punctuation, symbol.len());
    }
    match first {
        '#' => (TokenKind::Directive, line_length(text)),
        '"' | '\'' => quoted(text, first),
        _ if SHORT_PUNCTUATION.contains(first) => (TokenKind::Punctuation, 1),
        _ => (TokenKind::Invalid, first.len_utf8()),
    }
}

fn word_kind(word: &str) -> TokenKind {
    if Type::named(word).is_some() {
        TokenKind::Type
    } else if KEYWORDS.split(' ').any(|keyword| keyword == word) {
        TokenKind::Keyword
    } else {
        TokenKind::Name
    }
}

/// A backslash at the end of a line joins the next one to it, even in a comment.
fn line_length(text: &str) -> usize {
    let mut from = 0;
    while let Some(found) = text[from..].find(['\r', '\n']) {
        let end = from + found;
        if !text[..end].trim_end_matches([' ', '\t']).ends_with('\\') {
            return end;
        }
        from = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
    }
    text.len()
}

/// C++'s preprocessing number, which takes in any letters that follow the digits.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let continues = |at: usize| match bytes[at] {
        b'+' | b'-' => matches!(bytes[at - 1], b'e' | b'E'),
        b'\'' => bytes.get(at + 1).is_some_and(u8::is_ascii_alphanumeric),
        byte => byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'_',
    };
    (1..bytes.len()).find(|&at| !continues(at)).unwrap_or(bytes.len())
}

fn quoted(text: &str, quote: char) -> (TokenKind, usize) {
    let mut characters = text.char_indices().skip(1);
    while let Some((offset, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '\r' | '\n' => return (TokenKind::Invalid, offset),
            _ if character == quote => return (TokenKind::Text, offset + 1),
            _ => {}
        }
    }
    (TokenKind::Invalid, text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(text: &str) -> Vec<&str> {
        tokenize(text).iter().map(|token| &text[token.span.range()]).collect()
    }

    #[test]
    fn the_longest_token_wins() {
        assert_eq!(texts("a<<=1e-3f+.5-1'000"), ["a", "<<=", "1e-3f", "+", ".5", "-", "1'000"]);
        assert_eq!(texts("a+++b"), ["a", "++", "+", "b"]);
    }

    #[test]
    fn a_backslash_carries_a_comment_on_to_the_next_line() {
        assert_eq!(texts("// C:\\\r\nhidden\r\nseen"), ["// C:\\\r\nhidden", "seen"]);
    }

    #[test]
    fn a_string_hides_what_looks_like_code() {
        assert_eq!(texts(r#"("a \" // )")"#), ["(", r#""a \" // )""#, ")"]);
    }
}
