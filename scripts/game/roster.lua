-- Runs inside the game. Prints each unit type in the format that engine/src/wesnoth/roster.rs reads,
-- and stops at any combat rule that the engine does not know.

-- These two orders are those of the engine's `Terrain` and `DamageType`.
local TERRAINS = {
  "flat", "forest", "hills", "mountains", "village", "castle", "cave", "fungus",
  "sand", "frozen", "swamp_water", "shallow_water", "reef", "deep_water", "unwalkable",
}
local DAMAGE_TYPES = { "blade", "pierce", "impact", "fire", "cold", "arcane" }

local SPECIAL_NAMES = { drains = "drain", petrifies = "petrify" }
local ABILITY_NAMES = { steadfast = "steadfast", illumination = "illuminates", feeding = "feeding" }
-- These act on other units, which a request describes, or on movement.
local IGNORED_ABILITY_TAGS = { hides = true, heals = true, leadership = true, skirmisher = true, teleport = true }

---@param parent table?
---@param name_of fun(tag: string, effect: table): string?
---@return string
local function effect_names(parent, name_of)
  local names = {}
  for _, child in ipairs(parent or {}) do
    names[#names + 1] = name_of(child[1], child[2])
  end
  return table.concat(names, " ")
end

---@param tag string
---@param special table
---@return string
local function special_name(tag, special)
  if tag == "plague" then return "plague" end
  if special.id == "absorb" then return ("absorb%.0f"):format(100 - 100 * special.multiply) end
  return SPECIAL_NAMES[special.id] or special.id
end

---@param tag string
---@param ability table
---@return string?
local function ability_name(tag, ability)
  if tag == "regenerate" then return ability.value == 8 and "regenerates" or "self_heal" end
  if IGNORED_ABILITY_TAGS[tag] or ability.id == "diversion" then return nil end
  return assert(ABILITY_NAMES[ability.id], "unknown ability " .. ability.id)
end

---@param values table?
---@param keys string[]
---@return string
local function percentages(values, keys)
  local found = {}
  for i, key in ipairs(keys) do
    found[i] = (values or {})[key] or 100
  end
  return table.concat(found, " ")
end

---@param text any A translatable string, or nil.
---@param id string
---@return string
local function unless_same(text, id)
  local shown = tostring(text or id):gsub("^.*%^", "")
  return shown == id and "" or shown
end

---@param weapon table
---@return string
local function weapon_text(weapon)
  assert(weapon.parry == 0 and weapon.attack_weight > 0 and weapon.defense_weight > 0, "unknown weapon rule")
  return table.concat({
    weapon.name, unless_same(weapon.description, weapon.name), weapon.range, weapon.type, weapon.damage,
    weapon.number, weapon.accuracy, effect_names(wml.get_child(weapon, "specials"), special_name),
  }, ",")
end

---@param id string
---@param variation table?
local function describe(id, variation)
  local kind = wesnoth.unit_types[id]
  local variation_id = variation and variation.variation_id
  local unit = wesnoth.units.create { type = id, variation = variation_id, random_traits = false, gender = "male" }
  local cfg, race = unit.__cfg, wesnoth.races[unit.race]

  local mandatory, optional = {}, {}
  for _, trait in ipairs(unit.traits) do
    mandatory[trait] = true
  end
  if (kind.__cfg.num_traits or race.num_traits) > #unit.traits then
    for trait in pairs(kind.traits) do
      if not mandatory[trait] then optional[#optional + 1] = trait end
    end
  end
  table.sort(optional)

  local name = tostring(kind.__cfg.name)
  local fields = {
    id,
    unless_same(name, id),
    unless_same((wml.get_child(kind.__cfg, "female") or {}).name or name, name),
    variation_id or "",
    variation and unless_same(variation.variation_name, variation_id) or "",
    tostring(race.plural_name),
    table.concat({ unit.level, unit.cost, unit.max_hitpoints, unit.max_experience }, " "),
    unit.alignment,
    #unit.advances_to > 0 and table.concat(unit.advances_to, ",") or #unit.advancements > 0 and "AMLA" or "",
    table.concat(unit.traits, " "),
    table.concat(optional, " "),
    effect_names(wml.get_child(cfg, "abilities"), ability_name),
    percentages(wml.get_child(cfg, "defense"), TERRAINS),
    percentages(wml.get_child(cfg, "resistance"), DAMAGE_TYPES),
  }
  for weapon in wml.child_range(cfg, "attack") do
    fields[#fields + 1] = weapon_text(weapon)
  end
  std_print("@line " .. table.concat(fields, "|"))
end

local ids = {}
for id in pairs(wesnoth.unit_types) do
  ids[#ids + 1] = id
end
table.sort(ids)
for _, id in ipairs(ids) do
  describe(id)
  for variation in wml.child_range(wesnoth.unit_types[id].__cfg, "variation") do
    describe(id, variation)
  end
end
