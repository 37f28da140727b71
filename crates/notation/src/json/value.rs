//! A JSON reader that keeps numbers as text, which is what the engine reads.
//! A general one would add its float tables to the download and double the time of a call.

use std::borrow::Cow;

/// No request nests deeper, and the stack is finite.
const MAX_DEPTH: u32 = 8;

pub type Entries<'a> = Vec<(Cow<'a, str>, Value<'a>)>;

#[derive(Debug, Default, PartialEq)]
pub enum Value<'a> {
    #[default]
    Null,
    /// A number, `true` or `false`.
    Literal(&'a str),
    Text(Cow<'a, str>),
    List(Vec<Value<'a>>),
    Object(Entries<'a>),
}

/// Reads what `JSON.stringify` writes: JSON without spaces between its tokens.
pub fn parse(json: &str) -> Option<Value<'_>> {
    let mut reader = Reader { json, at: 0 };
    reader.value(0).filter(|_| reader.at == json.len())
}

struct Reader<'a> {
    json: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.json.as_bytes().get(self.at) == Some(&byte);
        self.at += usize::from(is_next);
        is_next
    }

    #[inline(always)]
    fn until(&mut self, ends: impl Fn(u8) -> bool) -> Option<&'a str> {
        let (start, bytes) = (self.at, self.json.as_bytes());
        let mut end = start;
        while end < bytes.len() && !ends(bytes[end]) {
            end += 1;
        }
        self.at = end;
        self.json.get(start..end)
    }

    fn value(&mut self, depth: u32) -> Option<Value<'a>> {
        if depth > MAX_DEPTH {
            return None;
        }
        if self.eat(b'"') {
            return self.rest_of_text().map(Value::Text);
        }
        if self.eat(b'[') {
            let mut items = Vec::new();
            while !self.eat(b']') {
                (items.is_empty() || self.eat(b',')).then_some(())?;
                items.push(self.value(depth + 1)?);
            }
            return Some(Value::List(items));
        }
        if self.eat(b'{') {
            let mut entries = Vec::with_capacity(8);
            while !self.eat(b'}') {
                ((entries.is_empty() || self.eat(b',')) && self.eat(b'"')).then_some(())?;
                let key = self.rest_of_text().filter(|_| self.eat(b':'))?;
                entries.push((key, self.value(depth + 1)?));
            }
            return Some(Value::Object(entries));
        }
        match self.until(|byte| matches!(byte, b',' | b']' | b'}'))? {
            "" => None,
            "null" => Some(Value::Null),
            literal => Some(Value::Literal(literal)),
        }
    }

    fn plain_text(&mut self) -> Option<&'a str> {
        self.until(|byte| byte == b'"' || byte == b'\\')
    }

    fn rest_of_text(&mut self) -> Option<Cow<'a, str>> {
        let mut text = Cow::Borrowed(self.plain_text()?);
        while !self.eat(b'"') {
            let escaped = self.eat(b'\\').then(|| self.rest_of_escape())??;
            text.to_mut().push(escaped);
            text.to_mut().push_str(self.plain_text()?);
        }
        Some(text)
    }

    fn rest_of_escape(&mut self) -> Option<char> {
        if self.eat(b'u') {
            let code = u32::from_str_radix(self.json.get(self.at..self.at + 4)?, 16).ok()?;
            self.at += 4;
            // Only a lone surrogate is ever escaped.
            return Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
        }
        let mut escapes = br#"bfnrt"\/"#.iter().zip("\u{8}\u{c}\n\r\t\"\\/".chars());
        escapes.find(|&(&letter, _)| self.eat(letter)).map(|(_, meaning)| meaning)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_kind_of_value() {
        let list = Value::List(vec![Value::Literal("-1.5e+21"), Value::Null, Value::Text("a\"\n\u{1}é".into())]);
        assert_eq!(parse(r#"{"k":[-1.5e+21,null,"a\"\n\u0001é"]}"#), Some(Value::Object(vec![("k".into(), list)])));
    }

    #[test]
    fn refuses_what_is_broken_or_too_deep() {
        for json in ["", "{", "[1,]", r#"{"a"1}"#, r#""a"#, r#""\x""#, "{}x", &"[".repeat(100_000)] {
            assert_eq!(parse(json), None, "{json:.20}");
        }
    }
}
