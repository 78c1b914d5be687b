//! Parameter files: the forms that a tuning is exported in, and reading each of them back.

use std::collections::BTreeMap;

use toml::Spanned;

use super::{Cause, Located, ReadError};
use crate::follower::FollowerParams;
use crate::params::{Reach, Spec, Table, Value, ValueError, choice};
use crate::sim::Param;

choice! {
    Form {
        Toml = "toml",
        Json = "json",
        Cpp = "cpp",
    }
}

/// A flat TOML table, with the place of each name.
pub type Entries = BTreeMap<Spanned<String>, toml::Value>;

/// The values that a file gives.
pub type Assignments = Vec<(Param, Value)>;

const CODE_CHANGE_NOTE: &str =
    "Constants in the stock component's code: a change here needs a change there.";

impl Form {
    pub fn title(self) -> &'static str {
        ["TOML", "JSON", "C++"][self as usize]
    }

    pub fn extension(self) -> &'static str {
        ["toml", "json", "h"][self as usize]
    }

    pub fn how_to_apply(self) -> &'static str {
        match self {
            Self::Toml => "Keep it with your project. Import it here, or give it to --params.",
            Self::Json => "For your own scripts. It imports here too.",
            Self::Cpp => {
                "Replace the defaults in the component's header and rebuild. Values set in a Blueprint or on a placed actor still win."
            }
        }
    }

    /// Every one of the follower's values, as the shortest text that gives the same 32 bits.
    pub fn write(self, params: &FollowerParams) -> String {
        match self {
            Self::Toml => by_group(params, "#", |spec, value| format!("{} = {value}", spec.name)),
            Self::Json => {
                let entries = params
                    .values()
                    .map(|(spec, value)| (spec.name.to_string(), serde_json::json!(value)));
                format!("{:#}\n", serde_json::Value::Object(entries.collect()))
            }
            Self::Cpp => by_group(params, "//", |spec, value| match value {
                Value::Number(number) if number.fract() == 0.0 => {
                    format!("float {} = {number}.f;", spec.name)
                }
                Value::Number(number) => format!("float {} = {number}f;", spec.name),
                other => format!("bool {} = {other};", spec.name),
            }),
        }
    }
}

/// A line for each value, with its unit, under the heading of its group.
fn by_group(
    params: &FollowerParams,
    comment: &str,
    line: impl Fn(&Spec, &Value) -> String,
) -> String {
    let values: Vec<_> = params.values().collect();
    let groups = values.chunk_by(|a, b| a.0.group == b.0.group).map(|group| {
        let heading =
            if group[0].0.reach == Reach::Stock { group[0].0.group } else { CODE_CHANGE_NOTE };
        let lines = group.iter().map(|(spec, value)| match spec.unit.symbol() {
            "" => format!("{}\n", line(spec, value)),
            // Plain ASCII is safe in every compiler's code page.
            unit => format!("{}  {comment} {}\n", line(spec, value), unit.replace('°', "degrees")),
        });
        format!("{comment} {heading}\n{}", lines.collect::<String>())
    });
    groups.collect::<Vec<_>>().join("\n")
}

/// Names the values that differ from the stock code's constants, if there are any.
pub fn code_change_warning(params: &FollowerParams) -> Option<String> {
    let stock = FollowerParams::default();
    let differing = params.values().zip(stock.values()).filter(|(ours, stock)| ours.1 != stock.1);
    let constants = differing.filter(|((spec, _), _)| spec.reach == Reach::CodeChange);
    let names: Vec<_> = constants.map(|((spec, _), _)| spec.name).collect();
    (!names.is_empty())
        .then(|| format!("The stock component needs a code change for {}", names.join(", ")))
}

/// Reads any of the forms, telling them apart by their content.
pub fn read(text: &str) -> Result<Assignments, ReadError> {
    if text.trim_start().starts_with('{') {
        let entries: serde_json::Map<_, _> = serde_json::from_str(text).map_err(ReadError::json)?;
        not_one_of_our_documents(entries.get("format").and_then(|format| format.as_str()))?;
        let mut assignments = Assignments::new();
        for (name, value) in &entries {
            let value = value.as_str().map_or_else(|| value.to_string(), String::from);
            assign(&mut assignments, name, &value).map_err(|cause| {
                cause.at_offset(text, text.find(&format!("\"{name}\"")).unwrap_or(0))
            })?;
        }
        Ok(assignments)
    } else if is_cpp(text) {
        read_cpp(text)
    } else {
        let entries: Entries =
            toml::from_str(text).map_err(|error| ReadError::toml(text, &error))?;
        not_one_of_our_documents(entries.get("format").and_then(toml::Value::as_str))?;
        from_entries(text, &entries)
    }
}

/// Whether some text that was opened with no word of what it is looks like a parameter file.
pub fn looks_like(text: &str) -> bool {
    let is_assignment = |line: &str| {
        let name =
            line.split_once(['=', ':']).and_then(|(left, _)| left.split_whitespace().next_back());
        name.is_some_and(|name| Param::named(name.trim_matches(['{', '"'])).is_ok())
    };
    text.lines()
        .filter(|line| !line.starts_with('#') && line.len() < 4096)
        .take(50)
        .any(is_assignment)
}

fn not_one_of_our_documents(format: Option<&str>) -> Result<(), Cause> {
    format.map_or(Ok(()), |format| {
        Err(Cause::WrongKind { wanted: "a parameter file", why: format!("it is a {format}") })
    })
}

/// Reads the entries of a table in `text`, in the order that they stand there.
pub fn from_entries(text: &str, entries: &Entries) -> Result<Assignments, ReadError> {
    let mut entries: Vec<_> = entries.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    let mut assignments = Assignments::new();
    for (name, value) in entries {
        let value = value.as_str().map_or_else(|| value.to_string(), String::from);
        assign(&mut assignments, name.get_ref(), &value)
            .map_err(|cause| cause.at_offset(text, name.span().start))?;
    }
    Ok(assignments)
}

fn assign(assignments: &mut Assignments, name: &str, text: &str) -> Result<(), Cause> {
    let param = Param::named(name)?;
    if assignments.iter().any(|(given, _)| *given == param) {
        return Err(Cause::Ambiguous(format!("{} is given twice", param.spec().name)));
    }
    assignments.push((param, param.spec().parse(text)?));
    Ok(())
}

/// The name and value of a line such as `float MaxSpeed = 3000.f; // cm/s`.
fn cpp_declaration(line: &str) -> Option<(&str, &str)> {
    let (left, right) = line.split("//").next()?.split_once('=')?;
    let mut words = left.split_whitespace().rev();
    let (name, kind) = (words.next()?, words.next()?);
    ["float", "double", "bool"].contains(&kind).then_some((name, right.split(';').next()?))
}

fn is_cpp(text: &str) -> bool {
    text.lines().any(|line| !line.starts_with('#') && cpp_declaration(line).is_some())
}

fn read_cpp(text: &str) -> Result<Assignments, ReadError> {
    let mut assignments = Assignments::new();
    for (line, (name, value)) in
        (1..).zip(text.lines()).filter_map(|(line, text)| Some((line, cpp_declaration(text)?)))
    {
        assign(&mut assignments, name, value).map_err(|cause| cause.at_line(line))?;
    }
    Ok(assignments)
}

/// Checks that every value belongs where it stands.
pub fn only(
    assignments: Assignments,
    owner: &str,
    belongs: fn(&Param) -> bool,
) -> Result<Assignments, Cause> {
    match assignments.iter().find(|(param, _)| !belongs(param)) {
        Some((param, _)) => {
            Err(Cause::Impossible(format!("{} is not a value of the {owner}", param.spec().name)))
        }
        None => Ok(assignments),
    }
}

/// Splits `Name=Value`.
pub fn split_assignment(text: &str) -> Result<(Param, Value), ValueError> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let param = Param::named(name.trim())?;
    Ok((param, param.spec().parse(value)?))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::sim::Setup;

    fn imported(text: &str) -> FollowerParams {
        let mut setup = Setup::default();
        setup.apply(read(text).unwrap());
        setup.follower
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn every_form_gives_back_the_same_bits(bits in 0..1e7_f32.to_bits(), share in 0.0..1.0_f32, brake_at_end: bool) {
            let params = FollowerParams {
                look_ahead_base: f32::from_bits(bits),
                heading_weight: share,
                brake_at_end,
                ..FollowerParams::default()
            };
            for form in Form::ALL {
                let text = form.write(&params);
                prop_assert!(looks_like(&text));
                prop_assert_eq!(&imported(&text), &params);
            }
        }
    }

    #[test]
    fn numbers_are_written_as_a_person_would() {
        let stock = FollowerParams::default();
        assert!(Form::Toml.write(&stock).contains("\nLookAheadSpeedFactor = 0.3  # s\n"));
        assert!(Form::Json.write(&stock).contains("\"LookAheadSpeedFactor\": 0.3,"));
        assert!(Form::Cpp.write(&stock).contains("\nfloat MaxSpeed = 3000.f;  // cm/s\n"));
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (text, expected) in [
            (
                "MaxSpeed = 1\nLookAhead = 2",
                "line 2: there is no parameter `LookAhead`; the nearest is `LookAheadBase`",
            ),
            ("\nMaxSpeed = nan", "line 2: MaxSpeed needs a number"),
            ("{\n\"HeadingWeight\": 1.5}", "line 2: HeadingWeight must be from 0 to 1"),
            ("MaxSpeed = 1\nmaxspeed = 2", "line 2: MaxSpeed is given twice"),
            ("// tuned\nfloat MinSpeed = fast;", "line 2: MinSpeed needs a number"),
            ("MinSpeed = 1\nMaxSpeed =", "line 2: "),
        ] {
            let message = read(text).unwrap_err().to_string();
            assert!(message.starts_with(expected), "{message}");
        }
    }
}
