//! The bar along the top of the tab: what to watch, and which moment to show.

use godot::classes::control::SizeFlags;
use godot::classes::{Button, HBoxContainer, HSlider, Label, OptionButton};
use godot::prelude::*;

use super::history::{History, Track};
use super::style::{self, Palette};
use crate::debug::frame::{Id, Moment};

/// Seconds that an arrow key moves the slider by.
const STEP: Moment = 0.1;

pub struct Timeline {
    pub root: Gd<HBoxContainer>,
    pub watch: Gd<Button>,
    pub worlds: Gd<OptionButton>,
    pub previous: Gd<Button>,
    pub next: Gd<Button>,
    pub slider: Gd<HSlider>,
    pub live: Gd<Button>,
    clock: Gd<Label>,
    memory: Gd<Label>,
    /// The worlds in the menu.
    listed: Vec<u64>,
}

impl Timeline {
    pub fn new() -> Self {
        let mut timeline = Self {
            root: HBoxContainer::new_alloc(),
            watch: style::toggle(
                "Watch",
                "Have the game report. While this is off, it sends nothing.",
            ),
            worlds: style::named("Worlds"),
            previous: style::button(
                "Previous",
                "Go to the selected unit's last change of state.",
            ),
            next: style::button("Next", "Go to the selected unit's next change of state."),
            slider: style::expand(style::named("Timeline")),
            live: style::toggle("Live", "Follow the game as it runs."),
            clock: style::named("Clock"),
            memory: style::named("Memory"),
            listed: Vec::new(),
        };
        timeline.slider.set_step(STEP);
        timeline.slider.set_v_size_flags(SizeFlags::FILL);
        for (label, width) in [(&mut timeline.clock, 56.0), (&mut timeline.memory, 64.0)] {
            label.set_custom_minimum_size(Vector2::new(style::scaled(width), 0.0));
        }
        timeline
            .memory
            .set_self_modulate(Color::WHITE.with_alpha(0.65));

        let root = &mut timeline.root;
        root.add_child(&timeline.watch);
        root.add_child(&timeline.worlds);
        root.add_child(&timeline.previous);
        root.add_child(&timeline.next);
        root.add_child(&timeline.slider);
        root.add_child(&timeline.clock);
        root.add_child(&timeline.live);
        root.add_child(&timeline.memory);
        timeline
    }

    pub fn set_icons(&mut self) {
        for (button, icon) in [
            (&mut self.watch, "GuiVisibilityVisible"),
            (&mut self.previous, "PagePrevious"),
            (&mut self.next, "PageNext"),
            (&mut self.live, "Play"),
        ] {
            button.set_button_icon(style::icon(icon).as_ref());
        }
    }

    pub fn show(&mut self, history: &History, world: u64, time: Moment, is_live: bool) {
        if !history.tracks.keys().eq(&self.listed) {
            self.listed = history.tracks.keys().copied().collect();
            self.worlds.clear();
            for track in history.tracks.values() {
                self.worlds.add_item(&track.title);
            }
        }
        self.worlds.set_visible(self.listed.len() > 1);
        if let Some(index) = history.tracks.get_index_of(&world) {
            self.worlds.select(index as i32);
        }
        let track = history.tracks.get(&world);
        let (start, end) = track.map_or((0.0, 0.0), |track| (track.start(), track.end()));
        self.slider.set_min(start);
        self.slider.set_max(end);
        self.slider.set_value_no_signal(time);
        self.slider.set_editable(track.is_some());
        self.live.set_pressed_no_signal(is_live);
        (self.memory).set_text(&format!("{:.1} MB", history.bytes() as f64 / 1e6));
        self.slider.queue_redraw();
    }

    /// A new run numbers its worlds afresh.
    pub fn forget_worlds(&mut self) {
        self.listed.clear();
        self.worlds.clear();
    }

    pub fn set_clock(&mut self, time: Moment) {
        self.clock.set_text(&style::clock(time));
    }

    pub fn chosen_world(&self) -> Option<u64> {
        let index = usize::try_from(self.worlds.get_selected()).ok()?;
        self.listed.get(index).copied()
    }

    /// Colours the slider's lower edge with a unit's states.
    pub fn draw_states(&self, track: &Track, unit: Id) {
        let (mut slider, palette) = (self.slider.clone(), Palette::current());
        let (size, height) = (slider.get_size(), style::scaled(4.0));
        let grabber = slider.get_theme_icon("grabber");
        let margin = grabber.map_or(0.0, |icon| icon.get_size().x / 2.0);
        let width = (size.x - 2.0 * margin).max(1.0);
        let starts: Vec<Moment> = (std::iter::once(track.start()))
            .chain(track.changes(Some(unit)))
            .chain([track.end()])
            .collect();
        let span = (track.end() - track.start()).max(STEP);
        let x = |time: Moment| margin + width * ((time - track.start()) / span) as real;
        for stretch in starts.windows(2) {
            if let Some(state) = track.state_at(unit, stretch[0]) {
                let (left, right) = (x(stretch[0]), x(stretch[1]));
                let area = Rect2::from_components(left, size.y - height, right - left, height);
                slider.draw_rect(area, palette.of_state(state));
            }
        }
    }
}
