/-!
# Binary digits

A theorem with no short formula gives the losses by an automaton, which reads the digits of the heaps.
-/

namespace Digits

/-- The lowest `count` binary columns of the heaps, from the top. A column has a digit for each heap. -/
def lowColumns : (count : Nat) → List Nat → List (List Nat)
  | 0, _ => []
  | count + 1, x => lowColumns count (x.map (· / 2)) ++ [x.map (· % 2)]

/-- All the binary columns of the heaps, from the top. The first few may be all zeros. -/
def columns (x : List Nat) : List (List Nat) := lowColumns (x.sum.log2 + 1) x

/-- `columns(x, q)` of a rule: the ones of each column number a multiple of `q`. -/
def Balanced (x : List Int) (q : Nat) : Prop := ∀ column ∈ columns (x.map Int.toNat), column.sum % q = 0

/-- A table is one large number, with 20 bits for each entry. This is the entry `i`. -/
def lane (table i : Nat) : Nat := table >>> (20 * i) % 2 ^ 20

/-- A finite automaton, which reads one digit at a time. -/
structure Automaton where
  start : Nat
  /-- For each heap and each digit, the table of next states. -/
  tables : List (List Nat)
  /-- A table that is odd at the accepting states. -/
  accepting : Nat

namespace Automaton

def table (A : Automaton) (heap digit : Nat) : Nat := (A.tables.getD heap []).getD digit 0

def next (A : Automaton) (heap digit state : Nat) : Nat := lane (A.table heap digit) state

/-- Reads a column, from the last heap to the first. -/
def read (A : Automaton) (state : Nat) (column : List Nat) : Nat :=
  (List.range column.length).foldr (fun heap => A.next heap (column.getD heap 0)) state

def isAccepting (A : Automaton) (state : Nat) : Bool := (lane A.accepting state).testBit 0

/-- The columns of `x` lead to an accepting state. -/
def Accepts (A : Automaton) (x : List Nat) : Prop := A.isAccepting ((columns x).foldl A.read A.start) = true

end Automaton

/-- The automaton that accepts nothing. -/
def nothing : Automaton := ⟨0, [], 0⟩

end Digits
