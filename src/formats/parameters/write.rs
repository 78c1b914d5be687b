//! A tuning as text. Each number is the shortest that gives the same 32 bits.

use super::Form;
use super::read::Tagged;
use crate::follower::FollowerParams;
use crate::formats::ReadError;
use crate::formats::game::GameValues;
use crate::formats::{rules_table, sheet};
use crate::params::{Reach, Spec, Table, Value};
use crate::sim::Param;

const CODE_CHANGE_NOTE: &str =
    "Constants in the stock component's code: a change here needs a change there.";

pub struct Export<'a> {
    pub params: &'a FollowerParams,
    /// What the tuning is for. It may be any text.
    pub name: &'a str,
    pub game: &'a GameValues,
    /// The user's own copy of the Details category, to hand back.
    pub own_copy: Option<&'a str>,
    /// Further rows for a DataTable.
    pub stashes: &'a [Stash],
    pub rules: &'a [crate::follower::Rule],
}

/// A tuning that is kept under a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Stash {
    pub name: String,
    pub follower: FollowerParams,
    /// It is driven beside the current run.
    pub shown: bool,
}

#[derive(Clone, Debug)]
pub struct Exported {
    pub text: String,
    /// The C++ struct that a DataTable's rows are of.
    pub row_struct: Option<String>,
    pub warnings: Vec<String>,
}

type Named = (&'static Spec, Value);

impl Export<'_> {
    /// Only a bad `own_copy` is an error.
    pub fn write(&self, form: Form) -> Result<Exported, ReadError> {
        let mut left_out = Vec::new();
        let text = match form {
            Form::Toml => self.by_group("#", |spec, value| {
                format!("{} = {}{}", spec.name, serde_json::json!(value), unit_note(spec, "#"))
            }),
            Form::Cpp => self.by_group("//", |spec, value| {
                format!("{}{}", declaration(spec, value), unit_note(spec, "//"))
            }),
            Form::Json => {
                let entries = self
                    .params
                    .values()
                    .map(|(spec, value)| (spec.name.to_string(), serde_json::json!(value)));
                format!("{:#}\n", serde_json::Value::Object(entries.collect()))
            }
            Form::Line => super::line::write(self.params) + "\n",
            Form::Ini => self.ini(),
            Form::Rules => {
                return Ok(Exported {
                    text: rules_table::write(self.rules),
                    row_struct: Some(rules_table::ROW_STRUCT.into()),
                    warnings: Vec::new(),
                });
            }
            Form::DataTable => self.data_table(),
            Form::Python => {
                let values: String = self
                    .wanted()
                    .map(|(spec, value)| {
                        format!(
                            "    \"{}\": {},\n",
                            spec.name,
                            if let Value::Choice(name) = value {
                                quoted(name)
                            } else {
                                unreal_text(&value)
                            }
                        )
                    })
                    .collect();
                self.upgrade_note("#")
                    + &format!(
                        include_str!("apply.py.txt"),
                        name = quoted(self.name),
                        values = values
                    )
            }
            Form::Header => {
                let members: String = self
                    .params
                    .values()
                    .map(|(spec, value)| {
                        format!("    {}{}\n", declaration(spec, &value), unit_note(spec, "//"))
                    })
                    .collect();
                include_str!("follower.h.txt")
                    .replacen("@PARAMS@", &members, 1)
                    .replacen("@RULES@", &rules_table::initialisers(self.rules), 1)
                    .replacen("@NAME@", &quoted(self.name), 1)
            }
            Form::Paste => self.paste(&mut left_out)?,
        };
        let listed = |values: Vec<Named>| {
            let items: Vec<_> =
                values.iter().map(|(spec, value)| format!("{} = {value}", spec.name)).collect();
            (!items.is_empty()).then(|| items.join(", "))
        };
        let needs_code = listed(self.in_code()).filter(|_| form != Form::Header);
        let warnings = [
            self.params.warning(),
            self.upgrades().filter(|_| form != Form::Header),
            needs_code
                .map(|values| format!("The stock component needs a code change for {values}")),
            listed(left_out).map(|values| format!("The paste has no place for {values}")),
            self.game.unsimulated_warning(),
        ];
        Ok(Exported {
            text,
            row_struct: (form == Form::DataTable).then(|| self.row_struct()),
            warnings: warnings.into_iter().flatten().collect(),
        })
    }

    /// The constants that the game's code would have to change.
    pub fn in_code(&self) -> Vec<(&'static Spec, Value)> {
        let in_game = self.game.follower();
        let is_constant = |(spec, value): &Named| {
            spec.reach == Reach::CodeChange
                && !self.is_property(spec)
                && !in_game
                    .values()
                    .any(|(theirs, same)| theirs.name == spec.name && same == *value)
        };
        self.wanted().filter(is_constant).collect()
    }

    fn upgrades(&self) -> Option<String> {
        let names = self.params.upgrades_on().join(", ");
        (!names.is_empty()).then(|| format!("The stock component has no {names}: export the follower itself, with --format header"))
    }

    fn upgrade_note(&self, comment: &str) -> String {
        self.upgrades().map(|note| format!("{comment} {note}\n")).unwrap_or_default()
    }

    /// The user's component has a property for it.
    fn is_property(&self, spec: &Spec) -> bool {
        spec.reach == Reach::Stock
            || (self.is_found(spec) && !self.game.in_code.iter().any(|name| name == spec.name))
    }

    fn is_found(&self, spec: &Spec) -> bool {
        self.game.found.iter().any(|found| found.param.spec().name == spec.name)
    }

    fn changed(&self) -> impl Iterator<Item = Named> {
        let stock = FollowerParams::default();
        self.params
            .values()
            .zip(stock.values().collect::<Vec<_>>())
            .filter(|(ours, stock)| ours.1 != stock.1)
            .map(|(ours, _)| ours)
    }

    /// Every property, and each constant that the user's code sets or that is not the stock one.
    fn wanted(&self) -> impl Iterator<Item = Named> {
        self.params.values().filter(|(spec, _)| {
            self.is_property(spec)
                || self.is_found(spec)
                || self.changed().any(|(changed, _)| changed.name == spec.name)
        })
    }

    /// A line for each value, under the heading of its group.
    fn by_group(&self, comment: &str, line: impl Fn(&Spec, &Value) -> String) -> String {
        let upgraded = self.changed().any(|(spec, _)| spec.reach == Reach::Upgrade);
        let values: Vec<_> = self
            .params
            .values()
            .filter(|(spec, _)| upgraded || spec.reach != Reach::Upgrade)
            .collect();
        let groups = values.chunk_by(|a, b| a.0.group == b.0.group).map(|group| {
            let heading = if group[0].0.reach == Reach::CodeChange {
                CODE_CHANGE_NOTE
            } else {
                group[0].0.group
            };
            let lines = group.iter().map(|(spec, value)| line(spec, value) + "\n");
            format!("\n{comment} {heading}\n{}", lines.collect::<String>())
        });
        format!(
            "{comment} Tuned for {}\n{}{}",
            quoted(self.name),
            self.upgrade_note(comment),
            groups.collect::<String>()
        )
    }

    fn ini(&self) -> String {
        let identifier = |name: &Option<String>, usual: &str| {
            name.clone()
                .filter(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
                .unwrap_or(usual.into())
        };
        let (module, class) = (
            identifier(&self.game.module, "Module"),
            identifier(&self.game.class, "SplineFollowerComponent"),
        );
        let hint = if self.game.module.is_none() {
            "; Put your project's module in place of Module.\n"
        } else {
            ""
        };
        let lines: String = self
            .wanted()
            .map(|(spec, value)| format!("{}={}\n", spec.name, plain_text(&value)))
            .collect();
        format!(
            "; Tuned for {}\n{}{hint}[/Script/{module}.{class}]\n{lines}",
            quoted(self.name),
            self.upgrade_note(";")
        )
    }

    /// Those that any row wants.
    fn columns(&self) -> Vec<&'static str> {
        let tunings = || self.stashes.iter().map(|stash| &stash.follower).chain([self.params]);
        let is_wanted = |name: &&str| {
            tunings().any(|params| {
                Export { params, ..*self }.wanted().any(|(spec, _)| spec.name == *name)
            })
        };
        FollowerParams::ROWS.iter().map(|row| row.spec.name).filter(is_wanted).collect()
    }

    fn data_table(&self) -> String {
        let columns = self.columns();
        let tunings = [(self.name, self.params)]
            .into_iter()
            .chain(self.stashes.iter().map(|stash| (stash.name.as_str(), &stash.follower)));
        let cells = |params: &FollowerParams| {
            params
                .values()
                .filter(|(spec, _)| columns.contains(&spec.name))
                .map(|(_, value)| plain_text(&value))
                .collect()
        };
        sheet::data_table(&columns, tunings.map(|(name, params)| (name.into(), cells(params))))
    }

    fn row_struct(&self) -> String {
        let member = |(spec, value): Named| {
            format!(
                "\n\tUPROPERTY(EditAnywhere, BlueprintReadOnly)\n\t{}\n",
                declaration(spec, &value)
            )
        };
        let columns = self.columns();
        let members: String = self
            .params
            .values()
            .filter(|(spec, _)| columns.contains(&spec.name))
            .map(member)
            .collect();
        let members = members.replace("const char*", "FName");
        format!(
            "USTRUCT(BlueprintType)\nstruct FSplineFollowerTuning : public FTableRowBase\n{{\n\tGENERATED_BODY()\n{members}}};\n"
        )
    }

    /// Unreal greys out Paste unless the keys are exactly those of the category.
    fn paste(&self, left_out: &mut Vec<Named>) -> Result<String, ReadError> {
        let stock = self.params.values().filter(|(spec, _)| spec.reach == Reach::Stock);
        let mut copy = match self.own_copy {
            Some(text) => Tagged::read(text)?,
            None => Tagged {
                entries: stock.map(|(spec, _)| (spec.name.into(), String::new())).collect(),
                rest: Default::default(),
            },
        };
        let in_game = self.game.follower();
        *left_out = self
            .params
            .values()
            .zip(in_game.values())
            .filter(|(ours, theirs)| ours.1 != theirs.1)
            .map(|(ours, _)| ours)
            .collect();
        for (key, text) in &mut copy.entries {
            if let Some(Param::Follower(row)) = Param::in_unreal(key) {
                *text = unreal_text(&(row.get)(self.params));
                left_out.retain(|(spec, _)| spec.name != row.spec.name);
            }
        }
        Ok(serde_json::to_string(&copy).expect("it is plain data") + "\n")
    }
}

/// One line that ends in a quote, so that it is a Python string and cannot escape a comment.
pub fn quoted(name: &str) -> String {
    let name = name.replace(
        |c: char| c.is_control() && !c.is_ascii() || "\u{7f}\u{2028}\u{2029}".contains(c),
        " ",
    );
    serde_json::Value::from(name).to_string()
}

fn unit_note(spec: &Spec, comment: &str) -> String {
    match spec.unit.symbol() {
        "" => String::new(),
        // Plain ASCII is safe in every compiler's code page.
        unit => format!("  {comment} {}", unit.replace('°', "degrees")),
    }
}

fn declaration(spec: &Spec, value: &Value) -> String {
    match value {
        Value::Number(number) if number.fract() == 0.0 => {
            format!("float {} = {number}.f;", spec.name)
        }
        Value::Number(number) => format!("float {} = {number}f;", spec.name),
        Value::Choice(name) => format!("const char* {} = \"{name}\";", spec.name),
        other => format!("bool {} = {other};", spec.name),
    }
}

fn plain_text(value: &Value) -> String {
    match value {
        Value::Switch(true) => "True".into(),
        Value::Switch(false) => "False".into(),
        other => other.to_string(),
    }
}

/// A float always has its point.
fn unreal_text(value: &Value) -> String {
    match value {
        Value::Number(number) if number.fract() == 0.0 => format!("{number}.0"),
        other => plain_text(other),
    }
}

/// Every value of any owner, for a TOML file.
pub fn table(values: &impl Table) -> toml::Table {
    values
        .values()
        .map(|(spec, value)| {
            (spec.name.into(), toml::Value::try_from(value).expect("a value is plain data"))
        })
        .collect()
}
