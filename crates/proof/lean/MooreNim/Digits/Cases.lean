import MooreNim.Digits.Rules
import MooreNim.Syntax

/-!
# From a rule as it is written to a Boolean combination of linear conditions

A term is linear within each of finitely many cases: one for each residue, and for each branch of a
minimum, a maximum or a choice.
-/

namespace Digits

open List

/-- Where each case applies, and its result. That is `none` for what cannot be read. -/
abbrev Cases (α : Type) := List (Rule × Option α)

namespace Cases

variable {α β : Type} {x : List Nat}

def only (result : α) : Cases α := [(.const true, some result)]

def unread : Cases α := [(.const true, none)]

def split (test : Rule) : Cases Bool := [(test, some true), (test.not, some false)]

def andThen (cases : Cases α) (f : α → Cases β) : Cases β :=
  cases.flatMap fun (guard, result) => (result.elim unread f).map fun (inner, result) => (guard.both inner, result)

/-- One case for many. -/
def merge (cases : Cases Rule) : Cases Rule :=
  if cases.all (·.2.isSome) then
    only (cases.foldr (fun (guard, result) => (guard.both (result.getD (.const false))).either) (.const false))
  else unread

/-- Some case applies at `x`, and any that does has a `good` result, or none. -/
def Give (cases : Cases α) (x : List Nat) (good : α → Prop) : Prop :=
  (∃ case ∈ cases, case.1.At x) ∧ ∀ case ∈ cases, case.1.At x → ∀ result ∈ case.2, good result

@[simp] theorem give_only {good} {result : α} : (only result).Give x good ↔ good result := by
  simp [Give, only, Rule.At]

@[simp] theorem give_unread {good : α → Prop} : unread.Give x good := by simp [Give, unread, Rule.At]

theorem give_split (test : Rule) : (split test).Give x (· = true ↔ test.At x) := by
  simp +contextual [Give, split, Rule.At, Classical.em]

theorem Give.andThen {cases : Cases α} {f : α → Cases β} {good better} (first : cases.Give x good)
    (second : ∀ result, good result → (f result).Give x better) : (cases.andThen f).Give x better := by
  have inner (case) (mem : case ∈ cases) (applies : case.1.At x) : (case.2.elim unread f).Give x better := by
    cases found : case.2 with
    | none => exact give_unread
    | some result => exact second result (first.2 case mem applies result found)
  constructor
  · obtain ⟨case, mem, applies⟩ := first.1
    obtain ⟨next, mem', applies'⟩ := (inner case mem applies).1
    exact ⟨_, mem_flatMap.2 ⟨case, mem, mem_map_of_mem mem'⟩, (Boolean.holds_both ..).2 ⟨applies, applies'⟩⟩
  · intro _ listed applies
    obtain ⟨case, mem, mapped⟩ := mem_flatMap.1 listed
    obtain ⟨next, mem', rfl⟩ := mem_map.1 mapped
    obtain ⟨applies, applies'⟩ := (Boolean.holds_both ..).1 applies
    exact (inner case mem applies).2 next mem' applies'

theorem Give.merge {cases : Cases Rule} {truth : Prop} (give : cases.Give x (·.At x ↔ truth)) :
    cases.merge.Give x (·.At x ↔ truth) := by
  have any (cases : Cases Rule) : Rule.At (cases.foldr
      (fun (guard, result) => (guard.both (result.getD (.const false))).either) (.const false)) x ↔
      ∃ case ∈ cases, case.1.At x ∧ Rule.At (case.2.getD (.const false)) x := by
    induction cases with
    | nil => simp [Rule.At]
    | cons _ _ ih => simp only [foldr_cons, Rule.At, Boolean.holds_either, Boolean.holds_both, mem_cons,
        exists_eq_or_imp] at ih ⊢; rw [ih]
  unfold Cases.merge
  split
  next read =>
    have right (case) (mem : case ∈ cases) (applies : case.1.At x) : Rule.At (case.2.getD (.const false)) x ↔ truth := by
      obtain ⟨result, found⟩ := Option.isSome_iff_exists.1 (all_eq_true.1 read case mem)
      rw [found]
      exact give.2 case mem applies result found
    obtain ⟨case, mem, applies⟩ := give.1
    rw [give_only, any]
    exact ⟨fun ⟨case, mem, applies, holds⟩ => (right case mem applies).1 holds,
      fun holds => ⟨case, mem, applies, (right case mem applies).2 holds⟩⟩
  next => exact give_unread

/-- A case for each residue. -/
def residues (form : Form) (modulus : Nat) : Cases Form :=
  (range modulus).map fun (r : Nat) => (.atom (.multiple modulus (form.sub (.number r))), some (.number r))

theorem give_residues {form : Form} {modulus : Nat} (positive : 0 < modulus) :
    (residues form modulus).Give x (·.eval x = form.eval x % modulus) := by
  have := Int.emod_nonneg (form.eval x) (show (modulus : Int) ≠ 0 by omega)
  have := Int.emod_lt_of_pos (form.eval x) (show 0 < (modulus : Int) by omega)
  have applies {r : Nat} (less : r < modulus) : (form.eval x - r) % modulus = 0 ↔ r = form.eval x % modulus := by
    rw [← Int.emod_eq_emod_iff_emod_sub_eq_zero, Int.emod_eq_of_lt (a := r) (by omega) (by omega), eq_comm]
  constructor
  · have less : (form.eval x % modulus).toNat < modulus := by omega
    refine ⟨_, mem_map_of_mem (mem_range.2 less), ?_⟩
    simp only [Rule.At, Boolean.Holds, Atom.At, Form.eval_sub, Form.eval_number, applies less]
    omega
  · refine forall_mem_map.2 fun r less => ?_
    simp [Rule.At, applies (mem_range.1 less)]

def operation (op : Op) (a b : Form) : Cases Form :=
  if a.heaps = [] ∧ b.heaps = [] then only (.number (op.apply a.constant b.constant)) else
  match op with
  | .add => only (a.add b)
  | .mul => if a.heaps = [] then only (b.scale a.constant) else if b.heaps = [] then only (a.scale b.constant) else unread
  | .mod => if b.heaps = [] ∧ 0 < b.constant then residues a b.constant.toNat else unread
  | .min => (split (a.atMost b)).andThen fun less => only (bif less then a else b)
  | .max => (split (a.atMost b)).andThen fun less => only (bif less then b else a)
  | _ => unread

theorem give_operation (op : Op) (a b : Form) :
    (operation op a b).Give x (·.eval x = op.apply (a.eval x) (b.eval x)) := by
  unfold operation
  split
  next constants => simp [Form.eval_constant constants.1, Form.eval_constant constants.2]
  cases op with simp only [Op.apply, give_unread]
  | add => simp
  | mul =>
    split
    next constant => simp [Form.eval_constant constant]
    split
    next constant => simp [Form.eval_constant constant, Int.mul_comm]
    next => simp
  | mod =>
    split
    next divisor =>
      have give := give_residues (x := x) (form := a) (modulus := b.constant.toNat) (by omega)
      rw [Form.eval_constant divisor.1]
      rwa [Int.toNat_of_nonneg (by omega)] at give
    next => simp
  | min | max =>
    refine (give_split _).andThen fun less => ?_
    cases less <;> simp [Rule.At] <;> omega

def compare (test : Form → Form → Rule) (a b : Cases Form) : Cases Rule :=
  (a.andThen fun a => b.andThen fun b => only (test a b)).merge

theorem Give.compare {test : Form → Form → Rule} {a b : Cases Form} {u v : Int} {truth : Prop}
    (first : a.Give x (·.eval x = u)) (second : b.Give x (·.eval x = v))
    (tests : ∀ a b, a.eval x = u → b.eval x = v → ((test a b).At x ↔ truth)) :
    (Cases.compare test a b).Give x (·.At x ↔ truth) :=
  (first.andThen fun a left => second.andThen fun b right => give_only.2 (tests a b left right)).merge

end Cases

open Cases

def Form.equals (a b : Form) : Rule := (a.atMost b).both (b.atMost a)

mutual
/-- The cases of a term, on `n` heaps. -/
def termCases (n : Nat) : Term → Cases Form
  | .number value => only (.number value)
  | .heap i => only (.heap i)
  | .gap i => if i < n then only (if i = 0 then .heap 0 else (Form.heap i).sub (.heap (i - 1))) else unread
  | .neg a => (termCases n a).andThen fun a => only (a.scale (-1))
  | .sub a b => (termCases n a).andThen fun a => (termCases n b).andThen fun b => only (a.sub b)
  | .binary op a b => (termCases n a).andThen fun a => (termCases n b).andThen fun b => operation op a b
  | .choice test a b => (conditionCases n test).andThen fun test =>
    (split test).andThen fun holds => bif holds then termCases n a else termCases n b
  | .count | .last _ | .item | .sum .. => unread

/-- A condition has a single case. -/
def conditionCases (n : Nat) : Condition → Cases Rule
  | .true => only (.const true)
  | .false => only (.const false)
  | .eq a b => Cases.compare Form.equals (termCases n a) (termCases n b)
  | .ne a b => (Cases.compare Form.equals (termCases n a) (termCases n b)).andThen fun p => only p.not
  | .lt a b => Cases.compare (fun a b => (a.add (.number 1)).atMost b) (termCases n a) (termCases n b)
  | .le a b => Cases.compare Form.atMost (termCases n a) (termCases n b)
  | .gt a b => Cases.compare (fun a b => (a.add (.number 1)).atMost b) (termCases n b) (termCases n a)
  | .ge a b => Cases.compare Form.atMost (termCases n b) (termCases n a)
  | .not p => (conditionCases n p).andThen fun p => only p.not
  | .and p q => (conditionCases n p).andThen fun p => (conditionCases n q).andThen fun q => only (p.and q)
  | .or p q => (conditionCases n p).andThen fun p => (conditionCases n q).andThen fun q => only (p.or q)
  | .choice test p q => (conditionCases n test).andThen fun test => (conditionCases n p).andThen fun p =>
    (conditionCases n q).andThen fun q => only ((test.and p).or (test.not.and q))
  | .all .. | .any .. => unread
end

theorem gaps_getElem! {x : List Nat} {i : Nat} (real : i < x.length) :
    (gaps x)[i]! = (x.getD i 0 : Nat) - if i = 0 then (0 : Int) else (x.getD (i - 1) 0 : Nat) := by
  cases i <;> simp [gaps, heaps, getElem?_zipWith, getElem?_eq_getElem real]
  grind

mutual
theorem give_term (x : List Nat) (term : Term) :
    (termCases x.length term).Give x (·.eval x = term.value (heaps x) (gaps x) 0) := by
  cases term with simp only [termCases, Term.value, give_unread]
  | number => simp
  | heap i => rw [give_only, heaps_getElem!, Form.eval_heap]
  | gap i =>
    split
    next real => rw [give_only, gaps_getElem! real]; split <;> simp [*]
    next => simp
  | neg a => exact (give_term x a).andThen fun _ same => by simp [same]
  | sub a b => exact (give_term x a).andThen fun _ left => (give_term x b).andThen fun _ right => by simp [left, right]
  | binary op a b =>
    exact (give_term x a).andThen fun _ left => (give_term x b).andThen fun _ right =>
      left ▸ right ▸ give_operation ..
  | choice test a b =>
    refine (give_condition x test).andThen fun _ means => (give_split _).andThen fun holds same => ?_
    cases holds
    · rw [if_neg (by simpa [means] using same)]; exact give_term x b
    · rw [if_pos (by simpa [means] using same)]; exact give_term x a

theorem give_condition (x : List Nat) (condition : Condition) :
    (conditionCases x.length condition).Give x (·.At x ↔ condition.Holds (heaps x) (gaps x) 0) := by
  cases condition with simp only [conditionCases, Condition.Holds, give_unread]
  | «true» | «false» => simp [Rule.At]
  | eq a b | lt a b | le a b =>
    exact (give_term x a).compare (give_term x b) fun _ _ _ _ => by simp [Rule.At, Form.equals]; omega
  | gt a b | ge a b => exact (give_term x b).compare (give_term x a) fun _ _ _ _ => by simp [Rule.At]; omega
  | ne a b =>
    refine Give.andThen ?_ fun _ means => give_only.2 (not_congr means)
    exact (give_term x a).compare (give_term x b) fun _ _ _ _ => by simp [Rule.At, Form.equals]; omega
  | not p => exact (give_condition x p).andThen fun _ means => give_only.2 (not_congr means)
  | and p q =>
    exact (give_condition x p).andThen fun _ left => (give_condition x q).andThen fun _ right =>
      give_only.2 (and_congr left right)
  | or p q =>
    exact (give_condition x p).andThen fun _ left => (give_condition x q).andThen fun _ right =>
      give_only.2 (or_congr left right)
  | choice test p q =>
    refine (give_condition x test).andThen fun _ _ => (give_condition x p).andThen fun _ _ =>
      (give_condition x q).andThen fun _ _ => ?_
    split <;> simp_all [Rule.At]
end

/-- On `n` heaps, the rule holds just where the property does. -/
def Means (n : Nat) (rule : Rule) (property : List Nat → Prop) : Prop :=
  ∀ x, x.length = n → (rule.At x ↔ property x)

namespace Means

variable {n : Nat} {p q r : Rule} {P Q R : List Nat → Prop}

theorem condition (condition : Condition) (rule : Rule) (same : conditionCases n condition = only rule) :
    Means n rule condition.At := by
  rintro x rfl
  have give := give_condition x condition
  rwa [same, give_only] at give

/-! `Balanced` is no `Condition`, so what contains it is put together piece by piece. -/

theorem balanced (modulus : Nat) : Means n (.atom (.balanced modulus)) fun x => Balanced (heaps x) modulus := by
  simp [Means, Rule.At, Digits.balanced, Balanced, heaps, Function.comp_def]

theorem not (means : Means n p P) : Means n p.not fun x => ¬ P x := fun x length => not_congr (means x length)

theorem and (left : Means n p P) (right : Means n q Q) : Means n (p.and q) fun x => P x ∧ Q x :=
  fun x length => and_congr (left x length) (right x length)

theorem or (left : Means n p P) (right : Means n q Q) : Means n (p.or q) fun x => P x ∨ Q x :=
  fun x length => or_congr (left x length) (right x length)

open Classical in
theorem choice (test : Means n r R) (left : Means n p P) (right : Means n q Q) :
    Means n ((r.and p).or (r.not.and q)) fun x => if R x then P x else Q x := fun x length =>
  (((test.and left).or (test.not.and right)) x length).trans (by by_cases R x <;> simp [*])

theorem reads {domain A} (means : Means n p P) (reads : Reads n domain A q.At) (same : p = q) : Reads n domain A P :=
  fun x length inside => (reads x length inside).trans (same ▸ means x length)

end Means

end Digits
