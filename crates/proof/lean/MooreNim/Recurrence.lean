import MooreNim.Words

/-!
# A rule that obeys the recurrence is right

A rule gives each list of gaps a *code*. It obeys the recurrence at a position if its code there
follows from its own codes at the options. Induction on the total does the rest.
-/

open List

/-- The code for a number of heaps that the rule does not cover. -/
abbrev Code.unread : Nat := 0
/-- The code of a position outside the region. -/
abbrev Code.outside : Nat := 1
/-- The code of a loss. From here on, a code says something about the game. -/
abbrev Code.loss : Nat := 2
/-- The code of a win. -/
abbrev Code.win : Nat := 3

/-- A condition on a position's code, and on the set of its options' codes. Sets are bits. -/
structure Recurrence where
  /-- The codes of options that matter. -/
  watched : Nat
  holds : (code seen : Nat) → Bool

/-- No option is outside the region. A loss has no move to a loss, and in misère play has a move. -/
def Recurrence.outcomes (misere : Bool) : Recurrence where
  watched := bif misere then 0b1110 else 0b0110
  holds code seen := !seen.testBit Code.outside &&
    (code == Code.loss) == (!seen.testBit Code.loss && (!misere || seen.testBit Code.win))

namespace Game

variable (game : Game)

/-- The position with the gaps `g` has an option with this code. -/
def Sees (rule : List Nat → Nat) (g : List Nat) (code : Nat) : Prop :=
  ∃ z, game.Reaches (heapsAbove 0 g) z ∧ rule (gapsAbove 0 z) = code

/-- The rule obeys the recurrence at the gaps `g`, if it says anything there. -/
def Obeys (recurrence : Recurrence) (rule : List Nat → Nat) (g : List Nat) : Prop :=
  Code.loss ≤ rule g → ∃ seen : Nat, recurrence.holds (rule g) seen = true ∧
    ∀ code, seen.testBit code = true ↔ recurrence.watched.testBit code = true ∧ game.Sees rule g code

variable {game}

theorem Obeys.congr {recurrence rule rule' g g'} (obeys : game.Obeys recurrence rule g)
    (here : rule' g' = rule g) (options : ∀ code, game.Sees rule' g' code ↔ game.Sees rule g code) :
    game.Obeys recurrence rule' g' := by
  simpa only [Obeys, here, options] using obeys

open Classical in
/-- A rule for outcomes that obeys the recurrence on `n` heaps gives the losses of its region. -/
theorem loss_iff_of_obeys {n : Nat} {rule : List Nat → Nat} {region losing : List Nat → Prop}
    (codes : ∀ x, Ascending x → x.length = n → rule (gapsAbove 0 x) =
      if region x then if losing x then Code.loss else Code.win else Code.outside)
    (obeys : ∀ g, g.length = n → game.Obeys (.outcomes game.misere) rule g) (x : List Nat) :
    Ascending x → x.length = n → region x → (game.Loss x ↔ losing x) := by
  induction x using total_induction with | step x ih =>
  intro ascending length inside
  have here := codes x ascending length
  rw [if_pos inside] at here
  obtain ⟨seen, holds, sees⟩ := obeys (gapsAbove 0 x) (by simpa) (by rw [here]; split <;> decide)
  simp only [Sees, heapsAbove_gapsAbove ascending.with_floor] at sees
  have option z (reaches : game.Reaches x z) :=
    And.intro (codes z reaches.1 (reaches.length_eq.trans length))
      (ih z reaches.sum_lt reaches.1 (reaches.length_eq.trans length))
  have watched : (Recurrence.outcomes game.misere).watched.testBit Code.outside = true ∧
      (Recurrence.outcomes game.misere).watched.testBit Code.loss = true ∧
      (Recurrence.outcomes game.misere).watched.testBit Code.win = game.misere := by
    cases game.misere <;> decide
  have seesOutside := sees Code.outside
  have seesLoss := sees Code.loss
  have seesWin := sees Code.win
  simp only [watched, true_and] at seesOutside seesLoss seesWin
  simp only [Recurrence.outcomes, here] at holds
  clear sees watched codes obeys ih here
  rw [loss_iff_reaches]
  grind

end Game
