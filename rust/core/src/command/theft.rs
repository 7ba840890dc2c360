//! What the thief of a radio hears, and may say.

use glam::Vec3;

use super::message::{Ask, Content, Message, News, Status};
use super::radio::Radio;
use crate::agent::{Agent, Soldier};
use crate::perception::Report;
use crate::{Source, StolenRadio, UnitId};

impl Radio {
    pub fn set_stolen(&mut self, stolen: &[StolenRadio]) {
        self.stolen = stolen
            .iter()
            .copied()
            .filter(|it| it.position.is_finite())
            .collect();
    }

    /// Those that have not been shut out.
    pub fn stolen(&self) -> impl Iterator<Item = &StolenRadio> {
        self.stolen
            .iter()
            .filter(|it| !self.shut_out.contains(&it.unit))
    }

    pub fn is_shut_out(&self, unit: UnitId) -> bool {
        self.shut_out.contains(&unit)
    }

    /// Where a thief is using a fallen man's radio, if it works there.
    pub fn thief_of(&self, unit: UnitId, owner: &Soldier) -> Option<&StolenRadio> {
        self.stolen().find(|it| it.unit == unit).filter(|it| {
            !owner.alive && owner.spec.radio_enabled && !self.is_jammed(owner, it.position)
        })
    }

    /// Says that all is well, from where its owner fell.
    pub fn forge_answer(&mut self, owner: Agent, receiver: UnitId) {
        let strength = owner
            .chart()
            .squad_led_by(owner.id)
            .map_or(1, |squad| squad.members().count() as u32);
        self.forge(
            owner,
            receiver,
            Content::Ok(Status {
                strength,
                ..Status::default()
            }),
        );
    }

    pub fn forge_sighting(
        &mut self,
        owner: Agent,
        receiver: UnitId,
        position: Vec3,
        confirmed: bool,
    ) {
        let source = if confirmed {
            Source::Sight
        } else {
            Source::Glimpse
        };
        let elevation = owner.elevation_of(position).unwrap_or(0.0);
        let report = Report {
            is_forged: true,
            elevation,
            strength: owner.profile.hearsay_per_hop * if confirmed { 1.0 } else { 0.5 },
            ..Report::new(source, position, Some(owner.id), owner.now)
        };
        self.forge(
            owner,
            receiver,
            Content::Sighting(News {
                report,
                ask: Ask::Help,
            }),
        );
    }

    /// Says whether that is news.
    pub(super) fn shut_out(&mut self, unit: UnitId) -> bool {
        let is_new = !self.is_shut_out(unit);
        self.shut_out.extend(is_new.then_some(unit));
        is_new
    }

    /// A man who gets up again is given a radio that nobody doubts.
    pub fn reissue(&mut self, unit: UnitId) {
        self.shut_out.retain(|&it| it != unit);
    }

    fn forge(&mut self, owner: Agent, receiver: UnitId, content: Content) {
        if self.thief_of(owner.id, owner.soldier).is_none() {
            return;
        }
        let message = Message {
            serial: self.next_serial(),
            sender: owner.id,
            receiver,
            sender_position: owner.position(),
            duration: owner.profile.radio_delay,
            climbs: false,
            content,
            casualties: Vec::new(),
            is_forged: true,
        };
        self.transmit(message, owner.now);
    }
}
