//! A camper at a choke.

use squad_ai_core::{
    BodyId, Callout, MessageKind, Plan, Preset, Profile, State, UnitEvent, UnitId, Vec3,
};
use squad_ai_tests::*;

use crate::fixtures::*;

const RUNS: u64 = 100;
const TIME_LIMIT: f32 = 180.0;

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

#[test]
fn probe() {
    let layouts: [(&str, fn() -> Layout); 4] = [
        ("door", door),
        ("dead_end", dead_end),
        ("bend", bend),
        ("bridge", bridge),
    ];
    let only = std::env::var("ONLY").ok();
    for (pname, profile) in [
        ("rifle", rifleman()),
        ("touch", Profile::default()),
        ("trooper", Preset::Trooper.profile()),
    ] {
        for (name, layout) in layouts {
            let (mut heaps, mut ended, mut killed, mut dead, mut gren) = (vec![], 0, 0, 0, 0);
            for seed in 0..40 {
                if let Some(o) = &only {
                    if *o != format!("{pname} {name} {seed}") {
                        continue;
                    }
                }
                let mut camp = Camp::new(layout(), profile.clone(), seed);
                if only.is_some() {
                    let (mut n, mut last) = (0, std::collections::HashMap::new());
                    camp.play_until(|c| {
                        if c.deaths.len() > n {
                            n = c.deaths.len();
                            println!("{:.1} DEATH {:.1}", c.w.now(), c.deaths[n - 1]);
                        }
                        for m in c.men() {
                            let e = c.w.sim.explain(m);
                            let k = format!(
                                "{} {:?} {}",
                                e.split(" because").next().unwrap(),
                                c.w.status(m).plan,
                                e.split(". ").skip(1).collect::<String>()
                            );
                            if last.insert(m, k.clone()) != Some(k.clone())
                                && c.w.distance(m, at(0, -3)) < 16.0
                            {
                                println!("{:.1} {:.1} {k}", c.w.now(), c.w.position(m));
                            }
                        }
                        everyone_patrols(&c.w)
                    });
                }
                ended += u32::from(camp.play());
                killed += u32::from(!camp.w.is_alive(camp.player));
                dead += camp.deaths.len();
                gren += u32::from(
                    camp.happened(|e| matches!(e, UnitEvent::GrenadeRequested { .. }))
                        || !camp.w.is_alive(camp.player),
                );
                heaps.push(camp.heap());
            }
            if heaps.is_empty() {
                continue;
            }
            println!(
                "{pname} {name}: heap {:.1} dead {:.1} ended {ended} killed {killed} gren {gren} {}",
                mean(heaps.clone()),
                dead as f32 / 40.0,
                heaps
                    .iter()
                    .map(|h| format!("{h:.0}"))
                    .collect::<Vec<_>>()
                    .join(" ")
            );
        }
    }
}
