//! Messages that float over the map.

use egui::{Align2, Area, Frame, Id, Label, Order, Rect, Ui, vec2};
use lucide_icons::Icon;

use super::Command;
use super::files::Task;
use super::theme::Palette;
use super::widgets::{icon, icon_button, progress_bar};

const GOOD_NEWS_S: f64 = 4.0;
const MOST: usize = 4;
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

#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn tell(&mut self, text: impl ToString) {
        self.add(Tone::Good, text.to_string());
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.add(Tone::Warning, text.to_string());
    }

    pub fn fail(&mut self, text: impl ToString) {
        self.add(Tone::Failure, text.to_string());
    }

    fn add(&mut self, tone: Tone, text: String) {
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { tone, text, offer: None, first_shown_s: None });
        self.0.drain(..self.0.len().saturating_sub(MOST));
    }

    /// Good news that takes a while to read.
    pub fn report(&mut self, text: impl ToString) {
        self.add(Tone::Report, text.to_string());
    }

    /// Good news that stays, with a button.
    pub fn offer(&mut self, text: String, command: Command) {
        self.report(text);
        self.0.last_mut().into_iter().for_each(|notice| notice.offer = Some(command.clone()));
    }

    /// A failure, with a button that tries again.
    pub fn offer_again(&mut self, text: impl ToString, command: Command) {
        self.offer(text.to_string(), command);
        self.0.last_mut().into_iter().for_each(|notice| notice.tone = Tone::Failure);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn show(&mut self, ui: &Ui, over: Rect, task: Option<&Task>, commands: &mut Vec<Command>) {
        let now_s = ui.input(|input| input.time);
        self.0.retain_mut(|notice| {
            let left_s = *notice.first_shown_s.get_or_insert(now_s) + GOOD_NEWS_S - now_s;
            if notice.tone == Tone::Good && left_s > 0.0 {
                ui.ctx().request_repaint_after_secs(left_s as f32);
            }
            notice.tone != Tone::Good || left_s > 0.0
        });
        let started = Id::unique("task started");
        let task = match task {
            Some(task) => {
                ui.ctx().request_repaint_after_secs(0.1);
                Some(task).filter(|_| {
                    now_s > ui.data_mut(|data| *data.get_temp_mut_or(started, now_s)) + QUICK_S
                })
            }
            None => ui.data_mut(|data| data.remove_temp::<f64>(started)).and(None),
        };
        if self.0.is_empty() && task.is_none() {
            return;
        }
        let area =
            Area::new(Id::unique("notices")).order(Order::Foreground).pivot(Align2::CENTER_BOTTOM);
        area.fixed_pos(over.center_bottom() - vec2(0.0, 34.0)).fade_in(false).show(
            ui.ctx(),
            |ui| {
                self.0.retain(|notice| {
                    !notice.show(ui, (over.width() - 110.0).clamp(120.0, 520.0), commands)
                });
                if let Some(Task { title, progress }) = task {
                    let row = |ui: &mut Ui| {
                        ui.label(title);
                        progress_bar(ui, progress);
                    };
                    Frame::popup(ui.style()).show(ui, |ui| ui.horizontal(row));
                }
            },
        );
    }
}

impl Notice {
    /// Whether it was dismissed.
    fn show(&self, ui: &mut Ui, text_width: f32, commands: &mut Vec<Command>) -> bool {
        let palette = Palette::of(ui);
        let (symbol, colour) = match self.tone {
            Tone::Good | Tone::Report => (Icon::Check, palette.pass),
            Tone::Warning => (Icon::TriangleAlert, palette.warning),
            Tone::Failure => (Icon::CircleX, palette.fail),
        };
        let row = |ui: &mut Ui| {
            ui.label(icon(symbol).color(colour));
            let taken = ui.vertical(|ui| {
                ui.set_max_width(text_width);
                ui.add(Label::new(&self.text).wrap().selectable(true));
                self.offer.clone().filter(|offer| ui.button(offer.title()).clicked())
            });
            let dismissed =
                icon_button(ui, Icon::X, "Dismiss", false).clicked() || taken.inner.is_some();
            commands.extend(taken.inner);
            dismissed
        };
        Frame::popup(ui.style()).stroke((1.0, colour)).show(ui, |ui| ui.horizontal(row).inner).inner
    }
}
