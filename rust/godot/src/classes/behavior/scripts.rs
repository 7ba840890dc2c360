//! Calling the scripts of one soldier's behaviours. Nothing is borrowed, so they may do anything.

use godot::prelude::*;
use squad_ai_core::{Claim, ControlLevel};

use super::SquadAIBehavior;
use crate::calls::Call;
use crate::hub::Hub;
use crate::mistakes::{Mistake, Warnings};
use crate::tree;
use crate::world::Turn;

pub fn take_turn(turn: Turn, delta: f64, hub: &Hub) {
    call(turn.to_stop, "_stop", &[]);
    call(turn.to_start, "_start", &[]);
    let bid = |(id, name)| {
        Some((
            id,
            Claim {
                name,
                level: wanted_level(id, &turn.warnings)?,
            },
        ))
    };
    // Of equals the first in the tree wins, so that a designer can order them.
    let best = turn
        .candidates
        .into_iter()
        .filter_map(bid)
        .min_by_key(|(_, claim)| std::cmp::Reverse(claim.level));
    let (winner, claim) = best.unzip();
    if claim != turn.claim {
        hub.post(turn.rank, Call::Claim(claim));
    }
    call(
        turn.to_tick.filter(|&id| winner == Some(id)),
        "_tick",
        vslice![delta],
    );
}

fn wanted_level(behavior: InstanceId, warnings: &Warnings) -> Option<ControlLevel> {
    tree::live_node(behavior)?;
    let answer = call(Some(behavior), "_get_control_level", &[]);
    let code = answer.as_ref().map(|answer| answer.try_to::<i32>());
    let mistake = match code {
        Some(Ok(SquadAIBehavior::LEVEL_NONE)) => return None,
        Some(Ok(SquadAIBehavior::LEVEL_PATROL)) => return Some(ControlLevel::Patrol),
        Some(Ok(SquadAIBehavior::LEVEL_INVESTIGATE)) => return Some(ControlLevel::Alarm),
        Some(Ok(SquadAIBehavior::LEVEL_ORDER)) => return Some(ControlLevel::Order),
        Some(Ok(SquadAIBehavior::LEVEL_CONTACT)) => return Some(ControlLevel::Contact),
        Some(_) => Mistake::BadControlLevel,
        None => Mistake::NoControlLevel,
    };
    warnings.warn(behavior, mistake);
    None
}

/// By name, because godot-rust's typed call panics at a script that fails or awaits. Godot prints
/// a script's error itself, and returns. `None` if there is no such method.
fn call(behavior: Option<InstanceId>, method: &str, arguments: &[Variant]) -> Option<Variant> {
    let mut node = tree::node(behavior?).filter(|node| node.has_method(method))?;
    Some(node.try_call(method, arguments).unwrap_or_default())
}
