//! One man's part in his leader's plan.

use glam::Vec3;

use super::rush::{CHARGE_TIME, SIGNAL_AFTER};
use super::{Briefing, Tactic, tactic_of};
use crate::agent::Agent;
use crate::{BodyId, Plan, PlanRole, Profile, Time};

/// A place that has moved no further than this is still the one that he has taken.
const SAME_PLACE: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Part {
    pub plan: Plan,
    pub role: PlanRole,
    /// When he took this role.
    pub since: Time,
    /// Where a flanker is bound, or the choke of a siege or a rush.
    pub flank: Vec3,
    /// The enemy whom the leader wants shot first.
    pub mark: Option<BodyId>,
    /// Whether the game chose the plan.
    pub is_imposed: bool,
    /// Where he must go before anything else, and whether he has been there.
    pub place: Option<Vec3>,
    pub is_in_place: bool,
}

impl Part {
    pub fn gives_ground(&self) -> bool {
        tactic_of(self.plan).is_some_and(Tactic::gives_ground)
    }

    pub fn awaits_signal(&self, me: Agent) -> bool {
        self.plan == Plan::Rush && !self.is_rushing(me)
    }

    /// Whether the signal for a rush has been given.
    pub fn is_rushing(&self, me: Agent) -> bool {
        self.plan == Plan::Rush && me.since(self.since) >= SIGNAL_AFTER
    }

    /// Whether the game wants him to stay where he is put.
    pub fn is_static(&self) -> bool {
        let stays = matches!(self.role, PlanRole::Covering | PlanRole::Defender);
        stays && self.is_imposed && matches!(self.plan, Plan::Custom | Plan::Hold)
    }

    /// His part after hearing a briefing, or none. Its timing goes by the leader's profile.
    pub(in crate::command) fn next(
        self,
        me: Agent,
        briefing: Option<(&Briefing, &Profile)>,
    ) -> Self {
        // Once they are through the door nobody can call it off, and to falter would be the worst course.
        if self.is_rushing(me) && me.since(self.since) < SIGNAL_AFTER + CHARGE_TIME {
            return self;
        }
        let Some((briefing, profile)) = briefing else {
            return Self::default();
        };
        let casting = briefing.roles.iter().find(|casting| casting.unit == me.id);
        let role = match tactic_of(briefing.plan) {
            Some(tactic) => {
                let index = briefing.roster.iter().position(|&unit| unit == me.id);
                tactic.role(index.unwrap_or(0), me.since(briefing.since), profile)
            }
            None => casting.map_or(PlanRole::None, |casting| casting.role),
        };
        // A man who attacks by touch has no cover to flank by, so he simply runs there.
        let runs_round =
            briefing.is_imposed && role == PlanRole::Flanker && !me.profile.is_ranged();
        let place = (casting.and_then(|it| it.place)).or(runs_round.then_some(briefing.flank));
        let is_same_place =
            (place.zip(self.place)).is_some_and(|(a, b)| a.distance(b) < SAME_PLACE);
        Self {
            plan: briefing.plan,
            role,
            since: match briefing.plan {
                Plan::Rush => briefing.since,
                _ if role == self.role => self.since,
                _ => me.now,
            },
            flank: place.unwrap_or(briefing.flank),
            mark: briefing.mark,
            is_imposed: briefing.is_imposed,
            place,
            is_in_place: self.is_in_place && is_same_place,
        }
    }
}
