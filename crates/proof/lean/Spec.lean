/-!
# The game

This file and `Theorem.lean` are all that a reader must check. Lean checks the rest.
A position is a list of heap sizes, in any order. Empty heaps stay in the list.
-/

/-- `Take amount j x y`: `y` is `x` with exactly `j` heaps lowered, each by some `amount`. -/
inductive Take (amount : Nat → Prop) : Nat → List Nat → List Nat → Prop
  | nil : Take amount 0 [] []
  | keep {j a x y} : Take amount j x y → Take amount j (a :: x) (a :: y)
  | lower {j a b x y} : b < a → amount (a - b) → Take amount j x y → Take amount (j + 1) (a :: x) (b :: y)

/-- Moore's Nim, or a game like it. -/
structure Game where
  /-- The numbers of heaps that one move may lower. -/
  touch : Nat → Prop
  /-- Whether a move may also lower every heap that is not empty. -/
  touchAll : Bool := false
  /-- The numbers of counters that a move may take from one heap. -/
  take : Nat → Prop
  /-- Whether a player with no move wins. In normal play that player loses. -/
  misere : Bool

/-- There is a move from `x` to `y`. -/
def Game.Move (game : Game) (x y : List Nat) : Prop :=
  ∃ j, 0 < j ∧ (game.touch j ∨ game.touchAll = true ∧ j = x.countP (0 < ·)) ∧ Take game.take j x y

/-- The play is misère, and there is no move from `x`. -/
def Game.AlreadyWon (game : Game) (x : List Nat) : Prop :=
  game.misere = true ∧ ∀ y, ¬ game.Move x y

mutual
/-- The player to move loses: every move leads to a win for the other. -/
inductive Game.Loss (game : Game) : List Nat → Prop
  | intro {x} : ¬ game.AlreadyWon x → (∀ y, game.Move x y → Game.Win game y) → Game.Loss game x

/-- The player to move wins: at once, or by a move to a loss for the other. -/
inductive Game.Win (game : Game) : List Nat → Prop
  | already {x} : game.AlreadyWon x → Game.Win game x
  | byMove {x y} : game.Move x y → Game.Loss game y → Game.Win game x
end

/-- The Grundy value: the least number that is not the `value` of an option, or 1 if already won. -/
inductive Game.Grundy (game : Game) : List Nat → Nat → Prop
  | already {x} : game.AlreadyWon x → Game.Grundy game x 1
  | least {x v} (value : List Nat → Nat) : ¬ game.AlreadyWon x →
    (∀ y, game.Move x y → Game.Grundy game y (value y)) → (∀ y, game.Move x y → value y ≠ v) →
    (∀ u < v, ∃ y, game.Move x y ∧ value y = u) → Game.Grundy game x v

/-- Rules are stated for heaps in ascending order. -/
abbrev Ascending (x : List Nat) : Prop := x.Pairwise (· ≤ ·)

/-- The heaps as integers, so that a rule may subtract. -/
def heaps (x : List Nat) : List Int := x.map Int.ofNat

/-- The gaps: `g[0] = x[0]`, and `g[i] = x[i] - x[i-1]`. -/
def gaps (x : List Nat) : List Int := List.zipWith (· - ·) (heaps x) (0 :: heaps x)

/-- The nim-sum of two numbers that are not negative. -/
def nimSum (a b : Int) : Int := (a.toNat ^^^ b.toNat : Nat)
