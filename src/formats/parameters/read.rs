//! Reading any form of a tuning, told by its content.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::Form;
use crate::formats::cpp::{self, pattern};
use crate::formats::table::Table;
use crate::formats::{Cause, Located, ReadError};
use crate::params::{Value, ValueError};
use crate::sim::Param;

/// A flat TOML table, with the place of each name.
pub type Entries = BTreeMap<Spanned<String>, toml::Value>;

pub type Assignments = Vec<(Param, Value)>;

#[derive(Debug, Default)]
pub struct Imported {
    pub values: Assignments,
    /// In a form that comes from Unreal, the names that are the user's own and no slip.
    pub others: Vec<String>,
}

/// A category as the Details panel copies it.
#[derive(Serialize, Deserialize)]
pub(super) struct Tagged {
    #[serde(rename = "Tagged")]
    pub entries: Vec<(String, String)>,
    #[serde(flatten)]
    pub rest: serde_json::Map<String, serde_json::Value>,
}

impl Tagged {
    pub fn read(text: &str) -> Result<Self, ReadError> {
        let why = "copy one with Shift + right click on its title in the Details panel".into();
        if form_of(text) != Form::Paste {
            return Err(Cause::WrongKind { wanted: "a copied category", why }.into());
        }
        serde_json::from_str(text).map_err(ReadError::json)
    }
}

/// Each sign is at the start of a line, where no name inside a comment or a string can put it.
fn form_of(text: &str) -> Form {
    let head = text.get(..text.floor_char_boundary(1 << 16)).unwrap_or(text);
    if head.trim_start().starts_with('{') {
        if head.contains("\"Tagged\"") { Form::Paste } else { Form::Json }
    } else if pattern!(r#"(?m)^"?'?---"#).is_match(head) {
        Form::DataTable
    } else if pattern!(r"(?m)^(import unreal|\s*[\w.]+\.set_editor_property)").is_match(head) {
        Form::Python
    } else if pattern!(r"(?m)^\s*\[/(Script|Game)/").is_match(head) {
        Form::Ini
    } else if pattern!(r"(?m)^\s*(//|/\*|(float|double|bool)\s+\w|\w+\s*=\s*[\w.]+\s*;)")
        .is_match(head)
    {
        Form::Cpp
    } else if super::line::is_in(text) {
        Form::Line
    } else {
        Form::Toml
    }
}

/// Whether it is a tuning from a chat, which is somebody's suggestion and not what the game has.
pub fn is_line(text: &str) -> bool {
    form_of(text) == Form::Line
}

/// Whether some text that was opened with no word of what it is looks like a parameter file.
pub fn looks_like(text: &str) -> bool {
    let is_name =
        |word: &str| word.len() > 7 && matches!(Param::in_unreal(word), Some(Param::Follower(_)));
    let names_one =
        |line: &str| line.split(|c: char| !c.is_alphanumeric() && c != '_').take(50).any(is_name);
    let may_assign = |line: &&str| {
        !line.starts_with('#') && (line.contains(['=', ':', '{']) || line.contains("---"))
    };
    !text.contains("\"control_points\"") && text.lines().take(100).filter(may_assign).any(names_one)
}

pub fn read(text: &str) -> Result<Imported, ReadError> {
    let mut imported = Imported::default();
    let place = |name: &str| text.find(&format!("\"{name}\"")).unwrap_or(0);
    match form_of(text) {
        Form::Toml => imported.values = read_toml(text)?,
        Form::Json => {
            let entries: serde_json::Map<_, _> =
                serde_json::from_str(text).map_err(ReadError::json)?;
            if let Some(format) = entries.get("format").and_then(|format| format.as_str()) {
                return Err(Cause::WrongKind {
                    wanted: "a parameter file",
                    why: format!("it is a {format}"),
                }
                .into());
            }
            for (name, value) in &entries {
                let value = value.as_str().map_or_else(|| value.to_string(), String::from);
                assign(&mut imported.values, name, &value)
                    .map_err(|cause| cause.at_offset(text, place(name)))?;
            }
        }
        Form::Paste => {
            for (name, value) in Tagged::read(text)?.entries {
                imported
                    .take(&name, &value)
                    .map_err(|cause| cause.at_offset(text, place(&name)))?;
            }
        }
        Form::Python => {
            for found in pattern!(r#"(?m)^\s*(?:"(\w+)":|[\w.]+\.set_editor_property\(["'](\w+)["'],)\s*([^,)\s]+)[,)]"#).captures_iter(text) {
                let (_, [name, value]) = found.extract();
                assign(&mut imported.values, name, value).map_err(|cause| cause.at_offset(text, found.get_match().end()))?;
            }
        }
        Form::Line => imported.values = super::line::read(text)?,
        Form::Ini => read_ini(text, &mut imported)?,
        Form::DataTable | Form::Rules => read_data_table(text, &mut imported)?,
        Form::Cpp | Form::Header => read_cpp(text, &mut imported.values)?,
    }
    if imported.values.is_empty() && !matches!(form_of(text), Form::Toml | Form::Json | Form::Line)
    {
        return Err(Cause::WrongKind {
            wanted: "a parameter file",
            why: "it sets no value of the follower".into(),
        }
        .into());
    }
    Ok(imported)
}

impl Imported {
    fn take(&mut self, name: &str, text: &str) -> Result<(), Cause> {
        match Param::in_unreal(name) {
            Some(param @ Param::Follower(_)) => assign(&mut self.values, param.spec().name, text),
            _ => {
                self.others.push(name.into());
                Ok(())
            }
        }
    }
}

/// A session gives its tuning, so that it can be had even when the session's road is gone.
fn read_toml(text: &str) -> Result<Assignments, ReadError> {
    #[derive(Deserialize)]
    struct Session {
        #[serde(default)]
        follower: Entries,
    }
    let syntax = |error| ReadError::toml(text, &error);
    let entries: Entries = toml::from_str(text).map_err(syntax)?;
    if entries.contains_key("format") {
        from_entries(text, &toml::from_str::<Session>(text).map_err(syntax)?.follower)
    } else {
        from_entries(text, &entries)
    }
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

/// A whole `DefaultGame.ini` may be given. The follower's section is told by its name, or else by
/// having the most of our names.
fn read_ini(text: &str, imported: &mut Imported) -> Result<(), ReadError> {
    let lines: Vec<_> = (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.starts_with([';', '#']))
        .collect();
    let likeness = |section: &&[(usize, &str)]| {
        let ours = section
            .iter()
            .filter_map(|(_, line)| Param::in_unreal(line.split_once('=')?.0))
            .count();
        (ours > 0 && section[0].1.contains("Follow"), ours)
    };
    for (number, line) in lines
        .chunk_by(|_, (_, line)| !line.starts_with('['))
        .max_by_key(likeness)
        .unwrap_or_default()
    {
        if let Some((name, value)) = line.split_once('=') {
            imported.take(name.trim(), value).map_err(|cause| cause.at_line(*number))?;
        }
    }
    Ok(())
}

/// The first row is the tuning.
fn read_data_table(text: &str, imported: &mut Imported) -> Result<(), ReadError> {
    let mut table = Table::new(text, |headings| {
        headings.iter().any(|heading| Param::in_unreal(&heading.name).is_some())
    })?;
    let (line, cells) = table.first_row();
    for (index, heading) in
        table.headings.iter().enumerate().skip(1).filter(|(_, heading)| !heading.name.is_empty())
    {
        let cell = cells.get(index).ok_or_else(|| Cause::CutOff.at_line(line))?;
        imported.take(&heading.name, cell).map_err(|cause| cause.at_line(line))?;
    }
    Ok(())
}

fn read_cpp(text: &str, values: &mut Assignments) -> Result<(), ReadError> {
    let code = cpp::without_comments(text);
    // In the exported follower the values are in a struct.
    let params = pattern!(r"(?m)^struct Params \{").find(&code).map(|opening| opening.end());
    let mut read_to = 0;
    for (end, statement) in cpp::statements(&code, params.unwrap_or(0)) {
        read_to = end + 1;
        if let Some(cpp::Member { name, value: Some(value), .. }) = cpp::member(statement) {
            assign(values, name, value.trim_matches(['{', '}']))
                .map_err(|cause| cause.at_offset(&code, end))?;
        }
    }
    if code[read_to..].trim().is_empty() != params.is_some() {
        Ok(())
    } else {
        Err(Cause::CutOff.at_offset(&code, code.trim_end().len()))
    }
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
