import Diagram
import MooreNim.Conclusion

/-! # Reading a diagram letter by letter, and the theorem for a diagram -/

open List

/-- A node of a diagram, and how much of its gap is read. -/
structure Cursor where
  level : Nat
  index : Nat
  offset : Nat
  deriving BEq, ReflBEq, LawfulBEq

/-- The next offset, which goes back to the start of the cycle from its end. -/
def Node.nextOffset (node : Node) (offset : Nat) : Nat :=
  if offset + 1 = node.initial.length + node.cycle.length then node.initial.length else offset + 1

theorem Node.child_nextOffset (node : Node) (gap offset : Nat) :
    node.child (gap + node.nextOffset offset) = node.child (gap + 1 + offset) := by
  unfold nextOffset
  split
  · rw [child, child, if_neg (by omega), if_neg (by omega), Nat.add_sub_cancel,
      show gap + 1 + offset - node.initial.length = gap + node.cycle.length by omega, Nat.add_mod_right]
  · congr 1; omega

namespace Cursor

variable (diagram : List (List Node))

def step (letter : Letter) (cursor : Cursor) : Cursor :=
  match diagram.drop cursor.level, letter with
  | [], _ => cursor
  | level :: _, .rise => { cursor with offset := (level.getD cursor.index ⟨[], []⟩).nextOffset cursor.offset }
  | level :: _, .heap => ⟨cursor.level + 1, (level.getD cursor.index ⟨[], []⟩).child cursor.offset, 0⟩

/-- Reads the diagram, beside an expression whose code is that of a win throughout the region. -/
def machine : Machine (Expr × Cursor) where
  step letter state := (Expr.machine.step letter state.1, state.2.step diagram letter)
  value state :=
    if Expr.machine.value state.1 = Code.win ∧ state.2.index = 0 then Code.loss
    else Expr.machine.value state.1

variable {diagram}

theorem run_machine (word : List Letter) (e : Expr) (cursor : Cursor) :
    (machine diagram).run (e, cursor) word =
      (Expr.machine.run e word, Machine.run ⟨step diagram, index⟩ cursor word) := by
  induction word generalizing e cursor with
  | nil => rfl
  | cons _ _ ih => exact ih ..

theorem read_follows (g : List Nat) (cursor : Cursor) :
    Machine.read ⟨step diagram, index⟩ cursor g =
      follow (diagram.drop cursor.level) cursor.index (heaps (widen 0 cursor.offset g)) := by
  have unwidened (g : List Nat) : widen 0 0 g = g := by cases g <;> rfl
  induction g generalizing cursor with
  | nil => simp [Machine.read_nil, widen, heaps, follow]
  | cons gap g later =>
    induction gap generalizing cursor with
    | zero =>
      rw [Machine.read_zero, later]
      cases rest : diagram.drop cursor.level with
      | nil => simp [step, rest, follow]
      | cons level levels =>
        simp only [step, rest, unwidened, ← tail_drop]
        simp [follow, widen, heaps]
    | succ gap ih =>
      rw [Machine.read_succ, ih]
      cases rest : diagram.drop cursor.level with
      | nil => simp [step, rest, follow]
      | cons level levels =>
        simp only [step, rest, widen, modify_zero_cons, heaps, map_cons, follow]
        exact congrArg (follow levels · _) (Node.child_nextOffset ..)

/-- The theorem for a diagram. The statement gives the region, and its rule is `false`. -/
theorem losses {game : Game} [game.Capped] {invariant : Invariant} {statement : Statement} {x : List Nat}
    (valid : invariant.Valid)
    (wellFormed : statement.wellFormed = true)
    (noRule : statement.rule = .false)
    (readsRule : invariant.options.rule.read = (machine diagram).read (statement.expr, ⟨0, 0, 0⟩))
    (readsDomain : invariant.domain.read = Expr.machine.read (Pump.domain game.cap []))
    (recurrence : invariant.options.recurrence = .outcomes game.misere)
    (describes : invariant.options.moveRule.Describes game x.length)
    (ascending : Ascending x) (covers : statement.Covers x.length) (inside : statement.region.At x) :
    game.Loss x ↔ follow diagram 0 (gaps x) = 0 := by
  refine Game.loss_iff_of_obeys (n := x.length) (rule := invariant.options.rule.read)
    (losing := fun x => follow diagram 0 (gaps x) = 0) (fun y ascending length => ?_)
    (fun g length => ?_) x ascending rfl inside
  · have code := Statement.code_expr wellFormed ascending (length ▸ covers)
    have index := read_follows (diagram := diagram) (gapsAbove 0 y) ⟨0, 0, 0⟩
    have gapsEq := gaps_heapsAbove (gapsAbove 0 y)
    rw [heapsAbove_gapsAbove ascending.with_floor] at gapsEq
    rw [show widen 0 0 (gapsAbove 0 y) = gapsAbove 0 y by cases y <;> rfl, ← gapsEq] at index
    rw [← Expr.machine_read, noRule, if_neg (c := Condition.false.At y) id] at code
    simp only [Machine.read, drop_zero] at code index
    rw [readsRule, Machine.read, run_machine]
    simp only [machine, code, index]
    grind
  · rw [← recurrence]
    exact valid.obeys (length ▸ describes) (by rw [readsDomain, Expr.machine_read]; exact Nat.le_refl _)

end Cursor
