//! Drawing and changing a road on the map.

use egui::{
    Align, Color32, CursorIcon, Id, Layout, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, vec2,
};
use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use super::overlay::corner;
use super::viewport::clicked_at;
use crate::app::tools::{Selection, Tool};
use crate::app::widgets::{caption, name_area, swatch};
use crate::app::{Command, Workspace};
use crate::road::{Graph, Knots, Leg, RoadEdit};

/// How near a click must be, in points.
const REACH: f32 = 9.0;
/// More points than this in view are not drawn, and any of them can still be picked.
const MAX_DRAWN: usize = 3000;
/// A point is not drawn within this many screen points of the one before.
const MIN_POINT_SPACING: f32 = 8.0;
/// The side of the square in which a tangent handle takes the pointer, in points.
const HANDLE_SIZE: f32 = 1.6 * REACH;

fn line(canvas: &Canvas, places: &[DVec3], stroke: Stroke) {
    canvas.painter.line(
        places.iter().map(|place| canvas.viewport.to_screen(place.truncate())).collect(),
        stroke,
    );
}

/// Takes the two clicks that begin a new road. `first` is the place of the first, once it is made.
pub fn draw(
    ui: &Ui,
    canvas: &Canvas,
    first: Option<DVec2>,
    response: &Response,
    commands: &mut Vec<Command>,
) {
    if let Some(first) = first.map(|first| canvas.viewport.to_screen(first)) {
        canvas.painter.circle_filled(first, 5.0, canvas.palette.accent);
        if let Some(pointer) = ui.pointer_hover_pos() {
            canvas.painter.line_segment([first, pointer], (1.5, canvas.palette.accent));
        }
    }
    if let Some(pointer) = clicked_at(response) {
        let place = canvas.viewport.to_world(pointer);
        commands.push(match first {
            Some(first) => Command::BeginRoad([first, place]),
            None => Command::Tool(Tool::Draw(Some(place))),
        });
    }
}

/// What is under a place on the screen: a point before a segment.
fn picked(canvas: &Canvas, graph: &Graph, at: Pos2) -> Option<Selection> {
    let place = canvas.viewport.to_world(at);
    let reach_m = canvas.viewport.metres(REACH.into());
    if let Some(point) = graph.nearest_point(place)
        && graph.points[point].position.truncate().distance(place) < reach_m
    {
        return Some(Selection::Point(point));
    }
    let may_be_near = |&index: &usize| {
        let [from, to] = segment_ends_m(graph, index);
        graph.segments.len() < MAX_DRAWN
            || place.distance(from.midpoint(to)) < 2.0 * from.distance(to) + reach_m
    };
    let (nearest, distance_m) = (0..graph.segments.len())
        .filter(may_be_near)
        .map(|index| (index, graph.foot_on(index, place).distance_m))
        .min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (distance_m < reach_m).then_some(Selection::Segment(nearest))
}

fn segment_ends_m(graph: &Graph, index: usize) -> [DVec2; 2] {
    let segment = &graph.segments[index];
    [segment.from, segment.to].map(|end| graph.points[end].position.truncate())
}

/// Lets the road's points and segments be selected and changed.
/// `held` is the point that is being dragged, which keeps the map from panning.
pub fn edit(
    ui: &mut Ui,
    canvas: &Canvas,
    work: &Workspace,
    response: &Response,
    held: &mut Option<usize>,
    commands: &mut Vec<Command>,
) {
    let graph = work.session().scenario.network.graph();
    let selection = work.tool.selection(graph);
    if work.view.compare_curves {
        compare_curves(ui, canvas, graph);
    }
    draw_points(canvas, graph);
    match selection {
        Some(Selection::Point(point)) => selected_point(ui, canvas, graph, point, commands),
        Some(Selection::Segment(segment)) => selected_segment(ui, canvas, graph, segment, commands),
        None => {}
    }

    let pressed_at = ui.input(|input| input.pointer.press_origin());
    let shift = ui.input(|input| input.modifiers.shift);
    if response.drag_started()
        && let Some(Selection::Point(point)) = pressed_at.and_then(|at| picked(canvas, graph, at))
    {
        *held = Some(point);
        commands.push(Command::Tool(Tool::Edit(Some(Selection::Point(point)))));
    }
    held.take_if(|point| !response.dragged() || *point >= graph.points.len());
    let Some(pointer) = response.interact_pointer_pos().or(clicked_at(response)) else {
        return;
    };
    let place = canvas.viewport.to_world(pointer);
    if let Some(point) = *held {
        commands.push(Command::EditRoad(RoadEdit::Move {
            point,
            to: place.extend(graph.points[point].position.z),
        }));
    } else if response.clicked() {
        commands.push(match (picked(canvas, graph, pointer), selection) {
            (Some(Selection::Segment(segment)), _) if response.double_clicked() => {
                Command::EditRoad(RoadEdit::Split { segment, near: place })
            }
            (Some(Selection::Point(to)), Some(Selection::Point(from))) if shift => {
                Command::EditRoad(RoadEdit::Join(from, to))
            }
            (None, Some(Selection::Point(from))) => {
                Command::EditRoad(RoadEdit::Extend { from, to: place })
            }
            (picked, _) => Command::Tool(Tool::Edit(picked)),
        });
    }
}

/// Highlights a point, with a tangent handle for each segment that leaves it.
fn selected_point(
    ui: &Ui,
    canvas: &Canvas,
    graph: &Graph,
    point: usize,
    commands: &mut Vec<Command>,
) {
    for &segment in &graph.points[point].segments {
        tangent_handle(ui, canvas, graph, graph.leaving(point, segment), commands);
    }
    let centre = canvas.viewport.to_screen(graph.points[point].position.truncate());
    canvas.painter.circle(centre, 5.5, canvas.palette.accent, (1.5, canvas.palette.strong));
}

/// Highlights a segment and its direction, with a tangent handle at each end.
fn selected_segment(
    ui: &Ui,
    canvas: &Canvas,
    graph: &Graph,
    segment: usize,
    commands: &mut Vec<Command>,
) {
    let trace = graph.trace(segment);
    line(canvas, &trace, Stroke::new(3.5, canvas.palette.accent));
    let middle = trace.len() / 2;
    let from = canvas.viewport.to_screen(trace[middle - 1].truncate());
    let to = canvas.viewport.to_screen(trace[middle].truncate());
    let stroke = Stroke::new(2.0, canvas.palette.strong);
    canvas.chevron(from.lerp(to, 0.5), (to - from).normalized() * 1.8, stroke);
    for backwards in [false, true] {
        tangent_handle(ui, canvas, graph, Leg { segment, backwards }, commands);
    }
}

fn draw_points(canvas: &Canvas, graph: &Graph) {
    let in_view: Vec<_> = graph
        .points
        .iter()
        .filter(|point| !point.segments.is_empty())
        .map(|point| canvas.viewport.to_screen(point.position.truncate()))
        .filter(|&centre| canvas.viewport.rect.contains(centre))
        .take(MAX_DRAWN + 1)
        .collect();
    if in_view.len() > MAX_DRAWN {
        return;
    }
    let rim = Stroke::new(1.5, canvas.palette.strong);
    let mut last_drawn = Pos2::new(f32::INFINITY, 0.0);
    for centre in in_view {
        if centre.distance(last_drawn) > MIN_POINT_SPACING {
            canvas.painter.circle(centre, 3.5, canvas.palette.ground, rim);
            last_drawn = centre;
        }
    }
}

/// Adds the handle that shapes the curve at the start of a leg.
fn tangent_handle(ui: &Ui, canvas: &Canvas, graph: &Graph, leg: Leg, commands: &mut Vec<Command>) {
    let (start, _) = graph.ends(leg);
    let point = canvas.viewport.to_screen(graph.points[start].position.truncate());
    let tip = canvas.viewport.to_screen(graph.handle(leg).truncate());
    let id = Id::unique(("handle", leg.segment, leg.backwards));
    // So near to its point it would take the clicks that are meant for that.
    if point.distance(tip) < HANDLE_SIZE && !ui.ctx().is_being_dragged(id) {
        return;
    }
    let colour = canvas.palette.warning;
    canvas.painter.line_segment([point, tip], (1.0, colour));
    canvas.painter.rect_filled(Rect::from_center_size(tip, Vec2::splat(7.0)), 1, colour);
    let response = ui.interact(canvas.hit_box(tip, HANDLE_SIZE), id, Sense::DRAG);
    name_area(&response, "Tangent handle");
    let response = response
        .on_hover_cursor(CursorIcon::Grab)
        .on_hover_text("Drag to shape the curve. With Shift held, the other side stays.");
    if let Some(pointer) =
        response.interact_pointer_pos().filter(|_| response.drag_delta() != Vec2::ZERO)
    {
        let in_line = !ui.input(|input| input.modifiers.shift);
        commands.push(Command::EditRoad(RoadEdit::Handle {
            leg,
            to: canvas.viewport.to_world(pointer),
            in_line,
        }));
    }
}

/// The three automatic curves through the same points, over one another.
fn compare_curves(ui: &mut Ui, canvas: &Canvas, graph: &Graph) {
    let colours: [Color32; 3] = [0, 1, 2].map(|number| canvas.palette.stash(number));
    let near = canvas.viewport.rect.expand(200.0);
    let in_view = |&index: &usize| {
        let [from, to] = segment_ends_m(graph, index).map(|end| canvas.viewport.to_screen(end));
        near.intersects(Rect::from_two_pos(from, to)) && from.distance(to) > 6.0
    };
    let segments: Vec<_> = (0..graph.segments.len()).filter(in_view).take(MAX_DRAWN / 6).collect();
    for (&knots, colour) in Knots::ALL.iter().zip(colours) {
        for &segment in &segments {
            line(canvas, &graph.automatic(segment, knots).trace(), Stroke::new(1.6, colour));
        }
    }
    let row = Rect::from_min_size(
        canvas.viewport.rect.left_bottom() + vec2(6.0, -50.0),
        vec2(300.0, 20.0),
    );
    ui.push_id("curves", |ui| {
        corner(ui, canvas, row, Layout::left_to_right(Align::Center), |ui| {
            for (knots, colour) in Knots::ALL.iter().zip(colours) {
                swatch(ui, colour);
                ui.label(caption(knots.name()));
            }
        });
    });
}
