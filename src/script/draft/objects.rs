//! Which of a class's pointers are the ones that a driver file is given.

use rustc_hash::FxHashMap;

use super::class::{CppClass, Method, STEERS, argument_name};
use super::fragments::{Fragment, is_qualified, split, text_at};
use crate::script::library::{FunctionOwner, builtins};
use crate::script::types::{Object, Type};

const SPLINE_CLASS: &str = "SplineComponent";
const MOVEMENT_CLASS: &str = "VehicleMovement";
/// Each pass follows a pointer through one more assignment or call.
const PASSES: usize = 6;

/// What a pointer is known to point to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Referent {
    Given(Object),
    /// Something that is always there, such as the actor which holds the spline.
    Holder,
}

const PAWN: Referent = Referent::Given(Object::Pawn);
const MOVEMENT: Referent = Referent::Given(Object::Movement);
const SPLINE: Referent = Referent::Given(Object::Spline);

/// The start of some code, which names a known object.
#[derive(Clone, Copy)]
pub struct Reference {
    pub referent: Referent,
    /// How many fragments name it.
    pub length: usize,
}

/// One link of a chain such as `GetOwner()->FindComponentByClass<USplineComponent>()`.
struct ChainLink<'a> {
    name: &'a str,
    type_argument: Option<&'a str>,
    arguments: &'a [Fragment],
    /// How many fragments the chain has up to the end of this link.
    end: usize,
}

fn links(fragments: &[Fragment]) -> Vec<ChainLink<'_>> {
    let mut links = Vec::new();
    let mut start = 0;
    while let Some(name) = fragments.get(start).filter(|it| it.is_name || it.text == "this") {
        let after = |ahead| text_at(fragments, start + ahead);
        let type_argument = ([after(1), after(3), after(4)] == ["<", ">", "("]).then(|| after(2));
        let mut end = start + if type_argument.is_some() { 4 } else { 1 };
        let brackets = fragments.get(end).filter(|fragment| fragment.text == "(");
        end += usize::from(brackets.is_some());
        let arguments = brackets.map_or(&[][..], |brackets| &brackets.inner);
        links.push(ChainLink { name: &name.text, type_argument, arguments, end });
        if !matches!(text_at(fragments, end), "->" | ".") {
            break;
        }
        start = end + 1;
    }
    links
}

/// Whether a driver file can call `function` on this object.
pub fn has(object: Object, function: &str) -> bool {
    let owner = FunctionOwner::Method(Type::Object(object));
    builtins().any(|builtin| builtin.name == function && builtin.owner == owner)
}

/// The names that a class has for its car, the car's movement and its spline.
pub struct Objects {
    names: FxHashMap<String, Referent>,
    /// The class is the car itself.
    pub is_pawn: bool,
    is_component: bool,
}

impl Objects {
    /// Learns the names from their types, from what is assigned to them and from what is called on them.
    pub fn of(class: &CppClass) -> Self {
        let is_controller = [&class.name, &class.base].iter().any(|it| it.contains("Controller"));
        let is_car = ["Pawn", "Vehicle", "Car"].iter().any(|part| class.base.contains(part));
        let mut objects = Self {
            names: FxHashMap::default(),
            is_pawn: class.name.starts_with('A')
                && !is_controller
                && (is_car || class.base.is_empty()),
            is_component: class.name.starts_with('U'),
        };
        for field in &class.fields {
            if field.points_to(SPLINE_CLASS) {
                objects.learn(&field.name, SPLINE);
            } else if field.points_to(MOVEMENT_CLASS) {
                objects.learn(&field.name, MOVEMENT);
            }
        }
        let methods: FxHashMap<_, _> =
            class.methods.iter().map(|method| (method.name.as_str(), method)).collect();
        for _ in 0..PASSES {
            for method in &class.methods {
                if let ("OnPossess", [possessed]) = (method.name.as_str(), &method.arguments[..]) {
                    objects.learn(argument_name(possessed), PAWN);
                }
                objects.learn_from(&method.body, &method.name, &methods);
            }
        }
        objects
    }

    fn learn(&mut self, name: &str, referent: Referent) {
        if !matches!(name, "" | "Get" | "this" | "GetOwner" | "GetPawn") {
            self.names.entry(name.into()).or_insert(referent);
        }
    }

    pub fn named(&self, name: &str) -> Option<Referent> {
        self.names.get(name).copied()
    }

    /// Learns from the code of the function `inside`.
    fn learn_from(
        &mut self,
        fragments: &[Fragment],
        inside: &str,
        methods: &FxHashMap<&str, &Method>,
    ) {
        for (index, fragment) in fragments.iter().enumerate() {
            self.learn_from(&fragment.inner, inside, methods);
            if is_qualified(fragments, index) {
                continue;
            }
            let chain = links(&fragments[index..]);
            self.learn_from_calls(&chain);
            if let Some(first) = chain.first()
                && let Some(callee) = methods.get(first.name)
            {
                for (given, declared) in split(first.arguments, ",").iter().zip(&callee.arguments) {
                    self.learn_from_assignment(argument_name(declared), given);
                }
            }
            if fragment.is_name && text_at(fragments, index + 1) == "=" {
                self.learn_from_assignment(&fragment.text, &fragments[index + 2..]);
            } else if fragment.text == "return" {
                self.learn_from_assignment(inside, &fragments[index + 1..]);
            }
        }
    }

    fn learn_from_calls(&mut self, chain: &[ChainLink]) {
        if let Some(call) = chain.iter().skip(1).position(|link| has(Object::Spline, link.name)) {
            self.learn_spline(&chain[..=call]);
        }
        match chain {
            [car, movement, call]
                if call.name == STEERS && is_movement(movement) && car.type_argument.is_none() =>
            {
                self.learn(car.name, PAWN);
            }
            [receiver, call] if call.name == STEERS && receiver.type_argument.is_none() => {
                let is_own = receiver.name.contains("Move");
                self.learn(receiver.name, if is_own { MOVEMENT } else { PAWN });
            }
            _ => {}
        }
    }

    /// Learns from a chain that is known to end in a spline.
    fn learn_spline(&mut self, chain: &[ChainLink]) {
        let is_plain =
            |link: &&ChainLink| link.type_argument.is_none() && link.arguments.is_empty();
        let Some((last, before)) = chain.split_last() else { return };
        if is_plain(&last) {
            self.learn(last.name, SPLINE);
        }
        if let Some(first) = before.first().filter(is_plain) {
            self.learn(first.name, Referent::Holder);
        }
    }

    /// `value` may run on past the end of its statement.
    fn learn_from_assignment(&mut self, name: &str, value: &[Fragment]) {
        let value = unguarded(value);
        let ends_at = |length| matches!(text_at(value, length), "" | ";");
        let chain = links(value);
        if self.named(name) == Some(SPLINE) && chain.last().is_some_and(|last| ends_at(last.end)) {
            self.learn_spline(&chain);
        }
        if let Some(Reference { referent, length }) = self.reference(value)
            && ends_at(length)
            && referent != Referent::Holder
        {
            // What is assigned to a name says more than what is called on it.
            self.learn(name, referent);
            if let Some(known) = self.names.get_mut(name) {
                *known = referent;
            }
        }
    }

    /// The longest start of some code that names a known object.
    pub fn reference(&self, fragments: &[Fragment]) -> Option<Reference> {
        let mut found = None;
        let mut current = None;
        for (index, link) in links(fragments).iter().enumerate() {
            current = if index == 0 { self.first(link) } else { self.next(current, link) };
            if let Some(referent) = current {
                found = Some(Reference { referent, length: link.end });
            }
        }
        found
    }

    /// The known object that some code names, with nothing after it.
    pub fn whole(&self, fragments: &[Fragment]) -> Option<Referent> {
        self.reference(fragments).filter(|it| it.length == fragments.len()).map(|it| it.referent)
    }

    fn first(&self, link: &ChainLink) -> Option<Referent> {
        let this = if self.is_pawn { PAWN } else { Referent::Holder };
        match link.name {
            "Cast" | "CastChecked" => self.whole(link.arguments),
            "this" => Some(this),
            "GEngine" => Some(Referent::Holder),
            "GetPawn" => Some(PAWN),
            "GetOwner" if self.is_component => Some(PAWN),
            name if link.arguments.is_empty() => {
                self.named(name).or_else(|| self.next(Some(this), link))
            }
            _ => None,
        }
    }

    /// What a link gives, when it is reached through `before`.
    fn next(&self, before: Option<Referent>, link: &ChainLink) -> Option<Referent> {
        let finds_spline = link.type_argument.is_some_and(|class| class.contains(SPLINE_CLASS));
        match link.name {
            _ if !link.arguments.is_empty() => None,
            "Get" => before,
            "GetWorld" => Some(Referent::Given(Object::World)),
            "GetPawn" if before == Some(PAWN) => Some(PAWN),
            _ if before == Some(PAWN) && is_movement(link) => Some(MOVEMENT),
            name if finds_spline || self.named(name) == Some(SPLINE) => Some(SPLINE),
            _ => None,
        }
    }
}

/// The `Value` of `Holder ? Value : nullptr`. Any other code is given as it is.
fn unguarded(code: &[Fragment]) -> &[Fragment] {
    let test_end = links(code).last().map_or(0, |last| last.end);
    if text_at(code, test_end) != "?" {
        return code;
    }
    let branches = &code[test_end + 1..];
    let end = links(branches).last().map_or(0, |last| last.end);
    let is_guarded = [text_at(branches, end), text_at(branches, end + 1)] == [":", "nullptr"];
    if is_guarded { &branches[..end] } else { code }
}

/// Whether a link, on a car, gives its movement component.
fn is_movement(link: &ChainLink) -> bool {
    link.name == "GetMovementComponent"
        || link.type_argument.unwrap_or(link.name).contains(MOVEMENT_CLASS)
}
