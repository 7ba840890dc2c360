//! Throwing a grenade at an enemy who sits in cover or holds a choke.

use glam::Vec3;

use super::{AimQuestion, Support, SupportState};
use crate::actions::weapon::{Friends, Weapon};
use crate::actions::{Activity, Actor, Outcome};
use crate::agent::Agent;
use crate::base::geometry::cheapest;
use crate::perception::Hazard;
use crate::queries::{Blocked, Lines};
use crate::{Line, MAX_LINES, Time, UnitEvent};

const GRAVITY: f32 = 9.8;
/// The arcs that he tries, in seconds of flight: through a door, over cover, and over a wall.
const FLIGHT_TIMES: [f32; 3] = [0.7, 1.3, 2.1];
const FASTEST_THROW: f32 = 20.0;
/// An arc ends this far above the floor, and a blast must reach this high on the enemy.
const LANDING_HEIGHT: f32 = 0.25;
/// A grenade that lands beyond this share of its radius would only annoy him.
const USEFUL_SHARE: f32 = 0.8;
/// Friends must be this far outside the blast.
const SAFETY_MARGIN: f32 = 1.0;
/// He tells his friends to keep clear for this long after it lands.
const LONGEST_FUSE: f32 = 2.5;
/// An enemy who stays within this has not moved.
const SAME_COVER: f32 = 2.5;
/// One who was last seen going faster than this is not there any more.
const RUNNING: f32 = 2.5;
const OLDEST_NEWS: f32 = 12.0;
const TRY_INTERVAL: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Lob {
    pub place: Vec3,
    pub flight_time: f32,
}

#[derive(Clone, Copy)]
pub struct Throw {
    pub lob: Lob,
    pub at: Time,
}

impl Lob {
    fn arc(self, hand: Vec3) -> Lines {
        let point = |index: usize| {
            let share = index as f32 / MAX_LINES as f32;
            let rise = GRAVITY / 2.0 * self.flight_time * self.flight_time * share * (1.0 - share);
            hand.lerp(self.place + Vec3::Y * LANDING_HEIGHT, share) + Vec3::Y * rise
        };
        (0..MAX_LINES)
            .map(|index| Line {
                from: point(index),
                to: point(index + 1),
            })
            .collect()
    }
}

impl SupportState {
    /// Lets go of the grenade when it is time, unless a friend has come near the spot.
    pub fn release(
        &mut self,
        me: Agent,
        weapon: &mut Weapon,
        friends: &impl Friends,
    ) -> Option<UnitEvent> {
        let Lob { place, flight_time } = self.throw.take_if(|throw| throw.at <= me.now)?.lob;
        if friends.are_within(me.profile.grenade_radius + SAFETY_MARGIN, place) {
            return None;
        }
        weapon.magazine.grenades_thrown = weapon.magazine.grenades_thrown.saturating_add(1);
        Some(UnitEvent::GrenadeRequested {
            position: place,
            flight_time,
        })
    }
}

impl Support<'_> {
    /// Says whether he is throwing one.
    pub(super) fn throw_grenade(&mut self, actor: &mut Actor) -> bool {
        if let Some(throw) = self.state.throw {
            actor.doing(Activity::Throwing);
            let intent = &mut actor.intent;
            (intent.destination, intent.crouching, intent.holds_fire) = (None, false, true);
            actor.face(throw.lob.place);
            return true;
        }
        let (me, enemy) = (actor.me, self.sitting_enemy(actor));
        if let Some(enemy) = enemy
            && self.may_throw(actor)
            && self.state.question.is_none()
            && me.now >= self.state.next_lob
        {
            self.state.next_lob = me.after(TRY_INTERVAL);
            let (hand, lobs) = (
                me.position() + Vec3::Y * me.profile.eye_height,
                lobs_at(actor, enemy),
            );
            let lift = Vec3::Y * LANDING_HEIGHT;
            let blast = |lob: &Lob| {
                Lines::from_iter([Line {
                    from: lob.place + lift,
                    to: enemy + 2.0 * lift,
                }])
            };
            let parts = Vec::from_iter(lobs.iter().flat_map(|lob| [lob.arc(hand), blast(lob)]));
            self.ask(actor, AimQuestion::Lobs(lobs), parts);
        }
        false
    }

    pub(super) fn choose_lob(&mut self, actor: &mut Actor, lobs: &[Lob], answers: &[Blocked]) {
        let me = actor.me;
        let mut tested = lobs.iter().zip(answers.chunks_exact(2));
        let clear = tested.find(|(_, answers)| !answers[0].contains(&true) && !answers[1][0]);
        if let Some((&lob, _)) = clear.filter(|_| self.may_throw(actor)) {
            let (at, radius) = (
                me.after(me.profile.grenade_warning_time),
                me.profile.grenade_radius,
            );
            (self.state.throw, *self.last_grenade) = (Some(Throw { lob, at }), Some(me.now));
            let until = at + f64::from(lob.flight_time + LONGEST_FUSE);
            actor.report(Outcome::WarnedOfGrenade(Hazard {
                position: lob.place,
                radius,
                until,
            }));
        }
    }

    fn may_throw(&self, actor: &Actor) -> bool {
        let me = actor.me;
        self.weapon.magazine.grenades(me.profile) > 0
            && !self.weapon.magazine.is_reloading()
            && !actor.facts.is_pinned()
            && self
                .last_grenade
                .is_none_or(|time| me.since(time) >= me.profile.grenade_cooldown)
    }

    /// The floor under his enemy, once that man has kept out of the open there for long enough.
    fn sitting_enemy(&mut self, actor: &Actor) -> Option<Vec3> {
        let (me, facts, report) = (actor.me, actor.facts, &actor.pursuit?.report);
        let is_exposed = self
            .foe
            .and_then(|foe| facts.beliefs().of(foe))
            .is_some_and(|it| it.in_the_open);
        let holds_a_choke =
            actor.pursuit?.choke.is_some() || facts.team.part.plan == crate::Plan::Siege;
        let has_ducked = report.confirmed
            && me.since(report.time) < OLDEST_NEWS
            && report.velocity.length() < RUNNING;
        let place = (!is_exposed && (holds_a_choke || has_ducked)).then(|| report.place());
        let kept = (self.state.sitter)
            .filter(|(old, _)| place.is_some_and(|it| it.distance(*old) < SAME_COVER));
        self.state.sitter = kept.or(place.map(|place| (place, me.now)));
        place.filter(|_| kept.is_some_and(|(_, since)| me.since(since) >= me.profile.grenade_delay))
    }
}

/// At the enemy, or at the ground between him and the choke that he holds.
fn lobs_at(actor: &Actor, enemy: Vec3) -> Vec<Lob> {
    let (me, here, profile) = (actor.me, actor.me.position(), actor.me.profile);
    let grounds = actor.facts.killing_grounds();
    let choke = cheapest(&grounds, |it| it.centre.distance(enemy)).map(|it| it.centre);
    let by_choke = choke.into_iter().flat_map(|choke| {
        let beyond = me
            .beside(choke, (choke - here).with_y(0.0).normalize_or_zero() * 1.5)
            .with_y(choke.y);
        [beyond.midpoint(enemy), beyond]
    });
    let is_sound = |place: &Vec3| {
        let mut friends = actor.facts.team.places.iter().chain([&here]);
        place.distance(enemy) <= USEFUL_SHARE * profile.grenade_radius
            && place.distance(here) <= profile.grenade_range
            && friends.all(|it| it.distance(*place) > profile.grenade_radius + SAFETY_MARGIN)
    };
    let places = std::iter::once(enemy).chain(by_choke).filter(is_sound);
    let lobs = places.flat_map(|place| FLIGHT_TIMES.map(|flight_time| Lob { place, flight_time }));
    lobs.filter(|lob| lob.place.distance(here) <= FASTEST_THROW * lob.flight_time)
        .collect()
}
