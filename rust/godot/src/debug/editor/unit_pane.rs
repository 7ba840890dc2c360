//! What the selected unit is doing, and how he knows what he believes.

use godot::classes::text_server::{AutowrapMode, OverrunBehavior};
use godot::classes::{Label, VBoxContainer};
use godot::prelude::*;

use super::rows;
use super::style::{self, Palette};
use super::table::Table;
use crate::debug::frame::{Frame, Id};

pub struct UnitPane {
    pub root: Gd<VBoxContainer>,
    pub beliefs: Table,
    explanation: Gd<Label>,
    summary: Gd<Label>,
}

impl UnitPane {
    pub fn new() -> Self {
        let mut explanation = style::named::<Label>("Explanation");
        explanation.set_autowrap_mode(AutowrapMode::WORD_SMART);
        explanation.set_max_lines_visible(4);
        explanation.set_custom_minimum_size(Vector2::new(style::scaled(240.0), 0.0));
        let mut summary = style::named::<Label>("Summary");
        summary.set_text_overrun_behavior(OverrunBehavior::TRIM_ELLIPSIS);
        summary.set_self_modulate(Color::WHITE.with_alpha(0.65));
        let beliefs = rows::belief_table();

        let mut root = style::named::<VBoxContainer>("Unit");
        root.add_theme_constant_override("separation", 0);
        root.add_child(&explanation);
        root.add_child(&summary);
        root.add_child(&beliefs.tree);
        Self {
            root,
            beliefs,
            explanation,
            summary,
        }
    }

    pub fn show(&mut self, frame: &Frame, selected: Option<Id>, palette: &Palette) {
        let Some(unit) = selected.and_then(|id| frame.unit(id)) else {
            return self.show_notice(match selected {
                Some(_) => "The selected unit is not in the level at this moment.",
                None => "Select a unit, in the tree or on the map.",
            });
        };
        self.explanation.set_text(&unit.explanation);
        self.summary.set_text(&unit.summary);
        self.beliefs.show(rows::beliefs(unit, frame, palette));
    }

    pub fn show_notice(&mut self, notice: &str) {
        self.explanation.set_text(notice);
        self.summary.set_text("");
        self.beliefs.show(Vec::new());
    }
}
