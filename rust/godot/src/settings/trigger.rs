//! A trigger's properties.

use godot::prelude::*;
use squad_ai_core::Role;

use crate::mistakes::Warnings;
use crate::property::Assignment;

/// A resource that holds a role.
pub trait RoleSource {
    /// A copy of the role with every value in range. Warnings name the resource by `id`.
    fn repaired(&self, id: InstanceId, warnings: &Warnings) -> Role;
}

pub struct TriggerConfig {
    pub area: Assignment,
    pub faction: StringName,
    pub enabled: bool,
    pub save_id: GString,
    pub keep_progress: bool,
    pub next_objective: Assignment,
    pub primary: Option<Gd<Resource>>,
    /// The trigger's own array, so that edits made in place show here.
    pub secondaries: AnyArray,
}

impl TriggerConfig {
    /// The primary and the secondary roles, as they are now.
    pub fn roles(&self, warnings: &Warnings) -> (Option<Role>, Vec<Role>) {
        let read = |role: Gd<Resource>| {
            let role = role.try_dynify::<dyn RoleSource>().ok()?;
            Some(role.dyn_bind().repaired(role.instance_id(), warnings))
        };
        let secondaries = (self.secondaries.iter_shared())
            .map(|role| role.try_to().ok().and_then(read).unwrap_or_default());
        (self.primary.clone().and_then(read), secondaries.collect())
    }
}
