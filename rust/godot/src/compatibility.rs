//! Keeps constants that 0.1.0 lacked from a game that has not asked for them.
//!
//! A game may look a kind, a plan or a source up in a table of its own, and these few turn up
//! with default settings. The other new ones come only from features that the game chose.

use godot::classes::ProjectSettings;
use godot::prelude::*;
use squad_ai_core::{MessageKind, Plan, Source};

const SETTING: &str = "squad_ai/compatibility/extended_constants";

/// Lists the setting in the editor's Project Settings.
pub fn declare_setting() {
    let mut settings = ProjectSettings::singleton();
    let off = false.to_variant();
    if !settings.has_setting(SETTING) {
        settings.set_setting(SETTING, &off);
    }
    settings.set_initial_value(SETTING, &off);
    settings.set_as_basic(SETTING, true);
}

fn is_extended() -> bool {
    ProjectSettings::singleton()
        .get_setting(SETTING)
        .booleanize()
}

/// Whether a rank's signals tell of such a message. No older kind could stand in for these.
pub fn is_signalled(kind: MessageKind) -> bool {
    use MessageKind::{Danger, Hunt, Searched, SectorClear};
    !matches!(kind, Danger | Hunt | Searched | SectorClear) || is_extended()
}

pub fn plan(plan: Plan) -> Plan {
    match plan {
        Plan::Siege if !is_extended() => Plan::Hold,
        Plan::Rush if !is_extended() => Plan::Assault,
        plan => plan,
    }
}

pub fn source(source: Source) -> Source {
    match source {
        Source::Fire if !is_extended() => Source::Hit,
        Source::Trick if !is_extended() => Source::Noise,
        source => source,
    }
}
