use crate::prelude::*;

/// A world in which men search spots, as they do for any noise, and do not go by the map.
fn searching_spots(level: Level, seed: u64) -> World {
    seeded(level, seed).tuned(|p| p.hunt_time_factor = 0.0)
}

/// A squad of four who have just begun to search round the origin.
fn search_party(level: Level, seed: u64) -> (World, Vec<UnitId>) {
    let mut w = searching_spots(level, seed);
    let squad = w.squad(leader(at(-25, 0)), 3);
    let intruder = w.intruder(at(0, 0));
    w.tip_off(squad.leader, intruder);
    w.teleport(intruder, FAR_AWAY);
    w.until(15.0, |w| w.all(&squad.men(), Search));
    (w, squad.men())
}

/// The places that searchers set off for until the search ends, with the time of each.
fn search_spots(w: &mut World, men: &[UnitId]) -> Vec<(f32, Vec3)> {
    let mut spots: Vec<(f32, Vec3)> = Vec::new();
    w.until(CALM_DOWN, |w| {
        for status in men.iter().map(|&man| w.status(man)) {
            if let Some(spot) = status.destination.filter(|_| status.state == Search)
                && spots.iter().all(|&(_, known)| known != spot)
            {
                spots.push((w.now(), spot));
            }
        }
        w.all(men, Patrol)
    });
    spots
}

#[test]
fn searchers_take_distinct_spots_and_never_clump() {
    for seed in 0..10 {
        let (mut w, men) = search_party(Level::open(), seed);
        w.run(1.0);
        while w.all(&men, Search) {
            let spots: Vec<Vec3> = men
                .iter()
                .filter_map(|&m| w.status(m).destination)
                .collect();
            for (index, &spot) in spots.iter().enumerate() {
                assert!(
                    spots[..index].iter().all(|&other| gap(spot, other) > 1.5),
                    "{spots:?}"
                );
            }
            w.tick();
        }
    }
}

#[test]
fn a_search_widens_with_time() {
    let (mut early, mut late) = (Vec::new(), Vec::new());
    for seed in 0..10 {
        let (mut w, men) = search_party(Level::open(), seed);
        let spots = search_spots(&mut w, &men);
        let reach = |(_, spot): &(f32, Vec3)| gap(*spot, Vec3::ZERO);
        early.extend(spots[..4].iter().map(reach));
        late.extend(spots[spots.len() - 4..].iter().map(reach));
    }
    assert_less(mean(early) + 1.0, mean(late));
}

#[test]
fn a_search_follows_the_targets_last_heading() {
    for heading in [NORTH, SOUTH] {
        let lean = mean((0..10).map(|seed| {
            let mut w = searching_spots(Level::open(), seed);
            let squad = w.squad(leader(at(0, 0)), 3);
            let intruder = show_intruder(&mut w, squad.leader);
            w.walk(intruder, &[at(10, 0) + heading * 50.0], 3.0);
            w.run(1.2);
            let lost_at = w.position(intruder);
            w.vanish(intruder);
            let spots = search_spots(&mut w, &squad.men());
            mean(spots.iter().map(|(_, spot)| (*spot - lost_at).dot(heading)))
        }));
        assert_less(1.5, lean);
    }
}

#[test]
fn searchers_look_behind_things() {
    let found = (0..20).filter(|&seed| {
        let level = Level::open().wall(at(3, -2.5), at(5, 2.5));
        let (mut w, men) = search_party(level, seed);
        let hider = w.intruder(at(5.7, 0));
        w.within(40.0, |w| {
            men.iter().any(|&man| w.belief(man, hider).is_some())
        })
        .is_some()
    });
    assert_less(17.0, found.count() as f32);
}

#[test]
fn spots_that_cannot_yet_be_seen_are_preferred() {
    let level = Level::open()
        .wall(at(3, -3), at(4, 3))
        .wall(at(-3, 4), at(1, 5));
    let eye = Vec3::Y * 1.6;
    let hidden_share = mean((0..10).flat_map(|seed| {
        let (mut w, men) = search_party(level.clone(), seed);
        let spots = search_spots(&mut w, &men).into_iter();
        let spots = spots
            .map(|(_, spot)| spot)
            .filter(|&spot| gap(spot, Vec3::ZERO) > 3.0);
        spots
            .take(3)
            .map(|spot| f32::from(level.blocks_line(eye, spot.with_y(1.0))))
    }));
    // The two walls hide about two fifths of the ground round the origin.
    assert_less(0.6, hidden_share);
}

#[test]
fn only_reachable_spots_are_handed_out() {
    for seed in 0..10 {
        let (mut w, men) = search_party(Level::open().cell(at(7, 0), 3.0), seed);
        for (_, spot) in search_spots(&mut w, &men) {
            assert!(
                (spot - at(7, 0)).with_y(0.0).abs().max_element() > 3.5,
                "{spot}"
            );
        }
    }
}

#[test]
fn a_search_ends_and_the_stand_down_is_staggered() {
    let (mut w, men) = search_party(Level::open(), 0);
    w.until(CALM_DOWN, |w| w.count(&men, Patrol) > 0);
    assert_less(0.5, w.until(20.0, |w| w.all(&men, Patrol)));
    assert_eq!(w.sim.census().reservations, 0);
}

#[test]
fn a_more_aware_man_searches_for_longer_and_further() {
    let search = |hearsay: f32| {
        let runs: Vec<(f32, f32)> = (0..10)
            .map(|seed| {
                let mut w =
                    searching_spots(Level::open(), seed).tuned(|p| p.hearsay_per_hop = hearsay);
                let hq = w.add(commander(None));
                let guard = w.add(leader(at(-10, 0)).under(hq));
                let intruder = w.intruder(at(0, 0));
                w.tip_off(hq, intruder);
                w.teleport(intruder, FAR_AWAY);
                w.until(15.0, |w| w.state(guard) == Search);
                let start = w.now();
                let spots = search_spots(&mut w, &[guard]);
                (
                    w.now() - start,
                    spots
                        .iter()
                        .map(|(_, s)| gap(*s, Vec3::ZERO))
                        .fold(0.0, f32::max),
                )
            })
            .collect();
        (
            mean(runs.iter().map(|run| run.0)),
            mean(runs.iter().map(|run| run.1)),
        )
    };
    let (dull, keen) = (search(0.3), search(1.0));
    assert_less(dull.0 * 1.2, keen.0);
    assert_less(dull.1 * 1.1, keen.1);
}

#[test]
fn a_noise_gets_a_shorter_search_than_a_sighting() {
    let search_after = |alarm: fn(&mut World, UnitId)| {
        let mut w = open_field().tuned(|p| (p.awareness_decay, p.wary_awareness) = (1.0, 0.0));
        let guard = w.add(private(at(0, 0)));
        alarm(&mut w, guard);
        w.until(20.0, |w| w.state(guard) == Search);
        w.until(CALM_DOWN, everyone_patrols)
    };
    let noise = search_after(|w, _| w.noise(at(10, 0), 15.0));
    let sighting = search_after(|w, guard| {
        let intruder = show_intruder(w, guard);
        w.teleport(intruder, FAR_AWAY);
    });
    assert_less(noise, 0.75 * sighting);
}

#[test]
fn a_searcher_follows_a_new_noise() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    let intruder = show_intruder(&mut w, guard);
    w.teleport(intruder, FAR_AWAY);
    w.until(20.0, |w| w.state(guard) == Search);
    w.run(5.0);
    w.noise(at(10, 35), 60.0);
    w.until(25.0, |w| w.distance(guard, at(10, 35)) < 3.0);
}

#[test]
fn a_searcher_who_is_told_where_the_enemy_has_gone_runs_there() {
    let mut w = open_field();
    let guard = w.add(private(at(0, 0)));
    let intruder = show_intruder(&mut w, guard);
    w.teleport(intruder, at(10, 80));
    w.until(20.0, |w| w.state(guard) == Search);
    w.run(3.0);
    w.tip_off(guard, intruder);
    w.until(2.0, |w| w.state(guard) == Engage);
    w.until(20.0, |w| w.state(guard) == Attack);
}
