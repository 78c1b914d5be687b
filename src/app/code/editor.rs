//! The panel in which a driver's code is read and changed.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::{TextEditOutput, TextEditState};
use egui::{
    Align, Button, Frame, Id, Key, Label, Margin, Panel, RichText, ScrollArea, Sense, TextBuffer,
    TextEdit, Ui,
};
use lucide_icons::Icon;

use super::highlight::{font, highlight};
use super::margins::{Margins, NUMBERS_WIDTH, VALUES_WIDTH};
use super::tracer::Traced;
use crate::app::files::FileAction;
use crate::app::theme::Palette;
use crate::app::widgets::{caption, command_icon, heading, split_row};
use crate::app::{Command, Workspace};
use crate::script::{Diagnostic, Script, Source};
use crate::session::{DriverCode, Edit};

/// Longer lists of problems scroll.
const PROBLEMS_HEIGHT: f32 = 120.0;

/// Something wrong with one line: an error in its text, or what ended the run.
struct Problem {
    /// From 1.
    line: usize,
    message: String,
}

/// Shows the session's code. The text itself is the session's, so that saving and undo cover it.
#[derive(Default)]
pub struct CodeEditor {
    pub open: bool,
    /// The code as the field last left it. Any other has come from elsewhere.
    last: Option<DriverCode>,
    /// The errors in that text.
    errors: Vec<Diagnostic>,
    /// The line to bring into view in the next frame.
    go_to: Option<usize>,
}

fn field_id() -> Id {
    Id::unique("code")
}

impl CodeEditor {
    /// Whether the keyboard is typing code.
    pub fn has_focus(ctx: &egui::Context) -> bool {
        ctx.memory(|memory| memory.has_focus(field_id()))
    }

    /// Opens it at a line, or with `None` at the first problem, else at `Tick`.
    pub fn open_at(&mut self, work: &Workspace, line: Option<usize>) {
        let Some(code) = work.session().code() else { return };
        self.open = true;
        self.check(&code);
        let first_problem = self.problems(work, &code).first().map(|problem| problem.line);
        let tick = code.text.lines().position(|line| line.contains("void Tick"));
        self.go_to = line.or(first_problem).or(tick.map(|index| index + 1));
    }

    /// Finds the errors in some code, unless they are known.
    fn check(&mut self, code: &DriverCode) {
        if self.last.as_ref() != Some(code) {
            let error = Script::compile(&code.name, &code.text).err();
            self.errors = error.map(|error| error.diagnostics).unwrap_or_default();
        }
    }

    fn problems(&self, work: &Workspace, code: &DriverCode) -> Vec<Problem> {
        let source = Source::new(&code.text);
        let mut problems = Vec::new();
        for Diagnostic { span, message, help } in &self.errors {
            let help = help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
            problems.push(Problem {
                line: source.line_of(span.start),
                message: format!("{message}{help}"),
            });
        }
        if self.errors.is_empty()
            && let Some(fault) = work.driver_fault()
        {
            problems.push(Problem { line: fault.line as usize, message: fault.kind.to_string() });
        }
        problems
    }

    /// `is_saved` says that the code's file has this text.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        work: &Workspace,
        code: &DriverCode,
        traced: Option<&Traced>,
        is_saved: bool,
        commands: &mut Vec<Command>,
    ) {
        if self.last.as_ref() != Some(code) {
            self.check(code);
            self.last = Some(code.clone());
            // The field's own undo must not bring back a text from before that.
            let mut state = TextEditState::load(ui.ctx(), field_id()).unwrap_or_default();
            state.clear_undoer();
            state.store(ui.ctx(), field_id());
        }
        let problems = self.problems(work, code);
        let bar = Frame::new().inner_margin(Margin::symmetric(10, 5));
        Panel::top("code title").frame(bar).resizable(false).show(ui, |ui| {
            title_row(ui, code, is_saved, commands);
        });
        Panel::bottom("code problems").frame(bar).resizable(false).show(ui, |ui| {
            self.foot(ui, work, &problems, commands);
        });
        // Values are of the text that was driven, and would stand beside the wrong lines of any other.
        let traced = traced.filter(|traced| traced.file.text().lines().eq(code.text.lines()));
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, Palette::of(ui).ground);
        ScrollArea::vertical().id_salt("code").auto_shrink(false).show(ui, |ui| {
            let across = ui.available_rect_before_wrap().x_range();
            let output = self.field(ui, work, code, traced, commands);
            let margins = Margins::new(&output.galley, output.galley_pos, across);
            let problem_on = |line| problems.iter().find(|problem| problem.line == line);
            margins
                .show_numbers(ui, |line| problem_on(line).map(|problem| problem.message.as_str()));
            if let Some(traced) = traced {
                let is_taken = |line| problem_on(line).is_some();
                margins.show_values(ui, traced, &work.plotted_locals, is_taken, commands);
            }
            // A panel's first frame only finds its size.
            if !ui.is_sizing_pass()
                && let Some(line) = self.go_to.take().and_then(|line| margins.line(line))
            {
                ui.scroll_to_rect_animation(
                    line,
                    Some(Align::Center),
                    egui::style::ScrollAnimation::none(),
                );
            }
        });
    }

    /// The text itself. Each change is sent at once, so that the lap is driven again as the user types.
    fn field(
        &mut self,
        ui: &mut Ui,
        work: &Workspace,
        code: &DriverCode,
        traced: Option<&Traced>,
        commands: &mut Vec<Command>,
    ) -> TextEditOutput {
        let palette = Palette::of(ui);
        let mut layouter = |ui: &Ui, buffer: &dyn TextBuffer, width: f32| {
            // In the frame of a keystroke, the errors and the trace are still those of the text before.
            let is_known = buffer.as_str() == code.text;
            let errors = if is_known { &self.errors[..] } else { &[] };
            let trace = traced.filter(|_| is_known).map(|traced| &traced.trace);
            let mut job = highlight(buffer.as_str(), errors, trace, palette);
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let mut text = code.text.clone();
        let field = TextEdit::multiline(&mut text)
            .id(field_id())
            .font(font())
            .lock_focus(true)
            .frame(Frame::new().inner_margin(Margin::symmetric(0, 4)))
            .desired_width(ui.available_width() - NUMBERS_WIDTH - VALUES_WIDTH)
            .layouter(&mut layouter);
        let row = ui.horizontal_top(|ui| {
            ui.add_space(NUMBERS_WIDTH);
            field.show(ui)
        });
        let output = row.inner;
        output.response.response.clone().accessible_name("The driver's code");
        if text != code.text {
            if ui.input(|input| input.key_pressed(Key::Enter)) {
                indent_new_line(ui, &mut text, &output);
            }
            let typed = code.with_text(&text);
            self.check(&typed);
            self.last = Some(typed.clone());
            commands.push(Edit::code(work.session(), typed).into());
        }
        output
    }

    /// The list of problems, or else a hint.
    fn foot(
        &mut self,
        ui: &mut Ui,
        work: &Workspace,
        problems: &[Problem],
        commands: &mut Vec<Command>,
    ) {
        if problems.is_empty() {
            let frame = work.view.frame;
            let hint = format!(
                "The values are of frame {frame}, and dim lines did not run in it. Click a value to plot it."
            );
            ui.add(Label::new(caption(hint)).truncate());
            return;
        }
        if work.session().draft.is_some() {
            let discard = |ui: &mut Ui| {
                let button = ui
                    .small_button("Discard")
                    .on_hover_text("Go back to the driver that is driven");
                if button.clicked() {
                    commands.push(Edit::Draft(None).into());
                }
            };
            split_row(ui, 18.0, discard, |ui| {
                let driven = work.session().scenario.setup.tuning.name();
                let news =
                    format!("Until this is mended, the last good driver is driven: {driven}.");
                ui.add(Label::new(caption(news)).truncate());
            });
        }
        let list = ScrollArea::vertical().id_salt("problems").auto_shrink([false, true]);
        list.max_height(PROBLEMS_HEIGHT).min_scrolled_height(PROBLEMS_HEIGHT).show(ui, |ui| {
            for Problem { line, message } in problems {
                let text = RichText::new(format!("Line {line}: {message}")).size(11.5);
                let label = Label::new(text.color(Palette::of(ui).fail)).sense(Sense::click());
                if ui.add(label).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                    commands.push(Command::ShowCode(Some(*line)));
                }
            }
        });
    }
}

fn title_row(ui: &mut Ui, code: &DriverCode, is_saved: bool, commands: &mut Vec<Command>) {
    let buttons = |ui: &mut Ui| {
        command_icon(ui, Icon::X, false, Command::HideCode, commands);
        if ui.small_button("Save as…").clicked() {
            commands.push(Command::Browse(FileAction::SaveCode));
        }
        if code.path.is_some() {
            let save = ui.add_enabled(!is_saved, Button::new("Save").small());
            if save.accessible_name(Command::SaveCode.title()).clicked() {
                commands.push(Command::SaveCode);
            }
        }
    };
    split_row(ui, 20.0, buttons, |ui| {
        let mark = if code.path.is_some() && !is_saved { "*" } else { "" };
        ui.add(Label::new(heading(ui, format!("{}{mark}", code.name))).truncate());
    });
}

/// Starts the line that Enter has just made as far in as the one above it.
fn indent_new_line(ui: &Ui, text: &mut String, output: &TextEditOutput) {
    let Some(cursor) = output.cursor_range.map(|range| range.primary.index.0) else { return };
    let offset = text.char_indices().nth(cursor).map_or(text.len(), |(offset, _)| offset);
    let Some(before) = text[..offset].strip_suffix('\n') else { return };
    let above = before.rsplit('\n').next().unwrap_or_default();
    let indent: String = above.chars().take_while(|c| matches!(c, ' ' | '\t')).collect();
    text.insert_str(offset, &indent);
    let mut state = output.state.clone();
    state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(cursor + indent.len()))));
    state.store(ui.ctx(), field_id());
}
