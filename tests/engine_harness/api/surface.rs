//! The classes and members that F1 lists, read from the XML of Godot's own doctool.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use roxmltree::{Document, Node};
use squad_ai_cli::{complaints, supervise};

use crate::stage;

pub struct Class {
    pub name: String,
    pub base: String,
    pub is_kit: bool,
    /// Help is in Godot's BBCode.
    pub brief: String,
    pub description: String,
    pub members: Vec<Member>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Property,
    Method,
    Signal,
    Constant,
}

#[derive(PartialEq)]
pub struct Member {
    pub kind: Kind,
    pub name: String,
    /// As GDScript would declare it, without the keyword.
    pub signature: String,
    pub help: String,
    /// A property's group in the inspector, and its range hint. Either may be empty.
    pub group: String,
    pub range: String,
}

pub fn get() -> Result<&'static [Class]> {
    static CLASSES: LazyLock<Result<Vec<Class>>> = LazyLock::new(read);
    CLASSES.as_deref().map_err(|error| anyhow!("{error:#}"))
}

fn read() -> Result<Vec<Class>> {
    let stage = stage::get()?;
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("api");
    let (native, kit) = (scratch.join("doc_classes"), scratch.join("kit"));
    let _ = fs::remove_dir_all(&scratch);
    fs::create_dir_all(&native)?;
    fs::create_dir_all(&kit)?;

    let mut export = stage.script("res://tests/harness/export_help.gd", "jolt");
    export.arg(&native);
    let hints = run(export)?;
    let doctool = |folder: &Path, options: &[&str]| {
        let mut command = stage.project.headless(&stage.godot);
        // The doctool deletes the editor's help cache, which had better not be the user's.
        stage::rehome(&mut command, &scratch.join("home"));
        command.arg("--doctool").arg(folder).args(options);
        run(command)
    };
    doctool(&scratch, &["--gdextension-docs"])?;
    doctool(&kit, &["--gdscript-docs", "res://addons/squad_ai/kit"])?;

    let mut classes = Vec::new();
    for (folder, is_kit) in [(native, false), (kit, true)] {
        let files = squad_ai_cli::walk(&folder)?;
        ensure!(!files.is_empty(), "{} is empty", folder.display());
        for file in files {
            let xml = fs::read_to_string(folder.join(&file))?;
            let page = Document::parse(&xml).with_context(|| file.display().to_string())?;
            classes.push(class(page.root_element(), is_kit, &hints));
        }
    }
    Ok(classes)
}

fn run(command: Command) -> Result<String> {
    let run = supervise(command, Duration::from_secs(120), |_| {})?;
    let is_clean = run.exit.success() && complaints(&run.output).next().is_none();
    ensure!(is_clean, "Godot {}\n{}", run.exit, run.output);
    Ok(run.output)
}

fn class(page: Node, is_kit: bool, hints: &str) -> Class {
    let name = attribute(page, "name");
    let mut members: Vec<Member> = page.descendants().filter_map(member).collect();
    // Blocks of constants are registered in whatever order they were linked. Each family lies in one block.
    members.sort_by_key(|it| {
        (it.kind == Kind::Constant).then(|| it.name.split('_').next().map(str::to_owned))
    });
    // The doctool sorts properties by name. Each is moved to the end in the inspector's order.
    for line in hints.lines() {
        if let ["@property", owner, group, range, property] = Vec::from_iter(line.split('\t'))[..]
            && owner == name
            && let Some(index) =
                (members.iter()).position(|it| it.kind == Kind::Property && it.name == property)
        {
            let mut member = members.remove(index);
            (member.group, member.range) = (group.into(), range.into());
            members.push(member);
        }
    }
    Class {
        name: name.into(),
        base: attribute(page, "inherits").into(),
        is_kit,
        brief: text(child(page, "brief_description")),
        description: text(child(page, "description")),
        members,
    }
}

fn member(node: Node) -> Option<Member> {
    // A script's private members begin with an underscore, and so do the extension's virtuals.
    let is_virtual = attribute(node, "qualifiers").contains("virtual");
    let name = (node.attribute("name")).filter(|it| is_virtual || !it.starts_with('_'))?;
    let (kind, signature) = match node.tag_name().name() {
        "member" => {
            // A script's properties have no accessors at all.
            let is_fixed =
                attribute(node, "setter").is_empty() && !attribute(node, "getter").is_empty();
            let note = if is_fixed { " (read-only)" } else { "" };
            (Kind::Property, variable(node) + note)
        }
        "method" => {
            let is_static = attribute(node, "qualifiers").contains("static");
            let prefix = if is_static { "static " } else { "" };
            let result = child(node, "return").map_or("void".into(), type_of);
            let signature = format!("{prefix}{name}({}) -> {result}", parameters(node));
            (Kind::Method, signature)
        }
        "signal" => (Kind::Signal, format!("{name}({})", parameters(node))),
        "constant" => {
            let prefix = (node.attribute("enum")).map_or(String::new(), |it| format!("{it}."));
            let value = attribute(node, "value");
            (Kind::Constant, format!("{prefix}{name} = {value}"))
        }
        _ => return None,
    };
    Some(Member {
        kind,
        name: name.into(),
        signature,
        help: text(child(node, "description").or(Some(node))),
        group: String::new(),
        range: String::new(),
    })
}

fn parameters(node: Node) -> String {
    let parameters = node.children().filter(|it| it.has_tag_name("param"));
    Vec::from_iter(parameters.map(variable)).join(", ")
}

fn variable(node: Node) -> String {
    let declaration = format!("{}: {}", attribute(node, "name"), type_of(node));
    match node.attribute("default") {
        // The second is what the doctool makes of `@onready`.
        None | Some("<unknown>") => declaration,
        Some(default) => format!("{declaration} = {default}"),
    }
}

fn type_of(node: Node) -> String {
    let name = node.attribute("enum").unwrap_or(attribute(node, "type"));
    (name.strip_suffix("[]")).map_or(name.into(), |item| format!("Array[{item}]"))
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> &'a str {
    node.attribute(name).unwrap_or_default()
}

fn child<'a, 'input>(node: Node<'a, 'input>, tag: &str) -> Option<Node<'a, 'input>> {
    node.children().find(|child| child.has_tag_name(tag))
}

fn text(node: Option<Node>) -> String {
    let text = node.and_then(|node| node.text()).unwrap_or_default();
    Vec::from_iter(text.split_whitespace()).join(" ")
}
