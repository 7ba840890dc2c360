//! Writes `docs/reference` from the class help, or checks that it is up to date.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use squad_ai_cli::Checkout;

use super::surface::{self, Class, Kind, Member};
use super::{RECORD, is_recording};

const NOTICE: &str = "<!-- Generated from the class help: see ../testing.md#the-public-api -->\n";
/// They have one surface, and so share a page.
const RANKS: [&str; 3] = ["Commander", "SquadLeader", "Private"];
const SECTIONS: [(Kind, &str, &str); 4] = [
    (Kind::Property, "Properties", "Property"),
    (Kind::Method, "Methods", "Method"),
    (Kind::Signal, "Signals", "Signal"),
    (Kind::Constant, "Constants", "Constant"),
];

pub fn check() -> Result<()> {
    let folder = Checkout::current().root().join("docs/reference");
    let pages = pages(surface::get()?)?;
    if is_recording() {
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder)?;
        for (file, text) in &pages {
            fs::write(folder.join(file), text)?;
        }
    }
    let mut stale = squad_ai_cli::walk(&folder).unwrap_or_default();
    stale.retain(|file| !pages.contains_key(file));
    for (file, text) in pages {
        let found = fs::read_to_string(folder.join(&file)).unwrap_or_default();
        stale.extend((!found.lines().eq(text.lines())).then_some(file));
    }
    ensure!(
        stale.is_empty(),
        "docs/reference differs from the class help in {stale:?}. Write it again with `{RECORD}`."
    );
    Ok(())
}

fn pages(classes: &[Class]) -> Result<BTreeMap<PathBuf, String>> {
    let mut pages = BTreeMap::from([("README.md".into(), index(classes))]);
    let is_rank = |class: &&Class| RANKS.contains(&&*class.name);
    let named = |name: &&str| classes.iter().find(|class| class.name == *name);
    let ranks: Vec<&Class> = RANKS.iter().filter_map(named).collect();
    let are_alike = ranks.iter().all(|rank| rank.members == ranks[0].members);
    ensure!(are_alike, "the ranks' members differ");
    let others = classes.iter().filter(|class| !is_rank(class));
    for sharers in others.map(|class| vec![class]).chain([ranks]) {
        pages.insert(file_of(&sharers[0].name).into(), page(&sharers, classes));
    }
    Ok(pages)
}

fn file_of(class: &str) -> String {
    format!(
        "{}.md",
        if RANKS.contains(&class) {
            "Ranks"
        } else {
            class
        }
    )
}

fn link(name: &str, classes: &[Class]) -> String {
    match classes.iter().any(|class| class.name == name) {
        true => format!("[`{name}`]({})", file_of(name)),
        false => format!("`{name}`"),
    }
}

fn index(classes: &[Class]) -> String {
    let mut text = NOTICE.to_owned()
        + "# Reference\n\nThis is the help that F1 shows in the editor. [Nodes](../nodes.md) says \
           how the classes fit together.\n";
    let heading_of = |class: &Class| match &*class.base {
        _ if class.is_kit => "The kit",
        "Node" => "Nodes",
        "Resource" => "Resources",
        _ => "Snapshots and tools",
    };
    for heading in ["Nodes", "Resources", "Snapshots and tools", "The kit"] {
        text += &format!("\n## {heading}\n\n| Class | What it is |\n|---|---|\n");
        for class in classes.iter().filter(|class| heading_of(class) == heading) {
            let (name, brief) = (link(&class.name, classes), markdown(&class.brief));
            text += &format!("| {name} | {brief} |\n");
        }
    }
    text
}

fn page(sharers: &[&Class], classes: &[Class]) -> String {
    let title = Vec::from_iter(sharers.iter().map(|class| &*class.name)).join(", ");
    let base = link(&sharers[0].base, classes);
    let mut text =
        NOTICE.to_owned() + &format!("# {title}\n\n[Reference](README.md) · Inherits {base}\n");
    for class in sharers {
        let label = match sharers.len() {
            1 => String::new(),
            _ => format!("**{}.** ", class.name),
        };
        let help = markdown(&format!("{} {}", class.brief, class.description));
        text += &format!("\n{label}{help}\n");
    }
    for (kind, heading, column) in SECTIONS {
        let mut members = Vec::from_iter(sharers[0].members.iter().filter(|it| it.kind == kind));
        members.sort_by_key(|member| !member.group.is_empty());
        if !members.is_empty() {
            text += &format!("\n## {heading}\n");
        }
        for group in members.chunk_by(|a, b| a.group == b.group) {
            text += &table(column, group);
        }
    }
    text
}

fn table(column: &str, members: &[&Member]) -> String {
    let mut text = match &*members[0].group {
        "" => String::new(),
        group => format!("\n### {group}\n"),
    };
    let has_ranges = members.iter().any(|member| !member.range.is_empty());
    text += &match has_ranges {
        true => format!("\n| {column} | Range | Meaning |\n|---|---|---|\n"),
        false => format!("\n| {column} | Meaning |\n|---|---|\n"),
    };
    for member in members {
        let cells = [
            Some(format!("`{}`", member.signature)),
            has_ranges.then(|| range(&member.range)),
            Some(markdown(&member.help).replace('|', "\\|")),
        ];
        let cells = Vec::from_iter(cells.into_iter().flatten());
        text += &format!("| {} |\n", cells.join(" | "));
    }
    text
}

/// Puts a hint such as `0,60,0.1,or_greater,suffix:s` into words.
fn range(hint: &str) -> String {
    let [min, max, options @ ..] = &Vec::from_iter(hint.split(','))[..] else {
        return String::new();
    };
    let [min, max] = [min, max].map(|number| number.trim_end_matches(".0"));
    let unit = options.iter().find_map(|option| match *option {
        "degrees" | "suffix:°" => Some("°".to_owned()),
        _ => Some(format!(" {}", option.strip_prefix("suffix:")?)),
    });
    let unit = unit.unwrap_or_default();
    match options.contains(&"or_greater") {
        true => format!("{min}{unit} or more"),
        false => format!("{min} to {max}{unit}"),
    }
}

/// Turns the few BBCode tags that the help uses into Markdown.
fn markdown(help: &str) -> String {
    let mut text = help.replace("[br]", " ");
    for tag in ["[code]", "[/code]"] {
        text = text.replace(tag, "`");
    }
    for tag in ["[param ", "[member ", "[method ", "[constant ", "[signal "] {
        while let Some((before, after)) = text.split_once(tag) {
            text = format!("{before}`{}", after.replacen(']', "`", 1));
        }
    }
    Vec::from_iter(text.split_whitespace()).join(" ")
}
