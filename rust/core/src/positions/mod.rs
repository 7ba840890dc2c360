//! Answering position queries: where might this man stand?
//!
//! [`spots`] generates and scores them from the map and his beliefs. An [`Inquiry`] then has the
//! engine test the best for sight and walking distance, under the usual budgets.

mod inquiry;
mod saved;
mod spots;

use glam::Vec3;

pub use inquiry::{Asker, Inquiry, Verdict};
pub use spots::Situation;

use crate::agent::Agent;
use crate::queries::{Blocked, Queries};
use crate::{Event, PathAnswer, PositionQuery, UnitEvent};

/// An answer is kept this long, for the overlay to show.
const SHOWN_FOR: f32 = 3.0;
/// The game's queries beyond this many at once get no spots, or a script could starve the rest.
const MOST_OPEN: usize = 8;

/// One man's open and lately answered queries.
#[derive(Default)]
pub struct Positions {
    inquiries: Vec<Inquiry>,
    asked: u32,
}

impl Positions {
    pub fn inquiries(&self) -> &[Inquiry] {
        &self.inquiries
    }

    /// Starts a query, in place of any other from the same asker. `bonus` gives a spot's score
    /// for the asker's own reasons, or `None` to rule it out.
    pub fn ask(
        &mut self,
        me: Agent,
        asker: Asker,
        query: &PositionQuery,
        situation: &Situation,
        bonus: impl Fn(Vec3) -> Option<f32>,
        queries: &mut Queries,
    ) {
        self.inquiries
            .retain(|old| old.asker != asker && !old.is_collected);
        let spots = match self.inquiries.len() < MOST_OPEN && me.soldier.is_afield() {
            true => spots::best(me, query, situation, bonus),
            false => Vec::new(),
        };
        self.asked = self.asked.wrapping_add(1);
        let inquiry = Inquiry::open(
            me,
            asker,
            self.asked,
            query,
            situation.enemy,
            spots,
            queries,
        );
        self.inquiries.push(inquiry);
    }

    pub fn is_awaited(&self, asker: Asker) -> bool {
        (self.inquiries.iter()).any(|inquiry| inquiry.asker == asker && !inquiry.is_collected)
    }

    /// Gives the answer once, when it is in.
    pub fn collect(&mut self, asker: Asker) -> Option<Vec<Vec3>> {
        let mut inquiries = self.inquiries.iter_mut();
        inquiries.find(|inquiry| inquiry.asker == asker)?.collect()
    }

    /// Tells the game the answers that are in.
    pub fn announce(&mut self, me: Agent, events: &mut Vec<Event>) {
        for inquiry in &mut self.inquiries {
            if let Asker::Game(request) = inquiry.asker
                && let Some(spots) = inquiry.collect()
            {
                events.push(Event::Unit(
                    me.id,
                    UnitEvent::PositionsFound { request, spots },
                ));
            }
        }
    }

    pub fn answer_sight(
        &mut self,
        me: Agent,
        trial: (u32, usize),
        blocked: Blocked,
        queries: &mut Queries,
    ) {
        if let Some(inquiry) = self.numbered(trial.0) {
            inquiry.answer_sight(me, trial.1, blocked, queries);
        }
    }

    pub fn answer_path(
        &mut self,
        me: Agent,
        trial: (u32, usize),
        answer: &PathAnswer,
        queries: &mut Queries,
    ) {
        if let Some(inquiry) = self.numbered(trial.0) {
            inquiry.answer_path(me, trial.1, answer, queries);
        }
    }

    pub fn forget_old(&mut self, me: Agent) {
        let is_recent = |time| me.since(time) < SHOWN_FOR;
        self.inquiries
            .retain(|inquiry| inquiry.settled_at.is_none_or(is_recent));
    }

    fn numbered(&mut self, number: u32) -> Option<&mut Inquiry> {
        self.inquiries.iter_mut().find(|it| it.number == number)
    }
}
