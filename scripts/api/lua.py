"""Writes the LuaJIT module."""

from model import NOTICE, Node, declare_in_c, exported_functions, items

MODULE = """\
-- {notice}
-- Throng for LuaJIT. docs/api.md describes each name, and docs/languages.md how to use this module.
local ffi = require("ffi")

ffi.cdef([[
{declarations}
]])

local constants = {{
{constants}
}}

local function release(version)
    return ("%d.%d"):format(math.floor(version / 1000000), math.floor(version / 1000) % 1000)
end

-- Opens the shared library, at `path` or else where the system looks. Returns the API, by its C names less the prefix.
local function load(path)
    local opened, library = pcall(ffi.load, path or "throng")
    if not opened then
        error(library .. "\\nGive load the path of Throng's shared library, or put it where the system looks.", 2)
    end
    local theirs, ours = release(library.throng_version()), release(constants.VERSION)
    if theirs ~= ours then
        error(("%s is release %s, but this throng.lua is for %s"):format(path or "Throng's library", theirs, ours), 2)
    end

    -- A name is looked up when it is first used, since a build may leave out whole features.
    local function find(api, name)
        local value = constants[name]
        if value == nil then
            local c_name = (name == name:upper() and "THRONG_" or "throng_") .. name
            local is_type, c_type = pcall(ffi.typeof, c_name)
            value = is_type and c_type or library[c_name]
        end
        api[name] = value
        return value
    end
    return setmetatable({{}}, {{__index = find}})
end

return {{load = load}}
"""


def declare_type(item: Node) -> str:
    name = item["name"]
    match item["kind"]:
        case "struct":
            fields = "".join(f"    {declare_in_c(field['type'], field['name'])};\n" for field in item["fields"])
            return f"struct {name} {{\n{fields}}};"
        case "enum":
            # As a plain int it reaches Lua as a number. An enum would be a boxed value, which is no use as a key.
            values = "".join(f"    {value['name']} = {value['value']},\n" for value in item["values"])
            return f"typedef int {name};\nenum {{\n{values}}};"
        case _:
            return f"typedef {declare_in_c(item['type'], name)};"


def literal(constant: Node) -> str:
    """Lua's numbers are exact up to 2^53."""
    return f"{constant['value']}{'LL' if abs(constant['value']) > 1 << 53 else ''}"


def write(api: Node) -> str:
    types = [f"typedef struct {item['name']} {item['name']};" for item in items(api, "struct", "opaque")]
    types += [declare_type(item) for item in items(api, "struct", "enum", "alias")]
    functions = [declare_in_c(function, function["name"]) + ";" for function in exported_functions(api)]
    constants = (f"    {each['name'].removeprefix('THRONG_')} = {literal(each)}," for each in items(api, "constant"))
    return MODULE.format(notice=NOTICE, declarations="\n".join(types + functions), constants="\n".join(constants))
