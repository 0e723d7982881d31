import Spec

/-! # First facts about moves: they lower the total, and the order of the heaps does not matter -/

open List

variable {game : Game} {amount : Nat → Prop} {j : Nat} {x x' y z : List Nat}

/-- The same heaps in ascending order. -/
def sorted (x : List Nat) : List Nat := x.mergeSort (· ≤ ·)

theorem sorted_perm (x : List Nat) : sorted x ~ x := mergeSort_perm _ _

theorem sorted_ascending (x : List Nat) : Ascending (sorted x) := by
  simpa [sorted] using
    pairwise_mergeSort (le := fun a b : Nat => a ≤ b) (by simp; omega) (by simp; omega) x

theorem Ascending.eq_of_perm (hx : Ascending x) (hy : Ascending y) (same : x ~ y) : x = y :=
  same.eq_of_pairwise (fun _ _ _ _ => Nat.le_antisymm) hx hy

theorem sorted_eq (ascending : Ascending z) (same : z ~ y) : sorted y = z :=
  (sorted_ascending y).eq_of_perm ascending ((sorted_perm y).trans same.symm)

theorem Take.length_eq (take : Take amount j x y) : y.length = x.length := by
  induction take <;> simp [*]

theorem Take.count_le (take : Take amount j x y) : j ≤ x.length := by
  induction take <;> simp <;> omega

theorem Take.sum_lt_iff (take : Take amount j x y) : y.sum ≤ x.sum ∧ (y.sum < x.sum ↔ 0 < j) := by
  induction take <;> grind

theorem Take.reorder (same : x ~ x') (take : Take amount j x y) : ∃ y', y ~ y' ∧ Take amount j x' y' := by
  induction same generalizing j y with
  | nil => exact ⟨y, .rfl, take⟩
  | cons _ _ ih =>
    cases take with
    | keep rest =>
      obtain ⟨_, same, rest⟩ := ih rest
      exact ⟨_, same.cons _, rest.keep⟩
    | lower less capped rest =>
      obtain ⟨_, same, rest⟩ := ih rest
      exact ⟨_, same.cons _, rest.lower less capped⟩
  | swap =>
    cases take with
    | keep rest =>
      cases rest with
      | keep rest => exact ⟨_, .swap .., rest.keep.keep⟩
      | lower less capped rest => exact ⟨_, .swap .., rest.keep.lower less capped⟩
    | lower less capped rest =>
      cases rest with
      | keep rest => exact ⟨_, .swap .., (rest.lower less capped).keep⟩
      | lower less' capped' rest => exact ⟨_, .swap .., (rest.lower less capped).lower less' capped'⟩
  | trans _ _ first second =>
    obtain ⟨_, same, take⟩ := first take
    obtain ⟨_, same', take⟩ := second take
    exact ⟨_, same.trans same', take⟩

namespace Game

theorem Move.sum_lt : game.Move x y → y.sum < x.sum
  | ⟨_, positive, _, take⟩ => take.sum_lt_iff.2.2 positive

theorem Move.reorder (same : x ~ x') : game.Move x y → ∃ y', y ~ y' ∧ game.Move x' y'
  | ⟨j, positive, allowed, take⟩ =>
    have ⟨y', moved, take⟩ := take.reorder same
    ⟨y', moved, j, positive, same.countP_eq _ ▸ allowed, take⟩

/-- Some move from `x` leaves the heaps `z`, once they are sorted. -/
def Reaches (game : Game) (x z : List Nat) : Prop := Ascending z ∧ ∃ y, game.Move x y ∧ z ~ y

theorem Move.reaches (move : game.Move x y) : game.Reaches x (sorted y) :=
  ⟨sorted_ascending y, y, move, sorted_perm y⟩

theorem Reaches.length_eq : game.Reaches x z → z.length = x.length
  | ⟨_, _, ⟨_, _, _, take⟩, same⟩ => same.length_eq.trans take.length_eq

theorem Reaches.sum_lt : game.Reaches x z → z.sum < x.sum
  | ⟨_, _, move, same⟩ => same.sum_nat ▸ move.sum_lt

end Game

/-- Induction on the total. -/
theorem total_induction {motive : List Nat → Prop}
    (step : ∀ x, (∀ y, y.sum < x.sum → motive y) → motive x) (x : List Nat) : motive x :=
  step x fun y _ => total_induction step y
termination_by x.sum

namespace Rules

/-- Every move lowers the total, and keeps the number of heaps. -/
class Lowering (rules : Rules) : Prop where
  sum_lt {x y : List Nat} : rules.Move x y → y.sum < x.sum
  length_eq {x y : List Nat} : rules.Move x y → y.length = x.length

/-- The moves do not depend on the order of the heaps. -/
def Unlabelled (rules : Rules) : Prop :=
  ∀ {x x' y}, x ~ x' → rules.Move x y → ∃ y', y ~ y' ∧ rules.Move x' y'

variable {rules : Rules}

theorem Unlabelled.alreadyWon (unlabelled : rules.Unlabelled) (same : x ~ x') :
    rules.AlreadyWon x' → rules.AlreadyWon x :=
  And.imp_right fun stuck _ move => (unlabelled same move).elim fun y found => stuck y found.2

variable [rules.Lowering]

/-- Every position is a win or a loss, and none is both. -/
theorem win_iff (x : List Nat) : rules.Win x ↔ ¬ rules.Loss x := by
  induction x using total_induction with | step x ih =>
  constructor
  · rintro (won | ⟨move, loss⟩) ⟨notWon, wins⟩
    · exact notWon won
    · exact (ih _ (Lowering.sum_lt move)).1 (wins _ move) loss
  · refine fun notLoss => Classical.byContradiction fun notWin => notLoss ⟨?_, fun y move => ?_⟩
    · exact fun won => notWin (.already won)
    · exact (ih y (Lowering.sum_lt move)).2 fun loss => notWin (.byMove move loss)

theorem loss_iff : rules.Loss x ↔ ¬ rules.AlreadyWon x ∧ ∀ y, rules.Move x y → ¬ rules.Loss y := by
  simp only [← win_iff]
  exact ⟨fun ⟨notWon, wins⟩ => ⟨notWon, wins⟩, fun ⟨notWon, wins⟩ => ⟨notWon, wins⟩⟩

theorem Unlabelled.loss_perm (unlabelled : rules.Unlabelled) (same : x ~ x') : rules.Loss x ↔ rules.Loss x' := by
  induction x using total_induction generalizing x' with | step x ih =>
  rw [loss_iff, loss_iff (x := x')]
  refine and_congr (not_congr ⟨unlabelled.alreadyWon same.symm, unlabelled.alreadyWon same⟩)
    ⟨fun wins y move => ?_, fun wins y move => ?_⟩
  · obtain ⟨y', same', move'⟩ := unlabelled same.symm move
    exact (not_congr (ih y' (Lowering.sum_lt move') same'.symm)).1 (wins y' move')
  · obtain ⟨y', same', move'⟩ := unlabelled same move
    exact (not_congr (ih y (Lowering.sum_lt move) same')).2 (wins y' move')

end Rules

namespace Game

instance : game.rules.Lowering := ⟨Move.sum_lt, fun ⟨_, _, _, take⟩ => take.length_eq⟩

theorem unlabelled (game : Game) : game.rules.Unlabelled := Move.reorder

/-- The order of the heaps does not matter. -/
theorem loss_perm (same : x ~ x') : game.Loss x ↔ game.Loss x' := Rules.Unlabelled.loss_perm game.unlabelled same

/-- The recurrence of the losses, on ascending heaps. -/
theorem loss_iff_reaches : game.Loss x ↔
    (game.misere = true → ∃ z, game.Reaches x z) ∧ ∀ z, game.Reaches x z → ¬ game.Loss z := by
  refine Rules.loss_iff.trans ?_
  refine and_congr ?_ ⟨?_, ?_⟩
  · simp only [Rules.AlreadyWon, rules, not_and, Classical.not_forall, Classical.not_not]
    exact imp_congr_right fun _ =>
      ⟨fun ⟨_, move⟩ => ⟨_, move.reaches⟩, fun ⟨_, _, y, move, _⟩ => ⟨y, move⟩⟩
  · exact fun wins z ⟨_, y, move, same⟩ loss => wins y move ((loss_perm same).1 loss)
  · exact fun wins y move loss => wins _ (Move.reaches move) ((loss_perm (sorted_perm y)).2 loss)

end Game
