//! What an author draws over a board, and its spelling in the link key `drawing`.
//!
//! The text is the format's number and then the shapes, parted by semicolons: `1;arrow red 3,4 5,4;ring blue 2,2`.

use crate::{Hex, Reply};
use skirmish_game::MAX_MAP_SIDE;
use skirmish_text::{self as text, Word, message, words};

const FORMAT: u32 = 1;
/// These limits keep a drawing and its caption within what a link has to spare beside the longest position.
pub const MAX_SHAPES: usize = 100;
pub const MAX_LABEL: usize = 12;
pub const MAX_CAPTION: usize = 300;

words! {
    /// The colour of a shape.
    #[derive(Default)]
    Ink { #[default] Yellow = "yellow", Red = "red", Blue = "blue", Green = "green", White = "white" }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// It points to this hex.
    Arrow(Hex),
    Ring,
    Cross,
    /// It tints the whole hex.
    Shade,
    Label(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub hex: Hex,
    pub form: Form,
    pub ink: Ink,
}

/// Whether a hex lies in the rectangle with this top left and this bottom right corner.
pub fn is_between(Hex { x, y }: Hex, [first, last]: [Hex; 2]) -> bool {
    (first.x..=last.x).contains(&x) && (first.y..=last.y).contains(&y)
}

fn read_hex(typed: &str) -> Option<Hex> {
    let (x, y) = typed.split_once(',')?;
    let [x, y] = [x, y].map(|own| own.parse().ok().filter(|own| (1..=MAX_MAP_SIDE as i32).contains(own)));
    Some(Hex { x: x?, y: y? })
}

impl Shape {
    /// Whether it lies on a hex, or is an arrow that starts or ends there.
    pub fn touches(&self, hex: Hex) -> bool {
        self.hex == hex || self.form == Form::Arrow(hex)
    }

    /// Whether it would cover another shape, so that only one of them can be seen.
    fn covers(&self, other: &Self) -> bool {
        self.hex == other.hex && (self.form == other.form || [self, other].iter().all(|own| own.label().is_some()))
    }

    fn label(&self) -> Option<&str> {
        if let Form::Label(label) = &self.form { Some(label) } else { None }
    }

    fn read(typed: &str) -> Option<Self> {
        let mut words = text::trim(typed).splitn(4, ' ');
        let (name, ink, hex) = (words.next()?, Ink::parse(words.next()?).ok()?, read_hex(words.next()?)?);
        let form = match (name, words.next().map(text::inline)) {
            ("arrow", Some(to)) => Form::Arrow(read_hex(&to).filter(|&to| to != hex)?),
            ("ring", None) => Form::Ring,
            ("cross", None) => Form::Cross,
            ("shade", None) => Form::Shade,
            ("label", Some(label)) if label.chars().count() <= MAX_LABEL => Form::Label(label),
            _ => return None,
        };
        Some(Self { hex, form, ink })
    }

    fn spelt(&self) -> String {
        let (name, rest) = match &self.form {
            Form::Arrow(to) => ("arrow", format!(" {to}")),
            Form::Ring => ("ring", String::new()),
            Form::Cross => ("cross", String::new()),
            Form::Shade => ("shade", String::new()),
            Form::Label(label) => ("label", format!(" {}", label.replace(';', ";;"))),
        };
        format!("{name} {} {}{rest}", self.ink.id(), self.hex)
    }
}

/// The arrows and marks of a diagram, and the words under it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub shapes: Vec<Shape>,
    pub caption: String,
}

impl Drawing {
    /// Reads the shapes from a text of [`Self::spelt_shapes`].
    pub fn read_shapes(typed: &str) -> Reply<Vec<Shape>> {
        // Two semicolons stand for one in a label. No label holds a control character, so one can stand in for them.
        let typed = text::inline(typed).replace(";;", "\0");
        let mut parts = typed.split(';').map(|part| part.replace('\0', ";")).filter(|part| !part.trim().is_empty());
        match parts.next().and_then(|format| format.trim().parse::<u32>().ok()) {
            Some(FORMAT) => {}
            Some(2..) => return Err(message!("The drawing in this link is of a newer version of Skirmish.")),
            _ => return Err(message!("A drawing must start with “1;”.")),
        }
        let read = |part: String| {
            Shape::read(&part).ok_or_else(|| message!("“{text}” is no arrow or mark.", text = text::shorten(&part, 40)))
        };
        let shapes = parts.take(MAX_SHAPES + 1).map(read).collect::<Reply<Vec<_>>>()?;
        Self::check_count(shapes.len()).map(|()| shapes)
    }

    fn check_count(count: usize) -> Reply<()> {
        match count <= MAX_SHAPES {
            true => Ok(()),
            false => Err(message!("A diagram can have at most {most} arrows and marks.", most = MAX_SHAPES)),
        }
    }

    /// The shapes as text for a link, if there are any.
    pub fn spelt_shapes(&self) -> Option<String> {
        let shapes = self.shapes.iter().map(Shape::spelt);
        (!self.shapes.is_empty()).then(|| shapes.fold(FORMAT.to_string(), |all, next| format!("{all};{next}")))
    }

    /// The drawing without the shapes that lie wholly outside a rectangle.
    #[must_use]
    pub fn within(&self, corners: [Hex; 2]) -> Self {
        let is_kept = |own: &&Shape| {
            is_between(own.hex, corners) || matches!(own.form, Form::Arrow(to) if is_between(to, corners))
        };
        Self { shapes: self.shapes.iter().filter(is_kept).cloned().collect(), caption: self.caption.clone() }
    }

    /// Adds a shape in place of any that it would cover. Drawing the very same shape again takes it away.
    pub fn toggle(&mut self, shape: Shape) -> Reply<()> {
        let is_new = !self.shapes.contains(&shape);
        let mut shapes: Vec<_> = self.shapes.iter().filter(|own| !shape.covers(own)).cloned().collect();
        shapes.extend(is_new.then_some(shape));
        Self::check_count(shapes.len()).map(|()| self.shapes = shapes)
    }
}
