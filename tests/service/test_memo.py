from service.runtime.memo import Memo


def test_only_the_latest_version_of_a_key_is_kept():
    memo, made = Memo(8), []
    for wanted in ("a1", "a1", "b1", "a2", "b1", "a1"):
        assert memo.latest(*wanted, lambda each=wanted: made.append(each) or each) == wanted
    assert made == ["a1", "b1", "a2", "a1"]
