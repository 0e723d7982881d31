/-!
# Tables that the kernel reads quickly

The kernel does arithmetic on large numbers natively, so small numbers are packed into large ones.
The functions of `Nat` are called by name, which spares it the unfolding of notation.
-/

/-- A search tree. Every index gives some entry. -/
inductive Tree (α : Type) where
  | leaf (entry : α)
  /-- The first `size` entries are in `low`. -/
  | node (size : Nat) (low high : Tree α)

noncomputable def Tree.get {α : Type} (tree : Tree α) : Nat → α :=
  tree.rec (fun entry _ => entry) fun size _ _ low high i =>
    (Nat.ble size i).rec (low i) (high (Nat.sub i size))

/-- Numbers of `width` bits, of which each page holds 512. -/
structure Table where
  width : Nat
  pages : Tree Nat

noncomputable def Table.get (table : Table) (i : Nat) : Nat :=
  Nat.mod (Nat.shiftRight (table.pages.get (Nat.div i 512)) (Nat.mul table.width (Nat.mod i 512)))
    (Nat.pow 2 table.width)

/-- Lists of numbers, laid end to end. -/
structure Lists where
  starts : Table
  items : Table

noncomputable def Lists.get (lists : Lists) (i : Nat) : List Nat :=
  (Nat.sub (lists.starts.get (Nat.succ i)) (lists.starts.get i)).rec []
    fun offset earlier => lists.items.get (Nat.add (lists.starts.get i) offset) :: earlier

/-- The test passes at every number below `bound`. -/
def AllBelow (test : Nat → Bool) (bound : Nat) : Prop := ∀ i, i < bound → test i = true

theorem AllBelow.zero {test} : AllBelow test 0 := nofun

/-- Runs the test at the `count` numbers from `start`. -/
noncomputable def passes (test : Nat → Bool) (start count : Nat) : Bool :=
  count.rec true fun offset earlier => (test (Nat.add start offset)).rec false earlier

/-- Lets a long check be made in pieces, which bounds the kernel's memory. -/
theorem AllBelow.extend {test start} (earlier : AllBelow test start) (count : Nat)
    (piece : passes test start count = true) : AllBelow test (start + count) := by
  induction count with
  | zero => exact earlier
  | succ count ih =>
    change (test (start + count)).rec false (passes test start count) = true at piece
    cases last : test (start + count) <;> rw [last] at piece
    · cases piece
    · exact fun i below => if same : i = start + count then same ▸ last else ih piece i (by omega)

/-- A bit for each member, and one for 0. -/
noncomputable def bitsOf (members : List Nat) : Nat :=
  members.rec 1 fun member _ bits => Nat.lor (Nat.shiftLeft 1 member) bits

theorem testBit_one_shiftLeft (a b : Nat) : (1 <<< a).testBit b = decide (b = a) := by
  simp [Nat.one_shiftLeft, Nat.testBit_two_pow, eq_comm]

theorem testBit_bitsOf (members : List Nat) (i : Nat) :
    (bitsOf members).testBit i = true ↔ i ∈ members ∨ i = 0 := by
  induction members with
  | nil => simpa [bitsOf] using Nat.testBit_one_eq_true_iff_self_eq_zero
  | cons member members ih =>
    change (1 <<< member ||| bitsOf members).testBit i = true ↔ _
    rw [Nat.testBit_or, Bool.or_eq_true, ih, testBit_one_shiftLeft]
    simp [or_assoc]

/-- The union of a set of bits for each member, with the bits of `initial`. -/
noncomputable def unionOver {α : Type} (initial : Nat) (bits : α → Nat) (members : List α) : Nat :=
  members.rec initial fun member _ others => Nat.lor (bits member) others

theorem testBit_unionOver {α : Type} (initial : Nat) (bits : α → Nat) (members : List α) (i : Nat) :
    (unionOver initial bits members).testBit i = true ↔
      (∃ member ∈ members, (bits member).testBit i = true) ∨ initial.testBit i = true := by
  induction members with
  | nil => simp [unionOver]
  | cons member members ih =>
    change (bits member ||| unionOver initial bits members).testBit i = true ↔ _
    rw [Nat.testBit_or, Bool.or_eq_true, ih]
    simp [or_assoc]
