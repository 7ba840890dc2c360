//! Short jobs at one place, which he fits round his task: an alarm to sound, a locker to open.

mod bookings;
mod choice;

pub use bookings::{Booking, Bookings};

use super::facts::Facts;
use super::pursuit::Pursuit;
use super::task::TaskKind;
use crate::agent::Agent;
use crate::perception::Stimulus;
use crate::{Callout, Event, FixtureEvent, FixtureId, Pose, Rules, Time, UnitEvent, UnitId};

const MOST_OWED: usize = 4;
const ADRIFT: f32 = 1.5;
/// How long he leaves alone a fixture that he could not get to, or that did not work.
const SHUNNED_FOR: f32 = 120.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Site {
    Fixture(FixtureId),
    Man(UnitId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChoreKind {
    SoundAlarm,
    /// Tend a fallen man.
    Wake,
    /// Look in a hiding place.
    Open,
    /// Put evidence right.
    Fix,
    Pastime,
}

#[derive(Clone, Copy)]
pub struct Chore {
    pub kind: ChoreKind,
    pub site: Site,
    pub pose: Pose,
    pub duration: f32,
    pub begun_at: Option<Time>,
}

#[derive(Default)]
pub struct Chores {
    pub(super) current: Option<Chore>,
    /// What he has seen to need doing, for when he has a moment.
    pub(super) owed: Vec<Chore>,
    /// Whether he has news that only an alarm will spread.
    pub(super) owes_alarm: bool,
    /// The sites that he is leaving alone, and until when.
    pub(super) shunned: Vec<(Site, Time)>,
    /// When he may next take a break. It is drawn once he has been calm for a moment.
    pub(super) next_pastime: Option<Time>,
}

impl Chores {
    pub fn current(&self) -> Option<&Chore> {
        self.current.as_ref()
    }

    /// Notes whatever a stimulus leaves him to do.
    pub fn note(&mut self, me: Agent, stimulus: &Stimulus, has_radio: bool) {
        let owed = match stimulus {
            Stimulus::Sighting { is_new: true, .. } => {
                self.owes_alarm |= !has_radio;
                None
            }
            Stimulus::AllyDead { corpse, .. } if !corpse.found_earlier => {
                self.owes_alarm |= !corpse.just_fell || !has_radio;
                let unit = corpse.unit.filter(|_| me.profile.wake_time > 0.0);
                unit.map(|unit| {
                    (
                        ChoreKind::Wake,
                        Site::Man(unit),
                        corpse.position,
                        me.profile.wake_time,
                    )
                })
            }
            Stimulus::Evidence { find, .. } => find
                .fix_time
                .map(|time| (ChoreKind::Fix, Site::Fixture(find.id), find.position, time)),
            _ => None,
        };
        if let Some((kind, site, position, duration)) = owed.filter(|_| self.owed.len() < MOST_OWED)
        {
            self.owed.push(Chore {
                kind,
                site,
                pose: Pose::at(position),
                duration,
                begun_at: None,
            });
        }
    }

    /// The chore to do in place of `task`, if any. It books the site, and tells the game of one that he drops.
    pub(super) fn choose(
        &mut self,
        facts: &Facts,
        task: TaskKind,
        pursuit: Option<&Pursuit>,
        bookings: &mut Bookings,
        rng: &mut fastrand::Rng,
        events: &mut Vec<Event>,
    ) -> Option<Chore> {
        let me = facts.me;
        self.owes_alarm &= pursuit.is_some();
        if self.current.is_none() && self.owed.is_empty() && me.common.terrain.fixtures.is_empty() {
            return None;
        }
        self.shunned.retain(|&(_, until)| me.now < until);
        let is_free = !facts.mission.is_committed()
            && matches!(facts.rules(), Rules::Free | Rules::Flee | Rules::HoldFire);
        let next = is_free
            .then(|| choice::choose(self, facts, task, pursuit, bookings, rng))
            .flatten();

        if self.current.map(|it| it.site) != next.map(|it| it.site) {
            self.end(me, false, events);
            if let Some(alarm) = next.filter(|it| it.kind == ChoreKind::SoundAlarm) {
                events.push(Event::Unit(
                    me.id,
                    UnitEvent::CalledOut(Callout::Alarm, alarm.pose.position),
                ));
            }
        }
        let begun_at = self.current.and_then(|it| it.begun_at);
        self.current = next.map(|next| Chore { begun_at, ..next });
        self.current.inspect(|chore| bookings.hold(me, chore))
    }

    /// Counts a think spent at work. Gives the chore if that finishes it.
    pub fn work(
        &mut self,
        me: Agent,
        bookings: &mut Bookings,
        events: &mut Vec<Event>,
    ) -> Option<Chore> {
        let chore = self.current.as_mut()?;
        if let (None, Site::Fixture(id)) = (chore.begun_at, chore.site) {
            events.push(Event::Unit(
                me.id,
                UnitEvent::Fixture(id, FixtureEvent::UseStarted),
            ));
        }
        let begun_at = *chore.begun_at.get_or_insert(me.now);
        // Two who talk start when the second has come, and so leave together.
        let partner = choice::partner_of(me, chore.site).and_then(|site| bookings.in_use(me, site));
        let begun_at = partner.map_or(begun_at, |it| it.begun_at.unwrap_or(me.now).max(begun_at));
        chore.begun_at = Some(begun_at);
        let done = Some(*chore).filter(|it| me.since(begun_at) >= it.duration)?;

        bookings.finish(me, done.site);
        self.owed.retain(|it| it.site != done.site);
        self.owes_alarm &= done.kind != ChoreKind::SoundAlarm;
        self.end(me, true, events);
        Some(done)
    }

    /// Drops a chore that he cannot get to.
    pub fn abandon(&mut self, me: Agent, events: &mut Vec<Event>) {
        if let Some(Chore {
            site, kind, pose, ..
        }) = self.current
        {
            // Evidence may be anywhere, and a locked door is nobody's fault.
            let is_adrift = || {
                kind != ChoreKind::Fix
                    && me
                        .ground()
                        .nearest(pose.position, ADRIFT, me.layers())
                        .is_none()
            };
            if let Site::Fixture(id) = site
                && is_adrift()
            {
                events.push(Event::Unit(
                    me.id,
                    UnitEvent::Fixture(id, FixtureEvent::OutOfReach),
                ));
            }
            self.owed.retain(|it| it.site != site);
            self.shunned.push((site, me.after(SHUNNED_FOR)));
            self.end(me, false, events);
        }
    }

    /// Has him try another alarm.
    pub fn find_sabotaged(&mut self, me: Agent, site: Site) {
        self.shunned.push((site, me.after(SHUNNED_FOR)));
        self.owes_alarm = true;
    }

    /// Leaves the present chore, and tells the game if he had begun it.
    pub fn end(&mut self, me: Agent, completed: bool, events: &mut Vec<Event>) {
        let Some(chore) = self.current.take() else {
            return;
        };
        self.next_pastime = None;
        if let (Some(_), Site::Fixture(id)) = (chore.begun_at, chore.site) {
            events.push(Event::Unit(
                me.id,
                UnitEvent::Fixture(id, FixtureEvent::UseEnded { completed }),
            ));
        }
    }
}
