//! Soldiers whose multiplayer authority is another peer. They have no unit here, and only show
//! what their `net_state` says.

use godot::classes::OfflineMultiplayerPeer;
use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::prelude::*;

use super::World;
use crate::classes::Outlook;
use crate::scene;

/// Whether another peer thinks for this node. `None` once the connection is lost, when it had
/// best stay as it was.
pub fn is_puppet(node: &Gd<Node>) -> Option<bool> {
    let peer = node
        .get_multiplayer()
        .and_then(|api| api.get_multiplayer_peer());
    match peer.map(Gd::try_cast::<OfflineMultiplayerPeer>) {
        None | Some(Ok(_)) => Some(false),
        Some(Err(peer)) if peer.get_connection_status() == ConnectionStatus::DISCONNECTED => None,
        Some(Err(peer)) => Some(peer.get_unique_id() != node.get_multiplayer_authority()),
    }
}

fn is_online(node: &Gd<Node>) -> bool {
    let peer = node
        .get_multiplayer()
        .and_then(|api| api.get_multiplayer_peer());
    peer.is_some_and(|peer| peer.try_cast::<OfflineMultiplayerPeer>().is_err())
}

impl World {
    pub fn is_puppet(&self, id: InstanceId) -> Option<bool> {
        self.soldiers.get(&id).map(|soldier| soldier.is_puppet)
    }

    /// The engine does not say when a peer or an authority changes.
    pub(super) fn recheck_authority(&mut self) {
        let first = self.soldiers.keys().find_map(|&id| scene::live_node(id));
        if !first.as_ref().is_some_and(is_online) && !self.soldiers.values().any(|s| s.is_puppet) {
            return;
        }
        for (&id, soldier) in &self.soldiers {
            let is_now = scene::live_node(id).and_then(|node| is_puppet(&node));
            if is_now.is_some_and(|is_now| is_now != soldier.is_puppet) {
                self.members.mark_edited(id);
            }
        }
    }

    pub(super) fn show(&mut self, id: InstanceId, outlook: Outlook) {
        if let Some(soldier) = self.soldiers.get_mut(&id).filter(|s| s.is_puppet) {
            let shown = soldier.shown.replace(outlook).or(soldier.config.parting);
            let shown = shown.unwrap_or(Outlook::fresh(soldier.config.rank));
            self.adopt_life(id);
            self.signal_changes(id, shown, outlook);
        }
    }
}
