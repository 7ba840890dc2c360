//! The editor's warnings, for scripts.

use godot::prelude::*;

use crate::checks::warnings_for;
use crate::threads;

/// Checks a scene for mistakes without running it, as the editor does.
///
/// Use it to test a game's levels on a build server.
#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct SquadAIChecks;

#[godot_api]
impl SquadAIChecks {
    /// The warnings that the editor would show for one of Squad AI's nodes. It must be inside
    /// the tree.
    #[func]
    fn get_warnings(node: Option<Gd<Node>>) -> PackedStringArray {
        warnings_for(node.filter(|node| threads::allows(node, "SquadAIChecks.get_warnings")))
    }
}
