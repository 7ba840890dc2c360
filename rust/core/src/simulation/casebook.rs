//! A record of what led each man to what he perceived, for a game to show afterwards. No soldier reads it.

use std::collections::VecDeque;

use crate::agent::Agent;
use crate::base::ids::since;
use crate::perception::Report;
use crate::save::{choice, record};
use crate::{BodyId, Circumstance, Clue, Profile, Time, UnitId};

const MOST_ENTRIES: usize = 256;
const LONGEST_CHAIN: usize = 16;
/// More of the same within this time is no new event.
const SAME_EVENT: f32 = 10.0;

#[derive(Default)]
pub struct Casebook {
    /// The newest first.
    entries: VecDeque<Entry>,
}

struct Entry {
    report: Report,
    circumstance: Circumstance,
    /// The report that he was acting on, as it had reached him.
    prompt: Option<Report>,
}

record! {
    Casebook { entries }
    Entry as CaseEntry { report, circumstance, prompt }
}

choice! { Circumstance { Routine, Responding, Searching, Hunting, Opening } }

impl Casebook {
    pub fn note(
        &mut self,
        me: Agent,
        report: &Report,
        prompt: Option<&Report>,
        circumstance: Circumstance,
    ) {
        let is_more_of = |earlier: &Report| {
            (earlier.source, earlier.body()) == (report.source, report.body())
                && earlier.same_matter(report)
                && me.since(earlier.time) < SAME_EVENT
        };
        let is_known = prompt.is_some_and(is_more_of) && circumstance != Circumstance::Opening;
        let lately = self
            .entries
            .iter()
            .take_while(|it| me.since(it.report.time) < SAME_EVENT);
        if !is_known
            && !lately.clone().any(|it| {
                it.report.witness == report.witness
                    && circumstance != Circumstance::Opening
                    && is_more_of(&it.report)
            })
        {
            self.entries.truncate(MOST_ENTRIES - 1);
            self.entries.push_front(Entry {
                report: report.clone(),
                circumstance,
                prompt: prompt.cloned(),
            });
        }
    }

    /// The events behind the latest detection of a target, the oldest first.
    pub fn chain_behind(&self, target: BodyId, now: Time) -> Vec<Clue> {
        let profile = &Profile::default();
        let clue = |report: &Report, believer: Option<UnitId>, circumstance| Clue {
            contact: report.view(believer.unwrap_or_default(), profile, now),
            circumstance,
        };
        let Some(mut index) = self.latest_find(target) else {
            return Vec::new();
        };
        let last = &self.entries[index];
        let mut chain = vec![clue(&last.report, last.report.witness, last.circumstance)];
        while let Entry {
            report,
            prompt: Some(prompt),
            ..
        } = &self.entries[index]
        {
            // A sighting is renewed for as long as it lasts, so its entry may be older than it is.
            let is_origin = |it: &Entry| {
                (it.report.witness, it.report.source) == (prompt.witness, prompt.source)
                    && since(it.report.time, prompt.time) >= 0.0
            };
            let origin = self
                .entries
                .range(index + 1..)
                .position(is_origin)
                .map(|later| index + 1 + later);
            chain.push(clue(
                prompt,
                report.witness,
                origin.map_or(Circumstance::Routine, |it| self.entries[it].circumstance),
            ));
            match origin.filter(|_| chain.len() < LONGEST_CHAIN && !prompt.is_forged) {
                Some(origin) => index = origin,
                None => break,
            }
        }
        chain.reverse();
        chain
    }

    /// The entry of the man who last found a target. Those who then join in have not found him.
    fn latest_find(&self, target: BodyId) -> Option<usize> {
        let mut detections = (self.entries.iter().enumerate())
            .filter(|(_, it)| it.report.confirmed && it.report.body() == Some(target));
        let (mut index, mut find) = detections.next()?;
        for (earlier_index, earlier) in detections {
            let joins_in = find.circumstance != Circumstance::Opening
                && since(earlier.report.time, find.report.time) < SAME_EVENT;
            if !joins_in {
                break;
            }
            (index, find) = (earlier_index, earlier);
        }
        Some(index)
    }
}
