//! Finding which of a map's regions or links have changed, a share of them in each frame.

use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};

/// How many versions are compared in a frame.
const BUDGET: usize = 4096;
/// Looking into a change counts as this many.
const CHANGE: usize = 16;

#[derive(Default)]
pub struct Sweep {
    /// The version of each, and the round in which it was last seen.
    known: IndexMap<Rid, (u32, u32)>,
    round: u32,
    /// How far this round has got, if one is under way.
    next: Option<usize>,
    seen: usize,
    is_wanted: bool,
    has_finished_once: bool,
}

#[derive(Default)]
pub struct Findings {
    /// New ones too.
    pub changed: Vec<Rid>,
    pub gone: Vec<Rid>,
}

impl Sweep {
    /// Has one more round made, after any that is under way.
    pub fn request(&mut self) {
        self.is_wanted = true;
    }

    /// Has one found to have changed, though its version is the same.
    pub fn revisit(&mut self, rid: Rid) {
        if let Some((version, _)) = self.known.get_mut(&rid) {
            *version = version.wrapping_sub(1);
            self.request();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.known.is_empty()
    }

    pub fn has_finished_once(&self) -> bool {
        self.has_finished_once
    }

    /// The list is fetched in each frame, because the engine complains of a handle that was freed.
    pub fn advance(
        &mut self,
        list: impl FnOnce() -> Array<Rid>,
        version_of: impl Fn(Rid) -> u32,
    ) -> Findings {
        let mut findings = Findings::default();
        if self.next.is_none() && std::mem::take(&mut self.is_wanted) {
            (self.next, self.seen, self.round) = (Some(0), 0, self.round.wrapping_add(1));
        }
        let Some(mut next) = self.next else {
            return findings;
        };
        let (list, mut spent) = (list(), 0);
        while let Some(rid) = list.get(next) {
            if spent >= BUDGET {
                self.next = Some(next);
                return findings;
            }
            let version = version_of(rid);
            let old = self.known.insert(rid, (version, self.round));
            self.seen += usize::from(old.is_none_or(|(_, round)| round != self.round));
            if old.is_none_or(|(old, _)| old != version) {
                findings.changed.push(rid);
                spent += CHANGE;
            }
            (next, spent) = (next + 1, spent + 1);
        }
        (self.next, self.has_finished_once) = (None, true);
        if self.seen < self.known.len() {
            findings.gone = self.drop_missing(&list);
        }
        findings
    }

    /// One that was not seen may only have moved up the list between two frames.
    fn drop_missing(&mut self, list: &Array<Rid>) -> Vec<Rid> {
        let unseen = self.known.iter().filter(|(_, seen)| seen.1 != self.round);
        let mut missing: IndexSet<Rid> = unseen.map(|(&rid, _)| rid).collect();
        for rid in list.iter_shared() {
            self.is_wanted |= missing.swap_remove(&rid);
        }
        for rid in &missing {
            self.known.swap_remove(rid);
        }
        missing.into_iter().collect()
    }
}
