//! What the arbiter gives to the actions.

use glam::Vec3;

use super::{Controller, Facts, Pursuit, Threat};
use crate::BodyId;
use crate::base::geometry::{cheapest, flat, flat_distance, gap_between_segments};
use crate::perception::Contact;

/// He stops to attack an obstacle at this share of his range, and no further off than this.
const BREACH_RANGE_SHARE: f32 = 0.8;
const FURTHEST_BREACH: f32 = 10.0;

/// What a man is to do until his next think.
#[derive(Clone, Copy)]
pub struct Task {
    pub kind: TaskKind,
    pub leash: Option<Leash>,
    /// It comes first, if the rest of his task takes him on along his path.
    pub obstacle: Option<Obstacle>,
}

/// Each has one action.
#[derive(Clone, Copy)]
pub enum TaskKind {
    /// He is dead, off the map, or in the game's hands.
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

/// A circle that he may not leave.
#[derive(Clone, Copy)]
pub struct Leash {
    centre: Vec3,
    radius: f32,
}

impl Leash {
    /// A rifleman who holds would otherwise creep away from one piece of cover to the next.
    /// A role's tether binds its holder while he is away from it.
    pub(super) fn of(facts: &Facts, controller: Controller) -> Option<Self> {
        if let Some(centre) = facts
            .mission
            .held_position(facts.me)
            .filter(|_| !facts.is_panicked())
        {
            return Some(Self {
                centre,
                radius: facts.me.profile.cover_search_radius,
            });
        }
        let duty = facts
            .mission
            .duty()
            .filter(|duty| duty.tether > 0.0 && controller != Controller::Objective)?;
        Some(Self {
            centre: duty.post,
            radius: duty.tether,
        })
    }

    /// The nearest place to `goal` that it allows.
    pub fn clamp(self, goal: Vec3) -> Vec3 {
        if flat_distance(goal, self.centre) > self.radius {
            self.centre + flat(goal - self.centre).clamp_length_max(self.radius)
        } else {
            goal
        }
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
