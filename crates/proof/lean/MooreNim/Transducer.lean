import MooreNim.Exchange
import MooreNim.Words

/-!
# A finite transducer from a position to its options

It reads the word of a position and writes the word of an option, which lags at most `cap` levels
behind. The heaps that are lowered keep their order, so each is written at once. Only those that are
set aside must wait until the option reaches their level. The number of heaps plays no part.
-/

open List

/-- A state of the transducer. -/
structure Control where
  /-- The heaps that are set aside and not yet written, measured from the option's level. -/
  waiting : List Nat
  /-- How far the option's level is below the position's. -/
  lag : Nat
  /-- How many more heaps must be set aside. -/
  spare : Nat
  /-- Whether a counter has been taken. -/
  moved : Bool
  deriving BEq, ReflBEq, LawfulBEq

/-- What the option writes as it goes up a level: the waiting heaps at its level, and a rise. -/
def riseWord : List Nat → List Letter
  | [] => [.rise]
  | 0 :: waiting => .heap :: riseWord waiting
  | (_ + 1) :: waiting => riseWord waiting

/-- The heaps that still wait after that. -/
def stillWaiting : List Nat → List Nat
  | [] => []
  | 0 :: waiting => stillWaiting waiting
  | (height + 1) :: waiting => height :: stillWaiting waiting

namespace MoveRule

variable (moveRule : MoveRule)

/-- The ways to lower a heap that stands `lag` above the option: to the option's level, or higher. -/
def lowerings (spare : Nat) (moved : Bool) : Nat → List Nat → List (List Letter × Control)
  | 0, waiting => if moveRule.least = 0 then [([.heap], ⟨waiting, 0, spare, moved⟩)] else []
  | lag + 1, waiting =>
    ([.heap], ⟨waiting, lag + 1, spare, true⟩) ::
      (lowerings spare moved lag (stillWaiting waiting)).map fun (word, control) =>
        (riseWord waiting ++ word, control)

/-- Each thing that the transducer may write on reading a letter, with its next state. -/
def step : Letter → Control → List (List Letter × Control)
  | .rise, ⟨waiting, lag, spare, moved⟩ =>
    if lag < moveRule.cap then [([], ⟨waiting, lag + 1, spare, moved⟩)]
    else [(riseWord waiting, ⟨stillWaiting waiting, lag, spare, moved⟩)]
  | .heap, ⟨waiting, lag, 0, moved⟩ => moveRule.lowerings 0 moved lag waiting
  | .heap, ⟨waiting, lag, spare + 1, moved⟩ =>
    ([], ⟨lag :: waiting, lag, spare, moved⟩) :: moveRule.lowerings (spare + 1) moved lag waiting

/-- `option` is the `waiting` heaps, with what the rest of a move makes of `x`. All are measured
from the option's level. -/
def Completes (waiting : List Nat) (spare : Nat) (moved : Bool) (x option : List Nat) : Prop :=
  ∃ aside rest, Split moveRule.least moveRule.cap spare x aside rest ∧ Ascending rest ∧
    (moved = true ∨ aside.sum + rest.sum < x.sum) ∧ option ~ waiting ++ (aside ++ rest)

/-- What a state means: with `x` still to be read, it can write `option`. -/
def Yields (control : Control) (x option : List Nat) : Prop :=
  moveRule.Completes control.waiting control.spare control.moved (x.map (· + control.lag)) option

/-- `Completes`, where a first heap of size `a` is not set aside. -/
def Lowers (waiting : List Nat) (spare : Nat) (moved : Bool) (a : Nat) (x option : List Nat) : Prop :=
  ∃ b aside rest, b + moveRule.least ≤ a ∧ Split moveRule.least moveRule.cap spare x aside rest ∧
    Ascending (b :: rest) ∧ (moved = true ∨ aside.sum + (b + rest.sum) < a + x.sum) ∧
    option ~ waiting ++ (aside ++ b :: rest)

/-- One of these steps, and then `x`, yields `option`. -/
def Continues (steps : List (List Letter × Control)) (x option : List Nat) : Prop :=
  ∃ step ∈ steps, ∃ later, moveRule.Yields step.2 x later ∧ option ~ spell step.1 later

end MoveRule

variable {moveRule : MoveRule} {least cap spare lag : Nat} {moved : Bool}
  {x option waiting aside rest : List Nat}

theorem spell_riseWord (waiting above : List Nat) :
    spell (riseWord waiting) (stillWaiting waiting ++ above) ~ waiting ++ above.map (· + 1) := by
  fun_induction riseWord waiting generalizing above with
  | case1 => exact .rfl
  | case2 waiting ih => exact (ih above).cons 0
  | case3 height waiting ih =>
    exact ((spell_perm _ perm_middle.symm).trans (ih (height :: above))).trans perm_middle

theorem sum_map_succ (x : List Nat) : (x.map (· + 1)).sum = x.sum + x.length := by
  induction x <;> simp <;> omega

theorem Split.lift (split : Split least cap spare x aside rest) :
    Split least cap spare (x.map (· + 1)) (aside.map (· + 1)) (rest.map (· + 1)) := by
  induction split with
  | nil => exact .nil
  | setAside _ ih => exact ih.setAside
  | lower _ _ _ ih => exact ih.lower (by simp only; omega) (by simp only; omega)

theorem Split.unlift (split : Split least cap spare (x.map (· + 1)) aside rest)
    (positive : ∀ b ∈ rest, 0 < b) : ∃ aside' rest', Split least cap spare x aside' rest' ∧
      aside = aside'.map (· + 1) ∧ rest = rest'.map (· + 1) := by
  induction x generalizing spare aside rest with
  | nil => cases split; exact ⟨_, _, .nil, rfl, rfl⟩
  | cons a x ih =>
    rw [map_cons] at split
    cases split with
    | setAside split =>
      obtain ⟨_, _, below, rfl, rfl⟩ := ih split positive
      exact ⟨_, _, below.setAside, rfl, rfl⟩
    | @lower _ _ b _ _ _ _ _ split =>
      obtain ⟨first, positive⟩ := forall_mem_cons.1 positive
      obtain ⟨_, _, below, rfl, rfl⟩ := ih split positive
      exact ⟨_, (b - 1) :: _, below.lower (by omega) (by omega), rfl, by simp; omega⟩

namespace MoveRule

/-- Once every heap to come is more than `cap` above it, the option can go up a level. -/
theorem completes_rise (high : ∀ a ∈ x, moveRule.cap ≤ a) :
    moveRule.Completes waiting spare moved (x.map (· + 1)) option ↔
      ∃ later, moveRule.Completes (stillWaiting waiting) spare moved x later ∧
        option ~ spell (riseWord waiting) later := by
  constructor
  · rintro ⟨_, _, lifted, inOrder, taken, same⟩
    have above := lifted.rest_ge (floor := moveRule.cap + 1) (by simpa using high)
    obtain ⟨aside, rest, split, rfl, rfl⟩ := lifted.unlift fun b mem => by have := above b mem; omega
    have := split.length_eq
    refine ⟨_, ⟨aside, rest, split, ascending_map_succ.1 inOrder, taken.imp_right ?_, .rfl⟩, ?_⟩
    · simp only [sum_map_succ]; omega
    · exact same.trans (by simpa using (spell_riseWord waiting (aside ++ rest)).symm)
  · rintro ⟨later, ⟨aside, rest, split, inOrder, taken, parts⟩, same⟩
    have := split.length_eq
    refine ⟨_, _, split.lift, ascending_map_succ.2 inOrder, taken.imp_right ?_, ?_⟩
    · simp only [sum_map_succ]; omega
    · simpa using (same.trans (spell_perm _ parts)).trans (spell_riseWord ..)

/-- The first heap is lowered to the option's level. -/
def LowersFully (moveRule : MoveRule) (waiting : List Nat) (spare : Nat) (moved : Bool) (a : Nat)
    (x option : List Nat) : Prop :=
  moveRule.least ≤ a ∧
    ∃ later, moveRule.Completes waiting spare (moved || decide (0 < a)) x later ∧ option ~ 0 :: later

theorem zero_first : waiting ++ (aside ++ 0 :: rest) ~ 0 :: (waiting ++ (aside ++ rest)) := by
  simpa using perm_middle (l₁ := waiting ++ aside) (a := 0) (l₂ := rest)

theorem LowersFully.lowers {a} : moveRule.LowersFully waiting spare moved a x option →
    moveRule.Lowers waiting spare moved a x option := by
  rintro ⟨enough, later, ⟨aside, rest, split, inOrder, taken, parts⟩, same⟩
  have := split.sum_le
  exact ⟨0, aside, rest, by omega, split, inOrder.with_floor, by grind,
    (same.trans (parts.cons 0)).trans zero_first.symm⟩

/-- The first heap is lowered to the option's level, or else the option can go up a level. -/
theorem lowers_succ {a} : moveRule.Lowers waiting spare moved (a + 1) (x.map (· + 1)) option ↔
    moveRule.LowersFully waiting spare moved (a + 1) (x.map (· + 1)) option ∨
      ∃ later, moveRule.Lowers (stillWaiting waiting) spare moved a x later ∧
        option ~ spell (riseWord waiting) later := by
  constructor
  · rintro ⟨_ | b, aside, rest, enough, lifted, inOrder, taken, same⟩
    · exact .inl ⟨by omega, _, ⟨aside, rest, lifted, inOrder.of_cons, by simp, .rfl⟩,
        same.trans zero_first⟩
    obtain ⟨aside, rest, split, rfl, rfl⟩ :=
      lifted.unlift fun v mem => by have := (pairwise_cons.1 inOrder).1 v mem; omega
    have := split.length_eq
    refine .inr ⟨_, ⟨b, aside, rest, by omega, split, ascending_map_succ.1 inOrder,
      taken.imp_right ?_, .rfl⟩, ?_⟩
    · simp only [sum_map_succ]; omega
    · exact same.trans (by simpa using (spell_riseWord waiting (aside ++ b :: rest)).symm)
  · rintro (fully | ⟨later, ⟨b, aside, rest, enough, split, inOrder, taken, parts⟩, same⟩)
    · exact fully.lowers
    have := split.length_eq
    refine ⟨b + 1, _, _, by omega, split.lift, ascending_map_succ.2 inOrder, taken.imp_right ?_, ?_⟩
    · simp only [sum_map_succ]; omega
    · simpa using (same.trans (spell_perm _ parts)).trans (spell_riseWord ..)

theorem lowers_zero : moveRule.Lowers waiting spare moved 0 x option ↔
    moveRule.LowersFully waiting spare moved 0 x option := by
  refine ⟨fun ⟨b, aside, rest, enough, split, inOrder, taken, same⟩ => ?_, LowersFully.lowers⟩
  obtain rfl : b = 0 := by omega
  exact ⟨by omega, _, ⟨aside, rest, split, inOrder.of_cons, by simpa using taken, .rfl⟩,
    same.trans zero_first⟩

theorem continues_cons {step steps} : moveRule.Continues (step :: steps) x option ↔
    (∃ later, moveRule.Yields step.2 x later ∧ option ~ spell step.1 later) ∨
      moveRule.Continues steps x option := by
  simp only [Continues, mem_cons, exists_eq_or_imp]

theorem not_continues_nil : ¬ moveRule.Continues [] x option := by simp [Continues]

theorem lowers_iff (small : moveRule.least ≤ 1) :
    moveRule.Lowers waiting spare moved lag (x.map (· + lag)) option ↔
      moveRule.Continues (moveRule.lowerings spare moved lag waiting) x option := by
  induction lag generalizing waiting option with
  | zero =>
    rw [lowers_zero, lowerings, LowersFully]
    split <;> simp [continues_cons, not_continues_nil, Yields, Letter.before, *]
  | succ lag ih =>
    have lifted : x.map (· + (lag + 1)) = (x.map (· + lag)).map (· + 1) := by simp [Nat.add_assoc]
    rw [lifted, lowers_succ, lowerings, continues_cons, ← lifted]
    refine or_congr (by simp [LowersFully, Yields, Letter.before]; omega) ?_
    simp only [ih]
    constructor
    · rintro ⟨_, ⟨step, mem, later, yields, parts⟩, same⟩
      exact ⟨_, mem_map_of_mem mem, later, yields, spell_append ▸ same.trans (spell_perm _ parts)⟩
    · rintro ⟨_, mapped, later, yields, same⟩
      obtain ⟨step, mem, rfl⟩ := mem_map.1 mapped
      exact ⟨_, ⟨step, mem, later, yields, .rfl⟩, spell_append ▸ same⟩

theorem Completes.of_perm {later} : moveRule.Completes waiting spare moved x later → option ~ later →
    moveRule.Completes waiting spare moved x option
  | ⟨aside, rest, split, inOrder, taken, parts⟩, same =>
    ⟨aside, rest, split, inOrder, taken, same.trans parts⟩

theorem exists_completes : (∃ later, moveRule.Completes waiting spare moved x later ∧ option ~ later) ↔
    moveRule.Completes waiting spare moved x option :=
  ⟨fun ⟨_, completes, same⟩ => completes.of_perm same, fun completes => ⟨_, completes, .rfl⟩⟩

/-- The first heap is set aside, or it is lowered. -/
theorem completes_cons {a} (near : a ≤ moveRule.cap) :
    moveRule.Completes waiting spare moved (a :: x) option ↔
      (0 < spare ∧ moveRule.Completes (a :: waiting) (spare - 1) moved x option) ∨
        moveRule.Lowers waiting spare moved a x option := by
  constructor
  · rintro ⟨_, _, split, inOrder, taken, same⟩
    cases split with
    | setAside split =>
      exact .inl ⟨by omega, _, _, split, inOrder, taken.imp_right (by simp; omega),
        same.trans perm_middle⟩
    | lower enough _ split => exact .inr ⟨_, _, _, enough, split, inOrder, taken, same⟩
  · rintro (⟨some, _, _, split, inOrder, taken, same⟩ | ⟨_, _, _, enough, split, inOrder, taken, same⟩)
    · exact ⟨a :: _, _, Nat.sub_add_cancel some ▸ split.setAside, inOrder,
        taken.imp_right (by simp; omega), same.trans perm_middle.symm⟩
    · exact ⟨_, _, split.lower enough (by omega), inOrder, taken, same⟩

/-- The transducer's steps are right. -/
theorem yields_before {control : Control} (small : moveRule.least ≤ 1)
    (near : control.lag ≤ moveRule.cap) (letter : Letter) :
    moveRule.Yields control (letter.before x) option ↔
      moveRule.Continues (moveRule.step letter control) x option := by
  obtain ⟨waiting, lag, spare, moved⟩ := control
  cases letter with
  | rise =>
    rw [step]
    split <;> simp only [continues_cons, not_continues_nil, or_false, Yields, Letter.before]
    · simp [exists_completes, Function.comp_def, Nat.add_assoc, Nat.add_comm 1]
    · rw [← completes_rise (by simp; omega)]
      simp [Function.comp_def, Nat.add_right_comm]
  | heap =>
    rw [Yields, Letter.before, map_cons, Nat.zero_add, completes_cons near, lowers_iff small]
    cases spare <;> simp [step, continues_cons, Yields, exists_completes]

/-- At the end, the option is the heaps that wait. -/
theorem yields_nil {control : Control} : moveRule.Yields control [] option ↔
    (control.spare = 0 ∧ control.moved = true) ∧ option ~ control.waiting := by
  obtain ⟨waiting, lag, spare, moved⟩ := control
  constructor
  · rintro ⟨_, _, split, _, taken, same⟩
    cases split
    simpa using And.intro taken same
  · rintro ⟨⟨none, taken⟩, same⟩
    obtain rfl : spare = 0 := none
    exact ⟨[], [], .nil, .nil, .inl taken, by simpa using same⟩

/-- The state in which a move that sets `spare` heaps aside begins. -/
def start (spare : Nat) : Control := ⟨[], 0, spare, false⟩

/-- The transducer writes exactly the options. -/
theorem reaches_iff_yields {game : Game} [game.Capped] (describes : moveRule.Describes game x.length)
    (ascending : Ascending x) : game.Reaches x option ↔
      Ascending option ∧ ∃ spare ∈ moveRule.spares, moveRule.Yields (start spare) x option := by
  simp [reaches_iff describes ascending, Yields, Completes, start]

end MoveRule
