//! The colours of a driver's code.

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId, Stroke};

use crate::app::theme::Palette;
use crate::script::{Diagnostic, Source, Span, TokenKind, Trace, tokenize};
use crate::telemetry::Hue;

/// What is left of the colours of a line that did not run.
const DIMMED: f32 = 0.38;

pub fn font() -> FontId {
    FontId::monospace(11.5)
}

/// Colours `text` by its tokens, underlines its `errors`, and dims the lines that did not run in `trace`.
pub fn highlight(
    text: &str,
    errors: &[Diagnostic],
    trace: Option<&Trace>,
    palette: &Palette,
) -> LayoutJob {
    let source = Source::new(text);
    let mut job = LayoutJob::default();
    let plain = TextFormat::simple(font(), palette.text);
    let mut done = 0;
    for token in tokenize(text) {
        let mut format = TextFormat::simple(font(), colour(token.kind, palette));
        let line = trace.and_then(|trace| trace.line(source.line_of(token.span.start)));
        if line.is_some_and(|line| line.ran == Some(false)) {
            format.color = format.color.gamma_multiply(DIMMED);
        }
        if errors.iter().any(|error| touches(error.span, token.span)) {
            format.underline = Stroke::new(1.5, palette.fail);
        }
        job.append(&text[done..token.span.start], 0.0, plain.clone());
        job.append(&text[token.span.range()], 0.0, format);
        done = token.span.end;
    }
    job.append(&text[done..], 0.0, plain);
    job
}

/// An error with no length, such as a missing semicolon, marks the token that it stands beside.
fn touches(error: Span, token: Span) -> bool {
    if error.start == error.end {
        (token.start..=token.end).contains(&error.start)
    } else {
        error.start < token.end && token.start < error.end
    }
}

fn colour(kind: TokenKind, palette: &Palette) -> Color32 {
    match kind {
        TokenKind::Name | TokenKind::Punctuation => palette.text,
        TokenKind::Keyword | TokenKind::Directive => palette.hue(Hue::Purple),
        TokenKind::Type => palette.hue(Hue::Blue),
        TokenKind::Number => palette.hue(Hue::Orange),
        TokenKind::Text => palette.hue(Hue::Green),
        TokenKind::Comment => palette.weak,
        TokenKind::Invalid => palette.fail,
    }
}
