-- Runs inside the game. Prints a line of JSON for each movetype, race and unit type, as the game resolves them.

---@param text any A translatable string, or nil.
---@return string
local function shown(text)
  return (tostring(text or ""):gsub("^.*%^", ""))
end

---@param value any A list, a string, a number or a boolean; or WML, whose children go under `children`.
---@return string
local function json(value)
  if type(value) == "number" or type(value) == "boolean" then return tostring(value) end
  if type(value) ~= "table" then
    return '"' .. shown(value):gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
  end
  local parts = {}
  for key, item in pairs(value) do
    parts[#parts + 1] = json(tostring(key)) .. ":" .. json(item)
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

---@param kind string
---@param fields table
local function emit(kind, fields)
  fields.kind = kind
  std_print("@line " .. json(fields))
end

---@param parent table
---@param tag string
---@return table effects Each child of that tag: its own tag, its id and its numbers.
local function effects(parent, tag)
  local found = {}
  for i, child in ipairs(wml.get_child(parent, tag) or {}) do
    found[i] = { tag = child[1], id = child[2].id, amount = child[2].value or child[2].multiply }
  end
  return found
end

---@param cfg table
---@return table
local function movetype(cfg)
  local function values(tag) return wml.get_child(cfg, tag) or {} end
  return { exposure = values("defense"), costs = values("movement_costs"), taken = values("resistance") }
end

---@param kind table A unit type's WML.
---@return integer? xp What its own event sets when its turn starts beside an enemy.
local function hatching_xp(kind)
  local event = wml.get_child(kind, "event", "ant_egg_hatch_turn")
  return event and wml.get_child(wml.get_child(wml.get_child(event, "for"), "do"), "set_variable").value
end

---@param id string
---@param variation table?
local function describe(id, variation)
  local kind = wesnoth.unit_types[id]
  local variation_id = variation and variation.variation_id
  local unit = wesnoth.units.create { type = id, variation = variation_id, random_traits = false, gender = "male" }
  local cfg, race = unit.__cfg, wesnoth.races[unit.race]

  local mandatory, optional, weapons = {}, {}, {}
  for _, trait in ipairs(unit.traits) do
    mandatory[trait] = true
  end
  if (kind.__cfg.num_traits or race.num_traits) > #unit.traits then
    for trait in pairs(kind.traits) do
      if not mandatory[trait] then optional[#optional + 1] = trait end
    end
  end
  table.sort(optional)
  for weapon in wml.child_range(cfg, "attack") do
    assert(weapon.attack_weight > 0 and weapon.defense_weight > 0, "unknown weapon rule")
    weapons[#weapons + 1] = {
      id = weapon.name, name = weapon.description, range = weapon.range, damage_type = weapon.type,
      damage = weapon.damage, strikes = weapon.number, accuracy = weapon.accuracy, parry = weapon.parry,
      specials = effects(weapon, "specials"),
    }
  end

  emit("race", { id = unit.race, name = race.plural_name })
  emit("unit", {
    id = id, name = kind.__cfg.name, female_name = (wml.get_child(kind.__cfg, "female") or {}).name,
    variation = variation_id, variation_name = variation and variation.variation_name, race = unit.race,
    level = unit.level, cost = unit.cost, hp = unit.max_hitpoints, xp = unit.max_experience, moves = unit.max_moves,
    alignment = unit.alignment, advances_to = unit.advances_to, has_amla = #unit.advancements > 0,
    hatching_xp = hatching_xp(kind.__cfg), traits = unit.traits, optional_traits = optional,
    abilities = effects(cfg, "abilities"), weapons = weapons,
    movetype = variation and variation.movement_type or kind.__cfg.movement_type, own = movetype(cfg),
  })
end

for cfg in wml.child_range(wml.get_child(wml.load("~add-ons/skirmish/units.cfg"), "units"), "movetype") do
  emit("movetype", { id = cfg.name, own = movetype(cfg) })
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
