use std::fs;

use squad_ai_cli::Project;

use crate::{read, write};

#[test]
fn a_mirror_drops_stale_files_but_keeps_godots_own() {
    let dir = tempfile::tempdir().unwrap();
    let (source, copy) = (dir.path().join("source"), dir.path().join("copy"));
    write(source.join("kept.gd"), "new");
    for file in ["kept.gd", "kept.gd.uid", "gone.gd", "gone.gd.uid"] {
        write(copy.join("tests").join(file), "old");
    }
    write(copy.join(".godot/cache"), "cache");

    Project::at(&copy).mirror(&[("tests", &source)]).unwrap();

    let files = squad_ai_cli::walk(&copy.join("tests")).unwrap();
    assert_eq!(files, ["kept.gd", "kept.gd.uid"].map(std::path::Path::new));
    assert_eq!(read(copy.join("tests/kept.gd")).unwrap(), "new");
    assert!(copy.join(".godot/cache").exists());
}

#[test]
fn the_addon_is_linked_again_after_the_checkout_moves() {
    let dir = tempfile::tempdir().unwrap();
    let (before, after) = (dir.path().join("before"), dir.path().join("after"));
    let project = Project::at(dir.path().join("game"));
    write(before.join("kit.gd"), "kit");
    project.link_addon(&before).unwrap();

    fs::rename(&before, &after).unwrap();
    project.link_addon(&after).unwrap();

    let kit = project.dir().join("addons/squad_ai/kit.gd");
    assert_eq!(read(kit).unwrap(), "kit");
}
