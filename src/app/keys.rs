//! The keys, the commands that they send, and the gestures that are listed beside them.

use egui::{Event, Key, KeyboardShortcut, Modifiers};

use super::files::{FileAction, PictureTo};
use super::stills::Subject;
use super::{Command, Pane, Tool};

/// A key, and the command that it sends.
pub struct Binding {
    pub shortcut: KeyboardShortcut,
    pub command: Command,
}

/// Something that is done by hand, which the help lists beside the keys.
pub struct GestureHelp {
    pub what: &'static str,
    pub how: &'static str,
}

/// The keys and gestures for one kind of work.
pub struct KeyGroup {
    pub title: &'static str,
    pub keys: &'static [Binding],
    pub gestures: &'static [GestureHelp],
}

const fn key(modifiers: Modifiers, key: Key, command: Command) -> Binding {
    Binding { shortcut: KeyboardShortcut::new(modifiers, key), command }
}

const fn gesture(what: &'static str, how: &'static str) -> GestureHelp {
    GestureHelp { what, how }
}

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

/// A key with Shift stands before the same key without, which would otherwise take it.
pub const KEY_GROUPS: &[KeyGroup] = &[
    KeyGroup {
        title: "Playback",
        keys: &[
            key(NONE, Key::Space, Command::PlayPause),
            key(SHIFT, Key::ArrowRight, Command::Step(10)),
            key(SHIFT, Key::ArrowLeft, Command::Step(-10)),
            key(NONE, Key::ArrowRight, Command::Step(1)),
            key(NONE, Key::ArrowLeft, Command::Step(-1)),
            key(NONE, Key::PageDown, Command::Step(100)),
            key(NONE, Key::PageUp, Command::Step(-100)),
            key(NONE, Key::Home, Command::Seek(0)),
            key(NONE, Key::End, Command::SeekEnd),
            key(NONE, Key::ArrowUp, Command::ChangeSpeed(1)),
            key(NONE, Key::ArrowDown, Command::ChangeSpeed(-1)),
        ],
        gestures: &[gesture("Go to a place", "Click the trail or a plot")],
    },
    KeyGroup {
        title: "Debugging and tuning",
        keys: &[
            key(NONE, Key::W, Command::SeekWorst),
            key(SHIFT, Key::N, Command::SeekBreak { forward: false }),
            key(NONE, Key::N, Command::SeekBreak { forward: true }),
            key(NONE, Key::B, Command::Bookmark),
            key(NONE, Key::M, Command::SecondCursor),
            key(NONE, Key::S, Command::AskToStash),
            key(NONE, Key::G, Command::DropGhost),
            key(NONE, Key::H, Command::Pane(Pane::HeatMap)),
            key(CTRL, Key::T, Command::AutoTune),
        ],
        gestures: &[],
    },
    KeyGroup {
        title: "Map and plots",
        keys: &[
            key(NONE, Key::Plus, Command::Zoom { closer: true }),
            key(NONE, Key::Equals, Command::Zoom { closer: true }),
            key(NONE, Key::Minus, Command::Zoom { closer: false }),
            key(NONE, Key::F, Command::Fit),
            key(NONE, Key::C, Command::FollowCar),
            key(NONE, Key::T, Command::SwitchAxis),
        ],
        gestures: &[
            gesture("Zoom the map or the plots", "Wheel"),
            gesture("Pan the map", "Drag"),
            gesture("Pan the plots", "Right-drag"),
            gesture("Show it all again", "Double-click"),
            gesture("Pan the map, and click its middle", "Arrows, Enter"),
        ],
    },
    KeyGroup {
        title: "Road and route",
        keys: &[
            key(NONE, Key::D, Command::Tool(Tool::Route)),
            key(NONE, Key::E, Command::Tool(Tool::Edit(None))),
            key(NONE, Key::Delete, Command::DeleteSelected),
            key(NONE, Key::Escape, Command::Escape),
        ],
        gestures: &[
            gesture("Set the start", "Drag the car"),
            gesture("Drag the car or a handle freely", "Shift+drag"),
            gesture("Join two points", "Shift+click"),
            gesture("Add a point", "Double-click"),
            gesture("Pin or remove a note or a stop", "Right-click"),
        ],
    },
    KeyGroup {
        title: "Files",
        keys: &[
            key(CTRL, Key::O, Command::Browse(FileAction::Open)),
            key(CTRL, Key::L, Command::TypePath(FileAction::Open)),
            key(CTRL_SHIFT, Key::S, Command::Browse(FileAction::Save { road_inside: false })),
            key(CTRL, Key::S, Command::Save),
            key(CTRL, Key::I, Command::Browse(FileAction::Import)),
            key(CTRL, Key::V, Command::AskForPaste),
            key(CTRL, Key::E, Command::ShowExport),
        ],
        gestures: &[],
    },
    KeyGroup {
        title: "Sharing",
        keys: &[
            key(CTRL_SHIFT, Key::P, Command::Picture(PictureTo::Clipboard, Some(Subject::Window))),
            key(CTRL, Key::P, Command::Picture(PictureTo::File, Some(Subject::Window))),
            key(SHIFT, Key::P, Command::Picture(PictureTo::Clipboard, None)),
            key(NONE, Key::P, Command::Picture(PictureTo::File, None)),
            key(SHIFT, Key::R, Command::Picture(PictureTo::Clipboard, Some(Subject::Card))),
            key(NONE, Key::R, Command::Picture(PictureTo::File, Some(Subject::Card))),
            key(NONE, Key::L, Command::CopyTuning),
            key(SHIFT, Key::A, Command::Pin { note: false, at_m: None }),
            key(NONE, Key::A, Command::Pin { note: true, at_m: None }),
        ],
        gestures: &[],
    },
    KeyGroup {
        title: "General",
        keys: &[
            key(CTRL, Key::K, Command::ShowPalette),
            key(CTRL_SHIFT, Key::Z, Command::Redo),
            key(CTRL, Key::Y, Command::Redo),
            key(CTRL, Key::Z, Command::Undo),
            key(CTRL, Key::Plus, Command::Scale(1)),
            key(CTRL, Key::Equals, Command::Scale(1)),
            key(CTRL, Key::Minus, Command::Scale(-1)),
            key(CTRL, Key::Num0, Command::Scale(0)),
            key(NONE, Key::F1, Command::ShowKeys),
            key(CTRL, Key::Q, Command::Quit),
        ],
        gestures: &[gesture("Go to the next control", "Tab")],
    },
];

/// Every key, in the order in which they are tried.
pub fn bindings() -> impl Iterator<Item = &'static Binding> {
    KEY_GROUPS.iter().flat_map(|group| group.keys)
}

impl Binding {
    fn matches(&self, key: Key, modifiers: Modifiers) -> bool {
        self.shortcut.logical_key == key && modifiers.matches_logically(self.shortcut.modifiers)
    }
}

impl Command {
    /// Its first key, as this system writes it.
    pub fn key_text(&self, ctx: &egui::Context) -> Option<String> {
        let binding = bindings().find(|binding| binding.command == *self)?;
        Some(ctx.format_shortcut(&binding.shortcut))
    }

    /// The commands whose keys were pressed, in the order pressed. A text field keeps every key
    /// that it can use, and any other focused control keeps the plain ones.
    pub fn pressed(ctx: &egui::Context) -> Vec<Self> {
        let typing = ctx.text_edit_focused();
        let focused = ctx.egui_wants_keyboard_input();
        let in_menu = egui::Popup::is_any_open(ctx);
        let is_free = |binding: &Binding| match binding.command {
            // The system turns that key into a paste by itself.
            Self::AskForPaste => false,
            Self::Undo | Self::Redo | Self::Zoom { .. } | Self::DeleteSelected => !typing,
            // A menu closes by it.
            Self::Escape => !focused && !in_menu,
            _ => binding.shortcut.modifiers.command || !focused,
        };
        let mut commands = Vec::new();
        let mut consume = |event: &Event| match event {
            Event::Paste(text) if !typing => {
                commands.push(Self::Paste(text.clone()));
                false
            }
            // Some systems report AltGr, which types braces on many keyboards, as Ctrl and Alt.
            Event::Key { modifiers, .. } if typing && modifiers.alt => false,
            Event::Key { key, modifiers, pressed: true, .. } => {
                match bindings().find(|binding| binding.matches(*key, *modifiers)) {
                    Some(binding) if is_free(binding) => {
                        commands.push(binding.command.clone());
                        true
                    }
                    _ => false,
                }
            }
            _ => false,
        };
        ctx.input_mut(|input| input.events.retain(|event| !consume(event)));
        commands
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_hidden_by_an_earlier_one() {
        for (place, Binding { shortcut, command }) in bindings().enumerate() {
            let hides =
                |earlier: &Binding| earlier.matches(shortcut.logical_key, shortcut.modifiers);
            assert!(!bindings().take(place).any(hides), "{command:?}");
        }
    }
}
