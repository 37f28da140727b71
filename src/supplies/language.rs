use super::Later;
use crate::browser;
use skirmish_combat::Result;
use skirmish_notation::state::Supplied;
use skirmish_text::{Language, LinkProblem, Problem};
use std::rc::Rc;

pub fn start(code: &'static str) -> Later<Result<Rc<Supplied>>> {
    Box::pin(async move {
        let file = browser::fetch_beside(&Language::file(code)).await.ok_or(Problem::Link(LinkProblem::NotLoaded))?;
        Ok(Rc::new(Supplied { language: Some(Language::read(code, &file)?.into()), ..Supplied::default() }))
    })
}
