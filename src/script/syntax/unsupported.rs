//! The C++ that a driver file leaves out, and what to write in its place.

use crate::script::diagnostic::{Diagnostic, did_you_mean};
use crate::script::source::Span;
use crate::script::types::Type;

const USUAL_TYPES: &str = "use float, double, int32, bool, FVector, FRotator or FTransform";

/// The error for a keyword that a driver file may not use. `None` for one that it may.
pub fn keyword(word: &str, span: Span) -> Option<Diagnostic> {
    let help = match word {
        "switch" | "case" | "default" => "write `if` and `else if`",
        "do" => "write `while (true)`, and `break` at its end",
        "goto" => "use `break`, `continue` or `return`",
        "new" | "delete" => "a driver has no heap; use a variable or a fixed array",
        "this" => "name the member by itself",
        "nullptr" => "`Pawn`, `Movement` and `Spline` are always there, so remove the test",
        "class" | "struct" | "union" | "namespace" => {
            "a driver file is only the inside of a class: properties, state and functions"
        }
        "enum" => "use `static constexpr int32` values",
        "template" | "typename" | "typedef" | "using" | "decltype" => "write the type out",
        "virtual" | "mutable" | "volatile" | "extern" | "register" | "noexcept" => "remove it",
        "unsigned" | "signed" | "short" | "long" | "char" => "use `int32`",
        "sizeof" => "keep an array's length in a `static constexpr int32`",
        "const_cast" | "dynamic_cast" | "reinterpret_cast" => "use `static_cast`",
        "and" => "write `&&`",
        "or" => "write `||`",
        "not" => "write `!`",
        "try" | "catch" | "throw" | "static_assert" | "operator" | "asm" => "remove it",
        _ => return None,
    };
    Some(Diagnostic::new(span, format!("a driver file cannot use `{word}`")).with_help(help))
}

/// The error for a word that stands where a type should.
pub fn type_name(word: &str, span: Span) -> Diagnostic {
    let error = Diagnostic::new(span, format!("a driver file has no type `{word}`"));
    let help = match word {
        "USplineComponent" | "ULandscapeSplinesComponent" => "remove it; the road is `Spline`",
        "APawn" | "AActor" | "AWheeledVehiclePawn" => "remove it; the car is `Pawn`",
        "UChaosWheeledVehicleMovementComponent" | "UChaosVehicleMovementComponent" => {
            "remove it; the car's controls are `Movement`"
        }
        "UWorld" => "call `GetWorld()` where it is needed",
        "TArray" | "TStaticArray" | "TQueue" | "std" => {
            "use a fixed array: `float Samples[10] = {};`"
        }
        "uint8" | "uint16" | "uint32" | "uint64" | "int8" | "int16" | "size_t" | "SIZE_T" => {
            "use `int32`, or `bool` for a flag"
        }
        "FVector3f" | "FVector3d" => "use `FVector`",
        "FVector2f" => "use `FVector2D`",
        "FQuat" => "use `FRotator`",
        "FLinearColor" => "use `FColor`",
        "FString" | "FName" | "FText" => "remove it; a driver has no use for text",
        _ => {
            let slip = did_you_mean(word, Type::NAMED.iter().map(|(name, _)| *name));
            return error.with_help(slip.unwrap_or_else(|| USUAL_TYPES.into()));
        }
    };
    error.with_help(help)
}

pub fn pointer(span: Span) -> Diagnostic {
    Diagnostic::new(span, "a driver file has no pointers")
        .with_help("use a value or a reference; `Pawn`, `Movement` and `Spline` are given")
}

/// The error for a token that is no part of C++.
pub fn invalid(text: &str, span: Span) -> Diagnostic {
    let first = text.chars().next().unwrap_or_default();
    let start = Span::new(span.start, span.start + first.len_utf8());
    let help = match first {
        '/' => return Diagnostic::new(start, "this comment never ends").with_help("add `*/`"),
        '"' | '\'' => return Diagnostic::new(start, "this quote is never closed"),
        '“' | '”' => "write a plain `\"`",
        '−' | '–' | '—' => "write a plain `-`",
        _ if first.is_whitespace() => "write a plain space",
        _ => "remove it",
    };
    let message = format!("the character `{}` is not part of C++", first.escape_debug());
    Diagnostic::new(span, message).with_help(help)
}
