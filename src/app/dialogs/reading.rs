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
    let on_globe = table.unit == ReadAs::DEGREES;
    let example = |(column, name): (usize, &String)| match table.first_row.get(column) {
        Some(cell) => format!("{name}:  {cell:.20}, …"),
        None => name.clone(),
    };
    let names: Vec<_> = table.headings.iter().enumerate().map(example).collect();
    let mut columns: Vec<_> =
        names.iter().enumerate().map(|(column, name)| (Some(column), &name[..])).collect();
    list(ui, if on_globe { "Longitude" } else { "X, east" }, &mut table.columns[0], &columns);
    list(ui, if on_globe { "Latitude" } else { "Y" }, &mut table.columns[1], &columns);
    let [x, y, z, ..] = &mut table.columns;
    z.take_if(|z| [*x, *y].contains(&Some(*z)));
    columns.retain(|(column, _)| column != x && column != y);
    columns.insert(0, (None, "none: it is level"));
    list(ui, "Height column", &mut table.columns[2], &columns);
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
