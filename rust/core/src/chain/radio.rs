//! The air: what is being transmitted, and whether it gets through.

use super::inbox::Mail;
use super::message::{Content, Message};
use crate::ids::{after, since};
use crate::mind::Mind;
use crate::unit::{Unit, Units};
use crate::{Jammer, Time, UnitEvent, UnitId};

#[derive(Clone)]
pub struct Transmission {
    pub message: Message,
    pub due: Time,
    /// It did not get through, and `due` is when its sender stops waiting for an answer.
    pub failed: bool,
}

#[derive(Default)]
pub struct Radio {
    pub(super) air: Vec<Transmission>,
    pub(super) jammers: Vec<Jammer>,
    pub(super) sent: u64,
}

impl Radio {
    pub fn set_jammers(&mut self, jammers: &[Jammer]) {
        jammers.clone_into(&mut self.jammers);
    }

    pub fn works_for(&self, unit: &Unit) -> bool {
        let jams = |jammer: &Jammer| {
            jammer
                .faction
                .is_none_or(|faction| faction == unit.spec.faction)
                && jammer.position.distance(unit.pose.position) < jammer.radius
        };
        unit.spec.radio_enabled && !(unit.spec.body.is_some() && self.jammers.iter().any(jams))
    }

    /// Ends the transmissions that are due. One whose sender is dead by then was never sent.
    pub fn deliver(&mut self, units: &mut Units, now: Time) {
        // Summed steps fall a hair short of a round delay, which would cost a step at every hop.
        let due: Vec<Transmission> = self.air.extract_if(.., |t| t.due <= now + 1e-4).collect();
        for Transmission {
            message, failed, ..
        } in due
        {
            let Some(sender) = units.get(message.sender).filter(|unit| unit.alive) else {
                continue;
            };
            if failed {
                units[message.sender]
                    .inbox
                    .put(Mail::Unacknowledged(message));
            } else if units
                .get(message.receiver)
                .is_some_and(|to| gets_through(&message, sender, to))
            {
                units[message.receiver].inbox.put(Mail::Received(message));
            } else if message.climbs {
                let due = after(message.duration, now);
                self.air.push(Transmission {
                    message,
                    due,
                    failed: true,
                });
            }
        }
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
}

fn gets_through(message: &Message, sender: &Unit, receiver: &Unit) -> bool {
    let range = sender.spec.profile.radio_range;
    let both_on_map = sender.spec.body.is_some() && receiver.spec.body.is_some();
    let too_far =
        both_on_map && range > 0.0 && sender.pose.position.distance(receiver.pose.position) > range;
    // A man in a cutscene still answers the roll, or every cutscene would raise the alarm.
    let listening = receiver.spec.enabled || matches!(message.content, Content::StatusRequest);
    receiver.alive && listening && sender.radio_working && receiver.radio_working && !too_far
}

impl Mind<'_> {
    pub(super) fn send(&mut self, receiver: UnitId, content: Content) {
        self.transmit(receiver, content, false);
    }

    /// Reports to the nearest officer whom he does not know to be dead.
    pub(super) fn send_up(&mut self, content: Content) {
        self.send_above(None, content);
    }

    /// Reports to the next officer after one who did not answer.
    pub(super) fn send_above(&mut self, silent: Option<UnitId>, content: Content) {
        let chart = &self.shared.chart;
        let start = silent
            .filter(|&officer| chart.is_above(officer, self.id))
            .unwrap_or(self.id);
        let officer = chart
            .officers_above(start)
            .find(|&above| self.unit.inbox.would_call(above));
        if let Some(officer) = officer {
            self.transmit(officer, content, true);
        }
    }

    fn transmit(&mut self, receiver: UnitId, content: Content, climbs: bool) {
        if !self.unit.radio_working {
            return;
        }
        self.shared.radio.sent = self.shared.radio.sent.wrapping_add(1);
        let message = Message {
            serial: self.shared.radio.sent,
            sender: self.id,
            receiver,
            sender_position: self.position(),
            duration: self.profile.radio_delay,
            climbs,
            content,
        };
        self.emit(UnitEvent::MessageSent(message.view(self.profile, self.now)));
        let due = self.after(message.duration);
        self.shared.radio.air.push(Transmission {
            message,
            due,
            failed: false,
        });
    }
}
