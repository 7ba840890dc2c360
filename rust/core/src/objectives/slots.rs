//! Who is on which objective, who has entered its area, and who holds which slot.

use glam::Vec3;

use super::duty::Duty;
use super::{Assignee, Objective, Objectives, Roster};
use crate::agent::Soldier;
use crate::base::grid::Grid;
use crate::{Event, ObjectiveEvent, ObjectiveId, Time, UnitId, Zone};

const PROGRESS_STEP: f32 = 0.01;

const CELL_SIZE: f32 = 8.0;

/// Where everyone is, with his place on the roster, so that a trigger tests only the men near it.
/// It is kept between steps only so as to allocate nothing.
pub struct Bystanders(Grid<(usize, UnitId)>);

impl Default for Bystanders {
    fn default() -> Self {
        Self(Grid::new(CELL_SIZE))
    }
}

pub fn assign_slots(
    units: &mut Roster<impl Assignee>,
    objectives: &mut Objectives,
    Bystanders(whereabouts): &mut Bystanders,
    now: Time,
    events: &mut Vec<Event>,
) {
    for unit in units.values_mut() {
        follow_chain(unit, objectives);
    }
    let afield = units.iter().filter(|(_, unit)| unit.soldier().is_afield());
    whereabouts.fill(
        afield
            .enumerate()
            .map(|(order, (id, unit))| (unit.soldier().pose.position, (order, id))),
    );
    for (id, objective) in objectives {
        let before = (objective.holders.clone(), objective.queue.clone());
        dismiss(id, objective, units);
        admit(id, objective, units, whereabouts);
        let pinned: Vec<bool> = objective
            .scripts
            .iter()
            .map(|script| script.role.pinned)
            .collect();
        reassign(&mut objective.holders, &mut objective.queue, &pinned);
        hand_over(id, objective, before, units, now, events);

        let progress = objective.progress();
        let is_at_an_end = progress == 0.0 || progress == 1.0;
        if progress != objective.shown_progress
            && (is_at_an_end || (progress - objective.shown_progress).abs() >= PROGRESS_STEP)
        {
            objective.shown_progress = progress;
            events.push(Event::Objective(
                id,
                ObjectiveEvent::ProgressChanged(progress),
            ));
        }
    }
}

/// Puts a unit on the first unfinished objective in his chain.
fn follow_chain(unit: &mut impl Assignee, objectives: &mut Objectives) {
    let Soldier {
        alive, pose, spec, ..
    } = unit.soldier();
    let (pose, was_sent) = (*pose, spec.objective.is_some());
    let (mut link, mut current) = (unit.mission().first.filter(|_| *alive), None);
    // A chain may loop, so it is walked no further than it could be long.
    for _ in 0..objectives.len() {
        let Some((id, objective)) = link.and_then(|id| Some((id, objectives.get_mut(id)?))) else {
            break;
        };
        objective.sent_side.get_or_insert(spec.faction);
        current = current.or((!objective.completed).then_some(id));
        link = objective.spec.next;
    }
    let mission = unit.mission_mut();
    let last = std::mem::replace(&mut mission.objective, current);
    if last != current
        && last
            .and_then(|id| objectives.get(id))
            .is_some_and(|last| last.completed)
    {
        mission.leave_route_behind();
        // Raiders who are done stay on the ground they took, rather than walk home.
        if current.is_none() && was_sent {
            mission.post = pose;
        }
    }
}

/// Starts every chain that has passed this objective after it, so that it can be removed.
pub fn skip_if_completed(
    id: ObjectiveId,
    units: &mut Roster<impl Assignee>,
    objectives: &Objectives,
) {
    if !objectives.get(id).is_some_and(|it| it.completed) {
        return;
    }
    let next = |&link: &ObjectiveId| objectives.get(link)?.spec.next;
    for mission in units.values_mut().map(Assignee::mission_mut) {
        let chain = std::iter::successors(mission.first, next).take(objectives.len());
        let mut passed = chain.take_while(|&link| Some(link) != mission.objective);
        if passed.any(|link| link == id) {
            mission.first = mission.objective;
        }
    }
}

fn is_on(id: ObjectiveId, unit: &impl Assignee) -> bool {
    unit.soldier().is_afield() && unit.mission().active_objective() == Some(id)
}

/// Frees the places of those who died, left or were given something else to do.
fn dismiss(id: ObjectiveId, objective: &mut Objective, units: &Roster<impl Assignee>) {
    let is_open = objective.is_open_trigger();
    let stays = |&unit: &UnitId| is_open && units.get(unit).is_some_and(|unit| is_on(id, unit));
    let slots = objective.scripts.len();
    let displaced: Vec<UnitId> = objective
        .holders
        .iter()
        .skip(slots)
        .flatten()
        .copied()
        .collect();
    objective.holders.resize(slots, None);
    objective.queue.splice(..0, displaced);
    objective.queue.retain(stays);
    for holder in &mut objective.holders {
        holder.take_if(|unit| !stays(unit));
    }
}

/// Queues whoever was sent here and is inside, and whoever has just walked in with nothing else on.
fn admit(
    id: ObjectiveId,
    objective: &mut Objective,
    units: &mut Roster<impl Assignee>,
    whereabouts: &Grid<(usize, UnitId)>,
) {
    let was_inside = std::mem::take(&mut objective.inside);
    let Some(trigger) = objective
        .trigger()
        .filter(|trigger| !trigger.disabled && !objective.completed)
    else {
        return;
    };
    let side = objective.side();
    let is_inside = |unit: &Soldier| {
        let (feet, waist) = (unit.pose.position, Vec3::Y * unit.spec.profile.height / 2.0);
        side.is_none_or(|side| side == unit.spec.faction)
            && trigger
                .zones
                .iter()
                .any(|zone| zone.contains(feet) || zone.contains(feet + waist))
    };
    let mut near = Vec::new();
    for (centre, radius) in trigger.zones.iter().map(Zone::reach) {
        whereabouts.visit_near(centre, radius, |_, &unit| near.push(unit));
    }
    near.sort_unstable();
    near.dedup();
    let near = near.into_iter().map(|(_, unit)| unit);
    objective.inside = near
        .filter(|&unit| is_inside(units[unit].soldier()))
        .collect();
    for &entrant in &objective.inside {
        let unit = &mut units[entrant];
        let mission = unit.mission_mut();
        if !was_inside.contains(&entrant) && mission.objective.is_none_or(|own| own == id) {
            mission.order = None;
            if mission.objective.replace(id).is_none() {
                mission.first = Some(id);
            }
        }
        let has_place =
            objective.holders.contains(&Some(entrant)) || objective.queue.contains(&entrant);
        if is_on(id, unit) && !has_place {
            unit.mission_mut().leave_route_behind();
            objective.queue.push(entrant);
        }
    }
}

/// Those behind a gap move up, then the queue comes in. Only an empty primary moves a pinned man.
fn reassign<T>(holders: &mut [Option<T>], queue: &mut Vec<T>, pinned: &[bool]) {
    for gap in 0..holders.len() {
        if holders[gap].is_some() {
            continue;
        }
        let mut behind = (gap + 1..holders.len()).filter(|&slot| holders[slot].is_some());
        let unpinned = behind.clone().find(|&slot| !pinned[slot]);
        let last_resort = behind.next().filter(|_| gap == 0 && queue.is_empty());
        holders[gap] = match unpinned.or(last_resort) {
            Some(slot) => holders[slot].take(),
            None => (!queue.is_empty()).then(|| queue.remove(0)),
        };
    }
}

/// Ends the duties of those who lost a place and starts those of its new holder.
fn hand_over(
    id: ObjectiveId,
    objective: &mut Objective,
    (old_holders, old_queue): (Vec<Option<UnitId>>, Vec<UnitId>),
    units: &mut Roster<impl Assignee>,
    now: Time,
    events: &mut Vec<Event>,
) {
    let mut emit = |event| events.push(Event::Objective(id, event));
    let moved_from = |from: &[Option<UnitId>], to: &[Option<UnitId>]| -> Vec<(usize, UnitId)> {
        let held = from
            .iter()
            .enumerate()
            .filter_map(|(slot, unit)| Some((slot, (*unit)?)));
        held.filter(|&(slot, unit)| to.get(slot) != Some(&Some(unit)))
            .collect()
    };
    let mut end_duty = |unit: UnitId| {
        let duty = units
            .get_mut(unit)?
            .mission_mut()
            .duty
            .take_if(|duty| duty.objective == id);
        duty?.break_off(unit)
    };
    for &unit in old_queue
        .iter()
        .filter(|unit| !objective.queue.contains(unit))
    {
        end_duty(unit);
    }
    for (slot, unit) in moved_from(&old_holders, &objective.holders) {
        end_duty(unit).into_iter().for_each(&mut emit);
        emit(ObjectiveEvent::SlotVacated { unit, slot });
        if slot == 0
            && !objective
                .trigger()
                .is_some_and(|trigger| trigger.keep_progress)
        {
            objective.work_done = 0.0;
        }
    }
    let newly_queued = objective
        .queue
        .iter()
        .filter(|unit| !old_queue.contains(unit));
    let promoted = moved_from(&objective.holders, &old_holders);
    let places = promoted.into_iter().map(|(slot, unit)| (Some(slot), unit));
    for (slot, unit) in places.chain(newly_queued.map(|&unit| (None, unit))) {
        units[unit].mission_mut().duty = Some(Duty::new(id, objective, slot));
        units[unit].think_now(now);
        slot.into_iter()
            .for_each(|slot| emit(ObjectiveEvent::SlotAssigned { unit, slot }));
    }
}

#[cfg(test)]
mod tests {
    use super::reassign;

    /// Holders are letters, with `-` for a gap, and a pinned slot is a `p` in `pins`.
    fn after_reassigning(holders: &str, pins: &str, queue: &str) -> String {
        let mut holders: Vec<_> = holders
            .chars()
            .map(|holder| (holder != '-').then_some(holder))
            .collect();
        let pinned: Vec<bool> = pins.chars().map(|pin| pin == 'p').collect();
        reassign(&mut holders, &mut queue.chars().collect(), &pinned);
        holders
            .into_iter()
            .map(|holder| holder.unwrap_or('-'))
            .collect()
    }

    #[test]
    fn those_behind_a_gap_move_up_unless_pinned() {
        assert_eq!(after_reassigning("-BCD", "....", ""), "BCD-");
        assert_eq!(after_reassigning("-BCD", "...p", ""), "BC-D");
        assert_eq!(after_reassigning("-BCD", "...p", "E"), "BCED");
    }

    #[test]
    fn an_empty_primary_overrides_a_pin() {
        assert_eq!(after_reassigning("---D", "...p", ""), "D---");
    }
}
