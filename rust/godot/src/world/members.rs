//! Who is in a world, and who has changed.

use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};

use super::World;
use crate::classes::{self, Config};
use crate::property::Watch;
use crate::scene;
use crate::space::WorldKey;

#[derive(Default)]
pub struct Members {
    watches: IndexMap<InstanceId, Watch>,
    /// To be read in the next tick.
    edited: IndexSet<InstanceId>,
    /// To be removed in the next tick, after their last calls. One that is back by then stays
    /// as he was, so that reparenting disturbs nothing.
    leaving: IndexSet<InstanceId>,
    /// Those who wait for something outside themselves, such as a body, and are read again and
    /// again until it comes.
    unsettled: IndexSet<InstanceId>,
}

impl Members {
    pub fn mark_edited(&mut self, id: InstanceId) {
        self.edited.insert(id);
    }

    pub fn mark_unsettled(&mut self, id: InstanceId) {
        self.unsettled.insert(id);
    }

    pub fn retry_unsettled(&mut self) {
        self.edited.extend(self.unsettled.drain(..));
    }

    pub fn is_present(&self, id: InstanceId) -> bool {
        self.watches.contains_key(&id) && !self.leaving.contains(&id)
    }
}

impl World {
    pub fn has(&self, id: InstanceId) -> bool {
        self.members.watches.contains_key(&id)
    }

    pub fn is_leaving(&self, id: InstanceId) -> bool {
        self.members.leaving.contains(&id)
    }

    pub fn is_deserted(&self) -> bool {
        self.members.leaving.len() == self.members.watches.len()
    }

    pub fn admit(&mut self, node: &Gd<Node>) {
        if let Some(watch) = classes::with_link(node, |link| link.revision().watch()) {
            let id = node.instance_id();
            self.members.watches.insert(id, watch);
            self.members.leaving.shift_remove(&id);
            self.members.edited.insert(id);
            self.save_names.enrol(node);
        }
    }

    /// Notes who was edited and who has left. Gives those who now belong to another world.
    pub fn review_members(&mut self) -> Vec<InstanceId> {
        let mut strays = Vec::new();
        for (&id, watch) in &mut self.members.watches {
            if !watch.take_edit() {
                continue;
            }
            self.members.edited.insert(id);
            let node = scene::live_node(id);
            if !node.as_ref().is_some_and(|node| belongs(node, self.key)) {
                self.members.leaving.insert(id);
                strays.extend(node.map(|_| id));
            }
        }
        strays
    }

    /// A world stops when none of its soldiers may process, as when the tree is paused.
    pub(super) fn is_paused(&self) -> bool {
        let runs = |id: &InstanceId| scene::live_node(*id).map(|node| node.can_process());
        let mut soldiers = self.soldiers.keys().filter_map(runs).peekable();
        if soldiers.peek().is_some() {
            return !soldiers.any(|runs| runs);
        }
        !(self.members.watches.keys().filter_map(runs)).any(|runs| runs)
    }

    /// Reads every node that joined or was edited.
    pub(super) fn read_members(&mut self) {
        if self.members.edited.is_empty() && self.members.leaving.is_empty() {
            return;
        }
        let mut edited = self.take_edited();
        // Directors come first, because they say how large a 2D metre is.
        if self.read_directors(&edited) {
            self.forget_places();
            self.members.edited.extend(self.members.watches.keys());
            edited = self.take_edited();
        }
        let mut soldiers = Vec::new();
        for (node, config) in edited {
            match config {
                Config::Soldier(config) => {
                    self.read_soldier(&node, *config);
                    soldiers.push(node);
                }
                Config::Target(config) => self.read_target(&node, &config),
                Config::Trigger(config) => self.read_trigger(&node, config),
                Config::Jammer(config) => self.read_jammer(&node, &config),
                Config::Cover(body) => self.read_cover(&node, body),
                Config::Director(_) => {}
            }
        }
        self.rewire(&soldiers);
    }

    fn take_edited(&mut self) -> Vec<(Gd<Node>, Config)> {
        let members = &mut self.members;
        let mut edited: Vec<InstanceId> = members.edited.drain(..).collect();
        edited.retain(|&id| members.is_present(id));
        edited.sort_by_cached_key(|id| members.watches.get_index_of(id));
        (edited.into_iter().filter_map(scene::live_node))
            .filter_map(|node| classes::config_of(&node).map(|config| (node, config)))
            .collect()
    }

    /// Drops every position that was read in the old scale.
    fn forget_places(&mut self) {
        self.soldiers.values_mut().for_each(|s| s.forget_routes());
        self.objectives.forget_places();
        self.paths.forget_ground();
    }

    pub(super) fn remove_leavers(&mut self) {
        self.remove_old_remains();
        let leaving = std::mem::take(&mut self.members.leaving);
        if leaving.is_empty() {
            return;
        }
        self.members.watches.retain(|id, _| !leaving.contains(id));
        for id in leaving {
            self.remove_soldier(id);
            self.remove_trigger(id);
            self.remove_target(id);
            self.fixtures.remove(id);
        }
        self.forget_departed_soldiers();
    }
}

fn belongs(member: &Gd<Node>, key: WorldKey) -> bool {
    let anchor = classes::config_of(member).and_then(|config| scene::anchor_of(member, &config));
    let home = anchor.and_then(|anchor| WorldKey::of_body(&anchor));
    home.or_else(|| WorldKey::around(member, key.dimension())) == Some(key)
}
