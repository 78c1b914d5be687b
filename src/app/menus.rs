//! The menus as data. The menu bar draws them, and the palette searches them.

use std::path::PathBuf;

use egui::ThemePreference;

use super::files::FileAction;
use super::stills::Subject;
use super::{Command, Pane, Prop, Tool, Workspace};
use crate::formats::road_export::RoadForm;
use crate::math::SpeedUnit;
use crate::session::Edit;
use crate::session::{Against, Sample};

pub enum Entry {
    Item(Command),
    Menu(&'static str, Vec<Entry>),
    Line,
}

impl Entry {
    /// Every command in it, each with the name of the menu that it stands in.
    pub fn commands(self, within: &'static str) -> Vec<(&'static str, Command)> {
        match self {
            Self::Item(command) => vec![(within, command)],
            Self::Menu(name, entries) => {
                entries.into_iter().flat_map(|entry| entry.commands(name)).collect()
            }
            Self::Line => Vec::new(),
        }
    }
}

fn items(commands: impl IntoIterator<Item = Command>) -> Vec<Entry> {
    commands.into_iter().map(Entry::Item).collect()
}

fn submenu(name: &'static str, commands: impl IntoIterator<Item = Command>) -> Entry {
    Entry::Menu(name, items(commands))
}

/// With a line between each two groups.
fn menu<const N: usize>(name: &'static str, groups: [Vec<Entry>; N]) -> Entry {
    Entry::Menu(
        name,
        groups
            .into_iter()
            .flat_map(|group| [Entry::Line].into_iter().chain(group))
            .skip(1)
            .collect(),
    )
}

pub fn menus(work: &Workspace, recent: &[PathBuf]) -> [Entry; 6] {
    let item = Entry::Item;
    let stashes = work.session().stashes.iter().map(|stash| Against::Stash(stash.name.clone()));
    let against =
        [Against::Usual, Against::InGame].into_iter().chain(stashes).chain([Against::Nothing]);
    let plots = work.view.charts.iter().flat_map(|&chart| Command::pictures(Subject::Plot(chart)));
    let [save_card, copy_card] = Command::pictures(Subject::Card).map(item);
    [
        menu(
            "File",
            [
                vec![
                    item(Command::Browse(FileAction::Open)),
                    item(Command::TypePath(FileAction::Open)),
                    submenu("Recent", recent.iter().cloned().map(Command::OpenPath)),
                    submenu("Samples", Sample::ALL.iter().copied().map(Command::OpenSample)),
                ],
                items([
                    Command::Save,
                    Command::Browse(FileAction::Save { road_inside: false }),
                    Command::Browse(FileAction::Save { road_inside: true }),
                ]),
                items([
                    Command::Browse(FileAction::Import),
                    Command::Browse(FileAction::Log),
                    Command::ShowExport,
                ]),
                items(RoadForm::ALL.iter().map(|&form| Command::Browse(FileAction::Road(form)))),
                items([Command::Quit]),
            ],
        ),
        menu(
            "Edit",
            [
                items([Command::Undo, Command::Redo, Command::AskForPaste]),
                items(
                    [Tool::Route, Tool::Place(Prop::Zone), Tool::Edit(None), Tool::Draw(None)]
                        .map(Command::Tool),
                ),
            ],
        ),
        menu(
            "View",
            [
                items([
                    Command::Fit,
                    Command::FollowCar,
                    Command::SeekWorst,
                    Command::SwitchAxis,
                    Command::DropGhost,
                ]),
                items([SpeedUnit::Kmh, SpeedUnit::Mph].map(Command::Speeds)),
                items([1, -1, 0].map(Command::Scale)),
                items(
                    [ThemePreference::Dark, ThemePreference::Light, ThemePreference::System]
                        .map(Command::Theme),
                ),
            ],
        ),
        menu(
            "Tune",
            [
                items(
                    [Command::AutoTune, Command::ShowTuneOptions]
                        .into_iter()
                        .chain([Pane::HeatMap, Pane::TradeOff, Pane::Table].map(Command::Pane)),
                ),
                items([
                    Command::AskToStash,
                    Edit::BackToInGame.into(),
                    Edit::PinInGame.into(),
                    Edit::StockDefaults.into(),
                ]),
            ],
        ),
        menu(
            "Share",
            [
                vec![
                    save_card,
                    copy_card,
                    submenu("Compare the card with", against.map(Command::CompareWith)),
                    item(Command::CopyTuning),
                ],
                items([Subject::Window, Subject::Map].into_iter().flat_map(Command::pictures))
                    .into_iter()
                    .chain([submenu("A plot", plots)])
                    .collect(),
                items([Command::Browse(FileAction::Clip), Command::Browse(FileAction::Report)]),
                items([true, false].map(|note| Command::Pin { note, at_m: None })),
            ],
        ),
        menu("Help", [items([Command::ShowPalette, Command::ShowKeys])]),
    ]
}
