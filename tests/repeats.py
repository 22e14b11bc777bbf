import pytest


def more_when_full(values, *, always=1):
    """Parameters that try one behaviour again and again: all but the first few need --full."""
    values = list(values)
    return [*values[:always], *(pytest.param(v, marks=pytest.mark.full) for v in values[always:])]
