//! Reading any form of a tuning, told by its content.

use serde::Deserialize;

use super::assignments::assign;
use super::paste::CopiedCategory;
use super::property::DriverProperty;
use super::{Assignments, Entries, Form, from_entries, line};
use crate::driver::Tuning;
use crate::formats::cpp::{self, pattern};
use crate::formats::game::GameProperty;
use crate::formats::table::Table;
use crate::formats::{Cause, Located, ReadError};
use crate::sim::{Owner, Param};

/// A file's form is told from so many of its first bytes.
pub const HEAD_BYTES: usize = 1 << 16;
/// A shorter name, such as a heading `Speed`, is no sign of a parameter file.
const MIN_TELLING_LETTERS: usize = 8;

/// What a parameter file holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Imported {
    pub values: Assignments,
    /// In a form that comes from Unreal, the names that are the user's own and no slip.
    pub others: Vec<String>,
    /// If it is a copy of a Details category, all that the category has.
    pub category: Vec<GameProperty>,
    /// The driver that the values are for, if that is not the one that was in use.
    pub driver: Option<Tuning>,
    /// The name of the driver that they were written for, if they were read for another.
    pub written_for: Option<String>,
}

/// Each sign is at the start of a line, where no name inside a comment or a string can put it.
fn form_of(text: &str) -> Form {
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    if CopiedCategory::looks_like(head) {
        Form::Paste
    } else if head.trim_start().starts_with('{') {
        Form::Json
    } else if pattern!(r#"(?m)^"?'?---"#).is_match(head) {
        Form::DataTable
    } else if pattern!(r"(?m)^(import unreal|\s*[\w.]+\.set_editor_property)").is_match(head) {
        Form::Python
    } else if pattern!(r"(?m)^\s*\[/(Script|Game)/").is_match(head) {
        Form::Ini
    } else if pattern!(r"(?m)^\s*(//|/\*|(float|double|bool|int32)\s+\w|\w+\s*=\s*[\w.]+\s*;)")
        .is_match(head)
    {
        Form::Cpp
    } else if line::is_in(text) {
        Form::Line
    } else {
        Form::Toml
    }
}

/// Whether it is a tuning from a chat, which is somebody's suggestion and not what the game has.
pub fn is_line(text: &str) -> bool {
    form_of(text) == Form::Line
}

fn driver_param(driver: &Tuning, name: &str) -> Option<Param> {
    Param::find(driver, name).filter(|param| param.owner() == Owner::Driver)
}

/// Whether some text that was opened with no word of what it is looks like a tuning of this driver.
pub fn looks_like(driver: &Tuning, text: &str) -> bool {
    let is_name =
        |word: &str| word.len() >= MIN_TELLING_LETTERS && driver_param(driver, word).is_some();
    let names_one =
        |line: &str| line.split(|c: char| !c.is_alphanumeric() && c != '_').take(50).any(is_name);
    let may_assign = |line: &&str| {
        !line.starts_with('#') && (line.contains(['=', ':', '{']) || line.contains("---"))
    };
    if text.contains("\"control_points\"") {
        return false;
    }
    // A driver's names may all be short, and then they must be all that the text has.
    let is_only_names =
        || text.len() < HEAD_BYTES && read(driver, text).is_ok_and(|file| !file.values.is_empty());
    text.lines().take(100).filter(may_assign).any(names_one) || is_only_names()
}

/// Reads values for `driver`, whose own are not looked at.
pub fn read(driver: &Tuning, text: &str) -> Result<Imported, ReadError> {
    let form = form_of(text);
    let mut compounds = DriverProperty::all_of(driver);
    compounds.retain(|property| !property.is_single());
    let mut reader = ParameterReader { driver, compounds, text, imported: Imported::default() };
    match form {
        Form::Toml => reader.toml()?,
        Form::Json => reader.json()?,
        Form::Paste => reader.paste()?,
        Form::Python => reader.python()?,
        Form::Line => reader.imported.values = line::read(driver, text)?,
        Form::Ini => reader.ini()?,
        Form::DataTable | Form::Rules => reader.data_table()?,
        Form::Cpp | Form::Header => reader.cpp()?,
    }
    // In our own forms, to set nothing is to ask for the defaults.
    if reader.imported.values.is_empty() && !matches!(form, Form::Toml | Form::Json | Form::Line) {
        let why = format!("it sets no value of the driver `{}`", driver.name());
        return Err(Cause::WrongKind { wanted: "a parameter file", why }.into());
    }
    Ok(reader.imported)
}

struct ParameterReader<'a> {
    driver: &'a Tuning,
    /// The driver's vectors and arrays, which Unreal's forms give whole.
    compounds: Vec<DriverProperty>,
    text: &'a str,
    imported: Imported,
}

impl ParameterReader<'_> {
    /// Takes a value whose name must be one of ours.
    fn assign(&mut self, name: &str, value: &str) -> Result<(), Cause> {
        let values = &mut self.imported.values;
        let Some(compound) = self.compounds.iter().find(|compound| compound.is_called(name)) else {
            return assign(self.driver, values, name, value);
        };
        for (spec, number) in compound.split(value)? {
            assign(self.driver, values, spec.name, number)?;
        }
        Ok(())
    }

    fn is_ours(&self, name: &str) -> bool {
        driver_param(self.driver, name).is_some()
            || self.compounds.iter().any(|compound| compound.is_called(name))
    }

    /// Takes a property of Unreal's, which may be the user's own.
    fn take_property(&mut self, name: &str, value: &str) -> Result<(), Cause> {
        if self.is_ours(name) {
            return self.assign(name, value);
        }
        self.imported.others.push(name.into());
        Ok(())
    }

    fn at_key(&self, key: &str, cause: Cause) -> ReadError {
        cause.at_offset(self.text, self.text.find(&format!("\"{key}\"")).unwrap_or(0))
    }

    /// A session gives its tuning, so that it can be had even when the session's road is gone.
    fn toml(&mut self) -> Result<(), ReadError> {
        #[derive(Deserialize)]
        struct SessionTuning {
            #[serde(default, rename = "follower")]
            values: Entries,
        }
        let syntax = |error| ReadError::toml(self.text, &error);
        let mut entries: Entries = toml::from_str(self.text).map_err(syntax)?;
        if entries.contains_key("format") {
            entries = toml::from_str::<SessionTuning>(self.text).map_err(syntax)?.values;
        }
        self.imported.values = from_entries(self.driver, self.text, &entries)?;
        Ok(())
    }

    fn json(&mut self) -> Result<(), ReadError> {
        let entries: serde_json::Map<_, _> =
            serde_json::from_str(self.text).map_err(ReadError::json)?;
        if let Some(format) = entries.get("format").and_then(|format| format.as_str()) {
            let why = format!("it is a {format}");
            return Err(Cause::WrongKind { wanted: "a parameter file", why }.into());
        }
        for (name, value) in &entries {
            let value = value.as_str().map_or_else(|| value.to_string(), String::from);
            self.assign(name, &value).map_err(|cause| self.at_key(name, cause))?;
        }
        Ok(())
    }

    fn paste(&mut self) -> Result<(), ReadError> {
        for (name, value) in CopiedCategory::read(self.text)?.entries {
            self.take_property(&name, &value).map_err(|cause| self.at_key(&name, cause))?;
            self.imported.category.push(GameProperty { name, text: value, is_in_category: true });
        }
        Ok(())
    }

    fn python(&mut self) -> Result<(), ReadError> {
        let setting = pattern!(
            r#"(?m)^\s*(?:"(\w+)":|[\w.]+\.set_editor_property\(["'](\w+)["'],)\s*((?:[\w.]+\(|\[)[^)\]]*[)\]]|[^,)\s]+)[,)]"#
        );
        for found in setting.captures_iter(self.text) {
            let (_, [name, value]) = found.extract();
            let end = found.get_match().end();
            self.assign(name, value).map_err(|cause| cause.at_offset(self.text, end))?;
        }
        Ok(())
    }

    /// A whole `DefaultGame.ini` may be given. The driver's section is told by its name, or else by
    /// having the most of our names.
    fn ini(&mut self) -> Result<(), ReadError> {
        let lines: Vec<_> = (1..)
            .zip(self.text.lines().map(str::trim))
            .filter(|(_, line)| !line.starts_with([';', '#']))
            .collect();
        let likeness = |section: &&[(usize, &str)]| {
            let names = section.iter().filter_map(|(_, line)| Some(line.split_once('=')?.0));
            let ours = names.filter(|name| Param::find(self.driver, name).is_some()).count();
            let (_, heading) = section[0];
            (ours > 0 && heading.contains(self.driver.component().section_hint), ours)
        };
        let sections = lines.chunk_by(|_, (_, line)| !line.starts_with('['));
        for (number, line) in sections.max_by_key(likeness).unwrap_or_default() {
            if let Some((name, value)) = line.split_once('=') {
                self.take_property(name.trim(), value).map_err(|cause| cause.at_line(*number))?;
            }
        }
        Ok(())
    }

    /// The first row is the tuning.
    fn data_table(&mut self) -> Result<(), ReadError> {
        let mut table = Table::new(self.text, |headings| {
            headings
                .iter()
                .any(|heading| self.is_ours(&heading.text) || self.is_ours(&heading.name))
        })?;
        let (line, cells) = table.first_row();
        // The first column has the rows' names.
        for (index, heading) in table.headings.iter().enumerate().skip(1) {
            if !heading.name.is_empty() {
                let cell = cells.get(index).ok_or_else(|| Cause::CutOff.at_line(line))?;
                // A heading's name has lost any last word that may be a unit, which ours may end in.
                let name = if self.is_ours(&heading.text) { &heading.text } else { &heading.name };
                self.take_property(name, cell).map_err(|cause| cause.at_line(line))?;
            }
        }
        Ok(())
    }

    fn cpp(&mut self) -> Result<(), ReadError> {
        let code = cpp::without_comments(self.text);
        // In an exported header the values are in a struct, and more code follows.
        let in_struct = pattern!(r"(?m)^struct Params \{").find(&code).map(|opening| opening.end());
        let extent = pattern!(r"\[\w*\]\s*=");
        let mut read_to = 0;
        for (end, statement) in cpp::statements(&code, in_struct.unwrap_or(0)) {
            read_to = end + 1;
            let statement = extent.replace(statement, " =");
            if let Some(cpp::Member { name, value: Some(value), .. }) = cpp::member(&statement) {
                let value = value.trim_matches(['{', '}']);
                self.assign(name, value).map_err(|cause| cause.at_offset(&code, end))?;
            }
        }
        let more_follows = !code[read_to..].trim().is_empty();
        if more_follows != in_struct.is_some() {
            return Err(Cause::CutOff.at_offset(&code, code.trim_end().len()));
        }
        Ok(())
    }
}
