//! Soldiers' talk. It watches a simulation and never changes it.
//!
//! An event becomes a [`Remark`], the repertoire gives that a line, and [`Chatter`] settles who
//! may speak now.

mod cue;
mod remarks;
mod repertoire;
mod wording;

use std::collections::BTreeMap;

use glam::Vec3;

pub use cue::BarkCue;
pub use remarks::Remark;
pub use repertoire::BarkLine;
pub use wording::Wording;

use crate::base::ids::{SquadId, after};
use crate::{Event, Faction, Simulation, Time, UnitId};
use repertoire::{Choice, Repertoire};

/// The breath between one line and the next.
const PAUSE: f32 = 0.25;
/// One net serves a whole side, so a line for the radio may wait this many times longer.
const RADIO_PATIENCE: f32 = 2.0;

/// Who talks, and how turns are taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BarkRules {
    /// The side that speaks, or `None` for all.
    pub faction: Option<Faction>,
    /// A line of this priority or more cuts off one of less.
    pub urgent_priority: i32,
    /// Seconds that a line waits for its turn before it is dropped.
    pub max_delay: f32,
}

/// What only the game knows about its level.
pub trait Stage {
    /// Whether a place has a name.
    fn is_named(&self, place: Vec3) -> bool;

    /// The voice whose lines a man speaks.
    fn voice_of(&self, unit: UnitId) -> &str;
}

/// A remark, and the line for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Bark {
    /// What he has to say.
    pub remark: Remark,
    /// The index of the line.
    pub line: usize,
}

/// A change in who is speaking.
#[derive(Clone, Debug, PartialEq)]
pub enum BarkEvent {
    /// A man has begun a line.
    Started(Bark),
    /// He has stopped.
    Ended {
        /// Who was speaking.
        speaker: UnitId,
        /// Whether it was before the end.
        was_cut: bool,
    },
}

/// Those who take turns to speak.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Circle {
    Squad(SquadId),
    Alone(UnitId),
}

/// What a cooldown applies to. News of another man, or an order to another, is not a repeat.
type Topic = (Circle, BarkCue, Option<String>, Option<UnitId>);

struct Turn {
    bark: Bark,
    circle: Circle,
    /// The side whose radio it takes up.
    net: Option<Faction>,
    priority: i32,
    /// When it goes stale, or once begun when it ends.
    until: Time,
}

impl Turn {
    fn clashes_with(&self, other: &Self) -> bool {
        self.circle == other.circle || (self.net.is_some() && self.net == other.net)
    }

    fn topic(&self) -> Topic {
        topic(self.circle, &self.bark.remark)
    }
}

fn topic(circle: Circle, remark: &Remark) -> Topic {
    let listener = remark.listener.filter(|_| remark.by_radio);
    (circle, remark.cue.clone(), remark.subject.clone(), listener)
}

/// Thins all that soldiers might say to what a player can follow.
pub struct Chatter {
    repertoire: Repertoire,
    rules: BarkRules,
    rng: fastrand::Rng,
    /// Its own, because the simulation's jumps when a save is loaded.
    now: Time,
    offered: Vec<Remark>,
    /// The most urgent first, and then the oldest.
    waiting: Vec<Turn>,
    speaking: Vec<Turn>,
    resting: BTreeMap<Topic, Time>,
    events: Vec<BarkEvent>,
}

impl Chatter {
    /// Equal seeds choose equal lines.
    pub fn new(lines: Vec<BarkLine>, rules: BarkRules, seed: u64) -> Self {
        Self {
            repertoire: Repertoire::new(lines),
            rules,
            rng: fastrand::Rng::with_seed(seed),
            now: 0.0,
            offered: Vec::new(),
            waiting: Vec::new(),
            speaking: Vec::new(),
            resting: BTreeMap::new(),
            events: Vec::new(),
        }
    }

    /// Changes the lines and the rules. New lines end whatever was being said.
    pub fn configure(&mut self, lines: Vec<BarkLine>, rules: BarkRules) {
        self.rules = rules;
        if lines != self.repertoire.lines() {
            self.hush();
            self.repertoire = Repertoire::new(lines);
        }
    }

    /// Takes one of the simulation's events.
    pub fn hear(&mut self, simulation: &Simulation, event: &Event) {
        if let Event::Unit(unit, event) = event {
            self.offered
                .extend(remarks::on_event(simulation, *unit, event));
        }
    }

    /// Takes a remark of the game's own.
    pub fn offer(&mut self, remark: Remark) {
        self.offered.push(remark);
    }

    /// Cuts everyone off, and forgets what they had to say and have said.
    pub fn hush(&mut self) {
        self.cut_off(|_| true);
        self.offered.clear();
        self.waiting.clear();
        self.resting.clear();
    }

    /// Lets `delta` seconds pass.
    pub fn advance(
        &mut self,
        simulation: &Simulation,
        delta: f32,
        stage: &impl Stage,
    ) -> Vec<BarkEvent> {
        self.now = after(delta, self.now);
        let now = self.now;
        self.resting.retain(|_, until| *until > now);
        self.cut_off(|turn| {
            let status = simulation.status(turn.bark.remark.speaker);
            !status.is_some_and(|it| remarks::can_speak(it.state))
        });
        for turn in Vec::from_iter(self.speaking.extract_if(.., |turn| turn.until <= now)) {
            let remark = turn.bark.remark;
            self.events.push(BarkEvent::Ended {
                speaker: remark.speaker,
                was_cut: false,
            });
            self.offered.extend(remark.answer(simulation));
        }
        for remark in std::mem::take(&mut self.offered) {
            self.queue(simulation, remark, stage);
        }
        for turn in std::mem::take(&mut self.waiting) {
            if turn.until >= now {
                self.try_turn(simulation, turn);
            }
        }
        std::mem::take(&mut self.events)
    }

    fn queue(&mut self, simulation: &Simulation, remark: Remark, stage: &impl Stage) {
        let Some((squad, faction)) = simulation.allegiance(remark.speaker) else {
            return;
        };
        let circle = squad.map_or(Circle::Alone(remark.speaker), Circle::Squad);
        let topic = topic(circle, &remark);
        if self.rules.faction.is_some_and(|side| side != faction)
            || self.resting.contains_key(&topic)
            || self
                .waiting
                .iter()
                .any(|turn| turn.circle == circle && turn.topic() == topic)
            || !remark.holds(simulation)
        {
            return;
        }
        let (voice, is_named) = (stage.voice_of(remark.speaker), |place| {
            stage.is_named(place)
        });
        match self
            .repertoire
            .choose(&remark, voice, is_named, &mut self.rng)
        {
            Choice::Line(line) => {
                self.repertoire.note_said(line);
                let priority = self.repertoire.lines()[line].priority;
                let patience = if remark.by_radio { RADIO_PATIENCE } else { 1.0 };
                let turn = Turn {
                    circle,
                    net: remark.by_radio.then_some(faction),
                    priority,
                    until: after(self.rules.max_delay * patience, self.now),
                    bark: Bark { remark, line },
                };
                let place = self
                    .waiting
                    .partition_point(|other| other.priority >= priority);
                self.waiting.insert(place, turn);
            }
            Choice::Silence(seconds) => drop(self.resting.insert(topic, after(seconds, self.now))),
            Choice::NothingFits => {}
        }
    }

    /// Begins a line, has it wait on, or drops it if it no longer holds or would be a chorus.
    fn try_turn(&mut self, simulation: &Simulation, mut turn: Turn) {
        let urgent = self.rules.urgent_priority;
        let cuts_in = |other: &Turn| turn.priority >= urgent && other.priority < urgent;
        if (self.speaking.iter()).any(|other| other.clashes_with(&turn) && !cuts_in(other)) {
            return self.waiting.push(turn);
        }
        let is_echo = |other: &Turn| {
            other.bark.line == turn.bark.line
                && other
                    .bark
                    .remark
                    .is_within_earshot_of(&turn.bark.remark, simulation)
        };
        if self.speaking.iter().any(is_echo) || !turn.bark.remark.holds(simulation) {
            return;
        }
        self.cut_off(|other| other.clashes_with(&turn));
        let line = &self.repertoire.lines()[turn.bark.line];
        turn.until = after(line.duration + PAUSE, self.now);
        self.resting
            .insert(turn.topic(), after(line.cooldown, turn.until));

        self.events.push(BarkEvent::Started(turn.bark.clone()));
        self.speaking.push(turn);
    }

    fn cut_off(&mut self, is_cut: impl Fn(&Turn) -> bool) {
        let cut = self.speaking.extract_if(.., |turn| is_cut(turn));
        self.events.extend(cut.map(|turn| BarkEvent::Ended {
            speaker: turn.bark.remark.speaker,
            was_cut: true,
        }));
    }
}
