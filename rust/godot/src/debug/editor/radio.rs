//! The radio log and its filters.

use godot::classes::control::SizeFlags;
use godot::classes::{CheckBox, HBoxContainer, LineEdit, OptionButton, VBoxContainer};
use godot::prelude::*;

use super::history::{Call, Track};
use super::style::{self, Palette};
use super::table::{Lead, Row, Table, When, Width};
use crate::debug::frame::{Frame, Id, Moment, Topic};

/// Older lines are reached by filtering, or by scrubbing back.
const MOST_ROWS: usize = 200;
/// A message that is this many seconds overdue was lost.
const GRACE: Moment = 0.5;

const TOPICS: [(&str, &[Topic]); 6] = {
    use Topic::*;
    [
        ("No roll calls", &[Sighting, Loss, StandDown]),
        ("Everything", &[Sighting, Loss, StandDown, RollCall]),
        ("Sightings", &[Sighting]),
        ("Losses", &[Loss]),
        ("Stand-downs", &[StandDown]),
        ("Roll calls", &[RollCall]),
    ]
};

pub struct RadioPane {
    pub root: Gd<VBoxContainer>,
    pub search: Gd<LineEdit>,
    pub topics: Gd<OptionButton>,
    pub only_selected: Gd<CheckBox>,
    pub log: Table,
}

impl RadioPane {
    pub fn new() -> Self {
        let mut search = style::named::<LineEdit>("Search");
        search.set_placeholder("Filter");
        search.set_clear_button_enabled(true);
        search.set_h_size_flags(SizeFlags::EXPAND_FILL);
        let mut topics = style::named::<OptionButton>("Topics");
        for (title, _) in TOPICS {
            topics.add_item(title);
        }
        let mut only_selected = style::named::<CheckBox>("OnlySelected");
        only_selected.set_text("Selected unit");
        only_selected.set_tooltip_text("Show only what the selected unit sent or was sent.");
        let columns = [
            ("Time", Width::Pixels(68.0)),
            ("From", Width::Share(3)),
            ("To", Width::Share(3)),
            ("Message", Width::Share(5)),
        ];
        let mut log = Table::new("Log", &columns);
        log.tree.set_hide_folding(true);

        let mut filters = HBoxContainer::new_alloc();
        filters.add_child(&search);
        filters.add_child(&topics);
        filters.add_child(&only_selected);
        let mut root = style::named::<VBoxContainer>("Radio");
        root.add_child(&filters);
        root.add_child(&log.tree);
        Self {
            root,
            search,
            topics,
            only_selected,
            log,
        }
    }

    pub fn show(
        &mut self,
        track: Option<&Track>,
        frame: &Frame,
        unit: Option<Id>,
        palette: &Palette,
    ) {
        let (_, topics) = TOPICS[usize::try_from(self.topics.get_selected()).unwrap_or(0)];
        let party = unit.filter(|_| self.only_selected.is_pressed());
        let search = self.search.get_text().to_string().to_lowercase();
        let is_wanted = |call: &&Call| {
            let sent = &call.transmission;
            topics.contains(&sent.topic)
                && party.is_none_or(|id| sent.sender == id || sent.receiver == Some(id))
        };
        let is_found =
            |row: &Row| (row.cells.iter()).any(|(text, _)| text.to_lowercase().contains(&search));
        let rows = (track
            .into_iter()
            .flat_map(|track| track.calls_until(frame.time)))
        .filter(is_wanted)
        .map(|call| row(call, frame, palette))
        .filter(is_found);
        self.log.show(rows.take(MOST_ROWS).collect());
    }
}

fn row(call: &Call, frame: &Frame, palette: &Palette) -> Row {
    let sent = &call.transmission;
    let is_heard = sent.receiver.is_none() || call.heard.is_some_and(|time| time <= frame.time);
    let words = if is_heard {
        (sent.words.clone(), palette.text)
    } else if frame.time < sent.end + GRACE {
        (format!("In the air: {}", sent.words), palette.faint)
    } else {
        (format!("Not heard: {}", sent.words), palette.danger)
    };
    let receiver = sent.receiver.map_or("anyone near", |id| frame.name(id));
    Row {
        depth: 0,
        cells: vec![
            (style::clock(sent.start), palette.faint),
            (frame.name(sent.sender).to_owned(), palette.accent),
            (receiver.to_owned(), palette.text),
            words,
        ],
        lead: Some(Lead {
            unit: sent.sender,
            when: When::At(sent.start),
        }),
    }
}
