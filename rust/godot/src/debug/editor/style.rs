//! The editor's own colours and icons, and the tab's common controls.

use godot::classes::control::SizeFlags;
use godot::classes::{Button, Control, EditorInterface, Texture2D, Theme};
use godot::obj::NewAlloc;
use godot::prelude::*;
use squad_ai_core::State;

use crate::debug::frame::Moment;
use crate::precision::to_real;

fn theme() -> Gd<Theme> {
    (EditorInterface::singleton().get_editor_theme()).unwrap_or_default()
}

/// Scales a length as the editor's interface is scaled.
pub fn scaled(pixels: impl Into<f64>) -> real {
    to_real(pixels) * to_real(EditorInterface::singleton().get_editor_scale())
}

pub fn icon(name: &str) -> Option<Gd<Texture2D>> {
    theme().get_icon(name, "EditorIcons")
}

#[derive(Clone, Copy)]
pub struct Palette {
    pub text: Color,
    pub faint: Color,
    pub accent: Color,
    pub calm: Color,
    pub warning: Color,
    pub danger: Color,
    pub well: Color,
}

impl Palette {
    pub fn current() -> Self {
        let theme = theme();
        let colour = |name: &str| theme.get_color(name, "Editor");
        Self {
            text: colour("font_color"),
            faint: colour("font_color").with_alpha(0.5),
            accent: colour("accent_color"),
            calm: colour("success_color"),
            warning: colour("warning_color"),
            danger: colour("error_color"),
            well: colour("dark_color_2"),
        }
    }

    pub fn of_state(&self, state: State) -> Color {
        match state {
            State::Patrol => self.calm,
            State::Investigate | State::Search => self.warning,
            State::Engage | State::Flee => self.warning.lerp(self.danger, 0.55),
            State::Attack => self.danger,
            State::Objective | State::Behavior => self.accent,
            State::Dead | State::KnockedOut | State::Stunned | State::Surrendered => self.faint,
        }
    }
}

pub fn expand<T: Inherits<Control>>(mut control: Gd<T>) -> Gd<T> {
    let base: &mut Control = control.upcast_mut();
    base.set_h_size_flags(SizeFlags::EXPAND_FILL);
    base.set_v_size_flags(SizeFlags::EXPAND_FILL);
    control
}

pub fn named<T: Inherits<Node> + NewAlloc>(name: &str) -> Gd<T> {
    let mut node = T::new_alloc();
    node.upcast_mut::<Node>().set_name(name);
    node
}

pub fn button(name: &str, tooltip: &str) -> Gd<Button> {
    let mut button = named::<Button>(name);
    button.set_theme_type_variation("FlatButton");
    button.set_tooltip_text(tooltip);
    button
}

pub fn toggle(text: &str, tooltip: &str) -> Gd<Button> {
    let mut toggle = button(text, tooltip);
    toggle.set_text(text);
    toggle.set_toggle_mode(true);
    toggle
}

/// Minutes, seconds and tenths.
pub fn clock(time: Moment) -> String {
    let tenths = (time * 10.0).round() as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

pub fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}
