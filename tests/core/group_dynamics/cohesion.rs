use crate::prelude::*;

/// A squad whose men stand along the X axis, the leader first.
fn line_up(w: &mut World, places: &[Vec3]) -> Vec<UnitId> {
    let first = w.add(leader(places[0]));
    let rest = places[1..]
        .iter()
        .map(|&place| w.add(private(place).under(first)));
    [first].into_iter().chain(rest).collect()
}

/// Riflemen who can each shoot from where they stand, and so have no reason of their own to move.
fn firing_line(places: &[Vec3]) -> (World, Vec<UnitId>) {
    let mut w = open_field().profile(charger()).tuned(|p| {
        (p.sight_range, p.attack_range, p.detection_time) = (200.0, 200.0, 0.01);
        p.leader_weight = 1.0;
    });
    let men = line_up(&mut w, places);
    w.intruder(at(90, 10));
    w.until(1.0, |w| w.all(&men, Attack));
    (w, men)
}

fn spread(w: &World, men: &[UnitId]) -> f32 {
    let centre = men.iter().map(|&man| w.position(man)).sum::<Vec3>() / men.len() as f32;
    mean(men.iter().map(|&man| w.distance(man, centre)))
}

#[test]
fn the_centre_counts_the_leader_twice() {
    let mut w = open_field();
    let men = line_up(&mut w, &[at(10, 0), at(0, 0), at(4, 0)]);
    men.iter().for_each(|&man| w.root(man));
    w.run(3.0);
    for man in men {
        assert_at(w.status(man).squad_centre.unwrap(), at(6, 0), 0.001);
    }
}

#[test]
fn the_centre_is_made_of_last_heard_positions() {
    let mut w = open_field();
    let men = line_up(&mut w, &[at(10, 0), at(0, 0), at(4, 0)]);
    men.iter().for_each(|&man| w.root(man));
    w.run(3.0);
    w.teleport(men[2], at(300, 0));
    w.throughout(3.0, |w| w.status(men[0]).squad_centre.unwrap().x < 7.0);
}

#[test]
fn one_outlier_is_tolerated() {
    let places = [at(0, -1.5), at(0, -0.5), at(0, 0.5), at(0, 1.5), at(0, 20)];
    let (mut w, men) = firing_line(&places);
    w.run(1.0);
    w.throughout(10.0, |w| men.iter().all(|&man| !w.is_moving(man)));
    assert_at(w.position(men[4]), at(0, 20), 1.5);
}

#[test]
fn above_the_limit_they_close_in_to_four_fifths_of_it_and_no_further() {
    let (mut w, men) = firing_line(&[at(0, -2), at(0, 2), at(0, 22), at(0, 26)]);
    w.until(20.0, |w| spread(w, &men) <= 6.4);
    w.throughout(10.0, |w| (3.5..8.0).contains(&spread(w, &men)));
}

#[test]
fn a_posted_man_neither_comes_in_nor_draws_the_others_out() {
    let (mut w, base) = base();
    w.run(20.0);
    assert_at(w.position(base.sentry), POST, 0.01);
    assert_at(w.position(base.alpha.leader), at(0, 0), 0.01);
    assert_at(
        w.status(base.alpha.leader).squad_centre.unwrap(),
        at(0, 0),
        2.0,
    );
}

#[test]
fn a_scout_is_not_called_back_by_the_spread() {
    let mut w = open_field().tuned(|p| p.spread_limit = 3.0);
    let men = line_up(&mut w, &[at(0, 0), at(-2, 0)]);
    w.tune(men[0], |p| p.hearing = 0.0);
    w.noise(at(-30, 0), 40.0);
    w.until(25.0, |w| w.distance(men[1], at(-30, 0)) < 2.5);
    assert_at(w.position(men[0]), at(0, 0), 0.01);
}

/// Whether a guard goes to an ally of no squad of his, behind a wall, to whom `event` happens.
fn joins(distance: f32, event: impl Fn(UnitId, BodyId) -> Command) -> bool {
    let mut w =
        World::new(Level::open().wall(at(10, -4), at(11, 4))).tuned(|p| p.shout_range = 0.0);
    let (guard, ally) = (w.add(private(at(0, 0))), w.add(private(at(distance, 0))));
    w.root(ally);
    w.run(2.0);
    w.sim.apply(event(ally, ally.body(&w)));
    w.within(25.0, |w| w.distance(guard, at(distance, 0)) < 8.0)
        .is_some()
}

#[test]
fn a_man_marches_to_an_ally_in_earshot_who_fired() {
    assert!(joins(30.0, |_, body| Command::Shot { body }));
    assert!(!joins(45.0, |_, body| Command::Shot { body }));
}

#[test]
fn a_man_marches_to_an_ally_in_earshot_who_was_hit() {
    assert!(joins(30.0, |unit, _| Command::Hit {
        unit,
        attacker: None,
        from: None,
    }));
}

#[test]
fn the_winners_do_not_march_to_the_sound_of_their_own_fight() {
    for wait in [0.3, 0.6, 0.9, 1.2] {
        let mut w = open_field();
        let squad = w.squad(leader(at(0, 0)), 2);
        let intruder = w.intruder(at(4, 0));
        w.until(5.0, |w| w.all(&squad.men(), Attack));
        w.run(5.0 + wait);
        w.sim.apply(Command::Shot {
            body: squad.leader.body(&w),
        });
        w.kill(intruder);
        w.until(1.5, |w| w.all(&squad.men(), Patrol));
        w.throughout(8.0, |w| w.all(&squad.men(), Patrol));
    }
}

#[test]
fn a_fight_that_ended_more_than_three_seconds_ago_draws_nobody() {
    let mut w = open_field();
    let (guard, ally) = (w.add(private(at(0, 0))), w.add(private(at(100, 0))));
    w.root(ally);
    w.sim.apply(Command::Shot {
        body: ally.body(&w),
    });
    w.run(3.2);
    w.teleport(guard, at(70, 0));
    w.throughout(5.0, |w| w.state(guard) == Patrol);
}

#[test]
fn a_man_with_an_enemy_of_his_own_does_not_leave_for_an_allys() {
    let mut w = open_field();
    let (guard, ally) = (
        w.add(private(at(0, 0))),
        w.add(private(at(-25, 0)).facing(WEST)),
    );
    show_intruder(&mut w, guard);
    w.watch(6.0, |w| w.sim.apply(Command::Shot { body: ally.body(w) }));
    assert_at(w.position(guard), at(10, 0), 1.3);
}

#[test]
fn a_sentry_a_raider_and_a_commander_do_not_march_to_a_fight() {
    let mut w = open_field();
    let fighter = w.add(private(at(0, 0)));
    let gate = place(&mut w, at(-25, 0));
    let sentry = w.add(private(at(0, 25)).facing(SOUTH).posted());
    let raider = w.add(private(at(-24, 0)).facing(WEST).bound_for(gate));
    let hq = w.add(commander(at(0, -25)).facing(NORTH));
    w.add(leader(FAR_AWAY).under(hq));
    let shot = Command::Shot {
        body: fighter.body(&w),
    };
    w.watch(5.0, |w| {
        w.sim.apply(shot.clone());
        assert_eq!(w.count(&[sentry, raider, hq], Engage), 0);
    });
}

#[test]
fn a_sentry_edges_toward_a_far_leader_and_says_so_unless_a_wall_is_between() {
    for is_walled in [false, true] {
        let mut w = World::new(match is_walled {
            true => Level::open().wall(at(10, -6), at(11, 6)),
            false => Level::open(),
        });
        let man = line_up(&mut w, &[at(34, 0), at(0, 0)])[1];
        w.run(5.0);
        assert_eq!(w.sim.explain(man).contains("spread out"), !is_walled);
        w.run(30.0);
        assert_eq!(w.distance(man, at(0, 0)) < 0.5, is_walled);
    }
}
