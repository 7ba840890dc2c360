//! Being shot at: where he thinks that it comes from, and how far it has cowed him.

use glam::Vec3;

use super::Report;
use crate::Time;
use crate::agent::Agent;
use crate::base::geometry::{direction, stagger, turned};
use crate::base::ids::LONG_AGO;

/// A shot gives only a direction, so he first looks this far along it, and then four times as far with each.
const FIRST_GUESS: f32 = 8.0;
/// No guess is further than this multiple of his sight range.
const FURTHEST_GUESS: f32 = 1.5;
/// How far off, in radians, the bearing of a first shot may be if it did not hit him.
const WIDEST_ERROR: f32 = 0.5;
/// Two bearings with a cosine above this are taken for one gun.
const SAME_GUN: f32 = 0.5;
/// A report that he heard this lately belongs to the shot.
const SAME_SHOT: f32 = 0.6;
const PINNED_ABOVE: f32 = 0.5;

/// Fire from someone whom he cannot see.
#[derive(Clone, Copy, Debug)]
pub struct Incoming {
    pub origin: Vec3,
    /// The floor beneath that.
    pub place: Vec3,
    /// When the first shot came, and the last.
    pub began: Time,
    pub time: Time,
    pub shots: u32,
    /// Whether he has been to that place, and found nobody.
    pub is_traced: bool,
}

pub struct UnderFire {
    pub(super) incoming: Option<Incoming>,
    /// The last shot that he heard.
    pub(super) heard: Option<(Vec3, Time)>,
    /// When his suppression will have worn off.
    pub(super) steady_at: Time,
}

impl Default for UnderFire {
    fn default() -> Self {
        Self {
            incoming: None,
            heard: None,
            steady_at: LONG_AGO,
        }
    }
}

impl UnderFire {
    pub fn incoming(&self, me: Agent) -> Option<Incoming> {
        self.incoming
            .filter(|it| me.since(it.time) < me.profile.under_fire_time && !it.is_traced)
    }

    /// The last fire, for as long as another shot would be taken for more of it.
    fn recent(&self, me: Agent) -> Option<Incoming> {
        self.incoming
            .filter(|it| me.since(it.time) < 2.0 * me.profile.under_fire_time)
    }

    /// From 0 to 1.
    pub fn suppression(&self, me: Agent) -> f32 {
        (-me.since(self.steady_at) / me.profile.suppression_recovery_time).clamp(0.0, 1.0)
    }

    pub fn is_pinned(&self, me: Agent) -> bool {
        self.suppression(me) > PINNED_ABOVE
    }

    pub(super) fn suppress(&mut self, me: Agent) {
        let level = (self.suppression(me) + me.profile.suppression_per_shot).min(1.0);
        self.steady_at = me.after(level * me.profile.suppression_recovery_time);
    }

    /// Where a shot came from that reached `victim` from the direction `toward`, which may be zero.
    /// `suspect` is where he believes that the man who fired it is.
    pub(super) fn trace(
        &self,
        me: Agent,
        victim: Vec3,
        toward: Vec3,
        is_felt: bool,
        suspect: Option<Vec3>,
    ) -> Vec3 {
        let agrees =
            |&place: &Vec3| toward == Vec3::ZERO || direction(victim, place).dot(toward) > SAME_GUN;
        let heard = self.heard.filter(|&(_, time)| me.since(time) < SAME_SHOT);
        if let Some(place) = heard
            .map(|(place, _)| place)
            .into_iter()
            .chain(suspect)
            .find(agrees)
        {
            return place;
        }
        let earlier = self
            .recent(me)
            .filter(|it| agrees(&it.origin) || it.is_traced);
        if toward == Vec3::ZERO {
            return earlier.map_or(victim, |it| it.origin);
        }
        let shots = earlier.map_or(0, |it| it.shots).min(8);
        let luck = 2.0 * stagger(me.soldier.serial.wrapping_add(shots)) - 1.0;
        let error = if is_felt {
            0.0
        } else {
            luck * WIDEST_ERROR / (1 + shots) as f32
        };
        let distance = (FIRST_GUESS * (1_u32 << (2 * shots)) as f32)
            .min(FURTHEST_GUESS * me.profile.sight_range);
        victim + turned(toward.with_y(0.0), error).with_y(toward.y) * distance.max(FIRST_GUESS)
    }

    /// Takes a report of fire, his own or an ally's. One shot is counted once, however he learns of it.
    pub(super) fn note(&mut self, me: Agent, report: &Report) {
        let is_near = || report.position.distance(me.position()) < 2.0 * me.profile.sight_range;
        // A blow from nowhere gives him nothing to hide from.
        if !report.is_fire()
            || report.position == me.position()
            || !me.soldier.has_body()
            || !(report.witness == Some(me.id) || is_near())
        {
            return;
        }
        let earlier = self.recent(me);
        if earlier.is_none_or(|it| it.time < report.time) {
            let is_another = earlier.is_none_or(|it| report.time - it.time > f64::from(SAME_SHOT));
            self.incoming = Some(Incoming {
                origin: report.position,
                place: report.place(),
                began: self.incoming(me).map_or(me.now, |it| it.began),
                is_traced: false,
                time: report.time,
                shots: earlier
                    .map_or(0, |it| it.shots)
                    .saturating_add(is_another.into()),
            });
        }
    }
}
