//! The value and the type of a number as C++ writes it.

use crate::script::diagnostic::Diagnostic;
use crate::script::source::Span;
use crate::script::types::Scalar;

/// Every whole number below this has an `f64` of its own.
const EXACT_BELOW: u64 = 1 << 53;

pub fn number(text: &str, span: Span) -> Result<(f64, Scalar), Diagnostic> {
    let plain = text.replace('\'', "").to_ascii_lowercase();
    if !plain.starts_with("0x") && plain.contains(['.', 'e']) {
        floating(&plain, text, span)
    } else {
        whole(&plain, text, span)
    }
}

fn not_a_number(text: &str, span: Span) -> Diagnostic {
    Diagnostic::new(span, format!("`{text}` is not a number"))
}

fn floating(plain: &str, text: &str, span: Span) -> Result<(f64, Scalar), Diagnostic> {
    let (value, ty) = match plain.strip_suffix('f') {
        Some(digits) => (digits.parse::<f32>().map(f64::from), Scalar::Float),
        None => (plain.parse(), Scalar::Double),
    };
    match value {
        Ok(value) if value.is_finite() => Ok((value, ty)),
        Ok(_) => Err(Diagnostic::new(span, format!("`{text}` is too large for a `{}`", ty.name()))),
        Err(_) => Err(not_a_number(text, span)),
    }
}

fn whole(plain: &str, text: &str, span: Span) -> Result<(f64, Scalar), Diagnostic> {
    let unsigned = || {
        Diagnostic::new(span, format!("`{text}` is unsigned, and a driver file has no such type"))
            .with_help("write it in decimal digits, with no `u`")
    };
    if plain.trim_end_matches('l').ends_with('u') {
        return Err(unsigned());
    }
    let long = plain.strip_suffix("ll");
    let plain = long.unwrap_or(plain);
    let (digits, radix) = match plain.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ if plain.starts_with('0') => (plain, 8),
        _ => (plain, 10),
    };
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        let as_float = plain.strip_suffix('f').filter(|digits| digits.parse::<u64>().is_ok());
        let help = as_float.map(|digits| format!("write `{digits}.f`"));
        return Err(not_a_number(text, span).with_optional_help(help));
    }
    let Some(value) = u64::from_str_radix(digits, radix).ok().filter(|&value| value < EXACT_BELOW)
    else {
        return Err(Diagnostic::new(span, format!("`{text}` is too large for a whole number"))
            .with_help("end it with `.0` to make it a `double`"));
    };
    if long.is_none() && i32::try_from(value).is_ok() {
        Ok((value as f64, Scalar::Int32))
    } else if long.is_none() && radix != 10 && u32::try_from(value).is_ok() {
        Err(unsigned())
    } else {
        Ok((value as f64, Scalar::Int64))
    }
}
