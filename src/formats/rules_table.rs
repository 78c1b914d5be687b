//! Avoidance's rules, as the CSV of a DataTable and as C++.

use super::parameters::quoted;
use super::sheet::{Sheet, SheetRow, bare, data_table};
use super::{Cause, Located, ReadError};
use crate::course::{Action, Rule};
use crate::params::{Spec, Value};

const KEYS: [&str; 2] = ["action", "maxdistance"];
const COLUMNS: [&str; 6] =
    ["MinDistance", "MaxDistance", "MinWidth", "MaxWidth", "MaxAngle", "Action"];

pub const ROW_STRUCT: &str = include_str!("rules.h.txt");

fn numbers(rule: &Rule) -> [f32; 5] {
    [
        rule.distance_cm[0],
        rule.distance_cm[1],
        rule.width_cm[0],
        rule.width_cm[1],
        rule.max_angle_deg,
    ]
}

pub fn looks_like(text: &str) -> bool {
    Sheet::has(text, KEYS)
}

/// A number that is left out sets no bound.
pub fn read(text: &str) -> Result<Vec<Rule>, ReadError> {
    let sheet = Sheet::read(text, KEYS, "a table of rules", Rule::MAX_ROWS)?;
    let columns = COLUMNS.map(|name| sheet.column(&[&bare(name)]));
    let name = sheet.column(&["", "name", "rowname"]);
    // A misspelt heading would otherwise leave its bound open without a word.
    let unknown = |&(column, _): &(usize, &String)| {
        !columns.contains(&Some(column))
            && name != Some(column)
            && !sheet.is_remark(column, COLUMNS.into_iter())
    };
    if let Some((_, heading)) = sheet.headings.iter().enumerate().find(unknown) {
        return Err(Cause::Impossible(format!(
            "there is no column `{heading}`; the columns are {}",
            COLUMNS.join(", ")
        ))
        .into());
    }
    let rule = |(number, SheetRow { line, cells }): (usize, &SheetRow)| {
        let cell = |column: Option<usize>| column.map_or("", |column| &cells[column]);
        let mut bounds = [0.0, Rule::ANY_CM, 0.0, Rule::ANY_CM, 180.0];
        for (index, bound) in
            bounds.iter_mut().enumerate().filter(|&(index, _)| !cell(columns[index]).is_empty())
        {
            let in_metres = columns[index]
                .is_some_and(|column| sheet.headings[column].to_lowercase().contains("(m)"));
            if let Value::Number(number) = Spec::linear("", COLUMNS[index], 0.0, 1.0)
                .parse(cell(columns[index]))
                .map_err(|error| error.at_line(*line))?
            {
                *bound = if in_metres { 100.0 * number } else { number };
            }
        }
        // Unreal may write an enum's value with its type in front.
        let action = Action::named(cell(columns[5]).rsplit(':').next().unwrap_or_default());
        let action = action.ok_or_else(|| {
            Cause::Impossible(format!("Action needs one of {}", Action::NAMES.join(", ")))
                .at_line(*line)
        })?;
        let name = Some(cell(name).trim_start_matches('\''))
            .filter(|name| !name.is_empty())
            .map_or_else(|| format!("Row{number}"), String::from);
        let [near, far, narrow, wide, max_angle_deg] = bounds;
        Some(Rule {
            name,
            distance_cm: [near, far],
            width_cm: [narrow, wide],
            max_angle_deg,
            action,
        })
        .filter(Rule::is_valid)
        .ok_or_else(|| {
            Cause::Impossible("a Min is above its Max, or MaxAngle is above 180".into())
                .at_line(*line)
        })
    };
    (1..).zip(&sheet.rows).map(rule).collect()
}

pub fn write(rules: &[Rule]) -> String {
    let cells = |rule: &Rule| {
        numbers(rule).iter().map(f32::to_string).chain([rule.action.name().into()]).collect()
    };
    data_table(&COLUMNS, rules.iter().map(|rule| (rule.name.clone(), cells(rule))))
}

/// The rows of the exported header's table.
pub fn initialisers(rules: &[Rule]) -> String {
    let row = |rule: &Rule| {
        let numbers = numbers(rule).map(|number| format!("{number:?}f")).join(", ");
        format!(
            "        {{{numbers}, Action::{}}},  // {}\n",
            rule.action.name(),
            quoted(&rule.name)
        )
    };
    rules.iter().map(row).collect()
}
