//! What an export must get right for Unreal to take it.

use splinetune::formats::parameters::Form;
use splinetune::session::{Edit, Sample, StashEdit};

use crate::support::{AsFollower, Folder, project};

const HEADER: &str = r#"UCLASS()
class USplineFollowerComponent : public UActorComponent
{
    UPROPERTY(EditAnywhere, Category = "SplineFollower|Speed")
    float MaxSpeed = 2000.f;
    UPROPERTY(EditAnywhere, Category = "SplineFollower|Steering")
    float LookAheadBase = 900.f;
    UPROPERTY(EditAnywhere, Category = "SplineFollower|Steering")
    float MaxYawDelta = 30.f;
    UPROPERTY(EditAnywhere, Category = "SplineFollower|Steering")
    float LaneOffset = 150.f;
    UPROPERTY(EditAnywhere, Category = SplineFollower)
    bool BrakeAtEnd = true;
    UPROPERTY(EditAnywhere, Category = "SplineFollower|Debug")
    bool bDrawDebug;
    UPROPERTY(EditAnywhere, Category = "Sound")
    bool bHonk = true;
};"#;

#[test]
fn a_paste_has_exactly_the_keys_of_the_projects_category() {
    let folder = Folder::new();
    folder.write("Follower.h", HEADER);
    let paste = folder.call("export --params Follower.h --set LookAheadBase=600 --format paste");
    let expected = r#"{"Tagged":[["MaxSpeed","2000.0"],["LookAheadBase","600.0"],["MaxYawDelta","30.0"],["LaneOffset","150"],["BrakeAtEnd","True"],["bDrawDebug","False"]]}"#;
    assert_eq!(paste.stdout.trim(), expected);
    folder.write("paste.txt", expected);
    assert_eq!(folder.call("export --params paste.txt --format paste").stdout.trim(), expected);
}

#[test]
fn a_switch_has_its_b_in_unreal_unless_the_project_spells_it_without() {
    let folder = Folder::new();
    folder.write("Follower.h", HEADER);
    for (options, line) in [
        ("--format ini", "\nbBrakeAtEnd=False"),
        ("--format python", "\"bBrakeAtEnd\": False"),
        ("--format toml", "\nBrakeAtEnd = false"),
        ("--format header", "bool BrakeAtEnd = false;"),
        ("--format ini --params Follower.h", "\nBrakeAtEnd=False"),
    ] {
        let text = folder.call(&format!("export --set BrakeAtEnd=false {options}")).stdout;
        assert!(text.contains(line), "{text}");
    }
}

#[test]
fn a_data_table_has_the_users_stashes_and_not_auto_tunes() {
    let (mut session, _) = Sample::FIRST.open();
    let mut tuned = session.scenario.setup.tuning.clone();
    tuned.follower_mut().look_ahead_base = 432.0;
    Edit::Tuned(tuned.into()).apply(&mut session);
    Edit::Stash(StashEdit::Push).apply(&mut session);
    let rows = |session: &splinetune::session::Session| {
        session.export(None).write(Form::DataTable).unwrap().text.lines().count() - 1
    };
    assert_eq!((session.stashes.len(), rows(&session)), (2, 2));
    Edit::Stash(StashEdit::Rename(0, "Safe".into())).apply(&mut session);
    assert_eq!(rows(&session), 3);
}

#[test]
#[ignore = "needs g++"]
fn the_header_builds_optimised_with_no_warning_and_holds_a_stopped_car_on_the_handbrake() {
    let folder = Folder::new();
    folder.json("export --format header -o follower.h");
    assert!(!folder.read("follower.h").contains("HUGE_VAL"));
    folder.copy("avoid.cpp", project("tests/data/avoid.cpp"));
    folder.write(
        "stop.cpp",
        r#"#include <cstdio>
        #include "follower.h"
        int main() {
            SplineTune::Follower Follower;
            Follower.Build({{0, 0, 0}, {500, 0, 0}, {1000, 0, 0}}, false, {1000, 0, 0}, 0);
            for (double Speed : {500, 50}) std::printf("%d", Follower.Tick({1000, 0, 0}, 0, Speed, 0.02).bHandbrake);
        }"#,
    );
    for name in ["avoid", "stop"] {
        folder.tool(&format!(
            "g++ -std=c++17 -O2 -Wall -Wextra -Wshadow -Werror {name}.cpp -o {name}"
        ));
    }
    assert_eq!(folder.tool(&folder.path("stop").to_string_lossy()), "01");
}
