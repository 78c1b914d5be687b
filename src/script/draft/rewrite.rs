//! A class's function in the words of a driver file.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::class::{CppClass, Method, TICKS, argument_name};
use super::conditions::{Condition, simplified};
use super::fragments::{
    Fragment, is_qualified, joined, led_by, names, position, split, text_at, written,
};
use super::objects::{Objects, Referent, has};
use crate::script::limits::MAX_NESTING;
use crate::script::types::Object;

/// Macros that only report, and whose `;` may be left out.
const REPORTS: [&str; 5] = ["UE_LOG", "UE_LOGFMT", "UE_VLOG", "check", "checkf"];

/// Unreal's other names for functions that a driver file has: what stands before, the name, and ours.
const SYNONYMS: [[&str; 3]; 7] = [
    ["::", "Distance", "Dist"],
    ["::", "DistXY", "Dist2D"],
    [".", "Length", "Size"],
    [".", "SquaredLength", "SizeSquared"],
    ["->", "GetTransform", "GetActorTransform"],
    ["->", "K2_GetActorLocation", "GetActorLocation"],
    ["->", "K2_GetActorRotation", "GetActorRotation"],
];

/// Rewrites the functions of one class.
pub struct Rewriter<'a> {
    objects: Objects,
    fields: FxHashSet<&'a str>,
    methods: FxHashSet<&'a str>,
    /// The code at hand runs once at the start, where a class finds its objects.
    pub is_setting_up: bool,
    /// Each way in which the members led to something that is `Spline` in the draft.
    pub splines: BTreeSet<String>,
    /// Code that ran only while an object was missing, and that also uses the members.
    pub first_time_code: Vec<Vec<Fragment>>,
    depth: usize,
}

impl<'a> Rewriter<'a> {
    pub fn new(class: &'a CppClass) -> Self {
        Self {
            objects: Objects::of(class),
            fields: class.fields.iter().map(|field| field.name.as_str()).collect(),
            methods: class.methods.iter().map(|method| method.name.as_str()).collect(),
            is_setting_up: false,
            splines: BTreeSet::new(),
            first_time_code: Vec::new(),
            depth: 0,
        }
    }

    pub fn method(&mut self, method: &Method) -> Method {
        let mut method = method.clone();
        if TICKS.contains(&method.name.as_str()) {
            method.name = "Tick".into();
            method.arguments.truncate(1);
        }
        method.arguments.retain(|argument| {
            !matches!(self.objects.named(argument_name(argument)), Some(Referent::Given(_)))
        });
        method.body = method.body.iter().map(|braces| self.block(braces)).collect();
        method
    }

    fn block(&mut self, braces: &Fragment) -> Fragment {
        let mut rest = &braces.inner[..];
        let mut kept = Vec::new();
        while !rest.is_empty() {
            let statement = self.statement(&mut rest);
            match &statement[..] {
                [only] if only.text == "{" && only.inner.is_empty() => {}
                // No name of a block at the end can clash with a later one.
                [only] if only.text == "{" && rest.is_empty() => kept.extend(unwrapped(only)),
                _ => kept.extend(statement),
            }
        }
        if let Some(first) = kept.first_mut() {
            while first.lead.starts_with("\n\n") {
                first.lead.remove(0);
            }
        }
        braces.holding(kept)
    }

    /// Takes one statement off `rest`, and gives what is left of it.
    fn statement(&mut self, rest: &mut &[Fragment]) -> Vec<Fragment> {
        if rest.is_empty() || self.depth > MAX_NESTING {
            return std::mem::take(rest).to_vec();
        }
        self.depth += 1;
        let fragments = *rest;
        let kept = match (text_at(fragments, 0), text_at(fragments, 1)) {
            ("{", _) => vec![self.block(&take(rest, 1)[0])],
            ("if", "(") => self.branch(rest),
            ("for" | "while" | "switch", "(") => {
                let head = self.renamed(take(rest, 2));
                [head, or_braces(self.statement(rest))].concat()
            }
            (name, "(") if REPORTS.contains(&name) => {
                take(rest, 2 + usize::from(text_at(fragments, 2) == ";"));
                Vec::new()
            }
            _ if fragments[0].is_directive() => take(rest, 1).to_vec(),
            _ => {
                let code = take(rest, position(fragments, ";").unwrap_or(fragments.len()));
                let semicolon = take(rest, 1);
                if self.is_needless(code) {
                    Vec::new()
                } else {
                    [&self.expression(code)[..], semicolon].concat()
                }
            }
        };
        self.depth -= 1;
        kept
    }

    /// An `if`, or the one branch of it that is taken.
    fn branch(&mut self, rest: &mut &[Fragment]) -> Vec<Fragment> {
        let head = take(rest, 2);
        let (keyword, brackets) = (&head[0], &head[1]);
        let condition = if self.finds_object(&brackets.inner) {
            Condition::Known(true)
        } else {
            Condition::of(&brackets.inner, &self.objects)
        };
        let from_then = *rest;
        let then = self.statement(rest);
        if matches!(condition, Condition::Known(false))
            && self.sets_object(&from_then[..from_then.len() - rest.len()])
            && names(&then).iter().any(|name| self.is_plain_member(name))
        {
            self.first_time_code.push(then.clone());
        }
        let has_else = text_at(rest, 0) == "else";
        let else_keyword = take(rest, usize::from(has_else));
        let otherwise = if has_else { self.statement(rest) } else { Vec::new() };
        match condition {
            Condition::Known(true) => led_by(&keyword.lead, then),
            Condition::Known(false) => led_by(&keyword.lead, otherwise),
            Condition::Open(test) => {
                let mut kept = vec![keyword.clone(), brackets.holding(self.renamed(&test))];
                kept.extend(or_braces(then));
                if has_else {
                    // An outer `else` would become this one's, if this one were left out.
                    kept.extend_from_slice(else_keyword);
                    kept.extend(or_braces(otherwise));
                }
                kept
            }
        }
    }

    /// Whether some code assigns to one of the objects, at any depth.
    fn sets_object(&self, code: &[Fragment]) -> bool {
        let sets =
            |pair: &[Fragment]| pair[1].text == "=" && self.objects.named(&pair[0].text).is_some();
        code.windows(2).any(sets) || code.iter().any(|fragment| self.sets_object(&fragment.inner))
    }

    fn is_plain_member(&self, name: &str) -> bool {
        (self.fields.contains(name) || self.methods.contains(name))
            && self.objects.named(name).is_none()
    }

    /// Whether a statement calls the base class, prints, or finds or tests one of the objects.
    fn is_needless(&mut self, code: &[Fragment]) -> bool {
        matches!([text_at(code, 0), text_at(code, 1)], ["Super", "::"] | ["GEngine", "->"])
            || self.finds_object(code)
            || (!code.is_empty()
                && matches!(Condition::of(code, &self.objects), Condition::Known(_)))
    }

    /// Whether some code declares or sets a pointer to what it is taken for anyway.
    fn finds_object(&mut self, code: &[Fragment]) -> bool {
        let Some(equals) = position(code, "=").filter(|&equals| equals > 0) else { return false };
        let name = text_at(code, equals - 1);
        let Some(referent) = self.objects.named(name) else { return false };
        let value = simplified(&code[equals + 1..], &self.objects);
        let is_same = self.objects.whole(&value) == Some(referent);
        // A member that keeps the spline is counted where it is used.
        if is_same && (equals > 1 || value.len() == 1) {
            self.note(referent, &value);
        }
        is_same || self.is_setting_up
    }

    fn note(&mut self, referent: Referent, reference: &[Fragment]) {
        if referent == Referent::Given(Object::Spline)
            && !self.is_setting_up
            && self.fields.contains(text_at(reference, 0))
        {
            let spelling: String = written(reference).split_whitespace().collect();
            self.splines.insert(spelling.trim_end_matches(".Get()").into());
        }
    }

    /// Expressions with commas between them.
    pub fn expression(&mut self, fragments: &[Fragment]) -> Vec<Fragment> {
        let mut kept = Vec::new();
        for part in
            fragments.split_inclusive(|fragment| matches!(fragment.text.as_str(), "," | ";"))
        {
            let is_ended = matches!(text_at(part, part.len() - 1), "," | ";");
            let (code, separator) = part.split_at(part.len() - usize::from(is_ended));
            let code = simplified(code, &self.objects);
            kept.extend(self.renamed(&code));
            kept.extend_from_slice(separator);
        }
        kept
    }

    fn renamed(&mut self, fragments: &[Fragment]) -> Vec<Fragment> {
        let mut kept: Vec<Fragment> = Vec::new();
        let mut index = 0;
        while let Some(fragment) = fragments.get(index) {
            let rest = &fragments[index..];
            let stands_alone = !is_qualified(fragments, index);
            let is_call = text_at(rest, 1) == "(";
            if stands_alone
                && let Some(reference) = self.objects.reference(rest)
                && let Referent::Given(object) = reference.referent
            {
                self.note(reference.referent, &rest[..reference.length]);
                kept.extend(given(object, &fragment.lead, &rest[reference.length..]));
                index += reference.length + usize::from(text_at(rest, reference.length) == ".");
            } else if stands_alone && is_call && self.methods.contains(fragment.text.as_str()) {
                kept.extend([fragment.clone(), self.own_arguments(&rest[1])]);
                index += 2;
            } else {
                let mut changed = fragment.holding(self.expression(&fragment.inner));
                if is_call && !stands_alone {
                    changed.text = synonym(text_at(fragments, index - 1), &fragment.text).into();
                } else if is_call && let Some(object) = self.inherited_from(&fragment.text) {
                    changed.text = format!("{}->{}", object.name(), synonym("->", &fragment.text));
                    changed.is_name = false;
                }
                kept.push(changed);
                index += 1;
            }
        }
        kept
    }

    /// The object that has a function which a car calls on itself.
    fn inherited_from(&self, function: &str) -> Option<Object> {
        let mut objects = [Object::Pawn, Object::Movement].into_iter();
        objects.find(|&object| self.objects.is_pawn && has(object, synonym("->", function)))
    }

    /// The arguments of one of the class's functions, without the objects, which it has anyway.
    fn own_arguments(&mut self, brackets: &Fragment) -> Fragment {
        let mut kept = Vec::new();
        for argument in split(&brackets.inner, ",") {
            match self.objects.whole(argument) {
                Some(referent @ Referent::Given(_)) => self.note(referent, argument),
                _ => kept.push(self.expression(argument)),
            }
        }
        brackets.holding(joined(kept, &Fragment::new("", ",")))
    }
}

/// A driver file's name for an object, given the code that comes `after` it.
fn given(object: Object, lead: &str, after: &[Fragment]) -> Vec<Fragment> {
    let name = match object {
        // A car's class often passes these on under the same names.
        Object::Pawn if has(Object::Movement, text_at(after, 1)) => Object::Movement.name(),
        Object::World => "GetWorld()",
        _ => object.name(),
    };
    let mut fragments = vec![Fragment::new(lead, name)];
    if text_at(after, 0) == "." {
        fragments.push(Fragment::new("", "->"));
    }
    fragments
}

fn synonym<'a>(before: &str, name: &'a str) -> &'a str {
    let found = SYNONYMS.iter().find(|[sign, theirs, _]| *sign == before && *theirs == name);
    found.map_or(name, |[.., ours]| ours)
}

/// Takes up to `count` fragments off the front.
fn take<'a>(rest: &mut &'a [Fragment], count: usize) -> &'a [Fragment] {
    let (taken, left) = rest.split_at(count.min(rest.len()));
    *rest = left;
    taken
}

/// A statement, or an empty block where one must stand.
fn or_braces(statement: Vec<Fragment>) -> Vec<Fragment> {
    if statement.is_empty() { vec![Fragment::new(" ", "{")] } else { statement }
}

/// The statements of a block, in the block's own place.
fn unwrapped(braces: &Fragment) -> Vec<Fragment> {
    let mut inner = braces.inner.clone();
    let columns = inner.first().map_or(0, Fragment::indent).saturating_sub(braces.indent());
    for fragment in &mut inner {
        fragment.outdent(columns);
    }
    let above = braces.lead.rsplit_once('\n').map_or("", |(above, _)| above);
    match inner.first_mut() {
        Some(first) if first.lead.starts_with('\n') => first.lead.insert_str(0, above),
        Some(first) if first.lead.trim().is_empty() => first.lead.clone_from(&braces.lead),
        _ => {}
    }
    inner
}
