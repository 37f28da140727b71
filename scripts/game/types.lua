-- Runs inside the game. Creates a unit of each type in the input, and prints a line of its numbers.

local TERRAINS = { "Gt", "Ft", "Ht", "Mt", "Vt", "Ct", "Wst", "St" }
local DAMAGE_TYPES = { "blade", "pierce", "impact", "fire", "cold", "arcane" }

---@param parent table
---@param tag string
---@return string
local function ids(parent, tag)
  local found = {}
  for i, child in ipairs(wml.get_child(parent, tag) or {}) do
    found[i] = child[2].id
  end
  table.sort(found)
  return table.concat(found, "+")
end

for _, id in ipairs(wesnoth.dofile("~add-ons/skirmish/input.lua")) do
  local unit = wesnoth.units.create { type = id, random_traits = false }
  local cfg = unit.__cfg
  local parts = {
    tostring(cfg.language_name), unit.level, unit.alignment, unit.max_hitpoints,
    tostring(unit.status.unpoisonable == true), ids(cfg, "abilities"),
  }
  for _, terrain in ipairs(TERRAINS) do
    parts[#parts + 1] = unit:defense_on(terrain)
  end
  for _, kind in ipairs(DAMAGE_TYPES) do
    parts[#parts + 1] = 100 - (wml.get_child(cfg, "resistance")[kind] or 100)
  end
  for weapon in wml.child_range(cfg, "attack") do
    local blows = ("%dx%d"):format(weapon.damage, weapon.number)
    parts[#parts + 1] = table.concat({ weapon.range, weapon.type, blows, weapon.parry, ids(weapon, "specials") }, " ")
  end
  std_print("@line " .. table.concat(parts, "|"))
end
