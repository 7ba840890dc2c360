//! A Tree that is told its rows afresh many times a second, and keeps its folds and its scroll.

use std::collections::HashSet;

use godot::classes::tree::SelectMode;
use godot::classes::{Tree, TreeItem};
use godot::global::HorizontalAlignment;
use godot::prelude::*;

use super::style;
use crate::debug::frame::{Id, Moment};

const INDENT: f32 = 12.0;

/// Where a click on a row leads: to a unit, and perhaps to another moment.
#[derive(Clone, Copy, PartialEq)]
pub struct Lead {
    pub unit: Id,
    pub when: When,
}

#[derive(Clone, Copy, PartialEq)]
pub enum When {
    /// The timeline stays where it is.
    Now,
    At(Moment),
    /// As soon as he had taken in what he perceived then.
    Perceived(Moment),
}

#[derive(Clone, PartialEq)]
pub struct Row {
    /// Each row hangs from the last one above it that is less deep.
    pub depth: usize,
    pub cells: Vec<(String, Color)>,
    pub lead: Option<Lead>,
}

pub enum Width {
    /// A share of the room that is left.
    Share(i32),
    Pixels(f32),
}

pub struct Table {
    pub tree: Gd<Tree>,
    shown: Vec<(Row, Gd<TreeItem>)>,
}

impl Table {
    pub fn new(name: &str, columns: &[(&str, Width)]) -> Self {
        let mut tree = style::expand(style::named::<Tree>(name));
        tree.set_theme_type_variation("TreeSecondary");
        tree.set_hide_root(true);
        tree.set_select_mode(SelectMode::ROW);
        tree.set_allow_reselect(true);
        tree.set_h_scroll_enabled(false);
        tree.set_column_titles_visible(true);
        tree.set_columns(columns.len() as i32);
        // Tight rows, because the panel is low.
        for margin in [
            "v_separation",
            "inner_item_margin_top",
            "inner_item_margin_bottom",
        ] {
            tree.add_theme_constant_override(margin, 1);
        }
        // Shallow indents, because the columns are narrow.
        tree.add_theme_constant_override("item_margin", style::scaled(INDENT) as i32);
        for (column, (title, width)) in (0..).zip(columns) {
            tree.set_column_title(column, *title);
            tree.set_column_title_alignment(column, HorizontalAlignment::LEFT);
            tree.set_column_clip_content(column, true);
            match *width {
                Width::Share(share) => tree.set_column_expand_ratio(column, share),
                Width::Pixels(pixels) => {
                    tree.set_column_expand(column, false);
                    tree.set_column_custom_minimum_width(column, style::scaled(pixels) as i32);
                }
            }
        }
        let shown = Vec::new();
        Self { tree, shown }
    }

    pub fn show(&mut self, rows: Vec<Row>) {
        let depths = self.shown.iter().map(|(row, _)| row.depth);
        if !depths.eq(rows.iter().map(|row| row.depth)) {
            return self.rebuild(rows);
        }
        for ((old, item), row) in self.shown.iter_mut().zip(rows) {
            if old.cells != row.cells {
                fill(item, &row);
            }
            *old = row;
        }
    }

    fn rebuild(&mut self, rows: Vec<Row>) {
        let title = |row: &Row| row.cells.first().map(|(text, _)| text.clone());
        let folded: HashSet<_> = (self.shown.drain(..))
            .filter_map(|(row, item)| item.is_collapsed().then(|| title(&row)))
            .collect();
        self.tree.clear();
        let mut parents = Vec::from_iter(self.tree.create_item());
        for row in rows {
            parents.truncate(row.depth + 1);
            let Some(mut item) = parents.last_mut().and_then(|parent| parent.create_child()) else {
                continue;
            };
            fill(&mut item, &row);
            item.set_collapsed(folded.contains(&title(&row)));
            parents.push(item.clone());
            self.shown.push((row, item));
        }
    }

    pub fn chosen(&self) -> Option<Lead> {
        let selected = self.tree.get_selected()?;
        let (row, _) = self.shown.iter().find(|(_, item)| *item == selected)?;
        row.lead
    }

    /// Selects a unit's row. With `reveal`, it is also unfolded and scrolled to.
    pub fn mark(&mut self, unit: Option<Id>, reveal: bool) {
        let is_his = |row: &Row| row.lead.is_some_and(|lead| Some(lead.unit) == unit);
        let Some((_, item)) = self.shown.iter_mut().find(|(row, _)| is_his(row)) else {
            return self.tree.deselect_all();
        };
        if !item.is_selected(0) {
            item.select(0);
        }
        if reveal {
            item.uncollapse_tree();
            self.tree.scroll_to_item(&*item);
        }
    }
}

fn fill(item: &mut Gd<TreeItem>, row: &Row) {
    for (column, (text, colour)) in (0..).zip(&row.cells) {
        item.set_text(column, text);
        item.set_custom_color(column, *colour);
    }
}
