//! The moves of a man who has broken off to fight.

use glam::Vec3;

use super::CoverWish;
use super::threat::Threat;
use crate::behaviour::Activity;
use crate::geometry::{GOLDEN_ANGLE, direction, right_of, turned};
use crate::mind::Mind;
use crate::movement::Destination;
use crate::{PlanRole, Situation};

const ASSAULT_RANGE_SHARE: f32 = 0.3;
const TOUCH_RANGE_SHARE: f32 = 0.8;
/// He aims his charge this many seconds ahead of a running man.
const LEAD_TIME: f32 = 0.3;
const STAKE_OUT_TIME: f32 = 4.0;
/// A man with an objective leaves an enemy whom he cannot reach alone for this long.
const GIVE_UP_TIME: f32 = 8.0;

impl Mind<'_> {
    pub fn fight(&mut self, threat: Threat) {
        let seen = if threat.is_visible {
            Situation::Plain
        } else {
            Situation::EnemyNotVisible
        };
        self.unit.intent.situation = Some(seen);
        let range = self.profile.attack_range;
        if !self.profile.is_ranged() {
            return self.close_in(threat, range * TOUCH_RANGE_SHARE);
        }
        if self.is_in_shock() {
            return self.cower(threat);
        }
        let is_unled = self.unit.team.part.role == PlanRole::None && !self.profile.uses_plans;
        let charges = self.unit.team.part.role == PlanRole::Assault || is_unled;
        if charges && !self.is_timid() && self.way_in().is_none() {
            let share = if self.profile.uses_plans {
                ASSAULT_RANGE_SHARE
            } else {
                self.profile.preferred_range_share
            };
            return self.close_in(threat, range * share);
        }
        let wish = self.cover_wish(threat.position);
        if !self.use_cover(threat, &wish) {
            self.fight_in_the_open(threat, &wish);
        }
    }

    fn fight_in_the_open(&mut self, threat: Threat, wish: &CoverWish) {
        let distance = threat.position.distance(self.position());
        let in_range = distance <= self.profile.attack_range;
        if wish.activity == Activity::Flanking {
            self.doing(Activity::Flanking);
            if !self.run_to(wish.toward).is_over() {
                return;
            }
        } else if wish.activity == Activity::FallingBack && wish.move_on_after.is_some() {
            let away = self.beside(
                self.position(),
                direction(threat.position, self.position()) * 4.0,
            );
            if away.distance(self.position()) > 1.0 {
                self.doing(Activity::FallingBack);
                self.unit.intent.holds_fire = self.is_panicked();
                self.run_to(away);
                return;
            }
        }
        let waits = self.hangs_back() && !wish.insists;
        if waits && !(threat.is_visible && in_range) {
            return self.stake_out(threat);
        }
        let share = if waits {
            1.0
        } else {
            self.profile.preferred_range_share
        };
        self.close_in(threat, self.profile.attack_range * share);
    }

    /// Runs at the enemy until he can attack from `distance`.
    fn close_in(&mut self, threat: Threat, distance: f32) {
        let (here, enemy) = (self.position(), threat.position);
        if threat.is_visible && enemy.distance(here) <= distance {
            return self.stand_and_attack(enemy);
        }
        let stalled_for = self.unit.weapon.stalled_since.map(|time| self.since(time));
        if stalled_for.is_some_and(|time| (STAKE_OUT_TIME..1.5 * STAKE_OUT_TIME).contains(&time)) {
            return self.wander(threat);
        }
        self.doing(Activity::Closing);
        let lead = if threat.is_visible {
            threat.velocity * LEAD_TIME
        } else {
            Vec3::ZERO
        };
        let speed = if self.profile.is_ranged() {
            self.stalking_speed()
        } else {
            self.profile.run_speed
        };
        let progress = self.go(Destination::new(self.beside(enemy, lead), speed));
        let is_thwarted = progress.has_failed() || (progress.is_over() && threat.is_visible);
        if !is_thwarted || stalled_for.is_some_and(|time| time >= STAKE_OUT_TIME) {
            self.unit.weapon.stalled_since = None;
        }
        if threat.is_visible && is_thwarted {
            self.cannot_reach(threat);
        } else if progress.is_over()
            && let Some(contact) = self.unit.beliefs.of_mut(threat.body)
        {
            contact.cold = true;
        }
    }

    fn stand_and_attack(&mut self, enemy: Vec3) {
        self.doing(Activity::Attacking);
        self.face(enemy);
        if self.is_masked_for(0.2) {
            let side = if self.unit.serial.is_multiple_of(2) {
                1.5
            } else {
                -1.5
            };
            let here = self.position();
            let step = right_of(direction(here, enemy)) * side;
            let spots = [step, -step].map(|step| self.beside(here, step));
            self.doing(Activity::Sidestepping);
            self.walk_to(
                spots
                    .into_iter()
                    .find(|spot| spot.distance(here) > 1.0)
                    .unwrap_or(here),
            );
        } else if let Some(spot) = self.closing_step().filter(|_| self.profile.is_ranged()) {
            self.walk_to(spot);
        }
    }

    /// With an objective he falls back on it. Otherwise he watches, and now and then prowls.
    fn cannot_reach(&mut self, threat: Threat) {
        if threat.position.distance(self.position()) <= self.profile.attack_range {
            self.doing(Activity::Attacking);
            return self.face(threat.position);
        }
        self.unit.intent.situation = Some(Situation::CannotReach);
        self.unit.weapon.stalled_since.get_or_insert(self.now);
        if self.objective_place().is_some() {
            self.unit.mission.cannot_reach_until = self.after(GIVE_UP_TIME);
        }
        self.stake_out(threat);
    }

    fn cower(&mut self, threat: Threat) {
        self.doing(Activity::Cowering);
        let intent = &mut self.unit.intent;
        (intent.crouching, intent.holds_fire, intent.uses_cover) = (true, true, true);
        self.face(threat.position);
    }

    fn stake_out(&mut self, threat: Threat) {
        self.doing(Activity::StakingOut);
        self.unit.intent.crouching = self.is_timid();
        self.face(threat.position);
    }

    fn wander(&mut self, threat: Threat) {
        let began = self.unit.weapon.stalled_since.unwrap_or(self.now);
        let heading = turned(
            Vec3::X,
            (self.unit.serial as f32 + began as f32) * GOLDEN_ANGLE,
        );
        self.unit.intent.situation = Some(Situation::CannotReach);
        self.doing(Activity::Wandering);
        self.walk_to(self.beside(self.position(), heading * 2.0));
        self.face(threat.position);
    }
}
