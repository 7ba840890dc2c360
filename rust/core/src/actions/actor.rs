//! What every action works with: facts to read, an intent to fill in, and the moves they share.

use glam::Vec3;

use super::{Activity, Intent, Outcome, Outcomes};
use crate::OrderFailure;
use crate::agent::Agent;
use crate::base::geometry::{right_of, stagger, turned};
use crate::base::random;
use crate::decision::{Facts, Leash, Pursuit, killing_ground_at};
use crate::navigation::{Destination, Progress};
use crate::perception::KillingGround;

/// Half the arc that a fully aware man sweeps with his eyes, in radians.
const WIDEST_SCAN: f32 = 1.5;
const SCAN_PERIOD: f64 = 4.5;
/// The share of his running speed that full stealth costs.
const STEALTH_SLOWDOWN: f32 = 0.4;
/// Men who gather within this of a place stay in sight of it.
const HUDDLE: f32 = 6.0;
const NEAR_A_CHOKE: f32 = 13.0;
/// The angle over which men who rush a choke spread out, in radians.
const FAN: f32 = 1.5;
const SAME_GOAL: f32 = 2.0;
/// A way round that adds less than this shows the place to be no choke.
const LONG_WAY_ROUND: f32 = 8.0;
/// No lean or upward blow makes up this much.
const OUT_OF_REACH: f32 = 3.0;

pub struct Actor<'a> {
    pub me: Agent<'a>,
    pub facts: Facts<'a>,
    pub pursuit: Option<&'a Pursuit>,
    pub rng: &'a mut fastrand::Rng,
    pub intent: Intent,
    pub outcomes: Outcomes,
    leash: Leash,
}

impl<'a> Actor<'a> {
    pub fn new(
        facts: Facts<'a>,
        pursuit: Option<&'a Pursuit>,
        leash: Leash,
        rng: &'a mut fastrand::Rng,
    ) -> Self {
        Self {
            me: facts.me,
            facts,
            pursuit,
            rng,
            intent: Intent::default(),
            outcomes: Outcomes::new(),
            leash,
        }
    }

    pub fn doing(&mut self, activity: Activity) {
        self.intent.activity = activity;
    }

    pub fn report(&mut self, outcome: Outcome) {
        self.outcomes.push(outcome);
    }

    pub fn random(&mut self, low: f32, high: f32) -> f32 {
        random::between(self.rng, low, high)
    }

    pub fn face(&mut self, place: Vec3) {
        self.intent.face(self.me, place);
    }

    /// Watches one way, and to either side of it as far as he is alert.
    pub fn keep_watch(&mut self, facing: Vec3) {
        let angle = swing(self.me, SCAN_PERIOD) * WIDEST_SCAN * self.facts.perception.awareness();
        self.intent.look_along(Some(turned(facing, angle)));
    }

    /// His running speed, less what his stealth costs.
    pub fn stalking_speed(&self) -> f32 {
        self.me.profile.run_speed * (1.0 - STEALTH_SLOWDOWN * self.facts.morale.stealth)
    }

    /// The nearest place to `goal` that he may go.
    pub fn within_leash(&self, goal: Vec3) -> Vec3 {
        self.leash.clamp(self.me, goal)
    }

    pub fn may_go(&self, place: Vec3) -> bool {
        let mut deterrents = self.facts.navigator.deterrents().iter();
        self.leash.allows(self.me, place) && !deterrents.any(|it| it.covers(self.me, place))
    }

    /// The place itself, or if it is in a killing ground the far side of that, to come at it from behind.
    pub fn beyond_danger(&self, place: Vec3) -> Vec3 {
        let Some(ground) = killing_ground_at(&self.facts, place) else {
            return place;
        };
        if self.facts.is_rushing() {
            return self.fan_out(&ground).unwrap_or(place);
        } else if self.may_go(place) {
            return place;
        }
        let sides = [0.0, 0.6, -0.6, 1.2, -1.2, 1.7, -1.7]
            .map(|angle| turned(ground.onward, angle) * (ground.radius + 1.0));
        let mut spots = sides
            .into_iter()
            .map(|offset| self.me.beside(place, ground.centre + offset - place));
        spots.find(|&spot| self.may_go(spot)).unwrap_or(place)
    }

    /// His own spot beyond a choke that he is rushing, if there is room. To stop in it would block the way.
    pub fn fan_out(&self, ground: &KillingGround) -> Option<Vec3> {
        // Each keeps to his own side, since two whose ways crossed would jam in it.
        let side = right_of(ground.onward).dot(self.me.position() - ground.centre);
        let heading = turned(
            ground.onward,
            (stagger(self.me.soldier.serial) * FAN / 2.0).copysign(side),
        );
        let spot = self.me.beside(ground.centre, heading * 2.0 * ground.radius);
        (spot.distance(ground.centre) > ground.radius).then_some(spot)
    }

    /// Reports a choke on the way to where he means to go. Says whether it stops him.
    pub fn is_held_up(&mut self) -> bool {
        let (here, goal) = (
            self.me.position(),
            self.intent.destination.map(|it| it.position),
        );
        let met = self.facts.navigator.choke().zip(goal);
        let Some((choke, goal)) = met.filter(|(choke, goal)| {
            choke.goal.distance(*goal) < SAME_GOAL.max(goal.distance(here) / 4.0)
        }) else {
            return false;
        };
        let is_stopped = choke.is_only_way && choke.centre.distance(here) < NEAR_A_CHOKE;
        if is_stopped {
            self.report(Outcome::Besieged(Some(choke.centre)));
        } else if choke.is_only_way
            || self.is_path_longer_than(goal.distance(here) + LONG_WAY_ROUND)
        {
            self.report(Outcome::MetChoke(choke.centre));
        }
        is_stopped
    }

    /// Whether the path to where he means to go is known to end well out of reach of `enemy`.
    pub fn is_cut_off_from(&self, enemy: Vec3) -> bool {
        let end = |goal: Destination| {
            self.facts
                .navigator
                .dead_end_toward(self.me.position(), goal.position)
        };
        self.me.is_in_bounds(enemy)
            && self
                .intent
                .destination
                .and_then(end)
                .is_some_and(|end| end.distance(enemy) > OUT_OF_REACH)
    }

    /// His speed on an order or an objective: the game's pace, or else the `usual` one.
    pub fn marching_speed(&self, usual: f32) -> f32 {
        (self.me.doctrine().pace).map_or(usual, |pace| pace.speed(self.me.profile))
    }

    /// Why the journey that he has ended has not brought him to `place`, if it has not.
    pub fn shortfall(&self, place: Vec3) -> Option<OrderFailure> {
        let progress = self
            .facts
            .navigator
            .progress_toward(self.me, self.intent.destination?.position);
        progress.shortfall(self.me, place)
    }

    /// Reports the end of a journey on the game's order. A man who is blocked has not finished.
    pub fn end_journey(&mut self, failure: Option<OrderFailure>) {
        self.outcomes.extend(failure.map(Outcome::FellShort));
        if failure != Some(OrderFailure::Blocked) {
            self.report(Outcome::Arrived);
        }
    }

    /// Means to head for a destination, and says how the journey there stands so far.
    pub fn go(&mut self, destination: Destination) -> Progress {
        let position = self.within_leash(destination.position);
        self.intent.destination = Some(Destination {
            position,
            ..destination
        });
        self.facts.navigator.progress_toward(self.me, position)
    }

    pub fn walk_to(&mut self, position: Vec3) -> Progress {
        self.go(Destination::new(position, self.me.profile.walk_speed))
    }

    pub fn run_to(&mut self, position: Vec3) -> Progress {
        self.go(Destination::new(position, self.me.profile.run_speed))
    }

    /// Whether the path to where he means to go is known to fall short, or to be a long way round.
    pub fn is_path_longer_than(&self, metres: f32) -> bool {
        let length = |goal: Destination| {
            self.facts
                .navigator
                .path_length(self.me.position(), goal.position)
        };
        self.intent
            .destination
            .and_then(length)
            .is_some_and(|length| length > metres)
    }

    /// Goes to a place and keeps watch from it. Says whether he is there, or as near as he can get.
    pub fn stand_at(&mut self, destination: Destination, facing: Vec3) -> bool {
        let is_there = self.go(destination).is_over();
        if is_there {
            self.keep_watch(facing);
            self.intent.crouching = self.facts.is_panicked();
        }
        is_there
    }

    /// Goes to his own spot at a place, `offset` from it, and watches outward. Says whether he is there.
    pub fn gather_at(&mut self, place: Vec3, offset: Vec3, onward: Vec3, speed: f32) -> bool {
        // The whole crowd moves in from a boundary, or it would pile up along it.
        let place = self.me.within_bounds(place);
        let destination = Destination::new(spot_in_crowd(self.me, place, offset), speed);
        let is_there = self.stand_at(
            destination.loosely(1.5),
            (onward + offset / 2.0).normalize_or(onward),
        );
        self.doing(if is_there {
            Activity::Holding
        } else {
            Activity::Travelling
        });
        is_there
    }
}

/// Goes from -1 to 1 and back once in `period`, out of step with other men.
pub fn swing(me: Agent, period: f64) -> f32 {
    let phase = me.now / period + f64::from(stagger(me.soldier.serial));
    libm::sin(phase * std::f64::consts::TAU) as f32
}

/// The outer men of a large crowd spill round whatever stands near the place.
fn spot_in_crowd(me: Agent, place: Vec3, offset: Vec3) -> Vec3 {
    let shares = (offset.length() > HUDDLE).then_some([1.0, 0.9, 1.1, 0.8, 1.2]);
    (shares.into_iter().flatten())
        .filter_map(|share| me.ground().footing(place + offset * share, me.layers()))
        .find(|&spot| me.ground().are_joined(place, spot))
        .unwrap_or_else(|| me.beside(place, offset))
}
