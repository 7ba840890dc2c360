//! Noticing links that are switched, moved or repriced.

use std::collections::HashMap;

use godot::prelude::*;
use squad_ai_core::{Area, MovingGround, Passage, Time};

use super::sweep::Sweep;
use super::ways::Ways;
use crate::space::{Coordinates, LinkPlace, MapLink, NavigationMap};

/// A link has moved once an end is this far from where it was last noted.
const MOVED: f32 = 0.1;

#[derive(Default)]
pub struct Links {
    sweep: Sweep,
    open: HashMap<Rid, MapLink>,
    /// Whether those have changed since they were last listed.
    has_changed: bool,
}

impl Links {
    /// Links are watched between the map's syncs too, since a man may be one step from a door.
    pub fn follow(
        &mut self,
        map: &dyn NavigationMap,
        has_synced: bool,
        ways: &mut Ways,
        now: Time,
    ) {
        if has_synced || (!self.sweep.is_empty() && map.map_may_lag()) {
            self.sweep.request();
        }
        let findings = (self.sweep).advance(|| map.links(), |rid| map.link_version(rid));
        for rid in findings.changed {
            self.note(rid, map.link(rid), ways, now);
        }
        for rid in findings.gone {
            self.note(rid, None, ways, now);
        }
    }

    /// A link that keeps its place on a platform has not moved, as far as paths over it go.
    pub fn carry(&mut self, ground: &MovingGround, coordinates: Coordinates) {
        for link in self.open.values_mut() {
            let carried = link.ends.map(|end| ground.place(end));
            if carried != link.ends
                && let Some(LinkPlace { ends, .. }) =
                    link.owner.and_then(|it| LinkPlace::of(it, coordinates))
                && (0..2).all(|end| ends[end].distance(carried[end]) < MOVED)
            {
                link.ends = carried;
                self.has_changed = true;
            }
        }
    }

    /// Every open link, if any has changed. They are sorted, so that equal runs stay equal.
    pub fn take_passages(&mut self) -> Option<Vec<Passage>> {
        std::mem::take(&mut self.has_changed).then(|| {
            let mut passages: Vec<_> = self
                .open
                .values()
                .map(|link| Passage {
                    ends: link.ends,
                    layers: link.layers,
                })
                .collect();
            passages.sort_by_key(|it| {
                (
                    it.ends.map(|end| end.to_array().map(f32::to_bits)),
                    it.layers,
                )
            });
            passages
        })
    }

    fn note(&mut self, rid: Rid, new: Option<MapLink>, ways: &mut Ways, now: Time) {
        let old = self.open.get(&rid).copied();
        let only_moved = old.zip(new).filter(|&(old, new)| {
            MapLink {
                ends: old.ends,
                ..new
            } == old
        });
        if let Some((old, new)) = only_moved {
            if (0..2).all(|end| old.ends[end].distance(new.ends[end]) < MOVED) {
                return;
            }
            ways.note_move(rid, Area::around(new.ends), now);
        } else if let Some(new) = new {
            ways.open(Area::around(new.ends));
        }
        if let Some(old) = old {
            ways.close_link(old.ends);
        }
        self.has_changed |= old != new;
        match new {
            Some(new) => self.open.insert(rid, new),
            None => self.open.remove(&rid),
        };
    }
}
