//! Messages and a progress bar, which float over the map.

use std::sync::{Arc, Weak};

use egui::{Align2, Area, Frame, Id, Label, Order, Rect, Ui, vec2};
use lucide_icons::Icon;

use super::Command;
use super::theme::Palette;
use super::widgets::{icon, icon_button, progress_bar};
use crate::formats::FileError;
use crate::jobs;
use crate::sim::Progress;

/// How long good news stays.
const GOOD_NEWS_S: f64 = 4.0;
const MAX_NOTICES: usize = 4;
/// Work that is over sooner than this shows no progress bar.
const QUICK_S: f64 = 0.25;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tone {
    /// It goes away by itself. The others stay until they are dismissed.
    Good,
    Report,
    Warning,
    Failure,
}

struct Notice {
    tone: Tone,
    text: String,
    /// What its button does.
    offer: Option<Command>,
    first_shown_s: Option<f64>,
}

/// Long work that the user can watch and cancel.
struct WatchedWork {
    title: String,
    /// It is gone once the job is, however that ends.
    progress: Weak<Progress>,
    first_shown_s: Option<f64>,
}

/// What the window has to tell the user.
#[derive(Default)]
pub struct Notices {
    /// Oldest first.
    list: Vec<Notice>,
    watched: Option<WatchedWork>,
}

impl Notices {
    /// Good news, which goes away by itself.
    pub fn tell(&mut self, text: impl ToString) {
        self.add(Tone::Good, text, None);
    }

    /// Good news that takes a while to read.
    pub fn report(&mut self, text: impl ToString) {
        self.add(Tone::Report, text, None);
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.add(Tone::Warning, text, None);
    }

    pub fn fail(&mut self, text: impl ToString) {
        self.add(Tone::Failure, text, None);
    }

    /// A file could not be read or written.
    pub fn fail_on_file(&mut self, error: &FileError) {
        self.fail(jobs::without_folders(error));
    }

    /// Good news that stays, with a button.
    pub fn offer(&mut self, text: impl ToString, command: Command) {
        self.add(Tone::Report, text, Some(command));
    }

    /// A failure, with a button that tries again.
    pub fn offer_again(&mut self, text: impl ToString, command: Command) {
        self.add(Tone::Failure, text, Some(command));
    }

    fn add(&mut self, tone: Tone, text: impl ToString, offer: Option<Command>) {
        let text = text.to_string();
        self.list.retain(|notice| notice.text != text);
        self.list.push(Notice { tone, text, offer, first_shown_s: None });
        self.list.drain(..self.list.len().saturating_sub(MAX_NOTICES));
    }

    /// Removes the messages, and leaves the progress bar.
    pub fn clear(&mut self) {
        self.list.clear();
    }

    /// Shows a bar for as long as a job lasts, and cancels the job that had the bar before.
    pub fn show_progress(&mut self, title: &str, progress: &Arc<Progress>) {
        if let Some(last) = self.watched.as_ref().and_then(|last| last.progress.upgrade()) {
            last.cancel();
        }
        let progress = Arc::downgrade(progress);
        self.watched = Some(WatchedWork { title: title.into(), progress, first_shown_s: None });
    }

    /// Draws them at the foot of `over`.
    pub fn show(&mut self, ui: &Ui, over: Rect, commands: &mut Vec<Command>) {
        let now_s = ui.input(|input| input.time);
        self.list.retain_mut(|notice| notice.stays(ui, now_s));
        let bar = self.watched.as_mut().and_then(|watched| watched.due(ui, now_s));
        if self.list.is_empty() && bar.is_none() {
            return;
        }
        let text_width = (over.width() - 110.0).clamp(120.0, 520.0);
        let area = Area::new(Id::unique("notices"))
            .order(Order::Foreground)
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(over.center_bottom() - vec2(0.0, 34.0))
            .fade_in(false);
        area.show(ui.ctx(), |ui| {
            self.list.retain(|notice| !notice.show(ui, text_width, commands));
            if let Some((title, progress)) = bar {
                let row = |ui: &mut Ui| {
                    ui.label(title);
                    progress_bar(ui, &progress);
                };
                Frame::popup(ui.style()).show(ui, |ui| ui.horizontal(row));
            }
        });
    }
}

impl WatchedWork {
    /// The title and the progress, once the work has lasted long enough to be worth a bar.
    fn due(&mut self, ui: &Ui, now_s: f64) -> Option<(&str, Arc<Progress>)> {
        let progress = self.progress.upgrade()?;
        ui.ctx().request_repaint_after_secs(0.1);
        let lasted_s = now_s - *self.first_shown_s.get_or_insert(now_s);
        (lasted_s > QUICK_S).then_some((&self.title, progress))
    }
}

impl Notice {
    /// Whether its time is not yet up.
    fn stays(&mut self, ui: &Ui, now_s: f64) -> bool {
        if self.tone != Tone::Good {
            return true;
        }
        let left_s = *self.first_shown_s.get_or_insert(now_s) + GOOD_NEWS_S - now_s;
        if left_s > 0.0 {
            ui.ctx().request_repaint_after_secs(left_s as f32);
        }
        left_s > 0.0
    }

    /// Draws it, and says whether it was dismissed.
    fn show(&self, ui: &mut Ui, text_width: f32, commands: &mut Vec<Command>) -> bool {
        let palette = Palette::of(ui);
        let (symbol, colour) = match self.tone {
            Tone::Good | Tone::Report => (Icon::Check, palette.pass),
            Tone::Warning => (Icon::TriangleAlert, palette.warning),
            Tone::Failure => (Icon::CircleX, palette.fail),
        };
        let mut dismissed = false;
        let row = |ui: &mut Ui| {
            ui.label(icon(symbol).color(colour));
            ui.vertical(|ui| {
                ui.set_max_width(text_width);
                ui.add(Label::new(&self.text).wrap().selectable(true));
                if let Some(offer) = &self.offer
                    && ui.button(offer.title()).clicked()
                {
                    commands.push(offer.clone());
                    dismissed = true;
                }
            });
            dismissed |= icon_button(ui, Icon::X, "Dismiss", false).clicked();
        };
        Frame::popup(ui.style()).stroke((1.0, colour)).show(ui, |ui| ui.horizontal(row));
        dismissed
    }
}
