//! What the arbiter gives to the actions.

use glam::Vec3;

use super::{Chore, Siege};
use super::{Facts, Leash, Pursuit, Threat};
use crate::BodyId;
use crate::base::geometry::{cheapest, gap_between_segments};
use crate::perception::Contact;
use crate::perception::{Hazard, Incoming};

/// He stops to attack an obstacle at this share of his range, and no further off than this.
const BREACH_RANGE_SHARE: f32 = 0.8;
const FURTHEST_BREACH: f32 = 10.0;

/// What a man is to do until his next think.
#[derive(Clone, Copy)]
pub struct Task {
    pub kind: TaskKind,
    pub leash: Leash,
    /// It comes first, if the rest of his task takes him on along his path.
    pub obstacle: Option<Obstacle>,
}

/// Each has one action.
#[derive(Clone, Copy)]
pub enum TaskKind {
    /// He is dead, stunned, off the map, or in the game's hands.
    Nothing,
    Patrol,
    FollowOrder,
    /// Make for his objective, perhaps under fire.
    Advance(Option<Threat>),
    PlayRole,
    /// Go to the place of his pursuit.
    Approach,
    Search,
    /// Watch the place of his pursuit from here, in place of a search.
    WatchFrom(Vec3),
    Fight(Threat),
    Flee,
    /// Go to ground, and then work toward a gun that he cannot see, or away from it.
    TakeFire(Incoming),
    /// Wait out an enemy whom he cannot get at.
    Besiege(Siege),
    /// Get clear of it.
    Evade(Hazard),
    Surrender,
    /// Get back to where his leash allows.
    Withdraw,
    /// Go to the place that his role gives him.
    TakePlace(Vec3),
    /// Do as a behaviour says.
    Obey,
    Chore(Chore),
}

/// What has his attention, whatever his task.
#[derive(Clone, Copy)]
pub struct Focus<'a> {
    pub pursuit: Option<&'a Pursuit>,
    /// The visible enemy to attack.
    pub foe: Option<BodyId>,
    /// A place that he has reason to look at.
    pub glance: Option<Vec3>,
}

impl Focus<'_> {
    pub fn is_searching(self) -> bool {
        self.pursuit.is_some_and(|pursuit| pursuit.is_searching)
    }
}

/// Something destructible that lies across his path, within his reach.
#[derive(Clone, Copy)]
pub struct Obstacle {
    pub body: BodyId,
    pub nearest_part: Vec3,
    pub is_visible: bool,
}

impl Obstacle {
    pub(super) fn across_path(facts: &Facts) -> Option<Self> {
        let (me, here) = (facts.me, facts.me.position());
        let range = (me.profile.attack_range * BREACH_RANGE_SHARE).min(FURTHEST_BREACH);
        let blocks_him = |contact: &&Contact| {
            let Some(span) = contact.span() else {
                return false;
            };
            let crosses =
                |stretch| gap_between_segments(stretch, span) < me.profile.personal_radius;
            let was_warned = contact.menacing && contact.report.witness != Some(me.id);
            facts.reach_to(contact) <= range
                && (was_warned || facts.navigator.stretches_ahead(here).any(crosses))
        };
        let obstacles = facts.beliefs().contacts().filter(blocks_him);
        let nearest = cheapest(obstacles, |contact| {
            contact.nearest_part(here, me.now).distance(here)
        })?;
        Some(Self {
            body: nearest.report.body()?,
            nearest_part: nearest.nearest_part(here, me.now),
            is_visible: nearest.is_visible(me.now),
        })
    }
}
