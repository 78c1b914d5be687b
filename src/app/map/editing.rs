//! Drawing and changing a road on the map.

use egui::{
    Align, Color32, CursorIcon, Id, Layout, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, vec2,
};
use glam::{DVec2, DVec3};

use super::layers::Canvas;
use super::overlay::corner;
use crate::app::tools::{Selection, Tool};
use crate::app::widgets::{caption, name_area, swatch};
use crate::app::{Command, Workspace};
use crate::road::{Graph, Knots, Leg, RoadEdit};

/// How near a click must be, in points.
const REACH: f32 = 9.0;
/// More points than this in view are not drawn, and any of them can still be picked.
const MAX_DRAWN: usize = 3000;

fn line(canvas: &Canvas, places: &[DVec3], stroke: Stroke) {
    canvas.painter.line(
        places.iter().map(|place| canvas.viewport.to_screen(place.truncate())).collect(),
        stroke,
    );
}

/// A new road, before it has a segment.
pub fn draw(
    ui: &Ui,
    canvas: &Canvas,
    first: Option<DVec2>,
    response: &Response,
    commands: &mut Vec<Command>,
) {
    if let Some(first) = first.map(|first| canvas.viewport.to_screen(first)) {
        canvas.painter.circle_filled(first, 5.0, canvas.palette.accent);
        ui.pointer_hover_pos().inspect(|&pointer| {
            _ = canvas.painter.line_segment([first, pointer], (1.5, canvas.palette.accent))
        });
    }
    if let Some(place) =
        super::viewport::clicked_at(response).map(|at| canvas.viewport.to_world(at))
    {
        commands.push(first.map_or(Command::Tool(Tool::Draw(Some(place))), |first| {
            Command::BeginRoad([first, place])
        }));
    }
}

/// What is under a place on the screen: a point before a segment.
fn picked(canvas: &Canvas, graph: &Graph, at: Pos2) -> Option<Selection> {
    let (place, reach_m) =
        (canvas.viewport.to_world(at), f64::from(REACH) / canvas.viewport.camera.points_per_m);
    let point = graph
        .nearest_point(place)
        .filter(|&point| graph.points[point].position.truncate().distance(place) < reach_m);
    point.map(Selection::Point).or_else(|| {
        let may_be_near = |&index: &usize| {
            let [from, to] = [graph.segments[index].from, graph.segments[index].to]
                .map(|end| graph.points[end].position.truncate());
            graph.segments.len() < MAX_DRAWN
                || place.distance(from.midpoint(to)) < 2.0 * from.distance(to) + reach_m
        };
        let feet = (0..graph.segments.len())
            .filter(may_be_near)
            .map(|index| (graph.foot_on(index, place).distance_m, index));
        feet.min_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|(away_m, _)| *away_m < reach_m)
            .map(|(_, index)| Selection::Segment(index))
    })
}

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
    points(canvas, graph);
    match selection {
        Some(Selection::Point(point)) => {
            let legs =
                graph.points[point].segments.iter().map(|&segment| graph.leaving(point, segment));
            legs.for_each(|leg| handle(ui, canvas, graph, leg, commands));
            let centre = canvas.viewport.to_screen(graph.points[point].position.truncate());
            canvas.painter.circle(centre, 5.5, canvas.palette.accent, (1.5, canvas.palette.strong));
        }
        Some(Selection::Segment(segment)) => {
            let trace = graph.trace(segment);
            line(canvas, &trace, Stroke::new(3.5, canvas.palette.accent));
            let [from, to] = [trace.len() / 2 - 1, trace.len() / 2]
                .map(|index| canvas.viewport.to_screen(trace[index].truncate()));
            canvas.chevron(
                from.lerp(to, 0.5),
                (to - from).normalized() * 1.8,
                Stroke::new(2.0, canvas.palette.strong),
            );
            [false, true].into_iter().for_each(|backwards| {
                handle(ui, canvas, graph, Leg { segment, backwards }, commands)
            });
        }
        None => {}
    }

    let (pressed_at, shift) =
        ui.input(|input| (input.pointer.press_origin(), input.modifiers.shift));
    if response.drag_started()
        && let Some(Selection::Point(point)) = pressed_at.and_then(|at| picked(canvas, graph, at))
    {
        *held = Some(point);
        commands.push(Command::Tool(Tool::Edit(Some(Selection::Point(point)))));
    }
    held.take_if(|point| !response.dragged() || *point >= graph.points.len());
    let Some(pointer) = response.interact_pointer_pos().or(super::viewport::clicked_at(response))
    else {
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

fn points(canvas: &Canvas, graph: &Graph) {
    let on_screen = graph
        .points
        .iter()
        .filter(|point| !point.segments.is_empty())
        .map(|point| canvas.viewport.to_screen(point.position.truncate()));
    let seen: Vec<_> = on_screen
        .filter(|&centre| canvas.viewport.rect.contains(centre))
        .take(MAX_DRAWN + 1)
        .collect();
    let mut last = Pos2::new(f32::INFINITY, 0.0);
    for &centre in seen.iter().filter(|_| seen.len() <= MAX_DRAWN) {
        if centre.distance(last) > 8.0 {
            canvas.painter.circle(
                centre,
                3.5,
                canvas.palette.ground,
                Stroke::new(1.5, canvas.palette.strong),
            );
            last = centre;
        }
    }
}

fn handle(ui: &Ui, canvas: &Canvas, graph: &Graph, leg: Leg, commands: &mut Vec<Command>) {
    let [point, tip] = [graph.points[graph.ends(leg).0].position, graph.handle(leg)]
        .map(|place| canvas.viewport.to_screen(place.truncate()));
    let id = Id::unique(("handle", leg.segment, leg.backwards));
    // So near to its point it would take the clicks that are meant for that.
    if point.distance(tip) < 1.6 * REACH && !ui.ctx().is_being_dragged(id) {
        return;
    }
    canvas.painter.line_segment([point, tip], (1.0, canvas.palette.warning));
    canvas.painter.rect_filled(
        Rect::from_center_size(tip, Vec2::splat(7.0)),
        1,
        canvas.palette.warning,
    );
    let response = ui.interact(
        Rect::from_center_size(tip, Vec2::splat(1.6 * REACH)).intersect(canvas.viewport.rect),
        id,
        Sense::DRAG,
    );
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
        let [from, to] = [graph.segments[index].from, graph.segments[index].to]
            .map(|end| canvas.viewport.to_screen(graph.points[end].position.truncate()));
        near.intersects(Rect::from_two_pos(from, to)) && from.distance(to) > 6.0
    };
    let segments: Vec<_> = (0..graph.segments.len()).filter(in_view).take(MAX_DRAWN / 6).collect();
    for (&knots, colour) in Knots::ALL.iter().zip(colours) {
        segments.iter().for_each(|&segment| {
            line(canvas, &graph.automatic(segment, knots).trace(), Stroke::new(1.6, colour))
        });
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
