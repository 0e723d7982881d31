import MooreNim.Recurrence
import MooreNim.Tables

/-! # Finite automata given by tables, and how to show that one reads as another machine does -/

/-- Where each letter leads from each of some numbered states. -/
structure Arrows (α : Type) where
  onRise : α
  onHeap : α

noncomputable def Arrows.on {α : Type} (arrows : Arrows α) (letter : Letter) : α :=
  letter.rec arrows.onRise arrows.onHeap

/-- The test passes for both letters. -/
def bothLetters (test : Letter → Bool) : Bool := test .rise && test .heap

@[simp] theorem bothLetters_iff {test} : bothLetters test = true ↔ ∀ letter, test letter = true := by
  rw [bothLetters, Bool.and_eq_true]
  exact ⟨fun both letter => letter.rec both.1 both.2, fun all => ⟨all _, all _⟩⟩

/-- A machine whose states are the numbers below `size`, and whose values are codes. -/
structure Automaton where
  size : Nat
  start : Nat
  /-- From the states below this, no word leads to a code that says anything about the game. -/
  idle : Nat
  next : Arrows Table
  codes : Table

namespace Automaton

variable (automaton : Automaton)

noncomputable def machine : Machine Nat :=
  ⟨fun letter => (automaton.next.on letter).get, automaton.codes.get⟩

/-- The code of the position with the gaps `g`. -/
noncomputable def read (g : List Nat) : Nat := automaton.machine.read automaton.start g

/-- `Machine.run`, in a form that the kernel does quickly. -/
noncomputable def run (word : List Letter) : Nat → Nat :=
  word.rec (fun state => state) fun letter _ later state => later ((automaton.next.on letter).get state)

theorem run_eq (word : List Letter) (state : Nat) :
    automaton.run word state = automaton.machine.run state word := by
  induction word generalizing state with
  | nil => rfl
  | cons _ _ ih => exact ih _

/-- A state leads to states, rising does not change its code, and if idle it stays idle. -/
noncomputable def checkState (state : Nat) : Bool :=
  bothLetters (fun letter => Nat.blt (automaton.machine.step letter state) automaton.size) &&
  Nat.beq (automaton.machine.value (automaton.machine.step .rise state)) (automaton.machine.value state) &&
  (Nat.ble automaton.idle state || Nat.blt (automaton.machine.value state) Code.loss &&
    bothLetters fun letter => Nat.blt (automaton.machine.step letter state) automaton.idle)

/-- Every state passes the check. -/
def Valid : Prop := AllBelow automaton.checkState automaton.size

variable {automaton} {state : Nat}

theorem Valid.facts (valid : automaton.Valid) (real : state < automaton.size) :
    ((∀ letter, automaton.machine.step letter state < automaton.size) ∧
      automaton.machine.value (automaton.machine.step .rise state) = automaton.machine.value state) ∧
    (automaton.idle ≤ state ∨ automaton.machine.value state < Code.loss ∧
      ∀ letter, automaton.machine.step letter state < automaton.idle) := by
  simpa [checkState] using valid state real

theorem Valid.run_lt (valid : automaton.Valid) (real : state < automaton.size) (word : List Letter) :
    automaton.machine.run state word < automaton.size := by
  induction word generalizing state with
  | nil => exact real
  | cons letter _ ih => exact ih ((valid.facts real).1.1 letter)

theorem Valid.stays_idle (valid : automaton.Valid) (real : state < automaton.size)
    (idle : state < automaton.idle) (word : List Letter) :
    automaton.machine.value (automaton.machine.run state word) < Code.loss := by
  induction word generalizing state with
    have stays := (valid.facts real).2.resolve_left (by omega)
  | nil => exact stays.1
  | cons letter _ ih => exact ih ((valid.facts real).1.1 letter) (stays.2 letter)

theorem Valid.readHeaps_spell (valid : automaton.Valid) (real : state < automaton.size)
    (word : List Letter) (x : List Nat) : automaton.machine.readHeaps state (spell word x) =
      automaton.machine.readHeaps (automaton.machine.run state word) x := by
  induction word generalizing state with
  | nil => rfl
  | cons letter _ ih =>
    obtain ⟨next, steady⟩ := (valid.facts real).1
    exact (Machine.readHeaps_before steady letter).trans (ih (next letter))

end Automaton

/-- The states that some machine can reach, each with the state of an automaton that stands for it. -/
structure Link (State : Type) where
  size : Nat
  states : Tree State
  next : Arrows Table
  targets : Table

namespace Link

variable {State : Type} [BEq State] (link : Link State) (machine : Machine State) (automaton : Automaton)

/-- The two states have one value, and each letter takes them to another pair of the link. -/
noncomputable def checkPair (i : Nat) : Bool :=
  Nat.beq (machine.value (link.states.get i)) (automaton.machine.value (link.targets.get i)) &&
  bothLetters fun letter =>
    let j := (link.next.on letter).get i
    Nat.blt j link.size && machine.step letter (link.states.get i) == link.states.get j &&
      Nat.beq (automaton.machine.step letter (link.targets.get i)) (link.targets.get j)

/-- The first pair is the two starts. -/
noncomputable def checkStart (start : State) : Bool :=
  Nat.blt 0 link.size && start == link.states.get 0 && Nat.beq automaton.start (link.targets.get 0)

variable {link machine automaton}

theorem read_eq [LawfulBEq State] {start : State}
    (pairs : AllBelow (link.checkPair machine automaton) link.size)
    (starts : link.checkStart automaton start = true) : automaton.read = machine.read start := by
  have agree (word : List Letter) : ∀ i, i < link.size →
      automaton.machine.value (automaton.machine.run (link.targets.get i) word) =
        machine.value (machine.run (link.states.get i) word) := by
    induction word with (
      intro i real
      have pair := pairs i real
      simp only [checkPair, Bool.and_eq_true, bothLetters_iff, Nat.beq_eq, Nat.blt_eq, beq_iff_eq] at pair)
    | nil => exact pair.1.symm
    | cons letter _ ih =>
      obtain ⟨⟨real, state⟩, target⟩ := pair.2 letter
      rw [Machine.run, Machine.run, state, target]
      exact ih _ real
  simp only [checkStart, Bool.and_eq_true, Nat.beq_eq, Nat.blt_eq, beq_iff_eq] at starts
  funext g
  rw [Automaton.read, starts.2, starts.1.2]
  exact agree _ 0 starts.1.1

end Link
