//! The cap on how many of a team may break off to fight.

use crate::behaviour::wants_to_break_off;
use crate::ids::since;
use crate::mind::Shared;
use crate::unit::{Unit, Units};
use crate::{Faction, ObjectiveId, Stance, Time, UnitId};

type TeamKey = (Faction, Option<ObjectiveId>);

pub fn cap_engagement(units: &mut Units, shared: &Shared) {
    let whole_faction = shared.settings.cap_whole_faction;
    let team_of = |unit: &Unit| -> Option<TeamKey> {
        let objective = objective_of(unit);
        let counts = unit.is_afield() && (whole_faction || objective.is_some());
        counts.then_some((unit.spec.faction, objective.filter(|_| !whole_faction)))
    };
    let mut members: Vec<(TeamKey, UnitId)> = units
        .iter()
        .filter_map(|(id, unit)| Some((team_of(unit)?, id)))
        .collect();
    members.sort_by_key(|&(team, id)| (team, units[id].serial));
    for team in members.chunk_by(|a, b| a.0 == b.0) {
        let ids: Vec<UnitId> = team.iter().map(|&(_, id)| id).collect();
        balance(&ids, units, shared);
    }
}

fn objective_of(unit: &Unit) -> Option<ObjectiveId> {
    unit.mission.objective.filter(|_| unit.order.is_none())
}

fn balance(team: &[UnitId], units: &mut Units, shared: &Shared) {
    let now = shared.now;
    let mut is_shaken_up = false;
    for (ordinal, &id) in team.iter().enumerate() {
        let unit = &mut units[id];
        is_shaken_up |= std::mem::replace(&mut unit.mission.team_size, team.len()) != team.len();
        unit.mission.ordinal = ordinal;
        let wants = objective_of(unit).is_some() && wants_to_break_off(unit, now);
        is_shaken_up |= std::mem::replace(&mut unit.mission.wants_to_fight, wants) != wants;
    }

    let is_active = |unit: &Unit| unit.mission.stance == Stance::Active;
    let is_holding =
        |unit: &Unit| since(unit.mission.stance_since, now) < unit.spec.profile.stance_hold_time;
    // An upset stands until every stance may change, or those who saw the enemy first would keep
    // their places for good.
    let members = || team.iter().map(|&id| &units[id]);
    is_shaken_up |= members().any(|unit| unit.mission.awaits_rebalance);
    let stays_shaken_up = is_shaken_up && members().any(is_holding);
    let distance_left = |unit: &Unit| {
        let objective = objective_of(unit).and_then(|id| shared.objectives.get(id));
        objective.map_or(0.0, |objective| {
            objective.spec.position.distance(unit.pose.position)
        })
    };
    let is_candidate =
        |unit: &Unit| unit.mission.wants_to_fight && (is_active(unit) || !is_holding(unit));
    // Between upsets the fighters keep their places. At one, those nearest the objective stay on orders.
    let keeps_place = |unit: &Unit| is_active(unit) && (is_holding(unit) || !is_shaken_up);
    let mut fighters: Vec<UnitId> = team
        .iter()
        .copied()
        .filter(|&id| is_candidate(&units[id]))
        .collect();
    fighters.sort_by(|&a, &b| {
        let (a, b) = (&units[a], &units[b]);
        keeps_place(b)
            .cmp(&keeps_place(a))
            .then(distance_left(b).total_cmp(&distance_left(a)))
    });
    fighters.truncate((team.len() as f32 * shared.settings.active_share) as usize);

    for &id in team {
        let stance = if fighters.contains(&id) {
            Stance::Active
        } else {
            Stance::Passive
        };
        set_stance(&mut units[id], stance, now);
        units[id].mission.awaits_rebalance = stays_shaken_up;
    }
}

fn set_stance(unit: &mut Unit, stance: Stance, now: Time) {
    if std::mem::replace(&mut unit.mission.stance, stance) != stance {
        unit.mission.stance_since = now;
        // Both sides of a swap think in this step, so that the cap is never seen exceeded.
        unit.next_think = now;
    }
}
