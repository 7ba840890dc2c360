//! How often a hunt finds its man. Run with `--nocapture` for the figures in the manual.

use fastrand::Rng;

use super::building::{Building, Chase};
use crate::prelude::*;

const RUNS: u64 = 100;
/// From a maze to an open plan.
const OPENNESS: [f32; 4] = [0.1, 0.3, 0.5, 0.7];

/// How many of the runs find him, and in how long on average.
fn tally(label: &str, run: impl Fn(u64) -> Chase) -> (usize, f32) {
    let times: Vec<f32> = (0..RUNS)
        .filter_map(|seed| run(seed).time_to_find())
        .collect();
    let (count, time) = (times.len(), mean(times.iter().copied()));
    let quick = times.iter().filter(|&&time| time <= 60.0).count();
    println!("{label}: found in {count} of {RUNS}, {quick} within 60 s, in {time:.0} s on average");
    (count, time)
}

/// Each run is in a building of its own.
fn finds(
    label: &str,
    squads: usize,
    hide: impl Fn(&mut Chase, &Building, &mut Rng),
) -> (usize, f32) {
    tally(&format!("{label}, {} men", 4 * squads), |seed| {
        let building = Building::new(seed, OPENNESS[seed as usize % OPENNESS.len()]);
        let mut chase = Chase::new(building.level.clone(), squads, seed, rifleman());
        hide(&mut chase, &building, &mut Rng::with_seed(!seed));
        chase
    })
}

fn sits(metres: f32) -> impl Fn(&mut Chase, &Building, &mut Rng) {
    move |chase, building, random| {
        chase
            .w
            .teleport(chase.player, building.place_at(metres, random))
    }
}

#[test]
fn twelve_men_find_one_who_sits_thirty_metres_away() {
    assert!(finds("sits at 30 m", 3, sits(30.0)).0 >= 70);
}

#[test]
fn twelve_men_find_one_who_sits_forty_five_metres_away_more_often_than_four_do() {
    let [twelve, four] = [3, 1].map(|squads| finds("sits at 45 m", squads, sits(45.0)));
    assert!(
        twelve.0 >= 55 && twelve.0 >= four.0 + 15,
        "{twelve:?} against {four:?}"
    );
}

#[test]
fn one_who_keeps_moving_away_is_found_less_than_half_as_often() {
    // He runs to the room furthest in, leaves by its window, and keeps going.
    let found = finds("keeps moving", 3, |chase, building, _| {
        let (_, mut way) = building
            .ways()
            .into_iter()
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap();
        way.push(way.last().unwrap().with_z(-78.0));
        chase.w.walk(chase.player, &way, 4.5);
    });
    assert!(found.0 < 55 / 2);
}

#[test]
fn one_who_is_seen_entering_a_dead_end_is_found_there() {
    let (count, _) = tally("seen entering a dead end", |seed| {
        let mut random = Rng::with_seed(seed);
        let (west, east, depth) = (random.i32(-9..=-3), random.i32(3..=9), random.i32(9..=16));
        let level = Level::floor(at(-70, -80), at(70, 60))
            .wall(at(west, -0.2), at(-0.9, 0.2))
            .wall(at(0.9, -0.2), at(east, 0.2))
            .wall(at(west, -depth), at(east, -depth) + at(0, 0.4))
            .wall(at(west, -depth), at(west, 0) + at(0.4, 0))
            .wall(at(east, -depth), at(east, 0) - at(0.4, 0))
            .wall(at(west, -6), at(east - 2, -5.7));
        let mut chase = Chase::new(level, 1 + 2 * (seed as usize % 2), seed, rifleman());
        let corner = if random.bool() {
            at(west + 1, -1)
        } else {
            at(west + 1, 1 - depth)
        };
        chase.w.teleport(chase.player, corner + at(0.2, 0.0));
        chase
    });
    assert!(count >= 95);
}
