//! An officer's doubts about a voice on the radio.
//!
//! He takes any voice at its word until his doubts are too many. Only then does he challenge it,
//! which a thief fails and an honest man never does.

use super::channel::Channel;
use super::message::{Content, Message};
use crate::{Callout, Event, Time, UnitEvent, UnitId};

const MOST_DOUBTED: usize = 16;
/// What each of these adds, where a report that proves false adds 1.
const STRANGE_ANSWER: f32 = 0.25;
const CHANGED_STORY: f32 = 0.5;
const KNOWN_DEAD: f32 = 1000.0;
/// He waits this long for his men to act on a report, before their being idle counts against it.
const TIME_TO_ACT: f32 = 3.0;

#[derive(Default)]
pub struct Doubts {
    /// The newest first.
    pub(super) voices: Vec<(UnitId, f32)>,
    /// Whose story he is acting on, and since when.
    pub(super) unproven: Option<(UnitId, Time)>,
}

impl Doubts {
    /// Says whether he believes that a message is from whom it says. If not, its radio is shut out for good.
    pub(super) fn vet(&mut self, channel: &mut Channel, message: &Message) -> bool {
        let (me, voice) = (channel.me, message.sender);
        if !message.is_forged {
            self.voices.retain(|&(unit, _)| unit != voice);
            if matches!(&message.content, Content::Sighting(news) if news.report.confirmed && !news.report.is_forged)
            {
                self.unproven = None;
            }
            return true;
        }
        if self.add(voice, 0.0) >= me.profile.false_report_limit {
            if channel.radio.shut_out(voice) {
                channel
                    .events
                    .push(Event::Unit(voice, UnitEvent::RadioShutOut(me.id)));
                channel.call_out(Callout::Impostor, me.position());
                channel.perception.stay_wary(me);
            }
            return false;
        }
        let doubt = match message.content {
            Content::Sighting(_) => self
                .unproven
                .replace((voice, me.now))
                .map_or(0.0, |_| CHANGED_STORY),
            _ => STRANGE_ANSWER,
        };
        self.add(voice, doubt);
        true
    }

    pub(super) fn note_death(&mut self, unit: UnitId) {
        self.add(unit, KNOWN_DEAD);
    }

    /// Called when all whom he sent are back, and have found nobody.
    pub(super) fn note_nothing_found(&mut self, me: crate::agent::Agent) {
        if let Some((voice, _)) = self
            .unproven
            .take_if(|&mut (_, time)| me.since(time) > TIME_TO_ACT)
        {
            self.add(voice, 1.0);
        }
    }

    /// Gives the new total.
    fn add(&mut self, voice: UnitId, doubt: f32) -> f32 {
        let total = doubt
            + self
                .voices
                .extract_if(.., |&mut (unit, _)| unit == voice)
                .map(|(_, old)| old)
                .sum::<f32>();
        self.voices.truncate(MOST_DOUBTED - 1);
        self.voices.insert(0, (voice, total));
        total
    }
}
