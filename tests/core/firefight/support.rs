//! Covering fire, being pinned down, and grenades.

use crate::prelude::*;

const LAIR: Vec3 = Vec3::new(20.0, 0.0, 0.0);

/// A squad that has seen him duck behind a low wall. A ditch keeps them from walking round it.
fn stand_off(level: Level, profile: Profile) -> (World, Vec<UnitId>, BodyId) {
    let mut w = World::new(
        level
            .low_cover(at(18.6, -3), at(19.2, 3))
            .ditch(at(9, -400), at(12, 400)),
    )
    .profile(profile);
    let (men, player) = (w.squad(leader(at(0, 0)), 3).men(), w.intruder(LAIR));
    w.sim.apply(Command::Shot { body: player });
    w.until(4.0, |w| w.all(&men, Attack));
    w.run(1.0);
    w.edit_body(player, |body| body.height = 0.9);
    (w, men, player)
}

fn grenades(w: &World) -> Vec<(f32, UnitId, Vec3)> {
    let throw = |(time, unit, event): (f32, UnitId, &UnitEvent)| match *event {
        UnitEvent::GrenadeRequested { position, .. } => Some((time, unit, position)),
        _ => None,
    };
    w.log.of_all().filter_map(throw).collect()
}

#[test]
fn they_fire_at_where_he_ducked_and_not_at_where_he_has_crawled_to() {
    let (mut w, _, player) = stand_off(
        Level::open(),
        Profile {
            grenades: 0,
            ..trooper()
        },
    );
    w.run(0.4);
    w.teleport(player, at(20, 2.5));
    w.run(12.0);
    let fire = |(time, _, event): (f32, UnitId, &UnitEvent)| match *event {
        UnitEvent::SuppressRequested(place) => Some((time, place)),
        _ => None,
    };
    let shots = Vec::from_iter(w.log.of_all().filter_map(fire));
    assert!(shots.len() >= 6);
    shots
        .iter()
        .for_each(|&(_, place)| assert_at(place, LAIR, 0.1));
    assert_less(shots[shots.len() - 1].0 - shots[0].0, 6.5);
}

#[test]
fn they_fire_back_at_one_who_shoots_from_just_beyond_their_range() {
    for (distance, is_answered) in [(25, true), (30, false)] {
        let mut w = World::new(Level::open().ditch(at(1, -400), at(20, 400))).profile(trooper());
        let (man, player) = (w.add(private(at(0, 0))), w.intruder(at(distance, 0)));
        w.sim.apply(Command::Shot { body: player });
        w.run(2.0);
        w.near_miss(man, player);
        w.run(3.0);
        let has_fired =
            (w.log.of_all()).any(|(.., it)| matches!(it, UnitEvent::SuppressRequested(_)));
        assert_eq!(has_fired, is_answered, "from {distance} m");
        assert!(w.log.attacks(man, player).is_empty());
    }
}

#[test]
fn a_mate_covers_a_man_who_reloads() {
    let mut w = open_field().profile(Profile {
        magazine_size: 3,
        ..trooper()
    });
    let squad = w.squad(leader(at(0, 0)), 1);
    w.intruder(at(14, 0));
    w.until(8.0, |w| {
        !callouts(w, squad.leader, Callout::Reloading).is_empty()
    });
    w.until(0.7, |w| {
        !callouts(w, squad.privates[0], Callout::Covering).is_empty()
    });
}

#[test]
fn near_misses_pin_him_and_spoil_his_aim_until_they_stop() {
    let mut w = World::new(Level::open().low_cover(at(2, -2), at(2.6, 2))).profile(trooper());
    let (man, player) = (w.add(private(at(0, 0))), w.intruder(at(18, 0)));
    w.until(8.0, |w| {
        w.status(man).in_cover && w.status(man).aim_error == 0.0
    });
    let spray = |w: &mut World, shots| {
        (0..shots).for_each(|_| {
            w.near_miss(man, player);
            w.run(0.2);
        })
    };
    spray(&mut w, 8);
    w.log.clear();
    spray(&mut w, 15);
    assert!(w.status(man).crouching && w.status(man).in_cover);
    assert_less(2.0, w.status(man).aim_error);
    assert_eq!(w.log.attacks(man, player), [0.0; 0]);
    w.until(6.0, |w| !w.log.attacks(man, player).is_empty());
}

#[test]
fn a_man_who_stays_down_gets_grenades_each_after_a_shout_and_the_squads_cooldown() {
    let (mut w, _, _) = stand_off(
        Level::open(),
        Profile {
            grenade_cooldown: 5.0,
            ..trooper()
        },
    );
    let ducked = w.now();
    w.run(14.0);
    let thrown = grenades(&w);
    assert!(thrown.len() >= 2);
    assert_less(3.0, thrown[0].0 - ducked + 1.0);
    assert_less(4.99, thrown[1].0 - thrown[0].0);
    for (time, thrower, place) in thrown {
        assert_at(place, LAIR, 0.5);
        assert!(
            callouts(&w, thrower, Callout::Grenade)
                .iter()
                .any(|shout| (time - shout - 0.8).abs() < 0.1)
        );
        assert!(w.status(thrower).grenades < 2);
    }
}

#[test]
fn none_is_thrown_near_a_friend_or_into_a_wall() {
    let (mut w, _, _) = stand_off(Level::open(), trooper());
    let bystander = w.intruder(LAIR + at(3, 3));
    w.edit_body(bystander, |body| body.faction = GUARDS);
    w.run(30.0);
    assert_eq!(grenades(&w), []);

    let (mut w, _, _) = stand_off(Level::open(), trooper());
    w.rebuild(w.level.clone().block(at(14, -60), at(15, 60), 30.0));
    w.run(30.0);
    assert_eq!(grenades(&w), []);
}
