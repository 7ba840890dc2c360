//! SquadAILink nodes, each of which describes the NavigationLink above it.

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{LinkId, LinkSpec, MovingGround, Simulation, Vec3};

use super::factions::Factions;
use crate::mistakes::{Mistake, Warnings};
use crate::settings::LinkConfig;
use crate::space::{Coordinates, LinkPlace};
use crate::{scene, tree};

/// What the simulation calls a SquadAILink.
pub fn link_id(node: InstanceId) -> LinkId {
    LinkId(node.to_i64().cast_unsigned())
}

pub fn link_node(link: LinkId) -> Option<InstanceId> {
    InstanceId::try_from_i64(link.0.cast_signed())
}

#[derive(Default)]
pub struct Links {
    /// Each one's NavigationLink, and its description apart from where it is.
    sources: IndexMap<InstanceId, (InstanceId, LinkSpec)>,
    /// What the simulation was last told.
    told: Vec<LinkSpec>,
    is_stale: bool,
    warnings: Warnings,
}

impl Links {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    pub fn read(&mut self, node: &Gd<Node>, config: LinkConfig, factions: &mut Factions) {
        let (id, warnings) = (node.instance_id(), &self.warnings);
        let Some(link) = scene::navigation_link_of(node) else {
            warnings.warn(id, Mistake::NoNavigationLink);
            return self.remove(id);
        };
        let kind = config.kind.unwrap_or_else(|| {
            warnings.warn(id, Mistake::UnknownConstant("kind"));
            "door".into()
        });
        let allowed = config.allowed_factions.iter();
        let spec = LinkSpec {
            id: link_id(id),
            kind,
            ends: [Vec3::ZERO; 2],
            reach: 0.0,
            locked: config.locked,
            factions: allowed.map(|name| factions.number(name)).collect(),
            capacity: warnings.within(id, "capacity", config.capacity as f32, (1.0, 1e3)) as u32,
            queue_distance: warnings.within(
                id,
                "queue_distance",
                config.queue_distance,
                (1.0, 10.0),
            ),
            scripted: config.scripted_crossing,
            retry_time: warnings.within(id, "retry_time", config.retry_time, (5.0, 1e6)),
        };
        self.sources.insert(id, (link.instance_id(), spec));
        self.is_stale = true;
    }

    pub fn remove(&mut self, id: InstanceId) {
        self.is_stale |= self.sources.shift_remove(&id).is_some();
    }

    pub fn note_moves(&mut self, ground: &MovingGround) {
        let mut ends = self.told.iter().flat_map(|link| link.ends);
        self.is_stale |= ends.any(|end| ground.shift_at(end).is_some());
    }

    /// Nothing announces that a link has moved, that a signal has no listener, or a bad bake.
    pub fn recheck(&mut self, coordinates: Coordinates, simulation: &Simulation) {
        self.is_stale = true;
        for (&id, (link, spec)) in self.sources.iter().filter(|(_, (_, spec))| spec.scripted) {
            if tree::live_node(id).is_some_and(|node| !node.has_connections("crossing_started"))
                && !simulation.crossing_units(spec.id).is_empty()
            {
                self.warnings.warn(id, Mistake::UnscriptedCrossing);
            }
            // Other kinds, such as a jump, may well be short cuts over open ground.
            let is_bypassed = |it: LinkPlace| simulation.is_straight_walk(it.ends, it.layers);
            if spec.kind == "door" && LinkPlace::of(*link, coordinates).is_some_and(is_bypassed) {
                self.warnings.warn(id, Mistake::UnbakedDoor);
            }
        }
    }

    pub fn sync(&mut self, coordinates: Coordinates, simulation: &mut Simulation) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let placed = |(link, spec): &(InstanceId, LinkSpec)| {
            let LinkPlace { ends, reach, .. } = LinkPlace::of(*link, coordinates)?;
            (ends.iter().all(|end| end.is_finite())).then(|| LinkSpec {
                ends,
                reach,
                ..spec.clone()
            })
        };
        let links: Vec<LinkSpec> = self.sources.values().filter_map(placed).collect();
        if links != self.told {
            simulation.set_links(&links);
            self.told = links;
        }
    }
}
