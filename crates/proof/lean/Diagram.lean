/-!
# Diagrams

A theorem with no short formula gives the losses by a diagram, which reads one gap after another.
-/

/-- A node has a child for each size of its gap: some `initial` ones, then a `cycle` that repeats. -/
structure Node where
  initial : List Nat
  cycle : List Nat

def Node.child (node : Node) (gap : Nat) : Nat :=
  if gap < node.initial.length then node.initial.getD gap 0
  else node.cycle.getD ((gap - node.initial.length) % node.cycle.length) 0

/-- Follows the gaps through the levels, from the node with this index in the first. A child is the
index of a node in the next level. In the last level it is the value. -/
def follow : List (List Node) → Nat → List Int → Nat
  | level :: levels, index, gap :: g => follow levels ((level.getD index ⟨[], []⟩).child gap.toNat) g
  | _, value, _ => value
