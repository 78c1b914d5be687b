//! The choice of driver, and the way to its code.

use egui::{Button, ComboBox, Label, RichText, Sense, Ui};

use crate::app::files::FileAction;
use crate::app::theme::Palette;
use crate::app::widgets::{caption, command_button, heading, split_row};
use crate::app::{Command, Workspace};
use crate::driver::Tuning;
use crate::driver::file::DriverFile;
use crate::script::BuiltInDriver;
use crate::session::{DriverChoice, Edit};

/// People take "stock" to mean that it ships with Unreal, so this says that it does not.
const ABOUT_FOLLOWER: &str = "USplineFollowerComponent, a C++ component that some public projects \
                              share. It is not part of Unreal.";
const LIST_WIDTH: f32 = 320.0;

/// One row, and under it a line for what is wrong with the code, if anything is.
pub fn driver_row(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let session = work.session();
    let tuning = &session.scenario.setup.tuning;
    let mut chosen = Vec::new();
    let code_button = |ui: &mut Ui| {
        if session.draft.is_some() || tuning.as_file().is_some() {
            let button = ui.small_button("Code").on_hover_text("Read, change and debug its code");
            if button.clicked() {
                commands.push(Command::ShowCode(None));
            }
        }
    };
    split_row(ui, 20.0, code_button, |ui| {
        ui.label(heading(ui, "Driver"));
        let list = ComboBox::from_id_salt("driver")
            .width(ui.available_width())
            .height(f32::INFINITY)
            .truncate()
            .selected_text(tuning.name());
        let list = list.show_ui(ui, |ui| entries(ui, tuning, &mut chosen));
        list.response.accessible_name("Choice of driver").on_hover_text(about(tuning));
    });
    commands.append(&mut chosen);

    if let Some(draft) = &session.draft {
        if problem_link(ui, format!("{} has errors, and is not driven.", draft.name)) {
            commands.push(Command::ShowCode(None));
        }
    } else if let Some(fault) = work.driver_fault()
        && problem_link(ui, format!("Its code failed on {fault}."))
    {
        commands.push(Command::ShowFault);
    }
}

fn about(tuning: &Tuning) -> &'static str {
    match tuning.as_file() {
        None => ABOUT_FOLLOWER,
        Some(tuning) => {
            tuning.file().as_built_in().map_or("Your own code.", |driver| driver.summary)
        }
    }
}

fn entries(ui: &mut Ui, now: &Tuning, commands: &mut Vec<Command>) {
    ui.set_width(LIST_WIDTH);
    ui.spacing_mut().item_spacing.y = 1.0;
    // These come first, since a short window scrolls the end of the list out of view.
    ui.horizontal(|ui| {
        command_button(ui, Command::Browse(FileAction::OpenDriver), commands);
        command_button(ui, Command::ShowCode(None), commands);
    });
    ui.separator();
    let follower = Tuning::default();
    if entry(ui, now, follower.name(), ABOUT_FOLLOWER) {
        commands.push(Edit::from(DriverChoice::of(follower)).into());
    }
    for driver in BuiltInDriver::ALL {
        if entry(ui, now, driver.name, driver.summary) {
            commands.push(Edit::from(DriverChoice::of(DriverFile::built_in(driver))).into());
        }
    }
}

/// A driver's name over its law. It says whether it was picked in place of the driver `now`.
fn entry(ui: &mut Ui, now: &Tuning, name: &str, summary: &str) -> bool {
    let is_current = name == now.name();
    let clicked = ui.add(Button::selectable(is_current, name)).clicked();
    // A list justifies its text, which a plain column does not.
    ui.indent(name, |ui| ui.vertical(|ui| ui.add(Label::new(caption(summary)).wrap())));
    ui.add_space(3.0);
    clicked && !is_current
}

/// Says whether it was clicked.
fn problem_link(ui: &mut Ui, text: String) -> bool {
    let text = RichText::new(text).small().underline().color(Palette::of(ui).fail);
    let link = ui.add(Label::new(text).sense(Sense::click()));
    link.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
