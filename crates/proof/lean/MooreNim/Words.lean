import MooreNim.Moves

/-!
# Positions as words, and the machines that read them

A position is read from the floor up. The letter `heap` says that a heap ends at the present level,
and `rise` goes up one level. So `1 1 3` is `rise heap heap rise rise heap`.
-/

open List

inductive Letter | rise | heap

/-- The position that reads as this letter, and then as `x`. -/
def Letter.before : Letter → List Nat → List Nat
  | .rise, x => x.map (· + 1)
  | .heap, x => 0 :: x

/-- The position that reads as this word, and then as `x`. -/
def spell (word : List Letter) (x : List Nat) : List Nat := word.foldr Letter.before x

/-- The gaps of ascending heaps, of which the first is measured from `floor`. -/
def gapsAbove (floor : Nat) : List Nat → List Nat
  | [] => []
  | a :: x => (a - floor) :: gapsAbove a x

/-- The heaps that have these gaps above `floor`. -/
def heapsAbove (floor : Nat) : List Nat → List Nat
  | [] => []
  | gap :: g => (floor + gap) :: heapsAbove (floor + gap) g

variable {floor : Nat} {g x y : List Nat}

@[simp] theorem spell_nil : spell [] x = x := rfl

@[simp] theorem spell_cons {letter word} : spell (letter :: word) x = letter.before (spell word x) :=
  rfl

theorem spell_append {first second} : spell (first ++ second) x = spell first (spell second x) :=
  foldr_append

theorem Letter.before_perm (letter : Letter) (same : x ~ y) : letter.before x ~ letter.before y := by
  cases letter
  · exact same.map _
  · exact same.cons _

theorem spell_perm (word : List Letter) (same : x ~ y) : spell word x ~ spell word y := by
  induction word with
  | nil => exact same
  | cons letter _ ih => exact letter.before_perm ih

@[simp] theorem length_gapsAbove : (gapsAbove floor x).length = x.length := by
  induction x generalizing floor <;> simp [gapsAbove, *]

@[simp] theorem length_heapsAbove : (heapsAbove floor g).length = g.length := by
  induction g generalizing floor <;> simp [heapsAbove, *]

@[simp] theorem gapsAbove_heapsAbove : gapsAbove floor (heapsAbove floor g) = g := by
  induction g generalizing floor <;> simp [gapsAbove, heapsAbove, *]

theorem heapsAbove_gapsAbove (ascending : Ascending (floor :: x)) :
    heapsAbove floor (gapsAbove floor x) = x := by
  induction x generalizing floor with
  | nil => rfl
  | cons a x ih =>
    obtain ⟨above, ascending⟩ := pairwise_cons.1 ascending
    simp [gapsAbove, heapsAbove, Nat.add_sub_cancel' (above a mem_cons_self), ih ascending]

theorem Ascending.with_floor (ascending : Ascending x) : Ascending (0 :: x) := by
  simpa using ascending

theorem ascending_map_succ : Ascending (x.map (· + 1)) ↔ Ascending x := by
  simp [pairwise_map]

theorem heapsAbove_ascending (floor : Nat) (g : List Nat) :
    Ascending (floor :: heapsAbove floor g) := by
  induction g generalizing floor with
  | nil => simp [heapsAbove]
  | cons gap g ih =>
    have later := ih (floor + gap)
    refine pairwise_cons.2 ⟨forall_mem_cons.2 ⟨by omega, fun a mem => ?_⟩, later⟩
    have := (pairwise_cons.1 later).1 a mem
    omega

theorem heapsAbove_add (amount : Nat) :
    heapsAbove (floor + amount) g = (heapsAbove floor g).map (· + amount) := by
  induction g generalizing floor <;> simp [heapsAbove, Nat.add_right_comm _ amount, *]

theorem gapsAbove_add (amount : Nat) :
    gapsAbove (floor + amount) (x.map (· + amount)) = gapsAbove floor x := by
  induction x generalizing floor <;> simp [gapsAbove, Nat.add_sub_add_right, *]

/-- The word of the position with these gaps. -/
def wordOf : List Nat → List Letter
  | [] => []
  | gap :: g => replicate gap .rise ++ .heap :: wordOf g

theorem spell_wordOf (g : List Nat) : spell (wordOf g) [] = heapsAbove 0 g := by
  have rises (count : Nat) (x) : spell (replicate count .rise) x = x.map (· + count) := by
    induction count <;> simp [replicate_succ, Letter.before, Nat.add_assoc, *]
  induction g with
  | nil => rfl
  | cons gap g ih =>
    rw [wordOf, spell_append, rises, spell_cons, ih, heapsAbove, heapsAbove_add]
    rfl

/-- Reads a word, and gives a number. -/
structure Machine (State : Type) where
  step : Letter → State → State
  value : State → Nat

namespace Machine

variable {State : Type} (machine : Machine State)

def run (state : State) : List Letter → State
  | [] => state
  | letter :: word => run (machine.step letter state) word

/-- The value of the position with the gaps `g`. -/
def read (state : State) (g : List Nat) : Nat := machine.value (machine.run state (wordOf g))

/-- The value of the position with these heaps, in any order. -/
def readHeaps (state : State) (x : List Nat) : Nat := machine.read state (gapsAbove 0 (sorted x))

variable {machine} {state : State}

theorem read_nil : machine.read state [] = machine.value state := rfl

theorem read_zero : machine.read state (0 :: g) = machine.read (machine.step .heap state) g := rfl

theorem read_succ {gap} :
    machine.read state ((gap + 1) :: g) = machine.read (machine.step .rise state) (gap :: g) := rfl

theorem readHeaps_perm (same : x ~ y) : machine.readHeaps state x = machine.readHeaps state y := by
  rw [readHeaps, sorted_eq (sorted_ascending y) ((sorted_perm y).trans same.symm), readHeaps]

theorem readHeaps_ascending (ascending : Ascending x) :
    machine.readHeaps state x = machine.read state (gapsAbove 0 x) := by
  rw [readHeaps, sorted_eq ascending .rfl]

/-- Reading a letter, for a machine whose value does not change if it rises after the last heap. -/
theorem readHeaps_before (steady : machine.value (machine.step .rise state) = machine.value state)
    (letter : Letter) :
    machine.readHeaps state (letter.before x) = machine.readHeaps (machine.step letter state) x := by
  have ascending := sorted_ascending x
  rw [← readHeaps_perm (letter.before_perm (sorted_perm x)), ← readHeaps_perm (sorted_perm x)]
  generalize sorted x = z at ascending
  rw [readHeaps_ascending ascending]
  cases letter with
  | heap => exact readHeaps_ascending ascending.with_floor
  | rise =>
    rw [Letter.before, readHeaps_ascending (ascending_map_succ.2 ascending)]
    cases z with
    | nil => exact steady.symm
    | cons a z => rw [map_cons, gapsAbove, gapsAbove_add]; rfl

end Machine
