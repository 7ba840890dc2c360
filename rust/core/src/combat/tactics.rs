//! The moves of a man who has broken off to fight.

use glam::Vec3;

use super::CoverWish;
use super::firing::LEAN;
use super::ranges::LEEWAY;
use super::threat::Threat;
use crate::behaviour::Activity;
use crate::geometry::{GOLDEN_ANGLE, direction, is_below, right_of, turned};
use crate::mind::Mind;
use crate::movement::Destination;
use crate::{PlanRole, Situation};

const ASSAULT_RANGE_SHARE: f32 = 0.3;
const TOUCH_RANGE_SHARE: f32 = 0.8;
/// He aims his charge this many seconds ahead of a running man.
const LEAD_TIME: f32 = 0.3;
/// An enemy who moves away faster than this must be followed, even while in reach.
const FLEEING_SPEED: f32 = 0.3;
/// A pursuer's extra speed for each metre that he is out of striking distance.
const CATCH_UP_RATE: f32 = 4.0;
/// An enemy whose feet are this far above his own is standing on something.
const LOWEST_PERCH: f32 = 0.2;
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
        self.unit.ranges.update(threat, self.profile);
        let range = self.profile.attack_range;
        if !self.profile.is_ranged() {
            return self.close_in(threat, range * TOUCH_RANGE_SHARE);
        }
        if self.is_in_shock() {
            return self.cower(threat);
        }
        let is_unled = self.unit.team.part.role == PlanRole::None && !self.profile.uses_plans;
        let charges = self.unit.team.part.role == PlanRole::Assault || is_unled;
        if charges && !self.is_timid() && self.held_position().is_none() && self.way_in().is_none()
        {
            let share = if self.profile.uses_plans {
                ASSAULT_RANGE_SHARE
            } else {
                self.profile.preferred_range_share
            };
            return self.close_in(threat, range * share);
        }
        let wish = self.cover_wish(threat.position);
        if self.use_cover(threat, &wish) {
            return;
        }
        if self.unit.cover.is_between_spots(self.now) {
            return self.stake_out(threat);
        }
        self.fight_in_the_open(threat, &wish);
    }

    fn fight_in_the_open(&mut self, threat: Threat, wish: &CoverWish) {
        let in_range = threat.reach <= self.profile.attack_range;
        if wish.activity == Activity::Flanking {
            self.doing(Activity::Flanking);
            if !self.run_to(wish.toward).is_over() {
                return;
            }
            self.unit.ranges.flank_reached = Some(wish.toward);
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
        let (range, is_ranged) = (self.profile.attack_range, self.profile.is_ranged());
        let furthest = if is_ranged {
            (distance + LEEWAY).min(range)
        } else {
            distance
        };
        let has_closed = &mut self.unit.ranges.has_closed;
        *has_closed = is_below(threat.reach, distance..furthest, *has_closed);
        let retreat = threat
            .velocity
            .dot(direction(self.unit.pose.position, threat.position));
        // If he stopped to strike, a man who keeps walking would always be just out of reach.
        let keeps_pace = !is_ranged && retreat > FLEEING_SPEED;
        if threat.is_visible && *has_closed && !keeps_pace {
            return self.stand_and_attack(threat.position);
        }
        let stalled_for = self.unit.weapon.stalled_since.map(|time| self.since(time));
        if stalled_for.is_some_and(|time| (STAKE_OUT_TIME..1.5 * STAKE_OUT_TIME).contains(&time)) {
            return self.wander(threat);
        }
        self.doing(Activity::Closing);
        let lead = if threat.is_visible {
            threat.velocity * LEAD_TIME.min(threat.reach / self.profile.run_speed)
        } else {
            Vec3::ZERO
        };
        let speed = if is_ranged {
            self.stalking_speed()
        } else if keeps_pace && threat.is_visible {
            let pace = threat.velocity.length() + CATCH_UP_RATE * (threat.reach - distance);
            pace.max(FLEEING_SPEED).min(self.profile.run_speed)
        } else {
            self.profile.run_speed
        };
        let progress = self.go(Destination::new(self.beside(threat.place, lead), speed));
        let is_thwarted = progress.has_failed() || (progress.is_over() && threat.is_visible);
        if !is_thwarted || stalled_for.is_some_and(|time| time >= STAKE_OUT_TIME) {
            self.unit.weapon.stalled_since = None;
        }
        if threat.is_visible && is_thwarted {
            self.cannot_reach(threat);
        } else if progress.is_over()
            && !self.expects_him_back(threat)
            && let Some(contact) = self.unit.beliefs.of_mut(threat.body)
        {
            contact.cold = true;
        }
    }

    /// Whether an enemy has only just slipped out of view, and is not yet to be left for another.
    fn expects_him_back(&self, threat: Threat) -> bool {
        let recent = self.unit.beliefs.threats(self.profile.lost_grace, self.now);
        recent.clone().count() > 1
            && recent
                .into_iter()
                .any(|c| c.report.body() == Some(threat.body))
    }

    fn stand_and_attack(&mut self, enemy: Vec3) {
        self.doing(Activity::Attacking);
        self.face(enemy);
        if self.is_masked_for(0.2) {
            let side = if self.unit.serial.is_multiple_of(2) != self.unit.ranges.steps_the_other_way
            {
                1.5
            } else {
                -1.5
            };
            let here = self.position();
            let step = right_of(direction(here, enemy)) * side;
            let spots = [step, -step].map(|step| self.beside(here, step));
            self.doing(Activity::Sidestepping);
            // He keeps to one side until it runs out.
            let open = spots.iter().position(|spot| spot.distance(here) > 1.0);
            self.unit.ranges.steps_the_other_way ^= open == Some(1);
            self.walk_to(open.map_or(here, |side| spots[side]));
        } else if let Some(spot) = self.closing_step()
            && self.profile.is_ranged()
            // A step back would only have to be taken again.
&& spot.distance(enemy) <= self.position().distance(enemy)
        {
            self.walk_to(spot);
        }
    }

    /// With an objective he falls back on it. Otherwise he watches, and now and then prowls.
    fn cannot_reach(&mut self, threat: Threat) {
        let rise = threat.position.y - self.position().y;
        let leans = (LOWEST_PERCH..self.profile.eye_height).contains(&rise);
        if threat.reach <= self.profile.attack_range + if leans { LEAN } else { 0.0 } {
            self.unit.intent.leaning = leans;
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
