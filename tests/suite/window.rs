//! The window, used as a person uses it.

use splinetune::driver::follower::FollowerParams;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers, OutputCommand, Pos2, Role, Theme, vec2};
use egui_kittest::kittest::{By, Queryable};
use egui_kittest::{Harness, TestRenderer};
use splinetune::app::stills::ImageExporter;
use splinetune::app::{App, Host, Workspace};
use splinetune::driver::Tuning;
use splinetune::review::Rasteriser;
use splinetune::session::OpenedSession;
use splinetune::session::{Chart, Sample};
use splinetune::telemetry::Outcome;

use crate::support::{AsFollower, Folder, assert_near, outside, project};

/// The rasteriser that `shot` uses.
#[derive(Default)]
struct Cpu(Rasteriser);

impl TestRenderer for Cpu {
    fn handle_delta(&mut self, delta: &mut egui::TexturesDelta) {
        self.0.update(delta);
    }

    fn render(
        &mut self,
        ctx: &egui::Context,
        output: &egui::FullOutput,
    ) -> Result<image::RgbaImage, String> {
        let size = ctx.content_rect().size();
        let image = self.0.draw(
            &ctx.tessellate(output.shapes.clone(), 1.0),
            [size.x as usize, size.y as usize],
            1.0,
        );
        image::RgbaImage::from_raw(size.x as u32, size.y as u32, image.as_raw().into())
            .ok_or("wrong size".into())
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub struct Window(pub Harness<'static, App>);

impl Window {
    pub fn new(sample: Sample) -> Self {
        Self::with_exporter(sample, &splinetune::review::CpuExporter)
    }

    pub fn with_exporter(sample: Sample, exporter: &'static dyn ImageExporter) -> Self {
        let builder = Harness::builder()
            .with_size(vec2(1280.0, 720.0))
            .with_step_dt(1.0 / 60.0)
            .with_max_steps(12);
        // Another system's maths library may move a few pixels.
        let builder =
            builder.with_options(egui_kittest::SnapshotOptions::new().max_failed_pixels(100));
        // Names from files fall back to the system's fonts, which are kept out of these tests.
        let builder =
            builder.allow_missing_glyphs().renderer(Cpu::default()).with_render_cursor(false);
        let mut window = Self(builder.build_eframe(|context| {
            App::new(&context.egui_ctx, OpenedSession::sample(sample), Host::Headless)
                .with_exporter(exporter)
        }));
        window.0.run();
        window
    }

    pub fn work(&self) -> &Workspace {
        self.0.state().workspace()
    }

    pub fn follower(&self) -> &FollowerParams {
        self.tuning().follower()
    }

    pub fn tuning(&self) -> &Tuning {
        &self.work().session().scenario.setup.tuning
    }

    pub fn click(&mut self, label: &str) {
        self.0.get_all_by_label(label).next_back().unwrap().click();
        self.0.run();
    }

    /// Follows menu entries, each by the start of its label.
    pub fn menu(&mut self, entries: &[&str]) {
        for entry in entries {
            let by = By::new().label_contains(entry).predicate(|node| node.role() != Role::Label);
            self.0.get_all(by).next_back().unwrap().click();
            self.0.run();
        }
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.0.run();
    }

    pub fn send(&mut self, command: splinetune::app::Command) {
        self.0.state_mut().send(command);
        self.0.run();
    }

    /// Rests the pointer there for long enough to bring up a tooltip.
    pub fn hover(&mut self, place: Pos2) {
        self.0.hover_at(place);
        self.0.run_steps(45);
    }

    pub fn click_at(&mut self, pos: Pos2) {
        for pressed in [true, false] {
            let button = egui::PointerButton::Primary;
            self.0.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
        self.0.run();
    }

    /// Leaves a picture under `target/tmp` to look at. What it shows varies too much by machine to compare.
    pub fn picture(&mut self, name: &str) {
        self.0
            .render()
            .unwrap()
            .save(Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("png"))
            .unwrap();
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    pub fn type_into(&mut self, field: &str, text: &str) {
        self.0.get_by_role_and_label(Role::TextInput, field).focus();
        self.0.run();
        self.press(Modifiers::COMMAND, Key::A);
        self.0.get_by_role_and_label(Role::TextInput, field).type_text(text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub fn give_path(&mut self, path: &Path) {
        self.type_into("File path", path.to_str().unwrap());
    }

    pub fn drop_file(&mut self, path: PathBuf) {
        self.0.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        self.0.run();
    }

    /// The text that a click on `label` puts on the clipboard.
    pub fn copied_by(&mut self, label: &str) -> String {
        self.0.get_by_label(label).click_accesskit();
        self.0.step();
        let copied =
            self.0.output().platform_output.commands.iter().find_map(|command| match command {
                OutputCommand::CopyText(text) => Some(text.clone()),
                _ => None,
            });
        self.0.run();
        copied.unwrap()
    }

    /// Holds the button down through `stops`, calling `during` in the very frame of each move.
    pub fn drag(&mut self, from: Pos2, stops: &[Pos2], mut during: impl FnMut(&Self)) {
        self.0.hover_at(from);
        self.0.drag_at(from);
        self.0.step();
        for &stop in stops {
            self.0.hover_at(stop);
            self.0.step();
            during(self);
        }
        self.0.drop_at(stops.last().copied().unwrap_or(from));
        self.0.run();
    }

    fn centre_of(&self, label: &str) -> Pos2 {
        self.0.get_all_by_label(label).next_back().unwrap().rect().center()
    }
}

/// Opens a road, drags a slider, steps both ways, and exports.
fn first_visit(road: PathBuf, name: &str) {
    let (mut window, folder) = (Window::new(Sample::FIRST), Folder::new());
    window.press(Modifiers::COMMAND, Key::L);
    window.give_path(&road);
    assert_eq!(window.work().session().scenario.network.name, name);
    assert_eq!(window.tuning(), &Tuning::default(), "a sample's tuning is not the user's");
    let before = window.work().run().unwrap().clone();

    let slider = window.0.get_by_role_and_label(Role::Slider, "LookAheadBase").rect().center();
    let mut seen = vec![before.summary.errors];
    window.drag(slider, &[-10.0, 10.0, 30.0].map(|x| slider + vec2(x, 0.0)), |window| {
        let run = window.work().run().unwrap();
        assert_eq!(&run.scenario.setup.tuning, window.tuning());
        assert!(!seen.contains(&run.summary.errors));
        seen.push(run.summary.errors);
        assert!(Arc::ptr_eq(window.work().ghost().unwrap(), &before));
    });
    assert!(window.shows("he ghost"));

    window.press(Modifiers::SHIFT, Key::ArrowRight);
    window.press(Modifiers::NONE, Key::ArrowRight);
    assert!(window.shows("Frame 11"));
    window.click("Previous frame");
    window.click("Previous frame");
    assert!(window.shows("Frame 9"));

    window.click("Export");
    window.click("C++");
    let expected = format!("float LookAheadBase = {}.f;", window.follower().look_ahead_base);
    assert!(window.copied_by("Copy").contains(&expected));
    window.press(Modifiers::COMMAND, Key::E);
    window.click("TOML");
    window.click("Save to a file…");
    window.give_path(&folder.path("tuning.toml"));

    let tuned = window.tuning().clone();
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.tuning(), &Tuning::default(), "a drag is one step");
    window.press(Modifiers::COMMAND, Key::Y);
    assert_eq!(window.tuning(), &tuned);
    window.menu(&["Tune", "Reset to the stock"]);
    window.press(Modifiers::COMMAND, Key::I);
    window.give_path(&folder.path("tuning.toml"));
    assert_eq!((window.tuning(), &window.work().session().in_game), (&tuned, &tuned));
}

#[test]
fn a_first_visit_goes_from_a_road_to_an_export() {
    first_visit(project("samples/figure-8.json"), "Figure-8");
}

#[test]
#[ignore = "needs the outside references"]
fn a_first_visit_goes_from_monza_to_an_export() {
    first_visit(outside("tracks/Monza.csv"), "Monza");
}

#[test]
fn a_typed_value_may_pass_the_slider_but_not_the_possible() {
    let mut window = Window::new(Sample::FIRST);
    let before = window.tuning().clone();
    window.type_into("HeadingWeight value", "1.5");
    assert!(window.shows("HeadingWeight must be from 0 to 1") && *window.tuning() == before);
    window.type_into("LookAheadBase value", "4321,5");
    assert_eq!(window.follower().look_ahead_base, 4321.5);
    window.click("Reset LookAheadBase");
    assert_eq!(window.tuning(), &before);
}

#[test]
fn the_cursor_keeps_its_place_on_the_road_as_the_run_changes() {
    let mut window = Window::new(Sample::FIRST);
    let (frame, distance_m) =
        (window.work().view.frame, window.work().frame().unwrap().tracking.distance_m);
    window.type_into("LateralFriction value", "0.4");
    assert!(window.work().view.frame > frame + 30);
    assert_near(window.work().frame().unwrap().tracking.distance_m, distance_m, 0.5);
}

#[test]
fn playback_follows_the_clock_and_an_idle_window_does_not_repaint() {
    let mut window = Window::new(Sample::FIRST);
    window.press(Modifiers::NONE, Key::Home);
    window.press(Modifiers::NONE, Key::ArrowUp);
    window.0.key_press(Key::Space);
    window.0.step();
    let start = window.work().view.frame;
    window.0.run_steps(30);
    assert_near((window.work().view.frame - start) as f64, 60.0, 1.0);
    window.press(Modifiers::NONE, Key::Space);
    window.0.run_steps(3);
    assert!(!window.work().playback.is_playing() && !window.0.ctx.has_requested_repaint());
}

#[test]
fn a_click_on_a_plot_or_the_trail_moves_the_one_cursor() {
    let mut window = Window::new(Sample::FIRST);
    let (car, frame) = (window.centre_of("Car"), window.work().view.frame);
    let whole_m = window.work().run().unwrap().frames.last().unwrap().tracking.distance_m;
    window.drag(window.centre_of("Speed plot"), &[], |_| {});
    assert_near(window.work().frame().unwrap().tracking.distance_m, whole_m / 2.0, 3.0);
    window.0.run_steps(60);
    window.drag(car, &[], |_| {});
    assert_near(window.work().view.frame as f64, frame as f64, 3.0);
}

#[test]
fn the_wheel_zooms_what_is_under_it_and_fit_undoes_that() {
    let mut window = Window::new(Sample::FIRST);
    for label in ["Error plot", "Map"] {
        window.0.hover_at(window.centre_of(label));
        let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
        window.0.event(Event::MouseWheel {
            unit,
            delta: vec2(0.0, 150.0),
            phase,
            modifiers: Modifiers::NONE,
            source: egui::MouseWheelSource::Unknown,
        });
        window.0.run_steps(40);
        assert!(window.work().view.zoom.is_some());
        assert_eq!(window.work().view.camera.is_some(), label == "Map");
    }
    window.press(Modifiers::NONE, Key::F);
    assert_eq!((window.work().view.zoom, window.work().view.camera), (None, None));
}

#[test]
fn dragging_the_car_changes_the_start_and_the_route() {
    let mut window = Window::new(Sample::Town);
    let route = |window: &Window| {
        window.work().run().unwrap().course.as_ref().map(|course| course.route.clone())
    };
    let (before, car) = (route(&window), window.centre_of("Car"));
    let map = window.0.get_by_label("Map").rect();
    window.drag(
        car,
        &[car + vec2(9.0, 9.0), egui::pos2(car.x + 10.0, map.bottom() - 55.0)],
        |_| {},
    );
    assert_eq!(route(&window).unwrap().legs.len(), 2, "the lane has two segments");

    let (handle, car) = (window.centre_of("Heading"), window.centre_of("Car"));
    window.drag(handle, &[handle + vec2(0.0, -20.0), car + vec2(0.0, -40.0)], |_| {});
    assert_near(window.work().session().scenario.route.start.unwrap().yaw_deg, -90.0, 0.5);
    (0..2).for_each(|_| window.press(Modifiers::COMMAND, Key::Z));
    assert_eq!(route(&window), before);
}

#[test]
fn a_bad_file_leaves_the_session_as_it_was() {
    let (mut window, folder) = (Window::new(Sample::FIRST), Folder::new());
    window.type_into("MaxYawDelta value", "33");
    let before = window.work().session().clone();
    window.drop_file(folder.write("road.csv", "x,y\n0,0\n5,NaN\n"));
    assert!(window.shows("road.csv: line 3: `NaN`"));
    window.drop_file(folder.write("tuning.toml", "MaxSpeed = 100\nMinSped = 1\n"));
    assert!(window.shows("tuning.toml: line 2"));
    assert_eq!(window.work().session(), &before);
}

#[test]
fn unsaved_work_is_dropped_only_with_consent() {
    let (mut window, folder) = (Window::new(Sample::FIRST), Folder::new());
    let name = |window: &Window| window.work().session().scenario.network.name.clone();
    window.type_into("MaxYawDelta value", "33");
    window.menu(&["File", "Samples", "Hill road"]);
    window.click("Cancel");
    assert_eq!((name(&window), window.follower().max_yaw_delta), ("Circuit".into(), 33.0));

    window.menu(&["File", "Samples", "Hill road"]);
    window.click("Save");
    window.give_path(&folder.path("kept.toml"));
    assert_eq!(name(&window), "Hill road");

    window.type_into("MaxYawDelta value", "12");
    window.menu(&["File", "Recent", "kept.toml"]);
    window.click("Discard");
    assert_eq!((name(&window), window.follower().max_yaw_delta), ("Circuit".into(), 33.0));
    assert!(!window.work().unsaved());
}

#[test]
fn closing_the_window_asks_about_unsaved_work() {
    let mut window = Window::new(Sample::FIRST);
    window.type_into("MaxYawDelta value", "33");
    window
        .0
        .input_mut()
        .viewports
        .entry(egui::ViewportId::ROOT)
        .or_default()
        .events
        .push(egui::ViewportEvent::Close);
    window.0.step();
    let commands = &window.0.output().viewport_output[&egui::ViewportId::ROOT].commands;
    assert!(commands.contains(&egui::ViewportCommand::CancelClose));
    window.0.run();
    assert!(window.shows("Save your changes?"));
}

#[test]
fn another_road_keeps_the_users_tuning_and_never_takes_the_old_sessions_file() {
    let (mut window, folder) = (Window::new(Sample::FIRST), Folder::new());
    window.type_into("MaxYawDelta value", "33");
    window.press(Modifiers::COMMAND, Key::S);
    window.give_path(&folder.path("circuit.toml"));
    window.drop_file(project("samples/hill.json"));
    assert_eq!(window.follower().max_yaw_delta, 33.0);
    window.press(Modifiers::COMMAND, Key::S);
    window.give_path(&folder.path("circuit.toml"));
    assert!(
        window.shows("A file of that name exists")
            && folder.read("circuit.toml").contains("Circuit")
    );
}

#[test]
fn a_key_saves_a_picture_of_the_window() {
    let (mut window, folder) = (Window::new(Sample::FIRST), Folder::new());
    let expected = window.0.render().unwrap();
    window.press(Modifiers::COMMAND, Key::P);
    window.give_path(&folder.path("a.png"));
    assert!(image::open(folder.path("a.png")).unwrap().into_rgba8() == expected);
}

#[test]
fn the_car_and_its_conditions_can_be_changed() {
    let mut window = Window::new(Sample::FIRST);
    window.0.set_size(vec2(1280.0, 1600.0));
    window.menu(&["Conditions", "Vehicle", "sedan"]);
    window.type_into("SurfaceFriction value", "0.3");
    assert!(window.shows("The car really has 0.30 g of grip: less than this"));
    assert_eq!(window.work().run().unwrap().summary.ending.outcome, Outcome::LeftRoad);
}

#[test]
fn the_window_looks_as_it_should() {
    let mut window = Window::new(Sample::FIRST);
    window.0.snapshot("first-start");

    window.type_into("LookAheadBase value", "500");
    window.menu(&["Plots", "Steering"]);
    window.press(Modifiers::NONE, Key::Escape);
    assert_eq!(window.work().view.charts[3], Chart::Steering);
    window.click("Every value");
    window.press(Modifiers::NONE, Key::W);
    window.press(Modifiers::NONE, Key::C);
    window.0.ctx.set_theme(Theme::Light);
    window.0.remove_cursor();
    window.0.run();
    window.0.snapshot("tuned-light");
}

#[test]
fn what_is_being_typed_is_saved() {
    let (mut window, folder) = (Window::new(Sample::FIRST), Folder::new());
    window.press(Modifiers::COMMAND, Key::S);
    window.give_path(&folder.path("a.toml"));
    window.0.get_by_label("LookAheadBase value").focus();
    window.0.run();
    window.0.get_by_label("LookAheadBase value").type_text("888");
    window.press(Modifiers::COMMAND, Key::S);
    assert!(folder.read("a.toml").contains("LookAheadBase = 888"));

    window.drop_file(project("samples/hill.json"));
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(!window.work().unsaved(), "undo is back at the saved session");
}

#[test]
fn an_export_never_replaces_an_imported_file() {
    let (mut window, folder) = (Window::new(Sample::FIRST), Folder::new());
    window.drop_file(folder.write("mine.toml", "MaxSpeed = 900 # mine"));
    window.press(Modifiers::COMMAND, Key::E);
    window.click("Save to a file…");
    window.give_path(&folder.path("mine.toml"));
    window.click("Replace");
    assert!(window.shows("it is an input") && folder.read("mine.toml").ends_with("# mine"));
}

#[test]
fn placing_the_car_keeps_it_driving_the_same_way() {
    let mut window = Window::new(Sample::OpenRoad);
    let route =
        |window: &Window| window.work().run().unwrap().course.as_ref().unwrap().route.clone();
    let before = route(&window);
    window.click("Place");
    assert!(
        window.work().session().scenario.route.start.is_some()
            && window.work().run().unwrap().passed()
    );
    assert_eq!(route(&window), before);
}
