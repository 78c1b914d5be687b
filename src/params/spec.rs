//! What there is to know about one parameter.

use crate::math::{M_PER_CM, SpeedUnit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spec {
    pub name: &'static str,
    pub kind: Kind,
    pub unit: Unit,
    /// The lowest and highest number that may be given, whatever the slider covers.
    pub allowed: [f32; 2],
    /// The heading that it stands under; for a stock property, its Details category.
    pub group: &'static str,
    pub reach: Reach,
    pub help: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number(Slider),
    /// A whole number.
    Count(Slider),
    Switch,
    Choice(&'static [&'static str]),
    List,
    /// Points that rise in x.
    Curve,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slider {
    pub low: f32,
    pub high: f32,
    /// For a logarithmic slider, its smallest value above zero. `None` is linear.
    pub log_from: Option<f32>,
}

impl Slider {
    /// The same kind of scale, over another range.
    pub fn between(self, [low, high]: [f32; 2]) -> Self {
        let smallest = |from: f32| if low > 0.0 { low } else { from.min(high / 100.0) };
        Self { low, high, log_from: self.log_from.map(smallest).filter(|from| *from > 0.0) }
    }

    /// The value at a share of the way along, from 0 to 1.
    pub fn at(self, share: f64) -> f32 {
        match self.log_from {
            _ if share <= 0.0 => self.low,
            _ if share >= 1.0 => self.high,
            Some(from) => from * (self.high / from).powf(share as f32),
            None => self.low + (self.high - self.low) * share as f32,
        }
    }

    pub fn share_of(self, value: f32) -> f64 {
        let share = match self.log_from {
            Some(from) => (value / from).ln() / (self.high / from).ln(),
            None => (value - self.low) / (self.high - self.low),
        };
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0).into() }
    }

    /// [`Self::at`], as a person would type it: 0.36, 1.05, 2250 or 47, and on a linear scale no
    /// finer than a hundredth of the range.
    pub fn plain_at(self, share: f64) -> f32 {
        let value = f64::from(self.at(share));
        if value <= 0.0 || share <= 0.0 || share >= 1.0 {
            return value as f32;
        }
        let power = |of: f64| 10_f64.powf(of.log10().floor());
        let step = power(value) * if value < 3.0 * power(value) { 0.05 } else { 0.1 };
        let finest = if self.log_from.is_some() {
            0.0
        } else {
            power(f64::from(self.high - self.low) / 100.0)
        };
        let step = if step < finest { finest } else { step };
        (((value / step).round() * step) as f32).clamp(self.low, self.high)
    }
}

/// How a value gets into the user's game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// A property of the stock component.
    Stock,
    /// A constant in the stock component's code.
    CodeChange,
    /// Part of a cure that only the exported follower has.
    Upgrade,
    /// It describes the game, and is never exported.
    SimulationOnly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Cm,
    CmPerS,
    /// Any unit that needs no translation. It is empty for a plain ratio.
    Other(&'static str),
}

impl Unit {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Cm => "cm",
            Self::CmPerS => "cm/s",
            Self::Other(symbol) => symbol,
        }
    }

    /// A value in one of Unreal's units, as a driver would say it.
    pub fn everyday(self, value: f32, unit: SpeedUnit) -> Option<String> {
        let metres = f64::from(value) * M_PER_CM;
        match self {
            Self::Cm => Some(format!("{metres:.1} m")),
            Self::CmPerS => Some(unit.text(metres, 0)),
            Self::Other(_) => None,
        }
    }
}

impl Spec {
    /// Far above any real value, and low enough that no product of parameters overflows.
    const HIGHEST: f32 = 1e7;

    pub const fn new(group: &'static str, name: &'static str, kind: Kind) -> Self {
        Self {
            name,
            kind,
            unit: Unit::Other(""),
            allowed: [0.0, Self::HIGHEST],
            group,
            reach: Reach::SimulationOnly,
            help: "",
        }
    }

    pub const fn linear(group: &'static str, name: &'static str, low: f32, high: f32) -> Self {
        Self::new(group, name, Kind::Number(Slider { low, high, log_from: None }))
    }

    pub const fn log(group: &'static str, name: &'static str, low: f32, high: f32) -> Self {
        Self::new(group, name, Kind::Number(Slider { low, high, log_from: Some(low) }))
    }

    pub const fn count(group: &'static str, name: &'static str, high: f32) -> Self {
        Self::new(group, name, Kind::Count(Slider { low: 1.0, high, log_from: None }))
    }

    /// Lets a logarithmic slider reach zero.
    pub const fn or_zero(mut self) -> Self {
        if let Kind::Number(slider) = &mut self.kind {
            slider.low = 0.0;
        }
        self
    }

    pub const fn allowed(mut self, low: f32, high: f32) -> Self {
        self.allowed = [low, high];
        self
    }

    pub const fn at_least(self, low: f32) -> Self {
        self.allowed(low, Self::HIGHEST)
    }

    pub const fn cm(mut self) -> Self {
        self.unit = Unit::Cm;
        self
    }

    pub const fn cm_per_s(mut self) -> Self {
        self.unit = Unit::CmPerS;
        self
    }

    pub const fn unit(mut self, symbol: &'static str) -> Self {
        self.unit = Unit::Other(symbol);
        self
    }

    pub const fn stock(mut self) -> Self {
        self.reach = Reach::Stock;
        self
    }

    pub const fn code_change(mut self) -> Self {
        self.reach = Reach::CodeChange;
        self
    }

    pub const fn upgrade(mut self) -> Self {
        self.reach = Reach::Upgrade;
        self
    }

    pub const fn help(mut self, help: &'static str) -> Self {
        self.help = help;
        self
    }
}
