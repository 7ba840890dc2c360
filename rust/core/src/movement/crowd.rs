//! Turns every unit's path into this step's motion.
//!
//! Spacing uses the true positions of allies, and the believed ones of enemies in plain view.
//! It creates no belief.

use std::cmp::Reverse;

use glam::Vec3;
use slotmap::SecondaryMap;

use super::give_way::{GivingWay, Need, Precedence, clear_the_lane, must_wait};
use super::navigator::{Progress, SAME_STOREY, Stride};
use super::steering;
use crate::geometry::{flat, flat_distance, turn_between, turned};
use crate::grid::Grid;
use crate::ids::{LONG_AGO, after, since};
use crate::mind::Shared;
use crate::senses::Bodies;
use crate::unit::{Unit, Units};
use crate::{BodyId, Event, Faction, Motion, TargetKind, Time, UnitEvent, UnitId};

const NEIGHBOURHOOD: f32 = 3.0;
const BYSTANDER_RADIUS: f32 = 0.4;
/// Held up for this long, he asks for the way.
const HELD_UP_TIME: f32 = 0.35;
const IN_THE_WAY: f32 = 0.7;
/// Someone this close may be pinning him to a wall, even from behind.
pub(super) const TOUCHING: f32 = 0.06;
const GIVE_WAY_TIME: f32 = 1.5;
const SETTLING_DISTANCE: f32 = 3.0;
/// Where the ground is unknown, this is as far from his path as he may be pushed.
const BLIND_LEEWAY: f32 = 0.3;

/// Someone who takes up room.
#[derive(Clone, Copy)]
pub(super) struct Walker {
    unit: Option<UnitId>,
    body: BodyId,
    faction: Faction,
    /// Filled in for each onlooker: whether this is an enemy of his.
    hostile: bool,
    pub precedence: Precedence,
    pub serial: u32,
    pub position: Vec3,
    pub radius: f32,
    pub velocity: Vec3,
    /// The velocity he would have with nobody about.
    pub wish: Vec3,
}

impl Walker {
    /// Someone whose wishes are unknown.
    fn bystander(body: BodyId, faction: Faction, position: Vec3, velocity: Vec3) -> Self {
        Self {
            unit: None,
            body,
            faction,
            hostile: false,
            precedence: Precedence {
                need: Need::Standing,
                squad: Reverse(0),
                way_left: Reverse(0),
                serial: Reverse(0),
            },
            serial: 0,
            position,
            radius: BYSTANDER_RADIUS,
            velocity,
            wish: Vec3::ZERO,
        }
    }

    pub fn is_ally_of(&self, other: &Self) -> bool {
        !self.hostile && !other.hostile
    }

    pub fn gap_to(&self, other: &Self) -> f32 {
        flat_distance(self.position, other.position) - self.radius - other.radius
    }
}

/// How one unit is moving.
pub struct Gait {
    pub motion: Motion,
    pub(super) wish: Vec3,
    /// The velocity that giving way last called for.
    pub(super) yielding: Vec3,
    pub(super) held_up: f32,
    pub(super) crowded_at: Time,
    pub(super) giving_way: Option<GivingWay>,
}

impl Gait {
    pub fn new(facing: Vec3) -> Self {
        let motion = Motion {
            velocity: Vec3::ZERO,
            facing,
            on_link: false,
        };
        Self {
            motion,
            wish: Vec3::ZERO,
            yielding: Vec3::ZERO,
            held_up: 0.0,
            crowded_at: LONG_AGO,
            giving_way: None,
        }
    }

    pub fn speed(&self) -> f32 {
        self.motion.velocity.length()
    }

    pub fn is_crowded(&self, now: Time) -> bool {
        since(self.crowded_at, now) < GIVE_WAY_TIME
    }

    pub fn is_giving_way(&self) -> bool {
        self.giving_way.is_some()
    }
}

/// Scratch space, kept so that a step allocates nothing.
pub struct Crowd {
    walkers: Vec<Walker>,
    indices: SecondaryMap<UnitId, usize>,
    grid: Grid<usize>,
    neighbours: Vec<Walker>,
    requests: Vec<(UnitId, GivingWay)>,
}

impl Default for Crowd {
    fn default() -> Self {
        Self {
            walkers: Vec::new(),
            indices: SecondaryMap::new(),
            grid: Grid::new(2.0 * NEIGHBOURHOOD),
            neighbours: Vec::new(),
            requests: Vec::new(),
        }
    }
}

impl Crowd {
    pub fn move_units(
        &mut self,
        units: &mut Units,
        bodies: &Bodies,
        shared: &mut Shared,
        delta: f32,
    ) {
        self.muster(units, bodies, shared, delta);
        for (id, unit) in units.iter_mut().filter(|(_, unit)| unit.is_afield()) {
            if let Some(&index) = self.indices.get(id).filter(|_| !unit.gait.motion.on_link) {
                self.gather_neighbours(index, unit, shared);
                unit.gait.motion.velocity = self.steer(self.walkers[index], unit, shared, delta);
            }
            turn(unit, delta);
        }
        for (id, request) in self.requests.drain(..) {
            let giving_way = &mut units[id].gait.giving_way;
            if giving_way.is_none_or(|present| present.precedence <= request.precedence) {
                *giving_way = Some(request);
            }
        }
    }

    fn muster(&mut self, units: &mut Units, bodies: &Bodies, shared: &mut Shared, delta: f32) {
        self.walkers.clear();
        self.indices.clear();
        for (id, body) in bodies
            .iter()
            .filter(|(_, b)| b.is_alive() && b.spec.kind == TargetKind::Mobile)
        {
            let mut walker =
                Walker::bystander(id, body.spec.faction, body.pose.position, body.velocity);
            if let Some(driver) = body
                .driver
                .filter(|&driver| units.get(driver).is_some_and(Unit::is_afield))
            {
                enter_unit(&mut walker, driver, &mut units[driver], shared, delta);
                self.indices.insert(driver, self.walkers.len());
            }
            self.walkers.push(walker);
        }
        self.grid.fill(
            self.walkers
                .iter()
                .enumerate()
                .map(|(index, walker)| (walker.position, index)),
        );
    }

    fn gather_neighbours(&mut self, index: usize, unit: &Unit, shared: &Shared) {
        let me = &self.walkers[index];
        self.neighbours.clear();
        let reach = NEIGHBOURHOOD.max(3.0 * me.radius);
        self.grid
            .visit_near(me.position, reach, |position, &other| {
                let other = &self.walkers[other];
                let counts = other.body != me.body
                    && (position.y - me.position.y).abs() < SAME_STOREY
                    && !shared.factions.are_hostile(me.faction, other.faction);
                if counts {
                    self.neighbours.push(*other);
                }
            });
        let in_view = unit
            .beliefs
            .contacts()
            .filter(|contact| contact.is_visible(shared.now));
        self.neighbours.extend(in_view.filter_map(|contact| {
            let target = contact
                .report
                .target
                .filter(|target| target.kind == TargetKind::Mobile)?;
            let position = contact.expected_position(shared.now);
            let is_near = flat_distance(position, me.position) <= reach
                && (position.y - me.position.y).abs() < SAME_STOREY;
            is_near.then(|| Walker {
                hostile: true,
                ..Walker::bystander(
                    target.body,
                    target.faction,
                    position,
                    contact.report.velocity,
                )
            })
        }));
    }

    fn steer(&mut self, mut me: Walker, unit: &mut Unit, shared: &Shared, delta: f32) -> Vec3 {
        let (ground, layers, now) = (
            &shared.terrain.ground,
            unit.spec.navigation_layers,
            shared.now,
        );
        let walk = |step: Vec3| ground.walk(me.position, me.position + step, layers);
        let others = self.neighbours.as_slice();

        let asker = unit
            .gait
            .giving_way
            .filter(|way| now < way.until)
            .and_then(|way| self.indices.get(way.to));
        let speed = unit
            .spec
            .profile
            .walk_speed
            .max(unit.spec.profile.run_speed * 0.6);
        let yielding =
            asker.and_then(|&asker| clear_the_lane(&me, &self.walkers[asker], others, speed, walk));
        let mut velocity = match yielding {
            Some(velocity) => {
                unit.gait.crowded_at = now;
                velocity
            }
            None => {
                unit.gait.giving_way = None;
                me.wish = unit.gait.wish;
                if unit.gait.is_crowded(now) && must_wait(&me, others) {
                    (me.wish, unit.gait.crowded_at) = (Vec3::ZERO, now);
                }
                let left = unit
                    .navigator
                    .destination()
                    .map_or(0.0, |goal| goal.distance(me.position));
                let has_room = |heading: Vec3| {
                    walk(heading * 0.4).is_none_or(|end| flat_distance(end, me.position) > 0.35)
                };
                if me.wish == Vec3::ZERO || others.is_empty() || left == 0.0 {
                    me.wish
                } else {
                    steering::swerve(&me, others, left, has_room)
                }
            }
        };
        me.wish = yielding.unwrap_or(me.wish);
        unit.gait.yielding = me.wish;

        velocity =
            steering::keep_clear(&me, velocity, others, delta) + steering::part(&me, others, delta);
        let top_speed = unit
            .spec
            .profile
            .run_speed
            .max(unit.spec.profile.walk_speed);
        velocity = keep_on_ground(unit, velocity.clamp_length_max(top_speed), shared, delta);
        if steering::intrudes(&me, flat(velocity), others, delta) {
            velocity = Vec3::ZERO;
        }
        self.ask_for_way(&me, velocity, unit, now, delta);
        velocity
    }

    /// Once held up, either settles for where he is or asks those in front to give way.
    fn ask_for_way(&mut self, me: &Walker, velocity: Vec3, unit: &mut Unit, now: Time, delta: f32) {
        let in_front = |other: &&Walker| {
            other.is_ally_of(me)
                && me.gap_to(other) < IN_THE_WAY
                && (me.gap_to(other) < TOUCHING || me.wish.dot(other.position - me.position) > 0.0)
        };
        let mut blockers = self.neighbours.iter().filter(in_front).peekable();
        let is_held_up =
            blockers.peek().is_some() && velocity.dot(me.wish) < 0.4 * me.wish.length_squared();
        let gait = &mut unit.gait;
        gait.held_up = (gait.held_up + if is_held_up { delta } else { -delta / 2.0 })
            .clamp(0.0, 2.0 * HELD_UP_TIME);
        if !is_held_up || (gait.held_up < HELD_UP_TIME && !gait.is_giving_way()) {
            return;
        }
        gait.crowded_at = now;
        let is_close_enough = unit
            .navigator
            .destination
            .is_some_and(|goal| flat_distance(goal.position, me.position) < goal.slack + me.radius);
        if is_close_enough
            && !gait.is_giving_way()
            && blockers
                .clone()
                .all(|b| b.precedence.need < Need::Travelling)
        {
            return unit.navigator.end(Progress::Arrived, me.position, now);
        }
        let (Some(to), precedence) = (me.unit, me.precedence) else {
            return;
        };
        let asked_me = gait.giving_way.map(|way| way.to);
        let lessers =
            blockers.filter(|other| other.precedence <= precedence && other.unit != asked_me);
        // A request that is passed on expires with the first, or a ring of men could keep it alive.
        let until = gait
            .giving_way
            .map_or(after(GIVE_WAY_TIME, now), |way| way.until);
        let request = GivingWay {
            to,
            precedence,
            until,
        };
        self.requests
            .extend(lessers.filter_map(|other| Some((other.unit?, request))));
    }
}

/// Advances a unit along his path, and describes him to the rest of the crowd.
fn enter_unit(walker: &mut Walker, id: UnitId, unit: &mut Unit, shared: &mut Shared, delta: f32) {
    let gait = &mut unit.gait;
    walker.velocity = flat(gait.motion.velocity);
    (gait.wish, gait.motion.on_link) =
        match unit.navigator.stride(walker.position, delta, shared.now) {
            Stride::Walk(wish) => (wish, false),
            Stride::CrossLink(velocity) => (velocity, true),
            Stride::EnterLink { from, to } => {
                shared
                    .events
                    .push(Event::Unit(id, UnitEvent::LinkReached { from, to }));
                (Vec3::ZERO, true)
            }
        };
    if gait.motion.on_link {
        gait.motion.velocity = gait.wish;
    }
    let need = match unit
        .navigator
        .destination()
        .filter(|_| gait.wish != Vec3::ZERO)
    {
        None => Need::Standing,
        Some(goal) if goal.distance(walker.position) < SETTLING_DISTANCE => Need::Settling,
        Some(_) => Need::Travelling,
    };
    let way_left: f32 = unit
        .navigator
        .way_ahead(walker.position)
        .map(|(from, to)| from.distance(to))
        .sum();
    let own = Precedence {
        need,
        squad: Reverse(shared.chart.seniority_of_squad(id)),
        way_left: Reverse((way_left * 10.0) as u32),
        serial: Reverse(unit.serial),
    };
    walker.precedence = gait.giving_way.map_or(own, |way| way.precedence.max(own));
    // One who is giving way wishes whatever that took last step, so that those behind follow suit.
    walker.wish = if gait.is_giving_way() {
        gait.yielding
    } else {
        flat(gait.wish)
    };
    (walker.unit, walker.serial, walker.radius) =
        (Some(id), unit.serial, unit.spec.profile.personal_radius);
}

/// Bends a velocity to stay on the mesh, and gives it the mesh's slope.
fn keep_on_ground(unit: &Unit, velocity: Vec3, shared: &Shared, delta: f32) -> Vec3 {
    if velocity.length_squared() < 1e-6 {
        return Vec3::ZERO;
    }
    let (ground, layers) = (&shared.terrain.ground, unit.spec.navigation_layers);
    let (here, next) = (unit.pose.position, unit.pose.position + velocity * delta);
    let off_track = |position| unit.navigator.off_track(position);
    // The engine's path is right even where the copy has a gap, as between two regions.
    let is_own_wish = velocity.abs_diff_eq(unit.gait.wish, 1e-4);
    let is_on_path = is_own_wish && off_track(next) < 0.05;
    let footing = ground
        .footing(here, layers)
        .or_else(|| ground.nearest(here, BLIND_LEEWAY, layers));
    let Some(footing) = footing else {
        let strays = off_track(next) > BLIND_LEEWAY.max(off_track(here));
        return if strays && !is_own_wish {
            Vec3::ZERO
        } else {
            velocity
        };
    };
    let next = next.with_y(footing.y);
    match ground.footing(next, layers) {
        Some(surface) => velocity.with_y((surface.y - footing.y) / delta),
        None if is_on_path => velocity,
        None => {
            let edge = ground
                .nearest(next, velocity.length() * delta + BLIND_LEEWAY, layers)
                .unwrap_or(footing);
            ((edge - here.with_y(footing.y)) / delta).clamp_length_max(velocity.length())
        }
    }
}

fn turn(unit: &mut Unit, delta: f32) {
    let heading = flat(unit.gait.wish.lerp(unit.gait.motion.velocity, 0.5));
    let travelling =
        (heading.length() > 0.2 && !unit.gait.is_giving_way()).then(|| heading.normalize());
    let facing = unit.pose.facing;
    let angle = unit
        .intent
        .gaze
        .or(travelling)
        .map_or(0.0, |wanted| turn_between(facing, wanted));
    let limit = unit.spec.profile.turn_speed_degrees.to_radians() * delta;
    unit.gait.motion.facing = if angle.abs() < 1e-3 {
        facing
    } else {
        turned(facing, angle.clamp(-limit, limit))
    };
}
