//! A tuning as text, in each form.

use super::paste::CopiedCategory;
use super::syntax::{config_text, cpp_declaration, details_text, python_text, quoted, unit_note};
use super::{Form, line};
use crate::course::Rule;
use crate::driver::Tuning;
use crate::formats::game::GameValues;
use crate::formats::{ReadError, rules_table, sheet};
use crate::params::{Assignment, Reach, Spec, Value};

const CODE_CHANGE_NOTE: &str =
    "Constants in the stock component's code: a change here needs a change there.";

/// A tuning, and all else that its exports draw on.
#[derive(Clone)]
pub struct Export<'a> {
    pub tuning: &'a Tuning,
    /// What the tuning is for. It may be any text.
    pub name: &'a str,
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

fn cpp_line(spec: &Spec, value: &Value) -> String {
    cpp_declaration(spec, value, "const char*") + &unit_note(spec, "//")
}

impl Export<'_> {
    /// Only a bad `own_copy` is an error.
    pub fn write(&self, form: Form) -> Result<Exported, ReadError> {
        let mut left_out = Vec::new();
        let text = match form {
            Form::Toml => self.by_group("#", |spec, value| {
                format!("{} = {}{}", spec.name, serde_json::json!(value), unit_note(spec, "#"))
            }),
            Form::Cpp => self.by_group("//", cpp_line),
            Form::Json => self.json(),
            Form::Line => line::write(self.tuning) + "\n",
            Form::Ini => self.ini(),
            Form::DataTable => self.data_table(),
            Form::Python => self.python(),
            Form::Header => self.header(),
            Form::Paste => self.paste(&mut left_out)?,
            Form::Rules => {
                return Ok(Exported {
                    text: rules_table::write(self.rules),
                    row_struct: Some(rules_table::ROW_STRUCT.into()),
                    warnings: Vec::new(),
                });
            }
        };

        let mut warnings = Vec::from_iter(self.tuning.warning());
        // The header is the whole law, so it has every value.
        if form != Form::Header {
            warnings.extend(self.upgrade_warning());
            if let Some(values) = listed(&self.in_code()) {
                warnings.push(format!("The stock component needs a code change for {values}"));
            }
        }
        if let Some(values) = listed(&left_out) {
            warnings.push(format!("The paste has no place for {values}"));
        }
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
        format!("{comment} Tuned for {}\n{}", quoted(self.name), self.upgrade_note(comment))
    }

    fn upgrade_note(&self, comment: &str) -> String {
        self.upgrade_warning().map(|note| format!("{comment} {note}\n")).unwrap_or_default()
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
    fn wanted(&self, tuning: &Tuning) -> Vec<Assignment> {
        let defaults = tuning.defaults();
        let is_wanted = |(spec, value): &Assignment| {
            self.is_property(spec)
                || self.is_found(spec)
                || defaults.get(spec).as_ref() != Some(value)
        };
        tuning.values().filter(is_wanted).collect()
    }

    /// A line for each value, under the heading of its group. Upgrades are left out unless one is used.
    fn by_group(&self, comment: &str, line: impl Fn(&Spec, &Value) -> String) -> String {
        let is_upgrade = |(spec, _): &Assignment| spec.reach == Reach::Upgrade;
        let upgraded =
            self.tuning.changes_from(&self.tuning.defaults()).any(|each| is_upgrade(&each));
        let values: Vec<_> =
            self.tuning.values().filter(|each| upgraded || !is_upgrade(each)).collect();
        let mut text = self.preamble(comment);
        for group in values.chunk_by(|(a, _), (b, _)| a.group == b.group) {
            let (first, _) = group[0];
            let heading =
                if first.reach == Reach::CodeChange { CODE_CHANGE_NOTE } else { first.group };
            text += &format!("\n{comment} {heading}\n");
            for (spec, value) in group {
                text += &(line(spec, value) + "\n");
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
        let entry = |(spec, value): &Assignment| {
            format!("    \"{}\": {},\n", spec.name, python_text(value))
        };
        let values: String = self.wanted(self.tuning).iter().map(entry).collect();
        let script =
            format!(include_str!("apply.py.txt"), name = quoted(self.name), values = values);
        self.upgrade_note("#") + &script
    }

    fn header(&self) -> String {
        let member = |(spec, value)| format!("    {}\n", cpp_line(spec, &value));
        let members: String = self.tuning.values().map(member).collect();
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
        for (spec, value) in self.wanted(self.tuning) {
            text += &format!("{}={}\n", spec.name, config_text(&value));
        }
        text
    }

    fn rows(&self) -> impl Iterator<Item = NamedTuning<'_>> {
        let own = NamedTuning { name: self.name, tuning: self.tuning };
        [own].into_iter().chain(self.other_rows.iter().copied())
    }

    /// The parameters that any row wants, with this tuning's values.
    fn columns(&self) -> Vec<Assignment> {
        let wanted: Vec<_> = self.rows().flat_map(|row| self.wanted(row.tuning)).collect();
        let is_wanted =
            |(spec, _): &Assignment| wanted.iter().any(|(other, _)| other.matches(spec));
        self.tuning.values().filter(is_wanted).collect()
    }

    fn data_table(&self) -> String {
        let columns = self.columns();
        let names: Vec<_> = columns.iter().map(|(spec, _)| spec.name).collect();
        // A row of another driver would lack some of the cells, and is left out.
        let cells = |row: NamedTuning| {
            let cells = columns.iter().map(|(spec, _)| Some(config_text(&row.tuning.get(spec)?)));
            Some((row.name.into(), cells.collect::<Option<_>>()?))
        };
        sheet::data_table(&names, self.rows().filter_map(cells))
    }

    fn row_struct(&self) -> String {
        let name = self.tuning.component().row_struct;
        let mut text = format!(
            "USTRUCT(BlueprintType)\nstruct {name} : public FTableRowBase\n{{\n\tGENERATED_BODY()\n"
        );
        for (spec, value) in self.columns() {
            let member = cpp_declaration(spec, &value, "FName");
            text += &format!("\n\tUPROPERTY(EditAnywhere, BlueprintReadOnly)\n\t{member}\n");
        }
        text + "};\n"
    }

    /// Unreal greys out Paste unless the keys are exactly those of the category. `left_out` gets
    /// the changed values that the category has no key for.
    fn paste(&self, left_out: &mut Vec<Assignment>) -> Result<String, ReadError> {
        let mut copy = match self.own_copy {
            Some(text) => CopiedCategory::read(text)?,
            None => {
                let stock = self.tuning.specs().iter().filter(|spec| spec.reach == Reach::Stock);
                let entries = stock.map(|spec| (spec.name.into(), String::new())).collect();
                CopiedCategory { entries, ..CopiedCategory::default() }
            }
        };
        *left_out = self.tuning.changes_from(&self.game.tuning(self.tuning)).collect();
        for (key, text) in &mut copy.entries {
            if let Some((spec, value)) = self.tuning.values().find(|(spec, _)| spec.is_called(key))
            {
                *text = details_text(&value);
                left_out.retain(|(other, _)| !other.matches(spec));
            }
        }
        Ok(serde_json::to_string(&copy).expect("it is plain data") + "\n")
    }
}
