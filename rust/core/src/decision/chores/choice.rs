//! Which chore suits the moment.

use super::{Bookings, Chore, ChoreKind, Chores, Site};
use crate::agent::Agent;
use crate::base::geometry::cheapest;
use crate::base::random;
use crate::decision::facts::Facts;
use crate::decision::pursuit::Pursuit;
use crate::decision::task::TaskKind;
use crate::perception::Report;
use crate::{Fixture, FixtureKind};

/// Nobody runs to an alarm for this long after one has rung.
const SIREN_TIME: f32 = 30.0;
/// An enemy who was last seen this near a hiding place is taken to be in it.
const SEEN_GOING_IN: f32 = 2.0;
/// A man who is more aware than this takes no break.
const CALM: f32 = 0.1;
const WITHIN_A_STOREY: f32 = 2.5;

pub(super) fn choose(
    chores: &mut Chores,
    facts: &Facts,
    task: TaskKind,
    pursuit: Option<&Pursuit>,
    bookings: &Bookings,
    rng: &mut fastrand::Rng,
) -> Option<Chore> {
    let me = facts.me;
    if !me.profile.has_hands {
        return None;
    }
    let is_calm = matches!(task, TaskKind::Patrol)
        && pursuit.is_none()
        && facts.perception.awareness() <= CALM
        && !facts.is_panicked();
    if is_calm && chores.next_pastime.is_none() {
        // He draws for it only in a level that has pastimes.
        let has_any = me
            .common
            .terrain
            .fixtures
            .iter()
            .any(|it| matches!(it.kind, FixtureKind::Pastime { .. }));
        chores.next_pastime =
            has_any.then(|| me.after(me.profile.pastime_interval * random::between(rng, 0.3, 1.3)));
    }
    let may_run = !matches!(
        task,
        TaskKind::Nothing
            | TaskKind::Evade(_)
            | TaskKind::Surrender
            | TaskKind::Obey
            | TaskKind::Patrol
            | TaskKind::FollowOrder
    );
    let has_a_moment = match task {
        TaskKind::Search | TaskKind::Patrol => true,
        TaskKind::Approach => pursuit.is_some_and(|it| {
            !it.report.confirmed && me.since(it.began) > me.profile.listening_time
        }),
        _ => false,
    };

    let options = Options {
        me,
        chores,
        bookings,
    };
    let alarm = (chores.owes_alarm && may_run).then(|| options.alarm());
    let searched = pursuit.filter(|_| matches!(task, TaskKind::Search));
    let chore = (alarm.flatten())
        .or_else(|| has_a_moment.then(|| options.owed())?)
        .or_else(|| options.hiding_place(searched?))
        .or_else(|| is_calm.then(|| options.pastime())?);
    // With no alarm to be had he gets on with the fight, and does not leave it later for one.
    chores.owes_alarm &= !matches!(alarm, Some(None));
    chore
}

pub(super) fn partner_of(me: Agent, site: Site) -> Option<Site> {
    let Site::Fixture(id) = site else {
        return None;
    };
    match me.common.terrain.fixture(id)?.kind {
        FixtureKind::Pastime { partner, .. } => partner.map(Site::Fixture),
        _ => None,
    }
}

struct Options<'a> {
    me: Agent<'a>,
    chores: &'a Chores,
    bookings: &'a Bookings,
}

impl Options<'_> {
    fn alarm(&self) -> Option<Chore> {
        let me = self.me;
        let is_alarm = |it: &Fixture| matches!(it.kind, FixtureKind::Alarm { .. });
        let is_seen_to = |it: &Fixture| {
            let site = Site::Fixture(it.id);
            let is_ringing = self
                .bookings
                .done_at(me, site)
                .is_some_and(|time| me.since(time) < SIREN_TIME);
            is_alarm(it)
                && self.is_near(it)
                && (is_ringing || self.bookings.in_use(me, site).is_some())
        };
        match me.common.terrain.fixtures.iter().any(is_seen_to) {
            true => None,
            false => self.nearest(ChoreKind::SoundAlarm, is_alarm),
        }
    }

    fn owed(&self) -> Option<Chore> {
        self.chores
            .owed
            .iter()
            .copied()
            .find(|it| self.me.is_in_bounds(it.pose.position))
    }

    fn hiding_place(&self, pursuit: &Pursuit) -> Option<Chore> {
        let (me, report) = (self.me, &pursuit.report);
        let trail = pursuit.hunt.as_ref().map_or(report, |order| &order.report);
        self.nearest(ChoreKind::Open, |fixture| {
            let FixtureKind::HidingPlace { search_chance, .. } = fixture.kind else {
                return false;
            };
            let is_suspect = fixture.pose.position.distance(report.place()) < SEEN_GOING_IN;
            let since = if is_suspect { report.time } else { trail.time };
            let is_unopened = self
                .bookings
                .done_at(me, Site::Fixture(fixture.id))
                .is_none_or(|time| time < since);
            is_unopened
                && (is_suspect
                    || (lot(me, fixture, trail) < search_chance && self.is_in_the_room(fixture)))
        })
    }

    fn pastime(&self) -> Option<Chore> {
        let me = self.me;
        if me.profile.pastime_interval == 0.0 || me.soldier.spec.stay_at_post {
            return None;
        }
        let is_due = self.chores.next_pastime.is_some_and(|time| time <= me.now);
        self.nearest(ChoreKind::Pastime, |fixture| {
            let (FixtureKind::Pastime { cooldown, .. }, site) =
                (fixture.kind, Site::Fixture(fixture.id))
            else {
                return false;
            };
            let is_rested = self
                .bookings
                .done_at(me, site)
                .is_none_or(|time| me.since(time) >= cooldown.max(me.longest_think_gap()));
            let is_invited =
                partner_of(me, site).is_some_and(|it| self.bookings.in_use(me, it).is_some());
            self.is_current(fixture) || (is_rested && (is_due || is_invited))
        })
    }

    /// He keeps to the one that he has chosen for as long as it suits.
    fn nearest(&self, kind: ChoreKind, suits: impl Fn(&Fixture) -> bool) -> Option<Chore> {
        let is_open = |fixture: &&Fixture| {
            let site = Site::Fixture(fixture.id);
            (self.is_near(fixture) || self.is_current(fixture))
                && suits(fixture)
                && self.me.is_in_bounds(fixture.pose.position)
                && self.bookings.in_use(self.me, site).is_none()
                && self
                    .chores
                    .shunned
                    .iter()
                    .all(|&(shunned, _)| shunned != site)
        };
        let cost = |fixture: &&Fixture| match self.is_current(fixture) {
            true => 0.0,
            false => self.walk_estimate(fixture),
        };
        let fixture = cheapest(self.me.common.terrain.fixtures.iter().filter(is_open), cost)?;
        Some(Chore {
            kind,
            site: Site::Fixture(fixture.id),
            pose: fixture.pose,
            duration: fixture.use_time,
            begun_at: None,
        })
    }

    fn is_current(&self, fixture: &Fixture) -> bool {
        self.chores
            .current
            .is_some_and(|it| it.site == Site::Fixture(fixture.id))
    }

    fn is_near(&self, fixture: &Fixture) -> bool {
        fixture.concerns(self.me.faction())
            && fixture.pose.position.distance(self.me.position()) < fixture.reach
    }

    fn is_in_the_room(&self, fixture: &Fixture) -> bool {
        let (ground, place) = (self.me.ground(), fixture.pose.position);
        self.is_current(fixture)
            || (ground.nearest(place, SEEN_GOING_IN, u32::MAX)).is_some_and(|floor| {
                ground.is_open_between(
                    floor,
                    floor.move_towards(
                        self.me.position(),
                        (floor.distance(self.me.position()) - 0.5).max(0.0),
                    ),
                )
            })
    }

    /// One behind a wall or on another storey counts as further off.
    fn walk_estimate(&self, fixture: &Fixture) -> f32 {
        let offset = fixture.pose.position - self.me.position();
        let detour = match (
            offset.y.abs() < WITHIN_A_STOREY,
            self.is_in_the_room(fixture),
        ) {
            (_, true) => 1.0,
            (true, false) => 1.5,
            (false, false) => 4.0,
        };
        offset.length() * detour
    }
}

/// One draw for each hiding place in each search, the same for every man. Otherwise twelve men would open them all.
fn lot(me: Agent, fixture: &Fixture, trail: &Report) -> f32 {
    random::stream(me.common.settings.seed ^ fixture.id.0, trail.time as u32).f32()
}
