//! Giving out turns at the links that the game has described.

use crate::Event;
use crate::agent::Common;
use crate::navigation::{Links, take_turns};
use crate::simulation::unit::Units;

pub fn queue_at_links(units: &mut Units, common: &Common, links: &Links, events: &mut Vec<Event>) {
    let mut claims = Vec::new();
    for (id, unit) in units.iter_mut() {
        let (me, pipeline) = unit.split(id, common);
        claims.extend(pipeline.navigation.attend_to_link(me, links, events));
    }
    take_turns(&mut claims, links, |id, turn| {
        units[id].pipeline.navigation.take_turn(turn, common.now);
    });
}
