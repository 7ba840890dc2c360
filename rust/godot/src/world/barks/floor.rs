//! Who has the floor: the lines that are being said, whether chosen here or on the server.

use squad_ai_core::UnitId;

use crate::property::NodeRef;
use crate::settings::Speech;

pub enum Change {
    Began(Speech),
    Ended {
        speaker: NodeRef,
        was_cut: bool,
    },
    /// The server no longer lists it, `after` this many seconds.
    Withdrawn {
        speech: Speech,
        after: f32,
    },
}

#[derive(Default)]
pub struct Floor {
    own: Vec<(UnitId, Speech)>,
    /// The server's, each with the seconds since it began here.
    mirrored: Vec<(Speech, f32)>,
    last_serial: i64,
}

impl Floor {
    pub fn speeches(&self) -> Vec<Speech> {
        let own = self.own.iter().map(|(_, speech)| speech);
        own.chain(self.mirrored.iter().map(|(speech, _)| speech))
            .cloned()
            .collect()
    }

    pub fn pass(&mut self, delta: f32) {
        self.mirrored.iter_mut().for_each(|(_, age)| *age += delta);
    }

    pub fn next_serial(&mut self) -> i64 {
        self.last_serial += 1;
        self.last_serial
    }

    pub fn begin(&mut self, speaker: UnitId, speech: Speech) -> Change {
        self.own.push((speaker, speech.clone()));
        Change::Began(speech)
    }

    pub fn end(&mut self, speaker: UnitId, was_cut: bool) -> Option<Change> {
        let index = self.own.iter().position(|(unit, _)| *unit == speaker)?;
        let speaker = self.own.remove(index).1.speaker;
        Some(Change::Ended { speaker, was_cut })
    }

    pub fn mirror(&mut self, mut told: Vec<Speech>) -> Vec<Change> {
        let is_over = |(old, _): &mut (Speech, f32)| told.iter().all(|it| it.serial != old.serial);
        let over = self.mirrored.extract_if(.., is_over);
        let mut changes =
            Vec::from_iter(over.map(|(speech, after)| Change::Withdrawn { speech, after }));
        told.retain(|it| self.mirrored.iter().all(|(old, _)| old.serial != it.serial));
        self.mirrored
            .extend(told.iter().map(|speech| (speech.clone(), 0.0)));
        changes.extend(told.into_iter().map(Change::Began));
        changes
    }
}
