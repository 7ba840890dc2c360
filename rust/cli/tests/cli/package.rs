//! The zip, made from the real addon and stand-ins for the libraries.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Output;

use squad_ai_cli::{Addon, Checkout, Engine, Installation, Platform, walk};
use tempfile::TempDir;
use zip::ZipArchive;

use crate::{assert_mentions, read, refusal, squad_ai, write};

const LIBRARIES: [(&str, &[u8]); 3] = [
    ("libsquad_ai.so", b"\x7fELF"),
    ("squad_ai.dll", b"MZ"),
    ("libsquad_ai.dylib", b"\xca\xfe\xba\xbe"),
];

/// ELF's numbers for two processors.
const X86_64: u8 = 62;
const ARM64: u8 = 183;

/// The header of a shared library with nothing in it.
fn elf(processor: u8) -> Vec<u8> {
    let mut header = b"\x7fELF\x02\x01\x01".to_vec();
    header.resize(16, 0);
    header.extend([3, 0, processor, 0, 1]);
    header.resize(64, 0);
    header
}

/// The same for macOS on arm64.
fn thin_dylib() -> Vec<u8> {
    let mut header = b"\xcf\xfa\xed\xfe\x0c\0\0\x01\0\0\0\0\x06".to_vec();
    header.resize(32, 0);
    header
}

fn libraries_listed_in(addon: &Path) -> Vec<String> {
    let manifest = read(addon.join("squad_ai.gdextension")).unwrap();
    let lines = manifest.lines().filter(|line| line.contains("bin/"));
    lines.map(str::to_owned).collect()
}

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
        assert_mentions(&report, "for Linux x86-64, Windows x86-64, macOS");
        let name = concat!("squad_ai-", env!("CARGO_PKG_VERSION"), ".zip");
        self.path(output).join(name)
    }

    /// Packs with these arguments, and unpacks the zip whose name begins with `stem` into `game`.
    fn unpack_with(&self, arguments: &[&str], stem: &str) {
        let run = self.package("dist", arguments);
        assert!(run.status.success(), "{run:?}");
        let zip = self.path(&format!("dist/{stem}-{}.zip", env!("CARGO_PKG_VERSION")));
        let mut zip = ZipArchive::new(File::open(zip).unwrap()).unwrap();
        zip.extract(self.path("game")).unwrap();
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
    write(depot.path("other.so"), "\x7fELF");
    fs::write(depot.path("libsquad_ai.arm64.so"), elf(X86_64)).unwrap();
    for (libraries, cause) in [
        (&["other.so"][..], "Give one of: libsquad_ai.so"),
        (
            &["libsquad_ai.arm64.so"],
            "another processor than Linux arm64",
        ),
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

#[test]
fn the_manifest_lists_each_library_by_its_processor_and_no_other() {
    let depot = Depot::new();
    fs::write(depot.path("libsquad_ai.so"), elf(ARM64)).unwrap();
    fs::write(depot.path("libsquad_ai.dylib"), thin_dylib()).unwrap();
    fs::write(depot.path("libsquad_ai.android.x86_64.so"), elf(X86_64)).unwrap();
    let libraries = [
        "libsquad_ai.android.x86_64.so",
        "libsquad_ai.dylib",
        "libsquad_ai.so",
    ];
    depot.unpack_with(&libraries, "squad_ai");

    let addon = depot.path("game/addons/squad_ai");
    assert_eq!(
        libraries_listed_in(&addon),
        [
            "android.x86_64.single = \"bin/libsquad_ai.android.x86_64.so\"",
            "linux.arm64.single = \"bin/libsquad_ai.arm64.so\"",
            "macos.arm64.single = \"bin/libsquad_ai.dylib\"",
        ]
    );
    assert_eq!(
        fs::read(addon.join("bin/libsquad_ai.arm64.so")).unwrap(),
        elf(ARM64)
    );
    assert_mentions(
        &read(addon.join("squad_ai.gdextension")).unwrap(),
        "\n\n[icons]",
    );
}

#[test]
fn a_double_precision_library_is_tagged_so() {
    let depot = Depot::new();
    depot.unpack_with(&["squad_ai.dll", "--engine", "double"], "squad_ai");
    assert_eq!(
        libraries_listed_in(&depot.path("game/addons/squad_ai")),
        ["windows.x86_64.double = \"bin/squad_ai.dll\""]
    );
}

#[test]
fn the_checkouts_manifest_names_each_desktops_library_as_a_package_does() {
    let listed = libraries_listed_in(&Checkout::current().addon()).join("\n");
    let is_desktop = |it: &&Platform| {
        ["Linux", "Windows", "macOS"]
            .iter()
            .any(|os| it.name.starts_with(os))
    };
    for platform in Platform::all().filter(is_desktop) {
        let tags = if platform.tags.starts_with("macos") {
            "macos"
        } else {
            platform.tags
        };
        assert_mentions(
            &listed,
            &format!("{tags}.single = \"bin/{}\"", platform.library),
        );
    }
}

#[test]
fn an_install_over_a_package_goes_on_listing_its_other_libraries() {
    let depot = Depot::new();
    let folder = depot.unpack();
    let before = libraries_listed_in(&folder);
    write(depot.path("squad_ai.dll"), "MZ, but newer");

    let checkout = Checkout::current();
    let plan = Installation::plan(&checkout.addon(), &depot.path("game")).unwrap();
    let mut addon = Addon::of(&checkout, Engine::Standard).unwrap();
    addon.add_library(&depot.path("squad_ai.dll")).unwrap();
    let adopted = plan.adopt_other_libraries(&mut addon).unwrap();

    assert_eq!(
        Vec::from_iter(adopted.iter().map(|it| it.name)),
        ["Linux x86-64", "macOS"]
    );
    assert_eq!(plan.carry_out(&addon).unwrap(), [] as [PathBuf; 0]);
    assert_eq!(libraries_listed_in(&folder), before);
    assert_eq!(
        read(folder.join("bin/squad_ai.dll")).unwrap(),
        "MZ, but newer"
    );
}

#[test]
fn the_samples_zip_is_the_whole_project_with_the_addon_in_it() {
    let depot = Depot::new();
    depot.unpack_with(&["squad_ai.dll", "--samples"], "squad_ai_samples");
    let project = depot.path("game/squad_ai_samples");
    let mut missing = walk(&Checkout::current().samples()).unwrap();
    missing.retain(|file| !file.starts_with("addons") && !project.join(file).exists());
    assert_eq!(missing, [] as [PathBuf; 0]);
    assert!(project.join("addons/squad_ai/bin/squad_ai.dll").exists());
}

#[test]
fn a_build_that_lacks_something_says_how_to_get_it() {
    let depot = Depot::new();
    let package = |arguments: &[&str]| {
        let mut command = squad_ai();
        command
            .arg("package")
            .args(arguments)
            .arg("--output")
            .arg(depot.path("dist"));
        // Cargo is found by its own variable, and rustc beside it.
        command
            .env("PATH", Path::new(env!("CARGO")).parent().unwrap())
            .env("CARGO", env!("CARGO"));
        command.env_remove("GDRUST_GODOT_API_JSON");
        refusal(command.output().unwrap())
    };
    assert_mentions(
        &package(&["--platforms", "all"]),
        "pip install cargo-zigbuild ziglang",
    );
    assert_mentions(&package(&["--engine", "double"]), "--dump-extension-api");
    assert!(!depot.path("dist").exists());
}
