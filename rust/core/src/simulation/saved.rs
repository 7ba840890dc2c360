//! How a unit is saved: each layer puts its own part into his record.

use super::announced::Announced;
use super::pipeline::Pipeline;
use super::unit::Unit;
use crate::agent::Soldier;
use crate::save::part;

part! {
    Unit {
        parts { soldier, pipeline }
    }
    Soldier {
        lasting {
            serial: serial,
            alive: alive,
            knocked_out: knocked_out,
            stunned_until: stunned_until,
            pose: pose,
        }
        // The game gives these.
        unsaved { spec, eye }
    }
    Pipeline {
        lasting { rng: rng, hunter: quarry, thought_at: conduct.thought_at }
        working { next_think: next_think, positions: positions }
        parts { perception, navigation, mission, command, arbiter, actions, announced }
    }
    Announced {
        lasting {
            state: conduct.state,
            rank: conduct.rank,
            suspicion: conduct.suspicion,
            panicked: conduct.panicked,
            crouching: conduct.crouching,
            reloading: conduct.reloading,
            plan: conduct.plan,
            metastate: conduct.metastate,
        }
    }
}
