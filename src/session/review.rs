//! All that a reviewer is told of a run. The card, the report and `check` each show it in their way.

use std::sync::Arc;

use super::{Against, Session, View};
use crate::analysis::{findings, findings_with_causes};
use crate::diagnosis::Finding;
use crate::math::SpeedUnit;
use crate::params::{Reach, Value, round_to_figures};
use crate::sim::{Failure, Param, Run, Setup, SimError, error_text};
use crate::telemetry::{Frame, Outcome};

pub struct Review {
    pub session: Session,
    pub run: Arc<Run>,
    pub findings: Vec<Finding>,
    pub before: Option<Before>,
    /// A lap that takes longer fails.
    pub most_time_s: Option<f64>,
    pub unit: SpeedUnit,
}

/// The same drive with the tuning that this one is compared with.
pub struct Before {
    pub name: String,
    pub run: Arc<Run>,
}

/// One parameter, as it is and as it was.
pub struct Setting {
    pub param: Param,
    pub value: Value,
    /// For the vehicle, its preset's.
    pub default: Value,
    /// `None` if it is the same.
    pub before: Option<Value>,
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

    pub fn stands_out(&self) -> bool {
        self.value != self.default || self.before.is_some()
    }
}

impl Review {
    pub fn new(session: &Session, against: &Against) -> Result<Self, SimError> {
        let (run, before) =
            rayon::join(|| session.scenario.run(), || Self::before(session, against));
        Ok(Self::of(session, run?.into(), before))
    }

    /// Of a run that has been driven already.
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

    /// As a view has it: against its tuning, and in its unit.
    pub fn seen_in(session: &Session, view: &View) -> Result<Self, SimError> {
        let (review, unit) = (Self::new(session, &view.against)?, view.speed_unit);
        Ok(Self { findings: findings_with_causes(&review.run, unit), unit, ..review })
    }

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
        let differs = *tuning != session.scenario.setup.tuning;
        let run = differs.then(|| session.scenario.with_tuning(tuning.clone()).run())?;
        let driver = tuning.name();
        let needs_driver = driver != session.scenario.setup.tuning.name() && driver != name;
        let name = if needs_driver { format!("{name}, by {driver}") } else { name.into() };
        Some(Before { name, run: run.ok()?.into() })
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
        let Self { session, run, .. } = self;
        let Setup { vehicle, parts, conditions, .. } = &session.scenario.setup;
        let route = run.course.as_ref().map(|course| {
            let (length_m, driven_m) =
                (course.centre_line.length_m(), course.distance_to_finish_m(conditions));
            match course.route.closed {
                true => format!("{length_m:.0} m loop, {driven_m:.0} m to drive"),
                false => format!("{length_m:.0} m open road"),
            }
        });
        let changed =
            if *vehicle == session.game.vehicle(session.preset) { "" } else { ", changed" };
        // A picture names none of the project's classes.
        let car = if session.game.has_vehicle() { "the game's" } else { session.preset.name() };
        let always = [
            format!(
                "Car: {car}{changed}{}",
                parts
                    .iter()
                    .map(|part| format!(", {} {}", part.name(), part.slot().name().to_lowercase()))
                    .collect::<String>()
            ),
            format!("Driver: {}", session.scenario.setup.tuning.name()),
            format!(
                "Surface friction {}",
                round_to_figures(conditions.surface_friction, Setting::FIGURES)
            ),
            format!(
                "{} fps{}",
                conditions.frame_rate,
                if conditions.frame_jitter + conditions.hitch_rate > 0.0 { ", uneven" } else { "" }
            ),
        ];
        let delay = (conditions.delay > 0.0).then(|| format!("{} s delay", conditions.delay));
        let (scenery, zones) = (
            &session.scenario.scenery,
            run.course.as_ref().map_or(0, |course| course.surroundings.zones.len()),
        );
        let things = [
            (zones, "zone"),
            (scenery.obstacles.len(), "obstacle"),
            (scenery.upsets.len(), "upset"),
        ]
        .into_iter()
        .filter(|(count, _)| *count > 0);
        let things = things
            .map(|(count, name)| format!("{count} {name}{}", if count == 1 { "" } else { "s" }));
        route.into_iter().chain(always).chain(delay).chain(things).collect::<Vec<_>>().join("  ·  ")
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
        let parts = [("has no", upgrades), ("has no property for", constants)]
            .into_iter()
            .filter(|(_, names)| !names.is_empty());
        let parts: Vec<_> =
            parts.map(|(verb, names)| format!("{verb} {}", names.join(", "))).collect();
        (!parts.is_empty()).then(|| {
            format!("Needs a code change: the stock component {}", parts.join("; and it "))
        })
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

    /// The time, the worst error and the rms error. The time of a run that does not finish would
    /// read as a quick lap, so it has none.
    pub fn figures(run: &Run) -> [Option<f64>; 3] {
        let finished = run.summary.ending.outcome == Outcome::Finished;
        [
            finished.then_some(run.summary.ending.time_s),
            run.summary.errors.map(|errors| errors.max_m),
            run.summary.errors.map(|errors| errors.rms_m),
        ]
    }

    pub fn figure_texts(run: &Run) -> [String; 3] {
        let ([time_s, max_m, rms_m], bound_m) =
            (Self::figures(run), run.scenario.setup.conditions.error_bound);
        [
            time_s.map_or("no finish".into(), |time_s| format!("{time_s:.2} s")),
            max_m.map_or("–".into(), |max_m| error_text(max_m, bound_m)),
            rms_m.map_or("–".into(), |rms_m| format!("{rms_m:.2} m")),
        ]
    }

    pub fn figure_names(&self) -> [&'static str; 3] {
        let lapped = self.run.course.as_ref().is_some_and(|course| course.route.closed);
        [if lapped { "Lap time" } else { "Time" }, "Worst error", "Rms error"]
    }
}
