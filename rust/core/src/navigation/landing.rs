//! Getting off a described link without walking through anyone.
//!
//! A man on a link cannot swerve. So the place where he will step off, his *landing*, takes up
//! room as if he were there already: others keep off it, and whoever is on it gives way. He slows
//! for anyone who is still in front of him.

use glam::Vec3;

use super::gait::Gait;
use super::walker::{Place, Walker};
use super::{Navigator, Stage};
use crate::base::geometry::{flat, right_of};

/// Room is kept for him from this far off. For the whole of a lift's journey it would bar the way.
const NEARLY_THERE: f32 = 3.5;
/// He keeps this many seconds behind whoever is in front.
const HEADWAY: f32 = 0.15;
/// He turns his shoulder to pass someone by this much less than their radii.
const SQUEEZE: f32 = 0.1;
const JUST_AHEAD: f32 = 0.3;
/// After this many seconds he pushes by, or one man who will not move would hold him for ever.
const PATIENCE: f32 = 3.0;

/// The landing of `walker`, if he is nearly across a described link.
pub fn of(walker: &Walker, navigator: &Navigator) -> Option<Walker> {
    let [entry, exit] = navigator
        .link_ends()
        .filter(|_| walker.place == Place::Link)?;
    (walker.position.distance(exit) < NEARLY_THERE).then(|| Walker {
        place: Place::Landing,
        position: exit,
        velocity: Vec3::ZERO,
        wish: flat(exit - entry).normalize_or(Vec3::X),
        ..*walker
    })
}

/// The lane that `me` must leave for a man on a link. Until that man is near, it starts a step short
/// of his landing, so that nobody backs toward him.
pub fn lane(me: &Walker, crosser: &Walker, landing: &Walker) -> Walker {
    if is_just_ahead(me, crosser) {
        return *crosser;
    }
    Walker {
        position: landing.position - landing.wish * 2.0 * landing.radius,
        ..*landing
    }
}

/// The man on a link whose way `me` is in, if any. It takes the landings that he stands on out of
/// `others`, since he must be free to walk off them.
pub fn obstructed_by(me: &Walker, others: &mut Vec<Walker>) -> Option<Walker> {
    let is_underfoot =
        |it: &mut Walker| it.place == Place::Landing && me.is_within(it, -SQUEEZE / 2.0);
    let underfoot = (others.extract_if(.., is_underfoot)).max_by_key(|it| it.precedence);
    let is_behind = |it: &&Walker| it.place == Place::Link && is_just_ahead(me, it);
    underfoot.or_else(|| others.iter().find(is_behind).copied())
}

fn is_just_ahead(me: &Walker, crosser: &Walker) -> bool {
    free_run(crosser, crosser.wish.normalize_or_zero() * JUST_AHEAD, me).is_some()
}

/// His velocity along the link, slowed for whoever is in front.
pub fn approach(
    me: &Walker,
    navigator: &Navigator,
    others: &[Walker],
    gait: &mut Gait,
    delta: f32,
) -> Vec3 {
    let way = navigator.link_exit.map(|exit| flat(exit - me.position));
    let Some(way) = way.filter(|_| navigator.stage() == Some(Stage::Carried)) else {
        return gait.wish;
    };
    let pace_behind = |place: Place| {
        let those = others.iter().filter(|other| other.place == place);
        // Those who ride with him stand until he has got off.
        let in_the_way = those.filter(|other| place == Place::Ground || other.wish != Vec3::ZERO);
        let runs = in_the_way.filter_map(|other| free_run(me, way, other));
        runs.fold(1.0, |pace, run| {
            f32::min(pace, run / HEADWAY / flat(gait.wish).length())
        })
    };
    let (in_file, at_landing) = (pace_behind(Place::Link), pace_behind(Place::Ground));
    gait.held_up += (1.0 - at_landing) * delta;
    let pushes_by = gait.held_up > PATIENCE;
    gait.wish * in_file.min(if pushes_by { 1.0 } else { at_landing })
}

/// How far he can go along `way` before he meets `other`, if he does.
fn free_run(me: &Walker, way: Vec3, other: &Walker) -> Option<f32> {
    let (heading, length) = way.normalize_and_length();
    let offset = flat(other.position - me.position);
    let (ahead, aside) = (offset.dot(heading), offset.dot(right_of(heading)));
    let reach = me.radius + other.radius - SQUEEZE;
    (ahead > 0.0 && aside.abs() < reach)
        .then(|| (ahead - (reach * reach - aside * aside).sqrt()).max(0.0))
        .filter(|&run| run < length)
}
