import MooreNim.Digits.Options

/-! # The automaton of a position's options on labelled heaps, one pattern and one heap at a time -/

open List

deriving instance DecidableEq for Entry

instance : (entry : Entry) → DecidablePred entry.Has
  | .between .., _ => inferInstanceAs (Decidable (_ ∧ _))
  | .atLeast _, _ => inferInstanceAs (Decidable (_ ≤ _))

theorem Follows.lowers {pattern x y} (follows : Follows pattern x y) :
    y.length = x.length ∧ (y = x ∨ y.sum < x.sum) := by
  induction follows <;> grind

instance {patterns misere} : (labelled patterns misere).Lowering where
  sum_lt | ⟨differs, _, _, follows⟩ => follows.lowers.2.resolve_left differs
  length_eq | ⟨_, _, _, follows⟩ => follows.lowers.1

namespace Digits

/-- The heaps from `i` on can follow the pattern to a `target`. If they `must`, they lose a counter. -/
def Obeys (pattern : List Entry) (target : List Nat → Prop) (i : Nat) (must : Bool) (x : List Nat) : Prop :=
  ∃ y, Follows (pattern.drop i) (x.drop i) y ∧ (must = true → y ≠ x.drop i) ∧ target (x.take i ++ y)

/-- A move by one of the first `count` patterns leads to a `target`. -/
def MovesBy (patterns : List (List Entry)) (target : List Nat → Prop) (count : Nat) (x : List Nat) : Prop :=
  ∃ k < count, Obeys (patterns.getD k []) target 0 true x

variable {n i t taken least most count : Nat} {must : Bool} {amount : Nat → Prop} {target : List Nat → Prop}
  {entry : Entry} {pattern : List Entry} {patterns : List (List Entry)} {A B C : Automaton} {x : List Nat}

theorem obeys_iff (real : i < x.length) (found : pattern[i]? = some entry) : Obeys pattern target i must x ↔
    entry.Has 0 ∧ Obeys pattern target (i + 1) must x ∨ Falls entry.Has (Obeys pattern target (i + 1) false) i 0 x := by
  obtain ⟨listed, rfl⟩ := List.getElem?_eq_some_iff.1 found
  have here : x.getD i 0 = x[i] := by simp [real]
  have kept (y) : x.take (i + 1) ++ y = x.take i ++ x[i] :: y := by rw [← take_set_append real, set_getElem_self]
  simp only [Obeys, Falls, here, take_set_append real, kept, drop_set_of_lt (Nat.lt_succ_self i), Nat.zero_add]
  rw [drop_eq_getElem_cons real, drop_eq_getElem_cons listed]
  generalize x[i] = a, pattern[i] = entry, x.drop (i + 1) = later, pattern.drop (i + 1) = rest
  constructor
  · rintro ⟨_, follows, moved, reached⟩
    cases follows with | @cons _ _ _ b _ y enough allowed follows =>
    by_cases same : b = a
    · subst same
      exact .inl ⟨by simpa using allowed, y, follows, by simpa using moved, reached⟩
    · exact .inr ⟨a - b, by omega, by omega, allowed, y, follows, nofun, by rwa [Nat.sub_sub_self enough]⟩
  · rintro (⟨allowed, y, follows, moved, reached⟩ | ⟨amount, enough, some, allowed, y, follows, -, reached⟩)
    · exact ⟨_, follows.cons (Nat.le_refl a) (by simpa), by simpa using moved, reached⟩
    · exact ⟨_, follows.cons (Nat.sub_le ..) (by rwa [Nat.sub_sub_self enough]), by grind, reached⟩

namespace Reads

theorem obeys_done (reads : Reads n Anywhere B target) (fits : pattern.length = n) :
    Reads n Anywhere B (Obeys pattern target n false) := by
  rintro x rfl _
  rw [reads x rfl trivial, Obeys, drop_length, take_length, ← fits, drop_length]
  exact ⟨fun reached => ⟨[], .nil, nofun, by simpa⟩, fun ⟨_, follows, _, reached⟩ => by cases follows; simpa using reached⟩

theorem obeys_never : Reads n Anywhere nothing (Obeys pattern target n true) := by
  rintro x rfl _
  refine iff_of_false nothing_accepts fun ⟨y, follows, moved, _⟩ => moved rfl ?_
  simpa using follows.lowers.1

/-- The pattern leaves the heap `i` alone. -/
theorem obeys_later (reads : Reads n Anywhere A (Obeys pattern target (i + 1) must))
    (fits : i < n ∧ pattern[i]? = some (.between 0 0)) : Reads n Anywhere A (Obeys pattern target i must) := by
  rintro x rfl _
  simp only [reads x rfl trivial, obeys_iff fits.1 fits.2, Falls, Entry.Has]
  grind

/-- The heap `i` is kept, or it loses a first counter. -/
theorem obeys (entry : Entry) (keeps : Reads n Anywhere A fun x => entry.Has 0 ∧ Obeys pattern target (i + 1) must x)
    (falls : Reads n Anywhere B (Falls entry.Has (Obeys pattern target (i + 1) false) i 1))
    (defines : Defines n i C [B, A] (.or (.atom 2) (.atom 0))) (fits : i < n ∧ pattern[i]? = some entry) :
    Reads n Anywhere C (Obeys pattern target i must) := by
  rintro x rfl _
  rw [defines x rfl, obeys_iff fits.1 fits.2, falls_iff]
  simp [keeps x rfl trivial, LessOne, falls (x.set i _) length_set trivial]

/-- A heap that is falling stops, or loses another counter. -/
theorem falls_on (stop : Reads n Anywhere A fun x => (0 < taken ∧ amount taken) ∧ target x)
    (further : Reads n Anywhere B (Falls amount target t (taken + 1)))
    (defines : Defines n t C [B, A] (.or (.atom 2) (.atom 0))) : Reads n Anywhere C (Falls amount target t taken) := by
  rintro x rfl _
  rw [defines x rfl, falls_iff]
  simp [stop x rfl trivial, LessOne, further (x.set t _) length_set trivial]

theorem falls_most (reads : Reads n Anywhere B target) (fits : 0 < most ∧ least ≤ most) :
    Reads n Anywhere B (Falls (Entry.between least most).Has target t most) :=
  reads.falls_last ⟨fits.1, ⟨fits.2, Nat.le_refl _⟩, fun _ allowed => allowed.2⟩

theorem falls_open (reads : Reads n Anywhere B target) (defines : Defines n t C [C, B] (.or (.atom 2) (.atom 0)))
    (fits : 0 < taken ∧ least ≤ taken) : Reads n Anywhere C (Falls (Entry.atLeast least).Has target t taken) :=
  reads.falls_freely defines ⟨fits.1, fun _ => Nat.le_trans fits.2⟩

theorem by_none : Reads n Anywhere nothing (MovesBy patterns target 0) := by simp [Reads, MovesBy]

theorem by_more (earlier : Reads n Anywhere A (MovesBy patterns target count))
    (last : Reads n Anywhere B (Obeys (patterns.getD count []) target 0 true))
    (defines : Defines n n C [A, B] (.or (.atom 1) (.atom 2))) :
    Reads n Anywhere C (MovesBy patterns target (count + 1)) := by
  intro x length _
  rw [defines x length, MovesBy, Nat.exists_lt_succ_right]
  exact or_congr (earlier x length trivial) (last x length trivial)

theorem by_all {misere} (reads : Reads n Anywhere A (MovesBy patterns target count)) (all : patterns.length = count) :
    Reads n Anywhere A fun x => ∃ y, (labelled patterns misere).Move x y ∧ target y := by
  intro x length _
  subst all
  refine (reads x length trivial).trans ⟨?_, ?_⟩
  · rintro ⟨k, real, y, follows, moved, reached⟩
    exact ⟨y, ⟨moved rfl, _, getElem_mem real, by simpa [real] using follows⟩, reached⟩
  · rintro ⟨y, ⟨moved, _, listed, follows⟩, reached⟩
    obtain ⟨k, real, rfl⟩ := getElem_of_mem listed
    exact ⟨k, real, y, by simpa [real] using follows, fun _ => moved, reached⟩

end Reads

end Digits
