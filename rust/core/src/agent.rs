//! What every layer may read: who one soldier is, and what all soldiers know.
//!
//! Neither holds a body or another soldier, so neither tells where a target truly is.

use glam::Vec3;

use crate::base::geometry;
use crate::base::geometry::{flat, flat_distance};
use crate::base::ids::{SquadId, after, since};
use crate::organisation::{Chart, Factions, Squad};
use crate::terrain::{Bounds, Ground, Terrain};
use crate::{Doctrine, Faction, Pose, Profile, Rank, Settings, Time, UnitId, UnitSpec};

/// Common knowledge: the clock, the map and the order of battle.
#[derive(Default)]
pub struct Common {
    pub now: Time,
    pub settings: Settings,
    pub factions: Factions,
    pub terrain: Terrain,
    pub chart: Chart,
}

/// What the game says about one soldier. Only the simulation writes it.
pub struct Soldier {
    pub spec: UnitSpec,
    /// His place in the order of joining, which staggers his timers.
    pub serial: u32,
    pub alive: bool,
    /// Whether he is only out cold, though not `alive`. Nobody else can tell.
    pub knocked_out: bool,
    pub stunned_until: Time,
    pub pose: Pose,
    /// Where his eyes are and which way they look, if the game says.
    pub eye: Option<Pose>,
}

impl Soldier {
    /// Whether he is alive and ours to control.
    pub fn is_active(&self) -> bool {
        self.alive && self.spec.enabled
    }

    /// Whether he is active and on the map, where he can sense and move.
    pub fn is_afield(&self) -> bool {
        self.is_active() && self.has_body()
    }

    pub fn is_stunned(&self, now: Time) -> bool {
        now < self.stunned_until
    }

    pub fn has_body(&self) -> bool {
        self.spec.body.is_some()
    }

    /// The level direction that he looks and aims in.
    pub fn eye_facing(&self) -> Vec3 {
        let level = self.eye.and_then(|eye| flat(eye.facing).try_normalize());
        level.unwrap_or(self.pose.facing)
    }
}

/// One soldier's read-only view of himself and of common knowledge.
#[derive(Clone, Copy)]
pub struct Agent<'a> {
    pub id: UnitId,
    pub soldier: &'a Soldier,
    pub profile: &'a Profile,
    pub common: &'a Common,
    pub now: Time,
}

impl<'a> Agent<'a> {
    pub fn new(id: UnitId, soldier: &'a Soldier, common: &'a Common) -> Self {
        Self {
            id,
            soldier,
            profile: &soldier.spec.profile,
            common,
            now: common.now,
        }
    }

    /// Seconds from `then` to now.
    pub fn since(&self, then: Time) -> f32 {
        since(then, self.now)
    }

    /// The time `seconds` from now.
    pub fn after(&self, seconds: f32) -> Time {
        after(seconds, self.now)
    }

    /// A gap between two thinks that is longer than this means that he was doing something else.
    pub fn longest_think_gap(&self) -> f32 {
        2.0 * self.common.settings.think_interval + 0.2
    }

    pub fn position(&self) -> Vec3 {
        self.soldier.pose.position
    }

    pub fn facing(&self) -> Vec3 {
        self.soldier.pose.facing
    }

    pub fn ground(&self) -> &'a Ground {
        &self.common.terrain.ground
    }

    pub fn doctrine(&self) -> &'a Doctrine {
        &self.soldier.spec.doctrine
    }

    /// His zone and the ground that is forbidden to him, if there is either.
    pub fn bounds(&self) -> Option<Bounds<'a>> {
        let territories = &self.common.terrain.territories;
        territories.bounds(self.doctrine().zone, self.faction())
    }

    pub fn is_in_bounds(&self, place: Vec3) -> bool {
        self.bounds().is_none_or(|bounds| bounds.allows(place))
    }

    /// The nearest place to `goal` that his bounds allow.
    pub fn within_bounds(&self, goal: Vec3) -> Vec3 {
        let nearest =
            |bounds: Bounds| bounds.nearest(goal, self.position(), self.ground(), self.layers());
        self.bounds().map_or(goal, nearest)
    }

    /// The navigation layers that he may walk on.
    pub fn layers(&self) -> u32 {
        self.soldier.spec.navigation_layers
    }

    /// A place to stand near `centre + offset`, on the same side of any wall as `centre`.
    pub fn beside(&self, centre: Vec3, offset: Vec3) -> Vec3 {
        self.ground().beside(centre, offset, self.layers())
    }

    /// The offset of the `index`th of a crowd who stand round a place.
    pub fn crowd_offset(&self, place: Vec3, index: usize, spacing: f32) -> Vec3 {
        self.ground()
            .orient(place, geometry::crowd_offset(index, spacing))
    }

    /// How far a step gets him, or `None` if the ground is unknown.
    pub fn walk(&self, step: Vec3) -> Option<Vec3> {
        self.ground()
            .walk(self.position(), self.position() + step, self.layers())
    }

    /// How many of `metres` he can walk along `heading`. Unknown ground counts as open.
    pub fn room(&self, heading: Vec3, metres: f32) -> f32 {
        (self.walk(heading * metres)).map_or(metres, |end| flat_distance(end, self.position()))
    }

    /// Whether he can walk nearly all of `metres` along `heading`.
    pub fn has_room(&self, heading: Vec3, metres: f32) -> bool {
        self.room(heading, metres) > 0.9 * metres
    }

    /// How far the navigation mesh floats above his feet.
    pub fn mesh_float(&self) -> f32 {
        let here = self.position();
        let footing = self.ground().footing(here, self.layers());
        footing.map_or(0.0, |footing| footing.y - here.y)
    }

    /// How far a point is above the floor beneath it, if there is one.
    pub fn elevation_of(&self, point: Vec3) -> Option<f32> {
        self.ground().elevation_of(point, || self.mesh_float())
    }

    pub fn faction(&self) -> Faction {
        self.soldier.spec.faction
    }

    pub fn is_hostile_to(&self, faction: Faction) -> bool {
        self.common.factions.are_hostile(self.faction(), faction)
    }

    pub fn chart(&self) -> &'a Chart {
        &self.common.chart
    }

    pub fn squad_id(&self) -> Option<SquadId> {
        self.chart().squad_id(self.id)
    }

    pub fn squad(&self) -> Option<&'a Squad> {
        self.chart().squad_of(self.id)
    }

    pub fn is_squadmate(&self, other: UnitId) -> bool {
        self.chart().are_squadmates(self.id, other)
    }

    /// Who leads his squad on paper. That man may be dead without anyone knowing.
    pub fn appointed_leader(&self) -> Option<UnitId> {
        self.squad()?.leader
    }

    pub fn is_officer(&self) -> bool {
        self.appointed_leader() == Some(self.id)
    }

    /// Whether he is a commander with squads to send in his place.
    pub fn stays_in_command(&self) -> bool {
        let led = self.chart().squad_led_by(self.id);
        led.is_some_and(|squad| squad.rank == Rank::Commander && !squad.children.is_empty())
    }

    /// Whether he is a private who stands sentry while his squad comes and goes.
    pub fn is_sentry(&self) -> bool {
        self.soldier.spec.stay_at_post && !self.is_officer()
    }

    pub fn squad_keeps_post(&self) -> bool {
        self.squad().is_some_and(|squad| squad.stay_at_post)
    }

    /// Whether he is a private with a route of his own, apart from his squad's.
    pub fn has_own_route(&self) -> bool {
        let founded_squad = || self.squad().is_some_and(|squad| squad.founder == self.id);
        !self.soldier.spec.route.waypoints.is_empty() && !founded_squad() && !self.is_officer()
    }
}
