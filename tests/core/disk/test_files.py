import os
import subprocess
import sys

import pytest

from personality import Document, load_document, load_personality, save_document

from ...support import errors, rules

posix = pytest.mark.skipif(os.name != "posix", reason="needs modes and symlinks")


@pytest.mark.parametrize(
    "content",
    [b"\xef\xbb\xbfa:   'x'  # c\r\n\r\nb: [ 1,2 ]", b"# \xc3\xb1\n---\na: 1\r\nb: 2\n\n\n", b""],
)
def test_an_unedited_document_comes_back_byte_for_byte(write, content):
    save_document(load_document(write("a.yaml", content)), "b.yaml")
    with open("b.yaml", "rb") as saved:
        assert saved.read() == content


@posix
def test_saving_keeps_the_mode_and_follows_a_symlink(write):
    real = write("real.yaml", "a: 1\n")
    real.chmod(0o640)
    os.symlink("real.yaml", "link.yaml")
    save_document(load_document("link.yaml").with_value("a", 2), "link.yaml")
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("a: 2\n", 0o640)
    assert os.path.islink("link.yaml")


def test_a_failed_save_leaves_the_old_file_and_nothing_else(write, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    path = write("a.yaml", "a: 1\n")
    monkeypatch.setattr(os, "fsync", disk_full)
    assert "No space left" in errors(save_document, Document.parse("a: 2"), path)[0].message
    assert (path.read_text(), os.listdir()) == ("a: 1\n", ["a.yaml"])


def test_a_kill_during_a_save_leaves_the_old_file(write):
    path = write("a.yaml", "a: 1\n")
    code = "import os, personality as p; os.fsync = lambda _: os._exit(9)\n"
    code += "p.save_document(p.Document.parse('a: 2'), 'a.yaml')"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 9
    assert path.read_text() == "a: 1\n"


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16", 1)])
def test_another_encoding_is_named_as_the_cause(write, encoding, line):
    (found,) = errors(
        load_personality, write("a.yaml", "tone: direct\nrole: niño".encode(encoding))
    )
    assert (found.rule, found.line) == ("not-utf8", line)


def test_unreadable_files_are_config_errors(write):
    write("big.yaml", b"#" * (2**20 + 1))
    found = [errors(load_personality, path)[0] for path in ("nope.yaml", ".", "a\0", "big.yaml")]
    assert rules(found) == ["file-error"] * 3 + ["too-large"]


def test_loading_logs_a_text_that_was_cut(write, caplog):
    load_personality(write("a.yaml", "role: the #1 fan"))
    assert "a.yaml:1:11: warning[text-cut]" in caplog.text


@posix
def test_a_read_only_file_is_not_replaced(write, monkeypatch):
    path = write("a.yaml", "a: 1\n")
    monkeypatch.setattr(os, "access", lambda *_: False)  # Root may write anything.
    assert "read-only" in errors(save_document, Document.parse("a: 2"), path)[0].message
    assert path.read_text() == "a: 1\n"


@posix
def test_the_draft_of_an_existing_file_is_private(write, monkeypatch):
    modes = []
    monkeypatch.setattr(os, "fsync", lambda draft: modes.append(os.fstat(draft).st_mode & 0o777))
    save_document(Document.parse("a: 2"), write("a.yaml", "a: 1\n"))
    assert modes == [0o600]


def test_a_save_notices_that_the_file_changed(write):
    path = write("a.yaml", "a: 1\n")
    mine, theirs = load_document(path), load_document(path)
    save_document(theirs.with_value("b", 2), path)
    assert rules(errors(save_document, mine.with_value("c", 3), "./a.yaml")) == ["file-changed"]
    assert path.read_text() == "a: 1\nb: 2\n"
    save_document(theirs.with_value("b", 3), path)  # Its own earlier save is no conflict.
    save_document(Document.parse(mine.text), path)  # The way to overwrite on purpose.
    assert path.read_text() == "a: 1\n"


@posix
def test_the_group_is_kept_by_someone_who_may_not_keep_the_owner(write, monkeypatch):
    def chown(path, owner, group):
        if owner != -1:
            raise PermissionError
        groups.append(group)

    path, groups = write("a.yaml", "a: 1\n"), []
    monkeypatch.setattr(os, "chown", chown)
    save_document(Document.parse("a: 2"), path)
    assert groups == [path.stat().st_gid]


def test_a_parent_on_another_drive_loads(write, monkeypatch):
    def relpath(path):
        raise ValueError("path is on mount 'Z:', start on mount 'C:'")

    write("base.yaml", "role: a")
    write("a.yaml", "extends: ./base.yaml")
    monkeypatch.setattr(os.path, "relpath", relpath)
    assert load_personality("a.yaml").role == "a"
