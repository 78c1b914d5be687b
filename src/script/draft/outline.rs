//! Putting a draft together.

use super::class::{CppClass, Field, Method, STEERS, TICKS};
use super::defaults::take_from_constructor;
use super::fragments::{self, Fragment, mentions, names, written};
use super::marks::{MARK, marked};
use super::reach::{Reached, entry};
use crate::script::limits::{MAX_NESTING, MAX_SOURCE_BYTES};
use crate::script::types::Type;

/// A class holds much that its draft leaves out, so its files may be larger than a driver file.
const MAX_FILE_BYTES: usize = 4 * MAX_SOURCE_BYTES;

/// A driver file that was made from a class. It may not compile yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// A name for its file, such as `RaceDriver.inl`.
    pub name: String,
    /// The class that it was made from, such as `URaceDriver`.
    pub class: String,
    pub text: String,
    /// How many lines are marked `// MEND:`. With none, it compiles.
    pub left_to_mend: usize,
}

/// Why no draft can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DraftError {
    #[error(
        "it has no body of a class's `Tick` or `TickComponent`; give the class's .h and its .cpp"
    )]
    NoTick,
    #[error("it is larger than the limit of {} KiB", MAX_FILE_BYTES / 1024)]
    TooLarge,
    #[error("its brackets nest more than {MAX_NESTING} levels deep")]
    TooDeep,
}

/// Drafts a driver file from a class's header and source, either of which may be empty.
pub fn draft(header: &str, source: &str) -> Result<Draft, DraftError> {
    if header.len().max(source.len()) > MAX_FILE_BYTES {
        return Err(DraftError::TooLarge);
    }
    let read = |text| fragments::read(text).ok_or(DraftError::TooDeep);
    let mut class = CppClass::read(&[read(header)?, read(source)?]).ok_or(DraftError::NoTick)?;
    let constructor = take_from_constructor(&mut class);
    let entry = &entry(&class).ok_or(DraftError::NoTick)?.name;
    let reach = Reached::from_entry(&class, entry);

    let doubts = doubts(&reach, &constructor);
    let mut heading = format!("// Drafted from {}.", class.name);
    for doubt in &doubts {
        heading += &format!("\n{MARK} {doubt}");
    }
    let mut parts = vec![heading];
    parts.extend(reach.fields.values().map(field_text));
    if let Some(comment) = unused_properties(&class, &reach) {
        parts.push(comment);
    }
    if !TICKS.contains(&entry.as_str()) {
        parts.push(format!("void Tick(float DeltaTime)\n{{\n    {entry}(DeltaTime);\n}}"));
    }
    parts.extend(reach.methods.values().map(method_text));

    let name = format!("{}.inl", without_prefix(&class.name));
    let marked = marked(&name, &parts.join("\n\n"));
    let left_to_mend = marked.count + doubts.len();
    Ok(Draft { name, class: class.name.clone(), text: marked.text, left_to_mend })
}

/// A class's name without the letter that Unreal puts before it.
fn without_prefix(class: &str) -> &str {
    let rest = class.strip_prefix(['A', 'U', 'F']);
    rest.filter(|rest| rest.starts_with(char::is_uppercase)).unwrap_or(class)
}

/// What may be wrong with a draft although it compiles.
fn doubts(reach: &Reached, constructor: &[Vec<Fragment>]) -> Vec<String> {
    let mut doubts = Vec::new();
    if !reach.steers {
        doubts.push(format!("`Tick` does not steer; have it lead to `Movement->{STEERS}`"));
    }
    for code in &reach.rewriter.first_time_code {
        let code = one_line(code);
        doubts.push(format!("`{code}` ran when an object was first found; put it in `BeginPlay`"));
    }
    let splines: Vec<_> = reach.rewriter.splines.iter().map(|it| format!("`{it}`")).collect();
    if splines.len() > 1 {
        let splines = splines.join(" and ");
        doubts.push(format!("`Spline` stands for {splines}; a driver has only one"));
    }
    let members = reach.members_and_their_users();
    for statement in constructor {
        if names(statement).iter().any(|name| members.contains(name)) {
            let code = one_line(statement);
            doubts.push(format!("the constructor also has `{code}`; put that in the defaults"));
        }
    }
    doubts
}

fn one_line(fragments: &[Fragment]) -> String {
    written(fragments).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Auto-tune would move a parameter that does nothing, so those are kept only as comments.
fn unused_properties(class: &CppClass, reach: &Reached) -> Option<String> {
    let mut text = String::new();
    for (index, field) in class.fields.iter().enumerate() {
        if field.property.is_some() && field.is_value() && !reach.fields.contains_key(&index) {
            text += &format!("\n// {}", declaration(field).replace('\n', " "));
        }
    }
    (!text.is_empty()).then(|| format!("// The tick does not use these properties:{text}"))
}

fn field_text(field: &Field) -> String {
    let mut text = field.comment.clone();
    if let Some(property) = &field.property {
        text += &format!("UPROPERTY{}\n", written(std::slice::from_ref(property)));
    }
    text + &declaration(field) + &field.trail
}

fn declaration(field: &Field) -> String {
    let is_constant = mentions(&field.ty, "const") || mentions(&field.ty, "constexpr");
    let last_word = field.ty.last().map_or("", |word| &word.text);
    let is_number = Type::named(last_word).is_some_and(|ty| ty.scalar().is_some());
    let ty = if field.is_static && is_constant && is_number {
        format!("static constexpr {last_word}")
    } else if mentions(&field.ty, "constexpr") {
        format!("static {}", written(&field.ty))
    } else {
        written(&field.ty)
    };
    let equals = if field.value.is_empty() { "" } else { " = " };
    format!("{ty} {}{}{equals}{};", field.name, written(&field.extent), written(&field.value))
}

fn method_text(method: &Method) -> String {
    let arguments: Vec<_> = method.arguments.iter().map(|argument| written(argument)).collect();
    let body = written(&method.body);
    format!(
        "{}{} {}({}){}{}{body}",
        method.comment,
        written(&method.returns),
        method.name,
        arguments.join(", "),
        if method.is_const { " const" } else { "" },
        if body.contains('\n') { "\n" } else { " " },
    )
}
