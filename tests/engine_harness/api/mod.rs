//! The public surface: its help, the reference that is made from the help, and its snapshot.

mod reference;
mod snapshot;
mod surface;

use std::env;

use anyhow::{Result, ensure};
use libtest_mimic::Trial;

use crate::trial;

/// The command that brings the generated files up to date.
const RECORD: &str = "SQUAD_AI_RECORD=1 cargo test --test engine -- api::";

pub fn trials() -> [Trial; 4] {
    [
        trial("api::no_member_lacks_help".into(), no_member_lacks_help),
        trial("api::the_reference_is_current".into(), reference::check),
        trial("api::nothing_released_has_changed".into(), snapshot::check),
        trial(
            "api::recording_never_accepts_a_change".into(),
            snapshot::recording_never_accepts_a_change,
        ),
    ]
}

fn is_recording() -> bool {
    env::var_os("SQUAD_AI_RECORD").is_some_and(|value| value == "1")
}

fn no_member_lacks_help() -> Result<()> {
    let mut bare = Vec::new();
    for class in surface::get()? {
        bare.extend(class.brief.is_empty().then(|| class.name.clone()));
        let members = class.members.iter().filter(|member| member.help.is_empty());
        bare.extend(members.map(|member| format!("{}.{}", class.name, member.name)));
    }
    ensure!(bare.is_empty(), "these have no help:\n{}", bare.join("\n"));
    Ok(())
}
