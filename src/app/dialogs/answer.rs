//! How a dialog is answered.

use egui::{Align, Key, Layout, TextEdit, Ui, vec2};

use crate::app::Command;
use crate::app::widgets::primary_button;

/// What the user did in a dialog.
pub enum DialogAnswer {
    /// They closed it.
    Cancel,
    /// They pressed the main button.
    Accept,
    /// They pressed the other button at this index.
    Other(usize),
    /// They chose something that the dialog has made into a command.
    Send(Command),
}

/// A row of buttons, from the right: the main one, the others, and a way out.
pub fn buttons(ui: &mut Ui, accept: &str, others: &[&str], cancel: &str) -> Option<DialogAnswer> {
    let mut answer = None;
    ui.add_space(8.0);
    let size = vec2(ui.available_width(), 24.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        if primary_button(ui, accept).clicked() {
            answer = Some(DialogAnswer::Accept);
        }
        for (index, &other) in others.iter().enumerate() {
            if ui.button(other).clicked() {
                answer = Some(DialogAnswer::Other(index));
            }
        }
        if ui.button(cancel).clicked() {
            answer = Some(DialogAnswer::Cancel);
        }
    });
    answer
}

/// What the user did in a text field in this frame.
pub struct Typing {
    pub changed: bool,
    /// They pressed Enter.
    pub entered: bool,
}

/// A dialog's one text field, which has the focus unless a button does. `name` is for screen readers.
pub fn only_field(ui: &mut Ui, name: &str, text: &mut String, hint: &str) -> Typing {
    let field = TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY);
    let field = ui.add(field).accessible_name(name);
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    Typing { changed: field.changed(), entered }
}
