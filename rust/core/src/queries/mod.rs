//! Questions waiting for the engine, oldest first, under count budgets.

mod saved;

use std::collections::VecDeque;

use arrayvec::ArrayVec;
use slotmap::SlotMap;
use smallvec::SmallVec;

use crate::perception::Percept;
use crate::perception::senses::Echo;
use crate::{Line, MAX_LINES, PathQuery, Settings, SightQuery, Ticket, UnitId};

pub type Lines = ArrayVec<Line, MAX_LINES>;
/// For each line of a query, whether the level blocks it.
pub type Blocked = [bool; MAX_LINES];

/// What to do with an answer.
#[derive(Clone)]
pub enum Purpose {
    /// The unit perceives this if any line is clear.
    Perceive(Percept),
    /// It is one part of a [`Probe`].
    Probe { batch: u32, index: usize },
    /// It is the path that the unit's navigator knows by this number.
    Path { request: u32 },
    /// It tests one spot of a position query.
    Trial { inquiry: u32, index: usize },
    /// It is one part of his weapon's own [`Probe`].
    Aim { batch: u32, index: usize },
    /// It is a step in finding whether a noise reaches him round corners.
    Hear(Box<Echo>),
}

#[derive(Default)]
pub struct Queries {
    open: SlotMap<Ticket, (UnitId, Purpose)>,
    /// Looks and noises depend on where targets truly are. If they shared a budget with the rest,
    /// an unseen target could delay a decision.
    senses: VecDeque<SightQuery>,
    probes: VecDeque<SightQuery>,
    paths: VecDeque<PathQuery>,
    /// The ways that noises may take, which are senses too.
    echoes: VecDeque<PathQuery>,
    rays_left: u32,
    paths_left: u32,
}

impl Queries {
    pub fn renew_budgets(&mut self, settings: &Settings) {
        self.rays_left = settings.ray_budget.max(1);
        self.paths_left = settings.path_budget.max(1);
        shed_slack(&mut self.senses);
        shed_slack(&mut self.probes);
        shed_slack(&mut self.paths);
    }

    /// Queues a query. Its ticket is filled in here.
    pub fn ask_sight(&mut self, unit: UnitId, purpose: Purpose, query: SightQuery) {
        let is_sense = matches!(purpose, Purpose::Perceive(_) | Purpose::Hear(_));
        let lane = if is_sense {
            &mut self.senses
        } else {
            &mut self.probes
        };
        lane.push_back(SightQuery {
            ticket: self.open.insert((unit, purpose)),
            ..query
        });
    }

    /// Queues a query. Its ticket is filled in here.
    pub fn ask_path(&mut self, purpose: Purpose, query: PathQuery) {
        let lane = if matches!(purpose, Purpose::Hear(_)) {
            &mut self.echoes
        } else {
            &mut self.paths
        };
        let ticket = self.open.insert((query.unit, purpose));
        lane.push_back(PathQuery { ticket, ..query });
    }

    /// Whether more paths are wanted than the next step will find.
    pub fn has_path_backlog(&self, settings: &Settings) -> bool {
        self.paths.len() >= settings.path_budget.max(1) as usize
    }

    pub fn poll_sight(&mut self) -> Option<SightQuery> {
        self.senses.pop_front().or_else(|| {
            let query = self.probes.pop_front_if(|_| self.rays_left > 0)?;
            self.rays_left = self.rays_left.saturating_sub(query.lines.len() as u32);
            Some(query)
        })
    }

    /// Who asked for the next path, and his number for it.
    pub fn next_path(&self) -> Option<(UnitId, u32)> {
        match self.open.get(self.paths.front()?.ticket)? {
            &(unit, Purpose::Path { request }) => Some((unit, request)),
            _ => None,
        }
    }

    pub fn skip_path(&mut self) {
        if let Some(query) = self.paths.pop_front() {
            self.close(query.ticket);
        }
    }

    pub fn poll_path(&mut self) -> Option<PathQuery> {
        self.echoes.pop_front().or_else(|| {
            let query = self.paths.pop_front_if(|_| self.paths_left > 0)?;
            self.paths_left -= 1;
            Some(query)
        })
    }

    pub fn close(&mut self, ticket: Ticket) -> Option<(UnitId, Purpose)> {
        self.open.remove(ticket)
    }

    pub fn cancel_all_of(&mut self, unit: UnitId) {
        self.retain(|asker| asker != unit);
    }

    pub fn retain(&mut self, keeps: impl Fn(UnitId) -> bool) {
        self.open.retain(|_, (asker, _)| keeps(*asker));
        self.senses
            .retain(|query| self.open.contains_key(query.ticket));
        self.probes
            .retain(|query| self.open.contains_key(query.ticket));
        self.paths
            .retain(|query| self.open.contains_key(query.ticket));
        self.echoes
            .retain(|query| self.open.contains_key(query.ticket));
    }

    pub fn len(&self) -> usize {
        self.open.len()
    }
}

/// A unit's one batch of questions about the terrain. A new batch replaces the last.
#[derive(Default)]
pub struct Probe {
    batch: u32,
    answers: SmallVec<[Option<Blocked>; 8]>,
}

impl Probe {
    pub fn start(
        &mut self,
        unit: UnitId,
        floor: f32,
        parts: impl IntoIterator<Item = Lines>,
        purpose: fn(u32, usize) -> Purpose,
        queries: &mut Queries,
    ) {
        self.batch = self.batch.wrapping_add(1);
        self.answers.clear();
        for (index, lines) in parts.into_iter().enumerate() {
            self.answers.push(None);
            let query = SightQuery::new(lines, None, floor);
            queries.ask_sight(unit, purpose(self.batch, index), query);
        }
    }

    pub fn answer(&mut self, batch: u32, index: usize, blocked: Blocked) {
        if let Some(answer) = self.answers.get_mut(index).filter(|_| batch == self.batch) {
            *answer = Some(blocked);
        }
    }

    /// The answer to every part, once all are in.
    pub fn results(&self) -> Option<SmallVec<[Blocked; 8]>> {
        self.answers.iter().copied().collect()
    }
}

/// Gives back what a burst left behind, but not so eagerly that a steady load allocates.
fn shed_slack<T>(lane: &mut VecDeque<T>) {
    const ALWAYS_KEPT: usize = 64;
    let needed = lane.len().max(ALWAYS_KEPT);
    if lane.capacity() > 4 * needed {
        lane.shrink_to(2 * needed);
    }
}
