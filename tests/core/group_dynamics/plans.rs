use crate::prelude::*;

/// A squad of four riflemen with this aggression, who see some enemies 40 m to the east.
fn facing_enemies(aggression: f32, enemies: i32, seed: u64) -> (World, Squad) {
    let level = with_scattered_cover(Level::open(), -24, 32);
    let mut w = seeded(level, seed).profile(rifleman()).tuned(|p| {
        (p.aggression, p.sight_range) = (aggression, 80.0);
    });
    let squad = w.squad(leader(at(-2, 0)), 3);
    for index in 0..enemies {
        w.intruder(at(40, 2 * index - enemies));
    }
    w.until(10.0, |w| w.state(squad.leader) == Attack);
    (w, squad)
}

/// The first such fight, over a range of tempers and odds, in which the leader picks `plan`.
fn squad_following(plan: Plan) -> (World, Squad) {
    for seed in 0..4 {
        for aggression in [0.9, 0.7, 0.5, 0.3, 0.05] {
            for enemies in [1, 3, 4, 9] {
                let (mut w, squad) = facing_enemies(aggression, enemies, seed);
                w.run(3.0);
                if squad.men().iter().all(|&man| w.status(man).plan == plan) {
                    return (w, squad);
                }
            }
        }
    }
    panic!("no leader picked {plan:?}");
}

fn with_role(w: &World, squad: &Squad, role: PlanRole) -> Vec<UnitId> {
    let men = squad.men().into_iter();
    men.filter(|&man| w.status(man).plan_role == role).collect()
}

fn front(w: &World, squad: &Squad) -> f32 {
    mean(squad.men().iter().map(|&man| w.position(man).x))
}

#[test]
fn a_squads_goal_follows_what_it_is_doing() {
    let (mut w, base) = base();
    let goal = |w: &World| w.status(base.alpha.privates[0]).goal;
    assert_eq!(
        (goal(&w), w.status(base.alpha.leader).plan),
        (Goal::Patrol, Plan::None)
    );
    show_glimpse(&mut w, base.alpha.leader);
    w.until(2.0, |w| goal(w) == Goal::Investigate);
    let intruder = show_intruder(&mut w, base.alpha.leader);
    w.until(2.0, |w| goal(w) == Goal::Destroy);
    w.kill(intruder);
    w.order(base.alpha.leader, Order::Hold);
    w.until(CALM_DOWN, |w| goal(w) == Goal::Objective);
}

#[test]
fn a_bold_leader_with_the_odds_presses_and_a_timid_one_against_them_does_not() {
    let plan = |aggression, enemies| {
        let (mut w, squad) = facing_enemies(aggression, enemies, 0);
        w.run(4.0);
        w.status(squad.leader).plan
    };
    assert!(matches!(plan(1.0, 1), Plan::Assault | Plan::Flank));
    assert!(matches!(plan(0.1, 9), Plan::Hold | Plan::FallBack));
}

#[test]
fn in_an_assault_everyone_closes_in() {
    let (mut w, squad) = squad_following(Plan::Assault);
    assert_eq!(with_role(&w, &squad, PlanRole::Assault).len(), 4);
    w.until(15.0, |w| {
        squad.men().iter().all(|&man| w.position(man).x > 17.0)
    });
}

#[test]
fn in_a_bounding_advance_half_cover_while_half_move_and_then_they_swap() {
    let (mut w, squad) = squad_following(Plan::Bound);
    let start = front(&w, &squad);
    let movers = with_role(&w, &squad, PlanRole::Moving);
    let coverers = with_role(&w, &squad, PlanRole::Covering);
    assert_eq!((movers.len(), coverers.len()), (2, 2));
    w.until(12.0, |w| with_role(w, &squad, PlanRole::Moving) == coverers);
    w.until(25.0, |w| front(w, &squad) > start + 10.0);
}

#[test]
fn in_a_flank_half_go_round_the_side() {
    let (mut w, squad) = squad_following(Plan::Flank);
    let flankers = with_role(&w, &squad, PlanRole::Flanker);
    assert_eq!(flankers.len(), 2);
    let degrees_off = |w: &World, man| {
        (w.position(man) - at(40, 0))
            .angle_between(WEST)
            .to_degrees()
    };
    w.until(25.0, |w| {
        flankers.iter().all(|&man| degrees_off(w, man) > 35.0)
    });
}

#[test]
fn a_squad_that_holds_takes_cover_and_keeps_its_ground() {
    let (mut w, squad) = squad_following(Plan::Hold);
    let start = front(&w, &squad);
    w.until(8.0, |w| {
        squad
            .men()
            .iter()
            .filter(|&&man| w.status(man).in_cover)
            .count()
            >= 3
    });
    assert_near(front(&w, &squad), start, 8.0);
}

#[test]
fn a_squad_that_falls_back_gives_ground() {
    let (mut w, squad) = squad_following(Plan::FallBack);
    w.until(15.0, |w| front(w, &squad) < -8.0);
}

#[test]
fn a_squad_that_has_lost_its_enemy_sweeps() {
    let mut w = open_field().profile(rifleman());
    let squad = w.squad(leader(at(0, 0)), 3);
    let intruder = show_intruder(&mut w, squad.leader);
    w.teleport(intruder, FAR_AWAY);
    w.until(25.0, |w| {
        with_role(w, &squad, PlanRole::Searcher).len() == 4
    });
    assert_eq!(w.status(squad.leader).plan, Plan::Sweep);
}

#[test]
fn the_commander_brings_a_helper_in_from_another_side() {
    let mut w = open_field().profile(rifleman());
    let hq = w.add(commander(None));
    let engaged = w.squad(leader(at(-10, 0)).under(hq), 2);
    let helper = w.squad(leader(at(-90, 0)).under(hq), 2);
    let enemy = show_intruder(&mut w, engaged.leader);
    w.until(40.0, |w| !w.log.attacks(helper.leader, enemy).is_empty());
    w.run(3.0);
    assert_less(
        30.0,
        w.position(helper.leader).angle_between(WEST).to_degrees(),
    );
}

#[test]
fn a_commander_who_attacks_halts_short_of_the_fighting() {
    let mut w = open_field().profile(rifleman());
    let chief = w.add(commander(at(-20, 0)).tuned(|p| p.goes_himself = false));
    let squad = w.squad(leader(at(0, 0)).under(chief), 3);
    let enemy = w.intruder(at(40, 0));
    w.order(chief, Order::Attack(at(60, 0)));
    w.until(20.0, |w| w.all(&squad.men(), Attack));
    let sight_range = rifleman().sight_range;
    w.throughout(30.0, |w| w.distance(chief, w.position(enemy)) > sight_range);
    w.kill(enemy);
    w.until(60.0, |w| w.distance(chief, at(60, 0)) < 6.0);
}

#[test]
fn a_leader_with_no_heart_falls_back_only_when_outnumbered() {
    for (enemies, expected) in [(1, Plan::Hold), (9, Plan::FallBack)] {
        let (mut w, squad) = facing_enemies(0.0, enemies, 0);
        for man in squad.men() {
            w.tune(man, |p| p.odds_weight = 0.0);
        }
        w.until(8.0, |w| w.status(squad.leader).plan == expected);
        w.throughout(3.0, |w| w.status(squad.leader).plan == expected);
    }
}

#[test]
fn a_bold_leader_who_is_outnumbered_does_not_fall_back_or_flank() {
    let (mut w, squad) = facing_enemies(1.0, 9, 0);
    w.run(12.0);
    w.throughout(10.0, |w| {
        matches!(w.status(squad.leader).plan, Plan::Bound | Plan::Hold)
    });
}

#[test]
fn the_roles_are_dealt_again_when_a_man_falls() {
    let (mut w, squad) = squad_following(Plan::Flank);
    w.abduct(with_role(&w, &squad, PlanRole::Flanker)[0]);
    let last = *squad.privates.last().unwrap();
    w.until(3.0, |w| w.status(last).plan_role == PlanRole::Covering);
}

#[test]
fn a_squad_whose_objective_is_put_aside_by_an_order_makes_plans() {
    let mut w = open_field().profile(rifleman());
    let gate = place(&mut w, at(0, 200));
    let squad = w.squad(leader(at(0, 0)).bound_for(gate), 3);
    w.order(squad.leader, Order::Attack(at(40, 0)));
    w.intruder(at(25, 0));
    w.until(8.0, |w| w.status(squad.privates[0]).plan != Plan::None);
}

#[test]
fn men_of_other_profiles_bound_to_their_leaders_time() {
    let mut w = open_field().profile(rifleman());
    let squad = w.squad(leader(at(0, 0)), 1);
    w.tune(squad.privates[0], |profile| profile.bound_time = 600.0);
    squad.men().into_iter().for_each(|man| w.root(man));
    let enemy = w.intruder(at(28, 0));
    w.tip_off(squad.leader, enemy);
    for role in [PlanRole::Moving, PlanRole::Covering, PlanRole::Moving] {
        w.until(6.0, |w| w.status(squad.privates[0]).plan_role == role);
    }
}
