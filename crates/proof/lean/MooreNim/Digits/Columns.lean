import ExactlyTwo
import MooreNim.Digits.Reading

/-! # Rules on whole columns. Each is a small machine, which is run beside an automaton. -/

namespace Digits

open List

def everyColumn : Nat → List (List Nat)
  | 0 => [[]]
  | n + 1 => (everyColumn n).flatMap fun column => [0 :: column, 1 :: column]

theorem mem_everyColumn {count x column} (mem : column ∈ lowColumns count x) : column ∈ everyColumn x.length := by
  induction count generalizing x with
  | zero => cases mem
  | succ count ih =>
    obtain earlier | last := mem_append.1 mem
    · simpa using ih earlier
    obtain rfl := mem_singleton.1 last
    clear mem last ih
    induction x with
    | nil => simp [everyColumn]
    | cons a x ih =>
      rw [length_cons, everyColumn, mem_flatMap]
      exact ⟨x.map (· % 2), ih, by obtain digit | digit := Nat.mod_two_eq_zero_or_one a <;> simp [digit]⟩

/-- A rule on the columns. In each `Mode` it `asks` something of those that are still to come. -/
structure ColumnRule (Mode : Type) where
  start : Mode
  after : Mode → List Nat → Mode
  asks : Mode → List (List Nat) → Bool
  asks_cons : ∀ mode column later, asks mode (column :: later) = asks (after mode column) later

namespace ColumnRule

variable {Mode : Type} [DecidableEq Mode] (rule : ColumnRule Mode) {n : Nat} {A : Automaton}

/-- Each state that one column reaches, beside its mode. For the rules here, more columns reach no more. -/
def linked (n : Nat) (A : Automaton) : List (Nat × Mode) :=
  ((everyColumn n).map fun column => (A.read A.start column, rule.after rule.start column)).eraseDups

abbrev Follows (n : Nat) (A : Automaton) : Prop := (A.start, rule.start) ∈ rule.linked n A ∧
  ∀ link ∈ rule.linked n A, A.isAccepting link.1 = rule.asks link.2 [] ∧
    ∀ column ∈ everyColumn n, (A.read link.1 column, rule.after link.2 column) ∈ rule.linked n A

theorem reads (follows : rule.Follows n A) :
    Reads n Anywhere A fun x => rule.asks rule.start (columns x) = true := by
  have agree (later : List (List Nat)) (real : ∀ column ∈ later, column ∈ everyColumn n) :
      ∀ link ∈ rule.linked n A, A.isAccepting (later.foldl A.read link.1) = rule.asks link.2 later := by
    induction later with intro link mem
    | nil => exact (follows.2 link mem).1
    | cons column later ih =>
      obtain ⟨first, others⟩ := forall_mem_cons.1 real
      rw [rule.asks_cons, foldl_cons]
      exact ih others (A.read link.1 column, rule.after link.2 column) ((follows.2 link mem).2 column first)
  rintro x rfl _
  rw [Automaton.Accepts, agree (columns x) (fun _ => mem_everyColumn) _ follows.1]

end ColumnRule

/-- The rule of `Balanced`. The mode is whether it has held so far. -/
def balanced (q : Nat) : ColumnRule Bool where
  start := true
  after held column := held && column.sum % q == 0
  asks held later := held && later.all (·.sum % q == 0)
  asks_cons := by simp [Bool.and_assoc]

/-- How far `ExactlyTwo.rule` has come. -/
inductive Stage
  | top | one (column : List Nat) | five | win
  deriving DecidableEq

open ExactlyTwo in
def exactlyTwo : ColumnRule Stage where
  start := .top
  after
    | .top, c =>
      if c.sum = 0 ∨ c.sum = 4 then .top else if c.sum = 1 then .one c else if c.sum = 5 then .five else .win
    | .one c, d => if others c d = 0 ∨ others c d = 3 then .one c else .win
    | .five, d => if d.sum = 0 then .five else .win
    | .win, _ => .win
  asks
    | .top, later => rule later
    | .one c, later => later.all fun d => others c d = 0 ∨ others c d = 3
    | .five, later => later.all fun d => d.sum = 0
    | .win, _ => false
  asks_cons mode c later := by
    cases mode with simp only
    | top =>
      rw [rule]
      by_cases zero : c.sum = 0 ∨ c.sum = 4
      · simp only [if_pos zero]
      by_cases one : c.sum = 1
      · simp only [if_neg zero, if_pos one]
      by_cases five : c.sum = 5
      · simp only [if_neg zero, if_neg one, if_pos five]
      · simp only [if_neg zero, if_neg one, if_neg five]
    | one first => by_cases fits : others first c = 0 ∨ others first c = 3 <;> simp only [all_cons, fits] <;> rfl
    | five => by_cases fits : c.sum = 0 <;> simp only [all_cons, fits] <;> rfl

end Digits
