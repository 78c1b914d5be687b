//! What there is to know about one parameter.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::{Slider, round_to_figures};
use crate::math::{M_PER_CM, SpeedUnit};

/// The declaration of one parameter. Sliders, `--set`, files, exports and the manual all read it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spec {
    /// The name that users type, which is Unreal's where the value has one there.
    pub name: &'static str,
    pub kind: Kind,
    pub unit: Unit,
    /// The lowest and highest number that may be given, whatever the slider covers.
    pub allowed: [f32; 2],
    /// The heading that it stands under; for a stock property, its Details category.
    pub group: &'static str,
    pub reach: Reach,
    /// What the value does, and which symptom calls for changing it.
    pub help: &'static str,
}

/// The kind of value that a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number(Slider),
    /// A whole number.
    Count(Slider),
    /// On or off.
    Switch,
    /// One of these names.
    Choice(&'static [&'static str]),
    /// One or more numbers.
    List,
    /// Points that rise in x.
    Curve,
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

/// The unit that a parameter is stored in.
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

    /// The powers of the car's size that the low and the high end of a slider in this unit go with.
    fn powers_of_size(self) -> Option<[f32; 2]> {
        match self {
            Self::Cm | Self::Other("m") => Some([1.0; 2]),
            Self::CmPerS => Some([1.0, 0.5]),
            Self::Other("1/cm") => Some([0.0, -1.0]),
            Self::Other("s/cm") => Some([0.0, -0.5]),
            Self::Other("kg" | "N" | "N/rad") => Some([3.0; 2]),
            Self::Other("kW") => Some([3.5; 2]),
            Self::Other("Nm") => Some([4.0; 2]),
            Self::Other("kg m²") => Some([5.0; 2]),
            Self::Other(_) => None,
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

    /// Gives a declaration that was made at run time the lifetime of one in the code. Equal
    /// declarations share one allocation, which is never freed.
    pub fn interned(self) -> &'static Self {
        static BY_NAME: Mutex<BTreeMap<&str, Vec<&Spec>>> = Mutex::new(BTreeMap::new());
        let mut by_name = BY_NAME.lock().unwrap_or_else(PoisonError::into_inner);
        let namesakes = by_name.entry(self.name).or_default();
        if let Some(known) = namesakes.iter().find(|known| ***known == self) {
            return known;
        }
        let kept = Box::leak(Box::new(self));
        namesakes.push(kept);
        kept
    }

    /// Whether the two have one name and take the same kind of value, whatever their ranges.
    pub fn matches(&self, other: &Self) -> bool {
        self.name == other.name
            && std::mem::discriminant(&self.kind) == std::mem::discriminant(&other.kind)
    }

    /// Letter case, spaces and underscores do not matter, since Unreal shows a name all three ways.
    /// Nor does the `b` that it puts in front of a switch.
    pub fn is_called(&self, name: &str) -> bool {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|byte| !b" _".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        letters(name).eq(letters(self.name)) || name.strip_prefix('b') == Some(self.name)
    }

    /// The range of its slider for a car of this size, against a full-size one.
    pub fn slider_for_size(&self, size: f32) -> Option<Slider> {
        let slider = self.slider()?;
        let Some([low_power, high_power]) = self.unit.powers_of_size().filter(|_| size != 1.0)
        else {
            return Some(slider);
        };
        let [least, most] = self.allowed;
        let scaled =
            |end: f32, power| round_to_figures(end * size.powf(power), 2).clamp(least, most);
        Some(slider.between([scaled(slider.low, low_power), scaled(slider.high, high_power)]))
    }

    /// The range of its slider. `None` if it is not a number.
    pub fn slider(&self) -> Option<Slider> {
        match self.kind {
            Kind::Number(slider) | Kind::Count(slider) => Some(slider),
            Kind::Switch | Kind::Choice(_) | Kind::List | Kind::Curve => None,
        }
    }

    /// A parameter with no unit and no help, which takes any number that is not negative.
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

    /// A number on a linear slider.
    pub const fn linear(group: &'static str, name: &'static str, low: f32, high: f32) -> Self {
        Self::new(group, name, Kind::Number(Slider { low, high, log_from: None }))
    }

    /// A number on a logarithmic slider.
    pub const fn log(group: &'static str, name: &'static str, low: f32, high: f32) -> Self {
        Self::new(group, name, Kind::Number(Slider { low, high, log_from: Some(low) }))
    }

    /// A whole number on a slider that starts at 1.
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
