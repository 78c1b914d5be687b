//! Drafting a driver file from a project's own C++ class.

use splinetune::driver::Tuning;
use splinetune::driver::file::DriverFile;
use splinetune::script::{Draft, DraftError, Script, draft};
use splinetune::session::Sample;
use splinetune::telemetry::Outcome;

use crate::support::{Folder, circle, scenario};
use crate::window::Window;

const HEADER: &str = include_str!("../data/classes/RaceDriver.h");
const SOURCE: &str = include_str!("../data/classes/RaceDriver.cpp");

/// The draft of a class with this base, these members and this tick.
fn draft_of(base: &str, members: &str, tick: &str) -> Draft {
    let header = format!("class AMine : public {base}\n{{\n{members}\n}};");
    draft(&header, &format!("void AMine::Tick(float DeltaTime)\n{{\n{tick}\n}}")).unwrap()
}

#[track_caller]
fn assert_has(draft: &Draft, code: &str) {
    assert!(draft.text.contains(code), "no `{code}` in\n{}", draft.text);
}

#[test]
fn a_typical_component_compiles_as_drafted_and_drives_a_lap() {
    let draft = draft(HEADER, SOURCE).unwrap();
    assert_eq!(draft.left_to_mend, 0, "{}", draft.text);
    assert_eq!(draft.name, "RaceDriver.inl");
    let mut lap = scenario(circle(50.0), true);
    lap.setup.tuning = Tuning::from(DriverFile::compile(&draft.name, &draft.text).unwrap());
    assert_eq!(lap.run().unwrap().summary.ending.outcome, Outcome::Finished);
}

#[test]
fn properties_keep_their_defaults_comments_and_ranges() {
    let draft = draft(HEADER, SOURCE).unwrap();
    let script = Script::compile(&draft.name, &draft.text).unwrap();
    let parameters = &script.interface().parameters;
    let defaults: Vec<_> =
        parameters.iter().map(|it| (it.property.name.as_str(), it.default)).collect();
    assert_eq!(
        defaults,
        [("LookAhead", 900.0), ("SteeringGain", 2.0), ("CruiseKmh", 40.0), ("bUseBrake", 1.0)]
    );
    assert_eq!(parameters[0].property.help, "How far ahead the car aims.");
    assert_eq!(parameters[0].slider.high, 3000.0);
    assert_eq!(parameters[1].property.help, "Full lock at the inverse of this.");
    assert_has(&draft, "// float HornVolume = 0.8f;");
    assert_has(&draft, "    if (TrackLength <= 0.f) return;\n\n    // Steer by the angle");
    assert!(!draft.text.contains("Honk"));
}

#[test]
fn files_saved_on_windows_give_the_same_draft() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(draft(&saved(HEADER), &saved(SOURCE)), draft(HEADER, SOURCE));
}

#[test]
fn a_car_calls_its_own_functions_on_the_pawn() {
    let tick = "USplineComponent* Line = Road ? Road->Line : nullptr;
        if (Line == nullptr) { return; }
        const FVector To = Line->FindLocationClosestToWorldLocation(GetActorLocation(), ESplineCoordinateSpace::World);
        GetVehicleMovementComponent()->SetSteeringInput(To.Length());";
    let draft = draft_of("AWheeledVehiclePawn", "ARoad* Road;", tick);
    assert_eq!(draft.left_to_mend, 0, "{}", draft.text);
    assert_has(&draft, "Spline->FindLocationClosestToWorldLocation(Pawn->GetActorLocation(), ");
    assert_has(&draft, "Movement->SetSteeringInput(To.Size());");
}

#[test]
fn another_car_is_marked_and_not_taken_for_the_pawn() {
    let tick = "ACar* Mine = Cast<ACar>(GetPawn());
        if (!Mine || !Rival) return;
        Mine->GetVehicleMovement()->SetSteeringInput(Rival->GetVehicleMovement()->GetForwardSpeed());";
    let draft = draft_of("AAIController", "ACar* Rival;", tick);
    assert_has(&draft, "ACar* Rival; // MEND: a driver file has no type `ACar`");
    assert_has(&draft, "if (!Rival) return;");
    assert_has(&draft, "Movement->SetSteeringInput(Rival->GetVehicleMovement()->");
    assert_eq!(draft.left_to_mend, draft.text.matches("// MEND:").count());
}

#[test]
fn what_would_compile_with_another_meaning_is_marked() {
    let members = "USplineComponent* Left; USplineComponent* Right; FVector Offset;
        AMine() { Offset.Y = 50.f; }";
    let tick = "Offset.X = Left->GetSplineLength() - Right->GetSplineLength();";
    let draft = draft_of("APawn", members, tick);
    assert_has(&draft, "// MEND: `Spline` stands for `Left` and `Right`");
    assert_has(&draft, "// MEND: the constructor also has `Offset.Y = 50.f;`");
    assert_has(&draft, "// MEND: `Tick` does not steer");
    assert_eq!(draft.left_to_mend, 3);
}

#[test]
fn a_class_with_no_tick_starts_from_the_function_that_steers() {
    let source =
        "void UFollow::Update(float DeltaSeconds) { Car->SetSteeringInput(DeltaSeconds); }";
    let draft = draft("", source).unwrap();
    assert_eq!(draft.left_to_mend, 0, "{}", draft.text);
    assert_has(&draft, "    Update(DeltaTime);");
}

#[test]
fn damaged_files_give_a_draft_or_an_error() {
    for (cut, _) in SOURCE.match_indices(['(', ';', '=', ':']) {
        let damaged = format!("{}{}", &SOURCE[..cut], &SOURCE[cut + 1..]);
        for source in [&damaged, &SOURCE[..=cut]] {
            if let Ok(draft) = draft(HEADER, source) {
                assert!(draft.left_to_mend > 0 || Script::compile("", &draft.text).is_ok());
            }
        }
    }
    assert_eq!(draft(HEADER, ""), Err(DraftError::NoTick));
    assert_eq!(draft("", &"(".repeat(1000)), Err(DraftError::TooDeep));
    assert_eq!(draft("", &" ".repeat(2 << 20)), Err(DraftError::TooLarge));
}

#[test]
fn the_command_finds_the_other_file_and_overwrites_neither() {
    let folder = Folder::new();
    folder.write("Public/AI/RaceDriver.h", HEADER);
    folder.write("Private/AI/RaceDriver.cpp", SOURCE);
    let expected = draft(HEADER, SOURCE).unwrap().text;
    let written = folder.json("drivers --draft Public/AI/RaceDriver.h -o mine.inl");
    assert_eq!(written["left_to_mend"], 0);
    assert_eq!(folder.read("mine.inl"), expected);
    assert_eq!(folder.call("drivers --draft Private/AI/RaceDriver.cpp").stdout, expected);
    let onto_partner = "drivers --draft Public/AI/RaceDriver.h -o Private/AI/RaceDriver.cpp";
    folder.refuses(onto_partner, "not overwritten");
    folder.write("Alone.h", HEADER);
    folder.refuses("drivers --draft Alone.h", "Alone.h: it has no body");
}

#[test]
fn a_tick_that_does_not_steer_gets_the_functions_that_drive() {
    let members = "void Steer() { SetSteeringInput(0.1f); }\nvoid Honk() {}";
    let draft = draft_of("AWheeledVehiclePawn", members, "Super::Tick(DeltaTime);");
    assert_has(&draft, "void Steer() { Movement->SetSteeringInput(0.1f); }");
    assert_has(&draft, "// MEND: `Tick` does not steer");
    assert!(!draft.text.contains("Honk"));
}

#[test]
fn what_ran_when_the_spline_was_found_is_not_lost() {
    let tick = "if (!Path) { Path = Road->GetPath(); Length = Path->GetSplineLength(); }
        SetSteeringInput(Length);";
    let draft = draft_of("APawn", "USplineComponent* Path; float Length;", tick);
    assert_has(&draft, "// MEND: `{ Length = Spline->GetSplineLength(); }` ran when");
}

#[test]
fn the_window_drives_a_draft_from_its_file_menu() {
    let folder = Folder::new();
    folder.write("RaceDriver.cpp", SOURCE);
    let mut window = Window::new(Sample::ALL[0]);
    window.menu(&["File", "Start from my code"]);
    window.give_path(&folder.write("RaceDriver.h", HEADER));
    assert_eq!(window.tuning().name(), "RaceDriver.inl");
    assert!(window.shows("Drafted a driver from URaceDriver"));
}
