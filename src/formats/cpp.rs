//! Just enough of C++ to find plain assignments.

use regex::Captures;

/// A regular expression that is compiled on first use. Its `\w` is ASCII, which compiles far sooner.
macro_rules! pattern {
    ($text:literal) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(&$text.replace(r"\w", "[[:word:]]")).expect("the pattern is tested")
        });
        &*PATTERN
    }};
}
pub(super) use pattern;

/// A declaration or a plain assignment.
pub struct Member<'a> {
    pub name: &'a str,
    /// The text of the value that it is given, if any.
    pub value: Option<&'a str>,
    /// The Details panel can change it.
    pub editable: bool,
    /// The outermost Details category that it is shown in, if it names one.
    pub category: Option<&'a str>,
    /// All that stands before its name, which ends in its type.
    pub type_name: &'a str,
}

/// Blanks comments, directives and the punctuation inside strings, and keeps the lines.
pub fn without_comments(text: &str) -> String {
    let blank = |found: &Captures| {
        let text = &found[0];
        let is_string = text.starts_with(['"', '\'']);
        if is_string {
            text.replace(['{', '}', ';', '(', ')', '='], " ")
        } else {
            text.replace(|c| c != '\n', "")
        }
    };
    // Strings are matched too, so that a `//` inside one is not taken for a comment.
    let strings_and_comments =
        pattern!(r#"(?m)"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|//.*|/\*(?s:.*?)\*/|^[ \t]*#.*"#);
    strings_and_comments.replace_all(&without_conditionals(text), blank).into()
}

/// Blanks what stands under `#if`, which cannot be evaluated here. An include guard is no condition.
fn without_conditionals(text: &str) -> String {
    // For each open directive, whether it is a condition.
    let mut open = Vec::new();
    let mut lines = Vec::new();
    for line in text.split('\n') {
        let directive = line.trim_start().strip_prefix('#').unwrap_or_default().trim_start();
        if directive.starts_with("if") {
            open.push(!directive.starts_with("ifndef"));
        } else if directive.starts_with("endif") {
            open.pop();
        }
        let is_conditional = open.last() == Some(&true) || open.first() == Some(&true);
        lines.push(if is_conditional { "" } else { line });
    }
    lines.join("\n")
}

/// The statements directly inside the block that opens before `start`, each after the offset of
/// its end. One that has a body of its own is given as empty.
pub fn statements(code: &str, start: usize) -> Vec<(usize, &str)> {
    let mut found = Vec::new();
    let mut begins = start;
    let mut depth = 0_usize;
    for (offset, byte) in code.bytes().enumerate().skip(start) {
        match byte {
            b'{' | b'(' => depth += 1,
            b'}' | b')' if depth == 0 => break,
            b'}' | b')' => depth -= 1,
            _ => {}
        }
        // A brace that no semicolon follows ends a function's or a branch's body.
        let ends_block =
            byte == b'}' && depth == 0 && !code[offset + 1..].trim_start().starts_with(';');
        if ends_block || (byte == b';' && depth == 0) {
            found.push((offset, if ends_block { "" } else { code[begins..offset].trim() }));
            begins = offset + 1;
        }
    }
    found
}

/// The member that a statement declares or sets, if it does.
pub fn member(statement: &str) -> Option<Member<'_>> {
    // The specifiers have `=` and brackets of their own.
    let after_specifiers = match statement.find("UPROPERTY") {
        Some(start) => start + closing_bracket(&statement[start..])? + 1,
        None => 0,
    };
    let (specifiers, rest) = statement.split_at(after_specifiers);
    let (declared, initialiser) = rest.split_at(rest.find(['=', '{']).unwrap_or(rest.len()));
    let value = (!initialiser.is_empty()).then(|| initialiser.trim_start_matches('=').trim());
    // A bit field's width stands after its name.
    let last_name = pattern!(r"(?:^|[\s*&>:)])(?<name>[A-Za-z_]\w*)\s*(?::\s*1\s*)?$");
    let name = last_name.captures(declared)?.name("name")?;
    let editable = specifiers.contains("Edit");
    let category = pattern!(r#"Category\s*=\s*"?([^"|,)]+)"#).captures(specifiers);
    let category = category.filter(|_| editable || specifiers.contains("Visible"));
    Some(Member {
        name: name.as_str(),
        value,
        editable,
        category: category.and_then(|found| Some(found.get(1)?.as_str().trim())),
        type_name: declared[..name.start()].trim(),
    })
}

/// The offset of the round bracket that closes the first one.
fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            b'(' => depth += 1,
            b')' if depth == 1 => return Some(offset),
            b')' => depth -= 1,
            _ => {}
        }
    }
    None
}
