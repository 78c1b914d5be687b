//! The road editor's controls, for the point or the segment that is selected.
//!
//! Every length here is in the unit of the road's file.

use egui::{ComboBox, Ui};

use crate::app::files::FileAction;
use crate::app::tools::{Selection, Tool};
use crate::app::widgets::{
    caption, chip, command_button, heading, length_field, place_fields, speed_unit, split_row,
};
use crate::app::{Command, Workspace};
use crate::formats::road_export::RoadForm;
use crate::math::KMH_PER_MPS;
use crate::road::{CurveKind, Leg, Network, RoadEdit, Survey, Traffic, Width};

/// The fields of lengths line up this far from the left.
const LABEL_WIDTH: f32 = 64.0;

/// It takes no room unless the road is being edited.
pub fn editor(ui: &mut Ui, work: &Workspace, commands: &mut Vec<Command>) {
    let Tool::Edit(_) = work.tool else { return };
    let scenario = &work.session().scenario;
    let network = &*scenario.network;
    let treatment = scenario.route.treatment(network, scenario.setup.vehicle.size());
    let done = |ui: &mut Ui| {
        if chip(ui, "Done", true).clicked() {
            commands.push(Command::Tool(Tool::Look));
        }
    };
    split_row(ui, 20.0, done, |ui| {
        ui.label(heading(ui, "Edit the road"));
    });
    if treatment.survey == Survey::Game {
        ui.label(caption(
            "The first change makes a copy, which no longer reloads. Your level is never written to.",
        ));
    }

    let mut panel = EditorPanel { network, width_scale: treatment.width_scale, commands };
    match work.tool.selection(network.graph()) {
        Some(Selection::Point(point)) => panel.point(ui, point),
        Some(Selection::Segment(segment)) => panel.segment(ui, segment),
        None => panel.whole_road(ui),
    }
    let mut compare = work.view.compare_curves;
    if ui.checkbox(&mut compare, Command::CompareCurves.title()).changed() {
        commands.push(Command::CompareCurves);
    }
    command_button(ui, Command::Browse(FileAction::Road(RoadForm::Json)), commands);
    ui.separator();
}

struct EditorPanel<'a> {
    network: &'a Network,
    /// What the stored widths are multiplied by, where they are assumed and the car is small.
    width_scale: f64,
    commands: &'a mut Vec<Command>,
}

impl EditorPanel<'_> {
    fn send(&mut self, edit: RoadEdit) {
        self.commands.push(Command::EditRoad(edit));
    }

    fn button(&mut self, ui: &mut Ui, text: &str, edit: RoadEdit) {
        if ui.button(text).clicked() {
            self.send(edit);
        }
    }

    fn whole_road(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label("Every segment");
            if let Some(kind) = curve_list(ui, "Curve of every segment", None) {
                self.send(RoadEdit::Curve(None, kind));
            }
        });
    }

    fn point(&mut self, ui: &mut Ui, point: usize) {
        let network = self.network;
        let graph = network.graph();
        let position = graph.points[point].position;
        ui.label(format!("Point {}", graph.points[point].name()));
        ui.horizontal(|ui| {
            if let Some(to) = place_fields(ui, "", &network.convention, position) {
                self.send(RoadEdit::Move { point, to });
            }
        });
        if let Some(z) = self.length_row(ui, "Height", position.z) {
            self.send(RoadEdit::Move { point, to: position.with_z(z) });
        }
        if let Some(width) = self.width_rows(ui, graph.width_at(point)) {
            self.send(RoadEdit::WidthAt(point, width));
        }
        let road =
            graph.points[point].segments.first().and_then(|&segment| network.road_of(segment));
        ui.horizontal(|ui| {
            if road.is_none_or(|road| !road.closed) {
                self.button(ui, "Close the loop", RoadEdit::CloseLoop(point));
            }
            self.button(ui, "Delete", RoadEdit::DeletePoint(point));
        });
    }

    fn segment(&mut self, ui: &mut Ui, index: usize) {
        let graph = self.network.graph();
        let segment = &graph.segments[index];
        ui.label(self.segment_summary(ui, index));
        if let Some(width) = self.width_rows(ui, segment.width_at(0.5)) {
            self.send(RoadEdit::WidthOf(index, width));
        }
        let curve = CurveKind::of(&segment.shape);
        ui.horizontal(|ui| {
            ui.label(caption("Curve"));
            if let Some(kind) = curve_list(ui, "Curve", Some(curve)) {
                self.send(RoadEdit::Curve(Some(index), kind));
            }
        });
        if curve == CurveKind::Tangents {
            self.handle(ui, "Start handle", Leg { segment: index, backwards: false });
            self.handle(ui, "End handle", Leg { segment: index, backwards: true });
        }
        let trace = graph.trace(index);
        let middle = trace[(trace.len() - 1) / 2].midpoint(trace[trace.len() / 2]).truncate();
        ui.horizontal(|ui| {
            self.button(ui, "Split", RoadEdit::Split { segment: index, near: middle });
            self.button(ui, "Reverse it", RoadEdit::Reverse(index));
            self.button(ui, "Delete", RoadEdit::DeleteSegment(index));
        });
    }

    /// A segment's name and length, who may drive it, and how fast.
    fn segment_summary(&self, ui: &Ui, index: usize) -> String {
        let graph = self.network.graph();
        let convention = &self.network.convention;
        let segment = &graph.segments[index];
        let label = segment.label.as_ref();
        let name = label.map(|label| label.name.as_str()).filter(|name| !name.is_empty());
        let length = graph.segment_length_m(index) / convention.unit_m;
        let mut text =
            format!("{}: {length:.1} {}", name.unwrap_or("Segment"), convention.unit_name());
        text += match segment.traffic() {
            Traffic::Both => "",
            Traffic::Forward | Traffic::Backward => ", one way",
            Traffic::None => ", not for cars",
        };
        let limits = label.map(|label| label.speed_limits).unwrap_or_default();
        let unit = speed_unit(ui.ctx());
        let in_words = |limit_kmh: Option<f64>| {
            limit_kmh.map_or("no limit".into(), |kmh| unit.text(kmh / KMH_PER_MPS, 0))
        };
        if limits.forward_kmh != limits.backward_kmh {
            text += &format!(
                ", {} ({} back)",
                in_words(limits.forward_kmh),
                in_words(limits.backward_kmh)
            );
        } else if limits.forward_kmh.is_some() {
            text += &format!(", {}", in_words(limits.forward_kmh));
        }
        text
    }

    fn handle(&mut self, ui: &mut Ui, name: &str, leg: Leg) {
        let network = self.network;
        ui.label(caption(name));
        ui.horizontal(|ui| {
            if let Some(to) =
                place_fields(ui, name, &network.convention, network.graph().handle(leg))
            {
                self.send(RoadEdit::Handle { leg, to: to.truncate(), in_line: false });
            }
        });
    }

    /// It gives the length in metres, if one was typed.
    fn length_row(&self, ui: &mut Ui, name: &str, length_m: f64) -> Option<f64> {
        let row = ui.horizontal(|ui| {
            let label = ui.label(caption(name));
            ui.add_space(LABEL_WIDTH - label.rect.width());
            length_field(ui, name, &self.network.convention, length_m)
        });
        row.inner
    }

    /// A row for each side. They give the width, if a side was typed that a road can have.
    fn width_rows(&self, ui: &mut Ui, stored: Width) -> Option<Width> {
        let shown = stored.scaled(self.width_scale);
        let left_m = self.length_row(ui, "Left width", shown.left_m);
        let right_m = self.length_row(ui, "Right width", shown.right_m);
        let width = Width {
            left_m: left_m.unwrap_or(shown.left_m),
            right_m: right_m.unwrap_or(shown.right_m),
            ..shown
        };
        ((left_m.is_some() || right_m.is_some()) && width.is_valid()).then_some(width)
    }
}

fn curve_list(ui: &mut Ui, name: &str, now: Option<CurveKind>) -> Option<CurveKind> {
    let mut chosen = None;
    let list =
        ComboBox::from_id_salt(name).selected_text(now.map_or("Set the curve", CurveKind::name));
    let list = list.show_ui(ui, |ui| {
        for &kind in CurveKind::ALL {
            if ui.selectable_label(now == Some(kind), kind.name()).clicked() {
                chosen = Some(kind);
            }
        }
    });
    list.response.accessible_name(name);
    chosen
}
