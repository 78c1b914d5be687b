//! The real window, and what it remembers from one start to the next.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::stills::ImageExporter;
use super::{App, Command, Host};
use crate::math::SpeedUnit;
use crate::session::OpenedSession;

const NAME: &str = "splinetune";
const KEY: &str = "preferences";

/// egui keeps the theme, the scale and the side panels' widths by itself.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Preferences {
    recent: Vec<PathBuf>,
    plots_share: Option<f32>,
    speed_unit: SpeedUnit,
}

impl Preferences {
    fn apply(self, app: &mut App) {
        if let Some(share) = self.plots_share.filter(|share| (0.1..0.8).contains(share)) {
            app.plots_share = share;
        }
        app.state.recent = self.recent;
        let view = &mut app.state.work.view;
        if view.speed_unit == SpeedUnit::default() {
            view.speed_unit = self.speed_unit;
        }
    }
}

/// Opens the window, and returns when it is closed.
///
/// `inputs` are the files that were read for it, which no output may replace. `first` is carried out at once,
/// and [`Command::Recover`] there carries on from the last window.
pub fn open_window(
    opened: OpenedSession,
    inputs: Vec<PathBuf>,
    first: Option<Command>,
    exporter: &'static dyn ImageExporter,
) -> eframe::Result {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(NAME)
        .with_icon(
            eframe::icon_data::from_png_bytes(include_bytes!("icon.png")).expect("it is a picture"),
        )
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([1000.0, 600.0])
        .with_drag_and_drop(true);
    let create = |context: &eframe::CreationContext| -> Result<Box<dyn eframe::App>, _> {
        let path = opened.path.clone();
        let mut app = App::new(&context.egui_ctx, opened, Host::Desktop).with_exporter(exporter);
        let kept = context.storage.and_then(|storage| eframe::get_value(storage, KEY));
        Preferences::apply(kept.unwrap_or_default(), &mut app);
        app.state.imported = inputs;
        if let Some(path) = path {
            app.state.remember(&path);
        }
        let resume = first == Some(Command::Recover);
        if let Some(folder) = eframe::storage_dir(NAME) {
            app.keep_work_in(folder.join("sessions"), resume);
        }
        if let Some(command) = first.filter(|_| !resume) {
            app.send(command);
        }
        Ok(Box::new(app))
    };
    eframe::run_native(
        NAME,
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(create),
    )
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.browser.set_parent(frame);
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        let kept = Preferences {
            recent: self.state.recent.clone(),
            plots_share: Some(self.plots_share),
            speed_unit: self.state.work.view.speed_unit,
        };
        eframe::set_value(storage, KEY, &kept);
    }

    fn on_exit(&mut self) {
        self.close();
    }
}
