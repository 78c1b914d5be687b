//! Saying what a file's numbers mean, where that is unclear or was got wrong.

use std::path::PathBuf;

use egui::{ComboBox, Grid, TextEdit, Ui};

use super::answer::{DialogAnswer, buttons};
use crate::app::Command;
use crate::app::theme::Palette;
use crate::formats::read_as::{ReadAs, Understood};
use crate::jobs;

/// Asks for a table's columns and unit, or for a map's projection.
pub struct Reading {
    path: PathBuf,
    /// Why it is asked. `None` if the user opened the dialog.
    why: Option<String>,
    /// `None` for a map, which has a projection and no columns.
    table: Option<Understood>,
    /// Whether the road is a loop. `None` leaves that to how near its ends are.
    closed: Option<bool>,
    /// The EPSG code, as it is typed.
    epsg_code: String,
}

impl Reading {
    pub fn new(
        path: PathBuf,
        why: Option<String>,
        table: Option<Understood>,
        closed: Option<bool>,
    ) -> Self {
        Self { path, why, table, closed, epsg_code: String::new() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<DialogAnswer> {
        ui.set_width(400.0);
        ui.heading(format!("How to read {}", jobs::file_name(&self.path)));
        if let Some(why) = &self.why {
            ui.colored_label(Palette::of(ui).warning, format!("It is unclear: {why}."));
        }
        let how = match &mut self.table {
            Some(table) => {
                let grid = Grid::new("reading").spacing([12.0, 6.0]);
                grid.show(ui, |ui| table_rows(ui, table, &mut self.closed));
                ReadAs { closed: self.closed, ..table.as_said() }
            }
            None => projection(ui, &mut self.epsg_code),
        };
        match buttons(ui, "Read it so", &[], "Cancel")? {
            DialogAnswer::Accept => {
                Some(DialogAnswer::Send(Command::OpenAs(self.path.clone(), how)))
            }
            other => Some(other),
        }
    }
}

fn projection(ui: &mut Ui, epsg_code: &mut String) -> ReadAs {
    ui.label(
        "Give the EPSG code of its projection, or leave it empty if its numbers are plain metres.",
    );
    ui.add(TextEdit::singleline(epsg_code).hint_text("Such as 27700")).accessible_name("EPSG code");
    let digits = epsg_code.trim().trim_start_matches(|c: char| !c.is_ascii_digit());
    match digits.parse() {
        Ok(code) => ReadAs { crs: Some(code), ..ReadAs::default() },
        Err(_) => ReadAs { unit: Some("m".into()), ..ReadAs::default() },
    }
}

fn table_rows(ui: &mut Ui, table: &mut Understood, closed: &mut Option<bool>) {
    let unit_text = |unit| if unit == ReadAs::DEGREES { "degrees" } else { unit };
    let units: Vec<_> = ReadAs::units().map(|unit| (unit, unit_text(unit))).collect();
    list_row(ui, "Unit", &mut table.unit, &units);
    let on_globe = table.is_on_globe();

    let with_example = |(column, name): (usize, &String)| match table.first_row.get(column) {
        Some(cell) => format!("{name}:  {cell:.20}, …"),
        None => name.clone(),
    };
    let names: Vec<_> = table.headings.iter().enumerate().map(with_example).collect();
    let all: Vec<_> = names.iter().map(String::as_str).enumerate().collect();
    let columns = &mut table.columns;
    list_row(ui, if on_globe { "Longitude" } else { "X, east" }, &mut columns.x, &all);
    list_row(ui, if on_globe { "Latitude" } else { "Y" }, &mut columns.y, &all);
    // The height is in neither of those columns, and may be in none.
    let on_ground = [columns.x, columns.y];
    columns.z = columns.z.filter(|z| !on_ground.contains(z));
    let others = all.iter().filter(|(column, _)| !on_ground.contains(column));
    let mut heights = vec![(None, "none: it is level")];
    heights.extend(others.map(|&(column, name)| (Some(column), name)));
    list_row(ui, "Height column", &mut columns.z, &heights);

    if !on_globe {
        let ways = [(true, "north, as on a map"), (false, "south, as in Unreal")];
        list_row(ui, "Y grows to the", &mut table.y_north, &ways);
    }
    let ends = [(None, "if its ends meet"), (Some(true), "yes"), (Some(false), "no")];
    list_row(ui, "Loop", closed, &ends);
}

/// A row of the grid that chooses among `options`, each of which is a value and its text.
fn list_row<T: PartialEq + Copy>(ui: &mut Ui, name: &str, chosen: &mut T, options: &[(T, &str)]) {
    ui.label(name);
    let now = options.iter().find(|(option, _)| option == chosen).map_or("", |(_, text)| text);
    let list = ComboBox::from_id_salt(name).width(220.0).truncate().selected_text(now);
    let list = list.show_ui(ui, |ui| {
        for &(option, text) in options {
            ui.selectable_value(chosen, option, text);
        }
    });
    list.response.accessible_name(name);
    ui.end_row();
}
