import MooreNim.Options

/-!
# The check of the recurrence

After part of a position is read, all that matters is a state of the rule, a state of the *domain*
(the positions that are to be checked), and a set of classes for the options. The invariant lists
every such triple that can arise. If the recurrence holds at each, it holds on the whole domain.
-/

open List

/-- Triples that are closed under reading a letter. Triple 0 is the start. -/
structure Invariant where
  options : Options
  domain : Automaton
  /-- The control states at which a move begins. -/
  firstControlStates : List Nat
  size : Nat
  ruleStates : Table
  domainStates : Table
  classes : Lists
  next : Arrows Table

namespace Invariant

variable (invariant : Invariant)

/-- A triple is idle, or else it obeys the recurrence and leads to triples. -/
noncomputable def checkTriple (i : Nat) : Bool :=
  let options := invariant.options
  let state := invariant.ruleStates.get i
  let domainState := invariant.domainStates.get i
  Nat.blt state options.rule.idle || Nat.blt domainState invariant.domain.idle ||
  (Nat.blt (options.rule.machine.value state) Code.loss ||
    Nat.blt (invariant.domain.machine.value domainState) Code.loss ||
    options.recurrence.holds (options.rule.machine.value state)
      (unionOver 0 options.codes.get (invariant.classes.get i))) &&
  bothLetters fun letter =>
    let j := (invariant.next.on letter).get i
    Nat.blt j invariant.size &&
    (Nat.beq (options.rule.machine.step letter state) (invariant.ruleStates.get j) &&
    (Nat.beq (invariant.domain.machine.step letter domainState) (invariant.domainStates.get j) &&
    (Nat.blt (invariant.ruleStates.get j) options.rule.idle ||
      Nat.blt (invariant.domainStates.get j) invariant.domain.idle ||
      Nat.beq (unionOver 1 (options.after letter) (invariant.classes.get i))
        (bitsOf (invariant.classes.get j)))))

/-- Triple 0 is the start of both automata, with the classes in which a move begins. -/
noncomputable def checkStart : Bool :=
  let options := invariant.options
  Nat.blt 0 invariant.size &&
  (Nat.blt options.rule.start options.rule.size && Nat.blt invariant.domain.start invariant.domain.size) &&
  (Nat.beq (invariant.ruleStates.get 0) options.rule.start &&
    Nat.beq (invariant.domainStates.get 0) invariant.domain.start) &&
  invariant.firstControlStates.all (Nat.blt · options.controlStateCount) &&
  invariant.firstControlStates.map (fun i => (options.controlStates.get i).control) ==
    options.moveRule.spares.map MoveRule.start &&
  Nat.beq (bitsOf (invariant.classes.get 0))
    (bitsOf (invariant.firstControlStates.map (options.classOf · options.rule.start)))

structure Valid : Prop where
  options : invariant.options.Valid
  domain : invariant.domain.Valid
  triples : AllBelow invariant.checkTriple invariant.size
  start : invariant.checkStart = true

variable {invariant}

theorem _root_.Options.Valid.gives_bitsOf {options : Options} (valid : options.Valid) {code word}
    (classes : List Nat) : (∃ c, (bitsOf classes).testBit c = true ∧ options.Gives code word c) ↔
      ∃ c ∈ classes, options.Gives code word c := by
  have := valid.not_gives_zero (code := code) word
  simp only [testBit_bitsOf]
  grind

/-- From any triple, a word that ends in the domain ends where the recurrence holds. -/
theorem Valid.holds (valid : invariant.Valid) (word : List Letter) {i state domainState : Nat}
    (isTriple : i < invariant.size)
    (states : state = invariant.ruleStates.get i ∧ domainState = invariant.domainStates.get i)
    (real : state < invariant.options.rule.size ∧ domainState < invariant.domain.size)
    (said : Code.loss ≤ invariant.options.rule.machine.value (invariant.options.rule.machine.run state word))
    (inDomain : Code.loss ≤ invariant.domain.machine.value (invariant.domain.machine.run domainState word)) :
    ∃ seen : Nat, invariant.options.recurrence.holds
        (invariant.options.rule.machine.value (invariant.options.rule.machine.run state word)) seen = true ∧
      ∀ code, seen.testBit code = true ↔
        ∃ c ∈ invariant.classes.get i, invariant.options.Gives code word c := by
  have busy {state domainState word}
      (real : state < invariant.options.rule.size ∧ domainState < invariant.domain.size)
      (said : Code.loss ≤ invariant.options.rule.machine.value (invariant.options.rule.machine.run state word))
      (inDomain : Code.loss ≤ invariant.domain.machine.value (invariant.domain.machine.run domainState word)) :
      ¬ (state < invariant.options.rule.idle ∨ domainState < invariant.domain.idle) := by
    rintro (idle | idle)
    · exact Nat.not_lt.2 said (valid.options.rule.stays_idle real.1 idle word)
    · exact Nat.not_lt.2 inDomain (valid.domain.stays_idle real.2 idle word)
  induction word generalizing i state domainState with (
    have triple := valid.triples i isTriple
    simp only [checkTriple, Bool.and_eq_true, Bool.or_eq_true, bothLetters_iff, Nat.beq_eq, Nat.blt_eq,
      ← states.1, ← states.2] at triple
    obtain ⟨holds, steps⟩ := triple.resolve_left (busy real said inDomain))
  | nil =>
    exact ⟨_, holds.resolve_left (not_or.2 ⟨Nat.not_lt.2 said, Nat.not_lt.2 inDomain⟩),
      by simp [testBit_unionOver, Options.Gives]⟩
  | cons letter word ih =>
    obtain ⟨isNext, nextState, nextDomain, classes⟩ := steps letter
    have real := And.intro ((valid.options.rule.facts real.1).1.1 letter)
      ((valid.domain.facts real.2).1.1 letter)
    obtain ⟨seen, holds, sees⟩ := ih isNext ⟨nextState, nextDomain⟩ real said inDomain
    rw [← nextState, ← nextDomain] at classes
    refine ⟨seen, holds, fun code => ?_⟩
    rw [sees, ← valid.options.gives_bitsOf, ← classes.resolve_left (busy real said inDomain),
      valid.options.gives_union]
    rfl

/-- The rule's automaton obeys the recurrence throughout the domain. -/
theorem Valid.obeys (valid : invariant.Valid) {game : Game} [game.Capped] {g : List Nat}
    (describes : invariant.options.moveRule.Describes game g.length)
    (inDomain : Code.loss ≤ invariant.domain.read g) :
    game.Obeys invariant.options.recurrence invariant.options.rule.read g := by
  intro said
  have start := valid.start
  simp only [checkStart, Bool.and_eq_true, Nat.beq_eq, Nat.blt_eq, beq_iff_eq, all_eq_true] at start
  obtain ⟨⟨⟨⟨⟨isTriple, real⟩, states⟩, areControlStates⟩, controls⟩, classes⟩ := start
  obtain ⟨seen, holds, sees⟩ :=
    valid.holds (wordOf g) isTriple ⟨states.1.symm, states.2.symm⟩ real said inDomain
  refine ⟨seen, holds, fun code => ?_⟩
  have gives i (mem : i ∈ invariant.firstControlStates) :=
    valid.options.gives_iff (code := code) describes.1 (wordOf g) (areControlStates i mem) real.1
  rw [spell_wordOf] at gives
  rw [sees, ← valid.options.gives_bitsOf, classes, valid.options.gives_bitsOf]
  simp only [Game.Sees, MoveRule.reaches_iff_yields (length_heapsAbove ▸ describes)
    (heapsAbove_ascending 0 g).of_cons]
  constructor
  · rintro ⟨_, mapped, given⟩
    obtain ⟨i, mem, rfl⟩ := mem_map.1 mapped
    obtain ⟨watched, option, yields, reads⟩ := (gives i mem).1 given
    obtain ⟨spare, isSpare, control⟩ := mem_map.1 (controls ▸ mem_map_of_mem mem)
    exact ⟨watched, sorted option,
      ⟨sorted_ascending _, spare, isSpare, control ▸ yields.of_perm (sorted_perm _)⟩, reads⟩
  · rintro ⟨watched, option, ⟨ascending, spare, isSpare, yields⟩, reads⟩
    obtain ⟨i, mem, control⟩ := mem_map.1 (controls ▸ mem_map_of_mem isSpare)
    exact ⟨_, mem_map_of_mem mem, (gives i mem).2
      ⟨watched, option, control ▸ yields, (Machine.readHeaps_ascending ascending).trans reads⟩⟩

end Invariant
