//! The small controls and the ways of writing numbers that panels share.

use egui::{
    Align, Button, CollapsingHeader, Id, Key, Layout, Response, RichText, Stroke, TextEdit, Ui,
    vec2,
};
use egui_plot::{GridInput, GridMark};
use glam::DVec3;
use lucide_icons::Icon;

use super::Command;
use super::theme::{self, Palette};
use crate::math::SpeedUnit;
use crate::params::Value;
use crate::road::Convention;
use crate::sim::{Measure, Outcome, Param, Progress, Run, Signal, Stage, Trial};

pub fn icon(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(theme::icons(14.0))
}

pub fn icon_button(ui: &mut Ui, symbol: Icon, name: &str, selected: bool) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(4.0, 0.0));
    let response = ui.add(Button::selectable(selected, icon(symbol)));
    ui.spacing_mut().button_padding = padding;
    response.accessible_name(name)
}

/// An icon that sends a command, and names it and its key on hover.
pub fn command_icon(
    ui: &mut Ui,
    symbol: Icon,
    selected: bool,
    command: Command,
    commands: &mut Vec<Command>,
) {
    let title = command.title();
    let response = icon_button(ui, symbol, &title, selected).on_hover_ui(|ui| {
        ui.label(
            command.key_text(ui.ctx()).map_or(title.clone(), |key| format!("{title}  ({key})")),
        );
    });
    commands.extend(response.clicked().then_some(command));
}

/// Names something painted, such as the map, for screen readers.
pub fn name_area(response: &Response, name: &str) {
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, name));
}

pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let palette = Palette::of(ui);
    ui.add(
        Button::new(RichText::new(text).font(theme::bold(12.5)).color(palette.on_accent))
            .fill(palette.accent),
    )
}

pub fn caption(text: impl Into<String>) -> RichText {
    RichText::new(text).small().weak()
}

pub fn heading(ui: &Ui, text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(12.5)).color(Palette::of(ui).strong)
}

/// A part of a side panel that folds away. `note` stands beside its title.
pub fn section(ui: &mut Ui, title: &str, note: &str, open: bool, contents: impl FnOnce(&mut Ui)) {
    let palette = Palette::of(ui);
    let chevron = move |ui: &mut Ui, openness: f32, response: &Response| {
        let symbol = if openness > 0.5 { Icon::ChevronDown } else { Icon::ChevronRight };
        let centre = response.rect.center();
        ui.painter().text(
            centre,
            egui::Align2::CENTER_CENTER,
            symbol.unicode(),
            theme::icons(13.0),
            palette.weak,
        );
    };
    let header =
        CollapsingHeader::new(heading(ui, title)).id_salt(title).default_open(open).icon(chevron);
    let row = header.show_unindented(ui, contents).header_response.rect;
    let mut job =
        egui::text::LayoutJob::simple_singleline(note.into(), theme::small(), palette.weak);
    job.wrap =
        egui::text::TextWrapping::truncate_at_width(ui.max_rect().right() - row.right() - 8.0);
    let galley = ui.painter().layout_job(job);
    let corner = egui::pos2(ui.max_rect().right(), row.center().y) - galley.size() * vec2(1.0, 0.5);
    ui.painter().galley(corner, galley, palette.weak);
}

/// A row whose `right` part is laid out first, from the right, and whose `left` takes the rest.
pub fn split_row(
    ui: &mut Ui,
    height: f32,
    right: impl FnOnce(&mut Ui),
    left: impl FnOnce(&mut Ui),
) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), height),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().interact_size.y = height;
            right(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), left);
        },
    );
}

/// The entries of a menu that chooses a signal.
pub fn signal_menu(ui: &mut Ui, chosen: &mut Signal) {
    for stage in Stage::ALL {
        ui.menu_button(format!("{} signals", stage.title()), |ui| {
            stage
                .signals()
                .for_each(|signal| _ = ui.selectable_value(chosen, signal, signal.label()));
        });
    }
}

/// A short line in a colour, as a key to a plot or the map.
pub fn swatch(ui: &mut Ui, colour: egui::Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(10.0, 10.0), egui::Sense::hover());
    ui.painter().hline(rect.x_range(), rect.center().y, Stroke::new(2.0, colour));
}

/// A field that shows `value`. It gives what was typed when that is finished and differs.
pub fn typed_field(ui: &mut Ui, name: &str, value: &str, unit: &str, width: f32) -> Option<String> {
    let id = Id::unique(("typed", name));
    let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| value.into());
    let is_name = unit.is_empty() && value.parse::<f64>().is_err();
    let field = TextEdit::singleline(&mut text).id(id).desired_width(width).align(if is_name {
        egui::Align2::LEFT_CENTER
    } else {
        egui::Align2::RIGHT_CENTER
    });
    let mut output = field.suffix(caption(unit)).show(ui);
    let response = output.response.response.accessible_name(name);
    if response.gained_focus() {
        output
            .state
            .cursor
            .set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), id);
    }
    if response.has_focus() {
        if response.changed() {
            ui.data_mut(|data| data.insert_temp(id, text));
        }
        return None;
    }
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    typed.filter(|typed| typed != value && !ui.input(|input| input.key_pressed(Key::Escape)))
}

/// For a field: in so many digits, or as many as its whole part has.
pub fn in_digits(value: f64, digits: i32) -> String {
    let scale = 10_f64.powi((digits - 1 - value.abs().max(1.0).log10() as i32).max(0));
    ((value * scale).round() / scale + 0.0).to_string()
}

/// X and Y in the road file's own axes and unit. It gives the place if either was typed.
pub fn place_fields(
    ui: &mut Ui,
    name: &str,
    convention: &Convention,
    place_m: DVec3,
) -> Option<DVec3> {
    let in_file = convention.to_file(place_m);
    let field = |(axis, value): (&str, f64)| {
        ui.label(caption(axis));
        let (name, shown) =
            (format!("{name} {axis}"), in_digits((value * 100.0).round() / 100.0, 8));
        typed_number(&typed_field(ui, name.trim(), &shown, convention.unit_name(), 100.0)?)
    };
    let [x, y] = [("X", in_file.x), ("Y", in_file.y)].map(field);
    x.map(|x| in_file.with_x(x))
        .or(y.map(|y| in_file.with_y(y)))
        .map(|typed| convention.to_world(typed))
}

/// A number with a true minus, and no sign on a zero.
pub fn number(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    if value < 0.0 && digits.contains(|c| ('1'..='9').contains(&c)) {
        format!("−{digits}")
    } else {
        digits
    }
}

/// For all that is drawn from now on.
pub fn show_speeds_in(ui: &Ui, unit: SpeedUnit) {
    ui.data_mut(|data| _ = data.insert_temp(Id::NULL, unit));
}

pub fn speed_unit(ctx: &egui::Context) -> SpeedUnit {
    ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

/// The unit that a signal is shown in here, and how many of that are in one of [`Signal::shown`]'s.
pub fn unit_of(ui: &Ui, signal: Signal) -> (&'static str, f64) {
    let unit = speed_unit(ui.ctx());
    if signal.measure() == Measure::Speed {
        (unit.symbol(), unit.per_kmh())
    } else {
        (signal.measure().unit(), 1.0)
    }
}

/// One of a signal's values, without its unit.
pub fn value_text(ui: &Ui, signal: Signal, value: Option<f64>) -> String {
    value.map_or("–".into(), |value| {
        number(value * unit_of(ui, signal).1, signal.measure().decimals())
    })
}

/// A difference to two decimals, always with its sign.
pub fn change(difference: f64, unit: &str) -> String {
    let text = number(difference, 2);
    format!("{}{text} {unit}", if text.starts_with('−') { "" } else { "+" })
}

/// How a run's time, worst error and rms error differ from an earlier one's. Runs that did not
/// both finish cover different roads, and cannot be compared.
pub fn differences(run: &Run, earlier: &Run) -> Option<[f64; 3]> {
    let (now, before) = (run.errors?, earlier.errors?);
    [run, earlier].iter().all(|run| run.ending.outcome == Outcome::Finished).then_some([
        run.ending.time_s - earlier.ending.time_s,
        now.max_m - before.max_m,
        now.rms_m - before.rms_m,
    ])
}

/// The largest of 1, 2 and 5 times a power of ten that is no more than `most`.
pub fn round_step(most: f64) -> f64 {
    let power = 10_f64.powf(most.log10().floor());
    [5.0, 2.0].into_iter().map(|factor| factor * power).find(|&step| step <= most).unwrap_or(power)
}

/// The decimals that a multiple of `step` needs.
pub fn decimals_for(step: f64) -> usize {
    (-step.log10() - 1e-9).ceil().max(0.0) as usize
}

/// A plot's grid lines, at each multiple of one step.
pub fn grid_marks(input: &GridInput, step_size: f64) -> Vec<GridMark> {
    let (first, last) =
        ((input.bounds.0 / step_size).ceil() as i64, (input.bounds.1 / step_size).floor() as i64);
    (first..=last)
        .take(100)
        .map(|index| GridMark { value: index as f64 * step_size, step_size })
        .collect()
}

/// The colours of [`Palette::heat`], between the values at their ends.
pub fn heat_bar(ui: &mut Ui, low: &str, high: &str) {
    ui.label(caption(low));
    let (bar, _) = ui.allocate_exact_size(vec2(72.0, 6.0), egui::Sense::hover());
    let mut mesh = egui::Mesh::default();
    for step in 0..24_u8 {
        let [from, to] =
            [step, step + 1].map(|edge| egui::lerp(bar.x_range(), f32::from(edge) / 24.0));
        let part = egui::Rect::from_x_y_ranges(from..=to, bar.y_range());
        mesh.add_colored_rect(part, Palette::of(ui).heat(f32::from(step) / 23.0));
    }
    ui.painter().add(mesh);
    ui.label(caption(high));
}

/// With a button that cancels the work.
pub fn progress_bar(ui: &mut Ui, progress: &Progress) {
    ui.ctx().request_repaint_after_secs(0.1);
    ui.add(
        egui::ProgressBar::new(progress.share().unwrap_or(0.0))
            .desired_width(120.0)
            .desired_height(6.0),
    );
    if ui.add_enabled(!progress.cancelled(), Button::new("Cancel")).clicked() {
        progress.cancel();
    }
}

/// What a run came to, in a few words.
pub fn trial_text(trial: &Trial) -> String {
    match trial {
        Ok(run) => run.words(),
        Err(error) => format!("No run: {error}"),
    }
}

pub fn with_unit(param: Param, value: &Value) -> String {
    format!("{value} {}", param.spec().unit.symbol()).trim_end().into()
}

pub fn change_colour(palette: &Palette, difference: f64) -> egui::Color32 {
    match difference {
        ..-0.005 => palette.pass,
        0.005.. => palette.fail,
        _ => palette.weak,
    }
}

/// The entries of a context menu.
pub fn command_buttons(
    ui: &mut Ui,
    listed: impl IntoIterator<Item = Command>,
    commands: &mut Vec<Command>,
) {
    commands.extend(listed.into_iter().filter(|command| ui.button(command.title()).clicked()));
}

/// With a decimal point or a comma.
pub fn typed_number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
