//! The menus as data. The menu bar draws them, and the palette searches them.

use std::path::PathBuf;

use egui::ThemePreference;

use super::files::{FileAction, PictureTo};
use super::stills::Subject;
use super::{Command, Pane, Prop, Tool, Workspace};
use crate::formats::road_export::RoadForm;
use crate::math::SpeedUnit;
use crate::session::Edit;
use crate::session::{Against, Sample};

use MenuEntry::{Item, Menu, Separator};

/// One line of a menu.
pub enum MenuEntry {
    /// It sends a command, whose title it has.
    Item(Command),
    /// It opens a menu of this name.
    Menu(&'static str, Vec<MenuEntry>),
    Separator,
    /// It says which version of the program this is.
    Version,
}

impl MenuEntry {
    /// Every command in it, each with the name of the menu that it stands in.
    pub fn commands(self, within: &'static str) -> Vec<(&'static str, Command)> {
        match self {
            Self::Item(command) => vec![(within, command)],
            Self::Menu(name, entries) => {
                entries.into_iter().flat_map(|entry| entry.commands(name)).collect()
            }
            Self::Separator | Self::Version => Vec::new(),
        }
    }
}

/// The menus of the menu bar, from the left.
pub fn menus(work: &Workspace, recent: &[PathBuf]) -> [MenuEntry; 6] {
    [file_menu(recent), edit_menu(), view_menu(), tune_menu(), share_menu(work), help_menu()]
}

fn submenu(name: &'static str, commands: impl IntoIterator<Item = Command>) -> MenuEntry {
    Menu(name, commands.into_iter().map(Item).collect())
}

fn file_menu(recent: &[PathBuf]) -> MenuEntry {
    let mut entries = vec![
        Item(Command::Browse(FileAction::Open)),
        Item(Command::TypePath(FileAction::Open)),
        submenu("Recent", recent.iter().cloned().map(Command::OpenPath)),
        submenu("Samples", Sample::ALL.iter().copied().map(Command::OpenSample)),
        Separator,
        Item(Command::Save),
        Item(Command::Browse(FileAction::Save { road_inside: false })),
        Item(Command::Browse(FileAction::Save { road_inside: true })),
        Separator,
        Item(Command::Browse(FileAction::DraftDriver)),
        Item(Command::Browse(FileAction::Import)),
        Item(Command::Browse(FileAction::Log)),
        Item(Command::ShowExport),
        Separator,
    ];
    for &form in RoadForm::ALL {
        entries.push(Item(Command::Browse(FileAction::Road(form))));
    }
    entries.extend([Separator, Item(Command::Quit)]);
    Menu("File", entries)
}

fn edit_menu() -> MenuEntry {
    let entries = vec![
        Item(Command::Undo),
        Item(Command::Redo),
        Item(Command::AskForPaste),
        Separator,
        Item(Command::Tool(Tool::Route)),
        Item(Command::Tool(Tool::Place(Prop::Zone))),
        Item(Command::Tool(Tool::Edit(None))),
        Item(Command::Tool(Tool::Draw(None))),
        Separator,
        Item(Command::Browse(FileAction::OpenDriver)),
        Item(Command::ShowCode(None)),
    ];
    Menu("Edit", entries)
}

fn view_menu() -> MenuEntry {
    let entries = vec![
        Item(Command::Fit),
        Item(Command::FollowCar),
        Item(Command::SeekWorst),
        Item(Command::SwitchAxis),
        Item(Command::DropGhost),
        Separator,
        Item(Command::Speeds(SpeedUnit::Kmh)),
        Item(Command::Speeds(SpeedUnit::Mph)),
        Separator,
        Item(Command::Scale(1)),
        Item(Command::Scale(-1)),
        Item(Command::Scale(0)),
        Separator,
        Item(Command::Theme(ThemePreference::Dark)),
        Item(Command::Theme(ThemePreference::Light)),
        Item(Command::Theme(ThemePreference::System)),
    ];
    Menu("View", entries)
}

fn tune_menu() -> MenuEntry {
    let entries = vec![
        Item(Command::AutoTune),
        Item(Command::ShowTuneOptions),
        Item(Command::Pane(Pane::HeatMap)),
        Item(Command::Pane(Pane::TradeOff)),
        Item(Command::Pane(Pane::Table)),
        Separator,
        Item(Command::AskToStash),
        Item(Edit::BackToInGame.into()),
        Item(Edit::PinInGame.into()),
        Item(Edit::StockDefaults.into()),
    ];
    Menu("Tune", entries)
}

fn share_menu(work: &Workspace) -> MenuEntry {
    let stashes = work.session().stashes.iter().map(|stash| Against::Stash(stash.name.clone()));
    let against =
        [Against::Usual, Against::InGame].into_iter().chain(stashes).chain([Against::Nothing]);
    let plots = work.view.charts.iter().flat_map(|&chart| Command::pictures(Subject::Plot(chart)));
    let save = |subject| Item(Command::Picture(PictureTo::File, Some(subject)));
    let copy = |subject| Item(Command::Picture(PictureTo::Clipboard, Some(subject)));
    let entries = vec![
        save(Subject::Card),
        copy(Subject::Card),
        submenu("Compare the card with", against.map(Command::CompareWith)),
        Item(Command::CopyTuning),
        Separator,
        save(Subject::Window),
        copy(Subject::Window),
        save(Subject::Map),
        copy(Subject::Map),
        submenu("A plot", plots),
        Separator,
        Item(Command::Browse(FileAction::Clip)),
        Item(Command::Browse(FileAction::Report)),
        Item(Command::ShareCode),
        Separator,
        Item(Command::Pin { note: true, at_m: None }),
        Item(Command::Pin { note: false, at_m: None }),
    ];
    Menu("Share", entries)
}

fn help_menu() -> MenuEntry {
    Menu("Help", vec![Item(Command::ShowPalette), Item(Command::ShowKeys), MenuEntry::Version])
}
