//! A grid of runs over some parameters.

use crate::driver::Tuning;
use crate::params::{Kind, Slider, Value, ValueError, choice};
use crate::sim::{Batch, Param, Progress, Scenario, Setup, Summary, Trial};

/// So many runs are held at once, however large the grid.
const CHUNK: usize = 2048;
/// A value still has a place on an axis if it is this many steps beyond its first or its last.
const BEYOND_THE_ENDS: f32 = 0.6;

/// The values that one parameter takes.
#[derive(Clone, Debug, PartialEq)]
pub struct Vary {
    pub param: Param,
    values: Values,
}

#[derive(Clone, Debug, PartialEq)]
enum Values {
    /// From the first to the second, which may be the lower.
    Even {
        ends: [f32; 2],
        count: u64,
        log: bool,
    },
    Listed(Vec<Value>),
}

/// Why a grid was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SweepError {
    #[error(transparent)]
    Value(#[from] ValueError),
    #[error(
        "it needs NAME=LO:HI:N with a whole N of 1 or more, such as LookAheadBase=300:1500:25, or NAME=A,B,C"
    )]
    Form,
    #[error("{0} cannot be varied so: {1}")]
    Unsuited(&'static str, &'static str),
    #[error("the grid has {0} runs, and the limit is {most}", most = Sweep::MAX_RUNS)]
    TooLarge(String),
}

impl Vary {
    /// `Name=LO:HI:N`, with `:log` for even ratios, or `Name=A,B,C`.
    pub fn parse(driver: &Tuning, text: &str) -> Result<Self, SweepError> {
        let (name, values) = text.split_once('=').ok_or(SweepError::Form)?;
        let param = Param::named(driver, name.trim())?;
        let spec = param.spec();
        let unsuited = |why| Err(SweepError::Unsuited(spec.name, why));
        let values = match values.split(':').map(str::trim).collect::<Vec<_>>()[..] {
            _ if matches!(spec.kind, Kind::List | Kind::Curve) => return unsuited("it is a list"),
            [listed] => Values::Listed(
                listed.split(',').map(|value| spec.parse(value)).collect::<Result<_, _>>()?,
            ),
            [low, high, count, ref scale @ ..] if matches!(scale, [] | ["log"]) => {
                let count =
                    count.parse::<f64>().ok().filter(|count| *count >= 1.0 && count.fract() == 0.0);
                let count = count.ok_or(SweepError::Form)? as u64;
                let log = !scale.is_empty();
                let (Value::Number(low), Value::Number(high)) =
                    (spec.parse(low)?, spec.parse(high)?)
                else {
                    return unsuited("it is not a number, so list its values with commas");
                };
                let step = f64::from(high - low) / (count.max(2) - 1) as f64;
                if log && low.min(high) <= 0.0 {
                    return unsuited("even ratios cannot start from zero");
                } else if matches!(spec.kind, Kind::Count(_)) && (log || step.fract() != 0.0) {
                    return unsuited("those steps are not whole numbers");
                }
                Values::Even { ends: [low, high], count, log }
            }
            _ => return Err(SweepError::Form),
        };
        Ok(Self { param, values })
    }

    /// At the middles of `count` equal parts of a slider, in the numbers that dragging it gives.
    pub fn along(param: Param, slider: Slider, count: usize) -> Self {
        let value = |step: usize| {
            let number = slider.at((step as f64 + 0.5) / count as f64);
            let whole = matches!(param.spec().kind, Kind::Count(_));
            Value::Number(if whole { number.round() } else { number }).rounded(3)
        };
        Self { param, values: Values::Listed((0..count).map(value).collect()) }
    }

    /// Over all of a parameter's slider, or each of its choices. `None` of a list, or what cannot change a run.
    pub fn across(param: Param, setup: &Setup, count: usize) -> Option<Self> {
        let values = match param.spec().kind {
            _ if param.is_of_verdict() => return None,
            Kind::Switch => vec![Value::Switch(false), Value::Switch(true)],
            Kind::Choice(names) => names.iter().map(|name| Value::Choice(name)).collect(),
            Kind::Count(slider) => {
                (1..=slider.high as u8).map(|count| Value::Number(count.into())).collect()
            }
            _ => return Some(Self::along(param, setup.slider(param)?, count)),
        };
        Some(Self { param, values: Values::Listed(values) })
    }

    /// Where a value stands among rising ones, in steps from the first. `None` if it is well beyond them.
    pub fn place_of(&self, value: &Value) -> Option<f32> {
        let values: Vec<_> = (0..self.count() as usize).map(|index| self.value(index)).collect();
        let between = |(index, pair): (usize, &[Value; 2])| {
            let ([Value::Number(low), Value::Number(high)], Value::Number(number)) = (pair, value)
            else {
                return None;
            };
            let share = (number - low) / (high - low);
            let least = if index == 0 { -BEYOND_THE_ENDS } else { 0.0 };
            let most = if index + 2 == values.len() { 1.0 + BEYOND_THE_ENDS } else { 1.0 };
            (least..=most).contains(&share).then_some(index as f32 + share)
        };
        let exact = values.iter().position(|other| other == value).map(|index| index as f32);
        exact.or_else(|| values.array_windows().enumerate().find_map(between))
    }

    pub fn count(&self) -> u64 {
        match &self.values {
            Values::Even { count, .. } => *count,
            Values::Listed(values) => values.len() as u64,
        }
    }

    pub fn value(&self, index: usize) -> Value {
        match self.values {
            Values::Listed(ref values) => values[index].clone(),
            Values::Even { ends, .. } if index == 0 => Value::Number(ends[0]),
            Values::Even { ends, count, .. } if index as u64 + 1 == count => Value::Number(ends[1]),
            Values::Even { ends, count, log } => {
                // Through their text, 0.1 and 0.5 have 0.3 between them and not 0.30000001.
                let [low, high] = ends.map(|end| end.to_string().parse().unwrap_or(f64::from(end)));
                let share = index as f64 / (count - 1) as f64;
                let number =
                    if log { low * (high / low).powf(share) } else { low + (high - low) * share };
                Value::Number(number as f32)
            }
        }
    }
}

choice! {
    /// What a picture of a grid is coloured by.
    Metric {
        MaxError = "Worst error",
        RmsError = "Rms error",
        Time = "Lap time",
        Sideways = "Sideways force",
    }
}

impl Metric {
    pub fn unit(self) -> &'static str {
        match self {
            Self::MaxError | Self::RmsError => "m",
            Self::Time => "s",
            Self::Sideways => "g",
        }
    }

    /// `None` of a run that does not finish, whose figures cover another stretch of road.
    pub fn of(self, summary: &Summary) -> Option<f64> {
        let errors = summary.errors.filter(|_| summary.finished())?;
        Some(match self {
            Self::MaxError => errors.max_m,
            Self::RmsError => errors.rms_m,
            Self::Time => summary.ending.time_s,
            Self::Sideways => summary.sideways_g,
        })
    }
}

/// A run for every combination of some values. Cells are numbered with the last parameter changing fastest.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub scenario: Scenario,
    pub axes: Vec<Vary>,
}

impl Sweep {
    pub const MAX_RUNS: usize = 20_000_000;

    pub fn new(scenario: Scenario, axes: Vec<Vary>) -> Result<Self, SweepError> {
        for (index, axis) in axes.iter().enumerate() {
            if axes[..index].iter().any(|other| other.param == axis.param) {
                return Err(SweepError::Unsuited(axis.param.spec().name, "it is given twice"));
            }
        }
        let runs: f64 = axes.iter().map(|axis| axis.count() as f64).product();
        if runs > Self::MAX_RUNS as f64 {
            let count = if runs < 1e15 { runs.to_string() } else { format!("{runs:.1e}") };
            return Err(SweepError::TooLarge(count));
        }
        Ok(Self { scenario, axes })
    }

    /// The number of cells.
    pub fn runs(&self) -> usize {
        self.axes.iter().map(|axis| axis.count() as usize).product()
    }

    /// The value that each axis has in a cell.
    pub fn values(&self, cell: usize) -> Vec<(Param, Value)> {
        let mut stride = self.runs();
        let value = |axis: &Vary| {
            stride /= axis.count() as usize;
            (axis.param, axis.value(cell / stride % axis.count() as usize))
        };
        self.axes.iter().map(value).collect()
    }

    pub fn setup(&self, cell: usize) -> Setup {
        let mut setup = self.scenario.setup.clone();
        setup.apply(self.values(cell));
        setup.follow_car_since(&self.scenario.setup);
        setup
    }

    /// Drives `cells` and hands each to `take` in that order, until that fails or `progress` is cancelled.
    /// `at_once` bounds how many are driven before any is handed over.
    pub fn run<E>(
        &self,
        mut cells: impl Iterator<Item = usize>,
        at_once: Option<usize>,
        progress: &Progress,
        mut take: impl FnMut(usize, Trial) -> Result<(), E>,
    ) -> Result<(), E> {
        let batch = Batch::new(&self.scenario);
        loop {
            let chunk: Vec<_> = cells.by_ref().take(at_once.unwrap_or(CHUNK)).collect();
            let setups: Vec<_> = chunk.iter().map(|&cell| self.setup(cell)).collect();
            let trials = batch.run(&setups, &|| progress.cancelled());
            if chunk.is_empty() || progress.cancelled() {
                return Ok(());
            }
            for (cell, trial) in chunk.into_iter().zip(trials) {
                take(cell, trial)?;
                progress.advance();
            }
        }
    }
}
