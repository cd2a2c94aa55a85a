import pytest

from domain.messages import Refusal


def refusal(action, *arguments, **keywords):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **keywords)
    return caught.value
