-- Forwards every parameter of Template:Skirmish to the calculator, which reports any that it does not know.
local p = {}

-- A link has no unnamed keys, so there the two of {{Skirmish|Mage|Troll}} go by these.
local SIDES = { 'attacker', 'defender' }

-- The wiki would drop an attribute with an odd or reserved name, and with it the calculator's chance to object.
---@param name string|number
---@return string
local function attributeName(name)
  if type(name) == 'number' then
    return 'unnamed-' .. name
  end
  local plain = name:lower():gsub('[^a-z0-9]+', '-')
  local isReserved = plain:find('^mw') or plain:find('^ooui') or plain:find('^parsoid')
  return isReserved and 'x-' .. plain or plain
end

---@param text string
---@return string
local function escape(text)
  return (text:gsub('[%p%c]', function(character)
    return '&#' .. character:byte() .. ';'
  end))
end

-- mw.uri.encode leaves "_" alone, and the wiki would act on a word like __TOC__ in the link.
---@param text string
---@return string
local function encode(text)
  return (text:gsub('[^A-Za-z0-9]', function(character)
    return string.format('%%%02X', character:byte())
  end))
end

---@param frame table The call in the template, whose `app` is the address of Skirmish's index.html.
---@return string
function p.embed(frame)
  local attributes, query = {}, {}
  local args = frame:getParent().args
  for name, typed in pairs(args) do
    local key = attributeName(name)
    local value = mw.text.trim(mw.text.decode(mw.text.killMarkers(mw.text.unstripNoWiki(typed)), true))
    if value ~= '' then
      table.insert(attributes, ' data-' .. key .. '="' .. escape(value) .. '"')
      local side = SIDES[name]
      local isSide = side and (args[side] or '') == ''
      table.insert(query, (isSide and side or key) .. '=' .. encode(value))
    end
  end
  table.sort(attributes)
  table.sort(query)
  local link = '[' .. frame.args.app .. '#' .. table.concat(query, '&amp;') .. ' Open this calculator in Skirmish]'
  return '<div class="skirmish"' .. table.concat(attributes) .. '>' .. link .. '</div>'
end

return p
