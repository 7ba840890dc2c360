//! The true state of everything that can be perceived. Decision code never sees this.

use glam::Vec3;
use slotmap::SlotMap;

use crate::base::geometry::flat;
use crate::base::grid::Grid;
use crate::base::ids::{LONG_AGO, since};
use crate::perception::report::Target;
use crate::save::{Carrier, Carry, carry_field};
use crate::{BodyId, BodySpec, Faction, Pose, TargetKind, Time, UnitId};

/// For this long after a death it can be seen happening, even if the game has freed the body.
const FALL_TIME: f32 = 0.6;
/// A finder who dies this soon told nobody, so the corpse can be found again.
const TIME_TO_TELL: f32 = 1.0;
/// Anything quicker is a teleport, which says nothing about where he is heading.
const FASTEST_BELIEVABLE: f32 = 50.0;
const VELOCITY_SMOOTHING: f32 = 0.15;

pub struct Body {
    pub spec: BodySpec,
    pub pose: Pose,
    pub velocity: Vec3,
    pub driver: Option<UnitId>,
    /// Its height and visibility as its driver's stance and stealth leave them.
    pub height: f32,
    pub visibility: f32,
    /// Whether its driver is visibly alarmed.
    pub is_alarmed: bool,
    /// Whether its driver has ever fired or been hit.
    pub has_fought: bool,
    pub has_surrendered: bool,
    pub fired_at: Time,
    /// The direction of the last hit on it, and when that was.
    pub struck_from: Vec3,
    pub struck_at: Time,
    pub died_at: Option<Time>,
    /// Who found its corpse, and when.
    pub found: Option<(UnitId, Time)>,
    pub last_position: Vec3,
    pub(in crate::perception) removed: bool,
}

impl Body {
    pub fn is_alive(&self) -> bool {
        self.died_at.is_none()
    }

    pub fn is_falling(&self, now: Time) -> bool {
        self.died_at
            .is_some_and(|time| since(time, now) < FALL_TIME)
    }

    pub fn revive(&mut self) {
        (self.died_at, self.found) = (None, None);
    }

    pub fn as_target(&self, body: BodyId) -> Target {
        Target {
            body,
            faction: self.spec.faction,
            kind: self.spec.kind,
            facing: self.pose.facing,
            height: self.height,
            footprint: self.spec.footprint,
            priority: self.spec.priority,
        }
    }
}

/// Enough of a body to pass over most without fetching them.
#[derive(Clone, Copy)]
pub struct Figure {
    pub body: BodyId,
    pub driver: Option<UnitId>,
    pub faction: Faction,
    pub is_alive: bool,
    pub is_mobile: bool,
    pub is_alarmed: bool,
    pub has_fought: bool,
}

pub struct Bodies {
    bodies: SlotMap<BodyId, Body>,
    grid: Grid<Figure>,
    /// Whether the grid shows the bodies as they are.
    is_indexed: bool,
}

impl Default for Bodies {
    fn default() -> Self {
        Self {
            bodies: SlotMap::with_key(),
            grid: Grid::new(8.0),
            is_indexed: false,
        }
    }
}

impl Carry for Bodies {
    fn carry(&mut self, carrier: &mut Carrier) {
        let Self {
            bodies,
            grid: _,
            is_indexed,
        } = self;
        carry_field!(bodies, carrier);
        *is_indexed = false;
    }
}

impl Bodies {
    pub fn add(&mut self, spec: BodySpec, pose: Pose) -> BodyId {
        let id = self.bodies.insert(Body {
            pose: Pose::at(Vec3::ZERO),
            velocity: Vec3::ZERO,
            driver: None,
            height: spec.height,
            visibility: spec.visibility,
            is_alarmed: false,
            has_fought: false,
            has_surrendered: false,
            struck_from: Vec3::ZERO,
            struck_at: LONG_AGO,
            fired_at: LONG_AGO,
            died_at: None,
            found: None,
            last_position: pose.position,
            removed: false,
            spec,
        });
        self.set_pose(id, pose);
        id
    }

    pub fn remove(&mut self, id: BodyId, now: Time) {
        match self.get_mut(id) {
            Some(body) if body.is_falling(now) => body.removed = true,
            _ => drop(self.bodies.remove(id)),
        }
    }

    pub fn get(&self, id: BodyId) -> Option<&Body> {
        self.bodies.get(id)
    }

    pub fn get_mut(&mut self, id: BodyId) -> Option<&mut Body> {
        self.is_indexed = false;
        self.bodies.get_mut(id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        self.bodies.iter()
    }

    pub fn set_pose(&mut self, id: BodyId, pose: Pose) {
        if let Some(body) = self.get_mut(id).filter(|_| pose.position.is_finite()) {
            // Normalising twice can change the last bit, and then a loaded game would drift.
            let facing = flat(pose.facing);
            let is_unit = (facing.length_squared() - 1.0).abs() < 1e-6;
            let facing = if is_unit {
                facing
            } else {
                facing.normalize_or(body.pose.facing)
            };
            body.pose = Pose {
                position: pose.position,
                facing,
            };
        }
    }

    /// Measures velocities.
    pub fn advance(&mut self, delta: f32, now: Time) {
        self.bodies
            .retain(|_, body| !body.removed || body.is_falling(now));
        let blend = (delta / VELOCITY_SMOOTHING).min(1.0);
        for body in self.bodies.values_mut() {
            let moved = flat(body.pose.position - body.last_position) / delta;
            let believable = if moved.length() < FASTEST_BELIEVABLE {
                moved
            } else {
                Vec3::ZERO
            };
            body.velocity = body.velocity.lerp(believable, blend);
            body.last_position = body.pose.position;
            (body.height, body.visibility) = (body.spec.height, body.spec.visibility);
        }
        self.is_indexed = false;
    }

    /// Prepares for [`Self::visit_near`], if anything has changed.
    pub fn index(&mut self) {
        if std::mem::replace(&mut self.is_indexed, true) {
            return;
        }
        self.grid.fill(self.bodies.iter().map(|(id, body)| {
            let figure = Figure {
                body: id,
                driver: body.driver,
                faction: body.spec.faction,
                is_alive: body.is_alive(),
                is_mobile: body.spec.kind == TargetKind::Mobile,
                is_alarmed: body.is_alarmed,
                has_fought: body.has_fought,
            };
            (body.pose.position, figure)
        }));
    }

    pub fn visit_near(&self, centre: Vec3, radius: f32, visit: impl FnMut(Vec3, &Figure)) {
        debug_assert!(self.is_indexed);
        self.grid.visit_near(centre, radius, visit);
    }

    /// Before a load: what was dead stays so unless the save says otherwise, but it fell long ago.
    pub fn forget_history(&mut self) {
        self.is_indexed = false;
        self.bodies.retain(|_, body| !body.removed);
        for body in self.bodies.values_mut() {
            (body.fired_at, body.died_at, body.found) =
                (LONG_AGO, body.died_at.map(|_| LONG_AGO), None);
            body.struck_at = LONG_AGO;
        }
    }

    /// Gives the body, if it is alive to fire.
    pub fn note_shot(&mut self, id: BodyId, now: Time) -> Option<&Body> {
        let body = self.bodies.get_mut(id).filter(|body| body.is_alive())?;
        body.fired_at = now;
        Some(body)
    }

    /// Says whether `finder` is the first to find this corpse.
    pub fn claim_find(&mut self, id: BodyId, finder: UnitId, now: Time) -> bool {
        let unfound = self.bodies.get_mut(id).filter(|body| body.found.is_none());
        unfound
            .map(|body| body.found = Some((finder, now)))
            .is_some()
    }

    pub fn undo_untold_finds(&mut self, finder: UnitId, now: Time) {
        for body in self.bodies.values_mut() {
            body.found
                .take_if(|&mut (by, time)| by == finder && since(time, now) < TIME_TO_TELL);
        }
    }
}
