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
    pub value: Option<&'a str>,
    /// The Details panel shows it.
    pub editable: bool,
}

/// Blanks comments, directives and the punctuation inside strings, and keeps the lines.
pub fn without_comments(text: &str) -> String {
    let blank = |found: &Captures| match &found[0] {
        string if string.starts_with(['"', '\'']) => {
            string.replace(['{', '}', ';', '(', ')', '='], " ")
        }
        comment => comment.replace(|c| c != '\n', ""),
    };
    let text = without_conditionals(text);
    pattern!(r#"(?m)"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|//.*|/\*(?s:.*?)\*/|^[ \t]*#.*"#)
        .replace_all(&text, blank)
        .into()
}

/// Blanks what stands under `#if`, which cannot be evaluated here. An include guard is no condition.
fn without_conditionals(text: &str) -> String {
    let mut open = Vec::new();
    let line = |line| {
        let directive =
            str::trim_start(line).strip_prefix('#').map(str::trim_start).unwrap_or_default();
        if directive.starts_with("if") {
            open.push(!directive.starts_with("ifndef"));
        } else if directive.starts_with("endif") {
            open.pop();
        }
        if open.last() == Some(&true) || open.first() == Some(&true) { "" } else { line }
    };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// The statements directly inside the block that opens before `start`, each with where it ends.
pub fn statements(code: &str, start: usize) -> Vec<(usize, &str)> {
    let (mut found, mut begins, mut depth) = (Vec::new(), start, 0_usize);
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

pub fn member(statement: &str) -> Option<Member<'_>> {
    // The specifiers have `=` and brackets of their own.
    let mut depth = 0;
    let closes = |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ')' && depth == 0
    };
    let after_specifiers = match statement.find("UPROPERTY") {
        Some(start) => start + statement[start..].find(closes)? + 1,
        None => 0,
    };
    let (specifiers, rest) = statement.split_at(after_specifiers);
    let (declared, value) = match rest.find(['=', '{']) {
        Some(start) => (&rest[..start], Some(rest[start..].trim_start_matches('=').trim())),
        None => (rest, None),
    };
    // A bit field's width stands after its name.
    let name = pattern!(r"(?:^|[\s*&>:)])([A-Za-z_]\w*)\s*(?::\s*1\s*)?$")
        .captures(declared)?
        .get(1)?
        .as_str();
    Some(Member { name, value, editable: specifiers.contains("Edit") })
}
