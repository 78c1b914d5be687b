//! The real window, and what it remembers from one start to the next.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::stills::Studio;
use super::{App, Command, Host, Launch};
use crate::math::SpeedUnit;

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

/// `inputs` are the files that were read for it, which no output may replace. `first` is carried out at once,
/// and [`Command::Recover`] there carries on from the last window.
pub fn open_window(
    launch: Launch,
    inputs: Vec<PathBuf>,
    first: Option<Command>,
    studio: &'static dyn Studio,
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
        let (opened, resume) = (launch.opened.clone(), first == Some(Command::Recover));
        let mut app = App::new(&context.egui_ctx, launch, Host::Desktop).with_studio(studio);
        let kept: Preferences =
            context.storage.and_then(|storage| eframe::get_value(storage, KEY)).unwrap_or_default();
        app.plots_share =
            kept.plots_share.filter(|share| (0.1..0.8).contains(share)).unwrap_or(app.plots_share);
        (app.files.recent, app.files.imported) = (kept.recent, inputs);
        if app.work.view.speed_unit == SpeedUnit::default() {
            app.work.view.speed_unit = kept.speed_unit;
        }
        opened.inspect(|path| app.files.remember(path));
        eframe::storage_dir(NAME)
            .inspect(|folder| app.keep_work_in(folder.join("sessions"), resume));
        app.commands.extend(first.filter(|_| !resume));
        Ok(Box::new(app))
    };
    eframe::run_native(
        NAME,
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(create),
    )
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        let kept = Preferences {
            recent: self.files.recent.clone(),
            plots_share: Some(self.plots_share),
            speed_unit: self.work.view.speed_unit,
        };
        eframe::set_value(storage, KEY, &kept);
    }

    fn on_exit(&mut self) {
        self.close();
    }
}
