//! The moves of a man who has broken off to fight.

use glam::Vec3;

use super::CoverWish;
use crate::behaviour::{Activity, Origin};
use crate::geometry::{GOLDEN_ANGLE, cheapest, direction, right_of, turned};
use crate::knowledge::Contact;
use crate::mind::Mind;
use crate::movement::Destination;
use crate::{BodyId, Plan, PlanRole, Situation};

/// A rifleman fights an enemy he has no fresh news of for this long, more if he is given to
/// hiding, because enemies duck. Then he hunts.
const PATIENCE: f32 = 4.0;
/// He starts to fight, rather than run, at this multiple of his weapon's range.
const FIGHTING_DISTANCE: f32 = 1.3;
const ASSAULT_RANGE_SHARE: f32 = 0.3;
const TOUCH_RANGE_SHARE: f32 = 0.8;
/// He aims his charge this many seconds ahead of a running man.
const LEAD_TIME: f32 = 0.3;
/// He bounds no nearer than this.
const CLOSE_QUARTERS: f32 = 10.0;
/// He falls back until the enemy is this share of his sight range away.
const FALL_BACK_SHARE: f32 = 0.6;
const STALEMATE_TIME: f32 = 25.0;
const AT_FLANK: f32 = 4.0;
/// A flanker who runs into someone this near stops and fights.
const POINT_BLANK: f32 = 7.0;
const STAKE_OUT_TIME: f32 = 4.0;
/// A man with an objective leaves an enemy whom he cannot reach alone for this long.
const GIVE_UP_TIME: f32 = 8.0;

/// The enemy that he is fighting, as he believes it to be.
#[derive(Clone, Copy)]
pub struct Threat {
    pub body: BodyId,
    pub position: Vec3,
    pub velocity: Vec3,
    pub is_visible: bool,
}

impl Mind<'_> {
    /// The nearest enemy who is fresh and close enough to fight, rather than run to or search for.
    pub fn hot_threat(&self) -> Option<Threat> {
        let errand = self
            .unit
            .errand
            .as_ref()
            .filter(|errand| errand.report.confirmed)?;
        let (profile, here, now) = (self.profile, self.position(), self.now);
        let is_wary = self.unit.cover.spot().is_some() || self.hangs_back();
        let reach = (FIGHTING_DISTANCE * profile.attack_range).max(if is_wary {
            profile.sight_range
        } else {
            0.0
        });
        let patience = if is_wary {
            profile.lost_grace + PATIENCE + self.unit.morale.hiding * profile.max_cover_time
        } else {
            profile.lost_grace
        };
        let is_hot = |contact: &&Contact| {
            let is_held =
                errand.origin == Origin::Contact && (contact.held || contact.is_visible(now));
            if profile.is_ranged() {
                let is_near = contact.report.position.distance(here) < reach;
                is_held || (is_near && self.since(contact.report.time) <= patience)
            } else {
                is_held && contact.report.body() == errand.report.body()
            }
        };
        let hot = self.unit.beliefs.threats(f32::INFINITY, now).filter(is_hot);
        // Old news of a near enemy yields to fresh news of one a little further off.
        let contact = cheapest(hot, |c| {
            c.report.position.distance(here) + 1.5 * self.since(c.report.time)
        })?;
        Some(Threat {
            body: contact.report.body()?,
            position: contact.expected_position(now),
            velocity: contact.report.velocity,
            is_visible: contact.is_visible(now),
        })
    }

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

    /// Where his part in the plan wants his next piece of cover.
    fn cover_wish(&self, enemy: Vec3) -> CoverWish {
        let (here, part, profile) = (self.position(), self.unit.team.part, self.profile);
        let distance = enemy.distance(here);
        let objective = self.objective_place();
        let stay = match objective {
            Some(place) => CoverWish::nearby(place, self.shared.settings.objective_cover_bias),
            None => CoverWish::nearby(enemy, profile.cover_bias),
        };
        let hop = |toward: Vec3, after: f32| CoverWish {
            toward,
            bias: 1.1,
            least_progress: 2.5,
            move_on_after: Some(after),
            ..stay
        };
        let rear = here + direction(enemy, here) * 50.0;
        let flank = self
            .way_in()
            .or((part.role == PlanRole::Flanker).then_some(part.flank));
        if self.is_stalemate() {
            CoverWish {
                needs_shot: false,
                insists: true,
                ..hop(enemy, 2.0)
            }
        } else if self.is_retreating() {
            let moves = distance < CLOSE_QUARTERS.max(FALL_BACK_SHARE * profile.sight_range);
            let wish = if moves {
                CoverWish {
                    bias: 0.6,
                    least_progress: 1.0,
                    ..hop(rear, 1.5)
                }
            } else {
                CoverWish::nearby(rear, 0.3)
            };
            CoverWish {
                needs_shot: !self.is_panicked(),
                activity: Activity::FallingBack,
                ..wish
            }
        } else if let Some(flank) =
            flank.filter(|flank| flank.distance(here) > AT_FLANK && distance > POINT_BLANK)
        {
            CoverWish {
                needs_shot: false,
                insists: true,
                activity: Activity::Flanking,
                ..hop(flank, 0.5)
            }
        } else if self.holds_ground() || self.is_timid() || objective.is_some() {
            stay
        } else if part.role == PlanRole::Moving
            && distance > CLOSE_QUARTERS
            && !self.unit.cover.was_taken_since(part.since)
        {
            let is_far = distance > profile.attack_range;
            CoverWish {
                needs_shot: !is_far,
                insists: is_far,
                ..hop(enemy, 0.0)
            }
        } else if distance > profile.attack_range * 0.95 {
            let pause = if part.role == PlanRole::Covering {
                3.0
            } else {
                1.0
            };
            CoverWish {
                needs_shot: false,
                insists: true,
                ..hop(enemy, pause)
            }
        } else {
            stay
        }
    }

    /// Whether he would rather let the enemy come to him.
    fn hangs_back(&self) -> bool {
        self.is_timid() || self.holds_ground() || self.is_retreating()
    }

    fn is_retreating(&self) -> bool {
        self.is_panicked() || self.unit.team.part.plan == Plan::FallBack
    }

    /// Whether neither side has drawn blood for so long that he must force the issue.
    fn is_stalemate(&self) -> bool {
        let began = self
            .unit
            .errand
            .as_ref()
            .map_or(self.now, |errand| errand.began);
        let quiet = self.since(began.max(self.unit.weapon.fought_at()));
        quiet > STALEMATE_TIME && !self.holds_ground() && self.objective_place().is_none()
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
