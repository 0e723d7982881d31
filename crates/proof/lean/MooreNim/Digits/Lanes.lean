import Digits

/-! # Arithmetic on a table acts on all its lanes at once -/

namespace Digits

variable {X Y U i j n s : Nat}

theorem testBit_lane : (lane X i).testBit j = (decide (j < 20) && X.testBit (20 * i + j)) := by
  rw [lane, Nat.testBit_mod_two_pow, Nat.testBit_shiftRight]

theorem lane_lt : lane X i < 2 ^ 20 := Nat.mod_lt _ (by decide)

theorem lane_zero : lane X 0 = X % 2 ^ 20 := rfl

theorem lane_succ : lane X (i + 1) = lane (X / 2 ^ 20) i := by
  rw [lane, lane, Nat.mul_succ, Nat.add_comm, Nat.shiftRight_add, Nat.shiftRight_eq_div_pow X]

@[simp] theorem lane_of_zero : lane 0 i = 0 := by simp [lane]

@[simp] theorem lane_and : lane (X &&& Y) i = lane X i &&& lane Y i :=
  Nat.eq_of_testBit_eq fun j => by by_cases j < 20 <;> simp [testBit_lane, *]

@[simp] theorem lane_or : lane (X ||| Y) i = lane X i ||| lane Y i :=
  Nat.eq_of_testBit_eq fun j => by by_cases j < 20 <;> simp [testBit_lane, *]

@[simp] theorem lane_xor : lane (X ^^^ Y) i = lane X i ^^^ lane Y i :=
  Nat.eq_of_testBit_eq fun j => by by_cases j < 20 <;> simp [testBit_lane, *]

@[simp] theorem lane_down : lane (X >>> (20 * s)) i = lane X (i + s) := by
  rw [lane, lane, ← Nat.shiftRight_add, Nat.mul_add, Nat.add_comm]

@[simp] theorem lane_up : lane (X <<< (20 * s)) i = if s ≤ i then lane X (i - s) else 0 :=
  Nat.eq_of_testBit_eq fun j => by split <;> simp [testBit_lane] <;> grind

/-- Lanes that are 0 or 1 become masks. -/
theorem lane_mul (small : ∀ i, lane U i ≤ 1) : lane (U * 0xfffff) i = lane U i * 0xfffff := by
  have first : U % 2 ^ 20 ≤ 1 := small 0
  induction i generalizing U with
  | zero => rw [lane_zero, lane_zero]; omega
  | succ i ih =>
    have small (i) : lane (U / 2 ^ 20) i ≤ 1 := lane_succ ▸ small (i + 1)
    have shifted : U * 0xfffff / 2 ^ 20 = U / 2 ^ 20 * 0xfffff := by omega
    rw [lane_succ, lane_succ, ← ih small (small 0), shifted]

/-- The first `n` lanes of a table. -/
def truncate (n X : Nat) : Nat := X &&& (1 <<< (20 * n) - 1)

theorem lane_truncate : lane (truncate n X) i = if i < n then lane X i else 0 :=
  Nat.eq_of_testBit_eq fun j => by
    rw [truncate, Nat.one_shiftLeft]
    split <;> simp [testBit_lane] <;> grind

/-- The table of `f` below `n`. -/
def tabulate (f : Nat → Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => f 0 + 2 ^ 20 * tabulate (fun i => f (i + 1)) n

theorem lane_tabulate {f : Nat → Nat} (small : ∀ i < n, f i < 2 ^ 20) :
    lane (tabulate f n) i = if i < n then f i else 0 := by
  induction n generalizing f i with
  | zero => simp [tabulate]
  | succ n ih =>
    have first := small 0 (by omega)
    cases i with
    | zero => rw [lane_zero, tabulate, if_pos (by omega)]; omega
    | succ i =>
      rw [lane_succ, tabulate, Nat.add_mul_div_left _ _ (by decide), Nat.div_eq_of_lt first,
        Nat.zero_add, ih fun i _ => small _ (by omega)]
      simp

/-- The table of `n` ones, as a geometric series. -/
def ones (n : Nat) : Nat := (1 <<< (20 * n) - 1) / 0xfffff

/-- The table of `0, 1, …, n - 1`, in closed form. -/
def indices (n : Nat) : Nat := (n <<< (20 * n) - ones n * 0x100000) / 0xfffff

theorem power_succ : 2 ^ (20 * (n + 1)) = 2 ^ 20 * 2 ^ (20 * n) := by
  rw [Nat.mul_succ, Nat.pow_add, Nat.mul_comm]

theorem ones_eq : ones n = tabulate (fun _ => 1) n := by
  have : tabulate (fun _ => 1) n * 0xfffff + 1 = 2 ^ (20 * n) := by
    induction n with
    | zero => rfl
    | succ n ih => rw [tabulate, power_succ, ← ih]; grind
  rw [ones, Nat.one_shiftLeft]; omega

theorem indices_eq : indices n = tabulate (fun i => i) n := by
  have sum (c : Nat) : tabulate (fun i => i + c) n * 0xfffff + c + tabulate (fun _ => 1) n * 0x100000 =
      (n + c) * 2 ^ (20 * n) := by
    induction n generalizing c with
    | zero => simp [tabulate]
    | succ n ih =>
      have ih := ih (1 + c)
      simp only [tabulate, power_succ, Nat.add_assoc] at ih ⊢
      rw [Nat.mul_left_comm _ (2 ^ 20), ← ih]; grind
  have := sum 0
  simp only [Nat.add_zero] at this
  rw [indices, ones_eq, Nat.shiftLeft_eq]; omega

theorem lane_ones : lane (ones n) i = if i < n then 1 else 0 := by
  rw [ones_eq, lane_tabulate (by simp)]

theorem lane_indices (small : n ≤ 2 ^ 20) (real : i < n) : lane (indices n) i = i := by
  rw [indices_eq, lane_tabulate (by omega), if_pos real]

end Digits
