//! The keys, and the commands that they send.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::files::{FileAction, PictureTo};
use super::stills::Subject;
use super::{Command, Pane, Tool};
use crate::session::{Edit, StashEdit};

const fn key(modifiers: Modifiers, key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(modifiers, key)
}

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

/// A key with Shift stands before the same key without, which would otherwise take it.
pub const KEYS: &[(KeyboardShortcut, Command)] = &[
    (key(NONE, Key::Space), Command::PlayPause),
    (key(SHIFT, Key::ArrowRight), Command::Step(10)),
    (key(SHIFT, Key::ArrowLeft), Command::Step(-10)),
    (key(NONE, Key::ArrowRight), Command::Step(1)),
    (key(NONE, Key::ArrowLeft), Command::Step(-1)),
    (key(NONE, Key::PageDown), Command::Step(100)),
    (key(NONE, Key::PageUp), Command::Step(-100)),
    (key(NONE, Key::Home), Command::Seek(0)),
    (key(NONE, Key::End), Command::SeekEnd),
    (key(NONE, Key::W), Command::SeekWorst),
    (key(SHIFT, Key::N), Command::SeekBreak { forward: false }),
    (key(NONE, Key::N), Command::SeekBreak { forward: true }),
    (key(NONE, Key::B), Command::Bookmark),
    (key(NONE, Key::M), Command::SecondCursor),
    (key(NONE, Key::ArrowUp), Command::ChangeSpeed(1)),
    (key(NONE, Key::ArrowDown), Command::ChangeSpeed(-1)),
    (key(NONE, Key::Plus), Command::Zoom { closer: true }),
    (key(NONE, Key::Equals), Command::Zoom { closer: true }),
    (key(NONE, Key::Minus), Command::Zoom { closer: false }),
    (key(NONE, Key::F), Command::Fit),
    (key(NONE, Key::C), Command::FollowCar),
    (key(NONE, Key::T), Command::SwitchAxis),
    (key(NONE, Key::G), Command::DropGhost),
    (key(CTRL, Key::T), Command::AutoTune),
    (key(NONE, Key::D), Command::Tool(Tool::Route)),
    (key(NONE, Key::E), Command::Tool(Tool::Edit(None))),
    (key(NONE, Key::Delete), Command::DeleteSelected),
    (key(NONE, Key::Escape), Command::Escape),
    (key(NONE, Key::H), Command::Pane(Pane::HeatMap)),
    (key(CTRL, Key::O), Command::Browse(FileAction::Open)),
    (key(CTRL, Key::L), Command::TypePath(FileAction::Open)),
    (key(CTRL_SHIFT, Key::S), Command::Browse(FileAction::Save { road_inside: false })),
    (key(CTRL, Key::S), Command::Save),
    (key(NONE, Key::S), Command::Edit(Edit::Stash(StashEdit::Push))),
    (key(CTRL, Key::I), Command::Browse(FileAction::Import)),
    (key(CTRL, Key::V), Command::AskForPaste),
    (key(CTRL, Key::E), Command::ShowExport),
    (key(CTRL_SHIFT, Key::P), Command::Picture(PictureTo::Clipboard, Some(Subject::Window))),
    (key(CTRL, Key::P), Command::Picture(PictureTo::File, Some(Subject::Window))),
    (key(SHIFT, Key::P), Command::Picture(PictureTo::Clipboard, None)),
    (key(NONE, Key::P), Command::Picture(PictureTo::File, None)),
    (key(SHIFT, Key::R), Command::Picture(PictureTo::Clipboard, Some(Subject::Card))),
    (key(NONE, Key::R), Command::Picture(PictureTo::File, Some(Subject::Card))),
    (key(NONE, Key::L), Command::CopyTuning),
    (key(SHIFT, Key::A), Command::Pin { note: false, at_m: None }),
    (key(NONE, Key::A), Command::Pin { note: true, at_m: None }),
    (key(CTRL_SHIFT, Key::Z), Command::Redo),
    (key(CTRL, Key::Y), Command::Redo),
    (key(CTRL, Key::Z), Command::Undo),
    (key(CTRL, Key::Q), Command::Quit),
    (key(CTRL, Key::Plus), Command::Scale(1)),
    (key(CTRL, Key::Equals), Command::Scale(1)),
    (key(CTRL, Key::Minus), Command::Scale(-1)),
    (key(CTRL, Key::Num0), Command::Scale(0)),
    (key(CTRL, Key::K), Command::ShowPalette),
    (key(NONE, Key::F1), Command::ShowKeys),
];

impl Command {
    /// Its first key, as this system writes it.
    pub fn key_text(&self, ctx: &egui::Context) -> Option<String> {
        KEYS.iter()
            .find(|(_, command)| command == self)
            .map(|(shortcut, _)| ctx.format_shortcut(shortcut))
    }

    /// The commands whose keys were pressed, in the order pressed. A text field keeps every key
    /// that it can use, and any other focused control keeps the plain ones.
    pub fn pressed(ctx: &egui::Context) -> Vec<Self> {
        let (typing, focused) = (ctx.text_edit_focused(), ctx.egui_wants_keyboard_input());
        let in_menu = egui::Popup::is_any_open(ctx);
        let free = |(shortcut, command): &&(KeyboardShortcut, Self)| match command {
            // The system turns that key into a paste by itself.
            Self::AskForPaste => false,
            Self::Undo | Self::Redo | Self::Zoom { .. } | Self::DeleteSelected => !typing,
            // A menu closes by it.
            Self::Escape => !focused && !in_menu,
            _ => shortcut.modifiers.command || !focused,
        };
        let mut commands = Vec::new();
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                if let (egui::Event::Paste(text), false) = (event, typing) {
                    commands.push(Self::Paste(text.clone()));
                }
                let egui::Event::Key { key, modifiers, pressed: true, .. } = event else {
                    return true;
                };
                let matches = |(shortcut, _): &&(KeyboardShortcut, Self)| {
                    shortcut.logical_key == *key && modifiers.matches_logically(shortcut.modifiers)
                };
                let found = KEYS.iter().find(matches).filter(free);
                commands.extend(found.map(|(_, command)| command.clone()));
                found.is_none()
            });
        });
        commands
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_hidden_by_an_earlier_one() {
        for (place, (later, command)) in KEYS.iter().enumerate() {
            let hides = |(earlier, _): &(KeyboardShortcut, Command)| {
                earlier.logical_key == later.logical_key
                    && later.modifiers.matches_logically(earlier.modifiers)
            };
            assert!(!KEYS[..place].iter().any(hides), "{command:?}");
        }
    }
}
