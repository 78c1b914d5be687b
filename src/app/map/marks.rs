//! What explains a run on the map: findings, bookmarks and the path's building.

use egui::{Align2, Id, Pos2, Rect, Sense, Stroke, Ui, Vec2, vec2};
use glam::DVec2;
use lucide_icons::Icon;

use super::layers::Canvas;
use crate::app::building::{self, BuildStage, Building};
use crate::app::widgets::name_area;
use crate::app::{Command, Workspace, theme};
use crate::sim::Run;

/// A pin stands this far above its place, so that it hides neither the trail nor the car.
const PIN_HEIGHT: f32 = 19.0;

pub fn pins(ui: &Ui, canvas: &Canvas, work: &Workspace, commands: &mut Vec<Command>) {
    let Some(driven) = work.driven().filter(|_| work.building.is_none()) else { return };
    let harmful = driven.findings.iter().filter(|finding| finding.does_harm());
    let findings = harmful.map(|finding| {
        (
            finding.frame,
            Icon::TriangleAlert,
            canvas.palette.severity(finding.severity),
            finding.kind.title,
            finding.message.as_str(),
        )
    });
    let bookmarks = work.bookmarks().filter(|(bookmark, _)| bookmark.tail().is_none()).filter_map(
        |(bookmark, frame)| {
            Some((
                frame?,
                Icon::Bookmark,
                canvas.palette.accent,
                "Bookmark",
                bookmark.note.as_str(),
            ))
        },
    );
    let mut taken: Vec<Pos2> = Vec::new();
    for (index, symbol, colour, title, text) in findings.chain(bookmarks) {
        let Some(place) =
            driven.run.frames.get(index).map(|frame| canvas.viewport.to_screen(frame.position()))
        else {
            continue;
        };
        let mut head = place - vec2(0.0, PIN_HEIGHT);
        while taken.iter().any(|other| other.distance(head) < 17.0) {
            head.x += 18.0;
        }
        taken.push(head);
        canvas.painter.line_segment([place, head], Stroke::new(1.0, colour));
        canvas.painter.circle(head, 8.5, canvas.palette.ground, Stroke::new(1.0, colour));
        canvas.painter.text(
            head,
            Align2::CENTER_CENTER,
            symbol.unicode(),
            theme::icons(10.5),
            colour,
        );
        let rect = Rect::from_center_size(head, Vec2::splat(17.0)).intersect(canvas.viewport.rect);
        let response = ui.interact(rect, Id::unique(("pin", taken.len())), Sense::CLICK);
        name_area(&response, &format!("{title} on the map"));
        commands.extend(
            response
                .on_hover_text(format!("{title}. {text}"))
                .clicked()
                .then_some(Command::Seek(index)),
        );
    }
}

impl Canvas {
    pub fn building(&self, building: Building, run: &Run) {
        let (graph, accent) = (run.scenario.network.graph(), self.palette.accent);
        let on_screen =
            |point: usize| self.viewport.to_screen(graph.points[point].position.truncate());
        if let (
            BuildStage::Search | BuildStage::WalkBack,
            Some(building::PointSearch { point, radius_m, .. }),
            Some(start),
        ) = (building.stage, building::search(&run.scenario), run.start)
        {
            let car = self.viewport.to_screen(start.position_m.truncate());
            self.painter.circle(
                car,
                self.viewport.points(radius_m),
                accent.gamma_multiply(0.08),
                Stroke::new(1.0, accent),
            );
            self.painter.line_segment([car, on_screen(point)], Stroke::new(1.5, accent));
            self.painter.circle_stroke(on_screen(point), 7.0, Stroke::new(2.0, accent));
        }

        let walk = building.walk(run);
        let points: Vec<_> = walk
            .knots(graph)
            .iter()
            .map(|knot| self.viewport.to_screen(knot.position.truncate()))
            .collect();
        self.painter.line(points, Stroke::new(3.0, accent));
        let mut last = Pos2::new(f32::INFINITY, 0.0);
        for (number, &leg) in (1..).zip(&walk.legs) {
            let end = on_screen(graph.ends(leg).1);
            if end.distance(last) > 30.0 || number == walk.legs.len() {
                self.painter.circle_filled(end, 9.0, accent);
                self.painter.text(
                    end,
                    Align2::CENTER_CENTER,
                    number,
                    theme::bold(9.5),
                    self.palette.on_accent,
                );
                last = end;
            }
        }

        if let Some(course) = run.course.as_ref().filter(|_| building.stage == BuildStage::Resample)
        {
            let path = &course.path;
            let dot = |point: DVec2, radius: f32, colour| {
                self.painter.circle_filled(self.viewport.to_screen(point), radius, colour)
            };
            let at = |index: usize| (path.point(index).truncate(), path.distance_m(index));
            let visible = course
                .knots
                .iter()
                .map(|knot| knot.position.truncate())
                .filter(|&knot| self.viewport.rect.contains(self.viewport.to_screen(knot)));
            visible.take(3000).for_each(|knot| {
                _ = dot(knot, self.viewport.points(0.4).clamp(1.5, 5.0), self.palette.warning)
            });
            self.viewport
                .thin(path.point_count(), 0.0, at)
                .into_iter()
                .flatten()
                .for_each(|index| _ = dot(at(index).0, 1.2, accent));
        }
    }
}
