//! SquadAIBarks nodes: each has a chatter, whose turns become its signals.

use godot::classes::AudioStream;
use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};
use squad_ai_core::{
    Bark, BarkEvent, BarkRules, Chatter, Event, Remark, Simulation, Stage, UnitId, Vec3, Wording,
};

use super::directory::Directory;
use super::factions::Factions;
use super::members::Members;
use super::places::{Places, translated};
use super::{Argument, Signal};
use crate::mistakes::{Mistake, Warnings};
use crate::property::{NodeRef, Watch};
use crate::scene;
use crate::settings::{BARK_EDITS, BarksConfig};
use crate::space::Space;

/// What a SquadAIBark shows.
pub struct BarkSnapshot {
    pub cue: StringName,
    pub text: GString,
    pub sound: Option<Gd<AudioStream>>,
    pub speaker: NodeRef,
    pub listener: NodeRef,
    pub position: Variant,
    pub is_radio: bool,
    pub priority: i32,
    pub duration: f32,
}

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
                self.sources.insert(id, Source { config, chatter });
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
        let Some(Source { config, chatter }) = self.sources.get_mut(&id) else {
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

    pub fn advance(&mut self, scene: Scene, delta: f32) -> Vec<Signal> {
        let mut signals = Vec::new();
        for (&id, Source { config, chatter }) in &mut self.sources {
            let cast = Cast { scene, config };
            for event in chatter.advance(scene.simulation, delta, &cast) {
                let (name, arguments) = match event {
                    BarkEvent::Started(bark) => {
                        ("bark_started", vec![Argument::Bark(cast.snapshot(&bark))])
                    }
                    BarkEvent::Ended { speaker, was_cut } => {
                        let speaker = Argument::Node(scene.directory.rank_node(speaker));
                        (
                            "bark_ended",
                            vec![speaker, Argument::Value(was_cut.to_variant())],
                        )
                    }
                };
                signals.push(Signal {
                    source: NodeRef(Some(id)),
                    name,
                    arguments,
                });
            }
        }
        signals
    }
}

/// A scene, with one node's lines.
struct Cast<'a> {
    scene: Scene<'a>,
    config: &'a BarksConfig,
}

impl Cast<'_> {
    fn snapshot(&self, Bark { remark, line }: &Bark) -> BarkSnapshot {
        let Scene {
            simulation,
            directory,
            places,
            space,
        } = self.scene;
        let said = &self.config.lines()[*line];
        let callsign = |unit| simulation.name_of(unit).unwrap_or_default();
        let place = remark.place.and_then(|place| places.name_of(place, space));
        let wording = Wording {
            place: &place.unwrap_or_default().to_string(),
            enemy: &translated(&self.config.enemy_name).to_string(),
            speaker: callsign(remark.speaker),
            listener: remark.listener.map_or("", callsign),
            subject: remark.subject.as_deref().unwrap_or_default(),
        };
        BarkSnapshot {
            cue: remark.cue.name().into(),
            text: GString::from(
                &wording.fill(&translated(&GString::from(&said.line.text)).to_string()),
            ),
            sound: said.sound.clone(),
            speaker: directory.rank_node(remark.speaker),
            listener: remark
                .listener
                .map(|unit| directory.rank_node(unit))
                .unwrap_or_default(),
            position: remark
                .place
                .map(|place| space.coordinates().vector(place))
                .unwrap_or_default(),
            is_radio: remark.by_radio,
            priority: said.line.priority,
            duration: said.line.duration,
        }
    }
}

impl Stage for Cast<'_> {
    fn is_named(&self, place: Vec3) -> bool {
        self.scene.places.name_of(place, self.scene.space).is_some()
    }

    fn voice_of(&self, unit: UnitId) -> &str {
        let rank = self.scene.directory.rank_node(unit).get();
        let body = rank.clone().and_then(scene::spatial_node);
        let voices = self.config.lines().iter().map(|it| it.line.voice.as_str());
        let voices: IndexSet<&str> = voices.filter(|voice| !voice.is_empty()).collect();
        let is_his = |voice: &&str| {
            rank.iter()
                .chain(&body)
                .any(|node| node.is_in_group(*voice))
        };
        voices.into_iter().find(is_his).unwrap_or_default()
    }
}
