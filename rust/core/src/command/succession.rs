//! Taking over a squad whose leader is gone.

use super::Comms;
use crate::UnitId;

/// A man who takes over unbidden waits this many promotion delays for word from above.
const FIELD_PROMOTION_PATIENCE: f32 = 1.5;

impl Comms<'_> {
    /// His first act as leader, once the chart shows it.
    pub fn take_command(mut self) {
        self.officer
            .take_over(&mut self.channel, &self.morale.losses);
    }

    pub(super) fn hear_promotion(&mut self, heir: UnitId) {
        let me = self.channel.me;
        *self.is_promoted |= heir == me.id && !me.is_officer();
        self.morale.end_panic();
    }

    pub(super) fn consider_field_promotion(&mut self) {
        let me = self.channel.me;
        let Some((leader, lost_at)) = self
            .morale
            .leader_lost
            .filter(|_| me.profile.field_promotion)
        else {
            return;
        };
        let present = self.team.mates.iter().copied().chain([me.id]);
        if me
            .appointed_leader()
            .is_none_or(|appointed| appointed == leader)
            && me.since(lost_at) >= me.profile.promotion_delay * FIELD_PROMOTION_PATIENCE
            && me.chart().heir_among(present) == Some(me.id)
        {
            self.hear_promotion(me.id);
        }
    }
}
