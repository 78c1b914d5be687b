//! Notes and arrows that are pinned to places on the road.

use egui::{Id, Key, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, TextEdit, Ui, Vec2, vec2};

use super::layers::Canvas;
use crate::app::widgets::name_area;
use crate::app::{Command, Workspace, theme};
use crate::session::Bookmark;
use crate::session::Edit;

const WRAP_WIDTH: f32 = 190.0;

impl Canvas {
    /// Gives the box of its text, or of its arrow's tail. `None` if it is out of view, or a plain bookmark.
    pub fn note(&self, bookmark: &Bookmark) -> Option<Rect> {
        let (place, colour) = (self.viewport.to_screen(bookmark.position_m), self.palette.strong);
        let offset = Vec2::from(bookmark.tail().filter(|_| self.viewport.rect.contains(place))?);
        let mut job = egui::text::LayoutJob::simple(
            bookmark.note.clone(),
            theme::bold(11.5),
            self.palette.ground,
            WRAP_WIDTH,
        );
        job.wrap.max_rows = 5;
        let text = self.painter.layout_job(job);
        let size =
            if bookmark.note.is_empty() { Vec2::splat(4.0) } else { text.size() + vec2(12.0, 6.0) };

        // The box stands beyond the tail, and goes to the other side where that is out of view.
        let room = self.viewport.rect.shrink2(size / 2.0 + vec2(4.0, 4.0));
        let centre = |offset: Vec2| place + offset + offset.normalized() * size / 2.0;
        let flipped = vec2(
            if room.x_range().contains(centre(offset).x) { offset.x } else { -offset.x },
            if room.y_range().contains(centre(offset).y) { offset.y } else { -offset.y },
        );
        let rect = Rect::from_center_size(centre(flipped).max(room.min).min(room.max), size);

        let (tail, way) = (rect.clamp(place), (place - rect.clamp(place)).normalized());
        let (tip, neck) = (place - way * 3.0, place - way * 13.0);
        self.painter.line_segment([tail, neck], Stroke::new(4.0, self.palette.ground));
        self.painter.line_segment([tail, neck], Stroke::new(2.0, colour));
        let head = vec![tip, neck + way.rot90() * 5.0, neck - way.rot90() * 5.0];
        self.painter.add(Shape::convex_polygon(
            head,
            colour,
            Stroke::new(1.0, self.palette.ground),
        ));
        if !bookmark.note.is_empty() {
            self.painter.rect(
                rect,
                4,
                colour,
                Stroke::new(1.0, self.palette.ground),
                StrokeKind::Outside,
            );
            self.painter.galley(rect.min + vec2(6.0, 3.0), text, self.palette.ground);
        }
        Some(rect)
    }
}

/// Draws them, and lets each be dragged, reworded and removed. `editing` is the one being typed, and its text.
pub fn show(
    ui: &mut Ui,
    canvas: &Canvas,
    work: &Workspace,
    editing: &mut Option<(usize, String)>,
    commands: &mut Vec<Command>,
) {
    for (index, bookmark) in work.session().bookmarks.iter().enumerate() {
        let Some(rect) = canvas.note(bookmark) else { continue };
        let id = Id::unique(("note", index));
        if let Some((_, text)) = editing.as_mut().filter(|(edited, _)| *edited == index) {
            let field = Rect::from_center_size(
                canvas.viewport.rect.shrink2(vec2(100.0, 14.0)).clamp(rect.center()),
                vec2(WRAP_WIDTH, 22.0),
            );
            let response = ui
                .put(field, TextEdit::singleline(text).id(id.with("text")).hint_text("A note"))
                .accessible_name("Note");
            if response.lost_focus() {
                let kept = !ui.input(|input| input.key_pressed(Key::Escape));
                commands.extend(
                    editing
                        .take()
                        .filter(|_| kept)
                        .map(|(index, text)| Edit::NoteBookmark(index, text).into()),
                );
            } else if !response.has_focus() {
                response.request_focus();
            }
            continue;
        }
        let response = ui.interact(
            rect.expand(6.0).intersect(canvas.viewport.rect),
            id,
            Sense::CLICK | Sense::DRAG,
        );
        name_area(&response, &format!("Note {} on the map", index + 1));
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            commands.push(
                Edit::PointBookmark(
                    index,
                    tail_toward(
                        canvas.viewport.to_screen(bookmark.position_m),
                        pointer,
                        rect.size(),
                    ),
                )
                .into(),
            );
        }
        if response.clicked() {
            *editing = Some((index, bookmark.note.clone()));
        }
        response
            .on_hover_text("Click to write, drag to move, right-click to remove.")
            .context_menu(|ui| {
                commands.extend(
                    ui.button("Remove").clicked().then(|| Edit::DropBookmark(index).into()),
                );
            });
    }
}

/// The tail that puts the middle of a box of this size under the pointer.
fn tail_toward(place: Pos2, pointer: Pos2, size: Vec2) -> [f32; 2] {
    let way = (pointer - place).normalized();
    let tail = pointer - place - way * size / 2.0;
    (if tail.dot(way) < 20.0 { way * 20.0 } else { tail }).round().into()
}
