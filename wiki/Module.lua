-- Forwards every parameter of Template:Skirmish to the calculator, which reports any that it does not know.
local p = {}

-- A link has no unnamed keys, so there the two of {{Skirmish|Mage|Troll}} go by these.
local SIDES = { 'attacker', 'defender' }

-- The name of the attribute for a parameter. There is none for a name that the wiki would drop or mangle.
---@param name string|number
---@return string|nil
local function attributeName(name)
  if type(name) == 'number' then
    return 'unnamed-' .. name
  end
  local plain = name:lower():gsub('[^a-z0-9]+', '-')
  local isLatin = not name:find('[\128-\255]') and plain ~= '-'
  local isReserved = plain:find('^mw') or plain:find('^ooui') or plain:find('^parsoid')
  return isLatin and not isReserved and plain or nil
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

-- The keys of a whole link, without the address before them, and safe to put in a wiki's link.
---@param link string
---@return string
local function keysOf(link)
  local keys = link:match('#(.*)') or link:match('%?(.*)') or link
  return (keys:gsub('[^A-Za-z0-9%%&=+,-]', encode))
end

---@param frame table The call in the template, whose `app` is the address of Skirmish's index.html.
---@return string
function p.embed(frame)
  local values, query, strays = {}, {}, {}
  local args = frame:getParent().args
  for name, typed in pairs(args) do
    local key = attributeName(name)
    local value = mw.text.trim(mw.text.decode(mw.text.killMarkers(mw.text.unstripNoWiki(typed)), true))
    if value ~= '' and (not key or values[key]) then
      local pair = encode(tostring(name)) .. '=' .. encode(value)
      table.insert(strays, pair)
      table.insert(query, pair)
    elseif value ~= '' then
      values[key] = value
      local side = SIDES[name]
      local isSide = side and (args[side] or '') == ''
      table.insert(query, key == 'link' and keysOf(value) or (isSide and side or key) .. '=' .. encode(value))
    end
  end
  -- A parameter that can have no attribute of its own travels in the link, so that the calculator can name it.
  if #strays > 0 then
    table.sort(strays)
    values.link = (values.link or '#') .. '&' .. table.concat(strays, '&')
  end

  local attributes = {}
  for key, value in pairs(values) do
    table.insert(attributes, ' data-' .. key .. '="' .. escape(value) .. '"')
  end
  table.sort(attributes)
  table.sort(query)
  local fragment = table.concat(query, '&'):gsub('&', '&amp;')
  local link = '[' .. frame.args.app .. '#' .. fragment .. ' Open this calculator in Skirmish]'
  return '<div class="skirmish"' .. table.concat(attributes) .. '>' .. link .. '</div>'
end

return p
