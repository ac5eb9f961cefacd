-- Uses the language server as a person would, in a copy of `project`. A failed assertion gives the status 1.

---@param what string
---@param holds fun(): boolean
local function await(what, holds)
  assert(vim.wait(20000, holds, 10), "Neovim never " .. what)
  io.stdout:write("Neovim ", what, "\n")
end

---@param word string
local function await_error(word)
  await(("shows an error at `%s` in %s"):format(word, vim.fn.expand("%:t")), function()
    local first = vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })[1]
    return first ~= nil and vim.fn.getline(first.lnum + 1):sub(first.col + 1, first.end_col) == word
  end)
end

---@param path string
---@return boolean
local function is_renamed(path)
  local text = table.concat(vim.fn.readfile(path), "\n")
  return text:find("lighten(", 1, true) ~= nil and text:find("brighten") == nil
end

for _, path in ipairs({ "glow.rts", "fill.cl" }) do
  vim.cmd.edit(path)
  await_error("missing")
end

vim.cmd.edit("sky.frag")
vim.cmd("%s/brighten/brigthen/")
await_error("brigthen")

vim.fn.search("brigthen")
vim.lsp.buf.code_action({ apply = true })
await("applies its fix", function()
  return vim.fn.search("brighten") > 0 and #vim.diagnostic.get(0) == 0
end)

vim.lsp.buf.definition()
await("jumps into the header", function()
  return vim.fn.expand("%:t") == "tone.glsl" and vim.fn.expand("<cword>") == "brighten"
    and #vim.lsp.get_clients({ bufnr = 0 }) == 1
end)

vim.lsp.buf.rename("lighten")
await("renames across three files", function()
  vim.cmd("silent wall")
  return is_renamed("lib/tone.glsl") and is_renamed("sky.frag") and is_renamed("sky.vert")
end)
