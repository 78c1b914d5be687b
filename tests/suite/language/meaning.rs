//! What is accepted means what it means in C++.

use splinetune::script::{CarState, Purpose};

use super::harness::*;
use crate::support::{project, rows};

/// `Out` after three frames of a driver with these members and this `Tick`.
fn out(members: &str, tick: &str) -> f64 {
    let text = format!(
        "UPROPERTY(VisibleAnywhere) double Out;\n{members}\nvoid Tick(float Dt) {{ {tick} }}"
    );
    let machine = after_frames(&text, Purpose::Record, 3);
    assert_eq!(machine.fault(0), None);
    machine.signals().next().unwrap()
}

/// The value of an expression in which `Seven` is not known until the run.
fn value(expression: &str) -> f64 {
    let folded = out("static constexpr int32 Seven = 7;", &format!("Out = {expression};"));
    let run = out("int32 Seven; void BeginPlay() { Seven = 7; }", &format!("Out = {expression};"));
    assert_eq!(folded, run, "{expression}");
    run
}

#[test]
fn the_example_gives_the_commands_that_gcc_gave() {
    let ours = replayed(&compiled(&data("example.inl")), &recorded_road(), &recorded_moments());
    let expected = rows(&project("tests/data/drivers/example.expected.csv"));
    for (column, name) in ["steer", "throttle", "brake"].into_iter().enumerate() {
        let squares =
            ours.iter().zip(&expected).map(|(ours, row)| (ours[column] - row[name]).powi(2));
        let rms = (squares.sum::<f64>() / expected.len() as f64).sqrt();
        assert!(rms < 0.005, "{name} is off by {rms}");
    }
}

#[test]
fn whole_numbers_divide_toward_zero_and_wrap() {
    assert_eq!(value("Seven / 2"), 3.0);
    assert_eq!(value("-Seven / 2"), -3.0);
    assert_eq!(value("-Seven % 4"), -3.0);
    assert_eq!(value("Seven / 2 * 2.f"), 6.0);
    assert_eq!(value("(int32)(Seven * -0.4f)"), -2.0);
    assert_eq!(value("Seven * 1103515245"), f64::from(7_i32.wrapping_mul(1_103_515_245)));
    assert_eq!(value("Seven * 1103515245LL"), 7.0 * 1_103_515_245.0);
    assert_eq!(value("(Seven << 2 | 1) ^ ~Seven & 0xF"), 21.0);
    assert_eq!(value("010 + 0b11 + 1'000 + true + Seven"), 1019.0);
}

#[test]
fn a_float_is_rounded_after_each_operation_and_a_double_is_not() {
    assert_eq!(value("Seven * 0.1f + 0.2f"), f64::from(7.0 * 0.1_f32 + 0.2));
    assert_eq!(value("Seven * 0.1f + 0.2"), f64::from(7.0 * 0.1_f32) + 0.2);
    assert_eq!(value("16777216.f + Seven / 7"), 16_777_216.0);
    assert_eq!(value("Seven > 0 ? 1 / 3.f : 2"), f64::from(1.0_f32 / 3.0));
    assert_eq!(value("(Seven > 0 ? 7 : 2.f) / 2"), 3.5);
    assert_eq!(out("", "int32 N = 7; N *= 0.5; N += 0.9f; Out = N;"), 3.0);
}

#[test]
fn only_the_side_that_decides_is_worked_out() {
    let members =
        "int32 Zero; void BeginPlay() { Zero = 0; } bool Count() { Out += 1; return true; }";
    assert_eq!(out(members, "Zero && Count(); Zero == 0 || Count(); Zero ? Count() : false;"), 0.0);
    assert_eq!(out(members, "Zero || Count(); !Zero && Count();"), 6.0);
    assert_eq!(out(members, "Out = Zero != 0 && 5 / Zero > 1 ? 9 / Zero : 4;"), 4.0);
}

#[test]
fn a_reference_is_the_thing_itself() {
    let swap = "static void Swap(double& A, double& B) { const auto Kept = A; A = B; B = Kept; }";
    assert_eq!(out(swap, "FVector V(1, 2, 3); Swap(V.X, V.Z); Out = V.X * 10 + V.Z;"), 31.0);
    assert_eq!(
        out(
            swap,
            "double A[] = {1, 2}; int32 I = 0; double& R = A[I++]; Swap(R, A[I]); Out = A[0];"
        ),
        2.0
    );
    assert_eq!(
        out(
            "double See(const double& Seen) { Out = 5; return Seen; }",
            "Out = 1; Out = See(Out) + 1;"
        ),
        6.0
    );
    assert_eq!(
        out(
            "float See(const float& Copy) { Out = 5; return Copy; }",
            "Out = 1; Out = See(Out) + 1;"
        ),
        2.0
    );
    assert_eq!(out("double Other;", "(Out > Other ? Other : Out) += 1;"), 2.0);
    assert_eq!(
        out(
            "float A[3] = {1, 2};",
            "for (float& Each : A) Each *= 2; for (auto Each : A) Out += Each;"
        ),
        42.0
    );
}

#[test]
fn state_lasts_between_frames_and_locals_do_not() {
    assert_eq!(
        out("int32 A = 1, B = A + 1;", "const int32 C = A; A = B; B = C; Out = A * 10 + B;"),
        21.0
    );
    assert_eq!(out("", "int32 Fresh[2] = {}; Fresh[1]++; Out += Fresh[1];"), 3.0);
    assert_eq!(
        out("void BeginPlay() { Out += Spline->GetSplineLength(); }", "Out += Dt;"),
        10_000.75
    );
}

#[test]
fn loops_and_functions_are_left_as_in_cpp() {
    let find = "int32 Find(int32 Product) const {
        for (int32 A = 1; ; ++A) { if (A % 2 == 0) continue;
            for (int32 B = 1; B < 50; ++B) { if (B > A) break; if (A * B >= Product) return A * 100 + B; } }
        return -1; }";
    assert_eq!(out(find, "Out = Find(30);"), 705.0);
    assert_eq!(out("", "for (int32 I = 0, J = 100; I < J; ++I, --J) Out += 1;"), 150.0);
    assert_eq!(out("", "Out += 1; if (Out > 1) return; Out += 10;"), 13.0);
}

#[test]
fn the_nearest_overload_is_called_with_its_defaults() {
    let members = "static int32 F(int32) { return 1; } static int32 F(double, int32 More = 5) { return More; }";
    assert_eq!(out(members, "Out = F(true) * 100 + F(1.f) * 10 + F(1, 2);"), 152.0);
}

#[test]
fn an_input_is_clamped_and_holds_until_it_is_set_again() {
    let text = "void Tick(float Dt) { if (GetWorld()->GetTimeSeconds() > 0) return;
        Movement->SetSteeringInput(-3); Movement->SetThrottleInput(0.5); Movement->SetBrakeInput(-1); Movement->SetHandbrakeInput(0.1f); }";
    let command = after_frames(text, Purpose::Batch, 2).tick(&CarState::default(), 1.0, 0.25, true);
    assert_eq!(
        [command.steer, command.throttle, command.brake, command.handbrake],
        [-1.0, 0.5, 0.0, 1.0]
    );
}

#[test]
fn logs_and_checks_do_nothing() {
    let tick = r#"UE_LOG(LogTemp, Warning, TEXT("a ) %f"), *Name.ToString()); check(++Out); if (ensure(Spline)) Out += 1;"#;
    assert_eq!(out("", tick), 3.0);
}

#[test]
fn random_numbers_and_noise_keep_to_their_ranges_and_repeat() {
    let draw = "double Low = 9, High = 0; for (int32 I = 0; I < 500; ++I) { const float R = FMath::FRandRange(2.f, 4.f);
        Low = FMath::Min(Low, R); High = FMath::Max(High, R); } Out = High - Low;";
    assert!((1.9..2.0).contains(&out("", draw)));
    assert_eq!(out("", draw), out("", draw));
    let noise = "for (int32 I = 0; I < 500; ++I) Out = FMath::Max(Out, FMath::Abs(FMath::PerlinNoise1D(I * 0.13f)));";
    assert!((0.3..=1.0).contains(&out("", noise)));
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let text = data("example.inl");
    let run = |text: &str| replayed(&compiled(text), &recorded_road(), &recorded_moments()[..20]);
    for saved in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        text.replace("    ", "\t"),
    ] {
        assert_eq!(run(&saved), run(&text));
        assert_eq!(
            compiled(&saved).interface().parameters[0].property.help,
            "How far ahead the car aims when at rest."
        );
    }
}
