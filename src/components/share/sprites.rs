//! The sprites of an exported picture. They go into the file itself, since it must stand alone.

use super::Picture;
use crate::components::sprite::{Request, UnitArt};
use crate::env::use_env;
use skirmish_combat::Role;
use yew::prelude::*;

/// Sprites that have been drawn, each as a data URL.
#[derive(Clone, Default)]
pub struct Sprites(Vec<(Request, String)>);

impl Sprites {
    pub fn of(&self, unit: &UnitArt, role: Role) -> Option<&str> {
        let request = Request::in_role(unit, role);
        self.0.iter().find(|(own, _)| *own == request).map(|(_, url)| &url[..])
    }
}

fn requests(picture: &Picture) -> Vec<Request> {
    match picture {
        Picture::Fates(fates) => fates.iter().map(|own| Request::in_role(&own.unit, own.role)).collect(),
        Picture::Card { unit, .. } => vec![Request::in_role(unit, Role::Attacker)],
        Picture::Grid(grid) => {
            let lists = grid.units.iter().zip(grid.roles());
            lists.flat_map(|(units, role)| units.iter().map(move |unit| Request::in_role(unit, role))).collect()
        }
        Picture::Plot(_) | Picture::PlotWithLines(..) | Picture::Map { .. } => Vec::new(),
    }
}

/// Gives the picture's sprites once they are drawn or known to be missing, and `None` until then.
#[hook]
pub fn use_sprites(picture: Option<&Picture>) -> Option<Sprites> {
    let (is_widget, wanted) = (use_env().is_widget, picture.map(requests).unwrap_or_default());
    let (drawn, redraw) = (use_memo(wanted.clone(), |_| std::cell::OnceCell::new()), use_force_update());
    let (filled, is_bare) = (drawn.clone(), wanted.is_empty());
    use_effect_with(wanted, move |wanted| {
        let wanted = wanted.clone();
        yew::platform::spawn_local(async move {
            let mut sprites = Sprites::default();
            for request in wanted {
                sprites.0.extend(request.clone().data_url(is_widget).await.map(|url| (request, url)));
            }
            filled.get_or_init(|| sprites);
            redraw.force_update();
        });
    });
    drawn.get().cloned().or(is_bare.then(Sprites::default))
}
