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
    let mut hovered = None;
    section(
        ui,
        "Findings",
        &if harmful == 0 { "none".into() } else { harmful.to_string() },
        true,
        |ui| {
            for (index, finding) in found.iter().enumerate().take(harmful) {
                if card(ui, work, index, finding, commands) {
                    hovered = Some(index);
                }
            }
            if harmful < found.len() {
                section(ui, "Minor findings", &(found.len() - harmful).to_string(), false, |ui| {
                    found
                        .iter()
                        .enumerate()
                        .skip(harmful)
                        .for_each(|(index, finding)| _ = card(ui, work, index, finding, commands));
                });
            }
        },
    );
    if hovered != work.previews.remedy {
        commands.push(Command::Preview(hovered));
    }
    ui.separator();
}

/// Says whether the pointer is on its remedy.
fn card(
    ui: &mut Ui,
    work: &Workspace,
    index: usize,
    finding: &Finding,
    commands: &mut Vec<Command>,
) -> bool {
    let colour = Palette::of(ui).severity(finding.severity);
    let card = Frame::new()
        .fill(colour.gamma_multiply(0.09))
        .corner_radius(4)
        .inner_margin(7)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 3.0;
            let title = ui.add(
                Label::new(RichText::new(finding.kind.title).font(theme::bold(12.0)).color(colour))
                    .sense(Sense::click()),
            );
            let text = ui
                .add(Label::new(RichText::new(&finding.message).size(11.5)).sense(Sense::click()));
            if (title | text).on_hover_cursor(CursorIcon::PointingHand).clicked() {
                // A further click goes on to its next place.
                let here = finding.frames.iter().position(|&frame| frame == work.view.frame);
                commands.push(Command::Seek(here.map_or(finding.frame, |here| {
                    finding.frames[(here + 1) % finding.frames.len()]
                })));
            }
            if finding.kind == FindingKind::TRACK_TOO_SMALL {
                commands.extend(
                    ui.button("Use the small car, rc10")
                        .clicked()
                        .then(|| Edit::Preset(Preset::Rc10).into()),
                );
                return false;
            }
            let offering = |remedy| {
                (0..index)
                    .find(|&earlier| work.cure(earlier).is_some_and(|(other, _)| other == remedy))
            };
            let earlier = work.cure(index).and_then(|(remedy, _)| offering(remedy));
            if let Some((earlier, driven)) = earlier.zip(work.driven()) {
                let title = driven.findings[earlier].kind.title;
                ui.label(caption(format!("The remedy for {title} cures this too.")));
                return false;
            }
            match work.cure(index).zip(work.run()) {
                Some(((remedy, _), run)) => {
                    let button = ui.add(
                        Button::new(
                            RichText::new(format!("Apply {}", remedy.changes()))
                                .size(11.5)
                                .color(Palette::of(ui).accent),
                        )
                        .wrap(),
                    );
                    let needs = if remedy.upgrade {
                        " It is an upgrade, which the stock component lacks."
                    } else {
                        ""
                    };
                    ui.label(caption(format!(
                        "Then: {}.{needs}",
                        remedy.effect(&run.summary.ending)
                    )));
                    commands.extend(button.clicked().then(|| Edit::remedy(remedy).into()));
                    return button.hovered() || button.has_focus();
                }
                None if work.searching() && finding.does_harm() => {
                    _ = ui.label(caption("Looking for a remedy…"))
                }
                None => _ = finding.advice.map(|advice| ui.label(caption(advice))),
            }
            false
        });
    card.inner
}
