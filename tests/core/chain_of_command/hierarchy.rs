use crate::prelude::*;

/// A commander over two lieutenants. The western one has two squads, and the eastern one.
struct Company {
    hq: UnitId,
    lieutenant: UnitId,
    reporter: Squad,
    sister: Squad,
    cousin: Squad,
}

fn company() -> (World, Company) {
    let mut w = open_field();
    let hq = w.add(commander(None));
    let lieutenant = w.add(leader(at(-200, 0)).under(hq));
    let other = w.add(leader(at(300, 0)).under(hq));
    let company = Company {
        hq,
        lieutenant,
        reporter: w.squad(leader(at(0, 0)).under(lieutenant), 2),
        sister: w.squad(leader(at(-100, 0)).under(lieutenant), 2),
        cousin: w.squad(leader(at(0, 60)).under(other), 2),
    };
    w.run(1.0);
    (w, company)
}

#[test]
fn the_lowest_officer_with_a_squad_available_dispatches() {
    let (mut w, company) = company();
    show_intruder(&mut w, company.reporter.leader);
    w.run(8.0);
    assert!(w.all(&company.sister.men(), Engage));
    assert_eq!(
        w.log.received(company.sister.leader, EnemySighted)[0].sender,
        company.lieutenant
    );
    assert!(!stirred(&w, company.cousin.leader), "though it is nearer");
}

#[test]
fn an_officer_with_no_squad_available_leaves_it_to_the_one_above() {
    let (mut w, company) = company();
    w.edit(company.sister.leader, |spec| spec.stay_at_post = true);
    let intruder = show_intruder(&mut w, company.reporter.leader);
    w.until(6.0, |w| w.all(&company.cousin.men(), Engage));
    let relays = w.belief(company.cousin.leader, intruder).unwrap().relays;
    assert!(relays.contains(&company.lieutenant) && relays.contains(&company.hq));
}

#[test]
fn every_level_stands_down_after_a_fruitless_search() {
    let (mut w, company) = company();
    w.edit(company.sister.leader, |spec| spec.stay_at_post = true);
    let intruder = show_intruder(&mut w, company.reporter.leader);
    w.run(6.0);
    w.teleport(intruder, FAR_AWAY);
    w.until(CALM_DOWN, |w| {
        everyone_patrols(w) && w.sim.census().incidents == 0
    });
}

#[test]
fn a_report_skips_a_dead_middle_rank() {
    let (mut w, company) = company();
    w.kill(company.lieutenant);
    show_intruder(&mut w, company.reporter.leader);
    w.until(6.0, |w| {
        !w.log.received(company.hq, EnemySighted).is_empty()
    });
    w.until(10.0, |w| w.state(company.cousin.leader) == Engage);
}

#[test]
fn a_report_climbs_eight_ranks() {
    let mut w = open_field();
    let mut chain = vec![w.add(commander(None))];
    for level in 1..7 {
        chain.push(
            w.add(
                leader(at(-50 * level, 200))
                    .under(chain[chain.len() - 1])
                    .posted(),
            ),
        );
    }
    let witness = w.add(private(at(0, 0)).under(chain[6]).posted());
    let intruder = show_intruder(&mut w, witness);
    w.until(8.0, |w| {
        w.belief(chain[0], intruder).is_some_and(|b| b.confirmed)
    });
    let belief = w.belief(chain[0], intruder).unwrap();
    assert_eq!(belief.witness, Some(witness));
    assert!(belief.relays.iter().eq(chain[1..].iter().rev()));
}

#[test]
fn ranks_can_be_wired_in_any_order() {
    let mut w = open_field();
    let witness = w.add(private(at(0, 0)).posted());
    let helper = w.add(leader(at(0, 90)));
    let sergeant = w.add(leader(at(0, 40)));
    w.run(0.5);
    let hq = w.add(commander(None));
    for (unit, superior) in [(witness, sergeant), (helper, hq), (sergeant, hq)] {
        w.sim.set_superior(unit, Some(superior)).unwrap();
    }
    show_intruder(&mut w, witness);
    w.until(5.0, |w| w.state(helper) == Engage);
}

#[test]
fn a_cycle_of_superiors_is_refused_and_changes_nothing() {
    let (mut w, company) = company();
    let (top, bottom) = (company.lieutenant, company.reporter.leader);
    assert_eq!(
        w.sim.set_superior(top, Some(bottom)),
        Err(HierarchyError::Cycle)
    );
    assert_eq!(
        w.sim.set_superior(top, Some(top)),
        Err(HierarchyError::Cycle)
    );
    assert_eq!(w.status(top).acting_superior, Some(company.hq));
}

#[test]
fn two_commanders_of_one_side_each_send_their_own_squads() {
    let (mut w, base) = base();
    let rival = w.add(commander(None));
    let nearer = w.squad(leader(at(-60, -30)).under(rival), 2);
    show_intruder(&mut w, base.sentry);
    w.run(8.0);
    assert_eq!(w.state(base.bravo.leader), Engage);
    assert!(!stirred(&w, nearer.leader) && w.sim.incidents(rival).is_empty());
}

#[test]
fn three_factions_are_each_others_enemies() {
    let mut w = open_field();
    let posts = [at(0, 0), at(10, -3), at(10, 3)];
    let men: Vec<UnitId> = (0..3)
        .map(|side| {
            let post = posts[side as usize];
            w.add(private(post).facing(at(7, 0) - post).side(Faction(side)))
        })
        .collect();
    w.until(4.0, |w| w.all(&men, Attack));
}

#[test]
fn hostility_can_be_changed_while_the_game_runs() {
    let (mut w, base) = base();
    let set_hostile = |w: &mut World, hostile| {
        let (a, b) = (GUARDS, INTRUDERS);
        w.sim.apply(Command::SetHostile { a, b, hostile });
    };
    set_hostile(&mut w, false);
    let visitor = w.intruder(BEFORE_POST);
    w.throughout(5.0, everyone_patrols);
    assert!(!w.sim.is_hostile(INTRUDERS, GUARDS));

    set_hostile(&mut w, true);
    w.until(8.0, |w| !w.log.attacks(base.sentry, visitor).is_empty());

    set_hostile(&mut w, false);
    w.log.clear();
    w.until(10.0, everyone_patrols);
    w.throughout(20.0, everyone_patrols);
    assert!(w.log.attacks(base.sentry, visitor).is_empty());
}

#[test]
fn a_chain_too_deep_to_be_meant_is_refused() {
    let mut w = open_field();
    let mut chain = |x: i32| {
        let top = w.add(leader(at(x, 0)));
        let bottom = (1..17).fold(top, |above, z| w.add(leader(at(x, z)).under(above)));
        (top, bottom)
    };
    let ((top, _), (_, bottom)) = (chain(0), chain(5));
    let joined = w.sim.set_superior(top, Some(bottom));
    assert_eq!(joined, Err(HierarchyError::TooDeep));
}

#[test]
fn a_private_who_changes_squads_or_leaves_takes_nobody_with_him() {
    let (mut w, base) = base();
    let mover = base.bravo.privates[0];
    for superior in [Some(base.charlie.leader), None] {
        w.sim.set_superior(mover, superior).unwrap();
        w.run(0.5);
        assert_eq!(w.status(mover).squad_leader, superior);
        let stayer = w.status(base.bravo.privates[1]);
        assert_eq!(stayer.squad_leader, Some(base.bravo.leader));
    }
}
