import MooreNim.Digits.Lanes

/-! # First facts about columns, and about the automata that read them -/

namespace Digits

open List

variable {n count t i : Nat} {x : List Nat} {A : Automaton}

theorem getD_map {f : Nat → Nat} (zero : f 0 = 0) : (x.map f).getD i 0 = f (x.getD i 0) := by
  cases found : x[i]? <;> simp [found, zero]

theorem getD_set {b : Nat} : (x.set t b).getD i 0 = if i = t ∧ t < x.length then b else x.getD i 0 := by
  grind

theorem set_getD : x.set t (x.getD t 0) = x := by
  apply ext_getElem <;> grind

/-- So many columns hold all the digits of `x`. -/
def Spelt (count : Nat) (x : List Nat) : Prop := ∀ i, x.getD i 0 < 2 ^ count

theorem Spelt.halve (spelt : Spelt (count + 1) x) : Spelt count (x.map (· / 2)) := fun i => by
  have := spelt i
  rw [getD_map rfl]; omega

theorem spelt_columns (x : List Nat) : Spelt (x.sum.log2 + 1) x := fun i => by
  refine Nat.lt_of_le_of_lt ?_ Nat.lt_log2_self
  induction x generalizing i with
  | nil => simp
  | cons a x ih => cases i with
    | zero => simp
    | succ i => exact Nat.le_trans (ih i) (by simp)

theorem lowColumns_succ (spelt : Spelt count x) :
    lowColumns (count + 1) x = replicate x.length 0 :: lowColumns count x := by
  induction count generalizing x with
  | zero =>
    have : x.map (· % 2) = replicate x.length 0 :=
      ext_getElem (by simp) fun i _ _ => by have := spelt i; grind
    simp [lowColumns, this]
  | succ count ih => rw [lowColumns, ih spelt.halve]; simp [lowColumns]

namespace Automaton

/-- The state after so many columns. -/
def after (A : Automaton) (count : Nat) (x : List Nat) : Nat := (lowColumns count x).foldl A.read A.start

/-- The state after the digits of the `count` heaps from `first` on. -/
def scan (A : Automaton) (digit : Nat → Nat) (state first count : Nat) : Nat :=
  (range' first count).foldr (fun heap => A.next heap (digit heap)) state

theorem scan_succ {digit state first} : A.scan digit state first (count + 1) =
    A.next first (digit first) (A.scan digit state (first + 1) count) := rfl

theorem scan_congr {digit digit' state first} (same : ∀ i, first ≤ i → digit i = digit' i) :
    A.scan digit state first count = A.scan digit' state first count := by
  induction count generalizing first with
  | zero => rfl
  | succ count ih => rw [scan_succ, scan_succ, same _ (Nat.le_refl _), ih fun i _ => same i (by omega)]

theorem after_succ : A.after (count + 1) x =
    A.scan (x.getD · 0 % 2) (A.after count (x.map (· / 2))) 0 x.length := by
  simp only [after, lowColumns, foldl_append, foldl_cons, foldl_nil, read, scan, length_map,
    range_eq_range', getD_map (f := (· % 2)) rfl]

/-- Leading zeros change nothing, and the state 0 is dead. -/
abbrev Tidy (A : Automaton) (n : Nat) : Prop :=
  A.read A.start (replicate n 0) = A.start ∧ lane A.accepting 0 = 0 ∧ ∀ a < n, ∀ e < 2, A.next a e 0 = 0

theorem accepts_iff (tidy : A.Tidy x.length) (spelt : Spelt count x) :
    A.Accepts x ↔ A.isAccepting (A.after count x) = true := by
  have longer {count} (spelt : Spelt count x) (more) : A.after (count + more) x = A.after count x := by
    induction more with
    | zero => rfl
    | succ more ih =>
      have still : Spelt (count + more) x := fun i =>
        Nat.lt_of_lt_of_le (spelt i) (Nat.pow_le_pow_right (by decide) (by omega))
      rw [← ih, after, ← Nat.add_assoc, lowColumns_succ still, foldl_cons, tidy.1, after]
  rw [← longer spelt (x.sum.log2 + 1), Nat.add_comm, longer (spelt_columns x)]
  rfl

end Automaton

@[simp] theorem nothing_accepts : ¬ nothing.Accepts x := by
  simp [Automaton.Accepts, Automaton.isAccepting, nothing]

/-- On `n` heaps, and within the `domain`, `A` accepts just the positions with this `property`. -/
def Reads (n : Nat) (domain : List Nat → Prop) (A : Automaton) (property : List Nat → Prop) : Prop :=
  ∀ x, x.length = n → domain x → (A.Accepts x ↔ property x)

/-- The domain that leaves no position out. -/
def Anywhere (_ : List Nat) : Prop := True

theorem Reads.within {domain property} (reads : Reads n Anywhere A property) : Reads n domain A property :=
  fun x count _ => reads x count trivial

theorem Reads.self {domain} : Reads n domain A A.Accepts := fun _ _ _ => .rfl

end Digits
