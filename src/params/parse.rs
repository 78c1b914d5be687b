//! Reading a parameter's value from text.

use super::{Kind, Spec, Value};

/// Why a name or a value was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ValueError {
    #[error("there is no parameter `{name}`; the nearest is `{nearest}`")]
    UnknownName { name: String, nearest: &'static str },
    #[error("{name} needs {wanted}, not `{text}`")]
    WrongKind { name: &'static str, wanted: String, text: String },
    #[error("{name} must be from {low} to {high}, not {text}")]
    OutOfRange { name: &'static str, low: f32, high: f32, text: String },
    #[error("{name}: the comma in `{text}` could mark decimals or thousands; use a point, or none")]
    AmbiguousComma { name: &'static str, text: String },
}

/// The most numbers in a list or a curve.
const MAX_NUMBERS: usize = 200;

impl Spec {
    /// Reads a value as it is typed or written in a file, and checks that it is possible.
    pub fn parse(&self, text: &str) -> Result<Value, ValueError> {
        let text = text.trim().trim_matches('"');
        match self.kind {
            Kind::Number(_) => self.number(text).map(Value::Number),
            Kind::Count(_) => match self.number(text)? {
                count if count.fract() == 0.0 => Ok(Value::Number(count)),
                _ => Err(self.wrong_kind("a whole number", text)),
            },
            Kind::Switch => match text.to_ascii_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => Ok(Value::Switch(true)),
                "false" | "off" | "no" | "0" => Ok(Value::Switch(false)),
                _ => Err(self.wrong_kind("true or false", text)),
            },
            Kind::Choice(names) => (names.iter().find(|name| name.eq_ignore_ascii_case(text)))
                .map(|name| Value::Choice(name))
                .ok_or_else(|| self.wrong_kind(&format!("one of {}", names.join(", ")), text)),
            Kind::List => self.numbers(text).map(Value::List),
            Kind::Curve => match self.numbers(text)?.as_chunks::<2>() {
                (points, []) if points.is_sorted_by(|a, b| a[0] < b[0]) => {
                    Ok(Value::Curve(points.to_vec()))
                }
                _ => Err(self.wrong_kind("pairs that rise in their first number", text)),
            },
        }
    }

    fn number(&self, text: &str) -> Result<f32, ValueError> {
        let name = self.name;
        if let Some((whole, rest)) = text.split_once(',')
            && rest.len() == 3
            && matches!(whole.parse(), Ok(1..=999_u32))
        {
            return Err(ValueError::AmbiguousComma { name, text: text.into() });
        }
        // C++ writes a float as `900.f`.
        let digits = text.strip_suffix(['f', 'F']).unwrap_or(text).replace(',', ".");
        let [low, high] = self.allowed;
        match digits.parse::<f32>() {
            // Adding zero turns -0 into 0.
            Ok(number) if (low..=high).contains(&number) => Ok(number + 0.0),
            Ok(number) if !number.is_nan() => {
                Err(ValueError::OutOfRange { name, low, high, text: text.into() })
            }
            _ => Err(self.wrong_kind("a number", text)),
        }
    }

    fn numbers(&self, text: &str) -> Result<Vec<f32>, ValueError> {
        let numbers = (text.split(|c: char| c.is_whitespace() || "[],:;".contains(c)))
            .filter(|word| !word.is_empty())
            .map(|word| self.number(word))
            .collect::<Result<Vec<_>, _>>()?;
        if (1..=MAX_NUMBERS).contains(&numbers.len()) {
            Ok(numbers)
        } else {
            Err(self.wrong_kind(&format!("1 to {MAX_NUMBERS} numbers"), text))
        }
    }

    fn wrong_kind(&self, wanted: &str, text: &str) -> ValueError {
        let text = text.chars().take(60).collect();
        ValueError::WrongKind { name: self.name, wanted: wanted.into(), text }
    }
}

/// The one of `names` that `typed` is most likely a slip for.
pub fn nearest_name<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&typed, &name.to_lowercase());
    names.min_by(|a, b| likeness(b).total_cmp(&likeness(a)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAIN: Spec = Spec::linear("", "Gain", 0.0, 1.0).allowed(0.0, 2000.0);

    #[test]
    fn a_number_is_read_as_people_type_it() {
        for text in ["0.125", " .125 ", "0,125", "0.125f", "1.25e-1"] {
            assert_eq!(GAIN.parse(text), Ok(Value::Number(0.125)), "{text}");
        }
    }

    #[test]
    fn an_impossible_or_unclear_number_is_refused() {
        assert!(matches!(GAIN.parse("1,500"), Err(ValueError::AmbiguousComma { .. })));
        assert!(matches!(GAIN.parse("-1"), Err(ValueError::OutOfRange { .. })));
        assert!(matches!(GAIN.parse("1e99"), Err(ValueError::OutOfRange { .. })));
        for text in ["NaN", "inf", "", "fast"] {
            assert!(matches!(GAIN.parse(text), Err(ValueError::WrongKind { .. })), "{text}");
        }
    }

    #[test]
    fn a_curve_reads_back_from_its_own_text_and_must_rise() {
        let spec = Spec::new("", "Curve", Kind::Curve);
        let curve = Value::Curve(vec![[0.0, 1.0], [20.0, 0.8]]);
        assert_eq!(spec.parse(&curve.to_string()), Ok(curve));
        assert!(spec.parse("20: 1, 0: 0.8").is_err());
        assert!(spec.parse("0: 1, 20").is_err());
    }
}
