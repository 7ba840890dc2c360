//! The last minutes of each world, in bounded memory.

use std::collections::VecDeque;

use indexmap::IndexMap;
use squad_ai_core::State;
use squad_ai_core::glam::Vec2;

use crate::debug::frame::{Frame, Id, Moment, Packet, Receipt, Transmission};

/// Seconds of game time that are kept of each world.
const SPAN: Moment = 300.0;
/// For all worlds together.
const MOST_BYTES: usize = 64_000_000;

#[derive(Default)]
pub struct History {
    pub tracks: IndexMap<u64, Track>,
    packets: u64,
}

/// One world's history. It always holds a frame.
#[derive(Default)]
pub struct Track {
    pub title: String,
    pub ground: Vec<Vec2>,
    entries: VecDeque<Entry>,
    entry_bytes: usize,
}

/// A frame stays encoded until it is looked at, which makes it small and its size known.
struct Entry {
    /// Orders the entries of all worlds.
    serial: u64,
    time: Moment,
    frame: Box<[u8]>,
    /// Sorted by unit, for the timeline.
    states: Vec<(Id, State)>,
    calls: Vec<Call>,
}

/// A transmission and its fate.
pub struct Call {
    pub transmission: Transmission,
    pub heard: Option<Moment>,
}

impl Entry {
    fn bytes(&self) -> usize {
        let call = |call: &Call| size_of::<Call>() + call.transmission.words.len();
        let calls: usize = self.calls.iter().map(call).sum();
        size_of::<Self>() + self.frame.len() + size_of_val(&*self.states) + calls
    }

    fn decode(&self) -> Option<Frame> {
        postcard::from_bytes(&self.frame).ok()
    }

    fn state_of(&self, unit: Id) -> Option<State> {
        let index = self.states.binary_search_by_key(&unit, |&(id, _)| id);
        Some(self.states[index.ok()?].1)
    }
}

impl History {
    pub fn add(&mut self, packet: Packet) {
        self.packets += 1;
        let track = self.tracks.entry(packet.world).or_default();
        track.add(packet, self.packets);
        while self.bytes() > MOST_BYTES {
            self.drop_oldest_frame();
        }
    }

    pub fn bytes(&self) -> usize {
        let bytes = |track: &Track| track.entry_bytes + size_of_val(&*track.ground);
        self.tracks.values().map(bytes).sum()
    }

    fn drop_oldest_frame(&mut self) {
        let age = |track: &&mut Track| track.entries.front().map(|entry| entry.serial);
        if let Some(track) = self.tracks.values_mut().min_by_key(age) {
            track.drop_first();
        }
        self.tracks.retain(|_, track| !track.entries.is_empty());
    }
}

impl Track {
    fn add(&mut self, packet: Packet, serial: u64) {
        let frame = packet.frame;
        let mut states: Vec<_> = (frame.units.iter().map(|unit| (unit.id, unit.state))).collect();
        states.sort_unstable_by_key(|&(id, _)| id);
        let calls = packet.sent.into_iter().map(|transmission| Call {
            transmission,
            heard: None,
        });
        let entry = Entry {
            serial,
            time: frame.time,
            frame: postcard::to_allocvec(&frame).unwrap_or_default().into(),
            states,
            calls: calls.collect(),
        };
        self.entry_bytes += entry.bytes();
        self.entries.push_back(entry);
        self.title = packet.title;
        if let Some(ground) = packet.ground {
            self.ground = ground;
        }
        for receipt in &packet.received {
            self.mark_heard(receipt);
        }
        while self.start() < frame.time - SPAN {
            self.drop_first();
        }
    }

    /// Of the calls that it could answer, a receipt is for the one that was due nearest to it.
    fn mark_heard(&mut self, receipt: &Receipt) {
        const LONGEST_CALL: Moment = 30.0;
        let recent = (self.entries.iter_mut().rev())
            .take_while(|entry| entry.time > receipt.time - LONGEST_CALL);
        let awaited = recent.flat_map(|entry| &mut entry.calls).filter(|call| {
            let sent = &call.transmission;
            let route = (receipt.sender, Some(receipt.receiver), receipt.topic);
            call.heard.is_none() && (sent.sender, sent.receiver, sent.topic) == route
        });
        let miss = |call: &Call| (call.transmission.end - receipt.time).abs();
        if let Some(call) = awaited.min_by(|a, b| miss(a).total_cmp(&miss(b))) {
            call.heard = Some(receipt.time);
        }
    }

    fn drop_first(&mut self) {
        self.entry_bytes -= self.entries.pop_front().map_or(0, |entry| entry.bytes());
    }

    pub fn start(&self) -> Moment {
        self.entries.front().map_or(Moment::MAX, |entry| entry.time)
    }

    pub fn end(&self) -> Moment {
        self.entries.back().map_or(0.0, |entry| entry.time)
    }

    /// The first entry that shows what happened at `time`, or else the last.
    fn index_at(&self, time: Moment) -> usize {
        let index = self.entries.partition_point(|entry| entry.time < time);
        index.min(self.entries.len().saturating_sub(1))
    }

    pub fn frame_at(&self, time: Moment) -> Option<Frame> {
        self.entries.get(self.index_at(time))?.decode()
    }

    /// When a unit first believed what he perceived at `time`. That waits for his next think.
    pub fn moment_of_belief(&self, unit: Id, time: Moment) -> Moment {
        const LONGEST_THINK: Moment = 1.5;
        /// An age is less exact than a moment.
        const ROUNDING: Moment = 1e-3;
        let believes = |frame: &Frame| {
            let mut beliefs = frame.unit(unit).into_iter().flat_map(|unit| &unit.beliefs);
            beliefs.any(|belief| {
                let perceived = frame.time - Moment::from(belief.age);
                belief.witness == Some(unit) && perceived > time - ROUNDING
            })
        };
        (self.entries.iter().skip(self.index_at(time - ROUNDING)))
            .take_while(|entry| entry.time < time + LONGEST_THINK)
            .find(|entry| entry.decode().as_ref().is_some_and(believes))
            .map_or(time, |entry| entry.time)
    }

    pub fn state_at(&self, unit: Id, time: Moment) -> Option<State> {
        self.entries.get(self.index_at(time))?.state_of(unit)
    }

    /// The first moment of each new state of a unit, or of anyone.
    pub fn changes(&self, unit: Option<Id>) -> impl DoubleEndedIterator<Item = Moment> {
        let pairs = self.entries.iter().zip(self.entries.iter().skip(1));
        pairs.filter_map(move |(before, after)| {
            let is_change = match unit {
                Some(unit) => before.state_of(unit) != after.state_of(unit),
                None => before.states != after.states,
            };
            is_change.then_some(after.time)
        })
    }

    /// What had been said by `time`, the latest first.
    pub fn calls_until(&self, time: Moment) -> impl Iterator<Item = &Call> {
        let entries = self.entries.iter().take(self.index_at(time) + 1);
        entries.rev().flat_map(|entry| entry.calls.iter().rev())
    }
}
