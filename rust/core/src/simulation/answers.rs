//! Handing queries to the engine, and its answers to whoever asked.

use super::Simulation;
use super::pipeline::Pipeline;
use crate::perception::Percept;
use crate::queries::Purpose;
use crate::recording::Input;
use crate::{PathAnswer, PathQuery, SightQuery, Ticket};

impl Simulation {
    /// The next lines to test, until this step's budget is spent.
    pub fn poll_sight(&mut self) -> Option<SightQuery> {
        self.outbox.queries.poll_sight()
    }

    /// Says which of a query's lines are blocked.
    pub fn answer_sight(&mut self, ticket: Ticket, blocked: &[bool]) {
        self.journal.note_sight(blocked);
        let Some((id, purpose)) = self.outbox.queries.close(ticket) else {
            return;
        };
        let Some(unit) = self.units.get_mut(id) else {
            return;
        };
        let padded = || std::array::from_fn(|line| blocked.get(line) != Some(&false));
        match purpose {
            Purpose::Perceive(Percept::Evidence(find)) => {
                if blocked.contains(&false) && self.fixtures.claim_find(find.id) {
                    unit.pipeline.perception.receive(Percept::Evidence(find));
                }
            }
            Purpose::Hear(echo) if !blocked.contains(&true) => {
                unit.pipeline.perception.receive(echo.percept)
            }
            Purpose::Hear(echo) if !echo.is_traced => {
                let (from, to) = (unit.soldier.pose.position, echo.source);
                let query = PathQuery {
                    ticket: Ticket::default(),
                    unit: id,
                    from,
                    to,
                    layers: u32::MAX,
                };
                self.outbox.queries.ask_path(Purpose::Hear(echo), query);
            }
            Purpose::Perceive(percept) => {
                let claim_find = |corpse| self.bodies.claim_find(corpse, id, self.common.now);
                if let Some(percept) = percept.through(blocked, claim_find) {
                    unit.pipeline.perception.receive(percept);
                }
            }
            Purpose::Probe { batch, index } => {
                unit.pipeline.actions.answer_probe(batch, index, padded());
            }
            Purpose::Trial { inquiry, index } => {
                let (me, Pipeline { positions, .. }) = unit.split(id, &self.common);
                positions.answer_sight(me, (inquiry, index), padded(), &mut self.outbox.queries);
                positions.announce(me, &mut self.outbox.events);
            }
            Purpose::Aim { batch, index } => {
                unit.pipeline.actions.answer_aim(batch, index, padded())
            }
            Purpose::Path { .. } | Purpose::Hear(_) => {}
        }
    }

    /// The next path to find, until this step's budget is spent.
    pub fn poll_path(&mut self) -> Option<PathQuery> {
        let query = self.outbox.queries.poll_path()?;
        self.skip_unwanted_paths();
        Some(query)
    }

    /// Answers a path query.
    pub fn answer_path(&mut self, ticket: Ticket, answer: PathAnswer) {
        self.journal.note(|| Input::Path(answer.clone()));
        let Some((id, purpose)) = self.outbox.queries.close(ticket) else {
            return;
        };
        let Some(unit) = self.units.get_mut(id) else {
            return;
        };
        let ((me, pipeline), queries) = (unit.split(id, &self.common), &mut self.outbox.queries);
        match purpose {
            Purpose::Path { request } => {
                self.claims.paths.note_answer(id, request, &answer, me.now);
                (pipeline.navigation).receive_path(me, request, &answer, queries);
            }
            Purpose::Trial { inquiry, index } => {
                (pipeline.positions).answer_path(me, (inquiry, index), &answer, queries);
                pipeline.positions.announce(me, &mut self.outbox.events);
            }
            Purpose::Hear(mut echo) => {
                match answer
                    .sound_points()
                    .and_then(|path| echo.trace(path, me.ground()))
                {
                    Some(doors) if doors.is_empty() => pipeline.perception.receive(echo.percept),
                    Some(doors) => queries.ask_sight(
                        id,
                        Purpose::Hear(echo),
                        SightQuery::new(doors, None, me.position().y),
                    ),
                    None => {}
                }
            }
            Purpose::Perceive(_) | Purpose::Probe { .. } | Purpose::Aim { .. } => {}
        }
    }

    /// Drops requests that nobody awaits any more. It is not left to the next poll, because a poll
    /// that finds nothing is not recorded, and so must change nothing.
    pub(super) fn skip_unwanted_paths(&mut self) {
        while let Some((id, request)) = self.outbox.queries.next_path()
            && !self
                .units
                .get(id)
                .is_some_and(|unit| unit.pipeline.navigation.navigator().awaits(request))
        {
            self.outbox.queries.skip_path();
            self.claims.paths.withdraw(id, request);
        }
    }
}
