//! Notes and arrows that are pinned to places on the road.

use egui::{Id, Key, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, TextEdit, Ui, Vec2, vec2};

use super::canvas::Canvas;
use crate::app::widgets::name_area;
use crate::app::{Command, Workspace, theme};
use crate::session::{Bookmark, Edit};

const WRAP_WIDTH: f32 = 190.0;
/// A dragged note keeps an arrow at least this many points long.
const MIN_ARROW_LENGTH: f32 = 20.0;

/// A note that is being typed.
pub struct NoteDraft {
    /// The index of its bookmark in the session.
    bookmark: usize,
    text: String,
}

impl NoteDraft {
    /// An empty note for the bookmark with this index.
    pub fn new(bookmark: usize) -> Self {
        Self { bookmark, text: String::new() }
    }
}

impl Canvas {
    /// Draws a bookmark's note and arrow, and gives the box of its text or of its arrow's tail.
    /// It gives `None` for a plain bookmark, and for one that is out of view.
    pub fn note(&self, bookmark: &Bookmark) -> Option<Rect> {
        let place = self.viewport.to_screen(bookmark.position_m);
        if !self.viewport.rect.contains(place) {
            return None;
        }
        let offset = Vec2::from(bookmark.tail()?);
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

        self.note_arrow(rect.clamp(place), place);
        if !bookmark.note.is_empty() {
            let rim = Stroke::new(1.0, self.palette.ground);
            self.painter.rect(rect, 4, self.palette.strong, rim, StrokeKind::Outside);
            self.painter.galley(rect.min + vec2(6.0, 3.0), text, self.palette.ground);
        }
        Some(rect)
    }

    fn note_arrow(&self, tail: Pos2, target: Pos2) {
        let colour = self.palette.strong;
        let direction = (target - tail).normalized();
        let tip = target - direction * 3.0;
        let neck = target - direction * 13.0;
        self.painter.line_segment([tail, neck], Stroke::new(4.0, self.palette.ground));
        self.painter.line_segment([tail, neck], Stroke::new(2.0, colour));
        let head = vec![tip, neck + direction.rot90() * 5.0, neck - direction.rot90() * 5.0];
        self.painter.add(Shape::convex_polygon(
            head,
            colour,
            Stroke::new(1.0, self.palette.ground),
        ));
    }
}

/// Draws the notes, and lets each be dragged, reworded and removed.
pub fn show(
    ui: &mut Ui,
    canvas: &Canvas,
    work: &Workspace,
    draft: &mut Option<NoteDraft>,
    commands: &mut Vec<Command>,
) {
    for (index, bookmark) in work.session().bookmarks.iter().enumerate() {
        let Some(rect) = canvas.note(bookmark) else { continue };
        let id = Id::unique(("note", index));
        if let Some(typed) = draft
            && typed.bookmark == index
        {
            let centre = canvas.viewport.rect.shrink2(vec2(100.0, 14.0)).clamp(rect.center());
            let field = Rect::from_center_size(centre, vec2(WRAP_WIDTH, 22.0));
            let editor =
                TextEdit::singleline(&mut typed.text).id(id.with("text")).hint_text("A note");
            let response = ui.put(field, editor).accessible_name("Note");
            if response.lost_focus() {
                if !ui.input(|input| input.key_pressed(Key::Escape)) {
                    commands.push(Edit::NoteBookmark(index, typed.text.clone()).into());
                }
                *draft = None;
            } else if !response.has_focus() {
                response.request_focus();
            }
            continue;
        }

        let hit_box = rect.expand(6.0).intersect(canvas.viewport.rect);
        let response = ui.interact(hit_box, id, Sense::CLICK | Sense::DRAG);
        name_area(&response, &format!("Note {} on the map", index + 1));
        if response.dragged()
            && let Some(pointer) = response.interact_pointer_pos()
        {
            let place = canvas.viewport.to_screen(bookmark.position_m);
            let tail = tail_toward(place, pointer, rect.size());
            commands.push(Edit::PointBookmark(index, tail).into());
        }
        if response.clicked() {
            *draft = Some(NoteDraft { bookmark: index, text: bookmark.note.clone() });
        }
        let response =
            response.on_hover_text("Click to write, drag to move, right-click to remove.");
        response.context_menu(|ui| {
            if ui.button("Remove").clicked() {
                commands.push(Edit::DropBookmark(index).into());
            }
        });
    }
}

/// The tail that puts the middle of a box of this size under the pointer.
fn tail_toward(place: Pos2, pointer: Pos2, size: Vec2) -> [f32; 2] {
    let direction = (pointer - place).normalized();
    let mut tail = pointer - place - direction * size / 2.0;
    if tail.dot(direction) < MIN_ARROW_LENGTH {
        tail = direction * MIN_ARROW_LENGTH;
    }
    tail.round().into()
}
