//! The areas that are soldiers' zones, are forbidden, or conceal. They move with their nodes.

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{Faction, Pose, Simulation, Territory, TerritoryId};

use super::factions::Factions;
use crate::dimension::Dimension;
use crate::mistakes::{Mistake, Warnings};
use crate::property::Assignment;
use crate::settings::{ConcealmentConfig, ForbiddenAreaConfig};
use crate::space::Space;
use crate::{scene, tree};

struct Source {
    area: InstanceId,
    forbidden_to: Option<Vec<Faction>>,
    haze: Option<f32>,
    /// Where the area stood when its shapes were last read.
    pose: Option<Pose>,
}

#[derive(Default)]
pub struct Territories {
    /// A zone is listed under its area, and any other under the node that describes it.
    sources: IndexMap<InstanceId, Source>,
    is_stale: bool,
    /// What the simulation was last told.
    told: Vec<Territory>,
    warnings: Warnings,
}

fn id_of(node: InstanceId) -> TerritoryId {
    TerritoryId(node.to_i64().cast_unsigned())
}

impl Territories {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    /// The territory that a rank's `zone_area` names.
    pub fn zone(
        &mut self,
        rank: InstanceId,
        zone: Assignment,
        space: &dyn Space,
    ) -> Option<TerritoryId> {
        let (node, dimension) = (zone.node()?, space.coordinates().dimension);
        if !scene::is_area(&node) || Dimension::of(&node) != Some(dimension) {
            self.warnings.warn(rank, Mistake::NotAnArea(dimension));
            return None;
        }
        let area = node.instance_id();
        if !self.sources.contains_key(&area) {
            self.insert(area, area, None, None);
        }
        Some(id_of(area))
    }

    pub fn read_forbidden(
        &mut self,
        node: &Gd<Node>,
        config: &ForbiddenAreaConfig,
        space: &dyn Space,
        factions: &mut Factions,
    ) {
        let barred = config
            .factions
            .iter()
            .map(|name| factions.number(name))
            .collect();
        match self
            .area_of(node, config.area, space)
            .filter(|_| config.enabled)
        {
            Some(area) => self.insert(node.instance_id(), area, Some(barred), None),
            None => self.remove(node.instance_id()),
        }
    }

    pub fn read_concealment(
        &mut self,
        node: &Gd<Node>,
        config: &ConcealmentConfig,
        space: &dyn Space,
    ) {
        let id = node.instance_id();
        let half_depth = self
            .warnings
            .within(id, "half_depth", config.half_depth, (0.01, 1e4));
        match self
            .area_of(node, config.area, space)
            .filter(|_| config.enabled)
        {
            Some(area) => self.insert(id, area, None, Some(half_depth)),
            None => self.remove(id),
        }
    }

    fn area_of(&self, node: &Gd<Node>, area: Assignment, space: &dyn Space) -> Option<InstanceId> {
        let area = scene::area_of(node, area);
        if area.is_none() {
            self.warnings.warn(
                node.instance_id(),
                Mistake::NoArea(space.coordinates().dimension),
            );
        }
        area.map(|area| area.instance_id())
    }

    fn insert(
        &mut self,
        id: InstanceId,
        area: InstanceId,
        forbidden_to: Option<Vec<Faction>>,
        haze: Option<f32>,
    ) {
        self.sources.insert(
            id,
            Source {
                area,
                forbidden_to,
                haze,
                pose: None,
            },
        );
        self.is_stale = true;
    }

    pub fn remove(&mut self, id: InstanceId) {
        self.is_stale |= self.sources.shift_remove(&id).is_some();
    }

    /// Nothing announces a change to an area's shapes.
    pub fn recheck(&mut self) {
        self.is_stale |= !self.sources.is_empty();
        self.sources.retain(|id, _| id.lookup_validity());
    }

    pub fn sync(&mut self, space: &dyn Space, simulation: &mut Simulation) {
        for source in self.sources.values_mut() {
            let pose = space.finite_pose(source.area);
            self.is_stale |= std::mem::replace(&mut source.pose, pose) != pose;
        }
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let describe = |(&id, source): (&InstanceId, &Source)| {
            let volume = space.volume(&tree::live_node(source.area)?);
            if volume.is_none() {
                self.warnings.warn(
                    source.area,
                    Mistake::HollowArea(space.coordinates().dimension),
                );
            }
            Some(Territory {
                id: id_of(id),
                zones: volume?.zones,
                forbidden_to: source.forbidden_to.clone(),
                haze: source.haze,
            })
        };
        let territories: Vec<Territory> = self.sources.iter().filter_map(describe).collect();
        if territories != self.told {
            simulation.set_territories(&territories);
            self.told = territories;
        }
    }
}
