//! The leader's plan for a fight, and each man's part in it.

use glam::Vec3;
use smallvec::SmallVec;

use super::check_in::Word;
use crate::geometry::{cheapest, direction, distance_to_segment, flat_distance, turned};
use crate::mind::Mind;
use crate::{BodyId, Order, Plan, PlanRole, Time, UnitId};

/// A plan stands at least this long, so that it can be carried out and be recognised.
const SHORTEST_PLAN: f32 = 5.0;
/// A flank gets this long, besides the time to run there.
const FLANK_TIME: f32 = 14.0;
/// A squad with any heart left does not sit in a stalemate for longer than this.
const LONGEST_HOLD: f32 = 10.0;
const BOUND_TIME: f32 = 4.0;
/// How far round the enemy the flankers go, in radians.
const FLANK_ANGLE: f32 = 68.75_f32.to_radians();
const FLANK_RANGE_SHARE: f32 = 0.55;
/// The way round must pass every known enemy at this share of that range.
const FLANK_CLEARANCE: f32 = 0.65;
const BROKEN_BELOW: f32 = 0.3;
const CAUTIOUS_BELOW: f32 = 0.5;
const RECKLESS_ABOVE: f32 = 0.95;
/// Odds of three to one.
const OVERWHELMING: f32 = 0.5;
const FEWEST_TO_FLANK: usize = 3;

#[derive(Clone, Debug)]
pub struct Briefing {
    pub(super) plan: Plan,
    pub(super) since: Time,
    /// The men it is for, the leader first. Every second one makes up a half.
    pub(super) roster: SmallVec<[UnitId; 8]>,
    pub(super) flank: Vec3,
    pub(super) mark: Option<BodyId>,
}

/// What the plan asks of one man.
#[derive(Clone, Copy, Debug, Default)]
pub struct Part {
    pub plan: Plan,
    pub role: PlanRole,
    /// When he took this role.
    pub since: Time,
    /// Where a flanker is bound.
    pub flank: Vec3,
    /// The enemy whom the leader wants shot first.
    pub mark: Option<BodyId>,
}

impl Mind<'_> {
    pub(super) fn make_plan(&mut self, words: &[Word]) -> Option<Briefing> {
        let errand = self
            .unit
            .errand
            .as_ref()
            .filter(|_| self.unit.mission.objective.is_none())?;
        let roster: SmallVec<[UnitId; 8]> = words.iter().map(|word| word.unit).collect();
        let enemy = self
            .hot_threat()
            .map_or(errand.report.place(), |threat| threat.place);
        let last = self.unit.team.briefing.as_deref();
        let plan = if errand.search.is_some() {
            Plan::Sweep
        } else if !errand.report.confirmed {
            return None;
        } else if !self.profile.is_ranged() || !self.profile.uses_plans {
            Plan::Assault
        } else {
            self.pick_plan(enemy, roster.len(), last)
        };
        let mark = self.quarry().filter(|_| self.profile.uses_plans);
        match last {
            Some(last) if last.plan == plan => Some(Briefing {
                roster,
                mark,
                ..last.clone()
            }),
            _ => Some(Briefing {
                plan,
                since: self.now,
                roster,
                mark,
                flank: self.open_flank(enemy).unwrap_or(enemy),
            }),
        }
    }

    pub(super) fn take_part(&mut self, briefing: Option<&Briefing>) {
        let briefing = briefing.filter(|_| self.unit.errand.is_some() && !self.is_panicked());
        let index = briefing
            .and_then(|b| b.roster.iter().position(|&unit| unit == self.id))
            .unwrap_or(0);
        let plan = briefing.map_or(Plan::None, |briefing| briefing.plan);
        let bounds = briefing.map_or(0, |briefing| {
            (self.since(briefing.since) / BOUND_TIME) as usize
        });
        let role = match plan {
            Plan::None => PlanRole::None,
            Plan::Assault => PlanRole::Assault,
            Plan::Bound if (index + bounds) % 2 == 1 => PlanRole::Moving,
            Plan::Flank if index % 2 == 1 => PlanRole::Flanker,
            Plan::Bound | Plan::Flank => PlanRole::Covering,
            Plan::Hold => PlanRole::Defender,
            Plan::FallBack => PlanRole::Moving,
            Plan::Sweep => PlanRole::Searcher,
        };
        let part = &mut self.unit.team.part;
        let since = if part.role == role {
            part.since
        } else {
            self.now
        };
        *part = Part {
            plan,
            role,
            since,
            flank: briefing.map_or(Vec3::ZERO, |briefing| briefing.flank),
            mark: briefing.and_then(|briefing| briefing.mark),
        };
    }

    /// Whether he is to keep his ground rather than go after the enemy.
    pub fn holds_ground(&self) -> bool {
        let is_ordered = self
            .unit
            .order
            .as_ref()
            .is_some_and(|standing| standing.order == Order::Hold);
        is_ordered || self.keeps_post() || self.squad_keeps_post()
    }

    fn pick_plan(&self, enemy: Vec3, men: usize, last: Option<&Briefing>) -> Plan {
        let (aggression, odds) = (self.unit.morale.aggression, self.unit.morale.odds);
        let (last_plan, age) = last.map_or((Plan::None, 0.0), |last| {
            (last.plan, self.since(last.since))
        });
        let is_far = enemy.distance(self.position()) > self.profile.attack_range;
        // At even odds he closes by bounds first, or half his men would cover nobody.
        let can_flank = men >= FEWEST_TO_FLANK
            && if is_far {
                odds >= OVERWHELMING
            } else {
                odds >= 0.0
            };
        let run_to_flank = last.map_or(0.0, |last| {
            last.flank.distance(self.position()) / self.profile.run_speed
        });
        let stands = match last_plan {
            Plan::None | Plan::Sweep => false,
            Plan::Flank => age < FLANK_TIME + run_to_flank && men > 1,
            Plan::Hold => age < LONGEST_HOLD,
            Plan::Bound => age < 2.0 * BOUND_TIME,
            Plan::Assault | Plan::FallBack => age < SHORTEST_PLAN,
        };
        if self.holds_ground() {
            Plan::Hold
        } else if aggression < BROKEN_BELOW && odds < 0.0 {
            Plan::FallBack
        } else if stands {
            last_plan
        } else if aggression < CAUTIOUS_BELOW {
            Plan::Hold
        } else if odds >= OVERWHELMING && (aggression >= RECKLESS_ABOVE || last_plan == Plan::Flank)
        {
            Plan::Assault
        } else if can_flank && last_plan != Plan::Flank && self.open_flank(enemy).is_some() {
            Plan::Flank
        } else if is_far || last_plan == Plan::Hold {
            Plan::Bound
        } else {
            Plan::Hold
        }
    }

    /// The side of the enemy that has more room, unless both run into his friends.
    fn open_flank(&self, enemy: Vec3) -> Option<Vec3> {
        let here = self.position();
        let front = direction(enemy, here) * self.profile.attack_range * FLANK_RANGE_SHARE;
        let side = |angle: f32| {
            let ideal = enemy + turned(front, angle);
            let spot = self
                .ground()
                .nearest(ideal, front.length() / 2.0, self.layers());
            let others = self.unit.beliefs.threats(FLANK_TIME, self.now);
            let clearances =
                others.map(|other| distance_to_segment(other.report.position, here, ideal));
            let is_open =
                clearances.fold(f32::INFINITY, f32::min) > FLANK_CLEARANCE * front.length();
            let shortfall = spot.map_or(front.length(), |spot| flat_distance(spot, ideal));
            is_open.then_some((shortfall, spot.unwrap_or(ideal)))
        };
        // Squads differ in which way they lean, so that an even choice is not always the same.
        let lean = if self.unit.serial.is_multiple_of(2) {
            FLANK_ANGLE
        } else {
            -FLANK_ANGLE
        };
        let sides = [lean, -lean].into_iter().filter_map(side);
        cheapest(sides, |&(shortfall, _)| shortfall).map(|(_, spot)| spot)
    }
}
