//! Playing a recording back, a step at a time.

use std::sync::Arc;

use crate::recording::{Input, VERSION, header};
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
        "line {line}: the decisions differ from the recorded ones at {time:.2} s; {}",
        likely_cause(made_by)
    )]
    Diverged {
        /// The line of the step that differed, from 1.
        line: usize,
        /// Its game time.
        time: Time,
        /// The version that made the recording.
        made_by: String,
    },
}

fn likely_cause(made_by: &str) -> String {
    if made_by == VERSION {
        format!(
            "it was made by this version, {VERSION}, so was it edited, or made by another build or on another platform?"
        )
    } else {
        format!(
            "it was made by Squad AI {made_by} and this is {VERSION}, so replay it with {made_by}"
        )
    }
}

type Parser = fn(&str) -> Result<Input, TextError>;

/// A recording, and the simulation that it has built so far.
pub struct Replay {
    text: String,
    made_by: String,
    parse: Parser,
    /// Where the next line starts, and how many came before it.
    offset: usize,
    line: usize,
    simulation: Simulation,
    /// Each distinct profile so far. Units share them, as they did in the game.
    profiles: Vec<Arc<Profile>>,
}

impl Replay {
    /// Opens the text that [`Simulation::take_recording`] gave, in this version or another.
    // The parser of inputs is a large share of the core's code, and no game needs it. Naming it
    // only in an inline function leaves it to be compiled by the programs that replay.
    #[inline]
    pub fn new(bytes: &[u8]) -> Result<Self, ReplayError> {
        Self::open(bytes, text::read::<Input>)
    }

    fn open(bytes: &[u8], parse: Parser) -> Result<Self, ReplayError> {
        let text = text::decode(bytes, LARGEST_RECORDING)?;
        let first_line = text.lines().next().unwrap_or_default();
        let mut simulation = Simulation::default();
        simulation.start_recording();
        Ok(Self {
            made_by: header::read(first_line)?.to_owned(),
            offset: first_line.len(),
            text,
            parse,
            line: 0,
            simulation,
            profiles: Vec::new(),
        })
    }

    /// The version of Squad AI that made the recording. If it is not [`VERSION`], the decisions
    /// may well differ.
    pub fn made_by(&self) -> &str {
        &self.made_by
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
            let mut input = (self.parse)(line).map_err(|error| self.unreadable(error))?;
            if let Input::AddUnit(spec) | Input::UpdateUnit(_, spec) = &mut input {
                self.share(&mut spec.profile);
            }
            let recorded = feed(&mut self.simulation, input);
            let replayed = self.simulation.journal.take_digest();
            if recorded.is_some() && recorded != replayed {
                return Err(ReplayError::Diverged {
                    line: self.line,
                    time: self.simulation.now(),
                    made_by: self.made_by.clone(),
                });
            } else if recorded.is_some() {
                return Ok(Some(self.simulation.drain_events().collect()));
            }
        }
        Ok(None)
    }

    fn unreadable(&self, TextError { mut cause, .. }: TextError) -> TextError {
        if self.made_by != VERSION {
            cause = format!("{cause}; {}", likely_cause(&self.made_by));
        }
        let line = self.line;
        TextError { line, cause }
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
        Input::GroundChanges(changes) => simulation.change_ground(changes),
        Input::GroundMoves(moves, is_whole_level) => simulation.move_ground(&moves, is_whole_level),
        Input::RetryUnreachable => simulation.retry_unreachable_goals(),
        Input::CoverMarkers(markers) => simulation.set_cover_markers(&markers),
        Input::Jammers(jammers) => simulation.set_jammers(&jammers),
        Input::Links(links) => simulation.set_links(&links),
        Input::Territories(territories) => simulation.set_territories(&territories),
        Input::Fixtures(fixtures) => simulation.set_fixtures(&fixtures),
        Input::Passages(passages) => simulation.set_passages(&passages),
        Input::StolenRadios(stolen) => simulation.set_stolen_radios(&stolen),
        Input::AddBody(spec, pose) => _ = simulation.add_body(spec, pose),
        Input::UpdateBody(body, spec) => simulation.update_body(body, spec),
        Input::Pose(body, position, facing) => simulation.set_pose(body, Pose { position, facing }),
        Input::Poses(poses) => {
            for (body, correct) in poses.corrections() {
                simulation.set_pose(body, correct(simulation.expected_pose(body)));
            }
        }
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
