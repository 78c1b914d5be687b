//! Tunings that are kept under names, and how they compare.

use egui::{Grid, Id, Label, RichText, Ui};
use lucide_icons::Icon;

use crate::app::theme::Palette;
use crate::app::widgets::{
    caption, command_button, command_icon, section, split_row, swatch, typed_field,
};
use crate::app::{Command, Workspace};
use crate::jobs::Driven;
use crate::session::{Edit, Stash, StashEdit};
use crate::sim::Run;
use crate::telemetry::Outcome;

pub fn stash(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let stashes = &work.session().stashes;
    let count = if stashes.is_empty() { String::new() } else { stashes.len().to_string() };
    section(ui, "Stash", &count, false, |ui| {
        command_button(ui, Command::AskToStash, commands);
        if stashes.is_empty() {
            ui.label(caption("Press S to keep this tuning, then tick it to compare."));
        }
        for (index, stash) in stashes.iter().enumerate() {
            ui.push_id(Id::unique(("stash", index)), |ui| row(ui, index, stash, commands));
        }
        if let Some(driven) = work.driven().filter(|driven| !driven.stashes.is_empty()) {
            figures(ui, driven);
            differing_values(ui, driven);
        }
    });
}

fn row(ui: &mut Ui, index: usize, stash: &Stash, commands: &mut Vec<Command>) {
    let mut shown = stash.shown;
    let mut renamed = None;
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
        let field = format!("Name of stash {}", index + 1);
        renamed = typed_field(ui, &field, &stash.name, "", ui.available_width() - 4.0);
    });
    if let Some(name) = renamed {
        commands.push(Edit::Stash(StashEdit::Rename(index, name)).into());
    }
    if shown != stash.shown {
        commands.push(Edit::Stash(StashEdit::Show(index, shown)).into());
    }
}

/// The time and the errors of this run and of each ticked stash.
fn figures(ui: &mut Ui, driven: &Driven) {
    let grid = Grid::new("metrics").spacing([8.0, 1.0]).min_col_width(0.0).min_row_height(15.0);
    grid.show(ui, |ui| {
        for title in ["", "time", "worst", "rms"] {
            ui.label(caption(title));
        }
        ui.end_row();
        ui.label(caption("Now"));
        figures_of(ui, &driven.run);
        for stash in &driven.stashes {
            swatch(ui, Palette::of(ui).stash(stash.number));
            figures_of(ui, &stash.run);
        }
    });
}

fn figures_of(ui: &mut Ui, run: &Run) {
    let time = if run.summary.ending.outcome == Outcome::Finished {
        format!("{:.2} s", run.summary.ending.time_s)
    } else {
        "fails".into()
    };
    ui.label(RichText::new(time).small()).on_hover_text(run.summary.ending.outcome.title());
    if let Some(errors) = run.summary.errors {
        for error_m in [errors.max_m, errors.rms_m] {
            ui.label(RichText::new(format!("{error_m:.2} m")).small());
        }
    }
    ui.end_row();
}

/// For each ticked stash, the values that are not the current ones.
fn differing_values(ui: &mut Ui, driven: &Driven) {
    let now = &driven.run.scenario.setup.tuning;
    for stash in &driven.stashes {
        let colour = Palette::of(ui).stash(stash.number);
        ui.add(Label::new(RichText::new(&stash.name).small().color(colour)).truncate());
        let stashed = &stash.run.scenario.setup.tuning;
        if stashed == now {
            ui.label(caption("The same as now"));
        }
        if stashed.name() != now.name() {
            ui.label(caption(format!("The driver {}, now {}", stashed.name(), now.name())));
            continue;
        }
        if !stashed.has_driver_of(now) {
            ui.label(caption("Another text of this driver"));
        }
        for (spec, theirs) in stashed.changes_from(now) {
            let ours = now.get(spec).map(|ours| format!(", now {ours}")).unwrap_or_default();
            ui.label(caption(format!("{} {theirs}{ours}", spec.name)));
        }
    }
}
