//! Who does what in a hunt, what they share, and how it ends.

use squad_ai_core::MessageKind::{Hunt, Searched, SectorClear};

use super::building::{Building, Chase};
use crate::prelude::*;

fn hunt_under_way(seed: u64) -> Chase {
    let mut chase = Chase::in_vain(seed, rifleman());
    chase.w.run(25.0);
    chase
}

fn doing(chase: &Chase, words: &str) -> Vec<UnitId> {
    chase
        .men()
        .into_iter()
        .filter(|&man| chase.w.sim.explain(man).contains(words))
        .collect()
}

/// His belief in the ground within 2 m of a place.
fn chance_at(w: &World, man: UnitId, place: Vec3) -> f32 {
    let near = w
        .sim
        .whereabouts(man)
        .into_iter()
        .filter(|&(cell, _)| gap(cell, place) < 2.0);
    near.map(|(_, chance)| chance).fold(0.0, f32::max)
}

#[test]
fn men_go_in_pairs_one_watches_the_way_out_and_one_stays_at_home() {
    for seed in 0..5 {
        let mut chase = hunt_under_way(seed);
        let (watchers, coverers) = (
            doing(&chase, "watching a way out"),
            doing(&chase, "covering his partner"),
        );
        assert_eq!(
            (watchers.len(), coverers.len(), chase.hunters().len()),
            (1, 6, 11)
        );
        assert_at(chase.w.position(watchers[0]), Vec3::ZERO, 4.0);
        let guard = chase.squads[2].privates[2];
        assert_eq!(chase.w.state(guard), Patrol);
        assert_at(chase.w.position(guard), at(-35, 30), 5.0);

        let (men, mut gaps) = (chase.hunters(), Vec::new());
        chase.w.watch(30.0, |w| {
            let nearest = |&man: &UnitId| {
                men.iter()
                    .filter(|&&it| it != man)
                    .map(|&it| w.distance(it, w.position(man)))
                    .fold(f32::MAX, f32::min)
            };
            gaps.extend(coverers.iter().map(nearest));
        });
        assert_less(mean(gaps), 5.0);
    }
}

#[test]
fn squads_take_different_ground_and_say_when_theirs_is_clear() {
    let mut chase = hunt_under_way(1);
    let leaders: Vec<UnitId> = chase.squads.iter().map(|it| it.leader).collect();
    let mut gaps = Vec::new();
    chase.w.watch(40.0, |w| gaps.push(w.tightest_gap(&leaders)));
    assert_less(10.0, mean(gaps));
    chase.w.run(45.0);
    assert!(
        leaders
            .iter()
            .all(|&it| chase.w.log.received(it, Hunt).len() == 1)
    );
    assert!(!chase.w.log.received(chase.hq, SectorClear).is_empty());
    assert!(
        chase
            .men()
            .iter()
            .any(|&man| !callouts(&chase.w, man, Callout::SectorClear).is_empty())
    );
}

#[test]
fn a_hunt_lasts_its_multiple_of_the_search_time_and_winds_down_into_a_wary_patrol() {
    for (hunt_time_factor, search_time) in [(8.0, 14.0), (3.0, 20.0)] {
        let mut chase = Chase::in_vain(
            2,
            Profile {
                hunt_time_factor,
                search_time,
                ..rifleman()
            },
        );
        let men = chase.men();
        chase.w.until(15.0, |w| w.status(men[0]).hunting);
        let (began, length) = (chase.w.now(), hunt_time_factor * search_time);
        chase.w.run(5.0);
        let hunters = chase.hunters();
        chase.w.until(length, |w| w.count(&hunters, Patrol) > 0);
        assert_near(chase.w.now() - began, 0.875 * length, 3.0);
        chase.w.until(length, everyone_patrols);
        assert_near(chase.w.now() - began, length, 3.0);

        chase.w.run(30.0);
        hunters
            .iter()
            .for_each(|&man| assert_near(chase.w.status(man).awareness, 0.3, 0.01));
        let census = chase.w.sim.census();
        assert_eq!(
            (census.incidents, census.search_cells, census.reservations),
            (0, 0, 0)
        );
    }
}

#[test]
fn with_no_hunt_length_or_no_commander_there_is_only_a_local_search() {
    let mut released = Chase::in_vain(
        3,
        Profile {
            hunt_time_factor: 0.0,
            ..rifleman()
        },
    );
    released
        .w
        .throughout(10.0, |w| w.sim.census().search_cells == 0);
    let mut leaderless = Chase::new(Building::new(3, 0.4).level, 3, 3, rifleman());
    leaderless.w.teleport(leaderless.player, FAR_AWAY);
    leaderless.w.remove(leaderless.hq);
    for mut chase in [released, leaderless] {
        chase.w.until(40.0, everyone_patrols);
        assert_eq!(chase.w.log.radio().filter(|it| it.kind == Hunt).count(), 0);
    }
}

#[test]
fn cleared_ground_is_shared_by_radio_and_a_jammed_squad_does_not_hear_of_it() {
    let doubt_about_cleared_ground = |is_jammed: bool| {
        let mut chase = hunt_under_way(4);
        let (near, far) = (chase.squads[0].leader, chase.squads[1].men());
        for &man in far.iter().filter(|_| is_jammed) {
            chase.w.edit(man, |spec| spec.radio_enabled = false);
        }
        let mut track = Vec::new();
        chase.w.watch(12.0, |w| track.push(w.position(near)));
        chase.w.run(9.0);
        assert_eq!(
            chase
                .w
                .log
                .received(far[0], Searched)
                .last()
                .is_some_and(|it| it.time > 30.0),
            !is_jammed
        );
        mean(
            track
                .iter()
                .step_by(15)
                .map(|&place| chance_at(&chase.w, far[0], place)),
        )
    };
    assert_less(
        2.0 * doubt_about_cleared_ground(false),
        doubt_about_cleared_ground(true),
    );
}

#[test]
fn belief_spreads_on_foot_and_not_through_a_wall_or_past_the_witness() {
    let corridor = Level::floor(at(-40, -60), at(40, 40))
        .wall(at(-40, -0.2), at(-0.9, 0.2))
        .wall(at(0.9, -0.2), at(40, 0.2))
        .wall(at(6, -40), at(6.4, 0));
    let mut chase = Chase::new(corridor, 3, 0, rifleman());
    chase.w.teleport(chase.player, FAR_AWAY);
    // They are the last to come, and have yet to look at any of it.
    let men = chase.squads[2].men();

    chase.w.until(15.0, |w| {
        w.status(men[0]).hunting && !w.sim.whereabouts(men[0]).is_empty()
    });
    let chance = |place| chance_at(&chase.w, men[0], place);
    assert_less(0.25, chance(at(-8, -4)));
    assert_less(chance(at(-8, -4)), chance(at(-4, -11)));
    assert_eq!(chance(at(9, -4)), 0.0, "behind the wall");
    assert_less(chance(at(-8, 4)), 0.15);
}

#[test]
fn belief_crosses_a_link() {
    let reaches_the_far_side = |passages: &[Passage]| {
        let mut chase = Chase::new(
            Level::floor(at(-40, -60), at(40, 40)).ditch(at(-40, -12), at(40, -9)),
            1,
            0,
            rifleman(),
        );
        chase.w.sim.set_passages(passages);
        chase.w.teleport(chase.player, FAR_AWAY);
        chase.w.run(12.0);
        chase
            .w
            .sim
            .whereabouts(chase.men()[0])
            .iter()
            .any(|(place, _)| place.z < -12.0)
    };
    assert!(reaches_the_far_side(&[Passage {
        ends: [at(5, -8), at(5, -13)],
        layers: 1
    }]));
    assert!(!reaches_the_far_side(&[]));
}

#[test]
fn a_noise_gathers_the_belief_and_does_not_end_the_hunt() {
    let mut chase = hunt_under_way(0);
    let man = chase.squads[1].leader;
    let (place, before) = (at(0, -5), chase.hunters());
    chase.w.noise(place, 200.0);
    chase.w.run(0.5);
    assert_less(0.5, chance_at(&chase.w, man, place));
    assert_eq!(chase.hunters(), before);
}

#[test]
fn a_new_sighting_turns_the_hunt_back_into_a_fight_and_then_starts_another() {
    let mut chase = hunt_under_way(0);
    let (finder, other) = (chase.squads[1].leader, chase.squads[0].leader);
    chase
        .w
        .teleport(chase.player, chase.w.position(finder) + at(0.5, 0));
    chase.w.until(6.0, |w| {
        w.state(finder) == Attack && w.state(other) != Search && !w.status(other).hunting
    });
    chase.w.teleport(chase.player, FAR_AWAY);
    chase.w.until(12.0, |w| w.status(other).hunting);
}

#[test]
fn hunters_leave_off_for_another_enemy() {
    let mut chase = hunt_under_way(0);
    let other = chase.w.intruder(at(50, -10));
    chase.w.tip_off(chase.hq, other);
    let men = chase.men();
    chase.w.until(5.0, |w| w.count(&men, Engage) >= 3);
}

#[test]
fn the_ground_that_a_hunt_holds_does_not_grow_with_the_level() {
    let cells = |half: i32| {
        let mut chase = Chase::new(
            Level::floor(at(-half, -half), at(half, half)),
            1,
            0,
            Profile {
                hunt_range: 30.0,
                ..rifleman()
            },
        );
        chase.w.remove_body(chase.player);
        chase.w.run(15.0);
        chase.w.sim.census().search_cells
    };
    assert_near(cells(100) as f32, cells(2000) as f32, 10.0);
    assert!((350..900).contains(&cells(100)));
}

#[test]
fn a_hunt_goes_on_exactly_from_a_save() {
    for moment in (0..12).map(|it| 5.0 + 0.4 * it as f32).chain([40.0]) {
        let [mut a, mut b] = [(); 2].map(|()| Chase::in_vain(5, rifleman()));
        [&mut a, &mut b].into_iter().for_each(|it| it.w.run(moment));
        b.w.load(&b.w.save()).unwrap();
        [&mut a, &mut b].into_iter().for_each(|it| it.w.run(15.0));
        assert!(a.w.save() == b.w.save(), "saved at {moment} s");
    }
}

#[test]
fn where_he_hides_changes_nothing_until_he_is_seen() {
    for seed in 0..4 {
        let building = Building::new(seed, 0.3);
        let [mut a, mut b] = [38.0, 50.0].map(|metres| {
            let mut chase = Chase::new(building.level.clone(), 3, seed, rifleman());
            chase.w.teleport(
                chase.player,
                building.place_at(metres, &mut fastrand::Rng::with_seed(seed)),
            );
            chase.w.run(0.2);
            chase
        });
        let so_far = a.w.exposures(a.player);
        while [&a, &b]
            .iter()
            .all(|it| it.w.exposures(it.player) == so_far)
            && a.w.now() < 60.0
        {
            assert!(
                a.men()
                    .iter()
                    .all(|&man| a.w.sim.motion(man) == b.w.sim.motion(man))
            );
            a.w.tick();
            b.w.tick();
        }
        assert_less(12.0, a.w.now());
    }
}

#[test]
fn the_chain_behind_a_detection_runs_from_the_first_noise_to_the_last_sighting() {
    let mut w = World::new(Level::open().wall(at(14, -6), at(14.4, 6))).profile(rifleman());
    let hq = w.add(commander(None));
    let guard = w.add(leader(at(0, 0)).under(hq));
    let helper = w.add(leader(at(45, 60)).under(hq));
    let player = w.intruder(at(16, 0));
    assert!(w.sim.detection_chain(player).is_empty());
    w.noise(at(16, 4), 40.0);
    w.until(30.0, |w| w.state(guard) == Attack);
    w.teleport(player, FAR_AWAY);
    w.tune(guard, |it| it.sight_range = 1.0);
    w.until(60.0, |w| {
        w.status(helper).hunting && w.state(helper) == Search
    });
    w.run(10.0);
    w.teleport(player, w.position(helper) + w.facing(helper) * 2.5);
    w.until(5.0, |w| w.state(helper) == Attack);

    let mut chain = w.sim.detection_chain(player);
    chain.retain(|it| it.contact.source != Source::Glimpse);
    let story: Vec<_> = chain
        .iter()
        .map(|it| {
            (
                it.contact.source,
                it.contact.witness,
                it.contact.relays.clone(),
            )
        })
        .collect();
    assert_eq!(
        story,
        [
            (Source::Noise, Some(guard), vec![]),
            (Source::Sight, Some(guard), vec![hq]),
            (Source::Sight, Some(helper), vec![])
        ]
    );
    assert_eq!(
        [
            chain[0].circumstance,
            chain[1].circumstance,
            chain[2].circumstance
        ],
        [
            Circumstance::Routine,
            Circumstance::Responding,
            Circumstance::Hunting
        ]
    );
    assert!(chain.is_sorted_by(|a, b| a.contact.age >= b.contact.age));
}

#[test]
fn squads_that_crowd_round_the_last_sighting_spread_out_to_search() {
    let mut w = open_field();
    let hq = w.add(commander(None));
    let men: Vec<UnitId> = [at(-4, 0), at(4, 0), at(0, 5)]
        .into_iter()
        .flat_map(|post| w.squad(leader(post).under(hq).facing(-post), 7).men())
        .collect();
    let player = w.intruder(Vec3::ZERO);
    w.run(1.5);
    w.teleport(player, FAR_AWAY);
    w.run(16.0);
    assert_less(
        8.0,
        mean(men.iter().map(|&man| w.distance(man, Vec3::ZERO))),
    );
}
