-- Plays one side of a match by the plans that bench/matches.mjs writes into this add-on's folder.
local FOLDER = "~add-ons/skirmish/"
local match = wesnoth.dofile(FOLDER .. "match_input.lua")
local ours, theirs = match.side, 3 - match.side
local plans_asked = 0

local function next_plan()
  plans_asked = plans_asked + 1
  std_print("@plan " .. plans_asked)
  local file = FOLDER .. "plan" .. plans_asked .. ".lua"
  while not filesystem.have_file(file) do
    wesnoth.interface.delay(1)
  end
  return wesnoth.dofile(file)
end

local function leader_of(side)
  return wesnoth.units.find_on_map({ side = side, canrecruit = true })[1]
end

local function enemies_in_sight()
  return #wesnoth.units.find_on_map({ side = theirs, wml.tag.filter_vision({ side = ours }) })
end

local function command(name, fields)
  wesnoth.wml_actions.do_command({ { name, fields } })
end

local function walk(unit, goal)
  local path, cost = wesnoth.paths.find_path(unit, goal.x, goal.y, { viewing_side = ours })
  if #path == 0 or cost > unit.moves then
    error("a unit cannot reach " .. goal.x .. "," .. goal.y)
  end
  local columns, rows = {}, {}
  for index, hex in ipairs(path) do
    columns[index], rows[index] = hex[1], hex[2]
  end
  command("move", { x = table.concat(columns, ","), y = table.concat(rows, ","), skip_sighted = "all" })
end

local function attack(unit, step)
  local _, _, _, reply = wesnoth.simulate_combat(unit, step.weapon, wesnoth.units.get(step.target))
  local source, destination = wml.tag.source({ x = unit.x, y = unit.y }), wml.tag.destination(step.target)
  command("attack", { weapon = step.weapon - 1, defender_weapon = reply.attack_num, source, destination })
end

-- Says whether the plan was carried out to its end. A fight or a newly seen enemy calls for a new one.
local function carry_out(plan)
  local seen = enemies_in_sight()
  for _, step in ipairs(plan) do
    if step.recruit then
      local leader = leader_of(ours)
      command("recruit", { type = step.recruit, x = step.via.x, y = step.via.y, wml.tag.from({ x = leader.x, y = leader.y }) })
    else
      -- A unit's hex is never taken by another before it has left, so `from` still names it.
      local unit = wesnoth.units.get(step.from)
      if step.from.x ~= step.via.x or step.from.y ~= step.via.y then
        walk(unit, step.via)
      end
      if enemies_in_sight() > seen then
        return false
      elseif step.weapon then
        attack(unit, step)
        return false
      end
    end
  end
  return true
end

local function wealth(side)
  local gold = wesnoth.sides[side].gold + 5 * wesnoth.sides[side].total_income
  for _, unit in ipairs(wesnoth.units.find_on_map({ side = side })) do
    gold = gold + unit.cost
  end
  return gold
end

local function report()
  local has_won = leader_of(ours) and (not leader_of(theirs) or wealth(ours) > wealth(theirs))
  std_print("@" .. (has_won and "won" or "lost") .. " " .. wesnoth.current.turn)
end

local function play_turn()
  repeat
    local is_done = carry_out(next_plan())
  until is_done or not (leader_of(ours) and leader_of(theirs))
  -- The game's AI plays on after this, so it is left nothing to move or to strike with.
  for _, unit in ipairs(wesnoth.units.find_on_map({ side = ours })) do
    unit.status.not_moved = unit.resting and unit.moves == unit.max_moves
    unit.moves, unit.attacks_left = 0, 0
  end
end

wesnoth.game_events.add_repeating("side turn", function()
  for side in wesnoth.sides.iter() do
    side.fog, side.shroud = match.fog, false
  end
  if wesnoth.current.turn > match.turns then
    report()
  end
end)
wesnoth.game_events.add_repeating("scenario_end", report)
wesnoth.game_events.add_repeating("ai turn", function()
  if wesnoth.current.side == ours then
    local is_played, fault = pcall(play_turn)
    if not is_played then
      std_print("@error " .. tostring(fault))
    end
  end
end)
