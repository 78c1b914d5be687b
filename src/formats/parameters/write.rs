//! A tuning as text, in each form.

use std::collections::BTreeSet;

use super::paste::CopiedCategory;
use super::property::DriverProperty;
use super::syntax::{comment_line, quoted, toml_key, unit_note};
use super::{Form, driver_note, driver_text, line, pins};
use crate::course::Rule;
use crate::driver::Tuning;
use crate::formats::game::GameValues;
use crate::formats::{ReadError, rules_table, sheet};
use crate::params::{Assignment, Kind, Reach, Spec};

const CODE_CHANGE_NOTE: &str =
    "Constants in the stock component's code: a change here needs a change there.";
const OWN_COPY_ADVICE: &str = "Give your own copy of the category to get one that fits";

/// A tuning, and all else that its exports draw on.
#[derive(Clone)]
pub struct Export<'a> {
    pub tuning: &'a Tuning,
    /// What the tuning is for. It may be any text.
    pub name: &'a str,
    /// What is known of this driver in the user's project.
    pub game: &'a GameValues,
    /// The user's own copy of the Details category, to hand back.
    pub own_copy: Option<&'a str>,
    /// Further rows for a DataTable.
    pub other_rows: Vec<NamedTuning<'a>>,
    pub rules: &'a [Rule],
}

/// One row of a DataTable.
#[derive(Clone, Copy)]
pub struct NamedTuning<'a> {
    pub name: &'a str,
    pub tuning: &'a Tuning,
}

/// The text of one form, and what goes with it.
#[derive(Clone, Debug)]
pub struct Exported {
    pub text: String,
    /// The C++ struct that a DataTable's rows are of.
    pub row_struct: Option<String>,
    pub warnings: Vec<String>,
}

/// `None` if there are no values.
fn listed(values: &[Assignment]) -> Option<String> {
    let items: Vec<_> =
        values.iter().map(|(spec, value)| format!("{} = {value}", spec.name)).collect();
    (!items.is_empty()).then(|| items.join(", "))
}

fn cpp_line(property: &DriverProperty) -> String {
    property.cpp_declaration("const char*") + &unit_note(property.spec(), "//")
}

/// A line for each of its numbers.
fn toml_lines(property: &DriverProperty) -> String {
    let line = |(spec, value): &Assignment| {
        format!("{} = {}{}", toml_key(spec.name), serde_json::json!(value), unit_note(spec, "#"))
    };
    property.values.iter().map(line).collect::<Vec<_>>().join("\n")
}

impl Export<'_> {
    /// Only a bad `own_copy` is an error.
    pub fn write(&self, form: Form) -> Result<Exported, ReadError> {
        let mut warnings = Vec::from_iter(self.tuning.warning());
        // The header is the whole law, so it has every value.
        if form != Form::Header {
            warnings.extend(self.upgrade_warning());
            if let Some(values) = listed(&self.in_code()) {
                warnings.push(format!("The stock component needs a code change for {values}"));
            }
        }
        let text = match form {
            Form::Toml => self.by_group("#", toml_lines),
            Form::Cpp => self.by_group("//", cpp_line),
            Form::Json => self.json(),
            Form::Line => line::write(self.tuning) + "\n",
            Form::Ini => self.ini(),
            Form::DataTable => self.data_table(),
            Form::Python => self.python(),
            Form::Header => self.header(),
            Form::Paste => self.paste(&mut warnings)?,
            Form::Rules => {
                return Ok(Exported {
                    text: rules_table::write(self.rules),
                    row_struct: Some(rules_table::ROW_STRUCT.into()),
                    warnings: Vec::new(),
                });
            }
        };
        warnings.extend(pins::instructions(self.tuning));
        warnings.extend(self.game.unsimulated_warning());
        let row_struct = (form == Form::DataTable).then(|| self.row_struct());
        Ok(Exported { text, row_struct, warnings })
    }

    /// The constants that the game's code would have to change.
    pub fn in_code(&self) -> Vec<Assignment> {
        let in_game = self.game.tuning(self.tuning);
        let is_constant = |spec: &Spec| spec.reach == Reach::CodeChange && !self.is_property(spec);
        self.tuning.changes_from(&in_game).filter(|(spec, _)| is_constant(spec)).collect()
    }

    fn upgrade_warning(&self) -> Option<String> {
        let names = self.tuning.upgrades_on().join(", ");
        (!names.is_empty()).then(|| {
            let driver = self.tuning.name();
            format!("The stock component has no {names}: export the {driver} itself, with --format header")
        })
    }

    /// The lines that a file begins with, in a language whose comments begin with `comment`.
    fn preamble(&self, comment: &str) -> String {
        format!("{comment} Tuned for {}\n{}", quoted(self.name), self.notes(comment))
    }

    /// Comments on which driver the values are for, and on what else the game needs.
    fn notes(&self, comment: &str) -> String {
        let mut text = driver_note::write(self.tuning, comment);
        for note in self.upgrade_warning().into_iter().chain(pins::instructions(self.tuning)) {
            text += &comment_line(comment, &note);
        }
        text
    }

    /// Whether the user's component has a property for it.
    fn is_property(&self, spec: &Spec) -> bool {
        let is_plain_member = self.game.in_code.iter().any(|name| name == spec.name);
        spec.reach == Reach::Stock || (self.is_found(spec) && !is_plain_member)
    }

    fn is_found(&self, spec: &Spec) -> bool {
        self.game.found.iter().any(|found| found.param.spec().name == spec.name)
    }

    /// Every property, and each constant that the user's code sets or that is not the default.
    fn wanted(&self, tuning: &Tuning) -> Vec<DriverProperty> {
        let defaults = tuning.defaults();
        let mut properties = DriverProperty::all_of(tuning);
        properties.retain(|property| {
            self.is_property(property.spec())
                || self.is_found(property.spec())
                || !defaults.has_values(&property.values)
        });
        properties
    }

    /// The name by which Unreal finds a property: the project's own spelling, if that is known.
    fn real_name(&self, property: &DriverProperty) -> String {
        let spec = property.spec();
        match self.game.properties.iter().find(|known| property.is_called(&known.name)) {
            Some(known) => known.name.clone(),
            // A team that makes a property of a switch names it as Unreal names every `bool`.
            None if spec.reach == Reach::CodeChange && spec.kind == Kind::Switch => {
                format!("b{}", property.name)
            }
            None => property.name.clone(),
        }
    }

    /// The lines of each property, under the heading of its group. Upgrades are left out unless one is used.
    fn by_group(&self, comment: &str, lines: impl Fn(&DriverProperty) -> String) -> String {
        let defaults = self.tuning.defaults();
        let is_upgraded =
            self.tuning.changes_from(&defaults).any(|(spec, _)| spec.reach == Reach::Upgrade);
        let mut properties = DriverProperty::all_of(self.tuning);
        properties.retain(|property| is_upgraded || property.spec().reach != Reach::Upgrade);
        let mut text = self.preamble(comment);
        for group in properties.chunk_by(|a, b| a.spec().group == b.spec().group) {
            let first = group[0].spec();
            let heading =
                if first.reach == Reach::CodeChange { CODE_CHANGE_NOTE } else { first.group };
            text += "\n";
            text += &comment_line(comment, heading);
            for property in group {
                text += &(lines(property) + "\n");
            }
        }
        text
    }

    fn json(&self) -> String {
        let values = self.tuning.values();
        let entries = values.map(|(spec, value)| (spec.name.to_string(), serde_json::json!(value)));
        format!("{:#}\n", serde_json::Value::Object(entries.collect()))
    }

    fn python(&self) -> String {
        let entry = |property: &DriverProperty| {
            format!("    {}: {},\n", quoted(&self.real_name(property)), property.python_text())
        };
        let values: String = self.wanted(self.tuning).iter().map(entry).collect();
        let script =
            format!(include_str!("apply.py.txt"), name = quoted(self.name), values = values);
        self.notes("#") + &script
    }

    fn header(&self) -> String {
        if let Some(tuning) = self.tuning.as_file() {
            return driver_text::with_defaults(tuning.file(), self.tuning);
        }
        let member = |property: &DriverProperty| format!("    {}\n", cpp_line(property));
        let members: String = DriverProperty::all_of(self.tuning).iter().map(member).collect();
        (self.tuning.component().header)
            .replacen("@PARAMS@", &members, 1)
            .replacen("@RULES@", &rules_table::initialisers(self.rules), 1)
            .replacen("@NAME@", &quoted(self.name), 1)
    }

    fn ini(&self) -> String {
        let is_identifier = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let module = self.game.module.as_deref().filter(is_identifier);
        let class = self.game.class.as_deref().filter(is_identifier);
        let mut text = self.preamble(";");
        if module.is_none() {
            text += "; Put your project's module in place of Module.\n";
        }
        let class = class.unwrap_or(self.tuning.component().class);
        text += &format!("[/Script/{}.{class}]\n", module.unwrap_or("Module"));
        for property in self.wanted(self.tuning).into_iter().flat_map(DriverProperty::elements) {
            text += &format!("{}={}\n", self.real_name(&property), property.config_text());
        }
        text
    }

    /// This tuning, and the others of its driver. Another driver's names may mean other things.
    fn rows(&self) -> impl Iterator<Item = NamedTuning<'_>> {
        let own = NamedTuning { name: self.name, tuning: self.tuning };
        let others = self.other_rows.iter().copied();
        [own].into_iter().chain(others.filter(|row| row.tuning.name() == self.tuning.name()))
    }

    /// The properties that any row wants, with this tuning's values.
    fn columns(&self) -> Vec<DriverProperty> {
        let mut wanted = BTreeSet::new();
        for row in self.rows() {
            wanted.extend(self.wanted(row.tuning).into_iter().map(|property| property.name));
        }
        let mut columns = DriverProperty::all_of(self.tuning);
        columns.retain(|property| wanted.contains(&property.name));
        columns
    }

    fn data_table(&self) -> String {
        let columns = self.columns();
        let names: Vec<_> = columns.iter().map(|property| property.name.as_str()).collect();
        // A row of an earlier text of the driver may lack a cell, and is then left out.
        let cells = |row: NamedTuning| {
            let properties = DriverProperty::all_of(row.tuning);
            let cell = |column: &DriverProperty| {
                let is_it = |own: &&DriverProperty| own.name == column.name && own.ty == column.ty;
                Some(properties.iter().find(is_it)?.config_text())
            };
            Some((row.name.into(), columns.iter().map(cell).collect::<Option<_>>()?))
        };
        sheet::data_table(&names, self.rows().filter_map(cells))
    }

    fn row_struct(&self) -> String {
        let name = self.tuning.component().row_struct;
        let mut text = format!(
            "USTRUCT(BlueprintType)\nstruct {name} : public FTableRowBase\n{{\n\tGENERATED_BODY()\n"
        );
        for property in self.columns() {
            // Unreal does not show a fixed array to Blueprints.
            let access = if property.is_array() { "" } else { ", BlueprintReadOnly" };
            let member = property.cpp_declaration("FName");
            text += &format!("\n\tUPROPERTY(EditAnywhere{access})\n\t{member}\n");
        }
        text + "};\n"
    }

    /// Unreal greys out Paste unless the keys are exactly those of the category.
    fn paste(&self, warnings: &mut Vec<String>) -> Result<String, ReadError> {
        let properties: Vec<_> = DriverProperty::all_of(self.tuning)
            .into_iter()
            .flat_map(DriverProperty::elements)
            .collect();
        let mut copy = match self.own_copy {
            Some(text) => CopiedCategory::read(text)?,
            None => self.likely_category(&properties, warnings),
        };
        let mut left_out: Vec<_> =
            self.tuning.changes_from(&self.game.tuning(self.tuning)).collect();
        let mut blank = Vec::new();
        for (key, text) in &mut copy.entries {
            match properties.iter().find(|property| property.is_called(key)) {
                Some(property) => {
                    *text = property.details_text();
                    left_out.retain(|value| !property.values.contains(value));
                }
                None if text.is_empty() && self.own_copy.is_none() => blank.push(key.as_str()),
                None => {}
            }
        }
        if let Some(values) = listed(&left_out) {
            warnings.push(format!("The paste has no place for {values}"));
        }
        if !blank.is_empty() {
            warnings.push(format!(
                "The paste is blank for {}, whose values were not read. {OWN_COPY_ADVICE}",
                blank.join(", ")
            ));
        }
        Ok(serde_json::to_string(&copy).expect("it is plain data") + "\n")
    }

    /// The category as the user's project has it or, if that is not known, as the driver declares it.
    fn likely_category(
        &self,
        properties: &[DriverProperty],
        warnings: &mut Vec<String>,
    ) -> CopiedCategory {
        let mut category = CopiedCategory::default();
        for known in self.game.properties.iter().filter(|known| known.is_in_category) {
            category.entries.push((known.name.clone(), known.text.clone()));
        }
        if !category.entries.is_empty() {
            return category;
        }
        for property in properties.iter().filter(|property| property.spec().reach == Reach::Stock) {
            category.entries.push((property.name.clone(), String::new()));
        }
        if self.tuning.as_file().is_some() || !self.game.unsimulated.is_empty() {
            warnings.push(format!(
                "Unreal takes a paste only if its keys are exactly those of one category. {OWN_COPY_ADVICE}"
            ));
        }
        category
    }
}
