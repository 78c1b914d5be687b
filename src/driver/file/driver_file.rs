//! A compiled driver file, with its rows in the tables of parameters and signals.

use std::sync::Arc;

use internment::Intern;

use super::row::SIGNAL;
use crate::params::{Kind, Spec, Unit};
use crate::script::{BuiltInDriver, CompileError, Parameter, Property, Scalar, Script};
use crate::telemetry::{Hue, Quantity, Signal, SignalSpec};

/// The group of a parameter that has no `Category`.
const DEFAULT_CATEGORY: &str = "Driver";
/// A parameter with no clamp may be set to anything within this.
const WIDEST: f32 = 1e9;
/// The colours that signals take in turn.
const HUES: [Hue; 5] = [Hue::Blue, Hue::Orange, Hue::Green, Hue::Purple, Hue::Vermilion];

/// A driver file under a name. Two are equal if their names and their texts are.
#[derive(Debug, PartialEq)]
pub struct DriverFile {
    name: String,
    script: Arc<Script>,
    /// One for each of the script's parameters, and for each of its signals.
    specs: Vec<&'static Spec>,
    signals: Vec<&'static SignalSpec>,
    /// Its name in Unreal's style, and the class and the row that an export makes of that.
    pub(super) stem: String,
    pub(super) class: String,
    pub(super) row_struct: String,
}

impl DriverFile {
    /// `name` is what messages call it: a built-in driver's name, or a file's name without its folder.
    pub fn compile(name: &str, text: &str) -> Result<Arc<Self>, CompileError> {
        let script = Arc::new(Script::compile(name, text)?);
        let interface = script.interface();
        let hues = HUES.into_iter().cycle();
        let stem = pascal_case(name);
        Ok(Arc::new(Self {
            name: name.into(),
            specs: interface.parameters.iter().map(parameter_spec).collect(),
            signals: interface
                .signals
                .iter()
                .zip(hues)
                .map(|(it, hue)| signal_spec(it, hue))
                .collect(),
            class: format!("{stem}DriverComponent"),
            row_struct: format!("F{stem}DriverTuning"),
            stem,
            script,
        }))
    }

    pub fn built_in(driver: BuiltInDriver) -> Arc<Self> {
        Self::compile(driver.name, driver.text).expect("the built-in drivers compile")
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        self.script.source().text()
    }

    pub fn script(&self) -> &Arc<Script> {
        &self.script
    }

    /// The built-in driver whose text it has. `None` for a user's own code.
    pub fn as_built_in(&self) -> Option<BuiltInDriver> {
        BuiltInDriver::ALL.into_iter().find(|driver| driver.text.lines().eq(self.text().lines()))
    }

    /// In the order of the script's parameters.
    pub fn specs(&self) -> &[&'static Spec] {
        &self.specs
    }

    /// Each parameter's row in the table, and what the file says of it.
    pub fn parameters(&self) -> impl Iterator<Item = (&'static Spec, &Parameter)> {
        self.specs.iter().copied().zip(&self.script.interface().parameters)
    }

    /// The place among [`Self::specs`] of the parameter with that name and kind.
    pub fn index_of(&self, spec: &Spec) -> Option<usize> {
        self.specs.iter().position(|own| own.matches(spec))
    }

    /// The signals that the file declares, in its order.
    pub fn signals(&self) -> &[&'static SignalSpec] {
        &self.signals
    }
}

fn interned(text: &str) -> &'static str {
    Intern::<str>::from(text).as_ref()
}

fn parameter_spec(parameter: &Parameter) -> &'static Spec {
    let Property { name, ty, help, category, unit, .. } = &parameter.property;
    // As in Unreal, a default may lie outside its own clamps.
    let default = parameter.default as f32;
    let [low, high] = parameter.allowed.map(|end| (end as f32).clamp(-WIDEST, WIDEST));
    let kind = match ty {
        Scalar::Bool => Kind::Switch,
        Scalar::Int32 | Scalar::Int64 => Kind::Count(parameter.slider),
        Scalar::Float | Scalar::Double => Kind::Number(parameter.slider),
    };
    let group = interned(category.as_deref().unwrap_or(DEFAULT_CATEGORY));
    let spec = Spec::new(group, interned(name), kind)
        .allowed(
            low.min(default).min(parameter.slider.low),
            high.max(default).max(parameter.slider.high),
        )
        .help(interned(help))
        .stock();
    let translated =
        [Unit::Cm, Unit::CmPerS].into_iter().find(|known| known.symbol() == unit.symbol);
    Spec { unit: translated.unwrap_or(Unit::Other(interned(&unit.symbol))), ..spec }.interned()
}

fn signal_spec(signal: &Property, hue: Hue) -> &'static SignalSpec {
    let label = interned(&signal.name);
    let ours = Signal::COMMON.iter().map(|common| common.spec()).chain(SIGNAL.to_row());
    let is_taken = ours.into_iter().any(|spec| spec.column == label);
    let column = if is_taken { interned(&format!("Driver.{label}")) } else { label };
    let quantity = match &signal.unit.symbol[..] {
        "" if !signal.ty.is_floating() => Quantity::Count,
        symbol => Quantity::Other(interned(symbol)),
    };
    SignalSpec::new(column, label, quantity).hue(hue).interned()
}

/// `PurePursuit` for `pure-pursuit.inl`. A last word `Driver` is left off, since a class adds it.
fn pascal_case(name: &str) -> String {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let mut joined = String::new();
    for word in stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        joined += &word[..1].to_ascii_uppercase();
        joined += &word[1..];
    }
    let joined = joined.trim_start_matches(|c: char| c.is_ascii_digit()).trim_end_matches("Driver");
    if joined.is_empty() { "My".into() } else { joined.into() }
}
