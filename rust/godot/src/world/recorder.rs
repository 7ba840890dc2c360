//! Streams a simulation's recording to the director's `record_path`.

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::prelude::*;
use squad_ai_core::Simulation;

use crate::mistakes::Mistake;

/// Every recording begins with the same bytes, at least this many.
const SIGNATURE_LENGTH: usize = 8;

#[derive(Default)]
pub struct Recorder {
    /// The path as last seen, whether or not it could be used.
    path: String,
    file: Option<Gd<FileAccess>>,
}

impl Recorder {
    /// Starts or stops, if `path` has changed.
    pub fn follow(&mut self, path: &str, simulation: &mut Simulation) -> Result<(), Mistake> {
        if path == self.path {
            return Ok(());
        }
        let outcome = self.write(simulation);
        path.clone_into(&mut self.path);
        self.file = None;
        if path.is_empty() {
            return outcome;
        }
        if !simulation.start_recording() {
            return Err(Mistake::RecordingTooLate);
        }
        let opening = simulation.take_recording();
        if holds_something_else(path, &opening) {
            return Err(Mistake::NotARecording(path.to_owned()));
        }
        self.file = FileAccess::open(path, ModeFlags::WRITE);
        self.append(&opening)
    }

    /// Writes what is new. With no file it is dropped, so that it cannot pile up.
    pub fn write(&mut self, simulation: &mut Simulation) -> Result<(), Mistake> {
        let lines = simulation.take_recording();
        if lines.is_empty() || self.file.is_none() {
            return Ok(());
        }
        self.append(&lines)
    }

    /// Flushes each time, because the run that is worth having may end in a crash.
    fn append(&mut self, lines: &str) -> Result<(), Mistake> {
        let bytes = PackedByteArray::from(lines.as_bytes());
        self.file.take_if(|file| !file.store_buffer(&bytes));
        let file = self.file.as_mut();
        file.map(|file| file.flush())
            .ok_or_else(|| Mistake::CannotRecord(self.path.clone()))
    }
}

fn holds_something_else(path: &str, recording: &str) -> bool {
    FileAccess::open(path, ModeFlags::READ).is_some_and(|mut file| {
        let start = file.get_buffer(SIGNATURE_LENGTH as i64);
        !recording.as_bytes().starts_with(start.as_slice())
    })
}
