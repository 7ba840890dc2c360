//! One game's tab: its history, the moment and the unit in view, and the panes that show them.

use godot::classes::node::AutoTranslateMode;
use godot::classes::{
    EditorDebuggerSession, HSplitContainer, InputEventMouseButton, TabContainer, VBoxContainer,
};
use godot::global::MouseButton;
use godot::prelude::*;

use super::history::{History, Track};
use super::map::Map;
use super::radio::RadioPane;
use super::rows;
use super::style::{self, Palette};
use super::table::{Lead, Table, When};
use super::timeline::Timeline;
use super::unit_pane::UnitPane;
use crate::debug::frame::{CHANNEL, Frame, Id, Moment, Packet};

pub const TITLE: &str = "Squad AI";
const ZOOM_STEP: real = 1.25;
/// In a narrower tab, the radio log takes the map's room.
const WIDTH_FOR_ALL: f32 = 1200.0;

pub struct Tab {
    pub root: Gd<VBoxContainer>,
    pub timeline: Timeline,
    pub command: Table,
    pub pages: Gd<TabContainer>,
    pub unit: UnitPane,
    pub incidents: Table,
    pub radio: RadioPane,
    pub map: Map,

    session: Gd<EditorDebuggerSession>,
    has_been_opened: bool,
    /// Whether the game sent something that this build cannot read.
    is_mismatched: bool,
    history: History,
    world: u64,
    /// `None` follows the game.
    moment: Option<Moment>,
    selected: Option<Id>,
    is_selection_new: bool,
    /// The frame in view.
    frame: Frame,
}

impl Tab {
    pub fn new(session: Gd<EditorDebuggerSession>) -> Self {
        let mut tab = Self {
            root: style::named(TITLE),
            timeline: Timeline::new(),
            command: rows::command_table(),
            pages: style::expand(style::named("Pages")),
            unit: UnitPane::new(),
            incidents: rows::incident_table(),
            radio: RadioPane::new(),
            map: Map::new(),
            session,
            has_been_opened: false,
            is_mismatched: false,
            history: History::default(),
            world: 0,
            moment: None,
            selected: None,
            is_selection_new: false,
            frame: Frame::default(),
        };
        tab.lay_out();
        tab
    }

    fn lay_out(&mut self) {
        self.pages.set_theme_type_variation("TabContainerInner");
        self.pages.add_child(&self.unit.root);
        self.pages.add_child(&self.incidents.tree);
        self.pages.add_child(&self.radio.root);
        self.pages.set_stretch_ratio(2.3);
        let mut details = style::expand(HSplitContainer::new_alloc());
        details.add_child(&self.pages);
        details.add_child(&self.map.canvas);
        details.set_stretch_ratio(1.65);
        let mut panes = style::expand(HSplitContainer::new_alloc());
        panes.add_child(&self.command.tree);
        panes.add_child(&details);
        self.root.add_child(&self.timeline.root);
        self.root.add_child(&panes);
        // Or a unit called "Leader" would be renamed in the editor's language.
        (self.root).set_auto_translate_mode(AutoTranslateMode::DISABLED);
    }

    fn track(&self) -> Option<&Track> {
        self.history.tracks.get(&self.world)
    }

    /// Opening the tab for the first time is taken as a wish to watch.
    pub fn note_visibility(&mut self) {
        if self.root.is_visible_in_tree() && !std::mem::replace(&mut self.has_been_opened, true) {
            self.timeline.watch.set_pressed_no_signal(true);
            self.tell_game();
        }
    }

    pub fn tell_game(&mut self) {
        if self.session.is_active() {
            (self.session).toggle_profiler(CHANNEL, self.timeline.watch.is_pressed());
        }
    }

    pub fn begin_run(&mut self) {
        self.history = History::default();
        self.timeline.forget_worlds();
        self.is_mismatched = false;
        self.view_world(0);
        self.tell_game();
    }

    pub fn receive(&mut self, packet: Option<Packet>) {
        let Some(packet) = packet else {
            self.is_mismatched = true;
            return;
        };
        let (world, has_ground) = (packet.world, packet.ground.is_some());
        let is_new = !self.history.tracks.contains_key(&world);
        self.history.add(packet);
        if self.track().is_none() || (is_new && self.moment.is_none()) {
            self.view_world(world);
        } else if has_ground && world == self.world {
            self.copy_ground();
        }
    }

    pub fn view_world(&mut self, world: u64) {
        (self.world, self.moment, self.selected) = (world, None, None);
        self.copy_ground();
    }

    fn copy_ground(&mut self) {
        let track = self.history.tracks.get(&self.world);
        self.map
            .set_ground(track.map_or(&[], |track| &track.ground));
    }

    pub fn follow(&mut self, lead: Option<Lead>) {
        if let Some(Lead { unit, when }) = lead {
            self.selected = Some(unit);
            self.is_selection_new = true;
            self.moment = match when {
                When::Now => self.moment,
                When::At(time) => Some(time),
                When::Perceived(time) => {
                    self.track().map(|track| track.moment_of_belief(unit, time))
                }
            };
        }
    }

    pub fn scrub(&mut self) {
        self.moment = Some(self.timeline.slider.get_value());
    }

    pub fn toggle_live(&mut self) {
        self.moment = (!self.timeline.live.is_pressed()).then_some(self.frame.time);
    }

    pub fn go_to_previous_change(&mut self) {
        let changes = self.track().map(|track| track.changes(self.selected));
        let found = changes.and_then(|mut changes| changes.rfind(|&time| time < self.frame.time));
        self.moment = found.or(self.moment);
    }

    pub fn go_to_next_change(&mut self) {
        let changes = self.track().map(|track| track.changes(self.selected));
        let found = changes.and_then(|mut changes| changes.find(|&time| time > self.frame.time));
        self.moment = found.or(self.moment);
    }

    pub fn click_map(&mut self, click: &Gd<InputEventMouseButton>) {
        match click.get_button_index() {
            _ if !click.is_pressed() => {}
            MouseButton::WHEEL_UP => self.map.zoom_by(ZOOM_STEP),
            MouseButton::WHEEL_DOWN => self.map.zoom_by(ZOOM_STEP.recip()),
            MouseButton::LEFT => {
                let unit = self.map.unit_at(click.get_position(), &self.frame);
                self.follow(unit.map(|unit| Lead {
                    unit,
                    when: When::Now,
                }));
            }
            _ => {}
        }
    }

    pub fn refresh(&mut self) {
        let (palette, selected) = (Palette::current(), self.selected);
        let track = self.history.tracks.get(&self.world);
        let moment = self.moment.unwrap_or(Moment::MAX);
        self.frame = (track.and_then(|track| track.frame_at(moment))).unwrap_or_default();
        let frame = &self.frame;

        // The slider keeps its own place, or an arrow key could never leave a frame.
        let is_live = self.moment.is_none();
        let time = track.map_or(0.0, |track| moment.clamp(track.start(), track.end()));
        self.timeline.show(&self.history, self.world, time, is_live);
        self.timeline.set_clock(frame.time);
        self.command.show(rows::command(frame, &palette));
        (self.command).mark(selected, std::mem::take(&mut self.is_selection_new));
        self.incidents.show(rows::incidents(frame, &palette));
        if self.radio.root.is_visible() {
            self.radio.show(track, frame, selected, &palette);
        }
        match self.notice() {
            Some(notice) => self.unit.show_notice(notice),
            None => self.unit.show(frame, selected, &palette),
        }
        let is_wide = self.root.get_size().x >= style::scaled(WIDTH_FOR_ALL);
        (self.map.canvas).set_visible(is_wide || !self.radio.root.is_visible());
        self.map.canvas.queue_redraw();
    }

    /// Why there is nothing to show.
    fn notice(&self) -> Option<&'static str> {
        Some(if self.is_mismatched {
            "The game runs another build of Squad AI than the editor. Restart the editor."
        } else if self.track().is_some() {
            return None;
        } else if !self.timeline.watch.is_pressed() {
            "Press Watch to see what the soldiers think."
        } else if self.session.is_active() {
            "Waiting for a level with soldiers in it."
        } else {
            "Run the game to see what its soldiers think."
        })
    }

    pub fn draw_map(&mut self) {
        self.map.draw(&self.frame, self.selected);
    }

    pub fn draw_timeline(&mut self) {
        if let (Some(track), Some(unit)) = (self.track(), self.selected) {
            self.timeline.draw_states(track, unit);
        }
    }
}
