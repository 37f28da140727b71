//! Every state that the diagram has had since the editor opened, for Undo and Redo.

use super::boards::{Boards, Change};
use super::linked;
use super::stored::StoredDiagram;
use skirmish_session::{Drawing, Hex, MAX_CAPTION, Reply, Shape};
use skirmish_text::{Message, inline, message};
use std::rc::Rc;
use yew::Reducible;

#[derive(Clone, PartialEq)]
pub struct Step {
    pub boards: Rc<Boards>,
    pub drawing: Rc<Drawing>,
    /// Whether the author has changed anything since the diagram was opened.
    pub is_edited: bool,
}

impl Step {
    pub fn stored(&self) -> StoredDiagram {
        StoredDiagram {
            begun: self.boards.begun,
            position: Some(self.boards.text.clone()),
            drawing: self.drawing.spelt_shapes(),
            caption: Some(self.drawing.caption.clone()).filter(|caption| !caption.is_empty()),
            crop: self.boards.crop,
        }
    }

    /// The drawing without what the crop leaves out.
    pub fn cropped_drawing(&self) -> Rc<Drawing> {
        self.boards.crop.map_or_else(|| self.drawing.clone(), |corners| self.drawing.within(corners).into())
    }
}

#[derive(Clone)]
pub enum DiagramAction {
    /// Has the game work out a change, after any that are waiting.
    Change(Change),
    /// The game has answered. It comes with the value that [`Edits::settled`] had when it was asked.
    Changed(usize, Reply<Rc<Boards>>),
    Draw(Shape),
    /// Takes away the arrows and marks on a hex.
    Erase(Hex),
    Caption(String),
    Undo,
    Redo,
}

#[derive(Clone, Default, PartialEq)]
pub struct Edits {
    steps: Vec<Step>,
    now: usize,
    /// The changes that the game has yet to work out, in order.
    pub waiting: Vec<Change>,
    /// How many times the first of the waiting changes has been answered or dropped.
    pub settled: usize,
    /// Whether the last step added to the caption. More typing then joins that step.
    is_typing: bool,
    /// Why the last action changed nothing.
    pub refusal: Option<Message>,
}

impl Edits {
    pub fn opening(diagram: Rc<StoredDiagram>) -> Self {
        Self { waiting: vec![Change::Open(diagram)], ..Self::default() }
    }

    pub fn step(&self) -> Option<&Step> {
        self.steps.get(self.now)
    }

    pub fn can_undo(&self) -> bool {
        self.now > 0
    }

    pub fn can_redo(&self) -> bool {
        self.now + 1 < self.steps.len()
    }

    fn add(&mut self, step: Step) {
        self.steps.truncate(self.now + 1);
        self.now = self.steps.len();
        self.steps.push(step);
    }

    fn draw(&mut self, change: impl FnOnce(&mut Drawing) -> Reply<()>) -> Reply<()> {
        let Some(mut step) = self.step().cloned() else { return Ok(()) };
        change(Rc::make_mut(&mut step.drawing))?;
        if Some(&step) != self.step() {
            self.add(Step { is_edited: true, ..step });
        }
        Ok(())
    }

    fn write_caption(&mut self, caption: String, was_typing: bool) -> Reply<()> {
        if caption.chars().count() > MAX_CAPTION {
            return Err(message!("A caption can have at most {most} characters.", most = MAX_CAPTION));
        }
        let before = self.step().map_or(0, |step| step.drawing.caption.len());
        let is_added_to = self.step().is_some_and(|step| caption.starts_with(&step.drawing.caption));
        self.is_typing = is_added_to && (was_typing || caption.len() > before);
        self.now -= usize::from(was_typing && is_added_to);
        self.draw(|drawing| {
            drawing.caption = caption;
            Ok(())
        })
    }

    fn take_answer(&mut self, boards: Reply<Rc<Boards>>) -> Reply<()> {
        self.settled += 1;
        let (change, boards) = (self.waiting.remove(0), boards?);
        let (drawing, error) = match &change {
            Change::Open(diagram) => linked::read(diagram.drawing.as_deref(), diagram.caption.as_deref()),
            Change::Blank(_) => (Drawing::default(), None),
            _ => (self.step().map(|step| Drawing::clone(&step.drawing)).unwrap_or_default(), None),
        };
        let is_edited = matches!(change, Change::Play(_) | Change::Crop(_));
        self.add(Step { boards, drawing: drawing.into(), is_edited });
        error.map_or(Ok(()), Err)
    }

    fn apply(&mut self, action: DiagramAction) -> Reply<()> {
        let was_typing = std::mem::take(&mut self.is_typing);
        match action {
            DiagramAction::Change(change) => self.waiting.push(change),
            DiagramAction::Changed(asked, boards) if asked == self.settled => self.take_answer(boards)?,
            DiagramAction::Changed(..) => {}
            DiagramAction::Draw(shape) => self.draw(|drawing| drawing.toggle(shape))?,
            DiagramAction::Erase(hex) => self.draw(|drawing| {
                drawing.shapes.retain(|shape| !shape.touches(hex));
                Ok(())
            })?,
            DiagramAction::Caption(typed) => self.write_caption(inline(&typed), was_typing)?,
            // What has yet to be worked out is the latest change, so that is what Undo takes back.
            DiagramAction::Undo if !self.waiting.is_empty() && !self.steps.is_empty() => {
                self.waiting.pop();
                self.settled += usize::from(self.waiting.is_empty());
            }
            DiagramAction::Undo => self.now = self.now.saturating_sub(1),
            DiagramAction::Redo => self.now += usize::from(self.can_redo() && self.waiting.is_empty()),
        }
        Ok(())
    }
}

impl Reducible for Edits {
    type Action = DiagramAction;

    fn reduce(self: Rc<Self>, action: DiagramAction) -> Rc<Self> {
        let mut next = Self::clone(&self);
        next.refusal = next.apply(action).err();
        Rc::new(next)
    }
}
