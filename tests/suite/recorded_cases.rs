//! The follower against cases recorded from the component's own logic.

use serde_json::Value;

use crate::support::{Folder, assert_near, project, rows};

#[test]
fn replay_matches_every_recorded_case() {
    let cases: Vec<_> = std::fs::read_dir(project("tests/data/follower")).unwrap().collect();
    assert_eq!(cases.len(), 7);
    for case in cases.into_iter().map(|case| case.unwrap().path()) {
        let folder = Folder::new();
        for name in ["road.json", "params.toml", "poses.csv", "expected.json"] {
            folder.copy(name, case.join(name));
        }
        let path = &folder
            .json("replay road.json --params params.toml --poses poses.csv --trace trace.csv")["path"];
        let expected =
            &serde_json::from_str::<Value>(&folder.read("expected.json")).unwrap()["path"];
        for key in ["points", "closed", "start_index"] {
            assert_eq!(path[key], expected[key], "{case:?}: {key}");
        }
        let Some(length_m) = expected["length_m"].as_f64() else {
            assert!(path.is_null());
            continue;
        };
        assert_near(path["length_m"].as_f64().unwrap(), length_m, 2e-3);

        let (ours, theirs) = (rows(&folder.path("trace.csv")), rows(&case.join("expected.csv")));
        assert_eq!(ours.len(), theirs.len());
        for (row, (ours, theirs)) in ours.iter().zip(&theirs).enumerate() {
            for (column, value) in theirs {
                assert!(
                    (ours[column] - value).abs() <= 2e-3,
                    "{case:?}, row {row}, {column}: {} for {value}",
                    ours[column]
                );
            }
        }
    }
}
