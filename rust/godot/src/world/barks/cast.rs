//! Putting a bark into words, with a level's names and a node's lines.

use godot::classes::AudioStream;
use godot::prelude::*;
use indexmap::IndexSet;
use squad_ai_core::{Bark, Stage, UnitId, Vec3, Wording};

use super::Scene;
use super::floor::Change;
use crate::property::NodeRef;
use crate::scene;
use crate::settings::{BarksConfig, Speech};
use crate::world::places::translated;
use crate::world::{Argument, Signal};

/// A line that ends with more than this many seconds to go was cut off.
const CUT_SHORT: f32 = 0.1;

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

/// A scene, with one node's lines.
pub struct Cast<'a> {
    pub scene: Scene<'a>,
    pub config: &'a BarksConfig,
}

impl Cast<'_> {
    pub fn speech(&self, Bark { remark, line }: &Bark, serial: i64) -> Speech {
        let Scene {
            simulation,
            directory,
            ..
        } = self.scene;
        let callsign = |unit| simulation.name_of(unit);
        let callsigns = [
            callsign(remark.speaker),
            remark.listener.and_then(callsign),
            remark.subject.as_deref(),
        ];
        Speech {
            serial,
            line: *line,
            speaker: directory.rank_node(remark.speaker),
            listener: (remark.listener.map(|unit| directory.rank_node(unit))).unwrap_or_default(),
            callsigns: callsigns.map(|name| name.unwrap_or_default().to_owned()),
            place: remark.place,
            is_radio: remark.by_radio,
        }
    }

    /// `None` for the start of a line that the set lacks, as a client's may.
    pub fn signal(&self, source: InstanceId, change: Change) -> Option<Signal> {
        let ended = |speaker, was_cut: bool| {
            (
                "bark_ended",
                vec![
                    Argument::Node(speaker),
                    Argument::Value(was_cut.to_variant()),
                ],
            )
        };
        let (name, arguments) = match change {
            Change::Began(speech) => (
                "bark_started",
                vec![Argument::Bark(self.snapshot(&speech)?)],
            ),
            Change::Ended { speaker, was_cut } => ended(speaker, was_cut),
            Change::Withdrawn { speech, after } => {
                let duration = self.config.lines().get(speech.line)?.line.duration;
                ended(speech.speaker, after < duration - CUT_SHORT)
            }
        };
        Some(Signal {
            source: NodeRef(Some(source)),
            name,
            arguments,
        })
    }

    fn snapshot(&self, speech: &Speech) -> Option<BarkSnapshot> {
        let Scene { places, space, .. } = self.scene;
        let said = self.config.lines().get(speech.line)?;
        let place = speech.place.and_then(|place| places.name_of(place, space));
        let [speaker, listener, subject] = &speech.callsigns;
        let wording = Wording {
            place: &place.unwrap_or_default().to_string(),
            enemy: &translated(&self.config.enemy_name).to_string(),
            speaker,
            listener,
            subject,
        };
        let text = translated(&GString::from(&said.line.text)).to_string();
        Some(BarkSnapshot {
            cue: said.line.cue.name().into(),
            text: GString::from(&wording.fill(&text)),
            sound: said.sound.clone(),
            speaker: speech.speaker,
            listener: speech.listener,
            position: (speech.place.map(|place| space.coordinates().vector(place)))
                .unwrap_or_default(),
            is_radio: speech.is_radio,
            priority: said.line.priority,
            duration: said.line.duration,
        })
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
