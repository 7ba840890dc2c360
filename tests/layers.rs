//! The top-level modules of each crate are layers: one may use only those below it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use squad_ai_cli::{Checkout, walk};

/// Each crate's folder, and its top-level modules from the bottom up.
const LAYERS: &[(&str, &[&str])] = &[
    (
        "rust/core",
        &[
            "base",
            "text",
            "profile",
            "api",
            "save",
            "terrain",
            "organisation",
            "agent",
            "perception",
            "queries",
            "navigation",
            "hunt",
            "positions",
            "objectives",
            "command",
            "decision",
            "actions",
            "recording",
            "simulation",
            "replay",
            "barks",
        ],
    ),
    (
        "rust/godot",
        &[
            "precision",
            "tree",
            "dimension",
            "figure",
            "threads",
            "startup",
            "compatibility",
            "mistakes",
            "property",
            "settings",
            "member",
            "scene",
            "reply",
            "calls",
            "space",
            "world",
            "hub",
            "checks",
            "classes",
            "debug",
            "editor",
        ],
    ),
];

/// The words and marks of some code, without its comments and its unit tests.
fn tokens(code: &str) -> Vec<&str> {
    let code = code
        .split("#[cfg(test)]\nmod tests {")
        .next()
        .unwrap_or(code);
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut tokens = Vec::new();
    for line in code.lines() {
        let mut rest = line.split("//").next().unwrap_or(line).trim_start();
        while let Some(first) = rest.chars().next() {
            let length = match is_in_word(first) {
                true => rest
                    .find(|letter| !is_in_word(letter))
                    .unwrap_or(rest.len()),
                false if rest.starts_with("::") => 2,
                false => first.len_utf8(),
            };
            tokens.push(&rest[..length]);
            rest = rest[length..].trim_start();
        }
    }
    tokens
}

/// The names that code takes from its crate's root. `depth` is how many `super`s lead there.
fn taken_from_root(code: &str, depth: usize) -> BTreeSet<&str> {
    let tokens = tokens(code);
    let climb = ["super", "::"].repeat(depth);
    let mut names = BTreeSet::new();
    for start in 0..tokens.len() {
        let rest = &tokens[start..];
        match (rest.strip_prefix(&["crate", "::"])).or_else(|| rest.strip_prefix(&climb[..])) {
            Some(group @ ["{", ..]) => names.extend(heads_of(group)),
            Some([name, ..]) => _ = names.insert(*name),
            _ => {}
        }
    }
    names
}

/// The first name of each path in a group such as `{a, b::{c, d}}`.
fn heads_of<'a>(group: &[&'a str]) -> Vec<&'a str> {
    let (mut heads, mut nesting) = (Vec::new(), 0);
    for pair in group.windows(2) {
        nesting += i32::from(pair[0] == "{") - i32::from(pair[0] == "}");
        match (nesting, pair) {
            (0, _) => break,
            (1, ["{" | ",", head]) if *head != "}" => heads.push(*head),
            _ => {}
        }
    }
    heads
}

/// A file's top-level module, and how deep its own module lies.
fn place_of(file: &Path) -> (String, usize) {
    let path = file.with_extension("");
    let parts = path.iter().filter(|part| *part != "mod");
    let module = parts.clone().next().unwrap_or_default();
    (module.to_string_lossy().into_owned(), parts.count())
}

#[test]
fn a_module_uses_only_those_below_it() {
    let mut faults = Vec::new();
    for &(folder, layers) in LAYERS {
        let source = Checkout::current().root().join(folder).join("src");
        let height = |module: &str| layers.iter().position(|layer| *layer == module);
        let mut found = BTreeSet::new();
        for file in walk(&source).unwrap() {
            let (module, depth) = place_of(&file);
            if module == "lib" || file.extension() != Some("rs".as_ref()) {
                continue;
            }
            let code = fs::read_to_string(source.join(&file)).unwrap();
            for used in taken_from_root(&code, depth) {
                if height(used) > height(&module) {
                    faults.push(format!("{folder}/src/{} uses `{used}`", file.display()));
                }
            }
            found.insert(module);
        }
        let listed = BTreeSet::from_iter(layers.iter().map(|layer| layer.to_string()));
        assert_eq!(
            found, listed,
            "give each module of {folder} its place in LAYERS"
        );
    }
    assert!(
        faults.is_empty(),
        "these reach upward:\n{}",
        faults.join("\n")
    );
}

#[test]
fn every_form_of_path_is_noticed() {
    let code = "use crate::{a, b::{x, y},\n c::z,\n};\n\
                use super::near; use super::super::d; // crate::no\n\
                fn f() { crate::e::g() }";
    assert_eq!(
        Vec::from_iter(taken_from_root(code, 2)),
        ["a", "b", "c", "d", "e"]
    );
    assert_eq!(place_of("world/saves/mod.rs".as_ref()), ("world".into(), 2));
    assert_eq!(place_of("hub.rs".as_ref()), ("hub".into(), 1));
}

/// Decision code cannot cheat, because nothing that it is given holds a body.
#[test]
fn only_the_senses_and_the_simulation_name_the_true_state() {
    let source = Checkout::current().root().join("rust/core/src");
    let readers = ["perception/senses", "simulation"];
    let mut naming = Vec::new();
    for file in walk(&source).unwrap() {
        let code = fs::read_to_string(source.join(&file)).unwrap();
        if tokens(&code).contains(&"Bodies") {
            naming.push(file);
        }
    }
    assert!(naming.contains(&"perception/senses/sight.rs".into()));
    assert!(!naming.contains(&"simulation/pipeline.rs".into()));
    naming.retain(|file| !readers.iter().any(|reader| file.starts_with(reader)));
    assert!(naming.is_empty(), "these can see the truth: {naming:?}");
}
