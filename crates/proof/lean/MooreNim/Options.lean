import MooreNim.Automaton
import MooreNim.Transducer

/-!
# The automaton of the options' codes

Feed what the transducer writes to the rule's automaton. A *node* is a state of each, and the nodes
form a nondeterministic automaton that reads a position and gives the codes of its options. It is
large, so the tables sort the nodes into *classes* that behave alike. Class 0 gives no code that matters.
-/

open List

/-- A state of the transducer, with what the check needs to know of it. -/
structure ControlState where
  control : Control
  /-- Its steps: a word, and the number of the next control state. -/
  steps : Arrows (List (List Letter × Nat))
  /-- The word of the heaps that wait. -/
  lastWord : List Letter
  /-- The class of this control state with each state of the rule. -/
  classes : Table

/-- The transducer, the rule's automaton, and the classes of their nodes. -/
structure Options where
  moveRule : MoveRule
  recurrence : Recurrence
  rule : Automaton
  controlStateCount : Nat
  controlStates : Tree ControlState
  /-- The classes that each class may go to. -/
  next : Arrows Lists
  /-- The set of codes that each class gives at the end of the word. -/
  codes : Table

deriving instance BEq, ReflBEq, LawfulBEq for Letter

namespace Options

variable (options : Options)

/-- A control state's steps are those of the transducer. -/
noncomputable def checkControlState (i : Nat) : Bool :=
  let controlState := options.controlStates.get i
  Nat.ble controlState.control.lag options.moveRule.cap &&
  (spell controlState.lastWord []).isPerm controlState.control.waiting &&
  bothLetters fun letter =>
    (controlState.steps.on letter).all (fun step => Nat.blt step.2 options.controlStateCount) &&
    options.moveRule.step letter controlState.control ==
      (controlState.steps.on letter).map fun step => (step.1, (options.controlStates.get step.2).control)

/-- The class of a node. -/
noncomputable def classOf (controlState state : Nat) : Nat := (options.controlStates.get controlState).classes.get state

/-- The set of classes that a letter leads to from a class. -/
noncomputable def after (letter : Letter) (c : Nat) : Nat := bitsOf ((options.next.on letter).get c)

/-- A node does what its class does. -/
noncomputable def checkNode (i state : Nat) : Bool :=
  let controlState := options.controlStates.get i
  let c := options.classOf i state
  Nat.beq (options.codes.get c)
    (bif Nat.beq controlState.control.spare 0 && controlState.control.moved then
      Nat.land options.recurrence.watched
        (Nat.shiftLeft 1 (options.rule.codes.get (options.rule.run controlState.lastWord state)))
    else 0) &&
  bothLetters fun letter => Nat.beq (options.after letter c) <|
    unionOver 1 (fun step => Nat.shiftLeft 1 (options.classOf step.2 (options.rule.run step.1 state)))
      (controlState.steps.on letter)

/-- The nodes of every control state with one state of the rule. -/
noncomputable def checkNodes (state : Nat) : Bool :=
  passes (fun i => options.checkNode i state) 0 options.controlStateCount

/-- Class 0 gives nothing and leads nowhere. -/
noncomputable def checkEmpty : Bool :=
  Nat.beq (options.codes.get 0) 0 && bothLetters fun letter => ((options.next.on letter).get 0).isEmpty

structure Valid : Prop where
  rule : options.rule.Valid
  controlStates : AllBelow options.checkControlState options.controlStateCount
  nodes : AllBelow options.checkNodes options.rule.size
  empty : options.checkEmpty = true

/-- From the class `c`, the word can end in this code. -/
def Gives (code : Nat) : List Letter → Nat → Prop
  | [], c => (options.codes.get c).testBit code = true
  | letter :: word, c => ∃ d, (options.after letter c).testBit d = true ∧ Gives code word d

variable {options} {code : Nat}

theorem Valid.not_gives_zero (valid : options.Valid) (word : List Letter) :
    ¬ options.Gives code word 0 := by
  have empty := valid.empty
  simp only [checkEmpty, Bool.and_eq_true, bothLetters_iff, Nat.beq_eq, isEmpty_iff] at empty
  induction word with
  | nil => simp [Gives, empty.1]
  | cons letter word ih => simpa [Gives, after, empty.2, testBit_bitsOf] using ih

/-- Some member of a union gives the code exactly if a member of one of its parts does. -/
theorem Valid.gives_union (valid : options.Valid) {α : Type} (bits : α → Nat) (members : List α)
    (word : List Letter) :
    (∃ c, (unionOver 1 bits members).testBit c = true ∧ options.Gives code word c) ↔
      ∃ member ∈ members, ∃ c, (bits member).testBit c = true ∧ options.Gives code word c := by
  have := valid.not_gives_zero (code := code) word
  simp only [testBit_unionOver, Nat.testBit_one_eq_true_iff_self_eq_zero]
  grind

/-- The class of a node gives the codes of the options that the node can still write. -/
theorem Valid.gives_iff (valid : options.Valid) (small : options.moveRule.least ≤ 1)
    (word : List Letter) {i state : Nat} (isControlState : i < options.controlStateCount)
    (isState : state < options.rule.size) :
    options.Gives code word (options.classOf i state) ↔
      options.recurrence.watched.testBit code = true ∧
      ∃ option, options.moveRule.Yields (options.controlStates.get i).control (spell word []) option ∧
        options.rule.machine.readHeaps state option = code := by
  induction word generalizing i state with (
    have controlState := valid.controlStates i isControlState
    have node := AllBelow.zero.extend _ (valid.nodes state isState) i (by omega)
    simp only [checkControlState, checkNode, Bool.and_eq_true, bothLetters_iff, Nat.beq_eq, Nat.ble_eq,
      Nat.blt_eq, beq_iff_eq, all_eq_true, isPerm_iff, Automaton.run_eq] at controlState node
    obtain ⟨⟨near, last⟩, steps⟩ := controlState)
  | nil =>
    have final {option} (same : option ~ (options.controlStates.get i).control.waiting) :
        options.rule.machine.readHeaps state option =
          options.rule.codes.get (options.rule.machine.run state (options.controlStates.get i).lastWord) := by
      rw [Machine.readHeaps_perm (same.trans last.symm), valid.rule.readHeaps_spell isState,
        Machine.readHeaps_ascending .nil]
      rfl
    have := final .rfl
    simp only [Gives, node.1, spell_nil, MoveRule.yields_nil, cond_eq_ite, Bool.and_eq_true, Nat.beq_eq]
    split
    · change (_ &&& 1 <<< _).testBit code = true ↔ _
      rw [Nat.testBit_and, testBit_one_shiftLeft]
      grind
    · simp [*]
  | cons letter word ih =>
    have single (c d : Nat) : (Nat.shiftLeft 1 c).testBit d = true ↔ d = c :=
      (testBit_one_shiftLeft c d).symm ▸ decide_eq_true_iff
    simp only [Gives, node.2, valid.gives_union, single, exists_eq_left, spell_cons,
      MoveRule.yields_before small near, (steps letter).2]
    have later step (mem : step ∈ (options.controlStates.get i).steps.on letter) :=
      ih ((steps letter).1 step mem) (valid.rule.run_lt isState step.1)
    constructor
    · rintro ⟨step, mem, gives⟩
      obtain ⟨watched, option, yields, reads⟩ := (later step mem).1 gives
      exact ⟨watched, _, ⟨_, mem_map_of_mem mem, option, yields, .rfl⟩,
        (valid.rule.readHeaps_spell isState ..).trans reads⟩
    · rintro ⟨watched, _, ⟨_, mapped, option, yields, same⟩, reads⟩
      obtain ⟨step, mem, rfl⟩ := mem_map.1 mapped
      rw [Machine.readHeaps_perm same, valid.rule.readHeaps_spell isState] at reads
      exact ⟨step, mem, (later step mem).2 ⟨watched, option, yields, reads⟩⟩

end Options
