import MooreNim.Digits.Boolean
import MooreNim.Digits.Network
import MooreNim.Digits.Reading
import MooreNim.Tables

/-!
# Automata that run side by side

Every step of a proof shows that one automaton, the result, is a Boolean combination of a few others.
A *row* is a tuple of their states. If a set of rows is closed under both digits, then what holds in each
row holds at every position.

| Place in a row | The state of |
|---|---|
| 0 | the result |
| 1 | the first input, at the position with one counter less in a given heap; 0 if that is empty |
| 2, 3, … | the inputs |
-/

namespace Digits

open List

/-- The heap `t` has a counter, and without it the position has the `property`. -/
def LessOne (t : Nat) (property : List Nat → Prop) (x : List Nat) : Prop :=
  0 < x.getD t 0 ∧ property (x.set t (x.getD t 0 - 1))

/-- What the atoms of a combination mean: 0 is the first input one counter lower, then come the inputs. -/
@[simp] def probe (t : Nat) (inputs : List Automaton) (x : List Nat) : Nat → Prop
  | 0 => LessOne t (inputs.getD 0 nothing).Accepts x
  | c + 1 => (inputs.getD c nothing).Accepts x

/-- On `n` heaps, the `result` is this combination of the `inputs`. -/
def Defines (n t : Nat) (result : Automaton) (inputs : List Automaton) (combination : Boolean Nat) : Prop :=
  ∀ x, x.length = n → (result.Accepts x ↔ combination.Holds (probe t inputs x))

/-- The rows at one point of a column. -/
structure Layer where
  rows : Nat
  /-- For each place, a network that looks up the state there, in each row. -/
  states : List Network
  /-- For each digit, a network that looks up the next row. -/
  successors : List Network

structure Joint where
  /-- The number of heaps. -/
  n : Nat
  /-- The heap that loses a counter, or `n` for none. -/
  heap : Nat
  result : Automaton
  inputs : List Automaton
  /-- The layer 0 lies between columns, and the digit of heap `a` leads to the layer `a`. -/
  layers : List Layer
  /-- The row of the empty position. -/
  first : Nat

namespace Joint

variable (J : Joint)

def places : Nat := J.inputs.length + 2

def automaton : Nat → Automaton
  | 0 => J.result
  | c + 1 => J.inputs.getD (c - 1) nothing

def layer (a : Nat) : Layer := J.layers.getD (a % J.n) ⟨0, [], []⟩

def network (a c : Nat) : Network := (J.layer a).states.getD c .none

/-- The entry of `table` at the state in the place `c`, for each row of the layer `a`. -/
noncomputable def lookUp (a c table : Nat) : Nat := (J.network a c).run (J.layer a).rows table

noncomputable def states (a c : Nat) : Nat := (J.network a c).sources (J.layer a).rows

/-- After the digit `e` of heap `a`, the state in the place `c` follows from this place, by this digit.
One less than `2h + 1` is `2h`, and one less than `2h` is `2(h - 1) + 1`. -/
def origin (a c e : Nat) : Nat × Nat :=
  if c = 1 ∧ a = J.heap then if e = 0 then (1, 1) else (2, 0) else (c, e)

noncomputable def follows (a c e : Nat) : Bool := (J.origin a c e).rec fun place digit =>
  Nat.beq (((J.layer (a + 1)).successors.getD e .none).run (J.layer (a + 1)).rows (J.states a c))
    (J.lookUp (a + 1) place ((J.automaton c).table a digit))

/-- The check with this number is of one heap and one place. -/
noncomputable def closed (number : Nat) : Bool :=
  J.follows (number / J.places) (number % J.places) 0 && J.follows (number / J.places) (number % J.places) 1

/-- The last lane stands for the row in which every state is dead. -/
noncomputable def obeys (combination : Boolean Nat) : Bool :=
  let rows := (J.layer 0).rows + 1
  let accepts c := if c < J.places then J.lookUp 0 c (J.automaton c).accepting else 0
  Nat.beq (ones rows &&& accepts 0) (ones rows &&& combination.table rows fun c => accepts (c + 1))

def start (c : Nat) : Nat := if c = 1 then 0 else (J.automaton c).start

abbrev Shaped : Prop := 0 < J.n ∧ 2 < J.places ∧ ∀ c < J.places,
  (J.automaton c).Tidy J.n ∧ J.start c = lane (J.states 0 c) J.first ∧
    ∀ a < J.n, (J.network a c).size ≤ 2 ^ 20

/-- These states are a row of the layer `a`. -/
def Has (a : Nat) (state : Nat → Nat) : Prop := ∃ i, ∀ c < J.places, state c = lane (J.states a c) i

def step (digit : Nat → Nat) (a : Nat) (state : Nat → Nat) (c : Nat) : Nat :=
  (J.automaton c).next a (J.origin a c (digit a)).2 (state (J.origin a c (digit a)).1)

variable {J} {digit state : Nat → Nat} {a c count : Nat}

theorem lane_lookUp {table i} (shaped : J.Shaped) (real : c < J.places) (dead : lane table 0 = 0) :
    lane (J.lookUp a c table) i = lane table (lane (J.states a c) i) := by
  refine Network.lane_run _ ?_ dead
  simpa [network, layer] using (shaped.2.2 c real).2.2 (a % J.n) (Nat.mod_lt _ shaped.1)

theorem Has.step (has : J.Has (a + 1) state) (shaped : J.Shaped) (closed : AllBelow J.closed (J.n * J.places))
    (real : a < J.n) (binary : digit a < 2) : J.Has a (J.step digit a state) := by
  obtain ⟨i, row⟩ := has
  have stepped (c) (place : c < J.places) : J.step digit a state c =
      lane (((J.layer (a + 1)).successors.getD (digit a) .none).run (J.layer (a + 1)).rows (J.states a c)) i := by
    have both := closed (J.places * a + c) (by
      have := Nat.mul_le_mul_left J.places real
      grind)
    rw [Joint.closed, Nat.mul_add_div (by omega), Nat.mul_add_mod, Nat.div_eq_of_lt place,
      Nat.mod_eq_of_lt place, Bool.and_eq_true] at both
    have follows : J.follows a c (digit a) = true := by grind
    have small : (J.origin a c (digit a)).1 < J.places ∧ (J.origin a c (digit a)).2 < 2 := by
      have := shaped.2.1
      grind [origin]
    rw [Nat.eq_of_beq_eq_true follows, Joint.step, row _ small.1]
    exact (lane_lookUp shaped small.1 ((shaped.2.2 c place).1.2.2 a real _ small.2)).symm
  obtain zero | ⟨source, -, same⟩ := Network.run_gathers _ _ i
  · exact ⟨(J.layer a).rows, fun c place => (stepped c place).trans ((zero _).trans (Network.run_beyond _).symm)⟩
  · exact ⟨source, fun c place => (stepped c place).trans (same _)⟩

theorem Has.column (has : J.Has 0 state) (shaped : J.Shaped) (closed : AllBelow J.closed (J.n * J.places))
    (binary : ∀ a, digit a < 2) (total : a + count = J.n) :
    J.Has a ((range' a count).foldr (J.step digit) state) := by
  induction count generalizing a with
  | zero => simpa [Has, states, network, layer, show a = J.n from total] using has
  | succ count ih => exact (ih (by omega)).step shaped closed (by omega) (binary a)

theorem steps_plain (plain : c ≠ 1) :
    (range' a count).foldr (J.step digit) state c = (J.automaton c).scan digit (state c) a count := by
  induction count generalizing a with
  | zero => rfl
  | succ count ih => simp [range'_succ, step, origin, plain, ih, Automaton.scan_succ]

theorem steps_lowered : (range' a count).foldr (J.step digit) state 1 =
    (J.automaton 1).scan (fun i => if i = J.heap then 1 - digit i else digit i)
      (state (if a ≤ J.heap ∧ J.heap < a + count ∧ digit J.heap ≠ 0 then 2 else 1)) a count := by
  induction count generalizing a with
  | zero => rw [if_neg (by omega)]; rfl
  | succ count ih =>
    rw [range'_succ, foldr_cons, Automaton.scan_succ, step, origin]
    by_cases here : a = J.heap
    · by_cases even : digit J.heap = 0
      · subst here; simp [even, ih]
      · subst here
        have later := Automaton.scan_congr (A := J.automaton 1) (count := count) (state := state 2)
          (digit := digit) (digit' := fun i => if i = J.heap then 1 - digit i else digit i)
          (first := J.heap + 1) fun i _ => (if_neg (by omega)).symm
        simp [even, steps_plain, ← later, show 1 - digit J.heap = 0 by omega]
        rfl
    · have same : a + 1 ≤ J.heap ∧ J.heap < a + 1 + count ∧ digit J.heap ≠ 0 ↔
        a ≤ J.heap ∧ J.heap < a + (count + 1) ∧ digit J.heap ≠ 0 := by omega
      simp only [here, and_false, if_false, ih, same]

/-- The row that belongs to a position. -/
def row (J : Joint) (count : Nat) (x : List Nat) (c : Nat) : Nat :=
  if c ≠ 1 then (J.automaton c).after count x
  else if x.getD J.heap 0 = 0 then 0
  else (J.automaton 1).after count (x.set J.heap (x.getD J.heap 0 - 1))

theorem row_succ {x : List Nat} (tidy : (J.automaton 1).Tidy J.n) (length : x.length = J.n) :
    J.row (count + 1) x c = (range' 0 J.n).foldr (J.step (x.getD · 0 % 2)) (J.row count (x.map (· / 2))) c := by
  by_cases plain : c ≠ 1
  · simp only [steps_plain plain, row, if_pos plain, Automaton.after_succ, length]
  obtain rfl : c = 1 := by omega
  have half : (x.map (· / 2)).getD J.heap 0 = x.getD J.heap 0 / 2 := getD_map rfl
  rw [steps_lowered, row, if_neg plain]
  by_cases empty : x.getD J.heap 0 = 0
  · have dead {digit} (binary : ∀ i, digit i < 2) (a count) (real : a + count ≤ J.n) :
        (J.automaton 1).scan digit 0 a count = 0 := by
      induction count generalizing a with
      | zero => rfl
      | succ count ih => rw [Automaton.scan_succ, ih _ (by omega), tidy.2.2 a (by omega) _ (binary a)]
    rw [if_pos empty, if_neg (by omega), row, if_neg plain, if_pos (by omega),
      dead (fun i => by split <;> omega) _ _ (by omega)]
  have real : J.heap < x.length := by grind
  rw [if_neg empty, Automaton.after_succ, length_set, length, map_set]
  congr 1
  · funext i
    rw [getD_set]
    grind
  by_cases even : x.getD J.heap 0 % 2 = 0
  · rw [if_neg (by omega), row, if_neg plain, if_neg (by omega), half]
    congr 2
    omega
  · rw [if_pos (by omega), row, if_pos (by decide), show (x.getD J.heap 0 - 1) / 2 = x.getD J.heap 0 / 2 by omega,
      ← half, set_getD]
    rfl

theorem has_row {x : List Nat} (shaped : J.Shaped) (closed : AllBelow J.closed (J.n * J.places))
    (length : x.length = J.n) (spelt : Spelt count x) : J.Has 0 (J.row count x) := by
  induction count generalizing x with
  | zero =>
    refine ⟨J.first, fun c place => ?_⟩
    have empty : x.getD J.heap 0 = 0 := by have := spelt J.heap; omega
    rw [← (shaped.2.2 c place).2.1, row, if_pos empty, start, ite_not]
    rfl
  | succ count ih =>
    rw [show J.row (count + 1) x = _ from funext fun _ => row_succ (shaped.2.2 1 (by simp [places])).1 length]
    exact (ih (by simpa) spelt.halve).column shaped closed (fun _ => by omega) (by omega)

theorem defines (J : Joint) (combination : Boolean Nat) (closed : AllBelow J.closed (J.n * J.places))
    (checked : J.Shaped ∧ J.obeys combination = true) : Defines J.n J.heap J.result J.inputs combination := by
  intro x length
  obtain ⟨shaped, obeys⟩ := checked
  have spelt := spelt_columns x
  generalize x.sum.log2 + 1 = count at spelt
  have tidy (c) (place : c < J.places) := length ▸ (shaped.2.2 c place).1
  obtain ⟨i, real, row⟩ : ∃ i < (J.layer 0).rows + 1, ∀ c < J.places, J.row count x c = lane (J.states 0 c) i := by
    obtain ⟨i, row⟩ := has_row shaped closed length spelt
    refine ⟨min i (J.layer 0).rows, by omega, fun c place => (row c place).trans ?_⟩
    simp only [states, Network.sources, Network.run, lane_truncate]
    grind
  have looked (c) (place : c < J.places) : (lane (J.lookUp 0 c (J.automaton c).accepting) i).testBit 0 =
      (J.automaton c).isAccepting (J.row count x c) := by
    rw [lane_lookUp shaped place (tidy c place).2.1, ← row c place]; rfl
  have bit := congrArg (fun table => (lane table i).testBit 0) (Nat.eq_of_beq_eq_true obeys)
  have two := shaped.2.1
  simp only [lane_and, Nat.testBit_and, lane_ones, if_pos real, Nat.testBit_one_zero, Bool.true_and,
    if_pos (show 0 < J.places by omega), looked 0 (by omega)] at bit
  rw [show J.result = J.automaton 0 from rfl, Automaton.accepts_iff (tidy 0 (by omega)) spelt,
    show (J.automaton 0).after count x = J.row count x 0 from rfl, bit, Boolean.testBit_table real]
  refine iff_of_eq (congrArg (Boolean.Holds · combination) (funext fun c => propext ?_))
  by_cases place : c + 1 < J.places
  · rw [if_pos place, looked _ place]
    cases c with
    | succ c => exact (Automaton.accepts_iff (tidy _ place) spelt).symm
    | zero =>
      have lower := Automaton.accepts_iff (A := J.automaton 1) (count := count)
        (x := x.set J.heap (x.getD J.heap 0 - 1)) (by rw [length_set]; exact tidy 1 place)
        fun i => by have := spelt i; rw [getD_set]; grind
      show _ ↔ 0 < _ ∧ (J.automaton 1).Accepts _
      rw [lower, Joint.row, if_neg (by decide)]
      split
      next empty => simp [Automaton.isAccepting, (tidy 1 place).2.1, empty, -getD_eq_getElem?_getD]
      next => exact (and_iff_right (by omega)).symm
  · obtain _ | c := c
    · omega
    have beyond : J.inputs.length ≤ c := by simp only [places] at place; omega
    simp [place, beyond]

end Joint

end Digits
