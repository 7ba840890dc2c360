//! Riflemen who were told to hold.

use crate::prelude::*;

#[test]
fn they_neither_charge_nor_search_nor_creep_away_and_then_stand_down() {
    for (preset, men, escape) in [
        (Preset::Normal, 0, at(45, 20)),
        (Preset::Normal, 3, at(10, -45)),
        (Preset::Easy, 2, at(45, -20)),
        (Preset::Hard, 3, at(-10, 45)),
    ] {
        let mut w =
            World::new(with_scattered_cover(Level::open(), 5, 37)).profile(preset.profile());
        let squad = w.squad(leader(at(0, 0)), men);
        let posts: Vec<_> = squad
            .men()
            .into_iter()
            .map(|man| (man, w.position(man)))
            .collect();
        let within = |w: &World, metres: f32| {
            posts
                .iter()
                .all(|&(man, post)| w.distance(man, post) < metres)
        };
        w.order(squad.leader, Order::Hold);
        let player = w.intruder(at(18, 0));
        w.throughout(8.0, |w| within(w, 12.0));
        assert!(!w.log.attacks(squad.leader, player).is_empty());
        w.walk(player, &[escape, FAR_AWAY], 4.0);
        w.throughout(CALM_DOWN, |w| within(w, 12.0));
        assert!(w.all(&squad.men(), State::Objective) && within(&w, 1.5));
    }
}
