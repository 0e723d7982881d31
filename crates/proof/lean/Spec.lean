/-!
# The game

This file and `Theorem.lean` are all that a reader must check. Lean checks the rest.
A position is a list of heap sizes. Empty heaps stay in the list.
-/

/-! ## Who wins -/

structure Rules where
  /-- There is a move from the first position to the second. -/
  Move : List Nat → List Nat → Prop
  /-- Whether a player with no move wins. In normal play that player loses. -/
  misere : Bool

/-- The play is misère, and there is no move from `x`. -/
def Rules.AlreadyWon (game : Rules) (x : List Nat) : Prop :=
  game.misere = true ∧ ∀ y, ¬ game.Move x y

mutual
/-- The player to move loses: every move leads to a win for the other. -/
inductive Rules.Loss (game : Rules) : List Nat → Prop
  | intro {x} : ¬ game.AlreadyWon x → (∀ y, game.Move x y → Rules.Win game y) → Rules.Loss game x

/-- The player to move wins: at once, or by a move to a loss for the other. -/
inductive Rules.Win (game : Rules) : List Nat → Prop
  | already {x} : game.AlreadyWon x → Rules.Win game x
  | byMove {x y} : game.Move x y → Rules.Loss game y → Rules.Win game x
end

/-- The Grundy value: the least number that is not the `value` of an option, or 1 if already won. -/
inductive Rules.Grundy (game : Rules) : List Nat → Nat → Prop
  | already {x} : game.AlreadyWon x → Rules.Grundy game x 1
  | least {x v} (value : List Nat → Nat) : ¬ game.AlreadyWon x →
    (∀ y, game.Move x y → Rules.Grundy game y (value y)) → (∀ y, game.Move x y → value y ≠ v) →
    (∀ u < v, ∃ y, game.Move x y ∧ value y = u) → Rules.Grundy game x v

/-! ## Moore's Nim, and games like it -/

/-- `Take amount j x y`: `y` is `x` with exactly `j` heaps lowered, each by some `amount`. -/
inductive Take (amount : Nat → Prop) : Nat → List Nat → List Nat → Prop
  | nil : Take amount 0 [] []
  | keep {j a x y} : Take amount j x y → Take amount j (a :: x) (a :: y)
  | lower {j a b x y} : b < a → amount (a - b) → Take amount j x y → Take amount (j + 1) (a :: x) (b :: y)

structure Game where
  /-- The numbers of heaps that one move may lower. -/
  touch : Nat → Prop
  /-- Whether a move may also lower every heap that is not empty. -/
  touchAll : Bool := false
  /-- The numbers of counters that a move may take from one heap. -/
  take : Nat → Prop
  misere : Bool

def Game.Move (game : Game) (x y : List Nat) : Prop :=
  ∃ j, 0 < j ∧ (game.touch j ∨ game.touchAll = true ∧ j = x.countP (0 < ·)) ∧ Take game.take j x y

def Game.rules (game : Game) : Rules := ⟨game.Move, game.misere⟩
abbrev Game.Loss (game : Game) := game.rules.Loss
abbrev Game.Grundy (game : Game) := game.rules.Grundy

/-! ## Labelled heaps -/

/-- The amounts that a pattern may take from one heap. -/
inductive Entry | between (least most : Nat) | atLeast (least : Nat)

def Entry.Has : Entry → Nat → Prop
  | between least most, amount => least ≤ amount ∧ amount ≤ most
  | atLeast least, amount => least ≤ amount

/-- `Follows pattern x y`: `y` is `x` with each heap less by an amount of its own entry. -/
inductive Follows : List Entry → List Nat → List Nat → Prop
  | nil : Follows [] [] []
  | cons {entry pattern a b x y} :
    b ≤ a → Entry.Has entry (a - b) → Follows pattern x y → Follows (entry :: pattern) (a :: x) (b :: y)

/-- A move follows one of the patterns, and takes at least one counter. -/
def labelled (patterns : List (List Entry)) (misere : Bool) : Rules :=
  ⟨fun x y => y ≠ x ∧ ∃ pattern ∈ patterns, Follows pattern x y, misere⟩

/-! ## What formulas speak of -/

/-- Unless the heaps are labelled, a formula is stated for heaps in ascending order. -/
abbrev Ascending (x : List Nat) : Prop := x.Pairwise (· ≤ ·)

/-- The heaps as integers, so that a formula may subtract. -/
def heaps (x : List Nat) : List Int := x.map Int.ofNat

/-- The gaps: `g[0] = x[0]`, and `g[i] = x[i] - x[i-1]`. -/
def gaps (x : List Nat) : List Int := List.zipWith (· - ·) (heaps x) (0 :: heaps x)

/-- The nim-sum of two numbers that are not negative. -/
def nimSum (a b : Int) : Int := (a.toNat ^^^ b.toNat : Nat)
