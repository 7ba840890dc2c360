//! Which peer thinks for a soldier. On the others he is a puppet: he has no unit, and only shows
//! what his `net_state` says.

use godot::classes::OfflineMultiplayerPeer;
use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::prelude::*;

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

pub fn is_online(node: &Gd<Node>) -> bool {
    let peer = node
        .get_multiplayer()
        .and_then(|api| api.get_multiplayer_peer());
    peer.is_some_and(|peer| peer.try_cast::<OfflineMultiplayerPeer>().is_err())
}
