//! Describes a rank to the simulation, from his settings and what he inherits.

use std::collections::HashMap;

use godot::prelude::*;
use squad_ai_core::{BodySpec, Doctrine, Formation, MovingGround, ObjectiveId, Route, UnitSpec};

use super::profiles::Profiles;
use super::roster::Soldier;
use crate::mistakes::{Mistake, Warnings};
use crate::property::Assignment;
use crate::settings::{DoctrineConfig, Inherited, SoldierConfig};
use crate::space::{RouteCopy, Space};
use crate::world::bodies::{BodySettings, Upright};
use crate::world::factions::Factions;

/// What is kept of one soldier's last description.
#[derive(Default)]
struct Memory {
    patrol_route: RouteCopy,
    objective_route: RouteCopy,
    /// The objective that he was last given, and the assignment that named it.
    objective: Option<(Assignment, ObjectiveId)>,
}

impl Memory {
    fn forget_routes(&mut self) {
        (self.patrol_route, self.objective_route) = Default::default();
    }
}

#[derive(Default)]
pub struct UnitSpecs {
    memories: HashMap<InstanceId, Memory>,
    profiles: Profiles,
    warnings: Warnings,
}

impl UnitSpecs {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            warnings: warnings.clone(),
            ..Self::default()
        }
    }

    /// Reads the routes that have been assigned since the last call. Gives false if one of them
    /// has no waypoints yet.
    pub fn read_routes(
        &mut self,
        id: InstanceId,
        config: &SoldierConfig,
        inherited: &Inherited,
        space: &dyn Space,
    ) -> bool {
        let memory = self.memories.entry(id).or_default();
        let read = |property, source: Assignment, copy: &mut RouteCopy| {
            let is_read = copy.follow(source, space, &self.warnings);
            if !is_read {
                let mistake = Mistake::EmptyRoute(property, space.coordinates().dimension);
                self.warnings.warn(source.id.unwrap_or(id), mistake);
            }
            is_read
        };
        read(
            "patrol_route",
            config.patrol_route,
            &mut memory.patrol_route,
        ) & read(
            "objective_route",
            inherited.objective_route,
            &mut memory.objective_route,
        )
    }

    /// His unit's description, which has no body yet.
    pub fn describe(
        &mut self,
        node: &Gd<Node>,
        body: Option<&Gd<Node>>,
        soldier: &Soldier,
        inherited: &Inherited,
        objective: Option<ObjectiveId>,
        factions: &mut Factions,
    ) -> UnitSpec {
        let (id, config) = (node.instance_id(), soldier.config());
        let memory = self.memories.entry(id).or_default();
        // One that is freed stays in his description, so that he goes on to those after it.
        let last = (memory.objective).filter(|(named, _)| *named == inherited.objective);
        memory.objective = objective.map(|it| (inherited.objective, it)).or(last);

        let wait = (self.warnings).within(id, "patrol_wait", config.patrol_wait, (0.0, 86_400.0));
        let name = match body.filter(|body| body.is_ancestor_of(node)) {
            _ if !config.callsign.is_empty() => config.callsign.to_string(),
            Some(body) => body.get_name().to_string(),
            None => node.get_name().to_string(),
        };
        UnitSpec {
            name,
            rank: config.rank,
            body: None,
            faction: factions.number(&inherited.faction_or_default()),
            profile: (self.profiles).get(inherited.profile.as_ref(), &self.warnings),
            route: Route {
                waypoints: memory.patrol_route.waypoints(wait),
                back_and_forth: config.back_and_forth,
            },
            objective: memory.objective.map(|(_, objective)| objective),
            objective_route: memory.objective_route.positions(),
            stay_at_post: config.stay_at_post,
            succession_priority: config.succession_priority,
            radio_enabled: config.radio_enabled,
            navigation_layers: config.navigation_layers,
            enabled: soldier.is_enabled(),
            doctrine: self.doctrine(id, &inherited.doctrine),
        }
    }

    /// It has no zone or markers yet.
    fn doctrine(&self, id: InstanceId, config: &DoctrineConfig) -> Doctrine {
        if config.formation == Some(Formation::Offsets(Vec::new())) {
            self.warnings.warn_for_all(id, Mistake::NoOffsets);
        }
        Doctrine {
            rules: config.rules,
            formation: config.formation.clone().unwrap_or_default(),
            pace: config.pace.flatten(),
            crouches: config.crouches == Some(true),
            ..Doctrine::default()
        }
    }

    pub fn describe_body(
        &self,
        id: InstanceId,
        config: &SoldierConfig,
        body: &Gd<Node>,
        unit: &UnitSpec,
    ) -> BodySettings {
        let eye = config.eye.id.filter(|&eye| eye != body.instance_id());
        let spec = BodySpec {
            visibility: (self.warnings).within(id, "visibility", config.visibility, (0.0, 1.0)),
            height: unit.profile.height,
            corpse_hidden: config.corpse_hidden,
            ..BodySpec::new(&unit.name, unit.faction)
        };
        BodySettings {
            spec: config.appeal.applied_to(spec, id, &self.warnings),
            forward_offset_degrees: config.forward_offset_degrees,
            upright: Upright::new(config.turning, eye),
            is_target: false,
        }
    }

    /// The simulation moves its own copies. These must agree when he is next described.
    pub fn carry_routes(&mut self, ground: &MovingGround) {
        for memory in self.memories.values_mut() {
            memory.patrol_route.carry(ground);
            memory.objective_route.carry(ground);
        }
    }

    pub fn forget_routes(&mut self, id: InstanceId) {
        if let Some(memory) = self.memories.get_mut(&id) {
            memory.forget_routes();
        }
    }

    pub fn forget_all_routes(&mut self) {
        self.memories.values_mut().for_each(Memory::forget_routes);
    }

    pub fn remove(&mut self, id: InstanceId) {
        self.memories.remove(&id);
    }

    /// Gives the profiles in use that were edited.
    pub fn drop_edited_profiles(&mut self) -> Vec<InstanceId> {
        self.profiles.drop_edited()
    }

    pub fn prune(&mut self) {
        self.profiles.prune();
    }
}
