//! Turns every unit's path into this step's motion.
//!
//! Spacing uses the true positions of allies, and the believed ones of enemies in plain view.
//! It creates no belief.

use glam::Vec3;
use slotmap::SecondaryMap;

use super::give_way::{self, Asker, GivingWay, Need, Precedence};
use super::walker::Walker;
use super::{gait, steering};
use crate::geometry::{cheapest, flat, flat_distance};
use crate::grid::Grid;
use crate::knowledge::Contact;
use crate::mind::Shared;
use crate::senses::Bodies;
use crate::unit::{Unit, Units};
use crate::{Event, TargetKind, Time, UnitId};

const NEIGHBOURHOOD: f32 = 3.0;
/// With a wider gap than this, nobody can be in his way or pressed against him.
const WITHIN_REACH: f32 = 0.75;
/// He swerves only where the ground goes on this far.
const SWERVING_ROOM: f32 = 0.4;
/// He gives way at this share of his running speed.
const YIELDING_PACE: f32 = 0.6;

/// Extra room for a body that we do not move. A player who stood pressed against a soldier could
/// not take the step that shows where he wants to go.
const PLAYERS_BERTH: f32 = 0.25;

/// Scratch space, kept so that a step allocates nothing.
pub struct Crowd {
    walkers: Vec<Walker>,
    indices: SecondaryMap<UnitId, u32>,
    /// Those who choose a velocity in this step.
    due: Vec<UnitId>,
    grid: Grid<u32>,
    neighbours: Vec<Walker>,
    requests: Vec<(UnitId, GivingWay)>,
}

impl Default for Crowd {
    fn default() -> Self {
        Self {
            walkers: Vec::new(),
            indices: SecondaryMap::new(),
            due: Vec::new(),
            grid: Grid::new(NEIGHBOURHOOD),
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
        while let Some(id) = self.due.pop() {
            let (unit, index) = (&mut units[id], self.indices[id]);
            let span = gait::commit(unit, delta, shared.now);
            if !unit.gait.motion.on_link {
                self.gather_neighbours(index, unit, shared);
                let me = self.walkers[index as usize];
                unit.gait.motion.velocity = self.steer(me, unit, shared, span);
                gait::hasten_if_dodging(&mut unit.gait, shared.now);
            }
            gait::turn(unit, delta);
        }
        for (id, request) in self.requests.drain(..) {
            let giving_way = &mut units[id].gait.giving_way;
            if giving_way.is_none_or(|present| present.precedence <= request.precedence) {
                *giving_way = Some(request);
            }
        }
    }

    /// Lists everyone who takes up room, and those of them who are due to steer.
    fn muster(&mut self, units: &mut Units, bodies: &Bodies, shared: &mut Shared, delta: f32) {
        self.walkers.clear();
        self.indices.clear();
        for (_, body) in bodies.iter() {
            if !body.is_alive() || body.spec.kind != TargetKind::Mobile {
                continue;
            }
            let mut walker =
                Walker::bystander(body.spec.faction, body.pose.position, body.velocity);
            if let Some(id) = body.driver
                && let Some(unit) = units.get_mut(id).filter(|unit| unit.is_afield())
            {
                if unit.gait.is_due(delta, shared.now) {
                    let event = gait::follow_path(unit, delta, shared.now);
                    (shared.events).extend(event.map(|event| Event::Unit(id, event)));
                    let squad = shared.chart.seniority_of_squad(id);
                    unit.gait.precedence = Precedence::of(unit, squad);
                    self.due.push(id);
                } else {
                    gait::turn(unit, delta);
                }
                let gait = &unit.gait;
                walker = Walker {
                    unit: Some(id),
                    precedence: gait.precedence,
                    radius: unit.spec.profile.personal_radius,
                    velocity: flat(gait.motion.velocity),
                    // One who is giving way shows where that takes him, so that others follow suit.
                    wish: if gait.is_giving_way() {
                        gait.yielding
                    } else {
                        flat(gait.wish)
                    },
                    ..walker
                };
                self.indices.insert(id, self.walkers.len() as u32);
            } else {
                walker.radius += PLAYERS_BERTH;
            }
            self.walkers.push(walker);
        }
        let positions = self.walkers.iter().map(|walker| walker.position);
        self.grid.fill(positions.zip(0..));
    }

    fn gather_neighbours(&mut self, index: u32, unit: &Unit, shared: &Shared) {
        let me = &self.walkers[index as usize];
        let reach = NEIGHBOURHOOD.max(3.0 * me.radius);
        self.neighbours.clear();
        self.grid.visit_near(me.position, reach, |_, &other_index| {
            let other = &self.walkers[other_index as usize];
            if other_index != index
                && me.shares_storey(other)
                && !shared.factions.are_hostile(me.faction, other.faction)
            {
                self.neighbours.push(*other);
            }
        });
        let enemies = unit
            .beliefs
            .contacts()
            .filter_map(|contact| enemy_in_view(contact, shared.now));
        let is_near = |enemy: &Walker| {
            flat_distance(enemy.position, me.position) <= reach && me.shares_storey(enemy)
        };
        self.neighbours.extend(enemies.filter(is_near));
    }

    /// The velocity that he will keep for `span` seconds.
    fn steer(&mut self, mut me: Walker, unit: &mut Unit, shared: &Shared, span: f32) -> Vec3 {
        if let Some(request) = give_way::request_of_player(&me, &self.neighbours, shared.now) {
            (unit.gait.giving_way, me.precedence) = (Some(request), request.precedence);
        }
        let wanted = match self.yielding_velocity(&me, unit, shared) {
            Some(velocity) => {
                unit.gait.crowded_at = shared.now;
                unit.gait.yielding = velocity;
                me.wish = velocity;
                velocity
            }
            None => {
                unit.gait.giving_way = None;
                unit.gait.yielding = Vec3::ZERO;
                me.wish = unit.gait.wish;
                self.own_velocity(&mut me, unit, shared)
            }
        };
        self.neighbours
            .retain(|other| me.is_within(other, WITHIN_REACH.max(2.0 * span * wanted.length())));
        let (others, profile) = (self.neighbours.as_slice(), &unit.spec.profile);
        let spaced = steering::keep_clear(&me, wanted, others, span)
            + steering::part(&me, unit.serial, others, span);
        let spaced = spaced.clamp_length_max(profile.run_speed.max(profile.walk_speed));
        let mut velocity = gait::keep_on_ground(unit, spaced, &shared.terrain.ground, span);
        if steering::intrudes(&me, flat(velocity), others, span) {
            velocity = Vec3::ZERO;
        }
        if give_way::is_held_up(&me, velocity, others, &mut unit.gait, span) {
            give_way::settle_or_ask(&me, others, unit, shared.now, &mut self.requests);
        }
        velocity
    }

    /// How he must move for whoever asked him to give way, while that man still needs it.
    fn yielding_velocity(&self, me: &Walker, unit: &Unit, shared: &Shared) -> Option<Vec3> {
        let way = unit.gait.giving_way.filter(|way| shared.now < way.until)?;
        let asker = &match way.to {
            Asker::Unit(asker) => self.walkers[*self.indices.get(asker)? as usize],
            Asker::Player { heading } => Walker {
                wish: heading,
                ..*cheapest(give_way::players(&self.neighbours), |player| {
                    me.gap_to(player)
                })?
            },
        };
        let profile = &unit.spec.profile;
        let pace = if way.precedence.need == Need::MakingWay {
            1.0
        } else {
            YIELDING_PACE
        };
        let speed = profile.walk_speed.max(profile.run_speed * pace);
        give_way::clear_the_lane(me, asker, &self.neighbours, speed, |step| {
            walk(unit, step, shared)
        })
    }

    fn own_velocity(&self, me: &mut Walker, unit: &mut Unit, shared: &Shared) -> Vec3 {
        if unit.gait.is_crowded(shared.now) && give_way::must_wait(me, &self.neighbours) {
            unit.gait.crowded_at = shared.now;
            me.wish = Vec3::ZERO;
        }
        let has_room = |heading: Vec3| {
            let end = walk(unit, heading * SWERVING_ROOM, shared);
            end.is_none_or(|end| flat_distance(end, me.position) > 0.9 * SWERVING_ROOM)
        };
        match unit.navigator.destination() {
            Some(goal) if me.wish != Vec3::ZERO && !self.neighbours.is_empty() => {
                steering::swerve(me, &self.neighbours, goal.distance(me.position), has_room)
            }
            _ => me.wish,
        }
    }
}

/// How far a step gets him, or `None` if the ground is unknown.
fn walk(unit: &Unit, step: Vec3, shared: &Shared) -> Option<Vec3> {
    let (here, layers) = (unit.pose.position, unit.spec.navigation_layers);
    shared.terrain.ground.walk(here, here + step, layers)
}

fn enemy_in_view(contact: &Contact, now: Time) -> Option<Walker> {
    let target = contact.report.target.filter(|_| contact.is_visible(now))?;
    let believed = Walker::bystander(
        target.faction,
        contact.expected_position(now),
        contact.report.velocity,
    );
    (target.kind == TargetKind::Mobile).then_some(Walker {
        is_enemy: true,
        ..believed
    })
}
