//! Finding any command by typing a few of its words, or setting a parameter by name.

use std::cmp::Reverse;
use std::path::PathBuf;

use egui::text_edit::TextEditState;
use egui::{Button, Key, Modifiers, TextEdit, Ui};

use super::answer::DialogAnswer;
use crate::app::keys::{Binding, bindings};
use crate::app::menus::menus;
use crate::app::widgets::{caption, with_unit};
use crate::app::{Command, Workspace};
use crate::course::{Surface, Timing};
use crate::driver::Tuning;
use crate::formats::parameters::split_assignment;
use crate::session::{DriverChoice, Edit};
use crate::sim::Setup;
use crate::vehicle::{Preset, Slot};

/// So many rows are in view at once.
const ROWS: usize = 10;

/// A text field over a list of the commands and parameters that have its words.
pub struct CommandPalette {
    /// Every command that can be found, with the name of its menu or panel.
    commands: Vec<(&'static str, Command)>,
    text: String,
    /// The index of the row that Enter takes.
    chosen: usize,
}

struct PaletteRow {
    title: String,
    /// Small text at its right end: a key, a menu or a value.
    note: String,
    /// The menu or panel that it belongs to, by which it can be found too.
    group: &'static str,
    effect: RowEffect,
}

/// What choosing a row does.
enum RowEffect {
    Send(Command),
    /// This becomes the text, to be finished with a value.
    Type(String),
}

impl CommandPalette {
    pub fn new(work: &Workspace, recent: &[PathBuf]) -> Self {
        let mut commands: Vec<_> =
            menus(work, recent).into_iter().flat_map(|menu| menu.commands("")).collect();
        for driver in Tuning::all_built_in() {
            commands.push(("Driver", Edit::from(DriverChoice::of(driver)).into()));
        }
        for &preset in Preset::ALL {
            commands.push(("Vehicle", Edit::Preset(preset).into()));
        }
        for part in work.session().parts() {
            commands.push(("Vehicle", Edit::Part(part.slot(), Some(part)).into()));
        }
        for &slot in Slot::ALL {
            commands.push(("Vehicle", Edit::Part(slot, None).into()));
        }
        commands.push(("Vehicle", Command::ShowSketch));
        for &surface in Surface::ALL {
            commands.push(("Conditions", Edit::Surface(surface).into()));
        }
        for &timing in Timing::ALL {
            commands.push(("Conditions", Edit::Timing(timing).into()));
        }
        for Binding { command, .. } in bindings() {
            if commands.iter().all(|(_, known)| known != command) {
                commands.push(("", command.clone()));
            }
        }
        commands.retain(|(_, command)| *command != Command::ShowPalette);
        Self { commands, text: String::new(), chosen: 0 }
    }

    /// The rows for what has been typed, best first, or else why there are none.
    fn rows(&self, ui: &Ui, setup: &Setup) -> Result<Vec<PaletteRow>, String> {
        if self.text.contains('=') {
            let (param, value) =
                split_assignment(&setup.tuning, &self.text).map_err(|error| error.to_string())?;
            let title = format!("Set {} to {}", param.spec().name, with_unit(param, &value));
            let effect = RowEffect::Send(Edit::Set(param, value).into());
            return Ok(vec![PaletteRow { title, note: String::new(), group: "", effect }]);
        }
        let typed = self.text.trim().to_lowercase();
        let mut rows = self.all_rows(ui, setup);
        rows.retain(|row| {
            let words = format!("{} {}", row.title, row.group).to_lowercase();
            typed.split_whitespace().all(|word| words.contains(word))
        });
        if rows.is_empty() {
            return Err(
                "Nothing has those words. Try fewer, or Name = value to set a parameter.".into()
            );
        }
        // Titles that begin with the text come first, then those that have it in one piece.
        rows.sort_by_cached_key(|row| {
            let title = row.title.to_lowercase();
            Reverse((title.starts_with(&typed), title.contains(&typed)))
        });
        Ok(rows)
    }

    fn all_rows(&self, ui: &Ui, setup: &Setup) -> Vec<PaletteRow> {
        let mut rows = Vec::new();
        for (group, command) in &self.commands {
            rows.push(PaletteRow {
                title: command.title(),
                note: command.key_text(ui.ctx()).unwrap_or(group.to_string()),
                group,
                effect: RowEffect::Send(command.clone()),
            });
        }
        for (param, value) in setup.values().filter(|(param, _)| setup.uses(*param)) {
            rows.push(PaletteRow {
                title: format!("Set {}…", param.spec().name),
                note: with_unit(param, &value),
                group: param.spec().group,
                effect: RowEffect::Type(format!("{} = ", param.unique_name(&setup.tuning))),
            });
        }
        rows
    }

    pub(super) fn show(&mut self, ui: &mut Ui, work: &Workspace) -> Option<DialogAnswer> {
        ui.set_width(460.0);
        // These keys are taken before the field is drawn, which would use them itself.
        let take_key = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let down = take_key(Key::ArrowDown);
        let up = take_key(Key::ArrowUp);
        let entered = take_key(Key::Enter);
        let field = TextEdit::singleline(&mut self.text)
            .hint_text("A command, or Name = value")
            .desired_width(f32::INFINITY)
            .cursor_at_end(true);
        let field = ui.add(field).accessible_name("Find a command");
        field.request_focus();
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.set_min_height(30.0 + 24.0 * ROWS as f32);

        let rows = match self.rows(ui, &work.session().scenario.setup) {
            Ok(rows) => rows,
            Err(why) => {
                ui.label(caption(why));
                return None;
            }
        };
        if field.changed() {
            self.chosen = 0;
        } else if down {
            self.chosen += 1;
        } else if up {
            self.chosen = self.chosen.saturating_sub(1);
        }
        self.chosen = self.chosen.min(rows.len() - 1);

        match self.list(ui, rows, entered)? {
            RowEffect::Send(command) => Some(DialogAnswer::Send(command)),
            RowEffect::Type(text) => {
                self.text = text;
                // With its state gone, the field puts its cursor at the end again.
                ui.data_mut(|data| data.remove::<TextEditState>(field.id));
                None
            }
        }
    }

    /// Draws the rows that are in view, and gives the effect of one that is clicked or `entered`.
    fn list(&self, ui: &mut Ui, rows: Vec<PaletteRow>, entered: bool) -> Option<RowEffect> {
        let first = self.chosen.saturating_sub(ROWS - 1);
        let mut taken = None;
        for (index, row) in rows.into_iter().enumerate().skip(first).take(ROWS) {
            let is_chosen = index == self.chosen;
            let button =
                Button::selectable(is_chosen, row.title).right_text(caption(row.note)).truncate();
            if ui.add_sized([ui.available_width(), 22.0], button).clicked()
                || (entered && is_chosen)
            {
                taken = Some(row.effect);
            }
        }
        taken
    }
}
