//! Profiles and roles as people type and save them.

mod encodings;
mod forgiven;
mod refused;

use crate::prelude::*;

const PROFILE: &str = "(
    sight_range: 25.5,
    max_helpers: 3,
    field_promotion: true,
    uses_cover: false,
)
";

const ROLE: &str = r#"(
    steps: [
        (kind: Work, anchor: "Door", duration: 12),
        (kind: Action, action: "open"),
    ],
    tether: 4,
)
"#;

fn profile() -> Profile {
    Profile {
        sight_range: 25.5,
        max_helpers: 3,
        field_promotion: true,
        uses_cover: false,
        ..Profile::default()
    }
}

fn role(anchor: &str) -> Role {
    let work = Step {
        kind: StepKind::Work,
        anchor: anchor.into(),
        duration: 12.0,
        ..Step::default()
    };
    let open = Step {
        kind: StepKind::Action,
        action: "open".into(),
        ..Step::default()
    };
    Role {
        steps: vec![work, open],
        tether: 4.0,
        ..Role::default()
    }
}

/// `text` with the first `from` changed.
#[track_caller]
fn with(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from} in {text}");
    text.replacen(from, to, 1)
}
