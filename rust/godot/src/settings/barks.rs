//! The properties of barks and of named places.

use std::sync::LazyLock;

use godot::classes::AudioStream;
use godot::prelude::*;
use squad_ai_core::{BarkLine, Vec3, Wording};

use crate::mistakes::Mistake;
use crate::property::{Assignment, NodeRef, Revision};

/// Counts the edits of all lines and sets together. They are rare, and a set has many lines.
pub static BARK_EDITS: LazyLock<Revision> = LazyLock::new(Revision::default);

pub struct VoicedLine {
    pub line: BarkLine,
    pub sound: Option<Gd<AudioStream>>,
}

pub struct BarksConfig {
    /// `None` if it has no set.
    pub lines: Option<Vec<VoicedLine>>,
    pub faction: StringName,
    pub enemy_name: GString,
    pub urgent_priority: i32,
    pub max_delay: f32,
    pub seed: u64,
}

impl BarksConfig {
    pub fn lines(&self) -> &[VoicedLine] {
        self.lines.as_deref().unwrap_or_default()
    }

    pub fn mistakes(&self) -> Vec<Mistake> {
        let mut found = Vec::from_iter(self.lines.is_none().then_some(Mistake::NoBarkSet));
        for VoicedLine { line, .. } in self.lines() {
            let (cue, text) = (line.cue.name(), &line.text);
            found.extend(cue.is_empty().then(|| Mistake::NoCue(text.clone())));
            found.extend(
                line.cue
                    .likely_meant()
                    .map(|meant| Mistake::MistypedCue(cue.into(), meant)),
            );
            found.extend(
                Wording::unknown_blank(text)
                    .map(|blank| Mistake::UnknownBlank(text.clone(), blank.into())),
            );
        }
        found
    }
}

/// A line that is being said, not yet in words, so that each peer can give it in its own language.
#[derive(Clone)]
pub struct Speech {
    /// Tells it from the same line said again.
    pub serial: i64,
    /// An index into the set.
    pub line: usize,
    pub speaker: NodeRef,
    pub listener: NodeRef,
    /// Those of the speaker, the listener and the man spoken of.
    pub callsigns: [String; 3],
    pub place: Option<Vec3>,
    pub is_radio: bool,
}

pub struct PlaceConfig {
    pub area: Assignment,
    pub name: GString,
}
