use std::process::Command;

/// The core's dependencies with their features, in a build that has these packages too.
fn dependencies_of_the_core(packages: &[&str], edges: &str) -> String {
    let output = Command::new(env!("CARGO"))
        .args(["tree", "--locked", "--no-dedupe", "--format={p} {f}"])
        .args(["--edges", edges, "--package=squad-ai-core"])
        .args(packages.iter().flat_map(|&name| ["--package", name]))
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let mut trees = printed.split("\n\n");
    let core = trees.find(|tree| tree.starts_with("squad-ai-core"));
    let core = core.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    core.trim().to_owned()
}

/// One feature more on any dependency makes Cargo compile the core a second time.
#[test]
fn the_extension_the_command_line_and_the_tests_share_one_build_of_the_core() {
    let extension = dependencies_of_the_core(&["squad-ai-godot"], "normal,build");
    for edges in ["normal,build", "normal,build,dev"] {
        let other = dependencies_of_the_core(&["squad-ai-cli", "squad-ai-tests"], edges);
        let difference = extension.lines().zip(other.lines()).find(|(a, b)| a != b);
        assert_eq!(difference, None, "match these in rust/godot/Cargo.toml");
    }
}
