import MooreNim.Digits.Columns
import MooreNim.Digits.Forms
import MooreNim.Digits.Joint

/-! # Boolean combinations of linear conditions, and their automata -/

namespace Digits

open List

inductive Atom
  /-- The form is at least 0. -/
  | natural (form : Form)
  | multiple (modulus : Nat) (form : Form)
  | balanced (modulus : Nat)
  deriving DecidableEq

@[simp] def Atom.At (x : List Nat) : Atom → Prop
  | natural form => 0 ≤ form.eval x
  | multiple modulus form => form.eval x % modulus = 0
  | balanced modulus => (Digits.balanced modulus).asks true (columns x) = true

abbrev Rule := Boolean Atom

abbrev Rule.At (rule : Rule) (x : List Nat) : Prop := rule.Holds (Atom.At x)

variable {n : Nat} {domain : List Nat → Prop} {A D : Automaton} {form : Form} {x : List Nat}

theorem reads_natural (intervals) (checked : form.readsSign intervals n A = true) :
    Reads n Anywhere A (Rule.At (.atom (.natural form))) := Form.reads_sign intervals checked

theorem reads_multiple {modulus} (checked : form.ReadsResidue modulus n A) :
    Reads n Anywhere A (Rule.At (.atom (.multiple modulus form))) := Form.reads_residue checked

theorem reads_balanced {modulus} (checked : (balanced modulus).Follows n A) :
    Reads n Anywhere A (Rule.At (.atom (.balanced modulus))) := ColumnRule.reads _ checked

/-- An automaton for `0 ≤ 0` accepts everything. -/
theorem Reads.everything (reads : Reads n Anywhere A (Rule.At (.atom (.natural ⟨0, []⟩)))) :
    Reads n Anywhere A Anywhere :=
  fun x length _ => (reads x length trivial).trans (iff_true_intro (Int.le_refl 0))

theorem Reads.rule {p q : Rule} (reads : Reads n domain A q.At) (same : p = q) : Reads n domain A p.At := same ▸ reads

/-- Each automaton reads its rule. -/
inductive ReadAll (n : Nat) (domain : List Nat → Prop) : List Automaton → List Rule → Prop
  | nil : ReadAll n domain [] []
  | cons {A rule inputs rules} :
    Reads n domain A (Rule.At rule) → ReadAll n domain inputs rules → ReadAll n domain (A :: inputs) (rule :: rules)

/-- A combination of rules. It is cut down to the domain, which keeps its automaton small. -/
theorem Reads.combine {inputs rules rule} {combination : Boolean Nat} (inside : Reads n Anywhere D domain)
    (parts : ReadAll n domain inputs rules)
    (defines : Defines n n A (D :: inputs) (.and (.atom 1) (combination.bind fun c => .atom (c + 2))))
    (same : combination.bind (rules.getD · (.const false)) = rule) : Reads n domain A (Rule.At rule) := by
  intro x length within
  have each (c) : (inputs.getD c nothing).Accepts x ↔ Rule.At (rules.getD c (.const false)) x := by
    clear defines same
    induction parts generalizing c with
    | nil => simp
    | cons first _ ih => cases c with
      | zero => exact first x length within
      | succ c => exact ih c
  simp only [defines x length, ← same, Rule.At, Boolean.Holds, Boolean.holds_bind, probe, getD_cons_succ,
    getD_cons_zero, each, inside x length trivial, within, true_and]

namespace Form

def number (value : Int) : Form := ⟨value, []⟩

def heap (i : Nat) : Form := ⟨0, replicate i 0 ++ [1]⟩

def add (a b : Form) : Form := ⟨a.constant + b.constant, Coefficients.add a.heaps b.heaps⟩

def scale (factor : Int) (a : Form) : Form := ⟨factor * a.constant, Coefficients.scale factor a.heaps⟩

def sub (a b : Form) : Form := a.add (b.scale (-1))

@[simp] theorem eval_number (value) : (number value).eval x = value := by simp [number, eval, Coefficients.dot]

@[simp] theorem eval_heap (i) : (heap i).eval x = (x.getD i 0 : Nat) := by
  simp only [heap, eval, Int.zero_add]
  induction i generalizing x <;> simp [Coefficients.dot, replicate_succ, *]

@[simp] theorem eval_add (a b : Form) : (a.add b).eval x = a.eval x + b.eval x := by
  simp only [add, eval, Coefficients.dot_add]; omega

@[simp] theorem eval_scale (factor) (a : Form) : (a.scale factor).eval x = factor * a.eval x := by
  simp only [scale, eval, Coefficients.dot_scale, Int.mul_add]

@[simp] theorem eval_sub (a b : Form) : (a.sub b).eval x = a.eval x - b.eval x := by simp [sub]; omega

theorem eval_constant (constant : form.heaps = []) : form.eval x = form.constant := by
  simp [eval, constant, Coefficients.dot]

def atMost (a b : Form) : Rule :=
  if (b.sub a).heaps = [] then .const (0 ≤ (b.sub a).constant) else .atom (.natural (b.sub a))

@[simp] theorem holds_atMost (a b : Form) : (a.atMost b).Holds (Atom.At x) ↔ a.eval x ≤ b.eval x := by
  unfold atMost
  split
  next constant => simp [← eval_constant (x := x) constant]
  next => simp

end Form

/-- Heap `t + 1` is no larger than heap `t`. -/
def Rule.tie (t : Nat) : Rule := (Form.heap (t + 1)).atMost (.heap t)

/-- The first `count + 1` heaps ascend. -/
def Rule.ascending : (count : Nat) → Rule
  | 0 => .const true
  | t + 1 => (ascending t).both ((Form.heap t).atMost (.heap (t + 1)))

theorem Rule.at_ascending (count : Nat) : (ascending count).At x ↔ ∀ t < count, x.getD t 0 ≤ x.getD (t + 1) 0 := by
  induction count <;> simp_all [ascending, At, Nat.forall_lt_succ_right]

/-- Of the first `count` heaps, just so many are not empty. -/
def Rule.occupied : (count many : Nat) → Rule
  | 0, many => .const (many = 0)
  | t + 1, many =>
    let empty := (Form.heap t).atMost (.number 0)
    (empty.both (occupied t many)).either (if many = 0 then .const false else empty.not.both (occupied t (many - 1)))

theorem Rule.at_occupied {count many : Nat} (real : count ≤ x.length) :
    (occupied count many).At x ↔ many = (x.take count).countP (0 < ·) := by
  induction count generalizing many with
  | zero => simp [occupied, At]
  | succ t ih =>
    have ih {many} := @ih many (by omega)
    simp only [At] at ih
    rw [take_succ_eq_append_getElem real, countP_append, occupied]
    by_cases none : many = 0 <;> simp [At, ih, none, getElem?_eq_getElem real, countP_cons, -countP_eq_zero] <;> grind

end Digits
