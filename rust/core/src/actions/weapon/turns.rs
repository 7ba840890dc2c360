//! Attack tokens: a limit on how many attack one target at once, passed round.

use super::{Weapon, hesitation};
use crate::agent::Agent;
use crate::{BodyId, Faction, Time, UnitId};

/// A man who has a friend in his way for this long gives up his turn.
const LONGEST_MASKED: f32 = 0.3;
/// A man who gets a turn waits this long, so that his attack is not on top of the last man's.
const HANDOVER: f32 = 0.2;

#[derive(Clone, Copy)]
pub struct Turn {
    pub target: BodyId,
    pub is_held: bool,
    /// When he got it, or began to wait.
    pub since: Time,
}

/// One man's claim to a turn, for one step.
#[derive(Clone, Copy)]
pub struct TurnClaim {
    unit: UnitId,
    serial: u32,
    side: Faction,
    turn: Turn,
    limit: usize,
    /// Whether he should give way to a man who waits.
    is_spent: bool,
}

impl Weapon {
    pub fn claim_turn(&self, me: Agent) -> Option<TurnClaim> {
        let turn = self.turn?;
        let has_had_his_time =
            me.since(turn.since) >= me.profile.attack_turn_time && self.burst == 0;
        Some(TurnClaim {
            unit: me.id,
            serial: me.soldier.serial,
            side: me.faction(),
            turn,
            limit: me.profile.max_attackers as usize,
            is_spent: has_had_his_time
                || me.since(turn.since) >= 2.0 * me.profile.attack_turn_time
                || (self.is_masked_for(me, LONGEST_MASKED)
                    && me.since(turn.since) > LONGEST_MASKED),
        })
    }

    pub(in crate::actions) fn set_turn(
        &mut self,
        me: Agent,
        is_held: bool,
        rng: &mut fastrand::Rng,
    ) {
        self.turn = self.turn.map(|turn| Turn {
            is_held,
            since: me.now,
            ..turn
        });
        self.masked_since = None;
        if is_held {
            let pause = HANDOVER.max(hesitation(me, rng) / 2.0);
            self.next_attack = self.next_attack.max(me.after(pause));
        }
    }

    pub(super) fn queue_for(&mut self, me: Agent, wanted: Option<BodyId>) {
        let kept = self.turn.filter(|turn| Some(turn.target) == wanted);
        let new = wanted.map(|target| Turn {
            target,
            is_held: false,
            since: me.now,
        });
        self.turn = kept.or(new).filter(|_| me.profile.max_attackers > 0);
    }
}

/// Gives free turns to those who have waited longest. `tell` hears of each man who gains or loses one.
pub fn share_turns(claims: &mut [TurnClaim], mut tell: impl FnMut(UnitId, bool)) {
    let queue = |it: &TurnClaim| (it.turn.target, it.side);
    claims.sort_by(|a, b| {
        (queue(a).cmp(&queue(b)))
            .then(a.turn.since.total_cmp(&b.turn.since))
            .then(a.serial.cmp(&b.serial))
    });
    for rivals in claims.chunk_by(|a, b| queue(a) == queue(b)) {
        let holders = rivals.iter().filter(|it| it.turn.is_held);
        let (mut held, mut spent) = (holders.clone().count(), holders.filter(|it| it.is_spent));
        for waiter in rivals.iter().filter(|it| !it.turn.is_held) {
            if held >= waiter.limit
                && let Some(holder) = spent.next()
            {
                tell(holder.unit, false);
                held -= 1;
            }
            if held < waiter.limit {
                tell(waiter.unit, true);
                held += 1;
            }
        }
    }
}
