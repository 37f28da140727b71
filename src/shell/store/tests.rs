//! An edit changes what it says and nothing else, and undoing it restores the link.

use super::*;
use crate::edits::*;
use crate::views::assault::actions::AssaultAction;
use crate::views::balance::actions::BalanceAction;
use crate::views::fight::actions::FightAction;
use crate::views::hero::actions::HeroAction;
use crate::views::matchups::actions::{MatchupsAction, SideAction};
use skirmish_combat::spec::{Change, Key, SettingKey, Stat, WeaponStat};
use skirmish_combat::{FighterSpec, Role};
use skirmish_notation::flat::to_link;
use skirmish_notation::paste;
use skirmish_notation::state::{Part, Theme};

fn open(link: &str) -> Rc<Store> {
    Rc::new(Store::new(link.to_owned().into(), Source::Link, crate::rules::core().into()))
}

fn link_after(link: &str, actions: impl IntoIterator<Item = Action>) -> String {
    to_link(&actions.into_iter().fold(open(link), Store::reduce).state.pairs())
}

fn attacker(action: FighterAction) -> Action {
    Action::edit(FightAction::Fighter(Role::Attacker, action))
}

fn set(stat: Stat, value: i32) -> Action {
    attacker(FighterAction::Set(Change::Number(stat, Some(value))))
}

const FIGHT: &str = "attacker=Dwarvish+Fighter&attacker-hp=20&defender=Skeleton";

#[test]
fn a_weapons_number_neither_chooses_it_nor_outlasts_its_undoing() {
    let strikes = |count| set(Stat::Weapon(Some(1), WeaponStat::Strikes), count);
    assert_eq!(link_after(FIGHT, [strikes(3)]), FIGHT.replace("&defender", "&attacker-weapon2-strikes=3&defender"));
    assert_eq!(link_after(FIGHT, [strikes(3), strikes(2)]), FIGHT);
}

#[test]
fn an_override_that_returns_to_the_units_own_is_gone() {
    let specials = |names: &[&str]| {
        attacker(FighterAction::Set(Change::Specials(Some(0), Some(names.iter().map(|&name| name.into()).collect()))))
    };
    assert_eq!(link_after(FIGHT, [set(Stat::MaxHp, 39), set(Stat::MaxHp, 38)]), FIGHT);
    assert_eq!(link_after(FIGHT, [set(Stat::Defense, 40), set(Stat::Defense, 30)]), FIGHT);
    assert_eq!(link_after(FIGHT, [specials(&["drain"]), specials(&[])]), FIGHT);
}

#[test]
fn a_lower_maximum_lowers_hp_and_xp_only_while_it_lasts() {
    assert!(link_after(FIGHT, [set(Stat::MaxHp, 4)]).contains("attacker-hp=4&attacker-max-hp=4"));
    assert!(
        link_after(FIGHT, [set(Stat::MaxHp, 4), set(Stat::MaxHp, 45)]).contains("attacker-hp=20&attacker-max-hp=45")
    );
    let modifier = |percent| {
        Action::edit(FightAction::Setting(SettingAction::Enter(SettingKey::XpModifier, Entry::Number(percent))))
    };
    let veteran = "attacker=Spearman&attacker-xp=40&defender=Troll";
    assert!(link_after(veteran, [modifier(Some(70))]).contains("attacker-xp=29"));
    assert_eq!(link_after(veteran, [modifier(Some(70)), modifier(None)]), veteran);
}

#[test]
fn the_same_unit_keeps_its_overrides_and_another_keeps_only_its_situation() {
    let named = "attacker=Spearman&attacker-name=Tom&attacker-traits=strong&attacker-terrain=hills&defender=Troll";
    let pick = |unit: &str| attacker(FighterAction::Pick(unit.into()));
    assert_eq!(link_after(named, [attacker(FighterAction::Type(Key::Unit, "spe".into())), pick("Spearman")]), named);
    assert_eq!(link_after(&named.replace("Spearman", "Spaerman"), [pick("Spearman")]), named);
    assert_eq!(link_after(named, [pick("Mage")]), "attacker=Mage&attacker-terrain=hills&defender=Troll");
}

#[test]
fn a_locked_key_outlasts_a_change_of_unit() {
    let picked =
        link_after("attacker=Mage&attacker-hp=9&lock=attacker-hp", [attacker(FighterAction::Pick("Thug".into()))]);
    assert!(picked.starts_with("attacker=Thug&attacker-hp=9"), "{picked}");
}

#[test]
fn a_cell_opens_in_the_fight_and_touches_no_other_view() {
    let before = open("view=matchups&attacker=Mage&defenders=all&first-row=26");
    let cell = MatchupsAction::OpenFight(Box::new(["Troll", "Mage"].map(FighterSpec::of)));
    let after = before.clone().reduce(Action::edit(cell));
    assert!(after.came_from.is_some() && to_link(&after.state.pairs()).starts_with("attacker=Troll&defender=Mage"));
    assert_eq!((&after.state.assault, &after.state.matchups), (&before.state.assault, &before.state.matchups));
    assert_eq!(after.reduce(Action::Show(View::Hero)).reduce(Action::Show(View::Fight)).came_from, None);
}

#[test]
fn sorting_starts_from_the_first_page() {
    assert_eq!(
        link_after(
            "view=matchups&attacker=Mage&defenders=all&first-row=26",
            [Action::edit(MatchupsAction::Sort(None))]
        ),
        "view=matchups&attacker=Mage&defenders=all"
    );
}

#[test]
fn a_misspelt_key_is_kept_until_it_is_mended() {
    let store = open("atacker=Mage");
    let correction = Action::Correction(store.notices[0].correction.clone().unwrap());
    assert_eq!(link_after("atacker=Mage", [correction]), "attacker=Mage&defender=Orcish+Grunt");
    assert!(to_link(&store.reduce(Action::SetTheme(Theme::Dark)).all_pairs()).ends_with("atacker=Mage"));
}

#[test]
fn a_pasted_puzzle_brings_its_own_potions() {
    let pasted = paste::dictionary("12 7 6 2 30 8 10").unwrap().form;
    let link = link_after("view=hero&potion-heal=30", [Action::edit(HeroAction::PastePuzzle(Box::new(pasted)))]);
    assert_eq!(
        link,
        "view=hero&hero-hp=12&hero-att=7&hero-def=6&hero-pot=2&monster-hp=30&monster-att=8&monster-def=10"
    );
}

#[test]
fn the_monster_analysed_stays_the_same_one() {
    let against = |arrange| {
        let store = open("view=hero&monster-hp=1&monster2-hp=2&monster3-hp=3&against=2");
        store.reduce(Action::edit(HeroAction::Monsters(arrange))).state.hero.against
    };
    assert_eq!(
        [Arrange::Remove(0), Arrange::Remove(1), Arrange::Move { from: 1, to: 2 }].map(against),
        [Some(0), None, Some(2)]
    );
}

fn lost(store: &Store) -> Option<Loss> {
    store.undo.last(store.state.view).cloned()
}

fn after(link: &str, actions: impl IntoIterator<Item = Action>) -> Rc<Store> {
    actions.into_iter().fold(open(link), Store::reduce)
}

fn cell(units: [&str; 2]) -> Action {
    Action::edit(MatchupsAction::OpenFight(Box::new(units.map(FighterSpec::of))))
}

#[test]
fn whatever_replaces_or_removes_work_says_so_and_can_be_undone() {
    use skirmish_notation::flat::{Kind, Owner};
    const BUILT: &str = "attacker=Mage&attacker-traits=quick&attacker-weapon1-damage=9&defender=Troll&enemy=Thug\
        &pin=attacker%3DThief";
    const ASSAULT: &str = "view=assault&attacker=Mage&attacker2=Thief&defender=Troll";
    const HERO: &str = "view=hero&hero-hp=9&hero2-hp=8&monster-hp=1&monster2-hp=2";
    let pair = || Box::new(["Ghost", "Ghoul"].map(FighterSpec::of));
    let (fight, assault, hero) = (Action::edit, Action::edit, Action::edit);
    let remove = |index| ListAction::Arrange(Arrange::Remove(index));
    let removed = |kind, index| Loss::Removed(Owner::at(kind, index));
    let mage = || Loss::Fighter("Mage".to_owned());
    let steps = [1, 0].map(|attacker| skirmish_combat::Step { attacker, weapon: None });
    let faction = SideAction::List(Some("Undead".to_owned()));
    let cases = [
        (BUILT, cell(["Troll", "Mage"]), Loss::View),
        (BUILT, Action::Load("attacker=Thief".into()), Loss::View),
        (BUILT, fight(FightAction::Continue(pair())), Loss::Other("Set both fighters as the fight left them.")),
        (BUILT, fight(FightAction::Paste(pair())), Loss::PASTED),
        (BUILT, fight(FightAction::Pin), Loss::Other("Removed the earlier pin.")),
        (BUILT, fight(FightAction::Unpin), Loss::Other("Removed the earlier pin.")),
        (BUILT, fight(FightAction::Enemies(remove(0))), removed(Kind::Enemy, 0)),
        (BUILT, attacker(FighterAction::Pick("Thug".into())), mage()),
        (BUILT, attacker(FighterAction::Become(Rc::new(FighterSpec::of("Thug")))), mage()),
        (BUILT, attacker(FighterAction::MakeCustom), mage()),
        (BUILT, attacker(FighterAction::RestoreWeapon(0)), Loss::Other("Removed your changes to the weapon.")),
        (
            "attacker-hp=9&attacker-weapon2-damage=4",
            attacker(FighterAction::RemoveWeapon(1)),
            Loss::Other("Removed the weapon."),
        ),
        (ASSAULT, fight(FightAction::GrowIntoAssault), Loss::View),
        (ASSAULT, assault(AssaultAction::Attackers(remove(1))), removed(Kind::Attacker, 1)),
        (
            ASSAULT,
            assault(AssaultAction::Follow(steps.into())),
            Loss::Other("Replaced your order and your choice of weapons."),
        ),
        (
            ASSAULT,
            assault(AssaultAction::Continue(Box::new(FighterSpec::of("Troll")))),
            Loss::Other("Removed the first attacker, and set the defender as it was left."),
        ),
        (HERO, hero(HeroAction::Monsters(Arrange::Remove(0))), removed(Kind::Monster, 0)),
        (HERO, hero(HeroAction::Builds(Arrange::Remove(1))), removed(Kind::Hero, 1)),
        (HERO, hero(HeroAction::PasteMonsters(vec![Default::default()])), Loss::PASTED),
        (
            HERO,
            hero(HeroAction::Try(0, vec![(skirmish_hero::Stat::HeroHp, 50)])),
            Loss::Repeated("Replaced the stats that you had set."),
        ),
        (
            "view=matchups&defenders=Mage,Thug",
            Action::edit(MatchupsAction::Side(Role::Defender, faction)),
            Loss::Other("Replaced your list of units."),
        ),
        ("view=balance&mix=cave", Action::edit(BalanceAction::Mix(None)), Loss::Other("Replaced your mix of terrain.")),
        ("view=balance&unit=Mage&unit-cost=30", Action::edit(Goto::Balance(FighterSpec::of("Thug"))), Loss::View),
        ("unit=Mage&unit-traits=quick", Action::edit(Goto::UnitCard(Default::default())), Loss::View),
    ];
    for (link, action, loss) in cases {
        let (start, changed) = (open(link), after(link, [action]));
        assert_eq!(lost(&changed), Some(loss), "{link}");
        assert_ne!(changed.state, start.state);
        let undone = changed.reduce(Action::Undo);
        assert_eq!((&undone.state, lost(&undone)), (&start.state, None), "{link}");
    }
}

#[test]
fn nothing_is_said_where_no_work_is_lost() {
    assert_eq!(lost(&after("view=matchups", [cell(["Troll", "Mage"]), cell(["Thug", "Mage"])])), None);
    assert_eq!(lost(&after(FIGHT, [Action::Load(FIGHT.into())])), None);
    assert_eq!(lost(&after(FIGHT, [attacker(FighterAction::Pick("Thug".into()))])), None);
    assert_eq!(lost(&after(FIGHT, [Action::edit(FightAction::Pin)])), None);
}

#[test]
fn undo_reaches_past_other_cells_and_folds_but_not_past_an_edit() {
    let (first, second) = (cell(["Troll", "Mage"]), cell(["Thug", "Mage"]));
    let unfold = Action::edit(FightAction::Toggle(Part::Log));
    let looking = [first.clone(), unfold, Action::Show(View::Matchups), second.clone(), Action::Undo];
    assert_eq!(link_after(FIGHT, looking), FIGHT);
    let edited = after(FIGHT, [first, set(Stat::Hp, 7)]);
    assert_eq!(lost(&edited), None);
    assert_eq!(edited.clone().reduce(second).reduce(Action::Undo).state, edited.state);
}

#[test]
fn removals_are_undone_one_by_one_and_a_typed_paste_as_one() {
    let remove = || Action::edit(HeroAction::Monsters(Arrange::Remove(0)));
    let once = after("view=hero&monster-hp=1&monster2-hp=2&monster3-hp=3", [remove(), remove(), Action::Undo]);
    assert_eq!(once.state.hero.monsters.len(), 2);
    assert_eq!(once.reduce(Action::Undo).state.hero.monsters.len(), 3);
    let paste = |unit| Action::edit(FightAction::Paste(Box::new([unit, "Mage"].map(FighterSpec::of))));
    assert_eq!(link_after(FIGHT, [paste("Thug"), paste("Troll"), Action::Undo]), FIGHT);
}

fn choose_german(store: Rc<Store>) -> Rc<Store> {
    let language = Language::read("de", include_str!("../../../data/languages/de.txt")).ok();
    let german = Action::Arrived(
        Resource::Language("de"),
        Ok(Rc::new(LoadedResource { language, ..LoadedResource::default() })),
    );
    store.reduce(Action::SetLanguage("de")).reduce(german)
}

#[test]
fn a_change_of_language_keeps_what_no_link_holds() {
    let above_maximum = after(FIGHT, [set(Stat::MaxHp, 4), Action::Load("view=hero&hero-hp=9".into())]);
    let store = choose_german(above_maximum).reduce(Action::Show(View::Fight)).reduce(set(Stat::MaxHp, 38));
    assert_eq!(store.rules().lang().code(), "de");
    assert_eq!(to_link(&store.state.pairs()), format!("{FIGHT}&lang=de"));

    let undone = choose_german(after(FIGHT, [cell(["Troll", "Mage"])])).reduce(Action::Undo);
    assert_eq!((to_link(&undone.state.view_pairs()), undone.rules().lang().code()), (FIGHT.to_owned(), "de"));
}

#[test]
fn a_list_that_was_typed_in_one_language_is_still_a_link_in_the_next() {
    let typed = MatchupsAction::Side(Role::Defender, SideAction::TypeList("Skelett, Magier".to_owned()));
    let store = choose_german(open("view=matchups")).reduce(Action::edit(typed)).reduce(Action::SetLanguage("en"));
    assert!(to_link(&store.state.pairs()).contains("defenders=Skeleton,Mage"), "{:?}", store.state.pairs());
}
