//! Handing queries to the engine, and its answers to whoever asked.

use super::Simulation;
use crate::queries::Purpose;
use crate::recording::Input;
use crate::{MAX_LINES, PathAnswer, PathQuery, SightQuery, Ticket};

impl Simulation {
    /// The next lines to test, until this step's budget is spent.
    pub fn poll_sight(&mut self) -> Option<SightQuery> {
        self.shared.queries.poll_sight()
    }

    /// Says which of a query's lines are blocked.
    pub fn answer_sight(&mut self, ticket: Ticket, blocked: &[bool]) {
        self.journal.note_sight(blocked);
        let Some((id, purpose)) = self.shared.queries.close(ticket) else {
            return;
        };
        let Some(unit) = self.units.get_mut(id) else {
            return;
        };
        match purpose {
            Purpose::Perceive(percept) => {
                unit.percepts.extend(percept.through(
                    blocked,
                    id,
                    &mut self.bodies,
                    self.shared.now,
                ));
            }
            Purpose::Probe { batch, index } => {
                let padded: [bool; MAX_LINES] =
                    std::array::from_fn(|line| blocked.get(line) != Some(&false));
                unit.probe.answer(batch, index, padded);
            }
            Purpose::Path { .. } => {}
        }
    }

    /// The next path to find, until this step's budget is spent.
    pub fn poll_path(&mut self) -> Option<PathQuery> {
        let query = self.shared.queries.poll_path()?;
        self.skip_unwanted_paths();
        Some(query)
    }

    /// A poll that finds nothing must change nothing, because recordings leave it out.
    pub(super) fn skip_unwanted_paths(&mut self) {
        while let Some((id, request)) = self.shared.queries.next_path()
            && !(self.units.get(id)).is_some_and(|unit| unit.navigator.awaits(request))
        {
            self.shared.queries.skip_path();
            self.shared.ways.withdraw(id, request);
        }
    }

    /// Answers a path query.
    pub fn answer_path(&mut self, ticket: Ticket, answer: PathAnswer) {
        self.journal.note(|| Input::Path(answer.clone()));
        if let Some((id, Purpose::Path { request })) = self.shared.queries.close(ticket)
            && let Some(unit) = self.units.get_mut(id)
        {
            (self.shared.ways).note_answer(id, request, &answer, self.shared.now);
            unit.navigator
                .receive(request, &answer, unit.pose.position, self.shared.now);
        }
    }
}
