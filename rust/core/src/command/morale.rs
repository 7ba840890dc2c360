//! Aggression, hiding and stealth, derived afresh from what a man knows; and panic.

use smallvec::SmallVec;

use crate::agent::Agent;
use crate::base::geometry::is_below;
use crate::base::ids::LONG_AGO;
use crate::perception::Beliefs;
use crate::{Profile, Rules, Time, UnitId};

/// Enemies count in the odds while his news of them is this fresh.
const ODDS_MEMORY: f32 = 10.0;
/// A timid man takes heart only once his hiding is this far below the threshold.
const TIMID_HYSTERESIS: f32 = 0.1;

/// A man who has surrendered takes up arms again once nobody has watched him for this long.
const PAROLE_TIME: f32 = 20.0;

/// Whether he is still in the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolve {
    Steady,
    Routed,
    Surrendered,
}

pub struct Morale {
    pub aggression: f32,
    pub hiding: f32,
    pub stealth: f32,
    /// Whether he would rather be stalked than stalk.
    pub is_timid: bool,
    /// From -1, hopelessly outnumbered, through 0, even or no enemy, toward 1.
    pub odds: f32,
    /// The squadmates he knows to be dead.
    pub losses: SmallVec<[UnitId; 4]>,
    /// The leader whose death he learned of and when, until someone replaces him.
    pub(super) leader_lost: Option<(UnitId, Time)>,
    /// The same for his commander, whom nobody replaces.
    pub(super) commander_lost: Option<(UnitId, Time)>,
    pub resolve: Resolve,
}

impl Morale {
    pub(super) fn new(profile: &Profile) -> Self {
        Self {
            aggression: profile.aggression,
            hiding: profile.hiding,
            stealth: profile.stealth,
            is_timid: profile.hiding > profile.timid_threshold,
            odds: 0.0,
            losses: SmallVec::new(),
            leader_lost: None,
            commander_lost: None,
            resolve: Resolve::Steady,
        }
    }

    pub fn is_panicked(&self, me: Agent) -> bool {
        self.time_without_leader(me) < me.profile.panic_time
    }

    /// The first moments of panic, or of the news of his commander's death, in which he cannot even run.
    pub fn is_in_shock(&self, me: Agent) -> bool {
        let is_fresh = |(_, time)| me.since(time) < me.profile.shock_time / 2.0;
        (self.is_panicked(me) && self.time_without_leader(me) < me.profile.shock_time)
            || (self.shakenness(me) > 0.0 && self.commander_lost.is_some_and(is_fresh))
    }

    /// How hard his commander's death still weighs on him. It holds for half its time, and then fades.
    pub fn shakenness(&self, me: Agent) -> f32 {
        let age = self
            .commander_lost
            .map(|(_, time)| me.since(time))
            .filter(|&age| age < me.profile.shaken_time);
        age.map_or(0.0, |age| {
            (2.0 - 2.0 * age / me.profile.shaken_time).min(1.0)
        })
    }

    /// His rules of engagement, unless he has broken.
    pub fn temper(&self, rules: Rules) -> Rules {
        match self.resolve {
            Resolve::Steady => rules,
            Resolve::Routed => Rules::Flee,
            Resolve::Surrendered => Rules::HoldFire,
        }
    }

    /// Says whether it is news.
    pub(super) fn mourn_commander(&mut self, me: Agent, commander: UnitId) -> bool {
        let is_news = self
            .commander_lost
            .is_none_or(|(known, _)| known != commander);
        if is_news {
            self.commander_lost = Some((commander, me.now));
        }
        is_news
    }

    pub(super) fn test_resolve(&mut self, me: Agent, beliefs: &Beliefs, is_alone: bool) {
        let (profile, now) = (me.profile, me.now);
        let knows_enemy = |seconds| beliefs.threats(seconds, now).next().is_some();
        let is_cornered = || {
            beliefs.threats(profile.lost_grace, now).any(|it| {
                it.is_visible(now)
                    && it.report.position.distance(me.position()) < profile.surrender_range
            })
        };
        let breaks = || {
            self.aggression < profile.breaking_aggression
                && !self.losses.is_empty()
                && knows_enemy(profile.lost_grace)
        };
        let patience = if is_alone {
            PAROLE_TIME
        } else {
            profile.lost_grace
        };
        self.resolve = match self.resolve {
            Resolve::Steady if is_alone && breaks() => Resolve::Routed,
            Resolve::Routed if !is_alone || !knows_enemy(profile.flee_time) => Resolve::Steady,
            Resolve::Routed if is_cornered() => Resolve::Surrendered,
            Resolve::Surrendered if !beliefs.saw_enemy_within(patience, now) => Resolve::Routed,
            resolve => resolve,
        };
    }

    pub(super) fn end_panic(&mut self) {
        self.leader_lost = None;
    }

    /// Counts a squadmate's death once. Says whether it is news of his leader's.
    pub(super) fn mourn(&mut self, me: Agent, squadmate: UnitId) -> bool {
        if squadmate == me.id || self.losses.contains(&squadmate) {
            return false;
        }
        self.losses.push(squadmate);
        let was_leader = me.appointed_leader() == Some(squadmate);
        if was_leader {
            self.leader_lost = Some((squadmate, me.now));
        }
        was_leader
    }

    pub(super) fn stop_mourning(&mut self, unit: UnitId) {
        self.losses.retain(|&mut loss| loss != unit);
        self.leader_lost.take_if(|&mut (leader, _)| leader == unit);
        self.commander_lost
            .take_if(|&mut (commander, _)| commander == unit);
    }

    pub(super) fn update(&mut self, me: Agent, beliefs: &Beliefs, friends_nearby: usize) {
        let profile = me.profile;
        let enemies = (beliefs.threats(ODDS_MEMORY, me.now))
            .filter(|contact| {
                contact.report.position.distance(me.position()) < 1.5 * profile.sight_range
            })
            .count() as f32;
        let friends = 1.0 + friends_nearby as f32;
        let panic = if self.is_panicked(me) {
            profile.panic_hiding
        } else {
            0.0
        };
        self.odds = if enemies > 0.0 {
            (friends - enemies) / (friends + enemies)
        } else {
            0.0
        };
        let losses = self.losses.len() as f32 * profile.aggression_per_loss
            + self.shakenness(me) * profile.aggression_per_commander_loss;
        self.aggression =
            (profile.aggression - losses + profile.odds_weight * self.odds).clamp(0.0, 1.0);
        let lost_heart = profile.aggression - self.aggression;
        self.hiding = (profile.hiding + 1.2 * lost_heart + panic).clamp(0.0, 1.0);
        self.stealth = (profile.stealth + lost_heart.max(0.0)).clamp(0.0, 1.0);
        let band = profile.timid_threshold - TIMID_HYSTERESIS..profile.timid_threshold;
        self.is_timid = !is_below(self.hiding, band, !self.is_timid);
    }

    fn time_without_leader(&self, me: Agent) -> f32 {
        me.since(self.leader_lost.map_or(LONG_AGO, |(_, time)| time))
    }
}
