//! SquadAIBarks nodes: each has a chatter, whose turns become its signals.

mod cast;
mod floor;

use godot::prelude::*;
use indexmap::IndexMap;
use squad_ai_core::{BarkEvent, BarkRules, Chatter, Event, Remark, Simulation};

pub use cast::BarkSnapshot;

use super::Signal;
use super::directory::Directory;
use super::factions::Factions;
use super::members::Members;
use super::places::Places;
use crate::mistakes::{Mistake, Warnings};
use crate::property::Watch;
use crate::settings::{BARK_EDITS, BarksConfig, Speech};
use crate::space::Space;
use cast::Cast;
use floor::Floor;

/// What talk is about.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub simulation: &'a Simulation,
    pub directory: Directory<'a>,
    pub places: &'a Places,
    pub space: &'a dyn Space,
}

struct Source {
    config: BarksConfig,
    chatter: Chatter,
    floor: Floor,
    /// On a client, what the server has said since the last tick.
    told: Option<Vec<Speech>>,
}

pub struct Barks {
    sources: IndexMap<InstanceId, Source>,
    edits: Watch,
    warnings: Warnings,
}

impl Barks {
    pub fn new(warnings: &Warnings) -> Self {
        Self {
            sources: IndexMap::new(),
            edits: BARK_EDITS.watch(),
            warnings: warnings.clone(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sources.is_empty()
    }

    /// Has every node read again if a line or a set was edited.
    pub fn follow_edits(&mut self, members: &mut Members) {
        if self.edits.take_edit() {
            self.sources.keys().for_each(|&id| members.mark_edited(id));
        }
    }

    pub fn read(&mut self, id: InstanceId, config: BarksConfig, factions: &mut Factions) {
        for mistake in config.mistakes() {
            self.warnings.warn(id, mistake);
        }
        let rules = BarkRules {
            faction: factions.number_if_named(&config.faction),
            urgent_priority: config.urgent_priority,
            max_delay: self
                .warnings
                .within(id, "max_delay", config.max_delay, (0.0, 60.0)),
        };
        let lines = config.lines().iter().map(|it| it.line.clone()).collect();
        match self.sources.get_mut(&id) {
            Some(source) => {
                source.chatter.configure(lines, rules);
                source.config = config;
            }
            None => {
                let chatter = Chatter::new(lines, rules, config.seed);
                let source = Source {
                    config,
                    chatter,
                    floor: Floor::default(),
                    told: None,
                };
                self.sources.insert(id, source);
            }
        }
    }

    pub fn remove(&mut self, id: InstanceId) {
        self.sources.shift_remove(&id);
    }

    pub fn hear(&mut self, simulation: &Simulation, events: &[Event]) {
        for source in self.sources.values_mut() {
            events
                .iter()
                .for_each(|event| source.chatter.hear(simulation, event));
        }
    }

    pub fn offer(&mut self, id: InstanceId, remark: Remark) {
        let Some(Source {
            config, chatter, ..
        }) = self.sources.get_mut(&id)
        else {
            return;
        };
        if config.lines().iter().any(|it| it.line.cue == remark.cue) {
            chatter.offer(remark);
        } else {
            let cue = remark.cue.name().to_owned();
            self.warnings.warn(id, Mistake::NoLine(cue));
        }
    }

    pub fn hush(&mut self) {
        self.sources
            .values_mut()
            .for_each(|source| source.chatter.hush());
    }

    /// What is being said, for clients to be told.
    pub fn speeches(&self, id: InstanceId) -> Vec<Speech> {
        (self.sources.get(&id)).map_or_else(Vec::new, |source| source.floor.speeches())
    }

    /// Takes the server's word for what is being said.
    pub fn show(&mut self, id: InstanceId, speeches: Vec<Speech>) {
        if let Some(source) = self.sources.get_mut(&id) {
            source.told = Some(speeches);
        }
    }

    pub fn advance(&mut self, scene: Scene, delta: f32) -> Vec<Signal> {
        let mut signals = Vec::new();
        for (&id, source) in &mut self.sources {
            let (floor, config) = (&mut source.floor, &source.config);
            let cast = Cast { scene, config };
            floor.pass(delta);
            let mut changes = (source.told.take()).map_or_else(Vec::new, |it| floor.mirror(it));
            for event in source.chatter.advance(scene.simulation, delta, &cast) {
                changes.extend(match event {
                    BarkEvent::Started(bark) => {
                        let speech = cast.speech(&bark, floor.next_serial());
                        Some(floor.begin(bark.remark.speaker, speech))
                    }
                    BarkEvent::Ended { speaker, was_cut } => floor.end(speaker, was_cut),
                });
            }
            signals.extend(changes.into_iter().filter_map(|it| cast.signal(id, it)));
        }
        signals
    }
}
