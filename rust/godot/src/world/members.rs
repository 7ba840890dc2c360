//! Which of our nodes are in a world, and which of them need to be read again.

use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};

use crate::property::Watch;
use crate::settings::Config;
use crate::space::WorldKey;
use crate::{member, scene, tree};

#[derive(Default)]
pub struct Members {
    watches: IndexMap<InstanceId, Watch>,
    /// To be read in the next tick.
    edited: IndexSet<InstanceId>,
    /// To be removed in the next tick, after their last calls. One that is back by then stays
    /// as it was, so that reparenting disturbs nothing.
    leaving: IndexSet<InstanceId>,
    /// Waiting for something that announces nothing, such as a body. They are read at intervals.
    unsettled: IndexSet<InstanceId>,
}

impl Members {
    pub fn ids(&self) -> impl Iterator<Item = InstanceId> {
        self.watches.keys().copied()
    }

    /// Whether it is a member, even one that is leaving.
    pub fn has(&self, id: InstanceId) -> bool {
        self.watches.contains_key(&id)
    }

    pub fn is_leaving(&self, id: InstanceId) -> bool {
        self.leaving.contains(&id)
    }

    pub fn is_present(&self, id: InstanceId) -> bool {
        self.has(id) && !self.is_leaving(id)
    }

    pub fn is_deserted(&self) -> bool {
        self.leaving.len() == self.watches.len()
    }

    pub fn has_changes(&self) -> bool {
        !self.edited.is_empty() || !self.leaving.is_empty()
    }

    pub fn admit(&mut self, node: &Gd<Node>) {
        if let Some(watch) = member::with_state(node, |state| state.revision().watch()) {
            let id = node.instance_id();
            self.watches.insert(id, watch);
            self.leaving.shift_remove(&id);
            self.edited.insert(id);
        }
    }

    /// Notes who was edited and who has left. Gives those who are now in a world other than `key`.
    pub fn review(&mut self, key: WorldKey) -> Vec<InstanceId> {
        let mut strays = Vec::new();
        for (&id, watch) in &mut self.watches {
            if !watch.take_edit() {
                continue;
            }
            self.edited.insert(id);
            let node = tree::live_node(id);
            if !node.as_ref().is_some_and(|node| belongs(node, key)) {
                self.leaving.insert(id);
                strays.extend(node.map(|_| id));
            }
        }
        strays
    }

    pub fn mark_edited(&mut self, id: InstanceId) {
        self.edited.insert(id);
    }

    pub fn mark_all_edited(&mut self) {
        self.edited.extend(self.watches.keys());
    }

    pub fn mark_unsettled(&mut self, id: InstanceId) {
        self.unsettled.insert(id);
    }

    pub fn retry_unsettled(&mut self) {
        self.edited.extend(self.unsettled.drain(..));
    }

    /// The edited nodes and their settings, in the order that they joined.
    pub fn take_edited(&mut self) -> Vec<(Gd<Node>, Config)> {
        let mut edited: Vec<InstanceId> = self.edited.drain(..).collect();
        edited.retain(|&id| self.is_present(id));
        edited.sort_by_cached_key(|id| self.watches.get_index_of(id));
        (edited.into_iter().filter_map(tree::live_node))
            .filter_map(|node| member::config_of(&node).map(|config| (node, config)))
            .collect()
    }

    pub fn take_leavers(&mut self) -> IndexSet<InstanceId> {
        let leavers = std::mem::take(&mut self.leaving);
        if !leavers.is_empty() {
            self.watches.retain(|id, _| !leavers.contains(id));
        }
        leavers
    }
}

fn belongs(node: &Gd<Node>, key: WorldKey) -> bool {
    let body = member::config_of(node).and_then(|config| scene::body_or_area(node, &config));
    let home = body.and_then(|body| WorldKey::of_body(&body));
    home.or_else(|| WorldKey::around(node, key.dimension())) == Some(key)
}
