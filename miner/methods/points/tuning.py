"""The learner's settings. docs/benchmarks.md says which tables they were chosen on."""

RULES = 15
"""The most for each diagnosis."""
PRICE = 0.2
"""The log loss, in cases, that a rule of one condition must save."""
PER_CONDITION, PER_FINDING = 0.3, 1.0
"""Added to that, as multiples of it: for each further condition, which makes the file longer to read, and
for each finding that no other rule tests, which makes the interview longer."""
RIDGE = 1.45
"""The loss has RIDGE × (points / needed)² / 2 for each rule, so that a few cases cannot give it many points.
About needed = 2 + ln(diagnoses) points take one diagnosis from an even share to 90%."""
HALLMARK = 4.9
"""A hallmark is taken to need at least so many."""
FEW_CASES = 20
"""A diagnosis with fewer cannot pull as hard, so its ridge and prices shrink in proportion."""

EARNS, INTERACTS = 2.0, 5.0
"""The z-score by which a condition must raise the confidence; and by which one that points the other way."""
NEAR_COPY = 0.8
"""The Jaccard index from which two rules count as one, if one's findings are among the other's."""
REASONS = 3
"""The most rules that a diagnosis gets only because its cases would else have no convincing one."""

SYNTHETIC = 1500
"""The made-up cases together weigh as much as so many real ones, and at least as much as the table."""
BLANKED, INTERVIEWED = 0.3, 1.0
"""What rows with some answers missing weigh together, where the whole ones weigh 1."""
