//! What the command line will not write to.

use crate::support::Folder;

const ROAD: &str = "x,y\n0,0\n30,0\n60,0\n";

#[test]
fn an_output_that_is_spelt_as_a_folder_is_refused() {
    let folder = Folder::new();
    folder.write("road.csv", ROAD);
    folder.refuses("run road.csv --trace nodir/", "it is a folder");
    folder.refuses("run road.csv --trace nodir/trace.csv", "no such file or folder");
    assert!(!folder.path("nodir").exists());
}

#[cfg(unix)]
#[test]
fn a_file_or_a_folder_that_only_others_may_write_to_is_refused_before_any_work() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    const NOBODY: u32 = 65534;
    let folder = Folder::new();
    let set_mode =
        |name: &str, mode| fs::set_permissions(folder.path(name), Permissions::from_mode(mode));
    // A search on this road would take minutes.
    let points: String = (0..20_000).map(|step| format!("{},0\n", 50 * step)).collect();
    let is_root = folder.write("road.csv", points).metadata().unwrap().uid() == 0;
    folder.write("theirs.toml", "kept");
    fs::create_dir(folder.path("locked")).unwrap();
    folder.copy("splinetune", env!("CARGO_BIN_EXE_splinetune").into());
    // Only the group may write to these two, and the user is their owner or is not in the group.
    for (name, mode) in
        [("theirs.toml", 0o464), ("locked", 0o575), ("splinetune", 0o755), ("", 0o777)]
    {
        set_mode(name, mode).unwrap();
    }
    for output in ["theirs.toml", "locked/new.toml"] {
        let mut command = std::process::Command::new(folder.path("splinetune"));
        command.args(["tune", "road.csv", "-o", output]).current_dir(folder.path(""));
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        let ended = command.output().unwrap();
        let said = String::from_utf8_lossy(&ended.stderr).to_lowercase();
        assert_eq!(ended.status.code(), Some(2), "{said}");
        assert!(said.contains(&format!("{output}: permission denied")), "{said}");
    }
    assert_eq!(folder.read("theirs.toml"), "kept");
}
