import Lean

/-!
`lake env lean --run Audit.lean` fails unless each statement has a proof that rests on Lean's three
standard axioms alone. `sorry` and `native_decide` show as further axioms. It also fails if a
definition would run as other code than the theorems are about.
-/

open Lean

def standardAxioms : List Name := [``propext, ``Quot.sound, ``Classical.choice]

def modulesUnder (folder : System.FilePath) : IO (Array Import) := do
  let sources := (← folder.walkDir).filter (·.extension == some "lean")
  return sources.map fun path =>
    { module := (path.withExtension "").components.foldl .str .anonymous }

def audit : CoreM Unit := do
  let env ← getEnv
  let mut own := #[]
  for module in env.header.moduleNames, data in env.header.moduleData do
    if module.getRoot == `Hanoi then own := own ++ data.constants
  for constant in own do
    let name := constant.name
    for used in ← collectAxioms name do
      unless standardAxioms.contains used do throwError "{name} rests on the axiom {used}"
    let isReplaced := (Compiler.getImplementedBy? env name).isSome || isExtern env name
    if isReplaced || Compiler.hasCSimpAttribute env name then
      throwError "{name} replaces an implementation"
  let statements := own.filter fun it => it.name.getPrefix == `Hanoi.Statement
  if statements.isEmpty then throwError "there are no statements"
  for statement in statements do
    unless own.any fun it => it matches .thmInfo _ && it.type.isConstOf statement.name do
      throwError "{statement.name} has no proof"
    IO.println s!"proved: {statement.name.getString!}"

def main : IO Unit := do
  initSearchPath (← findSysroot)
  unsafe enableInitializersExecution
  let env ← importModules (← modulesUnder "Hanoi") {} (loadExts := true)
  discard <| audit.toIO { fileName := "Audit.lean", fileMap := default } { env }
