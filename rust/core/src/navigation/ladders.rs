//! What sets a ladder apart from other links: it takes hands, and it shows in his posture.

use super::{Crossing, Links};
use crate::LinkSpec;
use crate::agent::Agent;

/// He has left the floor once he is this far above or below it.
const FIRST_RUNG: f32 = 0.05;
/// This far from the other floor he starts to step off.
const LAST_RUNG: f32 = 0.3;

/// Whether the link is a ladder that he cannot climb.
pub fn is_beyond(me: Agent, link: &LinkSpec) -> bool {
    !me.profile.has_hands && link.kind == LinkSpec::LADDER
}

/// Whether he is on a ladder, and not walking to its foot or away from its top.
pub fn is_on_rungs(me: Agent, crossing: &Crossing, links: &Links) -> bool {
    let link = crossing.link.filter(|_| crossing.stage.is_on_link());
    let is_aloft = |ladder: &LinkSpec| {
        let height = (ladder.ends[0].y - ladder.ends[1].y).abs();
        let climbed = (me.position().y - crossing.start.y).abs();
        // In 2D a ladder has no height, and he climbs it from end to end.
        height < LAST_RUNG || (FIRST_RUNG..height - LAST_RUNG).contains(&climbed)
    };
    link.and_then(|link| links.get(link))
        .is_some_and(|link| link.kind == LinkSpec::LADDER && is_aloft(link))
}
