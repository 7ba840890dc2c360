//! Aggression, hiding and stealth, derived afresh from what a man knows; and panic.

use smallvec::SmallVec;

use crate::geometry::is_below;
use crate::ids::LONG_AGO;
use crate::mind::Mind;
use crate::{Profile, Time, UnitId};

/// Enemies count in the odds while his news of them is this fresh.
const ODDS_MEMORY: f32 = 10.0;
const PANIC_HIDING: f32 = 0.6;
/// He turns timid above the top of this, and takes heart again below the bottom.
const TIMID: std::ops::Range<f32> = 0.7 - 0.1..0.7;

pub struct Morale {
    pub aggression: f32,
    pub hiding: f32,
    pub stealth: f32,
    pub is_timid: bool,
    /// From -1, hopelessly outnumbered, through 0, even or no enemy, toward 1.
    pub odds: f32,
    /// The squadmates he knows to be dead.
    pub losses: SmallVec<[UnitId; 4]>,
    /// The leader whose death he learned of and when, until someone replaces him.
    pub leader_lost: Option<(UnitId, Time)>,
}

impl Morale {
    pub fn new(profile: &Profile) -> Self {
        let Profile {
            aggression,
            hiding,
            stealth,
            ..
        } = *profile;
        Self {
            aggression,
            hiding,
            stealth,
            is_timid: hiding > TIMID.end,
            odds: 0.0,
            losses: SmallVec::new(),
            leader_lost: None,
        }
    }

    pub fn end_panic(&mut self) {
        self.leader_lost = None;
    }
}

impl Mind<'_> {
    pub fn is_panicked(&self) -> bool {
        self.time_without_leader() < self.profile.panic_time
    }

    /// The first moments of panic, in which he cannot even run.
    pub fn is_in_shock(&self) -> bool {
        self.is_panicked() && self.time_without_leader() < self.profile.shock_time
    }

    fn time_without_leader(&self) -> f32 {
        let lost = self.unit.morale.leader_lost;
        self.since(lost.map_or(LONG_AGO, |(_, time)| time))
    }

    /// Whether he would rather be stalked than stalk.
    pub fn is_timid(&self) -> bool {
        self.unit.morale.is_timid
    }

    pub fn mourn(&mut self, squadmate: UnitId) {
        if squadmate == self.id || self.unit.morale.losses.contains(&squadmate) {
            return;
        }
        self.unit.morale.losses.push(squadmate);
        if self.appointed_leader() == Some(squadmate) {
            self.unit.morale.leader_lost = Some((squadmate, self.now));
            self.unit.inbox.stop_calling(squadmate);
        }
    }

    pub fn update_morale(&mut self) {
        let (profile, here) = (self.profile, self.position());
        let threats = self.unit.beliefs.threats(ODDS_MEMORY, self.now);
        let enemies = threats
            .filter(|c| c.report.position.distance(here) < 1.5 * profile.sight_range)
            .count() as f32;
        let friends = 1.0 + self.unit.team.friends_nearby() as f32;
        let panic = if self.is_panicked() {
            PANIC_HIDING
        } else {
            0.0
        };

        let morale = &mut self.unit.morale;
        morale.odds = if enemies > 0.0 {
            (friends - enemies) / (friends + enemies)
        } else {
            0.0
        };
        let losses = morale.losses.len() as f32 * profile.aggression_per_loss;
        morale.aggression =
            (profile.aggression - losses + profile.odds_weight * morale.odds).clamp(0.0, 1.0);
        let lost_heart = profile.aggression - morale.aggression;
        morale.hiding = (profile.hiding + 1.2 * lost_heart + panic).clamp(0.0, 1.0);
        morale.is_timid = !is_below(morale.hiding, TIMID, !morale.is_timid);
        morale.stealth = (profile.stealth + lost_heart.max(0.0)).clamp(0.0, 1.0);
    }
}
