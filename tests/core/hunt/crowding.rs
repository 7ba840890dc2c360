//! Many men who lose an enemy in the same tight place.

use crate::prelude::*;

/// The longest that any of twelve men spends getting nowhere, after their enemy has vanished at the
/// end of a passage that they all saw him in.
fn longest_stall(seed: u64, width: f32) -> f32 {
    let level = Level::floor(at(-40, -40), at(40, 40))
        .wall(at(-width / 2.0 - 0.4, -5), at(-width / 2.0, 0))
        .wall(at(width / 2.0, -5), at(width / 2.0 + 0.4, 0))
        .wall(at(-2, -5.4), at(2, -5));
    let mut w = seeded(level, seed).profile(rifleman());
    let men = Vec::from_iter((0..12).map(|index| {
        let place = at(index % 3 - 1, 5.0 + 1.2 * (index / 3) as f32);
        w.add(private(place).facing(NORTH))
    }));
    let player = w.intruder(at(0, -4.3));
    w.run(3.0);
    w.teleport(player, at(-38, -38));
    w.vanish(player);
    let mut anchors = Vec::from_iter(men.iter().map(|&man| (w.position(man), w.now())));
    let mut longest = 0.0_f32;
    while w.now() < 50.0 {
        w.tick();
        for (&man, (place, since)) in men.iter().zip(&mut anchors) {
            let goal = w.status(man).destination;
            if goal.is_none_or(|goal| w.distance(man, goal) < 1.0) || w.distance(man, *place) > 1.0
            {
                (*place, *since) = (w.position(man), w.now());
            }
            longest = longest.max(w.now() - *since);
        }
    }
    longest
}

#[test]
fn a_dozen_men_do_not_pack_the_dead_end_where_they_lost_him() {
    let layouts = (0..24).zip([2.0, 2.4].repeat(12));
    let stalls = Vec::from_iter(layouts.map(|(seed, width)| longest_stall(seed, width)));
    assert!(stalls.iter().all(|&stall| stall < 20.0), "{stalls:?}");
    assert_less(mean(stalls), 10.0);
}
