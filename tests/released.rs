//! The files that stand for what users have stored are never edited, dropped or slipped in.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};
use squad_ai_cli::{Checkout, walk};

const LIST: &str = "tests/released.sha256";

/// Each fixture's checksum, by its path from `root`.
fn fixtures(root: &Path) -> BTreeMap<String, String> {
    let files_in = |folder: &'static str| {
        let files = walk(&root.join(folder)).unwrap().into_iter();
        files.map(move |file| (folder, file.to_string_lossy().replace('\\', "/")))
    };
    let saves = files_in("tests/core/saves").filter(|(_, file)| !file.ends_with(".rs"));
    let releases = files_in("tests/engine/released").filter(|(_, file)| file.contains('/'));
    let with_checksum = |(folder, file)| {
        let path = format!("{folder}/{file}");
        let digest = Sha256::digest(fs::read(root.join(&path)).unwrap());
        (path, digest.iter().map(|b| format!("{b:02x}")).collect())
    };
    saves.chain(releases).map(with_checksum).collect()
}

fn faults(root: &Path) -> Vec<String> {
    let mut found = fixtures(root);
    let mut faults = Vec::new();
    for line in fs::read_to_string(root.join(LIST)).unwrap().lines() {
        let (listed, path) = line.split_once(' ').expect("a checksum, then a path");
        let path = path.trim_start_matches([' ', '*']);
        match found.remove(path) {
            None => faults.push(format!("{path} was removed")),
            Some(checksum) if checksum != listed => faults.push(format!("{path} was edited")),
            Some(_) => {}
        }
    }
    faults.extend(found.keys().map(|path| format!("{path} is not listed")));
    faults
}

#[test]
fn no_released_fixture_has_changed() {
    let faults = faults(Checkout::current().root());
    assert!(
        faults.is_empty(),
        "{faults:#?}\nUsers have files like these: restore them, and make the code read them. \
         A new release's fixtures go in {LIST}; see docs/testing.md."
    );
}

#[test]
fn an_edit_a_removal_and_an_addition_are_each_noticed() {
    let (checkout, copy) = (Checkout::current(), tempfile::tempdir().unwrap());
    let (from, to) = (checkout.root(), copy.path());
    for path in fixtures(from).keys().map(String::as_str).chain([LIST]) {
        fs::create_dir_all(to.join(path).parent().unwrap()).unwrap();
        fs::copy(from.join(path), to.join(path)).unwrap();
    }
    let save = "tests/core/saves/format_1.ron";
    let role = "tests/engine/released/0.1.0/role.ron";
    let text = fs::read_to_string(to.join(save)).unwrap();
    fs::write(to.join(save), text.replace('\n', "\r\n")).unwrap();
    fs::rename(to.join(role), to.join(format!("{role}.old"))).unwrap();
    let expected = [
        format!("{save} was edited"),
        format!("{role} was removed"),
        format!("{role}.old is not listed"),
    ];
    assert_eq!(faults(to), expected);
}
