import json

import pytest

from personality import load_agent
from personality._fields import stated

from .support import ROOT


@pytest.mark.parametrize("release", sorted(path.name for path in ROOT.glob("tests/released/*")))
def test_files_of_each_release_open_whole(golden_prompt, release):
    config = load_agent(ROOT / "tests/released" / release).config
    golden_prompt(json.dumps(stated(config), indent=1), f"released-{release}")
