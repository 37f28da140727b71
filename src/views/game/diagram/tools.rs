//! The editor's tools, and what each does with a picked hex or a drag.

use super::boards::Change;
use super::edits::{DiagramAction, Step};
use crate::views::game::map::Marks;
use skirmish_combat::rules::Ground;
use skirmish_session::{Command, Edit, Form, Hex, Ink, Shape};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Terrain,
    Units,
    Arrows,
    Marks,
    Erase,
    Crop,
}

/// The tool in hand, and what has been chosen for each.
#[derive(Clone, PartialEq)]
pub struct Tools {
    pub tool: Tool,
    /// The terrain to paint with. It is absent until the palette has come.
    pub ground: Option<Ground>,
    /// The id of the type to place.
    pub kind: String,
    pub side: usize,
    pub mark: Form,
    pub ink: Ink,
    /// The hex of the unit whose form is shown.
    pub unit: Option<Hex>,
    /// The first of two picks that stand for a drag: an arrow's start, a crop's corner, or a unit to move.
    pub anchor: Option<Hex>,
    /// The hexes of the drag that is under way.
    pub drag: Vec<Hex>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            tool: Tool::Arrows,
            ground: None,
            kind: "Spearman".to_owned(),
            side: 1,
            mark: Form::Ring,
            ink: Ink::default(),
            unit: None,
            anchor: None,
            drag: Vec::new(),
        }
    }
}

pub fn edit(edit: Edit) -> DiagramAction {
    DiagramAction::Change(Change::Play(Command::Edit(edit)))
}

fn size(step: &Step) -> [i32; 2] {
    step.boards.whole.overview.map.as_ref().map_or([1; 2], |map| map.size)
}

/// The hex of the map that is nearest to this one.
fn on_map(Hex { x, y }: Hex, step: &Step) -> Hex {
    let [columns, rows] = size(step);
    Hex { x: x.min(columns).max(1), y: y.min(rows).max(1) }
}

/// The top left and the bottom right corner of the rectangle between two hexes.
fn corners(one: Hex, other: Hex) -> [Hex; 2] {
    [i32::min, i32::max].map(|pick| Hex { x: pick(one.x, other.x), y: pick(one.y, other.y) })
}

impl Tools {
    /// Whether a drag that starts on a hex uses the tool. Any other pans the map.
    pub fn drags_from(&self, hex: Hex, step: &Step) -> bool {
        match self.tool {
            Tool::Terrain | Tool::Crop => true,
            Tool::Arrows => on_map(hex, step) == hex,
            Tool::Units => step.boards.whole.position.at(hex).is_some(),
            Tool::Marks | Tool::Erase => false,
        }
    }

    fn paint(&self, hexes: &[Hex], step: &Step) -> Option<DiagramAction> {
        let hexes: Vec<Hex> = hexes.iter().copied().filter(|&hex| on_map(hex, step) == hex).collect();
        let ground = self.ground.clone().filter(|_| !hexes.is_empty())?.into();
        Some(edit(Edit::Paint { hexes, ground }))
    }

    fn arrow(&self, from: Hex, to: Hex) -> Option<Shape> {
        (from != to).then_some(Shape { hex: from, form: Form::Arrow(to), ink: self.ink })
    }

    /// Ends a drag over these hexes.
    pub fn end_drag(&mut self, hexes: &[Hex], step: &Step) -> Option<DiagramAction> {
        (self.anchor, self.drag) = (None, Vec::new());
        let [from, to] = [*hexes.first()?, *hexes.last()?].map(|hex| on_map(hex, step));
        match self.tool {
            Tool::Terrain => self.paint(hexes, step),
            Tool::Units if from != to => {
                self.unit = Some(to);
                Some(edit(Edit::Shift { from, to }))
            }
            Tool::Arrows => self.arrow(from, to).map(DiagramAction::Draw),
            Tool::Crop if from != to => Some(DiagramAction::Change(Change::Crop(Some(corners(from, to))))),
            _ => None,
        }
    }

    /// Uses the tool on one hex. `None` lets go of what is picked.
    pub fn pick(&mut self, hex: Option<Hex>, step: &Step) -> Option<DiagramAction> {
        let (anchor, picked) = (self.anchor.take(), self.unit.take());
        let hex = hex?;
        if let Some(anchor) = anchor {
            return self.end_drag(&[anchor, hex], step);
        }
        let has_unit = step.boards.whole.position.at(hex).is_some();
        match self.tool {
            Tool::Terrain => self.paint(&[hex], step),
            Tool::Units => {
                self.unit = Some(hex).filter(|_| !has_unit || picked != Some(hex));
                (!has_unit).then(|| edit(Edit::Place { hex, side: self.side_for(step), kind: self.kind.clone() }))
            }
            Tool::Arrows | Tool::Crop => {
                self.anchor = Some(hex);
                None
            }
            Tool::Marks if self.mark == Form::Label(String::new()) => None,
            Tool::Marks => Some(DiagramAction::Draw(Shape { hex, form: self.mark.clone(), ink: self.ink })),
            Tool::Erase if step.drawing.shapes.iter().any(|shape| shape.touches(hex)) => {
                Some(DiagramAction::Erase(hex))
            }
            Tool::Erase => has_unit.then_some(DiagramAction::Change(Change::Play(Command::Remove { hex }))),
        }
    }

    /// The side of the next unit. Undo may have taken away the one that was chosen.
    pub fn side_for(&self, step: &Step) -> usize {
        self.side.min(step.boards.whole.overview.sides.len() + 1)
    }

    /// The drawing and the crop, with what the drag that is under way would make of them.
    pub fn marks(&self, step: &Step) -> Marks {
        let unit = self.unit.filter(|&hex| step.boards.whole.position.at(hex).is_some());
        let mut marks = Marks {
            picked: self.anchor.or(unit).into_iter().collect(),
            drawing: Some(step.drawing.clone()),
            crop: step.boards.crop,
            ..Marks::default()
        };
        let Some((&from, &to)) = self.drag.first().zip(self.drag.last()) else { return marks };
        let [from, to] = [from, to].map(|hex| on_map(hex, step));
        match self.tool {
            Tool::Terrain => {
                marks.reach = self.drag.iter().filter(|&&hex| on_map(hex, step) == hex).map(|&hex| (hex, 0)).collect();
            }
            Tool::Crop => marks.crop = Some(corners(from, to)),
            _ => marks.drawing.iter_mut().for_each(|own| Rc::make_mut(own).shapes.extend(self.arrow(from, to))),
        }
        marks
    }
}
