//! The cap on how many of a team may break off to fight.

use super::{Assignee, Objectives, Roster};
use crate::agent::Common;
use crate::base::ids::since;
use crate::{Faction, ObjectiveId, Stance, UnitId};

type TeamKey = (Faction, Option<ObjectiveId>);

pub fn cap_engagement<U: Assignee>(
    units: &mut Roster<U>,
    objectives: &Objectives,
    common: &Common,
) {
    let whole_faction = common.settings.cap_whole_faction;
    let team_of = |unit: &U| -> Option<TeamKey> {
        let (soldier, objective) = (unit.soldier(), unit.mission().active_objective());
        let counts = soldier.is_afield() && (whole_faction || objective.is_some());
        counts.then_some((soldier.spec.faction, objective.filter(|_| !whole_faction)))
    };
    let mut members: Vec<(TeamKey, UnitId)> = units
        .iter()
        .filter_map(|(id, unit)| Some((team_of(unit)?, id)))
        .collect();
    members.sort_by_key(|&(team, id)| (team, units[id].soldier().serial));
    for team in members.chunk_by(|a, b| a.0 == b.0) {
        let ids: Vec<UnitId> = team.iter().map(|&(_, id)| id).collect();
        balance(&ids, units, objectives, common);
    }
}

fn balance<U: Assignee>(
    team: &[UnitId],
    units: &mut Roster<U>,
    objectives: &Objectives,
    common: &Common,
) {
    let now = common.now;
    // A team is upset when a man joins or leaves it, or gains or loses an enemy.
    let mut is_upset = false;
    for (ordinal, &id) in team.iter().enumerate() {
        let wants =
            units[id].mission().active_objective().is_some() && units[id].wants_to_break_off(now);
        let mission = units[id].mission_mut();
        mission.ordinal = ordinal;
        is_upset |= std::mem::replace(&mut mission.team_size, team.len()) != team.len();
        is_upset |= std::mem::replace(&mut mission.wants_to_fight, wants) != wants;
        is_upset |= mission.awaits_rebalance;
    }
    let is_active = |unit: &U| unit.mission().stance == Stance::Active;
    let must_keep_stance = |unit: &U| {
        since(unit.mission().stance_since, now) < unit.soldier().spec.profile.stance_hold_time
    };
    // Rebalancing goes on until every stance has been held for long enough to change. Otherwise the
    // first to see the enemy would stay the fighters.
    let stays_upset = is_upset && team.iter().any(|&id| must_keep_stance(&units[id]));
    let distance_left = |unit: &U| {
        let place = unit.mission().objective_place(objectives);
        place.map_or(0.0, |place| place.distance(unit.soldier().pose.position))
    };
    let is_candidate =
        |unit: &U| unit.mission().wants_to_fight && (is_active(unit) || !must_keep_stance(unit));
    // Between upsets the fighters keep their places. At one, those nearest the objective stay on orders.
    let keeps_place = |unit: &U| is_active(unit) && (must_keep_stance(unit) || !is_upset);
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
    fighters.truncate((team.len() as f32 * common.settings.active_share) as usize);
    fighters.sort_unstable();
    for &id in team {
        let stance = if fighters.binary_search(&id).is_ok() {
            Stance::Active
        } else {
            Stance::Passive
        };
        let mission = units[id].mission_mut();
        mission.awaits_rebalance = stays_upset;
        if std::mem::replace(&mut mission.stance, stance) != stance {
            mission.stance_since = now;
            // Both sides of a swap think in this step, so that the cap is never seen exceeded.
            units[id].think_now(now);
        }
    }
}
