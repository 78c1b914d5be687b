//! Saying what a file's numbers mean, where that is unclear or was got wrong.

use std::path::PathBuf;

use egui::{ComboBox, Grid, TextEdit, Ui};

use super::answer::{Answer, buttons};
use crate::app::Command;
use crate::app::theme::Palette;
use crate::formats::read_as::{ReadAs, Understood};

pub struct Reading {
    path: PathBuf,
    /// Why it is asked, unless the user came by themselves.
    why: Option<String>,
    /// `None` for a map, which has a projection and no columns.
    table: Option<Understood>,
    closed: Option<bool>,
    code: String,
}

fn list<T: PartialEq + Copy>(ui: &mut Ui, name: &str, chosen: &mut T, options: &[(T, &str)]) {
    ui.label(name);
    let now = options.iter().find(|(option, _)| option == chosen).map_or("", |(_, text)| text);
    let list =
        ComboBox::from_id_salt(name).width(220.0).truncate().selected_text(now).show_ui(ui, |ui| {
            options
                .iter()
                .for_each(|&(option, text)| _ = ui.selectable_value(chosen, option, text));
        });
    list.response.accessible_name(name);
    ui.end_row();
}

impl Reading {
    pub fn new(
        path: PathBuf,
        why: Option<String>,
        table: Option<Understood>,
        closed: Option<bool>,
    ) -> Self {
        Self { path, why, table, closed, code: String::new() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.set_width(400.0);
        ui.heading(format!("How to read {}", self.path.file_name().unwrap_or_default().display()));
        self.why.as_ref().inspect(|why| {
            _ = ui.colored_label(Palette::of(ui).warning, format!("It is unclear: {why}."))
        });
        let how = match &mut self.table {
            Some(table) => {
                Grid::new("reading")
                    .spacing([12.0, 6.0])
                    .show(ui, |ui| table_rows(ui, table, &mut self.closed));
                ReadAs { closed: self.closed, ..table.as_said() }
            }
            None => {
                ui.label("Give the EPSG code of its projection, or leave it empty if its numbers are plain metres.");
                ui.add(TextEdit::singleline(&mut self.code).hint_text("Such as 27700"))
                    .accessible_name("EPSG code");
                let crs =
                    self.code.trim().trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok();
                ReadAs { crs, unit: crs.is_none().then(|| "m".into()), ..ReadAs::default() }
            }
        };
        Some(match buttons(ui, "Read it so", &[], "Cancel")? {
            Answer::Accept => Answer::Send(Command::OpenAs(self.path.clone(), how)),
            other => other,
        })
    }
}

fn table_rows(ui: &mut Ui, table: &mut Understood, closed: &mut Option<bool>) {
    let units: Vec<_> = ReadAs::units()
        .map(|unit| (unit, if unit == ReadAs::DEGREES { "degrees" } else { unit }))
        .collect();
    list(ui, "Unit", &mut table.unit, &units);
    let on_globe = table.is_on_globe();
    let example = |(column, name): (usize, &String)| match table.first_row.get(column) {
        Some(cell) => format!("{name}:  {cell:.20}, …"),
        None => name.clone(),
    };
    let names: Vec<_> = table.headings.iter().enumerate().map(example).collect();
    let all: Vec<_> = names.iter().map(String::as_str).enumerate().collect();
    let columns = &mut table.columns;
    list(ui, if on_globe { "Longitude" } else { "X, east" }, &mut columns.x, &all);
    list(ui, if on_globe { "Latitude" } else { "Y" }, &mut columns.y, &all);
    let on_ground = [columns.x, columns.y];
    columns.z = columns.z.filter(|z| !on_ground.contains(z));
    let others = all.iter().filter(|(column, _)| !on_ground.contains(column));
    let mut heights = vec![(None, "none: it is level")];
    heights.extend(others.map(|&(column, name)| (Some(column), name)));
    list(ui, "Height column", &mut columns.z, &heights);
    if !on_globe {
        list(
            ui,
            "Y grows to the",
            &mut table.y_north,
            &[(true, "north, as on a map"), (false, "south, as in Unreal")],
        );
    }
    list(
        ui,
        "Loop",
        closed,
        &[(None, "if its ends meet"), (Some(true), "yes"), (Some(false), "no")],
    );
}
