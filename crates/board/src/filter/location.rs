use super::{Answer, Around, Filter, Names, Test, UnitFilter, Unsupported, any, unsupported, words};
use crate::Hex;
use crate::hex::Area;
use crate::scene::{Placed, Scene};
use skirmish_wml::Node;
use skirmish_wml::formula::Formula;

#[derive(Debug)]
pub struct LocationFilter {
    filter: Filter<LocationTest, LocationFilter>,
    /// It is enough that a hex this near passes.
    radius: i32,
}

#[derive(Debug)]
enum LocationTest {
    Terrain(Vec<String>),
    Within(Area),
    Village(bool),
    Owner(i32),
    /// `lawful`, `chaotic` or `neutral`, by the light.
    Light(Vec<String>),
    Time(Vec<String>),
    Holds(UnitFilter),
    Adjacent(Around<LocationFilter>),
    Formula(Formula),
}

impl Test for LocationTest {
    fn of_key(key: &str, value: &str, filter: &Node) -> Result<Option<Self>, Unsupported> {
        Ok(Some(match key {
            "terrain" => Self::Terrain(words(value)),
            "x" | "y" => Self::Within(Area::read(filter.text("x"), filter.text("y"))),
            "gives_income" => Self::Village(filter.is(key)),
            "owner_side" => Self::Owner(filter.int(key).unwrap_or(0)),
            "time_of_day" => Self::Light(words(value)),
            "time_of_day_id" => Self::Time(words(value)),
            "formula" => Self::Formula(Formula::parse(value)?),
            "radius" | "adjacent" | "count" | "include_borders" => return Ok(None),
            _ => return unsupported(key),
        }))
    }

    fn of_tag(tag: &Node) -> Result<Option<Self>, Unsupported> {
        match &*tag.tag {
            "filter" => Ok(Some(Self::Holds(UnitFilter::read(tag)))),
            "filter_adjacent_location" => Ok(Some(Self::Adjacent(Around::read(tag, LocationFilter::read(tag))))),
            other => unsupported(other),
        }
    }
}

impl LocationFilter {
    pub fn read(node: &Node) -> Self {
        Self { filter: Filter::read(node, Self::read), radius: node.int("radius").unwrap_or(0).clamp(0, 400) }
    }

    /// `traveller` is the unit that would use a tunnel.
    pub fn passes<'a>(&self, scene: Scene<'a>, centre: Hex, traveller: Option<Placed<'a>>) -> Answer {
        let (scene, radius) = (scene.deeper()?, self.radius);
        scene.spend((4 * radius * radius) as usize)?;
        let square =
            (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |y| Hex { x: centre.x + x, y: centre.y + y }));
        let near = square.filter(|&hex| hex.distance(centre) <= radius && scene.world.map.index(hex).is_some());
        any(near.map(|hex| {
            self.filter.answer(|test| test.passes(scene, hex, traveller), |part| part.passes(scene, hex, traveller))
        }))
    }
}

impl LocationTest {
    fn passes<'a>(&self, scene: Scene<'a>, hex: Hex, traveller: Option<Placed<'a>>) -> Answer {
        let (world, ground) = (scene.world, scene.world.map.ground(hex));
        Ok(match self {
            Self::Terrain(patterns) => {
                scene.spend(patterns.len()).map(|()| ground.is_some_and(|own| own.fits(patterns)))?
            }
            Self::Within(area) => scene.spend(area.0.len()).map(|()| area.contains(hex))?,
            Self::Village(is_one) => ground.is_some_and(|own| own.is_village) == *is_one,
            Self::Owner(side) => world.owner(hex).unwrap_or(0) as i32 == *side,
            Self::Light(names) => {
                scene.spend(names.len())?;
                let light =
                    if scene.ignores_lamps { world.schedule.at(&world.map, hex).light } else { scene.light(hex)? };
                let fitting: &[&str] =
                    [&["chaotic"][..], &["neutral", "liminal"], &["lawful"]][(light.signum() + 1) as usize];
                names.iter().any(|name| fitting.contains(&&name[..]))
            }
            Self::Time(ids) => scene.spend(ids.len()).map(|()| ids.contains(&world.schedule.at(&world.map, hex).id))?,
            Self::Holds(filter) => scene.at(hex).map_or(Ok(false), |unit| filter.passes(scene, unit, None))?,
            Self::Adjacent(around) => around.passes(|way| {
                let beside = hex.neighbours()[way];
                if world.map.is_in_play(beside) { around.filter.passes(scene, beside, traveller) } else { Ok(false) }
            })?,
            Self::Formula(formula) => {
                Names::of_hex(scene, hex).with("teleport_unit", traveller).value(formula)?.is_true()
            }
        })
    }
}
