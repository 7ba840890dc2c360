//! Nobody shuttles back and forth on the spot, whatever threshold an enemy loiters on.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::for_seeds;
use crate::prelude::*;

/// In radians: well beyond the square corner of a wall.
const TURNING_BACK: f32 = 2.0;
const WINDOW: f32 = 5.0;
/// Out of cover and back, twice.
const MOST_REVERSALS: usize = 4;

/// This near a squadmate, turning back is right of way and not a change of mind.
const JOSTLING: f32 = 1.2;

fn field(random: &mut Rng) -> Level {
    let mut level = Level::floor(at(-70, -70), at(70, 70));
    let density = random.f32();
    for (x, z) in (-3..=3).flat_map(|x| (-2..=2).map(move |z| (x, z))) {
        let corner = at(8 * x + random.i32(-1..=1), 9 * z + random.i32(-1..=1));
        level = match random.f32() / density {
            ..0.15 => level.wall(corner, corner + at(1, 2.4)),
            ..1.0 => level.low_cover(corner, corner + at(1, 2.4)),
            _ => level,
        };
    }
    level
}

#[test]
fn nobody_turns_back_more_than_four_times_in_five_seconds() {
    for_seeds(60, |seed| {
        let mut random = Rng::with_seed(seed);
        let profile = Profile {
            aggression: 0.2 + 0.7 * random.f32(),
            hiding: 0.8 * random.f32(),
            ..[Preset::Easy, Preset::Normal, Preset::Normal, Preset::Hard][random.usize(..4)]
                .profile()
        };
        let mut w = seeded(field(&mut random), seed).profile(profile);
        let squad = w.squad(leader(at(-28, 0)), random.usize(1..=5));
        for _ in 0..random.u8(1..=2) {
            let mut somewhere = || at(8 * random.i32(-2..=1) + 4, random.i32(-25..=25));
            let (start, stops) = (somewhere(), [(); 6].map(|()| somewhere()));
            let player = w.intruder(start);
            w.walk(player, &stops, 0.3 + 3.0 * random.f32());
            w.tip_off(squad.leader, player);
        }
        let mut places =
            BTreeMap::from_iter(squad.men().into_iter().map(|man| (man, w.position(man))));
        let (mut headings, mut reversals) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        w.watch(40.0, |w| {
            for (&man, place) in &mut places {
                let step = w.position(man) - std::mem::replace(place, w.position(man));
                let is_near =
                    |&other: &UnitId| other != man && w.distance(other, *place) < JOSTLING;
                if step.length() > 0.5 * TICK
                    && headings
                        .insert(man, step)
                        .is_some_and(|last| last.angle_between(step) > TURNING_BACK)
                    && !squad.men().iter().any(is_near)
                {
                    let recent = reversals.entry(man).or_default();
                    recent.retain(|&(time, _)| w.now() - time < WINDOW);
                    recent.push((w.now(), w.sim.explain(man)));
                    assert!(recent.len() <= MOST_REVERSALS, "{recent:#?}");
                }
            }
        });
        squad
            .men()
            .iter()
            .any(|&man| w.log.states(man).contains(&Attack))
    });
}
