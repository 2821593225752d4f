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
