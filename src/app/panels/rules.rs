//! What avoidance makes of the frame under the cursor: the row that fired, and why each other did not.

use egui::{Label, RichText, Ui};

use crate::app::files::FileAction;
use crate::app::theme::Palette;
use crate::app::widgets::{caption, section, split_row};
use crate::app::{Command, Workspace};
use crate::course::{Action, Rule, RuleMatch, Sighting};
use crate::formats::parameters::Form;
use crate::formats::rules_table;
use crate::telemetry::{Frame, Moment};

/// Why a rule did not fire.
fn why(rule: &Rule, verdict: RuleMatch) -> String {
    let metres = |cm: f32| format!("{} m", cm / 100.0);
    match verdict {
        RuleMatch::Fits => "an earlier row fired".into(),
        RuleMatch::TooNear => format!("nearer than {}", metres(rule.distance_cm[0])),
        RuleMatch::TooFar => format!("further than {}", metres(rule.distance_cm[1])),
        RuleMatch::TooNarrow => format!("narrower than {}", metres(rule.width_cm[0])),
        RuleMatch::TooWide => format!("wider than {}", metres(rule.width_cm[1])),
        RuleMatch::TooOblique => format!("slants over {}°", rule.max_angle_deg),
        RuleMatch::NoRoom => "no room to pass".into(),
        RuleMatch::TooLate => "too near to swerve".into(),
    }
}

/// It takes no room unless the driver avoids obstacles.
pub fn rules(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let Some(Moment { course, frame, .. }) = work.moment() else { return };
    let Some(avoidance) = work.run().and_then(|run| run.scenario.setup.avoidance()) else { return };
    let surroundings = &course.surroundings;
    let rules = &surroundings.scenery.rules;
    let seen = surroundings.sighting(&avoidance, frame.pose.position_m.into(), frame.facing());
    let avoider = frame.local.avoider();
    let fired = seen.and_then(|seen| Rule::fired(rules, &seen, &avoidance, &avoider));
    let palette = Palette::of(ui);

    section(ui, "Avoidance rules", frame.local.action.map_or("", Action::name), true, |ui| {
        ui.add(Label::new(caption(what_is_seen(seen, frame))).truncate());
        for (row, rule) in rules.iter().enumerate() {
            let fires = fired == Some(row);
            let result = match seen {
                _ if fires => {
                    caption(format!("fires: {}", rule.action.name())).color(palette.accent)
                }
                Some(seen) => caption(why(rule, rule.test(&seen, &avoidance, &avoider))),
                None => caption(rule.action.name()),
            };
            let name =
                RichText::new(&rule.name).color(if fires { palette.accent } else { palette.text });
            let right = |ui: &mut Ui| {
                ui.label(result);
            };
            split_row(ui, 16.0, right, |ui| {
                ui.add(Label::new(name).truncate());
            });
        }
        ui.horizontal(|ui| {
            if ui.small_button("Load rules…").clicked() {
                commands.push(Command::Browse(FileAction::Open));
            }
            if ui.small_button("Save rules…").clicked() {
                let text = rules_table::write(rules);
                commands.push(Command::Browse(FileAction::Export(Form::Rules, text)));
            }
        });
    });
    ui.separator();
}

fn what_is_seen(seen: Option<Sighting>, frame: &Frame) -> String {
    match seen {
        Some(seen) => {
            let face = if seen.is_corner() {
                "a corner".into()
            } else {
                format!("a wall at {:.0}°", seen.angle_deg())
            };
            let number = seen.obstacle + 1;
            format!(
                "Box {number}: {:.1} m away, {:.1} m wide, {face}",
                seen.distance_m(),
                seen.width_m()
            )
        }
        None if frame.local.action.is_some() => {
            "No hit. It finishes the pass that it began.".into()
        }
        None => "The probes hit nothing.".into(),
    }
}
