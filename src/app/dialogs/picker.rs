//! Choosing one of a list: a project's level, or a log's car or column.

use std::path::PathBuf;

use egui::{Button, ScrollArea, Ui};

use super::answer::DialogAnswer;
use crate::app::Command;
use crate::app::widgets::caption;
use crate::formats::drive_log::{LogChoice, Question};
use crate::formats::unreal::LevelFile;

/// A list of which the user clicks one row.
pub struct Picker {
    title: String,
    rows: Vec<PickerRow>,
}

struct PickerRow {
    text: String,
    /// Small text at its right end.
    note: &'static str,
    /// What choosing it does.
    command: Command,
}

impl Picker {
    /// Asks which level of a project to open.
    pub fn for_levels(levels: Vec<LevelFile>) -> Self {
        let mut rows = Vec::new();
        for level in levels {
            let note = if level.is_start_up { "start-up level" } else { "" };
            rows.push(PickerRow { text: level.name, note, command: Command::OpenPath(level.path) });
        }
        Self { title: "Which level?".into(), rows }
    }

    /// Asks what a log leaves unclear. Each answer opens it again, with `choice` and that answer.
    pub fn for_log(path: PathBuf, choice: &LogChoice, question: &Question) -> Self {
        let mut rows = Vec::new();
        let mut add = |text: &str, choice: LogChoice| {
            let command = Command::OpenLog(path.clone(), choice);
            rows.push(PickerRow { text: text.into(), note: "", command });
        };
        let title = match question {
            Question::Car(cars) => {
                for (number, car) in (1..).zip(cars) {
                    add(car, LogChoice { car: Some(number), ..choice.clone() });
                }
                "Which car of the log?".into()
            }
            Question::Column { role, headings } => {
                for heading in headings {
                    let mut choice = choice.clone();
                    choice.columns.insert(role.to_string(), heading.clone());
                    add(heading, choice);
                }
                format!("Which column of the log holds {role}?")
            }
        };
        Self { title, rows }
    }

    pub(super) fn show(&self, ui: &mut Ui) -> Option<DialogAnswer> {
        ui.set_width(440.0);
        ui.heading(&self.title);
        let mut answer = None;
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for row in &self.rows {
                let button = Button::new(&row.text).right_text(caption(row.note)).truncate();
                if ui.add_sized([ui.available_width(), 24.0], button).clicked() {
                    answer = Some(DialogAnswer::Send(row.command.clone()));
                }
            }
        });
        if ui.button("Cancel").clicked() {
            answer = Some(DialogAnswer::Cancel);
        }
        answer
    }
}
