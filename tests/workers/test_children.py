import os
import subprocess
import sys

import pytest

CHILD = "from workers.supervisor.launch import die_with_parent; die_with_parent({}); print('on')"


@pytest.mark.parametrize(("parent", "said"), [(os.getpid, "on\n"), (os.getppid, "")])
def test_a_child_whose_parent_is_already_gone_does_not_go_on(parent, said):
    child = subprocess.run(
        [sys.executable, "-c", CHILD.format(parent())], capture_output=True, text=True, check=False
    )
    assert (child.stdout, child.stderr) == (said, "")
