//! Turns, bursts, warnings, settling aim and magazines.

use squad_ai_core::{DebugLayers, DebugShape};

use crate::prelude::*;

fn line_of_eight(w: &mut World) -> Vec<UnitId> {
    let squads = [-4, 4].map(|z| w.squad(leader(at(0, z)), 3));
    squads.iter().flat_map(Squad::men).collect()
}

fn shots_at(w: &World, target: BodyId) -> Vec<(f32, UnitId)> {
    let is_shot = |(time, unit, event): (f32, UnitId, &UnitEvent)| {
        (*event == UnitEvent::AttackRequested(target)).then_some((time, unit))
    };
    w.log.of_all().filter_map(is_shot).collect()
}

#[test]
fn a_player_who_steps_before_eight_troopers_has_time_to_step_back_but_not_to_stay() {
    for seed in 0..100 {
        let mut w = seeded(Level::open(), seed).armed().profile(trooper());
        line_of_eight(&mut w);
        w.run(1.0 + seed as f32 / 50.0);
        let player = w.intruder(at(14, 0));
        w.until(10.0, |w| !w.is_alive(player));
        assert_less(1.5, w.now() - shots_at(&w, player)[0].0);
    }
}

#[test]
fn turns_are_limited_across_squads_and_go_round_for_rifles_and_for_touch() {
    let brawler = Profile {
        max_attackers: 2,
        attack_interval: 0.5,
        ..Profile::default()
    };
    for profile in [trooper(), brawler] {
        let mut w = open_field().profile(profile);
        let (men, player) = (line_of_eight(&mut w), w.intruder(at(14, 0)));
        w.watch(40.0, |w| {
            let is_attacking = |&&man: &&UnitId| {
                w.status(man).attack_target.is_some()
                    && !w.sim.explain(man).contains("his turn")
                    && w.log
                        .attacks(man, player)
                        .last()
                        .is_some_and(|&time| w.now() - time < 0.2)
            };
            assert!(men.iter().filter(is_attacking).count() <= 2);
        });
        for man in men {
            assert!(
                w.log.attacks(man, player).len() >= 3,
                "{}",
                w.sim.explain(man)
            );
        }
    }
}

#[test]
fn those_who_wait_spread_round_him() {
    let mut w = open_field().profile(trooper());
    let men = line_of_eight(&mut w);
    w.intruder(at(14, 0));
    w.run(12.0);
    let bearings = men
        .iter()
        .map(|&man| (w.position(man) - at(14, 0)).angle_between(WEST));
    assert_less(0.7, mean(bearings));
}

#[test]
fn he_warns_then_fires_in_bursts_and_reloads_when_the_magazine_is_spent() {
    let mut w = open_field().profile(Profile {
        magazine_size: 6,
        ..trooper()
    });
    let (man, player) = (w.add(private(at(0, 0))), w.intruder(at(12, 0)));
    w.until(6.0, |w| w.status(man).reloading);
    let (shots, warnings) = (
        w.log.attacks(man, player),
        w.log
            .times(man, |it| *it == UnitEvent::AttackImminent(player)),
    );
    assert_eq!(
        (shots.len(), warnings.len(), w.status(man).rounds),
        (6, 1, Some(0))
    );
    assert_less(0.29, shots[0] - warnings[0]);
    let is_pause = shots.windows(2).map(|pair| pair[1] - pair[0] > 0.45);
    assert_eq!(Vec::from_iter(is_pause), [false, false, true, false, false]);
    let is_noted = |shape: &DebugShape| matches!(shape, DebugShape::Label { text, .. } if text.ends_with(", reloading"));
    assert!(w.sim.debug_shapes(DebugLayers::STATE).iter().any(is_noted));
    assert!(w.status(man).crouching);
    assert_near(w.until(3.0, |w| !w.status(man).reloading), 2.0, 0.2);
    assert_eq!(
        (w.log.attacks(man, player).len(), w.status(man).rounds),
        (6, Some(6))
    );
    w.until(1.5, |w| w.log.attacks(man, player).len() > 6);
}

#[test]
fn men_who_see_him_together_do_not_fire_on_one_beat() {
    let raggedness = |reaction_spread| {
        mean((0..10).map(|seed| {
            let mut w = seeded(Level::open(), seed).profile(Profile {
                max_attackers: 0,
                reaction_spread,
                ..trooper()
            });
            let (men, player) = (
                [-6, -4, -2, 2, 4, 6].map(|z| w.add(private(at(0, z)))),
                w.intruder(at(14, 0)),
            );
            w.run(4.0);
            let mut firsts = men.map(|man| w.log.attacks(man, player)[0]);
            firsts.sort_by(f32::total_cmp);
            firsts[5] - firsts[0]
        }))
    };
    assert_less(raggedness(0.0) + 0.4, raggedness(1.0));
}

#[test]
fn his_aim_settles_while_he_sees_his_target_and_is_lost_again_in_time() {
    let mut w = open_field().profile(trooper());
    let (man, player) = (w.add(private(at(0, 0))), w.intruder(at(12, 0)));
    w.until(3.0, |w| w.state(man) == Attack);
    assert_near(w.status(man).aim_error, 4.5, 0.3);
    assert_near(w.until(3.0, |w| w.status(man).aim_error == 0.0), 2.2, 0.25);
    w.vanish(player);
    w.run(1.0);
    assert_less(w.status(man).aim_error, 1.0);
    w.until(8.0, |w| w.status(man).aim_error == 4.5);
}

#[test]
fn a_weapon_that_the_game_says_is_not_ready_is_not_fired_whatever_the_profile() {
    for profile in [Profile::default(), rifleman()] {
        let mut w = open_field().profile(profile);
        let (unit, player) = (w.add(private(at(0, 0))), w.intruder(at(8, 0)));
        w.sim.apply(Command::SetWeaponReady { unit, ready: false });
        w.throughout(6.0, |w| w.log.attacks(unit, player).is_empty());
        assert!(w.status(unit).reloading);
        w.sim.apply(Command::SetWeaponReady { unit, ready: true });
        w.until(1.5, |w| !w.log.attacks(unit, player).is_empty());
    }
}

#[test]
fn the_released_presets_use_none_of_it() {
    for profile in [
        Profile::default(),
        Preset::Easy.profile(),
        rifleman(),
        Preset::Hard.profile(),
    ] {
        let mut w = World::new(with_scattered_cover(Level::open(), 0, 16)).profile(profile);
        let (men, player) = (line_of_eight(&mut w), w.intruder(at(19, 0)));
        w.run(8.0);
        w.near_miss(men[0], player);
        w.vanish(player);
        w.watch(8.0, |w| {
            assert_eq!(
                (w.status(men[0]).aim_error, w.status(men[0]).suppression),
                (0.0, 0.0)
            )
        });
        use UnitEvent::{AttackImminent, GrenadeRequested, ReloadingChanged, SuppressRequested};
        assert!(!w.log.of_all().any(|(.., it)| matches!(
            it,
            AttackImminent(_)
                | GrenadeRequested { .. }
                | ReloadingChanged(_)
                | SuppressRequested(_)
        )));
    }
}
