//! What is refused, and how that is said.

use proptest::prelude::*;
use splinetune::script::{BuiltInDriver, CarState, Purpose, Script, tokenize};

use super::harness::*;
use crate::support::seeded;

/// Each error on a line of its own.
fn errors(text: &str) -> Vec<String> {
    let error = Script::compile("a.inl", text).expect_err(text);
    error.diagnostics.iter().map(|each| error.brief(each)).collect()
}

fn assert_one_error(text: &str, expected: &str) {
    let errors = errors(text);
    assert!(
        errors.len() == 1 && errors[0].contains(expected),
        "{text:.300}\n{errors:#?}\nshould say: {expected}"
    );
}

#[test]
fn a_message_has_the_place_the_line_and_the_cure() {
    let text = "void Tick(float Dt)\n{\n    float L = MySpline->GetSplineLength();\n}\n";
    let expected = "\
error: `MySpline` is not declared
  --> a.inl:3:15
  |
3 |     float L = MySpline->GetSplineLength();
  |               ^^^^^^^^
  |
  = help: write `Spline`";
    assert_eq!(Script::compile("a.inl", text).unwrap_err().to_string(), expected);
}

#[test]
fn three_slips_give_three_errors_and_no_more() {
    let text = "TArray<float> Samples;\nfloat Gain = 1.f;\nvoid Tick(float Dt)\n{\n    float A = Gian * 2\n    Samples.Add(A);\n    Movement->SetSteeringInput(A);\n}";
    assert_eq!(
        errors(text),
        [
            "a.inl:1:1: a driver file has no type `TArray`; use a fixed array: `float Samples[10] = {};`",
            "a.inl:5:15: `Gian` is not declared; did you mean `Gain`?",
            "a.inl:5:23: a `;` is missing; add `;` here",
        ]
    );
}

#[test]
fn a_statement_that_is_refused_says_what_to_write() {
    for (statement, expected) in [
        ("switch (1) { case 1: break; }", "write `if` and `else if`"),
        ("float* P = &Dt;", "no pointers"),
        ("auto S = Spline;", "use `Spline` itself"),
        ("USplineComponent* S = nullptr; S->Foo();", "the road is `Spline`"),
        ("GetOwner()->GetActorLocation();", "write `Pawn`"),
        ("GetActorLocation();", "write `Pawn->GetActorLocation`"),
        ("Pawn.GetVelocity();", "write `->`"),
        ("Pawn->GetVelocity().Length();", "write `Size()`"),
        ("Pawn->GetVelocity().x;", "did you mean `X`?"),
        (
            "Spline->GetLocationAtDistanceAlongSpline(1);",
            "it takes (float, ESplineCoordinateSpace::World)",
        ),
        ("Spline->GetLocationAtSplinePoint(1, ESplineCoordinateSpace::Local);", "only world space"),
        ("std::fabs(Dt);", "write `FMath::Abs`"),
        ("FMath::Clmap(Dt, 0, 1);", "did you mean `Clamp`?"),
        ("Dt % 2;", "FMath::Fmod"),
        ("float F = 2f;", "write `2.f`"),
        ("float F = Pawn->GetVelocity(); F += 1;", "take `.Size()`"),
        ("int32 A[2] = {1.5};", "do not narrow"),
        ("int32 N = 2; float A[N];", "must be a constant"),
        ("float A[2]; A[Dt] = 1;", "an index is a whole number"),
        ("const float C = 1; C++;", "`C` is `const`"),
        ("double& R = Dt;", "cannot refer to a `float`"),
        ("static float Last = 0;", "make it a member"),
        ("{ float Dt = 1; }", "shadow"),
        ("bool bIsActive = true;", "`UActorComponent`'s own"),
        ("break;", "not inside a loop"),
        ("return 1;", "expected `void`"),
        ("Dt = Dt\u{a0}+ 1;", "write a plain space"),
        ("Super::BeginPlay();", "remove this statement"),
    ] {
        assert_one_error(&format!("void Tick(float Dt) {{ {statement} }}"), expected);
    }
}

#[test]
fn a_member_that_is_refused_says_what_to_write() {
    for (member, expected) in [
        ("#include \"Car.h\"\n", "no preprocessor"),
        ("int32 F(int32 N) { return G(N); } int32 G(int32 N) { return F(N); }", "no recursion"),
        ("float F(bool B) { if (B) return 1; }", "without returning"),
        ("float M; void F() const { M = 1; }", "cannot be changed here"),
        ("void F() {} void G() const { F(); }", "not `const`"),
        ("float M; static float F() { return M; }", "`static` function cannot use"),
        ("float M; void F(float M) {}", "shadow"),
        ("float L = Spline->GetSplineLength();", "set the member in `BeginPlay()`"),
        ("static const float Half = 0.5f;", "write `static constexpr`"),
        ("float F() { return 1; } void G() { float F = F(); }", "hides the function"),
        ("void G() { if (true) { } void G2() {} }", "a function cannot stand inside another"),
        ("void Activate() {}", "`UActorComponent`'s own"),
        ("void BeginPlay() override {}", "remove `override`"),
        ("void F(float A[3]) {}", "(&A)[3]"),
        ("UPROPERTY(EditAnywere) float M;", "did you mean `EditAnywhere`?"),
        ("UPROPERTY(EditAnywhere, meta = (Units = \"1/s\")) float M;", "DisplayUnit"),
        (
            "UPROPERTY(EditAnywhere, meta = (UIMin = 2, UIMax = 1)) float M;",
            "`UIMax` is below `UIMin`",
        ),
        ("UPROPERTY(VisibleAnywhere, meta = (Role = Aim)) float M;", "needs an `FVector`"),
        ("UPROPERTY(EditAnywhere, meta = (FromCar = Mass)) float M;", "Wheelbase, Lock"),
    ] {
        assert_one_error(&format!("{member} void Tick(float Dt) {{}}"), expected);
    }
    assert_one_error("", "no `Tick`");
    assert_one_error("void Tick() {}", "write `void Tick(float DeltaTime)`");
    assert_one_error("void Tick(float Dt) { if (Dt) {", "never closed");
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let tick = |body: String| format!("void Tick(float Dt) {{ {body} }}");
    assert_one_error(&" ".repeat(300_000), "larger than");
    assert_one_error(&tick(format!("{}1{};", "(".repeat(5000), ")".repeat(5000))), "levels deep");
    assert_one_error(&tick(format!("Dt{};", " + Dt".repeat(5000))), "levels deep");
    assert_one_error(&tick(format!("{}{}", "{".repeat(5000), "}".repeat(5000))), "levels deep");
    assert_one_error(&tick("float A[60000], B[60000];".into()), "arrays hold more than");

    let chain = |count: usize, calls: usize| {
        let link =
            |at: usize| format!("void F{at}() {{ {} }}\n", format!("F{}();", at + 1).repeat(calls));
        format!(
            "{} void F{count}() {{}} {}",
            (0..count).map(link).collect::<String>(),
            tick("F0();".into())
        )
    };
    assert_one_error(&chain(400, 1), "levels deep");
    assert_one_error(&chain(70, 2), "every call written out");
    after_frames(&chain(120, 1), Purpose::Debug, 1);
}

#[test]
fn a_driver_file_is_told_by_its_content() {
    assert!(BuiltInDriver::ALL.iter().all(|driver| Script::recognizes(driver.text)));
    assert!(!Script::recognizes("class A { void Tick(float Dt); };"));
    assert!(!Script::recognizes("x,y\n1,2"));
}

proptest! {
    #![proptest_config(seeded(400))]

    /// Tokens are dropped, or replaced by others of the file, or by any character.
    #[test]
    fn a_mangled_file_is_refused_or_runs_and_never_panics(
        which in 0..=BuiltInDriver::ALL.len(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<prop::sample::Index>(), 0..8, any::<char>()), 1..4),
    ) {
        let mut text = BuiltInDriver::ALL.get(which).map_or_else(|| data("library.inl"), |driver| driver.text.into());
        for (at, from, how, character) in edits {
            let tokens = tokenize(&text);
            let target = *at.get(&tokens);
            let alike: Vec<_> = tokens.iter().filter(|token| how == 2 || token.kind == target.kind).collect();
            let replacement = match how {
                0 => String::new(),
                1 => character.into(),
                _ => text[from.get(&alike).span.range()].into(),
            };
            text.replace_range(target.span.range(), &replacement);
        }
        match Script::compile("a.inl", &text) {
            Err(error) => prop_assert!(error.to_string().contains("a.inl:")),
            Ok(script) => {
                let mut machine = machine(&script.into(), &straight(), Purpose::Debug);
                let command = machine.tick(&CarState::default(), 0.0, 0.25, true);
                prop_assert!(command.steer.abs() <= 1.0);
                prop_assert!(!machine.trace().lines.is_empty());
            }
        }
    }
}
