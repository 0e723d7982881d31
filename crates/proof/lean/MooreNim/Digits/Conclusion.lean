import MooreNim.Digits.Cases
import MooreNim.Digits.Order
import MooreNim.Digits.Patterns

/-!
# From the automata to the theorem

A theorem speaks of heaps in ascending order, or of heaps in any order. It holds if its losses are the
positions with no move to one of them. The automaton of the positions with such a move is built step by
step in `Options.lean` and `Order.lean`, or in `Patterns.lean`, and `Joint.lean` checks each step.
-/

namespace Digits

open List

/-- The positions of which a theorem speaks, and the one that stands for any other. -/
structure Arrangement where
  Holds : List Nat → Prop
  arrange : List Nat → List Nat
  holds_arrange : ∀ x, Holds (arrange x)
  perm : ∀ x, arrange x ~ x
  fixes : ∀ x, Holds x → arrange x = x

abbrev inOrder : Arrangement := ⟨Ascending, sorted, sorted_ascending, sorted_perm, fun _ holds => sorted_eq holds .rfl⟩

abbrev anyOrder : Arrangement := ⟨Anywhere, id, fun _ => trivial, fun _ => .rfl, fun _ _ => rfl⟩

/-- Arranging the heaps changes nothing that matters to the game. -/
class Arrangement.Suits (order : Arrangement) (game : Rules) : Prop where
  either : (∀ x, order.arrange x = x) ∨ game.Unlabelled

instance {game : Rules} : anyOrder.Suits game := ⟨.inl fun _ => rfl⟩

instance {game : Game} : inOrder.Suits game.rules := ⟨.inr game.unlabelled⟩

variable {n : Nat} {order : Arrangement} {game : Rules} {region allowed P Q : List Nat → Prop}
  {A B C O : Automaton} {x y : List Nat}

/-- `A` accepts just the arranged positions with this `property`. -/
def Selects (n : Nat) (order : Arrangement) (A : Automaton) (property : List Nat → Prop) : Prop :=
  ∀ x, x.length = n → (A.Accepts x ↔ order.Holds x ∧ property x)

/-- `O` accepts an arranged position just if it has an option with this `property`. -/
def Options (n : Nat) (order : Arrangement) (game : Rules) (O : Automaton) (property : List Nat → Prop) : Prop :=
  Reads n order.Holds O fun x => ∃ y, game.Move x y ∧ property (order.arrange y)

theorem length_of_move [game.Lowering] (length : x.length = n) (move : game.Move x y) : y.length = n :=
  (Rules.Lowering.length_eq move).trans length

theorem length_of_option [game.Lowering] (length : x.length = n) (move : game.Move x y) :
    (order.arrange y).length = n :=
  (order.perm y).length_eq.trans (length_of_move length move)

theorem sum_of_option [game.Lowering] (move : game.Move x y) : (order.arrange y).sum < x.sum :=
  (order.perm y).sum_nat ▸ Rules.Lowering.sum_lt move

theorem Arrangement.loss_iff [game.Lowering] [suits : order.Suits game] : game.Loss (order.arrange y) ↔ game.Loss y := by
  obtain same | unlabelled := suits.either
  · rw [same]
  · exact unlabelled.loss_perm (order.perm y)

namespace Selects

theorem all (reads : Reads n Anywhere A order.Holds) : Selects n order A fun _ => True :=
  fun x length => by simp [reads x length trivial]

theorem and (first : Selects n order A P) (second : Reads n order.Holds B Q)
    (defines : Defines n n C [A, B] (.and (.atom 1) (.atom 2))) : Selects n order C fun x => P x ∧ Q x := by
  intro x length
  have := second x length
  simp [defines x length, first x length]
  grind

theorem without (first : Selects n order A P) (second : Selects n order B Q)
    (defines : Defines n n C [A, B] (.and (.atom 1) (.not (.atom 2)))) : Selects n order C fun x => P x ∧ ¬ Q x := by
  intro x length
  simp [defines x length, first x length, second x length]
  grind

theorem congr (selects : Selects n order A P) (same : ∀ x, P x ↔ Q x) : Selects n order A Q :=
  fun x length => (selects x length).trans (and_congr_right' (same x))

theorem and_all (first : Selects n order A fun _ => True) (second : Reads n order.Holds B Q)
    (defines : Defines n n C [A, B] (.and (.atom 1) (.atom 2))) : Selects n order C Q :=
  (first.and second defines).congr (by simp)

/-- An automaton for heaps in any order agrees with a rule for ascending heaps. -/
theorem agree (inside : Selects n anyOrder A region) (inOrder : Reads n Anywhere O Ascending)
    (rule : Reads n Ascending C P) (defines : Defines n n nothing [A, O, B, C]
      (.and (.and (.atom 1) (.atom 2)) (.or (.and (.atom 3) (.not (.atom 4))) (.and (.not (.atom 3)) (.atom 4)))))
    (x : List Nat) (length : x.length = n) (ascending : Ascending x) (within : region x) : B.Accepts x ↔ P x := by
  have none := defines x length
  simp [inside x length, inOrder x length trivial, rule x length ascending, ascending, within, Anywhere] at none
  grind

theorem reads_sorted (selects : Selects n inOrder A P) : Reads n Ascending A fun x => P (sorted x) :=
  fun x length ascending => by simp [selects x length, ascending, sorted_eq ascending .rfl]

theorem options_anyOrder [game.Lowering] (selects : Selects n anyOrder A P)
    (reads : Reads n Anywhere O fun x => ∃ y, game.Move x y ∧ A.Accepts y) : Options n anyOrder game O P :=
  fun x length _ => (reads x length trivial).trans <| exists_congr fun y => and_congr_right fun move =>
    (selects y (length_of_move length move)).trans (and_iff_right trivial)

theorem options_one {game : Game} (selects : Selects n inOrder A P) (one : game.take = (· ≤ 1))
    (reads : Reads n Anywhere O fun x => ∃ y, game.Move x y ∧ A.Accepts y) : Options n inOrder game.rules O P := by
  refine fun x length ascending => (reads x length trivial).trans ⟨?_, ?_⟩
  · rintro ⟨y, move, accepts⟩
    obtain ⟨ascending, holds⟩ := (selects y (length_of_move (game := game.rules) length move)).1 accepts
    exact ⟨y, move, (inOrder.fixes y ascending).symm ▸ holds⟩
  · rintro ⟨y, move, holds⟩
    have move := move_sorted one ascending move
    exact ⟨_, move, (selects _ (length_of_move (game := game.rules) length move)).2 ⟨sorted_ascending y, holds⟩⟩

end Selects

/-- No move leaves the region. -/
def Closed (n : Nat) (order : Arrangement) (game : Rules) (region : List Nat → Prop) : Prop :=
  ∀ x y, x.length = n → order.Holds x → region x → game.Move x y → region (order.arrange y)

theorem Closed.all : Closed n order game fun _ => True := fun _ _ _ _ _ _ => trivial

theorem Closed.of_options (inside : Selects n order A region)
    (leaves : Options n order game O fun x => True ∧ ¬ region x)
    (defines : Defines n n nothing [A, O] (.and (.atom 1) (.atom 2))) : Closed n order game region := by
  intro x y length arranged within move
  have none := defines x length
  simp [inside x length, leaves x length arranged, arranged, within] at none
  exact none y move

theorem Selects.normal (inside : Selects n order A region) (normal : game.misere = false) :
    Selects n order A fun x => region x ∧ ¬ game.AlreadyWon x :=
  inside.congr (by simp [Rules.AlreadyWon, normal])

theorem Selects.misere (inside : Selects n order A region) (misere : game.misere = true)
    (moves : Options n order game O fun _ => True) (defines : Defines n n C [A, O] (.and (.atom 1) (.atom 2))) :
    Selects n order C fun x => region x ∧ ¬ game.AlreadyWon x :=
  (inside.and moves defines).congr (by simp [Rules.AlreadyWon, misere])

/-- In the region, `P` holds just where it is `allowed` to, and holds at no option. -/
def Kernel (n : Nat) (order : Arrangement) (game : Rules) (region allowed P : List Nat → Prop) : Prop :=
  ∀ x, x.length = n → order.Holds x → region x → (P x ↔ allowed x ∧ ∀ y, game.Move x y → ¬ P (order.arrange y))

theorem Closed.kernel (closed : Closed n order game region)
    (may : Selects n order A fun x => region x ∧ allowed x) (does : Selects n order B fun x => region x ∧ P x)
    (options : Options n order game O fun x => region x ∧ P x)
    (defines : Defines n n B [A, O] (.and (.atom 1) (.not (.atom 2)))) : Kernel n order game region allowed P := by
  intro x length arranged inside
  have same := defines x length
  have stays := fun y => closed x y length arranged inside
  simpa +contextual [may x length, does x length, options x length arranged, arranged, inside, stays] using same

/-- The theorem for outcomes. -/
theorem Closed.losses [game.Lowering] [order.Suits game] (closed : Closed n order game region)
    (kernel : Kernel n order game region (¬ game.AlreadyWon ·) P) (x : List Nat) :
    x.length = n → order.Holds x → region x → (game.Loss x ↔ P x) := by
  induction x using total_induction with | step x ih =>
  intro length arranged inside
  rw [Rules.loss_iff, kernel x length arranged inside]
  refine and_congr_right' (forall₂_congr fun y move => not_congr ?_)
  rw [← order.loss_iff]
  exact ih _ (sum_of_option move) (length_of_option length move) (order.holds_arrange y)
    (closed x y length arranged inside move)

end Digits
