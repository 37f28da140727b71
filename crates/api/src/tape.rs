//! A serde format that `tape.js` turns into plain JavaScript values in one call.
//!
//! Printing and parsing a result's chances as JSON takes longer than finding them. serde-wasm-bindgen and MessagePack
//! are no faster, since they decode keys again and again, or cross into JavaScript for each value.

use serde::de::value::Error;
use serde::ser::{self, Error as _, Impossible, Serialize};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/src/tape.js")]
extern "C" {
    #[wasm_bindgen(js_name = learnShape)]
    fn learn_shape(known: usize, key: &str);

    fn play(steps: &[u32], numbers: &[f64], texts: Vec<String>) -> JsValue;
}

/// The low bits of a step. The rest hold a place, a truth value, a length or a shape.
#[derive(Clone, Copy)]
enum Kind {
    Number,
    Text,
    Boolean,
    Array,
    /// Its values follow. Its keys are those of its shape.
    Object,
    /// A map. Its keys and values follow in turn.
    Table,
    Null,
}

const KIND_BITS: u32 = 3;

struct Tape {
    steps: Vec<u32>,
    numbers: Vec<f64>,
    texts: Vec<String>,
    /// A shape is a list of keys, and the first is empty. Each holds the shapes that one more key leads to.
    shapes: Vec<Vec<(String, usize)>>,
    /// While a map's key is written, the shape so far.
    keyed_shape: Option<usize>,
}

thread_local! {
    static TAPE: RefCell<Tape> = RefCell::new(Tape {
        steps: Vec::new(),
        numbers: Vec::new(),
        texts: Vec::new(),
        shapes: vec![Vec::new()],
        keyed_shape: None,
    });
}

/// What `JSON.parse` would make of the value's JSON. Bytes, tuple structs and variants with data are refused.
///
/// Keys that are text are remembered for good, so they must be the names of fields and not data. A map's keys
/// must be all text or all numbers.
pub fn to_js(value: impl Serialize) -> Result<JsValue, Error> {
    TAPE.with_borrow_mut(|tape| {
        tape.steps.clear();
        tape.numbers.clear();
        value.serialize(&mut *tape)?;
        Ok(play(&tape.steps, &tape.numbers, std::mem::take(&mut tape.texts)))
    })
}

fn step(kind: Kind, detail: usize) -> u32 {
    (detail as u32) << KIND_BITS | kind as u32
}

impl Tape {
    fn record(&mut self, kind: Kind, detail: usize) -> Result<(), Error> {
        self.steps.push(step(kind, detail));
        Ok(())
    }

    #[inline]
    fn shape_with(&mut self, shape: usize, key: &str) -> usize {
        let known = self.shapes[shape].iter().find(|(own, _)| own == key).map(|&(_, longer)| longer);
        known.unwrap_or_else(|| self.add_shape(shape, key))
    }

    #[cold]
    fn add_shape(&mut self, shape: usize, key: &str) -> usize {
        let longer = self.shapes.len();
        self.shapes[shape].push((key.to_owned(), longer));
        self.shapes.push(Vec::new());
        learn_shape(shape, key);
        longer
    }

    fn open(&mut self, kind: Kind) -> Result<Collection<'_>, Error> {
        self.record(kind, 0)?;
        Ok(Collection { start: self.steps.len() - 1, tape: self, kind, length: 0, shape: 0 })
    }
}

/// An array or a map. A map whose keys turn out to be text becomes an object.
struct Collection<'a> {
    tape: &'a mut Tape,
    start: usize,
    kind: Kind,
    length: usize,
    shape: usize,
}

impl Collection<'_> {
    fn add(&mut self, value: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        self.length += 1;
        value.serialize(&mut *self.tape)
    }

    fn close(self) -> Result<(), Error> {
        self.tape.steps[self.start] =
            if self.shape == 0 { step(self.kind, self.length) } else { step(Kind::Object, self.shape) };
        Ok(())
    }
}

macro_rules! as_numbers {
    ($($method:ident($kind:ty))+) => {
        $(fn $method(self, number: $kind) -> Result<(), Error> {
            self.serialize_f64(number as f64)
        })+
    };
}

macro_rules! refused {
    ($($method:ident($($kind:ty),+) -> $output:ty;)+) => {
        $(fn $method(self, $(_: $kind),+) -> Result<$output, Error> {
            Err(Error::custom(stringify!($method)))
        })+
    };
}

type Never = Impossible<(), Error>;

impl<'a> ser::Serializer for &'a mut Tape {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Collection<'a>;
    type SerializeTuple = Collection<'a>;
    type SerializeMap = Collection<'a>;
    type SerializeStruct = Collection<'a>;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeStructVariant = Never;

    as_numbers! {
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_f32(f32)
    }

    refused! {
        serialize_bytes(&[u8]) -> ();
        serialize_tuple_struct(&str, usize) -> Never;
        serialize_tuple_variant(&str, u32, &str, usize) -> Never;
        serialize_struct_variant(&str, u32, &str, usize) -> Never;
    }

    fn serialize_newtype_variant<T: ?Sized>(self, _: &str, _: u32, _: &str, _: &T) -> Result<(), Error> {
        Err(Error::custom("serialize_newtype_variant"))
    }

    fn serialize_f64(self, number: f64) -> Result<(), Error> {
        if !number.is_finite() {
            return self.serialize_none();
        }
        self.numbers.push(number);
        self.record(Kind::Number, 0)
    }

    fn serialize_bool(self, is_true: bool) -> Result<(), Error> {
        self.record(Kind::Boolean, is_true.into())
    }

    fn serialize_char(self, letter: char) -> Result<(), Error> {
        self.collect_str(&letter)
    }

    fn serialize_str(self, text: &str) -> Result<(), Error> {
        if let Some(shape) = self.keyed_shape {
            self.keyed_shape = Some(self.shape_with(shape, text));
            return Ok(());
        }
        self.texts.push(text.to_owned());
        self.record(Kind::Text, self.texts.len() - 1)
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.record(Kind::Null, 0)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<(), Error> {
        self.serialize_none()
    }

    fn serialize_unit_struct(self, _: &str) -> Result<(), Error> {
        self.serialize_none()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<(), Error> {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Collection<'a>, Error> {
        self.open(Kind::Array)
    }

    fn serialize_tuple(self, _: usize) -> Result<Collection<'a>, Error> {
        self.open(Kind::Array)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Collection<'a>, Error> {
        self.open(Kind::Table)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Collection<'a>, Error> {
        self.open(Kind::Object)
    }
}

macro_rules! collects {
    ($($shape:ident { $($method:item)+ })+) => {
        $(impl ser::$shape for Collection<'_> {
            type Ok = ();
            type Error = Error;

            $($method)+

            fn end(self) -> Result<(), Error> {
                self.close()
            }
        })+
    };
}

collects! {
    SerializeSeq {
        fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
            self.add(value)
        }
    }

    SerializeTuple {
        fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
            self.add(value)
        }
    }

    SerializeStruct {
        fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &str, value: &T) -> Result<(), Error> {
            self.shape = self.tape.shape_with(self.shape, key);
            self.add(value)
        }
    }

    SerializeMap {
        fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
            self.tape.keyed_shape = Some(self.shape);
            let recorded = key.serialize(&mut *self.tape);
            self.shape = self.tape.keyed_shape.take().unwrap_or(self.shape);
            recorded
        }

        fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
            self.add(value)
        }
    }
}
