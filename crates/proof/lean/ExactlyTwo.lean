import Digits

/-!
# Exactly two of five or six heaps, with no cap

Write the heaps in binary, and find the first column from the top that has neither no ones nor four.
The position is a loss just if

* there is no such column; or
* it has a single one, and in each later column the other heaps have no ones or three; or
* it has five ones, and every later column has none.
-/

namespace ExactlyTwo

/-- The number of ones in the column `d`, among the heaps that have a 0 in the column `c`. -/
def others (c d : List Nat) : Nat := (c.zip d).count (0, 1)

/-- Whether the heaps with these columns are a loss. -/
def rule : List (List Nat) → Bool
  | [] => true
  | c :: later =>
    if c.sum = 0 ∨ c.sum = 4 then rule later
    else if c.sum = 1 then later.all fun d => others c d = 0 ∨ others c d = 3
    else if c.sum = 5 then later.all fun d => d.sum = 0
    else false

end ExactlyTwo
