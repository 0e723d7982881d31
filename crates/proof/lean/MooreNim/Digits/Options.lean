import MooreNim.Digits.Rules
import MooreNim.Moves

/-!
# The automaton of a position's options, one heap at a time

A set of numbers of heaps is the bits of one number, `counts`.
-/

namespace Digits

open List

/-- Lowering one of these `counts` of the heaps from `i` on can lead to a `target`. -/
def Lowers (amount : Nat → Prop) (target : List Nat → Prop) (i counts : Nat) (x : List Nat) : Prop :=
  ∃ j y, counts.testBit j = true ∧ Take amount j (x.drop i) y ∧ target (x.take i ++ y)

/-- Heap `t` has lost `taken` counters. It can lose the rest of an `amount`, and so lead to a `target`. -/
def Falls (amount : Nat → Prop) (target : List Nat → Prop) (t taken : Nat) (x : List Nat) : Prop :=
  ∃ rest ≤ x.getD t 0, 0 < taken + rest ∧ amount (taken + rest) ∧ target (x.set t (x.getD t 0 - rest))

variable {n i t taken counts : Nat} {amount : Nat → Prop} {domain target : List Nat → Prop}
  {A B C : Automaton} {x y : List Nat} {game : Game}

theorem falls_iff : Falls amount target t taken x ↔
    (0 < taken ∧ amount taken) ∧ target x ∨ LessOne t (Falls amount target t (taken + 1)) x := by
  have lower (positive : 0 < x.getD t 0) : (x.set t (x.getD t 0 - 1)).getD t 0 = x.getD t 0 - 1 := by grind
  constructor
  · rintro ⟨_ | rest, enough, some, allowed, reached⟩
    · exact .inl ⟨⟨some, allowed⟩, set_getD (x := x) ▸ reached⟩
    refine .inr ⟨by omega, rest, ?_⟩
    rw [lower (by omega), set_set, Nat.sub_sub, Nat.add_assoc, Nat.add_comm 1]
    exact ⟨by omega, some, allowed, reached⟩
  · rintro (⟨⟨some, allowed⟩, reached⟩ | ⟨positive, rest, falls⟩)
    · exact ⟨0, by omega, some, allowed, by rwa [Nat.sub_zero, set_getD]⟩
    rw [lower positive, set_set, Nat.sub_sub, Nat.add_assoc] at falls
    exact ⟨1 + rest, by omega, falls.2⟩

theorem take_set_append (real : i < x.length) (b : Nat) (y : List Nat) :
    (x.set i b).take (i + 1) ++ y = x.take i ++ b :: y := by
  rw [take_succ_eq_append_getElem (by simpa), take_set_of_le (Nat.le_refl _)]; simp

theorem lowers_iff (real : i < x.length) : Lowers amount target i counts x ↔
    Lowers amount target (i + 1) (counts % 2 ^ (x.length - i)) x ∨
      Falls amount (Lowers amount target (i + 1) (counts / 2)) i 0 x := by
  have here : x.getD i 0 = x[i] := by simp [real]
  have kept (y) : x.take (i + 1) ++ y = x.take i ++ x[i] :: y := by rw [← take_set_append real, set_getElem_self]
  simp only [Lowers, Falls, here, take_set_append real, kept, drop_set_of_lt (Nat.lt_succ_self i), Nat.zero_add,
    Nat.testBit_div_two, Nat.testBit_mod_two_pow, Bool.and_eq_true, decide_eq_true_eq]
  rw [drop_eq_getElem_cons real]
  generalize x[i] = a
  constructor
  · rintro ⟨j, _, allowed, take, reached⟩
    cases take with
    | keep take => exact .inl ⟨j, _, ⟨by have := take.count_le; grind, allowed⟩, take, reached⟩
    | @lower j _ b _ y less fits take =>
      exact .inr ⟨a - b, by omega, by omega, fits, j, y, allowed, take, by rwa [Nat.sub_sub_self (by omega)]⟩
  · rintro (⟨j, _, ⟨_, allowed⟩, take, reached⟩ | ⟨rest, enough, some, fits, j, _, allowed, take, reached⟩)
    · exact ⟨j, _, allowed, take.keep, reached⟩
    · exact ⟨j + 1, _, allowed, take.lower (by omega) (by rwa [Nat.sub_sub_self enough]), reached⟩

theorem take_zero : Take amount 0 x y ↔ y = x := by
  induction x generalizing y with
  | nil => exact ⟨fun | .nil => rfl, fun same => by rw [same]; exact .nil⟩
  | cons a x ih => exact ⟨fun | .keep take => by rw [ih.1 take], fun same => same ▸ (ih.2 rfl).keep⟩

namespace Reads

theorem granted {condition : Prop} (reads : Reads n domain B target) (holds : condition) :
    Reads n domain B fun x => condition ∧ target x := by simpa [holds] using reads

theorem barred {condition : Prop} (fails : ¬ condition) : Reads n domain nothing fun x => condition ∧ target x := by
  simp [Reads, fails]

theorem lowers_never : Reads n domain nothing (Lowers amount target i 0) := by simp [Reads, Lowers]

theorem lowers_none (reads : Reads n domain B target) : Reads n domain B (Lowers amount target i 1) := by
  simpa [Reads, Lowers, Nat.testBit_one_eq_true_iff_self_eq_zero, take_zero] using reads

/-- The heap `i` is kept, or it falls. -/
theorem lowers {kept fewer} (keeps : Reads n domain A (Lowers amount target (i + 1) kept))
    (falls : Reads n domain B (Falls amount (Lowers amount target (i + 1) fewer) i 0))
    (defines : Defines n n C [B, A] (.or (.atom 2) (.atom 1)))
    (fits : i < n ∧ kept = counts % 2 ^ (n - i) ∧ fewer = counts / 2) :
    Reads n domain C (Lowers amount target i counts) := by
  rintro x rfl inside
  obtain ⟨real, rfl, rfl⟩ := fits
  simp [defines x rfl, lowers_iff real, keeps x rfl inside, falls x rfl inside]

/-- The same in one step with the first counter, if the heaps need no order. -/
theorem lowers_anywhere {kept fewer} (keeps : Reads n Anywhere A (Lowers amount target (i + 1) kept))
    (falls : Reads n Anywhere B (Falls amount (Lowers amount target (i + 1) fewer) i 1))
    (defines : Defines n i C [B, A] (.or (.atom 2) (.atom 0)))
    (fits : i < n ∧ kept = counts % 2 ^ (n - i) ∧ fewer = counts / 2) :
    Reads n Anywhere C (Lowers amount target i counts) := by
  rintro x rfl _
  obtain ⟨real, rfl, rfl⟩ := fits
  rw [defines x rfl, lowers_iff real, falls_iff]
  simp [keeps x rfl trivial, LessOne, falls (x.set i _) length_set trivial]

/-- The largest amount has been taken. -/
theorem falls_last (reads : Reads n domain B target) (largest : 0 < taken ∧ amount taken ∧ ∀ a, amount a → a ≤ taken) :
    Reads n domain B (Falls amount target t taken) := by
  intro x length inside
  rw [reads x length inside, falls_iff, and_iff_right ⟨largest.1, largest.2.1⟩]
  exact ⟨.inl, (·.elim id fun ⟨_, _, _, _, allowed, _⟩ => by have := largest.2.2 _ allowed; omega)⟩

/-- If any further amount is allowed, a heap that is falling may stop, or fall further. -/
theorem falls_freely (reads : Reads n Anywhere B target) (defines : Defines n t C [C, B] (.or (.atom 2) (.atom 0)))
    (free : 0 < taken ∧ ∀ a, taken ≤ a → amount a) : Reads n Anywhere C (Falls amount target t taken) := by
  intro x length _
  have same : Falls amount target t (taken + 1) = Falls amount target t taken := by
    funext x; simp only [Falls]; grind
  induction size : x.getD t 0 using Nat.strongRecOn generalizing x with | ind _ ih =>
  rw [defines x length, falls_iff, same]
  exact or_congr ((reads x length trivial).trans (by simp [free.1, free.2]))
    (and_congr_right fun _ => ih _ (by grind) _ (by simpa) trivial rfl)

end Reads

/-- Some move leads to a `target`. A move of all heaps counts if it lowers fewer than `bound`. -/
def MovesBelow (game : Game) (target : List Nat → Prop) (bound : Nat) (x : List Nat) : Prop :=
  ∃ j y, 0 < j ∧ (game.touch j ∨ j < bound ∧ j = x.countP (0 < ·)) ∧ Take game.take j x y ∧ target y

namespace Reads

theorem touches (reads : Reads n domain A (Lowers game.take target 0 counts))
    (same : ∀ j ≤ n, (counts.testBit j = true ↔ 0 < j ∧ game.touch j)) :
    Reads n domain A (MovesBelow game target 1) := by
  rintro x rfl inside
  refine (reads x rfl inside).trans (exists₂_congr fun j y => ?_)
  have := fun take : Take game.take j x y => same j take.count_le
  grind

theorem touches_all {j} (fewer : Reads n domain A (MovesBelow game target j))
    (lowers : Reads n domain B (Lowers game.take target 0 counts))
    {D} (occupied : Reads n domain D (Rule.occupied n j).At)
    (defines : Defines n n C [A, B, D] (.or (.atom 1) (.and (.atom 2) (.atom 3))))
    (fits : 0 < j ∧ counts = 2 ^ j) : Reads n domain C (MovesBelow game target (j + 1)) := by
  rintro x rfl inside
  simp [defines x rfl, fewer x rfl inside, lowers x rfl inside, occupied x rfl inside,
    Rule.at_occupied (Nat.le_refl x.length), MovesBelow, Lowers, fits.2, Nat.testBit_two_pow]
  grind

theorem moves {bound} (reads : Reads n domain A (MovesBelow game target bound))
    (fits : bound = if game.touchAll then n + 1 else 1) :
    Reads n domain A fun x => ∃ y, game.Move x y ∧ target y := by
  rintro x rfl inside
  have := countP_le_length (p := (0 < ·)) (l := x)
  simp only [reads x rfl inside, MovesBelow, Game.Move]
  grind

end Reads

end Digits
