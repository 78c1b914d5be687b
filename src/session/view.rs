//! How a session is looked at. It is saved, and stands outside undo.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Breakpoint;
use crate::driver::Tuning;
use crate::math::SpeedUnit;
use crate::telemetry::{Frame, Recording, Signal, SignalRole};

/// The cursors, the plots and the camera.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct View {
    /// The frame under the cursor.
    pub frame: usize,
    pub axis: Axis,
    /// The stretch of the axis that the plots show. `None` is the whole run.
    pub zoom: Option<[f64; 2]>,
    /// The plots, from the top.
    pub charts: Vec<Chart>,
    /// What the trail is coloured by.
    pub trail: Signal,
    /// The map keeps the car in its middle.
    pub follow_car: bool,
    /// How far into the run the second cursor stands.
    pub second_cursor_m: Option<f64>,
    pub breakpoint: Breakpoint,
    /// `None` fits the whole road.
    pub camera: Option<Camera>,
    pub against: Against,
    /// The editor draws the three automatic curves over the road.
    pub compare_curves: bool,
    pub speed_unit: SpeedUnit,
    /// Pictures and reports hold the user's own driver file. It is asked for afresh with each session.
    #[serde(skip)]
    pub shares_code: bool,
}

/// What a review compares the tuning with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Against {
    /// The first stash that is shown, else In game.
    Usual,
    InGame,
    /// The stash of this name.
    Stash(String),
    Nothing,
}

/// What the plots run over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Axis {
    Distance,
    Time,
}

/// One plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Chart {
    Curvature,
    Speed,
    Error,
    Steering,
    Pedals,
    /// A plot of this signal alone.
    Signal(Signal),
}

/// Where the map looks, and how closely.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camera {
    /// The place in the middle of the map.
    pub centre_m: DVec2,
    /// The scale, in the window's points.
    pub points_per_m: f64,
}

impl Default for View {
    fn default() -> Self {
        Self {
            frame: 0,
            axis: Axis::Distance,
            zoom: None,
            charts: vec![Chart::Curvature, Chart::Speed, Chart::Error],
            trail: Signal::Error,
            follow_car: false,
            second_cursor_m: None,
            breakpoint: Breakpoint::default(),
            camera: None,
            against: Against::Usual,
            compare_curves: false,
            shares_code: false,
            speed_unit: SpeedUnit::default(),
        }
    }
}

impl View {
    /// The same choice of plots and colours, looking at the whole of a new road.
    pub fn reset_place(&mut self) {
        self.frame = 0;
        self.zoom = None;
        self.camera = None;
        self.follow_car = false;
        self.second_cursor_m = None;
    }

    /// Goes from distance to time, or back. Zoomed plots go on showing the same frames.
    pub fn switch_axis(&mut self, frames: Option<&Recording>) {
        let old = self.axis;
        let new = match old {
            Axis::Distance => Axis::Time,
            Axis::Time => Axis::Distance,
        };
        let convert = |place: f64| {
            let frames = frames?;
            frames.get(frames.reaching(place, |frame| old.of(frame))).map(|frame| new.of(frame))
        };
        let zoom = self.zoom.and_then(|[from, to]| Some([convert(from)?, convert(to)?]));
        self.zoom = zoom.filter(|[from, to]| from < to);
        self.axis = new;
    }

    /// Every signal that is drawn over the whole of a run with this driver.
    pub fn signals(&self, driver: &Tuning) -> Vec<Signal> {
        let plotted = self.charts.iter().flat_map(|chart| chart.signals(driver));
        plotted.chain([self.trail, self.axis.signal(), Signal::Travelled]).collect()
    }

    /// Looks each signal up by name among this driver's. Whatever shows one that the driver does
    /// not have is closed or reset, and the names of those are given.
    pub fn bind_signals(&mut self, driver: &Tuning) -> Vec<&'static str> {
        let mut unknown = Vec::new();
        let mut bind = |signal: &mut Signal| match driver.signal_named(signal.column()) {
            Some(known) => {
                *signal = known;
                true
            }
            None => {
                unknown.push(signal.column());
                false
            }
        };
        self.charts.retain_mut(|chart| match chart {
            Chart::Signal(signal) => bind(signal),
            _ => true,
        });
        if !bind(&mut self.trail) {
            self.trail = Self::default().trail;
        }
        if !bind(&mut self.breakpoint.signal) {
            self.breakpoint = Breakpoint::default();
        }
        unknown
    }

    pub(super) fn is_valid(&self) -> bool {
        let camera = |camera: Camera| {
            camera.centre_m.is_finite() && Camera::SCALES.contains(&camera.points_per_m)
        };
        let zoom = |[from, to]: [f64; 2]| from < to && (to - from).is_finite();
        self.camera.is_none_or(camera) && self.zoom.is_none_or(zoom)
    }
}

impl Camera {
    /// The scales that a camera can have, in points to the metre.
    pub const SCALES: std::ops::RangeInclusive<f64> = 1e-6..=2000.0;

    /// A scale beyond [`Self::SCALES`] becomes the nearest within them.
    pub fn at(centre_m: DVec2, points_per_m: f64) -> Self {
        Self {
            centre_m,
            points_per_m: points_per_m.clamp(*Self::SCALES.start(), *Self::SCALES.end()),
        }
    }

    /// The closest camera that has all of some places within `room`, which is in points.
    pub fn over(mut places_m: impl Iterator<Item = DVec2>, room: DVec2) -> Self {
        let mut low = places_m.next().unwrap_or_default();
        let mut high = low;
        for place in places_m {
            low = low.min(place);
            high = high.max(place);
        }
        Self::at(low.midpoint(high), (room / (high - low).max(DVec2::ONE)).min_element())
    }
}

impl Axis {
    /// The signal whose values it shows.
    pub fn signal(self) -> Signal {
        match self {
            Self::Distance => Signal::Distance,
            Self::Time => Signal::Time,
        }
    }

    /// A frame's place on the axis, which never falls from one frame to the next.
    pub fn of(self, frame: &Frame) -> f64 {
        match self {
            Self::Distance => frame.tracking.distance_m,
            Self::Time => frame.time_s,
        }
    }
}

impl Chart {
    /// Every plot but those of a single signal.
    pub const READY_MADE: [Self; 5] =
        [Self::Curvature, Self::Speed, Self::Error, Self::Steering, Self::Pedals];

    pub fn title(self) -> &'static str {
        match self {
            Self::Curvature => "Curvature",
            Self::Speed => "Speed",
            Self::Error => "Error",
            Self::Steering => "Steering",
            Self::Pedals => "Pedals",
            Self::Signal(signal) => signal.label(),
        }
    }

    /// Its lines in a run with this driver. The first is the main one.
    pub fn signals(self, driver: &Tuning) -> Vec<Signal> {
        let with = |role| driver.signals_with(role);
        match self {
            Self::Curvature => [vec![Signal::Curvature], with(SignalRole::Curvature)].concat(),
            Self::Speed => {
                let wanted = [with(SignalRole::TargetSpeed), with(SignalRole::SpeedLimit)].concat();
                [vec![Signal::Speed], wanted, vec![Signal::IdealSpeed]].concat()
            }
            Self::Error => vec![Signal::Error],
            Self::Steering => [vec![Signal::Steer], with(SignalRole::SteeringTerm)].concat(),
            Self::Pedals => vec![Signal::Throttle, Signal::Brake],
            Self::Signal(signal) => vec![signal],
        }
    }
}
