import Spec

/-!
# Rules as they are written

A `Condition` is the syntax of a rule. Its meaning unfolds to the very proposition that
`Theorem.lean` states.
-/

/-- An operation on integers. A comparison gives 1 or 0. -/
inductive Op | add | mul | div | mod | min | max | nimSum | less | equal
  deriving BEq, ReflBEq, LawfulBEq

def Op.apply : Op → Int → Int → Int
  | .add, a, b => a + b
  | .mul, a, b => a * b
  | .div, a, b => a / b
  | .mod, a, b => a % b
  | .min, a, b => Min.min a b
  | .max, a, b => Max.max a b
  | .nimSum, a, b => _root_.nimSum a b
  | .less, a, b => if a < b then 1 else 0
  | .equal, a, b => if a = b then 1 else 0

/-- What a loop runs over. -/
inductive Items | heaps | gaps | butLast (items : Items)
  deriving BEq, ReflBEq, LawfulBEq

mutual
inductive Term
  | number (value : Int)
  | count
  | heap (i : Nat)
  | gap (i : Nat)
  /-- The heap that `later` others follow. -/
  | last (later : Nat)
  /-- The item of the innermost loop. -/
  | item
  | neg (a : Term)
  | sub (a b : Term)
  | binary (op : Op) (a b : Term)
  | choice (condition : Condition) (a b : Term)
  | sum (items : Items) (first : Nat) (body : Term)

inductive Condition
  | true
  | false
  | eq (a b : Term)
  | ne (a b : Term)
  | lt (a b : Term)
  | le (a b : Term)
  | gt (a b : Term)
  | ge (a b : Term)
  | not (a : Condition)
  | and (a b : Condition)
  | or (a b : Condition)
  | choice (condition a b : Condition)
  | all (items : Items) (first : Nat) (body : Condition)
  | any (items : Items) (first : Nat) (body : Condition)
end

def Items.pick : Items → List Int → List Int → List Int
  | .heaps, x, _ => x
  | .gaps, _, g => g
  | .butLast items, x, g => (items.pick x g).dropLast

/-- All gaps but so many at the end. -/
def Items.gapsBut : Nat → Items
  | 0 => .gaps
  | later + 1 => .butLast (gapsBut later)

/-- The items from index `first` on. A rule writes all of them as the list itself. -/
def Items.from (items : Items) (x g : List Int) : Nat → List Int
  | 0 => items.pick x g
  | first => (items.pick x g).drop first

open Classical in
mutual
noncomputable def Term.value (x g : List Int) (item : Int) : Term → Int
  | .number value => value
  | .count => x.length
  | .heap i => x[i]!
  | .gap i => g[i]!
  | .last later => x[x.length - (later + 1)]!
  | .item => item
  | .neg a => -a.value x g item
  | .sub a b => a.value x g item - b.value x g item
  | .binary op a b => op.apply (a.value x g item) (b.value x g item)
  | .choice condition a b => if condition.Holds x g item then a.value x g item else b.value x g item
  | .sum items first body => ((items.from x g first).map fun item => body.value x g item).sum

noncomputable def Condition.Holds (x g : List Int) (item : Int) : Condition → Prop
  | .true => True
  | .false => False
  | .eq a b => a.value x g item = b.value x g item
  | .ne a b => a.value x g item ≠ b.value x g item
  | .lt a b => a.value x g item < b.value x g item
  | .le a b => a.value x g item ≤ b.value x g item
  | .gt a b => a.value x g item > b.value x g item
  | .ge a b => a.value x g item ≥ b.value x g item
  | .not a => ¬ a.Holds x g item
  | .and a b => a.Holds x g item ∧ b.Holds x g item
  | .or a b => a.Holds x g item ∨ b.Holds x g item
  | .choice condition a b => if condition.Holds x g item then a.Holds x g item else b.Holds x g item
  | .all items first body => ∀ item ∈ items.from x g first, body.Holds x g item
  | .any items first body => ∃ item ∈ items.from x g first, body.Holds x g item
end

/-- The condition holds at these heaps. -/
def Condition.At (condition : Condition) (x : List Nat) : Prop := condition.Holds (heaps x) (gaps x) 0

theorem heaps_getElem! (x : List Nat) (i : Nat) : (heaps x)[i]! = (x.getD i 0 : Nat) := by
  cases found : x[i]? <;> simp [heaps, found]
