//! What soldiers may say, as resources.

use godot::classes::AudioStream;
use godot::prelude::*;
use squad_ai_core::{BarkCue, BarkLine};

use crate::property::{List, Watched};
use crate::settings::{BARK_EDITS, VoicedLine};

/// A line with no sound lasts this long, and this much more for each letter.
const SHORTEST_LINE: f32 = 0.5;
const SECONDS_A_LETTER: f32 = 0.05;

/// One way of saying a cue.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct SquadAIBarkLine {
    /// The occasion: a built-in cue, or any other name for the SquadAIBarks' `say`.
    #[var(hint = ENUM_SUGGESTION, hint_string = GString::from(&BarkCue::NAMES.join(",")))]
    #[export]
    #[init(val = BARK_EDITS.property(StringName::default()))]
    cue: Watched<StringName>,
    /// The words. They are translated, and then `{place}`, `{enemy}`, `{speaker}`, `{listener}` and
    /// `{subject}` are filled in. A man does not use a line with a blank that he cannot fill.
    #[export]
    #[init(val = BARK_EDITS.property(GString::new()))]
    text: Watched<GString>,
    /// The recording, which sets how long the line takes. Without one, the length of the text does.
    #[export]
    #[init(val = BARK_EDITS.property(None))]
    sound: Watched<Option<Gd<AudioStream>>>,
    /// A group of nodes. A man whose rank or body is in it says that group's lines and no others.
    #[export]
    #[init(val = BARK_EDITS.property(StringName::default()))]
    voice_group: Watched<StringName>,
    /// Of lines that are waiting, the highest goes first. See also `urgent_priority`.
    #[export(range = (0.0, 100.0, 1.0))]
    #[init(val = BARK_EDITS.property(20))]
    priority: Watched<i32>,
    /// How long after it his squad says nothing more on this cue.
    #[export(range = (0.0, 120.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = BARK_EDITS.property(8.0))]
    cooldown: Watched<f32>,
    /// The chance that it is said once chosen. If it is not, the cooldown passes in silence.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = BARK_EDITS.property(1.0))]
    odds: Watched<f32>,
}

impl SquadAIBarkLine {
    fn voiced(&self) -> VoicedLine {
        let recorded = self.sound.as_ref().map(|sound| sound.get_length() as f32);
        let read = SHORTEST_LINE + SECONDS_A_LETTER * self.text.len() as f32;
        VoicedLine {
            line: BarkLine {
                cue: BarkCue::named(&self.cue.to_string()),
                text: self.text.to_string(),
                voice: self.voice_group.to_string(),
                priority: *self.priority,
                cooldown: self.cooldown.max(0.0),
                odds: self.odds.max(0.0),
                duration: recorded.filter(|&length| length > 0.0).unwrap_or(read),
            },
            sound: self.sound.clone(),
        }
    }
}

/// The lines that a SquadAIBarks chooses from. A cue with no line is left unsaid.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct SquadAIBarkSet {
    /// In any order. To change them while the game runs, assign a whole array.
    #[var(set)]
    #[export]
    lines: List<SquadAIBarkLine>,
}

#[godot_api]
impl SquadAIBarkSet {
    #[func]
    fn set_lines(&mut self, lines: AnyArray) {
        self.lines.assign(&lines);
        BARK_EDITS.bump();
    }

    /// The names of the cues that soldiers give by themselves.
    #[func]
    fn get_built_in_cues() -> PackedStringArray {
        BarkCue::NAMES.iter().copied().map(GString::from).collect()
    }
}

impl SquadAIBarkSet {
    pub fn voiced(&self) -> Vec<VoicedLine> {
        self.lines
            .0
            .iter_shared()
            .flatten()
            .map(|line| line.bind().voiced())
            .collect()
    }
}
