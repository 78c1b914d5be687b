//! What went wrong, and what to change.

use egui::{Button, CursorIcon, Frame, Label, RichText, Sense, Ui};

use crate::app::theme::{self, Palette};
use crate::app::widgets::{caption, section};
use crate::app::{Command, Workspace};
use crate::diagnosis::{Finding, FindingKind};
use crate::session::Edit;
use crate::vehicle::Preset;

pub fn findings(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let found = work.driven().map_or(&[][..], |driven| &driven.findings);
    let harmful = found.iter().take_while(|finding| finding.does_harm()).count();
    let count = if harmful == 0 { "none".into() } else { harmful.to_string() };
    let mut hovered = None;
    section(ui, "Findings", &count, true, |ui| {
        for index in 0..harmful {
            if card(ui, work, found, index, commands) {
                hovered = Some(index);
            }
        }
        if harmful < found.len() {
            section(ui, "Minor findings", &(found.len() - harmful).to_string(), false, |ui| {
                for index in harmful..found.len() {
                    card(ui, work, found, index, commands);
                }
            });
        }
        if let Some(margin) = work.margin().filter(|margin| margin.is_of_pass) {
            ui.label(caption(margin.sentence()));
        }
    });
    if hovered != work.previews.remedy {
        commands.push(Command::Preview(hovered));
    }
    ui.separator();
}

/// Draws the finding at `index`, and says whether the pointer is on its remedy.
fn card(
    ui: &mut Ui,
    work: &Workspace,
    found: &[Finding],
    index: usize,
    commands: &mut Vec<Command>,
) -> bool {
    let finding = &found[index];
    let colour = Palette::of(ui).severity(finding.severity);
    let frame = Frame::new().fill(colour.gamma_multiply(0.09)).corner_radius(4).inner_margin(7);
    let card = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        let title = RichText::new(finding.kind.title).font(theme::bold(12.0)).color(colour);
        let title = ui.add(Label::new(title).sense(Sense::click()));
        let message = RichText::new(&finding.message).size(11.5);
        let message = ui.add(Label::new(message).sense(Sense::click()));
        if (title | message).on_hover_cursor(CursorIcon::PointingHand).clicked() {
            commands.push(Command::Seek(next_place(finding, work.view.frame)));
        }
        what_helps(ui, work, found, index, commands)
    });
    card.inner
}

/// Where the finding is worst or, from one of its places, the next of them.
fn next_place(finding: &Finding, cursor: usize) -> usize {
    match finding.frames.iter().position(|&frame| frame == cursor) {
        Some(here) => finding.frames[(here + 1) % finding.frames.len()],
        None => finding.frame,
    }
}

/// Draws a finding's remedy or its advice, and says whether the pointer is on the remedy.
fn what_helps(
    ui: &mut Ui,
    work: &Workspace,
    found: &[Finding],
    index: usize,
    commands: &mut Vec<Command>,
) -> bool {
    let finding = &found[index];
    if finding.kind == FindingKind::TRACK_TOO_SMALL {
        if ui.button("Use the small car, rc10").clicked() {
            commands.push(Edit::Preset(Preset::Rc10).into());
        }
        return false;
    }
    let Some(((remedy, _), run)) = work.cure(index).zip(work.run()) else {
        if work.searching() && finding.does_harm() {
            ui.label(caption("Looking for a remedy…"));
        } else if let Some(advice) = finding.advice {
            ui.label(caption(advice));
        }
        return false;
    };
    // The small car's button stands in place of that finding's remedy.
    let offers_it = |&earlier: &usize| {
        found[earlier].kind != FindingKind::TRACK_TOO_SMALL
            && work.cure(earlier).is_some_and(|(other, _)| other == remedy)
    };
    if let Some(earlier) = (0..index).find(offers_it) {
        ui.label(caption(format!("The remedy for {} cures this too.", found[earlier].kind.title)));
        return false;
    }

    let action = RichText::new(remedy.action()).size(11.5).color(Palette::of(ui).accent);
    let button = ui.add(Button::new(action).wrap());
    let mut effect = format!("Then: {}.", remedy.effect(&run.summary.ending));
    if remedy.upgrade {
        effect += " It is an upgrade, which the stock component lacks.";
    }
    ui.label(caption(effect));
    if button.clicked() {
        commands.push(Edit::remedy(remedy).into());
    }
    button.hovered() || button.has_focus()
}
