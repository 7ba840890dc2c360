//! Reloading, which comes on top of whatever else he is doing.

use super::weapon::Weapon;
use super::{Action, Activity, Actor, Outcome};

/// A pause in his fire of this long is a chance to top up.
const LULL: f32 = 1.5;

pub struct Reload<'a> {
    pub weapon: &'a mut Weapon,
    pub has_foe: bool,
}

impl Action for Reload<'_> {
    fn run(self, actor: &mut Actor) {
        let (me, weapon) = (actor.me, self.weapon);
        let is_lull = !self.has_foe && weapon.turn.is_none() && me.since(weapon.fired_at) > LULL;
        if let Some(until) = weapon.magazine.tend(me, is_lull || weapon.awaits_turn()) {
            actor.report(Outcome::BeganReload(until));
        }
        let is_exposed = matches!(
            actor.intent.activity,
            Activity::Attacking | Activity::Circling | Activity::Closing | Activity::StakingOut
        );
        if weapon.magazine.is_reloading() && is_exposed && me.profile.is_ranged() {
            actor.doing(Activity::Reloading);
            (actor.intent.destination, actor.intent.crouching) = (None, true);
        }
    }
}
