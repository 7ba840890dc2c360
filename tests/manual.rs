//! The manual hangs together: its links lead somewhere, and every page can be reached.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use squad_ai_cli::{Checkout, walk};

#[derive(Default)]
struct Page {
    links: Vec<String>,
    anchors: BTreeSet<String>,
}

impl Page {
    fn parse(text: &str) -> Self {
        let mut page = Self::default();
        let mut words = String::new();
        for event in Parser::new_ext(text, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. })
                    if !dest_url.contains("://") =>
                {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::Text(text) | Event::Code(text) => words.push_str(&text),
                Event::End(TagEnd::Heading(_)) => drop(page.anchors.insert(anchor(&words))),
                _ => {}
            }
        }
        page
    }
}

/// As GitHub makes one from a heading.
fn anchor(heading: &str) -> String {
    let kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    let heading = heading.to_lowercase().replace(' ', "-");
    heading.chars().filter(kept).collect()
}

fn root() -> PathBuf {
    Checkout::current().root().canonicalize().unwrap()
}

fn files_of_the_manual() -> Vec<PathBuf> {
    let docs = root().join("docs");
    let files = walk(&docs).unwrap().into_iter().map(|file| docs.join(file));
    files.chain([root().join("README.md")]).collect()
}

fn pages() -> BTreeMap<PathBuf, Page> {
    let mut files = files_of_the_manual();
    files.retain(|file| file.extension() == Some("md".as_ref()));
    let parse = |file: &Path| Page::parse(&fs::read_to_string(file).unwrap());
    (files.iter().map(|file| (file.clone(), parse(file)))).collect()
}

/// The file that a link on the page `from` leads to, if it exists, and the anchor in it.
fn follow<'a>(from: &Path, link: &'a str) -> Option<(PathBuf, &'a str)> {
    let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
    let file = match path {
        "" => from.to_owned(),
        _ => from.parent()?.join(path).canonicalize().ok()?,
    };
    Some((file, anchor))
}

#[test]
fn every_link_and_image_resolves() {
    let pages = pages();
    let has_anchor = |(file, anchor): (PathBuf, &str)| {
        anchor.is_empty()
            || pages
                .get(&file)
                .is_some_and(|to| to.anchors.contains(anchor))
    };
    let mut broken = Vec::new();
    for (file, page) in &pages {
        for link in &page.links {
            if !follow(file, link).is_some_and(has_anchor) {
                broken.push(format!("{}: {link}", file.display()));
            }
        }
    }
    assert!(broken.is_empty(), "broken links:\n{}", broken.join("\n"));
}

#[test]
fn every_page_and_image_is_reached_from_the_readme() {
    let pages = pages();
    let mut unreached = BTreeSet::from_iter(files_of_the_manual());
    let mut to_visit = vec![root().join("README.md")];
    while let Some(file) = to_visit.pop() {
        if unreached.remove(&file)
            && let Some(page) = pages.get(&file)
        {
            let targets = page.links.iter().filter_map(|link| follow(&file, link));
            to_visit.extend(targets.map(|(file, _)| file));
        }
    }
    assert!(unreached.is_empty(), "nothing links to {unreached:#?}");
}
