use std::fs;
use std::path::PathBuf;

use squad_ai_cli::{Addon, Checkout, Installation};
use tempfile::TempDir;

use crate::{assert_mentions, read, refusal, squad_ai, write};

/// A small addon, and a game to install it in.
struct Workshop(TempDir);

impl Workshop {
    fn new() -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        write(workshop.path("libsquad_ai.so"), "\x7fELF optimised");
        write(workshop.path("addon/bin/debug_build"), "slow");
        write(workshop.path("addon/kit/soldier.gd"), "version 1");
        write(workshop.path("game/project.godot"), "my settings");
        workshop
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn installed(&self, path: &str) -> PathBuf {
        self.path("game/addons/squad_ai").join(path)
    }

    fn install(&self) -> Vec<PathBuf> {
        let plan = Installation::plan(&self.path("addon"), &self.path("game")).unwrap();
        let mut addon = Addon::read(&self.path("addon")).unwrap();
        addon.add_library(&self.path("libsquad_ai.so")).unwrap();
        plan.carry_out(&addon).unwrap()
    }
}

#[test]
fn the_game_gets_the_kit_and_only_the_given_library() {
    let shop = Workshop::new();
    assert!(shop.install().is_empty());
    let library = shop.installed("bin/libsquad_ai.so");
    assert_eq!(read(library).unwrap(), "\x7fELF optimised");
    assert_eq!(read(shop.installed("kit/soldier.gd")).unwrap(), "version 1");
    assert!(!shop.installed("bin/debug_build").exists());
    assert_eq!(
        read(shop.path("game/project.godot")).unwrap(),
        "my settings"
    );
}

#[test]
fn stray_files_stay_behind() {
    let shop = Workshop::new();
    let strays = [
        ".DS_Store",
        "kit/soldier.gd~",
        "kit/soldier.gd.orig",
        "kit/._soldier.gd",
        "kit/deleted.gd.uid",
        "kit/body.tscn1234.tmp",
        "crash.log",
    ];
    for file in strays.iter().chain(&["kit/soldier.gd.uid"]) {
        write(shop.path("addon").join(file), "text");
    }
    shop.install();
    assert!(shop.installed("kit/soldier.gd.uid").exists());
    for file in strays {
        assert!(!shop.installed(file).exists(), "{file}");
    }
}

#[test]
fn an_upgrade_replaces_and_retires_our_files() {
    let shop = Workshop::new();
    write(shop.path("addon/kit/old.gd"), "old");
    shop.install();
    write(shop.path("addon/kit/soldier.gd"), "version 2");
    fs::remove_file(shop.path("addon/kit/old.gd")).unwrap();
    assert!(shop.install().is_empty());
    assert_eq!(read(shop.installed("kit/soldier.gd")).unwrap(), "version 2");
    assert!(!shop.installed("kit/old.gd").exists());
}

#[test]
fn an_upgrade_keeps_what_the_user_added_or_changed() {
    let shop = Workshop::new();
    write(shop.path("addon/kit/old.gd"), "old");
    shop.install();
    let mine = ["kit/soldier.gd", "kit/old.gd", "presets/mine.ron"];
    for file in mine {
        write(shop.installed(file), "mine");
    }
    write(shop.path("addon/kit/soldier.gd"), "version 2");
    fs::remove_file(shop.path("addon/kit/old.gd")).unwrap();
    for _ in 0..2 {
        assert_eq!(shop.install(), [shop.installed("kit/soldier.gd")]);
        for file in mine {
            assert_eq!(read(shop.installed(file)).unwrap(), "mine");
        }
    }
}

#[test]
fn other_extensions_stay_registered() {
    let shop = Workshop::new();
    let list = shop.path("game/.godot/extension_list.cfg");
    write(&list, "res://other.gdextension");
    shop.install();
    shop.install();
    assert_eq!(
        read(list).unwrap(),
        "res://other.gdextension\nres://addons/squad_ai/squad_ai.gdextension\n"
    );
}

#[test]
fn a_file_or_the_checkout_itself_is_refused() {
    let install = |dir: PathBuf| refusal(squad_ai().arg("install").arg(dir).output().unwrap());
    let shop = Workshop::new();
    assert_mentions(&install(shop.path("game/project.godot")), "name the folder");
    assert_mentions(&install(Checkout::current().root().into()), "own source");
}
