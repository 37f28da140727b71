-- Runs inside the game. Prints the mean CPU time, in microseconds, of its prediction for each list of requests.
local input = wesnoth.dofile("~add-ons/skirmish/input.lua")

local TERRAIN_CODES = { flat = "Gg", hills = "Hh", mountains = "Mm", castle = "Ch", sand = "Dd", shallow_water = "Ww" }

---@param fighter table
---@param side integer
---@return table
local function place(fighter, side)
  local hex = { 5, 4 + side }
  local unit = wesnoth.units.create { type = fighter.unit, side = side, random_traits = false }
  unit.hitpoints = fighter.hp or unit.max_hitpoints
  wesnoth.current.map[hex] = TERRAIN_CODES[fighter.terrain or "flat"]
  unit:to_map(hex, false)
  return unit
end

---@param request table
---@return number seconds
local function time(request)
  wesnoth.wml_actions.replace_schedule { wml.tag.time { id = "t", name = "t", lawful_bonus = request.light or 0 } }
  local attacker, defender = place(request.attacker, 1), place(request.defender, 2)
  local start = os.clock()
  for _ = 1, input.repeats do
    wesnoth.simulate_combat(attacker, request.attacker.weapon, defender)
  end
  local seconds = (os.clock() - start) / input.repeats
  attacker:erase()
  defender:erase()
  return seconds
end

for _, requests in ipairs(input.lists) do
  local total = 0
  for _, request in ipairs(requests) do
    total = total + time(request)
  end
  std_print("@line " .. total / #requests * 1e6)
end
