//! Choosing among enemies: whom to attack, whom to manoeuvre against, and whom to go after next.

use glam::Vec3;

use super::{Facts, Pursuit};
use crate::base::geometry::cheapest;
use crate::command::Cause;
use crate::perception::{Contact, Report};
use crate::{BodyId, Profile};

/// Hysteresis: how far back over any fighting distance an enemy must be before it counts again.
pub const RANGE_LEEWAY: f32 = 3.0;
/// He starts to fight, rather than run, at this multiple of his weapon's range.
const FIGHTING_DISTANCE: f32 = 1.3;
/// Each second since he had news of an enemy counts as this many metres.
const STALENESS_COST: f32 = 1.5;
/// When his enemy falls he turns to another that he has had news of this lately.
const NEXT_ENEMY_AGE: f32 = 8.0;

/// The enemy that the game has told him to focus on counts as this many times nearer.
const FOCUS_PRIORITY: f32 = 1e6;

/// The enemy that he is fighting, as he believes it to be.
#[derive(Clone, Copy)]
pub struct Threat {
    pub body: BodyId,
    pub position: Vec3,
    /// The floor beneath him.
    pub place: Vec3,
    /// How far an attack on him must carry.
    pub reach: f32,
    pub velocity: Vec3,
    pub is_visible: bool,
}

/// What speaks for attacking one visible enemy.
#[derive(Clone, Copy, Default)]
struct Candidate {
    distance: f32,
    is_present_target: bool,
    is_called_out: bool,
    has_just_hit_him: bool,
    is_in_the_open: bool,
}

/// His distance, shortened by each thing that speaks for him.
fn target_cost(candidate: Candidate, profile: &Profile) -> f32 {
    let weights = [
        (
            candidate.is_present_target,
            profile.present_target_distance_share,
        ),
        (
            candidate.is_called_out,
            profile.called_target_distance_share,
        ),
        (candidate.has_just_hit_him, profile.attacker_distance_share),
        (
            candidate.is_in_the_open,
            profile.exposed_target_distance_share,
        ),
    ];
    let applying = weights.into_iter().filter(|&(applies, _)| applies);
    applying.fold(candidate.distance, |cost, (_, weight)| cost * weight)
}

/// What an enemy's distance is divided by.
fn priority(facts: &Facts, contact: &Contact) -> f32 {
    match facts.mission.directives.focus {
        Some(focus) if contact.report.body() == Some(focus) => FOCUS_PRIORITY,
        _ => contact.priority(),
    }
}

/// The visible enemy to attack.
pub fn foe(facts: &Facts, present: Option<BodyId>) -> Option<BodyId> {
    let (me, perception) = (facts.me, facts.perception);
    if !facts.rules().allow_fire() {
        return None;
    }
    // A rifleman does not hold his fire for the sake of someone whom he cannot hit yet.
    let priority = |contact: &Contact| match priority(facts, contact) {
        1.0 => 1.0,
        wanted if me.profile.is_ranged() && facts.reach_to(contact) > me.profile.attack_range => {
            wanted.min(1.0)
        }
        wanted => wanted,
    };
    let attacker = perception
        .last_attacker()
        .filter(|_| me.since(perception.hit_at()) < me.profile.attacker_memory_time);
    let candidate = |contact: &Contact| Candidate {
        distance: contact.report.position.distance(me.position()) / priority(contact),
        is_present_target: contact.report.body() == present,
        is_called_out: contact.report.body() == facts.team.part.mark,
        has_just_hit_him: contact.report.body() == attacker,
        is_in_the_open: contact.in_the_open,
    };
    let visible = facts
        .beliefs()
        .contacts()
        .filter(|contact| contact.is_threat() && contact.is_visible(me.now));
    cheapest(visible, |contact| {
        target_cost(candidate(contact), me.profile)
    })?
    .report
    .body()
}

/// His distance, lengthened by the `age` of the news of him, and shortened if he was the last choice.
fn threat_cost(distance: f32, age: f32, is_opponent: bool) -> f32 {
    let loyalty = if is_opponent { RANGE_LEEWAY } else { 0.0 };
    distance + STALENESS_COST * age - loyalty
}

/// The nearest enemy who is fresh and close enough to fight. `opponent` was the last such.
pub fn threat(facts: &Facts, pursuit: &Pursuit, opponent: Option<BodyId>) -> Option<Threat> {
    if !pursuit.report.confirmed {
        return None;
    }
    let (me, profile) = (facts.me, facts.me.profile);
    // A man in cover fights at longer range, and waits longer for an enemy who has ducked.
    let is_wary = facts.has_cover || facts.hangs_back();
    let range = (FIGHTING_DISTANCE * profile.attack_range).max(if is_wary {
        profile.sight_range
    } else {
        0.0
    }) + if opponent.is_some() {
        RANGE_LEEWAY
    } else {
        0.0
    };
    let patience = if is_wary {
        profile.lost_grace
            + profile.hidden_enemy_patience
            + facts.morale.hiding * profile.max_cover_time
    } else {
        profile.lost_grace
    };
    let distance = |contact: &Contact| contact.report.position.distance(me.position());
    let can_be_fought = |contact: &&Contact| {
        let is_held = pursuit.is_own_contact() && (contact.held || contact.is_visible(me.now));
        if profile.is_ranged() {
            is_held || (distance(contact) < range && me.since(contact.report.time) <= patience)
        } else {
            is_held && contact.report.body() == pursuit.report.body()
        }
    };
    let candidates = facts
        .beliefs()
        .threats(f32::INFINITY, me.now)
        .filter(can_be_fought);
    // Loyalty to his opponent must not outweigh a priority that the game has set.
    let priorities = candidates.clone().map(|contact| priority(facts, contact));
    let highest = priorities.fold(0.0, f32::max);
    let contact = cheapest(candidates, |contact| {
        let is_opponent = contact.report.body() == opponent;
        let priority = priority(facts, contact);
        threat_cost(
            distance(contact) / priority,
            me.since(contact.report.time) / priority,
            is_opponent && priority >= highest,
        )
    })?;
    let position = contact.expected_position(me.now);
    Some(Threat {
        body: contact.report.body()?,
        position,
        place: position - Vec3::Y * contact.report.elevation,
        reach: facts.reach_to(contact),
        velocity: contact.report.velocity,
        is_visible: contact.is_visible(me.now),
    })
}

/// Another enemy to be after than his `quarry`: his `foe`, else a nearby one if the trail is cold.
pub fn better_quarry<'a>(
    facts: &Facts<'a>,
    foe: Option<BodyId>,
    quarry: Option<BodyId>,
    quarry_is_gone: bool,
) -> Option<(Cause, &'a Report)> {
    let (me, beliefs) = (facts.me, facts.beliefs());
    if let Some(foe) = foe {
        return (quarry != Some(foe)).then_some((Cause::Contact, &beliefs.of(foe)?.report));
    }
    let mut fresh = beliefs.threats(me.profile.lost_grace, me.now);
    if !quarry_is_gone && fresh.any(|contact| contact.report.body() == quarry) {
        return None;
    }
    let oldest = if quarry_is_gone {
        NEXT_ENEMY_AGE
    } else {
        me.profile.lost_grace
    };
    let distance = |contact: &Contact| contact.report.position.distance(me.position());
    let has_seen = |contact: &Contact| me.since(contact.seen_at) <= NEXT_ENEMY_AGE;
    let candidates = beliefs.threats(oldest, me.now).filter(|contact| {
        let could_shoot = me.profile.is_ranged() && distance(contact) < me.profile.sight_range;
        has_seen(contact) || (could_shoot && !facts.is_committed())
    });
    let next = cheapest(candidates, |contact| distance(contact))?;
    Some((
        if has_seen(next) {
            Cause::Contact
        } else {
            Cause::Told
        },
        &next.report,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(distance: f32) -> Candidate {
        Candidate {
            distance,
            ..Candidate::default()
        }
    }

    fn prefers(first: Candidate, second: Candidate) -> bool {
        let profile = Profile::default();
        target_cost(first, &profile) < target_cost(second, &profile)
    }

    #[test]
    fn he_changes_target_only_for_one_at_under_half_the_distance() {
        let present = Candidate {
            is_present_target: true,
            ..at(10.0)
        };
        assert!(prefers(present, at(5.5)));
        assert!(prefers(at(4.5), present));
    }

    #[test]
    fn an_attacker_an_exposed_man_and_a_called_target_each_beat_a_slightly_nearer_enemy() {
        for favoured in [
            Candidate {
                has_just_hit_him: true,
                ..at(10.0)
            },
            Candidate {
                is_in_the_open: true,
                ..at(10.0)
            },
            Candidate {
                is_called_out: true,
                ..at(10.0)
            },
        ] {
            assert!(prefers(favoured, at(8.0)));
            assert!(prefers(at(5.0), favoured));
        }
    }

    #[test]
    fn a_threat_just_seen_beats_a_nearer_one_of_whom_the_news_is_old() {
        let just_seen = threat_cost(15.0, 0.0, false);
        assert!(just_seen < threat_cost(10.0, 4.0, false));
        assert!(threat_cost(10.0, 2.0, false) < just_seen);
    }

    #[test]
    fn he_keeps_his_opponent_until_another_is_three_metres_nearer() {
        let opponent = threat_cost(12.0, 0.0, true);
        assert!(opponent < threat_cost(9.5, 0.0, false));
        assert!(threat_cost(8.5, 0.0, false) < opponent);
    }

    #[test]
    fn enough_reasons_together_overcome_loyalty() {
        let rival = Candidate {
            has_just_hit_him: true,
            is_in_the_open: true,
            ..at(10.0)
        };
        assert!(prefers(
            rival,
            Candidate {
                is_present_target: true,
                ..at(10.0)
            }
        ));
    }
}
