use super::camera::{self, Camera, Gesture};
use super::geometry::{extent, outlines};
use super::terrain::Terrain;
use super::tokens::{self, Flags, MapUnit};
use super::{Badge, Marks};
use crate::env::use_env;
use crate::views::game::context::{GameContext, use_game_context};
use skirmish_session::{Hex, Token};
use skirmish_text::t;
use std::cmp::Reverse;
use std::rc::Rc;
use yew::prelude::*;

const KEY_PAN: f64 = 90.0;
const KEY_ZOOM: f64 = 1.3;
/// Units that are within this many hexes of each other count as part of one fight.
const NEAR: i32 = 5;

/// The hex between the viewer's unit that has the most enemies around it and the nearest of those enemies. Units that
/// can still act come first. With no enemy near, it is that unit's own hex, and with none in sight the leader's.
pub fn middle_of_fighting(context: &GameContext) -> Option<Hex> {
    let (tokens, is_ours) = (&context.position.tokens, |token: &&Token| context.is_ours(token));
    let enemies: Vec<Hex> =
        tokens.iter().filter(|token| context.is_enemy(token)).map(|token| token.hex).take(200).collect();
    let nearest = |own: Hex| enemies.iter().copied().min_by_key(|enemy| own.distance(*enemy));
    let crowding = |own: &&Token| {
        let around: i32 = enemies.iter().map(|enemy| (NEAR - own.hex.distance(*enemy)).max(0)).sum();
        let gap = nearest(own.hex).map(|enemy| own.hex.distance(enemy));
        (!context.is_spent(own), around, Reverse(gap), own.is_leader)
    };
    let own = tokens.iter().filter(is_ours).max_by_key(crowding).or(tokens.first())?.hex;
    let enemy = nearest(own).filter(|enemy| own.distance(*enemy) <= NEAR).unwrap_or(own);
    Some(Hex { x: (own.x + enemy.x) / 2, y: (own.y + enemy.y) / 2 })
}

fn describe(hex: Hex, context: &GameContext) -> String {
    let lang = context.lang;
    let unit = context.position.at(hex).map(|token| {
        let hp = t!(lang, "{hp} of {max} HP", hp = token.hp[0], max = token.hp[1]);
        let xp = t!(lang, "{xp} XP", xp = format!("{}/{}", token.xp[0], token.xp[1]));
        format!(" · {}", lang.list([context.name_of(token), &hp, &xp, &context.side_name(token.side)]))
    });
    format!("{hex} · {}{}", context.terrain_at(hex), unit.unwrap_or_default())
}

/// Lets a drag on the map draw, where it would otherwise pan.
#[derive(Clone, PartialEq)]
pub struct Dragging {
    /// Tells whether a drag from a hex draws.
    pub starts_on: Callback<Hex, bool>,
    /// It is given the hexes of the drag so far, which may lie off the map. It is given none if the drag is broken off.
    pub on_move: Callback<Vec<Hex>>,
    pub on_end: Callback<Vec<Hex>>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub marks: Marks,
    pub badges: Rc<Vec<(Hex, Badge)>>,
    pub is_shown: bool,
    /// Whether it starts with as much of the map as is legible, explored or not.
    #[prop_or_default]
    pub starts_wide: bool,
    /// The corners of the part that it starts with, if that is not the fighting or the whole map.
    #[prop_or_default]
    pub starts_between: Option<[Hex; 2]>,
    /// `None` drops what is picked.
    pub on_pick: Callback<Option<Hex>>,
    #[prop_or_default]
    pub dragging: Option<Dragging>,
}

#[component]
pub fn HexMap(Props { marks, badges, is_shown, starts_wide, starts_between, on_pick, dragging }: &Props) -> Html {
    let (env, context, camera) = (use_env(), use_game_context(), use_mut_ref(Camera::default));
    let lang = env.lang;
    // The hex under the pointer or the keyboard's ring, and whether it is the latter.
    let cursor = use_state_eq(|| None::<(Hex, bool)>);
    let size = context.overview.map.as_ref().map_or([0; 2], |map| map.size);
    let within = move |hex: Hex| Hex { x: hex.x.min(size[0]).max(1), y: hex.y.min(size[1]).max(1) };

    let latest = use_mut_ref(|| (on_pick.clone(), None, size));
    latest.replace((on_pick.clone(), dragging.clone(), size));
    camera.borrow_mut().draws_from = dragging.as_ref().map(|own| own.starts_on.clone());
    let (shared, pointed, is_widget) = (camera.clone(), cursor.setter(), env.is_widget);
    use_effect_with((), move |()| {
        let tell = Callback::from(move |gesture| {
            let (on_pick, dragging, [columns, rows]) = latest.borrow().clone();
            let is_on_map = |hex: &Hex| (1..=columns).contains(&hex.x) && (1..=rows).contains(&hex.y);
            match gesture {
                Gesture::Click(hex) => on_pick.emit(Some(hex).filter(is_on_map)),
                Gesture::Hover(hex) => pointed.set(hex.filter(is_on_map).map(|hex| (hex, false))),
                Gesture::Drawing(hexes) => dragging.iter().for_each(|own| own.on_move.emit(hexes.clone())),
                Gesture::Drawn(hexes) => dragging.iter().for_each(|own| own.on_end.emit(hexes.clone())),
            }
        });
        let listeners = camera::listen(&shared, is_widget, tell);
        move || drop(listeners)
    });
    let has_started = use_memo((), |()| std::cell::Cell::new(false));
    let (is_wide, asked) = (*starts_wide || starts_between.is_some(), *starts_between);
    let (shared, of_start, picked) = (camera.clone(), context.clone(), marks.spot.or(marks.picked.last().copied()));
    use_effect_with((Rc::as_ptr(&context.overview), *is_shown, picked), move |_| {
        if !has_started.get() {
            let around = picked.or_else(|| middle_of_fighting(&of_start)).unwrap_or_default();
            let explored = of_start.overview.map.as_ref().map(|map| map.explored).filter(|_| !is_wide);
            let corners = asked.or(explored).unwrap_or([Hex { x: 1, y: 1 }, Hex { x: size[0], y: size[1] }]);
            has_started.set(shared.borrow_mut().start(extent(size), corners, around, is_wide));
        } else if let Some(hex) = picked.filter(|_| shared.borrow().is_visible()) {
            shared.borrow_mut().reveal(hex);
        }
    });

    let (shared, keyed, on_pick) = (camera.clone(), cursor.clone(), on_pick.clone());
    let onkeydown = move |event: KeyboardEvent| {
        let key = event.key();
        let at = within(keyed.map(|(hex, _)| hex).or(picked).unwrap_or_else(|| shared.borrow().hex_in_the_middle()));
        let arrows = [("ArrowLeft", [-1, 0]), ("ArrowRight", [1, 0]), ("ArrowUp", [0, -1]), ("ArrowDown", [0, 1])];
        match (&key[..], arrows.into_iter().find(|(name, _)| *name == key)) {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            (_, Some((_, step))) if event.shift_key() => {
                shared.borrow_mut().pan(step.map(|own| -KEY_PAN * f64::from(own)))
            }
            (_, Some((_, [across, down]))) => {
                let next = within(Hex { x: at.x + across, y: at.y + down });
                shared.borrow_mut().reveal(next);
                keyed.set(Some((next, true)));
            }
            ("+" | "=", _) => shared.borrow_mut().zoom(KEY_ZOOM, [0.0; 2]),
            ("-", _) => shared.borrow_mut().zoom(1.0 / KEY_ZOOM, [0.0; 2]),
            ("Enter" | " ", _) => on_pick.emit(Some(at)),
            ("Escape", _) if picked.is_some() => on_pick.emit(None),
            _ => return,
        }
        event.prevent_default();
    };
    let zoom_button = |label: &'static str, sign: &'static str, factor: f64| {
        let camera = camera.clone();
        html! {
            <button
                type="button"
                class="icon-only"
                aria-label={label}
                title={label}
                onclick={move |_| camera.borrow_mut().zoom(factor, [0.0; 2])}
            >
                { sign }
            </button>
        }
    };
    let ([width, height], is_keyed) = (extent(size), cursor.is_some_and(|(_, is_keyed)| is_keyed));
    // The pointer redraws the map at each hex, and the units stay as they are.
    let units = use_memo(context.clone(), |context| {
        html! {
            for token in &context.position.tokens { <MapUnit token={token.clone()} extent={[width, height]} /> }
        }
    });
    let view_box = format!("0 0 {width} {height}");
    let (frame, sheet) = (camera.borrow().frame.clone(), camera.borrow().sheet.clone());
    html! {
        <div class="hex-map">
            <div
                ref={frame}
                class="frame"
                tabindex="0"
                role="application"
                aria-label={t!(lang, "Map. Arrows move between hexes, Enter picks one, Shift and arrows pan, plus and \
                    minus zoom.")}
                {onkeydown}
            >
                <div ref={sheet} class="sheet" aria-hidden="true">
                    <svg class="under" viewBox={view_box.clone()}>
                        <Terrain overview={&context.overview} />
                        { marks.under_units(|hex| context.position.at(hex).is_none(), lang) }
                        <Flags />
                    </svg>
                    <div class="units">
                        { Html::clone(&units) }
                        <svg class="over" viewBox={view_box}>
                            { marks.over_units() }
                            { tokens::badges(badges, &context) }
                            <path class="cursor" d={outlines(cursor.filter(|_| is_keyed).map(|(hex, _)| hex))} />
                        </svg>
                    </div>
                </div>
            </div>
            <p class="usual-defense">
                if let Some(defense) = marks.usual_defense() {
                    { t!(lang, "Defense on unmarked hexes: {defense}", defense = lang.percent(defense)) }
                }
            </p>
            <div class="zoom">
                { zoom_button(t!(lang, "Zoom in"), "+", KEY_ZOOM) }
                { zoom_button(t!(lang, "Zoom out"), "−", 1.0 / KEY_ZOOM) }
            </div>
            <p class="pointed" aria-live={if is_keyed { "polite" } else { "off" }}>
                { cursor.map(|(hex, _)| describe(hex, &context)) }
            </p>
        </div>
    }
}
