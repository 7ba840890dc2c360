//! The zip, made from the real addon and stand-ins for the libraries.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Output;

use squad_ai_cli::{Addon, Checkout, Installation, walk};
use tempfile::TempDir;
use zip::ZipArchive;

use crate::{assert_mentions, read, refusal, squad_ai, write};

const LIBRARIES: [(&str, &[u8]); 3] = [
    ("libsquad_ai.so", b"\x7fELF"),
    ("squad_ai.dll", b"MZ"),
    ("libsquad_ai.dylib", b"\xca\xfe\xba\xbe"),
];

struct Depot(TempDir);

impl Depot {
    fn new() -> Self {
        let depot = Self(tempfile::tempdir().unwrap());
        for (name, contents) in LIBRARIES {
            fs::write(depot.path(name), contents).unwrap();
        }
        depot
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn package(&self, output: &str, libraries: &[&str]) -> Output {
        let mut command = squad_ai();
        command.current_dir(self.0.path());
        command.args(["package", "--output", output, "--libraries"]);
        command.args(libraries).output().unwrap()
    }

    fn zip(&self, output: &str) -> PathBuf {
        let run = self.package(output, &LIBRARIES.map(|(name, _)| name));
        assert!(run.status.success(), "{run:?}");
        let report = String::from_utf8(run.stdout).unwrap();
        assert_mentions(&report, "for Linux, Windows, macOS");
        let name = concat!("squad_ai-", env!("CARGO_PKG_VERSION"), ".zip");
        self.path(output).join(name)
    }

    /// Unpacks a new zip into `game`, and returns the addon's folder there.
    fn unpack(&self) -> PathBuf {
        let mut zip = ZipArchive::new(File::open(self.zip("dist")).unwrap()).unwrap();
        zip.extract(self.path("game")).unwrap();
        self.path("game/addons/squad_ai")
    }
}

#[test]
fn the_zip_holds_only_the_addon_and_all_that_its_files_refer_to() {
    let depot = Depot::new();
    let addon = depot.unpack();
    let mut references = Vec::new();
    for file in walk(&depot.path("game")).unwrap() {
        assert!(file.starts_with("addons/squad_ai"), "{file:?}");
        let text = read(depot.path("game").join(&file)).unwrap_or_default();
        let is_manifest = file.extension() == Some("gdextension".as_ref());
        for quoted in text.split('"').skip(1).step_by(2) {
            match quoted.strip_prefix("res://") {
                Some(path) if path.starts_with(".godot") => {}
                Some(path) => references.push(depot.path("game").join(path)),
                None if is_manifest && quoted.contains('/') => references.push(addon.join(quoted)),
                None => {}
            }
        }
    }
    for (name, _) in LIBRARIES {
        assert!(references.contains(&addon.join("bin").join(name)), "{name}");
    }
    assert!(references.contains(&addon.join("kit/3d/body.tscn")));
    references.retain(|path| !path.exists());
    assert_eq!(references, [] as [PathBuf; 0]);
}

#[test]
fn the_zip_carries_the_licences_of_what_is_linked() {
    let depot = Depot::new();
    let addon = depot.unpack();
    let ours = read(Checkout::current().root().join("LICENSE"));
    assert_eq!(read(addon.join("LICENSE.txt")), ours);
    let notices = read(addon.join("THIRD_PARTY.txt")).unwrap();
    for phrase in [
        "\ngodot-core ",
        "Source: https://github.com/godot-rust/gdext",
        "Mozilla Public License Version 2.0",
        "\nron ",
        "Permission is hereby granted",
        "Rust standard library",
    ] {
        assert_mentions(&notices, phrase);
    }
    for unlinked in ["\nclap ", "\nsyn ", "\nsquad-ai-core "] {
        assert!(!notices.contains(unlinked), "{unlinked}");
    }
}

#[test]
fn equal_files_give_an_equal_zip() {
    let depot = Depot::new();
    let zips = ["first", "second"].map(|dir| fs::read(depot.zip(dir)).unwrap());
    assert!(zips[0] == zips[1]);
}

#[test]
fn an_install_upgrades_an_unzipped_copy_and_keeps_the_users_files() {
    let depot = Depot::new();
    let addon = depot.unpack();
    let mine = BTreeMap::from([
        ("game/project.godot", "my settings"),
        ("game/addons/other/plugin.gd", "another addon"),
        ("game/addons/squad_ai/presets/mine.ron", "my preset"),
        ("game/addons/squad_ai/kit/keys.gd", "my keys"),
    ]);
    for (file, text) in &mine {
        write(depot.path(file), text);
    }
    for file in ["next/kit/keys.gd", "next/kit/health.gd"] {
        write(depot.path(file), "version 2");
    }

    let plan = Installation::plan(&depot.path("next"), &depot.path("game")).unwrap();
    let kept = plan.carry_out(&Addon::read(&depot.path("next")).unwrap());

    assert_eq!(kept.unwrap(), [addon.join("kit/keys.gd")]);
    assert_eq!(read(addon.join("kit/health.gd")).unwrap(), "version 2");
    assert!(!addon.join("kit/agent.gd").exists());
    for (file, text) in mine {
        assert_eq!(read(depot.path(file)).unwrap(), text);
    }
}

#[test]
fn a_wrong_library_or_folder_is_refused_and_nothing_is_written() {
    let depot = Depot::new();
    write(depot.path("cut/squad_ai.dll"), "");
    for (libraries, cause) in [
        (&["other.so"][..], "Give one of: libsquad_ai.so"),
        (&["absent/squad_ai.dll"], "cannot read absent/squad_ai.dll"),
        (&["cut/squad_ai.dll"], "not a library for Windows"),
        (&["squad_ai.dll", "./squad_ai.dll"], "a second library"),
    ] {
        assert_mentions(&refusal(depot.package("dist", libraries)), cause);
        assert!(!depot.path("dist").exists());
    }
    let onto_a_file = depot.package("squad_ai.dll", &["squad_ai.dll"]);
    assert_mentions(&refusal(onto_a_file), "give --output a folder");
}
