//! Searching. For an enemy who was seen, a man goes by the map: see [`sweep`]. Otherwise he takes
//! spots that he cannot yet see and nobody else has taken.

mod score;
mod sweep;

pub use sweep::SweepState;

use std::f32::consts::TAU;

use arrayvec::ArrayVec;
use glam::Vec3;

use super::{Action, Activity, Actor, Outcome, Surveyor};
use crate::agent::Agent;
use crate::base::geometry::{GOLDEN_ANGLE, by_cost, flat, lerp, turned};
use crate::command::Cause;
use crate::decision::Pursuit;
use crate::hunt::SearchMap;
use crate::navigation::Destination;
use crate::{Line, MAX_LINES, Time};
use score::{Sweep, spot_cost};

/// The share of the full radius that a search starts with.
const FIRST_REACH: f32 = 0.45;
/// How many spots he considers at a time, in the open and beside something.
const OPEN_SPOTS: usize = 6;
const HIDING_PLACES: usize = 16;
/// He looks for someone who is crouching.
const HIDER_HEIGHT: f32 = 0.7;
/// A target slower than this was not going anywhere.
const LEAST_SPEED: f32 = 0.5;
/// Men with an objective to get back to search this much of the usual time.
const HURRIED_SHARE: f32 = 0.3;

type Spots = ArrayVec<Vec3, MAX_LINES>;

/// Boxed because it is large and seldom there, and every step walks all the units.
#[derive(Default)]
pub struct SearchState(pub(super) Option<Box<SearchArea>>);

pub struct SearchArea {
    /// The spot that he has claimed.
    pub spot: Option<Vec3>,
    pub centre: Vec3,
    /// The way the target was last heading, or zero.
    pub heading: Vec3,
    pub radius: f32,
    pub began: Time,
    pub duration: f32,
    pub stage: Stage,
    pub visited: Vec<Vec3>,
    pub sweep: SweepState,
}

pub enum Stage {
    Looking {
        until: Time,
        facing: Vec3,
    },
    /// Waiting to hear which of these are hidden from where he stands.
    Choosing(Spots),
    Walking,
}

impl SearchState {
    pub fn spot(&self) -> Option<Vec3> {
        self.0.as_ref()?.spot
    }

    pub fn is_over(&self, me: Agent) -> bool {
        self.0
            .as_ref()
            .is_none_or(|area| me.since(area.began) >= area.duration)
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    pub fn begin(&mut self, actor: &mut Actor, pursuit: &Pursuit, centre: Vec3) {
        let (me, keenness) = (actor.me, keenness(actor));
        // Each draws his own length, so that they give up one by one.
        let whim = actor.random(0.85, 1.25);
        let share = if actor.facts.mission.is_committed() {
            HURRIED_SHARE
        } else if pursuit.cause <= Cause::Hunch && !pursuit.report.is_grave() {
            0.5
        } else {
            1.0
        };
        let velocity = flat(pursuit.report.velocity);
        self.0 = Some(Box::new(SearchArea {
            spot: None,
            centre,
            heading: if velocity.length() > LEAST_SPEED {
                velocity.normalize()
            } else {
                Vec3::ZERO
            },
            radius: me.profile.search_radius * keenness * share.max(0.5),
            began: me.now,
            duration: me.profile.search_time * keenness * share * whim,
            stage: look_around(actor),
            visited: vec![centre],
            sweep: SweepState::default(),
        }));
        actor.report(Outcome::SearchBegan);
    }
}

pub struct Search<'a> {
    pub state: &'a mut SearchState,
    pub surveyor: Surveyor<'a>,
    pub map: Option<SearchMap<'a>>,
}

impl Action for Search<'_> {
    fn run(mut self, actor: &mut Actor) {
        let me = actor.me;
        actor.doing(Activity::LookingAround);
        let order = actor.pursuit.and_then(|pursuit| pursuit.hunt.as_deref());
        let is_over = order.map_or_else(|| self.state.is_over(me), |order| me.now >= order.until);
        let Some(area) = self.state.0.as_deref_mut().filter(|_| !is_over) else {
            return actor.report(Outcome::SearchEnded);
        };
        if let Some(map) = self.map.take() {
            let sweep = sweep::Sweep {
                state: &mut area.sweep,
                map,
                order,
                surveyor: &self.surveyor,
            };
            if let Some(spot) = sweep.run(actor) {
                (area.spot, area.stage) = (
                    Some(spot),
                    Stage::Looking {
                        until: me.now,
                        facing: me.facing(),
                    },
                );
                return;
            }
        }
        match &area.stage {
            &Stage::Looking { until, facing } if me.now < until => {
                actor.keep_watch(facing);
                actor.intent.crouching = actor.facts.morale.is_timid;
            }
            Stage::Looking { .. } => area.stage = survey(actor, area, &mut self.surveyor),
            Stage::Choosing(spots) => {
                if let Some(answers) = self.surveyor.answers() {
                    let hidden = answers.first().copied().unwrap_or_default();
                    area.spot = best_free_spot(me, spots, hidden, &self.surveyor);
                    area.stage = area
                        .spot
                        .map_or_else(|| look_around(actor), |_| Stage::Walking);
                }
            }
            Stage::Walking => walk_to_spot(actor, area),
        }
    }
}

/// Multiplies the length and breadth of a search. It is 1 at middling awareness.
fn keenness(actor: &Actor) -> f32 {
    0.5 + actor.facts.perception.awareness()
}

fn look_around(actor: &Actor) -> Stage {
    let pause = actor.me.profile.look_around_time * keenness(actor);
    let pause = if actor.facts.morale.is_timid {
        2.0 * pause
    } else {
        pause
    };
    Stage::Looking {
        until: actor.me.after(pause),
        facing: actor.me.facing(),
    }
}

fn walk_to_spot(actor: &mut Actor, area: &mut SearchArea) {
    let Some(spot) = area.spot else { return };
    let (me, facts) = (actor.me, actor.facts);
    let haste = 0.35 * facts.perception.awareness() * (1.0 - facts.morale.stealth);
    let speed = lerp(me.profile.walk_speed, me.profile.run_speed, haste);
    actor.doing(Activity::Searching);
    if actor.go(Destination::new(spot, speed)).is_over() {
        area.stage = look_around(actor);
    } else if actor.is_path_longer_than(3.0 * area.radius + 5.0) {
        (area.stage, area.spot) = (
            Stage::Looking {
                until: me.now,
                facing: me.facing(),
            },
            None,
        );
    } else {
        return;
    }
    area.visited.push(spot);
}

/// Picks the likeliest few spots, and asks which of them he cannot see from here.
fn survey(actor: &mut Actor, area: &SearchArea, surveyor: &mut Surveyor) -> Stage {
    let (me, here) = (actor.me, actor.me.position());
    let spots = likeliest_spots(actor, area, surveyor);
    if spots.is_empty() {
        return look_around(actor);
    }
    let (eye, lift) = (
        here + Vec3::Y * me.profile.eye_height,
        HIDER_HEIGHT - me.mesh_float(),
    );
    let lines = spots.iter().map(|&spot| Line {
        from: eye,
        to: spot + Vec3::Y * lift,
    });
    surveyor.ask(me, here.y, [lines.collect()]);
    Stage::Choosing(spots)
}

/// They spread from the centre with time, along the target's heading and into his own sector.
fn likeliest_spots(actor: &mut Actor, area: &SearchArea, surveyor: &Surveyor) -> Spots {
    let (me, here, gap) = (
        actor.me,
        actor.me.position(),
        actor.me.profile.search_spot_spacing,
    );
    let reach = area.radius
        * lerp(
            FIRST_REACH,
            1.0,
            (2.0 * me.since(area.began) / area.duration).min(1.0),
        );
    let focus = me.beside(area.centre, area.heading * reach / 2.0);
    let ordinal = actor.pursuit.map_or(0, |pursuit| pursuit.tasking.ordinal);
    let sector = turned(
        area.heading.normalize_or(me.facing()),
        ordinal as f32 * GOLDEN_ANGLE,
    );

    let hiding_places = actor.rng.choose_multiple(
        me.common.terrain.cover_spots_near(focus, reach, true),
        HIDING_PLACES,
    );
    let mut spots: Vec<Vec3> = hiding_places.iter().map(|place| place.position).collect();
    for _ in 0..OPEN_SPOTS {
        let offset = turned(Vec3::X, actor.random(0.0, TAU)) * reach * actor.random(0.5, 1.0);
        spots.push(me.beside(focus, offset));
    }
    let rivals = surveyor.rival_spots(me, focus, reach + gap);
    spots.retain(|&spot| {
        let mut taken = rivals.iter().chain(&area.visited).chain([&here]);
        taken.all(|other| other.distance(spot) >= gap)
            && me.ground().are_joined(here, spot)
            && actor.may_go(spot)
    });

    let sweep = Sweep {
        centre: area.centre,
        heading: area.heading,
        sector,
        reach,
        searcher: here,
    };
    let cost = |&spot: &Vec3| spot_cost(spot, actor.facts.team.straying(spot), &sweep);
    let mut likeliest = Spots::new();
    for spot in by_cost(spots, cost) {
        if !likeliest.is_full()
            && likeliest
                .iter()
                .all(|other| other.distance(spot) > gap / 2.0)
        {
            likeliest.push(spot);
        }
    }
    likeliest
}

/// The best hidden spot that is still free, else the best in the open.
fn best_free_spot(
    me: Agent,
    spots: &[Vec3],
    hidden: [bool; MAX_LINES],
    surveyor: &Surveyor,
) -> Option<Vec3> {
    let is_free = |spot: Vec3| {
        surveyor
            .rival_spots(me, spot, me.profile.search_spot_spacing)
            .is_empty()
    };
    let mut free = spots
        .iter()
        .copied()
        .zip(hidden)
        .filter(|&(spot, _)| is_free(spot));
    let best = free
        .clone()
        .find(|&(_, is_hidden)| is_hidden)
        .or_else(|| free.next());
    best.map(|(spot, _)| spot)
}
