//! Rank nodes, and the units that stand for them.

use godot::prelude::*;
use indexmap::map::Entry;
use squad_ai_core::{BodyId, BodySpec, ObjectiveId, Rank, Route, UnitId, UnitSpec};

use super::bodies::BodySettings;
use super::movement::Driver;
use super::rigging::Rigging;
use super::routes::RouteCopy;
use super::upright::Upright;
use super::wiring::Wiring;
use super::{World, puppets};
use crate::classes::{Outlook, SoldierConfig, codes};
use crate::hub::Life;
use crate::mistakes::Mistake;
use crate::property::Assignment;
use crate::scene;
use crate::space;

/// A rank's record outlives his node for as long as anyone serves under him, so that they keep
/// what they inherited.
pub struct Soldier {
    pub config: SoldierConfig,
    pub wiring: Wiring,
    /// `None` while he is not in the simulation.
    pub unit: Option<UnitId>,
    pub body: Option<BodyId>,
    pub driver: Driver,
    /// The body that the tree offers, which [`World::sync_soldiers`] makes his.
    pub body_node: Option<InstanceId>,
    /// Without his body he is gone from the level, and not commanding from off the map.
    pub has_had_body: bool,
    /// As the simulation has it. The node's own may be a tick ahead.
    pub life: Life,
    pub is_puppet: bool,
    /// How the game last saw him, while he has no unit.
    pub shown: Option<Outlook>,
    pub rigging: Rigging,
    /// Whether his node may process, as of when the world last ran.
    processes: bool,
    /// Whether the simulation's description of him is out of date.
    is_stale: bool,
    /// The objective that he was last given, and the assignment that named it.
    objective: Option<(Assignment, ObjectiveId)>,
    patrol_route: RouteCopy,
    objective_route: RouteCopy,
}

impl Soldier {
    fn new(config: SoldierConfig) -> Self {
        Self {
            config,
            wiring: Wiring::default(),
            unit: None,
            body: None,
            driver: Driver::default(),
            body_node: None,
            has_had_body: false,
            life: Life::Alive,
            is_puppet: false,
            shown: None,
            rigging: Rigging::default(),
            processes: true,
            is_stale: true,
            objective: None,
            patrol_route: RouteCopy::default(),
            objective_route: RouteCopy::default(),
        }
    }

    pub fn forget_routes(&mut self) {
        self.patrol_route = RouteCopy::default();
        self.objective_route = RouteCopy::default();
    }
}

impl World {
    pub(super) fn read_soldier(&mut self, node: &Gd<Node>, config: SoldierConfig) {
        let id = node.instance_id();
        let body = scene::body_of_rank(node, &config);
        let needs_body = config.rank != Rank::Commander || config.body.node().is_some();
        (self.warnings).known(id, "difficulty", codes::difficulty(config.difficulty));

        let soldier = match self.soldiers.entry(id) {
            Entry::Vacant(entry) => entry.insert(Soldier::new(config)),
            Entry::Occupied(entry) => {
                let soldier = entry.into_mut();
                self.restate_everyone |= soldier.config.heritage != config.heritage;
                soldier.config = config;
                soldier
            }
        };
        soldier.is_puppet = puppets::is_puppet(node).unwrap_or(soldier.is_puppet);
        soldier.is_stale = true;
        self.has_stale_soldiers = true;
        soldier.body_node = body.as_ref().map(Gd::instance_id);
        if body.is_none() && needs_body && !soldier.has_had_body {
            self.warnings.warn(id, Mistake::NoBody);
        }
    }

    /// Brings every stale unit up to date, and then the chain of command between them.
    pub(super) fn sync_soldiers(&mut self) {
        let everyone = std::mem::take(&mut self.restate_everyone) | self.profiles.drop_edited();
        if !std::mem::take(&mut self.has_stale_soldiers) && !everyone {
            return;
        }
        // A save from a pause menu must not find everyone disabled.
        let is_running = !self.is_paused();
        for index in 0..self.soldiers.len() {
            let (&id, soldier) = self.soldiers.get_index_mut(index).expect("in range");
            if (std::mem::take(&mut soldier.is_stale) || everyone)
                && self.members.is_present(id)
                && let Some(node) = scene::live_node(id)
            {
                if is_running {
                    soldier.processes = node.can_process();
                }
                self.sync_soldier(&node);
            }
        }
        self.link_units();
    }

    pub(super) fn sync_soldier(&mut self, node: &Gd<Node>) {
        let id = node.instance_id();
        if self.soldiers[&id].is_puppet {
            return self.remove_soldier(id);
        }
        let offered = self.soldiers[&id].body_node.and_then(scene::node);
        let body = (offered.clone()).filter(|body| self.is_usable_body(id, body));
        if body.is_none() && self.soldiers[&id].config.life == Life::Dead {
            // Now, or a body that is freed with the report would be gone before he died.
            self.set_life(id, Life::Dead);
        }
        let soldier = &mut self.soldiers[&id];
        let commands_from_afar =
            soldier.config.rank != Rank::Private && offered.is_none() && !soldier.has_had_body;
        if body.is_none() && !commands_from_afar {
            match soldier.life == Life::Dead {
                // His unit stays, so that his rank node still answers and holds its place.
                true => {
                    let corpse = soldier.body.take();
                    self.remove_body(corpse, None);
                }
                false => self.remove_soldier(id),
            }
            return;
        }

        let mut spec = self.unit_spec(node, body.as_ref());
        if let Some(body) = &body {
            spec.body = self.sync_soldier_body(id, body, &spec);
            self.read_rigging(id, body, spec.profile.eye_height);
        }
        let soldier = &self.soldiers[&id];
        spec.navigation_layers = soldier.rigging.layers().unwrap_or(spec.navigation_layers);
        match soldier.unit {
            Some(unit) => self.simulation.update_unit(unit, spec),
            None => self.enlist(id, spec),
        }
    }

    fn sync_soldier_body(
        &mut self,
        id: InstanceId,
        node: &Gd<Node>,
        unit: &UnitSpec,
    ) -> Option<BodyId> {
        let Soldier { config, body, .. } = &self.soldiers[&id];
        let spec = BodySpec {
            visibility: (self.warnings).within(id, "visibility", config.visibility, (0.0, 1.0)),
            height: unit.profile.height,
            corpse_hidden: config.corpse_hidden,
            ..BodySpec::new(&unit.name, unit.faction)
        };
        let old = *body;
        let turning = codes::turning(config.body_turning);
        let eye = config.eye.id.filter(|&eye| eye != node.instance_id());
        let settings = BodySettings {
            spec,
            forward_offset_degrees: config.forward_offset_degrees,
            upright: Upright::new(self.warnings.known(id, "body_turning", turning), eye),
            is_target: false,
        };
        let body = self.sync_body(id, old, node, settings);
        if body != old
            && let Some(parent) = space::offset_parent(node)
        {
            (self.warnings).warn(parent.instance_id(), Mistake::OffsetParent);
        }
        let soldier = &mut self.soldiers[&id];
        soldier.body = body;
        soldier.has_had_body = true;
        let movement = codes::movement(soldier.config.movement);
        let movement = self.warnings.known(id, "movement", movement);
        let collider = self.space.collider(node);
        if let Err(mistake) = soldier.driver.adapt(movement, collider, &unit.profile) {
            self.warnings.warn(id, mistake);
        }
        body
    }

    fn unit_spec(&mut self, node: &Gd<Node>, body: Option<&Gd<Node>>) -> UnitSpec {
        let id = node.instance_id();
        let heritage = self.heritage(Some(id));
        let objective = self.objective_for(heritage.objective);
        let (space, warnings) = (&*self.space, &self.warnings);
        let dimension = space.units().dimension;
        let soldier = &mut self.soldiers[&id];
        let config = &soldier.config;
        // One that is freed stays in his description, so that he goes on to those after it.
        soldier.objective =
            (objective.map(|objective| (heritage.objective, objective))).or(soldier
                .objective
                .filter(|(named, _)| *named == heritage.objective));

        let routes = [
            (
                "patrol_route",
                config.patrol_route,
                &mut soldier.patrol_route,
            ),
            (
                "objective_route",
                heritage.objective_route,
                &mut soldier.objective_route,
            ),
        ];
        for (property, source, copy) in routes {
            if !copy.follow(source, space, warnings) {
                let culprit = source.id.unwrap_or(id);
                warnings.warn(culprit, Mistake::EmptyRoute(property, dimension));
                self.members.mark_unsettled(id);
            }
        }
        let wait = warnings.within(id, "patrol_wait", config.patrol_wait, (0.0, 86_400.0));
        let patrol_mode = codes::is_back_and_forth(config.patrol_mode);
        let name = match body.filter(|body| body.is_ancestor_of(node)) {
            _ if !config.callsign.is_empty() => config.callsign.to_string(),
            Some(body) => body.get_name().to_string(),
            None => node.get_name().to_string(),
        };
        UnitSpec {
            name,
            rank: config.rank,
            body: None,
            faction: self.factions.number(&heritage.faction_or_default()),
            profile: self.profiles.get(heritage.training.as_ref(), warnings),
            route: Route {
                waypoints: soldier.patrol_route.waypoints(wait),
                back_and_forth: warnings.known(id, "patrol_mode", patrol_mode),
            },
            objective: soldier.objective.map(|(_, objective)| objective),
            objective_route: soldier.objective_route.positions(),
            stay_at_post: config.stay_at_post,
            succession_priority: config.succession_priority,
            radio_enabled: config.radio_enabled,
            navigation_layers: config.navigation_layers,
            enabled: config.enabled && soldier.processes,
        }
    }
}
