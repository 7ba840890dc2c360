//! One simulation, kept in step with the nodes of one of the engine's worlds.
//!
//! [`World`] owns the parts and says in what order they run: a tick is listed here, and the
//! passes that follow the game's edits are in `sync`. No part can reach the `World`. Each keeps
//! its own state, and its methods name the other parts that they borrow.

mod barks;
mod behaviors;
mod bodies;
mod calls;
mod cover;
mod directives;
mod directors;
mod directory;
mod factions;
mod fixtures;
mod ground;
mod jammers;
mod level;
mod links;
mod markers;
mod members;
mod meter;
mod movement;
mod objectives;
mod outbox;
mod part_signals;
mod paths;
mod places;
mod recorder;
mod saves;
mod sight;
mod snapshots;
mod soldiers;
mod stolen_radios;
mod sync;
mod targets;
mod territories;
mod view;

use std::time::Instant;

use godot::prelude::*;
use squad_ai_core::{Event, Loaded, Simulation, Time};

pub use barks::BarkSnapshot;
pub use behaviors::Turn;
pub use links::link_id;
pub use meter::Meter;
pub use outbox::{Argument, Signal};
pub use saves::SaveError;
pub use snapshots::{ContactSnapshot, MessageSnapshot};
pub use soldiers::is_puppet;

use crate::calls::Call;
use crate::mistakes::Warnings;
use crate::settings::DirectorConfig;
use crate::space::WorldKey;
use crate::tree;
use directory::Directory;

/// Seconds between checks for changes that no setter or notification announces.
const RECHECK_INTERVAL: f32 = 0.25;

/// Parts keep their nodes in the order that they joined, so that equal runs stay equal.
pub struct World {
    simulation: Simulation,
    level: level::Level,
    warnings: Warnings,
    /// Game time. The simulation's own jumps when a save is loaded.
    clock: Time,
    until_recheck: f32,

    // What the game has put in the level.
    members: members::Members,
    directors: directors::Directors,
    factions: factions::Factions,
    bodies: bodies::Bodies,
    roster: soldiers::Roster,
    hierarchy: soldiers::Hierarchy,
    unit_specs: soldiers::UnitSpecs,
    attachments: soldiers::Attachments,
    targets: targets::Targets,
    objectives: objectives::Objectives,
    jammers: jammers::Jammers,
    fixtures: fixtures::Fixtures,
    stolen_radios: stolen_radios::StolenRadios,
    links: links::Links,
    cover: cover::CoverMarkers,
    territories: territories::Territories,
    markers: markers::Markers,
    behaviors: behaviors::Behaviors,
    barks: barks::Barks,
    places: places::Places,

    // What passes between the game and the simulation.
    calls: calls::Calls,
    ground: ground::Ground,
    paths: paths::Paths,
    movement: movement::Drivers,
    outbox: outbox::Outbox,
    saves: saves::Saves,
    recorder: recorder::Recorder,
    meter: Meter,
}

/// What a tick leaves to be done once the world is no longer borrowed.
pub struct TickOutput {
    pub signals: Vec<Signal>,
    pub turns: Vec<Turn>,
    /// The messages and shouts among the tick's events, for the debugger.
    pub traffic: Vec<Event>,
}

impl World {
    pub fn new(key: WorldKey) -> Self {
        let warnings = Warnings::default();
        Self {
            simulation: Simulation::new(DirectorConfig::default().settings),
            level: level::Level::new(key),
            clock: 0.0,
            until_recheck: 0.0,
            members: Default::default(),
            directors: directors::Directors::new(&warnings),
            factions: Default::default(),
            bodies: bodies::Bodies::new(&warnings),
            roster: soldiers::Roster::new(&warnings),
            hierarchy: soldiers::Hierarchy::new(&warnings),
            unit_specs: soldiers::UnitSpecs::new(&warnings),
            attachments: soldiers::Attachments::new(&warnings),
            targets: targets::Targets::new(&warnings),
            objectives: objectives::Objectives::new(&warnings),
            jammers: jammers::Jammers::new(&warnings),
            fixtures: fixtures::Fixtures::new(&warnings),
            stolen_radios: stolen_radios::StolenRadios::new(&warnings),
            links: links::Links::new(&warnings),
            cover: cover::CoverMarkers::new(&warnings),
            territories: territories::Territories::new(&warnings),
            markers: Default::default(),
            behaviors: behaviors::Behaviors::new(&warnings),
            barks: barks::Barks::new(&warnings),
            places: places::Places::new(&warnings),
            calls: calls::Calls::new(&warnings),
            ground: Default::default(),
            paths: paths::Paths::new(&warnings),
            movement: movement::Drivers::new(&warnings),
            outbox: Default::default(),
            saves: saves::Saves::new(&warnings),
            recorder: Default::default(),
            meter: Meter::default(),
            warnings,
        }
    }

    /// One physics frame. A paused world still gives the signals that a load has left.
    pub fn tick(&mut self, delta: f32) -> TickOutput {
        let mut turns = Vec::new();
        if delta > 0.0 && !self.is_paused() {
            let began = Instant::now();
            self.clock += Time::from(delta);
            self.bodies.advance_clock(delta);
            self.recheck(delta);
            self.sync();
            if !self.ground.has_just_jumped(self.clock) {
                self.step(delta);
            }
            turns = self.behaviors.take_turns(&self.roster, &self.simulation);
            self.talk(delta);
            (self.meter).count_queries(self.level.take_ray_count(), self.paths.take_count());
            self.meter.count_step(delta, began.elapsed());
        }
        self.collect_signals();
        let (signals, traffic) = self.outbox.take();
        self.meter.count_messages(&traffic);
        self.directors
            .report(self.recorder.write(&mut self.simulation));
        TickOutput {
            signals,
            turns,
            traffic,
        }
    }

    /// Answers the simulation's queries, lets time pass, and moves the bodies.
    fn step(&mut self, delta: f32) {
        let (simulation, level) = (&mut self.simulation, &mut self.level);
        let config = self.directors.config();
        (self.bodies).inspect(level.space(), simulation, &mut self.members);
        (self.directors).report(self.recorder.follow(&config.record_path, simulation));
        (self.attachments).sync(&self.bodies, level.space(), simulation, &mut self.members);
        sight::answer(simulation, level, &self.bodies, config);
        self.ground
            .follow_map(level.space(), simulation, self.clock);
        (self.paths).answer(
            simulation,
            level,
            &mut self.ground,
            &self.roster,
            self.clock,
        );
        simulation.step(delta);
        (self.movement).move_bodies(simulation, &mut self.bodies, level, delta);
    }

    /// Lets soldiers put the tick's events into words.
    fn talk(&mut self, delta: f32) {
        if self.barks.is_empty() {
            return;
        }
        self.collect_signals();
        let scene = barks::Scene {
            simulation: &self.simulation,
            directory: Directory::new(&self.roster, &self.bodies, &self.objectives),
            places: &self.places,
            space: self.level.space(),
        };
        self.outbox.announce(self.barks.advance(scene, delta));
    }

    fn recheck(&mut self, delta: f32) {
        self.until_recheck -= delta;
        if self.until_recheck <= 0.0 {
            self.until_recheck = RECHECK_INTERVAL;
            self.members.retry_unsettled();
            self.objectives.recheck(&self.simulation, &mut self.members);
            self.roster.recheck_authority(&mut self.members);
            self.attachments.recheck_maps(self.level.space());
            (self.links).recheck(self.level.coordinates(), &self.simulation);
            self.territories.recheck();
            self.places.recheck();
            if self.markers.recheck(&self.level) {
                self.roster.mark_all_stale();
            }
            self.unit_specs.prune();
            self.saves.prune();
            self.warnings.prune();
        }
    }

    /// A world stops when none of its soldiers may process, as when the tree is paused.
    fn is_paused(&self) -> bool {
        let runs = |id| tree::live_node(id).map(|node| node.can_process());
        let mut soldiers = self.roster.ids().filter_map(runs).peekable();
        match soldiers.peek() {
            Some(_) => !soldiers.any(|runs| runs),
            None => !self.members.ids().filter_map(runs).any(|runs| runs),
        }
    }

    fn collect_signals(&mut self) {
        let directory = Directory::new(&self.roster, &self.bodies, &self.objectives);
        let parts = part_signals::Parts {
            fixtures: &self.fixtures,
            radios: &self.stolen_radios,
        };
        let events: Vec<Event> = self.simulation.drain_events().collect();
        self.barks.hear(&self.simulation, &events);
        let woken = (self.outbox).collect(
            events,
            &self.simulation,
            directory,
            parts,
            self.level.coordinates(),
        );
        for unit in woken {
            if let Some(id) = self.roster.node_of(unit) {
                (self.roster).adopt_life(id, &self.simulation, &mut self.bodies, &mut self.members);
            }
        }
    }

    /// Takes in a node, which is read in the next tick.
    pub fn admit(&mut self, node: &Gd<Node>) {
        self.members.admit(node);
        self.saves.enrol(node);
    }

    /// Notes who was edited and who has left. Gives those who now belong to another world.
    pub fn review_members(&mut self) -> Vec<InstanceId> {
        self.members.review(self.level.key())
    }

    /// Queues a call for the next tick.
    pub fn post(&mut self, id: InstanceId, call: Call) {
        self.calls.post(id, call);
    }

    pub fn save(&mut self) -> Result<String, SaveError> {
        self.sync();
        let entries = saves::entries(&self.roster, &self.targets, &self.bodies, &self.objectives);
        self.saves
            .write(&entries, &self.factions, &self.ground, &self.simulation)
    }

    /// On an error, nothing has changed.
    pub fn load(&mut self, text: &str) -> Result<Loaded, SaveError> {
        self.sync();
        self.collect_signals();
        let entries = saves::entries(&self.roster, &self.targets, &self.bodies, &self.objectives);
        let loaded = (self.saves).read(
            text,
            &entries,
            &mut self.factions,
            &self.ground,
            &mut self.simulation,
        )?;
        for &(unit, pose) in &loaded.poses {
            if let Some(id) = self.roster.node_of(unit) {
                self.movement.forget_footing(id);
                self.bodies.teleport(id, pose, self.level.space());
            }
        }
        for id in Vec::from_iter(self.roster.ids()) {
            (self.roster).adopt_life(id, &self.simulation, &mut self.bodies, &mut self.members);
        }
        self.targets.adopt_lives(&self.simulation, &mut self.bodies);
        self.behaviors.restart();
        // What the load itself changed is no news.
        self.collect_signals();
        self.barks.hush();
        Ok(loaded)
    }
}
