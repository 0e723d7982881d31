import MooreNim.Digits.Lanes

/-! # Boolean combinations -/

namespace Digits

inductive Boolean (α : Type)
  | const (truth : Bool)
  | atom (a : α)
  | not (p : Boolean α)
  | and (p q : Boolean α)
  | or (p q : Boolean α)
  deriving DecidableEq

namespace Boolean

variable {α β : Type}

@[simp] def Holds (meaning : α → Prop) : Boolean α → Prop
  | const truth => truth = true
  | atom a => meaning a
  | not p => ¬ p.Holds meaning
  | and p q => p.Holds meaning ∧ q.Holds meaning
  | or p q => p.Holds meaning ∨ q.Holds meaning

/-- Puts a combination in the place of each atom. -/
def bind (f : α → Boolean β) : Boolean α → Boolean β
  | const truth => const truth
  | atom a => f a
  | not p => not (p.bind f)
  | and p q => and (p.bind f) (q.bind f)
  | or p q => or (p.bind f) (q.bind f)

theorem holds_bind {meaning} {f : α → Boolean β} (p : Boolean α) :
    (p.bind f).Holds meaning ↔ p.Holds fun a => (f a).Holds meaning := by
  induction p <;> simp [bind, *]

/-- `and`, with constants folded. -/
def both : Boolean α → Boolean α → Boolean α
  | const true, p | p, const true => p
  | const false, _ | _, const false => const false
  | p, q => and p q

/-- `or`, with constants folded. -/
def either : Boolean α → Boolean α → Boolean α
  | const false, p | p, const false => p
  | const true, _ | _, const true => const true
  | p, q => or p q

@[simp] theorem holds_both {meaning} (p q : Boolean α) :
    (both p q).Holds meaning ↔ p.Holds meaning ∧ q.Holds meaning := by
  fun_cases both p q <;> simp

@[simp] theorem holds_either {meaning} (p q : Boolean α) :
    (either p q).Holds meaning ↔ p.Holds meaning ∨ q.Holds meaning := by
  fun_cases either p q <;> simp

/-- Its truth in each of so many `rows`, as the lowest bits of a table. -/
def table (rows : Nat) (tables : α → Nat) : Boolean α → Nat
  | const truth => bif truth then ones rows else 0
  | atom a => tables a
  | not p => ones rows ^^^ p.table rows tables
  | and p q => p.table rows tables &&& q.table rows tables
  | or p q => p.table rows tables ||| q.table rows tables

theorem testBit_table {rows i tables} (real : i < rows) (p : Boolean α) :
    (lane (p.table rows tables) i).testBit 0 = true ↔
      p.Holds fun a => (lane (tables a) i).testBit 0 = true := by
  have one : (lane (ones rows) i).testBit 0 = true := by rw [lane_ones, if_pos real]; rfl
  induction p with
  | const truth => cases truth <;> simp [table, one, -Nat.testBit_zero]
  | atom => rfl
  | not p ih => simp [table, one, ← ih, -Nat.testBit_zero]
  | and p q first second | or p q first second => simp [table, ← first, ← second, -Nat.testBit_zero]

end Boolean

end Digits
