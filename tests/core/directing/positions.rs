//! Position queries.

use crate::prelude::*;

fn find(w: &mut World, unit: UnitId, query: PositionQuery, markers: &[Vec3]) -> Vec<Vec3> {
    let (query, markers) = (Box::new(query), markers.to_vec());
    w.log.clear();
    w.sim.apply(Command::FindPositions {
        unit,
        request: 7,
        query,
        markers,
        around: None,
    });
    let answer = |w: &World| {
        w.log.of(unit).find_map(|(_, event)| match event {
            UnitEvent::PositionsFound { request: 7, spots } => Some(spots.clone()),
            _ => None,
        })
    };
    w.until(2.0, |w| answer(w).is_some());
    answer(w).unwrap()
}

/// A man who has seen an enemy to the east, with a wall to his north.
fn watcher() -> (World, UnitId, BodyId) {
    let mut w = World::new(Level::open().wall(at(2, -9), at(3, -3)));
    let man = w.add(private(at(0, 0)).rules(Rules::HoldFire));
    let player = w.intruder(at(14, 0));
    w.run(3.0);
    (w, man, player)
}

#[test]
fn spots_are_hidden_from_where_he_believes_the_enemy_to_be() {
    let (mut w, man, player) = watcher();
    w.vanish(player);
    w.run(0.3);
    w.teleport(player, at(-14, -6));
    for generator in [Generator::Cover, Generator::Ring, Generator::Ground] {
        let query = PositionQuery {
            generator,
            radius: 7.0,
            concealment: Demand::Require,
            ..PositionQuery::default()
        };
        let spots = find(&mut w, man, query, &[]);
        assert!(!spots.is_empty(), "{generator:?}");
        assert!(
            spots
                .iter()
                .all(|&spot| w.level.blocks_line(at(14, 0) + Vec3::Y, spot + Vec3::Y))
        );
    }
}

#[test]
fn markers_are_ranked_by_the_walk_and_sifted_by_sight_range_and_allies() {
    let (mut w, man, _) = watcher();
    let (behind_wall, south, west) = (at(1, -5), at(0, 6), at(-8, 0));
    let markers = [west, south, behind_wall];
    let usual = || PositionQuery {
        generator: Generator::Markers,
        ..PositionQuery::default()
    };
    let expect = |w: &mut World, query, expected: &[Vec3]| {
        let spots = Vec::from_iter(find(w, man, query, &markers).iter().map(|it| it.round()));
        assert_eq!(spots, expected);
    };
    expect(&mut w, usual(), &[behind_wall, south, west]);
    expect(
        &mut w,
        PositionQuery {
            line_of_fire: Demand::Require,
            ..usual()
        },
        &[south, west],
    );
    expect(
        &mut w,
        PositionQuery {
            min_range: 20.0,
            ..usual()
        },
        &[west],
    );
    expect(
        &mut w,
        PositionQuery {
            walk_weight: 1.0,
            max_results: 1,
            ..usual()
        },
        &[west],
    );
    let ally = w.add(private(at(-4, 4)).rules(Rules::HoldFire));
    w.claim(ally, ControlLevel::Contact);
    w.run(0.2);
    w.steer(ally, Steer::Go(Some((south, Pace::Walk))));
    w.run(0.2);
    expect(&mut w, usual(), &[behind_wall, west]);
}

#[test]
fn the_walk_is_measured_round_walls_and_never_through_them() {
    let level = Level::open()
        .wall(at(2, -20), at(3, 20))
        .cell(at(-5, 0), 1.5);
    let mut w = World::new(level);
    let man = w.add(private(at(0, 0)));
    w.run(0.2);
    let query = |max_walk| PositionQuery {
        generator: Generator::Markers,
        max_walk,
        ..PositionQuery::default()
    };
    let markers = [at(5, 0), at(-5, 0), at(0, 9)];
    assert_eq!(find(&mut w, man, query(20.0), &markers).len(), 1);
    let far = find(&mut w, man, query(100.0), &markers);
    assert_eq!(
        Vec::from_iter(far.iter().map(|it| it.round())),
        [at(0, 9), at(5, 0)]
    );
}

#[test]
fn an_answer_comes_under_the_ray_budget() {
    let wait = |ray_budget| {
        let mut w = World::with_settings(
            Level::open(),
            Settings {
                ray_budget,
                ..Settings::default()
            },
        );
        let man = w.add(private(at(0, 0)).rules(Rules::HoldFire));
        w.intruder(at(14, 0));
        w.run(3.0);
        let query = PositionQuery {
            generator: Generator::Ground,
            line_of_fire: Demand::Require,
            ..PositionQuery::default()
        };
        assert_eq!(find(&mut w, man, query, &[]).len(), 4);
        w.now() - 3.0
    };
    assert_less(wait(1024), 0.1);
    assert_less(0.5, wait(6));
}

#[test]
fn a_profiles_query_chooses_his_cover() {
    let level = Level::open()
        .low_cover(at(1, -1), at(2, 1))
        .low_cover(at(1, 7), at(2, 9));
    let query = PositionQuery {
        generator: Generator::Markers,
        concealment: Demand::Require,
        ..PositionQuery::default()
    };
    let mut w = World::new(level).profile(Profile {
        cover_query: Some(query),
        ..rifleman()
    });
    let man =
        w.add(private(at(0, 0)).with(|spec| spec.doctrine.markers = vec![at(0.4, 8.3), at(-3, 4)]));
    let player = w.intruder(at(16, 4));
    w.until(8.0, |w| w.status(man).in_cover);
    assert_at(w.position(man), at(0.4, 8.3), 0.6);
    w.log.clear();
    w.until(4.0, |w| !w.log.attacks(man, player).is_empty());
}
