//! The moves of a man who has broken off to fight.

mod positioning;
mod state;

use glam::Vec3;

pub use state::FightState;

use super::cover::CoverWish;
use super::weapon::LEAN;
use super::{Action, Activity, Actor, Outcome, TakeCover};
use crate::base::geometry::{Cone, GOLDEN_ANGLE, direction, is_below, right_of, turned};
use crate::decision::{RANGE_LEEWAY, Threat, killing_ground_at};
use crate::navigation::Destination;
use crate::{PlanRole, Situation};

/// A man who attacks by touch closes to this share of his reach.
const TOUCH_RANGE_SHARE: f32 = 0.8;
/// He aims his charge at most this many seconds ahead of a running man. From close by, a long lead
/// would carry him abreast of one who turns.
const LEAD_TIME: f32 = 0.3;
/// An enemy who moves away faster than this must be followed, even while in reach.
const FLEEING_SPEED: f32 = 0.3;
/// A pursuer's extra speed for each metre that he is out of striking distance.
const CATCH_UP_RATE: f32 = 4.0;
/// A bout at arm's length is over this many seconds after his last blow.
const BOUT: f32 = 5.0;
/// An enemy whose feet are this far above his own is standing on something.
const LOWEST_PERCH: f32 = 0.2;
/// He steps this far aside once a friend has been in his line of fire for this long.
const SIDESTEP: f32 = 1.5;
const MASKED_PATIENCE: f32 = 0.2;
/// A man who attacks by touch waits for his turn this far outside his reach.
const WAITING_DISTANCE: f32 = 1.8;
const CIRCLING_STEP: f32 = 1.2;

pub struct Fight<'a> {
    pub threat: Threat,
    /// Where the objective that he has broken off from is.
    pub objective: Option<Vec3>,
    pub state: &'a mut FightState,
    pub cover: TakeCover<'a>,
}

impl Action for Fight<'_> {
    fn run(mut self, actor: &mut Actor) {
        let (me, facts, profile) = (actor.me, actor.facts, actor.me.profile);
        actor.intent.situation = Some(if self.threat.is_visible {
            Situation::Plain
        } else {
            Situation::EnemyNotVisible
        });
        self.state.update(self.threat.reach, profile);
        if !profile.is_ranged() {
            return self.fight_by_touch(actor);
        }
        if let Some(ground) =
            killing_ground_at(&facts, me.position()).filter(|_| facts.is_rushing())
        {
            actor.doing(Activity::Closing);
            actor.run_to(actor.fan_out(&ground).unwrap_or(self.threat.place));
            return;
        }
        if facts.morale.is_in_shock(me) && !facts.is_rushing() {
            return self.cower(actor);
        }

        if charges(actor) {
            let share = if profile.uses_plans {
                profile.assault_range_share
            } else {
                profile.preferred_range_share
            };
            return self.close_in(actor, profile.attack_range * share);
        }
        let wish = self.cover_wish(actor);
        if self.cover.take(actor, self.threat.position, &wish) {
            return;
        }
        if self.cover.state.is_between_spots(me.now) || facts.is_pinned() {
            return self.stake_out(actor);
        }
        self.fight_in_the_open(actor, &wish);
    }
}

/// Whether a rifleman goes straight in, with no thought of cover.
fn charges(actor: &Actor) -> bool {
    let (facts, role) = (actor.facts, actor.facts.team.part.role);
    let is_unled = role == PlanRole::None && !actor.me.profile.uses_plans;
    (role == PlanRole::Assault || is_unled)
        && (!(facts.morale.is_timid || facts.is_pinned())
            || facts.team.part.is_imposed
            || facts.is_rushing())
        && facts.held_position().is_none()
        && positioning::entry_point(actor).is_none()
}

impl Fight<'_> {
    /// He charges, unless the game has forced a plan on him that says otherwise.
    fn fight_by_touch(&mut self, actor: &mut Actor) {
        let (profile, part) = (actor.me.profile, actor.facts.team.part);
        if part.is_imposed && part.gives_ground() {
            if self.state.is_clear || !self.back_away(actor) {
                self.stake_out(actor);
            }
        } else if part.is_static() && !self.state.is_point_blank {
            self.stake_out(actor);
        } else if actor.facts.morale.is_in_shock(actor.me)
            && !actor.facts.is_panicked()
            && !self.state.is_point_blank
        {
            self.cower(actor);
        } else if self.cover.weapon.awaits_turn() && self.threat.is_visible {
            self.circle(actor, profile.attack_range + WAITING_DISTANCE);
        } else {
            self.close_in(actor, profile.attack_range * TOUCH_RANGE_SHARE);
        }
    }

    /// Says whether there is room to.
    fn back_away(&self, actor: &mut Actor) -> bool {
        let (me, here) = (actor.me, actor.me.position());
        let away = me.within_bounds(me.beside(here, direction(self.threat.position, here) * 4.0));
        let has_room = away.distance(here) > 1.0;
        if has_room {
            actor.doing(Activity::FallingBack);
            actor.intent.holds_fire = actor.facts.is_panicked();
            actor.run_to(away);
        }
        has_room
    }

    fn fight_in_the_open(&mut self, actor: &mut Actor, wish: &CoverWish) {
        let (me, threat) = (actor.me, self.threat);
        if wish.activity == Activity::Flanking {
            actor.doing(Activity::Flanking);
            if !actor.run_to(wish.toward).is_over() {
                return;
            }
            self.state.flank_reached = Some(wish.toward);
        } else if wish.activity == Activity::FallingBack
            && wish.move_on_after.is_some()
            && self.back_away(actor)
        {
            return;
        }
        let range = me.profile.attack_range;
        if !(actor.facts.hangs_back() || self.is_beyond_bounds(actor)) || wish.insists {
            self.close_in(actor, range * me.profile.preferred_range_share);
        } else if threat.is_visible && threat.reach <= range {
            self.close_in(actor, range);
        } else {
            self.stake_out(actor);
        }
    }

    /// Runs at the enemy until he can attack from `distance`.
    fn close_in(&mut self, actor: &mut Actor, distance: f32) {
        let (me, profile, threat) = (actor.me, actor.me.profile, self.threat);
        let furthest = if profile.is_ranged() {
            (distance + RANGE_LEEWAY).min(profile.attack_range)
        } else {
            distance
        };
        self.state.has_closed = is_below(threat.reach, distance..furthest, self.state.has_closed);
        let bearing = direction(me.position(), threat.position);
        let is_in_touch = !profile.is_ranged() && threat.is_visible;
        // If he stopped to strike, a man who keeps walking would always be just out of reach.
        let keeps_pace = is_in_touch && threat.velocity.dot(bearing) > FLEEING_SPEED;
        // Once he has struck, all of his reach counts as close.
        let is_trading_blows =
            threat.reach <= profile.attack_range && self.cover.weapon.has_attacked_within(me, BOUT);
        // But running after one who is circling him would only make the circle quicker.
        let is_outturned = is_in_touch
            && (self.state.has_closed || is_trading_blows)
            && !Cone::new(me.soldier.eye_facing(), profile.aim_cone_degrees).contains(bearing);
        if is_outturned || (threat.is_visible && self.state.has_closed && !keeps_pace) {
            return self.stand_and_attack(actor);
        }
        let (stalled_for, patience) = (
            self.state.stalled_since.map(|time| me.since(time)),
            profile.stake_out_time,
        );
        if stalled_for.is_some_and(|time| (patience..1.5 * patience).contains(&time)) {
            return self.prowl(actor);
        }
        let speed = if profile.is_ranged() {
            actor.stalking_speed()
        } else if keeps_pace {
            let pace = threat.velocity.length() + CATCH_UP_RATE * (threat.reach - distance);
            pace.max(FLEEING_SPEED).min(profile.run_speed)
        } else {
            profile.run_speed
        };
        let lead_time = if threat.is_visible {
            LEAD_TIME.min(threat.reach / profile.run_speed / 2.0)
        } else {
            0.0
        };
        let ahead = me.beside(threat.place, threat.velocity * lead_time);
        actor.doing(Activity::Closing);
        let progress = actor.go(Destination::new(
            if threat.is_visible {
                ahead
            } else {
                actor.beyond_danger(ahead)
            },
            speed,
        ));
        if !(threat.is_visible && profile.is_ranged()) && actor.is_held_up() {
            return;
        }
        let is_armed =
            actor.facts.perception.is_provoked(profile, me.now) && self.objective.is_none();
        if is_armed
            && profile.siege_time > 0.0
            && !(profile.is_ranged() && threat.is_visible)
            && actor.is_cut_off_from(threat.position)
        {
            return actor.report(Outcome::Besieged(None));
        }
        let is_thwarted = progress.has_failed() || (progress.is_over() && threat.is_visible);
        if !is_thwarted || stalled_for.is_some_and(|time| time >= patience) {
            self.state.stalled_since = None;
        }
        if threat.is_visible && is_thwarted {
            self.attack_from_here(actor);
        } else if progress.is_over() && !self.expects_him_back(actor) {
            actor.report(Outcome::TrailCold(threat.body));
        }
    }

    /// Whether the enemy has only just slipped out of view, and is not yet to be left for another.
    fn expects_him_back(&self, actor: &Actor) -> bool {
        let mut recent = actor
            .facts
            .beliefs()
            .threats(actor.me.profile.lost_grace, actor.me.now);
        recent.clone().count() > 1
            && recent.any(|contact| contact.report.body() == Some(self.threat.body))
    }

    fn stand_and_attack(&mut self, actor: &mut Actor) {
        let (me, enemy) = (actor.me, self.threat.position);
        actor.doing(Activity::Attacking);
        actor.face(enemy);
        let is_fruitless = me.profile.is_ranged()
            && self.cover.weapon.is_fruitless(&actor.facts)
            && !actor.facts.holds_ground();
        if self.cover.weapon.is_masked_for(me, MASKED_PATIENCE) || is_fruitless {
            self.sidestep(actor);
        } else if self.cover.weapon.awaits_turn() && !actor.facts.holds_ground() {
            self.circle(actor, enemy.distance(me.position()));
        } else if let Some(spot) = actor.facts.team.closing_step(me)
            && me.profile.is_ranged()
            // A step back would only have to be taken again.
            && spot.distance(enemy) <= me.position().distance(enemy)
        {
            actor.walk_to(spot);
        }
    }

    /// While he waits for his turn he works round his enemy at a distance, away from his squad.
    fn circle(&mut self, actor: &mut Actor, distance: f32) {
        let (me, here, enemy) = (actor.me, actor.me.position(), self.threat.place);
        let outward = direction(enemy, here).normalize_or(-me.facing());
        let aside = actor
            .facts
            .team
            .centre
            .map_or(0.0, |centre| right_of(outward).dot(here - centre));
        let goes_right = if aside.abs() > CIRCLING_STEP {
            aside > 0.0
        } else {
            me.soldier.serial.is_multiple_of(2)
        };
        let spot = enemy
            + turned(
                outward,
                (CIRCLING_STEP / distance.max(1.0)).copysign(if goes_right { 1.0 } else { -1.0 }),
            ) * distance;
        actor.doing(Activity::Circling);
        actor.go(Destination::new(
            me.beside(here, (spot - here).with_y(0.0)),
            me.profile
                .walk_speed
                .max(self.threat.velocity.length())
                .min(me.profile.run_speed),
        ));
        actor.face(enemy);
    }

    /// He keeps to one side until it runs out.
    fn sidestep(&mut self, actor: &mut Actor) {
        let (me, here) = (actor.me, actor.me.position());
        // A step the wrong way loses the sliver that he was shooting at, so he must not always take the same one.
        let attempt = self
            .cover
            .weapon
            .aimed_since()
            .filter(|_| self.cover.weapon.is_fruitless(&actor.facts));
        let side = me
            .soldier
            .serial
            .wrapping_add(attempt.map_or(0, |time| time as u32));
        let goes_right = side.is_multiple_of(2) != self.state.steps_the_other_way;
        let step = right_of(direction(here, self.threat.position))
            * if goes_right { SIDESTEP } else { -SIDESTEP };
        let spots = [step, -step].map(|step| me.beside(here, step));
        let open = spots.iter().position(|spot| spot.distance(here) > 1.0);
        self.state.steps_the_other_way ^= open == Some(1);
        actor.doing(Activity::Sidestepping);
        actor.walk_to(open.map_or(here, |side| spots[side]));
    }

    /// He can get no nearer. If that is not near enough he watches, or goes back to his objective.
    fn attack_from_here(&mut self, actor: &mut Actor) {
        let (me, threat) = (actor.me, self.threat);
        let leans =
            (LOWEST_PERCH..me.profile.eye_height).contains(&(threat.position.y - me.position().y));
        if threat.reach <= me.profile.attack_range + if leans { LEAN } else { 0.0 } {
            actor.intent.leaning = leans;
            actor.doing(Activity::Attacking);
            return actor.face(threat.position);
        }
        actor.intent.situation = Some(Situation::CannotReach);
        self.state.stalled_since.get_or_insert(me.now);
        actor
            .outcomes
            .extend(self.objective.map(|_| Outcome::GaveUpOnEnemy));
        self.stake_out(actor);
    }

    fn cower(&self, actor: &mut Actor) {
        actor.doing(Activity::Cowering);
        let intent = &mut actor.intent;
        (intent.crouching, intent.holds_fire, intent.uses_cover) = (true, true, true);
        actor.face(self.threat.position);
    }

    fn stake_out(&self, actor: &mut Actor) {
        actor.doing(Activity::StakingOut);
        actor.intent.crouching = actor.facts.morale.is_timid || actor.facts.is_pinned();
        actor.face(self.threat.position);
    }

    /// Shifts his ground, in case another spot offers a way to the enemy.
    fn prowl(&self, actor: &mut Actor) {
        let (me, began) = (actor.me, self.state.stalled_since.unwrap_or(actor.me.now));
        let heading = turned(
            Vec3::X,
            (me.soldier.serial as f32 + began as f32) * GOLDEN_ANGLE,
        );
        actor.intent.situation = Some(Situation::CannotReach);
        actor.doing(Activity::Wandering);
        actor.walk_to(me.beside(me.position(), heading * 2.0));
        actor.face(self.threat.position);
    }
}
