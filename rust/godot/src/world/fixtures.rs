//! Hiding places, evidence, alarms and pastimes, which move with their bodies.

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{Fixture, FixtureEvent, FixtureId, FixtureKind, Pose, Simulation, Vec3};

use super::bodies::Bodies;
use super::factions::Factions;
use crate::mistakes::{Mistake, Warnings};
use crate::settings::FixtureConfig;
use crate::space::Space;
use crate::{scene, tree};

/// No hiding place reaches this far, in metres.
const AWAY: f32 = 8.0;
/// A game may name the occupant a little before it moves him.
const FRAMES_TO_GET_IN: u64 = 60;

struct Source {
    body: InstanceId,
    /// Its occupant or its partner.
    other: Option<InstanceId>,
    /// As the simulation was last told of it.
    fixture: Fixture,
    is_placed: bool,
    /// For how long its occupant has been somewhere else.
    frames_away: u64,
}

#[derive(Default)]
pub struct Fixtures {
    sources: IndexMap<InstanceId, Source>,
    is_stale: bool,
    warnings: Warnings,
}

/// Saves know a fixture by this, so it comes from the node's path.
fn id_of(node: &Gd<Node>) -> FixtureId {
    let digest = GString::from(&node.get_path()).md5_buffer();
    FixtureId(digest.decode_u64(0).unwrap_or_default())
}

impl Fixtures {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    pub fn read(&mut self, node: &Gd<Node>, config: &FixtureConfig, factions: &mut Factions) {
        let id = node.instance_id();
        let Some(body) =
            scene::marked_body(node, config.body, &self.warnings).filter(|_| config.enabled)
        else {
            return self.remove(id);
        };
        let within = |property, value, most| self.warnings.within(id, property, value, (0.0, most));
        let mut kind = config.kind;
        match &mut kind {
            FixtureKind::HidingPlace { search_chance, .. } => {
                *search_chance = within("search_chance", *search_chance, 1.0)
            }
            FixtureKind::Evidence { weight, .. } => *weight = within("weight", *weight, 100.0),
            FixtureKind::Alarm { siren_radius, .. } => {
                *siren_radius = within("siren_radius", *siren_radius, 1e4)
            }
            FixtureKind::Pastime { cooldown, .. } => {
                *cooldown = within("cooldown", *cooldown, 3600.0);
                if config
                    .other
                    .and_then(tree::node)
                    .is_some_and(|it| it == *node || !it.is_class("SquadAIPastime"))
                {
                    self.warnings.warn(id, Mistake::NotAPartner);
                }
            }
        }
        let fixture = Fixture {
            id: id_of(node),
            name: body.get_name().to_string(),
            pose: Pose::at(Vec3::ZERO),
            faction: factions.number_if_named(&config.faction),
            reach: within("reach", config.reach, 1e4),
            use_time: within("use_time", config.use_time, 1e6),
            kind,
        };
        let other = config.other.filter(|&other| other != id);
        self.sources.insert(
            id,
            Source {
                body: body.instance_id(),
                other,
                fixture,
                is_placed: false,
                frames_away: 0,
            },
        );
        self.is_stale = true;
    }

    pub fn remove(&mut self, id: InstanceId) {
        self.is_stale |= self.sources.shift_remove(&id).is_some();
    }

    pub fn node_of(&self, id: FixtureId) -> Option<InstanceId> {
        self.sources
            .iter()
            .find(|(_, it)| it.fixture.id == id)
            .map(|(&node, _)| node)
    }

    /// Makes a node agree with what a soldier has done to it.
    pub fn follow(&self, id: FixtureId, event: FixtureEvent) {
        let Some(mut node) = self.node_of(id).and_then(tree::live_node) else {
            return;
        };
        match event {
            FixtureEvent::Uncovered(_) => node.set("occupant", &Variant::nil()),
            FixtureEvent::Fixed => node.set("enabled", &false.to_variant()),
            FixtureEvent::OutOfReach => self
                .warnings
                .warn(node.instance_id(), Mistake::FixtureOutOfReach),
            _ => {}
        }
    }

    pub fn sync(&mut self, space: &dyn Space, bodies: &Bodies, simulation: &mut Simulation) {
        for (&id, source) in &mut self.sources {
            let before = (source.is_placed, source.fixture.pose, source.fixture.kind);
            let pose = space.finite_pose(source.body);
            (source.is_placed, source.fixture.pose) = (pose.is_some(), pose.unwrap_or(before.1));
            if let FixtureKind::HidingPlace { occupant, .. } = &mut source.fixture.kind {
                *occupant = source.other.and_then(|node| bodies.find(node));
                let is_away =
                    |body: Pose| body.position.distance(source.fixture.pose.position) > AWAY;
                if source.is_placed
                    && occupant
                        .and_then(|body| bodies.pose(body))
                        .is_some_and(is_away)
                {
                    source.frames_away += 1;
                    if source.frames_away == FRAMES_TO_GET_IN {
                        self.warnings.warn(id, Mistake::OccupantAway);
                    }
                } else {
                    source.frames_away = 0;
                }
                let is_stranger = |node: Gd<Node>| {
                    !tree::descendants(&node)
                        .chain([node.clone()])
                        .any(|it| scene::is_target(&it))
                        && scene::rank_for(&node).is_none()
                };
                if occupant.is_none()
                    && source
                        .other
                        .and_then(tree::live_node)
                        .is_some_and(is_stranger)
                {
                    self.warnings.warn(id, Mistake::NotAnOccupant);
                }
            }
            self.is_stale |= before != (source.is_placed, source.fixture.pose, source.fixture.kind);
        }
        if std::mem::take(&mut self.is_stale) {
            let placed = self.sources.iter().filter(|(_, source)| source.is_placed);
            simulation.set_fixtures(&Vec::from_iter(
                placed.map(|(&id, source)| self.describe(id, source)),
            ));
        }
    }

    /// Either of two pastimes may name the other.
    fn describe(&self, id: InstanceId, source: &Source) -> Fixture {
        let mut fixture = source.fixture.clone();
        if let FixtureKind::Pastime { partner, .. } = &mut fixture.kind {
            let named = source.other.and_then(|other| self.sources.get(&other));
            *partner = named
                .or_else(|| self.sources.values().find(|it| it.other == Some(id)))
                .map(|it| it.fixture.id);
        }
        fixture
    }
}
