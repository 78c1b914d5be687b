//! Builds small projects that are laid out as racing and traffic games are.

use glam::DVec2;
use splinetune::session::Session;

use super::fixtures::{MOVEMENT, level};
use super::package_writer::Value::{
    Array, Bool, Enum, Float, Object, Rotator, Str, Struct, Vector,
};
use super::package_writer::{Package, Props};
use crate::support::Folder;

pub const ACTOR: &str = "/Script/Engine.Actor";
pub const PLAYER_START: &str = "/Script/Engine.PlayerStart";
pub const VEHICLE: &str = "/Script/ChaosVehicles.WheeledVehiclePawn";
pub const GAME_MODE: &str = "/Script/Engine.GameModeBase";

/// A project called `Game`, in a folder of its own.
pub struct Game {
    pub folder: Folder,
}

/// A level under construction.
pub struct Map {
    pub package: Package,
    /// Its `PersistentLevel`.
    pub level: i32,
}

/// The path of the class of the Blueprint `name`, which lies directly in `Content`.
pub fn class(name: &str) -> String {
    format!("/Game/{name}.{name}_C")
}

impl Game {
    /// Its start-up level is `Main`.
    pub fn new() -> Self {
        let game = Self { folder: Folder::new() };
        game.write("Game.uproject", "{}");
        game.settings("EditorStartupMap=/Game/Main.Main");
        game
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        self.folder.write(&format!("Game/{path}"), contents);
    }

    pub fn settings(&self, lines: &str) {
        let text = format!("[/Script/EngineSettings.GameMapsSettings]\r\n{lines}\r\n");
        self.write("Config/DefaultEngine.ini", text);
    }

    pub fn map(&self, name: &str, map: Map) {
        self.write(&format!("Content/{name}.umap"), map.package.bytes());
    }

    /// A Blueprint. `fill` is given its package and its default object.
    pub fn blueprint(&self, name: &str, parent: &str, fill: impl FnOnce(&mut Package, i32)) {
        let mut package = Package::new(1013);
        let (_, defaults) = package.blueprint(name, parent, Vec::new());
        fill(&mut package, defaults);
        self.write(&format!("Content/{name}.uasset"), package.bytes());
    }

    pub fn car(&self, name: &str, mass_kg: f32) {
        self.blueprint(name, VEHICLE, |package, defaults| {
            package.export(
                MOVEMENT,
                defaults,
                "VehicleMovementComp",
                vec![("Mass", Float(mass_kg))],
            );
        });
    }

    /// A Blueprint with one property, which holds the class of the Blueprint `named`.
    pub fn naming(&self, name: &str, parent: &str, property: &'static str, named: &str) {
        self.blueprint(name, parent, |package, defaults| {
            let named = package.import(&class(named));
            package.set(defaults, property, Object(named));
        });
    }

    /// What `info` says of the project, with some options.
    #[track_caller]
    pub fn info(&self, options: &str) -> serde_json::Value {
        self.folder.json(&format!("info Game/Game.uproject {options}"))
    }

    /// The level `Main`.
    #[track_caller]
    pub fn open(&self) -> Session {
        crate::sessions::open(&self.folder.path("Game/Content/Main.umap")).0
    }

    /// The name of the road that is driven in `Main`.
    #[track_caller]
    pub fn road(&self) -> String {
        let scenario = self.open().scenario;
        scenario.route.road(&scenario.network).name.clone()
    }

    /// The mass of the car that is driven in `Main`.
    #[track_caller]
    pub fn mass_kg(&self) -> f32 {
        self.open().scenario.setup.vehicle.mass
    }
}

impl Map {
    pub fn new() -> Self {
        Self::of_version(1013)
    }

    pub fn of_version(version: i32) -> Self {
        let (package, level) = level(version);
        Self { package, level }
    }

    /// A level with one circle of 50 m, called `Track`.
    pub fn with_track() -> Self {
        let mut map = Self::new();
        map.circle(ACTOR, "Track", 50.0);
        map
    }

    pub fn actor(&mut self, class: &str, label: &'static str, mut props: Props) -> i32 {
        props.push(("ActorLabel", Str(label)));
        self.package.export(class, self.level, label, props)
    }

    /// An actor at `x_m` on the X axis. With a yaw of 90° it faces the way that a circle runs.
    pub fn standing(&mut self, class: &str, label: &'static str, x_m: f64, yaw_deg: f64) -> i32 {
        let actor = self.actor(class, label, Vec::new());
        let pose = vec![
            ("RelativeLocation", Vector([100.0 * x_m, 0.0, 0.0])),
            ("RelativeRotation", Rotator([0.0, yaw_deg, 0.0])),
        ];
        let root = self.package.export("/Script/Engine.SceneComponent", actor, "Root", pose);
        self.package.set(actor, "RootComponent", Object(root));
        actor
    }

    /// An actor with a closed spline around the origin, which turns right.
    pub fn circle(&mut self, class: &str, label: &'static str, radius_m: f64) -> i32 {
        let actor = self.actor(class, label, Vec::new());
        self.add_circle(actor, "Spline", radius_m, true);
        actor
    }

    /// Gives an actor a spline of twelve points around the origin.
    pub fn add_circle(&mut self, actor: i32, component: &str, radius_m: f64, closed: bool) {
        let step_rad = std::f64::consts::TAU / 12.0;
        let point = |index: u8| {
            let at = DVec2::from_angle(f64::from(index) * step_rad) * radius_m * 100.0;
            let tangent = Vector((at.perp() * step_rad).extend(0.0).into());
            let members = vec![
                ("InVal", Float(index.into())),
                ("OutVal", Vector(at.extend(0.0).into())),
                ("ArriveTangent", tangent.clone()),
                ("LeaveTangent", tangent),
                ("InterpMode", Enum("CIM_CurveAuto")),
            ];
            Struct("InterpCurvePointVector", members)
        };
        let points = vec![("Points", Array((0..12).map(point).collect()))];
        let curves =
            Struct("SplineCurves", vec![("Position", Struct("InterpCurveVector", points))]);
        let props = vec![("SplineCurves", curves), ("bClosedLoop", Bool(closed))];
        self.package.export("/Script/Engine.SplineComponent", actor, component, props);
    }

    /// Overrides the project's game mode with the class at that path.
    pub fn game_mode(&mut self, class: &str) {
        let mode = Object(self.package.import(class));
        self.actor(
            "/Script/Engine.WorldSettings",
            "WorldSettings",
            vec![("DefaultGameMode", mode)],
        );
    }
}
