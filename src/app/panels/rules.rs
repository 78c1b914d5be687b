//! What Avoidance makes of the frame under the cursor: the row that fired, and why each other did not.

use egui::{Label, RichText, Ui};

use crate::app::files::FileAction;
use crate::app::theme::Palette;
use crate::app::widgets::{caption, section, split_row};
use crate::app::{Command, Workspace};
use crate::follower::{Rule, Verdict};
use crate::formats::parameters::Form;
use crate::formats::rules_table;

fn why(rule: &Rule, verdict: Verdict) -> String {
    let metres = |cm: f32| format!("{} m", cm / 100.0);
    match verdict {
        Verdict::Fits => "an earlier row fired".into(),
        Verdict::TooNear => format!("nearer than {}", metres(rule.distance_cm[0])),
        Verdict::TooFar => format!("further than {}", metres(rule.distance_cm[1])),
        Verdict::TooNarrow => format!("narrower than {}", metres(rule.width_cm[0])),
        Verdict::TooWide => format!("wider than {}", metres(rule.width_cm[1])),
        Verdict::TooOblique => format!("slants over {}°", rule.most_angle_deg),
        Verdict::NoRoom => "no room to pass".into(),
        Verdict::TooLate => "too near to swerve".into(),
    }
}

pub fn rules(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let Some((run, frame)) =
        work.run().zip(work.frame()).filter(|(run, _)| run.scenario.setup.follower.avoidance)
    else {
        return;
    };
    let (setup, rules, palette) =
        (&run.scenario.setup, &run.scenario.scenery.rules, Palette::of(ui));
    let seen = run.course.as_ref().and_then(|course| {
        course.surroundings.sighting(setup, frame.pose.position_m.into(), frame.facing())
    });
    section(
        ui,
        "Avoidance rules",
        frame.local.action.map_or("", |action| action.name()),
        true,
        |ui| {
            let unseen = if frame.local.action.is_some() {
                "No hit. It finishes the pass that it began."
            } else {
                "The probes hit nothing."
            };
            let sentence = seen.map_or(unseen.into(), |(index, seen)| {
                let face = if seen.is_corner() {
                    "a corner".into()
                } else {
                    format!("a wall at {:.0}°", seen.angle_deg())
                };
                format!(
                    "Box {}: {:.1} m away, {:.1} m wide, {face}",
                    index + 1,
                    seen.distance_m(),
                    seen.width_m()
                )
            });
            ui.add(Label::new(caption(sentence)).truncate());
            let fired = seen.and_then(|(_, seen)| {
                Rule::fired(rules, &seen, &setup.follower, &frame.local.avoider())
            });
            for (row, rule) in rules.iter().enumerate() {
                let verdict = match seen {
                    _ if fired == Some(row) => {
                        caption(format!("fires: {}", rule.action.name())).color(palette.accent)
                    }
                    Some((_, seen)) => caption(why(
                        rule,
                        rule.judge(&seen, &setup.follower, &frame.local.avoider()),
                    )),
                    None => caption(rule.action.name()),
                };
                let name = RichText::new(&rule.name).color(if fired == Some(row) {
                    palette.accent
                } else {
                    palette.text
                });
                split_row(
                    ui,
                    16.0,
                    |ui| _ = ui.label(verdict),
                    |ui| _ = ui.add(Label::new(name).truncate()),
                );
            }
            ui.horizontal(|ui| {
                commands.extend(
                    ui.small_button("Load rules…")
                        .clicked()
                        .then_some(Command::Browse(FileAction::Open)),
                );
                commands.extend(ui.small_button("Save rules…").clicked().then(|| {
                    Command::Browse(FileAction::Export(Form::Rules, rules_table::write(rules)))
                }));
            });
        },
    );
    ui.separator();
}
