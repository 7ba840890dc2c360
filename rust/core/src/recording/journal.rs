//! The inputs that have yet to be taken as text.

use std::fmt::Write;

use super::{Input, header};
use crate::{BodyId, Pose};

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    /// Inputs are kept until the first step, in case a recording is asked for.
    #[default]
    Undecided,
    Recording,
    Off,
}

#[derive(Default)]
pub struct Journal {
    mode: Mode,
    inputs: Vec<Input>,
    has_header: bool,
    /// The length of the last step.
    last_delta: f32,
}

impl Journal {
    pub fn start(&mut self) -> bool {
        if self.mode == Mode::Undecided {
            self.mode = Mode::Recording;
        }
        self.is_recording()
    }

    pub fn stop(&mut self) {
        (self.mode, self.inputs) = (Mode::Off, Vec::new());
    }

    pub fn is_recording(&self) -> bool {
        self.mode == Mode::Recording
    }

    /// `input` is not called once it is settled that nobody is recording.
    pub fn note(&mut self, input: impl FnOnce() -> Input) {
        if self.mode != Mode::Off {
            self.inputs.push(input());
        }
    }

    /// `expected` is not called once it is settled that nobody is recording.
    pub fn note_pose(&mut self, body: BodyId, pose: Pose, expected: impl FnOnce(f32) -> Pose) {
        if !matches!(self.inputs.last(), Some(Input::Poses(_))) {
            self.note(|| Input::Poses(Default::default()));
        }
        if let Some(Input::Poses(poses)) = self.inputs.last_mut() {
            poses.push(body, pose, expected(self.last_delta));
        }
    }

    pub fn last_delta(&self) -> f32 {
        self.last_delta
    }

    pub fn note_sight(&mut self, blocked: &[bool]) {
        let bits = || {
            blocked
                .iter()
                .rev()
                .fold(0, |bits, &line| bits << 1 | u8::from(line))
        };
        match self.inputs.last_mut() {
            Some(Input::Sights(answers)) => answers.push(bits()),
            _ => self.note(|| Input::Sights(vec![bits()])),
        }
    }

    pub fn note_step(&mut self, delta: f32, digest: impl FnOnce() -> u32) {
        self.last_delta = delta;
        if self.mode == Mode::Undecided {
            self.stop();
        }
        self.note(|| Input::Step {
            delta,
            digest: digest(),
        });
    }

    /// For a replay: drops what was noted, and returns the digest if the last input was a step.
    pub fn take_digest(&mut self) -> Option<u32> {
        match self.inputs.drain(..).next_back()? {
            Input::Step { digest, .. } => Some(digest),
            _ => None,
        }
    }

    pub fn take(&mut self) -> String {
        let mut text = String::new();
        if !self.is_recording() {
            return text;
        }
        if !std::mem::replace(&mut self.has_header, true) {
            text = header::write();
        }
        for input in self.inputs.drain(..) {
            // Through `dyn`, the writer is compiled once instead of for every type in an input.
            let input: &dyn erased_serde::Serialize = &input;
            let line = ron::to_string(input).expect("plain data always serialises");
            writeln!(text, "{line}").expect("a string takes any text");
        }
        text
    }
}
