//! What ends a run, and on which line.

use splinetune::script::{Fault, FaultKind, Purpose};

use super::harness::after_frames;

/// The fault of a statement on line 3, which runs with `Frame` at 0, 1 and 2.
fn fault(statement: &str) -> Option<FaultKind> {
    let text =
        format!("int32 Frame; float A[2];\nvoid Tick(float Dt) {{\n{statement}\n++Frame; }}");
    let faults = [Purpose::Batch, Purpose::Record, Purpose::Debug]
        .map(|it| after_frames(&text, it, 3).fault(0));
    assert_eq!(faults, [faults[0]; 3]);
    let Fault { kind, line } = faults[0]?;
    assert_eq!(line, 3);
    Some(kind)
}

#[test]
fn each_fault_names_its_line() {
    assert_eq!(fault("A[Frame] = 1;"), Some(FaultKind::IndexOutOfRange { index: 2, length: 2 }));
    assert_eq!(fault("Dt = A[-Frame];"), Some(FaultKind::IndexOutOfRange { index: -1, length: 2 }));
    assert_eq!(fault("Dt = 1 % (Frame - 1);"), Some(FaultKind::DivisionByZero));
    assert_eq!(fault("Dt = 1 / 0;"), Some(FaultKind::DivisionByZero));
    assert_eq!(fault("Dt = 1 << (Frame * 20);"), Some(FaultKind::ShiftOutOfRange));
    assert_eq!(
        fault("Movement->SetBrakeInput(FMath::Sqrt(1.f - Frame));"),
        Some(FaultKind::NotANumber)
    );
    assert_eq!(fault("while (Frame == 2) { for (;;) {} }"), Some(FaultKind::OutOfSteps));
    assert_eq!(
        fault("int64 N = Frame; for (int32 I = 0; I < 60; ++I) N *= 2;"),
        Some(FaultKind::WholeNumberTooLarge)
    );
}

#[test]
fn what_cpp_allows_is_no_fault() {
    assert_eq!(fault("Movement->SetSteeringInput(1.f / Frame);"), None);
    assert_eq!(fault("if (Frame < 2) A[Frame] = Frame ? 1 / Frame : FMath::Sqrt(-1.f);"), None);
    assert_eq!(fault("for (int32 I = 0; I < 10000; ++I) Dt += I;"), None);
}

#[test]
fn code_that_outgrows_its_registers_fails_and_does_not_fill_the_memory() {
    let members: String = (0..600).map(|number| format!("FTransform T{number}; ")).collect();
    let writes: String = (0..600).map(|number| format!("T{number} = Pose; ")).collect();
    let loops = "while (Dt > 1) --Dt; ".repeat(1000);
    let text = format!("{members}\nvoid Tick(float Dt) {{ FTransform Pose; {writes} {loops} }}");
    let fault = after_frames(&text, Purpose::Record, 1).fault(0);
    assert_eq!(fault, Some(Fault { kind: FaultKind::TooLarge, line: 2 }));
}
