//! The air: what is being transmitted or shouted, and whether it gets through.

use glam::Vec3;
use slotmap::SecondaryMap;

use super::Mail;
use super::message::{Content, Message};
use super::throttle::Throttle;
use crate::agent::{Agent, Soldier};
use crate::base::ids::{SquadId, after, since};
use crate::perception::Cry;
use crate::perception::{Report, Shout};
use crate::{Jammer, StolenRadio, Time, UnitId};

#[derive(Clone)]
pub struct Transmission {
    pub message: Message,
    pub due: Time,
    /// It did not get through, and `due` is when its sender stops waiting for an answer.
    pub failed: bool,
}

/// One end of a transmission.
#[derive(Clone, Copy)]
pub struct Station<'a> {
    pub soldier: &'a Soldier,
    pub position: Vec3,
    pub is_working: bool,
}

#[derive(Default)]
pub struct Radio {
    pub(super) air: Vec<Transmission>,
    pub(super) shouts: Vec<Shout>,
    pub(super) cries: Vec<Cry>,
    /// What each squad's privates have lately reported. They hear each other transmit.
    pub(super) nets: SecondaryMap<SquadId, Throttle>,
    pub(super) jammers: Vec<Jammer>,
    pub(super) sent: u64,
    pub(super) stolen: Vec<StolenRadio>,
    /// The men whose radios are known to be stolen. The rest have changed channel.
    pub(super) shut_out: Vec<UnitId>,
}

impl Radio {
    pub fn set_jammers(&mut self, jammers: &[Jammer]) {
        jammers.clone_into(&mut self.jammers);
    }

    /// Ends the transmissions that are due, and gives each to whoever is to read it. One whose
    /// sender is dead by then was never sent. `overhear` is given each that a stolen radio picks up.
    pub fn deliver<'a>(
        &mut self,
        now: Time,
        station: impl Fn(UnitId) -> Option<Station<'a>>,
        mut overhear: impl FnMut(&StolenRadio, &Message),
    ) -> Vec<(UnitId, Mail)> {
        // Summed steps fall a hair short of a round delay, which would cost a step at every hop.
        let due: Vec<Transmission> = self.air.extract_if(.., |t| t.due <= now + 1e-4).collect();
        let (mut mail, mut last_serial) = (Vec::new(), None);
        for Transmission {
            message, failed, ..
        } in due
        {
            let stolen = |unit| {
                let soldier = station(unit)?.soldier;
                Some(Station {
                    soldier,
                    position: self.thief_of(unit, soldier)?.position,
                    is_working: true,
                })
            };
            let sender = match message.is_forged {
                true => stolen(message.sender),
                false => station(message.sender).filter(|sender| sender.soldier.alive),
            };
            let Some(sender) = sender else {
                continue;
            };
            let is_repeat = last_serial.replace(message.serial) == Some(message.serial);
            for thief in self
                .stolen()
                .filter(|_| !failed && !message.is_forged && !is_repeat)
            {
                if stolen(thief.unit).is_some_and(|it| {
                    it.soldier.spec.faction == sender.soldier.spec.faction && carries(sender, it)
                }) {
                    overhear(thief, &message);
                }
            }
            if failed {
                mail.push((message.sender, Mail::Unacknowledged(message)));
            } else if station(message.receiver).is_some_and(|to| gets_through(&message, sender, to))
            {
                mail.push((message.receiver, Mail::Received(message)));
            } else if message.climbs {
                let due = after(message.duration, now);
                self.air.push(Transmission {
                    message,
                    due,
                    failed: true,
                });
            }
        }
        mail
    }

    pub fn take_finished_shouts(&mut self, now: Time) -> Vec<Shout> {
        self.shouts
            .extract_if(.., |shout| shout.ends <= now)
            .collect()
    }

    pub fn take_finished_cries(&mut self, now: Time) -> Vec<Cry> {
        self.cries.extract_if(.., |cry| cry.ends <= now).collect()
    }

    /// Each message's sender and receiver, and the share of its way that it has gone.
    pub fn progress(&self, now: Time) -> impl Iterator<Item = (UnitId, UnitId, f32)> + '_ {
        let under_way = self.air.iter().filter(|transmission| !transmission.failed);
        under_way.map(move |Transmission { message, due, .. }| {
            let left = since(now, *due) / message.duration.max(f32::EPSILON);
            (
                message.sender,
                message.receiver,
                (1.0 - left).clamp(0.0, 1.0),
            )
        })
    }

    pub fn silence(&mut self, sender: UnitId) {
        self.air
            .retain(|transmission| transmission.message.sender != sender);
        self.shouts.retain(|shout| shout.speaker != sender);
        self.cries.retain(|cry| cry.speaker != sender);
    }

    pub fn duplicate_traffic(&mut self) {
        self.air = self
            .air
            .iter()
            .flat_map(|t| [t.clone(), t.clone()])
            .collect();
    }

    pub fn len(&self) -> usize {
        self.air.len()
    }

    pub(super) fn works_for(&self, soldier: &Soldier) -> bool {
        soldier.spec.radio_enabled
            && !(soldier.has_body() && self.is_jammed(soldier, soldier.pose.position))
    }

    pub(super) fn is_jammed(&self, owner: &Soldier, position: Vec3) -> bool {
        (self.jammers.iter()).any(|it| {
            it.faction
                .is_none_or(|faction| faction == owner.spec.faction)
                && it.position.distance(position) < it.radius
        })
    }

    pub(super) fn next_serial(&mut self) -> u64 {
        self.sent = self.sent.wrapping_add(1);
        self.sent
    }

    pub(super) fn transmit(&mut self, message: Message, now: Time) {
        let due = after(message.duration, now);
        self.air.push(Transmission {
            message,
            due,
            failed: false,
        });
    }

    /// Whether a private's report adds anything to what his squad has just said.
    pub(super) fn admits(&mut self, me: Agent, report: &Report) -> bool {
        let net = me.squad_id().and_then(|squad| self.nets.entry(squad));
        net.is_some_and(|net| {
            net.or_default()
                .admit(report, me.profile.report_interval, me.now)
        })
    }
}

fn gets_through(message: &Message, from: Station, to: Station) -> bool {
    // A man in a cutscene still answers the roll, or every cutscene would raise the alarm.
    let is_listening = to.soldier.spec.enabled || matches!(message.content, Content::StatusRequest);
    to.soldier.alive && is_listening && carries(from, to)
}

fn carries(from: Station, to: Station) -> bool {
    let range = from.soldier.spec.profile.radio_range;
    let is_too_far = from.soldier.has_body()
        && to.soldier.has_body()
        && range > 0.0
        && from.position.distance(to.position) > range;
    from.is_working && to.is_working && !is_too_far
}
