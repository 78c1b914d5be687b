//! Choosing one of a list: a project's level, or a log's car or column.

use std::path::PathBuf;

use egui::{Button, ScrollArea, Ui};

use super::answer::Answer;
use crate::app::Command;
use crate::app::widgets::caption;
use crate::formats::drive_log::{LogChoice, Question};
use crate::formats::unreal::LevelFile;

pub struct Picker {
    title: String,
    options: Vec<(String, Command)>,
    /// The option that is marked as the usual one.
    usual: Option<usize>,
}

impl Picker {
    pub fn for_levels(levels: Vec<LevelFile>) -> Self {
        let usual = levels.iter().position(|level| level.is_start_up);
        let option = |level: LevelFile| (level.name, Command::OpenPath(level.path));
        let options = levels.into_iter().map(option).collect();
        Self { title: "Which level?".into(), options, usual }
    }

    pub fn for_log(path: PathBuf, choice: &LogChoice, question: &Question) -> Self {
        let option = |text: &String, choice| (text.clone(), Command::OpenLog(path.clone(), choice));
        let (title, options) = match question {
            Question::Car(cars) => {
                let options = (1..).zip(cars).map(|(number, car)| {
                    option(car, LogChoice { car: Some(number), ..choice.clone() })
                });
                ("Which car of the log?".into(), options.collect())
            }
            Question::Column { role, headings } => {
                let options = headings.iter().map(|heading| {
                    let mut choice = choice.clone();
                    choice.columns.insert(role.to_string(), heading.clone());
                    option(heading, choice)
                });
                (format!("Which column of the log holds {role}?"), options.collect())
            }
        };
        Self { title, options, usual: None }
    }

    pub(super) fn show(&self, ui: &mut Ui) -> Option<Answer> {
        ui.set_width(440.0);
        ui.heading(&self.title);
        let mut chosen = None;
        ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for (index, (text, command)) in self.options.iter().enumerate() {
                let note = caption(if self.usual == Some(index) { "start-up level" } else { "" });
                if ui
                    .add_sized(
                        [ui.available_width(), 24.0],
                        Button::new(text).right_text(note).truncate(),
                    )
                    .clicked()
                {
                    chosen = Some(Answer::Send(command.clone()));
                }
            }
        });
        chosen.or(ui.button("Cancel").clicked().then_some(Answer::Cancel))
    }
}
