use super::*;

const GOAL: Vec3 = Vec3::new(200.0, 0.0, 0.0);

/// Raiders who see all round and far, so that every one of them has contact.
fn raid_in(w: World, size: usize) -> (World, Vec<UnitId>) {
    let mut w = w.profile(charger()).tuned(|p| {
        (p.focus_angle_degrees, p.peripheral_angle_degrees) = (360.0, 360.0);
        (p.sight_range, p.attack_range) = (120.0, 60.0);
    });
    let goal = place(&mut w, GOAL);
    let men = w.squad(leader(at(0, 0)).bound_for(goal), size - 1).men();
    (w, men)
}

fn raid(size: usize) -> (World, Vec<UnitId>) {
    raid_in(open_field(), size)
}

fn cautious() -> Profile {
    Profile {
        hiding: 0.6,
        sight_range: 120.0,
        attack_range: 90.0,
        ..rifleman()
    }
}

/// Two raiders bound for `goal`, under a cap that lets both of them take `stance`.
fn pair(stance: Stance, level: Level, profile: Profile, goal: Vec3) -> (World, [UnitId; 2]) {
    let settings = Settings {
        active_share: f32::from(stance == Stance::Active),
        ..Settings::default()
    };
    let mut w = World::with_settings(level, settings).profile(profile);
    let goal = place(&mut w, goal);
    let men = [at(-4, 0), at(-4, 3)].map(|start| w.add(private(start).bound_for(goal)));
    (w, men)
}

fn active(w: &World, men: &[UnitId]) -> Vec<UnitId> {
    men.iter()
        .copied()
        .filter(|&man| is_active(w, man))
        .collect()
}

#[test]
fn at_most_half_rounded_down_break_off_over_all_enemies() {
    for (size, cap) in (1..=7).zip([0, 1, 1, 2, 2, 3, 3]) {
        let (mut w, men) = raid(size);
        w.intruder(at(20, 15));
        w.intruder(at(20, -15));
        w.throughout(5.0, |w| active(w, &men).len() <= cap);
        assert_eq!(active(&w, &men).len(), cap, "of {size}");
    }
}

#[test]
fn the_cap_can_be_taken_of_the_whole_faction() {
    for (cap_whole_faction, expected) in [(false, 2), (true, 3)] {
        let settings = Settings {
            cap_whole_faction,
            ..Settings::default()
        };
        let (mut w, mut men) = raid_in(World::with_settings(Level::open(), settings), 3);
        let other = place(&mut w, GOAL + at(0, 20));
        men.extend(w.squad(leader(at(0, 10)).bound_for(other), 2).men());
        w.intruder(at(20, -15));
        w.run(5.0);
        assert_eq!(active(&w, &men).len(), expected);
    }
}

#[test]
fn men_with_no_objective_are_not_capped() {
    let mut w = open_field();
    let men = w.squad(leader(at(0, 0)), 4).men();
    w.intruder(at(10, 0));
    w.until(5.0, |w| active(w, &men).len() == 5);
}

#[test]
fn under_constant_fire_three_of_six_fight_and_the_rest_gain_ground_shooting() {
    let (mut w, men) = raid(6);
    let enemy = w.intruder(at(40, 20));
    w.run(7.0);
    let passive: Vec<UnitId> = men
        .iter()
        .copied()
        .filter(|&man| !is_active(&w, man))
        .collect();
    assert_eq!(passive.len(), 3);
    for _ in 0..4 {
        let before: Vec<f32> = passive.iter().map(|&man| w.position(man).x).collect();
        men.iter().for_each(|&man| w.hit(man, enemy));
        w.throughout(3.0, |w| active(w, &men).len() <= 3);
        for (&man, before) in passive.iter().zip(before) {
            assert_less(before + 3.0, w.position(man).x);
        }
    }
    for man in passive {
        assert!(w.log.attacks(man, enemy).len() >= 5 && w.status(man).following_orders);
    }
}

#[test]
fn a_sole_survivor_never_turns_aside_though_he_faces_and_shoots_the_enemy() {
    let (mut w, men) = raid(2);
    let enemy = w.intruder(at(30, 25));
    w.until(4.0, |w| active(w, &men).len() == 1);
    w.run(0.5);
    let survivor = active(&w, &men)[0];
    w.kill(men[usize::from(men[0] == survivor)]);
    w.run(1.0);
    w.log.clear();
    w.watch(8.0, |w| {
        assert!(!is_active(w, survivor) && w.is_moving(survivor));
        let to_enemy = (w.position(enemy) - w.position(survivor)).normalize();
        assert_less(0.8, w.facing(survivor).dot(to_enemy));
    });
    assert!(w.log.attacks(survivor, enemy).len() >= 5);
    w.until(70.0, |w| w.distance(survivor, GOAL) < 4.0);
}

#[test]
fn a_passive_man_never_hunts() {
    let (mut w, men) = raid(1);
    let enemy = w.intruder(at(20, 15));
    w.until(5.0, |w| !w.log.attacks(men[0], enemy).is_empty());
    w.teleport(enemy, FAR_AWAY);
    w.throughout(15.0, |w| {
        w.state(men[0]) != Search && w.position(men[0]).z.abs() < 2.0
    });
    assert_less(50.0, w.position(men[0]).x);
}

#[test]
fn a_passive_man_makes_shorter_cover_stops() {
    let longest_stop = |stance| {
        let (mut w, [man, _]) = pair(
            stance,
            with_scattered_cover(Level::open(), 0, 40),
            cautious(),
            at(50, 0),
        );
        let enemy = w.intruder(at(60, 0));
        let (mut stop, mut longest) = (0.0, 0.0_f32);
        for _ in 0..10 {
            w.hit(man, enemy);
            w.watch(2.0, |w| {
                stop = if w.status(man).in_cover {
                    stop + TICK
                } else {
                    0.0
                };
                longest = longest.max(stop);
            });
        }
        longest
    };
    assert_less(0.0, longest_stop(Stance::Passive));
    assert_less(
        longest_stop(Stance::Passive) * 1.5,
        longest_stop(Stance::Active),
    );
}

#[test]
fn those_nearest_the_objective_stay_on_orders() {
    let (mut w, men) = raid(4);
    for (&man, x) in men.iter().zip([0, 12, -8, 20]) {
        w.teleport(man, at(x, 0));
    }
    w.intruder(at(10, 25));
    w.run(6.0);
    assert_eq!(active(&w, &men), [men[0], men[2]]);
}

#[test]
fn a_death_lowers_the_cap_at_once_and_a_newcomer_raises_it() {
    let (mut w, mut men) = raid(4);
    w.intruder(at(20, 15));
    w.until(5.0, |w| active(w, &men).len() == 2);
    let passive = *men.iter().find(|&&man| !is_active(&w, man)).unwrap();
    w.kill(passive);
    w.tick();
    assert_eq!(active(&w, &men).len(), 1);

    let goal = w.spec(men[0]).objective.unwrap();
    men.push(w.add(private(at(0, 5)).bound_for(goal)));
    w.until(6.0, |w| active(w, &men).len() == 2);
}

#[test]
fn a_stance_is_held_for_three_seconds() {
    let (mut w, men) = raid(2);
    w.intruder(at(20, 15));
    w.until(5.0, |w| active(w, &men).len() == 1);
    let (mut fighter, mut since) = (active(&w, &men), w.now());
    w.watch(20.0, |w| {
        // Whoever is fighting is put ahead, which argues for a swap.
        for &man in &men {
            w.teleport(
                man,
                if is_active(w, man) {
                    at(15, 0)
                } else {
                    at(0, 3)
                },
            );
        }
        if active(w, &men) != fighter && !active(w, &men).is_empty() {
            assert_less(2.9, w.now() - since);
            (fighter, since) = (active(w, &men), w.now());
        }
    });
}

#[test]
fn with_no_enemy_left_everyone_is_back_on_orders() {
    let (mut w, men) = raid(6);
    let enemy = w.intruder(at(20, 15));
    w.until(5.0, |w| active(w, &men).len() == 3);
    w.kill(enemy);
    w.until(2.0, |w| {
        let mut statuses = men.iter().map(|&man| w.status(man));
        statuses.all(|s| s.following_orders && s.state == State::Objective && s.metastate.is_none())
    });
}

#[track_caller]
fn assert_comes_to(w: &mut World, man: UnitId, stance: Stance, situation: Situation) {
    let expected = Some((stance, situation));
    w.until(10.0, |w| w.status(man).metastate == expected);
    assert!(
        w.log
            .of(man)
            .any(|(_, event)| *event == UnitEvent::MetastateChanged(expected))
    );
}

#[test]
fn either_stance_shows_whether_the_enemy_is_visible() {
    for stance in [Stance::Active, Stance::Passive] {
        let (mut w, [man, _]) = pair(stance, Level::open(), charger(), GOAL);
        let enemy = w.intruder(at(20, 3));
        assert_comes_to(&mut w, man, stance, Situation::Plain);
        w.teleport(enemy, FAR_AWAY);
        assert_comes_to(&mut w, man, stance, Situation::EnemyNotVisible);
    }
}

#[test]
fn either_stance_shows_the_use_of_cover() {
    for stance in [Stance::Active, Stance::Passive] {
        let (mut w, [man, _]) = pair(
            stance,
            with_scattered_cover(Level::open(), 0, 40),
            cautious(),
            GOAL,
        );
        let enemy = w.intruder(at(60, 0));
        w.until(5.0, |w| w.status(man).metastate.is_some());
        w.hit(man, enemy);
        assert_comes_to(&mut w, man, stance, Situation::UsingCover);
    }
}

#[test]
fn a_raider_who_cannot_reach_his_enemy_falls_back_toward_the_objective() {
    let divided = Level::floor(at(-20, -20), at(20, 60)).ditch(at(4, -20), at(6, 60));
    let all_round = Profile {
        focus_angle_degrees: 360.0,
        ..Profile::default()
    };
    let (mut w, [man, _]) = pair(Stance::Active, divided, all_round, at(-4, 50));
    w.intruder(at(8, 5));
    assert_comes_to(&mut w, man, Stance::Active, Situation::CannotReach);
    assert_comes_to(&mut w, man, Stance::Passive, Situation::CannotReach);
    w.until(20.0, |w| w.distance(man, at(-4, 50)) < 4.0);
}

#[test]
fn a_passive_man_stops_in_cover_under_fire_unless_he_is_the_sole_survivor() {
    for is_alone in [false, true] {
        let level = with_scattered_cover(Level::open(), 0, 40);
        let (mut w, [man, comrade]) = pair(Stance::Passive, level, cautious(), at(50, 0));
        if is_alone {
            w.remove(comrade);
        }
        let (enemy, mut has_stopped) = (w.intruder(at(60, 0)), false);
        for _ in 0..10 {
            w.hit(man, enemy);
            w.watch(2.0, |w| has_stopped |= w.status(man).in_cover);
        }
        assert_eq!(has_stopped, !is_alone);
    }
}

#[test]
fn a_passive_man_who_is_not_fired_on_does_not_stop_in_cover() {
    let level = with_scattered_cover(Level::open(), 0, 40);
    let (mut w, [man, _]) = pair(Stance::Passive, level, cautious(), at(50, 0));
    w.intruder(at(60, 0));
    w.throughout(15.0, |w| w.status(man).cover.is_none());
}

#[test]
fn a_sole_survivor_stays_on_orders_even_with_the_cap_lifted() {
    let (mut w, [man, comrade]) = pair(Stance::Active, Level::open(), cautious(), GOAL);
    w.intruder(at(40, 20));
    w.until(5.0, |w| is_active(w, man));
    w.abduct(comrade);
    w.until(0.5, |w| w.status(man).following_orders);
    w.throughout(8.0, |w| !is_active(w, man));
}

#[test]
fn the_dead_do_not_count_toward_a_cap_of_the_whole_faction() {
    let settings = Settings {
        cap_whole_faction: true,
        ..Settings::default()
    };
    let (mut w, men) = raid_in(World::with_settings(Level::open(), settings), 6);
    men[2..].iter().for_each(|&man| w.abduct(man));
    w.intruder(at(20, -15));
    w.run(5.0);
    assert_eq!(active(&w, &men).len(), 1);
}
