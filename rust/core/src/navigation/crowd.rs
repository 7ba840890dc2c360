//! Turns every unit's path into this step's motion.
//!
//! Spacing uses the true positions of allies, and the believed ones of enemies in plain view.
//! It creates no belief.

use glam::Vec3;
use slotmap::SecondaryMap;

use super::gait::Gait;
use super::give_way::{self, Asker, GivingWay, Need, Precedence};
use super::walker::{Place, Walker};
use super::{Gaze, Navigation, Navigator, landing, lanes, momentum, steering, yielding};
use crate::agent::Agent;
use crate::base::geometry::{cheapest, flat, flat_distance};
use crate::base::grid::Grid;
use crate::perception::{Beliefs, Contact};
use crate::terrain::Bounds;
use crate::{Faction, TargetKind, Time, UnitEvent, UnitId};

const NEIGHBOURHOOD: f32 = 3.0;
/// With a wider gap than this, nobody can be in his way or pressed against him.
const WITHIN_REACH: f32 = 0.75;
/// He swerves only where the ground goes on this far.
const SWERVING_ROOM: f32 = 0.4;
/// He gives way to another soldier at this share of his running speed.
const YIELDING_PACE: f32 = 0.6;
/// Extra room for a body that we do not move. A player who stood pressed against a soldier could
/// not take the step that shows where he wants to go.
const PLAYERS_BERTH: f32 = 0.25;

/// Everyone who takes up room. In each step: [`begin`](Self::begin), add them all,
/// [`index`](Self::index), [`steer`](Self::steer) each who is [due](Self::next_due), and hand out
/// the [requests](Self::take_requests). It is kept between steps only so as to allocate nothing.
pub struct Crowd {
    delta: f32,
    /// A man's landing, if he has one, comes right after him.
    walkers: Vec<Walker>,
    indices: SecondaryMap<UnitId, u32>,
    /// Whether anyone is on a described link.
    has_crossers: bool,
    /// Those who choose a velocity in this step.
    due: Vec<UnitId>,
    grid: Grid<u32>,
    neighbours: Vec<Walker>,
    requests: Vec<(UnitId, GivingWay)>,
}

impl Default for Crowd {
    fn default() -> Self {
        Self {
            delta: 0.0,
            walkers: Vec::new(),
            indices: SecondaryMap::new(),
            has_crossers: false,
            due: Vec::new(),
            grid: Grid::new(NEIGHBOURHOOD),
            neighbours: Vec::new(),
            requests: Vec::new(),
        }
    }
}

impl Crowd {
    /// Starts a step of `delta` seconds.
    pub fn begin(&mut self, delta: f32) {
        self.delta = delta;
        self.walkers.clear();
        self.indices.clear();
        self.has_crossers = false;
    }

    /// Adds a body that we do not move, such as the player's.
    pub fn add_bystander(&mut self, faction: Faction, position: Vec3, velocity: Vec3) {
        let walker = Walker::bystander(faction, position, velocity);
        self.walkers.push(Walker {
            radius: walker.radius + PLAYERS_BERTH,
            ..walker
        });
    }

    /// Adds a soldier, who wants to face along `gaze`. Gives the event if he has reached a link.
    pub fn add_soldier(
        &mut self,
        me: Agent,
        navigation: &mut Navigation,
        gaze: Option<Gaze>,
    ) -> Option<UnitEvent> {
        let Navigation { navigator, gait } = navigation;
        let mut event = None;
        if gait.is_due(self.delta, me.now) {
            event = gait.follow_path(me, navigator, self.delta);
            gait.precedence = Precedence::of(me, navigator, gait);
            self.due.push(me.id);
        } else {
            gait.turn(me, gaze, self.delta);
        }
        self.indices.insert(me.id, self.walkers.len() as u32);
        let walker = Walker {
            unit: Some(me.id),
            place: match navigator.is_on_described_link() {
                true => Place::Link,
                false => Place::Ground,
            },
            precedence: gait.precedence,
            radius: me.profile.personal_radius,
            // One who is giving way shows where that takes him, so that others follow suit.
            wish: if gait.is_giving_way() {
                gait.yielding
            } else {
                flat(gait.wish)
            },
            ..Walker::bystander(me.faction(), me.position(), flat(gait.motion.velocity))
        };
        self.has_crossers |= walker.place == Place::Link;
        self.walkers.push(walker);
        self.walkers.extend(landing::of(&walker, navigator));
        event
    }

    pub fn index(&mut self) {
        let positions = self.walkers.iter().map(|walker| walker.position);
        self.grid.fill(positions.zip(0..));
    }

    pub fn next_due(&mut self) -> Option<UnitId> {
        self.due.pop()
    }

    /// Chooses the velocity that he keeps until he is next due.
    pub fn steer(
        &mut self,
        me: Agent,
        navigation: &mut Navigation,
        beliefs: &Beliefs,
        gaze: Option<Gaze>,
    ) {
        let span = navigation
            .gait
            .commit(me, &navigation.navigator, self.delta);
        if !navigation.gait.motion.on_link {
            let walker = self.gather_neighbours(me, beliefs);
            navigation.gait.motion.velocity = self.velocity(me, walker, navigation, span);
            navigation.gait.hasten_if_dodging(me.now);
        } else if navigation.navigator.is_on_described_link() {
            let walker = self.gather_neighbours(me, beliefs);
            let Navigation { navigator, gait } = navigation;
            let wanted = landing::approach(&walker, navigator, &self.neighbours, gait, span);
            gait.cross_at(me, wanted, span);
        }
        navigation.gait.turn(me, gaze, self.delta);
    }

    /// Who has been asked to give way, for [`Navigation::give_way`].
    pub fn take_requests(&mut self) -> impl Iterator<Item = (UnitId, GivingWay)> {
        self.requests.drain(..)
    }

    /// Gives the man himself.
    fn gather_neighbours(&mut self, me: Agent, beliefs: &Beliefs) -> Walker {
        let index = self.indices[me.id];
        let walker = self.walkers[index as usize];
        let reach = NEIGHBOURHOOD.max(3.0 * walker.radius);
        self.neighbours.clear();
        self.grid
            .visit_near(walker.position, reach, |_, &other_index| {
                let other = &self.walkers[other_index as usize];
                if other_index != index
                    && walker.shares_storey(other)
                    && !me.is_hostile_to(other.faction)
                {
                    self.neighbours.push(*other);
                }
            });
        let enemies = beliefs
            .contacts()
            .filter_map(|contact| enemy_in_view(contact, me.now));
        let is_near = |enemy: &Walker| {
            flat_distance(enemy.position, walker.position) <= reach && walker.shares_storey(enemy)
        };
        self.neighbours.extend(enemies.filter(is_near));
        walker
    }

    /// The velocity that he will keep for `span` seconds.
    fn velocity(
        &mut self,
        me: Agent,
        mut walker: Walker,
        navigation: &mut Navigation,
        span: f32,
    ) -> Vec3 {
        if me.soldier.is_stunned(me.now) {
            return Vec3::ZERO;
        }
        if self.has_crossers
            && let Some(crosser) = landing::obstructed_by(&walker, &mut self.neighbours)
        {
            give_way::clear_way_for(&crosser, &mut walker, &mut navigation.gait, me.now);
        }
        let parting = steering::part(&walker, me.soldier.serial, &self.neighbours, span);
        // Men who were spawned in a heap walk out through each other. Nobody in it could give way.
        if self
            .neighbours
            .iter()
            .any(|other| walker.is_heaped_with(other))
        {
            self.neighbours
                .retain(|other| other.unit.is_none() || other.is_enemy);
            navigation.gait.giving_way = None;
        }
        let Navigation { navigator, gait } = navigation;
        if let Some(request) = give_way::request_of_player(&walker, &self.neighbours, me.now) {
            (gait.giving_way, walker.precedence) = (Some(request), request.precedence);
        }
        let wanted = match self.yielding_velocity(me, &walker, gait) {
            Some(velocity) => {
                (gait.crowded_at, gait.yielding, walker.wish) = (me.now, velocity, velocity);
                velocity
            }
            None => {
                (gait.giving_way, gait.yielding, walker.wish) = (None, Vec3::ZERO, gait.wish);
                self.own_velocity(me, &mut walker, gait, navigator)
            }
        };
        let wanted = momentum::accelerate(me.profile, gait.motion.velocity, wanted, span);
        let reach = WITHIN_REACH.max(2.0 * span * wanted.length());
        self.neighbours
            .retain(|other| walker.is_within(other, reach));
        let others = self.neighbours.as_slice();
        let spaced = steering::keep_clear(&walker, wanted, others, span) + parting;
        let velocity = restrain(me, &walker, navigator, gait, spaced, others, span);
        if give_way::is_held_up(&walker, velocity, others, gait, span) {
            give_way::settle_or_ask(&walker, others, navigation, me.now, &mut self.requests);
        }
        velocity
    }

    /// How he must move for whoever asked him to give way, while that man still needs it.
    fn yielding_velocity(&self, me: Agent, walker: &Walker, gait: &Gait) -> Option<Vec3> {
        let request = gait.giving_way.filter(|request| me.now < request.until)?;
        let asker = match request.to {
            Asker::Unit(asker) => {
                let index = *self.indices.get(asker)? as usize;
                let landing = (self.walkers.get(index + 1)).filter(|it| it.place == Place::Landing);
                let asker = &self.walkers[index];
                landing.map_or(*asker, |landing| landing::lane(walker, asker, landing))
            }
            Asker::Player { heading } => {
                let player = cheapest(give_way::players(&self.neighbours), |player| {
                    walker.gap_to(player)
                })?;
                Walker {
                    wish: heading,
                    ..*player
                }
            }
        };
        let pace = if request.precedence.need == Need::MakingWay {
            1.0
        } else {
            YIELDING_PACE
        };
        let speed = me.profile.walk_speed.max(me.profile.run_speed * pace);
        Some(yielding::clear_the_lane(me, walker, &asker, &self.neighbours, gait.yielding)? * speed)
    }

    fn own_velocity(
        &self,
        me: Agent,
        walker: &mut Walker,
        gait: &mut Gait,
        navigator: &Navigator,
    ) -> Vec3 {
        if gait.is_crowded(me.now) && give_way::must_wait(walker, &self.neighbours, gait, me.now) {
            (gait.crowded_at, walker.wish) = (me.now, Vec3::ZERO);
        }
        match navigator.destination() {
            Some(goal) if walker.wish != Vec3::ZERO && !self.neighbours.is_empty() => {
                walker.wish = lanes::keep_right(me, walker, navigator);
                steering::swerve(
                    walker,
                    &self.neighbours,
                    goal.distance(walker.position),
                    |heading| me.has_room(heading, SWERVING_ROOM),
                )
            }
            _ => walker.wish,
        }
    }
}

/// As much of `wanted` as his legs, the ground, his bounds and his neighbours allow.
fn restrain(
    me: Agent,
    walker: &Walker,
    navigator: &Navigator,
    gait: &Gait,
    wanted: Vec3,
    others: &[Walker],
    span: f32,
) -> Vec3 {
    let wanted = wanted.clamp_length_max(me.profile.run_speed.max(me.profile.walk_speed));
    let velocity = gait.keep_on_ground(me, navigator, wanted, span);
    // Twice the stride, because a body may be a little off where it was sent.
    let trespass =
        |bounds: Bounds| bounds.trespass(walker.position, walker.position + velocity * 2.0 * span);
    let share = steering::safe_share(walker, flat(velocity), others, span);
    // He halts for someone in his way, unless halting has not helped or others are waiting for him.
    let edges_on = give_way::is_out_of_patience(gait) || walker.precedence.need > Need::Travelling;
    if (share < 1.0 && !edges_on) || me.bounds().and_then(trespass).is_some() {
        return Vec3::ZERO;
    }
    velocity * share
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
