import re

import pytest

TESTS = """
import pytest
from personality import Personality

@pytest.mark.parametrize("role", ["a/b", "a:b", "../ñ"])
def test_role(golden_prompt, role):
    golden_prompt(Personality(role=role))

class TestText:
    def test_twice(self, golden_prompt):
        golden_prompt("one\\ntwo")
        golden_prompt("three\\r\\n")
        golden_prompt("four", name="shared")
"""


@pytest.fixture
def project(pytester):
    pytester.makepyfile(test_bot=TESTS)
    return pytester


def test_a_missing_file_fails_and_is_not_written(project):
    result = project.runpytest()
    result.assert_outcomes(failed=4)
    result.stdout.fnmatch_lines(["*is missing*", "*--update-prompts*"])
    assert not (project.path / "golden").exists()


def test_update_under_xdist_then_pass_on_a_crlf_checkout(project):
    project.runpytest_subprocess("--update-prompts", "-n", "2").assert_outcomes(passed=4)
    files = list(project.path.glob("golden/**/*.md"))
    assert len(files) == 6
    assert (project.path / "golden/shared.md").read_bytes() == b"four\n"
    for file in files:
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    project.runpytest().assert_outcomes(passed=4)


def test_a_mismatch_shows_a_unified_diff(project):
    project.runpytest("--update-prompts")
    (project.path / "golden/test_bot/TestText.test_twice.md").write_text("one\nold\n")
    result = project.runpytest()
    result.assert_outcomes(passed=3, failed=1)
    result.stdout.fnmatch_lines(["*@@ -1,2 +1,2 @@", "* one", "*-old", "*+two"])


def test_two_prompts_cannot_share_a_name(pytester):
    pytester.makepyfile(
        "def test_a(golden_prompt): golden_prompt('1', 'x'); golden_prompt('2', 'x')"
    )
    pytester.runpytest("--update-prompts").stdout.fnmatch_lines(["*two different prompts*"])


def test_a_project_may_have_an_option_of_the_same_name(project):
    project.makeconftest(
        "def pytest_addoption(parser): parser.addoption('--update-prompts', action='store_true')"
    )
    project.runpytest().assert_outcomes(failed=4)
    project.runpytest("--update-prompts").assert_outcomes(passed=4)


def test_an_xdist_group_is_no_part_of_the_name(pytester):
    pytester.makepyfile(
        test_a="import pytest\n@pytest.mark.xdist_group('g')\ndef test_a(golden_prompt): golden_prompt('1')"
    )
    pytester.runpytest("--update-prompts")
    pytester.runpytest_subprocess("-n", "1", "--dist", "loadgroup").assert_outcomes(passed=1)


def saved_under(pytester, names):
    """The file of each name, which holds that name and then passes the comparison."""
    pytester.makepyfile(f"def test_a(golden_prompt): [golden_prompt(n, n) for n in {names!r}]")
    pytester.runpytest("--update-prompts")
    pytester.runpytest().assert_outcomes(passed=1)
    folder = pytester.path / "golden"
    files = {path.read_text().strip(): path.relative_to(folder) for path in folder.rglob("*.md")}
    return [files[name] for name in names]


def test_new_names_are_safe_on_windows_and_macos(pytester):
    names = ["aux", "NUL.es", "t[es-MX]", "t[es-mx]", f"{'m' * 40}/{'t' * 115}", "dir./a"]
    paths = saved_under(pytester, names)
    assert [re.sub("-[0-9a-f]{8}", "~", path.as_posix()) for path in paths] == [
        "_aux~.md",
        "_NUL.es~.md",
        "t[es-MX].md",
        "t[es-mx]~.md",
        f"{'m' * 40}/{'t' * 32}~.md",
        "dir.~/a.md",
    ]
    assert max(len(str(path)) for path in paths) <= 110


def test_a_name_that_is_in_use_stays(pytester):
    (pytester.mkdir("golden") / f"{'t' * 115}.md").touch()
    (path,) = saved_under(pytester, ["t" * 115])
    assert path.stem == "t" * 115


def test_all_pins_a_phrase_that_the_prompt_never_shows(pytester):
    test = """
from personality import Personality
def test_it(golden_prompt):
    golden_prompt(Personality(policies=[{"directive": "No.", "forbid": ["%s"]}]), all=True)
"""
    pytester.makepyfile(test_bot=test % "refund")
    pytester.runpytest("--update-prompts").assert_outcomes(passed=1)
    pytester.makepyfile(test_bot=test % "money back")
    pytester.runpytest().stdout.fnmatch_lines(["*-    - refund", "*+    - money back"])
