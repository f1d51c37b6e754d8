from hypothesis import given

from grader import assert_close, part

from .inputs import NAMES, arguments_of


def agrees(name):
    @part(name, cases=100)
    @given(arguments=arguments_of(name))
    def test(answer, reference, arguments):
        """The result is right for any input."""
        assert_close(answer(*arguments), reference(*arguments), rtol=1e-7, atol=1e-9)

    return test


globals().update({f"test_{name}": agrees(name) for name in NAMES})
