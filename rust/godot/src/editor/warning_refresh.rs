//! Keeps the warnings of the scene being edited up to date.

use std::collections::HashMap;

use godot::prelude::*;

use crate::checks::warnings_for;

/// Checks are spread over time, so that a level with an army in it stays smooth to edit.
const CHECKS_AT_ONCE: usize = 24;

#[derive(Default)]
pub struct WarningRefresh {
    warnings: HashMap<InstanceId, PackedStringArray>,
    next: usize,
}

impl WarningRefresh {
    /// Checks the next few members, and has the scene dock show what has changed.
    pub fn check(&mut self, members: &[Gd<Node>]) {
        self.warnings.retain(|id, _| id.lookup_validity());
        let turn = members
            .iter()
            .cycle()
            .skip(self.next % members.len().max(1));
        for member in turn.take(CHECKS_AT_ONCE.min(members.len())) {
            let warnings = warnings_for(Some(member.clone()));
            if self.warnings.insert(member.instance_id(), warnings.clone()) != Some(warnings) {
                member.clone().update_configuration_warnings();
            }
        }
        self.next = self.next.wrapping_add(CHECKS_AT_ONCE);
    }

    /// Each warning, under its node's path. The dock hides those in folded or instanced scenes.
    pub fn report(&self, root: &Gd<Node>, members: &[Gd<Node>]) -> Vec<String> {
        let mut report = Vec::new();
        for member in members {
            let warnings = self.warnings.get(&member.instance_id());
            for warning in warnings.into_iter().flat_map(|all| all.as_slice()) {
                report.push(format!("{}\n{warning}", root.get_path_to(member)));
            }
        }
        report
    }
}
