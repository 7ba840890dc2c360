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
fn a_turret_is_not_shared_and_summons_no_backup() {
    let (mut w, base) = base_in(open_field().tuned(|p| p.earshot = 20.0));
    let turret = w.target(TURRET, BEFORE_POST, WEST);
    w.until(10.0, |w| !w.log.attacks(base.sentry, turret).is_empty());
    w.run(15.0);
    assert!(w.sim.incidents(base.hq).is_empty());
    for man in [base.alpha.men(), base.bravo.men()].concat() {
        assert!(!stirred(&w, man) && w.belief(man, turret).is_none());
    }
}

#[test]
fn an_option_shares_a_turret_with_the_squad_but_still_summons_no_backup() {
    let (mut w, base) = base_in(open_field().tuned(|p| p.shares_obstacles = true));
    let turret = w.target(TURRET, BEFORE_POST, WEST);
    w.until(6.0, |w| w.belief(base.alpha.privates[0], turret).is_some());
    w.run(15.0);
    assert!(!stirred(&w, base.bravo.leader));
}
