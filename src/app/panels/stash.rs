//! Tunings that are kept under names, and how they compare.

use egui::{Grid, Id, Label, RichText, Ui};
use lucide_icons::Icon;

use crate::app::theme::Palette;
use crate::app::widgets::{caption, command_icon, section, split_row, swatch, typed_field};
use crate::app::{Command, Workspace};
use crate::params::Table;
use crate::session::{Edit, StashEdit};
use crate::sim::{Outcome, Run};

pub fn stash(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let stashes = &work.session().stashes;
    let count = if stashes.is_empty() { String::new() } else { stashes.len().to_string() };
    section(ui, "Stash", &count, false, |ui| {
        let add = Command::from(Edit::Stash(StashEdit::Push));
        commands.extend(ui.button(add.title()).clicked().then_some(add));
        if stashes.is_empty() {
            ui.label(caption("Press S to keep this tuning, then tick it to compare."));
        }
        for (index, stash) in stashes.iter().enumerate() {
            ui.push_id(Id::unique(("stash", index)), |ui| {
                let (mut shown, mut renamed) = (stash.shown, None);
                let buttons = |ui: &mut Ui| {
                    ui.spacing_mut().item_spacing.x = 1.0;
                    for (symbol, edit) in [
                        (Icon::Trash2, StashEdit::Drop(index)),
                        (Icon::ArchiveRestore, StashEdit::Pop(index)),
                        (Icon::Check, StashEdit::Apply(index)),
                    ] {
                        command_icon(ui, symbol, false, Edit::Stash(edit).into(), commands);
                    }
                };
                split_row(ui, 20.0, buttons, |ui| {
                    ui.checkbox(&mut shown, "")
                        .accessible_name(format!("Compare with {}", stash.name))
                        .on_hover_text("Drive it beside this run");
                    renamed = typed_field(
                        ui,
                        &format!("Name of stash {}", index + 1),
                        &stash.name,
                        "",
                        ui.available_width() - 4.0,
                    );
                });
                commands
                    .extend(renamed.map(|name| Edit::Stash(StashEdit::Rename(index, name)).into()));
                commands.extend(
                    (shown != stash.shown)
                        .then_some(Edit::Stash(StashEdit::Show(index, shown)).into()),
                );
            });
        }
        compare(ui, work);
    });
}

fn metrics(ui: &mut Ui, run: &Run) {
    let time = if run.ending.outcome == Outcome::Finished {
        format!("{:.2} s", run.ending.time_s)
    } else {
        "fails".into()
    };
    ui.label(RichText::new(time).small()).on_hover_text(run.ending.outcome.title());
    for error_m in run.errors.iter().flat_map(|errors| [errors.max_m, errors.rms_m]) {
        ui.label(RichText::new(format!("{error_m:.2} m")).small());
    }
    ui.end_row();
}

fn compare(ui: &mut Ui, work: &Workspace) {
    let Some(driven) = work.driven().filter(|driven| !driven.stashes.is_empty()) else { return };
    let palette = Palette::of(ui);
    Grid::new("metrics").spacing([8.0, 1.0]).min_col_width(0.0).min_row_height(15.0).show(
        ui,
        |ui| {
            ["", "time", "worst", "rms"].into_iter().for_each(|title| _ = ui.label(caption(title)));
            ui.end_row();
            ui.label(caption("Now"));
            metrics(ui, &driven.run);
            for stash in &driven.stashes {
                swatch(ui, palette.stash(stash.number));
                metrics(ui, &stash.run);
            }
        },
    );
    let now = &driven.run.scenario.setup.follower;
    for stash in &driven.stashes {
        ui.add(
            Label::new(RichText::new(&stash.name).small().color(palette.stash(stash.number)))
                .truncate(),
        );
        let differing: Vec<_> = stash
            .run
            .scenario
            .setup
            .follower
            .values()
            .zip(now.values())
            .filter(|(theirs, ours)| theirs.1 != ours.1)
            .collect();
        if differing.is_empty() {
            ui.label(caption("The same as now"));
        }
        for ((spec, theirs), (_, ours)) in differing {
            ui.label(caption(format!("{} {theirs}, now {ours}", spec.name)));
        }
    }
}
