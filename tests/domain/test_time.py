from hypothesis import given, settings
from hypothesis import strategies as st

from domain.spans import Span, after, overlap

spans = st.lists(st.tuples(st.integers(0, 60), st.integers(1, 20)), max_size=5).map(
    lambda pairs: [Span(start, start + length) for start, length in pairs]
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(spans, st.integers(0, 50), st.integers(1, 40))
def test_a_deadline_is_the_first_moment_at_which_the_bank_is_spent(pauses, start, bank):
    running = [t for t in range(start, 300) if not any(a <= t < b for a, b in pauses)]
    deadline = after(start, bank, pauses)
    assert deadline == running[bank - 1] + 1
    assert deadline - start - overlap(pauses, start, deadline) == bank
