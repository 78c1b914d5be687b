//! The road editor's controls, for the point or the segment that is selected.

use egui::{Button, ComboBox, Grid, Ui};

use crate::app::files::FileAction;
use crate::app::tools::{Selection, Tool};
use crate::app::widgets::{
    caption, command_buttons, heading, in_digits, place_fields, split_row, typed_field,
    typed_number,
};
use crate::app::{Command, Workspace};
use crate::formats::road_export::RoadForm;
use crate::road::{CurveKind, Leg, Network, RoadEdit, Survey, Traffic, Width};

pub fn editor(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let Tool::Edit(_) = work.tool else { return };
    let scenario = &work.session().scenario;
    let (graph, treatment) = (
        scenario.network.graph(),
        scenario.route.treatment(&scenario.network, scenario.setup.vehicle.size()),
    );
    let done = |ui: &mut Ui| {
        commands.extend(
            ui.add(Button::new("Done").small().selected(true))
                .clicked()
                .then_some(Command::Tool(Tool::Look)),
        )
    };
    split_row(ui, 20.0, done, |ui| _ = ui.label(heading(ui, "Edit the road")));
    if treatment.survey == Survey::Game {
        ui.label(caption("The first change makes a copy, which no longer reloads. Your level is never written to."));
    }

    let mut edits = Vec::new();
    match work.tool.selection(graph) {
        Some(Selection::Point(point)) => {
            self::point(ui, &scenario.network, point, treatment.width_scale, &mut edits)
        }
        Some(Selection::Segment(segment)) => {
            self::segment(ui, &scenario.network, segment, treatment.width_scale, &mut edits)
        }
        None => {
            ui.horizontal(|ui| {
                ui.label("Every segment");
                edits.extend(
                    curve_list(ui, "Curve of every segment", None)
                        .map(|kind| RoadEdit::Curve(None, kind)),
                );
            });
        }
    }
    commands.extend(edits.into_iter().map(Command::EditRoad));
    let mut compare = work.view.compare_curves;
    commands.extend(
        ui.checkbox(&mut compare, Command::CompareCurves.title())
            .changed()
            .then_some(Command::CompareCurves),
    );
    command_buttons(ui, [Command::Browse(FileAction::Road(RoadForm::Json))], commands);
    ui.separator();
}

fn length(ui: &mut Ui, name: &str, value_m: f64) -> Option<f64> {
    ui.label(caption(name));
    typed_number(&typed_field(ui, name, &in_digits(value_m, 4), "m", 70.0)?)
}

fn width(ui: &mut Ui, Width { left_m, right_m }: Width) -> Option<Width> {
    let (left, right) = (length(ui, "Left width", left_m), length(ui, "Right width", right_m));
    ui.end_row();
    left.or(right)?;
    Some(Width { left_m: left.unwrap_or(left_m), right_m: right.unwrap_or(right_m) })
        .filter(|width| width.is_valid())
}

fn buttons(ui: &mut Ui, offered: &[(&str, RoadEdit)], edits: &mut Vec<RoadEdit>) {
    ui.horizontal(|ui| {
        edits.extend(
            offered.iter().filter(|(name, _)| ui.button(*name).clicked()).map(|(_, edit)| *edit),
        )
    });
}

fn point(
    ui: &mut Ui,
    network: &Network,
    point: usize,
    width_scale: f64,
    edits: &mut Vec<RoadEdit>,
) {
    let (graph, convention) = (network.graph(), network.convention);
    let position = graph.points[point].position;
    ui.label(format!("Point {}", graph.points[point].name()));
    ui.horizontal(|ui| {
        edits.extend(
            place_fields(ui, "", &convention, position).map(|to| RoadEdit::Move { point, to }),
        )
    });
    Grid::new(("point", point)).spacing([5.0, 3.0]).min_col_width(64.0).show(ui, |ui| {
        edits.extend(
            length(ui, "Height", position.z)
                .map(|z| RoadEdit::Move { point, to: position.with_z(z) }),
        );
        ui.end_row();
        edits.extend(
            width(ui, graph.width_at(point).scaled(width_scale))
                .map(|width| RoadEdit::WidthAt(point, width)),
        );
    });
    let offered =
        [("Close the loop", RoadEdit::CloseLoop(point)), ("Delete", RoadEdit::DeletePoint(point))];
    let closed = graph.points[point]
        .segments
        .first()
        .and_then(|&segment| network.road_of(segment))
        .is_some_and(|road| road.closed);
    buttons(ui, &offered[usize::from(closed)..], edits);
}

fn segment(
    ui: &mut Ui,
    network: &Network,
    index: usize,
    width_scale: f64,
    edits: &mut Vec<RoadEdit>,
) {
    let graph = network.graph();
    let segment = &graph.segments[index];
    let name = segment
        .label
        .as_ref()
        .map(|label| &label.name[..])
        .filter(|name| !name.is_empty())
        .unwrap_or("Segment");
    let limit = segment.label.as_ref().and_then(|label| label.speed_limit_kmh).map(|kmh| {
        format!(
            ", {}",
            crate::app::widgets::speed_unit(ui.ctx()).text(kmh / crate::math::KMH_PER_MPS, 0)
        )
    });
    let traffic = match segment.traffic() {
        Traffic::Both => "",
        Traffic::Forward | Traffic::Backward => ", one way",
        Traffic::None => ", not for cars",
    };
    ui.label(format!(
        "{name}: {:.1} m{traffic}{}",
        graph.segment_length_m(index),
        limit.unwrap_or_default()
    ));
    Grid::new(("segment", index)).spacing([5.0, 3.0]).min_col_width(64.0).show(ui, |ui| {
        edits.extend(
            width(ui, segment.width_at(0.5).scaled(width_scale))
                .map(|width| RoadEdit::WidthOf(index, width)),
        );
    });
    ui.horizontal(|ui| {
        ui.label(caption("Curve"));
        edits.extend(
            curve_list(ui, "Curve", Some(CurveKind::of(&segment.shape)))
                .map(|kind| RoadEdit::Curve(Some(index), kind)),
        );
    });
    for (name, backwards) in [("Start handle", false), ("End handle", true)]
        .into_iter()
        .filter(|_| CurveKind::of(&segment.shape) == CurveKind::Tangents)
    {
        let leg = Leg { segment: index, backwards };
        ui.label(caption(name));
        let typed = ui
            .horizontal(|ui| place_fields(ui, name, &network.convention, graph.handle(leg)))
            .inner;
        edits.extend(typed.map(|to| RoadEdit::Handle { leg, to: to.truncate(), in_line: false }));
    }
    let trace = graph.trace(index);
    let near = trace[(trace.len() - 1) / 2].midpoint(trace[trace.len() / 2]).truncate();
    buttons(
        ui,
        &[
            ("Split", RoadEdit::Split { segment: index, near }),
            ("Reverse it", RoadEdit::Reverse(index)),
            ("Delete", RoadEdit::DeleteSegment(index)),
        ],
        edits,
    );
}

fn curve_list(ui: &mut Ui, name: &str, now: Option<CurveKind>) -> Option<CurveKind> {
    let list = ComboBox::from_id_salt(name)
        .selected_text(now.map_or("Set the curve", CurveKind::name))
        .show_ui(ui, |ui| {
            CurveKind::ALL
                .iter()
                .copied()
                .filter(|&kind| ui.selectable_label(now == Some(kind), kind.name()).clicked())
                .last()
        });
    list.response.accessible_name(name);
    list.inner.flatten()
}
