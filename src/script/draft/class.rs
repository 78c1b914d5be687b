//! The variables and functions of the class that drives, from its header and its source.

use rustc_hash::FxHashMap;

use super::fragments::{Fragment, joined, led_by, mentions, position, split, text_at};
use crate::script::types::Type;

/// The names that Unreal calls once a frame, in an actor and in a component.
pub const TICKS: [&str; 2] = ["Tick", "TickComponent"];
/// The call that tells a driver from any other class.
pub const STEERS: &str = "SetSteeringInput";

/// Words before a type that a driver file has no use for.
const NEEDLESS: [&str; 6] =
    ["virtual", "inline", "FORCEINLINE", "FORCENOINLINE", "mutable", "static"];

/// A member variable, or a variable of the file.
#[derive(Clone)]
pub struct Field {
    pub comment: String,
    /// The comment after it on its line.
    pub trail: String,
    /// The brackets of its `UPROPERTY`.
    pub property: Option<Fragment>,
    /// It is `static`, or stands outside the class.
    pub is_static: bool,
    pub ty: Vec<Fragment>,
    pub name: String,
    /// The brackets of an array.
    pub extent: Vec<Fragment>,
    /// Its first value, without the `=`.
    pub value: Vec<Fragment>,
}

impl Field {
    /// Whether a driver file has its type.
    pub fn is_value(&self) -> bool {
        self.ty.last().is_some_and(|word| Type::named(&word.text).is_some())
    }

    /// Whether it points to one object, whose class has `part` in its name.
    pub fn points_to(&self, part: &str) -> bool {
        !mentions(&self.ty, "TArray") && self.ty.iter().any(|word| word.text.contains(part))
    }
}

/// A function, as it is declared or defined.
#[derive(Clone)]
pub struct Method {
    pub comment: String,
    /// Its class, if it has one.
    pub owner: Option<String>,
    pub returns: Vec<Fragment>,
    pub name: String,
    pub arguments: Vec<Vec<Fragment>>,
    /// It changes no member: it is `const`, `static` or outside the class.
    pub is_const: bool,
    /// What stands after a constructor's `:`.
    pub initializers: Vec<Fragment>,
    /// Its braces, or nothing where it is only declared.
    pub body: Vec<Fragment>,
}

/// The name that an argument is declared under.
pub fn argument_name(argument: &[Fragment]) -> &str {
    let declared = &argument[..position(argument, "=").unwrap_or(argument.len())];
    declared.last().filter(|last| last.is_name).map_or("", |last| &last.text)
}

/// One class, with the functions and constants of its files.
pub struct CppClass {
    pub name: String,
    /// It is empty if the class is not declared in what was read.
    pub base: String,
    pub fields: Vec<Field>,
    /// Those that have a body.
    pub methods: Vec<Method>,
}

impl CppClass {
    /// The class that steers, or else the first that ticks.
    pub fn read(files: &[Vec<Fragment>]) -> Option<Self> {
        let mut found = Declarations::default();
        for file in files {
            found.read(file, None);
        }
        let (declared, defined): (Vec<_>, Vec<_>) =
            found.methods.into_iter().partition(|method| method.body.is_empty());
        let owned = || defined.iter().filter(|method| method.owner.is_some());
        let steers = owned().find(|method| mentions(&method.body, STEERS));
        let ticks = || owned().filter(|method| TICKS.contains(&method.name.as_str()));
        let does_both = ticks().find(|tick| steers.is_some_and(|it| it.owner == tick.owner));
        let name = does_both.or(ticks().next()).or(steers)?.owner.clone()?;

        let belongs = |owner: &Option<String>| owner.as_ref().is_none_or(|owner| *owner == name);
        let declared = declared.iter().filter(|method| belongs(&method.owner));
        let declared: FxHashMap<_, _> = declared
            .map(|method| ((method.name.clone(), method.arguments.len()), method))
            .collect();
        let mut methods: Vec<_> = defined.into_iter().filter(|it| belongs(&it.owner)).collect();
        for method in &mut methods {
            method.body = unqualified(&method.body, &name);
            if let Some(declaration) = declared.get(&(method.name.clone(), method.arguments.len()))
            {
                complete(method, declaration);
            }
        }
        let fields = found.fields.into_iter().filter(|(owner, _)| belongs(owner));
        let mut fields: Vec<_> = fields.map(|(_, field)| field).collect();
        // A member's first value may use a constant of the source file.
        fields.sort_by_key(|field| !field.is_static);
        let base = found.bases.remove(&name).unwrap_or_default();
        Some(Self { name, base, fields, methods })
    }
}

/// Gives a definition what only its declaration says.
fn complete(method: &mut Method, declaration: &Method) {
    method.is_const |= declaration.is_const;
    if method.comment.is_empty() {
        method.comment.clone_from(&declaration.comment);
    }
    for (argument, declared) in method.arguments.iter_mut().zip(&declaration.arguments) {
        if let Some(equals) = position(declared, "=") {
            argument.extend_from_slice(&declared[equals..]);
        }
    }
}

/// Some code without `this->` and its own class's `Class::`.
fn unqualified(mut fragments: &[Fragment], class: &str) -> Vec<Fragment> {
    let mut kept = Vec::new();
    while let Some(first) = fragments.first() {
        let start = [text_at(fragments, 0), text_at(fragments, 1)];
        if fragments.len() > 2 && (start == ["this", "->"] || start == [class, "::"]) {
            fragments = &fragments[2..];
        }
        let fragment = fragments[0].holding(unqualified(&fragments[0].inner, class));
        kept.push(Fragment { lead: first.lead.clone(), ..fragment });
        fragments = &fragments[1..];
    }
    kept
}

/// Everything that some files declare.
#[derive(Default)]
struct Declarations {
    /// The base of each class.
    bases: FxHashMap<String, String>,
    /// Each after its class, if it has one.
    fields: Vec<(Option<String>, Field)>,
    methods: Vec<Method>,
}

/// What stands above a declaration.
#[derive(Default)]
struct Preamble {
    comment: String,
    property: Option<Fragment>,
}

impl Declarations {
    /// Reads a file, a namespace or the inside of the class `owner`.
    fn read(&mut self, mut rest: &[Fragment], owner: Option<&str>) {
        let mut preamble = Preamble::default();
        while let Some(first) = rest.first() {
            preamble.comment += &first.comment_above();
            let is_macro = first.is_name && !first.text.contains(char::is_lowercase);
            let length = match (first.text.as_str(), text_at(rest, 1)) {
                ("UPROPERTY", "(") => {
                    preamble.property = Some(rest[1].clone());
                    rest = &rest[2..];
                    continue;
                }
                ("UFUNCTION", "(") => {
                    rest = &rest[2..];
                    continue;
                }
                ("public" | "protected" | "private", ":") => 2,
                (_, "(") if is_macro => 2,
                _ if first.is_directive() => 1,
                _ => {
                    let length = declaration_length(rest);
                    self.declaration(&rest[..length], owner, preamble);
                    length
                }
            };
            preamble = Preamble::default();
            rest = &rest[length..];
        }
    }

    fn declaration(&mut self, fragments: &[Fragment], owner: Option<&str>, preamble: Preamble) {
        let (fragments, trail) = match fragments.split_last() {
            Some((last, before)) if last.text == ";" => (before, last.trail.trim_end()),
            _ => (fragments, ""),
        };
        let braces = fragments.last().filter(|last| last.text == "{");
        let before_value = &fragments[..position(fragments, "=").unwrap_or(fragments.len())];
        match (text_at(fragments, 0), braces, position(before_value, "(")) {
            ("" | "using" | "typedef" | "friend" | "enum" | "template" | "extern", ..) => {}
            ("namespace", Some(braces), _) => self.read(&braces.inner, None),
            ("class" | "struct", Some(braces), None) if before_value.len() == fragments.len() => {
                self.class(fragments, braces);
            }
            ("class" | "struct", ..) if fragments.len() == 2 => {}
            (_, _, Some(brackets)) if brackets > 0 => {
                self.methods.push(method(fragments, brackets, owner, preamble.comment));
            }
            _ => {
                for mut field in fields(fragments, &preamble, trail) {
                    field.is_static |= owner.is_none();
                    self.fields.push((owner.map(str::to_owned), field));
                }
            }
        }
    }

    fn class(&mut self, fragments: &[Fragment], braces: &Fragment) {
        let (head, bases) = fragments.split_at(position(fragments, ":").unwrap_or(fragments.len()));
        let Some(name) = head.iter().rfind(|it| it.is_name && it.text != "final") else { return };
        if let Some(base) = bases.iter().find(|fragment| fragment.is_name) {
            self.bases.insert(name.text.clone(), base.text.clone());
        }
        self.read(&braces.inner, Some(&name.text));
    }
}

/// A declaration ends with its `;`, or with braces that nothing carries on from.
fn declaration_length(fragments: &[Fragment]) -> usize {
    let ends = |&index: &usize| match text_at(fragments, index) {
        "{" => !matches!(text_at(fragments, index + 1), "," | "{" | ";"),
        text => text == ";",
    };
    (0..fragments.len()).find(ends).map_or(fragments.len(), |last| last + 1)
}

fn plain_type(words: &[Fragment]) -> Vec<Fragment> {
    let kept = words.iter().filter(|word| !NEEDLESS.contains(&word.text.as_str()));
    kept.cloned().collect()
}

/// The function whose arguments stand at index `brackets`.
fn method(fragments: &[Fragment], brackets: usize, owner: Option<&str>, comment: String) -> Method {
    let (returns, owner) = match &fragments[..brackets - 1] {
        [returns @ .., class, colons] if colons.text == "::" => {
            (returns, Some(class.text.as_str()))
        }
        returns => (returns, owner),
    };
    let after = &fragments[brackets + 1..];
    let has_body = after.last().is_some_and(|last| last.text == "{");
    let (after, body) = after.split_at(after.len() - usize::from(has_body));
    let mut body = body.to_vec();
    for braces in &mut body {
        braces.outdent(fragments[0].indent());
    }
    Method {
        comment,
        owner: owner.map(str::to_owned),
        returns: plain_type(returns),
        name: fragments[brackets - 1].text.clone(),
        arguments: split(&fragments[brackets].inner, ",").into_iter().map(<[_]>::to_vec).collect(),
        is_const: owner.is_none() || text_at(after, 0) == "const" || mentions(returns, "static"),
        initializers: position(after, ":").map_or(Vec::new(), |colon| after[colon + 1..].to_vec()),
        body,
    }
}

/// The variables of one declaration.
fn fields(fragments: &[Fragment], preamble: &Preamble, trail: &str) -> Vec<Field> {
    let is_template = fragments.iter().take_while(|it| it.text != "=").any(|it| it.text == "<");
    let declarators = if is_template { vec![fragments] } else { split(fragments, ",") };
    let is_static = mentions(fragments, "static");
    let mut ty = Vec::new();
    let mut found = Vec::new();
    for declarator in declarators {
        let ends_name =
            |fragment: &Fragment| matches!(fragment.text.as_str(), "=" | "{" | "[" | ":");
        let end = declarator.iter().position(ends_name).unwrap_or(declarator.len());
        let (head, rest) = declarator.split_at(end);
        let Some((name, words)) = head.split_last() else { continue };
        if found.is_empty() {
            let is_flag = [text_at(rest, 0), text_at(rest, 1)] == [":", "1"];
            ty = if is_flag { vec![Fragment::new("", "bool")] } else { plain_type(words) };
        }
        let value = position(rest, "=").map(|equals| equals + 1).or(position(rest, "{"));
        found.push(Field {
            comment: preamble.comment.clone(),
            trail: trail.into(),
            property: preamble.property.as_ref().map(without_callbacks),
            is_static,
            ty: ty.clone(),
            name: name.text.clone(),
            extent: rest.iter().take_while(|fragment| fragment.text == "[").cloned().collect(),
            value: led_by("", rest[value.unwrap_or(rest.len())..].to_vec()),
        });
    }
    found
}

/// A `UPROPERTY` without the specifiers that name a function, since the draft leaves those out.
fn without_callbacks(property: &Fragment) -> Fragment {
    const CALLBACKS: [&str; 3] = ["ReplicatedUsing", "BlueprintGetter", "BlueprintSetter"];
    let specifiers = split(&property.inner, ",").into_iter();
    let kept = specifiers.filter(|specifier| !CALLBACKS.contains(&text_at(specifier, 0)));
    property.holding(joined(kept.map(<[_]>::to_vec).collect(), &Fragment::new("", ",")))
}
