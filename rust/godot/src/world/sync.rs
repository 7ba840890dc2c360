//! The passes that tell the simulation what the game has done, without letting time pass.

use godot::prelude::*;
use squad_ai_core::{UnitId, UnitSpec};

use super::World;
use super::calls::Effect;
use super::directives;
use super::directory::Directory;
use super::ground::Moves;
use super::movement::Gear;
use super::objectives::SpecReader;
use super::soldiers::Agent;
use crate::calls::{Call, Steering};
use crate::settings::{Config, Life, TargetConfig};
use crate::tree;

impl World {
    pub(super) fn sync(&mut self) {
        self.follow_moving_ground();
        self.read_members();
        (self.bodies).read_poses(self.level.space(), &mut self.simulation, &mut self.members);
        self.sync_objectives();
        self.sync_soldiers();
        // Before the calls, since a position query goes by them at once.
        self.territories
            .sync(self.level.space(), &mut self.simulation);
        self.cover.sync(&mut self.simulation);
        self.stolen_radios
            .sync(self.level.space(), &self.roster, &mut self.simulation);
        self.apply_calls();
        self.remove_leavers();
        (self.links).sync(self.level.coordinates(), &mut self.simulation);
        self.jammers.sync(self.level.space(), &mut self.simulation);
        self.fixtures
            .sync(self.level.space(), &self.bodies, &mut self.simulation);
    }

    /// Comes first, because whatever is read after it is already where the ground has taken it.
    fn follow_moving_ground(&mut self) {
        let space = self.level.space();
        let Some(Moves {
            platforms,
            is_whole_level,
        }) = self.ground.find_moves(space, self.clock)
        else {
            return;
        };
        let ground = &self.simulation.moving_ground(&platforms, is_whole_level);
        self.movement
            .carry(ground, &self.simulation, &mut self.bodies, space);
        self.unit_specs.carry_routes(ground);
        self.cover.carry(ground);
        self.links.note_moves(ground);
        self.ground.carry_links(ground, space.coordinates());
        self.simulation.move_ground(&platforms, is_whole_level);
    }

    /// Reads every node that joined or was edited.
    fn read_members(&mut self) {
        self.barks.follow_edits(&mut self.members);
        if !self.members.has_changes() {
            return;
        }
        let mut edited = self.members.take_edited();
        // Directors come first, because they say how large a 2D metre is.
        (self.directors).read(&edited, &self.members, &mut self.simulation);
        if (self.level).set_pixels_per_meter(self.directors.config().pixels_per_meter) {
            self.unit_specs.forget_all_routes();
            self.objectives.forget_places();
            self.ground.forget();
            self.members.mark_all_edited();
            edited = self.members.take_edited();
        }
        let mut ranks = Vec::new();
        for (node, config) in edited {
            match config {
                Config::Soldier(config) => {
                    self.roster.read(&node, *config);
                    ranks.push(node);
                }
                Config::Target(config) => self.read_target(&node, &config),
                Config::Trigger(config) => self.objectives.read_trigger(&node, config),
                Config::Jammer(config) => self.jammers.read(&node, &config, &mut self.factions),
                Config::Fixture(config) => self.fixtures.read(&node, &config, &mut self.factions),
                Config::StolenRadio(config) => self.stolen_radios.read(&node, &config),
                Config::Concealment(config) => {
                    self.territories
                        .read_concealment(&node, &config, self.level.space())
                }
                Config::Link(config) => self.links.read(&node, config, &mut self.factions),
                Config::Cover(body) => self.cover.read(&node, body, self.level.space()),
                Config::ForbiddenArea(config) => {
                    (self.territories).read_forbidden(
                        &node,
                        &config,
                        self.level.space(),
                        &mut self.factions,
                    );
                }
                Config::Behavior { enabled } => {
                    self.behaviors.read(&node, enabled, &mut self.members)
                }
                Config::Barks(config) => {
                    self.barks
                        .read(node.instance_id(), config, &mut self.factions)
                }
                Config::Place(config) => self.places.read(&node, config, self.level.space()),
                Config::Director(_) => {}
            }
        }
        let moved =
            (self.hierarchy).rewire(&ranks, &self.roster, &self.simulation, &mut self.members);
        self.roster.mark_commands_stale(moved);
    }

    fn read_target(&mut self, node: &Gd<Node>, config: &TargetConfig) {
        let id = node.instance_id();
        let can_claim =
            |body: &_| (self.bodies).can_claim(id, body, &self.level, &mut self.members);
        let update = (self.targets).describe(node, config, can_claim, &mut self.factions);
        let (bodies, simulation) = (&mut self.bodies, &mut self.simulation);
        if (self.targets).apply(id, update, bodies, &mut self.level, simulation) {
            self.objectives.mark_changed(id);
        }
    }

    fn sync_objectives(&mut self) {
        let (level, members) = (&mut self.level, &mut self.members);
        let mut reader = SpecReader::new(&self.bodies, level, &mut self.factions, members);
        let come_or_gone = self.objectives.sync(&mut reader, &mut self.simulation);
        self.roster.mark_users_stale(&come_or_gone);
    }

    /// Brings every stale unit up to date, and then the chain of command between them.
    fn sync_soldiers(&mut self) {
        self.roster
            .mark_users_stale(&self.unit_specs.drop_edited_profiles());
        if self.roster.has_stale() {
            let is_paused = self.is_paused();
            for node in
                self.roster
                    .take_stale(&self.members, |id| self.hierarchy.officer_of(id), is_paused)
            {
                self.sync_soldier(&node);
            }
            (self.hierarchy).link_units(&self.roster, &mut self.simulation);
        }
    }

    fn sync_soldier(&mut self, node: &Gd<Node>) {
        let id = node.instance_id();
        if self.roster[id].is_puppet() {
            return self.discharge(id);
        }
        let body = (self.roster[id].offered_body())
            .filter(|body| (self.bodies).can_claim(id, body, &self.level, &mut self.members));
        if body.is_none() && self.roster[id].config().life == Life::Dead {
            // At once, or a body that is freed with the report would be gone before he died.
            self.set_life(id, Life::Dead);
        }
        let soldier = &self.roster[id];
        match body {
            Some(body) => self.sync_embodied_soldier(node, &body),
            None if soldier.commands_from_off_the_map() => {
                let spec = self.describe_unit(node, None);
                self.update_unit(id, spec);
            }
            // His unit stays, so that his rank node still answers and holds its place.
            None if soldier.is_dead() => {
                (self.bodies).remove(id, None, &mut self.level, &mut self.simulation);
            }
            None => self.discharge(id),
        }
    }

    fn sync_embodied_soldier(&mut self, node: &Gd<Node>, body: &Gd<Node>) {
        let id = node.instance_id();
        let mut spec = self.describe_unit(node, Some(body));
        let settings = (self.unit_specs).describe_body(id, self.roster[id].config(), body, &spec);
        spec.body = (self.bodies).attach(id, body, settings, &mut self.level, &mut self.simulation);
        self.roster.note_body(id);
        let agent = Agent::of(body, self.level.space());
        spec.navigation_layers = agent.as_ref().map_or(spec.navigation_layers, Agent::layers);

        let (body_id, profile) = (spec.body, spec.profile.clone());
        let unit = self.update_unit(id, spec);
        if let Some(body_id) = body_id {
            let (config, space) = (self.roster[id].config(), self.level.space());
            let (ids, collider) = ((unit, body_id), space.collider(body));
            let gear = Gear {
                movement: config.movement,
                collider,
                is_figure: body == node,
            };
            (self.movement).adapt(id, ids, gear, &profile);
            (self.attachments).read(id, ids, config, agent, &profile, space);
        }
    }

    fn describe_unit(&mut self, node: &Gd<Node>, body: Option<&Gd<Node>>) -> UnitSpec {
        let id = node.instance_id();
        let soldier = &self.roster[id];
        let inherited = self.hierarchy.inherited(Some(id), &self.roster);
        let (level, members) = (&mut self.level, &mut self.members);
        let mut reader = SpecReader::new(&self.bodies, level, &mut self.factions, members);
        let objective =
            (self.objectives).resolve(inherited.objective, &mut reader, &mut self.simulation);
        if !(self.unit_specs).read_routes(id, soldier.config(), &inherited, self.level.space()) {
            self.members.mark_unsettled(id);
        }
        let mut spec = (self.unit_specs).describe(
            node,
            body,
            soldier,
            &inherited,
            objective,
            &mut self.factions,
        );
        spec.doctrine.zone = self
            .territories
            .zone(id, inherited.doctrine.zone, self.level.space());
        if let Some(query) = &spec.profile.cover_query {
            spec.doctrine.markers = self
                .markers
                .for_cover(id, query, &self.level, &self.warnings);
        }
        spec
    }

    /// Updates a soldier's unit, or gives him one.
    fn update_unit(&mut self, id: InstanceId, spec: UnitSpec) -> UnitId {
        if let Some(unit) = self.roster.unit_of(id) {
            self.simulation.update_unit(unit, spec);
            return unit;
        }
        self.collect_signals();
        let unit = self.simulation.add_unit(spec);
        let last_shown = self.roster.enlist(id, unit);
        self.set_life(id, self.roster[id].config().life);
        // The game is told only how he differs from before: a corpse does not die again.
        if let Some((old, new)) = last_shown.zip(self.roster.visible_state(id, &self.simulation)) {
            self.simulation.drain_events().for_each(drop);
            self.outbox.announce_changes(id, old, new);
        }
        unit
    }

    fn set_life(&mut self, id: InstanceId, life: Life) {
        if (self.roster).set_life(id, life, &mut self.bodies, &mut self.simulation) {
            // One who gets up may have lost his body meanwhile.
            self.members.mark_edited(id);
        }
    }

    /// Takes a soldier's unit and body out of the simulation. He stays on the roster.
    fn discharge(&mut self, id: InstanceId) {
        if let Some(unit) = self.roster.discharge(id, &self.simulation) {
            self.movement.remove(id);
            self.attachments.remove(id);
            self.unit_specs.forget_routes(id);
            (self.bodies).remove(id, Some(unit), &mut self.level, &mut self.simulation);
        }
    }

    fn apply_calls(&mut self) {
        for (id, call) in self.calls.take_pending() {
            if let Call::ShotAt {
                attacker,
                is_hit: true,
                ..
            } = call
            {
                self.outbox.announce_hit(id, attacker);
            }
            let directory = Directory::new(&self.roster, &self.bodies, &self.objectives);
            let (level, factions) = (&mut self.level, &mut self.factions);
            if let Some(effect) = self.calls.translate(id, call, directory, level, factions) {
                self.apply(id, effect);
            }
        }
        (self.calls).update_followers(&self.bodies, self.level.space(), &mut self.simulation);
    }

    fn apply(&mut self, id: InstanceId, effect: Effect) {
        let is_target = self.targets.contains(id);
        match effect {
            Effect::Command(command) => self.simulation.apply(command),
            Effect::Question(command, unit, reply) => {
                self.simulation.apply(command);
                self.outbox.expect_answer(unit, reply);
            }
            Effect::RootMotion(speed) => self.movement.set_root_speed(id, speed),
            Effect::Say(remark) => self.barks.offer(id, remark),
            Effect::ShowSpeeches(speeches) => self.barks.show(id, speeches),
            Effect::Steer(steering) => self.steer(id, steering),
            Effect::Forge(forgery) => self.stolen_radios.forge(
                id,
                forgery,
                self.level.coordinates(),
                &mut self.simulation,
            ),
            // A target that died and left in one frame is not read again.
            Effect::Life(_) if is_target => self.bodies.kill(id, &mut self.simulation),
            Effect::Life(life) => self.set_life(id, life),
            // Being read again gives it a new body.
            Effect::Reset if is_target => {
                (self.bodies).remove(id, None, &mut self.level, &mut self.simulation);
                self.members.mark_edited(id);
            }
            Effect::Reset => self.reset_soldier(id),
            Effect::Show(new) => {
                if let Some(old) = self.roster.show(id, new) {
                    let (bodies, members) = (&mut self.bodies, &mut self.members);
                    (self.roster).adopt_life(id, &self.simulation, bodies, members);
                    self.outbox.announce_changes(id, old, new);
                }
            }
        }
    }

    fn steer(&mut self, behavior: InstanceId, steering: Steering) {
        let directory = Directory::new(&self.roster, &self.bodies, &self.objectives);
        let unit = self.behaviors.unit_of(behavior, &self.roster);
        match unit.map(|unit| directives::steer(unit, steering, directory, &self.level)) {
            Some(Ok(command)) => self.simulation.apply(command),
            Some(Err(mistake)) => self.warnings.warn(behavior, mistake),
            None => {}
        }
    }

    /// Makes a soldier a newcomer at once, so that orders given after the reset are kept.
    fn reset_soldier(&mut self, id: InstanceId) {
        self.discharge(id);
        if let Some(node) = tree::live_node(id).filter(|_| self.members.is_present(id))
            && self.roster.reset_life(id)
        {
            self.sync_soldier(&node);
            (self.hierarchy).link_units(&self.roster, &mut self.simulation);
        }
    }

    fn remove_leavers(&mut self) {
        self.bodies.remove_old_corpses(&mut self.simulation);
        let leavers = self.members.take_leavers();
        if leavers.is_empty() {
            return;
        }
        for &id in &leavers {
            self.discharge(id);
            self.unit_specs.remove(id);
            self.objectives.remove_trigger(id);
            let (bodies, simulation) = (&mut self.bodies, &mut self.simulation);
            if self.targets.remove(id, bodies, &mut self.level, simulation) {
                self.objectives.mark_changed(id);
            }
            self.jammers.remove(id);
            self.fixtures.remove(id);
            self.stolen_radios.remove(id);
            self.links.remove(id);
            self.cover.remove(id);
            self.territories.remove(id);
            self.behaviors.remove(id);
            self.barks.remove(id);
            self.places.remove(id);
        }
        self.calls.retain(|id| !leavers.contains(&id));
        let needed = self.hierarchy.forget_departed(&self.members);
        self.roster.retain(|id| needed.contains(&id));
    }
}
