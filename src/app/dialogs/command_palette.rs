//! Finding any command by typing a few of its words, or setting a parameter by name.

use std::path::PathBuf;

use egui::{Button, Key, Modifiers, TextEdit, Ui};

use super::answer::Answer;
use crate::app::keys::{Binding, bindings};
use crate::app::menus::menus;
use crate::app::widgets::{caption, with_unit};
use crate::app::{Command, Workspace};
use crate::course::{Surface, Timing};
use crate::formats::parameters::split_assignment;
use crate::session::Edit;
use crate::vehicle::{Preset, Slot};

const ROWS: usize = 10;

pub struct CommandPalette {
    /// Each with where it belongs.
    commands: Vec<(&'static str, Command)>,
    text: String,
    chosen: usize,
}

enum Choice {
    Send(Command),
    /// It becomes the text, to be finished with a value.
    Type(String),
}

impl CommandPalette {
    pub fn new(work: &Workspace, recent: &[PathBuf]) -> Self {
        let mut commands: Vec<_> =
            menus(work, recent).into_iter().flat_map(|menu| menu.commands("")).collect();
        let parts = work
            .session()
            .parts()
            .into_iter()
            .map(|part| Edit::Part(part.slot(), Some(part)))
            .chain(Slot::ALL.iter().map(|&slot| Edit::Part(slot, None)));
        let vehicle = Preset::ALL
            .iter()
            .copied()
            .map(Edit::Preset)
            .chain(parts)
            .map(Command::from)
            .chain([Command::ShowSketch]);
        let conditions = Surface::ALL
            .iter()
            .copied()
            .map(Edit::Surface)
            .chain(Timing::ALL.iter().copied().map(Edit::Timing));
        commands.extend(
            vehicle
                .map(|command| ("Vehicle", command))
                .chain(conditions.map(|edit| ("Conditions", edit.into()))),
        );
        for Binding { command, .. } in bindings() {
            if commands.iter().all(|(_, known)| known != command) {
                commands.push(("", command.clone()));
            }
        }
        commands.retain(|(_, command)| *command != Command::ShowPalette);
        Self { commands, text: String::new(), chosen: 0 }
    }

    /// The title, the note beside it, and what choosing it does.
    fn rows(&self, ui: &Ui, work: &Workspace) -> Result<Vec<(String, String, Choice)>, String> {
        let setup = &work.session().scenario.setup;
        if self.text.contains('=') {
            let (param, value) =
                split_assignment(&setup.tuning, &self.text).map_err(|error| error.to_string())?;
            let title = format!("Set {} to {}", param.spec().name, with_unit(param, &value));
            return Ok(vec![(title, String::new(), Choice::Send(Edit::Set(param, value).into()))]);
        }
        let typed = self.text.to_lowercase();
        let commands = self.commands.iter().map(|(group, command)| {
            (
                command.title(),
                command.key_text(ui.ctx()).unwrap_or(group.to_string()),
                *group,
                Choice::Send(command.clone()),
            )
        });
        let params =
            setup.values().filter(|(param, _)| setup.uses(*param)).map(|(param, value)| {
                let spec = param.spec();
                (
                    format!("Set {}…", spec.name),
                    with_unit(param, &value),
                    spec.group,
                    Choice::Type(format!("{} = ", param.unique_name(&setup.tuning))),
                )
            });
        let mut rows: Vec<_> = commands
            .chain(params)
            .filter(|(title, _, group, _)| {
                let words = format!("{title} {group}").to_lowercase();
                typed.split_whitespace().all(|word| words.contains(word))
            })
            .map(|(title, note, _, choice)| (title, note, choice))
            .collect();
        rows.sort_by_key(|(title, ..)| {
            (
                !title.to_lowercase().starts_with(typed.trim()),
                !title.to_lowercase().contains(typed.trim()),
            )
        });
        Some(rows)
            .filter(|rows| !rows.is_empty())
            .ok_or("Nothing has those words. Try fewer, or Name = value to set a parameter.".into())
    }

    pub(super) fn show(&mut self, ui: &mut Ui, work: &Workspace) -> Option<Answer> {
        ui.set_width(460.0);
        let [down, up, entered] = [Key::ArrowDown, Key::ArrowUp, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let field = TextEdit::singleline(&mut self.text)
            .hint_text("A command, or Name = value")
            .desired_width(f32::INFINITY)
            .cursor_at_end(true);
        let field = ui.add(field).accessible_name("Find a command");
        field.request_focus();
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.set_min_height(30.0 + 24.0 * ROWS as f32);
        let rows = self.rows(ui, work).inspect_err(|why| _ = ui.label(caption(why))).ok()?;
        self.chosen = if field.changed() {
            0
        } else {
            (self.chosen + usize::from(down)).saturating_sub(up.into()).min(rows.len() - 1)
        };
        for (index, (title, note, choice)) in
            rows.into_iter().enumerate().skip(self.chosen.saturating_sub(ROWS - 1)).take(ROWS)
        {
            let button = Button::selectable(index == self.chosen, title)
                .right_text(caption(note))
                .truncate();
            match (
                ui.add_sized([ui.available_width(), 22.0], button).clicked()
                    || (entered && index == self.chosen),
                choice,
            ) {
                (true, Choice::Send(command)) => return Some(Answer::Send(command)),
                (true, Choice::Type(text)) => {
                    self.text = text;
                    ui.data_mut(|data| data.remove::<egui::text_edit::TextEditState>(field.id));
                }
                (false, _) => {}
            }
        }
        None
    }
}
