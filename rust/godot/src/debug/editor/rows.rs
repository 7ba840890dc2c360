//! The rows of the command tree, the beliefs and the incidents.

use std::collections::{HashMap, HashSet};

use squad_ai_core::State;

use super::style::{Palette, percent};
use super::table::{Lead, Row, Table, When, Width};
use crate::debug::frame::{Belief, Frame, Id, Moment, Unit};

const NO_WITNESS: &str = "a camera or a script";

fn lead(unit: Id) -> Option<Lead> {
    let when = When::Now;
    Some(Lead { unit, when })
}

fn state_name(state: State) -> String {
    match state {
        State::KnockedOut => "Knocked out".to_owned(),
        state => format!("{state:?}"),
    }
}

pub fn command_table() -> Table {
    let columns = [
        ("Unit", Width::Share(1)),
        ("State", Width::Pixels(92.0)),
        ("Aware", Width::Pixels(56.0)),
    ];
    Table::new("Command", &columns)
}

/// Everyone, each under his acting superior.
pub fn command(frame: &Frame, palette: &Palette) -> Vec<Row> {
    let present: HashSet<Id> = frame.units.iter().map(|unit| unit.id).collect();
    let mut under: HashMap<Option<Id>, Vec<&Unit>> = HashMap::new();
    for unit in &frame.units {
        let superior = unit.superior.filter(|id| present.contains(id));
        under.entry(superior).or_default().push(unit);
    }
    let mut take_under = |superior, depth: usize| {
        let units = under.remove(&superior).into_iter().flatten();
        units.rev().map(move |unit| (unit, depth))
    };
    let mut rows = Vec::new();
    let mut waiting: Vec<_> = take_under(None, 0).collect();
    while let Some((unit, depth)) = waiting.pop() {
        waiting.extend(take_under(Some(unit.id), depth + 1));
        let is_down = matches!(unit.state, State::Dead | State::KnockedOut);
        let shade = |is_faint| {
            if is_faint {
                palette.faint
            } else {
                palette.text
            }
        };
        let cells = vec![
            (unit.name.clone(), shade(is_down)),
            (state_name(unit.state), palette.of_state(unit.state)),
            (percent(unit.awareness), shade(unit.awareness == 0.0)),
        ];
        let lead = lead(unit.id);
        rows.push(Row { depth, cells, lead });
    }
    rows
}

pub fn belief_table() -> Table {
    let columns = [
        ("Belief", Width::Share(3)),
        ("Source", Width::Share(2)),
        ("Age", Width::Pixels(56.0)),
        ("Sure", Width::Pixels(56.0)),
    ];
    Table::new("Beliefs", &columns)
}

/// Each belief, and under it everyone through whom it came, the witness first.
pub fn beliefs(unit: &Unit, frame: &Frame, palette: &Palette) -> Vec<Row> {
    let mut rows = Vec::new();
    for belief in &unit.beliefs {
        let is_own = belief.witness == Some(unit.id);
        let how = match is_own {
            true => format!("he {}", belief.deed),
            false => "he was told".to_owned(),
        };
        let age = format!("{:.1} s", belief.age);
        let texts = [belief.subject.clone(), how, age, percent(belief.confidence)];
        rows.push(Row {
            depth: 0,
            cells: texts.map(|text| (text, palette.text)).into(),
            lead: witness_lead(belief, frame),
        });
        if is_own {
            continue;
        }
        let relays = (belief.relays.iter()).map(|&relay| (lead(relay), "passed it on"));
        for (lead, part) in [(witness_lead(belief, frame), &*belief.deed)]
            .into_iter()
            .chain(relays)
        {
            let name = match lead {
                Some(lead) => (frame.name(lead.unit).to_owned(), palette.accent),
                None => (NO_WITNESS.to_owned(), palette.text),
            };
            let blank = || (String::new(), palette.text);
            let cells = vec![name, (part.to_owned(), palette.text), blank(), blank()];
            rows.push(Row {
                depth: 1,
                cells,
                lead,
            });
        }
    }
    rows
}

/// To the witness, at the moment that he perceived it.
fn witness_lead(belief: &Belief, frame: &Frame) -> Option<Lead> {
    Some(Lead {
        unit: belief.witness?,
        when: When::Perceived(frame.time - Moment::from(belief.age)),
    })
}

pub fn incident_table() -> Table {
    let columns = [
        ("Incident", Width::Share(1)),
        ("Who", Width::Share(1)),
        ("Age", Width::Pixels(56.0)),
    ];
    Table::new("Incidents", &columns)
}

/// Each open incident, and under it the officer, the witness and the squads that were sent.
pub fn incidents(frame: &Frame, palette: &Palette) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut add = |depth, what: String, lead: Option<Lead>, nobody: &str, age: String| {
        let who = match lead {
            Some(lead) => (frame.name(lead.unit).to_owned(), palette.accent),
            None => (nobody.to_owned(), palette.faint),
        };
        let cells = vec![(what, palette.text), who, (age, palette.text)];
        rows.push(Row { depth, cells, lead });
    };
    for officer in &frame.units {
        for incident in &officer.incidents {
            let belief = &incident.belief;
            let age = format!("{:.1} s", belief.age);
            add(0, belief.subject.clone(), None, "", age);
            add(1, "Officer".into(), lead(officer.id), "", String::new());
            let witness = witness_lead(belief, frame);
            add(1, "Witness".into(), witness, NO_WITNESS, String::new());
            let helpers = incident.helpers.iter().map(|&helper| lead(helper));
            for helper in helpers.chain(incident.helpers.is_empty().then_some(None)) {
                add(1, "Assigned".into(), helper, "nobody", String::new());
            }
        }
    }
    rows
}
