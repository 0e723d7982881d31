import MooreNim.Digits.Lanes

/-!
# Many look-ups at once

The kernel spends microseconds on each step of reduction, but does arithmetic on large numbers natively.
So `table[g 0], table[g 1], …` is had by sending the whole table through a switching network, of which
each stage is a few shifts and masks. The switches are hints. However they are set, each lane that comes
out is 0 or a lane that went in, and that is all that is proved: `g` is whatever the network does.

The functions of `Nat` are called by name, which spares the kernel the unfolding of notation.
-/

namespace Digits

variable {X U i n s : Nat}

/-- Each lane that comes out is 0, or is one and the same lane of any table that goes in. -/
def Gathers (run : Nat → Nat) : Prop :=
  ∀ i, (∀ X, lane (run X) i = 0) ∨ ∃ source, ∀ X, lane (run X) i = lane X source

theorem Gathers.comp {f g} (outer : Gathers f) (inner : Gathers g) : Gathers fun X => f (g X) := by
  intro i
  obtain zero | ⟨j, last⟩ := outer i
  · exact .inl fun _ => zero _
  · simpa only [last] using inner j

/-! ## Stages. A switch at the lane `i` joins it with the lane `i + s`. -/

/-- Each lane is off or on. -/
def Switches (U : Nat) : Prop := ∀ i, lane U i = 0 ∨ lane U i = 1

/-- What a lane must change by, to become the one that its switch joins it with. -/
def change (shift U X : Nat) : Nat :=
  Nat.land (Nat.xor X (Nat.shiftRight X shift)) (Nat.mul U (nat_lit 0xfffff))

theorem lane_change (switches : Switches U) :
    lane (change (20 * s) U X) i = if lane U i = 0 then 0 else lane X i ^^^ lane X (i + s) := by
  show lane ((X ^^^ X >>> (20 * s)) &&& U * 0xfffff) i = _
  rw [lane_and, lane_xor, lane_down, lane_mul fun i => by have := switches i; omega]
  obtain off | on := switches i
  · simp [off]
  · rw [on, if_neg (by decide)]
    exact Nat.and_two_pow_sub_one_of_lt_two_pow (n := 20) (Nat.xor_lt_two_pow lane_lt lane_lt)

def copyDown (shift U X : Nat) : Nat := Nat.xor X (change shift U X)

def copyUp (shift U X : Nat) : Nat := Nat.xor X (Nat.shiftLeft (change shift U X) shift)

/-- Of two switches that share a lane, the higher is ignored. -/
def swap (shift U X : Nat) : Nat :=
  let D := change shift (Nat.xor U (Nat.land U (Nat.shiftLeft U shift))) X
  Nat.xor (Nat.xor X D) (Nat.shiftLeft D shift)

theorem xor_cancel {a b : Nat} : a ^^^ (a ^^^ b) = b := by rw [← Nat.xor_assoc]; simp

theorem xor_cancel' {a b : Nat} : a ^^^ (b ^^^ a) = b := by rw [Nat.xor_comm b, xor_cancel]

theorem copyDown_gathers (switches : Switches U) : Gathers (copyDown (20 * s) U) := by
  refine fun i => .inr ?_
  simp only [copyDown, Nat.xor_eq, lane_xor, lane_change switches]
  obtain off | on := switches i
  · exact ⟨i, by simp [off]⟩
  · exact ⟨i + s, by simp [on, xor_cancel]⟩

theorem copyUp_gathers (switches : Switches U) : Gathers (copyUp (20 * s) U) := by
  refine fun i => .inr ?_
  simp only [copyUp, Nat.xor_eq, Nat.shiftLeft_eq', lane_xor, lane_up, lane_change switches]
  by_cases on : s ≤ i ∧ lane U (i - s) ≠ 0
  · exact ⟨i - s, by simp [on, xor_cancel']⟩
  · exact ⟨i, fun X => by split <;> simp_all⟩

theorem swap_gathers (switches : Switches U) : Gathers (swap (20 * s) U) := by
  refine fun i => .inr ?_
  have apart (i) : lane (U ^^^ U &&& U <<< (20 * s)) i =
      if s ≤ i ∧ lane U (i - s) ≠ 0 then 0 else lane U i := by
    rw [lane_xor, lane_and, lane_up]
    obtain here | here := switches i <;> obtain there | there := switches (i - s) <;>
      by_cases s ≤ i <;> simp [*]
  simp only [swap, Nat.xor_eq, Nat.land_eq, Nat.shiftLeft_eq']
  generalize U ^^^ U &&& U <<< (20 * s) = V at apart
  have kept : Switches V := fun i => by have := switches i; rw [apart]; split <;> omega
  simp only [lane_xor, lane_up, lane_change kept]
  by_cases on : s ≤ i ∧ lane V (i - s) ≠ 0
  · have off : lane V i = 0 := by have := apart (i - s); rw [apart, if_pos]; grind
    exact ⟨i - s, by simp [on, off, xor_cancel']⟩
  obtain off | here := kept i
  · exact ⟨i, fun X => by clear apart; split <;> simp_all⟩
  · exact ⟨i + s, fun X => by clear apart; split <;> simp_all [xor_cancel]⟩

/-- Stages, the last first. The switches of one are a `bit` of each lane of `hints`. -/
inductive Stages
  | none
  | copyDown (distance bit hints : Nat) (earlier : Stages)
  | copyUp (distance bit hints : Nat) (earlier : Stages)
  | swap (distance bit hints : Nat) (earlier : Stages)

noncomputable def Stages.run (stages : Stages) (lanes X : Nat) : Nat :=
  let by_ (stage : Nat → Nat → Nat → Nat) (distance bit hints : Nat) (_ : Stages) :=
    stage (Nat.mul (nat_lit 20) distance) (Nat.land (Nat.shiftRight hints bit) (ones lanes))
  stages.rec X (by_ Digits.copyDown) (by_ Digits.copyUp) (by_ Digits.swap)

theorem Stages.run_gathers (stages : Stages) (lanes : Nat) : Gathers (stages.run lanes) := by
  have switches (hints) : Switches (hints &&& ones lanes) := fun i => by
    rw [lane_and, lane_ones]
    split <;> simp <;> omega
  induction stages with
  | none => exact fun i => .inr ⟨i, fun _ => rfl⟩
  | copyDown _ _ _ _ ih => exact (copyDown_gathers (switches _)).comp ih
  | copyUp _ _ _ _ ih => exact (copyUp_gathers (switches _)).comp ih
  | swap _ _ _ _ ih => exact (swap_gathers (switches _)).comp ih

/-- It reads the first `size` lanes of a table, and has switches in so many `lanes`. -/
structure Network where
  size : Nat
  lanes : Nat
  stages : Stages

namespace Network

/-- Gives only zeros. -/
def none : Network := ⟨0, 0, .none⟩

/-- The first `rows` lanes that come out. With the fields spelt out, the kernel's cache finds the masks
of an earlier run, however the network was named there. -/
noncomputable def run (N : Network) (rows X : Nat) : Nat :=
  N.rec fun size lanes stages => truncate rows (stages.run lanes (truncate size X))

variable (N : Network) {rows : Nat}

theorem run_beyond : lane (N.run rows X) rows = 0 := by
  cases N
  exact lane_truncate.trans (if_neg (Nat.lt_irrefl _))

theorem run_gathers (rows i : Nat) :
    (∀ X, lane (N.run rows X) i = 0) ∨ ∃ source < N.size, ∀ X, lane (N.run rows X) i = lane X source := by
  obtain ⟨size, lanes, stages⟩ := N
  simp only [run, lane_truncate]
  by_cases kept : i < rows
  · obtain zero | ⟨source, same⟩ := stages.run_gathers lanes i
    · simp [zero]
    · by_cases real : source < size
      · exact .inr ⟨source, real, by simp [kept, same, lane_truncate, real]⟩
      · simp [same, lane_truncate, real]
  · simp [kept]

/-- The table of the lanes that it looks up. -/
noncomputable def sources (rows : Nat) : Nat := N.run rows (indices N.size)

theorem lane_run (small : N.size ≤ 2 ^ 20) (dead : lane X 0 = 0) :
    lane (N.run rows X) i = lane X (lane (N.sources rows) i) := by
  obtain zero | ⟨source, real, same⟩ := N.run_gathers rows i
  · rw [sources, zero, zero, dead]
  · rw [sources, same, same, lane_indices small real]

end Network

end Digits
