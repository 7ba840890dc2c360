//! Playing a recording back, a step at a time.

use std::sync::Arc;

use super::{HEADER, Input};
use crate::text::{self, TextError};
use crate::{Event, MAX_LINES, ObjectiveKind, ObjectiveSpec, Pose, Profile, Simulation, Time};

/// Hours of play for a few dozen soldiers.
const LARGEST_RECORDING: usize = 1 << 31;

/// Why a replay stopped before its end.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ReplayError {
    /// The text is not a recording, or is damaged.
    #[error(transparent)]
    Unreadable(#[from] TextError),
    /// The same inputs led to other decisions.
    #[error(
        "line {line}: the decisions differ from the recorded ones at {time:.2} s; was it made with another version of Squad AI, or on another platform?"
    )]
    Diverged {
        /// The line of the step that differed, from 1.
        line: usize,
        /// Its game time.
        time: Time,
    },
}

/// A recording, and the simulation that it has built so far.
pub struct Replay {
    text: String,
    /// Where the next line starts, and how many came before it.
    offset: usize,
    line: usize,
    simulation: Simulation,
    /// Each distinct profile so far. Units share them, as they did in the game.
    profiles: Vec<Arc<Profile>>,
}

impl Replay {
    /// Opens the text that [`Simulation::take_recording`] gave.
    pub fn new(bytes: &[u8]) -> Result<Self, ReplayError> {
        let text = text::decode(bytes, LARGEST_RECORDING)?;
        if text.lines().next() != Some(HEADER) {
            let cause = format!(
                "this is not a recording that this version can play, which starts with `{HEADER}`"
            );
            return Err(TextError { line: 1, cause }.into());
        }
        let mut simulation = Simulation::default();
        simulation.start_recording();
        Ok(Self {
            text,
            offset: HEADER.len(),
            line: 0,
            simulation,
            profiles: Vec::new(),
        })
    }

    /// The simulation, as of the last step played.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Ends the replay, and gives the simulation as it stands, no longer recording.
    pub fn into_simulation(mut self) -> Simulation {
        self.simulation.journal.stop();
        self.simulation
    }

    /// Plays the next step and returns its events, or `None` at the end. A last line that was
    /// cut short, as by a crash, is left out.
    pub fn step(&mut self) -> Result<Option<Vec<Event>>, ReplayError> {
        while let Some((line, _)) = self.text[self.offset..].split_once('\n') {
            self.offset += line.len() + 1;
            self.line += 1;
            if line.trim().is_empty() {
                continue;
            }
            let mut input = text::read(line).map_err(|error| TextError {
                line: self.line,
                ..error
            })?;
            if let Input::AddUnit(spec) | Input::UpdateUnit(_, spec) = &mut input {
                self.share(&mut spec.profile);
            }
            let recorded = feed(&mut self.simulation, input);
            let replayed = self.simulation.journal.take_digest();
            if recorded.is_some() && recorded != replayed {
                let (line, time) = (self.line, self.simulation.now());
                return Err(ReplayError::Diverged { line, time });
            } else if recorded.is_some() {
                return Ok(Some(self.simulation.drain_events().collect()));
            }
        }
        Ok(None)
    }

    fn share(&mut self, profile: &mut Arc<Profile>) {
        match self.profiles.iter().find(|&known| known == profile) {
            Some(known) => *profile = Arc::clone(known),
            None => self.profiles.push(Arc::clone(profile)),
        }
    }
}

/// Makes one call again. For a step, returns the digest that it had.
fn feed(simulation: &mut Simulation, input: Input) -> Option<u32> {
    match input {
        Input::Configure(settings) => simulation.configure(settings),
        Input::Ground(polygons) => simulation.set_ground(polygons),
        Input::RetryUnreachable => simulation.retry_unreachable_goals(),
        Input::CoverMarkers(markers) => simulation.set_cover_markers(&markers),
        Input::Jammers(jammers) => simulation.set_jammers(&jammers),
        Input::AddBody(spec, pose) => _ = simulation.add_body(spec, pose),
        Input::UpdateBody(body, spec) => simulation.update_body(body, spec),
        Input::Pose(body, position, facing) => simulation.set_pose(body, Pose { position, facing }),
        Input::RemoveBody(body) => simulation.remove_body(body),
        Input::AddUnit(spec) => _ = simulation.add_unit(spec),
        Input::UpdateUnit(unit, spec) => simulation.update_unit(unit, spec),
        // What was refused then is refused again, and the digests show any difference.
        Input::Superior(unit, superior) => _ = simulation.set_superior(unit, superior),
        Input::Load(save, ids) => _ = simulation.load_state(save.as_bytes(), &ids),
        Input::Eye(unit, eye) => simulation.set_eye(unit, eye),
        Input::RemoveUnit(unit) => simulation.remove_unit(unit),
        Input::AddObjective(spec) => _ = simulation.add_objective(repaired(spec)),
        Input::UpdateObjective(objective, spec) => {
            simulation.update_objective(objective, repaired(spec))
        }
        Input::RemoveObjective(objective) => simulation.remove_objective(objective),
        Input::Apply(command) => simulation.apply(command),
        Input::Sights(answers) => {
            for bits in answers {
                let query = simulation.poll_sight()?;
                let blocked: [bool; MAX_LINES] = std::array::from_fn(|line| bits >> line & 1 == 1);
                simulation.answer_sight(query.ticket, &blocked[..query.lines.len()]);
            }
        }
        Input::Path(answer) => {
            let query = simulation.poll_path()?;
            simulation.answer_path(query.ticket, answer);
        }
        Input::Step { delta, digest } => {
            simulation.step(delta);
            return Some(digest);
        }
    }
    None
}

fn repaired(mut spec: ObjectiveSpec) -> ObjectiveSpec {
    if let ObjectiveKind::Trigger(trigger) = &mut spec.kind {
        for role in trigger.primary.iter_mut().chain(&mut trigger.secondaries) {
            role.repair();
        }
    }
    spec
}
