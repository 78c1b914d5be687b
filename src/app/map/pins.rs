//! The pins that mark findings and bookmarks on the trail.

use egui::{Align2, Color32, Id, Pos2, Sense, Stroke, Ui, vec2};
use lucide_icons::Icon;

use super::canvas::Canvas;
use crate::app::widgets::name_area;
use crate::app::{Command, Workspace, theme};

/// A pin stands this far above its place, so that it hides neither the trail nor the car.
const PIN_HEIGHT: f32 = 19.0;
/// The diameter of a pin's head, in points.
const HEAD_SIZE: f32 = 17.0;

/// A pin on the trail. A click on it seeks to its frame.
struct MapPin<'a> {
    frame: usize,
    icon: Icon,
    colour: Color32,
    title: &'a str,
    text: &'a str,
}

/// Draws a pin for each finding that does harm, and for each bookmark that has no arrow.
pub fn show(ui: &Ui, canvas: &Canvas, work: &Workspace, commands: &mut Vec<Command>) {
    let Some(driven) = work.driven().filter(|_| work.building.is_none()) else { return };
    let harmful = driven.findings.iter().filter(|finding| finding.does_harm());
    let findings = harmful.map(|finding| MapPin {
        frame: finding.frame,
        icon: Icon::TriangleAlert,
        colour: canvas.palette.severity(finding.severity),
        title: finding.kind.title,
        text: &finding.message,
    });
    let plain = work.bookmarks().filter(|(bookmark, _)| bookmark.tail().is_none());
    let bookmarks = plain.filter_map(|(bookmark, frame)| {
        Some(MapPin {
            frame: frame?,
            icon: Icon::Bookmark,
            colour: canvas.palette.accent,
            title: "Bookmark",
            text: &bookmark.note,
        })
    });

    let painter = &canvas.painter;
    let mut heads: Vec<Pos2> = Vec::new();
    for pin in findings.chain(bookmarks) {
        let Some(frame) = driven.run.frames.get(pin.frame) else { continue };
        let place = canvas.viewport.to_screen(frame.position());
        let mut head = place - vec2(0.0, PIN_HEIGHT);
        while heads.iter().any(|other| other.distance(head) < HEAD_SIZE) {
            head.x += HEAD_SIZE + 1.0;
        }
        heads.push(head);

        let stroke = Stroke::new(1.0, pin.colour);
        painter.line_segment([place, head], stroke);
        painter.circle(head, HEAD_SIZE / 2.0, canvas.palette.ground, stroke);
        painter.text(
            head,
            Align2::CENTER_CENTER,
            pin.icon.unicode(),
            theme::icons(10.5),
            pin.colour,
        );

        let id = Id::unique(("pin", heads.len()));
        let response = ui.interact(canvas.hit_box(head, HEAD_SIZE), id, Sense::CLICK);
        name_area(&response, &format!("{} on the map", pin.title));
        if response.on_hover_text(format!("{}. {}", pin.title, pin.text)).clicked() {
            commands.push(Command::Seek(pin.frame));
        }
    }
}
