//! The true state of hiding places, evidence and alarms. Decision code sees only what is charted.

use glam::Vec3;

use crate::agent::Agent;
use crate::base::geometry::Cone;
use crate::perception::percept::{Find, Percept};
use crate::save::{placeless, section};
use crate::{BodyId, Fixture, FixtureId, FixtureKind, Line, Pose, SightQuery};

/// A line to evidence ends this far short of it and above it, since it may be solid or lie on the floor.
const CLEARANCE: f32 = 0.4;

#[derive(Default)]
pub struct Fixtures {
    all: Vec<Fixture>,
    /// The evidence that somebody has noticed.
    noticed: Vec<FixtureId>,
    /// Who has been pulled out of which hiding place, until the game lets him out.
    uncovered: Vec<(FixtureId, BodyId)>,
}

section! { Fixtures { noticed, uncovered; unsaved all } }
// The game says in each frame where one is.
placeless! { Fixture }

impl Fixtures {
    /// Evidence that goes away, and comes back, is new.
    pub fn set(&mut self, fixtures: &[Fixture]) {
        self.all = fixtures
            .iter()
            .filter(|it| it.pose.position.is_finite() && it.pose.facing.is_finite())
            .cloned()
            .collect();
        self.noticed
            .retain(|&id| self.all.iter().any(|it| it.id == id));
        let occupied: Vec<_> = self.occupied().collect();
        self.uncovered.retain(|pair| occupied.contains(pair));
    }

    pub fn charted(&self) -> Vec<Fixture> {
        self.all.iter().filter_map(Fixture::as_charted).collect()
    }

    pub fn get(&self, id: FixtureId) -> Option<&Fixture> {
        self.all.iter().find(|it| it.id == id)
    }

    pub fn hidden_bodies(&self) -> impl Iterator<Item = BodyId> {
        self.occupied()
            .filter(|pair| !self.uncovered.contains(pair))
            .map(|(_, body)| body)
    }

    /// Opens a hiding place, and gives whoever was in it.
    pub fn uncover(&mut self, id: FixtureId) -> Option<BodyId> {
        let pair = self
            .occupied()
            .find(|pair| pair.0 == id && !self.uncovered.contains(pair))?;
        self.uncovered.push(pair);
        Some(pair.1)
    }

    /// Says whether nobody had noticed this evidence before.
    pub fn claim_find(&mut self, id: FixtureId) -> bool {
        let is_new = self.get(id).is_some() && !self.noticed.contains(&id);
        self.noticed.extend(is_new.then_some(id));
        is_new
    }

    /// Gives each piece of evidence that he sees if its line is clear.
    pub fn look_for_evidence(
        &self,
        me: Agent,
        eye: Pose,
        mut ask: impl FnMut(Percept, SightQuery),
    ) {
        for fixture in &self.all {
            let (position, profile) = (fixture.pose.position, me.profile);
            if let FixtureKind::Evidence {
                weight,
                needs_fixing,
            } = fixture.kind
                && position.distance(eye.position) < fixture.reach.min(profile.sight_range)
                && fixture.concerns(me.faction())
                && !self.noticed.contains(&fixture.id)
                && Cone::new(me.soldier.eye_facing(), profile.peripheral_angle_degrees)
                    .contains(position - eye.position)
                && me
                    .common
                    .terrain
                    .territories
                    .clearness(eye.position, position)
                    > 0.5
            {
                let find = Find {
                    id: fixture.id,
                    position,
                    weight,
                    fix_time: needs_fixing.then_some(fixture.use_time),
                };
                let line = Line {
                    from: eye.position,
                    to: (position + Vec3::Y * CLEARANCE / 2.0)
                        .move_towards(eye.position, CLEARANCE),
                };
                ask(
                    Percept::Evidence(find),
                    SightQuery::new([line], None, me.position().y),
                );
            }
        }
    }

    fn occupied(&self) -> impl Iterator<Item = (FixtureId, BodyId)> {
        self.all.iter().filter_map(|fixture| match fixture.kind {
            FixtureKind::HidingPlace { occupant, .. } => Some((fixture.id, occupant?)),
            _ => None,
        })
    }
}
