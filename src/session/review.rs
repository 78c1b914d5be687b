//! All that a reviewer is told of a run. The card, the report and `check` each show it in their way.

use std::sync::Arc;

use super::{Against, Session, View};
use crate::analysis::{findings, findings_with_causes};
use crate::diagnosis::Finding;
use crate::math::SpeedUnit;
use crate::params::{Reach, Value, round_to_figures};
use crate::sim::{Failure, KeyFigure, Param, Run, Setup, SimError};
use crate::telemetry::Frame;

/// A run with its findings, and the run that it is compared with.
pub struct Review {
    pub session: Session,
    pub run: Arc<Run>,
    pub findings: Vec<Finding>,
    pub before: Option<Before>,
    /// A lap that takes longer fails.
    pub most_time_s: Option<f64>,
    /// The unit that speeds are shown in.
    pub unit: SpeedUnit,
}

/// The same drive with the tuning that this one is compared with.
pub struct Before {
    /// What the tuning is called, such as "In game".
    pub name: String,
    pub run: Arc<Run>,
}

/// One parameter, as it is and as it was.
pub struct Setting {
    pub param: Param,
    pub value: Value,
    /// The default value, which for the vehicle is its preset's.
    pub default: Value,
    /// The value in the run before, if it differs.
    pub before: Option<Value>,
    /// The game cannot take this value without a change to its code.
    pub needs_code: bool,
}

impl Setting {
    /// An `f32` has six good figures, and a slider in Unreal leaves noise in the next.
    const FIGURES: usize = 6;

    /// One of its values without that noise, unless only the noise tells it from the one before.
    pub fn text_of(&self, value: &Value) -> String {
        let plain = |value: &Value| value.clone().rounded(Self::FIGURES);
        let needs_all =
            self.before.as_ref().is_some_and(|before| plain(before) == plain(&self.value));
        if needs_all { value.to_string() } else { plain(value).to_string() }
    }

    /// Whether it differs from its default, or from the run before.
    pub fn stands_out(&self) -> bool {
        self.value != self.default || self.before.is_some()
    }
}

impl Review {
    /// Drives the session's scenario, and the same with the tuning that it is compared with.
    pub fn new(session: &Session, against: &Against) -> Result<Self, SimError> {
        let (run, before) =
            rayon::join(|| session.scenario.run(), || Self::before(session, against));
        Ok(Self::of(session, run?.into(), before))
    }

    /// Reviews a run that has been driven already.
    pub fn of(session: &Session, run: Arc<Run>, before: Option<Before>) -> Self {
        Self {
            session: session.clone(),
            findings: findings(&run),
            run,
            before,
            most_time_s: None,
            unit: SpeedUnit::default(),
        }
    }

    /// Reviews a session as a view has it: against the view's tuning, and in its unit.
    pub fn seen_in(session: &Session, view: &View) -> Result<Self, SimError> {
        let review = Self::new(session, &view.against)?;
        let unit = view.speed_unit;
        Ok(Self { findings: findings_with_causes(&review.run, unit), unit, ..review })
    }

    /// Drives the tuning to compare with, if there is one and it differs.
    fn before(session: &Session, against: &Against) -> Option<Before> {
        let stash = session.stashes.iter().find(|stash| match against {
            Against::Usual => stash.shown,
            Against::Stash(name) => stash.name == *name,
            Against::InGame | Against::Nothing => false,
        });
        let (name, tuning) = match stash {
            Some(stash) => (stash.name.as_str(), &stash.tuning),
            None if *against == Against::Nothing => return None,
            // Nobody has said that the game has these.
            None if !session.in_game_known && session.in_game == session.in_game.defaults() => {
                ("stock defaults", &session.in_game)
            }
            None if !session.in_game_known => ("the initial tuning", &session.in_game),
            None => ("In game", &session.in_game),
        };
        if *tuning == session.scenario.setup.tuning {
            return None;
        }
        let run = session.scenario.with_tuning(tuning.clone()).run().ok()?;
        let driver = tuning.name();
        let needs_driver = driver != session.scenario.setup.tuning.name() && driver != name;
        let name = if needs_driver { format!("{name}, by {driver}") } else { name.into() };
        Some(Before { name, run: run.into() })
    }

    pub fn passes(&self, run: &Run) -> bool {
        self.failure(run).is_none()
    }

    /// The verdict on this run, or the one before: `None` is a pass.
    pub fn failure(&self, run: &Run) -> Option<Failure> {
        let limit_s = self.most_time_s.unwrap_or(f64::INFINITY);
        run.summary.failure_within(&run.scenario.setup.conditions, limit_s)
    }

    /// Why this run, or the one before, passes or fails.
    pub fn reason(&self, run: &Run) -> String {
        run.reason(self.most_time_s.unwrap_or(f64::INFINITY))
    }

    /// The file's name, and the road's if the file has several.
    pub fn road(&self) -> String {
        let network = &self.session.scenario.network;
        match self.run.road().filter(|road| road.name != network.name) {
            Some(road) => format!("{}: {}", network.name, road.name),
            None => network.name.clone(),
        }
    }

    /// The road's length, the car, the driver, the surface and the frame rate.
    pub fn setting(&self) -> String {
        let scenario = &self.session.scenario;
        let conditions = &scenario.setup.conditions;
        let course = self.run.course.as_ref();
        let mut facts = Vec::new();
        if let Some(course) = course {
            let length_m = course.centre_line.length_m();
            facts.push(if course.route.closed {
                let driven_m = course.distance_to_finish_m(conditions);
                format!("{length_m:.0} m loop, {driven_m:.0} m to drive")
            } else {
                format!("{length_m:.0} m open road")
            });
        }
        facts.push(format!("Car: {}", self.car()));
        facts.push(format!("Driver: {}", scenario.setup.tuning.name()));
        let friction = round_to_figures(conditions.surface_friction, Setting::FIGURES);
        facts.push(format!("Surface friction {friction}"));
        let is_uneven = conditions.frame_jitter + conditions.hitch_rate > 0.0;
        facts.push(format!(
            "{} fps{}",
            conditions.frame_rate,
            if is_uneven { ", uneven" } else { "" }
        ));
        if conditions.delay > 0.0 {
            facts.push(format!("{} s delay", conditions.delay));
        }
        let counts = [
            ("zone", course.map_or(0, |course| course.surroundings.zones.len())),
            ("obstacle", scenario.scenery.obstacles.len()),
            ("upset", scenario.scenery.upsets.len()),
        ];
        for (name, count) in counts {
            match count {
                0 => {}
                1 => facts.push(format!("1 {name}")),
                _ => facts.push(format!("{count} {name}s")),
            }
        }
        facts.join("  ·  ")
    }

    /// Which car it is, whether it has been changed, and the parts that are fitted.
    fn car(&self) -> String {
        let session = &self.session;
        let Setup { vehicle, parts, .. } = &session.scenario.setup;
        // A picture names none of the project's classes.
        let name = if session.game.has_vehicle() { "the game's" } else { session.preset.name() };
        let mut words = vec![name.to_owned()];
        if *vehicle != session.game.vehicle(session.preset) {
            words.push("changed".into());
        }
        for part in parts {
            words.push(format!("{} {}", part.name(), part.slot().name().to_lowercase()));
        }
        words.join(", ")
    }

    /// Every parameter that has any effect, now or before.
    pub fn settings(&self) -> Vec<Setting> {
        let setup = &self.session.scenario.setup;
        let vehicle = self.session.preset.params();
        let defaults = Setup { tuning: setup.tuning.defaults(), vehicle, ..Setup::default() };
        // Another driver's parameter of the same name is another thing.
        let before = self.before.as_ref().map(|before| &before.run.scenario.setup);
        let before = before.filter(|before| before.tuning.name() == setup.tuning.name());
        let in_code = self.session.export(None).in_code();
        let setting = |(param, value): (Param, Value)| {
            let default = defaults.get(param)?;
            let is_upgraded =
                param.spec().reach == Reach::Upgrade && setup.uses(param) && value != default;
            Some(Setting {
                param,
                before: before
                    .and_then(|before| before.get(param))
                    .filter(|before| *before != value),
                needs_code: is_upgraded
                    || in_code.iter().any(|(spec, _)| Param::Driver(spec) == param),
                value,
                default,
            })
        };
        let settings = setup.values().filter_map(setting);
        settings.filter(|setting| setting.stands_out() || setup.uses(setting.param)).collect()
    }

    /// What the game's programmers would have to do for this tuning.
    pub fn code_change(&self) -> Option<String> {
        let upgrades = self.session.scenario.setup.tuning.upgrades_on();
        let constants: Vec<_> =
            self.session.export(None).in_code().iter().map(|(spec, _)| spec.name).collect();
        let mut lacks = Vec::new();
        if !upgrades.is_empty() {
            lacks.push(format!("has no {}", upgrades.join(", ")));
        }
        if !constants.is_empty() {
            lacks.push(format!("has no property for {}", constants.join(", ")));
        }
        if lacks.is_empty() {
            return None;
        }
        Some(format!("Needs a code change: the stock component {}", lacks.join("; and it ")))
    }

    /// What else stands in the way of trusting the run.
    pub fn caveats(&self) -> Vec<String> {
        let unseen = self.run.road().and_then(|road| self.session.road_caveat(road));
        unseen.map(String::from).into_iter().chain(self.session.warnings()).collect()
    }

    /// The place to look at closely, and whether it is the worst of the run before. A failure now
    /// comes first, then one before, and then the larger error.
    pub fn place(&self) -> Option<(&Frame, bool)> {
        let now = self.run.worst_frame();
        let before = self.before.as_ref().and_then(|before| before.run.worst_frame());
        let error_m = |frame: Option<&Frame>| frame.map_or(0.0, Frame::error_m);
        let failed_before = self.before.as_ref().is_some_and(|before| !before.run.passed());
        match before {
            Some(frame)
                if self.run.passed() && (failed_before || error_m(before) > error_m(now)) =>
            {
                Some((frame, true))
            }
            _ => now.map(|frame| (frame, false)),
        }
    }

    /// The time, the worst error and the rms error of a run, with their units.
    pub fn figure_texts(run: &Run) -> [String; 3] {
        KeyFigure::ALL.map(|figure| figure.text(run))
    }

    /// The names that go with [`Self::figure_texts`].
    pub fn figure_names(&self) -> [&'static str; 3] {
        KeyFigure::ALL.map(|figure| figure.name(&self.run))
    }
}
