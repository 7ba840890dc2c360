//! A camper at a choke.

use crate::prelude::*;

const RUNS: u64 = 100;
/// Three minutes for the fight, and two for a hunt after it.
const TIME_LIMIT: f32 = 300.0;

/// A level, where he is seen, and where he waits.
type Layout = (Level, Vec3, Vec3);

fn room(has_back_door: bool) -> Level {
    let back = if has_back_door { -2.0 } else { -5.0 };
    Level::floor(at(-60, -60), at(60, 60))
        .wall(at(-5, -0.2), at(-1, 0.2))
        .wall(at(1, -0.2), at(5, 0.2))
        .wall(at(back, -10.2), at(5, -9.8))
        .wall(at(-5.2, -10.2), at(-4.8, 0.2))
        .wall(at(4.8, -10.2), at(5.2, 0.2))
}

fn door() -> Layout {
    (room(true), at(0, -1), at(4, -1.2))
}

fn dead_end() -> Layout {
    (room(false), at(0, -1), at(-4, -1.5))
}

fn bend() -> Layout {
    let level = Level::floor(at(-60, -60), at(60, 60))
        .wall(at(-1.7, -9.7), at(-1.3, 0))
        .wall(at(1.3, -6.7), at(1.7, 0))
        .wall(at(-1.7, -9.7), at(18, -9.3))
        .wall(at(1.3, -6.7), at(18, -6.3));
    (level, at(0, -7), at(5, -8))
}

fn bridge() -> Layout {
    let level = Level::floor(at(-60, -30), at(60, 60))
        .ditch(at(-60, -6), at(-1.3, 0))
        .ditch(at(1.3, -6), at(60, 0))
        .wall(at(-60, -6.5), at(-1, -6.1))
        .wall(at(1, -6.5), at(60, -6.1));
    (level, at(0, -7), at(4.5, -8))
}

/// Three squads of four, and a camper who kills with one shot every half second, out to 7 m.
struct Camp {
    w: World,
    player: BodyId,
    squads: [Squad; 3],
    deaths: Vec<Vec3>,
    aiming_for: f32,
    next_shot: f32,
}

impl Camp {
    fn new((level, seen_at, lair): Layout, profile: Profile, seed: u64) -> Self {
        let (mut w, mut random) = (
            seeded(level, seed).armed().profile(profile),
            fastrand::Rng::with_seed(seed),
        );
        let hq = w.add(commander(None));
        let squads = [at(0, 12.0 + seen_at.z / 2.0), at(30, 30), at(-35, 40)].map(|place| {
            let place = place + at(random.f32() - 0.5, 3.0 * random.f32());
            w.squad(leader(place).facing(NORTH).under(hq), 3)
        });
        let player = w.intruder(seen_at);
        w.until(10.0, |w| w.count(&squads[0].men(), State::Attack) > 0);
        w.walk(player, &[at(0, lair.z), lair], 4.0);
        Self {
            w,
            player,
            squads,
            deaths: Vec::new(),
            aiming_for: 0.0,
            next_shot: 0.0,
        }
    }

    fn men(&self) -> Vec<UnitId> {
        self.w
            .living(&self.squads.iter().flat_map(Squad::men).collect::<Vec<_>>())
    }

    fn tick(&mut self) {
        let (men, w) = (self.men(), &mut self.w);
        let range = |man: &UnitId| w.distance(*man, w.position(self.player));
        let in_view = men
            .into_iter()
            .filter(|man| range(man) < 7.0 && w.has_shot(self.player, *man));
        let mark = in_view.min_by(|a, b| range(a).total_cmp(&range(b)));
        self.aiming_for = if mark.is_some() {
            self.aiming_for + TICK
        } else {
            0.0
        };
        if let Some(man) = mark.filter(|_| self.aiming_for > 0.3 && w.now() >= self.next_shot) {
            self.deaths.push(w.position(man));
            self.next_shot = w.now() + 0.5;
            w.shoot(self.player, man, 100.0, 2.0);
        }
        w.tick();
    }

    fn play_until(&mut self, mut is_over: impl FnMut(&Self) -> bool) -> bool {
        while self.w.now() < TIME_LIMIT && self.w.is_alive(self.player) && !is_over(self) {
            self.tick();
        }
        is_over(self)
    }

    /// Says whether it ended.
    fn play(&mut self) -> bool {
        self.play_until(|camp| !camp.w.is_alive(camp.player) || everyone_patrols(&camp.w))
    }

    /// The most deaths in one circle 3 m across.
    fn heap(&self) -> f32 {
        let middles = self
            .deaths
            .iter()
            .flat_map(|a| self.deaths.iter().map(|b| a.midpoint(*b)));
        let count = |middle| {
            self.deaths
                .iter()
                .filter(|&&it| gap(it, middle) <= 1.5)
                .count()
        };
        middles.map(count).max().unwrap_or(0) as f32
    }

    fn happened(&self, matches: impl Fn(&UnitEvent) -> bool) -> bool {
        self.w.log.of_all().any(|(.., event)| matches(event))
    }
}

const LAYOUTS: [fn() -> Layout; 4] = [door, dead_end, bend, bridge];

#[test]
fn a_camper_kills_at_most_four_riflemen_at_one_spot_and_the_fight_ends() {
    for (index, layout) in LAYOUTS.into_iter().enumerate() {
        let heaps = (0..RUNS).map(|seed| {
            let mut camp = Camp::new(layout(), rifleman(), seed);
            assert!(camp.play(), "layout {index}, seed {seed}");
            camp.heap()
        });
        let heap = mean(heaps);
        assert!(heap <= 4.0, "{heap} in layout {index}");
    }
}

#[test]
fn men_with_no_guns_stop_feeding_him_too() {
    let heaps = LAYOUTS.into_iter().flat_map(|layout| {
        (0..RUNS / 4).map(move |seed| {
            let mut camp = Camp::new(layout(), Profile::default(), seed);
            camp.play();
            camp.heap()
        })
    });
    assert_less(mean(heaps), 4.0);
}

#[test]
fn with_no_memory_of_danger_they_file_in_as_before() {
    let heedless = Profile {
        danger_memory_time: 0.0,
        under_fire_time: 0.0,
        ..rifleman()
    };
    let heaps = (0..10).map(|seed| {
        let mut camp = Camp::new(dead_end(), heedless.clone(), seed);
        camp.play();
        camp.heap()
    });
    assert_less(5.0, mean(heaps));
}

#[test]
fn troopers_kill_him_or_land_a_grenade_by_him_four_times_in_five() {
    for (index, layout) in LAYOUTS.into_iter().enumerate() {
        let flushed = (0..RUNS).filter(|&seed| {
            let mut camp = Camp::new(layout(), trooper(), seed);
            camp.play();
            let lair = camp.w.position(camp.player);
            let is_on_him = |it: &UnitEvent| matches!(*it, UnitEvent::GrenadeRequested { position, .. } if gap(position, lair) < 5.0);
            !camp.w.is_alive(camp.player) || camp.happened(is_on_him)
        });
        let flushed = flushed.count() as u64;
        assert!(flushed * 5 >= RUNS * 4, "{flushed} in layout {index}");
    }
}

#[test]
fn helpers_are_warned_and_come_in_by_the_back_while_one_covers_the_front() {
    let runs = (0..20).filter(|&seed| {
        let mut camp = Camp::new(door(), rifleman(), seed);
        camp.w.make_invulnerable(camp.player);
        let helpers = camp.squads[1].men();
        let came_round = camp.play_until(|camp| {
            helpers
                .iter()
                .any(|&man| camp.w.distance(man, at(-3.5, -10)) < 1.0)
        });
        let covers = |&man: &UnitId| {
            camp.w.status(man).plan == Plan::Siege
                && camp.w.status(man).plan_role == PlanRole::Covering
        };

        came_round && camp.men().iter().any(covers) && camp.heap() <= 3.0
    });
    assert!(runs.count() >= 15);
}

#[test]
fn a_rush_goes_on_one_signal_and_finds_that_he_has_gone() {
    let mut rushes = 0;
    for seed in 0..20 {
        let mut camp = Camp::new(bridge(), rifleman(), seed);
        let is_called =
            |camp: &Camp| camp.happened(|it| matches!(it, UnitEvent::CalledOut(Callout::Rush, _)));
        if !camp.play_until(|camp| is_called(camp) || everyone_patrols(&camp.w))
            || !is_called(&camp)
        {
            continue;
        }
        rushes += 1;
        camp.w.teleport(camp.player, at(-55, -28));
        let (men, w) = (camp.men(), &mut camp.w);
        let across = |w: &World| men.iter().filter(|&&man| w.position(man).z < -7.0).count();
        w.throughout(2.5, |w| across(w) == 0);
        w.until(3.0, |w| across(w) >= 1);
        w.until(3.0, |w| across(w) >= 3);
        w.until(CALM_DOWN, everyone_patrols);
    }
    assert!(rushes >= 5, "{rushes}");
}

/// The way that a man takes to the far side of the room, after two of another squad died in its door.
fn crosses_the_door(was_told: bool) -> bool {
    let mut w = World::new(room(true)).profile(rifleman());
    let hq = w.add(commander(None));
    let victims = w.squad(leader(at(0, 6)).facing(NORTH).under(hq), 2);
    let walker = w.add(
        leader(at(40, 30))
            .under(hq)
            .with(|spec| spec.radio_enabled = was_told),
    );
    w.run(1.0);
    let player = w.intruder(at(4, -8));
    w.vanish(player);
    w.tip_off(hq, player);
    for man in victims.privates {
        w.teleport(man, at(0, -0.5));
        w.run(0.2);
        w.shoot(player, man, 100.0, 0.0);
        w.run(1.0);
        w.edit_body(man, |body| body.corpse_hidden = true);
    }
    w.run(2.0);
    w.abduct(victims.leader);
    w.order(walker, Order::GoTo(at(0, -7)));
    let mut crossed = false;
    w.until(40.0, |w| {
        crossed |= w.distance(walker, at(0, 0)) < 1.0;
        w.distance(walker, at(0, -7)) < 1.6
    });
    crossed
}

#[test]
fn only_a_man_who_was_told_of_the_losses_avoids_the_door() {
    assert!(crosses_the_door(false));
    assert!(!crosses_the_door(true));
}
