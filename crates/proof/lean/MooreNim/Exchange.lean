import MooreNim.Moves

/-!
# A normal form for moves

A move sets some heaps aside, and takes `least` to `cap` counters from each of the others. With
`least = 0` that is a move of at most so many heaps, and with `least = 1` one of exactly so many.
By an exchange, the heaps that are not set aside keep their order.
-/

open List

/-- `Split least cap spare x aside rest`: `spare` heaps of `x` are set `aside`, and the others each
lose `least` to `cap` counters and become `rest`. -/
inductive Split (least cap : Nat) : Nat → List Nat → List Nat → List Nat → Prop
  | nil : Split least cap 0 [] [] []
  | setAside {spare a x aside rest} :
    Split least cap spare x aside rest → Split least cap (spare + 1) (a :: x) (a :: aside) rest
  | lower {spare a b x aside rest} : b + least ≤ a → a ≤ b + cap →
    Split least cap spare x aside rest → Split least cap spare (a :: x) aside (b :: rest)

/-- With `spare` of `n` heaps set aside, `j` heaps can be lowered. -/
def Fits (least spare n j : Nat) : Prop := spare + j ≤ n ∧ (least = 0 ∨ spare + j = n)

/-- A game in which a move takes 1 to `cap` counters from each of a given number of heaps. -/
class Game.Capped (game : Game) where
  cap : Nat
  take_eq : game.take = (· ≤ cap)
  plain : game.touchAll = false

instance {touch cap misere} : Game.Capped { touch, take := (· ≤ cap), misere } := ⟨cap, rfl, rfl⟩

abbrev Game.cap (game : Game) [game.Capped] : Nat := Capped.cap game

theorem Game.move_iff {game : Game} [game.Capped] {x y : List Nat} :
    game.Move x y ↔ ∃ j, 0 < j ∧ game.touch j ∧ Take (· ≤ game.cap) j x y := by
  simp [Move, Capped.plain, Capped.take_eq]

variable {game : Game} [game.Capped] {least cap spare j : Nat} {x y z aside rest : List Nat}

theorem Take.split (take : Take (· ≤ cap) j x y) (small : least ≤ 1) (fits : Fits least spare x.length j) :
    ∃ aside rest, Split least cap spare x aside rest ∧ y ~ aside ++ rest := by
  unfold Fits at fits
  induction take generalizing spare with
  | nil =>
    obtain rfl : spare = 0 := by simpa using fits.1
    exact ⟨_, _, .nil, .rfl⟩
  | keep take ih =>
    have := take.count_le
    rw [length_cons] at fits
    cases spare with
    | zero =>
      obtain ⟨_, _, split, same⟩ := ih (spare := 0) (by omega)
      exact ⟨_, _, split.lower (by omega) (by omega), (same.cons _).trans perm_middle.symm⟩
    | succ spare =>
      obtain ⟨_, _, split, same⟩ := ih (spare := spare) (by omega)
      exact ⟨_, _, split.setAside, same.cons _⟩
  | lower _ capped _ ih =>
    rw [length_cons] at fits
    obtain ⟨_, _, split, same⟩ := ih (spare := spare) (by omega)
    exact ⟨_, _, split.lower (by omega) (by omega), (same.cons _).trans perm_middle.symm⟩

namespace Split

theorem take (split : Split least cap spare x aside rest) :
    ∃ j y, Take (· ≤ cap) j x y ∧ y ~ aside ++ rest ∧ Fits least spare x.length j := by
  unfold Fits
  induction split with
  | nil => exact ⟨0, _, .nil, .rfl, by simp⟩
  | setAside _ ih =>
    obtain ⟨j, _, take, same, _⟩ := ih
    exact ⟨j, _, take.keep, same.cons _, by rw [length_cons]; omega⟩
  | @lower _ a b _ _ _ _ capped _ ih =>
    obtain ⟨j, _, take, same, _⟩ := ih
    have same := (same.cons b).trans perm_middle.symm
    by_cases less : b < a
    · exact ⟨j + 1, _, take.lower less (by omega), same, by rw [length_cons]; omega⟩
    · obtain rfl : b = a := by omega
      exact ⟨j, _, take.keep, same, by rw [length_cons]; omega⟩

theorem sum_le (split : Split least cap spare x aside rest) : aside.sum + rest.sum ≤ x.sum := by
  induction split <;> simp <;> omega

theorem length_eq (split : Split least cap spare x aside rest) :
    aside.length + rest.length = x.length := by
  induction split <;> simp <;> omega

/-- No heap falls by more than the cap. -/
theorem rest_ge {floor} (split : Split least cap spare x aside rest) (above : ∀ a ∈ x, floor ≤ a) :
    ∀ b ∈ rest, floor ≤ b + cap := by
  induction split with
  | nil => simp
  | setAside _ ih => exact ih (forall_mem_cons.1 above).2
  | lower _ _ _ ih =>
    rw [forall_mem_cons] at above ⊢
    exact ⟨by omega, ih above.2⟩

/-- The first lowered heap may end at any larger size that a smaller heap could reach. -/
theorem raise_first {a b c} (split : Split least cap spare x aside (c :: rest))
    (above : ∀ v ∈ x, a ≤ v) (larger : c ≤ b) (reachable : b + least ≤ a) :
    Split least cap spare x aside (b :: rest) := by
  induction x generalizing spare aside with
  | nil => cases split
  | cons _ _ ih =>
    obtain ⟨_, above⟩ := forall_mem_cons.1 above
    cases split with
    | setAside split => exact (ih split above).setAside
    | lower _ _ split => exact split.lower (by omega) (by omega)

/-- The exchange: the heaps that are not set aside may as well keep their order. -/
theorem in_order (ascending : Ascending x) (split : Split least cap spare x aside rest) :
    ∃ ordered, ordered ~ rest ∧ Ascending ordered ∧ Split least cap spare x aside ordered := by
  induction x generalizing spare aside rest with
  | nil => cases split; exact ⟨_, .rfl, .nil, .nil⟩
  | cons a x ih =>
    obtain ⟨above, ascending⟩ := pairwise_cons.1 ascending
    cases split with
    | setAside split =>
      obtain ⟨ordered, same, inOrder, split⟩ := ih ascending split
      exact ⟨ordered, same, inOrder, split.setAside⟩
    | @lower _ _ b _ _ _ enough capped split =>
      obtain ⟨_ | ⟨c, later⟩, same, inOrder, split⟩ := ih ascending split
      · exact ⟨_, same.cons b, by simp, split.lower enough capped⟩
      have first := (pairwise_cons.1 inOrder).1
      by_cases ordered : b ≤ c
      · refine ⟨_, same.cons b, pairwise_cons.2 ⟨?_, inOrder⟩, split.lower enough capped⟩
        exact forall_mem_cons.2 ⟨ordered, fun v mem => Nat.le_trans ordered (first v mem)⟩
      -- The heap `a` takes the size `c`, and leaves `b` to a later heap.
      obtain ⟨others, same', inOrder', split'⟩ :=
        ih ascending (split.raise_first above (b := b) (by omega) enough)
      refine ⟨c :: others, ((same'.cons c).trans (.swap ..)).trans (same.cons b),
        pairwise_cons.2 ⟨fun v mem => ?_, inOrder'⟩,
        split'.lower (by omega) (split.rest_ge above c mem_cons_self)⟩
      rcases mem_cons.1 (same'.mem_iff.1 mem) with rfl | mem
      · omega
      · exact first v mem

end Split

/-- How the moves of a game set heaps aside. -/
structure MoveRule where
  /-- The least that each of the other heaps loses: 0 or 1. -/
  least : Nat
  /-- The most. -/
  cap : Nat
  /-- The numbers of heaps that a move may set aside. -/
  spares : List Nat

/-- These are the moves of `game` on `n` heaps. -/
def MoveRule.Describes (moveRule : MoveRule) (game : Game) [game.Capped] (n : Nat) : Prop :=
  moveRule.least ≤ 1 ∧ moveRule.cap = game.cap ∧
    ∀ j, 0 < j → j ≤ n → (game.touch j ↔ ∃ spare ∈ moveRule.spares, Fits moveRule.least spare n j)

/-- The options of an ascending position, in the normal form. -/
theorem MoveRule.reaches_iff {moveRule : MoveRule} (describes : moveRule.Describes game x.length)
    (ascending : Ascending x) : game.Reaches x z ↔ Ascending z ∧ ∃ spare ∈ moveRule.spares,
      ∃ aside rest, Split moveRule.least moveRule.cap spare x aside rest ∧ Ascending rest ∧
        aside.sum + rest.sum < x.sum ∧ z ~ aside ++ rest := by
  obtain ⟨small, sameCap, counts⟩ := describes
  rw [sameCap]
  refine and_congr_right fun _ => ⟨?_, ?_⟩
  · rintro ⟨y, move, same⟩
    have less := move.sum_lt
    obtain ⟨j, positive, allowed, take⟩ := Game.move_iff.1 move
    obtain ⟨spare, mem, fits⟩ := (counts j positive take.count_le).1 allowed
    obtain ⟨aside, _, split, parts⟩ := take.split small fits
    obtain ⟨rest, reordered, inOrder, split⟩ := split.in_order ascending
    have parts := parts.trans (reordered.symm.append_left aside)
    exact ⟨spare, mem, aside, rest, split, inOrder, by rwa [← sum_append_nat, ← parts.sum_nat],
      same.trans parts⟩
  · rintro ⟨spare, mem, aside, rest, split, _, less, same⟩
    obtain ⟨j, y, take, parts, fits⟩ := split.take
    have positive : 0 < j := take.sum_lt_iff.2.1 (by rwa [parts.sum_nat, sum_append_nat])
    have allowed := (counts j positive take.count_le).2 ⟨spare, mem, fits⟩
    exact ⟨y, Game.move_iff.2 ⟨j, positive, allowed, take⟩, same.trans parts.symm⟩

/-- A move lowers each sorted heap by 0 to `cap`. -/
theorem Take.heap_bounds (take : Take (· ≤ cap) j x y) (ascending : Ascending x) (inOrder : Ascending z)
    (same : z ~ y) (i : Nat) : z.getD i 0 ≤ x.getD i 0 ∧ x.getD i 0 ≤ z.getD i 0 + cap := by
  obtain ⟨aside, _, split, parts⟩ :=
    take.split (least := 0) (spare := 0) (by omega) ⟨by have := take.count_le; omega, .inl rfl⟩
  obtain ⟨rest, reordered, inOrder', split⟩ := split.in_order ascending
  have heapwise {spare x aside rest} (split : Split 0 cap spare x aside rest) : spare = 0 →
      aside = [] ∧ ∀ i, rest.getD i 0 ≤ x.getD i 0 ∧ x.getD i 0 ≤ rest.getD i 0 + cap := by
    induction split with intro none
    | nil => simp
    | setAside => cases none
    | lower less capped _ ih =>
      exact ⟨(ih none).1, fun | 0 => ⟨less, capped⟩ | i + 1 => (ih none).2 i⟩
  obtain ⟨rfl, bounds⟩ := heapwise split rfl
  rw [inOrder.eq_of_perm inOrder' ((same.trans parts).trans reordered.symm)]
  exact bounds i

theorem Game.Reaches.heap_bounds (reaches : game.Reaches x z) (ascending : Ascending x) (i : Nat) :
    z.getD i 0 ≤ x.getD i 0 ∧ x.getD i 0 ≤ z.getD i 0 + game.cap :=
  have ⟨inOrder, _, move, same⟩ := reaches
  have ⟨_, _, _, take⟩ := Game.move_iff.1 move
  take.heap_bounds ascending inOrder same i
