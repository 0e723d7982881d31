import MooreNim.Digits.Reading
import MooreNim.Linear

/-! # Automata for the sign and for the residue of a linear form in the heaps -/

namespace Digits

open List Coefficients

structure Form where
  constant : Int
  /-- The coefficient of each heap. -/
  heaps : List Int
  deriving DecidableEq

def Form.eval (form : Form) (x : List Nat) : Int := form.constant + dot form.heaps x

variable {n : Nat} {A : Automaton} {form : Form}

theorem dot_drop (heaps : List Int) (x : List Nat) (a : Nat) : dot (heaps.drop a) (x.drop a) =
    heaps.getD a 0 * (x.getD a 0 : Nat) + dot (heaps.drop (a + 1)) (x.drop (a + 1)) := by
  by_cases real : a < heaps.length
  · rw [drop_eq_getElem_cons real, dot]; simp [real]
  · simp [drop_of_length_le, Nat.not_lt.1 real, Nat.le_succ_of_le, dot]

theorem dot_zeros (heaps : List Int) {x : List Nat} (zeros : ∀ i, x.getD i 0 = 0) : dot heaps x = 0 := by
  induction heaps generalizing x with
  | nil => rfl
  | cons _ _ ih => rw [dot, zeros, ih fun i => by simpa using zeros (i + 1)]; simp

theorem dot_halve (heaps : List Int) (x : List Nat) :
    dot heaps x = 2 * dot heaps (x.map (· / 2)) + dot heaps (x.map (· % 2)) := by
  induction heaps generalizing x with
  | nil => rfl
  | cons c heaps ih =>
    simp only [dot, ← map_tail, ih x.tail, getD_map (f := (· / 2)) rfl, getD_map (f := (· % 2)) rfl]
    conv => lhs; rw [← Nat.div_add_mod (x.getD 0 0) 2]
    generalize x.getD 0 0 / 2 = high, x.getD 0 0 % 2 = low
    grind

/-- The sum so far, after the digit `e` of heap `a`. It doubles as a column begins. -/
def Form.push (form : Form) (n a e : Nat) (sum : Int) : Int :=
  (if a + 1 = n then 2 * sum else sum) + form.heaps.getD a 0 * e

/-- What each digit keeps true of the sum so far and the state is true at the end. -/
theorem Form.invariant (some : 0 < n) (related : (layer : Nat) → (sum : Int) → (state : Nat) → Prop)
    (begins : related 0 0 A.start)
    (kept : ∀ a < n, ∀ e < 2, ∀ sum state,
      related ((a + 1) % n) sum state → related a (form.push n a e sum) (A.next a e state))
    {x : List Nat} (length : x.length = n) :
    related 0 (dot form.heaps x) ((columns x).foldl A.read A.start) := by
  have spelt := spelt_columns x
  show related 0 _ (A.after (x.sum.log2 + 1) x)
  generalize x.sum.log2 + 1 = count at spelt
  induction count generalizing x with
  | zero => rwa [dot_zeros _ fun i => by have := spelt i; omega]
  | succ count ih =>
    have ih := @ih (x.map (· / 2)) (by simpa) spelt.halve
    have within (later a) (total : a + (later + 1) = n) :
        related a (2 * dot form.heaps (x.map (· / 2)) + dot (form.heaps.drop a) ((x.map (· % 2)).drop a))
          (A.scan (x.getD · 0 % 2) (A.after count (x.map (· / 2))) a (later + 1)) := by
      induction later generalizing a with
        rw [dot_drop, getD_map (f := (· % 2)) rfl, Automaton.scan_succ]
      | zero =>
        have step := kept a (by omega) (x.getD a 0 % 2) (by omega) _ _ (by rw [total, Nat.mod_self]; exact ih)
        rw [drop_of_length_le (l := x.map _) (by simp; omega), dot_zeros (x := []) _ (by simp), Int.add_zero]
        rwa [push, if_pos total] at step
      | succ later more =>
        have step := kept a (by omega) (x.getD a 0 % 2) (by omega) _ _
          (by rw [Nat.mod_eq_of_lt (by omega)]; exact more (a + 1) (by omega))
        rwa [push, if_neg (by omega), Int.add_assoc, Int.add_comm (dot _ _)] at step
    rw [dot_halve, Automaton.after_succ, length, ← Nat.sub_add_cancel some]
    exact within (n - 1) 0 (by omega)

/-- The state is one more than the residue of the sum so far. -/
abbrev Form.ReadsResidue (form : Form) (modulus n : Nat) (A : Automaton) : Prop :=
  0 < n ∧ 0 < modulus ∧ A.start = 1 ∧ ∀ r < modulus,
    (A.isAccepting (r + 1) = true ↔ (form.constant + r) % modulus = 0) ∧
      ∀ a < n, ∀ e < 2, (A.next a e (r + 1) : Int) = form.push n a e r % modulus + 1

theorem Form.reads_residue {modulus} (checked : form.ReadsResidue modulus n A) :
    Reads n Anywhere A (form.eval · % modulus = 0) := by
  intro x length _
  obtain ⟨some, positive, begins, states⟩ := checked
  have residue {sum : Int} {state : Nat} (same : state = sum % modulus + 1) :
      ∃ r < modulus, state = r + 1 ∧ r = sum % modulus := by
    have := Int.emod_nonneg sum (show (modulus : Int) ≠ 0 by omega)
    have := Int.emod_lt_of_pos sum (show 0 < (modulus : Int) by omega)
    exact ⟨state - 1, by omega⟩
  have related := form.invariant (A := A) some (fun _ sum state => state = sum % modulus + 1)
    (by simp [begins]) (fun a real e digit sum state same => by
      obtain ⟨r, less, rfl, reduced⟩ := residue same
      rw [(states r less).2 a real e digit, reduced, push, push]
      split
      · rw [Int.add_emod, Int.mul_emod, Int.emod_emod, ← Int.mul_emod, ← Int.add_emod]
      · rw [Int.emod_add_emod]) length
  obtain ⟨r, less, state, same⟩ := residue related
  rw [Automaton.Accepts, state, (states r less).1, same, Int.add_emod_emod]
  rfl

/-- The sums that lead to one state. An end that is `none` is infinite. -/
structure Interval where
  low : Option Int
  high : Option Int

def Interval.Contains (interval : Interval) (sum : Int) : Prop :=
  (∀ low ∈ interval.low, low ≤ sum) ∧ ∀ high ∈ interval.high, sum ≤ high

/-- A monotone function maps one interval into the other. -/
def Interval.mapsInto (this other : Interval) (f : Int → Int) : Bool :=
  other.low.all (fun bound => this.low.any (bound ≤ f ·)) &&
    other.high.all fun bound => this.high.any (f · ≤ bound)

theorem Interval.Contains.map {this other : Interval} {f sum} (contains : this.Contains sum)
    (maps : this.mapsInto other f = true) (monotone : ∀ a b, a ≤ b → f a ≤ f b) : other.Contains (f sum) := by
  simp only [mapsInto, Bool.and_eq_true, Option.all_eq_true, Option.any_eq_true, decide_eq_true_eq] at maps
  refine ⟨fun _ mem => ?_, fun _ mem => ?_⟩
  · obtain ⟨low, mem, le⟩ := maps.1 _ mem
    exact Int.le_trans le (monotone _ _ (contains.1 low mem))
  · obtain ⟨high, mem, le⟩ := maps.2 _ mem
    exact Int.le_trans (monotone _ _ (contains.2 high mem)) le

/-- The `intervals` are those of each state of each layer. -/
def Form.readsSign (form : Form) (intervals : List (List Interval)) (n : Nat) (A : Automaton) : Bool :=
  let leads (this : Interval) layer state f := (intervals.getD layer [])[state]?.any (this.mapsInto · f)
  0 < n && leads ⟨some 0, some 0⟩ 0 A.start id &&
    (intervals.getD 0 []).zipIdx.all (fun (this, state) => this.mapsInto
      (bif A.isAccepting state then ⟨some 0, none⟩ else ⟨none, some (-1)⟩) (form.constant + ·)) &&
    (range n).all fun a => (intervals.getD ((a + 1) % n) []).zipIdx.all fun (this, state) =>
      (range 2).all fun e => leads this a (A.next a e state) (form.push n a e)

theorem Form.reads_sign (intervals) (checked : form.readsSign intervals n A = true) :
    Reads n Anywhere A (0 ≤ form.eval ·) := by
  intro x length _
  simp only [readsSign, Bool.and_eq_true, decide_eq_true_eq, all_eq_true, Option.any_eq_true, mem_range,
    Prod.forall, mem_zipIdx_iff_getElem?] at checked
  obtain ⟨⟨⟨positive, first, found, begins⟩, decides⟩, kept⟩ := checked
  obtain ⟨last, found, contains⟩ := form.invariant (A := A) positive
    (fun layer sum state => ∃ this : Interval, (intervals.getD layer [])[state]? = some this ∧ this.Contains sum)
    ⟨first, found, Interval.Contains.map (sum := 0) (by simp [Interval.Contains]) begins fun _ _ => id⟩
    (fun a real e digit sum state ⟨this, found, contains⟩ =>
      have ⟨next, found, maps⟩ := kept a real this state found e digit
      ⟨next, found, contains.map maps fun _ _ _ => by simp only [push]; split <;> omega⟩) length
  have decided := contains.map (decides _ _ found) fun _ _ _ => by omega
  rw [Automaton.Accepts]
  cases accepts : A.isAccepting _ <;> simp [accepts, Interval.Contains] at decided <;> simp [eval] <;> omega

end Digits
