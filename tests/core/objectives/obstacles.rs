use super::*;

const FORCE_FIELD: TargetKind = TargetKind::Obstacle { width: 6.0 };
const TURRET: TargetKind = TargetKind::Turret {
    range: 15.0,
    arc_degrees: 90.0,
};

/// Sends four raiders 60 m east past a target, and returns how many of them attacked it.
fn attackers_of(kind: TargetKind, position: Vec3, facing: Vec3) -> usize {
    let mut w = open_field().profile(charger()).armed();
    let goal = place(&mut w, at(60, 0));
    let men = w.squad(leader(at(0, 0)).bound_for(goal), 3).men();
    let target = w.target(kind, position, facing);
    w.until(60.0, |w| {
        men.iter().all(|&man| w.distance(man, at(60, 0)) < 6.0)
    });
    men.iter()
        .filter(|&&man| !w.log.attacks(man, target).is_empty())
        .count()
}

#[test]
fn a_force_field_across_the_route_is_attacked_and_one_beside_it_ignored() {
    assert!(attackers_of(FORCE_FIELD, at(30, 0), WEST) > 0);
    assert_eq!(attackers_of(FORCE_FIELD, at(30, 9), WEST), 0);
}

#[test]
fn a_turret_that_covers_the_route_is_attacked_and_one_facing_away_ignored() {
    assert!(attackers_of(TURRET, at(30, 9), NORTH) > 0);
    assert_eq!(attackers_of(TURRET, at(30, 9), SOUTH), 0);
}

#[test]
fn a_turret_whose_fire_falls_short_of_the_route_is_ignored() {
    assert_eq!(attackers_of(TURRET, at(30, 20), NORTH), 0);
}

#[test]
fn attacking_what_blocks_the_way_is_not_capped_even_for_a_sole_survivor() {
    for size in [1, 4] {
        let mut w = open_field().profile(charger());
        let goal = place(&mut w, at(60, 0));
        let men = w.squad(leader(at(0, 0)).bound_for(goal), size - 1).men();
        let field = w.target(TargetKind::Obstacle { width: 16.0 }, at(30, 0), WEST);
        w.throughout(20.0, |w| men.iter().all(|&man| w.position(man).x < 30.0));
        assert!(men.iter().all(|&man| !w.log.attacks(man, field).is_empty()));

        w.kill(field);
        w.until(15.0, |w| {
            men.iter().all(|&man| w.distance(man, at(60, 0)) < 6.0)
        });
    }
}

#[test]
fn a_turret_that_has_hit_a_man_is_attacked_whichever_way_it_faces() {
    let mut w = open_field().profile(charger());
    let guard = w.add(private(at(0, 0)));
    let turret = w.target(TURRET, at(12, 0), EAST);
    w.throughout(5.0, |w| w.state(guard) == Patrol);
    w.hit(guard, turret);
    w.until(4.0, |w| !w.log.attacks(guard, turret).is_empty());
}

#[test]
fn a_turret_summons_no_backup_and_is_shared_only_by_option() {
    for shares_obstacles in [false, true] {
        let (mut w, base) = base_in(open_field().tuned(|p| p.shares_obstacles = shares_obstacles));
        let behind = private(POST + at(-10, 0)).facing(WEST);
        let unaffected = w.add(behind.under(base.alpha.leader));
        let turret = w.target(TURRET, BEFORE_POST, WEST);
        w.until(10.0, |w| !w.log.attacks(base.sentry, turret).is_empty());
        w.run(15.0);
        assert_eq!(w.belief(unaffected, turret).is_some(), shares_obstacles);
        assert!(w.sim.incidents(base.hq).is_empty() && !stirred(&w, base.bravo.leader));
    }
}

#[test]
fn a_turret_is_attacked_before_its_field_of_fire_is_entered() {
    let mut w = open_field().profile(charger());
    let goal = place(&mut w, at(60, 0));
    let men = w.squad(leader(at(0, 0)).bound_for(goal), 3).men();
    let turret = w.target(TURRET, at(30, 9), NORTH);
    let fires = |w: &World, man| !w.log.attacks(man, turret).is_empty();
    w.until(20.0, |w| men.iter().any(|&man| fires(w, man)));
    assert_less(w.position(men[0]).x, 20.0);
}

#[test]
fn a_man_who_attacks_an_obstacle_is_in_the_attack_state() {
    let mut w = open_field().profile(charger());
    let goal = place(&mut w, at(60, 0));
    let man = w.add(private(at(0, 0)).bound_for(goal));
    let field = w.target(FORCE_FIELD, at(30, 0), WEST);
    w.until(20.0, |w| !w.log.attacks(man, field).is_empty());
    assert_eq!(w.state(man), Attack);
}
