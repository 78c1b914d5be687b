//! From a member's `UPROPERTY` to its parameters, signals and role.

use super::units::{display_unit, unreal_unit};
use crate::math::M_PER_CM;
use crate::params::Slider;
use crate::script::diagnostic::{Diagnostic, did_you_mean};
use crate::script::interface::{
    FromCar, Interface, Measure, Parameter, Property, PropertyUnit, Role, RoleBinding,
};
use crate::script::limits::MAX_PROPERTY_NUMBERS;
use crate::script::source::Span;
use crate::script::syntax::ast::{self, Name};
use crate::script::typed::{Variable, VariableId};
use crate::script::types::{Scalar, Type};

const EDITABLE: [&str; 3] = ["EditAnywhere", "EditDefaultsOnly", "EditInstanceOnly"];
const VISIBLE: [&str; 3] = ["VisibleAnywhere", "VisibleDefaultsOnly", "VisibleInstanceOnly"];
/// The other specifiers that Unreal accepts on a number. They change nothing here.
const IGNORED: &str = "Category BlueprintReadWrite BlueprintReadOnly AdvancedDisplay SimpleDisplay \
    Transient DuplicateTransient NonTransactional SaveGame Config GlobalConfig Interp Replicated \
    NotReplicated DisplayName EditFixedSize NoClear SkipSerialization AssetRegistrySearchable";

/// A slider with no range of its own reaches this many times above and below the default.
const DEFAULT_REACH: f64 = 4.0;
/// A slider whose top is this many times its bottom is logarithmic.
const LOGARITHMIC_FROM: f64 = 10.0;

/// What a `UPROPERTY` makes of its member.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exposure {
    Parameter,
    Signal,
    State,
}

pub fn exposure(property: &ast::Property) -> Result<Exposure, Diagnostic> {
    let mut exposure = Exposure::State;
    for key in property.specifiers.iter().map(|specifier| specifier.key) {
        let is = |name: &str| name.eq_ignore_ascii_case(key.text);
        let found = if EDITABLE.into_iter().any(is) {
            Exposure::Parameter
        } else if VISIBLE.into_iter().any(is) {
            Exposure::Signal
        } else if IGNORED.split(' ').any(is) {
            continue;
        } else {
            let known = EDITABLE.into_iter().chain(VISIBLE).chain(IGNORED.split(' '));
            let in_meta = || format!("if it is metadata, write `meta = ({} = ...)`", key.text);
            return Err(Diagnostic::new(
                key.span,
                format!("`UPROPERTY` has no specifier `{}`", key.text),
            )
            .with_help(did_you_mean(key.text, known).unwrap_or_else(in_meta)));
        };
        if std::mem::replace(&mut exposure, found) != Exposure::State {
            return Err(Diagnostic::new(
                key.span,
                "a property is either edited or visible, and says so once",
            ));
        }
    }
    Ok(exposure)
}

/// A member with a `UPROPERTY`, whose first value is known.
pub struct Declared<'a> {
    pub property: &'a ast::Property<'a>,
    pub id: VariableId,
    pub variable: &'a Variable,
    pub initializer: Option<Span>,
}

impl<'a> Declared<'a> {
    /// Adds what the member declares to the interface.
    pub fn add_to(&self, interface: &mut Interface) -> Result<(), Diagnostic> {
        let Variable { name, span, ty, .. } = self.variable;
        let unit = self.unit()?;
        let role = self.role(&unit, interface)?;
        interface.roles.extend(role);
        let exposure = exposure(self.property)?;
        if exposure == Exposure::State {
            return Ok(());
        }
        if matches!(ty, Type::Transform | Type::Color | Type::Space) {
            return Err(Diagnostic::new(
                *span,
                format!("a `{ty}` cannot be a parameter or a signal"),
            )
            .with_help("remove its `UPROPERTY`"));
        }
        if interface.parameters.len() + interface.signals.len() + ty.width() > MAX_PROPERTY_NUMBERS
        {
            let message =
                format!("the parameters and signals hold more than {MAX_PROPERTY_NUMBERS} numbers");
            return Err(Diagnostic::new(*span, message));
        }
        let earlier = interface.parameters.iter().map(|it| &it.property).chain(&interface.signals);
        let first_name = ty.component_name(name, 0);
        if let Some(twin) = earlier.into_iter().find(|it| it.name.eq_ignore_ascii_case(&first_name))
        {
            let message =
                format!("Unreal cannot tell `{name}` from `{}`, since it ignores case", twin.name);
            return Err(Diagnostic::new(*span, message));
        }
        let category = find(&self.property.specifiers, "Category");
        for component in 0..ty.width() {
            let property = Property {
                name: ty.component_name(name, component),
                span: *span,
                ty: ty.component(),
                help: self
                    .meta("ToolTip")
                    .map_or(&self.property.comment[..], |tip| tip.text)
                    .into(),
                category: category.map(|it| it.text.trim().to_owned()).filter(|it| !it.is_empty()),
                unit: unit.clone(),
                role: role.map(|binding| binding.role),
                member: self.id,
                component,
                member_name: name.clone(),
                member_type: *ty,
            };
            if exposure == Exposure::Parameter {
                interface.parameters.push(self.parameter(property)?);
            } else {
                interface.signals.push(property);
            }
        }
        Ok(())
    }

    fn meta(&self, key: &str) -> Option<Name<'a>> {
        find(&self.property.meta, key)
    }

    fn unit(&self) -> Result<PropertyUnit, Diagnostic> {
        let Some(name) = self.meta("Units").or(self.meta("ForceUnits")) else {
            return Ok(self
                .meta("DisplayUnit")
                .map(|it| display_unit(it.text))
                .unwrap_or_default());
        };
        unreal_unit(name.text).ok_or_else(|| {
            Diagnostic::new(name.span, format!("Unreal has no unit `{}`", name.text))
                .with_help(format!("write `DisplayUnit = \"{}\"`", name.text))
        })
    }

    fn role(
        &self,
        unit: &PropertyUnit,
        interface: &Interface,
    ) -> Result<Option<RoleBinding>, Diagnostic> {
        let Some(name) = self.meta("Role") else { return Ok(None) };
        let role = one_of(name.text, name.span, "role", &Role::ALL, Role::name)?;
        let error = |message: String| Err(Diagnostic::new(name.span, message));
        if interface.role(role).is_some() {
            return error(format!("another member already has the role `{}`", role.name()));
        }
        let ty = self.variable.ty;
        let is_number = ty.scalar().is_some_and(|scalar| scalar != Scalar::Bool);
        let (fits, wanted) = if role == Role::Aim {
            (ty == Type::Vector, "an `FVector`")
        } else {
            (is_number, "a number")
        };
        if !fits {
            return error(format!("the role `{}` needs {wanted}, and this is `{ty}`", role.name()));
        }
        let to_si = match (role, unit.measure) {
            _ if unit.symbol.is_empty() => M_PER_CM,
            (Role::Aim | Role::LaneOffset, Measure::Length { metres }) => metres,
            (Role::TargetSpeed | Role::SpeedLimit, Measure::Speed { metres_per_second }) => {
                metres_per_second
            }
            _ => {
                return error(format!("the role `{}` cannot be in `{}`", role.name(), unit.symbol));
            }
        };
        Ok(Some(RoleBinding { role, member: self.id, to_si }))
    }

    fn parameter(&self, property: Property) -> Result<Parameter, Diagnostic> {
        let default =
            self.variable.initial.as_ref().map_or(0.0, |values| values[property.component]);
        if !(default as f32).is_finite() {
            return Err(Diagnostic::new(
                property.span,
                "a parameter's default must be a finite `float`",
            ));
        }
        let clamps = self.range("ClampMin", "ClampMax")?;
        let allowed = [clamps[0].unwrap_or(f64::NEG_INFINITY), clamps[1].unwrap_or(f64::INFINITY)];
        let slider = slider(default, self.range("UIMin", "UIMax")?, allowed, property.ty);
        let from_car = self.meta("FromCar").map(|name| self.followed_value(name)).transpose()?;
        let from_car_scale = match (from_car, property.unit.measure) {
            (Some(FromCar::Wheelbase), Measure::Length { metres }) => M_PER_CM / metres,
            (Some(FromCar::Lock), Measure::Angle { degrees }) => 1.0 / degrees,
            _ => 1.0,
        };
        let initializer = self.initializer;
        Ok(Parameter { property, default, initializer, slider, allowed, from_car, from_car_scale })
    }

    fn followed_value(&self, name: Name) -> Result<FromCar, Diagnostic> {
        let short = name.text.strip_prefix("Car").unwrap_or(name.text);
        let value = one_of(short, name.span, "value of the car", &FromCar::ALL, FromCar::name)?;
        let is_switch = value == FromCar::SquaresSteering;
        match self.variable.ty.scalar() {
            Some(ty) if is_switch || ty.is_floating() => Ok(value),
            _ => {
                let wanted = if is_switch { "bool" } else { "float" };
                Err(Diagnostic::new(name.span, format!("`{}` needs a `{wanted}`", value.name())))
            }
        }
    }

    /// The two ends of a range, each if it is given.
    fn range(&self, low_key: &str, high_key: &str) -> Result<[Option<f64>; 2], Diagnostic> {
        let number = |given: Name| {
            let parsed = given.text.trim().trim_end_matches(['f', 'F']).parse::<f64>();
            let error = || Diagnostic::new(given.span, format!("`{}` is not a number", given.text));
            parsed.ok().filter(|&number| (number as f32).is_finite()).ok_or_else(error)
        };
        let low = self.meta(low_key).map(number).transpose()?;
        let high = self.meta(high_key).map(number).transpose()?;
        match self.meta(high_key) {
            Some(given) if low > high => {
                Err(Diagnostic::new(given.span, format!("`{high_key}` is below `{low_key}`")))
            }
            _ => Ok([low, high]),
        }
    }
}

fn find<'a>(specifiers: &[ast::Specifier<'a>], key: &str) -> Option<Name<'a>> {
    specifiers.iter().find(|it| it.key.text.eq_ignore_ascii_case(key)).map(|it| it.value)
}

fn one_of<T: Copy>(
    text: &str,
    span: Span,
    what: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, Diagnostic> {
    all.iter().copied().find(|&each| name(each).eq_ignore_ascii_case(text)).ok_or_else(|| {
        let names: Vec<_> = all.iter().copied().map(name).collect();
        Diagnostic::new(span, format!("there is no {what} `{text}`"))
            .with_help(format!("write one of {}", names.join(", ")))
    })
}

/// An end that is not given comes from the clamps if there are two, and else from the default.
fn slider(
    default: f64,
    [ui_low, ui_high]: [Option<f64>; 2],
    allowed: [f64; 2],
    ty: Scalar,
) -> Slider {
    let [usual_low, usual_high] = if ty == Scalar::Bool {
        [0.0, 1.0]
    } else if allowed.iter().all(|end| end.is_finite()) {
        allowed
    } else if default == 0.0 {
        [0.0, if ty.is_floating() { 1.0 } else { 10.0 }]
    } else {
        let ends = [default / DEFAULT_REACH, default * DEFAULT_REACH];
        [ends[0].min(ends[1]), ends[0].max(ends[1])]
    };
    let width = (usual_high - usual_low).max(f64::MIN_POSITIVE);
    let mut low = ui_low.unwrap_or(usual_low).clamp(allowed[0], allowed[1]);
    let mut high = ui_high.unwrap_or(usual_high).clamp(allowed[0], allowed[1]);
    if high <= low && ui_high.is_none() {
        high = (low + width.max(low.abs())).min(allowed[1]);
    }
    if high <= low && ui_low.is_none() {
        low = (high - width.max(high.abs())).max(allowed[0]);
    }
    if !ty.is_floating() {
        low = low.ceil();
        high = high.floor().max(low);
    }
    let is_logarithmic = ty.is_floating() && low as f32 > 0.0 && high >= LOGARITHMIC_FROM * low;
    let [low, high] = [low, high].map(|end| (end as f32).clamp(f32::MIN, f32::MAX));
    Slider { low, high, log_from: is_logarithmic.then_some(low) }
}
