import MooreNim.Digits.Options
import MooreNim.Exchange

/-!
# Moves that keep the heaps in ascending order

With a cap, an automaton knows only ascending heaps. So a heap falls by one counter at a time, and
changes places with the one before it whenever the two are equal.
-/

namespace Digits

open List

variable {n i t taken counts : Nat} {amount : Nat → Prop} {target : List Nat → Prop}
  {A B C : Automaton} {x y : List Nat} {game : Game}

theorem ascending_iff : Ascending x ↔ ∀ t < x.length - 1, x.getD t 0 ≤ x.getD (t + 1) 0 := by
  rw [Ascending, pairwise_iff_getElem]
  refine ⟨fun ascending t _ => by have := ascending t (t + 1); grind, fun steps i j _ real less => ?_⟩
  induction j with
  | zero => omega
  | succ j ih => have := steps j; grind

theorem Reads.ascending (reads : Reads n Anywhere A (Rule.ascending (n - 1)).At) : Reads n Anywhere A Ascending :=
  fun x length _ => by rw [reads x length trivial, Rule.at_ascending, ascending_iff, length]

/-- It does not matter which of two equal heaps is changed, among those up to `i`. -/
def Symmetric (i : Nat) (target : List Nat → Prop) : Prop := ∀ (x : List Nat) (t b : Nat), t < i → t + 1 < x.length →
  x.getD t 0 = x.getD (t + 1) 0 → (target (x.set (t + 1) b) ↔ target (x.set t b))

theorem symmetric_lowers (target : List Nat → Prop) :
    Symmetric i (Lowers amount (fun y => target (sorted y)) (i + 1) counts) := by
  have exchange (x : List Nat) (t b) (real : t + 1 < x.length) (equal : x.getD t 0 = x.getD (t + 1) 0) :
      x.set (t + 1) b ~ x.set t b := by
    induction t generalizing x with
    | zero => match x, real with | _ :: _ :: _, _ => cases equal; exact .swap ..
    | succ t ih => match x, real with | a :: x, real => exact (ih x (by simpa using real) equal).cons a
  intro x t b less real equal
  have same (y) := sorted_eq (sorted_ascending _) <| (sorted_perm _).trans <|
    (exchange (x.take (i + 1)) t b (by grind) (by grind)).append_right y
  simp only [Lowers, drop_set_of_lt (show t + 1 < i + 1 by omega), drop_set_of_lt (show t < i + 1 by omega),
    take_set, same]

namespace Reads

theorem falls_apart (stop : Reads n Ascending A fun x => (0 < taken ∧ amount taken) ∧ target x)
    (further : Reads n Ascending B (Falls amount target t (taken + 1))) (length : x.length = n)
    (ascending : Ascending x) (apart : 0 < t → x.getD (t - 1) 0 < x.getD t 0) :
    A.Accepts x ∨ LessOne t B.Accepts x ↔ Falls amount target t taken x := by
  have still : Ascending (x.set t (x.getD t 0 - 1)) := by
    rw [ascending_iff] at ascending ⊢
    intro u real
    have := ascending u (by simpa using real)
    simp only [getD_set]
    grind
  rw [falls_iff, stop x length ascending, LessOne, further _ (by simpa) still, LessOne]

/-- The smallest heap passes no other. -/
theorem falls_first {D} (order : Reads n Anywhere D Ascending)
    (stop : Reads n Ascending A fun x => (0 < taken ∧ amount taken) ∧ target x)
    (further : Reads n Ascending B (Falls amount target 0 (taken + 1)))
    (defines : Defines n 0 C [B, A, D] (.and (.atom 3) (.or (.atom 2) (.atom 0)))) :
    Reads n Ascending C (Falls amount target 0 taken) := by
  intro x length ascending
  simp [defines x length, order x length trivial, ascending, stop.falls_apart further length ascending nofun]

theorem falls_later {D E F} (order : Reads n Anywhere D Ascending)
    (stop : Reads n Ascending A fun x => (0 < taken ∧ amount taken) ∧ target x)
    (further : Reads n Ascending B (Falls amount target (t + 1) (taken + 1)))
    (tie : Reads n Anywhere E (Rule.tie t).At) (passed : Reads n Ascending F (Falls amount target t taken))
    (symmetric : Symmetric i target)
    (defines : Defines n (t + 1) C [B, A, D, E, F]
      (.and (.atom 3) (.or (.and (.atom 4) (.atom 5)) (.and (.not (.atom 4)) (.or (.atom 2) (.atom 0))))))
    (fits : t < i ∧ i < n) : Reads n Ascending C (Falls amount target (t + 1) taken) := by
  intro x length ascending
  have tie : E.Accepts x ↔ x.getD (t + 1) 0 ≤ x.getD t 0 := by simpa [Rule.At, Rule.tie] using tie x length trivial
  have inOrder := ascending_iff.1 ascending t (by omega)
  simp only [defines x length, Boolean.Holds, probe, getD_cons_succ, getD_cons_zero, order x length trivial,
    ascending, true_and, tie]
  by_cases equal : x.getD (t + 1) 0 ≤ x.getD t 0
  · have same := Nat.le_antisymm inOrder equal
    simp only [equal, true_and, not_true, false_and, or_false, passed x length ascending, Falls,
      symmetric x t _ fits.1 (by omega) same]
    rw [same]
  · simp only [equal, false_and, false_or, not_false_iff, true_and]
    exact stop.falls_apart further length ascending fun _ => Nat.lt_of_not_le equal

end Reads

/-! ## With one counter a heap, each option can be had by a move that keeps the order -/

theorem take_sum {j} (take : Take (· ≤ 1) j x y) : y.sum + j = x.sum := by
  induction take <;> simp <;> omega

theorem take_of_bounds (length : y.length = x.length)
    (bounds : ∀ i, y.getD i 0 ≤ x.getD i 0 ∧ x.getD i 0 ≤ y.getD i 0 + 1) : ∃ j, Take (· ≤ 1) j x y := by
  induction x generalizing y with
  | nil => exact ⟨0, take_zero.2 (eq_nil_of_length_eq_zero length)⟩
  | cons a x ih =>
    obtain _ | ⟨b, y⟩ := y
    · cases length
    obtain ⟨j, take⟩ := @ih y (by simpa using length) fun i => bounds (i + 1)
    have first : b ≤ a ∧ a ≤ b + 1 := bounds 0
    by_cases same : b = a
    · exact ⟨j, same ▸ take.keep⟩
    · exact ⟨j + 1, take.lower (by omega) (by omega)⟩

theorem move_sorted (one : game.take = (· ≤ 1)) (ascending : Ascending x) (move : game.Move x y) :
    game.Move x (sorted y) := by
  rw [Game.Move, one] at move ⊢
  obtain ⟨j, positive, allowed, take⟩ := move
  obtain ⟨k, inOrder⟩ := take_of_bounds ((sorted_perm y).length_eq.trans take.length_eq)
    (take.heap_bounds ascending (sorted_ascending y) (sorted_perm y))
  obtain rfl : k = j := by have := take_sum take; have := take_sum inOrder; have := (sorted_perm y).sum_nat; omega
  exact ⟨k, positive, allowed, inOrder⟩

end Digits
