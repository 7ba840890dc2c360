//! Whose turn it is at each described link.

use glam::Vec3;

use super::Links;
use crate::{LinkId, LinkSpec, UnitId};

/// Metres between one man in a queue and the next.
const QUEUE_SPACING: f32 = 0.9;
/// Each second of waiting counts as this many metres nearer, so that he is not passed for ever.
const SENIORITY: f32 = 0.1;
/// A link stands idle while it changes direction. So a man may follow those who are on it, if he
/// came less than this many seconds after the first at the far end.
const FOLLOWING_GRACE: f32 = 5.0;
/// Two men cannot pass between the ends of links that are this near, as across a narrow hall.
const ADJOINING: f32 = 1.75;
/// Men are let out of such a place before others are let in, who have waited up to this much longer.
const LEAVING_GRACE: f32 = 15.0;
/// Men whose ways agree by more than this cosine go side by side, as at a row of turnstiles.
const ABREAST: f32 = 0.7;
/// A man who has had his turn for this many seconds no longer holds up the links that adjoin his.
const STALLED: f32 = 5.0;

/// One man's claim on a link, for one step.
#[derive(Clone, Copy)]
pub struct Claim {
    pub(super) unit: UnitId,
    pub(super) link: LinkId,
    pub(super) entry: Vec3,
    pub(super) exit: Vec3,
    pub(super) standing: Standing,
    /// Since he joined the queue, or was given his turn.
    pub(super) seconds: f32,
    /// Metres along his path to the entry.
    pub(super) distance: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    Crossing,
    /// He has his turn, but is not yet clear of the entry.
    Entering,
    Queueing,
    Approaching,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    Go,
    Wait,
    /// He has yet to reach his place in the queue.
    CloseUp,
}

impl Claim {
    fn has_turn(&self) -> bool {
        matches!(self.standing, Standing::Crossing | Standing::Entering)
    }

    fn waited(&self) -> f32 {
        match self.standing {
            Standing::Queueing => self.seconds,
            _ => 0.0,
        }
    }

    /// The lowest at each end is first in its queue: usually the nearest, so nobody pushes past.
    fn rank(&self) -> f32 {
        self.distance - SENIORITY * self.waited()
    }

    fn enters_by_first_end(&self, spec: &LinkSpec) -> bool {
        self.entry.distance(spec.ends[0]) <= self.entry.distance(spec.ends[1])
    }

    /// Whether he would meet `other` head on: on one link, or between two that adjoin.
    fn clashes_with(&self, other: &Self) -> bool {
        let heading = |it: &Self| (it.exit - it.entry).normalize_or_zero();
        let agreement = heading(self).dot(heading(other));
        if self.link == other.link {
            return agreement < 0.0;
        }
        let both_walk_up = ![self.standing, other.standing].contains(&Standing::Crossing);
        let is_stalled = self.has_turn() && self.seconds > STALLED;
        agreement < ABREAST
            && !is_stalled
            && (adjoin(self.exit, other.exit) || (both_walk_up && adjoin(self.entry, other.entry)))
    }
}

/// The man who is first in the queue at one end of a link that has room for him.
struct Head<'a> {
    claim: &'a Claim,
    /// Seconds of waiting, with his allowances. Of two who clash, the greater goes first.
    urgency: f32,
}

/// Tells each man who has no turn yet what to do.
pub fn take_turns(claims: &mut [Claim], links: &Links, mut tell: impl FnMut(UnitId, Turn)) {
    claims.sort_by(|a, b| {
        (a.link.cmp(&b.link))
            .then(b.has_turn().cmp(&a.has_turn()))
            .then(a.rank().total_cmp(&b.rank()))
    });
    let at_links = claims
        .chunk_by(|a, b| a.link == b.link)
        .filter_map(|claims| {
            let (users, queue) = claims.split_at(claims.partition_point(Claim::has_turn));
            Some((links.get(claims[0].link)?, users, queue))
        });
    let heads =
        (at_links.clone()).flat_map(|(spec, users, queue)| heads(links, spec, users, queue));
    let going = choose(heads.collect(), claims);
    for (spec, _, queue) in at_links {
        let mut places = [spec.queue_distance; 2];
        for claim in queue {
            let place = &mut places[usize::from(claim.enters_by_first_end(spec))];
            let turn = match claim.distance <= *place {
                _ if going.contains(&claim.unit) => Turn::Go,
                true => Turn::Wait,
                false => Turn::CloseUp,
            };
            tell(claim.unit, turn);
            *place += QUEUE_SPACING;
        }
    }
}

fn heads<'a>(
    links: &'a Links,
    spec: &'a LinkSpec,
    users: &'a [Claim],
    queue: &'a [Claim],
) -> impl Iterator<Item = Head<'a>> {
    let has_room = users.len() < spec.capacity.max(1) as usize
        && users.iter().all(|it| it.standing == Standing::Crossing);
    [true, false].into_iter().filter_map(move |end| {
        let is_here = |it: &&Claim| it.enters_by_first_end(spec) == end;
        let has_come =
            |it: &Claim| it.standing != Standing::Approaching || it.distance <= spec.queue_distance;
        if !has_room || !queue.iter().filter(is_here).any(has_come) {
            return None;
        }
        let claim = queue.iter().find(is_here)?;
        let mut urgency = claim.waited();
        if users.iter().any(|user| is_here(&user)) {
            urgency += FOLLOWING_GRACE;
        }
        if (links.ends_except(spec.id)).any(|end| adjoin(end, claim.entry)) {
            urgency += LEAVING_GRACE;
        }
        Some(Head { claim, urgency })
    })
}

/// Those who may go now. One who has to wait still holds back the less urgent whom he clashes with.
fn choose(mut heads: Vec<Head>, claims: &[Claim]) -> Vec<UnitId> {
    heads.sort_by(|a, b| b.urgency.total_cmp(&a.urgency));
    let may_go = |&(index, head): &(usize, &Head)| {
        let mut rivals = (heads[..index].iter().map(|it| it.claim))
            .chain(claims.iter().filter(|it| it.has_turn()));
        !rivals.any(|rival| rival.clashes_with(head.claim))
    };
    let going = heads.iter().enumerate().filter(may_go);
    going.map(|(_, head)| head.claim.unit).collect()
}

fn adjoin(end: Vec3, other: Vec3) -> bool {
    end.distance(other) < ADJOINING
}

#[cfg(test)]
mod tests {
    use super::Standing::*;
    use super::*;

    /// A standing, and for how many seconds.
    type Stage = (Standing, f32);

    const CROSSING: Stage = (Crossing, 1.0);

    fn queueing(seconds: f32) -> Stage {
        (Queueing, seconds)
    }

    /// The turns of those who have none yet, by link and then by rank.
    fn told(mut claims: Vec<Claim>, links: &Links) -> Vec<Turn> {
        let (mut units, mut turns) = (slotmap::SlotMap::with_key(), Vec::new());
        claims.iter_mut().for_each(|it| it.unit = units.insert(()));
        take_turns(&mut claims, links, |_, turn| turns.push(turn));
        turns
    }

    /// At one door. Each claim is a standing, the side as 1 or -1, and a distance.
    fn turns(capacity: u32, claims: &[(Stage, f32, f32)]) -> Vec<Turn> {
        let claim = |&((standing, seconds), side, distance): &(Stage, f32, f32)| Claim {
            unit: UnitId::default(),
            link: LinkId(0),
            entry: Vec3::Z * side,
            exit: -Vec3::Z * side,
            standing,
            seconds,
            distance,
        };
        let claims = Vec::from_iter(claims.iter().map(claim));
        told(claims, &Links::doors(&[0.0], capacity))
    }

    #[test]
    fn a_full_link_keeps_a_spaced_queue() {
        let queue = [1.9, 2.8, 4.0].map(|distance| ((Approaching, 0.0), 1.0, distance));
        let claims = [&[(CROSSING, 1.0, 0.0)], &queue[..]].concat();
        assert_eq!(turns(1, &claims), [Turn::Wait, Turn::Wait, Turn::CloseUp]);
        assert_eq!(turns(2, &claims), [Turn::Go, Turn::Wait, Turn::CloseUp]);
    }

    #[test]
    fn a_man_who_waits_on_the_far_side_is_overtaken_only_by_those_who_came_soon_after() {
        let claims = |waited| {
            [
                (CROSSING, 1.0, 0.0),
                (queueing(waited), -1.0, 2.0),
                (queueing(1.0), 1.0, 2.0),
            ]
        };
        assert_eq!(turns(4, &claims(2.0)), [Turn::Wait, Turn::Go]);
        assert_eq!(turns(4, &claims(2.0)[1..]), [Turn::Go, Turn::Wait]);
        assert_eq!(turns(4, &claims(7.0)), [Turn::Wait, Turn::Wait]);
    }

    #[test]
    fn a_man_at_the_back_wins_no_turns_for_newcomers_in_front_of_him() {
        let claims = [
            (queueing(0.5), 1.0, 1.0),
            (queueing(4.0), -1.0, 2.0),
            (queueing(8.0), 1.0, 2.9),
        ];
        assert_eq!(turns(1, &claims), [Turn::Wait, Turn::Go, Turn::Wait]);
    }

    /// At two doors across a hall. Each claim is a door, a standing, and the Z of his entry and exit.
    fn turns_in_a_hall(claims: &[(u64, Stage, f32, f32)]) -> Vec<Turn> {
        let claim = |&(link, (standing, seconds), from, to): &(u64, Stage, f32, f32)| Claim {
            unit: UnitId::default(),
            link: LinkId(link),
            entry: Vec3::Z * from,
            exit: Vec3::Z * to,
            standing,
            seconds,
            distance: 1.0,
        };
        told(
            claims.iter().map(claim).collect(),
            &Links::doors(&[-1.5, 1.5], 3),
        )
    }

    #[test]
    fn men_are_not_let_into_a_narrow_hall_from_both_sides_nor_while_one_waits_to_leave() {
        let (coming_in, from_across) = ((0, CROSSING, -2.5, -0.5), (1, queueing(9.0), 2.5, 0.5));
        assert_eq!(turns_in_a_hall(&[from_across]), [Turn::Go]);
        assert_eq!(turns_in_a_hall(&[coming_in, from_across]), [Turn::Wait]);
        let leaving = (1, queueing(0.0), 0.5, 2.5);
        assert_eq!(
            turns_in_a_hall(&[coming_in, from_across, leaving]),
            [Turn::Wait, Turn::Go]
        );
    }

    #[test]
    fn a_man_whom_the_game_holds_at_one_door_does_not_stop_the_door_across_the_hall() {
        let claims = [
            (0, (Entering, 20.0), -2.5, -0.5),
            (0, queueing(19.0), -2.5, -0.5),
            (1, queueing(1.0), 2.5, 0.5),
        ];
        assert_eq!(turns_in_a_hall(&claims), [Turn::Wait, Turn::Go]);
    }

    #[test]
    fn men_go_abreast_through_links_that_lie_side_by_side() {
        let claim = |link: u64| Claim {
            unit: UnitId::default(),
            link: LinkId(link),
            entry: Vec3::new(link as f32, 0.0, 1.0),
            exit: Vec3::new(link as f32, 0.0, -1.0),
            standing: Approaching,
            seconds: 0.0,
            distance: 1.0,
        };
        assert_eq!(
            told(vec![claim(0), claim(1)], &Links::doors(&[0.0, 0.0], 1)),
            [Turn::Go; 2]
        );
    }

    #[test]
    fn a_man_who_has_waited_long_goes_before_a_nearer_one() {
        let claims = [(queueing(20.0), 1.0, 2.9), (queueing(0.5), 1.0, 1.0)];
        assert_eq!(turns(1, &claims), [Turn::Go, Turn::Wait]);
    }
}
